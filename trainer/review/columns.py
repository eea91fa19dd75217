"""Saying what each column of an export is, and saving that as a layout."""

import json
from pathlib import Path

from audit.reading.fields import FIELDS, LOOSE, fields_named
from audit.reading.layout import CHOICES, JOINABLE, Amounts, load_layout
from audit.reading.preview import Preview
from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from support.whole_file import new_file

# The usual fields, in the order that they are offered. The rest follow.
_MEANINGS = {
    "player_cards": "the player's cards",
    "dealer_cards": "the dealer's cards",
    "bet": "the stake before any double",
    "net": "what the player won or lost, or was paid",
    "result": "the result as called: win, lose, push",
    "actions": "hit, stand, double, split",
    "dealer_up": "the dealer's up card",
    "player_total": "the player's total",
    "dealer_total": "the dealer's total",
    "time": "the date or the time; two columns can be joined",
    "table": "the table's id",
    "round": "the round's number",
    "shoe": "the shoe's number",
    "seat": "the seat or box",
    "hand": "which hand of a split",
    "dealer": "the dealer's name or id",
    "player": "the player's name or id",
    "double": "the stake added to double",
    "insurance": "the insurance stake",
    "note": "anything else",
}
FIELD_CHOICES = (
    {"": "leave this column out"}
    | _MEANINGS
    | {field: "" for field in FIELDS if field not in _MEANINGS}
)
_WORK_OUT = {"": "work it out from the file"}
# The keys of a layout that are offered below the columns, each with its choices.
SETTINGS = {
    "amounts": _WORK_OUT | {kind.value: kind.meaning for kind in Amounts},
    "date_order": _WORK_OUT | {"day-first": "31/01/2026", "month-first": "01/31/2026"},
    "decimal": _WORK_OUT | dict(zip(CHOICES["decimal"], ("37.50", "37,50"), strict=True)),
}


class ColumnChoices:
    def __init__(self, preview: Preview) -> None:
        self.preview = preview
        self.fields = [""] * len(preview.headers)  # of each column
        self.settings = dict.fromkeys(SETTINGS, "")
        ranked = sorted(
            (rank, column, field)
            for column, header in enumerate(preview.headers)
            for field, rank in fields_named(header).items()
            if field in FIELDS
        )
        self._suggested = {field for _, _, field in ranked} | (preview.found.keys() & set(FIELDS))
        for field, columns in preview.found.items():
            for column in columns:
                self.fields[column] = field
        for rank, column, field in () if preview.found else ranked:
            if rank < LOOSE and not self.fields[column] and field not in self.fields:
                self.fields[column] = field

    def choose(self, column: int, field: str) -> None:
        if field not in JOINABLE:
            self.fields = ["" if other == field else other for other in self.fields]
        self.fields[column] = field

    def save(self, path: Path) -> None:
        """It replaces no file."""
        if path.suffix.lower() != ".toml":
            raise UpcardError(f"{path}: a layout's name must end in .toml")
        text = self._toml()
        with new_file(path) as draft:
            draft.write_text(text, encoding="utf-8")
            try:
                load_layout(draft)
            except SettingsError as error:
                raise UpcardError(str(error).replace(str(draft), str(path))) from None

    def _toml(self) -> str:
        # A header that was left out would otherwise still be taken for what it suggests.
        chosen: dict[str, list[int]] = {field: [] for field in sorted(self._suggested)}
        for column, field in enumerate(self.fields):
            if field:
                chosen.setdefault(field, []).append(column)
        # The reader joins columns in more ways than a list of headers can say.
        found = self.preview.found
        headers = {
            field: list(map(self._header, own))
            for field, own in chosen.items()
            if field in FIELDS and not (len(own) > 1 and own == sorted(found.get(field, ())))
        }
        lines = [f"{key} = {_quoted(value)}" for key, value in self.settings.items() if value]
        lines += ["", "[columns]"]
        for field, own in headers.items():
            lines.append(f"{field} = {_quoted(own if len(own) > 1 else ''.join(own))}")
        return "\n".join(lines).lstrip() + "\n"

    def _header(self, column: int) -> str:
        header = self.preview.headers[column]
        if not header or self.preview.headers.count(header) > 1:
            raise UpcardError(f"Column {column + 1} needs a header of its own in the file.")
        return header


def _quoted(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
