"""Pay, take or push."""

from blackjack.cards import UNSEEN, Cards
from blackjack.house import House
from blackjack.money import ZERO
from blackjack.settlement import HAND, Line, natural_pay
from trainer.drills.asking import ask_choice, line_in_turn, mistake_named, sentence
from trainer.drills.bets import any_amount, some_bet
from trainer.drills.hands import split_ace_and_ten, splits
from trainer.drills.maker import Maker, Recipe, bust, hard, need, points
from trainer.drills.totals import spoken_total
from trainer.question import Ask, Choice, effort_for
from trainer.scene import Scene

PAY, TAKE, PUSH = Choice("p", "pay"), Choice("t", "take"), Choice("u", "push")
# The catalogue's mistakes that get the result wrong, rather than the amount.
WRONG_RESULTS = frozenset(
    {"bust-paid", "push-paid", "push-taken", "loser-paid", "loser-left", "winner-taken",
     "winner-unpaid"}
)  # fmt: skip


def method(house: House) -> list[str]:
    return [
        "Press P to pay, T to take or U to push the marked hand.",
        "Look for a bust first: a player's bust loses even when the dealer busts too. Then for a"
        " blackjack: it beats a drawn 21 on either side, and pushes another blackjack. An ace and"
        " a ten after a split is only 21.",
        "Otherwise hold your own total in mind and count each hand against it. The number of"
        " cards never matters.",
    ]


def ask_outcome(scene: Scene, line: Line, house: House) -> Ask:
    seat = scene.seat(scene.turn or 1)
    held = seat.hands[scene.turn_hand].cards
    split = len(seat.hands) > 1
    what = f"Seat {seat.number}" if len(scene.seats) > 1 else "This hand"
    if line.wager != HAND:
        what = f"Seat {seat.number}'s {line.wager}"
    elif split:
        what = f"Seat {seat.number}, hand {scene.turn_hand + 1}"

    def mistake(choice: Choice) -> str | None:
        natural = line.hand is not None and line.hand.standing.natural
        paid = natural_pay(line.stake, house) if natural else line.stake
        return mistake_named(line, {PAY: paid, TAKE: -line.stake, PUSH: ZERO}[choice], house)

    reason = sentence(line.reason)
    if line.wager == HAND and all(len(c) > 1 and UNSEEN not in c for c in (held, scene.dealer)):
        counts = f"Player {spoken_total(held, split=split)}; dealer {spoken_total(scene.dealer)}"
        reason = f"{counts}. {reason}"
    return ask_choice(
        scene,
        f"{what}: pay, take or push?",
        (PAY, TAKE, PUSH),
        PAY if line.net > 0 else TAKE if line.net < 0 else PUSH,
        reason,
        mistake=mistake,
        effort=effort_for(len(held) + len(scene.dealer), usual=4),
    )


def _ask(maker: Maker, scene: Scene) -> Ask:
    return ask_outcome(scene, line_in_turn(scene, maker.house), maker.house)


def _against(maker: Maker, held: Cards, dealer: Cards) -> Ask:
    return _ask(maker, maker.heads_up(dealer, maker.played(held)))


def _beside_a_live_hand(maker: Maker, held: Cards, dealer: Cards) -> Ask:
    """The dealer does not draw for a bust or a blackjack alone."""
    hands, turn = [maker.standing_hand(points(17, 20))], maker.rng.randint(1, 2)
    hands.insert(turn - 1, maker.played(held))
    return _ask(maker, maker.table(dealer, hands, turn))


def _apart(maker: Maker, gap: int, *sizes: tuple[int, int]) -> Ask:
    dealer_points = maker.rng.randint(17, 21)
    need(dealer_points + gap <= 21)
    dealer = maker.finished_dealer(maker.size(*sizes), points(dealer_points))
    held = maker.player_hand(maker.size(*sizes), points(dealer_points + gap))
    return _against(maker, held, dealer)


def _compare(maker: Maker) -> Ask:
    return _apart(maker, maker.case(1, 2, 1, -1, -2, -3, 0, 0), (2, 2), (2, 3), (3, 4))


def _long_tie(maker: Maker) -> Ask:
    return _apart(maker, maker.case(0, 0, 1, -1), (3, 4), (4, 5), (5, 6))


def _natural(maker: Maker) -> Ask:
    case = maker.case("wins", "wins", "loses", "loses", "both", "split")
    size = maker.size((3, 3), (3, 4), (3, 5))
    if case == "wins":
        return _beside_a_live_hand(maker, maker.natural(), maker.finished_dealer(size, points(21)))
    if case == "loses":
        # The check of a down card would have ended the round before anyone drew.
        size, count = (2, 20) if maker.house.hole_card else (size, 21)
        return _against(maker, maker.player_hand(size, points(count)), maker.natural())
    if case == "split" and splits(maker.house):
        hands, index = split_ace_and_ten(maker, maker.any_bet())
        dealer = maker.finished_dealer(size, points(21))
        return _ask(maker, maker.heads_up(dealer, *hands, turn_hand=index))
    return _against(maker, maker.natural(), maker.natural())


def _bust(maker: Maker) -> Ask:
    player, dealer = maker.case(
        (bust, bust), (bust, bust), (hard(22), points(17, 20)),
        (hard(12, 16), bust), (hard(12, 16), hard(22)), (points(20, 21), bust),
    )  # fmt: skip
    sizes = (3, 3), (3, 4), (4, 5)
    held = maker.player_hand(maker.size(*sizes), player)
    return _beside_a_live_hand(maker, held, maker.finished_dealer(maker.size(*sizes), dealer))


RECIPES = {
    "compare-totals": Recipe(_compare, some_bet(any_amount)),
    "natural-outcome": Recipe(_natural, some_bet(any_amount)),
    "bust-outcome": Recipe(_bust, some_bet(any_amount)),
    "long-tie": Recipe(_long_tie, some_bet(any_amount)),
}
