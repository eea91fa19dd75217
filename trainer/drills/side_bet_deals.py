"""Cards that make each line of a side bet's pay table, or just miss, and stakes to go on them."""

from functools import lru_cache, partial
from typing import NamedTuple

from blackjack.actions import Action, refusal
from blackjack.cards import TEN_RANKS, UNSEEN, Card, Cards
from blackjack.dealer import must_draw
from blackjack.hand import is_natural, total
from blackjack.house import House
from blackjack.money import Money, at_odds
from blackjack.patterns import Pattern, PayLine
from blackjack.side_bet_lines import OPENING_CARDS
from blackjack.side_bets import pay_table, playable_side_bets, side_bet
from trainer.drills.bets import payable, scale
from trainer.drills.maker import Maker, need
from trainer.drills.pay_lines import cards_for, one_card_changed, size_for, up_card_for
from trainer.drills.scene import SceneHand
from trainer.drills.skills import LEVELS

_STAKES = {  # in hundredths
    1: (100, 200, 500, 1000, 2000, 2500),
    2: (200, 300, 500, 1000, 1500, 2000, 2500),
    3: (250, 400, 600, 700, 750, 800, 1200, 1500, 2500, 3500),
}


class Deal(NamedTuple):
    """What a line asks for. Whatever it leaves open is empty, or UNSEEN."""

    opening: Cards = ()
    up: Card = UNSEEN
    dealer: Cards = ()  # the finished hand


@lru_cache(maxsize=256)
def stakes(name: str, house: House, level: int) -> tuple[Money, ...]:
    """Stakes on which the chips can pay every line exactly."""

    def pays(stake: Money) -> bool:
        wins = [at_odds(stake, odds) for _, odds in pay_table(name, house)]
        whole = all(win.denominator == 1 for win in wins)
        return whole and payable(house, stake, *(Money(int(win)) for win in wins))

    usual = (Money(stake * scale(house)) for stake in _STAKES[level])
    by_chip = (chip * count for chip in house.chips[:2] for count in (1, 2, 3, 4, 5, 10))
    return tuple(filter(pays, usual)) or tuple(filter(pays, by_chip))


@lru_cache(maxsize=256)
def side_bets_offered(house: House) -> tuple[str, ...]:
    """Those that this game deals the cards for, and that its chips can pay."""
    names = playable_side_bets(house)
    return tuple(name for name in names if all(stakes(name, house, level) for level in LEVELS))


def paying_lines(name: str, house: House) -> list[PayLine]:
    """The best first. A shoe may be too small for some of them."""
    paying = dict(pay_table(name, house))
    return [line for line in side_bet(name, house).lines if line.name in paying]


def deal_for(maker: Maker, pattern: Pattern, *, near_miss: bool = False) -> Deal:
    """With `near_miss`, cards that only look as if they made the line. Some of them do."""
    source = pattern.cards
    if source == "dealer":
        dealer = _dealers_hand(maker, pattern, near_miss=near_miss)
        return Deal(maker.natural() if pattern.natural else (), maker.up_card(dealer), dealer)
    up = up_card_for(maker, pattern) if pattern.up or pattern.match_up else UNSEEN
    if source is None:
        return Deal(maker.natural() if pattern.natural else (), up)
    size = OPENING_CARDS[source] + (source == "first-two+up")
    cards = cards_for(maker, pattern, size, up=up)
    if near_miss:
        cards = _look_alike(maker, pattern, size) or one_card_changed(maker, cards)
    return Deal(cards[:2], cards[2]) if source == "first-two+up" else Deal(cards, up)


def _look_alike(maker: Maker, pattern: Pattern, size: int) -> Cards:
    """Half the time, what players most often take for this shape."""
    ranks = sorted({card.rank for card in maker.house.cards}.intersection(TEN_RANKS))
    known = {("pair", 2): maker.rng.sample(ranks, 2), ("straight", 3): ["K", "A", "2"]}
    mistaken = known.get((pattern.shape or "", size), []) if maker.rng.random() < 0.5 else []
    return tuple(map(maker.of_rank, maker.rng.sample(mistaken, len(mistaken))))


def _dealers_hand(maker: Maker, pattern: Pattern, *, near_miss: bool) -> Cards:
    if pattern.dealer_natural:
        return maker.natural()
    draws, size = partial(must_draw, house=maker.house), size_for(maker, pattern, (3, 3, 4))
    dealer = cards_for(maker, pattern, size, draws, lambda count: not draws(count))
    if near_miss:
        dealer = (*dealer[:-1], maker.card())
    due = [draws(total(dealer[:held])) for held in range(1, len(dealer) + 1)]
    need(all(due[:-1]) and not due[-1] and not is_natural(dealer[:2]))
    return dealer


def hands_with_lammers(maker: Maker, lammers: int, bet: Money) -> list[SceneHand]:
    """A seat that took so many free splits and free doubles."""
    house = maker.house
    hands = maker.pick([n for n in range(1, house.max_hands + 1) if n - 1 <= lammers < 2 * n])
    ranks = [rank for rank in house.free_split if rank != "A"]
    if hands > 1:
        rank = maker.pick(ranks)
        kept = [maker.of_rank(rank) for _ in range(hands)]
    else:
        kept = [maker.card(*range(2, 10))]
    doubles = maker.rng.sample(range(hands), lammers - hands + 1)
    need(hands == 1 or house.double_after_split or not doubles)
    made, done = [], (Action.SPLIT,) if hands > 1 else ()
    for at, card in enumerate(kept):
        if at in doubles:
            values = [points - card.value for points in house.free_double]
            second = maker.card(maker.pick([value for value in values if 2 <= value <= 10]))
            need(not refusal(Action.DOUBLE, (card, second), house, hands=hands))
            made.append(SceneHand((card, second, maker.card()), bet, bet, (*done, Action.DOUBLE)))
        else:
            made.append(SceneHand((card, maker.card(9, 10)), bet, actions=done))
    return made
