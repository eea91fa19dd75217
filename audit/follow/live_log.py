"""One growing log: its text goes in, and its rounds come out as they end.

How a log is to be read is decided from what there is of it, and decided again as it grows.
"""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path

from audit.follow.endings import Clock, Ended, RowRounds, ended_rounds
from audit.options import Options
from audit.pipeline.opening import Opened, planned
from audit.pipeline.plan import Plan
from audit.reading.header import find_header
from audit.reading.layout import Layout
from audit.reading.log import find_shape, open_log, open_shaped
from audit.reading.origins import Line, Origin, Origins, source_line
from audit.reading.rounds import KeyedRows
from audit.reading.rows import Notation
from audit.reading.shapes.open_rounds import OpenRound
from audit.reading.shapes.records import Broken, CsvParser, Made, Parser
from audit.reading.shapes.rewrite import csv_lines, write_rows
from audit.reading.shapes.shape import Shape, is_json
from audit.reading.shapes.stream import Stream
from audit.reading.sheet import Cells
from audit.reading.source import Block, Source
from blackjack.house import House
from support.errors import UpcardError

_ENOUGH_CHARS, _ENOUGH_ROWS = 200_000, 1_500  # after these, a decision stands
_FEW_CHARS, _FEW_ROWS = 6_000, 60  # up to these, anything new may change it
_GROWTH = 1.5


class LiveLog:
    # These start afresh whenever the log is read again from its first line.
    _stream: Stream | None
    _parser: Parser | None
    _waiting: list[tuple[Block | list[Made], float]]  # rows that wait for a plan, with their times
    _keyed: KeyedRows | None
    _rows: RowRounds

    def __init__(
        self, name: str, house: House, options: Options, scratch: Path, earlier: Sequence["LiveLog"]
    ) -> None:
        """What an `earlier` log with the same header has shown holds for this one too."""
        self._shown = {
            log.opened.plan.sheet.header.names: log.opened.plan.notation
            for log in earlier
            if log.opened and len(log._sample_text) > _FEW_CHARS
        }
        self.name, self._house, self._options, self._scratch = name, house, options, scratch
        self.opened: Opened | None = None
        self.plan: Plan | None = None  # for rows that carry their own origins
        self.refusal: UpcardError | None = None  # why it cannot be read yet
        self.broken: list[Broken] = []
        self._start: list[tuple[str, float]] | None = []  # its text, until its shape is sure
        self._shape: Shape | None = None
        self._shaped_at = self._planned_at = 0  # how much there was to go by
        self._judged: set[tuple[bool, int]] = set()  # lines, for when the start is read again
        self._sample_text: str = ""
        self._sample_rows: list[Made] = []
        self._folders, self._lines, self._first_line = count(), 0, 0
        self._begin()

    @property
    def is_hopeless(self) -> bool:
        """Whether it is refused on so much of it that more will not help."""
        enough = len(self._sample_text) >= _ENOUGH_CHARS or len(self._sample_rows) >= _ENOUGH_ROWS
        return self.refusal is not None and enough

    @property
    def is_idle(self) -> bool:
        return not (self._rows.open or (self._stream and self._stream.rounds.open))

    def notices(self) -> list[str]:
        return list(self._stream.notices()) if self._stream else []

    def add(self, text: str, now: float) -> None:
        if len(self._sample_text) < _ENOUGH_CHARS:
            self._sample_text += text
        if self._start is None:
            self._feed(text, now)
            return
        self._start.append((text, now))
        size = len(self._sample_text)
        if (
            self.opened
            and size > _FEW_CHARS
            and size < min(_GROWTH * self._shaped_at, _ENOUGH_CHARS)
        ):
            self._feed(text, now)
            return
        self._shaped_at = size
        with_shape = self._find_shape()
        self._begin()
        for own, when in self._start if with_shape else ():
            self._feed(own, when)
        if with_shape and size >= _ENOUGH_CHARS:
            self._start = None

    def goes_on_in(self, start: str) -> bool:
        """Whether a file that has replaced this one has its form, and so is read on from here."""
        is_text = self._shape is None or self._shape.header is not None
        if not (self.opened or self._shape) or is_json(start[:4096]) == is_text:
            return False
        if is_text:
            own = self._shape.header if self._shape else self.plan and self.plan.sheet.header
            header = find_header(self.name, Block(1, start), self._options.layout)
            is_header = header.known > 2 and not any(map(str.isdecimal, header.names))
            if not own or (own.line and is_header and header.names != own.names):
                return False
            # A writer whose file is cut short under it does not write its header again.
            self._parser = CsvParser(own._replace(last_line=0), ragged=False)
        elif self._shape:
            self._parser = self._shape.new_parser()
        self._start, self._first_line = None, self._lines
        self._judged.clear()
        if self._stream:
            self._stream.forget_lines()
        return True

    def rest(self) -> None:
        """Let go of what is quick to work out again, as a folder may gather files for weeks."""
        if self.opened and self.plan and self._start is None:
            self.opened = self.opened._replace(plan=replace(self.opened.plan), ignored=[])
            self.plan = replace(self.plan)

    def ended(self, clock: Clock | None) -> Iterator[Ended]:
        """With no clock, the log has ended and so has every round."""
        stream = self._stream
        for round_ in ended_rounds(stream, clock) if stream and stream.has_rounds else ():
            self._take(round_)
        self._plan_again()
        if self.plan is None or self.refusal:
            return
        waiting, self._waiting = self._waiting, []
        for rows, now in waiting:
            keyed = self._cells(self.plan, rows)
            if stream and stream.has_rounds:
                yield from (Ended([c for _, c in own]) for _, own in groupby(keyed, itemgetter(0)))
                continue
            for key, cells in keyed:
                if (False, source_line(cells.line)) not in self._judged:
                    self._rows.add(self.plan, key, cells, now)
        for ended in self._rows.ended(self.plan, clock):
            if self._start is not None:
                self._judged.update((False, source_line(cells.line)) for cells in ended.rows)
            yield ended
        if self._start is None:
            self._judged.clear()

    def _begin(self) -> None:
        """To read it from its first line."""
        shape, self._lines = self._shape, 0
        self._stream = Stream(shape, self._house, self._note_broken) if shape else None
        self._parser = shape.new_parser() if shape else None
        self._waiting, self._keyed = [], None
        self._rows, self._sample_rows, self._planned_at = RowRounds(), [], 0

    def _note_broken(self, broken: Broken) -> None:
        if (False, broken.line) not in self._judged:
            self.broken.append(broken)
            self._judged.add((False, broken.line))

    def _feed(self, text: str, now: float) -> None:
        stream, parser = self._stream, self._parser
        if not (stream and parser):
            self._waiting.append((Block(self._lines + 1, text), now))
            self._lines += text.count("\n")
        elif stream.has_rounds:
            stream.rounds.now = now
            for event in stream.events(parser.feed(text)):
                for round_ in stream.rounds.add(event):
                    self._take(round_)
        else:
            self._wait(list(stream.as_rows(parser.feed(text))), now)

    def _take(self, round_: OpenRound) -> None:
        assert self._stream
        lines = {(True, event.line) for event in round_.events}
        self._wait(list(self._stream.made(round_)), 0, again=bool(lines & self._judged))
        if self._start is not None:
            self._judged |= lines

    def _wait(self, rows: list[Made], now: float, *, again: bool = False) -> None:
        names = set(self.opened.plan.sheet.header.names) if self.opened else set()
        for row in rows:
            if not row.cells.keys() <= names:
                names |= row.cells.keys()
                self._planned_at = 0
            elif len(self._sample_rows) >= _ENOUGH_ROWS:
                continue
            self._sample_rows.append(row)
        if rows and not again:
            self._waiting.append((rows, now))

    def _cells(self, plan: Plan, rows: Block | list[Made]) -> Iterator[tuple[str, Cells]]:
        self._keyed = self._keyed or KeyedRows(plan.sheet, plan.notation, [])
        self._keyed.skipped.clear()
        block = rows
        if not isinstance(block, Block):
            names, first = plan.sheet.header.names, self._lines + 2
            block = Block(first, csv_lines(names, (row.cells for row in block)))
            self._lines += len(rows)
        for key, cells in self._keyed.rows(block):
            if isinstance(rows, Block):
                origin = Origin(cells.line - self._first_line)
            else:
                origin = rows[cells.line - block.first_line].origin
            cells.line = Line.of(cells.line, origin)
            yield key, cells

    def _sample(self) -> tuple[Source, Path]:
        folder = self._scratch / str(next(self._folders))
        folder.mkdir()
        (folder / "start").write_text(self._sample_text, "utf-8", "replace", newline="")
        return Source(self.name, folder / "start"), folder

    def _find_shape(self) -> bool:
        source, folder = self._sample()
        options = replace(self._options, encoding="utf-8")
        try:
            self._shape = find_shape(source, options, folder.joinpath, _nothing, [], growing=True)[
                1
            ]
        except UpcardError as error:
            self._shape, self.refusal = None, error
            return False
        finally:
            shutil.rmtree(folder)
        return True

    def _plan_again(self) -> None:
        size, few, enough = len(self._sample_text), _FEW_CHARS, _ENOUGH_CHARS
        if self._shape:
            size, few, enough = len(self._sample_rows), _FEW_ROWS, _ENOUGH_ROWS
        grown = size >= min(_GROWTH * self._planned_at, enough) or size <= few or self.refusal
        if not (self._waiting and self._planned_at < min(size, enough) and grown):
            return
        self._planned_at, before = size, self.opened
        source, folder = self._sample()
        options = replace(self._options, encoding="utf-8")
        try:
            if self._shape:
                rows = write_rows(
                    self.name, iter(self._sample_rows), Origins(), folder.joinpath, _nothing
                )
                log = open_shaped(
                    rows, replace(self._shape, layout=options.layout), options, _nothing, []
                )
            else:
                plain = replace(options, layout=replace(options.layout, shape="rows"))
                log = open_log(source, plain, folder.joinpath, _nothing, self._house)
            if shown := self._shown.pop(log.sheet.header.names, None):
                self._options = replace(self._options, layout=_with_shown(options.layout, shown))
                self._planned_at = 0
                shutil.rmtree(folder)
                self._plan_again()
                return
            self.opened, self.refusal = planned(0, source, log, self._house, options), None
        except UpcardError as error:
            self.refusal = error
            shutil.rmtree(folder)
            return
        plan = self.opened.plan
        self.plan = replace(plan, text=replace(plan.text, origins=plan.text.origins or Origins()))
        if self._keyed:
            self._keyed.read_on_with(plan.sheet, plan.notation)
        if before:
            shutil.rmtree(before.plan.text.path.parent)


def _with_shown(layout: Layout, shown: Notation) -> Layout:
    return replace(
        layout,
        amounts=layout.amounts or shown.amounts.get("net"),
        decimal=layout.decimal or shown.decimal,
        date_order=layout.date_order or shown.date_order,
        bet_includes_double=shown.bet_includes_double or layout.bet_includes_double,
    )


def _nothing() -> None:
    pass
