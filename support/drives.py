"""What differs between systems in where a database lies: permissions, shares and their names."""

import os
import re
import sys
from pathlib import Path, PurePath
from urllib.parse import quote

_NETWORK_SYSTEMS = frozenset(
    {"9p", "afs", "ceph", "cifs", "drvfs", "fuse.glusterfs", "fuse.rclone", "fuse.sshfs", "nfs",
     "nfs4", "smb3", "smbfs", "vboxsf"}
)  # fmt: skip
_DRIVE_REMOTE = 4  # of Windows' GetDriveType


def is_read_only(path: Path) -> bool:
    """False for a path that does not exist yet."""
    if not path.exists():
        return False
    if sys.platform == "win32" and path.is_dir():
        # Windows marks Documents and other customised folders read-only, yet lets files be made.
        return False
    # The permission bits are read too, so that root also respects them.
    return not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


def sqlite_uri(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so the server of a UNC path goes in the URI's path."""
    text = path.as_posix()
    if path.drive.startswith("\\\\?\\"):
        text = re.sub(r"^//\?/(UNC/)?", lambda found: "//" if found[1] else "", text)
    escaped = quote(os.fsencode(text), safe="/:")
    return f"file://{escaped}" if text.startswith("/") else f"file:///{escaped}"


def on_network(path: Path) -> bool:
    """Whether the file is on another computer. Only Windows and Linux are asked."""
    try:
        whole = Path(os.path.realpath(path))
        if sys.platform == "win32":
            import ctypes

            remote = ctypes.windll.kernel32.GetDriveTypeW(whole.anchor) == _DRIVE_REMOTE
            return bool(remote) or names_a_share(path.absolute()) or names_a_share(whole)
        mounts = Path("/proc/self/mounts").read_text(errors="surrogateescape")
    except (OSError, ValueError):
        return False
    return file_system(whole, mounts) in _NETWORK_SYSTEMS


def names_a_share(path: PurePath) -> bool:
    """Whether a Windows path starts with a server's name, in the usual form or the long one."""
    return bool(re.match(r"//([?.]/UNC/|(?![?.]/))", path.as_posix(), re.IGNORECASE))


def file_system(path: PurePath, mounts: str) -> str:
    """The type of the file system that holds `path`, by Linux's table of mounts."""
    found, depth = "", 0
    for line in mounts.splitlines():
        _, escaped, system, *_ = line.split(" ")
        point = type(path)(re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), escaped))
        if path.is_relative_to(point) and len(point.parts) >= depth:
            found, depth = system, len(point.parts)
    return found
