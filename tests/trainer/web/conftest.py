import pytest

from tests.trainer.pupils import Clock
from tests.trainer.web.serving import Room, serving
from trainer.session import accounts
from trainer.store import Store


@pytest.fixture(autouse=True)
def quick_hashes(monkeypatch):
    monkeypatch.setattr(accounts, "_SCRYPT", (16, 1, 1))


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def school(tmp_path, clock):
    with serving(tmp_path / "scores.db", clock=clock) as school:
        yield school


@pytest.fixture
def store(school):
    with Store.open(school.store.path) as store:
        yield store


@pytest.fixture
def room(school):
    room = Room(school.address.port, school.setup_key)
    yield room
    room.close()
