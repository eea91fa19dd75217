"""Type what is paid, or for a surrender what is taken."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from blackjack.actions import Action, double_stake_refusal, refusal
from blackjack.cards import cards
from blackjack.floor.tokes import TOKE, toke_rules
from blackjack.hand import TWENTY_ONE
from blackjack.house import House
from blackjack.money import ZERO, Money, at_odds, money, odds_text
from blackjack.settlement import Line, Outcome, natural_pay
from blackjack.working import natural_working
from trainer.drills.asking import ask_amount, line_in_turn, player_name, wager_name
from trainer.drills.bets import (
    any_amount,
    insurance_stakes,
    less_than,
    natural_payable,
    scale,
    some_bet,
    surrender_payable,
)
from trainer.drills.hands import (
    beaten_dealer,
    doubled,
    idle_dealer,
    in_any_order,
    insured,
    split_ace_and_ten,
    splits,
)
from trainer.drills.maker import Maker, Recipe, Redeal, hard, hits, need, points
from trainer.drills.question import Ask, effort_for
from trainer.drills.scene import Scene, SceneHand
from trainer.drills.tokes import ask_toke, some_toke, tokes_arise, with_toke

_Fits = Callable[[Money, House], bool]
_BY_COLOUR = {
    Fraction(3, 2): ": the bet, and half again. By colour, each red 5 pays 7.50 and two pay 15;"
    " each green 25 pays 37.50 and two pay 75; each black 100 pays 150.",
    Fraction(6, 5): ". By colour, each pink 2.50 pays 3, each red 5 pays 6, each green 25 pays 30"
    " and each black 100 pays 120.",
}


def method(house: House) -> list[str]:
    odds = house.blackjack_pays
    how = _BY_COLOUR.get(odds, ".")
    return [
        "Type the winnings without the stake, and press Enter. For a surrender, type what you"
        " take. 37.5, 37,50 and $37.50 are all the same.",
        f"A blackjack pays {odds_text(odds)}{how} What does not come out exactly is rounded"
        f" {house.rounding} to a multiple of {house.round_to.short}.",
        *(f"{natural_working(money(bet), house)}." for bet in (35, 18)),
        "Every other win pays 1:1, on the double too. That includes a drawn 21, and an ace and a"
        " ten after a split. Insurance pays 2:1 on its own stake.",
        *toke_rules(house)[1:2],
    ]


def ask_payout(scene: Scene, line: Line, house: House) -> Ask:
    what = wager_name(scene)
    if line.outcome is Outcome.EVEN_MONEY:
        prompt = f"{player_name(scene)} takes even money. What do you pay, without the stake?"
    elif line.hand and line.hand.surrendered:
        prompt = f"{player_name(scene)} surrenders. How much do you take?"
    elif line.net < 0:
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
    ask = ask_amount(scene, lines[0]._replace(stake=stake, net=net, hand=None), house, prompt)
    return replace(ask, code="split-loss")


def payout_skill(line: Line, house: House) -> str:
    """The skill whose questions are most like this line."""
    hand = line.hand
    if hand is None:
        return "insurance-payout"
    if line.outcome is Outcome.BLACKJACK:
        if _needs_rounding(hand.bet, house):
            return "natural-rounding"
        return "natural-even-bet" if _round_bet(hand.bet, house) else "natural-odd-bet"
    kinds = {
        "surrender-half": hand.surrendered,
        "even-money": hand.even_money,
        "double-payout": hand.double,
        "split-21": hand.split and hand.standing.points == TWENTY_ONE,
        "split-payout": hand.split,
    }
    return next((skill for skill, fits in kinds.items() if fits), "plain-win")


def _ask(maker: Maker, scene: Scene) -> Ask:
    return ask_payout(scene, line_in_turn(scene, maker.house), maker.house)


def winning_scene(maker: Maker, bet: Money) -> Scene:
    want = maker.case(points(21), points(18, 20))
    held = maker.player_hand(maker.size((3, 3), (3, 4), (3, 5)), want)
    hand = SceneHand(held, bet, actions=hits(held))
    return maker.heads_up(beaten_dealer(maker, held), hand)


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
    return maker.heads_up(idle_dealer(maker, hand), hand)


def _natural(fits: _Fits) -> Recipe:
    return Recipe(lambda maker: _ask(maker, natural_scene(maker, fits)), some_bet(fits))


def _double_stake(maker: Maker, bet: Money) -> Money:
    less = [s for s in less_than(bet, maker.house) if not double_stake_refusal(bet, s, maker.house)]
    return maker.pick(less) if less and maker.level > 1 and maker.case(True, False) else bet


def _winning_double(maker: Maker) -> Scene:
    held, bet = doubled(maker, (), points(13, 21)), maker.bet(any_amount)
    hand = SceneHand(held, bet, _double_stake(maker, bet), (Action.DOUBLE,))
    return maker.heads_up(beaten_dealer(maker, held), hand)


def _double(maker: Maker) -> Ask:
    return _ask(maker, _winning_double(maker))


def _split(maker: Maker) -> Ask:
    bet, kept = maker.bet(any_amount), maker.pair(maker.rng.randint(2, 9))
    if maker.case(True, False) and maker.house.double_after_split:
        held = doubled(maker, kept[:1], points(17, 21), hands=2)
        marked = SceneHand(held, bet, _double_stake(maker, bet), (Action.SPLIT, Action.DOUBLE))
    else:
        held = maker.player_hand(maker.size((2, 3), (2, 3), (3, 4)), points(17, 21), start=kept[:1])
        marked = maker.split_hand(held, bet)
    other = maker.finished_player(maker.rng.randint(2, 3), points(13, 24), start=kept[1:])
    hands, index = in_any_order(maker, marked, maker.split_hand(other, bet))
    return _ask(maker, maker.heads_up(beaten_dealer(maker, held), *hands, turn_hand=index))


def _split_21(maker: Maker) -> Ask:
    hands, index = split_ace_and_ten(maker, maker.bet(any_amount))
    dealer = beaten_dealer(maker, hands[index].cards)
    return _ask(maker, maker.heads_up(dealer, *hands, turn_hand=index))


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
    need(scene.up.value not in range(2, 8))
    need(not refusal(Action.SURRENDER, held, maker.house, ace_up=scene.up.is_ace))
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
    "insurance-payout": Recipe(_insurance, some_bet(insurance_stakes)),
    "even-money": Recipe(_even_money, _allows(Action.EVEN_MONEY, "A K", any_amount)),
    "surrender-half": Recipe(_surrender, _allows(Action.SURRENDER, "10 6", surrender_payable)),
    "toke-payout": Recipe(_toke, tokes_arise),
}
