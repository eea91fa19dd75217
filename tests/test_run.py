"""`run.py` installs once for each folder."""

import runpy
import shutil
import subprocess

import pytest

from tests.audit.logs import ROOT


@pytest.mark.parametrize("carry", [shutil.copytree, shutil.move])
def test_a_folder_that_was_copied_or_moved_is_set_up_afresh(tmp_path, monkeypatch, carry):
    def set_up(folder):
        script, steps = runpy.run_path(str(folder / "run.py")), []

        def call(step, **how):
            script["PYTHON"].parent.mkdir(parents=True, exist_ok=True)
            script["PYTHON"].touch()
            steps.extend(step)
            return 0

        monkeypatch.setattr(subprocess, "call", call)
        script["set_up"]("")
        return [word for word in ("--clear", "install") if word in steps]

    (old := tmp_path / "old").mkdir()
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, old)
    assert [set_up(old), set_up(old)] == [["install"], []]
    carry(old, new := tmp_path / "new")
    assert [set_up(new), set_up(new)] == [["--clear", "install"], []]
