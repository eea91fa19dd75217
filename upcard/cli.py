"""The root command. Each subcommand is imported only when it is asked for."""

import contextlib
import importlib
import io
import os
import signal
import sys
from typing import NoReturn

import click

from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from support.text import printable

COMMANDS = {
    "train": "trainer.commands.train:train",
    "scores": "trainer.commands.scores:scores",
    "trainees": "trainer.commands.trainees:trainees",
    "audit": "audit.commands.cli:audit",
    "explain": "audit.commands.cli:explain",
    "houses": "audit.commands.cli:houses",
    "template": "audit.commands.cli:template",
    "simulate": "audit.commands.cli:simulate",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, name = COMMANDS[cmd_name].split(":")
        command: click.Command = getattr(importlib.import_module(module), name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except (UpcardError, SettingsError) as error:
            _stop(2, str(error))
        except KeyboardInterrupt:
            _stop(130, "interrupted")
        except BrokenPipeError:
            _stop(141, None)
        except OSError as error:
            _stop(2, f"{error.filename or 'cannot write'}: {error.strerror or error}")
        return result


def _stop(status: int, message: str | None) -> NoReturn:
    if message:
        click.echo("upcard: " + "\n".join(map(printable, message.split("\n"))), err=True)
    try:
        sys.stdout.flush()
    except OSError:
        # Otherwise Python tries the dead stream again on its way out, and prints a traceback.
        with contextlib.suppress(OSError):
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(status)


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="upcard", prog_name="upcard")
@click.option("--db", metavar="FILE", help="The scores database, for the commands that use one.")
@click.pass_context
def upcard(ctx: click.Context, db: str | None) -> None:
    """Train blackjack dealers and audit recorded hands. With no command, opens the trainer."""
    if db:
        os.environ["UPCARD_DB"] = db
    if ctx.invoked_subcommand is None:
        from trainer.commands.train import train

        with train.make_context("train", [], parent=ctx) as train_context:
            train.invoke(train_context)


def main() -> None:
    # Data is UTF-8 whatever the locale; a terminal that cannot show a letter gets a question mark.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # A request to end unwinds like Ctrl-C, so that temporary files are removed.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    upcard(prog_name="upcard")
