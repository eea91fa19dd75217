"""Choosing a drill, its level and its mode, with a sample of it on the felt."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from random import Random

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from blackjack.house import House
from blackjack.table import MAX_SEATS
from trainer.course.units import Unit
from trainer.drills.registry import drills_for, make_question, skills_for
from trainer.drills.scene import Scene
from trainer.drills.skills import DRILLS, LEVELS
from trainer.session.notices import LEVEL_NOTES
from trainer.session.sittings import SPRINT_SECONDS, Plan
from trainer.tui.drawing import colours
from trainer.tui.drawing.menus import Item, options
from trainer.tui.drawing.picture import Ink, Picture, above, beside, shortened, words
from trainer.tui.screens.help import drill_help
from trainer.tui.screens.menu import MenuScreen
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.felt import Felt

_NAMES = (*DRILLS, None)
_KEYS = (*"123456789caibdefg"[: len(DRILLS)], "0")
_AUTO = "auto"
_STEPS = {"left": ("level", -1), "right": ("level", 1), "l": ("level", 1)}
_STEPS |= {"m": ("mode", 1), "s": ("seats", 1)}
# The skill whose questions look most like the drill as a whole.
_SAMPLES = {"totals": "soft-total", "payouts": "natural-odd-bet", "table": "table-settling"}


class Drills(MenuScreen):
    DEFAULT_CSS = """
    Drills Horizontal { height: 1fr; }
    Drills .menu { width: 24; padding: 1 1; }
    Drills.-tall .menu { width: 30; padding: 2 2; }
    Drills .about { height: 1; padding: 0 1; background: $rail; }
    Drills .settings { height: 5; padding: 1 1; }
    Drills.-tall .settings { height: 7; padding: 1 2; }
    """
    previews = True

    def compose(self) -> ComposeResult:
        self.plan, house = self.visit.plan, self.visit.house.rules
        self._course = self.visit.course()
        self._offered = (*drills_for(house), None)
        self.items = [
            Item(
                key,
                DRILLS[drill].title if drill else "All, mixed",
                self._begin,
                dim=drill not in self._offered,
            )
            for key, drill in zip(_KEYS, _NAMES, strict=True)
        ]
        yield TopBar("Drills", self.visit.who)
        with Horizontal():
            yield Sketch(self.draw_menu, "menu")
            yield Felt()
        yield Sketch(self._about, "about")
        yield Sketch(self._settings, "settings")
        yield KeyBar()

    def on_mount(self) -> None:
        self.move_to(0)

    def on_screen_resume(self) -> None:
        super().redraw()

    @property
    def drill(self) -> str | None:
        return _NAMES[self.cursor]

    def redraw(self) -> None:
        super().redraw()
        house, seats = self.visit.house.rules, [("s", "seats")] * ("seats" in self._choices())
        self.query_one(Felt).show(_sample(self.drill, self.plan.level, house), house)
        keys = ("enter", "start"), ("l", "level"), ("m", "mode"), *seats
        method = [("question_mark", "method")] * bool(self.drill)
        self.query_one(KeyBar).show(*keys, *method, ("escape", "back"))

    def pressed(self, key: str, event: events.Key) -> None:
        choices = self._choices()
        name, _, label = key.partition("=")
        if key == "escape":
            self.trainer.back()
        elif key in ("question_mark", "f1") and self.drill:
            self.app.push_screen(drill_help(self.drill, self.visit.house.rules))
        elif key in _STEPS and _STEPS[key][0] in choices:
            name, step = _STEPS[key]
            values = list(choices[name].values())
            self._set(name, values[(values.index(getattr(self.plan, name)) + step) % len(values)])
        elif label in choices.get(name, ()):
            self._set(name, choices[name][label])
        else:
            super().pressed(key, event)

    def _choices(self) -> dict[str, Mapping[str, object]]:
        """The fields of the plan that can be set now, each with its values by their labels."""
        practice = self.plan.mode == "practice"
        auto = {_AUTO: None} if practice else {}
        choices: dict[str, Mapping[str, object]] = {
            "level": auto | {str(level): level for level in LEVELS},
            "mode": {"practice": "practice", "sprint": "sprint"},
        }
        if practice and self.drill == "table":
            choices["seats"] = auto | {str(seats): seats for seats in range(1, MAX_SEATS + 1)}
        return choices

    def _set(self, name: str, value: object) -> None:
        plan: Plan = partial(replace, self.plan)(**{name: value})
        # A best is for one level, so a sprint cannot leave it to the coach.
        self.plan = replace(plan, level=plan.level or LEVELS[0]) if plan.mode == "sprint" else plan
        self.redraw()

    def _begin(self) -> None:
        self.trainer.begin(replace(self.plan, drill=self.drill))

    def _units_needed(self) -> list[Unit]:
        """Mixed practice keeps to what was taught, but a drill or a sprint asks all that it has."""
        if self.drill is None and self.plan.mode == "practice":
            return []
        return self._course.units_needed(skills_for(self.visit.house.rules, self.drill))

    def _about(self, width: int, height: int) -> Picture:
        title = words(self.items[self.cursor].title, Ink(colours.GOLD, bold=True))
        about = DRILLS[self.drill].summary if self.drill else "Every drill that this house has"
        if self.drill not in self._offered:
            about = "Not in this house"
        elif needed := self._units_needed():
            about = f"Not taught yet. Learn goes on with: {needed[0].title}"
        elif self.drill and self.drill != "table":
            about += f". Target {self.plan.standard.drill_target(self.drill) / 1000:g} s"
        return beside([title, words(f"{about}.", Ink(colours.IVORY))], gap=2)

    def _settings(self, width: int, height: int) -> Picture:
        plan, visit = self.plan, self.visit
        notes = {"level": LEVEL_NOTES[plan.level], "mode": "until you stop"}
        if plan.mode == "sprint":
            best = visit.store.personal_best(
                visit.trainee, visit.house.rules, self.drill, plan.level
            )
            notes["mode"] = f"{SPRINT_SECONDS} seconds"
            if best:
                notes["mode"] = f"{SPRINT_SECONDS} seconds; your best is {best}"
        elif plan.questions:
            notes["mode"] = f"stops after {plan.questions}"
        rows = []
        for name, values in self._choices().items():
            keys = {label: f"{name}={label}" for label in values}
            row = options(name.capitalize(), keys, str(getattr(plan, name) or _AUTO))
            note = shortened(notes.get(name, ""), width - 32)
            rows.append(row._replace(width=width).with_((32, 0, words(note, Ink(colours.MUTED)))))
        return above(rows, gap=int(height >= 5), align="start")


def _sample(drill: str | None, level: int | None, house: House) -> Scene:
    skills = skills_for(house, drill)
    if not skills:
        return Scene(caption="Choose another house to deal this drill.")
    skill = _SAMPLES.get(drill or "payouts", "")
    skill = skill if skill in skills else skills[0]
    return make_question(skill, level or LEVELS[0], house, Random(1)).scene
