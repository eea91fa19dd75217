"""A period's rates: by dealer, table, shift and cause, over time, and before and after a date."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from datetime import date, datetime
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from audit.analysis.names import spellings
from audit.analysis.period import Count, Period
from audit.analysis.rates import Rate, Verdict, change, singled_out
from audit.analysis.timeline import unit_for
from audit.filters import name_key
from audit.findings import Finding
from audit.ids import round_of
from blackjack.money import Money

_Key = TypeVar("_Key", bound=Hashable)


class Group(NamedTuple):
    """The hands of one dealer, table, shift or stretch of time."""

    name: str
    rate: Rate
    overpaid: Money
    underpaid: Money
    singled_out: bool = False


class Change(NamedTuple):
    name: str
    before: Rate
    after: Rate
    verdict: Verdict


class Comparison(NamedTuple):
    day: date  # the first day of "after"
    overall: Change
    causes: list[Change]
    others: Change | None  # beside one dealer or player: the rest of the floor


class Timeline(NamedTuple):
    unit: str
    periods: list[Group]  # those with no hands are kept
    untimed: int  # errors


class Amounts(NamedTuple):
    overpaid: Money
    underpaid: Money


class Figures:
    def __init__(self, period: Period, compare: date | None = None) -> None:
        self.period, self.audit, self._compare = period, period.audit, compare
        self.counts = period.counts or list(_counts_known(period))
        self._posts = period.posts or self.counts
        self.floor = Figures(period.floor, compare) if period.floor else None
        self._key = cache(name_key)

    @cached_property
    def _counted(self) -> list[Finding]:
        return [finding for finding in self.audit.findings if not finding.rules_differ]

    @cached_property
    def _errors(self) -> list[Finding]:
        return [finding for finding in self._counted if finding.is_dealer_error]

    @cached_property
    def rate(self) -> Rate:
        return _rate(self._errors, self.counts)

    @cached_property
    def days(self) -> tuple[date, date] | None:
        """The first and the last that have a hand."""
        days = {count.day for count in self.counts if count.day}
        days = days or {finding.when.date() for finding in self.audit.findings if finding.when}
        return (min(days), max(days)) if days else None

    @cached_property
    def still_open(self) -> Amounts:
        return Amounts(*self.audit.still_open)

    @cached_property
    def owed(self) -> Money:
        """To players, leaving out what other rules would explain."""
        return amounts(finding for finding in self._counted if not finding.corrected).underpaid

    @cached_property
    def corrected(self) -> Amounts:
        return amounts(finding for finding in self.audit.findings if finding.corrected)

    @cached_property
    def statuses(self) -> Counter[str]:
        return Counter(one.status for one in (*self.audit.findings, *self.period.dismissed))

    @cached_property
    def since_before(self) -> Change | None:
        before = Figures(self.period.before).rate if self.period.before else Rate()
        return _change("", before, self.rate) if before.hands and self.rate.hands else None

    @cached_property
    def dealers(self) -> list[Group]:
        """Highest rate first."""
        dealers = self._named(lambda count: count.dealer, lambda finding: finding.dealer)
        if self.period.filters.player is not None:
            return dealers  # one player's hands are no fair sample of a dealer's
        if self.floor:
            high = {self._key(one.name) for one in self.floor.dealers if one.singled_out}
        else:
            high = singled_out({self._key(one.name): one.rate for one in dealers})
        return [one._replace(singled_out=self._key(one.name) in high) for one in dealers]

    @cached_property
    def tables(self) -> list[Group]:
        if not self.period.counts:
            return []
        return self._named(lambda count: count.table, lambda finding: finding.table)

    @cached_property
    def shifts(self) -> list[Group]:
        starts = sorted(self.audit.house.shifts, key=lambda shift: shift[1])
        if not starts:
            return []

        @cache
        def shift_at(minute: int | None) -> str | None:
            if minute is None:
                return None
            # Before the first start, it is still the last shift of the day before.
            return next((name for name, start in starts[::-1] if start <= minute), starts[-1][0])

        groups = self._groups(
            self.counts,
            lambda count: shift_at(count.minute),
            lambda finding: shift_at(_minute(finding.when)),
        )
        return [groups[name] for name, _ in starts if name in groups]

    @cached_property
    def causes(self) -> list[Group]:
        """Dealers' errors of each cause, against all the hands. Most frequent first."""
        hands = _rate([], self.counts)
        own = _gathered(self._errors, lambda finding: finding.counted_under)
        groups = (Group(name, _with(some, hands), *amounts(some)) for name, some in own.items())
        return sorted(groups, key=lambda group: (-group.rate.errors, group.name))

    @cached_property
    def timeline(self) -> Timeline:
        """By the clock of the log: a time zone is not converted."""
        times = {(count.day, count.minute) for count in self.counts if count.day}
        unit = unit_for(times)
        if unit is None:
            return Timeline("time", [], len(self._errors))
        numbers = {time: unit.number(*time) for time in times}
        groups = self._groups(
            self.counts,
            lambda count: numbers[count.day, count.minute] if count.day else None,
            lambda one: unit.number(one.when.date(), _minute(one.when)) if one.when else None,
        )
        empty = Group("", Rate(), *amounts([]))
        every = range(min(numbers.values()), max(numbers.values()) + 1)
        periods = [groups.get(number, empty)._replace(name=unit.label(number)) for number in every]
        untimed = len(self._errors) - sum(period.rate.errors for period in periods)
        return Timeline(unit.name, periods, untimed)

    @cached_property
    def comparison(self) -> Comparison | None:
        if (day := self._compare) is None:
            return None
        counts = _gathered(self.counts, lambda count: count.day >= day if count.day else None)
        hands = [_rate([], counts.get(after, [])) for after in (False, True)]

        def sides(errors: Iterable[Finding]) -> tuple[Rate, Rate]:
            own = _gathered(errors, lambda one: one.when.date() >= day if one.when else None)
            return _with(own.get(False, []), hands[0]), _with(own.get(True, []), hands[1])

        overall = _change("", *sides(self._errors))
        own = _gathered(self._errors, lambda finding: finding.counted_under)
        causes = [_change(one.name, *sides(own[one.name]), len(own)) for one in self.causes]
        others = None
        if self.floor and (everyone := self.floor.comparison):
            before, after = everyone.overall.before, everyone.overall.after
            others = _change("", _less(before, overall.before), _less(after, overall.after))
        return Comparison(day, overall, causes, others)

    def _named(
        self, of_count: Callable[[Count], str], of_finding: Callable[[Finding], str | None]
    ) -> list[Group]:
        spelling = spellings((of_count(one), one.checked + one.unchecked) for one in self._posts)
        groups = self._groups(
            self._posts,
            lambda count: spelling.get(self._key(of_count(count))),
            lambda finding: spelling.get(self._key(of_finding(finding) or "")),
        )
        return sorted(groups.values(), key=lambda group: (-(group.rate.value or 0), group.name))

    def _groups(
        self,
        every: Sequence[Count],
        of_count: Callable[[Count], _Key | None],
        of_finding: Callable[[Finding], _Key | None],
    ) -> dict[_Key, Group]:
        findings = _gathered(self._counted, of_finding)
        groups = {}
        for key, counts in _gathered(every, of_count).items():
            own = findings.get(key, [])
            rate = _rate([finding for finding in own if finding.is_dealer_error], counts)
            if rate.hands:
                groups[key] = Group(str(key), rate, *amounts(own))
        return groups


def amounts(findings: Iterable[Finding]) -> Amounts:
    differences = [finding.hundredths_over for finding in findings]
    return Amounts(
        Money(sum(amount for amount in differences if amount > 0)),
        Money(-sum(amount for amount in differences if amount < 0)),
    )


_Item = TypeVar("_Item")


def _gathered(
    items: Iterable[_Item], key_of: Callable[[_Item], _Key | None]
) -> dict[_Key, list[_Item]]:
    gathered: defaultdict[_Key, list[_Item]] = defaultdict(list)
    for item in items:
        if (key := key_of(item)) is not None:
            gathered[key].append(item)
    return gathered


def _counts_known(period: Period) -> Iterable[Count]:
    """From an audit's own totals, which do not say whose hands went unchecked."""
    audit = period.audit
    unnamed = audit.checked + audit.unchecked - sum(rows for _, rows in audit.dealer_rows)
    for dealer, rows in (*audit.dealer_rows, ("", unnamed)):
        yield Count(None, None, "", dealer, rows, 0, 0, 0)


def _rate(errors: Sequence[Finding], counts: Sequence[Count]) -> Rate:
    checked = sum([count.checked for count in counts])
    hands = checked + sum([count.unchecked for count in counts])
    return _with(errors, Rate(hands=hands, checked=checked))


def _with(errors: Sequence[Finding], hands: Rate) -> Rate:
    return hands._replace(errors=len(errors), slips=len(set(map(round_of, errors))))


def _less(whole: Rate, part: Rate) -> Rate:
    return Rate(*(max(all_ - some, 0) for all_, some in zip(whole, part, strict=True)))


def _change(name: str, before: Rate, after: Rate, among: int = 1) -> Change:
    return Change(name, before, after, change(before, after, among))


def _minute(when: datetime | None) -> int | None:
    return when.hour * 60 + when.minute if when else None
