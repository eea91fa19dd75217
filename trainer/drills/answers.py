"""Reading what a trainee types. Each reader gives None for text that is no answer."""

import re
import unicodedata
from collections.abc import Sequence

from blackjack.hand import CALLED_BUST, CALLED_NATURAL, Call, Total
from blackjack.money import Money, money
from trainer.drills.question import Choice

# The same keys, on a Russian layout and on a US one.
_LATIN = str.maketrans("йцукенгшщзфывапролдячсмитьбю", "qwertyuiopasdfghjklzxcvbnm,.")
_LONGEST = 5000
_MOST_CHIPS = 1000

_BUST = ("bust", "b", "break", "toomany")
_WORDS = dict.fromkeys(_BUST, CALLED_BUST) | dict.fromkeys(("bj", "blackjack"), CALLED_NATURAL)
_SOFT = {"": None, "s": True, "soft": True, "h": False, "hard": False}
_ONE_COUNT = re.compile(r"([a-z ]*)([0-9]{1,2}),?([a-z ]*)")
# The slash key types a full stop on a Russian layout.
_TWO_COUNTS = re.compile(r"([0-9]{1,2}) ?(?:[/.\\]|or) ?([0-9]{1,2})")
_AMOUNTS = (
    re.compile(r"(?P<whole>[0-9]{0,12})(?:[.,](?P<cents>[0-9]{0,2}))?"),
    re.compile(r"(?P<whole>[1-9][0-9]{0,2}(?:,[0-9]{3}){1,3})(?:\.(?P<cents>[0-9]{0,2}))?"),
    re.compile(r"(?P<whole>[1-9][0-9]{0,2}(?: [0-9]{3}){1,3})(?:[.,](?P<cents>[0-9]{0,2}))?"),
    re.compile(r"(?P<whole>[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3}),(?P<cents>[0-9]{1,2})"),
)


def latin(text: str) -> str:
    """Lower case with single spaces, as if typed on a US layout."""
    if len(text) > _LONGEST:
        return ""
    return " ".join(unicodedata.normalize("NFKC", text).lower().translate(_LATIN).split())


def read_choice(text: str, choices: Sequence[Choice]) -> Choice | None:
    typed = latin(text)
    return next((choice for choice in choices if typed in (choice.key, choice.label)), None)


def read_call(text: str) -> Call | None:
    typed = latin(text)
    if call := _WORDS.get(typed.replace(" ", "")):
        return call
    if both := _TWO_COUNTS.fullmatch(typed):
        low, high = sorted(map(int, both.groups()))
        return Call(high, soft=True) if Total(high, soft=True).low == low else None
    if one := _ONE_COUNT.fullmatch(typed):
        word, points = (one[1] + one[3]).replace(" ", ""), int(one[2])
        if word in _SOFT and points > 1:
            return Call(points, _SOFT[word])
        if word in _BUST and Call(points).bust:
            return Call(points)
    return None


def read_amount(text: str, currency: str = "") -> Money | None:
    typed = latin(text)
    for mark in (latin(currency), "$", "€", "£"):
        # A currency that is a digit or a decimal mark would eat part of the amount.
        if mark.strip("0123456789.,"):
            typed = typed.removeprefix(mark).removesuffix(mark).strip()
    for spelling in _AMOUNTS:
        if (found := spelling.fullmatch(typed)) and (found["whole"] or found["cents"]):
            whole = re.sub(r"\D", "", found["whole"])
            return money(f"{whole or 0}.{found['cents'] or 0}")
    return None


def read_count(text: str) -> int | None:
    typed = latin(text)
    return int(typed) if re.fullmatch("[0-9]{1,6}", typed) else None


def read_chips(text: str, chips: Sequence[Money]) -> tuple[Money, ...] | None:
    """Chips by their values: `25 5 5 2.50`, or `25 + 2x5 + 2.50`."""
    taken: list[Money] = []
    for word in re.sub(r" ?[x*×] ?", "x", latin(text)).replace("+", " ").split():
        count, times, value = word.rpartition("x")
        chip = read_amount(value)
        if chip is None or chip not in chips or (times and not re.fullmatch("[0-9]{1,3}", count)):
            return None
        taken += [chip] * int(count or 1)
    return tuple(taken) if 0 < len(taken) <= _MOST_CHIPS else None
