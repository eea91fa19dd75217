"""A round of events, once it is played out, as a row for each hand."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from string import ascii_lowercase

from audit.reading.cells import EXACT_POINT
from audit.reading.kind_cells import Wager
from audit.reading.origins import Origin, Trail
from audit.reading.shapes.event_box import EventBox, EventHand
from audit.reading.shapes.event_seats import ONLY_SEAT
from audit.reading.shapes.events import OTHER_SIDE_BET, Event, EventColumns
from audit.reading.shapes.folding import ON_THE_HAND, Bettor, Fold, Seat, unsigned
from audit.reading.shapes.records import Made
from blackjack.actions import Action
from blackjack.cards import UNSEEN, cards_text
from blackjack.dealer import STANDS_ON
from blackjack.hand import TWENTY_ONE, total
from blackjack.settlement import HAND

NEVER_FINISHED = "the round never finished"
_ALWAYS = ("round", "player_cards", "dealer_cards", "actions")


class EventRows:
    def __init__(self, fold: Fold) -> None:
        self._fold = fold

    def rows(self, columns: EventColumns, doubt: str | None) -> Iterator[Made]:
        round_, dealer = self._fold.round, self._fold.dealer
        finished = round_.is_over
        steps = tuple(
            step._replace(hand=self._fold.seats[step.seat or ""].box.hands.index(hand))
            if hand
            else step
            for step, hand in self._fold.steps
        )
        trail = Trail(
            round_.serial, round_.table.name, steps, self._fold.in_order, self._fold.doubt or doubt
        )
        shared = {
            "time": next((event.time for event in self._fold.events if event.time), ""),
            "table": round_.table.name,
            "shoe": round_.shoe,
            "round": round_.name,
            "dealer": round_.dealer,
            "dealer_cards": f"{cards_text(dealer)} {self._fold.dealer_text}".strip(),
            "dealer_up": self._up_card(),
            **{name: cell for event in self._fold.events for name, cell in event.cells.items()},
        }
        problem = "" if round_.ended or round_.is_paid or self._is_played_out() else NEVER_FINISHED
        for name, seat in self._fold.seats.items():
            dealt = any(hand.cards for hand in seat.box.hands)
            void = self._fold.is_void or seat.is_void
            for bettor in seat.bettors or [Bettor("", Wager.MAIN)]:
                if not (dealt or bettor.bets or any(event.amount for event in bettor.payouts)):
                    continue
                own = problem or ("" if dealt else "the seat was dealt no cards")
                for cells, origin in self._of_bettor(seat, bettor, columns, unpaid=bool(own)):
                    row = shared | {"seat": name if name != ONLY_SEAT else ""} | cells
                    if void or not dealt:
                        row["status"] = "void" if void else "unsettled"
                    if not columns.has_decisions and not self._has_moves:
                        del row["actions"]  # so a third card may be a double's
                    yield Made(
                        {field: cell for field, cell in row.items() if cell or field in _ALWAYS},
                        origin._replace(
                            trail=trail,
                            paid_in_doubt=not finished and not self._fold.is_paid(seat, bettor),
                            problem="" if void else own,
                            doubt=self._doubt_at(seat, columns),
                        ),
                    )

    def _up_card(self) -> str:
        """Blank where the log does not say which card was face down."""
        return (
            ""
            if self._fold.down is None
            else cards_text(self._fold.dealer[1 - self._fold.down :][:1])
        )

    @property
    def _has_moves(self) -> bool:
        return any(step.action for step, _ in self._fold.steps)

    def _doubt_at(self, seat: Seat, columns: EventColumns) -> str:
        box, first = seat.box, seat.box.hands[0]
        stands = any(Action.STAND in hand.actions for hand in box.hands)
        if box.guessed and not (stands and (box.is_split or self._fold.house.switch)):
            return "the log does not say which hand took which card"
        may_be_split = len(first.cards) > 3 and first.cards[0].value == first.cards[1].value
        if may_be_split and not box.is_split and (seat.has_lost_moves or not columns.has_decisions):
            return "the log does not say whether the pair was split"
        # No move saves a hand that is bust.
        if seat.has_lost_moves and columns.has_decisions and not first.is_bust:
            return "one of the seat's decisions cannot be read"
        return ""

    def _is_played_out(self) -> bool:
        """For a round with no payout: whether it was played to its end, and not cut off."""
        hands = [
            hand for seat in self._fold.seats.values() for hand in seat.box.hands if hand.cards
        ]
        seen = tuple(card for card in self._fold.dealer if card is not UNSEEN)
        points = total(seen).points if len(seen) > 1 else 0
        if all(hand.is_bust or Action.SURRENDER in hand.actions for hand in hands):
            return True
        may_play_on = not all(hand.is_over or hand.points == TWENTY_ONE for hand in hands)
        drew = len(seen) > 2 or points == TWENTY_ONE
        return points >= STANDS_ON and (self._fold.round.is_followed or drew or not may_play_on)

    def _of_bettor(
        self, seat: Seat, bettor: Bettor, columns: EventColumns, *, unpaid: bool
    ) -> Iterator[Made]:
        box, unit = seat.box, " cents" * columns.in_cents
        paid = [event for event in bettor.payouts if event.wager in ON_THE_HAND]
        # One amount for a split is the whole box's, and so its hands share a row.
        one_row = len(box.hands) > 1 and any(not event.hand for event in paid)
        theirs = [box.labelled(event.hand) if len(box.hands) > 1 else None for event in paid]
        bets = bettor.bets.get(HAND, [])
        net = "net" if columns.is_signed else "payout"
        nothing = "" if columns.is_signed or unpaid else "0"
        for at, hands in enumerate([box.hands] if one_row else [[hand] for hand in box.hands]):
            own = [
                e for e, hand in zip(paid, theirs, strict=True) if one_row or hand in (None, *hands)
            ]
            bet = unsigned(next((e.amount for e in reversed(bets) if e.amount), ""))
            cells = {
                "player": bettor.player or self._player_at(seat, bettor),
                "hand": "" if one_row else self._hand_name(box, hands[0]),
                "wager_type": "" if bettor.kind == Wager.MAIN else bettor.kind,
                **self._played_cells(
                    seat, hands, insures=not at and bettor is (seat.bettors or [bettor])[0]
                ),
                f"bet{unit}": bet,
                f"double{unit}": "" if one_row else self._double(hands[0], bet),
                "result": ""
                if one_row
                else next((e.result for e in reversed(own) if e.result), ""),
            }
            if columns.has_payouts:
                cells[net + unit] = self._sum([event.amount for event in own]) or nothing
            lines = {HAND: own[-1].line} if own else {}
            if not at:
                cells |= self._other_wagers(seat, bettor, lines, net + unit, unit)
            others = {unsigned(event.amount) for event in bets}
            others.add(self._sum([unsigned(event.amount) for event in bets]))
            line = lines.get(HAND, seat.last_line)
            bet_line = bets[-1].line if bets else line
            yield Made(
                cells, Origin(line, None, bet_line, lines, tuple(sorted(others - {bet, ""})))
            )

    def _player_at(self, seat: Seat, bettor: Bettor) -> str:
        name = next(name for name, own in self._fold.seats.items() if own is seat)
        players = (event.player for event in self._fold.events if event.seat == name)
        return "" if len(seat.bettors) > 1 else next(filter(None, players), "")

    def _hand_name(self, box: EventBox, hand: EventHand) -> str:
        if not self._fold.house.switch:
            return str(box.hands.index(hand) + 1)
        own = [one for one in box.hands if one.spot == hand.spot]
        return f"{hand.spot + 1}{ascii_lowercase[own.index(hand) % 26] if len(own) > 1 else ''}"

    def _played_cells(
        self, seat: Seat, hands: Sequence[EventHand], *, insures: bool
    ) -> dict[str, str]:
        cards = [f"{cards_text(hand.cards)} {hand.unreadable}".strip() for hand in hands]
        moves = [" ".join(hand.actions) for hand in hands]
        if insures and seat.insurance == "":
            moves[0] = f"{Action.INSURE} {moves[0]}".strip()
        if len(hands) == 1:
            return {"player_cards": cards[0], "actions": moves[0]}
        return {"player_cards": _nested(cards), "actions": _nested(moves)}

    def _double(self, hand: EventHand, bet: str) -> str:
        """Blank for a double of the whole bet, which some logs write as the new total."""
        added = self._sum(hand.doubles)
        whole = len(hand.doubles) == 1 and self._fold.money(added) == 2 * (
            self._fold.money(bet) or 0
        )
        return "" if whole else added

    def _other_wagers(
        self, seat: Seat, bettor: Bettor, lines: dict[str, int], net: str, unit: str
    ) -> dict[str, str]:
        cells = {
            f"{wager}{unit}": unsigned(bets[-1].amount)
            for wager, bets in bettor.bets.items()
            if wager != HAND
        }
        if seat.insurance and bettor is (seat.bettors or [bettor])[0]:
            cells[f"insurance{unit}"] = seat.insurance
        side_bets = bettor.bets.keys() - {HAND}
        paid: dict[str, list[Event]] = {}
        for event in bettor.payouts:
            if event.wager not in ON_THE_HAND and event.amount:
                unnamed = event.wager == OTHER_SIDE_BET and len(side_bets) == 1
                paid.setdefault(min(side_bets) if unnamed else event.wager, []).append(event)
        for wager, events in paid.items():
            cells[f"{wager} {net}"] = self._sum([event.amount for event in events])
            lines[wager] = events[-1].line
        if bettor.adjustments:
            cells[f"adjustment{unit}"] = self._sum([event.amount for event in bettor.adjustments])
        return cells

    def _sum(self, amounts: Sequence[str]) -> str:
        """One amount stays as written. One that cannot be read is left for the row reader."""
        amounts = list(filter(None, amounts))
        if len(amounts) < 2:
            return "".join(amounts)
        read = list(map(self._fold.money, amounts))
        if None in read:
            return amounts[read.index(None)]
        return str(Decimal(sum(map(int, filter(None, read)))) / 100).replace(".", EXACT_POINT)


def _nested(cells: Sequence[str]) -> str:
    return "[" + ", ".join(f"[{cell}]" for cell in cells) + "]"
