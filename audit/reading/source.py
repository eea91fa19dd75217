"""From a file's bytes to blocks of its text: stdin, gzip, workbooks and encodings."""

import codecs
import contextlib
import gzip
import io
import re
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, cast

from audit.reading import limits
from audit.reading.origins import Line, Origins
from audit.reading.quotes import cell_edges, safe_end
from audit.reading.snapshot import Snapshot
from support.errors import UpcardError
from support.scratch import Scratch

if TYPE_CHECKING:
    from audit.reading.neighbours import Neighbours

BLOCK_CHARS = 1 << 20
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old .xls or a password-protected workbook",
    b"%PDF": "a PDF",
    b"SQLite format": "a SQLite database",
}


class Block(NamedTuple):
    """Whole lines of a file, with `\\n` for every kind of line end."""

    first_line: int
    text: str


@dataclass(frozen=True, eq=False, repr=False)
class Source:
    """A log's bytes, in a place where they can be read more than once."""

    name: str  # as the user gave it
    path: Path
    encoding: str = "utf-8-sig"
    errors: str = "strict"
    notice: str | None = None
    snapshot: Snapshot | None = None  # of a file that others may change
    origins: Origins | None = None  # of its rows, where it is a log rewritten from another shape
    neighbours: "Neighbours | None" = None

    def line_of(self, line: int) -> int:
        """A row's line, which knows its origin where the log was rewritten."""
        if self.origins is None or type(line) is not int:
            return line
        return Line.of(line, self.origins[line])

    def late_notices(self) -> list[str]:
        """What is known only once the file has been read."""
        if self.snapshot and self.snapshot.grew:
            return ["the file grew while it was being read; the rows added since are not audited"]
        return []

    @contextlib.contextmanager
    def open(self, *, unzip: bool = True) -> Iterator[BinaryIO]:
        try:
            with (self.snapshot or Snapshot(self.name, self.path)).open() as file:
                zipped = unzip and file.peek(2).startswith(b"\x1f\x8b")
                yield cast(BinaryIO, gzip.GzipFile(fileobj=file)) if zipped else file
        except (EOFError, zlib.error, gzip.BadGzipFile):
            raise UpcardError(f"{self.name}: the gzip file is damaged or cut short") from None
        except OSError as error:
            raise UpcardError(f"{self.name}: {error.strerror or error}") from None

    def start(self) -> bytes:
        with self.open() as file:
            return file.read(4096)

    def sha256(self) -> str:
        import hashlib

        digest = hashlib.sha256()
        with self.open(unzip=False) as file:
            while chunk := file.read(1 << 20):
                digest.update(chunk)
        return digest.hexdigest()

    def blocks(self) -> Iterator[Block]:
        line, held, edges = 1, "", ""
        with self.open() as file, io.TextIOWrapper(file, self.encoding, self.errors) as stream:
            while text := stream.read(BLOCK_CHARS):
                is_last, edges = len(text) < BLOCK_CHARS, edges or cell_edges(text)
                text = held + text + stream.readline(limits.LINE_BYTES + 1)
                self._check_lines(line, text)
                cut = len(text) if is_last else safe_end(text, edges)
                text, held = text[:cut], text[cut:]
                if text:
                    yield Block(line, text)
                line += text.count("\n")
        if held:
            yield Block(line, held)

    def _check_lines(self, first_line: int, text: str) -> None:
        # A character is at most four bytes, so a line past the limit covers a whole stride.
        stride = limits.LINE_BYTES // 8
        for start in range(0, len(text), stride):
            if text.find("\n", start, start + stride) < 0:
                begin = text.rfind("\n", 0, start) + 1
                line = text[begin : begin + limits.LINE_BYTES + 1].partition("\n")[0]
                if len(line.encode(errors="replace")) > limits.LINE_BYTES:
                    number = first_line + text.count("\n", 0, begin)
                    raise UpcardError(f"{self.name}:{number}: the line is past the limit of 64 KiB")


def locate(name: str, scratch: Scratch) -> Source:
    """The named file. What can be read only once (stdin, a pipe) is copied to `scratch` first."""
    path = Path(name)
    if name == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise UpcardError("-: nothing is piped in; give a file, or pipe a log to this command")
        return _copied(name, sys.stdin.buffer, scratch)
    try:
        if path.is_dir():
            raise UpcardError(f"{name}: is a folder; name the logs in it")
        if path.is_file():
            return Source(name, path, snapshot=Snapshot(name, path))
        with path.open("rb") as pipe:
            return _copied(name, pipe, scratch)
    except (OSError, ValueError) as error:
        raise UpcardError(f"{name}: {getattr(error, 'strerror', error)}") from None


def _copied(name: str, stream: BinaryIO, scratch: Scratch) -> Source:
    # `read` waits for a full piece, and would leave a signal that came meanwhile unhandled.
    pieces = iter(lambda: cast(io.BufferedIOBase, stream).read1(limits.LINE_BYTES), b"")
    start = b""
    while len(start) < 4 * limits.LINE_BYTES and (piece := next(pieces, b"")):
        start += piece
    endless = len(start) >= 4 * limits.LINE_BYTES and not re.search(rb"[\r\n]", start)
    path = scratch("piped")
    with path.open("wb") as copy:
        copy.write(start)
        # A stream with no line in sight will be refused, and may never end.
        if not endless:
            for piece in pieces:
                copy.write(piece)
    return Source(name, path)


def as_text(source: Source, encoding: str | None) -> Source:
    """The source with the encoding that the user or its first bytes give it."""
    start = source.start()
    if not start.strip(b" \t\r\n" + codecs.BOM_UTF8) and len(start) < 4096:
        raise UpcardError(f"{source.name}: the file is empty")
    if encoding:
        try:
            "a".encode(encoding)
        except (LookupError, ValueError):
            raise UpcardError(
                f"--encoding {encoding}: unknown; try utf-8, cp1252 or cp1251"
            ) from None
        is_utf8 = codecs.lookup(encoding).name == "utf-8"
        return source if is_utf8 else replace(source, encoding=encoding)
    for bom, name in _BOMS:
        if start.startswith(bom):
            return replace(source, encoding=name)
    for name, high in (("utf-16-le", start[1::2]), ("utf-16-be", start[::2])):
        if high.count(0) + high.count(4) > 0.9 * len(high) and start.count(0) < 0.6 * len(start):
            return replace(source, encoding=name)
    kind = next((kind for magic, kind in _OTHER_FORMATS.items() if start.startswith(magic)), None)
    if kind or len(re.findall(rb"[\x00-\x08\x0e-\x19]", start)) > 1 + len(start) // 30:
        raise UpcardError(
            f"{source.name}: this is {kind or 'a binary file'}, not a log; save it as CSV or .xlsx"
        )
    return source


def after_bad_byte(source: Source) -> Source:
    """The best reading of a file that turned out not to be UTF-8."""
    sample = b""
    with source.open() as file:
        while len(sample) < BLOCK_CHARS and (chunk := file.read(BLOCK_CHARS)):
            sample += b"" if chunk.isascii() else chunk
    as_utf8 = sample.decode(errors="replace")
    bad = as_utf8.count("\ufffd")
    if len(re.findall(r"[^\x00-\x7f]", as_utf8)) > 2 * bad:
        return replace(source, errors="replace", notice="a few bytes are not UTF-8 and show as �")
    # An accented letter stands among plain ones; a Cyrillic letter does not.
    accents = len(re.findall(rb"(?<=[A-Za-z])[\xc0-\xff]|[\xc0-\xff](?=[A-Za-z])", sample))
    encoding = "cp1251" if len(re.findall(rb"[\xc0-\xff]", sample)) > 2 * accents else "cp1252"
    notice = f"the file is not UTF-8, so it was read as {encoding}; --encoding overrides that"
    return replace(source, encoding=encoding, errors="replace", notice=notice)
