"""Gathering the rows of one round into boxes."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from audit.reading.kind_cells import Wager
from audit.reading.rows import Moves, Place, Row
from blackjack.actions import Action
from support.regex import lazy_regex

Spot = tuple[str | None, str | None, str]  # seat, player and kind of wager
# 3a and 3b, 3.1 and 3.2, or 3 (split), for the hands of seat 3.
_LETTERED_SEAT = lazy_regex(
    r"(\D*\d+)(?:\W{0,3}(?:[a-h]|s|(?:spl?|split|hand|h)\W?\d?)\W?|[-./(]\d\)?)", re.I
)
_SPLIT_HAND = lazy_regex(r"[12]\W?[a-h]|[12]\W\d", re.I)


class BoxRows(NamedTuple):
    rows: tuple[Row, ...]  # the first hand first
    split: bool = False
    whole: bool = True  # these rows are known to be all of the box, and nothing else
    in_doubt: str | None = None  # why it may or may not be a split
    other: tuple[Row, ...] = ()  # in Switch, the rows of the player's other hand
    second: bool = False  # in Switch, this is the player's second hand

    @property
    def first(self) -> Row:
        return min(self.rows, key=attrgetter("line")) if len(self.rows) > 1 else self.rows[0]


def splits_marked(moves: Moves) -> int:
    most = int(moves.split)
    for own in moves.actions or ():
        if Action.SPLIT in own:
            most = max(most, own.count(Action.SPLIT))
    return most


def plain_seat(seat: str | None) -> str | None:
    lettered = _LETTERED_SEAT.fullmatch(seat or "")
    return lettered[1] if lettered else seat


def seat_order(row: Row) -> tuple[object, ...]:
    """Puts a round's rows in an order that does not depend on the file's."""
    return place_order(row.place, row.line, second=row.wagers.kind != Wager.MAIN)


def place_order(place: Place, line: int, *, second: bool = False) -> tuple[object, ...]:
    seat, hand = place.seat or "", place.hand or ""
    return not seat, len(seat), seat, second, place.player or "", *_label_order(hand), line


def _label_order(hand: str) -> tuple[int, str]:
    """1, 1a, 1b, 2, 10."""
    return len(hand[:1] if _SPLIT_HAND.fullmatch(hand) else hand), hand


def gather(
    rows: Sequence[Row], *, sure: bool, switch: bool = False
) -> tuple[list[BoxRows], list[tuple[Row, Row]]]:
    """The boxes, and each duplicate row with its original.

    `sure` is false where rows of different rounds may be among these, so that only a split's own
    marks join rows. With `switch`, each of a player's two hands is a box.
    """
    boxes, copies = [], []
    for (seat, player, _), fellows in _by_spot(rows).items():
        # With no numbers, a Switch player's two hands can be just alike.
        two_hands = switch and len(fellows) == 2 and not any(row.place.hand for row in fellows)
        if (seat or player) and sure and not two_hands:
            fellows, found = _without_copies(fellows)
            copies += found
        boxes += [BoxRows((row,), split=True) for row in fellows if len(row.hands) > 1]
        fellows = [row for row in fellows if len(row.hands) == 1]
        if len(fellows) > 1:
            fellows.sort(key=_hand_order)
        if switch and (seat or player) and sure:
            boxes += _two_hands(fellows)
        elif seat and sure:
            boxes += _at_seat(fellows)
        elif switch:
            boxes += _alone(row for row in fellows if not _marked(row))
            boxes += _unseated(list(filter(_marked, fellows)), bool(seat or player))
        else:
            boxes += _unseated(fellows, bool(seat or player))
    # Without suits or actions, the two hands of a split can look like a row and its copy.
    twins = {row.line for _, row in copies if row.moves.actions is None and not _suited(row)}
    doubt = "the row and its copy may be the hands of a split"
    boxes = [box._replace(in_doubt=doubt) if box.first.line in twins else box for box in boxes]
    return sorted(boxes, key=lambda box: box.first.line), copies


def _suited(row: Row) -> bool:
    return any(card.suit for hand in row.hands for card in hand)


def _grouped(rows: Iterable[Row], key: Callable[[Row], Hashable]) -> list[list[Row]]:
    groups: dict[Hashable, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return list(groups.values())


def _by_spot(rows: Sequence[Row]) -> dict[Spot, list[Row]]:
    spots: dict[Spot, list[Row]] = {}
    above: Spot = (None, None, Wager.MAIN)
    # One hand's mark of a split goes for its fellow too.
    split_seats = {plain_seat(row.place.seat) for row in rows if _marked(row)}
    for before, row in zip([None, *rows], rows, strict=False):
        seat, player = row.place.seat, row.place.player
        if split_seats and plain_seat(seat) in split_seats:
            seat = plain_seat(seat)
        # A split's later hands often leave the seat or the player blank, or in a merged cell.
        later_hand = (
            _marked(row)
            or (row.place.hand or "1") != "1"
            or (before and _marked(before) and _kept_value(before) == _kept_value(row))
        )
        if not seat and later_hand and player in (None, above[1]):
            seat, player, _ = above
        if seat and not player:
            named = {r.place.player for r in rows if r.place.seat == seat and r.place.player}
            player = named.pop() if len(named) == 1 else None
        above = seat, player, row.wagers.kind
        spots.setdefault(above, []).append(row)
    return spots


def _marked(row: Row) -> bool:
    return splits_marked(row.moves) > 0


def _hand_order(row: Row) -> tuple[int, str, int]:
    number = row.place.hand or ""
    return *_label_order(number), row.line


def _numbers_differ(rows: Sequence[Row]) -> bool:
    return len({row.place.hand for row in rows} - {None}) > 1


def _held(row: Row) -> Hashable:
    return row.hands, row.moves.totals


def _without_copies(rows: list[Row]) -> tuple[list[Row], list[tuple[Row, Row]]]:
    # The two hands of a split can be just alike, unless their numbers tell them apart.
    if len(rows) == 1 or (any(map(_marked, rows)) and not _numbers_differ(rows)):
        return rows, []
    alike = _grouped(rows, lambda row: row._replace(line=0, place=row.place._replace(note=None)))
    return [same[0] for same in alike], [(copy, same[0]) for same in alike for copy in same[1:]]


def _alone(rows: Iterable[Row]) -> list[BoxRows]:
    return [BoxRows((row,), split=_marked(row)) for row in rows]


def _at_seat(rows: list[Row]) -> list[BoxRows]:
    if len(rows) < 2:
        return _alone(rows)
    by_bet = _grouped(rows, lambda row: row.wagers.bet)
    same_cards = len(by_bet) > 1 and len({frozenset(map(_held, same)) for same in by_bet}) == 1
    if same_cards and (len(by_bet[0]) > 1 or not any(map(_marked, rows))):
        # Several people are betting on one box.
        return [box for same in by_bet for box in _at_seat(same)]
    if any(map(_marked, rows)):
        return [BoxRows(tuple(rows), split=True)]
    by_dealer = _grouped(rows, lambda row: row.dealer)
    if len(by_dealer) > 1 and not _numbers_differ(rows):
        return [box for same in by_dealer for box in _at_seat(same)]
    if _numbers_differ(rows) or len(set(map(_held, rows))) > 1:
        return [BoxRows(tuple(rows), split=True)]
    return _alone(rows)


def _two_hands(rows: list[Row]) -> list[BoxRows]:
    """A Switch player's boxes. The hands of a split are `1a` and `1b`, or are marked as split."""
    if any(_SPLIT_HAND.fullmatch(row.place.hand or "") for row in rows):
        groups = _grouped(sorted(rows, key=_first_digit), _first_digit)
    else:
        groups = _grouped(rows, lambda row: _kept_value(row) if _marked(row) else -row.line)
        if len(groups) == 1 and [splits_marked(row.moves) for row in rows] == [1] * 4:
            groups = [rows[:2], rows[2:]]
    boxes = [box for group in groups for box in _at_seat(group)]
    if len(boxes) != 2:
        return boxes
    one, other = boxes
    return [one._replace(other=other.rows), other._replace(other=one.rows, second=True)]


def _first_digit(row: Row) -> str:
    return (row.place.hand or "")[:1]


def _kept_value(row: Row) -> int:
    return row.hands[0][0].value if row.hands[0] else 0


def _unseated(rows: list[Row], named: bool) -> list[BoxRows]:
    """Without seats one player may hold several boxes, so only hands from one pair are joined."""
    marked = [row for row in rows if _marked(row)]
    if len(marked) == 2 and _kept_value(marked[0]) != _kept_value(marked[1]) and len(rows) == 2:
        return [BoxRows(tuple(marked), split=True)]
    boxes = []
    for pair in _grouped(rows, _kept_value):
        joined = _split_among(pair, named=named, only_rows=len(pair) == len(rows))
        if joined:
            boxes.append(BoxRows(tuple(joined), split=True, whole=named or len(pair) < 3))
        boxes += _alone(row for row in pair if row not in joined)
    return boxes


def _split_among(pair: list[Row], *, named: bool, only_rows: bool) -> list[Row]:
    """Which of the rows that start with cards of one value are the hands of a split."""
    marked = [row for row in pair if _marked(row)]
    if named:
        return pair if marked or _numbers_differ(pair) else []
    # With no names either, hand numbers may just count the hands round the table.
    numbered = only_rows and pair[0].moves.actions is None and _numbers_differ(pair)
    return pair if numbered or (len(marked) == 1 and len(pair) == 2) else marked
