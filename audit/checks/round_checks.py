"""The checks on a round as a whole: the dealer's hand, and the cards on the table."""

from collections.abc import Iterator, Sequence
from itertools import combinations, zip_longest

from audit.checks.box_checks import CheckedBox, InPlay
from audit.checks.faults import Fault
from audit.codes import Kind
from audit.reading.rows import DealerRecord, Row
from blackjack.cards import UNSEEN, Card, Cards, cards_text, may_be_same
from blackjack.dealer import DealerHand, explain_move, stopping_point
from blackjack.hand import Call, total
from blackjack.house import House
from blackjack.money import Money


def dealer_text(dealer: DealerRecord) -> str:
    if len(dealer.cards) > 1 or (dealer.cards and not dealer.total):
        return cards_text(dealer.cards)
    up = dealer.cards[0] if dealer.cards else dealer.up
    parts = (up is not UNSEEN and f"{up} up", dealer.total and f"total {dealer.total}")
    return ", ".join(part for part in parts if part)


def player_text(hands: Sequence[Cards], totals: Sequence[Call | None]) -> str:
    pairs = zip_longest(hands, totals)
    return " | ".join(
        [cards_text(cards) or f"total {call}" for cards, call in pairs if cards or call]
    )


def agree(one: DealerRecord, other: DealerRecord) -> bool:
    """Whether two rows may describe one dealer's hand."""
    if one.total and other.total and one.total.points != other.total.points and not one.cards:
        return False
    ours, theirs = one.cards, other.cards
    return may_be_same(one.up, other.up) and (
        not (ours and theirs) or _same(ours, theirs) or _same(ours, theirs[1::-1] + theirs[2:])
    )


def _same(one: Cards, other: Cards) -> bool:
    return len(one) == len(other) and all(map(may_be_same, one, other))


def disagreement(rows: Sequence[Row]) -> tuple[Row, Row] | None:
    versions = {row.dealer: row for row in reversed(rows)}.values()
    pairs = combinations(sorted(versions, key=lambda row: row.line), 2)
    return next((pair for pair in pairs if not agree(pair[0].dealer, pair[1].dealer)), None)


def _plainly_two_rounds(rows: Sequence[Row]) -> bool:
    """Whether rows differ on the dealer by more than a slip would: a seat twice, or every card."""
    for one, other in combinations(rows[:30], 2):
        if not agree(one.dealer, other.dealer):
            spots = [(row.place.seat, row.place.player, row.place.hand) for row in (one, other)]
            ours, theirs = one.dealer.cards, other.dealer.cards
            if spots[0] == spots[1] and any(spots[0][:2]):
                return True
            if not any(map(may_be_same, ours[:2], theirs[:2])):
                return True
    return False


def record_faults(rows: Sequence[Row], dealers: dict[DealerRecord, DealerHand]) -> Iterator[Fault]:
    if len(dealers) > 1 and (pair := disagreement(rows)):
        said = " but ".join(f"line {row.line} has {_with_up_card(row.dealer)}" for row in pair)
        kind = Kind.TWO_ROUNDS if _plainly_two_rounds(rows) else None
        yield Fault("inconsistent-round", f"for the dealer, {said}", kind=kind)
    elif misfit := next((each for each, hand in dealers.items() if not hand.up_fits), None):
        message = f"the up card {misfit.up} is not one of the dealer's first two cards"
        yield Fault("inconsistent-round", message)


def _with_up_card(dealer: DealerRecord) -> str:
    both = len(dealer.cards) > 1 and dealer.up is not UNSEEN
    return f"{dealer_text(dealer)} ({dealer.up} up)" if both else dealer_text(dealer)


def dealer_faults(
    hands: dict[DealerRecord, DealerHand],
    rows: Sequence[InPlay],
    house: House,
    *,
    strict: bool,
    side_bet: str | None,
) -> Iterator[Fault]:
    """Where rows disagree on the dealer's hand, only what all of them show is a finding.

    `side_bet` is the title of a bet on the dealer's hand, which is drawn for as a live hand is.
    `strict` also reports a draw for nobody, and needs all of the round's rows.
    """
    record, dealer = next(iter(hands.items()))
    versions = hands.values()
    live = any(row.live for row in rows)
    if miscalled := next((each for each, hand in hands.items() if hand.miscalled), None):
        yield Fault(
            "wrong-total",
            _miscall(miscalled, hands[miscalled], live),
            kind=Kind.DEALER_TOTAL,
        )
    if (live or side_bet) and all(
        hand.stood_early and not hand.stopped_on_call for hand in versions
    ):
        waiting = "a live hand" if live else f"a {side_bet} bet"
        message = f"the dealer stopped at {dealer_text(record)} with {waiting} on the table"
        if len(record.cards) > 1 and UNSEEN not in record.cards:
            message += f": {explain_move(record.cards, house)}"
        if at_risk := sum(row.hundredths for row in rows):
            message += f". Stakes at risk: {Money(at_risk)}"
        yield Fault("dealer-stood-early", message)
    if (live or side_bet) and all(hand.overdrew for hand in versions):
        stop = stopping_point(record.cards, house)
        due, extra = record.cards[:stop], record.cards[stop:]
        message = f"the dealer drew {cards_text(extra)} to {cards_text(due)}"
        yield Fault("dealer-overdrew", f"{message}: {explain_move(due, house)}")
    if strict and dealer.drew and not side_bet and {row.live for row in rows} == {False}:
        message = f"the dealer drew to {dealer_text(record)} with no live hand on the table"
        yield Fault("needless-draw", message)


def _miscall(record: DealerRecord, hand: DealerHand, live: bool) -> str:
    seen = len(record.cards) > 1 and UNSEEN not in record.cards
    truth = (
        f"{cards_text(record.cards)} is {total(record.cards)}"
        if seen
        else "the up card rules it out"
    )
    stop = ", so the dealer stopped short and the live hands have no result"
    message = f"the dealer's total is called {record.total}, but {truth}"
    return message + stop if hand.stopped_on_call and live else message


def card_faults(first: Row, boxes: Sequence[CheckedBox], house: House) -> Iterator[Fault]:
    dealt: list[Card] = list(first.dealer.cards or (first.dealer.up,))
    counted = set()
    for checked in boxes:
        rows = checked.box.rows
        hands = tuple(sorted((hand for row in rows for hand in row.hands), key=cards_text))
        # Several people may bet on one hand, whose cards were dealt only once.
        if (rows[0].place.seat, hands) not in counted:
            counted.add((rows[0].place.seat, hands))
            dealt += (card for hand in hands for card in hand)
    if found := house.surplus(dealt):
        message = f"{found[0]} is in the round {found[1]} times, and the house deals {house.shoe}"
        if not house.copies(found[0]):
            message = f"{found[0]} is in the round, and the house's {house.shoe} have no such card"
        yield Fault("impossible-cards", message)
