"""Reading the decisions that a reviewer wrote into a report's workbook."""

import hashlib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineError, CalamineWorkbook

from audit.casebook.book import NewDecision
from audit.codes import STATUSES
from audit.reading.fields import header_key
from support.errors import UpcardError

_ID, _DECISION, _BY, _COMMENT = map(header_key, ("Id", "Decision", "Reviewed by", "Comment"))
_WORDS = {
    header_key(word): status for status, label in STATUSES.items() for word in (status, label)
}

_Rows = list[list[object]]


class Review(NamedTuple):
    decisions: list[NewDecision]
    workbook: str  # the same for every saving of one report
    on_leads: int  # rows of the sheet of leads that were written in


def read_review(path: Path, by: str | None = None) -> Review:
    """`by` stands for a Reviewed by that was left blank."""
    sheets = _sheets(path)
    heads = {name: list(map(header_key, map(_text, rows[0]))) for name, rows in sheets.items()}
    reviewed = [name for name in sheets if _DECISION in heads[name]]
    with_ids = [name for name in reviewed if _ID in heads[name]]
    if not with_ids:
        raise UpcardError(
            f"{path}: no sheet has the columns Id and Decision; write a workbook that has them with"
            " `upcard cases report --report OUT.xlsx`"
        )
    decisions = [
        decision
        for name in with_ids
        for decision in _decisions(f"{path}: sheet {name}", heads[name], sheets[name], by)
    ]
    on_leads = sum(
        bool(_text(row[heads[name].index(_DECISION)]))
        for name in reviewed
        if name not in with_ids
        for row in sheets[name][1:]
    )
    # The summary says when the report was made, and of what.
    summary = [_text(cell) for row in sheets.get("Summary", []) for cell in row if cell != ""]
    return Review(decisions, hashlib.sha256(ascii(summary).encode()).hexdigest()[:16], on_leads)


def _sheets(path: Path) -> dict[str, _Rows]:
    try:
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            sheets = {
                name: book.get_sheet_by_name(name).to_python(skip_empty_area=False)
                for name in book.sheet_names
            }
    except CalamineError:
        raise UpcardError(f"{path}: not a workbook that can be read; save it as .xlsx") from None
    except OSError as error:
        raise UpcardError(f"{path}: cannot read: {error.strerror or error}") from None
    return {name: [list(row) for row in rows] for name, rows in sheets.items() if rows}


def _decisions(sheet: str, heads: list[str], rows: _Rows, by: str | None) -> Iterator[NewDecision]:
    for number, row in enumerate(rows[1:], start=2):
        cells, where = dict(zip(heads, map(_text, row), strict=True)), f"{sheet}, row {number}"
        word, comment = cells[_DECISION], cells.get(_COMMENT, "")
        if not (word or comment):
            continue
        if word and header_key(word) not in _WORDS:
            raise UpcardError(
                f"{where}: '{word[:40]}' is no decision; write one of"
                f" {', '.join(STATUSES.values())}. Nothing was imported"
            )
        if not (reviewer := cells.get(_BY) or by):
            raise UpcardError(
                f"{where}: Reviewed by is blank; fill it in, or give --by NAME for all such rows."
                " Nothing was imported"
            )
        yield NewDecision(cells[_ID], _WORDS.get(header_key(word)), reviewer, comment, where)


def _text(cell: object) -> str:
    """A spreadsheet turns a badge number into a number."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).strip()
