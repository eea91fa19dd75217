"""What a class is held to. The defaults are Upcard's own, not an industry standard."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from blackjack.house import House
from support.text import count_of
from trainer.drills.question import Question
from trainer.drills.skills import DRILLS, LEVELS, TOP_LEVEL

EXAM_RANGES = {
    "questions": (1, 1000),
    "level": (LEVELS[0], TOP_LEVEL),
    # 0.9 or 1 meant as a share would otherwise pass nearly everyone.
    "pass_accuracy": (10, 100),
    "pass_pace": (10, 1000),
}
# A class file that names no mix has always meant this one, so it never changes.
CARD_MIX = {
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
USUAL_MIX = CARD_MIX | {"cash": 4, "calls": 3, "irregularities": 3}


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
    floor: bool = True  # the exam has floor work: bets for the dealer, and bets read by colour

    def drill_target(self, drill: str) -> int:
        """Milliseconds for a short question."""
        return self.targets.get(drill, DRILLS[drill].seconds * 1000)

    def target(self, question: Question) -> int:
        return max(self.drill_target(question.drill) * question.effort // 100, 1)

    @property
    def exam_terms(self) -> str:
        """In words. Targets and a mix that are Upcard's own go unsaid."""
        terms = (
            f"{count_of(self.questions, 'question')} at level {self.level},"
            f" {self.pass_accuracy}% right, within {self.pass_pace}% of the target time"
        )
        shares = {drill: self.mix[drill] for drill in DRILLS if self.mix.get(drill)}
        if len(shares) == 1:
            terms += f", {next(iter(shares))} only"
        elif shares != (USUAL_MIX if self.floor else CARD_MIX):
            terms += f"; mix: {', '.join(f'{drill} {share}' for drill, share in shares.items())}"
            if self.floor:
                terms += ", with floor work"
        elif not self.floor:
            terms += ", no floor work"
        targets = [
            f"{drill} {self.drill_target(drill) / 1000:g} s"
            for drill in shares
            if self.drill_target(drill) != DRILLS[drill].seconds * 1000
        ]
        if targets:
            terms += f"; targets: {', '.join(targets)}"
        return f"{self.name}: {terms}" if self.name else terms
