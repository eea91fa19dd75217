"""Judging a live log's rounds as they end, with the checks that a finished file gets."""

from collections.abc import Iterable

from audit.checks.shoes import SHOES_TRIED, ShoeWatch, is_the_logs_habit
from audit.follow.endings import Ended
from audit.pipeline import shoes
from audit.pipeline.plan import Plan
from audit.pipeline.replay import Replay
from audit.pipeline.tally import Tally
from audit.reading.shapes.records import Broken
from audit.reading.sheet import Cells

_MOST_SHOES_OPEN = 1_000


class Judge:
    """For one log. It keeps what is known of the shoes that are in play."""

    def __init__(self, *, keeps_hands: bool) -> None:
        self._keeps_hands = keeps_hands
        self._watches: dict[shoes.Shoe, ShoeWatch] = {}
        self._first_shoes: list[ShoeWatch] = []
        self.notices: list[str] = []

    def judge(self, plan: Plan, rounds: Iterable[Ended], broken: Iterable[Broken]) -> Tally:
        tally = Tally(1, keeps_hands=self._keeps_hands)
        replay = Replay(plan, tally)
        for rows, judged in rounds:
            if judged:
                self._judge_again(replay, rows, judged)
            else:
                replay.replay(rows)
            self._watch(replay, rows[judged:], with_dealer=not judged)
        for line, problem, _ in broken:
            replay.add_broken(line, problem)
        replay.flush()
        return tally

    def _judge_again(self, replay: Replay, rows: list[Cells], judged: int) -> None:
        """The findings are those of the whole round, and only the late rows are counted."""
        whole, found = Tally(1, keeps_hands=False), replay.run.found
        Replay(replay.plan, whole).replay(rows)
        replay.run.found = Tally(1, keeps_hands=False).found
        replay.replay(rows[judged:])
        replay.run.found = found
        for one in whole.found:
            found.add(one)

    def _watch(self, replay: Replay, rows: list[Cells], *, with_dealer: bool) -> None:
        for own in replay.rounds_among(rows):
            one = shoes.seen(replay, own)
            if one is None:
                continue
            watch = self._watches.pop(one.shoe, None)
            if watch is None:
                watch = ShoeWatch(
                    one.checks.house, one.shoe[1] or None, replay.plan.sheet.has("round")
                )
                self._first_shoes += (
                    [watch] if watch.name and len(self._first_shoes) < SHOES_TRIED else []
                )
            self._watches[one.shoe] = watch
            if len(self._watches) > _MOST_SHOES_OPEN:
                del self._watches[next(iter(self._watches))]
            for found in watch.add(one.cards if with_dealer else one.cards._replace(dealer=())):
                if not (found.fault.code == "impossible-shoe" and self._are_not_shoes(replay)):
                    shoes.report(replay, own, found)

    def _are_not_shoes(self, replay: Replay) -> bool:
        over = [watch for watch in self._first_shoes if watch.too_many]
        overfull = sum(watch.cards > watch.size for watch in over)
        if not self.notices and is_the_logs_habit(len(self._first_shoes), len(over), overfull):
            self.notices.append(shoes.not_shoes_notice(replay))
        return bool(self.notices)
