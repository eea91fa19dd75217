"""What the cells of a column look like: how well they suit each field."""

import contextlib
import re
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice, pairwise

from audit.reading import amount_cells, card_cells, hand_cells, kind_cells, money_cells, word_cells
from audit.reading.cells import CellError, FileRefused, clean, is_blank, is_ditto
from audit.reading.fields import BALANCES, MARKS, NETS, STAKES, TOTALS
from audit.reading.header_words import words_of
from audit.reading.layout import Layout
from audit.reading.time_cells import read_time
from blackjack.actions import DRAWS, Action
from blackjack.cards import UNSEEN, Cards

Sample = Sequence[tuple[int, list[str]]]

_VALUES_TRIED = 120
_MOST_KINDS = 15
_WORDS_OF_MONEY = frozenset({"amount", "bet", "net", "paid", "win", "loss", "taken"})


class Column:
    def __init__(self, index: int, name: str, sample: Sample, layout: Layout) -> None:
        self.index, self.name, self.sample, self.layout = index, name, sample, layout
        self._fits: dict[str, float] = {}

    @cached_property
    def cells(self) -> list[str]:
        """The sample's cells in the file's order."""
        return [cells[self.index].strip() for _, cells in self.sample]

    @cached_property
    def values(self) -> dict[str, int]:
        """Some of the filled cells with their counts, chosen without regard to row order."""
        counts = Counter(cells[self.index] for _, cells in self.sample)
        spread = sorted(counts, key=lambda cell: zlib.crc32(cell.encode(errors="replace")))
        kept = spread[:_VALUES_TRIED]
        return {cell: counts[cell] for cell in kept if not (is_blank(cell) or is_ditto(cell))}

    @cached_property
    def words(self) -> frozenset[str]:
        return words_of(self.name)

    @cached_property
    def card_style(self) -> card_cells.CardStyle:
        style = card_cells.style_of(self.values, decimal_comma=False)
        return style._replace(one_to_13=True)

    @cached_property
    def hands(self) -> list[Cards]:
        """The first hand of each value that holds cards."""
        hands = []
        for cell in self.values:
            try:
                hands.append(hand_cells.read_hands(cell, self.card_style)[0].cards)
            except (CellError, FileRefused):
                continue
        return [hand for hand in hands if hand]

    @property
    def most_cards(self) -> int:
        return max((sum(card is not UNSEEN for card in hand) for hand in self.hands), default=0)

    def misfit(self, field: str, cell: str) -> str | None:
        """Why the cell cannot be of the field, if it cannot."""
        of_house = self.layout.of_house
        field = "double" if field in of_house.stakes else "net" if field in of_house.nets else field
        try:
            _READERS.get(field, lambda column, cell: None)(self, cell)
        except CellError as error:
            return str(error)
        except FileRefused:
            pass  # of the right kind; the replay refuses it with its line
        return None

    def fit(self, field: str) -> float | None:
        """The share of the cells that suit the field; None when there are none."""
        if not self.values:
            return None
        if field == "hand":
            return float(self.counts_split_hands)
        if field not in self._fits:
            self._fits[field] = self.share(lambda cell: not self.misfit(field, cell))
        return self._fits[field]

    def share(self, test: Callable[[str], object]) -> float:
        good = sum(count for cell, count in self.values.items() if test(cell))
        return good / (sum(self.values.values()) or 1)

    @cached_property
    def counts_split_hands(self) -> bool:
        """Whether it numbers a box's hands, of which the first is much the commonest."""
        labels = Counter(clean(cell).casefold() for cell in self.cells if not is_blank(cell))
        if any(re.match(r"\D*\d\d", label) for label in labels):
            return False
        counts = [labels[label] for label in sorted(labels)]
        return len(counts) < 3 or (counts[0] * 5 >= sum(counts) * 2 and not self._only_rises)

    @property
    def _only_rises(self) -> bool:
        numbers = [int(cell) for cell in self.cells if cell.isascii() and cell.isdecimal()]
        return len(set(numbers)) > 3 and numbers == sorted(numbers)

    @property
    def may_be_totals(self) -> bool:
        """Hands mostly end between 12 and 26, in no order. A counter rises a step at a time."""
        numbers = [
            int(cell)
            for cell in self.cells
            if cell.isascii() and cell.isdecimal() and len(cell) < 9
        ]
        steps = [later - number for number, later in pairwise(numbers) if later != number]
        counts = steps.count(1) >= max(4, 0.7 * len(steps))
        return not counts and sum(12 <= number <= 26 for number in numbers) >= 0.5 * len(numbers)

    @property
    def names_wagers(self) -> bool:
        """Whether nearly every cell names a kind of wager, mostly the main one but not always."""
        kind = partial(kind_cells.read_wager, side_bets=self.layout.of_house.side_bets)
        if len(self.values) > _MOST_KINDS or sum(self.values.values()) < 0.9 * len(self.cells):
            return False
        main = self.share(lambda cell: len(cell) > 2 and kind(cell) is kind_cells.Wager.MAIN)
        others = set(map(kind, self.values)) - {None, kind_cells.Wager.MAIN, kind_cells.Wager.TOKE}
        return main >= 0.4 and bool(others) and self.share(kind) >= 0.7

    def has_move(self, move: Action) -> bool:
        for cell in self.values:
            with contextlib.suppress(CellError):
                hands = word_cells.read_actions(cell, self.layout.action_words)
                if any(move in actions for actions in hands):
                    return True
        return False

    def records_moves_of(self, cards: "Column") -> bool:
        """Whether it holds actions, and its hits and doubles are on the hands that drew."""
        if (self.fit("actions") or 0) < 0.95:
            return False
        drew = []
        for moves, hand in islice(zip(self.cells, cards.cells, strict=True), 5 * _VALUES_TRIED):
            with contextlib.suppress(CellError, FileRefused):
                if len(moves) > 2 and set(DRAWS).intersection(
                    word_cells.read_actions(moves, {})[0]
                ):
                    hands = hand_cells.read_hands(hand, cards.card_style)
                    drew.append(any(len(one.cards) > 2 for one in hands))
        return sum(drew) >= max(2, 0.9 * len(drew))

    @cached_property
    def has_figures(self) -> bool:
        return self.share(lambda cell: re.search(r"\d|^\W+$", cell)) > 0.3

    @property
    def is_signed(self) -> bool:
        return any(re.match(r"\W*[-−(+]\W?\d*[1-9]", cell.strip()) for cell in self.values)

    @property
    def looks_like_money(self) -> bool:
        if "id" in self.words or self.share(lambda c: not self.misfit("balance_after", c)) < 0.8:
            return False
        if self.words & {"score", "time", "date", "cards", "total"} and not (
            self.words & _WORDS_OF_MONEY
        ):
            return False
        in_chips = self.share(
            lambda cell: re.search(r"[$€£₽]|\d[.,\u066b]\d\d?\b|[05]\)?\s*$", cell)
        )
        flags = {clean(cell) for cell in self.values} <= {"0", "1"}
        return not flags and (in_chips >= 0.8 or bool(self.words & _WORDS_OF_MONEY))


def _expect(holds: object, what: str) -> None:
    if not holds:
        raise CellError(f"expected {what}")


def _hand_of(fewest: int) -> Callable[[Column, str], None]:
    def read(column: Column, cell: str) -> None:
        first = hand_cells.read_hands(cell, column.card_style)[0]
        # A hand may be only "BJ" or "bust", but a column of bare numbers is one of totals.
        named = first.total and not re.search(r"\d", cell) and column.most_cards > 1
        _expect(len(first.cards) >= fewest or named, "a whole hand, such as AS 10H 4D")

    return read


def _stake_or_flag(column: Column, cell: str) -> object:
    told = amount_cells.read_flag(cell) is not None or money_cells.read_settled(cell, None)
    return told or money_cells.read_staked(cell, None)


def _flag(column: Column, cell: str) -> None:
    _expect(amount_cells.read_flag(cell) is not None or clean(cell) in ("0", "1"), "yes or no")


def _paid(column: Column, cell: str) -> None:
    money_cells.read_paid(cell, None)
    # `push` may stand among amounts, but a column of nothing but words holds results.
    _expect(column.has_figures, "an amount")


def _time(column: Column, cell: str) -> None:
    _expect(read_time(cell, "day-first") or read_time(cell, "month-first"), "a time")


def _word(column: Column, cell: str) -> None:
    _expect(re.search(r"[^\W\d]{2}", cell) or clean(cell) == "21", "a word")


def _game(column: Column, cell: str) -> None:
    _word(column, cell)
    if not column.words & {"type", "name"}:
        repeated = len(column.values) == 1 and re.search(r"[^\W\d]{4}", cell)
        _expect(repeated or any(map(kind_cells.is_blackjack, column.values)), "a game's name")
        _expect(len(column.values) < 12 and not re.search(r"\d{3}", cell), "a game's name")


def _wager(column: Column, cell: str) -> None:
    side_bets = column.layout.of_house.side_bets
    kinds = [kind_cells.read_wager(other, side_bets) for other in column.values]
    # An export may be of insurance or side bets alone, and its rows must not pass for hands.
    only_others = all(kind_cells.is_beside_a_hand(other, side_bets) for other in column.values)
    _expect(
        kind_cells.Wager.MAIN in kinds or only_others, "a kind of wager, such as main or insurance"
    )


def _side_stake(column: Column, cell: str) -> None:
    _expect(re.search(r"\d", cell), "a stake")


_READERS: dict[str, Callable[[Column, str], object]] = {
    "player_cards": _hand_of(2),
    **dict.fromkeys(("dealer_cards", "first_cards", "hole_card", "drawn_cards"), _hand_of(1)),
    "dealer_up": lambda column, cell: card_cells.read_card(cell, column.card_style),
    "actions": lambda column, cell: word_cells.read_actions(cell, column.layout.action_words),
    "result": lambda column, cell: word_cells.read_results(cell, column.layout.result_words),
    **dict.fromkeys(TOTALS, lambda column, cell: word_cells.read_totals(cell)),
    **dict.fromkeys(STAKES, _stake_or_flag),
    **dict.fromkeys((*NETS, "side_bet_net", "adjustment", "lost"), _paid),
    **dict.fromkeys(BALANCES, lambda column, cell: amount_cells.read_net(cell, None)),
    **dict.fromkeys(MARKS, _flag),
    **dict.fromkeys(("time", "date"), _time),
    "side_bet": _side_stake,
    "side_bet_type": lambda column, cell: None,
    "game_type": _game,
    "wager_type": _wager,
}
