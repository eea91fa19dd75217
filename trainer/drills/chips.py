"""Read a mixed stack, and build an amount from the rack."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from blackjack.chips import chips_text, tidy_chips
from blackjack.floor.colours import colour_rules
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.settlement import natural_pay
from blackjack.working import working
from trainer.drills.answers import read_chips
from trainer.drills.asking import as_settled, ask_value, grade_amount, line_in_turn, wager_name
from trainer.drills.bets import bets, natural_payable, some_bet
from trainer.drills.maker import Maker, Recipe, need
from trainer.drills.payouts import natural_scene
from trainer.drills.question import Ask, Grade, effort_for
from trainer.drills.scene import Scene, Stack

_RACK = 9  # one for each digit key
_STACK = 12
_STACKS = 4


def method(house: House) -> list[str]:
    return [
        "To read a stack, type its value. Work a colour at a time from the largest chip, which is"
        " at the bottom, and keep a running sum.",
        "To build an amount, take chips from the rack and press Enter. Any chips of the right"
        " value pass, but a dealer uses the largest that fit, then makes up the rest.",
        f"The chips here are {', '.join(chip.short for chip in house.chips)}.",
        *colour_rules(house),
    ]


def chips_in_play(maker: Maker) -> list[Money]:
    """The chips that this level's bets are made of, and above the first level one larger."""
    chips = maker.house.chips
    largest = max(bets(maker.house, maker.level), default=chips[-1])
    usual = [chip for chip in chips if chip <= largest] or list(chips[:1])
    if maker.level == 1:
        return [chip for chip in usual if chip % 100 == 0] or usual
    return list(chips[: len(usual) + 1])


def _mixed_stack(maker: Maker) -> Stack:
    in_play = chips_in_play(maker)
    colours = maker.rng.sample(in_play, min(maker.size((2, 2), (3, 3), (4, 5)), len(in_play)))
    most = maker.by_level(3, 4, 4) if len(colours) > 1 else _STACK
    stack = [chip for chip in colours for _ in range(maker.rng.randint(1, most))]
    need(len(stack) <= _STACK)
    return tuple(sorted(stack, reverse=True))


def _read(maker: Maker) -> Ask:
    stack = _mixed_stack(maker)
    value = sum(stack, ZERO)

    by_colour = " + ".join((chip * count).short for chip, count in Counter(stack).items())
    steps = " = ".join(dict.fromkeys((chips_text(stack), by_colour, value.short)))
    scene, effort = Scene(stacks=(stack,)), effort_for(len(stack), usual=8)
    prompt = "What is this stack worth?"
    return ask_value(scene, prompt, value, steps, maker.house, code="stack", effort=effort)


def ask_build(
    scene: Scene,
    prompt: str,
    due: Money,
    house: House,
    judge: Callable[[Money], Grade] | None = None,
) -> Ask:
    """`judge` grades the value of the chips taken, where a wrong one may have a name."""
    tidy = tidy_chips(due, house.chips) or ()
    need(fits_the_felt(due, house))
    spare = [chip for chip in house.chips if chip not in tidy]
    rack = tuple(sorted([*set(tidy), *spare][:_RACK]))

    def grade(text: str) -> Grade | None:
        taken = read_chips(text, house.chips)
        if taken is None:
            return None
        built = sum(taken, ZERO)
        graded = judge(built) if judge else Grade(built == due, str(built))
        if graded.correct and len(taken) > len(tidy):
            return graded._replace(note=f"Tidier: {chips_text(tidy)}.")
        return graded

    stacks = tuple(tidy[start : start + _STACK] for start in range(0, len(tidy), _STACK))
    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(due),
        spoken=due.short,
        working=f"In chips, that is {chips_text(tidy)}" if len(tidy) > 1 else "One chip makes it",
        grade=grade,
        rack=rack,
        hint="chips from the rack",
        solution=replace(scene, stacks=stacks),
        effort=effort_for(len(tidy), usual=4),
    )


def fits_the_felt(amount: Money, house: House) -> bool:
    if amount > house.chips[-1] * _STACK * _STACKS:
        return False
    tidy = tidy_chips(amount, house.chips) or ()
    return 0 < len(tidy) <= _STACK * _STACKS and len(set(tidy)) <= _RACK


def _build_amount(maker: Maker) -> Ask:
    due = sum(_mixed_stack(maker), ZERO)
    prompt = f"Build {due.short} from the rack."
    ask = ask_build(Scene(), prompt, due, maker.house)
    return replace(ask, code="build", values={"amount": due})


def _buildable(bet: Money, house: House) -> bool:
    return natural_payable(bet, house) and fits_the_felt(natural_pay(bet, house), house)


def _build_payout(maker: Maker) -> Ask:
    house, scene = maker.house, natural_scene(maker, _buildable)
    line, scene = line_in_turn(scene, house), as_settled(scene, house)
    prompt = f"Pay {wager_name(scene)} from the rack, without the stake."
    ask = ask_build(
        scene, prompt, line.net, house, lambda built: grade_amount(built, line.net, line, house)
    )
    steps = f"{working(line, house)}. {ask.working}"
    return replace(ask, working=steps, effort=ask.effort + 35, code="pay")


RECIPES = {
    "read-stack": Recipe(_read),
    "build-amount": Recipe(_build_amount),
    "build-payout": Recipe(_build_payout, some_bet(_buildable)),
}
