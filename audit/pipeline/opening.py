"""Opening the files of a run. Those that share a header share what any of them shows."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from audit.options import Options
from audit.pipeline.money_columns import decide_meaning
from audit.pipeline.plan import Plan
from audit.reading.amount_cells import CURRENCY_SIGNS
from audit.reading.column_contents import Column
from audit.reading.log import Log, find_shape, open_log
from audit.reading.neighbours import Neighbours
from audit.reading.rows import Notation
from audit.reading.shapes.shape import Shape
from audit.reading.source import Source, locate
from blackjack.house import House
from support.errors import UpcardError
from support.scratch import Scratch

_ROWS_FOR_A_SIGN = 20


class Opened(NamedTuple):
    plan: Plan
    sha256: str | None
    notices: list[str]
    ignored: list[Column]


class _Tried(NamedTuple):
    """A file as it reads by itself."""

    source: Source
    header: tuple[str, ...]
    notation: Notation
    opened: Opened | UpcardError


def open_all(
    paths: Sequence[str], house: House, options: Options, scratch: Scratch, tick: Callable[[], None]
) -> list[Opened]:
    options = replace(options, layout=options.layout.for_house(house))

    def scratch_of(number: int) -> Scratch:
        return lambda name: scratch(f"{number}-{name}")

    def tried(number: int, source: Source, own: Options) -> _Tried:
        log = open_log(source, own, scratch_of(number), tick, house)
        try:
            opened = planned(number, source, log, house, own)
        except UpcardError as error:
            return _Tried(source, log.sheet.header.names, log.notation, error)
        return _Tried(source, log.sheet.header.names, opened.plan.notation, opened)

    @cache
    def located(number: int) -> Source:
        return locate(paths[number], scratch_of(number))

    def shape_of(number: int) -> Shape | None:
        with suppress(UpcardError):  # it is raised when that file's own turn comes
            if number < len(paths):
                return find_shape(located(number), options, scratch_of(number), tick, [])[1]
        return None

    files, neighbours = [], None
    for number in range(len(paths)):
        neighbours = Neighbours(neighbours, partial(shape_of, number + 1))
        files.append(tried(number, replace(located(number), neighbours=neighbours), options))
    done = []
    for number, file in enumerate(files):
        shared = _shown_by_others(file, [other for other in files if other.header == file.header])
        if shared := {key: v for key, v in shared.items() if getattr(options.layout, key) is None}:
            file = tried(
                number, file.source, replace(options, layout=replace(options.layout, **shared))
            )
        if isinstance(file.opened, UpcardError):
            raise file.opened
        done.append(file.opened)
    return done


def planned(number: int, source: Source, log: Log, house: House, options: Options) -> Opened:
    notation = decide_meaning(log, options.layout, house)
    plan = Plan(number, log.text, log.lines, log.sheet, notation, house, options)
    notices = [*log.notices, *_other_currency(log, house)]
    return Opened(plan, source.sha256() if options.digest else None, notices, log.ignored)


def _other_currency(log: Log, house: House) -> Iterator[str]:
    fields = list(filter(log.sheet.has, ("bet", "net")))
    cells = (cells[field] for cells in log.sample[:_ROWS_FOR_A_SIGN] for field in fields)
    signs = CURRENCY_SIGNS.intersection("".join([*map(log.sheet.heading, fields), *cells]))
    if len(signs) == 1 and not signs.intersection(house.currency):
        (sign,) = signs
        yield (
            f"the log's amounts are in {sign}, but reports give the house's {house.currency};"
            f' set currency = "{sign}" in a house file'
        )


def _shown_by_others(file: _Tried, alike: Sequence[_Tried]) -> dict[str, Any]:
    """Layout keys for what the file leaves open and those with its header agree on."""
    own, refused = file.notation, isinstance(file.opened, UpcardError)
    others = [one.notation for one in alike if one is not file and isinstance(one.opened, Opened)]
    shown: dict[str, set[Any]] = {
        "date_order": {n.date_order for n in others if own.date_order is None},
        "decimal": {n.decimal for n in others if own.decimal is None and refused},
        "amounts": {n.amounts.get("net") for n in others if refused},
        "bet_includes_double": {
            n.bet_includes_double or None for n in others if not own.doubles_seen_apart
        },
    }
    agreed = {key: values - {None} for key, values in shown.items()}
    if own.bet_includes_double:
        del agreed["bet_includes_double"]
    return {key: values.pop() for key, values in agreed.items() if len(values) == 1}
