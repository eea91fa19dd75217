"""The referee's own counting of cards, and its own reading of a bonus or a side bet's line.

A line's conditions are data, as the house file gives them. None of the engine's rules is called.
"""

from collections import Counter

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
SUITS = {"spades": "S", "hearts": "H", "diamonds": "D", "clubs": "C", "red": "HD", "black": "SC"}


def hidden(cards):
    return any(card.rank == "?" for card in cards)


def pips(card):
    return min(RANKS.index(card.rank) + 1, 10)


def count(cards, low_aces=0):
    """The best total, and whether it is soft. So many of the aces may count only 1."""
    low, aces = sum(map(pips, cards)), sum(card.rank == "A" for card in cards) - low_aces
    best = max((low + 10 * n for n in range(aces + 1) if low + 10 * n <= 21), default=low)
    return best, best != low


def blackjack(cards):
    return len(cards) == 2 and not hidden(cards) and count(cards)[0] == 21


def _has_shape(cards, shape):
    alike = sorted(Counter(card.rank for card in cards).values(), reverse=True)
    if shape == "two-pair":
        return alike[0] == 4 or alike[1:2] >= [2]
    if shape != "straight":
        return alike[0] >= {"pair": 2, "trips": 3, "quads": 4}[shape]
    low = sorted(RANKS.index(card.rank) for card in cards)
    high = sorted(place or 13 for place in low)
    return any(run == list(range(run[0], run[0] + len(run))) for run in (low, high))


def _has_suits(cards, wanted):
    options = {"same": "SHDC", "colour": ("HD", "SC")}.get(wanted) or [SUITS[wanted]]
    return any(all(card.suit in option for card in cards) for option in options)


def _matches(cards, up):
    alike = [card.suit == up.suit for card in cards if card.rank == up.rank]
    return alike.count(True), alike.count(False)


def holds(line, cards, scene, *, points=None, natural=False, lammers=0):
    """Whether every condition of the line holds. `cards` is None if they never came."""
    it = line.pattern
    if cards is None:
        return False
    numbers = [
        (it.total, points or count(cards)[0]),
        (it.hard_total, sum(map(pips, cards))),
        (it.count, len(cards)),
        (it.lammers, lammers),
    ]
    return (
        all(span[0] <= number <= span[1] for span, number in numbers if span)
        and not Counter(it.ranks) - Counter(card.rank for card in cards)
        and (not it.shape or _has_shape(cards, it.shape))
        and (not it.suits or _has_suits(cards, it.suits))
        and (not it.match_up or _matches(cards, scene.up) == it.match_up)
        and (not it.up or scene.up.rank in it.up)
        and it.natural in (None, natural)
        and it.dealer_natural in (None, blackjack(scene.dealer))
    )
