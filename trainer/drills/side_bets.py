"""Type what a side bet pays."""

from dataclasses import replace
from functools import partial

from blackjack.cards import UNSEEN, Card, Cards
from blackjack.hand import UNDECIDED
from blackjack.house import House
from blackjack.money import odds_text
from blackjack.settlement import Line, settle_side_bet
from blackjack.side_bets import SIDE_BETS, paying_line
from blackjack.unknown import Unknown
from trainer.drills.asking import ask_amount, named
from trainer.drills.maker import Maker, Recipe, points
from trainer.drills.side_bet_deals import deal_for, stakes, winning_lines
from trainer.question import Ask, effort_for
from trainer.scene import Scene, Wager
from trainer.skills import LEVELS, side_bet_skill

_RULES = {
    "perfect_pairs": "A pair is of one rank, so a king and a ten is none. Perfect is one suit,"
    " coloured is one colour.",
    "21_plus_3": "The two cards and the up card. A-2-3 and Q-K-A are straights, K-A-2 is not, and"
    " a pair counts for nothing.",
    "lucky_ladies": "Any 20, an ace and a nine too. Matched is one rank and suit; queens is two"
    " queens of hearts.",
}


def method(house: House) -> list[str]:
    tables = [
        f"{SIDE_BETS[name].title}: "
        + ", ".join(f"{line.replace('_', ' ')} {odds_text(odds)}" for line, odds in table)
        + f". {_RULES.get(name, '')}".rstrip()
        for name, table in house.side_bets
    ]
    return [
        "Type the winnings without the stake, or 0 if the bet loses. Only the best line pays, on"
        " the first two cards as dealt, whatever happens to the hand.",
        *tables,
    ]


def ask_side_bet(scene: Scene, line: Line, first_two: Cards, house: House) -> Ask:
    side_bet = SIDE_BETS[line.wager]
    deciding = named(first_two) + f" with {named((scene.up,))} up" * side_bet.uses_up_card
    # Among several seats, or after a split, the cards that decide it are not plain to see.
    where = f" of seat {scene.turn}, dealt {deciding}" * (len(scene.all_cards) > 4)
    prompt = f"{side_bet.title} for {line.stake.short}{where}: what do you pay? (0 if it loses)"
    effort = effort_for(2 + side_bet.uses_up_card, usual=2)
    ask = ask_amount(scene, line, house, prompt, effort=effort)
    if line.paid_on is None:
        reason = f"{deciding} makes no line of {side_bet.title}. {_RULES.get(line.wager, '')}"
        return replace(ask, working=reason.rstrip(". "))
    return replace(ask, working=f"{deciding}: {ask.working}")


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
