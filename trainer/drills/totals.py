"""Call the total of a hand."""

from dataclasses import replace
from typing import NamedTuple

from blackjack.actions import Action
from blackjack.cards import Cards
from blackjack.describe import Topic, rules
from blackjack.hand import (
    TWENTY_ONE,
    TWENTY_TWO,
    Call,
    Total,
    hand_total,
    is_natural,
    running_totals,
    standing,
    total,
)
from blackjack.house import House, Stage
from blackjack.mistakes.counting import diagnose_count
from blackjack.totals import ACE_BONUS
from trainer.drills.answers import read_call
from trainer.drills.hands import doubled_hand
from trainer.drills.maker import (
    Maker,
    Recipe,
    Want,
    bust,
    hard,
    need,
    points,
    soft,
    twenty_one,
    twenty_two,
)
from trainer.drills.question import Ask, Grade, effort_for
from trainer.drills.scene import Scene, SceneHand, Seat


def method(house: House) -> list[str]:
    return [
        "Type the total and press Enter. A soft hand is 17, 7/17 or soft 17; a bust is its total"
        " or bust; a blackjack is 21 or bj.",
        " ".join(rules(house, Topic.COUNTING)),
        "Keep a running count as the cards fall, and look for cards that make ten: 7 and 3, 6 and"
        " 4. For a 9, add ten and take one off.",
    ]


def spoken_total(hand: Cards, *, split: bool = False) -> str:
    count = total(hand)
    if is_natural(hand, split=split):
        return "blackjack"
    return f"{count}, bust" if count.bust else str(count)


def counted(hand: Cards, *, split: bool = False) -> str:
    """The running count, as a dealer calls it."""
    if is_natural(hand, split=split):
        return "An ace and a ten-value as the first two cards: blackjack"
    if len(hand) < 2:
        return f"{hand[0].rank} is {total(hand)}"
    totals = running_totals(hand)
    calls = [f"{count.low}/{count.points}" if count.soft else str(count) for count in totals]
    # A dealer's first call is of two cards.
    steps = f"{' + '.join(card.rank for card in hand[:2])} is {calls[1]}"
    for card, call in zip(hand[2:], calls[2:], strict=True):
        steps += f", {card.rank} makes {call}"
    aces = sum(card.is_ace for card in hand)
    which = "the ace" if aces == 1 else "each ace"
    if aces and totals[-1].bust:
        return f"{steps} (bust even with {which} as 1)"
    if aces and not totals[-1].soft:
        return f"{steps} ({which} is 1, as 11 would bust)"
    if is_natural(hand):
        return f"{steps} (after a split it is 21, not a blackjack)"
    return f"{steps} (only one ace can be 11)" if aces > 1 else steps


class Count(NamedTuple):
    """A hand's total under the house's rules, with the words for it."""

    total: Total
    natural: bool
    spoken: str
    working: str
    busts: bool

    def fits(self, call: Call, *, low_count: bool = False) -> bool:
        """`low_count` also takes a soft 17 as 7, as a log may write it."""
        if call.natural:
            return self.natural
        if call.points is None:
            return self.busts
        if call.points == self.total.points:
            return call.soft in (None, self.total.soft)
        return low_count and call.points == self.total.low


def players_count(hand: SceneHand, house: House) -> Count:
    cards, split = hand.cards, Action.SPLIT in hand.actions
    doubled, switched = Action.DOUBLE in hand.actions, Action.SWITCH in hand.actions
    count = hand_total(cards, house, doubled=doubled)
    natural = standing(cards, house=house, split=split, doubled=doubled, switched=switched).natural
    spoken, steps = spoken_total(cards, split=not natural), counted(cards, split=split)
    if count != total(cards):
        ranks = " + ".join(card.rank for card in cards)
        spoken, steps = str(count), f"An ace held before a double is only 1, so {ranks} is {count}"
    elif is_natural(cards, split=split) and not natural:
        steps = "An ace and a ten-value made by switching is 21, not a blackjack"
    return Count(count, natural, spoken, steps, count.bust)


def dealers_count(cards: Cards, house: House) -> Count:
    count = total(cards)
    if count.points == TWENTY_TWO.points and Stage.DEALER_22 in house.order_of_settlement:
        steps = f"{counted(cards)}. Call the number: 22 pushes every live hand"
        return Count(count, False, str(count), steps, busts=False)
    return Count(count, is_natural(cards), spoken_total(cards), counted(cards), count.bust)


def ask_total(scene: Scene, house: House, prompt: str) -> Ask:
    """The total of the hand that the scene marks, a player's or the dealer's."""
    if scene.turn:
        hand = scene.seat(scene.turn).hands[scene.turn_hand]
        cards, count = hand.cards, players_count(hand, house)
    else:
        cards, count = scene.dealer, dealers_count(scene.dealer, house)

    def grade(text: str) -> Grade | None:
        call = read_call(text)
        if call is None:
            return None
        if count.fits(call):
            return Grade(True, str(call).lower())
        mistake = _mistake(call, cards, house, doubled=count.total != total(cards))
        return Grade(False, str(call).lower(), mistake, _remark(call, count))

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(count.total.points),
        spoken=count.spoken,
        working=count.working,
        grade=grade,
        hint="a total, such as 17, 7/17, bust or bj",
        effort=effort_for(len(cards), usual=3),
        code="total",
    )


def total_skill(hand: Cards) -> str:
    """The skill whose questions are most like this hand."""
    aces, count = sum(card.is_ace for card in hand), total(hand)
    if aces > 1:
        return "several-aces"
    if aces and not is_natural(hand):
        return "soft-total" if count.soft else "soft-gone-hard"
    if len(hand) > 4:
        return "long-hand"
    return "21-or-bust" if count.points >= TWENTY_ONE else "hard-total"


def _mistake(call: Call, hand: Cards, house: House, *, doubled: bool) -> str | None:
    # To call a live hand with an ace bust is to have counted that ace high.
    called = total(hand).points + ACE_BONUS if call.points is None else call.points
    if call.natural or (call.points is None and (called <= TWENTY_ONE or total(hand).bust)):
        return None
    mistake = diagnose_count(hand, called, house, doubled=doubled)
    return mistake.name if mistake else None


def _remark(call: Call, right: Count) -> str:
    """For a call with the right number and the wrong word."""
    count = right.total
    if call.points != count.points:
        return ""
    if call.natural:
        return "Only an ace and a ten-value as the first two cards, unsplit, is a blackjack."
    return "An ace counts 11: it is soft." if count.soft else "No ace counts 11: it is hard."


def _scene(*hands: SceneHand) -> Scene:
    return Scene(seats=(Seat(1, hands),), turn=1)


def _ask(hand: Cards, maker: Maker) -> Ask:
    return ask_total(_scene(maker.played(hand)), maker.house, "What is the total?")


def _hard(maker: Maker) -> Ask:
    size = maker.size((2, 3), (3, 4), (4, 5))
    return _ask(maker.player_hand(size, hard(maker.rng.randint(8, TWENTY_ONE)), aces=0), maker)


def _soft(maker: Maker) -> Ask:
    want, size = soft(maker.case(*range(15, TWENTY_ONE + 1))), maker.size((2, 3), (3, 4), (3, 5))
    return _ask(maker.player_hand(size, want, aces=1), maker)


def _several_aces(maker: Maker) -> Ask:
    want: Want = maker.case(soft(12, TWENTY_ONE), hard(12, 23))
    aces = maker.size((2, 2), (2, 3), (2, 4))
    size = aces + maker.size((0, 2), (1, 2), (2, 3))
    return _ask(maker.player_hand(size, want, aces=aces), maker)


def _gone_hard(maker: Maker) -> Ask:
    hand = maker.player_hand(maker.size((3, 3), (3, 4), (4, 6)), hard(12, TWENTY_ONE), aces=1)
    need(any(count.soft for count in running_totals(hand)[1:]))
    return _ask(hand, maker)


def _long(maker: Maker) -> Ask:
    return _ask(maker.player_hand(maker.size((5, 5), (5, 6), (6, 8)), points(14, 24)), maker)


def _21_or_bust(maker: Maker) -> Ask:
    want: Want | None = maker.case(None, twenty_one, points(20), twenty_two, bust)
    size = maker.size((3, 3), (3, 4), (4, 6))
    return _ask(maker.player_hand(size, want) if want else maker.natural(), maker)


def _running(maker: Maker) -> Ask:
    hand = maker.player_hand(maker.size((3, 3), (4, 5), (5, 7)), points(12, 26))
    ask = _ask(hand, maker)
    frames = (ask.scene.with_hand(1, 0, cards=hand[:count]) for count in range(1, len(hand)))
    # The count is kept as the cards fall, so only the last one is on the clock.
    return replace(ask, frames=tuple(frames), effort=100)


def _doubled_ace(maker: Maker) -> Ask:
    # The other cases are an ace that is drawn to the double, and one in a hand that only hit.
    case, bet = maker.case("held", "held", "drawn", "hit"), maker.any_bet()
    if case == "hit":
        return _ask(maker.player_hand(3, soft(15, TWENTY_ONE)), maker)
    hand = doubled_hand(
        maker, bet, points(4, TWENTY_ONE), on=soft(13, 20) if case == "held" else None
    )
    if case == "drawn":
        hand = replace(hand, cards=(*hand.cards[:-1], maker.card(1)))
    return ask_total(_scene(*maker.seat(1, hand).hands), maker.house, "What is the total?")


def _after_switch(maker: Maker) -> Ask:
    bet, index = maker.any_bet(), maker.rng.randrange(2)
    firsts = maker.card(), maker.card(*maker.by_level((), (), (1, 10)))
    seconds = maker.card(), maker.card()
    need(seconds[0].value != seconds[1].value)

    def scene(cards: Cards, *done: Action) -> Scene:
        hands = (SceneHand((firsts[at], cards[at]), bet, actions=done, spot=at) for at in (0, 1))
        return _scene(*hands).marking(1, index)

    after = scene(seconds[::-1], Action.SWITCH)
    prompt = f"The player asks to switch. What will hand {index + 1}'s total be?"
    ask = ask_total(after, maker.house, prompt)
    return replace(ask, scene=scene(seconds), solution=after, effort=130, values={"switch": True})


RECIPES = {
    "hard-total": Recipe(_hard),
    "soft-total": Recipe(_soft),
    "several-aces": Recipe(_several_aces),
    "soft-gone-hard": Recipe(_gone_hard),
    "long-hand": Recipe(_long),
    "21-or-bust": Recipe(_21_or_bust),
    "running-total": Recipe(_running),
    "doubled-ace": Recipe(_doubled_ace, lambda house: house.doubled_ace_is_one),
    "switch-total": Recipe(_after_switch, lambda house: house.switch),
}
