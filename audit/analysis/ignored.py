"""What the columns that were not read may mean for the result."""

import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from audit.codes import RECORD
from audit.findings import Finding
from audit.pipeline.plan import Plan
from audit.reading.column_contents import Column
from audit.reading.header_words import words_of
from audit.reading.refusals import likeliest
from blackjack.house_file import toml_value

_FEWEST = 3
_NEARLY_ALL = 0.9
_MOST_WAGERS = 10
_OF_A_STAKE = frozenset({"bet", "side"})
_OF_A_NET = frozenset({"net", "paid", "win", "loss", "result"})
_OF_ANY_WAGER = _OF_A_STAKE | _OF_A_NET | {"amount"}
# Money under these is a sum, a limit or a rating, and no wager of its own.
_OF_NO_WAGER = words_of(
    "total running cum cumulative avg average mean theo theoretical expected session shift day"
    " table min minimum max maximum limit balance bankroll player dealer house hand round first"
    " final next previous prev gross id type time count double split insurance usd eur gbp"
)


class UnreadWager(NamedTuple):
    title: str
    headers: tuple[str, ...]

    @property
    def not_possible(self) -> str:
        return f"the wager under {self._columns}: the house defines no such side bet"

    @property
    def notice(self) -> str:
        name = "_".join(re.findall(r"[a-z0-9]+", self.title.casefold()))
        name = name if name[:1].isalpha() else "NAME"
        return (
            f"what seems to be a wager under {self._columns} was not checked; to check it, add"
            f" [side_bets.{name}] to a house file, with title = {toml_value(self.title)} and its"
            " cards and lines (docs/reference/side-bets.md). If it is a built-in side bet,"
            " give --column NAME=HEADER for its stake and --column NAME_net=HEADER for its net"
        )

    @property
    def _columns(self) -> str:
        return " and ".join(f"'{header}'" for header in self.headers)


def unread_wagers(ignored: Sequence[Column]) -> list[UnreadWager]:
    """Ignored columns of money that are named as a stake, or as a stake and what it won."""
    by_name: dict[frozenset[str], list[Column]] = {}
    for column in ignored:
        name = column.words - _OF_ANY_WAGER
        if (name or "side" in column.words) and not (name and name <= _OF_NO_WAGER):
            by_name.setdefault(name, []).append(column)
    wagers = []
    for own in by_name.values():
        stakes = [one for one in own if not one.words & _OF_A_NET and _holds_amounts(one)]
        nets = [one for one in own if one.words & _OF_A_NET and _holds_amounts(one)]
        named = any(one.words & _OF_A_STAKE for one in (*stakes, *nets))
        if (named or (stakes and nets)) and any(one.looks_like_money for one in (*stakes, *nets)):
            headers = tuple(one.name for one in (*stakes, *nets))
            wagers.append(UnreadWager(_title(headers[0]), headers))
    return wagers[:_MOST_WAGERS]


def _holds_amounts(column: Column) -> bool:
    amounts = column.share(lambda cell: not column.misfit("balance_after", cell))
    return amounts >= 0.8 and any(re.search("[1-9]", cell) for cell in column.values)


def _title(header: str) -> str:
    """The header without its closing words for a stake or a net."""
    words = header.replace("_", " ").split()
    while words and words_of(words[-1]) <= _OF_ANY_WAGER:
        words.pop()
    return " ".join(words) or header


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
