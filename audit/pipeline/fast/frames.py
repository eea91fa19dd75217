"""A log's rows as Polars frames: a column of text for each field, and those named below."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from operator import itemgetter
from typing import TypeVar

import polars as pl

from audit.pipeline.fast.lookup import runs, texts_in
from audit.pipeline.plan import Plan
from audit.reading.cells import read_text
from audit.reading.rounds import KEY_FIELDS, KEY_SEPARATOR, UNNUMBERED, KeyedRows
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS, Unreadable
from audit.reading.sheet import Cells, Sheet
from audit.reading.source import Block

LINE, KEY, FAULT = "_line", "_key", "_fault"
ROUND = "_round"  # added later: the index of the first row of each row's round

_Value = TypeVar("_Value")
_BLOCKS_IN_BATCH, _LINES_IN_BATCH = 10, 145_000
_ROWS_IN_SLICE = 5_000
_ISO_TIME = r"^[2-9]\d{3}-\d\d-\d\d[ T]\d\d:\d\d:[0-5]\d$"
# Text that `read_text` leaves as it is. With no slash in second place, it cannot be "n/a".
_TIDY = r"^(?:[0-9A-Za-z](?:[!-.0-~]|[ -.0-~][ -~]*[!-~])?)?$"
_UNTIDY = ~pl.first().str.contains(_TIDY)


def schema(sheet: Sheet) -> dict[str, pl.DataType]:
    return {LINE: pl.Int64(), **dict.fromkeys((KEY, FAULT, *sheet.fields), pl.String())}


def cells_of(frame: pl.DataFrame, sheet: Sheet, fields: Sequence[str] = ()) -> Iterator[Cells]:
    """Each row with all its fields, or with only those that are given."""
    fields = list(filter(sheet.has, fields)) or sheet.fields
    for some in in_slices(frame):
        texts = zip(*[some[field].to_list() for field in fields], strict=True)
        each = map(partial(zip, fields), texts)
        yield from map(Cells.of, some[LINE].to_list(), each, some[FAULT].to_list())


def in_slices(frame: pl.DataFrame) -> Iterable[pl.DataFrame]:
    """A whole batch would take too much memory as Python's objects."""
    return frame.iter_slices(_ROWS_IN_SLICE) if len(frame) > _ROWS_IN_SLICE else [frame]


def rounds_of(frame: pl.DataFrame, sheet: Sheet) -> Iterator[list[Cells]]:
    rows = zip(frame[ROUND].to_list(), cells_of(frame, sheet), strict=True)
    return ([cells for _, cells in own] for _, own in groupby(rows, itemgetter(0)))


def on_each_row(
    work: Callable[[Cells], _Value | None], plan: Plan, fields: Sequence[str] = ()
) -> Callable[[pl.DataFrame], Iterator[_Value | None]]:
    """`work` for a `Lookup`. A row that cannot be read gives None."""

    def on_rows(examples: pl.DataFrame) -> Iterator[_Value | None]:
        for cells in cells_of(examples, plan.sheet, fields):
            try:
                yield work(cells)
            except Unreadable:
                yield None

    return on_rows


def names(cells: pl.Series) -> pl.Series:
    """Each cell as `read_text` reads it, with a blank for None."""
    texts = texts_in(cells)
    untidy = texts.to_frame().filter(_UNTIDY).to_series()
    if untidy.is_empty():
        return cells
    return cells.replace(untidy, [read_text(cell) or "" for cell in untidy])


def times_of(times: pl.Series, reader: RowReader) -> pl.Series:
    """Polars reads the commonest form, which has only one reading. The reader takes the rest."""
    firsts, places = runs(times)  # a round's rows mostly share their time
    times = times[firsts]
    iso = times.set(~times.str.contains(_ISO_TIME).fill_null(False), None).str.replace("T", " ")
    when = iso.str.to_datetime("%Y-%m-%d %H:%M:%S", time_unit="us", strict=False)
    others = times.filter(when.is_null()).drop_nulls().unique()
    if len(others):
        read = pl.Series(list(map(reader.when, others)), dtype=pl.Datetime("us"))
        when = when.fill_null(times.replace_strict(others, read, default=None))
    return when[places]


def batches(plan: Plan, skipped: list[int]) -> Iterator[pl.DataFrame]:
    """The same rows and keys as the plain replay reads, in the file's order."""
    left_out = pl.Series(list(plan.left_out), dtype=pl.Int64).implode()
    for frame in _frames(plan, skipped):
        yield frame.filter(~frame[LINE].is_in(left_out)) if plan.left_out else frame


def _frames(plan: Plan, skipped: list[int]) -> Iterator[pl.DataFrame]:
    keyed = KeyedRows(plan.sheet, plan.notation, skipped)
    for blocks in _in_batches(plan.text.blocks()):
        frame = _split_by_polars(plan.sheet, blocks, keyed)
        if frame is not None:
            blocks.clear()  # or the text would stay in memory while the frame is in use
            yield frame
        for block in blocks:
            frame = _split_by_polars(plan.sheet, [block], keyed)
            yield _split_by_python(plan.sheet, block, keyed) if frame is None else frame


def _in_batches(blocks: Iterator[Block]) -> Iterator[list[Block]]:
    """The first is small, so that the checks can start while the rest are read."""
    batch = list(islice(blocks, 1))
    while batch:
        yield batch
        batch = list(islice(blocks, 1))
        # Memory goes by the rows, and a narrow log has many more of them in a block.
        lines = 1 + sum(block.text.count("\n") for block in batch)
        batch += islice(blocks, min(_BLOCKS_IN_BATCH - 1, max(_LINES_IN_BATCH // lines - 1, 0)))


def _split_by_python(sheet: Sheet, block: Block, keyed: KeyedRows) -> pl.DataFrame:
    rows = [
        (cells.line, key, cells.fault, *[cells[field] for field in sheet.fields])
        for key, cells in keyed.rows(block)
    ]
    return pl.DataFrame(rows, schema(sheet), orient="row")


def _split_by_polars(sheet: Sheet, blocks: list[Block], keyed: KeyedRows) -> pl.DataFrame | None:
    """None unless each line is a row of hands that owes nothing to the one above it."""
    blocks = [sheet.below_header(blocks[0]), *blocks[1:]]
    first_line = blocks[0].first_line
    columns = _columns(blocks, sheet.header.separator, len(sheet.header.names))
    if columns is None or keyed.carries_down:
        return None
    hands = columns[sheet.hand_column]
    not_hands = "|".join(map(pl.escape_regex, sheet.not_hands))
    if hands.str.contains(rf"(?i)^\s*(?:{not_hands})\s*$").any():
        return None
    fields = {field: _field(sheet, field, columns) for field in sheet.fields}
    lines = pl.int_range(first_line, first_line + len(hands), eager=True)
    keys = _keys(fields, lines, keyed.above)
    if keys is None:
        return None
    # Unlike adding columns, this copies none of them.
    frame = pl.DataFrame({LINE: lines, KEY: keys, FAULT: _blanks(len(hands)), **fields})
    keyed.go_on_from(frame[KEY][-1], next(cells_of(frame.tail(1), sheet)))
    return frame


def _columns(blocks: list[Block], separator: str, width: int) -> list[pl.Series] | None:
    """None unless every line has all its cells, in a form that any CSV reader splits alike."""
    last = blocks[-1]
    ends = [block.first_line for block in blocks[1:]]
    ends.append(last.first_line + last.text.count("\n") + (not last.text.endswith("\n")))
    frames, unquoted, size = [], [], 0
    for block, end in zip(blocks, ends, strict=True):
        data = block.text.encode(errors="replace")
        frame = _read(block.text, data, separator, width)
        if frame is None or len(frame) != end - block.first_line:
            return None
        frames.append(frame)
        if b'"' not in data:
            unquoted.append(frame)
            size += len(data) + (not data.endswith(b"\n")) - len(frame) * width
    # Polars refuses a line with too many cells, so the right size means that none has too few.
    in_cells = pl.all().str.len_bytes().sum()
    if unquoted and sum(pl.concat(unquoted).select(in_cells).row(0)) != size:
        return None
    return pl.concat(frames).get_columns()


def _read(text: str, data: bytes, separator: str, width: int) -> pl.DataFrame | None:
    quoted = b'"' in data
    if not data or not separator.isascii() or text.startswith("\ufeff"):
        return None
    if quoted:
        between = re.escape(separator) if separator != "\t" else r"\t"
        cell = rf'(?:"(?:[^"\n]|"")*"|(?:[^ "\n{between}][^"\n{between}]*)?)'
        lines = pl.Series([text.removesuffix("\n")]).str.split("\n").explode()
        if not lines.str.contains(rf"^{cell}(?:{between}{cell}){{{width - 1}}}$").all():
            return None
    try:
        return pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            quote_char='"' if quoted else None,
            empty_string_is_null=False,
            schema={str(at): pl.String() for at in range(width)},
        )
    except pl.exceptions.PolarsError:
        return None


def _field(sheet: Sheet, field: str, columns: Sequence[pl.Series]) -> pl.Series:
    if field in sheet.simple_columns:
        return columns[sheet.simple_columns[field]]
    if field in sheet.constants:
        return pl.repeat(sheet.constants[field], len(columns[0]), eager=True)
    parts = pl.DataFrame({str(n): columns[at] for n, at in enumerate(sheet.indexes(field))})
    distinct = parts.unique()
    made = pl.Series("made", [sheet.made(field, row) for row in distinct.iter_rows()])
    return parts.join(distinct.with_columns(made), parts.columns, maintain_order="left")["made"]


def _blanks(length: int) -> pl.Series:
    return pl.Series([""]).new_from_index(0, length)


def _keys(fields: dict[str, pl.Series], lines: pl.Series, above: Cells | None) -> pl.Series | None:
    """None where a blank may mean "as above"."""
    dealers = (names(fields[field]) for field in reversed(DEALER_FIELDS) if field in fields)
    if not any((column != "").all() for column in dealers):
        return None
    used = {}
    for field in KEY_FIELDS:
        column = names(fields[field]) if field in fields else _blanks(1)
        if (filled := column != "").all():
            used[field] = column
        elif filled.any() or (above and read_text(above[field])):
            return None
    if "round" not in used:
        return UNNUMBERED + lines.cast(pl.String)
    parts = [used.get(field, pl.lit("")) for field in KEY_FIELDS]
    return pl.select(pl.concat_str(parts, separator=KEY_SEPARATOR)).to_series()
