"""Actions, results and called totals, in words or letters."""

import re
from collections.abc import Mapping
from enum import StrEnum

from audit.reading.cells import CellError, clean, inner_lists, is_blank, listed
from blackjack.actions import Action
from blackjack.hand import CALLED_BUST, CALLED_NATURAL, Call

Actions = tuple[Action, ...]
_HIGHEST_TOTAL = 40


class Result(StrEnum):
    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BLACKJACK = "blackjack"
    BUST = "bust"
    SURRENDER = "surrender"
    VOID = "void"
    NOT_WIN = "not-win"  # a loss or a push


ACTION_WORDS = {
    Action.HIT: "h, hit, hits, twist, card, draw, еще, карта, взять, хит",
    Action.STAND: "s, st, stand, stands, stood, stay, stick, хватит, стоп, стоять, себе",
    Action.DOUBLE: "d, dd, dbl, double, doubles, doubled, double down, doubledown, дабл,"
    " удвоение, удвоить",
    Action.SPLIT: "p, sp, spl, split, splits, resplit, сплит, разделить",
    Action.SURRENDER: "r, su, sur, surr, surrender, surrenders, surrendered, сдаться, сдался,"
    " отказ, саррендер",
    Action.INSURE: "i, ins, insure, insured, insurance, страховка",
    Action.DECLINE: "n, no insurance, decline, declined, decline insurance, без страховки",
    Action.EVEN_MONEY: "e, em, even money, evenmoney, равные деньги",
}
RESULT_WORDS = {
    Result.WIN: "w, win, wins, won, winner, player win, player wins, player won, dealer bust,"
    " dealer busts, dealer loses, even money, выигрыш, выиграл, победа",
    Result.LOSE: "l, lose, loses, loss, lost, loser, player loses, player lost, dealer win,"
    " dealer wins, dealer won, house wins, проигрыш, проиграл, поражение",
    Result.PUSH: "p, t, push, pushed, tie, tied, draw, standoff, stand off, ничья, пуш, ровно",
    Result.BLACKJACK: "bj, blackjack, black jack, natural, player blackjack, блэкджек, блекджек,"
    " блэк джек",
    Result.BUST: "bust, busts, busted, player bust, player busts, перебор",
    Result.SURRENDER: "r, sur, surr, surrender, surrendered, сдался, отказ, саррендер",
    Result.VOID: "void, voided, cancelled, canceled, misdeal, отмена, аннулировано",
    Result.NOT_WIN: "not win, dealer blackjack, dealer bj",
}
_ACTIONS = {word: action for action, words in ACTION_WORDS.items() for word in words.split(", ")}
_RESULTS = {word: result for result, words in RESULT_WORDS.items() for word in words.split(", ")}
_JOINED_ACTION = "sur|sp|dd|[hsdprine]"
_TOTAL = re.compile(r"(soft|s|мягк\w*|hard|h|жестк\w*)? ?(\d{1,2})(?:\.0+)? ?(soft|s|hard|h)?")


def word_key(text: str) -> str:
    """Words are compared in lower case, without punctuation; a number keeps its sign."""
    text = clean(text).casefold().replace("ё", "е")
    if re.fullmatch(r"[-+]?\d+(\.\d+)?", text):
        return re.sub(r"^\+|\.0+$", "", text)
    return " ".join(re.findall(r"[^\W_]+", text)) or text.strip("[]'\", ")


def read_actions(cell: str, own_words: Mapping[str, Action]) -> tuple[Actions, ...]:
    """The actions of each hand in the cell: one hand, or several where it nests lists."""
    text = "" if is_blank(cell) else clean(cell)
    return tuple(_actions(word_key(part), own_words) for part in inner_lists(text) or [text])


def _actions(text: str, own_words: Mapping[str, Action]) -> Actions:
    actions: list[Action] = []
    words = text.split()[: 4 * _HIGHEST_TOTAL]
    while words:
        for length in (3, 2, 1):
            phrase = " ".join(words[:length])
            if action := own_words.get(phrase) or _ACTIONS.get(phrase):
                actions.append(action)
                break
        else:
            if re.fullmatch(f"(?:{_JOINED_ACTION})++", phrase):
                letters = re.findall(_JOINED_ACTION, phrase)
                actions += (own_words.get(letter) or _ACTIONS[letter] for letter in letters)
            # How the hand ended is no choice, but people do write it among the choices.
            elif _RESULTS.get(phrase) not in (Result.BUST, Result.BLACKJACK):
                raise CellError(
                    "expected actions such as H H S or hit, stand; other words go under"
                    " [words.actions] in a layout"
                )
        del words[:length]
    return tuple(actions)


def read_results(cell: str, own_words: Mapping[str, Result]) -> tuple[Result | None, ...]:
    return tuple(_result(item, own_words) for item in listed(clean(cell)))


def _result(text: str, own_words: Mapping[str, Result]) -> Result | None:
    word = word_key(text)
    result = own_words.get(word) or _RESULTS.get(word)
    if result is None and not is_blank(text):
        raise CellError(
            "expected win, lose, push, blackjack, bust, surrender or void; other words go under"
            " [words.result] in a layout"
        )
    return result


def read_totals(cell: str) -> tuple[Call | None, ...]:
    return tuple(map(_total, listed(clean(cell))))


def read_total(cell: str) -> Call | None:
    first, *others = read_totals(cell)
    if others:
        raise CellError("expected one total, not several")
    return first


def _total(text: str) -> Call | None:
    if is_blank(text) or text in ("?", "**"):
        return None
    if said := {Result.BLACKJACK: CALLED_NATURAL, Result.BUST: CALLED_BUST}.get(
        _RESULTS.get(word_key(text), Result.VOID)
    ):
        return said
    both = re.fullmatch(r"(\d{1,2}) ?/ ?(\d\d)", text)
    if both and int(both[1]) + 10 == int(both[2]):
        return Call(int(both[2]), soft=True)
    match = _TOTAL.fullmatch(text.casefold().replace("ё", "е"))
    if match is None or not 2 <= int(match[2]) <= _HIGHEST_TOTAL:
        raise CellError("expected a total such as 17, soft 17, BJ or bust")
    kind = match[1] or match[3]
    return Call(int(match[2]), soft=kind[0] in "sм" if kind else None)
