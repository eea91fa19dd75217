"""Turning the sheets of an .xlsx workbook into delimited text, a line for each row."""

import csv
import datetime
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from audit.reading import limits
from audit.reading.cells import EXACT_POINT
from audit.reading.source import Source
from support.errors import UpcardError

_FILLED_CELL = re.compile(rb'<(?:\w+:)?c\s[^>]*?\br="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')
_ERROR_CELL = re.compile(rb'<(?:\w+:)?c\s(?=[^>]*\bt="e")[^>]*?\br="([A-Z]{1,3})(\d{1,9})"')
_DAMAGE = (CalamineError, zipfile.BadZipFile, zlib.error, ElementTree.ParseError)
_DAMAGE_TOO = (KeyError, EOFError, NotImplementedError, RuntimeError, ValueError, OverflowError)


def sheets_as_text(
    source: Source, wanted: str | None, scratch: Path, tick: Callable[[], None]
) -> dict[str, Source]:
    """The sheet asked for by name or number, or else every visible one."""
    try:
        with source.open() as file, zipfile.ZipFile(file) as archive:
            if sum(part.file_size for part in archive.infolist()) > limits.WORKBOOK_BYTES:
                raise UpcardError(f"{source.name}: the workbook unpacks to over the limit of 1 GiB")
            parts = _sheet_parts(archive, source.name)
            _check_sizes(archive, tick)
            file.seek(0)
            book = CalamineWorkbook.from_filelike(file)
            sheets = {}
            for number, name in enumerate(_chosen(book, wanted, source.name)):
                errors = _scan(archive, parts[name], f"{source.name}, sheet '{name}'", tick)
                sheets[name] = Source(source.name, scratch / f"sheet-{number}")
                _write(_rows(book, name, errors, tick), sheets[name].path)
            return sheets
    except (*_DAMAGE, *_DAMAGE_TOO) as error:
        raise UpcardError(f"{source.name}: the workbook is damaged ({error})") from None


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


def _chosen(book: CalamineWorkbook, wanted: str | None, file: str) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if wanted is None:
        return [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    names = {str(number): sheet.name for number, sheet in enumerate(sheets, start=1)}
    names |= {sheet.name.strip().casefold(): sheet.name for sheet in sheets}
    if wanted.strip().casefold() not in names:
        listed = ", ".join(f"'{sheet.name}'" for sheet in sheets)
        raise UpcardError(f"{file}: there is no sheet '{wanted}'; the sheets are {listed}")
    return [names[wanted.strip().casefold()]]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))


def _scan(
    archive: zipfile.ZipFile, part: str, where: str, tick: Callable[[], None]
) -> dict[int, list[int]]:
    """Check a sheet's extent, and find its error cells, by row.

    The library would allocate the whole rectangle of a sheet with one far-off cell, and it gives
    `#DIV/0!` as a blank.
    """
    errors: dict[int, list[int]] = {}
    width, height, held = 0, 0, b""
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
            if width > limits.COLUMNS:
                raise UpcardError(f"{where}: past the limit of {limits.COLUMNS:,} columns")
            if width * height > limits.WORKBOOK_CELLS:
                raise UpcardError(
                    f"{where}: past the limit of {limits.WORKBOOK_CELLS:,} cells; save it as CSV"
                )
    return errors


def _rows(
    book: CalamineWorkbook, name: str, errors: dict[int, list[int]], tick: Callable[[], None]
) -> Iterator[list[str]]:
    sheet = book.get_sheet_by_name(name)
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), start=1):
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
        return (value + datetime.timedelta(milliseconds=500)).isoformat(" ", "seconds")
    return str(value)


def _write(rows: Iterator[list[str]], path: Path) -> None:
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows(rows)
