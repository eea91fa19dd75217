"""Cards that make each line of a side bet's pay table, or just miss, and stakes to go on them."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations_with_replacement

from blackjack.cards import BY_NAME, DECK, RANKS, SUITS, UNSEEN, Cards, surplus
from blackjack.hand import total
from blackjack.house import House
from blackjack.money import Money, at_odds
from blackjack.side_bets import SIDE_BETS, pay_table
from trainer.drills.bets import payable, scale
from trainer.drills.maker import Maker

_STAKES = {  # in hundredths
    1: (100, 500, 1000),
    2: (200, 300, 500, 1000, 1500, 2000, 2500),
    3: (250, 400, 600, 700, 750, 800, 1200, 1500, 2500, 3500),
}
_SUIT_PATTERNS = ("SSS", "SSH", "SHS", "HSS", "SHD")


def _ranks(cards: Cards) -> list[int]:
    return sorted(RANKS.index(card.rank) for card in cards)


# Losers that look like winners. A side bet with no entry gets any loser.
_NEAR_MISSES: dict[str, tuple[Callable[[Cards], bool], ...]] = {
    "perfect_pairs": (
        lambda cards: cards[0].value == cards[1].value,
        lambda cards: cards[0].suit == cards[1].suit and _ranks(cards)[1] - _ranks(cards)[0] == 1,
    ),
    "21_plus_3": (
        lambda cards: {card.rank for card in cards} == {"K", "A", "2"},
        lambda cards: len({card.rank for card in cards}) == 2,
        lambda cards: len(set(_ranks(cards))) == 3 == _ranks(cards)[2] - _ranks(cards)[0],
        lambda cards: all(card.value == 10 for card in cards),
    ),
    "lucky_ladies": (
        lambda cards: total(cards).points == 19 and cards[0].suit == cards[1].suit,
        lambda cards: total(cards).points in (19, 21) and BY_NAME["QH"] in cards,
    ),
}
# Winners that look like a better line.
_LOOK_ALIKES: dict[str, Callable[[Cards], bool]] = {
    "21_plus_3": lambda cards: len(set(cards)) == 2 or {"A", "2"} < {card.rank for card in cards},
    "lucky_ladies": lambda cards: (
        any(card.is_ace for card in cards) or all(card.rank == "Q" for card in cards)
    ),
}


def _candidates(name: str) -> Iterator[Cards]:
    if not SIDE_BETS[name].uses_up_card:
        yield from combinations_with_replacement(DECK, 2)
        return
    # Every three cards would be 24,804; these stand for them all, up to a change of suits.
    for ranks in combinations_with_replacement(RANKS, 3):
        for suits in _SUIT_PATTERNS:
            yield tuple(BY_NAME[rank + suit] for rank, suit in zip(ranks, suits, strict=True))


@lru_cache(maxsize=64)
def deals(name: str, house: House) -> dict[str | None, list[tuple[Cards, bool]]]:
    """For each line that can arise (None loses): its cards, and if it needs a dealer natural."""
    found: dict[str | None, list[tuple[Cards, bool]]] = {}
    paying, best_line = dict(pay_table(name, house)), SIDE_BETS[name].best_line
    for cards in _candidates(name):
        if surplus(cards, house.decks):
            continue
        plain, with_natural = (best_line(cards, natural, paying) for natural in (False, True))
        found.setdefault(plain, []).append((cards, False))
        if with_natural != plain:
            found.setdefault(with_natural, []).append((cards, True))
    return found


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


def winning_lines(name: str, house: House) -> list[str]:
    """In the pay table's order."""
    return [line for line, _ in pay_table(name, house) if line in deals(name, house)]


def deal_for(maker: Maker, name: str, line: str | None) -> tuple[Cards, bool]:
    """The player's two cards and the up card (UNSEEN where it plays no part), off the shoe."""
    options = deals(name, maker.house)[line]
    tricky = _LOOK_ALIKES.get(name) if line else maker.pick(_NEAR_MISSES.get(name) or [None])
    if tricky and (line is None or maker.rng.random() < maker.by_level(0.2, 0.4, 0.5)):
        options = [option for option in options if tricky(option[0])] or options
    cards, natural = maker.pick(options)
    if SIDE_BETS[name].uses_up_card:
        suits = dict(zip(SUITS, maker.rng.sample(SUITS, len(SUITS)), strict=True))
        cards = tuple(BY_NAME[card.rank + suits[card.suit]] for card in cards)
    dealt = [maker.take([card]) for card in maker.rng.sample(cards, len(cards))]
    return (*dealt, UNSEEN)[:3], natural
