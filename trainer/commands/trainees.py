"""`upcard trainees`: carry scores between machines, and keep the list of trainees tidy."""

from pathlib import Path

import click

from support.errors import UpcardError
from support.imports import load_sqlite_utils
from support.text import count_of, printable
from trainer.commands.db_option import db_option, open_store
from trainer.commands.names import TakesName, likely_match

_FILE = click.Path(path_type=Path, readable=False)
_yes_option = click.option("--yes", "-y", is_flag=True, help="Do not ask first.")


@click.group()
def trainees() -> None:
    """Export, import, rename, merge or remove trainees."""
    load_sqlite_utils()


@trainees.command(cls=TakesName)
@click.argument("name")
@click.argument("file", type=_FILE)
@db_option
def export(name: str, file: Path, db: Path | None) -> None:
    """Write all of NAME's scores to FILE, to hand to an instructor."""
    from trainer.store.transfer import export_trainee

    with open_store(db, write=False) as store:
        trainee = store.trainee_named(name)
        answers = export_trainee(store, trainee, file)
    _say(f"Exported {count_of(answers, 'answer')} of {trainee.name} to {file}.")


@trainees.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=_FILE)
@click.option("--as", "name", metavar="NAME", help="Keep one file's trainee under this name.")
@db_option
def import_(files: tuple[Path, ...], name: str | None, db: Path | None) -> None:
    """Add the scores in exported files. Importing a file again changes nothing.

    If any file is damaged, none is imported.
    """
    from trainer.store.export_file import read_export
    from trainer.store.transfer import import_trainee

    if name is not None and len(files) > 1:
        raise click.UsageError("--as takes one file at a time")
    exports, problems = [], []
    for file in files:
        try:
            exports.append(read_export(file))
        except UpcardError as error:
            problems.append(str(error))
    if problems:
        raise UpcardError("\n".join([*problems, "Nothing was imported."]))
    with open_store(db, write=True) as store, store.connection.writing():
        results = [import_trainee(store, one, name) for one in exports]
        warnings = [likely_match(store, one.name) for one in results if one.match == "new"]
    notes = {
        "known": "",
        "new": " (a new trainee)",
        "same name": " (joined to the trainee of that name who was already here)",
    }
    for file, result in zip(files, results, strict=True):
        news = count_of(result.answers, "new answer") if result.changed else "nothing new"
        _say(f"{file}: {news} for {result.name}{notes[result.match]}.")
    for warning in filter(None, warnings):
        click.echo(printable(warning), err=True)


@trainees.command(cls=TakesName)
@click.argument("name")
@click.argument("new_name")
@db_option
def rename(name: str, new_name: str, db: Path | None) -> None:
    """Give a trainee another name. Their later exports still find them."""
    from trainer.store import roster

    with open_store(db, write=True) as store:
        trainee = store.trainee_named(name)
        renamed = roster.rename(store, trainee, new_name)
    _say(f"Renamed {trainee.name} to {renamed.name}.")


@trainees.command(cls=TakesName)
@click.argument("name")
@click.argument("into")
@db_option
def merge(name: str, into: str, db: Path | None) -> None:
    """Move NAME's scores to INTO, where one person has two names."""
    from trainer.store import roster

    with open_store(db, write=True) as store, store.connection.writing():
        source, target = store.trainee_named(name), store.trainee_named(into)
        answers = roster.count_answers(store, source)
        roster.merge(store, source, target)
    _say(f"Moved {count_of(answers, 'answer')} from {source.name} to {target.name}.")


@trainees.command(cls=TakesName)
@click.argument("name")
@_yes_option
@db_option
def remove(name: str, yes: bool, db: Path | None) -> None:
    """Delete a trainee and all their scores. Asks first."""
    from trainer.store import roster

    with open_store(db, write=True) as store:
        trainee = store.trainee_named(name)
        what = f"{trainee.name} and {count_of(roster.count_answers(store, trainee), 'answer')}"
        if not yes:
            click.confirm(printable(f"Remove {what}? It cannot be undone."), abort=True, err=True)
        roster.remove(store, trainee)
    _say(f"Removed {what}.")


def _say(message: str) -> None:
    click.echo(printable(message))
