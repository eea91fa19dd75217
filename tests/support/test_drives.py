import contextlib
import sqlite3
import sys
from pathlib import PurePosixPath, PureWindowsPath

import pytest

from support import database, drives
from trainer.store import Store

MOUNTS = """\
/dev/sda1 / ext4 rw 0 0
//pit/share /mnt/pit\\040share cifs rw 0 0
/dev/sdb1 /mnt/pit\\040share/usb vfat rw 0 0
"""


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PurePosixPath("/a b/c?#%.db"), "file:///a%20b/c%3F%23%25.db"),
        (PureWindowsPath(r"C:\Users\Я\s.db"), "file:///C:/Users/%D0%AF/s.db"),
        (PureWindowsPath(r"\\pit\share\s.db"), "file:////pit/share/s.db"),
        (PureWindowsPath(r"\\?\UNC\pit\share\s.db"), "file:////pit/share/s.db"),
        (PureWindowsPath(r"\\?\C:\s.db"), "file:///C:/s.db"),
    ],
)
def test_a_uri_never_has_a_host(path, uri):
    assert drives.sqlite_uri(path) == uri


@pytest.mark.parametrize(
    ("path", "system"),
    [
        ("/mnt/pit share/s.db", "cifs"),
        ("/mnt/pit share/usb/s.db", "vfat"),
        ("/mnt/pit shared", "ext4"),
    ],
)
def test_the_deepest_mount_holds_a_file(path, system):
    assert drives.file_system(PurePosixPath(path), MOUNTS) == system


def test_on_windows_a_folder_marked_read_only_takes_files(tmp_path, monkeypatch):
    (file := tmp_path / "s.db").touch(0o444)
    tmp_path.chmod(0o555)
    with monkeypatch.context() as patched:
        patched.setattr(sys, "platform", "win32")
        said = drives.is_read_only(tmp_path), drives.is_read_only(file)
    tmp_path.chmod(0o755)
    assert said == (False, True)


def test_on_a_network_drive_there_is_no_write_ahead_log(tmp_path, monkeypatch):
    path = tmp_path / "s.db"
    for shared, mode in ((False, "wal"), (True, "delete")):
        monkeypatch.setattr(database, "on_network", lambda path, shared=shared: shared)
        with Store.open(path) as store:
            store.get_or_add_trainee("Ada")
        with contextlib.closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA journal_mode").fetchone() == (mode,)


@pytest.mark.parametrize(
    ("path", "shared"),
    [
        (r"\\pit\scores\a.db", True),
        (r"\\?\UNC\pit\scores\a.db", True),
        (r"\\?\C:\a.db", False),
        (r"\\.\C:\a.db", False),
        (r"C:\pit\a.db", False),
    ],
)
def test_a_share_is_known_by_its_name(path, shared):
    assert drives.names_a_share(PureWindowsPath(path)) is shared
