"""For a log that cannot be read: its first rows, and a place to say what each column is."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from textual import events, on
from textual.app import ComposeResult

from audit.reading.preview import Preview
from support.text import printable
from trainer.review.columns import FIELD_CHOICES, SETTINGS, ColumnChoices
from trainer.scores.tables import Cell, Table, table
from trainer.tui.drawing.charts import QUIET, text
from trainer.tui.screens.form import Field, Form
from trainer.tui.screens.tabbed import SizedScreen
from trainer.tui.widgets.audit_fields import expanded
from trainer.tui.widgets.bars import KeyBar, TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.rows import Rows

_ADVICE = (
    "Each line is a column of the log, with its first rows. A log needs both sides' cards or"
    " totals. The last three lines are for the whole file."
)


class AuditColumns(SizedScreen):
    def __init__(self, preview: Preview, saved: Callable[[str], None]) -> None:
        super().__init__()
        self._choices, self._saved = ColumnChoices(preview), saved
        listed = self._table()
        self._rows = Rows(listed, spare=listed.heads[:2:-1])

    def compose(self) -> ComposeResult:
        yield TopBar("What is each column?", self._choices.preview.file)
        yield self._rows
        yield Sketch(lambda width, height: text(_ADVICE, width, QUIET), "note")
        yield KeyBar(
            ("up", "column"),
            ("enter", "say what it is"),
            ("s", "save and audit"),
            ("escape", "back"),
        )

    def _table(self) -> Table:
        preview = self._choices.preview
        rows = [
            [
                Cell(printable(header) or f"column {number + 1}"),
                Cell(field, "good") if field else Cell("left out", "dim"),
                *(Cell(printable(row[number][:40]), "dim") for row in preview.rows),
            ]
            for number, (header, field) in enumerate(
                zip(preview.headers, self._choices.fields, strict=True)
            )
        ]
        rows += [
            [
                Cell(f"({key})", "dim"),
                Cell(value, "good") if value else Cell("worked out", "dim"),
                *[Cell("")] * len(preview.rows),
            ]
            for key, value in self._choices.settings.items()
        ]
        return table(["Column", "Is", *(f"Row {n + 1}" for n in range(len(preview.rows)))], rows)

    @on(Rows.Chosen)
    def _ask(self) -> None:
        at, choices = self._rows.cursor, self._choices
        if self.app.screen is not self:
            return

        def take(word: str) -> None:
            if key:
                choices.settings[key] = word
            else:
                choices.choose(at, word)
            self._rows.show(self._table())
            self._rows.go_to(at + 1)

        key = list(SETTINGS)[at - len(choices.fields)] if at >= len(choices.fields) else None
        if key:
            self.app.push_screen(Pick(key, SETTINGS[key], choices.settings[key], take))
        else:
            title = f"What is '{choices.preview.headers[at]}'?"
            self.app.push_screen(Pick(title, FIELD_CHOICES, choices.fields[at], take))

    def pressed(self, key: str, event: events.Key) -> None:
        super().pressed(key, event)
        if key == "s":
            about = "The layout serves every later export of this kind, here or with --layout."
            field = Field("File", value=f"{Path(self._choices.preview.file).stem}-layout.toml")
            self.app.push_screen(Form("Save the layout", about, [field], self._save))

    def _save(self, values: Mapping[str, str]) -> Callable[[], None]:
        self._choices.save(Path(expanded(values["File"])))
        return partial(self._done, values["File"])

    def _done(self, name: str) -> None:
        self.app.pop_screen()
        self._saved(name)


class Pick(SizedScreen):
    """One of some words, each with its meaning. A letter goes to the next that starts with it."""

    def __init__(
        self, title: str, meanings: Mapping[str, str], now: str, take: Callable[[str], None]
    ) -> None:
        super().__init__()
        self._title, self._words, self._now, self._take = title, list(meanings), now, take
        rows = ((word or "–", Cell(meaning, "dim")) for word, meaning in meanings.items())
        self._rows = Rows(table(["Choice", "Meaning"], rows))

    def compose(self) -> ComposeResult:
        yield TopBar(self._title)
        yield self._rows
        yield KeyBar(("up", "choose"), ("enter", "take"), ("escape", "back"))

    def on_mount(self) -> None:
        self.call_after_refresh(lambda: self._rows.go_to(self._rows.cursor))
        self._rows.cursor = self._words.index(self._now) if self._now in self._words else 0

    def pressed(self, key: str, event: events.Key) -> None:
        super().pressed(key, event)
        starts = [at for at, word in enumerate(self._words) if word[:1] == key]
        if starts:
            self._rows.go_to(next((at for at in starts if at > self._rows.cursor), starts[0]))

    @on(Rows.Chosen)
    def _chosen(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()
            self._take(self._words[self._rows.cursor])
