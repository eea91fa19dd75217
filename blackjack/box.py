"""A box of played hands, and its ledger."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import read_dealer, up_cards
from blackjack.hand import Standing
from blackjack.history import read_play
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import (
    Line,
    Stake,
    is_live,
    settle_hands,
    settle_insurance,
    settle_side_bet,
)
from blackjack.side_bets import deciding_pairs, paying_line
from blackjack.unknown import Unknown


@dataclass(frozen=True, slots=True)
class Hand:
    """A finished hand. A split hand starts with the card it kept, and its actions with a split."""

    cards: Cards
    bet: Money
    actions: tuple[Action, ...] = ()
    double: Money = ZERO  # the added stake, where it is not the whole bet

    def stakes(self, house: House, *, split: bool = False) -> list[Stake]:
        """How the hand stands: one way, unless a card was not seen."""
        play = read_play(
            self.cards, self.actions, None, house, split=split, doubled=self.double > 0
        )
        return [play.stake(standing, self.bet, self.double) for standing in play.standings]

    def is_live(self, house: House) -> bool:
        """Whether the dealer must draw for this hand."""
        return any(is_live(s.standing, surrendered=s.surrendered) for s in self.stakes(house))


@dataclass(frozen=True, slots=True)
class Box:
    """All the wagers on one betting spot."""

    hands: tuple[Hand, ...]
    insurance: Money = ZERO
    side_bets: tuple[tuple[str, Money], ...] = ()
    first_two: Cards | None = None  # as dealt; only after a resplit do the hands not show them
    seat: int = 1


@dataclass(frozen=True, slots=True)
class Ledger:
    """The hands' lines in order, then insurance, then the side bets."""

    lines: tuple[Line, ...]

    @property
    def net(self) -> Money:
        return sum((line.net for line in self.lines), ZERO)


def settle(box: Box, dealer_cards: Cards, house: House, up: Card = UNSEEN) -> Ledger | Unknown:
    """Settle a box against the dealer's cards, as far as the point where the dealer should stop."""
    dealer = read_dealer(dealer_cards, up, None, house)
    ledgers = []
    for standing in dealer.standings:
        for up_card in up_cards(dealer_cards, up):
            lines = []
            for line in _lines(box, standing, up_card, house):
                if isinstance(line, Unknown):
                    early = dealer.stood_early and not standing.natural
                    return Unknown("the dealer has not finished drawing") if early else line
                lines.append(line)
            ledgers.append(Ledger(tuple(lines)))
    if len({tuple(line.net for line in ledger.lines) for ledger in ledgers}) == 1:
        return ledgers[0]
    if len(dealer.standings) > 1:
        return Unknown("the dealer's second card is not known")
    return Unknown("the up card is not known")


def _lines(box: Box, dealer: Standing, up: Card, house: House) -> Iterator[Line | Unknown]:
    readings = [hand.stakes(house, split=len(box.hands) > 1) for hand in box.hands]
    if any(len(stakes) > 1 for stakes in readings):
        yield Unknown("a player's card was not seen")
    yield from settle_hands([stakes[0] for stakes in readings], dealer, house, ace_up=up.is_ace)
    if box.insurance:
        yield settle_insurance(box.insurance, dealer)
    pairs = [box.first_two] if box.first_two else deciding_pairs([h.cards for h in box.hands])
    for name, stake in box.side_bets:
        paid_on, *others = {paying_line(name, pair, up, dealer.natural, house) for pair in pairs}
        if others:
            yield Unknown("after a resplit the box's first two cards are not known")
        elif isinstance(paid_on, Unknown):
            yield paid_on
        else:
            yield settle_side_bet(name, stake, paid_on, dealer, house)
