"""Read a hand signal, and know what to call out and what needs the floor's approval."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from blackjack.actions import Action, refusal
from blackjack.cards import UNSEEN, Cards
from blackjack.chips import tidy_chips
from blackjack.floor.calls import (
    FloorCall,
    Thresholds,
    call_rules,
    for_bets,
    for_cash,
    for_colour,
    play_call,
    unusual_plays,
)
from blackjack.floor.cash import cut
from blackjack.floor.settings import Response
from blackjack.floor.signals import (
    decision,
    explain_decision,
    gesture,
    shows_cards,
    signal_rules,
    signals,
)
from blackjack.house import House
from blackjack.money import ZERO, Money, round_up
from trainer.drills.asking import ask_choice
from trainer.drills.bets import bets, payable
from trainer.drills.cash import MOST_NOTES, colour_coming_in, colours_up
from trainer.drills.maker import Maker, Recipe, hard, need, soft
from trainer.drills.question import Ask, Choice
from trainer.drills.scene import Scene, SceneHand, Seat

_RESPONSES = {
    Response.NONE: Choice("n", "no call"),
    Response.CALL: Choice("c", "call it out"),
    Response.APPROVAL: Choice("w", "wait for approval"),
}
_ASK_AGAIN = Choice("a", "ask for a signal")
_WORDS = {
    Action.HIT: ("Hit me", "Card, please", "One more"),
    Action.STAND: ("I stand", "I'll stay", "No more"),
    Action.DOUBLE: ("Double", "Double down"),
    Action.SPLIT: ("Split", "Split them"),
    Action.SURRENDER: ("Surrender", "I surrender"),
}
_MISTAKEN_FOR = {
    Action.HIT: Action.STAND,
    Action.STAND: Action.HIT,
    Action.DOUBLE: Action.HIT,
    Action.SPLIT: Action.DOUBLE,
    Action.SURRENDER: Action.STAND,
}

_Amounts = dict[Response, list[Money]]


def method(house: House) -> list[str]:
    return [" ".join(signal_rules(house)), " ".join(call_rules(house))]


def _deciding(maker: Maker, play: Action, held: Cards, *, shown: bool = True) -> Scene:
    """A player who may make this play on these cards."""
    up = maker.card(1, 9, 10) if play is Action.SURRENDER else maker.card(*range(2, 11))
    need(not refusal(play, held, maker.house, ace_up=up.is_ace, up=up))
    scene = maker.heads_up(maker.showing(up), maker.played(held))
    return scene if shown else scene.with_hand(1, 0, cards=(UNSEEN, UNSEEN))


def _cards_for(maker: Maker, play: Action) -> Cards:
    """Cards that would suit another play too, so that only the signal tells."""
    if play in (Action.DOUBLE, Action.SPLIT) and maker.rng.random() < 0.6:
        return maker.pair(5)
    if play is Action.SPLIT:
        return maker.pair(maker.rng.randint(2, 9))
    return maker.player_hand(2, hard(9, 11) if play is Action.DOUBLE else hard(13, 16))


def _hand_signal(maker: Maker) -> Ask:
    house, own = maker.house, signals(maker.house)
    ways = ("signal", "signal", "both", "word"), ("signal", "both", "both", "word", "at odds")
    way = maker.case(*ways[maker.level > 1])
    play = maker.case(*own)
    signal = None if way == "word" else own[play]
    said = {"signal": None, "at odds": _MISTAKEN_FOR[play]}.get(way, play)
    shown = house.deal == "face-up" or (signal is not None and shows_cards(play, house))
    scene = _deciding(maker, play, _cards_for(maker, play), shown=shown)
    if said is None:
        event = f"The player {gesture(own[play], house)}."
    elif signal is None:
        event = f'The player says "{maker.pick(_WORDS[said])}", and their hands do not move.'
    else:
        event = f'The player {gesture(signal, house)}, saying "{maker.pick(_WORDS[said])}".'
    choices = {one: Choice(one.value.lower(), one.word) for one in own}
    decided = decision(signal, said, house)
    return ask_choice(
        scene,
        f"{event} What do you do?",
        [*choices.values(), _ASK_AGAIN],
        _ASK_AGAIN if decided is None else choices[decided],
        explain_decision(signal, said, house),
        effort=125,
        code="signal",
        values={"signal": signal, "said": said},
    )


def _ask_call(
    scene: Scene,
    event: str,
    call: FloorCall,
    code: str,
    values: Mapping[str, Any] | None = None,
    effort: int = 100,
) -> Ask:
    prompt, right = f"{event} What does the floor need from you?", _RESPONSES[call.response]
    choices = [*_RESPONSES.values()]
    return ask_choice(
        scene, prompt, choices, right, call.explanation, effort=effort, code=code, values=values
    )


def _reminded(maker: Maker, scene: Scene, limits: Thresholds) -> Scene:
    return replace(scene, caption=limits.rule) if maker.level == 1 else scene


def _near(limits: Thresholds, step: Money) -> set[Money]:
    """Each threshold, the amounts just either side of it, and some further off."""
    marks = [round_up(mark, step) for mark in (limits.call_from, limits.approve_from) if mark]
    close = {mark + step * count for mark in marks for count in range(-3, 3)}
    far = {round_up(mark * fifths // 5, step) for mark in marks for fifths in range(1, 9)}
    return {amount for amount in close | far if amount > 0}


def _by_response(amounts: Iterable[Money], limits: Thresholds, house: House) -> _Amounts:
    found: _Amounts = {}
    for amount in sorted(amounts):
        if payable(house, amount):
            found.setdefault(limits.response(amount), []).append(amount)
    return found


@lru_cache(maxsize=256)
def _buy_ins(house: House) -> _Amounts:
    limits, notes = for_cash(house), house.floor.notes
    near = {amount for note in notes for amount in _near(limits, note)}
    return _by_response(near, limits, house)


@lru_cache(maxsize=256)
def _bets(house: House, level: int = 1) -> _Amounts:
    limits = for_bets(house)
    steps = [chip for chip in house.chips if chip % 500 == 0][:1] or house.chips[:1]
    near = _near(limits, steps[0]) | set(bets(house, level))
    return _by_response(filter(house.takes_bet, near), limits, house)


def _a_choice(amounts: Callable[[House], _Amounts]) -> Callable[[House], bool]:
    return lambda house: len(amounts(house)) > 1


def _call_cash(maker: Maker) -> Ask:
    house, limits = maker.house, for_cash(maker.house)
    amount = maker.pick(maker.case(*_buy_ins(house).values()))
    notes: tuple[Money, ...] = ()
    if amount <= house.floor.notes[-1] * MOST_NOTES:
        notes = tidy_chips(amount, house.floor.notes) or ()
    if not 0 < len(notes) <= MOST_NOTES:
        scene, event = _reminded(maker, Scene(), limits), f"A player buys in for {amount.short}."
        return _ask_call(scene, event, limits.call(amount), "call-cash", {"amount": amount})
    scene = _reminded(maker, Scene(notes=notes), limits)
    event, effort = "A player buys in with this cash.", 90 + 10 * len(notes)
    return _ask_call(scene, event, limits.call(amount), "call-cash", effort=effort)


def _call_bet(maker: Maker) -> Ask:
    limits = for_bets(maker.house)
    bet = maker.pick(maker.case(*_bets(maker.house, maker.level).values()))
    scene = _reminded(maker, Scene(seats=(Seat(1, (SceneHand(bet=bet),)),), turn=1), limits)
    return _ask_call(scene, "The player puts out this bet.", limits.call(bet), "call-bet")


def _call_colour(maker: Maker) -> Ask:
    limits, chips = for_colour(maker.house), colour_coming_in(maker)
    call = limits.call(sum(chips, ZERO))
    need(call.response is maker.case(Response.CALL, Response.APPROVAL))
    scene = _reminded(maker, Scene(stacks=cut(chips, maker.house)), limits)
    return _ask_call(scene, "A player asks you to colour these up.", call, "call-colour", None, 150)


def _call_play(maker: Maker) -> Ask:
    play = maker.case(*unusual_plays(maker.house))
    unusual = maker.case(True, False)
    if play is Action.SPLIT:
        held = maker.pair(10 if unusual else maker.pick((1, 7, 8, 9, 9)))
    elif play is Action.DOUBLE:
        want = hard(12, 14) if unusual else maker.pick((hard(10, 11), soft(13, 19)))
        held = maker.player_hand(2, want)
    else:
        want = hard(17, 18) if unusual else maker.pick((hard(15, 16), soft(17, 18)))
        held = maker.player_hand(maker.size((2, 2), (2, 3), (3, 4)), want)
    scene, call = _deciding(maker, play, held), play_call(play, held, maker.house)
    event = f"The player signals to {play.word}."
    return _ask_call(scene, event, call, "call-play", {"action": play})


def _calls_a_play(house: House) -> bool:
    return any(response is not Response.NONE for response in unusual_plays(house).values())


RECIPES = {
    "hand-signal": Recipe(_hand_signal),
    "call-cash": Recipe(_call_cash, _a_choice(_buy_ins)),
    "call-bet": Recipe(_call_bet, _a_choice(_bets)),
    "call-colour": Recipe(_call_colour, colours_up),
    "call-play": Recipe(_call_play, _calls_a_play),
}
