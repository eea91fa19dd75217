"""Opening a log: every step from its name to a sheet that is ready to replay."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from audit.options import Options
from audit.reading.columns import find_columns
from audit.reading.fields import FIELDS, header_key
from audit.reading.header import Header, find_header
from audit.reading.notation import decide_notation
from audit.reading.records import records
from audit.reading.rows import Notation
from audit.reading.sheet import Cells, Sheet
from audit.reading.source import Source, as_text
from audit.reading.survey import Survey, survey
from support.errors import UpcardError


@dataclass(frozen=True)
class Log:
    text: Source
    lines: int
    sheet: Sheet
    notation: Notation
    sample: list[Cells]  # every row of a small file, and rows from all through a large one
    notices: list[str]


def open_log(source: Source, options: Options, scratch: Path, tick: Callable[[], None]) -> Log:
    notices: list[str] = []
    if source.start().startswith(b"PK\x03\x04"):
        seen, header = _best_sheet(source, options, scratch, tick, notices)
    else:
        text = as_text(source, options.encoding)
        seen = survey(text, tick, encoding_given=options.encoding is not None)
        header = find_header(source.name, seen.first, options.layout)
        notices += filter(None, [seen.source.notice])
    blocks = seen.windows or (seen.first,)
    width = len(header.names)
    raw = [
        (line, cells + [""] * (width - len(cells)))
        for block in blocks
        for line, cells in records(block, header.separator, width)
        if line > header.last_line and cells[:2] != list(header.names[:2])
    ]
    try:
        columns = find_columns(source.name, header, raw, options.layout)
    except UpcardError as error:
        # A wrong guess at the encoding garbles the headers.
        raise UpcardError("\nNote: ".join([str(error), *notices])) from None
    longer = [line for line, cells in raw if any(map(str.strip, cells[width:]))]
    if len(longer) > max(4, 0.8 * len(raw)):
        raise UpcardError(
            f"{source.name}:{longer[0]}: the header does not match the data: it has {width} columns"
            " and the rows have more; head every column, and quote cells that hold a separator"
        )
    sheet = Sheet(source.name, header, columns, dict(options.layout.constants), seen.last_line)
    sample = [cells for block in blocks for cells in sheet.rows(block, [])]

    def every_row() -> Iterator[Cells]:
        for block in seen.source.blocks():
            tick()
            yield from sheet.rows(block, [])

    notices += _columns_used(sheet)
    notation = decide_notation(sheet, sample, every_row, options.layout, notices)
    return Log(seen.source, seen.lines, sheet, notation, sample, notices)


def _best_sheet(
    source: Source, options: Options, scratch: Path, tick: Callable[[], None], notices: list[str]
) -> tuple[Survey, Header]:
    from audit.reading.workbook import sheets_as_text

    sheets = {}
    for name, text in sheets_as_text(source, options.sheet, scratch, tick).items():
        seen = survey(text, tick, encoding_given=True)
        if seen.last_line:
            sheets[name] = seen, find_header(source.name, seen.first, options.layout)
    if not sheets:
        raise UpcardError(f"{source.name}: the {'sheet' if options.sheet else 'workbook'} is empty")
    logs = [name for name, (seen, header) in sheets.items() if _is_log(seen, header, options)]
    if len(logs) > 1:
        listed = ", ".join(f"'{name}'" for name in logs)
        raise UpcardError(
            f"{source.name}: several sheets hold logs ({listed}); choose with --sheet"
        )
    chosen = logs[0] if logs else max(sheets, key=lambda name: sheets[name][1].known)
    if len(sheets) > 1:
        notices.append(f"read the sheet '{chosen}'; the others hold no log")
    return sheets[chosen]


def _is_log(seen: Survey, header: Header, options: Options) -> bool:
    if seen.last_line <= header.last_line:
        return False
    width = len(header.names)
    rows = records(seen.first, header.separator, width)
    below = [(line, cells) for line, cells in rows if line > header.line and len(cells) == width]
    try:
        find_columns(seen.source.name, header, below, options.layout)
    except UpcardError:
        # A log with a fault in it must be reported, not passed over for another sheet.
        return header.known > 4
    return True


def _columns_used(sheet: Sheet) -> list[str]:
    def described(field: str) -> str:
        heading = sheet.heading(field)
        return field if header_key(heading) == header_key(field) else f"'{heading}' as {field}"

    fields = sorted(sheet.columns, key=lambda field: sheet.columns[field].indexes)
    used = {index for found in sheet.columns.values() for index in found.indexes}
    ignored = [f"'{name}'" for at, name in enumerate(sheet.header.names) if name and at not in used]
    if not ignored and all(described(field) in FIELDS for field in fields):
        return []
    notice = f"columns used: {', '.join(map(described, fields))}"
    if ignored:
        notice += f"; ignored: {', '.join(ignored[:30])}{' and more' * (len(ignored) > 30)}"
    return [notice]
