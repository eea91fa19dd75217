"""`upcard scores`: the class, one trainee, or every answer."""

import contextlib
import sys
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from support.errors import UpcardError
from support.imports import load_sqlite_utils
from support.report_file import check_report, report_file
from support.streams import dump_csv, dump_json
from trainer.commands.db_option import db_option, open_store
from trainer.commands.names import TakesName

if TYPE_CHECKING:
    from trainer.scores.classroom import ClassScores
    from trainer.scores.history import Asked
    from trainer.scores.trainee import TraineeScores
    from trainer.store import Store

_YEARS = range(1971, 3000)  # what every platform can turn into local time


def _moment(ctx: click.Context, param: click.Parameter, text: str | None) -> datetime | None:
    if text is None:
        return None
    with contextlib.suppress(ValueError):
        if (moment := datetime.fromisoformat(text.strip())).year in _YEARS:
            return moment.astimezone()
    raise click.BadParameter(f"{text!r} is not a date such as 2026-03-02 or 2026-03-02T18:00")


@click.command(cls=TakesName, short_help="Show the class's scores, or one trainee's.")
@click.argument("name", required=False)
@click.option("--attempts", is_flag=True, help="List every answer.")
@click.option(
    "--since", metavar="DATE", callback=_moment, help="Leave out what came before this local date."
)
@click.option("--format", "form", type=click.Choice(["text", "json", "csv"]), default="text")
@click.option("--report", type=Path, metavar="OUT.html", help="Also write a page to print.")
@click.option(
    "--certificate", type=Path, metavar="OUT.html", help="Write NAME's page for a hiring manager."
)
@click.option(
    "--class",
    "class_file",
    type=Path,
    metavar="FILE",
    help="Leave out exams that are not on its terms.",
)
@db_option
def scores(
    name: str | None,
    attempts: bool,
    since: datetime | None,
    form: str,
    report: Path | None,
    certificate: Path | None,
    class_file: Path | None,
    db: Path | None,
) -> None:
    """Show accuracy, pace, mastery and readiness: of the whole class, or of the trainee NAME."""
    load_sqlite_utils()
    from trainer.scores import history
    from trainer.scores.classroom import class_scores
    from trainer.scores.trainee import trainee_scores
    from trainer.session.class_file import load_class
    from trainer.session.terms import ClassTerms

    if certificate and (name is None or since or report):
        raise click.UsageError("--certificate needs a NAME, and takes no --since or --report")
    standard, page = load_class(class_file) if class_file else None, report or certificate
    with open_store(db, write=False) as store, store.connection.reading():
        if not store.path.exists():
            click.echo(f"There are no scores at {click.format_filename(store.path)}.", err=True)
        if page:
            if page.suffix.lower() not in (".html", ".htm"):
                raise UpcardError(f"{page}: a report's name must end in .html")
            check_report(page, store.connection.files)
        trainee = None if name is None else store.trainee_named(name)
        found: ClassScores | TraineeScores
        if trainee and (page or not attempts):
            found = trainee_scores(store, trainee, since, terms=ClassTerms(store, standard))
        elif page or not attempts:
            found = class_scores(store, since, standard)
        if page:
            with report_file(page, store.connection.files) as draft:
                _write_page(store, found, draft, certificate=bool(certificate))
        if attempts:
            _print_attempts(history.attempts(store, trainee, since), form, named=not trainee)
        elif not certificate or form != "text":
            _print_scores(found, form)
    if page:
        click.echo(f"Wrote {click.format_filename(page)}", err=True)


def _write_page(
    store: "Store", found: "ClassScores | TraineeScores", path: Path, *, certificate: bool
) -> None:
    from trainer.scores.certificate import certificate_of, write_certificate
    from trainer.scores.page import write_scores_page
    from trainer.scores.trainee import TraineeScores

    if certificate and isinstance(found, TraineeScores):
        write_certificate(certificate_of(store, found), path)
    else:
        write_scores_page(found, path)


def _print_scores(found: "ClassScores | TraineeScores", form: str) -> None:
    from trainer.scores import data, terminal
    from trainer.scores.classroom import ClassScores

    if form == "csv":
        trainees = found.trainees if isinstance(found, ClassScores) else [found]
        _print_csv(data.SKILL_KEYS, data.skill_rows(trainees))
    elif isinstance(found, ClassScores):
        if form == "json":
            dump_json(data.class_document(found), sys.stdout)
        else:
            terminal.print_class(found)
    elif form == "json":
        dump_json(data.trainee_document(found), sys.stdout)
    else:
        terminal.print_trainee(found)


def _print_attempts(attempts: Iterable["Asked"], form: str, *, named: bool) -> None:
    from trainer.scores import data, terminal

    if form == "text":
        terminal.print_attempts(attempts, named=named)
    elif form == "csv":
        _print_csv(data.ATTEMPT_KEYS, map(data.attempt_row, attempts))
    else:
        dump_json({"format": data.FORMAT, "attempts": map(data.attempt_row, attempts)}, sys.stdout)


def _print_csv(keys: Sequence[str], rows: Iterable[dict[str, Any]]) -> None:
    dump_csv(keys, ([row[key] for key in keys] for row in rows), sys.stdout)
