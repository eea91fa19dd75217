"""Cash and chip work: cutting a stack to prove it, and paying with a conversion."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from blackjack.chips import tidy_chips
from blackjack.house import House
from blackjack.money import ZERO, Money, round_up

STACK = 20  # chips

Pile = tuple[Money, ...]


def pile_size(chip: Money, house: House) -> int:
    return 4 if chip in house.floor.cut_in_fours else 5


def cut(chips: Iterable[Money], house: House) -> tuple[Pile, ...]:
    """A colour at a time from the largest: its full piles, then its odd chips."""
    piles: list[Pile] = []
    for chip, count in sorted(Counter(chips).items(), reverse=True):
        size = pile_size(chip, house)
        piles += ((chip,) * min(size, count - start) for start in range(0, count, size))
    return tuple(piles)


def proof(chips: Sequence[Money], house: House) -> str:
    """The count of cut chips: `25s: 2 x 100 + 25 = 225. 5s: 15. In all, 240`."""
    colours = sorted(Counter(chips).items(), reverse=True)
    sentences = []
    for chip, count in colours:
        size = pile_size(chip, house)
        piles, odd = divmod(count, size)
        terms = [f"{piles} x {(chip * size).short}"] if piles else []
        terms += [(chip * odd).short] if odd else []
        steps = dict.fromkeys((" + ".join(terms), (chip * count).short))
        sentences.append(f"{chip.short}s: {' = '.join(steps)}")
    if len(colours) > 1:
        sentences.append(f"In all, {sum(chips, ZERO).short}")
    return ". ".join(sentences)


class Conversion(NamedTuple):
    """A payout made with too much in larger chips, the difference coming back from the bet."""

    chip: Money
    handed: Money
    change: Money


def conversions(due: Money, bet: Money, house: House) -> list[Conversion]:
    """Those that save handling chips, and whose change the bet's own chips can make."""
    plain, in_bet = tidy_chips(due, house.chips) or (), {ZERO}
    for chip, count in Counter(tidy_chips(bet, house.chips) or ()).items():
        # Change is less than the largest chip, so those are never part of it.
        if chip != house.chips[-1]:
            in_bet = {some + chip * taken for some in in_bet for taken in range(count + 1)}
    found = {}
    for chip in house.chips:
        handed = round_up(due, chip)
        change = handed - due
        if 0 < change < due and change in in_bet:
            handled = handed // chip + len(tidy_chips(change, house.chips) or ())
            if handled < len(plain):
                # The chips rise, so the same sum ends up in the largest that make it.
                found[handed] = Conversion(chip, handed, change)
    return [*found.values()]


def buy_in_rules(house: House) -> list[str]:
    return [
        "A buy-in is cash changed for chips. Never take it from a player's hand: spread the notes"
        " on the felt for the camera, add them up, and give chips of the same value.",
        "To make change, give the same value in smaller chips. If only part of a chip is bet, give"
        " back the chip's value less the bet.",
    ]


def cutting_rules(house: House) -> list[str]:
    fours = [chip.short for chip in house.chips if pile_size(chip, house) == 4]
    if not fours:
        sizes = "Every chip is cut in piles of five."
    elif len(fours) == len(house.chips):
        sizes = "Every chip is cut in piles of four."
    else:
        sizes = f"These chips are cut in piles of four: {', '.join(fours)}. The rest go in fives."
    return [
        f"A full stack is {STACK} chips of one colour. To prove what chips are worth, cut them:"
        " set them out in equal piles, with any odd chips last.",
        sizes,
        "Count the full piles at a pile's value, then add the odd chips.",
    ]


def colour_up_rules(house: House) -> list[str]:
    return [
        "A player who is leaving colours up, which is to swap many small chips for a few large"
        " ones. Cut and count their chips, then give the same value in the largest chips that fit."
    ]


def conversion_rules(house: House) -> list[str]:
    return [
        "A conversion saves small chips. Pay a little too much in larger chips, and take the"
        " difference back from the player's bet: what you handed over, less what the hand won."
    ]


def cash_rules(house: House) -> list[str]:
    parts = (buy_in_rules, cutting_rules, colour_up_rules, conversion_rules)
    return [sentence for part in parts for sentence in part(house)]
