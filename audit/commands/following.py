"""What `upcard audit --follow` does: print each finding as it comes, and a summary at the end."""

import io
import signal
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import click

from audit.findings import Audit, Finding
from audit.follow.follower import Batch, Follower
from audit.follow.tails import Tails
from audit.options import Options
from audit.reports import data, terminal
from blackjack.house import House
from support.imports import load_sqlite_utils
from support.scratch import scratch_folder
from support.text import printable

_SECONDS_BETWEEN_LOOKS = 0.15


def follow_and_print(
    paths: Sequence[str],
    house: House,
    options: Options,
    form: str,
    casebook: Path | None,
    quiet: float,
) -> Audit | None:
    """Runs until it is interrupted. None if there was never a row to judge."""
    tails, stopping = Tails(paths), _stop_on_a_signal()
    if casebook:
        load_sqlite_utils()
        from audit.casebook.book import Casebook
        from audit.follow.storing import store

        Casebook(casebook, create=True).close()  # to refuse a wrong file before the work
    # What is ignored is only left out of what is shown, or it would withdraw the stored findings.
    whole = replace(options, ignore=frozenset(), rounds=True) if casebook else options
    printer = _Printer(form, data.CASE_KEYS if casebook else data.FINDING_KEYS)
    told = False
    with scratch_folder() as scratch:

        def show(batches: Iterable[Batch]) -> None:
            nonlocal told
            for batch in batches:
                # Stored first: a finding that is in the casebook is not lost if this is killed.
                new = store(casebook, batch, whole, scratch) if casebook else batch.audit.findings
                printer.findings([one for one in new if one.code not in options.ignore])
                # The run that stored them may have been killed before it printed them.
                if len(new) < len(batch.audit.findings) and not told:
                    told = True
                    _notice(
                        f"findings that {casebook} already has are not printed again; to see"
                        " those that nobody has decided, use `upcard cases list --status open`"
                    )

        only_file = len(paths) == 1 and Path(paths[0]).is_file()
        follower = Follower(
            tails,
            house,
            whole,
            scratch,
            _notice,
            quiet=quiet,
            keeps_hands=bool(casebook),
            only_file=only_file,
        )
        click.echo(printable(f"Following {', '.join(paths)}. Ctrl-C stops and sums up."), err=True)
        try:
            while not stopping:
                show(follower.look())
                time.sleep(0 if follower.is_behind else _SECONDS_BETWEEN_LOOKS)
            show(follower.look())
            show(follower.finish())
        finally:
            tails.close()
        done = follower.summary()
        if done and options.ignore and casebook:
            done = replace(
                done, findings=[f for f in done.findings if f.code not in options.ignore]
            )
    lines = terminal.summary_report(done) if done else ["No hand was read."]
    click.echo("\n".join(lines), err=form != "text")
    return done


def _stop_on_a_signal() -> list[int]:
    """The signals that have come. The first lets the work in hand finish, and a second does not."""
    came: list[int] = []
    before = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def note(number: int, frame: object) -> None:
        came.append(number)
        for own, handler in before.items():
            signal.signal(own, handler)

    for number in before:
        signal.signal(number, note)
    return came


def _notice(notice: str) -> None:
    click.echo(f"Notice: {printable(notice)}.", err=True)


class _Printer:
    def __init__(self, form: str, keys: Sequence[str]) -> None:
        self._form, self._keys = form, keys
        if form == "csv":
            data.write_findings_csv((), sys.stdout, keys)
            sys.stdout.flush()

    def findings(self, findings: Sequence[Finding]) -> None:
        """In one write, so that whoever reads them never gets a part."""
        if not findings:
            return
        out = io.StringIO()
        if self._form == "jsonl":
            data.write_json_lines(findings, out, self._keys)
        elif self._form == "csv":
            data.write_findings_csv(findings, out, self._keys)
            out = io.StringIO(out.getvalue().partition("\n")[2])
        else:
            out.writelines(f"{line}\n" for one in findings for line in terminal.finding_lines(one))
        click.echo(out.getvalue(), nl=False)
