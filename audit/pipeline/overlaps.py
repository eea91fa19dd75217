"""Finding the hands that several files of a run have in common, so that nothing counts twice."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from audit.checks.round_checks import agree
from audit.pipeline.plan import KeyedRow, Plan
from audit.pipeline.row_store import RowStore
from audit.reading.cells import read_text
from audit.reading.fields import NETS
from audit.reading.rounds import UNNUMBERED, by_time, fill_down, occasions
from audit.reading.rows import Unreadable
from audit.reading.sheet import Cells

_Pair = tuple[int, int]  # two files, the earlier first


class FileRow(NamedTuple):
    plan: Plan
    cells: Cells


@dataclass
class Overlaps:
    repeated: Counter[_Pair] = field(default_factory=Counter)  # rows of the later file
    # By file, the lines that the replay passes over: repeats, and the rows of `joined`.
    left_out: dict[int, set[int]] = field(default_factory=dict)
    joined: list[list[FileRow]] = field(default_factory=list)  # rounds that two files share
    # Each repeat that gives other money than its original, and that original.
    conflicts: list[tuple[FileRow, FileRow]] = field(default_factory=list)

    def leave_out(self, row: FileRow) -> None:
        self.left_out.setdefault(row.plan.number, set()).add(row.cells.line)


@dataclass
class _Round:
    plan: Plan  # of the first file that has it
    rows: list[FileRow]
    conflicts: list[tuple[FileRow, FileRow]] = field(default_factory=list)


def shared_key(key: str, time: str) -> str | None:
    """What a round shares with itself in another file: its number, or else its time."""
    if not key.startswith(UNNUMBERED):
        return key
    return UNNUMBERED + time if ":" in time else None


def find_overlaps(plans: Sequence[Plan], rows: Iterable[KeyedRow]) -> Overlaps:
    """`rows` has at least those of every round whose `shared_key` is in more than one file."""
    with RowStore() as store:
        store.add(_by_shared_key(rows))

        def groups() -> Iterator[list[list[FileRow]]]:
            for files in store.in_several_files():
                yield [[FileRow(plans[file], cells) for cells in own] for file, own in files]

        # Round numbers also repeat from day to day, and then a few hands agree by chance.
        comparison = _Comparison(groups, unrelated=set())
        unrelated = {pair for pair, votes in comparison.votes.items() if votes <= 0}
        if unrelated & comparison.agreed:
            comparison = _Comparison(groups, unrelated)
    return comparison.overlaps


def _by_shared_key(rows: Iterable[KeyedRow]) -> Iterator[tuple[int, str, Cells]]:
    for (plan, key), own in groupby(rows, lambda row: row[:2]):
        all_cells = [cells for _, _, cells in own]
        if shared := shared_key(key, read_text(all_cells[0]["time"]) or ""):
            yield from ((plan.number, shared, cells) for cells in all_cells)


class _Comparison:
    def __init__(
        self, groups: Callable[[], Iterator[list[list[FileRow]]]], unrelated: set[_Pair]
    ) -> None:
        self.overlaps, self._unrelated = Overlaps(), unrelated
        self.votes: Counter[_Pair] = Counter()  # rounds that agree, less those that do not
        self.agreed: set[_Pair] = set()
        for files in groups():
            known: list[_Round] = []
            for rows in files:
                earlier = list(known)
                for own in _rounds(rows):
                    if not any(self._taken_into(round_, own) for round_ in earlier):
                        known.append(_Round(own[0].plan, own))
            for round_ in known:
                self._set_apart_if_shared(round_)

    def _taken_into(self, round_: _Round, rows: list[FileRow]) -> bool:
        """Whether the rows are that round again, or more of it."""
        pair = round_.plan.number, rows[0].plan.number
        if pair in self._unrelated or _hours_apart(round_.rows[0], rows[0]):
            return False
        repeats, others = _matched(rows, round_.rows)
        numbered = read_text(rows[0].cells["round"]) is not None
        goes_on = numbered and _may_join(round_.rows, others)
        agrees = bool(repeats) or goes_on
        self.votes[pair] += 1 if agrees else -numbered
        if not agrees:
            return False
        self.agreed.add(pair)
        for repeat, original in repeats:
            self.overlaps.leave_out(repeat)
            self.overlaps.repeated[pair] += 1
            if _other_money(repeat, original):
                round_.conflicts.append((repeat, original))
        round_.rows += others if goes_on else ()
        return True

    def _set_apart_if_shared(self, round_: _Round) -> None:
        if round_.conflicts or any(row.plan is not round_.plan for row in round_.rows):
            # With two amounts on record, neither can be held against the dealer.
            for _, original in round_.conflicts:
                original.cells.update(dict.fromkeys((*NETS, "result", "balance_after"), ""))
            self.overlaps.conflicts += round_.conflicts
            self.overlaps.joined.append(round_.rows)
            for row in round_.rows:
                self.overlaps.leave_out(row)


def _rounds(rows: list[FileRow]) -> Iterator[list[FileRow]]:
    """One file's rows with one shared key, as rounds."""
    plan, all_cells = rows[0].plan, [row.cells for row in rows]
    if read_text(all_cells[0]["round"]) is None and not plan.notation.fills_down:
        yield rows  # they share only a time, so there is nothing to fill down
        return
    for together in by_time(all_cells, plan.notation.date_order):
        fill_down(together)
        yield [FileRow(plan, cells) for cells in together]


def _hours_apart(one: FileRow, other: FileRow) -> bool:
    order = one.plan.notation.date_order or other.plan.notation.date_order
    return bool(occasions({one.cells["time"], other.cells["time"]}, order))


def _matched(
    rows: list[FileRow], known: list[FileRow]
) -> tuple[list[tuple[FileRow, FileRow]], list[FileRow]]:
    """The rows that are a known hand again, each with its original, and the others."""
    repeats, others, unmatched = [], rows, list(known)
    # Nearly every repeat is a copy to the letter, which is quicker to tell.
    for identity in (_as_written, _hand):
        originals: dict[Hashable, list[FileRow]] = {}
        for row in unmatched if others else ():
            originals.setdefault(identity(row), []).append(row)
        rest = []
        for row in others:
            if same := originals.get(identity(row)):
                repeats.append((row, same.pop(0)))
            else:
                rest.append(row)
        others, unmatched = rest, [row for same in originals.values() for row in same]
    return repeats, others


def _as_written(row: FileRow) -> Hashable:
    return tuple(row.cells.items())


def _spot(row: FileRow) -> Hashable:
    place = row.plan.reader.place(row.cells)
    return place.table, place.seat or place.player, place.hand or "1", row.cells["wager_type"]


def _hand(row: FileRow) -> Hashable:
    reader, cells = row.plan.reader, row.cells
    try:
        (hands, moves), dealer = reader.played(cells), reader.dealer(cells)
    except Unreadable:
        return _spot(row), cells["player_cards"], cells["dealer_cards"]
    return _spot(row), hands if all(hands) else moves.totals, dealer.cards or dealer


def _same_form(one: Plan, other: Plan) -> bool:
    return set(one.sheet.fields) == set(other.sheet.fields) and (
        one.notation.amounts == other.notation.amounts
    )


def _other_money(repeat: FileRow, original: FileRow) -> bool:
    """Files of different forms may write one settlement differently, so those are not compared."""
    if repeat.cells == original.cells or not _same_form(repeat.plan, original.plan):
        return False
    try:
        ours, theirs = (row.plan.reader.entries(row.cells)[1] for row in (repeat, original))
    except Unreadable:
        return False
    return (ours.bet, ours.net, ours.own_nets) != (theirs.bet, theirs.net, theirs.own_nets)


def _may_join(known: list[FileRow], others: list[FileRow]) -> bool:
    """Whether the other rows can be more hands of the known round."""
    if not others or not _same_form(known[0].plan, others[0].plan):
        return False
    try:
        ours, theirs = (rows[0].plan.reader.dealer(rows[0].cells) for rows in (known, others))
    except Unreadable:
        return False
    seated = others[0].plan.sheet.has("seat") and others[0].plan.sheet.has("hand")
    clash = seated and set(map(_spot, known)) & set(map(_spot, others))
    return agree(ours, theirs) and not clash
