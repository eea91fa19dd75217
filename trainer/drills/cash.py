"""Take a buy-in, make change, colour up, pay with a conversion, and cut and prove chips."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations_with_replacement

from blackjack.chips import chips_text, tidy_chips
from blackjack.floor.cash import STACK, Conversion, cash_rules, conversions, cut, pile_size, proof
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import natural_pay
from blackjack.working import working
from trainer.drills.answers import read_chips
from trainer.drills.asking import ask_count, ask_value, line_in_turn
from trainer.drills.bets import bets, bets_where, some_bet
from trainer.drills.chips import ask_build, chips_in_play, fits_the_felt
from trainer.drills.maker import Maker, Recipe, need
from trainer.drills.payouts import natural_scene, winning_scene
from trainer.drills.question import Ask, Grade, effort_for
from trainer.drills.scene import Scene, Stack

MOST_NOTES = 8  # that fit on the felt in a row
_MOST_PILES = 6
_MOST_TO_COUNT = 2 * STACK


def method(house: House) -> list[str]:
    return [
        "Type an amount or a number of chips, or take chips from the rack, and press Enter.",
        " ".join(cash_rules(house)),
    ]


def _values(money: Sequence[Money]) -> str:
    """`2x100 + 20 = 220`."""
    return " = ".join(dict.fromkeys((chips_text(money), sum(money, ZERO).short)))


@lru_cache(maxsize=256)
def _bundles(house: House, size: int) -> tuple[Stack, ...]:
    """Each way to hand over this many notes for a sum that the chips can make."""
    every = combinations_with_replacement(house.floor.notes[::-1][:6], size)
    return tuple(notes for notes in every if fits_the_felt(sum(notes, ZERO), house))


def _takes_cash(house: House) -> bool:
    return any(_bundles(house, size) for size in range(2, MOST_NOTES + 1))


def _buy_in(maker: Maker) -> Ask:
    house, size = maker.house, maker.size((2, 3), (4, 5), (6, MOST_NOTES))
    sizes = sorted(range(2, MOST_NOTES + 1), key=lambda other: abs(other - size))
    notes = maker.pick(next(filter(None, (_bundles(house, near) for near in sizes))))
    if maker.level > 1 and maker.case(True, False):
        return _buy_in_two_colours(maker, notes)
    scene = Scene(notes=notes)
    prompt = "A player buys in with these notes. Give them chips from the rack."
    ask = ask_build(scene, prompt, sum(notes, ZERO), house)
    steps = f"{_values(notes)}. {ask.working}"
    return replace(ask, working=steps, effort=effort_for(len(notes), usual=4), code="buy-in")


def _buy_in_two_colours(maker: Maker, notes: Stack) -> Ask:
    whole = [chip for chip in maker.house.chips if chip % 100 == 0]
    small, large = maker.pick(_exchanges(whole))
    cash = sum(notes, ZERO)
    count = maker.pick(range(1, min(cash // large, STACK) + 1))
    part = cash - large * count
    need(part and part % small == 0 and part // small <= _MOST_TO_COUNT)
    return ask_count(
        Scene(notes=notes),
        f"A player buys in with these notes, and wants {part.short} in {small.short}s and the rest"
        f" in {large.short}s. How many {large.short}s?",
        count,
        f"{_values(notes)}. Less {part.short} leaves {(large * count).short}, which is"
        f" {count} x {large.short}",
        code="buy-in-count",
        values={"part": part, "chip": large},
        effort=effort_for(len(notes), usual=3),
    )


def _exchanges(chips: Sequence[Money]) -> list[tuple[Money, Money]]:
    """Pairs of a small chip and a large one that is no more than a stack of them."""
    return [
        (small, large)
        for large in chips
        for small in chips
        if small < large <= small * STACK and large % small == 0
    ]


def _make_change(maker: Maker) -> Ask:
    house = maker.house
    if maker.case(True, False):
        return _part_plays(maker)
    small, large = maker.pick(_exchanges(chips_in_play(maker)) or _exchanges(house.chips))
    given = (large,) * maker.size((1, 3), (2, 5), (3, 8))
    count = sum(given, ZERO) // small
    need(count <= 3 * STACK)
    return ask_count(
        Scene(stacks=cut(given, house)),
        f"A player wants all of this in {small.short}s. How many do you give?",
        count,
        f"Each {large.short} is {large // small} x {small.short}, and {len(given)} x"
        f" {large // small} = {count}",
        code="change-count",
        values={"chip": small},
        effort=75,
    )


def _part_plays(maker: Maker) -> Ask:
    house, bet = maker.house, maker.pick(bets(maker.house, maker.level))
    chip = maker.pick([chip for chip in house.chips if chip > bet][:1])
    prompt = f"A player puts out this chip and bets {bet.short} of it. Give them the rest."
    ask = ask_build(Scene(stacks=((chip,),)), prompt, chip - bet, house)
    steps = f"{chip.short} - {bet.short} = {(chip - bet).short}. {ask.working}"
    return replace(ask, working=steps, code="change", values={"bet": bet})


def _piles(maker: Maker, chips: Sequence[Money]) -> Stack:
    """Enough chips of a few colours to need cutting, and few enough to lie in a row."""
    colours = maker.rng.sample(chips, min(maker.size((1, 1), (1, 2), (2, 3)), len(chips)))
    most = 5 * _MOST_PILES // max(len(colours), 1)
    held = tuple(chip for chip in colours for _ in range(maker.rng.randint(2, most)))
    need(len(held) > 5 and len(cut(held, maker.house)) <= _MOST_PILES)
    return held


def _effort(scene: Scene) -> int:
    colours = {pile[0] for pile in scene.stacks}
    return 40 + 10 * len(scene.stacks) + 20 * (len(colours) - 1)


def _prove(maker: Maker) -> Ask:
    house, chips = maker.house, _piles(maker, chips_in_play(maker))
    scene = Scene(stacks=cut(chips, house))
    prompt = "You cut these chips to prove them. What are they worth?"
    value, steps = sum(chips, ZERO), proof(chips, house)
    return ask_value(scene, prompt, value, steps, house, code="prove", effort=_effort(scene))


def colours_up(house: House) -> bool:
    return bool(_exchanges(house.chips))


def colour_coming_in(maker: Maker) -> Stack:
    """A leaving player's chips, which larger ones can replace."""
    house = maker.house
    small = sorted({small for small, _ in _exchanges(house.chips)})
    chips = _piles(maker, [chip for chip in chips_in_play(maker) if chip in small] or small)
    value = sum(chips, ZERO)
    need(fits_the_felt(value, house) and len(tidy_chips(value, house.chips) or ()) < len(chips))
    return chips


def _colour_up(maker: Maker) -> Ask:
    house, chips = maker.house, colour_coming_in(maker)
    value, scene = sum(chips, ZERO), Scene(stacks=cut(chips, house))
    tidy = tidy_chips(value, house.chips) or ()

    def grade(text: str) -> Grade | None:
        taken = read_chips(text, house.chips)
        if taken is None:
            return None
        if sum(taken, ZERO) != value or len(taken) <= len(tidy):
            return Grade(sum(taken, ZERO) == value, str(sum(taken, ZERO)))
        given = chips_text(sorted(taken, reverse=True))
        return Grade(False, given, note="The value is right, but larger chips fit.")

    prompt = "A player is leaving. Colour up these chips from the rack."
    return replace(
        ask_build(scene, prompt, value, house),
        grade=grade,
        spoken=_values(tidy),
        working=proof(chips, house),
        solution=None,
        effort=_effort(scene) + 10 * len(tidy),
        code="colour-up",
    )


def _cut_stack(maker: Maker) -> Ask:
    house = maker.house
    about = maker.case("size", "pile", "stack")
    wanted = maker.case(*sorted({pile_size(chip, house) for chip in house.chips}))
    chip = maker.pick([chip for chip in house.chips if pile_size(chip, house) == wanted])
    scene, rule = Scene(stacks=((chip,),)), f"{chip.short}s are cut in piles of {wanted}"
    if about == "size":
        prompt = "You cut a stack of these chips. How many go in each pile?"
        return ask_count(scene, prompt, wanted, rule, code="pile-size", effort=50)
    if about == "pile":
        prompt = "You cut a stack of these chips. What is one pile worth?"
        steps = f"{rule}: {_values((chip,) * wanted)}"
        return ask_value(scene, prompt, chip * wanted, steps, house, code="pile-value", effort=50)
    prompt = "What is a full stack of these chips worth?"
    steps = f"A stack is {STACK} chips: {_values((chip,) * STACK)}"
    return ask_value(scene, prompt, chip * STACK, steps, house, code="full-stack", effort=50)


def _converts(bet: Money, house: House) -> bool:
    return bool(conversions(bet, bet, house))


def _natural_converts(bet: Money, house: House) -> bool:
    return bool(conversions(natural_pay(bet, house), bet, house))


def _conversion(maker: Maker) -> Ask:
    house = maker.house
    if maker.level > 1 and maker.case(True, False, False):
        scene = natural_scene(maker, _natural_converts)
    else:
        scene = winning_scene(maker, _bet_to_convert(maker))
    line = line_in_turn(scene, house)
    way = maker.pick(conversions(line.net, line.stake, house))
    return ask_value(
        replace(scene, caption=_handing_over(way)),
        "You pay this hand with a conversion. How much do you take back from the bet?",
        way.change,
        f"{working(line, house)}. Take back {way.handed.short} - {line.net.short} ="
        f" {way.change.short}",
        house,
        code="conversion",
        values={"handed": way.handed},
    )


def _bet_to_convert(maker: Maker) -> Money:
    """Each amount of change is as likely as another, or it would nearly always be one chip."""
    house = maker.house
    offered = bets_where(house, maker.level, _converts)
    changes = {bet: conversions(bet, bet, house)[0].change for bet in offered}
    change = maker.pick(sorted(set(changes.values())))
    return maker.pick([bet for bet in offered if changes[bet] == change])


def _handing_over(way: Conversion) -> str:
    return f"You hand over {way.handed // way.chip} x {way.chip.short}."


RECIPES = {
    "buy-in": Recipe(_buy_in, _takes_cash),
    "make-change": Recipe(_make_change, colours_up),
    "cut-stack": Recipe(_cut_stack),
    "prove-stack": Recipe(_prove),
    "colour-up": Recipe(_colour_up, colours_up),
    "conversion": Recipe(_conversion, some_bet(_converts)),
}
