"""Keeping a live log's rounds in a casebook, which then says which findings are new."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from audit.analysis.register import Register
from audit.casebook import codec
from audit.casebook.auditing import check_dates
from audit.casebook.book import Casebook
from audit.casebook.storing import store_run
from audit.findings import Finding
from audit.follow.follower import Batch
from audit.ids import is_placed
from audit.options import Options
from support.errors import UpcardError


def store(path: Path, batch: Batch, options: Options, scratch: Path) -> Sequence[Finding]:
    """The findings that it did not have. It is open only meanwhile, so others can use it too."""
    if not batch.is_placed:
        raise UpcardError(
            f"{batch.audit.files[0].name}: with no round numbers and no times, a casebook cannot"
            " tell which hands it has had; follow the log without --casebook"
        )
    register = Register(scratch)
    for hands in batch.tally.hands or ():
        register.add(hands)
    register.finish()
    check_dates(register)
    with Casebook(path, write=True, create=True) as casebook, casebook.writing() as db:
        query = "SELECT finding FROM findings WHERE identity = ?"
        findings = tuple(
            finding
            for finding in batch.audit.findings
            if is_placed(finding)
            or not any(_is_same(finding, text) for (text,) in db.execute(query, [finding.id]))
        )
        added = store_run(db, replace(batch.audit, findings=findings), register, options)
    stored = zip(added.ids, findings, strict=True)
    return [replace(finding, stored_id=found) for found, finding in stored if found in added.new]


def _is_same(finding: Finding, stored: str) -> bool:
    """A line that cannot be read has no round to be known by, only its place and its fault."""
    other = codec.read_finding(stored)
    return (other.line, other.message) == (finding.line, finding.message)
