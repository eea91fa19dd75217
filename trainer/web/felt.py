"""Cards and chips as SVG. `templates/felt.html` lays them out, and `table.css` colours them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby

from markupsafe import Markup

from blackjack.cards import UNSEEN, Card, Cards, cards
from blackjack.chips import tidy_chips
from blackjack.floor.colours import COLOURS
from blackjack.house import House
from blackjack.money import Money, money
from blackjack.table import DEALER
from trainer.drills.question import MOST_CHIPS
from trainer.drills.scene import Scene, Seat

_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
# The rows of pips in the two outer columns, and in the middle one, as sixths of the panel.
_PIPS = {
    "2": ((), (0, 6)),
    "3": ((), (0, 3, 6)),
    "4": ((0, 6), ()),
    "5": ((0, 6), (3,)),
    "6": ((0, 3, 6), ()),
    "7": ((0, 3, 6), (1.5,)),
    "8": ((0, 3, 6), (1.5, 4.5)),
    "9": ((0, 2, 4, 6), (3,)),
    "10": ((0, 2, 4, 6), (1, 5)),
}
_CHIP_WIDTH, _CHIP_DEPTH = 60, 9  # the second is half the height of a chip's top, as it is seen
_THIN, _THICK = 11, 16  # a chip's edge; the thick one has room for its value
_SPOTS = (((6, 5), (38, 9)), ((22, 9), (54, 5)))
_SPOTS_BESIDE_A_VALUE = (((8, 6), (56, 4)), ((4, 4), (52, 6)))
_FEWEST_FOR_A_CLOSE_UP = 3
EMBLEM = cards("AS KH")
# Only to tell the drills apart in their list: some cards, and some chips.
_DRILL_EMBLEMS = {
    "totals": ("AH 6S 4D", ""),
    "dealer": ("10C 6H ?", ""),
    "payouts": ("AS KH", "25"),
    "outcomes": ("QD 9S", "5"),
    "requests": ("8S 8H", ""),
    "chips": ("", "100 25 5"),
    "side-bets": ("7H 7D", "1"),
    "spot": ("JC", "25 2.50"),
    "table": ("KS ? 9D", ""),
    "cash": ("", "1000 500"),
    "calls": ("10H 10S", "500"),
    "irregularities": ("? 2C ?", ""),
}


@cache
def card(one: Card) -> Markup:
    if one is UNSEEN:
        label, face = "a card face down", '<use href="#back" width="70" height="98"/>'
    else:
        rank = _RANKS.get(one.rank, one.rank)
        label = f"{rank} of {_SUITS[one.suit]}" if one.suit else rank
        squeezed = ' textLength="23" lengthAdjust="spacingAndGlyphs"' if one.rank == "10" else ""
        index = f'<text x="14" y="25"{squeezed}>{one.rank}</text>{_pip(one, 14, 38, 17)}'
        face = index + _panel(one)
    return Markup(
        f'<svg class="card {"red" if one.is_red else "black"}" viewBox="0 0 70 98" role="img"'
        f' aria-label="{label}"><rect class="paper" x=".5" y=".5" width="69" height="97" rx="6"/>'
        f"{face}</svg>"
    )


def _panel(one: Card) -> str:
    if one.rank == "A":
        return _pip(one, 44, 62, 40)
    if one.rank not in _PIPS:
        return (
            '<rect class="court" x="28" y="14" width="36" height="76" rx="3"/>'
            f'<use href="#court-{one.rank}" x="31" y="23" width="30" height="30"/>'
            + _pip(one, 46, 70, 22)
        )
    outer, middle = _PIPS[one.rank]
    places = [(x, row) for row in outer for x in (35, 58)] + [(46.5, row) for row in middle]
    return "".join(_pip(one, x, 24 + 10 * row, 13) for x, row in places)


def _pip(one: Card, x: float, y: float, size: int) -> str:
    where = f'x="{x - size / 2:g}" y="{y - size / 2:g}" width="{size}" height="{size}"'
    return f'<use href="#suit-{one.suit}" {where}/>' if one.suit else ""


def _clay(chip: Money) -> str:
    return f"clay-{COLOURS.get(chip) or len(chip.short) % 3}"


@lru_cache(maxsize=256)
def chip_face(chip: Money) -> Markup:
    """One chip from above, with its value."""
    size = min(17, 52 // len(chip.short))
    return Markup(
        f'<svg class="chip {_clay(chip)}" viewBox="0 0 60 60" role="img" aria-label="{chip.short}">'
        '<circle class="body" cx="30" cy="30" r="29"/><circle class="rim" cx="30" cy="30" r="25.5"'
        ' pathLength="12"/><circle class="inlay" cx="30" cy="30" r="19"/>'
        f'<text x="30" y="{30 + size * 0.35:g}" font-size="{size}">{chip.short}</text></svg>'
    )


@lru_cache(maxsize=2048)
def stack(chips: tuple[Money, ...], *, values: bool = True) -> Markup:
    """From the side, the first chip at the bottom. Without `values`, only colours tell them."""
    counts = [(chip, len(list(same))) for chip, same in groupby(chips)]
    if values:
        label = ", ".join(f"{count} of {chip.short}" for chip, count in counts)
    else:
        label = ", ".join(f"{count} {COLOURS.get(chip, 'other')}" for chip, count in counts)
    piles = _piles(chips, 10 if values else 5)
    edge, pitch = _THICK if values else _THIN, _CHIP_WIDTH + 4
    height = edge * max(map(len, piles), default=0) + 2 * _CHIP_DEPTH + 2
    drawn = "".join(
        f'<g transform="translate({1 + pitch * number} {height - _CHIP_DEPTH - 1})">'
        f"{_pile(pile, edge, values)}</g>"
        for number, pile in enumerate(piles)
    )
    width = max(pitch * len(piles) - 2, 0)
    return Markup(
        f'<svg class="stack" viewBox="0 0 {width} {height}" width="{width / 22:.2f}em"'
        f' height="{height / 22:.2f}em" role="img" aria-label="chips: {label}">{drawn}</svg>'
    )


def _piles(chips: Sequence[Money], tallest: int) -> list[Sequence[Money]]:
    if len(chips) <= tallest + 2:
        return [chips] if chips else []
    return [chips[at : at + tallest] for at in range(0, len(chips), tallest)]


def _pile(chips: Sequence[Money], edge: int, values: bool) -> str:
    curve, drawn = f"a30 {_CHIP_DEPTH} 0 0", []
    for place, chip in enumerate(chips):
        # The spots of one chip never line up with the next one's, so that they can be counted.
        spots = (_SPOTS_BESIDE_A_VALUE if values else _SPOTS)[place % 2]
        marks = "".join(f"M{x} {y - 0.7:g}v{1.4 - edge:g}" for x, y in spots)
        value = f'<text x="30" y="{_CHIP_DEPTH - 3.5}">{chip.short}</text>' if values else ""
        top = f'<ellipse class="body" cx="30" cy="{-edge}" rx="30" ry="{_CHIP_DEPTH}"/>'
        top += f'<ellipse class="rim" cx="30" cy="{-edge}" rx="24" ry="6.5" pathLength="12"/>'
        drawn.append(
            f'<g class="{_clay(chip)}" transform="translate(0 {-edge * place})">'
            f'<path class="body" d="M0 0{curve} 0 60 0v{-edge}{curve} 1-60 0z"/>'
            f'<path class="edge-spots" d="{marks}"/>{value}'
            f"{top if place == len(chips) - 1 else ''}</g>"
        )
    return "".join(drawn)


def stake(amount: Money, house: House) -> Markup:
    """A bet's chips. One that is too large for a stack, or not made of chips, shows none."""
    if amount > house.chips[-1] * MOST_CHIPS:
        return Markup()
    chips = tidy_chips(amount, house.chips) or ()
    return stack(chips, values=False) if 0 < len(chips) <= MOST_CHIPS else Markup()


def dealer_cards(scene: Scene) -> Cards | None:
    """None where the question is about one hand alone, and has no need of the dealer's place."""
    if scene.dealer or scene.up is not UNSEEN:
        return scene.dealer or (scene.up,)
    hands = (hand for seat in scene.seats for hand in seat.hands)
    return () if any(hand.bet and len(hand.cards) < 2 for hand in hands) else None


def dealers_turn(scene: Scene) -> bool:
    return scene.turn == DEALER


def close_up(scene: Scene) -> Seat | None:
    """At a busy table, the seat in turn, which a narrow screen shows again at full size."""
    if len(scene.seats) < _FEWEST_FOR_A_CLOSE_UP:
        return None
    return next((seat for seat in scene.seats if seat.number == scene.turn), None)


def emblem(drill: str) -> Markup:
    names, chips = _DRILL_EMBLEMS.get(drill, ("AC", "5 25"))
    faces = (chip_face(money(chip)) for chip in chips.split())
    return Markup().join([*map(card, cards(names)), *faces])
