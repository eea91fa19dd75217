"""Call the total of a hand."""

from dataclasses import replace

from blackjack.cards import Cards
from blackjack.hand import TWENTY_ONE, Call, call_fits, is_natural, running_totals, total
from blackjack.house import House
from blackjack.mistakes.counting import diagnose_count
from trainer.drills.answers import read_call
from trainer.drills.maker import Maker, Recipe, Want, bust, hard, need, points, soft
from trainer.drills.question import Ask, Grade, effort_for
from trainer.drills.scene import Scene, Seat


def method(house: House) -> list[str]:
    return [
        "Type the total and press Enter. A soft hand is 17, 7/17 or soft 17; a bust is its total"
        " or bust; a blackjack is 21 or bj.",
        "Count every ace as 1. If the hand has an ace and comes to 11 or less, add 10: it is"
        " soft. Only one ace can ever count 11.",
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


def ask_total(scene: Scene, hand: Cards, prompt: str, *, split: bool = False) -> Ask:
    def grade(text: str) -> Grade | None:
        call = read_call(text)
        if call is None:
            return None
        if call_fits(call, hand, split=split):
            return Grade(True, str(call).lower())
        return Grade(False, str(call).lower(), _mistake(call, hand), _remark(call, hand))

    return Ask(
        prompt=prompt,
        scene=scene,
        expected=str(total(hand).points),
        spoken=spoken_total(hand, split=split),
        working=counted(hand, split=split),
        grade=grade,
        hint="a total, such as 17, 7/17, bust or bj",
        effort=effort_for(len(hand), usual=3),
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


def _mistake(call: Call, hand: Cards) -> str | None:
    # To call a live hand with an ace bust is to have counted that ace high.
    called = total(hand).points + 10 if call.points is None else call.points
    if call.natural or (call.points is None and called <= TWENTY_ONE):
        return None
    mistake = diagnose_count(hand, called)
    return mistake.name if mistake else None


def _remark(call: Call, hand: Cards) -> str:
    """For a call with the right number and the wrong word."""
    count = total(hand)
    if call.points != count.points:
        return ""
    if call.natural:
        return "Only an ace and a ten-value as the first two cards, unsplit, is a blackjack."
    return "An ace counts 11: it is soft." if count.soft else "No ace counts 11: it is hard."


def _scene(hand: Cards, maker: Maker) -> Scene:
    return Scene(seats=(Seat(1, (maker.played(hand),)),), turn=1)


def _ask(hand: Cards, maker: Maker) -> Ask:
    return ask_total(_scene(hand, maker), hand, "What is the total?")


def _hard(maker: Maker) -> Ask:
    size = maker.size((2, 3), (3, 4), (4, 5))
    return _ask(maker.player_hand(size, hard(8, 21), aces=0), maker)


def _soft(maker: Maker) -> Ask:
    want, size = soft(maker.case(*range(15, 22))), maker.size((2, 3), (3, 4), (3, 5))
    return _ask(maker.player_hand(size, want, aces=1), maker)


def _several_aces(maker: Maker) -> Ask:
    want: Want = maker.case(soft(12, 21), hard(12, 23))
    aces = maker.size((2, 2), (2, 3), (2, 4))
    size = aces + maker.size((0, 2), (1, 2), (2, 3))
    return _ask(maker.player_hand(size, want, aces=aces), maker)


def _gone_hard(maker: Maker) -> Ask:
    hand = maker.player_hand(maker.size((3, 3), (3, 4), (4, 6)), hard(12, 21), aces=1)
    need(any(count.soft for count in running_totals(hand)[1:]))
    return _ask(hand, maker)


def _long(maker: Maker) -> Ask:
    return _ask(maker.player_hand(maker.size((5, 5), (5, 6), (6, 8)), points(14, 24)), maker)


def _21_or_bust(maker: Maker) -> Ask:
    want: Want | None = maker.case(None, points(21), points(20), points(22), bust)
    size = maker.size((3, 3), (3, 4), (4, 6))
    return _ask(maker.player_hand(size, want) if want else maker.natural(), maker)


def _running(maker: Maker) -> Ask:
    hand = maker.player_hand(maker.size((3, 3), (4, 5), (5, 7)), points(12, 26))
    ask = _ask(hand, maker)
    frames = (ask.scene.with_hand(1, 0, cards=hand[:count]) for count in range(1, len(hand)))
    # The count is kept as the cards fall, so only the last one is on the clock.
    return replace(ask, frames=tuple(frames), effort=100)


RECIPES = {
    "hard-total": Recipe(_hard),
    "soft-total": Recipe(_soft),
    "several-aces": Recipe(_several_aces),
    "soft-gone-hard": Recipe(_gone_hard),
    "long-hand": Recipe(_long),
    "21-or-bust": Recipe(_21_or_bust),
    "running-total": Recipe(_running),
}
