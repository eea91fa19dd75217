"""Type what a side bet pays."""

from dataclasses import replace
from functools import partial

from blackjack.cards import UNSEEN, Card, Cards
from blackjack.dealer import final_hand, natural_ends_round
from blackjack.describe import side_bet_rules
from blackjack.hand import UNDECIDED, is_natural, may_start_natural, total
from blackjack.house import House
from blackjack.patterns import Pattern, held
from blackjack.settlement import Line, settle_side_bet
from blackjack.side_bet_lines import Dealt, SideBet
from blackjack.side_bet_losses import why_side_bet_loses
from blackjack.side_bets import paying_line, side_bet
from blackjack.totals import completes_natural
from blackjack.unknown import Unknown
from blackjack.working import side_bet_sum
from support.text import count_of, sentence
from trainer.drills.asking import ask_amount, named, wager_name
from trainer.drills.maker import (
    Maker,
    Recipe,
    Redeal,
    bust,
    dealer_stands,
    hits,
    need,
)
from trainer.drills.question import Ask, effort_for
from trainer.drills.scene import Scene, SceneHand, Seat, Wager, box_of
from trainer.drills.side_bet_deals import (
    Deal,
    deal_for,
    hands_with_lammers,
    paying_lines,
    side_bets_offered,
    stakes,
)
from trainer.drills.skills import SKILLS, side_bet_skill


def method(house: House) -> list[str]:
    return [
        "Type the winnings without the stake, or 0 if the bet loses. Only the best line pays, on"
        " the cards as they were dealt, whatever happens to the hand.",
        *(" ".join(side_bet_rules(name, house)) for name in side_bets_offered(house)),
    ]


def ask_side_bet(scene: Scene, line: Line, opening: Cards, house: House) -> Ask:
    """`opening` is the seat's first cards as they were dealt."""
    bet, seat = side_bet(line.wager, house), scene.seat(scene.turn or 1)
    what = sentence(wager_name(scene))
    moved = len(scene.seats) > 1 or any(hand.actions for hand in seat.hands)
    both_show = len(scene.dealer) > 1 and UNSEEN not in scene.dealer
    if (bet.opening_cards and moved) or (bet.uses_up_card and both_show):
        # The cards that decide it are not plain to see.
        what += f", on {_cards_looked_at(bet, opening, scene.up)}"
    looked_at = bet.opening_cards + bet.uses_up_card + bet.on_dealer * len(scene.dealer)
    effort = effort_for(looked_at + bet.uses_lammers * len(seat.hands), usual=2)
    ask = ask_amount(scene, line, house, f"{what}: what do you pay? (0 if it loses)", effort=effort)
    working = side_bet_working(scene, line, opening, house)
    return replace(ask, working=working, code="side-bet", values={"opening": opening})


def side_bet_working(scene: Scene, line: Line, opening: Cards, house: House) -> str:
    """For the wager that the scene marks."""
    bet = side_bet(line.wager, house)
    parts = [_cards_looked_at(bet, opening, scene.up)]
    if bet.on_dealer:
        parts.append(f"your {named(scene.dealer)}")
    if bet.uses_lammers:
        parts.append(count_of(_lammers(scene.seat(scene.turn or 1)), "lammer"))
    shown = sentence(" and ".join(filter(None, parts)) or "this round")
    if line.paid_on and line.odds:
        made = bet.line(line.paid_on).said
        if bet in house.own_side_bets:
            made = f'the line "{made}"'
        pays = f"{made} pays {side_bet_sum(line.stake, line.odds)}"
        return f"{shown}: {pays}" if bet.sources else sentence(pays)
    count = _total_looked_at(bet, opening, scene)
    loses = f"{shown} is {count}, and loses" if count else f"{shown} loses"
    natural = UNSEEN not in scene.dealer and is_natural(scene.dealer)
    dealt = Dealt(opening, scene.up, natural, held(scene.dealer))
    return f"{loses}. {why_side_bet_loses(line.wager, dealt, house)}".strip()


def _cards_looked_at(bet: SideBet, opening: Cards, up: Card) -> str:
    own = named(opening[: bet.opening_cards])
    if not bet.uses_up_card:
        return own
    return f"{own} with {named((up,))} up" if own else f"{named((up,))} up"


def _total_looked_at(bet: SideBet, opening: Cards, scene: Scene) -> int | None:
    """The total that the commonest line asks about, if it asks about one."""
    pattern = bet.lines[-1].pattern
    cards = scene.dealer if pattern.cards == "dealer" else opening[: bet.opening_cards]
    if pattern.cards == "first-two+up":
        cards = (*opening[:2], scene.up)
    if UNSEEN in cards or not (pattern.total or pattern.hard_total):
        return None
    return total(cards).points if pattern.total else total(cards).low


def _lammers(seat: Seat) -> int:
    return sum(hand.free_bet + bool(hand.free_double) for hand in seat.hands)


def _make(skill: str, maker: Maker) -> Ask:
    house = maker.house
    name = maker.case(*_bets_of(skill, house))
    bet, wins = side_bet(name, house), maker.case(True, True, False)
    aim = maker.case(*paying_lines(name, house)) if wins else maker.pick(paying_lines(name, house))
    deal = deal_for(maker, aim.pattern, near_miss=not wins)
    if bet.uses_lammers:
        lammers = aim.pattern.lammers[0] if wins and aim.pattern.lammers else 0
        need(not deal.opening)
        seat = maker.seat(1, *hands_with_lammers(maker, lammers, maker.any_bet()))
        opening = box_of(seat).openings()[0]
    else:
        seat, opening = _seat_holding(maker, bet, deal.opening)
    dealer = deal.dealer or _dealer(maker, bet, deal, aim.pattern, opening)
    # The check of the down card would have ended the round before anyone played.
    ended = is_natural(dealer) and natural_ends_round(maker.up_card(dealer), house)
    need(not ended or not any(hand.actions for hand in seat.hands))
    wager = Wager.on(name, maker.pick(stakes(name, house, maker.level)), house)
    scene = Scene(dealer, (replace(seat, wagers=(wager,)),), maker.up_card(dealer), 1, 0, name)
    final = final_hand(dealer, None, house)
    paid_on = paying_line(
        name, opening, scene.up, is_natural(dealer), house, dealer=final, lammers=_lammers(seat)
    )
    if isinstance(paid_on, Unknown) or paid_on != (aim.name if wins else None):
        raise Redeal
    line = settle_side_bet(name, wager.stake, paid_on, UNDECIDED, house)
    return ask_side_bet(scene, line, opening, house)


def _seat_holding(maker: Maker, bet: SideBet, opening: Cards) -> tuple[Seat, Cards]:
    """The seat, and its opening cards with those added that the line left open."""
    stake, switch = maker.any_bet(), maker.house.switch
    wanted = 4 if switch else max(bet.opening_cards, 2)
    cards = (*opening, *(maker.card() for _ in range(wanted - len(opening))))
    if switch:
        return Seat(1, (SceneHand(cards[:2], stake), SceneHand(cards[2:], stake, spot=1))), cards
    need(maker.may_draw_to(cards))
    return Seat(1, (SceneHand(cards, stake, actions=hits(cards)),)), cards


def _dealer(maker: Maker, bet: SideBet, deal: Deal, aim: Pattern, opening: Cards) -> Cards:
    """The down card is shown only where it can change the pay."""
    house, up = maker.house, maker.card() if deal.up is UNSEEN else deal.up
    if aim.dealer_natural:
        need(may_start_natural(up))
        return maker.in_order(up, maker.card(completes_natural(up)))
    if bet.on_dealer:
        return maker.finished_dealer(3, maker.pick((bust, dealer_stands)))
    pays = partial(paying_line, bet.name, opening, up, house=house, lammers=1)
    if may_start_natural(up) and pays(True) != pays(False):
        dealer = maker.in_order(up, maker.card())
        need(not is_natural(dealer))
        return dealer
    return maker.showing(up)


def _bets_of(skill: str, house: House) -> list[str]:
    """A casino's own bets share one skill."""
    return [name for name in side_bets_offered(house) if side_bet_skill(name) == skill]


RECIPES = {
    name: Recipe(partial(_make, name), partial(_bets_of, name))
    for name, skill in SKILLS.items()
    if skill.drill == "side-bets"
}
