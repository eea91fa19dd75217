"""Today's session: what is due, how long it is, and the streak of days."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime, timedelta
from itertools import takewhile
from statistics import median
from typing import NamedTuple

from blackjack.house import House
from trainer.course.progress import Course
from trainer.drills.skills import DRILLS, SKILLS
from trainer.store import Answer, Store, Trainee
from trainer.store.course import Work, work_done

MINUTES = 10
ANSWERS_FOR_A_DAY = 20  # in any mode, to keep a streak without finishing a session
_REST_DAYS = (1, 2, 4, 7, 14)  # after one good day with a skill, after two in a row, and so on
_REMEMBERED = 30
_BETWEEN_QUESTIONS = 3000  # milliseconds for the cards to fall, and to read a miss now and then
_LONGEST_ANSWER = 30_000
_FEWEST, _MOST, _MOST_FOR_A_SKILL = 10, 100, 6


class Today(NamedTuple):
    due: tuple[str, ...]  # skills, the most pressing first
    questions: int  # still to answer; a session that is taken again has its full length
    minutes: int
    done: bool
    streak: int  # days in a row, up to today or yesterday


def today_of(store: Store, trainee: Trainee, house: House, course: Course, day: date) -> Today:
    history = store.recent_answers(trainee, house, _REMEMBERED)
    work = takewhile(lambda one: _day(one.started) >= day, work_done(store, trainee))
    sessions = [one for one in work if one.mode == "today" and _day(one.started) == day]
    done = any(one.completed for one in sessions)
    each = _question_time(course.skills, history)
    length = min(max(MINUTES * 60_000 // each, _FEWEST), _MOST)
    length = min(length, _MOST_FOR_A_SKILL * len(course.skills))
    if length and not done:
        length = max(length - sum(one.answers for one in sessions), 1)
    return Today(
        due_skills(course.skills, history, day),
        length,
        -(-length * each // 60_000),
        done,
        streak(work_done(store, trainee), day),
    )


def due_skills(
    skills: Sequence[str], history: Mapping[str, Sequence[Answer]], day: date
) -> tuple[str, ...]:
    """Those last missed, then those never asked, then those that have rested too long."""

    def urgency(skill: str) -> float:
        answers = history.get(skill)
        if not answers:
            return 1000
        if not answers[-1].correct:
            return 2000
        return min((day - _day(answers[-1].at)).days / _rest(answers), 999)

    return tuple(sorted((one for one in skills if urgency(one) >= 1), key=urgency, reverse=True))


def streak(work: Iterable[Work], day: date) -> int:
    """`work` is the latest first. Today does not break a streak until it is over."""
    answers: Counter[date] = Counter()
    kept: set[date] = set()
    wanted = day - timedelta(days=1)
    for one in work:
        when = _day(one.started)
        if when < wanted:
            break
        answers[when] += one.answers
        if when <= day and (one.completed or answers[when] >= ANSWERS_FOR_A_DAY):
            kept.add(when)
            wanted = min(wanted, when - timedelta(days=1))
    return len(kept)


def _day(moment: datetime) -> date:
    return moment.astimezone().date()


def _rest(answers: Sequence[Answer]) -> int:
    since_a_miss = takewhile(lambda one: one.correct, reversed(answers))
    good_days = len({_day(one.at) for one in since_a_miss})
    return _REST_DAYS[min(good_days, len(_REST_DAYS)) - 1]


def _question_time(skills: Sequence[str], history: Mapping[str, Sequence[Answer]]) -> int:
    """Milliseconds that this trainee takes over a question, on average over the skills."""
    times = [
        min(median(one.milliseconds for one in history[skill]), _LONGEST_ANSWER)
        if skill in history
        else 2000 * DRILLS[SKILLS[skill].drill].seconds
        for skill in skills
    ]
    return round(sum(times) / max(len(times), 1)) + _BETWEEN_QUESTIONS
