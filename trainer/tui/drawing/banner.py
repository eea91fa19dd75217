"""The felt that greets a trainee: the name, a blackjack, and some chips."""

from blackjack.cards import UNSEEN, card
from blackjack.house import House
from blackjack.money import money
from trainer.tui.drawing import colours
from trainer.tui.drawing.cards import FULL, GRAND, LARGE, fanned
from trainer.tui.drawing.chips import stack_picture
from trainer.tui.drawing.picture import Ink, Picture, above, beside, padded, words
from trainer.tui.drawing.printing import lettering, printed_rules
from trainer.tui.drawing.table import ground

_STACKS = (("100", "100", "25", "25", "25", "5"), ("5", "5", "5", "2.50"))
_GRAND = (126, 18)


def banner(house: House | None, width: int, height: int) -> Picture:
    grand = width >= _GRAND[0] and height >= _GRAND[1]
    size = GRAND if grand else LARGE if height >= 14 else FULL
    motto = "THE BLACKJACK DEALER'S TRAINER"
    name = words(" ".join(motto) if grand else motto, Ink(colours.FELT_WORDS))
    stacks = (stack_picture(tuple(map(money, stack)), 7) for stack in _STACKS)
    parts = [
        fanned((UNSEEN, card("AS")), size, width),
        padded(
            above([lettering("UPCARD", 1 + grand), name], gap=1), height=size.height, down="middle"
        ),
        beside(stacks, align="end"),
    ]
    bands = [beside(parts, gap=5 if width > 100 else 3, align="end")]
    if house:
        bands.append(printed_rules(house, width - 10, 2 if grand else 1))
    whole = padded(above(bands, gap=1), width, height - 2 * grand, down="middle")
    return ground(width, height).with_((0, 2, whole)) if grand else whole
