"""A sheet's own XML: what the workbook library does not tell, and what it cannot bear."""

import re
import shutil
import zipfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from audit.reading import limits

FIRST_ROWS = 200  # enough to find a header, and to tell a log from notes
_LAST_DATE = 2_958_465  # 9999-12-31

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'<(?:\w+:)?c\s(?=[^>]*\bt="e")[^>]*?\br="([A-Z]{1,3})(\d{1,9})"')
# In a date cell, such a number makes the library panic and print a trace of its own.
_FAR_BELOW_ZERO = re.compile(rb">-(?:\d{9}|[\d.]+[eE]\+?\d|[iI][nN][fF])")
_CELL = re.compile(rb"(<(?:\w+:)?c)(\s[^>]*)(?<!/)>(.*?</(?:\w+:)?c>)", re.DOTALL)
_VALUE = re.compile(rb"<(?:\w+:)?v>([^<]+)<")
_PLACE = re.compile(rb'\sr="([A-Z]{1,3})(\d{1,9})"')
_TYPE, _STYLE = re.compile(rb'\st="([^"]*)"'), re.compile(rb'\ss="[^"]*"')
_ROW = re.compile(rb'<(\w+:)?row\s[^>]*?\br="(\d{1,9})"')
_TO_LAST_ROW_END = re.compile(rb".*</(?:\w+:)?row>", re.DOTALL)


class Scan(NamedTuple):
    errors: dict[int, list[int]]  # the columns of each row's error cells
    needs_mending: bool
    past_limit: str | None


def scan(archive: zipfile.ZipFile, part: str, tick: Callable[[], None]) -> Scan:
    """The library allocates a sheet's whole rectangle, and gives `#DIV/0!` as a blank."""
    errors: dict[int, list[int]] = {}
    width, height, held, odd = 0, 0, b"", False
    with archive.open(part) as stream:
        while chunk := stream.read(1 << 20):
            tick()
            xml = held + chunk
            held = xml[-256:]
            if cells := _FILLED_CELL.findall(xml):
                columns, rows = map(set, zip(*cells, strict=True))
                width = max(width, *map(_column_number, columns))
                height = max(height, *map(int, rows))
            for letters, row in _ERROR_CELL.findall(xml) if b't="e"' in xml else ():
                errors.setdefault(int(row), []).append(_column_number(letters) - 1)
            odd = odd or bool(_FAR_BELOW_ZERO.search(xml))
            if width > limits.COLUMNS:
                return Scan({}, True, f"past the limit of {limits.COLUMNS:,} columns")
            if width * height > limits.WORKBOOK_CELLS:
                cells_limit = f"past the limit of {limits.WORKBOOK_CELLS:,} cells; save it as CSV"
                return Scan({}, True, cells_limit)
    return Scan(errors, odd, None)


def write_mended(
    archive: zipfile.ZipFile,
    part: str,
    sheet_parts: Collection[str],
    path: Path,
    tick: Callable[[], None],
    *,
    only_start: bool,
) -> None:
    """A workbook with this one sheet in it, in which each odd cell is a plain number or text."""
    with zipfile.ZipFile(path, "w") as copy:
        for name in set(archive.namelist()).difference(sheet_parts):
            if name.endswith((".xml", ".rels")):
                with archive.open(name) as original, copy.open(name, "w") as same:
                    shutil.copyfileobj(original, same)
        rows = _whole_rows(archive, part, tick)
        with copy.open(part, "w", force_zip64=True) as sheet:
            for xml in _first_rows(rows) if only_start else rows:
                sheet.write(_CELL.sub(_mended, xml))


def _whole_rows(archive: zipfile.ZipFile, part: str, tick: Callable[[], None]) -> Iterator[bytes]:
    held: list[bytes] = []
    with archive.open(part) as stream:
        while chunk := stream.read(1 << 20):
            tick()
            if rows := _TO_LAST_ROW_END.match(chunk):
                yield b"".join([*held, rows[0]])
                held, chunk = [], chunk[rows.end() :]
            held.append(chunk)
    yield b"".join(held)


def _first_rows(pieces: Iterator[bytes]) -> Iterator[bytes]:
    for xml in pieces:
        if past := next((row for row in _ROW.finditer(xml) if int(row[2]) > FIRST_ROWS), None):
            prefix = past[1] or b""
            xml = xml[: past.start()] + b"</%bsheetData></%bworksheet>" % (prefix, prefix)
        yield _CELL.sub(_if_near, xml)
        if past:
            return


def _if_near(cell: re.Match[bytes]) -> bytes:
    place = _PLACE.search(cell[2])
    far = place and (_column_number(place[1]) > limits.COLUMNS or int(place[2]) > FIRST_ROWS)
    return b"" if far else cell[0]


def _mended(cell: re.Match[bytes]) -> bytes:
    tag, attributes, rest = cell.groups()
    kind = found[1] if (found := _TYPE.search(attributes)) else b"n"
    if kind in (b"s", b"str", b"inlineStr", b"d", b"e") or not (value := _VALUE.search(rest)):
        return cell[0]
    if kind == b"n" and (number := _number(value[1])) is not None:
        if abs(number) > _LAST_DATE:
            attributes = _STYLE.sub(b"", attributes)  # only its style makes a number a date
    elif kind != b"b" or value[1] not in (b"0", b"1"):
        attributes = _TYPE.sub(b"", attributes) + b' t="str"'
    return b"%b%b>%b" % (tag, attributes, rest)


def _number(text: bytes) -> float | None:
    is_number = re.fullmatch(rb"[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?", text)
    return float(text) if is_number else None


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
