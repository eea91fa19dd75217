"""What a class is held to. The defaults are Upcard's own, not an industry standard."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from blackjack.house import House
from trainer.drills.question import Question
from trainer.drills.skills import DRILLS, TOP_LEVEL

USUAL_MIX = {
    "totals": 8,
    "dealer": 6,
    "payouts": 12,
    "outcomes": 5,
    "requests": 5,
    "chips": 4,
    "side-bets": 4,
    "spot": 2,
    "table": 4,
}


@dataclass(frozen=True)
class Standard:
    name: str = ""  # of the class
    house: House | None = None
    house_source: str | None = None  # as `load_house` takes it
    targets: Mapping[str, int] = field(default_factory=dict)  # milliseconds, by drill
    mix: Mapping[str, int] = field(default_factory=lambda: USUAL_MIX)  # the exam's shares
    questions: int = 50
    level: int = TOP_LEVEL
    pass_accuracy: int = 90  # percent
    pass_pace: int = 100  # the most time allowed, as a percentage of the targets

    def drill_target(self, drill: str) -> int:
        """Milliseconds for a short question."""
        return self.targets.get(drill, DRILLS[drill].seconds * 1000)

    def target(self, question: Question) -> int:
        return max(self.drill_target(question.drill) * question.effort // 100, 1)

    @property
    def exam_terms(self) -> str:
        terms = (
            f"{self.questions} question{'s' * (self.questions > 1)} at level {self.level},"
            f" {self.pass_accuracy}% right, within {self.pass_pace}% of the target time"
        )
        if len(drills := [drill for drill, share in self.mix.items() if share]) == 1:
            terms += f", {drills[0]} only"
        return f"{self.name}: {terms}" if self.name else terms
