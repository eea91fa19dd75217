"""Actions, results and called totals, in words or letters."""

import re
from collections.abc import Iterator, Mapping
from enum import StrEnum
from typing import TypeVar

from audit.reading.cells import (
    CellError,
    clean,
    inner_lists,
    is_blank,
    listed,
    lists_side_by_side,
    parted,
)
from blackjack.actions import Action
from blackjack.hand import CALLED_BUST, CALLED_NATURAL, Call
from blackjack.totals import Total, counted
from support.regex import lazy_regex

Actions = tuple[Action, ...]
_Meaning = TypeVar("_Meaning")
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
    Action.HIT: "h, ht, hit, hits, hitting, twist, card, draw, draws, drew, еще, карта, взять, хит,"
    " взял, добор, добрал",
    Action.STAND: "s, st, std, stnd, stand, stands, stood, stay, stays, stayed, stick, pat, hold,"
    " wave, waved, autostand, хватит, стоп, стоять, себе, стоит, пас",
    Action.DOUBLE: "d, dd, db, dbl, dbld, dble, double, doubles, doubled, double down, doubledown,"
    " das, double after split, redouble, redoubled, re double, redbl, rd, rdd,"
    " free double, fd, fdd, fdbl, dfl, дабл, удвоение, удвоить, удвоил",
    Action.SPLIT: "p, sp, spl, splt, split, splits, resplit, re split, rsp,"
    " free split, fp, fs, fsp, fspl, сплит, разделить,"
    " разделил, респлит",
    Action.SURRENDER: "r, su, sr, sur, surr, surrender, surrenders, surrendered, ls, rescue,"
    " rescued, resc, forfeit, forfeited, сдаться,"
    " сдался, отказ, саррендер, сарренда",
    Action.INSURE: "i, ins, insure, insures, insured, insurance, страховка, застраховал",
    Action.DECLINE: "n, ni, no insurance, noinsurance, decline, declined, decline insurance,"
    " без страховки",
    Action.EVEN_MONEY: "e, em, evm, evn, even money, evenmoney, равные деньги",
    Action.SWITCH: "w, sw, switch, switches, switched, swap, swapped",
}
RESULT_WORDS = {
    Result.WIN: "w, win, wins, won, winner, paid, pd, pay, player, player win, player wins,"
    " player won, dealer bust, dealer busts, dealer busted, dealer broke, dealer loses,"
    " dealer lost, even money, em, evn, выигрыш, выиграл, выигр,"
    " победа, игрок, перебор дилера,"
    " у дилера перебор",
    Result.LOSE: "l, lse, los, lose, loses, loss, lost, loser, taken, took, collected, dealer,"
    " player loses, player lost, dealer win, dealer wins, dealer won, house wins, проигрыш,"
    " проиграл, проигр, поражение, дилер",
    Result.PUSH: "p, t, push, pushed, psh, tie, tied, draw, standoff, stand off, ничья, пуш, ровно,"
    " стей",
    Result.BLACKJACK: "bj, bjk, b j, blackjack, black jack, natural, player blackjack, блэкджек,"
    " блекджек, блэк джек, блек джек, бд, бдж, бж",
    Result.BUST: "bust, busts, busted, bst, break, broke, player bust, player busts, перебор",
    Result.SURRENDER: "r, sur, surr, surrender, surrendered, gave up, rescue, rescued, "
    "сдался, отказ, саррендер, сарренда",
    Result.VOID: "void, voided, cancel, cancelled, canceled, misdeal, dead hand, no game, no hand,"
    " aborted, refund, refunded, отмена, отменена, аннулировано, аннулирована, пересдача",
    Result.NOT_WIN: "not win, dealer blackjack, dealer bj, dealer natural, dbj, бд дилера,"
    " у дилера бд",
}
_ACTIONS = {word: action for action, words in ACTION_WORDS.items() for word in words.split(", ")}
_RESULTS = {word: result for result, words in RESULT_WORDS.items() for word in words.split(", ")}
_SHORT_FOR = {"dlr": "dealer", "house": "dealer", "bank": "dealer", "plyr": "player"}
_SHORT_FOR |= {"patron": "player", "plr": "player"}
_MAY_PART = frozenset("|/&;([{<")
_JOINED_ACTION = "sur|sp|dd|fd|fp|[hsdprinew]"
# Words that may stand beside a move or a result, and change neither.
_ASIDES = lazy_regex(
    r"x? ?\d+ ?(x|s|st|nd|rd|th|[shdc])?|[atjqk][shdc]|[ajqk]|aces|tens|eights|x|once|twice|both"
    r"|all|half|down|up|more|one|two|three|hands?|first|second|and|then|on|to|for|with|vs?|the|by|of|full|less|soft|hard|auto|late"
    r"|early|normal|regular|main|bet|deal|dealt|yes|has|had|times|higher|lower|и|на|раза?"
    r"|free|own|cash|lammers?|charlie"
)
_FREE = lazy_regex(r"free|lammers?|fd(d|bl)?|fs(pl?)?|[hsdprinw]*f[dp][hsdprinwf]*")
_PAID = lazy_regex(r"\b(paid|own|cash) (money )?(d|dd|dbl|double\w*|p|sp|spl|split)\b")
_NO_MOVE = lazy_regex(r"no (action|play|decision|move)s?|nothing|nil|timeout|peek|нет")
_BEFORE_A_MOVE_NOT_MADE = ("no", "not", "didn", "didnt", "declined", "declines", "decline", "без")
_AFTER_A_MOVE_NOT_MADE = ("no", "declined", "decline", "refused", "rejected", "false", "offered")
_TOTAL = lazy_regex(r"(soft|s|мягк\w*|hard|h|жестк\w*)? ?(\d{1,2})(?:\.0+)? ?(soft|s|hard|h)?")
_NO_TOTAL = lazy_regex(r"\?+|\*+|x+|0+(\.0+)?|surr?(ender(ed)?)?|unk(nown)?|not (seen|shown)")


def word_key(text: str) -> str:
    """Words are compared in lower case, without punctuation; a number keeps its sign."""
    text = clean(text).casefold().replace("ё", "е")
    if re.fullmatch(r"[-+]?\d+(\.\d+)?", text):
        return re.sub(r"^\+|\.0+$", "", text)
    return " ".join(re.findall(r"[^\W_]+", text)) or text.strip("[]'\", ")


def words_in(text: str) -> list[str]:
    """The words of `PlayerWin`, `PLAYER_WIN` or `plyr win`, alike."""
    text = re.sub(r"(?i)\bev(en)?\W?[$€£]", "even money", text)
    words = word_key(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text)).split()
    return [_SHORT_FOR.get(word, word) for word in words[: 4 * _HIGHEST_TOTAL]]


def _phrases(
    words: list[str], *meanings: Mapping[str, _Meaning]
) -> Iterator[tuple[str, _Meaning | None]]:
    """Each longest known phrase with its meaning, and each other word with None."""
    at = 0
    while at < len(words):
        for length in (4, 3, 2, 1):
            phrase = " ".join(words[at : at + length])
            if meaning := next((known[phrase] for known in meanings if phrase in known), None):
                break
        yield phrase, meaning
        at += length


def read_actions(cell: str, own_words: Mapping[str, Action]) -> tuple[Actions, ...]:
    """The actions of each hand in the cell: one hand, or several where it nests lists."""
    text = "" if is_blank(cell) else clean(cell)
    return tuple(_actions(part, own_words) for part in inner_lists(text) or [text])


def actions_by_hand(cell: str, own_words: Mapping[str, Action]) -> tuple[Actions, ...]:
    """The actions of `H, S / D` for each hand of a split; empty if the cell has no parts."""
    text = clean(cell)
    if _MAY_PART.isdisjoint(text):
        return ()
    partings = [parted(text, between) for between in (r"\|+", "/+", "&", ";")]
    parts = next((p for p in (lists_side_by_side(text) or [], *partings) if len(p) > 1), [])
    try:
        return tuple(_actions(part, own_words) for part in parts)
    except CellError:
        return ()


def _actions(text: str, own_words: Mapping[str, Action]) -> Actions:
    if action := own_words.get(word_key(text)):
        return (action,)
    text = re.sub(r"(?i)\b(h|hit)x?(\d)\b", r"\1 \2", text)
    words = words_in(text)
    if _NO_MOVE.fullmatch(" ".join(words)):
        return ()
    # A "no" denies only the move in its own clause.
    clauses = [
        list(_phrases(words_in(clause), own_words, _ACTIONS))
        for clause in re.split(r"[,;|>]", text)[: 4 * _HIGHEST_TOTAL]
    ]
    # In a sentence, a word such as "his" is no run of single letters, and may be passed over.
    sentence = any(
        len(clause) > 2 and any(action and len(phrase) > 2 for phrase, action in clause)
        for clause in clauses
    )
    actions = [move for clause in clauses for move in _moves(clause, own_words, sentence=sentence)]
    if words and not actions and all(_ASIDES.fullmatch(word) for word in words):
        raise _not_actions()
    return tuple(actions)


def _moves(
    phrases: list[tuple[str, Action | None]], own_words: Mapping[str, Action], *, sentence: bool
) -> list[Action]:
    moves: list[Action] = []
    denied = False
    for at, (phrase, action) in enumerate(phrases):
        before = [word for word, _ in phrases[max(0, at - 2) : at] if word != "t"][-1:]
        after = [word for word, _ in phrases[at + 1 : at + 2]]
        if action and _not_made(action, before, after):
            denied = action in (Action.INSURE, Action.EVEN_MONEY)
            moves += [Action.DECLINE] if denied and Action.DECLINE not in moves else []
        elif action:
            moves += [] if denied and action is Action.DECLINE else [action]
        elif re.fullmatch(f"(?:{_JOINED_ACTION})++", phrase) and not sentence:
            letters = re.findall(_JOINED_ACTION, phrase)
            moves += (own_words.get(letter) or _ACTIONS[letter] for letter in letters)
        elif _ASIDES.fullmatch(phrase) or phrase in _RESULTS or phrase in _BEFORE_A_MOVE_NOT_MADE:
            continue  # how the hand ended is no choice, but people write it among the choices
        elif not (sentence or phrase in (*_AFTER_A_MOVE_NOT_MADE, "accept", "accepted", "take")):
            raise _not_actions()
    return moves


def says_free(cell: str) -> bool | None:
    """True for `FD` or `free split`, False for `paid double`, and None where neither is said."""
    words = words_in(cell)
    if _PAID.search(" ".join(words)):
        return False
    return any(_FREE.fullmatch(word) for word in words) or None


def moves_named(cell: str) -> frozenset[Action]:
    """The moves that a remark names and says no more of, as in `Surrender` or `split, doubled`."""
    keys = (" ".join(words_in(clause)) for clause in re.split("[,;/+&]", cell[:200]))
    return frozenset(_ACTIONS[key] for key in keys if len(key) > 2 and key in _ACTIONS)


def _not_made(action: Action, before: list[str], after: list[str]) -> bool:
    """As in `no split`, `didn't hit` and `insurance declined`."""
    offered = action in (Action.INSURE, Action.EVEN_MONEY)
    if offered and any(word in _AFTER_A_MOVE_NOT_MADE for word in after):
        return True
    negated = any(word in _BEFORE_A_MOVE_NOT_MADE for word in before)
    return negated and (offered or not before[0].startswith("decline"))


def _not_actions() -> CellError:
    return CellError(
        "expected actions such as H H S or hit, stand; other words go under [words.actions] in a"
        " layout"
    )


def read_results(cell: str, own_words: Mapping[str, Result]) -> tuple[Result | None, ...]:
    """The result of each hand in the cell."""
    text = clean(cell)
    if is_blank(text):
        return (None,)
    if result := own_words.get(key := word_key(text)) or _RESULTS.get(key):
        return (result,)
    if re.fullmatch(r"[wlp]( ?[wlp]){1,3}", key):
        return tuple(own_words.get(one) or _RESULTS[one] for one in key.replace(" ", ""))
    return tuple(_result(item, own_words) for item in listed(text))


def _result(text: str, own_words: Mapping[str, Result]) -> Result | None:
    if is_blank(text) or text == "?":
        return None
    said: list[Result] = []
    phrases = list(_phrases(words_in(text), own_words, _RESULTS))
    for phrase, result in phrases:
        if result and not (phrase in ("player", "игрок") and len(phrases) > 1):
            said.append(result)
        elif not (result or _ASIDES.fullmatch(phrase) or (len(phrase) > 1 and phrase in _ACTIONS)):
            raise _not_a_result()
    # `Win (BJ)` and `Lose, bust` say who won and then why, and the why may be the dealer's hand.
    outcomes = {Result.WIN, Result.LOSE, Result.PUSH}.intersection(said)
    for whole in (Result.VOID, Result.SURRENDER):
        if whole in said:
            return whole
    if len(outcomes) == 1:
        return outcomes.pop()
    if len(set(said)) == 1:
        return said[0]
    if said or any(phrase in _ACTIONS for phrase, _ in phrases):
        return None  # as in `split`, or `won 1 lost 1`: no one result for the row
    raise _not_a_result()


def _not_a_result() -> CellError:
    return CellError(
        "expected win, lose, push, blackjack, bust, surrender or void; other words go under"
        " [words.result] in a layout"
    )


def read_totals(cell: str) -> tuple[Call | None, ...]:
    """The total of each hand in the cell. `7/17` is one soft hand."""
    text = clean(cell)
    both = re.fullmatch(r"(\d{1,2}) ?(?:/|or) ?(\d\d)", text)
    if both and (count := counted(int(both[1]), has_ace=True)) == Total(int(both[2]), soft=True):
        return (Call(count.points, soft=True),)
    return (None,) if is_blank(text) or text.upper() == "N/V" else _totals(text)


def _totals(text: str) -> tuple[Call | None, ...]:
    return tuple(map(_total, listed(re.sub(r"(?i)\bb/j\b", "BJ", text))))


def read_total(cell: str) -> Call | None:
    first, *others = read_totals(cell)
    if others:
        raise CellError("expected one total, not several")
    return first


def _total(text: str) -> Call | None:
    text = text.casefold().replace("ё", "е")
    if is_blank(text) or _NO_TOTAL.fullmatch(text):
        return None
    words = re.findall(r"[^\W\d_]+(?: jack| джек)?", text)
    said = {_RESULTS.get("bust" if word in ("b", "x") else word) for word in words}
    if said == {Result.BLACKJACK} and re.findall(r"\d+", text) in ([], ["21"]):
        return CALLED_NATURAL
    if said == {Result.BUST}:
        if not (numbers := re.findall(r"\d+", text)):
            return CALLED_BUST
        text = " ".join(numbers)
    match = _TOTAL.fullmatch(" ".join(re.sub(r"[()]", " ", text).split()))
    if match is None or not 2 <= int(match[2]) <= _HIGHEST_TOTAL:
        raise CellError("expected a total such as 17, soft 17, BJ or bust")
    kind = match[1] or match[3]
    return Call(int(match[2]), soft=kind[0] in "sм" if kind else None)
