"""The options that `upcard audit` and `upcard cases` have in common."""

import os
from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Any

import click

from audit.filters import Filters

Command = Callable[..., Any]


class _Day(click.ParamType[date]):
    name = "date"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> date:
        try:
            return date.fromisoformat(str(value).strip())
        except ValueError:
            self.fail(f"{value!r} is not a date such as 2026-01-31", param, ctx)


DAY = _Day()


def _only_one(ctx: click.Context, param: click.Parameter, values: tuple[str, ...]) -> str | None:
    if len(values) > 1:
        raise click.BadParameter("give one at a time")
    return values[0] if values else None


def filter_options(command: Command) -> Command:
    for name in ("table", "player", "dealer"):
        about = f"Only this {name}'s hands."
        option = click.option(
            f"--{name}", multiple=True, callback=_only_one, metavar="ID", help=about
        )
        command = option(command)
    command = click.option("--until", type=DAY, help="Only hands up to the end of this day.")(
        command
    )
    return click.option("--since", type=DAY, help="Only hands from this day on.")(command)


def filters_of(flags: dict[str, Any]) -> Filters:
    filters = Filters(*(flags[key] for key in ("since", "until", "dealer", "player", "table")))
    if filters.since and filters.until and filters.since > filters.until:
        raise click.UsageError(f"--since {filters.since} is after --until {filters.until}")
    return filters


def _expanded(ctx: click.Context, param: click.Parameter, value: str | None) -> Path | None:
    # Path's own raises on an unknown user.
    return Path(os.path.expanduser(value)) if value else None  # noqa: PTH111


def casebook_option(about: str) -> Callable[[Command], Command]:
    return click.option(
        "--casebook",
        envvar="UPCARD_CASEBOOK",
        show_envvar=True,
        callback=_expanded,
        metavar="FILE",
        help=about,
    )


compare_option = click.option(
    "--compare", type=DAY, help="Give the rates before this day and from it on."
)
report_option = click.option(
    "--report",
    "reports",
    multiple=True,
    type=Path,
    metavar="OUT.html|OUT.xlsx",
    help="Also write a page or a workbook.",
)
