"""The cases that each drill must bring up, told from the felt rather than from the skill's name."""

from tests.trainer.drills import floor_referee, referee
from tests.trainer.drills.referee import blackjack, count, letters, live, natural

MOVES = ("hit", "stand", "double", "split", "surrender", "insure")


def cases_wanted(drill, house):
    if _CASES[drill] is floor_referee.cases:
        return floor_referee.cases_wanted(drill, house)
    surrender, side_bets = house.surrender != "none", bool(house.side_bets)
    lines = [f"{name} {line}" for name, table in house.side_bets for line, _ in table]
    return {
        "totals": ["several aces", "soft gone hard", "five cards", "one at a time", "bust", "natural"],
        "dealer": ["soft 17 of two", "soft 17 of many", "hard 17 with an ace", "16 ahead", "no live hand"],
        "payouts": [
            "natural on an odd bet", "rounding", "double", "split", "21 after a split", "insurance", "toke",
            *["even money"] * house.even_money, *["surrender"] * surrender,
        ],
        "outcomes": [
            "natural against drawn 21", "both bust", "long tie",
            *["drawn 21 against natural"] * (not house.hole_card),
        ],
        "requests": [
            *(f"{move} refuse" for move in MOVES if move != "stand"),
            *(f"{move} allow" for move in MOVES if surrender or move != "surrender"),
        ],
        "chips": ["mixed stack", "payout from the rack"],
        "side-bets": [*lines, "unlike ten-values", "K-A-2", "pair in one suit"],
        "spot": ["no error", "a named error", *["side bet on the felt"] * side_bets],
        "table": [
            "seat 1", "dealer up", "offer insurance", "play the hands", "total", "hit", "stand",
            "settle next", "pay", "take", "allow", "refuse", "toke-box", *["side bet"] * side_bets,
            *["dealer down", "check down card"] * house.hole_card,
            *["turned over"] * (house.deal == "face-down"),
        ],
    }[drill]  # fmt: skip


def cases_in(questions):
    return {case for one in questions for case, is_so in _CASES[one.drill](one).items() if is_so}


def _marked(question):
    return question.scene.seat(question.scene.turn).hands[question.scene.turn_hand]


def _totals(question):
    cards = _marked(question).cards
    return {
        "several aces": sum(card.rank == "A" for card in cards) > 1,
        "soft gone hard": count(cards[:2])[1] and not count(cards)[1],
        "five cards": len(cards) >= 5,
        "one at a time": [len(frame.all_cards) for frame in question.frames][:2] == [1, 2],
        "bust": count(cards)[0] > 21,
        "natural": blackjack(cards),
    }


def _dealer(question):
    cards, hands = question.scene.dealer, [seat.hands[0] for seat in question.scene.seats]
    totals = [count(hand.cards)[0] for hand in hands if live(hand, question.scene, question.house)]
    return {
        "soft 17 of two": count(cards) == (17, True) and len(cards) == 2,
        "soft 17 of many": count(cards) == (17, True) and len(cards) > 2,
        "hard 17 with an ace": count(cards) == (17, False) and any(c.rank == "A" for c in cards),
        "16 ahead": count(cards)[0] == 16 and totals and max(totals) < 16,
        "no live hand": not totals and count(cards)[0] < 17,
    }


def _payouts(question):
    hand = _marked(question)
    at_odds = natural(hand) and "E" not in letters(hand)
    exact = int(hand.bet) * question.house.blackjack_pays
    return {
        "natural on an odd bet": at_odds and hand.bet % 1000,
        "rounding": at_odds and exact != referee.hundredths(question.expected),
        "double": hand.double,
        "split": "P" in letters(hand),
        "21 after a split": "P" in letters(hand) and blackjack(hand.cards),
        "insurance": question.scene.turn_wager == "insurance",
        "toke": question.scene.turn_wager == "toke",
        "even money": "E" in letters(hand),
        "surrender": "R" in letters(hand),
    }


def _outcomes(question):
    hand, dealer = _marked(question), question.scene.dealer
    ours, theirs = count(dealer)[0], count(hand.cards)[0]
    return {
        "natural against drawn 21": natural(hand) and ours == 21 and len(dealer) > 2,
        "drawn 21 against natural": blackjack(dealer) and theirs == 21 and len(hand.cards) > 2,
        "both bust": min(ours, theirs) > 21,
        "long tie": question.expected == "push" and min(len(dealer), len(hand.cards)) > 3,
    }


def _requests(question):
    return {f"{question.values['action'].name.lower()} {question.expected}": True}


def _chips(question):
    scene = question.scene
    return {
        "mixed stack": scene.stacks and len(set(scene.stacks[0])) > 1,
        "payout from the rack": question.rack and scene.seats,
    }


def _side_bets(question):
    scene, name, two = question.scene, question.scene.turn_wager, _marked(question).cards
    line = referee.paying_line(
        name, question.values["opening"], scene, question.house, scene.seats[0]
    )
    ranks = {card.rank for card in two}
    three = name == "21_plus_3"
    return {
        f"{name} {line}": True,
        "unlike ten-values": name == "perfect_pairs"
        and len(ranks) == 2
        and count(two) == (20, False),
        "K-A-2": three and ranks | {scene.up.rank} == {"K", "A", "2"},
        "pair in one suit": three and line == "flush" and len({*two, scene.up}) == 2,
    }


def _spot(question):
    wagers = {wager.name for seat in question.scene.seats for wager in seat.wagers}
    return {
        "no error": question.expected == "none",
        "a named error": question.grade("n").mistake,
        "side bet on the felt": wagers - {"insurance"},
    }


def _table(question):
    return {
        question.expected: True,
        question.code: True,
        "total": question.code == "total",
        "turned over": question.code == "total"
        and question.scene.turn
        and question.house.deal == "face-down",
        "settle next": question.code == "next-seat",
        "side bet": question.code == "side-bet",
    }


_CASES = {
    "totals": _totals,
    "dealer": _dealer,
    "payouts": _payouts,
    "outcomes": _outcomes,
    "requests": _requests,
    "chips": _chips,
    "side-bets": _side_bets,
    "spot": _spot,
    "table": _table,
    **dict.fromkeys(("cash", "calls", "irregularities"), floor_referee.cases),
}
