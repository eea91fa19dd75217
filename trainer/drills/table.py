"""Deal a whole round. Mixed with the other drills, a question is one step of a round."""

from dataclasses import replace
from functools import partial

from blackjack.dealer import Move
from blackjack.describe import Topic, rules
from blackjack.floor.tokes import Toke
from blackjack.hand import is_natural
from blackjack.house import House
from blackjack.money import ZERO
from blackjack.procedure import Duty, opening_duties
from blackjack.table import Round
from trainer.drills.bets import any_amount, some_bet
from trainer.drills.maker import Maker, Recipe, need
from trainer.drills.question import Ask
from trainer.drills.requests import ALLOW
from trainer.drills.rounds import deal_round
from trainer.drills.side_bet_deals import side_bets_offered
from trainer.drills.skills import SKILLS
from trainer.drills.table_felt import TableStep
from trainer.drills.table_steps import round_steps
from trainer.drills.tokes import some_toke, tokes_arise

# Left to the cards, these would be right most of the time.
_USUAL_ANSWERS = {
    "offer-and-check": Duty.PLAY.value,
    "table-requests": ALLOW.label,
    "table-drawing": Move.STAND.value,
    "table-tokes": str(ZERO),
}


def method(house: House) -> list[str]:
    return [
        " ".join(rules(house, Topic.DEAL, Topic.OPENING, Topic.SWITCH)),
        " ".join(rules(house, Topic.PROCEDURE)),
        "Allow or refuse what is asked. When the players have finished, draw your own hand, calling"
        " its total. To settle, pay, take or push, then type what you pay. A wrong step is put"
        " right and the round goes on.",
    ]


def whole_round(maker: Maker, seats: int | None = None) -> list[TableStep]:
    dealt = deal_round(maker, seats or _seats(maker, (1, 3), (3, 5), (5, 7)))
    return round_steps(dealt, maker.rng, tokes=_tokes(maker, dealt, maker.by_level(0, 0.15, 0.15)))


def _seats(maker: Maker, *ranges: tuple[int, int]) -> int:
    """In Switch each has two hands, so half as many make as long a round."""
    seats = maker.size(*ranges)
    return (seats + 1) // 2 if maker.house.switch else seats


def _tokes(maker: Maker, dealt: Round, share: float) -> dict[int, Toke]:
    """Bets for the dealer, on about this share of the seats."""
    if not share or not tokes_arise(maker.house):
        return {}
    boxes = [box for box in dealt.boxes if maker.rng.random() < share]
    tokes = {box.seat: some_toke(maker, dealt.ledger(box).lines[0]) for box in boxes}
    return {seat: toke for seat, toke in tokes.items() if toke}


def _one_step(skill: str, maker: Maker) -> Ask:
    usual, dealt = maker.case(True, False), deal_round(maker, _seats(maker, (3, 3), (4, 5), (5, 6)))
    # Writing a round's steps is the slow part, so first pass over a round that cannot serve.
    need(usual or _may_be_unusual(skill, dealt))
    tokes = _tokes(maker, dealt, 0.6 if skill == "table-tokes" else 0)
    steps = round_steps(dealt, maker.rng, 1 if skill == "table-requests" else 0, tokes)
    asks = [step.ask for step in steps if step.skill == skill]
    if skill in _USUAL_ANSWERS:
        asks = [ask for ask in asks if (ask.expected == _USUAL_ANSWERS[skill]) == usual]
    # Each answer is as likely as another, however often a round repeats it.
    expected = maker.pick(sorted({ask.expected for ask in asks}))
    return replace(maker.pick([ask for ask in asks if ask.expected == expected]), frames=())


def _may_be_unusual(skill: str, dealt: Round) -> bool:
    if skill == "offer-and-check":
        natural = is_natural(dealt.dealer_cards)
        return opening_duties(dealt.up, dealt.house, dealer_natural=natural) != [Duty.PLAY]
    return skill != "table-drawing" or len(dealt.dealer_cards) > 1 + dealt.house.hole_card


def _arises(skill: str, house: House) -> bool:
    if skill == "table-tokes":
        return tokes_arise(house)
    has_wagers = skill != "table-side-bets" or bool(side_bets_offered(house))
    return has_wagers and some_bet(any_amount)(house)


RECIPES = {
    name: Recipe(partial(_one_step, name), partial(_arises, name))
    for name, skill in SKILLS.items()
    if skill.drill == "table"
}
