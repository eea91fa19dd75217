import compileall

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=100,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    """Many tests start Upcard, which would compile itself each time where Python saves no bytecode."""
    if not hasattr(session.config, "workerinput"):
        for package in ("audit", "blackjack", "support", "trainer", "upcard"):
            compileall.compile_dir(session.config.rootpath / package, quiet=2)


@pytest.fixture(autouse=True)
def scratch_scores(tmp_path_factory, monkeypatch):
    """No test may touch the scores or the casebook of whoever runs it."""
    monkeypatch.delenv("UPCARD_CASEBOOK", raising=False)
    monkeypatch.setenv("UPCARD_DB", str(tmp_path_factory.mktemp("scores") / "scores.db"))
