"""A finished audit: its findings, by cause and by dealer, and what it could not check."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from textual import events, on
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.widgets import Input, Label, Static

from audit.findings import Finding, Tallied
from audit.reading.preview import preview
from audit.reports import wording
from support.text import count_of, printable, sentence
from trainer.drills.from_log.questions import can_drill
from trainer.review.view import AuditView, Scope, cause_scope, dealer_scope
from trainer.scores.tables import Cell, Table
from trainer.tui.drawing.charts import QUIET, TITLE, Tile, ranking, stacked, text, with_bars
from trainer.tui.drawing.picture import NOTHING, Picture, padded, shortened, words
from trainer.tui.screens.audit_actions import DECIDE_HELP, REPORT_HELP, Actions
from trainer.tui.screens.audit_columns import AuditColumns
from trainer.tui.screens.audit_replay import (
    DRILL_HELP,
    MOST_DRILLED,
    AuditReplay,
    finding_picture,
    show_frame,
)
from trainer.tui.screens.overlays import Dialog
from trainer.tui.screens.tabbed import TABS_HELP, Tab, TabbedPage
from trainer.tui.widgets.bars import TopBar
from trainer.tui.widgets.drawn import Sketch
from trainer.tui.widgets.felt import Felt
from trainer.tui.widgets.line import Line
from trainer.tui.widgets.rows import Rows

DrillFloor = Callable[[Sequence[Finding]], None]
_NOTES = 3  # the tab
_LONGEST_SEARCH = 100
_NO_DRILL = (
    "Either it is not counted as the dealer's error, or no drill asks about errors of its kind,"
    " or the log has too few of the cards to deal the hand again."
)
_NO_COLUMNS = (
    "This works for a log with a row for each hand. For JSON or a log of events, name the fields"
    " in a layout file instead.",
    "If the log does have a row for each hand, it has changed or gone since it was audited.",
)


class AuditPage(TabbedPage):
    DEFAULT_CSS = """
    AuditPage .search { dock: top; height: 1; }
    AuditPage .search Label { width: 11; padding: 0 1; color: $primary; }
    AuditPage .search Line { width: 1fr; padding: 0; background: $background; }
    AuditPage .search Sketch { width: 34; }
    AuditPage .note.finding { height: 5; }
    AuditPage .preview { width: 64; margin-left: 1; }
    AuditPage .preview Sketch { height: 7; padding: 0 1; background: $surface; }
    AuditPage.-tall .preview Sketch { height: 10; padding: 1 2; }
    AuditPage VerticalScroll { padding: 0 1; scrollbar-size-vertical: 1; }
    AuditPage .heading { color: $primary; text-style: bold; margin-top: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("down", "leave_search")]
    HELP_TEXT = (
        "Enter replays a finding's round. F filters by words: a dealer, table, player, round, time,"
        " code, cause or status. Enter on a cause or a dealer shows only their findings, and Esc"
        " shows all again. S sorts by amount or by line.",
        DECIDE_HELP,
        DRILL_HELP,
        f"{wording.AMOUNTS_NOTE} {wording.RATE_NOTE}",
        REPORT_HELP,
        TABS_HELP,
    )

    def __init__(
        self,
        view: AuditView,
        drill_floor: DrillFloor,
        reviewer: str,
        with_layout: Callable[[str], None],
    ) -> None:
        """`with_layout` audits again, under a layout that has just been saved."""
        self.view, self._drill_floor, audit = view, drill_floor, view.audit
        self.shown = view.listed(range(len(view.every)))
        self._actions, self._with_layout = Actions(view, reviewer), with_layout
        columns = [] if view.period.of_casebook else [("k", "say what the columns are")]
        self._scope: Scope | None = None
        self._by_size, self._counted = False, audit
        self._search = Line("any words", _LONGEST_SEARCH)
        clean = "No findings in the rows checked." if audit.unchecked else "No findings."
        self._rows = Rows(
            self.view.table(self.shown),
            spare=["Time", "Table"],
            empty="No finding fits the filter." if view.every else clean,
            widest=view.widest,
            id="findings",
        )
        self._felt = Felt()
        leads = f" and {count_of(len(audit.leads), 'lead')}" if audit.leads else ""
        super().__init__(
            TopBar(_title(view), f"house {audit.house.name}"),
            _tiles(view),
            [
                self._findings_tab(),
                self._causes_tab(),
                self._dealers_tab(),
                Tab(f"Coverage{leads}", _notes(view), [("up", "scroll"), *columns]),
            ],
        )

    @property
    def first_tab(self) -> int:
        """What may explain the findings away, or the lack of any, is read first."""
        audit = self.view.audit
        doubtful = self.view.rules_differ and not self.view.period.of_casebook
        empty = audit.unchecked and not audit.findings
        return _NOTES if doubtful or empty or audit.headline_warning else 0

    @property
    def finding(self) -> Finding | None:
        return None if self._rows.place is None else self.view.whole(self.shown[self._rows.place])

    def on_mount(self) -> None:
        self._preview()

    def pressed(self, key: str, event: events.Key) -> None:
        super().pressed(key, event)
        if self.focused is not self._search:
            self._actions.pressed(self.app, key, None if self.tab else self.finding, self._decided)
        if self.tab == _NOTES and key == "k" and not self.view.period.of_casebook:
            self._name_columns()
        if self.tab:
            return
        if self.focused is self._search:
            if key == "enter":
                event.stop()
                self.action_leave_search()
        elif key in ("f", "slash"):
            self.set_focus(self._search)
        elif key == "s":
            self._by_size = not self._by_size
            self._filter()
        elif key == "d" and self.finding:
            self._drill(self.finding)

    def _name_columns(self) -> None:
        def saved(layout: str) -> None:
            self.app.pop_screen()
            self._with_layout(layout)

        files = self.view.audit.files
        first_rows = preview(next((one for one in files if one.unread_money), files[0]).name)
        if first_rows:
            self.app.push_screen(AuditColumns(first_rows, saved))
        else:
            title = "There are no columns to show"
            self.app.push_screen(Dialog(title, list(_NO_COLUMNS), ("escape", "back")))

    def go_back(self) -> None:
        if self.tab or not (self._scope or self._search.value or self._search.has_focus):
            super().go_back()
        else:
            self._narrow_to(None)

    def action_leave_search(self) -> None:
        if not self.tab:
            self.set_focus(self._rows)

    @on(Input.Changed)
    def _filter(self) -> None:
        places = self.view.places(self._search.value, self._scope, by_size=self._by_size)
        self.shown = self.view.listed(places)
        self._rows.show(self.view.table(self.shown))

    @on(Rows.Moved, "#findings")
    def _preview(self) -> None:
        self.query_one(".preview").visible = self.finding is not None
        if self.finding:
            show_frame(self._felt, self.finding, self.view.frames(self.finding))

    @on(Rows.Chosen, "#findings")
    def _replay(self) -> None:
        if self.app.screen is self:
            place, follow = self._rows.cursor, self._rows.go_to
            self.app.push_screen(
                AuditReplay(self.view, self.shown, place, follow, self._drill, self._actions)
            )

    def on_screen_resume(self) -> None:
        self._recount()

    def _decided(self) -> None:
        self._recount()
        self._rows.go_to(self._rows.cursor)

    def _recount(self) -> None:
        """A finding that is dismissed, or opened again, changes every total."""
        if self._counted is not self.view.audit:
            self._counted, self._tiles = self.view.audit, _tiles(self.view)
            self.query_one("#causes", Rows).show(_causes_table(self.view))
            self.query_one("#dealers", Rows).show(_dealers_table(self.view))
            for note, (_, said) in zip(
                self.query(".said").results(Static), _said(self.view), strict=True
            ):
                note.update(said)
        self.redraw()

    @on(Rows.Chosen, "#causes")
    def _show_cause(self, event: Rows.Chosen) -> None:
        self._narrow_to(cause_scope(self.view.causes[event.rows.cursor].name))

    @on(Rows.Chosen, "#dealers")
    def _show_dealer(self, event: Rows.Chosen) -> None:
        self._narrow_to(dealer_scope(self.view.dealers[event.rows.cursor].name))

    def _narrow_to(self, scope: Scope | None) -> None:
        self._scope = scope
        with self._search.prevent(Input.Changed):
            self._search.clear()
        self._filter()
        self.open_tab(0)

    def _drill(self, first: Finding) -> None:
        if not can_drill(first):
            self.app.push_screen(
                Dialog("This finding cannot be drilled", [_NO_DRILL], ("escape", "back"))
            )
            return
        with self.trainer.explaining():
            self._drill_floor(self.view.errors_of(first, MOST_DRILLED))

    def _findings_tab(self) -> Tab:
        search = Horizontal(Label("Filter"), self._search, Sketch(self._count), classes="search")
        listed = Vertical(self._rows, search, Sketch(self._account, "note finding narrow"))
        beside = Vertical(self._felt, Sketch(self._account), classes="preview wide")
        keys = [
            ("enter", "replay"),
            ("f", "filter"),
            ("s", "sort"),
            ("d", "drill"),
            ("w", "report"),
        ]
        return Tab("Findings", Horizontal(listed, beside), keys)

    def _causes_tab(self) -> Tab:
        rows = Rows(_causes_table(self.view), empty="No findings.", id="causes")

        def note(width: int, height: int) -> Picture:
            cause = None if rows.place is None else self.view.causes[rows.place]
            return text(wording.meaning(cause.name) if cause else "", width)

        keys = [("up", "cause"), ("enter", "its findings")]
        aside = _breakdown(rows, lambda: self.view.causes, "by dealer", self.view.dealers_with)
        return Tab("By cause", Horizontal(Vertical(rows, Sketch(note, "note")), aside), keys)

    def _dealers_tab(self) -> Tab:
        rows = Rows(_dealers_table(self.view), empty="The log names no dealers.", id="dealers")
        note = Sketch(lambda width, height: text(wording.RATE_NOTE, width, QUIET), "note")
        keys = [("up", "dealer"), ("enter", "their findings")]
        aside = _breakdown(rows, lambda: self.view.dealers, "by cause", self.view.causes_of)
        return Tab("By dealer", Horizontal(Vertical(rows, note), aside), keys)

    def _account(self, width: int, height: int) -> Picture:
        if (finding := self.finding) is None:
            return NOTHING
        return finding_picture(finding, width, height, self.view.last_decision(finding))

    def _count(self, width: int, height: int) -> Picture:
        every, shown = len(self.view.every), len(self.shown)
        parts = [f"{shown:,} of {every:,}"] if shown < every else []
        count = ", ".join([*parts, "largest first"] if self._by_size else parts)
        if self._scope:
            count = (
                f"{shortened(self._scope.title, max(width - len(count) - 3, 8))}: {count or 'all'}"
            )
        if not count and self.view.period.casebook:
            return padded(words("C, N, L or V decides", QUIET), width - 1, across="end")
        return padded(words(shortened(count, width - 1), TITLE), width - 1, across="end")


def _breakdown(
    rows: Rows,
    listed: Callable[[], Sequence[Tallied]],
    title: str,
    parts_of: Callable[[str], Sequence[tuple[str, int]]],
) -> Sketch:
    """Of the row under the cursor."""

    def draw(width: int, height: int) -> Picture:
        if rows.place is None:
            return NOTHING
        name = listed()[rows.place].name
        heading = words(f"{shortened(name, width - len(title) - 2)}, {title}", TITLE)
        drawn = ranking(parts_of(name), width, height - 2)
        return stacked(
            heading, drawn if drawn.height else words("No dealer's error.", QUIET), gap=1
        )

    return Sketch(draw, "aside wide")


def _title(view: AuditView) -> str:
    files = view.audit.files
    if view.period.of_casebook:
        return f"Casebook {view.period.casebook}"
    return f"Audit of {files[0].name if len(files) == 1 else count_of(len(files), 'log')}"


def _causes_table(view: AuditView) -> Table:
    return with_bars(view.causes_table(), 2, [cause.findings for cause in view.causes])


def _dealers_table(view: AuditView) -> Table:
    return with_bars(view.dealers_table(), 4, [one.findings / one.rows for one in view.dealers])


def _said(view: AuditView) -> list[tuple[str, str]]:
    return [
        (heading, "\n".join(printable(sentence(one)) for one in paragraphs))
        for heading, paragraphs in view.notes()
        if paragraphs
    ]


def _notes(view: AuditView) -> VerticalScroll:
    parts = []
    for heading, said in _said(view):
        parts.append(Static(heading, markup=False, classes="heading"))
        parts.append(Static(said, markup=False, classes="said"))
    return VerticalScroll(*parts)


def _tiles(view: AuditView) -> list[Tile]:
    audit, sign = view.audit, view.audit.house.currency
    found, checked = len(audit.findings), wording.share(audit.checked, audit.rows)
    over, under = (
        f"in {count_of(view.codes[code], 'finding')}" for code in ("overpaid", "underpaid")
    )
    if audit.headline_warning:
        over = under = "money not checked"
    return [
        Tile("Findings", Cell(f"{found:,}"), count_of(view.errors.total(), "dealer error")),
        Tile("Overpaid", Cell(view.overpaid.shown(sign)), over),
        Tile("Underpaid", Cell(view.underpaid.shown(sign)), under),
        Tile("Checked", Cell(checked), f"of {count_of(audit.rows, 'row')}"),
    ]
