"""Where a sitting's questions come from."""

from collections import deque
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import cycle
from random import Random
from statistics import median_low

from blackjack.house import House
from trainer.course.house_points import Point, ask_point
from trainer.drills.maker import made
from trainer.drills.question import Question
from trainer.drills.registry import make_question, skills_for
from trainer.session.coach import Coach, Mark
from trainer.session.results import Pace, Result

_HOUR = 3_600_000
_PACE_ACCURACY = 80  # percent; a pace reached by guessing is no pace


class Source:
    unit = "question"

    def __init__(self) -> None:
        self.done = 0  # in units

    def deal(self) -> Question:
        raise NotImplementedError

    def withdraw(self) -> None:
        """The question dealt will not be answered. Unless this does something, its like follows."""

    def note(self, result: Result) -> None:
        self.done += 1

    @property
    def pace(self) -> Pace | None:
        return None


class Coached(Source):
    """The coach picks each skill after those in `first`, and the level unless one is set."""

    def __init__(
        self, coach: Coach, house: House, level: int | None, rng: Random, first: Iterable[str] = ()
    ) -> None:
        super().__init__()
        self._first = iter(first)
        self._coach, self._house, self._level, self._rng = coach, house, level, rng
        self._skill: str | None = None

    def deal(self) -> Question:
        # Asking for help must not be a way round a weak skill.
        self._skill = self._skill or next(self._first, None) or self._coach.next_skill()
        level = self._level or self._coach.level(self._skill)
        return make_question(self._skill, level, self._house, self._rng)

    def note(self, result: Result) -> None:
        super().note(result)
        self._coach.note(result.question.skill, _mark(result))
        self._skill = None


class Listed(Source):
    """The skills come in a given order, whatever the answers."""

    def __init__(self, points: Iterable[Point], house: House, level: int, rng: Random) -> None:
        super().__init__()
        self._points, self._house, self._level, self._rng = iter(points), house, level, rng
        self._point: Point | None = None

    def deal(self) -> Question:
        self._point = self._point or next(self._points)
        return ask_point(self._point, self._level, self._house, self._rng)

    def note(self, result: Result) -> None:
        super().note(result)
        self._point = None


class Floor(Source):
    """The hands that a dealer got wrong, then new ones like each of them in turn."""

    def __init__(self, hands: Sequence[Question], rng: Random) -> None:
        super().__init__()
        self._queue = deque(hands)
        self._kinds, self._rng = cycle(hands), rng

    def deal(self) -> Question:
        if not self._queue:
            self._queue.append(self._like(next(self._kinds)))
        return self._queue[0]

    def withdraw(self) -> None:
        seen = self._queue.popleft()
        if seen.from_log:
            # It must still be answered, but not straight after a pause spent looking at it.
            self._queue.append(seen)
            if len(self._queue) > 1:
                return
        self._queue.appendleft(self._like(seen))

    def note(self, result: Result) -> None:
        super().note(result)
        self._queue.popleft()

    def _like(self, hand: Question) -> Question:
        # An illegal move can leave a hand to settle that its house never deals.
        near = skills_for(hand.house, hand.drill) or skills_for(hand.house)
        skill = hand.skill if hand.skill in near else self._rng.choice(near)
        return make_question(skill, hand.level, hand.house, self._rng)


class Rounds(Source):
    """Whole rounds at the full table, a step at a time."""

    unit = "round"

    def __init__(
        self, coach: Coach, house: House, level: int | None, seats: int | None, rng: Random
    ) -> None:
        super().__init__()
        self._coach, self._house, self._rng = coach, house, rng
        self._level, self._seats = level, seats
        self._steps: deque[Question] = deque()
        self._round: list[Result | None] = []  # None for a step that was withdrawn
        self._hands = self._milliseconds = self._target = self._answers = self._right = 0

    def deal(self) -> Question:
        # It brings most of the drills with it, which a single drill should not wait for.
        from trainer.drills.table import whole_round

        if not self._steps:
            skills = skills_for(self._house, "table")
            level = self._level or median_low(map(self._coach.level, skills))
            steps = made(partial(whole_round, seats=self._seats), self._house, level, self._rng)
            self._steps += (Question.of(ask, skill, level, self._house) for skill, ask in steps)
        return self._steps[0]

    def withdraw(self) -> None:
        # The trainee has seen this step, so it is done for them, and the round goes on.
        self._step_done(None)

    def note(self, result: Result) -> None:
        self._coach.note(result.question.skill, _mark(result))
        self._step_done(result)

    @property
    def pace(self) -> Pace | None:
        if not self._hands or 100 * self._right < _PACE_ACCURACY * self._answers:
            return None
        times = max(self._milliseconds, 1), self._target
        return Pace(*(round(self._hands * _HOUR / time) for time in times))

    def _step_done(self, result: Result | None) -> None:
        last = self._steps.popleft()
        self._round.append(result)
        if self._steps:
            return
        self.done += 1
        timed = list(filter(None, self._round))
        if len(timed) == len(self._round):
            self._hands += sum(len(seat.hands) for seat in last.scene.seats)
            self._milliseconds += sum(one.milliseconds for one in timed)
            self._target += sum(one.target_milliseconds for one in timed)
            self._answers += len(timed)
            self._right += sum(one.correct for one in timed)
        self._round = []


def _mark(result: Result) -> Mark:
    pace = result.milliseconds / result.target_milliseconds
    return Mark(result.question.level, result.correct, pace)
