"""Rundowns and exports as people write them. `expected.toml` beside them gives the answers."""

import json
import tomllib

import pytest

from tests.audit.logs import ROOT, command

CASES = [
    case | {"folder": folder}
    for folder in (ROOT / "tests" / "cases" / name for name in ("reading", "events"))
    for case in tomllib.loads((folder / "expected.toml").read_text("utf-8"))["case"]
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["args"].split()[0])
def test_the_answer(case, monkeypatch):
    monkeypatch.chdir(case["folder"])
    done = command("audit", *case["args"].split(), "--format", "json")
    report = json.loads(done.stdout)
    found = [
        f"{finding[case.get('by', 'line')]} {finding['code']}"
        for finding in report["findings"]
        if finding["code"] not in case.get("may", ())
    ]
    assert sorted(found) == sorted(case.get("findings", ()))
    assert done.exit_code == case.get("exit", done.exit_code)
    assert case.get("summary", {}).items() <= report["summary"].items()
    errors = {one["dealer"]: one["errors"] for one in report["dealers"]}
    assert case.get("errors", {}).items() <= errors.items()
    for key, right in case.get("first", {}).items():
        assert str(right) in str(report["findings"][0][key])
    assert case.get("says", "") in " ".join(report["notices"])
