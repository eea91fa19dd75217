"""One log with known errors, saved again in each way that people do, gives the same findings."""

import gzip
import io
import re
from datetime import datetime
from decimal import Decimal
from random import Random

import pytest
import xlsxwriter

from audit.simulation.floor import PLANTED
from tests.audit.logs import as_csv, audited, simulated
from tests.sweep import amount

ROUNDS, ERROR_RATE = amount((40, 0.3), (90, 0.12))
ROWS = [row | {"player": "Zoë " + row["player"]} for row in simulated(ROUNDS, "", ERROR_RATE, 7)]
for row in ROWS:
    for field in ("bet", "double", "insurance", "net"):  # large enough to group thousands
        row[field] = row[field] and str(Decimal(row[field]) * 11)
HOUSE = "round_to = 5.50"
CSV = as_csv(ROWS)
HEADER, _, BODY = CSV.partition("\n")
CARDS, AMOUNTS = (
    ("player_cards", "dealer_cards", "dealer_up"),
    ("bet", "double", "insurance", "net"),
)
DETAILS = ("time", "table", "round", "dealer", "dealer_cards", "dealer_up")


def findings(log, layout=""):
    audit = audited(log, HOUSE, layout)
    found = [(f.table, f.round, f.code, f.cause or "", f.difference or 0) for f in audit.findings]
    return sorted(found), audit.checked, audit.rows


CLEAN = findings(ROWS)


def changed(fields, change):
    return [row | {f: change(row[f]) for f in fields if row[f]} for row in ROWS]


def cards(write, between=" ", around="{}"):
    def change(hand):
        return around.format(between.join(write(card[:-1], card[-1]) for card in hand.split()))

    return changed(CARDS, change)


def amounts(write):
    return changed(AMOUNTS, lambda text: write(Decimal(text)))


def actions(words, between):
    spelt = dict(zip("HSDPRE", words, strict=True))
    return changed(["actions"], lambda text: between.join(map(spelt.get, text.split())))


def times(form):
    return changed(["time"], lambda text: datetime.fromisoformat(text).strftime(form))


def headed(**names):
    return [{names.get(field, field): text for field, text in row.items()} for row in ROWS]


def first_rows_only():
    pairs = zip(ROWS, [{}, *ROWS], strict=False)
    same = [(row, all(row[d] == above.get(d) for d in DETAILS)) for row, above in pairs]
    return [row | dict.fromkeys(DETAILS, "") if blank else row for row, blank in same]


def workbook(rows, *, top=0, sheets_before=()):
    with xlsxwriter.Workbook(out := io.BytesIO(), {"in_memory": True}) as book:
        for name in sheets_before:
            book.add_worksheet(name).write("A1", "Not a log")
        sheet, when = book.add_worksheet(), book.add_format({"num_format": "d/m/yy h:mm"})
        sheet.write_row(top, top, list(rows[0]))
        for number, row in enumerate(rows, top + 1):
            for column, (field, text) in enumerate(row.items(), top):
                if field == "time" and text:
                    sheet.write_datetime(number, column, datetime.fromisoformat(text), when)
                else:
                    is_number = re.fullmatch(r"-?[\d.]+", text)
                    sheet.write(number, column, float(text) if is_number else text)
    return out.getvalue()


SYMBOL = dict(zip("SHDC", "♠♥♦♣", strict=True))
SUIT = dict(zip("SHDC", ("Spades", "Hearts", "Diamonds", "Clubs"), strict=True))
RANK = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
RUSSIAN = {"A": "Т", "J": "В", "Q": "Д", "K": "К"}
IN_RUSSIAN = headed(
    player_cards="Карты игрока", dealer_cards="Карты дилера", bet="Ставка", net="Прибыль",
    actions="Действия", table="Стол", round="Раунд", dealer="Дилер", seat="Бокс", player="Игрок",
)  # fmt: skip

FORMS = {
    "semicolons": lambda: as_csv(ROWS, delimiter=";"),
    "tabs": lambda: as_csv(ROWS, delimiter="\t"),
    "pipes": lambda: as_csv(ROWS, delimiter="|"),
    "all quoted": lambda: as_csv(ROWS, quoting=1),
    "sep line": lambda: "sep=;\n" + as_csv(ROWS, delimiter=";"),
    "crlf": lambda: CSV.replace("\n", "\r\n").encode(),
    "cr": lambda: CSV.replace("\n", "\r").encode(),
    "bom": lambda: CSV.encode("utf-8-sig"),
    "utf-16": lambda: as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "utf-16 without bom": lambda: CSV.encode("utf-16-be"),
    "cp1252": lambda: CSV.encode("cp1252"),
    "cp1251": lambda: as_csv(IN_RUSSIAN, delimiter=";").replace("Zoë", "Зоя").encode("cp1251"),
    "gzip": lambda: gzip.compress(CSV.encode()),
    "xlsx": lambda: workbook(ROWS),
    "xlsx with a margin and a cover": lambda: workbook(ROWS, top=3, sheets_before=["Cover"]),
    "xlsx with merged details": lambda: workbook(first_rows_only()),
    "titles": lambda: "Pit 3, hands for review\nPrinted 2026-01-06\n\n" + CSV,
    "blank lines": lambda: CSV.replace("\n", "\n\n,,,,\n"),
    "empty and extra columns": lambda: [{"": "", "Camera": "4"} | row | {" ": ""} for row in ROWS],
    "header repeated": lambda: CSV.replace("\n2026-01-05 18:1", f"\n{HEADER}\n2026-01-05 18:1"),
    "totals row": lambda: CSV + "Total" + "," * 11 + "9000,,,-120,\n",
    "bare totals row": lambda: CSV + "," * 11 + "9000,,,-120,\n",
    "padded": lambda: CSV.replace(",", " ,  "),
    "n/a": lambda: [{field: text or "n/a" for field, text in row.items()} for row in ROWS],
    "dashes": lambda: [{f: "-" if t in ("", "0") else t for f, t in row.items()} for row in ROWS],
    "a note over two lines": lambda: changed(["note"], lambda note: f'see "tape",\n{note}'),
    "columns reversed": lambda: [dict(reversed(row.items())) for row in ROWS],
    "shouted headers": lambda: HEADER.upper().replace("_", " ") + "\n" + BODY,
    "synonyms": lambda: headed(player_cards="Player Hand", bet="Wager", seat="Box", net="P/L"),
    "dealer holds cards": lambda: headed(dealer_cards="Dealer", dealer="Croupier"),
    "hand holds cards": lambda: headed(player_cards="Hand", hand="Hand No", net="Win"),
    "russian headers": lambda: IN_RUSSIAN,
    "double as a flag": lambda: changed(["double"], lambda stake: "Y"),
    "lower case": lambda: cards(lambda rank, suit: (rank + suit).lower()),
    "symbols": lambda: cards(lambda rank, suit: rank + SYMBOL[suit]),
    "symbols first": lambda: cards(lambda rank, suit: SYMBOL[suit] + rank),
    "underscores": lambda: cards(lambda rank, suit: f"{rank}_{suit}"),
    "in words": lambda: cards(lambda rank, suit: f"{RANK.get(rank, rank)} of {SUIT[suit]}", ", "),
    "AsKd": lambda: cards(lambda rank, suit: rank.replace("10", "T") + suit.lower(), ""),
    "AK": lambda: cards(lambda rank, suit: rank.replace("10", "T"), ""),
    "ace as 1": lambda: cards(lambda rank, suit: rank.replace("A", "1"), "-"),
    "ace as 11": lambda: cards(lambda rank, suit: rank.replace("A", "11"), ", ", "[{}]"),
    "slashes": lambda: cards(lambda rank, suit: rank + suit, "/"),
    "quoted in a list": lambda: cards(lambda rank, suit: f"'{rank}{suit}'", ", ", "[{}]"),
    "russian cards": lambda: cards(lambda rank, suit: RUSSIAN.get(rank, rank) + SYMBOL[suit]),
    "actions joined": lambda: actions("HSDPRE", ""),
    "actions as words": lambda: actions(["Hit", "Stand", "Double", "Split", "Surrender", "Even money"], ", "),
    "actions cut short": lambda: actions(["h", "s", "dd", "sp", "sur", "e"], "-"),
    "dollars": lambda: amounts(lambda n: f"{'-' * (n < 0)}${abs(n):,.2f}"),
    "decimal commas": lambda: amounts(lambda n: f"{n:,.2f}".replace(",", "\xa0").replace(".", ",")),
    "points for thousands": lambda: amounts(lambda n: f"{n:,.2f} €".translate(str.maketrans(",.", ".,"))),
    "brackets": lambda: amounts(lambda n: f"({-n})" if n < 0 else str(n)),
    "true minus": lambda: amounts(lambda n: f"{n:+}".replace("-", "−")),
    "minus after": lambda: amounts(lambda n: f"{-n}-" if n < 0 else str(n)),
    "float dust": lambda: amounts(lambda n: f"{n * Decimal('0.999999999999'):.10f}"),
    "house's profit": lambda: [{"House Win" if f == "net" else f: str(-Decimal(t)) if f == "net" else t for f, t in row.items()} for row in ROWS],
    "american times": lambda: times("%m/%d/%Y %I:%M:%S %p"),
    "russian times": lambda: times("%d.%m.%Y %H:%M"),
    "times alone": lambda: times("%H:%M"),
    "details on first rows": first_rows_only,
    "shuffled": lambda: Random(1).sample(ROWS, len(ROWS)),
    "sorted by amount": lambda: sorted(ROWS, key=lambda row: Decimal(row["net"])),
}  # fmt: skip


def test_the_clean_file_has_its_planted_errors():
    planted = sum(row["note"].startswith(PLANTED) for row in ROWS)
    assert sum(cause != "overdraw" for _, _, _, cause, _ in CLEAN[0]) == planted > 20


@pytest.mark.parametrize("form", FORMS)
def test_the_same_findings(form):
    assert findings(FORMS[form]()) == CLEAN


@pytest.mark.parametrize(
    ("form", "shift"),
    [("titles", 3), ("sep line", 1), ("cr", 0), ("xlsx with a margin and a cover", 3)],
)
def test_lines_are_those_of_the_file(form, shift):
    lines = [finding.line + shift for finding in audited(ROWS, HOUSE).findings]
    assert [finding.line for finding in audited(FORMS[form](), HOUSE).findings] == lines


@pytest.mark.parametrize(
    ("form", "notice", "player"),
    [
        ("cp1252", "read as cp1252", "Zoë"),
        ("cp1251", "read as cp1251", "Зоя"),
        ("totals row", "skipped 1 row of totals or notes", "Zoë"),
        ("empty and extra columns", "ignored: 'Camera'", "Zoë"),
        ("synonyms", "'Wager' as bet", "Zoë"),
        ("house's profit", "read as the house's profit", "Zoë"),
        ("american times", "day first or month first", "Zoë"),
        ("details on first rows", "filled down", "Zoë"),
    ],
)
def test_what_was_assumed_is_said(form, notice, player):
    audit = audited(FORMS[form](), HOUSE)
    assert notice in "\n".join(audit.notices)
    assert audit.findings[0].player.startswith(player)
