"""A box of played hands, and its ledger."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import final_hand, read_dealer, up_cards
from blackjack.hand import Standing
from blackjack.history import Play, read_play, standing_doubt
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.patterns import Held
from blackjack.settlement import (
    Line,
    Stake,
    is_live,
    settle_hands,
    settle_insurance,
    settle_side_bet,
)
from blackjack.side_bets import openings, paying_line
from blackjack.unknown import PLAYER_CARD_UNSEEN, UP_CARD_UNKNOWN, Unknown

_UNFINISHED = Unknown("the dealer has not finished drawing", "dealer-unfinished")


@dataclass(frozen=True, slots=True)
class Hand:
    """A finished hand. A split hand starts with the card it kept, and its actions with a split."""

    cards: Cards
    bet: Money
    actions: tuple[Action, ...] = ()
    double: Money = ZERO  # the added stakes, where they are not in full
    spot: int = 0  # in Switch, 1 for the player's second hand and the hands split from it
    last_double: Money = ZERO  # the last of several added stakes, where they are not in full
    free: Money | None = None  # how much is lammers, where it is not all that the house gives

    def play(self, house: House, *, split: bool = False) -> Play:
        doubled = self.double > 0
        return read_play(self.cards, self.actions, None, house, split=split, doubled=doubled)

    def stakes(self, house: House, *, split: bool = False, first: bool = True) -> list[Stake]:
        """How the hand stands: one way, unless a card or a suit was not seen.

        `first` is false for the later hands of a split, which may be on lammers.
        """
        play = self.play(house, split=split)
        frees = play.free_stakes(self.bet, self.double, first=first)
        stakes = [
            play.stake(standing, self.bet, self.double, free)
            for standing in play.standings
            for free in (frees if self.free is None else [self.free])
        ]
        if self.last_double:
            return [stake._replace(last_double=self.last_double) for stake in stakes]
        return stakes

    def is_live(self, house: House, *, split: bool = False) -> bool:
        """Whether the dealer must draw for this hand."""
        play = self.play(house, split=split)
        return any(is_live(one, surrendered=play.surrendered) for one in play.standings)


@dataclass(frozen=True, slots=True)
class Box:
    """All of one player's wagers at one seat."""

    hands: tuple[Hand, ...]
    insurance: Money = ZERO
    side_bets: tuple[tuple[str, Money], ...] = ()
    seat: int = 1
    # As dealt: the first two cards and the next, or in Switch the first two of each hand.
    opening: Cards | None = None

    def is_split(self, index: int) -> bool:
        return sum(hand.spot == self.hands[index].spot for hand in self.hands) > 1

    def stakes(self, house: House) -> list[list[Stake]]:
        """For each hand, each way that it may stand."""
        spots = [hand.spot for hand in self.hands]
        return [
            hand.stakes(house, split=self.is_split(at), first=spots.index(hand.spot) == at)
            for at, hand in enumerate(self.hands)
        ]

    def is_live(self, house: House) -> bool:
        return any(h.is_live(house, split=self.is_split(at)) for at, h in enumerate(self.hands))

    def openings(self) -> list[Cards]:
        """The cards that side bets look at. After a resplit the hands leave several choices."""
        if self.opening:
            return [self.opening]
        spots = [[hand.cards for hand in self.hands if hand.spot == spot] for spot in (0, 1)]
        switched = any(Action.SWITCH in hand.actions for hand in self.hands)
        return openings(*spots, switched=switched)

    def settle_hands(
        self, stakes: Sequence[Stake], dealer: Standing, house: House, *, ace_up: bool
    ) -> list[Line | Unknown]:
        """A line for each hand. In Switch, each of the two bets meets a blackjack by itself."""
        second = sum(hand.spot == 0 for hand in self.hands)
        spots = filter(None, (stakes[:second], stakes[second:]))
        return [line for on in spots for line in settle_hands(on, dealer, house, ace_up=ace_up)]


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
    final = final_hand(dealer_cards, None, house) if box.side_bets else None
    ledgers = []
    for standing in dealer.standings:
        for up_card in up_cards(dealer_cards, up):
            lines = []
            for line in _lines(box, standing, final, up_card, house):
                if isinstance(line, Unknown):
                    early = dealer.stood_early and not standing.natural
                    return _UNFINISHED if early else line
                lines.append(line)
            ledgers.append(Ledger(tuple(lines)))
    if len({tuple(line.net for line in ledger.lines) for ledger in ledgers}) == 1:
        return ledgers[0]
    if len(dealer.standings) > 1:
        return Unknown("the dealer's second card is not known", "dealer-card-unseen")
    return UP_CARD_UNKNOWN


def _hand_lines(box: Box, dealer: Standing, up: Card, house: House) -> list[Line | Unknown]:
    readings = box.stakes(house)
    in_doubt = next((at for at, stakes in enumerate(readings) if len(stakes) > 1), None)
    if in_doubt is not None:
        play = box.hands[in_doubt].play(house, split=box.is_split(in_doubt))
        return [standing_doubt(play) or PLAYER_CARD_UNSEEN]
    return box.settle_hands([stakes[0] for stakes in readings], dealer, house, ace_up=up.is_ace)


def _lines(
    box: Box, dealer: Standing, final: Held | None, up: Card, house: House
) -> Iterator[Line | Unknown]:
    hands = _hand_lines(box, dealer, up, house)
    yield from hands
    if box.insurance:
        yield settle_insurance(box.insurance, dealer)
    lammers = sum(line.hand.lammers for line in hands if isinstance(line, Line) and line.hand)
    for name, stake in box.side_bets:
        paid_on, *others = {
            paying_line(name, opening, up, dealer.natural, house, dealer=final, lammers=lammers)
            for opening in box.openings()
        }
        if others:
            yield Unknown("after a resplit the box's first two cards are not known", "resplit")
        elif isinstance(paid_on, Unknown):
            yield paid_on
        else:
            yield settle_side_bet(name, stake, paid_on, dealer, house)
