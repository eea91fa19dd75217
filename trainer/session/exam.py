"""The exam's paper, and its pass mark."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from random import Random

from blackjack.house import House
from support.errors import UpcardError
from trainer.course.house_points import Point, house_points
from trainer.course.units import TOKE_SKILLS
from trainer.drills.registry import skills_for
from trainer.session.results import Result, pace_percent
from trainer.session.standard import Standard
from trainer.store import Sitting

EXAMS_TO_PASS = 2  # in a row, to be ready


def exam_mix(standard: Standard, house: House) -> dict[str, int]:
    """Questions for each drill. A drill that the house lacks gives its share to the others."""
    shares = {
        drill: share for drill, share in standard.mix.items() if share and skills_for(house, drill)
    }
    if not shares:
        raise UpcardError(f"none of the exam's drills can arise in the house {house.name}")
    whole = sum(shares.values())
    counts = {drill: standard.questions * share // whole for drill, share in shares.items()}
    by_remainder = sorted(shares, key=lambda drill: -(standard.questions * shares[drill] % whole))
    for drill in by_remainder[: standard.questions - sum(counts.values())]:
        counts[drill] += 1
    return {drill: count for drill, count in counts.items() if count}


def examined_skills(standard: Standard, house: House, drill: str) -> list[str]:
    return [one for one in skills_for(house, drill) if standard.floor or one not in TOKE_SKILLS]


def exam_paper(standard: Standard, house: House, rng: Random) -> list[Point]:
    """A drill at a time. What sets the house apart has first claim on each drill's questions."""
    paper = []
    for drill, count in exam_mix(standard, house).items():
        skills = examined_skills(standard, house, drill)
        own = [point for point in house_points(house) if point.skill in skills][:count]
        others = [skill for skill in skills if all(point.skill != skill for point in own)]
        turns = chain(rng.sample(others, len(others)), in_rotation(skills, rng))
        own += map(Point, islice(turns, count - len(own)))
        paper += rng.sample(own, len(own))
    return paper


def in_rotation(skills: Sequence[str], rng: Random) -> Iterator[str]:
    """Each skill once, in a random order, and so on for ever."""
    while True:
        yield from rng.sample(skills, len(skills))


def shortfalls(results: Sequence[Result], standard: Standard) -> list[str]:
    """Why a whole paper does not pass; empty when it does."""
    reasons = []
    needed = -(-standard.pass_accuracy * len(results) // 100)
    if sum(result.correct for result in results) < needed:
        reasons.append(f"{needed} right are needed")
    if pace_percent(results) > standard.pass_pace:
        reasons.append(f"the time allowed is {standard.pass_pace}%")
    return reasons


def exams_to_pass(counted: Sequence[Sitting]) -> int:
    """In a row from now, to be ready. `counted` are the exams that count, oldest first."""
    latest = counted[::-1][:EXAMS_TO_PASS]
    return EXAMS_TO_PASS - len(list(takewhile(lambda exam: exam.passed, latest)))
