"""What the columns that were not read may mean for the result."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from audit.codes import RECORD
from audit.findings import Finding
from audit.pipeline.plan import Plan
from audit.reading.column_contents import Column
from audit.reading.refusals import likeliest

_FEWEST = 3
_NEARLY_ALL = 0.9


def unread_money(plan: Plan, ignored: Sequence[Column]) -> str | None:
    """A notice, where no amount could be checked and an ignored column looks like money."""
    missing = {field for field in ("bet", "net") if not plan.sheet.has(field)}
    money = [column for column in ignored if missing and column.looks_like_money]
    if not money or any(plan.options.layout.columns.get(field) == "" for field in missing):
        return None
    guesses = likeliest({*plan.sheet.fields, "result", "actions"}, money)
    pairs = [
        f"{field}={guesses[field][0].name if field in guesses else 'HEADER'}"
        for field in sorted(missing)
    ]
    names = ", ".join(f"'{column.name}'" for column in money[:6])
    flags = " ".join(f"--column {shlex.quote(pair)}" for pair in pairs)
    return f"no amount was checked, but what looks like money stands under {names}; try {flags}"


def money_warning(unread: Sequence[str], files: int) -> str | None:
    """`unread` names the files whose money was not read."""
    if not unread:
        return None
    if len(unread) == files:
        return "Money was not checked: the columns that seem to hold it were not recognised."
    return (
        f"Money was not checked in {len(unread):,} of {files:,} files: the columns that seem to"
        " hold it were not recognised."
    )


def telling_columns(
    files: Sequence[tuple[str, Sequence[Column]]], findings: Iterable[Finding]
) -> Iterator[str]:
    """A notice for each ignored column with a value that marks the findings and few other rows."""
    sampled = {name: {line for line, _ in own[0].sample} for name, own in files if own}
    accused: dict[str, set[int]] = {name: set() for name in sampled}
    for finding in findings if sampled else ():
        if finding.line in sampled.get(finding.file, ()) and finding.group != RECORD:
            accused[finding.file].add(finding.line)
    for name, columns in files:
        for column in columns:
            wrong = [line in accused[name] for line, _ in column.sample]
            value = _telling_value(wrong, column.cells)
            filled = ["an entry" if re.search(r"[^\W0]", cell) else "" for cell in column.cells]
            if what := f"'{value}'" if value else _telling_value(wrong, filled):
                notice = (
                    f"nearly all findings have {what} under '{column.name}', which was ignored,"
                    " and most other rows do not; if it marks other rules, another game or another"
                    " wager, the findings may be no errors"
                )
                yield f"{name}: {notice}" if len(files) > 1 else notice


def _telling_value(accused: Sequence[bool], cells: Sequence[str]) -> str | None:
    rows = list(zip(accused, cells, strict=True))
    wrong = Counter(cell for is_accused, cell in rows if is_accused)
    clean = Counter(cell for is_accused, cell in rows if not is_accused)
    if wrong.total() < _FEWEST or not clean:
        return None
    value, times = wrong.most_common(1)[0]
    share = (times + clean[value]) / len(rows)
    # Chance alone puts every finding under a value that most rows have.
    by_chance = share**times > 0.01
    return (
        value if times >= _NEARLY_ALL * wrong.total() and not by_chance and share < 0.75 else None
    )
