"""Bets for the dealer, for the drills `payouts` and `table`."""

from dataclasses import replace
from functools import lru_cache

from blackjack.floor.tokes import TOKE, Toke, settle_toke, takes_tokes
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import Line, natural_pay
from support.text import sentence
from trainer.drills.asking import ask_value, wager_name
from trainer.drills.bets import any_amount, payable, scale, some_bet
from trainer.drills.maker import Maker
from trainer.drills.question import Ask, Grade
from trainer.drills.scene import Scene, Wager

# In hundredths. A toke need not reach the table's minimum.
_USUAL = {
    1: (100, 200, 500, 1000, 2500),
    2: (100, 200, 300, 400, 500, 1000, 1500, 2500),
    3: (100, 250, 300, 500, 600, 700, 750, 900, 1100, 1500, 3500),
}


@lru_cache(maxsize=256)
def _stakes(house: House, level: int) -> tuple[Money, ...]:
    usual = [Money(stake * scale(house)) for stake in _USUAL[level]]
    counted = [house.chips[0] * count for count in range(1, 11)]
    for stakes in (usual, counted):
        paid = [stake for stake in stakes if natural_pay(stake, house) > 0]
        if found := tuple(s for s in paid if payable(house, s, natural_pay(s, house))):
            return found
    return ()


def tokes_arise(house: House) -> bool:
    fit = all(_stakes(house, level) for level in _USUAL)
    # Houses differ on which of a Switch player's two hands a toke rides on.
    return takes_tokes(house) and not house.switch and fit and some_bet(any_amount)(house)


def some_toke(maker: Maker, line: Line) -> Toke | None:
    """A toke on this hand, or None if it cannot be settled in the house's chips."""
    toke = settle_toke(maker.pick(_stakes(maker.house, maker.level)), line, maker.house)
    return toke if toke and payable(maker.house, toke.net) else None


def with_toke(scene: Scene, number: int, toke: Toke) -> Scene:
    seat = scene.seat(number)
    return scene.with_seat(replace(seat, wagers=(*seat.wagers, Wager(TOKE, toke.stake))))


def ask_toke(scene: Scene, toke: Toke, house: House, *, dropped: bool) -> Ask:
    """What the marked toke is paid, or with `dropped` what goes into the toke box."""
    what, reason, won = wager_name(scene), sentence(toke.reason), max(toke.net, ZERO)
    if dropped:
        prompt = f"You settle {what}. How much goes into the toke box? (0 if nothing)"
        due, other = toke.dropped, won
        note = "That is only the winnings. The stake goes in too."
        steps = f"{reason}: {toke.stake.short} + {won.short} = {due.short}" if won else reason
    else:
        prompt = f"What do you pay on {what}, without the stake? (0 if nothing)"
        due, other = won, toke.dropped
        note = "That includes the stake."
        steps = f"{reason}: pay {won.short} on {toke.stake.short}" if won else reason
    ask = ask_value(scene, prompt, due, steps, house, code="toke-box" if dropped else "toke-pay")

    def grade(text: str) -> Grade | None:
        graded = ask.grade(text)
        muddled = graded and won and graded.given == str(other)
        return graded._replace(note=note) if graded and muddled else graded

    return replace(ask, grade=grade, effort=125)
