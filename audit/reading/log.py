"""Opening a log: every step from its name to a sheet that is ready to replay."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from audit.reading.column_contents import Column
from audit.reading.columns import find_columns
from audit.reading.fields import MARKS, fields_named, header_key
from audit.reading.header import Header, find_header
from audit.reading.notation import decide_notation
from audit.reading.origins import source_line
from audit.reading.records import records, split_line
from audit.reading.rounds import filled_down
from audit.reading.rows import Notation
from audit.reading.settings import ReadingOptions
from audit.reading.shapes.shape import Shape, csv_shape, is_json, json_shape, json_start
from audit.reading.sheet import Cells, Sheet
from audit.reading.source import Block, Source, as_text
from audit.reading.survey import Survey, survey
from audit.reading.titles import from_title
from blackjack.house import CLASSIC, House
from support.errors import UpcardError
from support.scratch import Scratch


class Log(NamedTuple):
    text: Source
    lines: int
    sheet: Sheet
    notation: Notation
    sample: list[Cells]  # every row of a small file, and rows from all through a large one
    notices: list[str]
    ignored: list[Column]


def open_log(
    source: Source,
    options: ReadingOptions,
    scratch: Scratch,
    tick: Callable[[], None],
    house: House = CLASSIC,
) -> Log:
    notices: list[str] = []
    text, shape, seen = find_shape(source, options, scratch, tick, notices)
    if shape is None:
        assert seen
        try:
            return _open_rows(*seen, options, tick, list(notices))
        except UpcardError:
            if log := _open_rundown(*seen, options, scratch, tick, notices):
                return log
            raise
    from audit.reading.shapes.rewrite import rewrite

    rows, said = rewrite(text, shape, house, scratch, tick)
    return open_shaped(rows, shape, options, tick, notices + said)


def open_shaped(
    rows: Source,
    shape: Shape,
    options: ReadingOptions,
    tick: Callable[[], None],
    notices: list[str],
) -> Log:
    """`rows` are those of a log of this shape, rewritten."""
    log = _open_rewritten(rows, replace(options, layout=shape.layout_of_rows), tick, notices)
    if shape.events:
        # Those columns are the rewritten log's, and mean nothing to whoever has the events.
        notices[:] = [notice for notice in notices if notice not in _columns_used(log.sheet)]
    return log


def _open_rundown(
    seen: Survey,
    header: Header,
    options: ReadingOptions,
    scratch: Scratch,
    tick: Callable[[], None],
    notices: list[str],
) -> Log | None:
    """The log, if it is a rundown whose rows must be put together differently."""
    from audit.reading.shapes.rewrite import rewrite_hands
    from audit.reading.shapes.rundowns import rundown_of

    rundown = rundown_of(header.names, list(_records([seen.first], header)), options.layout)
    if rundown is None:
        return None
    hands = rundown.hands(_records(seen.source.blocks(), header))
    named = {field for name in header.names for field in fields_named(name)}
    titled = from_title(seen, header, {*named, *options.layout.columns}, notices)
    layout = replace(options.layout, constants=titled | dict(options.layout.constants))
    rows = rewrite_hands(seen.source.name, hands, scratch, tick)
    return _open_rewritten(rows, replace(options, layout=layout), tick, [*notices, rundown.notice])


def _records(blocks: Iterable[Block], header: Header) -> Iterator[tuple[int, list[str]]]:
    """The rows below the header, none of them narrower than it."""
    width = len(header.names)
    for block in blocks:
        for line, cells in records(block, header.separator, width):
            if line > header.last_line and cells[:2] != list(header.names[:2]):
                yield line, cells + [""] * (width - len(cells))


def _open_rewritten(
    rows: Source, options: ReadingOptions, tick: Callable[[], None], notices: list[str]
) -> Log:
    of_rows = survey(rows, tick, encoding_given=True)
    names = tuple(split_line(of_rows.first.text.partition("\n")[0], ","))
    return _open_rows(of_rows, Header(1, 1, ",", names, len(names)), options, tick, notices)


def find_shape(
    source: Source,
    options: ReadingOptions,
    scratch: Scratch,
    tick: Callable[[], None],
    notices: list[str],
    *,
    growing: bool = False,
) -> tuple[Source, Shape | None, tuple[Survey, Header] | None]:
    """The file as text, its shape unless that is plain rows, and its header unless it is JSON."""
    if source.start().startswith(b"PK\x03\x04"):
        from audit.reading.sheet_choice import best_sheet

        seen, header = best_sheet(source, options, scratch, tick, notices)
    else:
        text = as_text(source, options.encoding)
        if is_json(text.start().decode(text.encoding, "ignore")):
            start, whole = json_start(text)
            return (
                text,
                json_shape(source.name, start, options.layout, whole=whole and not growing),
                None,
            )
        seen = survey(text, tick, encoding_given=options.encoding is not None)
        header = find_header(source.name, seen.first, options.layout)
        notices += filter(None, [seen.source.notice])
    return seen.source, csv_shape(source.name, seen.first, header, options.layout), (seen, header)


def _open_rows(
    seen: Survey,
    header: Header,
    options: ReadingOptions,
    tick: Callable[[], None],
    notices: list[str],
) -> Log:
    source, shown = seen.source, seen.source.line_of
    blocks = seen.windows or (seen.first,)
    raw = list(_records(blocks, header))
    of_columns: list[str] = []
    try:
        columns = find_columns(
            source.name, header, [(shown(n), c) for n, c in raw], options.layout, of_columns
        )
    except UpcardError as error:
        # A wrong guess at the encoding garbles the headers.
        raise UpcardError("\nNote: ".join([str(error), *notices])) from None
    titled = from_title(seen, header, {*columns, *options.layout.columns}, of_columns)
    if header.line > 1 and not seen.windows:
        from audit.reading.rundown_titles import RundownTitle

        title = RundownTitle(seen, header, raw, columns, options.layout)
        titled |= title.names(titled, of_columns)
        columns = columns | title.dated_time(of_columns)
    constants = titled | dict(options.layout.constants)
    sheet = Sheet(source.name, header, columns, constants, seen.last_line, options.layout.of_house)
    sample = with_origins(source, [cells for block in blocks for cells in sheet.rows(block, [])])

    def every_row() -> Iterator[Cells]:
        for block in seen.source.blocks():
            tick()
            yield from sheet.rows(block, [])

    notices += [*_columns_used(sheet), *of_columns]
    notation = decide_notation(sheet, sample, every_row, options.layout, notices)
    lines, used = {cells.line for cells in sample}, set(sheet.indexes(*columns))
    of_hands = [(source_line(shown(line)), cells) for line, cells in raw if line in lines]
    ignored = [
        Column(at, name, of_hands, options.layout)
        for at, name in enumerate(header.names)
        if name and at not in used
    ]
    filled = [cells for block in blocks for cells in filled_down(sheet, notation, block)]
    return Log(
        seen.source, seen.lines, sheet, notation, with_origins(source, filled), notices, ignored
    )


def with_origins(source: Source, rows: list[Cells]) -> list[Cells]:
    """The rows, each now knowing where it came from if the log was rewritten."""
    for cells in rows if source.origins else ():
        cells.line = source.line_of(cells.line)
    return rows


def _columns_used(sheet: Sheet) -> list[str]:
    def described(field: str) -> str:
        heading = sheet.heading(field)
        return field if header_key(heading) == header_key(field) else f"'{heading}' as {field}"

    # Notes may also mark moves, and rounds number hands. Such a column is listed once.
    again = dict.fromkeys((*MARKS, "insurance"), "note") | {"hand": "round"}
    once = [f for f in sheet.columns if sheet.indexes(f) != sheet.indexes(again.get(f, ""))]
    fields = sorted(once, key=lambda field: sheet.columns[field].indexes)
    used = {index for found in sheet.columns.values() for index in found.indexes}
    ignored = [f"'{name}'" for at, name in enumerate(sheet.header.names) if name and at not in used]
    if not ignored and all(described(field) == field for field in fields):
        return []
    notice = f"columns used: {', '.join(map(described, fields))}"
    if ignored:
        notice += f"; ignored: {', '.join(ignored[:30])}{' and more' * (len(ignored) > 30)}"
    return [notice]
