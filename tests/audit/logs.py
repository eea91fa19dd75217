"""Writing logs for tests, and auditing them."""

import csv
import io
import json
import tempfile
import textwrap
from pathlib import Path

import pytest
from click.testing import CliRunner

from audit.options import Options
from audit.reading.layout import Layout, load_layout
from audit.reports.data import write_json
from audit.run import run_audit
from audit.simulation.floor import Floor
from blackjack.house_file import house_from_toml
from support.errors import UpcardError
from upcard.cli import upcard

ROOT = Path(__file__).parents[2]


def audited(log, house="", layout="", **options):
    """`log` is text, bytes or rows; `house` and `layout` are the text of their files."""
    if isinstance(log, list):
        log = as_csv(log).encode()
    if isinstance(log, str):
        log = textwrap.dedent(log).removeprefix("\n").encode()
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "log.csv")).write_bytes(log)
        (layout_path := Path(folder, "layout.toml")).write_text(textwrap.dedent(layout), "utf-8")
        rules = house_from_toml(house) if isinstance(house, str) else house
        own = load_layout(layout_path) if layout else Layout()
        return run_audit([str(path)], rules, Options(layout=own, **options))


def refusal(log, *args, **options):
    with pytest.raises(UpcardError) as refused:
        audited(log, *args, **options)
    return str(refused.value)


def said(audit):
    """Each finding and each unchecked line, in a few words."""
    findings = [
        (f.line, " ".join(filter(None, (f.code, f.cause, f.expected is not None and f.expected.short))))
        for f in audit.findings
    ]  # fmt: skip
    unchecked = [(line, "unchecked") for why in audit.unchecked_reasons for line in why.first_lines]
    return [f"{line} {words}" for line, words in sorted(findings + unchecked)]


def simulated(rounds, house="", error_rate=0.0, seed=1):
    """Rows of text, as `upcard simulate` prints them."""
    out = io.StringIO()
    rules = house_from_toml(house) if isinstance(house, str) else house
    Floor(rules, rounds, error_rate, seed).write(out)
    return list(csv.DictReader(out.getvalue().splitlines()))


def as_csv(rows, **dialect):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), **{"lineterminator": "\n", **dialect})
    writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def as_json(audit):
    write_json(audit, out := io.StringIO())
    return json.loads(out.getvalue())


def command(*arguments, **how):
    return CliRunner().invoke(upcard, list(map(str, arguments)), catch_exceptions=False, **how)
