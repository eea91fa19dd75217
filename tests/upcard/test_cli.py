import errno
import sys

import click
import pytest

from tests.audit.logs import command


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_windows_reports_a_closed_pipe_as_an_invalid_argument(monkeypatch, platform, status):
    def echo(*words, err=False, **how):
        if not err:
            monkeypatch.setattr(sys, "platform", platform)
            raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(click, "echo", echo)
    assert command("houses").exit_code == status


@pytest.mark.parametrize(
    "words", [("houses", "european"), ("simulate", "--rounds", 5, "--seed", 1)]
)
def test_a_command_writes_its_own_file_and_replaces_none(tmp_path, words):
    out = tmp_path / "out"
    assert command(*words, "--out", out).stdout == ""
    assert out.read_bytes() == command(*words).stdout.encode()
    out.write_text("edited")
    assert command(*words, "--out", out).exit_code == 2 and out.read_text() == "edited"
