"""A period's report for programs to read."""

from typing import Any

from audit.analysis.figures import Change, Comparison, Figures, Group
from audit.analysis.pace import PUBLISHED, Speed, paces
from audit.analysis.rates import Rate
from audit.codes import STATUSES
from audit.reports import data
from audit.reports.summary import undated_notice


def period_document(figures: Figures) -> dict[str, Any]:
    """The audit's own keys, less its findings, with the rates beside them."""
    period, audit = figures.period, data.document(figures.audit)
    first, last = figures.days or (None, None)
    filters = {key: value and str(value) for key, value in vars(period.filters).items()}
    speeds = paces(period.pace)
    return {
        **{key: audit[key] for key in ("format", "house", "rules")},
        "filters": filters,
        "period": {"first": first and str(first), "last": last and str(last)},
        "summary": {
            **audit["summary"],
            **_rate(figures.rate),
            "rows": figures.audit.rows,
            "hands": figures.rate.hands,
            "overpaid_corrected": str(figures.corrected.overpaid),
            "underpaid_corrected": str(figures.corrected.underpaid),
            "statuses": {status: figures.statuses[status] for status in STATUSES},
        },
        "floor": _rate(figures.floor.rate) if figures.floor else None,
        "previous": _change(figures.since_before) if figures.since_before else None,
        "compare": comparison_document(figures.comparison) if figures.comparison else None,
        "leads": audit["leads"],
        "dealers": [
            {**_group("dealer", one), "singled_out": one.singled_out} for one in figures.dealers
        ],
        "tables": [_group("table", one) for one in figures.tables],
        "shifts": [_group("shift", one) for one in figures.shifts],
        "causes": [_group("cause", one) for one in figures.causes],
        "timeline": [_group(figures.timeline.unit, one) for one in figures.timeline.periods],
        "pace": [
            _pace(dealer, players, speed)
            for dealer, own in ((None, speeds.everyone), *speeds.dealers.items())
            for players, speed in own.items()
        ],
        "notices": [*filter(None, [undated_notice(figures)]), *audit["notices"]],
        "not_possible": audit["not_possible"],
    }


def comparison_document(comparison: Comparison) -> dict[str, Any]:
    return {
        "date": str(comparison.day),
        **_change(comparison.overall),
        "causes": [{"cause": one.name, **_change(one)} for one in comparison.causes],
        "others": _change(comparison.others) if comparison.others else None,
    }


def _rate(rate: Rate) -> dict[str, Any]:
    low, high = rate.interval or (None, None)
    shares = {"rate": rate.value, "low": low, "high": high}
    rounded = {key: share and round(share, 8) for key, share in shares.items()}
    return {"rows": rate.hands, "errors": rate.errors, **rounded}


def _amounts(amounts: Group) -> dict[str, str]:
    return {"overpaid": str(amounts.overpaid), "underpaid": str(amounts.underpaid)}


def _group(what: str, group: Group) -> dict[str, Any]:
    return {what: group.name, **_rate(group.rate), **_amounts(group)}


def _change(change: Change) -> dict[str, Any]:
    return {"before": _rate(change.before), "after": _rate(change.after), "verdict": change.verdict}


def _pace(dealer: str | None, players: int, speed: Speed) -> dict[str, Any]:
    return {
        "dealer": dealer,
        "players": players,
        "rounds": speed.rounds,
        "rounds_an_hour": speed.an_hour,
        "published": PUBLISHED[players],
    }
