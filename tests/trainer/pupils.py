"""Simulated trainees: each takes a question and gives the text of an answer."""

from blackjack.chips import tidy_chips
from blackjack.money import money


def perfect(question):
    if question.rack:
        chips = tidy_chips(money(question.expected), question.house.chips)
        return " ".join(chip.short for chip in chips)
    keys = {choice.label: choice.key for choice in question.choices}
    return keys.get(question.expected, question.expected)


def wrong(question):
    if question.rack:
        return f"{perfect(question)} {question.rack[0]}"
    if question.choices:
        return next(one.key for one in question.choices if one.label != question.expected)
    return (money(question.expected) + money(1)).short


def guessing(rng):
    def guess(question):
        if question.choices:
            return rng.choice(question.choices).key
        if question.rack:
            return " ".join(chip.short for chip in rng.choices(question.rack, k=3))
        bets = [hand.bet.short for seat in question.scene.seats for hand in seat.hands]
        return str(rng.randint(12, 22)) if question.code == "total" else rng.choice(bets or ["5"])

    return guess


def sit(run, pupil, *, most=None, pace=0.5):
    """Answer until the sitting ends or `most` are answered, in `pace` times each target."""
    results = []
    while len(results) != most and (question := run.next_question()):
        results.append(run.answer(pupil(question), round(run.target(question) * pace)))
        assert results[-1] is not None
    return results


class Clock:
    """Time passes only when a test sets it."""

    now = 0.0

    def __call__(self):
        return self.now
