"""What every drill makes its questions with: cards to order, and bets that the house takes."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from random import Random
from typing import TypeVar

from blackjack.actions import Action, refusal
from blackjack.cards import BY_NAME, SUITS, UNSEEN, Card, Cards
from blackjack.dealer import STANDS_ON, must_draw
from blackjack.dealing import showing, up_index
from blackjack.hand import TWENTY_ONE, Total, is_natural, standing, total
from blackjack.house import House
from blackjack.money import ZERO, Money
from support.errors import UpcardError
from trainer.drills.bets import bets, bets_where
from trainer.drills.question import Ask
from trainer.drills.scene import Scene, SceneHand, Seat, box_of, seat_of

T = TypeVar("T")
Want = Callable[[Total], bool]

_VALUES = range(1, 11)
_BARE = {value: BY_NAME["A" if value == 1 else str(value)] for value in _VALUES}
_CASES = 20
_REDEALS = 100
_NOT_ACE = range(2, 11)


class Redeal(Exception):
    """These cards do not make the question wanted. The drill starts it again."""


def need(condition: object) -> None:
    if not condition:
        raise Redeal


def hard(low: int, high: int | None = None) -> Want:
    return lambda count: not count.soft and low <= count.points <= (high or low)


def soft(low: int, high: int | None = None) -> Want:
    return lambda count: count.soft and low <= count.points <= (high or low)


def points(low: int, high: int | None = None) -> Want:
    return lambda count: low <= count.points <= (high or low)


def bust(count: Total) -> bool:
    return count.bust


twenty_one = points(TWENTY_ONE)
twenty_two = hard(TWENTY_ONE + 1)
# The totals that a dealer stops on without busting, with 21 and without.
dealer_stands = points(STANDS_ON, TWENTY_ONE)
stands_short_of_21 = points(STANDS_ON, TWENTY_ONE - 1)


@dataclass
class Maker:
    """Deals one question. It never gives out more copies of a card than the shoe holds."""

    house: House
    level: int
    rng: Random
    # Fixed for the question, so that the cases which need more redeals are not asked less often.
    roll: float = 0
    suits: Sequence[str] = SUITS  # those that it deals
    _dealt: Counter[Card] = field(default_factory=Counter)

    def case(self, *cases: T) -> T:
        """One of the cases, evenly, and the same one after a redeal."""
        index, self.roll = divmod(self.roll * len(cases), 1)
        return cases[int(index)]

    def by_level(self, *choices: T) -> T:
        return choices[self.level - 1]

    def size(self, *ranges: tuple[int, int]) -> int:
        """A number from this level's range."""
        return self.rng.randint(*self.by_level(*ranges))

    def pick(self, choices: Sequence[T]) -> T:
        need(choices)
        return self.rng.choice(choices)

    def take(self, wanted: Iterable[Card]) -> Card:
        suited = (one for one in wanted if one.suit in self.suits)
        taken = self.pick([one for one in suited if self._dealt[one] < self.house.decks])
        self._dealt[taken] += 1
        return taken

    def card(self, *values: int) -> Card:
        return self.take(one for value in values or _VALUES for one in _of_value(self.house, value))

    def pair(self, value: int) -> Cards:
        """Two cards of one rank."""
        first = self.card(value)
        return first, self.of_rank(first.rank)

    def of_rank(self, rank: str) -> Card:
        return self.take(one for one in self.house.cards if one.rank == rank)

    def natural(self) -> Cards:
        return tuple(self.rng.sample([self.card(1), self.card(10)], 2))

    def player_hand(
        self, size: int, want: Want, *, aces: int | None = None, start: Cards = ()
    ) -> Cards:
        """A hand that a sane player could hold, and not a natural.

        It is shorter than `size` where the house stops a hand before that.
        """
        size = min(size, longest_hand(self.house))
        hand = self.hand(size, want, _player_draws, aces=aces, start=start)
        need(self.may_draw_to(hand, len(start)))
        return hand

    def may_draw_to(self, hand: Cards, held: int = 2) -> bool:
        """Whether the house lets a player who has the first `held` cards hit to all of them."""
        before = (hand[:count] for count in range(max(held, 2), len(hand)))
        return not any(refusal(Action.HIT, cards, self.house) for cards in before)

    def finished_player(self, size: int, want: Want, *, start: Cards = ()) -> Cards:
        """One that a sane player could stop at."""
        return self.player_hand(
            size,
            lambda count: want(count) and count.points >= (STANDS_ON if count.soft else 12),
            start=start,
        )

    def dealer_hand(
        self, size: int, want: Want, *, aces: int | None = None, start: Cards = ()
    ) -> Cards:
        """A dealer's hand, finished or not, in which every card was due. Not a natural."""
        draws = partial(must_draw, house=self.house)
        return self.hand(size, want, draws, aces=aces, start=start)

    def finished_dealer(self, size: int, want: Want, *, start: Cards = ()) -> Cards:
        return self.dealer_hand(
            size, lambda count: want(count) and not must_draw(count, self.house), start=start
        )

    def up_card(self, dealer: Cards) -> Card:
        return dealer[min(up_index(self.house), len(dealer) - 1)]

    def in_order(self, up: Card, other: Card) -> Cards:
        """The dealer's first two cards, as they are dealt."""
        return (other, up) if up_index(self.house) else (up, other)

    def showing(self, up: Card) -> Cards:
        """The dealer's cards while the players act."""
        down = self.card() if self.house.dealer_exposed else UNSEEN
        need(not is_natural((up, down)))
        return showing(up, self.house, down)

    def bet(self, fits: Callable[[Money, House], object]) -> Money:
        return self.pick(bets_where(self.house, self.level, fits))

    def any_bet(self) -> Money:
        """For a question that is not about money, and so can do without."""
        return self.rng.choice(bets(self.house, self.level) or [ZERO])

    def played(self, hand: Cards) -> SceneHand:
        """A hand that took its cards by hitting."""
        return SceneHand(hand, self.any_bet(), actions=hits(hand))

    def standing_hand(self, want: Want) -> SceneHand:
        """A live hand for a seat that the question is not about."""
        hand = self.finished_player(self.size((2, 2), (2, 3), (2, 4)), want)
        need(not standing(hand, house=self.house).bonuses)
        return self.played(hand)

    def split_hand(self, cards: Cards, bet: Money) -> SceneHand:
        return SceneHand(cards, bet, actions=(Action.SPLIT, *hits(cards)))

    def heads_up(self, dealer: Cards, *hands: SceneHand, turn_hand: int = 0) -> Scene:
        """One player: a hand, or the hands of a split."""
        seat = self.seat(1, *hands)
        need(len(dealer) < 3 or box_of(seat).is_live(self.house))
        return Scene(dealer, (seat,), self.up_card(dealer), 1, turn_hand)

    def table(self, dealer: Cards, hands: Sequence[SceneHand], turn: int) -> Scene:
        """A hand to a seat."""
        seats = tuple(self.seat(number, hand) for number, hand in enumerate(hands, start=1))
        return Scene(dealer, seats, self.up_card(dealer), turn)

    def seat(self, number: int, *hands: SceneHand) -> Seat:
        """With its lammers, and in Switch with a second hand if it has none."""
        if self.house.switch and not hands[-1].spot:
            switched = tuple(one for one in hands[0].actions if one is Action.SWITCH)
            cards = self.player_hand(2, points(17, 20))
            hands = (*hands, SceneHand(cards, hands[0].bet, actions=switched, spot=1))
        seat = Seat(number, hands)
        if self.house.has_lammers:
            return seat_of(box_of(seat, lammers_shown=False), self.house)
        return seat

    def hand(
        self, size: int, want: Want, draws: Want, *, aces: int | None = None, start: Cards = ()
    ) -> Cards:
        """Cards that end on a count that fits `want`, each drawn to one that fits `draws`."""
        places = range(len(start), size)
        ace_places = self.rng.sample(places, min(aces or 0, len(places)))
        dead_ends: set[tuple[int, Total]] = set()

        def finished(hand: Cards) -> Cards:
            """The hand with bare cards added, by a search in random order; empty if none fit."""
            if len(hand) >= size:
                return hand
            values = [1] if len(hand) in ace_places else _VALUES if aces is None else _NOT_ACE
            for value in sorted(values, key=self._turn_of):
                longer = (*hand, _BARE[value])
                state = len(longer), total(longer)
                fits = draws if len(longer) < size else want
                if state not in dead_ends and not is_natural(longer) and fits(state[1]):
                    if found := finished(longer):
                        return found
                    dead_ends.add(state)
            return ()

        bare = finished(start)
        need(bare)
        return (*start, *(self.card(one.value) for one in bare[len(start) :]))

    def _turn_of(self, value: int) -> float:
        # A shoe holds more ten-value cards than any other, so they tend to be tried sooner.
        return self.rng.expovariate(3 if value == 10 else 1)


def made(make: Callable[[Maker], T], house: House, level: int, rng: Random) -> T:
    """What `make` gives from the first deal that suits it."""
    # An unusual house can rule out one of a skill's cases, and then another must do.
    for roll in (rng.random() for _ in range(_CASES)):
        for _ in range(_REDEALS):
            with suppress(Redeal):
                return make(Maker(house, level, rng, roll))
    raise UpcardError(f"the rules and chips of {house.name} leave no such question to ask")


@lru_cache(maxsize=256)
def longest_hand(house: House) -> int:
    """The number of cards at which the house stops even the lowest hand."""
    low = (_BARE[2],) * 12
    return next(size for size in range(2, len(low)) if refusal(Action.HIT, low[:size], house))


@lru_cache(maxsize=1024)
def _of_value(house: House, value: int) -> Cards:
    return tuple(one for one in house.cards if one.value == value)


def hits(hand: Cards) -> tuple[Action, ...]:
    return (Action.HIT,) * (len(hand) - 2)


def _player_draws(count: Total) -> bool:
    return count.points <= (18 if count.soft else 16)


@dataclass(frozen=True)
class Recipe:
    """How a skill's questions are made, and in which houses they can arise."""

    make: Callable[[Maker], Ask]
    arises: Callable[[House], object] = lambda house: True
