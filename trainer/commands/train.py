"""The `train` command. Everything is checked before the screen is taken over."""

import gc
import os
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from blackjack.table import MAX_SEATS
from support.errors import UpcardError
from support.imports import load_sqlite_utils
from support.text import printable
from trainer.commands.db_option import db_option
from trainer.commands.names import TakesName, likely_match
from trainer.drills.skills import DRILLS, LEVELS

if TYPE_CHECKING:
    from trainer.session.launch import Launch
    from trainer.store import Mode
    from trainer.tui.app import TrainerApp

_WARNING_SECONDS = 10
_SEATS = click.IntRange(1, MAX_SEATS)
_LOG = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command(cls=TakesName, short_help="Learn to deal: lessons, drills and exams.")
@click.option("--trainee", metavar="NAME", help="Who is training. A new name is added.")
@click.option("--house", metavar="NAME|FILE", help="The house's rules. It is remembered.")
@click.option(
    "--class", "class_file", type=Path, metavar="FILE", help="An instructor's class file."
)
@click.option("--drill", type=click.Choice(list(DRILLS), False), help="One drill, not a mix.")
@click.option(
    "--level",
    type=click.IntRange(LEVELS[0], LEVELS[-1]),
    metavar="1|2|3",
    help="Stay at this level.",
)
@click.option(
    "--mode",
    type=click.Choice(["learn", "placement", "today", "practice", "sprint", "exam"], False),
    help="Default: practice.",
)
@click.option("--unit", metavar="NAME", help="A unit of the course, to learn or to practise.")
@click.option(
    "--questions",
    type=click.IntRange(1, 10_000),
    metavar="N",
    help="Stop after N questions; at the full table, N rounds.",
)
@click.option("--seats", type=_SEATS, metavar="N", help="Players at the full table.")
@click.option(
    "--seed", type=int, metavar="N", help="The same seed and history deal the same cards."
)
@click.option(
    "--from", "log", type=_LOG, metavar="LOG", help="Drill the errors in a log or casebook."
)
@click.option("--dealer", metavar="ID", help="With --from: only this dealer's errors.")
@click.option("--layout", type=Path, metavar="FILE", help="With --from: how to read the log.")
@click.option("--instructor", is_flag=True, help="Open the class's page, as no trainee.")
@db_option
def train(
    trainee: str | None,
    house: str | None,
    class_file: Path | None,
    drill: str | None,
    level: int | None,
    mode: "Mode | None",
    unit: str | None,
    questions: int | None,
    seats: int | None,
    seed: int | None,
    log: Path | None,
    dealer: str | None,
    layout: Path | None,
    instructor: bool,
    db: Path | None,
) -> None:
    """Open the trainer. With --trainee and --drill, --mode or --from, it deals at once."""
    if (dealer is not None or layout) and log is None:
        raise click.UsageError("--dealer and --layout need --from LOG")
    if log and (drill or mode):
        raise click.UsageError("--from chooses the questions, so leave out --drill and --mode")
    if mode == "sprint" and questions:
        raise click.UsageError("a sprint is timed, so leave out --questions")
    if seats and (drill not in (None, "table") or mode not in (None, "practice") or log):
        raise click.UsageError("--seats is for practice with --drill table")
    if instructor and (trainee is not None or drill or mode or unit or log):
        raise click.UsageError("--instructor opens the class's page, so it deals no questions")
    _check_course_flags(mode, unit, mixed=not (drill or log), free=not (level or questions))
    opens: Literal["home", "learn", "class"] = "class" if instructor else "home"
    if mode == "learn" and unit is None:
        opens, mode = "learn", None

    # Textual waits a frame before it paints, and twice when the felt changes height.
    os.environ.setdefault("TEXTUAL_FPS", "240")
    # Nearly all that is made while importing lives to the end, so collecting it is time lost.
    gc.disable()
    try:
        load_sqlite_utils()
        from audit.commands.progress import progress_bar
        from trainer.session.launch import Launch
        from trainer.session.sittings import Plan
        from trainer.store import clean_name

        plan = Plan(
            mode="floor" if log else mode or "practice",
            drill=drill,
            level=level,
            questions=questions,
            seats=seats,
            seed=seed,
            unit=unit,
        )
        launch = Launch(
            plan,
            at_once=bool(drill or mode or log or unit),
            name=None if trainee is None else clean_name(trainee),
            log=log,
            dealer=dealer,
            layout=layout,
            opens=opens,
            progress=progress_bar,
        ).with_files(house, class_file)
        _run(launch, db)
    finally:
        gc.enable()


def _check_course_flags(mode: str | None, unit: str | None, *, mixed: bool, free: bool) -> None:
    if mode in ("learn", "placement", "today") and not (mixed and free):
        raise click.UsageError(
            f"--mode {mode} chooses the questions, so leave out --drill, --level and --questions"
        )
    if unit is None:
        return
    from trainer.course.units import UNIT_NAMES

    if unit not in UNIT_NAMES:
        raise click.BadParameter(f"choose from {', '.join(UNIT_NAMES)}", param_hint="--unit")
    if mode not in (None, "learn", "practice") or not mixed:
        raise click.UsageError("--unit is for --mode learn or practice, with no --drill or --from")


def _run(launch: "Launch", db: Path | None) -> None:
    from trainer.store import Store
    from trainer.tui.app import TrainerApp

    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        raise UpcardError("the trainer needs a terminal; `upcard --help` lists the other commands")
    with Store.open(db) as store:
        warning = None
        if launch.name and not store.find_trainee(launch.name):
            warning = likely_match(store, launch.name)
        if warning:
            click.echo(printable(warning), err=True)  # in view again when the trainer closes
        app = TrainerApp(store, launch)
        if warning and not launch.at_once:  # it would cover a question that is being timed
            app.notify(warning, severity="warning", timeout=_WARNING_SECONDS, markup=False)
        _end_on_request(app)
        gc.freeze()
        gc.enable()
        app.run()
    if app.failure:
        raise app.failure
    if app.return_code:
        sys.exit(app.return_code)


def _end_on_request(app: "TrainerApp") -> None:
    """Between events: exiting from the handler would tear through whichever task is running."""
    import asyncio

    def end(number: int, frame: object) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            sys.exit(128 + number)
        loop.call_soon_threadsafe(lambda: app.exit(return_code=128 + number))

    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            signal.signal(number, end)
