"""Turning the sheets of an .xlsx workbook into delimited text, a line for each row."""

import csv
import datetime
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from audit.reading import limits
from audit.reading.cells import EXACT_POINT
from audit.reading.sheet_xml import Scan, scan, write_mended
from audit.reading.source import Source
from support.errors import UpcardError
from support.scratch import Scratch

_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError)
_DAMAGE_TOO = (KeyError, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)
_SHORT_CELL = 15  # characters: a full row of such cells fits a line in any alphabet
_LAST_SECOND = datetime.datetime.max.replace(microsecond=0)

_Values = Sequence[Sequence[object]]


class Book(NamedTuple):
    sheets: dict[str, Source]
    faults: dict[str, str]  # why a sheet cannot be audited; its text is then only a part
    hidden: list[str]  # the sheets that were left out for that reason


def sheets_as_text(
    source: Source, wanted: str | None, scratch: Scratch, tick: Callable[[], None]
) -> Book:
    """The sheet asked for by name or number, or else every visible one."""
    try:
        with source.open() as file, zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                raise UpcardError(f"{source.name}: the workbook unpacks to over the limit of 1 GiB")
            parts = _sheet_parts(archive, source.name)
            _check_sizes(archive, tick)
            file.seek(0)
            opened = _Opened(archive, CalamineWorkbook.from_filelike(file), parts, scratch, tick)
            chosen, hidden = _chosen(opened.book, wanted, source.name)
            book = Book({}, {}, hidden)
            for number, name in enumerate(chosen):
                book.sheets[name] = Source(source.name, scratch(f"sheet-{number}"))
                if fault := opened.write_text(name, book.sheets[name].path):
                    book.faults[name] = fault
            return book
    except BaseException as error:
        if not _is_damage(error):
            raise
        raise UpcardError(f"{source.name}: the workbook is damaged ({error})") from None


def _is_damage(error: BaseException) -> bool:
    # A panic in the library's Rust is no `Exception`, and its class cannot be imported.
    return isinstance(error, (*_DAMAGE, *_DAMAGE_TOO)) or type(error).__name__ == "PanicException"


@dataclass(frozen=True)
class _Opened:
    archive: zipfile.ZipFile
    book: CalamineWorkbook
    parts: dict[str, str]
    scratch: Scratch
    tick: Callable[[], None]

    def write_text(self, name: str, path: Path) -> str | None:
        """Gives the reason, if the sheet cannot be audited."""
        found = scan(self.archive, self.parts[name], self.tick)
        long_row = _write(_rows(self._values(name, found), found.errors, self.tick), path)
        return found.past_limit or (
            f"past the limit of 64 KiB in row {long_row}" if long_row else None
        )

    def _values(self, name: str, found: Scan) -> _Values:
        if not found.needs_mending:
            try:
                return self.book.get_sheet_by_name(name).to_python(skip_empty_area=False)
            except BaseException as error:
                if not _is_damage(error):
                    raise
        copy, part, only_start = (
            self.scratch("mended.xlsx"),
            self.parts[name],
            bool(found.past_limit),
        )
        write_mended(
            self.archive, part, self.parts.values(), copy, self.tick, only_start=only_start
        )
        with CalamineWorkbook.from_path(copy) as mended:
            return mended.get_sheet_by_name(name).to_python(skip_empty_area=False)


def _sheet_parts(archive: zipfile.ZipFile, file: str) -> dict[str, str]:
    if "xl/workbook.xml" not in archive.namelist():
        raise UpcardError(
            f"{file}: this is a zip archive but no .xlsx; save the log as CSV or .xlsx"
        )
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    parts = {}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        target = targets[next((v for k, v in sheet.items() if k.endswith("}id")), None)]
        parts[sheet.get("name", "")] = target[1:] if target.startswith("/") else f"xl/{target}"
    return parts


def _check_sizes(archive: zipfile.ZipFile, tick: Callable[[], None]) -> None:
    """Unpack each part once: one that is larger than it claims then fails its checksum."""
    for part in archive.infolist():
        with archive.open(part) as stream:
            while stream.read(1 << 22):
                tick()


def _chosen(book: CalamineWorkbook, wanted: str | None, file: str) -> tuple[list[str], list[str]]:
    """The sheets to read, and those that are left out for being hidden."""
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        return visible, [sheet.name for sheet in sheets if sheet.name not in visible]
    names = {str(number): sheet.name for number, sheet in enumerate(sheets, start=1)}
    names |= {sheet.name.strip().casefold(): sheet.name for sheet in sheets}
    if wanted.strip().casefold() not in names:
        listed = ", ".join(f"'{sheet.name}'" for sheet in sheets)
        raise UpcardError(f"{file}: there is no sheet '{wanted}'; the sheets are {listed}")
    return [names[wanted.strip().casefold()]], []


def _rows(
    sheet: _Values, errors: dict[int, list[int]], tick: Callable[[], None]
) -> Iterator[list[str]]:
    for number, values in enumerate(sheet, start=1):
        if number % 5000 == 0:
            tick()
        cells = [_text(value) for value in values]
        for column in errors.get(number, ()):
            cells[column : column + 1] = ["#ERROR!"]
        yield cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return re.sub(r"[\r\n]+", " ", value) if "\n" in value or "\r" in value else value
    if isinstance(value, float):
        whole = value.is_integer() and abs(value) < 1e16
        return str(int(value)) if whole else repr(value).replace(".", EXACT_POINT)
    if isinstance(value, datetime.datetime):
        rounded = min(value, _LAST_SECOND) + datetime.timedelta(milliseconds=500)
        return rounded.isoformat(" ", "seconds")
    return str(value)


def _write(rows: Iterator[list[str]], path: Path) -> int | None:
    """Gives the number of the first row that is too long for a line. Its cells are shortened."""
    first_long = None
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        for number, cells in enumerate(rows, start=1):
            if _is_too_long("\t".join(cells), cells):
                first_long, cells = first_long or number, [cell[:_SHORT_CELL] for cell in cells]
            writer.writerow(cells)
    return first_long


def _is_too_long(line: str, cells: list[str]) -> bool:
    if len(line) < limits.LINE_BYTES // 4:
        return False
    quotes = line.count('"') + 2 * sum('"' in cell or "\t" in cell for cell in cells)
    return len(line.encode(errors="replace")) + quotes > limits.LINE_BYTES
