"""The root command. Each subcommand is imported only when it is asked for."""

import contextlib
import errno
import importlib
import os
import sys
from collections.abc import Iterator
from typing import NoReturn

from support.collector import collector_paused

with collector_paused():
    import click

    from blackjack.toml_file import SettingsError
    from support.errors import UpcardError, is_closed_pipe
    from support.text import printable
    from upcard.process import enable_colour, handle_signals, prepare_streams

COMMANDS = {
    "train": "trainer.commands.train:train",
    "serve": "trainer.commands.serve:serve",
    "scores": "trainer.commands.scores:scores",
    "trainees": "trainer.commands.trainees:trainees",
    "audit": "audit.commands.cli:audit",
    "cases": "audit.commands.cases:cases",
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
        with collector_paused():
            command: click.Command = getattr(importlib.import_module(module), name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _explained():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _explained():
            return super().invoke(ctx)


@contextlib.contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
        sys.stdout.flush()
    except (UpcardError, SettingsError) as error:
        _stop(2, str(error))
    except KeyboardInterrupt:
        _stop(130, "interrupted")
    except MemoryError:
        _stop(2, "out of memory")
    except OSError as error:
        if is_closed_pipe(error):
            _stop(141, None)
        if error.errno == errno.EBADF and not error.filename:
            _stop(2, "cannot write: standard output is closed")
        _stop(2, f"{error.filename or 'cannot write'}: {error.strerror or error}")


def _stop(status: int, message: str | None) -> NoReturn:
    if message:
        with contextlib.suppress(OSError):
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
        with collector_paused():
            from trainer.commands.train import train

        with train.make_context("train", [], parent=ctx) as train_context:
            train.invoke(train_context)


def main() -> None:
    prepare_streams()
    handle_signals()
    try:
        upcard(prog_name="upcard", color=None if enable_colour() else False)
    except SystemExit:
        raise
    except BaseException as error:
        if os.environ.get("UPCARD_TRACEBACK"):
            sys.excepthook(type(error), error, error.__traceback__)
        # Python's own status for a crash is 1, which would say that the audit has findings.
        _stop(
            2,
            f"stopped by a fault in Upcard ({type(error).__name__}: {error})\n"
            "To see where, run it again with the environment variable UPCARD_TRACEBACK=1.",
        )
