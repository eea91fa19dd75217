"""A digest inside each report, which shows later that nobody has changed the file.

It guards against writing over someone's work by accident. It is no signature: anyone can make one.
"""

import hashlib
import re
from pathlib import Path

_SEAL = re.compile(rb"<!-- Upcard seal ([0-9a-f]{64}) -->")
_TAIL_BYTES = 4096


def _seal(content: bytes) -> bytes:
    return f"<!-- Upcard seal {hashlib.sha256(content).hexdigest()} -->".encode()


def sealed_page(page: str) -> str:
    """The seal is a comment before the closing tag. Write the page as UTF-8, with `\\n`."""
    body, close, rest = page.rpartition("</html>")
    return body + _seal(page.encode()).decode() + close + rest


def seal_workbook(path: Path) -> None:
    """The seal is the zip archive's comment, whose length is the last two bytes before it."""
    content = path.read_bytes()[:-2] + len(_seal(b"")).to_bytes(2, "little")
    path.write_bytes(content + _seal(content))


def seal_holds(path: Path) -> bool | None:
    """None if the file has no seal."""
    with path.open("rb") as file:
        start = file.seek(max(path.stat().st_size - _TAIL_BYTES, 0))
        found = _SEAL.search(tail := file.read(_TAIL_BYTES))
        if found is None:
            return None
        file.seek(0)
        return _seal(file.read(start) + tail[: found.start()] + tail[found.end() :]) == found[0]
