"""Opening the files that an earlier release wrote."""

import json
import shutil

import pytest

from tests.trainer.store.records import run


def stored_as(folder):
    """A fixture that gives a copy of the folder's database, and then a database of its export."""

    @pytest.fixture(params=["scores.db", "trainee.json"])
    def db(request, tmp_path):
        path = tmp_path / "scores.db"
        if request.param == "scores.db":
            shutil.copyfile(folder / "scores.db", path)
        else:
            assert run(path, "trainees", "import", folder / "trainee.json").exit_code == 0
        return path

    return db


def view(db, *words):
    return json.loads(run(db, "scores", *words, "--format", "json").stdout)
