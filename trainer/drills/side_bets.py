"""Type what a side bet pays."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from blackjack.cards import UNSEEN, Card, Cards
from blackjack.hand import UNDECIDED, total
from blackjack.house import House
from blackjack.money import odds_text
from blackjack.settlement import Line, settle_side_bet
from blackjack.side_bets import SIDE_BETS, pay_table, paying_line
from blackjack.unknown import Unknown
from blackjack.working import odds_sum
from support.text import sentence
from trainer.drills.asking import ask_amount, named, wager_name
from trainer.drills.maker import Maker, Recipe, points
from trainer.drills.question import Ask, effort_for
from trainer.drills.scene import Scene, Wager
from trainer.drills.side_bet_deals import deal_for, stakes, winning_lines
from trainer.drills.skills import LEVELS, side_bet_skill

_RULES = {
    "perfect_pairs": "A pair is of one rank, so a king and a ten is no pair. Perfect is one"
    " suit, coloured is one colour.",
    "21_plus_3": "Use the two cards and the up card. A-2-3 and Q-K-A are straights, K-A-2 is not,"
    " and a pair counts for nothing.",
    "lucky_ladies": "An ace and a nine is 20 too. Matched is one rank and one suit.",
}


_LINE_NAMES = {
    "perfect": "a perfect pair",
    "coloured": "a coloured pair",
    "mixed": "a mixed pair",
    "suited_trips": "suited three of a kind",
    "straight_flush": "a straight flush",
    "trips": "three of a kind",
    "straight": "a straight",
    "flush": "a flush",
    "queens_dealer_natural": "two queens of hearts with a dealer blackjack",
    "queens": "two queens of hearts",
    "matched": "a matched 20",
    "suited": "a suited 20",
    "any": "any 20",
}


def _no_poker_hand(cards: Cards) -> str:
    ranks, said = {card.rank for card in cards}, "is no flush, straight or three of a kind"
    if ranks == {"K", "A", "2"}:
        return f"{said}: an ace is high or low, never in the middle"
    return f"{said}: a pair counts for nothing" if len(ranks) == 2 else said


_WHY_NOT: dict[str, Callable[[Cards], str]] = {
    "perfect_pairs": lambda cards: "is no pair: the two ranks must be the same",
    "21_plus_3": _no_poker_hand,
    "lucky_ladies": lambda cards: f"is {total(cards).points}, and only 20 pays",
}


def method(house: House) -> list[str]:
    tables = [
        f"{SIDE_BETS[name].title}: "
        + ", ".join(f"{_line_name(line)} ({odds_text(odds)})" for line, odds in table)
        + f". {_RULES.get(name, '')}".rstrip()
        for name, table in house.side_bets
    ]
    return [
        "Type the winnings without the stake, or 0 if the bet loses. Only the best line pays, on"
        " the first two cards as dealt, whatever happens to the hand.",
        *tables,
    ]


def ask_side_bet(scene: Scene, line: Line, first_two: Cards, house: House) -> Ask:
    what = sentence(wager_name(scene))
    if len(scene.all_cards) > 4:
        # Among several seats, or after a split, the cards that decide it are not plain to see.
        what += f", on {_deciding(line, first_two, scene.up)}"
    effort = effort_for(2 + SIDE_BETS[line.wager].uses_up_card, usual=2)
    ask = ask_amount(scene, line, house, f"{what}: what do you pay? (0 if it loses)", effort=effort)
    working = side_bet_working(line, first_two, scene.up, house)
    return replace(ask, working=working, code="side-bet", values={"first_two": first_two})


def side_bet_working(line: Line, first_two: Cards, up: Card, house: House) -> str:
    side_bet, shown = SIDE_BETS[line.wager], _deciding(line, first_two, up)
    if line.paid_on:
        odds = dict(pay_table(line.wager, house))[line.paid_on]
        made = _line_name(line.paid_on)
        return f"{shown}: {made} pays {odds_text(odds)}, so {odds_sum(line.stake, odds)}"
    cards = (*first_two, up)[: 2 + side_bet.uses_up_card]
    if line.wager not in _WHY_NOT or any(side_bet.lines_made(cards, False)):
        return f"{shown} makes no line that this house pays"
    return f"{shown} {_WHY_NOT[line.wager](cards)}"


def _deciding(line: Line, first_two: Cards, up: Card) -> str:
    if SIDE_BETS[line.wager].uses_up_card:
        return f"{named(first_two)} with {named((up,))} up"
    return named(first_two)


def _line_name(line: str) -> str:
    return _LINE_NAMES.get(line, line.replace("_", " "))


def _make(name: str, maker: Maker) -> Ask:
    house = maker.house
    wanted = maker.case(*winning_lines(name, house)) if maker.case(True, True, False) else None
    cards, natural = deal_for(maker, name, wanted)
    held, up = cards[:2], cards[2]
    scene = maker.heads_up(_dealer(maker, name, held, up, natural), maker.played(held))
    paid_on = paying_line(name, held, scene.up, natural, house)
    if isinstance(paid_on, Unknown):
        raise ValueError(paid_on.reason)
    stake = maker.pick(stakes(name, house, maker.level))
    scene = scene.with_seat(replace(scene.seats[0], wagers=(Wager(name, stake),)))
    line = settle_side_bet(name, stake, paid_on, UNDECIDED, house)
    return ask_side_bet(replace(scene, turn_wager=name), line, held, house)


def _dealer(maker: Maker, name: str, held: Cards, up: Card, natural: bool) -> Cards:
    """The whole of the dealer's hand is shown only where a blackjack would change the pay."""
    if natural:
        return maker.natural()
    if len({paying_line(name, held, up, either, maker.house) for either in (False, True)}) > 1:
        return maker.finished_dealer(2, points(17, 20))
    return maker.showing(maker.card() if up is UNSEEN else up)


def offered(name: str, house: House) -> bool:
    if house.pay_table(name) is None:
        return False
    return all(stakes(name, house, level) for level in LEVELS) and bool(winning_lines(name, house))


RECIPES = {
    side_bet_skill(name): Recipe(partial(_make, name), partial(offered, name)) for name in SIDE_BETS
}
