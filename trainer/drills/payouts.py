"""Type what is paid, or for a surrender what is taken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement

from blackjack.actions import Action, is_free, refusal
from blackjack.cards import RANKS, cards
from blackjack.describe import Topic, rules
from blackjack.floor.tokes import TOKE, toke_rules
from blackjack.hand import TWENTY_ONE, standing
from blackjack.house import House
from blackjack.money import ZERO, Money, at_odds, money
from blackjack.settlement import Line, Outcome, natural_pay
from blackjack.working import natural_working
from trainer.drills.asking import (
    as_settled,
    ask_amount,
    is_taken,
    line_in_turn,
    marked_line,
    player_name,
    wager_name,
)
from trainer.drills.bets import (
    any_amount,
    natural_payable,
    payable,
    scale,
    some_bet,
    surrender_payable,
)
from trainer.drills.hands import (
    beaten_dealer,
    doubled_hand,
    idle_dealer,
    in_any_order,
    insured,
    insures,
    rescued_hand,
    split_ace_and_ten,
    splits,
)
from trainer.drills.maker import (
    Maker,
    Recipe,
    Redeal,
    Want,
    hard,
    hits,
    need,
    points,
    twenty_one,
)
from trainer.drills.pay_lines import bonus_hand, up_card_for
from trainer.drills.question import Ask, effort_for
from trainer.drills.scene import Scene, SceneHand
from trainer.drills.tokes import ask_toke, some_toke, tokes_arise, with_toke

_Fits = Callable[[Money, House], bool]
_TWO_CARDS = list(combinations_with_replacement(cards("A 2 3 4 5 6 7 8 9 K"), 2))
_BY_COLOUR = {
    Fraction(3, 2): "For a blackjack, pay the bet and half again. By colour, each red 5 pays 7.50"
    " and two pay 15; each green 25 pays 37.50 and two pay 75; each black 100 pays 150.",
    Fraction(6, 5): "For a blackjack by colour, each pink 2.50 pays 3, each red 5 pays 6, each"
    " green 25 pays 30 and each black 100 pays 120.",
}


def method(house: House) -> list[str]:
    by_colour = _BY_COLOUR.get(house.blackjack_pays, "")
    examples = [f"{natural_working(money(bet), house)}." for bet in (35, 18)]
    paragraphs = [
        "Type the winnings without the stake, and press Enter. For a surrender, type what you"
        " take. 37.5, 37,50 and $37.50 are all the same.",
        " ".join(rules(house, Topic.PAYOUTS)),
        " ".join([by_colour, *examples]).strip() if house.blackjack_pays != 1 else "",
        " ".join(rules(house, Topic.BONUSES)),
        " ".join(rules(house, Topic.LAMMERS)),
        " ".join(rules(house, Topic.SURRENDER)) if house.rescue != "none" else "",
        " ".join(toke_rules(house)[1:]),
    ]
    return list(filter(None, paragraphs))


def ask_payout(scene: Scene, line: Line, house: House) -> Ask:
    what, who, hand = wager_name(scene), player_name(scene), line.hand
    if line.outcome is Outcome.EVEN_MONEY:
        prompt = f"{who} takes even money. What do you pay, without the stake?"
    elif hand and hand.surrendered and hand.double:
        prompt = f"{who} takes a rescue. How much do you take?"
    elif hand and hand.surrendered:
        prompt = f"{who} surrenders. How much do you take?"
    elif is_taken(line) and hand and hand.free:
        prompt = f"How much money do you take from {what}? (0 if none)"
    elif is_taken(line):
        prompt = f"How much do you take from {what}?"
    else:
        prompt = f"What do you pay on {what}, without the stake?"
    shown = len(scene.seat(scene.turn or 1).hands[scene.turn_hand].cards) + len(scene.dealer)
    return ask_amount(scene, line, house, prompt, effort=effort_for(shown, usual=5))


def ask_split_loss(scene: Scene, lines: Sequence[Line], house: House) -> Ask:
    """A house's rule says what a split box loses to a blackjack, not from which of its hands."""
    stake, net = sum((one.stake for one in lines), ZERO), sum((one.net for one in lines), ZERO)
    whose = f"seat {scene.turn}'s" if len(scene.seats) > 1 else "the"
    prompt = f"You have blackjack. How much do you take in all from {whose} split hands still out?"
    if house.switch:
        hand = scene.seat(scene.turn or 1).hands[scene.turn_hand]
        prompt += f" (Only those of hand {hand.spot + 1}.)"
    ask = ask_amount(scene, lines[0]._replace(stake=stake, net=net, hand=None), house, prompt)
    return replace(ask, code="split-loss")


def payout_skill(line: Line, house: House) -> str:
    """The skill whose questions are most like this line."""
    hand = line.hand
    if hand is None:
        return "insurance-payout"
    if line.paid_on and _has_bonus_odds(house):
        return "bonus-payout"
    if line.outcome is Outcome.BLACKJACK:
        if _needs_rounding(hand.bet, house):
            return "natural-rounding"
        return "natural-even-bet" if _round_bet(hand.bet, house) else "natural-odd-bet"
    kinds = {
        "rescue-cost": line.code == "rescue",
        "lammer-payout": hand.free,
        "surrender-half": hand.surrendered,
        "even-money": hand.even_money,
        "double-payout": hand.double,
        "split-21": hand.split and hand.standing.points == TWENTY_ONE,
        "split-payout": hand.split,
    }
    return next((skill for skill, fits in kinds.items() if fits), "plain-win")


def _ask(maker: Maker, scene: Scene) -> Ask:
    house, line = maker.house, line_in_turn(scene, maker.house)
    need(payable(house, line.net) and (line.net or is_taken(line)))
    if line.hand and not line.hand.standing.bust:
        scene = as_settled(scene, house)
    return ask_payout(scene, line, house)


def _won(maker: Maker, *hands: SceneHand, index: int = 0) -> Scene:
    """A scene in which the marked hand wins 1:1."""
    scene = maker.heads_up(beaten_dealer(maker, hands[index]), *hands, turn_hand=index)
    line = marked_line(scene, maker.house)
    need(isinstance(line, Line) and line.net == line.stake and not line.prize)
    return scene


def winning_scene(maker: Maker, bet: Money) -> Scene:
    want = maker.case(twenty_one, points(18, 20))
    held = maker.player_hand(maker.size((3, 3), (3, 4), (3, 5)), want)
    return _won(maker, SceneHand(held, bet, actions=hits(held)))


def _plain_win(maker: Maker) -> Ask:
    return _ask(maker, winning_scene(maker, maker.bet(any_amount)))


def _needs_rounding(bet: Money, house: House) -> bool:
    exact = at_odds(bet, house.blackjack_pays)
    return natural_payable(bet, house) and natural_pay(bet, house) != exact


def _round_bet(bet: Money, house: House) -> bool:
    is_round = bet % (1000 * scale(house)) == 0
    return is_round and natural_payable(bet, house) and not _needs_rounding(bet, house)


def _odd_bet(bet: Money, house: House) -> bool:
    other_kind = _round_bet(bet, house) or _needs_rounding(bet, house)
    return natural_payable(bet, house) and not other_kind


def natural_scene(maker: Maker, fits: _Fits) -> Scene:
    hand = SceneHand(maker.natural(), maker.bet(fits))
    need(not standing(hand.cards, house=maker.house).bonuses)
    return maker.heads_up(idle_dealer(maker, hand), hand)


def _natural(fits: _Fits) -> Recipe:
    return Recipe(lambda maker: _ask(maker, natural_scene(maker, fits)), some_bet(fits))


def _for_less(maker: Maker) -> bool:
    return maker.level > 1 and maker.case(True, False)


def _winning_double(maker: Maker) -> Scene:
    bet = maker.bet(any_amount)
    return _won(maker, doubled_hand(maker, bet, points(13, TWENTY_ONE), for_less=_for_less(maker)))


def _double(maker: Maker) -> Ask:
    return _ask(maker, _winning_double(maker))


def _split_hands(
    maker: Maker, want: Want, *, doubles: bool, on: Want | None = None
) -> tuple[SceneHand, SceneHand]:
    """The hand to ask about, and the other hand of its split."""
    bet, kept = maker.bet(any_amount), maker.pair(maker.rng.randint(2, 9))
    if doubles and maker.house.double_after_split:
        marked = doubled_hand(maker, bet, want, kept=kept[:1], on=on, for_less=_for_less(maker))
    else:
        held = maker.player_hand(maker.size((2, 3), (2, 3), (3, 4)), want, start=kept[:1])
        marked = maker.split_hand(held, bet)
    other = maker.finished_player(maker.rng.randint(2, 3), points(13, 24), start=kept[1:])
    return marked, maker.split_hand(other, bet)


def _split(maker: Maker) -> Ask:
    pair = _split_hands(maker, points(17, TWENTY_ONE), doubles=maker.case(True, False))
    hands, index = in_any_order(maker, *pair)
    return _ask(maker, _won(maker, *hands, index=index))


def _split_21(maker: Maker) -> Ask:
    hands, index = split_ace_and_ten(maker, maker.bet(any_amount))
    return _ask(maker, _won(maker, *hands, index=index))


def _bonus(maker: Maker) -> Ask:
    house = maker.house
    # A line that pays 1:1 comes up too, so that the trainee must look for the odds.
    bonus, doubles = maker.case(*house.bonuses), maker.case(False, False, False, maker.level > 1)
    hand = bonus_hand(maker, bonus, maker.bet(any_amount), doubled=doubles)
    up = up_card_for(maker, bonus.pattern)
    scene = maker.heads_up(beaten_dealer(maker, hand, up), hand)
    line = marked_line(scene, house)
    need(isinstance(line, Line) and line.net > 0 and (doubles or line.paid_on == bonus.name))
    return _ask(maker, scene)


def _has_bonus_odds(house: House) -> bool:
    return any(line.pays != 1 for line in house.bonuses) and some_bet(any_amount)(house)


def _lammers(maker: Maker) -> Ask:
    wins, kind = maker.case(True, False), maker.case("double", "double", "split", "both", "both")
    want = points(17, TWENTY_ONE) if wins else points(12, 18)
    hands: tuple[SceneHand, ...]
    if kind == "double":
        hands = (doubled_hand(maker, maker.bet(any_amount), want, on=hard(4, 20)),)
    else:
        need(splits(maker.house))
        hands = _split_hands(maker, want, doubles=kind == "both")[::-1]
    if wins:
        scene = _won(maker, *hands, index=len(hands) - 1)
    else:
        dealer = maker.finished_dealer(maker.size((2, 3), (2, 3), (3, 4)), points(19, TWENTY_ONE))
        scene = maker.heads_up(dealer, *hands, turn_hand=len(hands) - 1)
    need(scene.seats[0].hands[scene.turn_hand].free)
    return _ask(maker, scene)


def _gives_lammers(house: House) -> bool:
    doubles = (hand for hand in _TWO_CARDS if not refusal(Action.DOUBLE, hand, house))
    pairs = (hand for hand in _TWO_CARDS if hand[0] is hand[1] and 1 < hand[0].value < 10)
    free_doubles = house.free_double and any(is_free(Action.DOUBLE, one, house) for one in doubles)
    free_splits = splits(house) and any(is_free(Action.SPLIT, one, house) for one in pairs)
    return bool(free_doubles or free_splits) and some_bet(any_amount)(house)


def _rescue(maker: Maker) -> Ask:
    hand = rescued_hand(maker, maker.bet(any_amount))
    return _ask(maker, maker.heads_up(idle_dealer(maker, hand), hand))


def _rescues(house: House) -> bool:
    return house.rescue != "none" and some_bet(any_amount)(house)


def _insurance(maker: Maker) -> Ask:
    dealer = maker.card(1), maker.card(10)
    return _ask(maker, insured(maker, maker.player_hand(2, points(17, 20)), dealer))


def _even_money(maker: Maker) -> Ask:
    hand = SceneHand(maker.natural(), maker.bet(any_amount), actions=(Action.EVEN_MONEY,))
    return _ask(maker, maker.heads_up(maker.showing(maker.card(1)), hand))


def _surrender(maker: Maker) -> Ask:
    held = maker.player_hand(2, hard(14, 17))
    hand = SceneHand(held, maker.bet(surrender_payable), actions=(Action.SURRENDER,))
    scene = maker.heads_up(idle_dealer(maker, hand), hand)
    need(scene.up.value not in range(2, 8) or maker.house.surrender_against != RANKS)
    need(not refusal(Action.SURRENDER, held, maker.house, up=scene.up))
    return _ask(maker, scene)


def _toke(maker: Maker) -> Ask:
    dropped, result = maker.case(True, False), maker.case("win", "blackjack", "double", "any")
    if result == "win":
        scene = winning_scene(maker, maker.bet(any_amount))
    elif result == "blackjack":
        scene = natural_scene(maker, any_amount)
    elif result == "double":
        scene = _winning_double(maker)
    else:
        held = maker.player_hand(maker.size((2, 2), (2, 3), (3, 4)), points(17, 19))
        dealer = maker.finished_dealer(maker.size((2, 2), (2, 3), (3, 4)), points(18, 20))
        scene = maker.heads_up(dealer, maker.played(held))
    toke = some_toke(maker, line_in_turn(scene, maker.house))
    if toke is None:
        raise Redeal
    scene = with_toke(scene, 1, toke).marking(1, wager=TOKE)
    return ask_toke(scene, toke, maker.house, dropped=dropped)


def _allows(action: Action, held: str, fits: _Fits) -> Callable[[House], bool]:
    return lambda house: not refusal(action, cards(held), house) and some_bet(fits)(house)


def _splits_and_bets(house: House) -> bool:
    return splits(house) and some_bet(any_amount)(house)


RECIPES = {
    "plain-win": Recipe(_plain_win, some_bet(any_amount)),
    "natural-even-bet": _natural(_round_bet),
    "natural-odd-bet": _natural(_odd_bet),
    "natural-rounding": _natural(_needs_rounding),
    "double-payout": Recipe(_double, some_bet(any_amount)),
    "split-payout": Recipe(_split, _splits_and_bets),
    "split-21": Recipe(_split_21, _splits_and_bets),
    "insurance-payout": Recipe(_insurance, insures),
    "even-money": Recipe(_even_money, _allows(Action.EVEN_MONEY, "A K", any_amount)),
    "surrender-half": Recipe(_surrender, _allows(Action.SURRENDER, "10 6", surrender_payable)),
    "bonus-payout": Recipe(_bonus, _has_bonus_odds),
    "lammer-payout": Recipe(_lammers, _gives_lammers),
    "rescue-cost": Recipe(_rescue, _rescues),
    "toke-payout": Recipe(_toke, tokes_arise),
}
