"""A cell of money with what people add to it: `push`, `won 25`, `25 + 25`, `+100 / -100`."""

import contextlib
import re
from typing import NamedTuple

from audit.reading.amount_cells import Mark, read_amount, read_net, read_stake
from audit.reading.cells import EXACT_POINT, CellError, FileRefused, clean, parted, unwrapped
from audit.reading.word_cells import Result, read_actions, read_results, word_key
from blackjack.actions import Action
from blackjack.money import ZERO, Money
from support.regex import lazy_regex


class Paid(NamedTuple):
    """What a cell says was won or lost."""

    amount: Money | None
    is_net: bool = False  # words give its sign, so it is the player's net whatever the column holds
    result: Result | None = (
        None  # where the cell has a result in place of an amount, or a surrender
    )
    remark: str = ""


class Staked(NamedTuple):
    """What a cell says was bet."""

    amounts: tuple[Money, ...]  # the bet, then what a double or a split added
    insurance: Money | None = None
    remark: str = ""


CHANGED_TO = " \u21e8 "  # stands between two balances, whose difference is the net

_NUMBER = lazy_regex(
    rf"[-+(]? ?[$€£₽]? ?[-+]?\d(?:[\d.,'{EXACT_POINT}]*\d)?"
    rf"(?: \d{{3}}\b(?:[.,]\d+)?)*(?:[kк]\b)?\)?",
    re.I,
)
_BETWEEN = r"[/|&;]|,\s(?=\D)|(?<=\D),\s|,\s(?=0\b)|\band\b|(?<=[\w)])\s*(?=[+-]\s?[$€£]?\d)"
_ODDS = lazy_regex(r"(?:@ ?)?\b\d{1,2} ?(?::|to) ?[1-9]\b")
_REMARK = lazy_regex(r"\(([^()]*(?:[^\W\dk]|\d[:/]\d|\d ?\+)[^()]*)\)", re.I)
_TIMES = lazy_regex(r"^([2-4]) ?[x×*х] ?(?=\W?\d\d)|(?<=[\d ])[x×*х] ?([2-4])\b", re.I)
_OUTCOME = lazy_regex(r"[\s,;:(-]*(?:(?P<won>won|wins?|paid|pays|pd)|lost|loses?|taken)\b:?", re.I)
_INSURED = lazy_regex(r"\bins(?:ur\w*)?(?: for)?\W{0,3}?( ?[$€£]?\d.*)", re.I)
_LEVEL = frozenset({"even", "ev", "nil", "zero", "wash", "nc", "no change", "свои"})
_LOSSES = (Result.LOSE, Result.BUST, Result.SURRENDER)
_ASIDES = lazy_regex(r"\b(?:ea|each|total|net|only|per hand|по)\b\.?", re.I)


def read_paid(cell: str, mark: Mark | None) -> Paid:
    if CHANGED_TO in cell:
        before, after = (read_net(part, mark) for part in cell.split(CHANGED_TO, 1))
        return Paid(None if before is None or after is None else after - before)
    try:
        return Paid(read_net(cell, mark))
    except CellError as error:
        try:
            return _paid_in_words(clean(cell), mark)
        except CellError:
            raise error from None


def read_staked(cell: str, mark: Mark | None) -> Staked:
    try:
        stake = read_stake(cell, mark)
    except CellError as error:
        try:
            return _staked_in_words(clean(cell), mark)
        except CellError:
            raise error from None
    return Staked(() if stake is None else (stake,))


def is_doubled(first: str, whole: str) -> bool:
    """Whether the whole stake is at least twice the first, whatever the decimal mark."""
    for mark in (".", ","):
        with contextlib.suppress(CellError, FileRefused):
            bet, stake = read_stake(first, mark), read_stake(whole, mark)
            return bool(bet and stake and stake >= 2 * bet)
    return False


def read_settled(cell: str, mark: Mark | None) -> tuple[Money, Money] | None:
    """The stake and the net of a wager told in one cell, as in `25 won 50` or `12.50 (lost)`."""
    if not re.search(r"[^\W\d]", text := clean(cell)):
        return None
    stake = _NUMBER.search(text)
    outcome = stake and _OUTCOME.match(text, stake.end())
    if not (stake and outcome and (amount := read_stake(stake[0].strip("() "), mark))):
        return None
    if not outcome["won"]:
        return amount, -amount
    won = _NUMBER.match(text, outcome.end())
    net = read_amount(won[0].strip("() "), mark) if won else None
    return None if net is None else (amount, net)


def insurance_told(remark: str) -> str:
    """The `25 paid 50` of "ins 25 paid 50"; empty where no stake and outcome are told."""
    said = _INSURED.search(remark) if remark else None
    for mark in (".", ",") if said else ():
        with contextlib.suppress(CellError, FileRefused):
            return said[1] if said and read_settled(said[1], mark) else ""
    return ""


def numbers_in(cell: str) -> list[str]:
    """The amounts in a cell as they are written, for deciding the file's decimal mark."""
    if CHANGED_TO in cell:
        return cell.split(CHANGED_TO)
    plain = not re.search(r"[^\W\d]|[/|&;]|\d\s*\+", cell.replace(EXACT_POINT, ""))
    return [cell] if plain else [cell, *(n.strip("() ") for n in _NUMBER.findall(clean(cell)))]


def _paid_in_words(text: str, mark: Mark | None) -> Paid:
    if text in ("?", "??"):
        return Paid(None)
    outside = text if text.startswith("[") else _ODDS.sub(" ", _REMARK.sub(" ", text)).strip()
    outside = unwrapped(text) if text.startswith("[") or not outside else outside
    if text.startswith("[") or re.match(r"[-+]", outside):
        outside = outside.replace(", ", " / ")  # a bare "10, 4" may be cards under the wrong header
    outside = outside.rpartition("=")[2].strip() or "push"
    # In `won +25` the sign starts no second amount.
    between = _BETWEEN if len(_NUMBER.findall(outside)) > 1 else r"[/|&;]"
    pieces = [_piece(part, mark) for part in parted(outside, between) if part]
    if len(pieces) == 1:
        return pieces[0]._replace(remark=text)
    amounts = [piece.amount for piece in pieces if piece.amount is not None]
    if not pieces or (amounts and len(amounts) < len(pieces) and any(amounts)):
        raise CellError("expected an amount for each hand")
    if len(amounts) < len(pieces):
        return Paid(None, remark=text)
    return Paid(sum(amounts, ZERO), any(piece.is_net for piece in pieces), remark=text)


def _piece(text: str, mark: Mark | None) -> Paid:
    """One amount or one result, with any words round it."""
    numbers = _NUMBER.findall(text)
    words = _ASIDES.sub(" ", _NUMBER.sub(" ", text)).strip(" .:-$€£₽")
    if len(numbers) > 1:
        raise CellError("expected one amount")
    amount = read_amount(numbers[0], mark) if numbers else None
    if word_key(words) in _LEVEL:
        return Paid(ZERO, True) if amount is None else Paid(amount)
    result = read_results(words, {})[0]
    if result is Result.PUSH:
        return Paid(ZERO, True)
    if amount is None or result is Result.VOID:
        return Paid(None, result=result)
    if result in _LOSSES:
        return Paid(-abs(amount), bool(amount), result if result is Result.SURRENDER else None)
    # "Paid 50" may be the winnings or all that came back, so the column decides.
    return Paid(amount)


def _staked_in_words(text: str, mark: Mark | None) -> Staked:
    if text in ("?", "??"):
        return Staked(())
    amounts: list[Money] = []
    insurance = None
    raised = re.search(r"->|→|>|\bto\b", text)
    body = text.partition("=")[0]
    for piece in re.split(
        r"[/|&;+(\[]|,\s|->|→|>|\bto\b|(?<=\d)\s+(?=(?:ins|dbl|dd)\w*\W*\d)", body
    ):
        times = _TIMES.search(piece := piece.strip(" )]"))
        piece = _TIMES.sub(" ", piece)
        numbers = _NUMBER.findall(piece)
        words = _ASIDES.sub(" ", _NUMBER.sub(" ", piece)).strip(" .:$€£₽")
        (moves,) = read_actions(words, {})
        if len(numbers) > 1 or not {*moves} <= {Action.DOUBLE, Action.SPLIT, Action.INSURE}:
            raise CellError("expected one amount")
        stake = read_stake(numbers[0], mark) if numbers else None
        if stake is not None and Action.INSURE in moves and amounts:
            insurance = stake
        elif stake is not None:
            amounts += [stake] * int(times[1] or times[2] if times else 1)
        elif times and amounts:
            amounts += amounts[-1:] * (int(times[1] or times[2]) - 1)
    if not amounts:
        raise CellError("expected an amount")
    whole = raised or ("total" in text.casefold() and len(amounts) == 2)
    if whole and len(amounts) == 2 and amounts[1] > amounts[0]:
        amounts[1] -= amounts[0]
    return Staked(tuple(amounts), insurance, text)
