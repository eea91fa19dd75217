"""Logs of a few rows, each written on one line. Rows are parted by `|` and cells by `;`."""

import pytest

from tests.audit.logs import audited, said

NAMES = {"p": "player_cards", "d": "dealer_cards", "pt": "player_total", "dt": "dealer_total"}
SEATED = "round seat p d actions bet net"


def audit_of(header, rows, house="", layout='amounts = "net"', **options):
    fields = ";".join(NAMES.get(name, name) for name in header.split())
    return audited("\n".join([fields, *rows.split("|")]), house, layout, **options)


def case(name, header, rows, expected, house="", layout='amounts = "net"', **options):
    """`expected` is what `said` gives, parted by commas."""
    return pytest.param((header, rows, house, layout, options, expected), id=name)


def check(case):
    header, rows, house, layout, options, expected = case
    found = ", ".join(said(audit_of(header, rows, house, layout, **options)))
    assert found == expected, f"{found!r} is not {expected!r}"
