"""Pay, take or push."""

from collections.abc import Callable

from blackjack.actions import Action
from blackjack.cards import UNSEEN, Cards
from blackjack.dealer import STANDS_ON, natural_ends_round
from blackjack.describe import Topic, rules
from blackjack.hand import TWENTY_ONE, Total, is_natural, standing, total
from blackjack.house import House
from blackjack.money import ZERO
from blackjack.settlement import Line, Outcome, natural_pay
from support.text import sentence
from trainer.drills.asking import ask_choice, is_taken, line_in_turn, mistake_named, wager_name
from trainer.drills.bets import any_amount, some_bet
from trainer.drills.hands import insured, insures, split_ace_and_ten, splits
from trainer.drills.maker import (
    Maker,
    Recipe,
    bust,
    hard,
    longest_hand,
    need,
    points,
    stands_short_of_21,
    twenty_one,
    twenty_two,
)
from trainer.drills.pay_lines import bonus_cards, one_card_changed
from trainer.drills.question import Ask, Choice, effort_for
from trainer.drills.scene import Scene, SceneHand
from trainer.drills.totals import dealers_count, players_count

PAY, TAKE, PUSH = Choice("p", "pay"), Choice("t", "take"), Choice("u", "push")
# The catalogue's mistakes that get the result wrong, rather than the amount.
WRONG_RESULTS = frozenset(
    {"bust-paid", "push-paid", "push-taken", "loser-paid", "loser-left", "winner-taken",
     "winner-unpaid", "22-paid", "tie-pushed"}
)  # fmt: skip
_SKILL_OF_RULE = {
    "bonus": "bonus-outcome",
    "dealer-22": "dealer-22",
    "tie-loses": "tie-outcome",
    "natural-wins-tie": "tie-outcome",
}


def method(house: House) -> list[str]:
    return [
        "Press P to pay, T to take or U to push the marked bet. Hold your own total in mind, and"
        " count each hand against it.",
        " ".join(rules(house, Topic.OUTCOMES)),
    ]


def ask_outcome(scene: Scene, line: Line, house: House) -> Ask:
    hand = scene.seat(scene.turn or 1).hands[scene.turn_hand]

    def mistake(choice: Choice) -> str | None:
        natural = line.hand is not None and line.hand.standing.natural
        paid = natural_pay(line.stake, house) if natural else line.stake
        taken = line.hand.own if line.hand else line.stake
        return mistake_named(line, {PAY: paid, TAKE: -taken, PUSH: ZERO}[choice], house)

    return ask_choice(
        scene,
        f"{sentence(wager_name(scene))}: pay, take or push?",
        (PAY, TAKE, PUSH),
        PAY if line.net > 0 else TAKE if line.net < 0 or is_taken(line) else PUSH,
        _why(hand, scene.dealer, line, house),
        mistake=mistake,
        effort=effort_for(len(hand.cards) + len(scene.dealer), usual=4),
        code="outcome",
    )


def outcome_skill(line: Line) -> str:
    """The skill whose questions are most like this line."""
    if line.hand is None:
        return "insurance-outcome"
    player = line.hand.standing
    if line.code in _SKILL_OF_RULE:
        return _SKILL_OF_RULE[line.code]
    if player.natural or line.dealer.natural:
        return "natural-outcome"
    return "bust-outcome" if player.bust or line.dealer.bust else "compare-totals"


def _why(hand: SceneHand, dealer: Cards, line: Line, house: House) -> str:
    reason = sentence(line.reason)
    drawn_21 = line.dealer.points == TWENTY_ONE and not line.dealer.natural
    if line.hand is None:
        return f"{reason}: a drawn 21 is not one" if drawn_21 else reason
    if line.outcome is Outcome.BLACKJACK:
        reason = "A blackjack beats a drawn 21" if drawn_21 else "A blackjack wins"
        if line.dealer.natural:
            reason = "A player's blackjack wins here even against yours"
    elif line.outcome is Outcome.BONUS:
        made = next(bonus for bonus in house.bonuses if bonus.name == line.paid_on)
        reason = f"{sentence(made.said)} wins at once"
    elif is_taken(line) and not line.net:
        reason += ", so take its lammers"
    elif Action.SWITCH in hand.actions and is_natural(hand.cards) and not line.hand.split:
        reason = f"A switched ace and ten-value is only 21. {reason}"
    elif line.outcome is not Outcome.PUSH and not line.net:
        reason += ", and another hand of the split has lost that already"
    if len(dealer) < 2 or UNSEEN in (*hand.cards, *dealer):
        return reason
    player, own = players_count(hand, house), dealers_count(dealer, house)
    return f"Player {player.spoken}; dealer {own.spoken}. {reason}"


def _ask(maker: Maker, scene: Scene) -> Ask:
    return ask_outcome(scene, line_in_turn(scene, maker.house), maker.house)


def _against(maker: Maker, held: Cards, dealer: Cards) -> Ask:
    return _ask(maker, maker.heads_up(dealer, maker.played(held)))


def _beside_a_live_hand(maker: Maker, held: Cards, dealer: Cards) -> Ask:
    """The dealer does not draw for a bust or a blackjack alone. Switch has a second hand."""
    if maker.house.switch:
        return _against(maker, held, dealer)
    hands, turn = [maker.standing_hand(points(17, 20))], maker.rng.randint(1, 2)
    hands.insert(turn - 1, maker.played(held))
    return _ask(maker, maker.table(dealer, hands, turn))


def _apart(maker: Maker, gap: int, *sizes: tuple[int, int]) -> Ask:
    dealer_points = maker.rng.randint(STANDS_ON, TWENTY_ONE)
    need(not Total(dealer_points + gap).bust)
    dealer = maker.finished_dealer(maker.size(*sizes), points(dealer_points))
    held = maker.finished_player(maker.size(*sizes), points(dealer_points + gap))
    return _against(maker, held, dealer)


def _compare(maker: Maker) -> Ask:
    return _apart(maker, maker.case(1, 2, 1, -1, -2, -3, 0, 0), (2, 2), (2, 3), (3, 4))


def _long_tie(maker: Maker) -> Ask:
    # A hand as long as the house allows has won already.
    most = max(longest_hand(maker.house) - 1, 2)
    sizes = ((min(low, most), min(high, most)) for low, high in ((3, 4), (4, 5), (5, 6)))
    return _apart(maker, maker.case(0, 0, 1, -1), *sizes)


def _natural(maker: Maker) -> Ask:
    case = maker.case("wins", "wins", "loses", "loses", "both", "split")
    size = maker.size((3, 3), (3, 4), (3, 5))
    if case == "wins":
        return _beside_a_live_hand(maker, maker.natural(), maker.finished_dealer(size, twenty_one))
    if case == "loses":
        # The check of a down card would have ended the round before anyone drew.
        size, count = (2, 20) if maker.house.hole_card else (size, TWENTY_ONE)
        return _against(maker, maker.player_hand(size, points(count)), maker.natural())
    if case == "split" and splits(maker.house):
        hands, index = split_ace_and_ten(maker, maker.any_bet())
        dealer = maker.finished_dealer(size, twenty_one)
        return _ask(maker, maker.heads_up(dealer, *hands, turn_hand=index))
    return _against(maker, maker.natural(), maker.natural())


def _bust(maker: Maker) -> Ask:
    player, dealer = maker.case(
        (bust, bust), (bust, bust), (twenty_two, stands_short_of_21),
        (hard(12, 16), bust), (hard(12, 16), twenty_two), (points(20, TWENTY_ONE), bust),
    )  # fmt: skip
    sizes = (3, 3), (3, 4), (4, 5)
    held = maker.player_hand(maker.size(*sizes), player)
    return _beside_a_live_hand(maker, held, maker.finished_dealer(maker.size(*sizes), dealer))


def _insurance(maker: Maker) -> Ask:
    natural, ace = maker.case(True, False), maker.card(1)
    if natural:
        dealer: Cards = ace, maker.card(10)
    elif maker.house.hole_card:
        dealer = maker.finished_dealer(2, stands_short_of_21, start=(ace,))
    else:
        # With no down card to check, insurance is still out when the dealer draws to 21.
        want = maker.case(twenty_one, stands_short_of_21)
        dealer = maker.finished_dealer(maker.rng.randint(2, 4), want, start=(ace,))
    # The dealer does not draw for a blackjack alone.
    has_natural = maker.case(True, False, False) and len(dealer) == 2
    hand = maker.natural() if has_natural else maker.player_hand(2, points(17, 20))
    return _ask(maker, insured(maker, hand, dealer))


def _bonus(maker: Maker) -> Ask:
    house, case = maker.house, maker.case("made", "made", "missed", "missed", "blackjack")
    cards, size = bonus_cards(maker, maker.pick(house.bonuses)), maker.size((2, 3), (3, 4), (3, 5))
    dealer = maker.finished_dealer(size, points(maker.pick((19, 20, TWENTY_ONE, TWENTY_ONE))))
    if case == "missed":
        cards = maker.pick((cards[:-1], one_card_changed(maker, cards)))
        need(len(cards) > 1 and maker.may_draw_to(cards) and total(cards).points >= 12)
        need(not standing(cards, house=house).bonuses)
    elif case == "blackjack":
        late = maker.natural()
        dealer = dealer if natural_ends_round(maker.up_card(late), house) else late
    return _beside_a_live_hand(maker, cards, dealer)


def _dealer_22(maker: Maker) -> Ask:
    player, dealer = maker.case(
        (points(12, 20), twenty_two), (points(20, TWENTY_ONE), twenty_two), (None, twenty_two),
        (bust, twenty_two), (points(12, 20), hard(23)),
    )  # fmt: skip
    sizes = (3, 3), (3, 4), (4, 5)
    held = maker.finished_player(maker.size(*sizes), player) if player else maker.natural()
    return _beside_a_live_hand(maker, held, maker.finished_dealer(maker.size(*sizes), dealer))


def _tie(maker: Maker) -> Ask:
    gap = maker.case(None, 0, 0, 1 if maker.house.ties == "lose" else -1)
    if gap is None:
        return _against(maker, maker.natural(), maker.natural())
    return _apart(maker, gap, (2, 2), (2, 3), (3, 4))


def _switched(maker: Maker) -> Ask:
    switched, want = maker.case(
        (True, twenty_one), (True, twenty_two), (True, points(20)),
        (False, twenty_one), (False, twenty_two),
    )  # fmt: skip
    hand = SceneHand(maker.natural(), maker.any_bet(), actions=(Action.SWITCH,) if switched else ())
    dealer = maker.finished_dealer(maker.size((3, 3), (3, 4), (3, 5)), want)
    return _ask(maker, maker.heads_up(dealer, hand))


def _where(differs: Callable[[House], object]) -> Callable[[House], object]:
    return lambda house: differs(house) and some_bet(any_amount)(house)


RECIPES = {
    "compare-totals": Recipe(_compare, some_bet(any_amount)),
    "natural-outcome": Recipe(_natural, some_bet(any_amount)),
    "bust-outcome": Recipe(_bust, some_bet(any_amount)),
    "long-tie": Recipe(_long_tie, some_bet(any_amount)),
    "insurance-outcome": Recipe(_insurance, insures),
    "bonus-outcome": Recipe(_bonus, _where(lambda house: house.bonuses)),
    "dealer-22": Recipe(_dealer_22, _where(lambda house: house.dealer_22 == "push")),
    "tie-outcome": Recipe(_tie, _where(lambda it: it.ties == "lose" or it.natural_tie == "win")),
    "switch-outcome": Recipe(_switched, _where(lambda house: house.switch)),
}
