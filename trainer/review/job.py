"""An audit in a process of its own, so that a screen stays responsive and can end it at once."""

import contextlib
import gc
import pickle
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from audit.findings import Audit, Finding
from audit.options import Options
from blackjack.house import House
from blackjack.toml_file import SettingsError
from support.errors import UpcardError
from support.scratch import scratch_folder

_FINDINGS_A_MESSAGE = 500


class AuditJob:
    """`run` blocks, so it is for a thread. Another may read `share` and call `cancel`."""

    def __init__(self, log: str, house: House, options: Options) -> None:
        self.log, self.house, self.options = log, house, options
        self.share = 0.0
        self.process: subprocess.Popen[bytes] | None = None
        self._cancelled = False

    def run(self) -> Audit | None:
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

    def _run_in(self, scratch: Path) -> Audit | None:
        (scratch / "request").write_bytes(pickle.dumps((self.log, self.house, self.options)))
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
        if isinstance(outcome, Audit):
            return outcome
        last = (scratch / "errors").read_text(errors="replace").strip().rpartition("\n")[2]
        why = last or "its process was ended, perhaps for memory"
        raise UpcardError(outcome or f"{self.log}: the audit did not finish: {why}")

    def _receive(self, stream: IO[bytes]) -> Audit | str | None:
        findings: list[Finding] = []
        outcome = None
        for message in _messages(stream):
            if isinstance(message, float):
                self.share = message
            elif isinstance(message, list):
                findings += message
                gc.freeze()  # or the collector goes over them all, and the screen stalls
            else:
                outcome = message
        return replace(outcome, findings=tuple(findings)) if isinstance(outcome, Audit) else outcome


def _messages(stream: IO[bytes]) -> Iterator[float | list[Finding] | Audit | str]:
    """To the end of the stream, which comes only when the workers that share it have gone too."""
    with contextlib.suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(stream)
    stream.read()


def _send(message: object) -> None:
    sys.stdout.buffer.write(pickle.dumps(message))
    sys.stdout.buffer.flush()


def _serve(scratch: str) -> None:
    from audit.run import run_audit

    tempfile.tempdir = scratch
    log, house, options = pickle.loads(Path(scratch, "request").read_bytes())
    gc.disable()  # as `upcard audit` does
    try:
        audit = run_audit([log], house, options, lambda share: _send(float(share)))
    except (UpcardError, SettingsError) as error:
        _send(str(error))
        return
    # In parts, since the screen's process can do little else while it unpacks one.
    for start in range(0, len(audit.findings), _FINDINGS_A_MESSAGE):
        _send(list(audit.findings[start : start + _FINDINGS_A_MESSAGE]))
    _send(replace(audit, findings=()))


if __name__ == "__main__":
    try:
        _serve(sys.argv[1])
    except BrokenPipeError:
        # The screen's process has died, as when its terminal is closed.
        shutil.rmtree(sys.argv[1], ignore_errors=True)
