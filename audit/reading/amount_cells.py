"""Amounts of money as spreadsheets, accountants and other countries write them."""

import re
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Literal

from audit.reading import limits
from audit.reading.cells import EXACT_POINT, CellError, FileRefused, clean, is_blank, quoted
from blackjack.money import ZERO, Money
from support.regex import lazy_regex

Mark = Literal[".", ","]

_PLAIN = re.compile(r"-?[0-9]{1,12}(\.[0-9]{1,2})?")
CURRENCY_SIGNS = frozenset("$€£¥₽₴₸₹₩₱")
_CURRENCY = lazy_regex(
    rf"(?:\b(?:us|ca?|au?|hk|nz|sg?|r))?[{''.join(sorted(CURRENCY_SIGNS))}]"
    r"|(?<![^\W\d])(?:usd|eur|gbp|rub|aud|cad|chf|hkd|nzd|sgd|byn|kzt|uah|php|zar|mop|inr|sek|nok|dkk|pln|czk|mxn|gel|amd|kr|zł|руб|р|тг|грн)(?![^\W\d])\.?",
    re.I,
)
_THOUSANDS = lazy_regex(r"(?<=\d) ?(?:k|к|тыс\.?)(?=[-)]?$)")
_SIGNED = lazy_regex(r"(?P<before>[-+(]?)\s*(?P<number>[\d.,][\d.,'’ e+-]*?)\s*(?P<after>[-)]?)")
_SIGNS = {("", ""): 1, ("+", ""): 1, ("-", ""): -1, ("", "-"): -1, ("(", ")"): -1}
_GROUPED = r"[1-9]\d{{0,2}}(?P<gap>[{gap} '’])\d{{3}}(?:(?P=gap)\d{{3}})*"
_NUMBERS = {
    mark: lazy_regex(
        rf"(?=[{mark}]?\d)(?P<whole>{_GROUPED.format(gap=gap)}|\d*)"
        rf"(?:[{mark}](?P<part>\d*))?(?P<power>e[+-]?\d{{1,3}})?",
        re.ASCII,
    )
    for mark, gap in ((".", ","), (",", "."))
}
_YES = frozenset(
    {"y", "yes", "true", "t", "x", "d", "dd", "dbl", "double", "doubled", "да", "истина"}
)
_YES |= {"✓", "✔", "+", "ins", "insured", "taken", "took", "accepted"}
_NO = frozenset({"n", "no", "false", "f", "нет", "ложь", "declined", "refused", "not taken"})


@lru_cache(maxsize=4096)  # each step that opens a log reads the same few amounts
def read_amount(cell: str, mark: Mark | None) -> Money | None:
    """The amount, or None for a blank. `mark` is the file's decimal mark, where it has one."""
    if is_blank(cell):
        return None
    readings = _readings(cell)
    # `1.5k` is written with a point even by those who write 37,50.
    if mark is not None and EXACT_POINT not in cell and not _in_thousands(cell, readings):
        if readings and mark not in readings:
            raise CellError(f"expected an amount with '{mark}' as its decimal mark, like the rest")
        readings = {known: amount for known, amount in readings.items() if known == mark}
    if not readings:
        raise CellError("expected an amount such as 25 or 37.50")
    amount, *others = set(readings.values())
    if others:
        raise FileRefused(
            f"{quoted(cell)} may be {readings['.']} or {readings[',']}, and no other amount shows"
            " the file's decimal mark; give --decimal point or --decimal comma"
        )
    if abs(amount) > 10**limits.AMOUNT_DIGITS:
        raise FileRefused(f"{quoted(cell)} is past the limit of 10^{limits.AMOUNT_DIGITS}")
    return Money(int((amount * 100).to_integral_value(ROUND_HALF_UP)))


def read_net(cell: str, mark: Mark | None) -> Money | None:
    """As `read_amount`, but a lone dash is a spreadsheet's zero."""
    return ZERO if _is_dash(cell) else read_amount(cell, mark)


def read_stake(cell: str, mark: Mark | None) -> Money | None:
    if _is_dash(cell):
        return None
    stake = read_amount(cell, mark)
    if stake is not None and stake < 0:
        raise CellError("expected a stake, which cannot be negative")
    return stake


def _is_dash(cell: str) -> bool:
    text = clean(cell)
    return "-" in text and not _PLAIN.fullmatch(text) and _CURRENCY.sub("", text).strip() == "-"


def read_flag(cell: str) -> bool | None:
    """Yes or no, in words; None for anything else."""
    word = clean(cell).casefold()
    return True if word in _YES else False if word in _NO else None


def mark_shown(cell: str) -> Mark | None:
    """The decimal mark that this cell proves, if any."""
    readings = _readings(cell)
    if EXACT_POINT in cell or not readings or _in_thousands(cell, readings):
        return None
    if len(readings) == 1:
        return next(iter(readings))
    # Nobody writes dollars or pounds to three decimals with a comma.
    return "." if "," in cell and re.search("[$£]", cell) else None


def needs_mark(cell: str) -> bool:
    return len(set(_readings(cell).values())) > 1


def _in_thousands(cell: str, readings: dict[Mark, Decimal]) -> bool:
    in_words = len(readings) == 1 and not _PLAIN.fullmatch(cell)
    return in_words and bool(_THOUSANDS.search(cell.strip().lower()))


def _readings(cell: str) -> dict[Mark, Decimal]:
    """What the cell is worth under each decimal mark that can read it."""
    if plain := _PLAIN.fullmatch(cell):
        return {".": Decimal(cell)} if plain[1] else {".": Decimal(cell), ",": Decimal(cell)}
    text = " ".join(_CURRENCY.sub("", clean(cell)).lower().split())
    text, thousands = _THOUSANDS.subn("", text.removeprefix("'"))
    signed = _SIGNED.fullmatch(text)
    sign = signed and _SIGNS.get((signed["before"], signed["after"]))
    readings: dict[Mark, Decimal] = {}
    marks: tuple[Mark, ...] = (".",) if EXACT_POINT in cell else (".", ",")
    for mark in marks:
        if signed and sign and (number := _NUMBERS[mark].fullmatch(signed["number"])):
            whole = re.sub(r"\D", "", number["whole"]) or "0"
            amount = Decimal(f"{whole}.{number['part'] or 0}{number['power'] or ''}")
            readings[mark] = sign * amount * 1000**thousands
    return readings
