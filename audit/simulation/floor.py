"""A made-up casino floor, written as a hand log, with errors planted where asked."""

import csv
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from random import Random
from string import ascii_lowercase
from typing import NamedTuple, TextIO

from blackjack.box import Box
from blackjack.cards import Cards, cards_text
from blackjack.dealer import STANDS_ON
from blackjack.hand import TWENTY_ONE
from blackjack.house import House
from blackjack.mistakes.settling import SETTLING_MISTAKES
from blackjack.money import ZERO, Money, money
from blackjack.players import CasualPlayer
from blackjack.settlement import Line
from blackjack.shoe import OutOfCards, Shoe
from blackjack.side_bets import playable_side_bets, side_bet_names
from blackjack.table import MAX_SEATS, Bet, Round, play_round
from support.text import csv_text

COLUMNS = (
    "time", "table", "round", "dealer", "seat", "player", "hand", "player_cards", "dealer_cards",
    "dealer_up", "actions", "bet", "double", "insurance",
)  # fmt: skip
PLANTED = "planted: "

_OPENS = datetime(2026, 1, 5, 18)
_USUAL_BETS = "5 7.5 10 10 12 15 15 20 25 25 25 30 35 40 45 50 50 75 100 125 150 200 500"
_BETS = tuple(map(money, _USUAL_BETS.split()))
_SIDE_STAKES = (money(1), money(5), money(5), money(10))
_ROUNDS_IN_STINT = 40
_ROUNDS_FOR_EACH_TABLE, _MOST_TABLES = 400, 40


@dataclass
class _Table:
    name: str
    house: House
    shoe: Shoe
    seats: dict[int, tuple[str, Money]]  # the player at each, and their usual bet
    clock: datetime = _OPENS
    rounds: int = 0
    shoes: int = 1
    drawn: int = 0  # from this shoe

    def shuffle(self) -> None:
        self.shoe.shuffle()
        self.shoes, self.drawn = self.shoes + 1, 0

    def count(self, cards: int) -> None:
        self.drawn += cards
        if self.drawn > self.house.decks * len(self.house.cards):
            # The discards were shuffled in mid-round, and with this round's cards are a new shoe.
            self.shoes, self.drawn = self.shoes + 1, cards


class Played(NamedTuple):
    """One round, and its rows in the log."""

    table: str
    shoe: int
    time: datetime
    dealt: Round
    shown: Cards  # the dealer's, with any error that was planted
    rows: list[dict[str, object]]


class Floor:
    """`error_rate` is the chance that a row has an error; each such row says so in `note`."""

    def __init__(self, house: House, rounds: int, error_rate: float, seed: int | None) -> None:
        self._rng, self._rounds, self._error_rate = Random(seed), rounds, error_rate
        self._player = CasualPlayer(self._rng)
        count = min(2 + rounds // _ROUNDS_FOR_EACH_TABLE, _MOST_TABLES)
        named = house.tables or tuple((f"BJ{number}", house) for number in range(1, count + 1))
        self._tables = [_Table(name, own, Shoe.of(own, self._rng), {}) for name, own in named]
        self._players = max(40, rounds // 10)
        offered = {name for _, own in named for name in playable_side_bets(own)}
        names = dict.fromkeys(name for _, own in named for name in side_bet_names(own))
        self.side_bets = [name for name in names if name in offered]
        self._lammers = ["free"] if any(own.has_lammers for _, own in named) else []

    @property
    def columns(self) -> list[str]:
        return [*COLUMNS, *self._lammers, *self.side_bets, "net", "note"]

    @property
    def earliest(self) -> datetime:
        """No round that is still to be dealt is timed as early as this."""
        return min(table.clock for table in self._tables)

    def write(self, out: TextIO) -> None:
        writer = csv.DictWriter(out, self.columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(self.rows())

    def rows(self) -> Iterator[dict[str, object]]:
        return (row for played in self.rounds() for row in played.rows)

    def rounds(self) -> Iterator[Played]:
        for _ in range(self._rounds):
            table = min(self._tables, key=lambda table: table.clock)
            dealt = self._deal(table)
            table.rounds += 1
            table.clock += timedelta(seconds=20 + 9 * len(dealt.boxes) + self._rng.randrange(15))
            shown, note = self._misdrawn(dealt, table.shoe)
            held = sum(len(hand.cards) for box in dealt.boxes for hand in box.hands)
            table.count(held + max(len(shown), len(dealt.dealer_cards)))
            rows = list(self._round_rows(table, dealt, shown, note))
            yield Played(table.name, table.shoes, table.clock, dealt, shown, rows)

    def _deal(self, table: _Table) -> Round:
        self._change_seats(table)
        while True:
            if table.shoe.cut_card_out:
                table.shuffle()
            bets = [self._bet(seat, usual, table.house) for seat, (_, usual) in table.seats.items()]
            try:
                return play_round(table.shoe, table.house, bets, self._player)
            except OutOfCards:
                table.shuffle()

    def _change_seats(self, table: _Table) -> None:
        rng, seats = self._rng, table.seats
        for _ in range(1 if table.rounds else 4):
            seat = rng.randint(1, MAX_SEATS)
            if table.rounds and rng.random() > 0.25:
                continue
            if seat in seats and len(seats) > 1:
                del seats[seat]
            elif (player := f"P{rng.randint(1, self._players):03}") not in dict(seats.values()):
                seats[seat] = player, rng.choice(_BETS)

    def _bet(self, seat: int, usual: Money, house: House) -> Bet:
        rng = self._rng
        amount = max(usual if rng.random() < 0.7 else rng.choice(_BETS), house.min_bet or ZERO)
        side_bets = [(name, rng.choice(_SIDE_STAKES)) for name in playable_side_bets(house)]
        taken = tuple(side_bet for side_bet in side_bets if rng.random() < 0.12)
        return Bet(seat, min(amount, house.max_bet or amount), taken)

    def _round_rows(
        self, table: _Table, dealt: Round, shown: Cards, note: str
    ) -> Iterator[dict[str, object]]:
        dealers = len(self._tables) * 4 // 3 + 1
        dealer = (self._tables.index(table) + table.rounds // _ROUNDS_IN_STINT) % dealers + 1
        # After an early stop nothing can be checked, so those hands are paid as if it went on.
        settled = dealt if note == "dealer-stood-early" else replace(dealt, dealer_cards=shown)
        for box in dealt.boxes:
            for number, (lines, hand) in enumerate(
                zip(_by_row(settled, box), box.hands, strict=True)
            ):
                # Against a natural a split is judged as one, where two errors could cancel.
                may_err = not note and not (number and lines[0].dealer.natural)
                net, mistake = self._paid(lines, table.house, may_err)
                first_row = box is dealt.boxes[0] and not number
                planted = mistake or (note if first_row else "")
                stakes = {"insurance": box.insurance, **dict(box.side_bets)} if not number else {}
                stakes["free"] = lines[0].hand.free if lines[0].hand else ZERO
                yield {
                    "time": table.clock,
                    "table": csv_text(table.name),
                    "round": table.rounds,
                    "dealer": f"D{dealer:02}",
                    "seat": box.seat,
                    "player": table.seats[box.seat][0],
                    "hand": _hand_number(box, number, table.house),
                    "player_cards": cards_text(hand.cards),
                    "dealer_cards": cards_text(shown),
                    "dealer_up": dealt.up,
                    "actions": " ".join(hand.actions),
                    "bet": hand.bet.short,
                    "double": hand.double.short if hand.double else "",
                    **{name: stake.short for name, stake in stakes.items() if stake},
                    "net": net.short,
                    "note": planted and PLANTED + planted,
                }

    def _misdrawn(self, dealt: Round, shoe: Shoe) -> tuple[Cards, str]:
        """The dealer's cards, now and then with one too many or too few."""
        cards = dealt.dealer_cards
        if self._rng.random() >= self._error_rate / 4 or not dealt.live or shoe.cut_card_out:
            return cards, ""
        if len(cards) > 2 and self._rng.random() < 0.5:
            return cards[:-1], "dealer-stood-early"
        if dealt.ledger(dealt.boxes[0]).lines[0].dealer.points in range(STANDS_ON, TWENTY_ONE):
            return (*cards, shoe.draw()), "dealer-overdrew"
        return cards, ""

    def _paid(self, lines: list[Line], house: House, may_err: bool) -> tuple[Money, str]:
        due = sum((line.net for line in lines), ZERO)
        if not may_err or self._rng.random() >= self._error_rate:
            return due, ""
        # The unrounded amount is never an error, even when another wager's slip happens to make it.
        right = {due - line.net + net for line in lines for net in line.right_nets}
        errors = {
            mistake.name: wrong
            for mistake in SETTLING_MISTAKES
            if (
                wrong := [
                    net
                    for line in lines
                    for amount in mistake.amounts(line, house)
                    if (net := due - line.net + amount) not in right
                ]
            )
        }
        if not errors:
            return due, ""
        name = self._rng.choice(list(errors))
        return self._rng.choice(errors[name]), name


def _hand_number(box: Box, index: int, house: House) -> str:
    """In Switch a player's hands are 1 and 2, and those split from the first are 1a and 1b."""
    if not house.switch:
        return str(index + 1)
    spot = box.hands[index].spot
    before = sum(hand.spot == spot for hand in box.hands[:index])
    return f"{spot + 1}{ascii_lowercase[before] if box.is_split(index) else ''}"


def _by_row(dealt: Round, box: Box) -> list[list[Line]]:
    """The ledger's lines for each hand's row; the first row also has the box's other wagers."""
    lines = dealt.ledger(box).lines
    first, *others = ([line] for line in lines[: len(box.hands)])
    return [[*first, *lines[len(box.hands) :]], *others]
