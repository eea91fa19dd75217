"""Cards aimed at one line of a bonus or a side bet. The engine says whether they make it."""

from collections.abc import Sequence
from dataclasses import replace

from blackjack.actions import Action, refusal
from blackjack.cards import BY_NAME, RANKS, SUITS, UNSEEN, Card, Cards
from blackjack.hand import TWENTY_ONE, Total, standing, total
from blackjack.money import Money
from blackjack.patterns import SUITS_NAMED, Pattern, PayLine, Span
from trainer.drills.maker import Maker, Want, hits, need
from trainer.drills.scene import SceneHand

_OF_A_KIND = {"pair": (2,), "two-pair": (2, 2), "trips": (3,), "quads": (4,)}


def cards_for(
    maker: Maker,
    pattern: Pattern,
    size: int,
    draws: Want = lambda count: True,
    ends: Want = lambda count: True,
    up: Card = UNSEEN,
) -> Cards:
    """`draws` says on which counts another card may come, and `ends` on which they may stop."""

    def want(count: Total) -> bool:
        totals = _within(count.points, pattern.total) and _within(count.low, pattern.hard_total)
        return totals and ends(count)

    # The copy shares the record of the cards that have been dealt.
    suited = replace(maker, suits=_suits(maker, pattern.suits))
    if size == 2 and (pattern.natural or pattern.total == (TWENTY_ONE, TWENTY_ONE)):
        return suited.natural()
    start = (*map(suited.of_rank, _ranks(maker, pattern, size)), *_matches(maker, pattern, up))
    need(len(start) <= size)
    hand = suited.hand(size, want, draws, start=start)
    need(want(total(hand)))
    return tuple(maker.rng.sample(hand, size)) if start else hand


def size_for(maker: Maker, pattern: Pattern, usual: Sequence[int]) -> int:
    """How many cards to deal for a line that looks at a whole hand."""
    if pattern.natural:
        return 2
    if pattern.count:
        fewest, most = max(pattern.count[0], 2), pattern.count[1]
        return min(maker.pick((fewest, fewest, fewest + 1)), most)
    return max(maker.pick(usual), len(pattern.ranks), sum(_OF_A_KIND.get(pattern.shape or "", ())))


def one_card_changed(maker: Maker, cards: Cards) -> Cards:
    """A look-alike: one card has another suit, the same value, or the next rank up or down."""
    at = maker.rng.randrange(len(cards))
    old = cards[at]
    place = RANKS.index(old.rank)
    next_ranks = RANKS[place - 1], RANKS[(place + 1) % len(RANKS)]
    others = [one for one in maker.house.cards if one is not old]
    same_value = [one for one in others if one.value == old.value]
    beside = [one for one in others if one.rank in next_ranks and one.suit == old.suit]
    return (*cards[:at], maker.take(maker.pick((same_value, beside))), *cards[at + 1 :])


def bonus_cards(maker: Maker, line: PayLine) -> Cards:
    """A hand that makes this bonus with its last card, and no earlier one."""
    size = size_for(maker, line.pattern, (3, 3, 4))

    def draws(count: Total) -> bool:
        return count.points < (20 if count.soft else 18)

    cards = cards_for(maker, line.pattern, size, draws, lambda count: not count.bust)
    need(maker.may_draw_to(cards) and line in standing(cards, house=maker.house).bonuses)
    return cards


def bonus_hand(maker: Maker, line: PayLine, bet: Money, *, doubled: bool = False) -> SceneHand:
    """With `doubled` the last card comes on a double, which may cost the hand its bonus."""
    cards = bonus_cards(maker, line)
    if not doubled:
        return SceneHand(cards, bet, actions=hits(cards))
    need(len(cards) > 2 and not refusal(Action.DOUBLE, cards[:-1], maker.house))
    return SceneHand(cards, bet, bet, (*hits(cards[:-1]), Action.DOUBLE))


def up_card_for(maker: Maker, pattern: Pattern) -> Card:
    return maker.of_rank(maker.pick(pattern.up)) if pattern.up else maker.card()


def _within(number: int, span: Span | None) -> bool:
    return span is None or span[0] <= number <= span[1]


def _suits(maker: Maker, named: str | None) -> Sequence[str]:
    if named == "same":
        return [maker.pick(SUITS)]
    if named == "colour":
        named = maker.pick(("red", "black"))
    return sorted(SUITS_NAMED[named]) if named else SUITS


def _ranks(maker: Maker, pattern: Pattern, size: int) -> Sequence[str]:
    if pattern.ranks or not pattern.shape:
        return pattern.ranks
    if pattern.shape == "straight":
        low = maker.rng.randrange(len(RANKS) + 2 - size)
        return (*RANKS, RANKS[0])[low : low + size]
    kinds = _OF_A_KIND[pattern.shape]
    ranks: Sequence[str] = RANKS
    if pattern.total and kinds == (size,):
        ranks = tuple(r for r in RANKS if _within(total([BY_NAME[r]] * size).points, pattern.total))
    need(len(ranks) >= len(kinds))
    chosen = maker.rng.sample(ranks, len(kinds))
    return [rank for rank, kind in zip(chosen, kinds, strict=True) for _ in range(kind)]


def _matches(maker: Maker, pattern: Pattern, up: Card) -> Cards:
    suited, unsuited = pattern.match_up or (0, 0)
    others = [one for one in maker.house.cards if one.rank == up.rank and one is not up]
    return tuple(map(maker.take, [[up]] * suited + [others] * unsuited))
