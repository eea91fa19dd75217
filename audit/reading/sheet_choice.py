"""Choosing the sheet of a workbook that holds the log."""

from collections.abc import Callable

from audit.reading.columns import find_columns
from audit.reading.header import Header, find_header
from audit.reading.records import records
from audit.reading.settings import ReadingOptions
from audit.reading.source import Source
from audit.reading.survey import Survey, survey
from support.errors import UpcardError
from support.imports import need_calamine
from support.scratch import Scratch


def best_sheet(
    source: Source,
    options: ReadingOptions,
    scratch: Scratch,
    tick: Callable[[], None],
    notices: list[str],
) -> tuple[Survey, Header]:
    """A sheet that is past a limit refuses the workbook only if it is the one with the log."""
    need_calamine(source.name)
    from audit.reading.workbook import sheets_as_text

    book = sheets_as_text(source, options.sheet, scratch, tick)
    notices += (
        f"the sheet '{name}' is hidden and was not read; --sheet \"{name}\" reads it"
        for name in book.hidden
    )
    sheets = {}
    for name, text in book.sheets.items():
        seen = survey(text, tick, encoding_given=True)
        if seen.last_line:
            sheets[name] = seen, find_header(source.name, seen.first, options.layout)
    logs = [name for name, (seen, header) in sheets.items() if _is_log(seen, header, options)]
    if len(logs) > 1:
        listed = ", ".join(f"'{name}'" for name in logs)
        raise UpcardError(
            f"{source.name}: several sheets hold logs ({listed}); choose with --sheet"
        )
    for name, fault in book.faults.items():
        if name in logs or not logs:
            raise UpcardError(f"{source.name}, sheet '{name}': {fault}")
        notices.append(f"the sheet '{name}' was passed over: it is {fault}")
    if not sheets:
        empty = f"{source.name}: the {'sheet' if options.sheet else 'workbook'} is empty"
        raise UpcardError("\nNote: ".join([empty, *notices]))
    chosen = logs[0] if logs else max(sheets, key=lambda name: sheets[name][1].known)
    if book.faults:
        notices.append(f"read the sheet '{chosen}'")
    elif len(sheets) > 1:
        others = "the other visible sheets" if book.hidden else "the others"
        notices.append(f"read the sheet '{chosen}'; {others} hold no log")
    return sheets[chosen]


def _is_log(seen: Survey, header: Header, options: ReadingOptions) -> bool:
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
