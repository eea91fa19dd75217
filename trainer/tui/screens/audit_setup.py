"""Choosing the logs to audit, their house and layout, and the casebook that keeps them."""

import contextlib
import glob
import os
from collections.abc import Iterator
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical
from textual.widgets import Input, Label

from audit.casebook.book import is_casebook
from audit.options import Options
from audit.reading.layout import Layout, load_layout
from blackjack.house import House
from blackjack.house_file import BUILT_IN, load_house
from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from trainer.review.job import AuditJob
from trainer.tui.drawing import colours
from trainer.tui.drawing.charts import QUIET, text
from trainer.tui.drawing.picture import NOTHING, Ink, Picture
from trainer.tui.drawing.rule_card import rule_card
from trainer.tui.screens.audit_page import DrillFloor
from trainer.tui.screens.audit_wait import AuditWait
from trainer.tui.screens.tabbed import SizedScreen
from trainer.tui.widgets.audit_fields import SLASHES, Choice, PathField, choices_table, expanded
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.rows import Rows

_LOGS = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".gz", ".json", ".jsonl", ".ndjson", ".log")
_CASEBOOKS = (".db", ".sqlite")
_NONE = "none"
_NO_CHOICE = {"Casebook": "A new casebook will be started."}
_ADVICE = {
    "Log": "A log (CSV, JSON, xlsx, gzip), a folder of logs, a pattern such as 2026-03-*.csv, or a"
    " casebook to open. Ctrl+N takes one log and asks for another.",
    "House": "The rules that the hands were dealt under: a built-in house or a house file.",
    "Layout": "Most logs need none. A layout file names the columns of an unusual export.",
    "Casebook": "A casebook keeps the findings and your decisions. A new name starts one.",
}


class AuditSetup(SizedScreen):
    DEFAULT_CSS = """
    AuditSetup .form { height: auto; padding: 1 2; background: $felt; }
    AuditSetup.-tall .form { padding: 2 4 1 4; }
    AuditSetup .form Horizontal { height: 1; }
    AuditSetup.-tall .form Horizontal { margin-bottom: 1; }
    AuditSetup Label { width: 10; color: $felt-words; }
    AuditSetup Label.active { color: $primary; text-style: bold; }
    AuditSetup PathField { width: 1fr; padding: 0 1; background: $felt-shade; }
    AuditSetup PathField:focus { padding: 0 1; background: $background; }
    AuditSetup .note { height: 3; }
    AuditSetup .rules { width: 60; padding: 0 2; background: $felt-shade; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "move(-10)"),
        Binding("pagedown", "move(10)"),
        Binding("ctrl+n", "another"),
    ]

    def __init__(self, house: House, house_source: str, drill_floor: DrillFloor) -> None:
        super().__init__()
        self._house, self._house_source, self._drill_floor = house, house_source, drill_floor
        hint = "Type a file's name, or choose one below"
        self.log_field = PathField("Log", (*_LOGS, *_CASEBOOKS), hint, whole_folder=True)
        self._taken: list[str] = []  # the logs before the one in the field
        houses = {name: load_house(name).summary() for name in BUILT_IN}
        self.house_field = PathField("House", (".toml",), "", value=house_source, named=houses)
        plain = {_NONE: "the columns are worked out from their headers"}
        self.layout_field = PathField("Layout", (".toml",), "", value=_NONE, named=plain)
        usual, unkept = os.environ.get("UPCARD_CASEBOOK") or _NONE, {_NONE: "nothing is stored"}
        self.casebook_field = PathField("Casebook", _CASEBOOKS, "", value=usual, named=unkept)
        self._field = self.log_field
        self._choices: list[Choice] = []
        self._rows = Rows(choices_table("Log", []), empty="No such file here.")
        self._rows.can_focus = False
        self._listed_for: tuple[PathField, str] | None = None
        self._problem = ""

    def compose(self) -> ComposeResult:
        yield TopBar("Audit", "choose a log and its house")
        with Vertical(classes="form"):
            for field in (self.log_field, self.house_field, self.layout_field, self.casebook_field):
                yield Horizontal(Label(field.title, name=field.title), field)
        listed = Vertical(self._rows, Sketch(self._note, "note"))
        yield Horizontal(listed, Sketch(self._rules, "rules wide"))
        yield KeyBar()

    def on_descendant_focus(self) -> None:
        if isinstance(self.focused, PathField):
            self._field = self.focused
            for label in self.query(Label):
                label.set_class(label.name == self._field.title, "active")
            self._list()

    @on(Input.Changed)
    def _list(self) -> None:
        field = self._field
        if self._listed_for == (field, field.value):
            return
        self._listed_for, self._problem, self._choices = (field, field.value), "", field.choices()
        self._rows.empty = _NO_CHOICE.get(field.title, "No such file here.")
        self._rows.show(choices_table(field.title, self._choices))
        texts = [choice.text for choice in self._choices]
        self._rows.go_to(texts.index(field.text) if field.text in texts else 0)

    def action_move(self, by: int) -> None:
        self._rows.action_move(by)

    @property
    def _choice(self) -> Choice | None:
        return None if self._rows.place is None else self._choices[self._rows.place]

    def on_rows_moved(self) -> None:
        opens = self._choice and self._choice.is_folder
        enter = "open" if opens else "take" if self._field is self.log_field else "audit"
        keys = [("up", "choose"), ("enter", enter), ("tab", "next field")]
        keys += [("ctrl+n", "another log")] if self._field is self.log_field else []
        self.query_one(KeyBar).show(*keys, ("escape", "back"))
        self.redraw()

    def pressed(self, key: str, event: events.Key) -> None:
        super().pressed(key, event)
        if key == "enter":
            self._take()

    def go_back(self) -> None:
        if not self._taken:
            super().go_back()
        self._taken = []
        self.redraw()

    def action_another(self) -> None:
        if self._field is self.log_field:
            self._list()
            if self._choice:
                self.log_field.fill(self._choice.text)
            with self._showing_problems():
                self._taken = self._logs()
                text = self.log_field.text.rstrip(SLASHES)
                self.log_field.fill(text[: len(text) - len(os.path.basename(text))])  # noqa: PTH119

    @on(Rows.Chosen)
    def _take(self) -> None:
        self._list()
        # A new casebook's name may be part of an old one's.
        typed = self._field is self.casebook_field and self._field.text.endswith(_CASEBOOKS)
        if (choice := self._choice) and not (typed and not os.path.lexists(self._field.path)):
            self._field.fill(choice.text)
            if choice.is_folder:
                return
        with self._showing_problems():
            if self._field is self.log_field and not is_casebook(Path(self._logs()[0])):
                # At once, since the next key may be waiting already.
                self._field = self.house_field
                self.set_focus(self._field)
            else:
                self._start()

    def _start(self) -> None:
        self.app.push_screen(AuditWait(self._job(), self._drill_floor, self._start_with_layout))

    def _start_with_layout(self, layout: str) -> None:
        self.layout_field.fill(layout)
        with self._showing_problems():
            self._start()

    @contextlib.contextmanager
    def _showing_problems(self) -> Iterator[None]:
        try:
            yield
        except (UpcardError, SettingsError) as error:
            self._list()
            self._problem = str(error)
        self.redraw()

    def _logs(self) -> list[str]:
        path = self.log_field.path
        if os.path.exists(path):  # noqa: PTH110 (Path's raises on a name that is too long)
            # To the audit, a bare hyphen is standard input.
            found = [f"{os.curdir}{os.sep}-" if path == "-" else path]
        else:
            found = sorted(glob.glob(path)) if "\0" not in path else []  # noqa: PTH207
        if not found and (path or not self._taken):
            raise UpcardError(f"{path}: there is no such file" if path else "Choose a log first.")
        return list(dict.fromkeys([*self._taken, *found]))

    def _load_house(self, source: str) -> House:
        try:
            return load_house(source)
        except SettingsError:
            # The trainer remembers the rules of a house whose file has gone.
            if source != self._house_source or os.path.lexists(source):
                raise
            return self._house

    def _job(self) -> AuditJob:
        logs, layout, casebook = self._logs(), self.layout_field.path, self.casebook_field.path
        if len(logs) == 1 and is_casebook(Path(logs[0])):
            return AuditJob([], self._house, Options(), Path(logs[0]))
        house = self._load_house(self.house_field.path)
        options = Options(
            layout=Layout() if layout in ("", _NONE) else load_layout(Path(layout), house),
            jobs=os.cpu_count() or 1,
            digest=True,
        )
        return AuditJob(logs, house, options, None if casebook in ("", _NONE) else Path(casebook))

    def _rules(self, width: int, height: int) -> Picture:
        choice = self._choice if self._field is self.house_field else None
        source = expanded(choice.text) if choice else self.house_field.path
        try:
            return rule_card(self._load_house(source), width, height)
        except SettingsError:
            return NOTHING

    def _note(self, width: int, height: int) -> Picture:
        if self._problem:
            return text(self._problem, width, Ink(colours.WRONG, bold=True), height)
        if self._taken and self._field is self.log_field:
            taken = f"Taken so far: {', '.join(self._taken)}. Esc starts again."
            return text(taken, width, lines=height)
        choice = self._choice
        if self._field is self.house_field and choice and choice.text in BUILT_IN:
            return text(f"{choice.about}.", width)
        return text(_ADVICE[self._field.title], width, QUIET)
