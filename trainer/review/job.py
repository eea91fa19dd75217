"""An audit in a process of its own, so that a screen stays responsive and can end it at once."""

import contextlib
import gc
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

from audit.analysis.period import Period
from audit.filters import Filters
from audit.findings import Finding
from audit.options import Options
from audit.reading.preview import Preview, preview
from blackjack.house import House
from blackjack.toml_file import SettingsError
from support.errors import UpcardError, is_closed_pipe
from support.imports import load_sqlite_utils
from support.scratch import scratch_folder
from support.text import count_of

_FINDINGS_A_MESSAGE = 500


class AuditJob:
    """`run` blocks, so it is for a thread. Another may read `share` and call `cancel`."""

    def __init__(
        self, logs: Sequence[str], house: House, options: Options, casebook: Path | None = None
    ) -> None:
        """With a casebook and no logs, it reads the casebook."""
        self.logs, self.house, self.options, self.casebook = logs, house, options, casebook
        first = logs[0] if logs else str(casebook)
        self.title = count_of(len(logs), "log") if len(logs) > 1 else first
        self.preview: Preview | None = None  # of the first log, if the audit was refused
        self.share = 0.0
        self.process: subprocess.Popen[bytes] | None = None
        self._cancelled = False

    def run(self) -> Period | None:
        """None if cancelled. When it returns, its processes and temporary files are gone."""
        gc.collect()  # so that no earlier audit's findings are frozen with this one's
        try:
            # The folder is made here, since a process that is killed cannot remove its own.
            with scratch_folder() as scratch:
                return self._run_in(scratch)
        except OSError as error:
            raise UpcardError(f"cannot start the audit: {error.strerror or error}") from None

    def cancel(self) -> None:
        self._cancelled = True
        if self.process:
            self.process.kill()  # its workers end with it

    def _run_in(self, scratch: Path) -> Period | None:
        request = self.logs, self.house, self.options, self.casebook
        (scratch / "request").write_bytes(pickle.dumps(request))
        with (scratch / "errors").open("wb") as errors:
            self.process = subprocess.Popen(
                # Without -P, a folder named `audit` beside the logs would be imported.
                [sys.executable, "-P", "-m", __name__, scratch],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=errors,
            )
        with self.process as process:
            assert process.stdout
            if self._cancelled:
                process.kill()
            outcome = self._receive(process.stdout)
        if self._cancelled:
            return None
        if isinstance(outcome, Period):
            return outcome
        last = (scratch / "errors").read_text(errors="replace").strip().rpartition("\n")[2]
        why = last or "its process was ended, perhaps for memory"
        raise UpcardError(outcome or f"{self.title}: the audit did not finish: {why}")

    def _receive(self, stream: IO[bytes]) -> Period | str | None:
        findings: list[Finding] = []
        outcome = None
        for message in _messages(stream):
            if isinstance(message, float):
                self.share = message
            elif isinstance(message, list):
                findings += message
                gc.freeze()  # or the collector goes over them all, and the screen stalls
            elif isinstance(message, Preview):
                self.preview = message
            else:
                outcome = message
        return _with(outcome, tuple(findings)) if isinstance(outcome, Period) else outcome


def _messages(stream: IO[bytes]) -> Iterator[float | list[Finding] | Preview | Period | str]:
    """To the end of the stream, which comes only when the workers that share it have gone too."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(stream)
    stream.read()


def _send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


def _with(period: Period, findings: Sequence[Finding]) -> Period:
    return replace(period, audit=replace(period.audit, findings=findings))


def _period(logs: Sequence[str], house: House, options: Options, casebook: Path | None) -> Period:
    load_sqlite_utils()
    from audit.casebook.auditing import counted_audit, stored_audit
    from audit.casebook.book import Casebook
    from audit.casebook.periods import read_period

    run = logs, house, options, lambda share: _send(float(share))
    if casebook is None:
        return counted_audit(*run)
    if logs:
        return stored_audit(casebook, *run, counted=True).period
    with Casebook(casebook) as book:
        # A report reads the casebook again, so the screen needs no counts.
        return replace(read_period(book, Filters()), counts=(), posts=(), pace=())


def _serve(scratch: str) -> None:
    tempfile.tempdir = scratch
    logs, house, options, casebook = pickle.loads(Path(scratch, "request").read_bytes())
    gc.disable()  # as `upcard audit` does
    try:
        period = _period(logs, house, options, casebook)
    except (UpcardError, SettingsError) as error:
        _send(str(error))
        named = [log for log in logs if f"{log}:" in str(error)] or logs
        if first_rows := named and preview(named[0]):
            _send(first_rows)
        return
    audit = period.audit
    # In parts, since the screen's process can do little else while it unpacks one.
    for start in range(0, len(audit.findings), _FINDINGS_A_MESSAGE):
        _send(list(audit.findings[start : start + _FINDINGS_A_MESSAGE]))
    _send(_with(period, ()))


def _main(scratch: str) -> None:
    try:
        _serve(scratch)
        return
    except OSError as error:
        if not is_closed_pipe(error):
            raise
    # The screen's process has died, as when its terminal is closed. Windows cannot remove a file
    # that is open, as the audit's may be, and as this process's standard error is.
    gc.collect()
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    _main(sys.argv[1])
