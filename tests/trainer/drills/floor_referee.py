"""The referee's second opinion on cash, calls, irregularities and tokes.

Like `referee.py`, it calls none of the engine's rules, and takes the house's settings as data.
"""

from fractions import Fraction

from tests.trainer.drills import referee
from tests.trainer.drills.referee import amount_text, count, draws, hidden, pips

ON_THE_FELT = {"tap": "hit", "wave": "stand"}
IN_THE_HAND = {"scratch": "hit", "tuck": "stand"}
IN_BOTH = {"one-finger": "double", "two-fingers": "split", "line": "surrender"}
RESPONSES = {"none": "no call", "call": "call it out", "approval": "wait for approval"}
REMEDIES = {
    "burn": "burn it", "next-card": "use it next", "offer": "offer it on",
    "deal-last": "deal it last", "back-up": "back the cards up", "dead-hand": "dead hand",
    "shuffle-discards": "shuffle the discards", "new-shoe": "new shoe", "void-round": "void the round",
}  # fmt: skip


def loose(scene):
    return sum(int(chip) for stack in scene.stacks for chip in stack)


def cash(scene):
    return sum(map(int, scene.notes))


def hand_of(scene):
    return scene.seat(scene.turn).hands[0]


def pile(chip, house):
    return 4 if chip in house.floor.cut_in_fours else 5


def exactly(amount, chip):
    number, rest = divmod(int(amount), int(chip))
    assert number > 0 and not rest
    return str(number)


def _proved(question):
    """Only the last pile of each colour may be short."""
    stacks = question.scene.stacks
    for stack, following in zip(stacks, [*stacks[1:], ()], strict=True):
        size = pile(stack[0], question.house)
        assert len(set(stack)) == 1 and len(stack) <= size
        assert len(stack) == size or stack[0] not in following
    return loose(question.scene)


def _conversion(question):
    scene = question.scene
    change = int(question.values["handed"]) - referee.marked_net(question)
    assert 0 < change <= hand_of(scene).bet
    return change


def _signal(question):
    signal, said = question.values["signal"], question.values["said"]
    known = IN_BOTH | (IN_THE_HAND if question.house.deal == "face-down" else ON_THE_FELT)
    if signal is None or (said and said.name.lower() != known[signal]):
        return "ask for a signal"
    _check_allowed(known[signal], question)
    return known[signal]


def _check_allowed(move, question):
    scene, hand = question.scene, hand_of(question.scene)
    if hidden(hand.cards):
        assert move in ("hit", "stand")
    else:
        assert referee.allowed(move, hand.cards, referee.letters(hand), 1, scene, question.house)


def _by_amount(amount, call_from, approve_from):
    reached = [start is not None and amount >= start for start in (call_from, approve_from)]
    return RESPONSES["approval" if reached[1] else "call" if reached[0] else "none"]


def _play_call(question):
    floor, cards = question.house.floor, hand_of(question.scene).cards
    move, (points, soft) = question.values["action"].name.lower(), count(cards)
    _check_allowed(move, question)
    assert move != "hit" or question.house.deal == "face-up"
    unusual, needs = {
        "hit": (points > 16 and not soft, floor.hit_hard_17),
        "double": (points > 11 and not soft, floor.double_hard_12),
        "split": (pips(cards[0]) == 10, floor.split_tens),
    }[move]
    return RESPONSES[needs if unusual else "none"]


def short_hands(scene):
    return [len(hand.cards) for seat in scene.seats for hand in seat.hands if len(hand.cards) < 2]


def overdrawn(scene, house):
    return len(scene.dealer) > 2 and not draws(scene.dealer[:-1], house)


def _first_step(question):
    scene, event = question.scene, question.values["event"]
    if event == "dealt":
        wrong = short_hands(scene)
    elif event == "drawn":
        wrong = overdrawn(scene, question.house)
        assert wrong or not draws(scene.dealer, question.house)
    elif event.startswith("bet-"):
        wrong = scene.all_cards
    else:
        wrong = event != "cut-card"
    return "stop and call the floor" if wrong else "carry on"


def _remedy(question):
    scene, event = question.scene, str(question.values["event"])
    shown = {
        "no_cards": lambda: set(short_hands(scene)) == {0},
        "one_card": lambda: short_hands(scene) == [1],
        "dealer_missed": lambda: not scene.dealer and len(scene.seats[0].hands[0].cards) == 2,
        "dealer_overdraws": lambda: overdrawn(scene, question.house),
    }
    assert shown.get(event, lambda: not short_hands(scene))()
    return REMEDIES[vars(question.house.floor)[event]]


def _bet_watch(question):
    first, last = (
        [int(seat.hands[0].bet) for seat in scene.seats]
        for scene in (question.frames[0], question.scene)
    )
    changed = [(was, now) for was, now in zip(first, last, strict=True) if was != now]
    if not changed:
        return "no change"
    ((was, now),) = changed
    assert not was or abs(now - was) in question.house.chips
    return "late bet" if not was else "capped" if now > was else "pinched"


def toke_won(question):
    """The toke's stake, and its winnings."""
    scene, house, hand = question.scene, question.house, hand_of(question.scene)
    (stake,) = (int(one.stake) for one in scene.seat(scene.turn).wagers if one.name == "toke")
    assert house.floor.tokes != "none" and not set("PR") & set(referee.letters(hand))
    if referee.hand_net(hand, scene, house) <= 0:
        return stake, 0
    at_odds = referee.natural(hand) and "E" not in referee.letters(hand)
    if at_odds and house.floor.tokes == "full-odds":
        odds = referee.bonus(hand.cards, "", scene, house, is_natural=True) or house.blackjack_pays
        return stake, referee.rounded(stake * Fraction(odds), house)
    return stake, stake


def answer(question):
    scene, house, values = question.scene, question.house, question.values
    floor, chip = house.floor, scene.stacks and scene.stacks[0][0]
    amounts = {
        "buy-in": lambda: cash(scene),
        "change": lambda: loose(scene) - int(values["bet"]),
        "prove": lambda: _proved(question),
        "colour-up": lambda: _proved(question),
        "pile-value": lambda: int(chip) * pile(chip, house),
        "full-stack": lambda: int(chip) * 20,
        "conversion": lambda: _conversion(question),
        "toke-pay": lambda: toke_won(question)[1],
        "toke-box": lambda: toke_won(question)[1] and sum(toke_won(question)),
    }
    if question.code in amounts:
        return amount_text(amounts[question.code]())
    return {
        "buy-in-count": lambda: exactly(cash(scene) - int(values["part"]), values["chip"]),
        "change-count": lambda: exactly(loose(scene), values["chip"]),
        "pile-size": lambda: str(pile(chip, house)),
        "signal": lambda: _signal(question),
        "call-cash": lambda: _by_amount(
            values.get("amount") or cash(scene), floor.call_cash_from, floor.approve_cash_from
        ),
        "call-bet": lambda: _by_amount(
            hand_of(scene).bet, floor.call_bet_from, floor.approve_bet_from
        ),
        "call-colour": lambda: _by_amount(_proved(question), 0, floor.approve_colour_from),
        "call-play": lambda: _play_call(question),
        "first-step": lambda: _first_step(question),
        "remedy": lambda: _remedy(question),
        "bet-watch": lambda: _bet_watch(question),
    }[question.code]()


def cases_wanted(drill, house):
    face_up = house.deal == "face-up"
    return {
        "cash": [
            "buy-in", "change", "change-count", "prove", "colour-up", "conversion", "pile-size 4",
            "pile-size 5", "pile-value", "full-stack",
        ],
        "calls": [
            "signal hit", "signal stand", "signal double", "signal split", "signal ask for a signal",
            *(f"call-cash {response}" for response in RESPONSES.values()),
            "call-bet no call", "call-bet call it out", "call-colour call it out",
            "call-colour wait for approval", "split call it out", "split no call",
            *["hit call it out", "hit no call"] * face_up,
            *["double call it out", "double no call"] * (house.double_on == "any"),
        ],
        "irregularities": [
            *(f"remedy {event}" for event in ("face_up_card", "unseen_card", "seen_card", "dealer_overdraws")),
            *(f"remedy {event}" for event in ("dealer_missed", "no_cards", "one_card", "shoe_runs_out")),
            *(f"{event} {step}" for event in ("dealt", "drawn") for step in ("carry on", "stop and call the floor")),
            *(f"bet-watch {change}" for change in ("capped", "pinched", "late bet", "no change")),
        ],
    }[drill]  # fmt: skip


def cases(question):
    code, expected, values = question.code, question.expected, question.values
    about = values["action"].name.lower() if "action" in values else values.get("event")
    return dict.fromkeys(
        [code, f"{code} {expected}", f"{code} {about}", f"{about} {expected}"], True
    )
