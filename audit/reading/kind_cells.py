"""The words that say what a row is: its game, its kind of wager, its status, and its note."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from audit.reading.cells import is_blank
from audit.reading.fields import header_key
from audit.reading.word_cells import words_in
from blackjack.actions import Action
from support.regex import lazy_regex


class Wager(StrEnum):
    """What one row's stake is, in a log with a row for each wager. A side bet goes by its name."""

    MAIN = "main"
    SPLIT = "split"
    DOUBLE = "double"
    INSURANCE = "insurance"
    BEHIND = "behind"
    TOKE = "toke"
    ADJUSTMENT = "adjustment"


WAGER_WORDS = {
    Wager.MAIN: "main, base, primary, ante, initial, original, standard, regular, normal, box,"
    " hand, player, blackjack, bj, game, m, основная",
    Wager.SPLIT: "split, spl, resplit, сплит",
    Wager.DOUBLE: "double, double down, dbl, dd, дабл",
    Wager.INSURANCE: "insurance, ins, insure, страховка",
    Wager.BEHIND: "behind, back, backline, back line, backbet, betbehind, bb, сзади",
    Wager.TOKE: "toke, tip, dealer, dealers, gratuity, чаевые",
    Wager.ADJUSTMENT: "adjustment, adj, correction, корректировка",
}
SECOND_WAGERS = (Wager.BEHIND, Wager.TOKE)
ON_A_HAND = (Wager.MAIN, Wager.SPLIT, *SECOND_WAGERS)  # the kinds that are settled as a hand
_WAGERS = {word: wager for wager, words in WAGER_WORDS.items() for word in words.split(", ")}
_SIDE_BET_WORDS = {"pp": "perfect_pairs", "perfectpair": "perfect_pairs", "ll": "lucky_ladies"}
_SIDE_BET_WORDS |= dict.fromkeys(
    ("213", "21p3", "twentyoneplusthree", "twentyoneplus3", "twentyonethree"), "21_plus_3"
)
_SIDE = frozenset({"side", "sidebet", "sb"})
_ABOUT_A_WAGER = _SIDE | {"bet", "wager", "stake", "for", "ставка"}

_BLACKJACK = lazy_regex(r"black ?jack|bj\d*|b j|21|twenty ?one|бл[эе]к ?джек|бд")
# What a table's name for plain blackjack may add. Any other word may name another game.
_ABOUT_A_TABLE = lazy_regex(
    r"\d+(d|dk|deck)?|[a-z]|[hs]17|classic|standard|std|regular|reg|traditional|live|table|game"
    r"|shoe|pitch|csm|decks?|single|double|six|eight|multi|hand|seats?|vip|high|limit|hl|main|das"
    r"|dd|sd|to|american|salon|prive|классический"
)
_VOID = lazy_regex(
    r"\b(void\w*|cancel\w*|cxl|mis ?deal\w*|dead|abort\w*|abandon\w*|refund\w*|roll\w* ?back"
    r"|annul\w*|no (game|hand|action)|отмен\w*|аннул\w*|пересдач\w*)\b"
)
_SET_ASIDE = lazy_regex(
    r"\b(open|pending|in ?(progress|play)|incomplete|unsettled|unfinished|interrupted|suspended"
    r"|revers\w*|supersed\w*|replaced|deleted|rejected|declined|failed|test)\b"
)
_SPOKEN_OF = {
    Action.INSURE: r"ins|insur\w*|страх\w*|застрах\w*",
    Action.DOUBLE: r"doubl\w*|dbl\w*|dd|dfl|das|дабл\w*|удво\w*",
    Action.SURRENDER: r"surr\w*|sur|сдал\w*|саррендер\w*",
    Action.EVEN_MONEY: r"even money|равные деньги",
    Action.SPLIT: r"(re)?split\w*|spl|сплит\w*",
    Action.SWITCH: r"switch(ed)?|swap(ped)?",
}
_DENIED = r"(no|not|t|never|without|w o|declin\w*|refus\w*|should\w*( have)?|без|не)( \w+)?"
_DENIED_AFTER = r"(declined|refused|not taken|not offered|offered)"


def read_wager(cell: str, side_bets: Iterable[str]) -> str | None:
    """A `Wager` or a side bet's name; None for a kind that is not known. A blank is the main."""
    if is_blank(cell):
        return Wager.MAIN
    words = words_in(cell.replace("+", " plus "))
    own = [word for word in words if word not in _ABOUT_A_WAGER]
    key = "".join(own)
    if side_bet := _by_key(tuple(side_bets)).get(key):
        return side_bet
    if key in _SIDE_BET_WORDS:
        return _SIDE_BET_WORDS[key]
    if _SIDE.intersection(words) and "insurance" not in words:
        return None
    named = [word for word in own if not word.isdecimal()]
    kinds = {_WAGERS.get(" ".join(named))} - {None} or {_WAGERS.get(word) for word in named}
    if None in kinds or (own and not named):
        return None
    # `BJ_INSURANCE` and `MAIN_SPLIT` are the narrower kind.
    narrower = kinds - {Wager.MAIN}
    narrower -= {Wager.SPLIT} if narrower.intersection(SECOND_WAGERS) else set()
    if narrower == {Wager.SPLIT, Wager.DOUBLE}:
        return Wager.DOUBLE
    return None if len(narrower) > 1 else next(iter(narrower), Wager.MAIN)


def is_beside_a_hand(cell: str, side_bets: Iterable[str]) -> bool:
    """Whether it names insurance, an adjustment or a side bet, even one of no known kind."""
    kind = read_wager(cell, side_bets)
    if kind is None:
        return not _SIDE.isdisjoint(words_in(cell))
    return kind not in (*ON_A_HAND, Wager.DOUBLE)


@lru_cache(maxsize=16)
def _by_key(side_bets: tuple[str, ...]) -> dict[str, str]:
    return {header_key(name): name for name in side_bets}


def is_blackjack(game: str) -> bool:
    """Whether a game's name is a usual one for plain blackjack, such as `BJ 6D` or `Classic 21`."""
    text = " ".join(words_in(game))
    rest, named = _BLACKJACK.subn(" ", text, count=1)
    words = rest.split()
    plain = {"classic", "standard", "regular"}.intersection(words)
    return bool(named or plain) and all(
        _ABOUT_A_TABLE.fullmatch(word) or _BLACKJACK.fullmatch(word) for word in words
    )


def names_game(house: str, game: str) -> bool:
    """Whether `Free Bet Blackjack` is the house `free-bet`."""
    ours, theirs = (header_key(_BLACKJACK.sub("", " ".join(words_in(n)))) for n in (house, game))
    return bool(ours) and ours == theirs


@lru_cache(maxsize=4096)
def says_void(text: str) -> bool:
    return _spoken(_VOID.pattern, " ".join(words_in(text)))


def is_set_aside(status: str) -> bool:
    """Whether a status says that the row is not the last word on its wager."""
    return bool(_SET_ASIDE.search(" ".join(words_in(status))))


@lru_cache(maxsize=4096)
def moves_spoken_of(note: str) -> frozenset[Action]:
    """The moves that a note says were made. "Declined insurance" speaks of none."""
    text = " ".join(words_in(note))
    return frozenset(move for move, words in _SPOKEN_OF.items() if _spoken(words, text))


def _spoken(words: str, text: str) -> bool:
    return any(
        not re.search(rf"\b{_DENIED} $", text[: found.start()])
        and not re.match(rf" {_DENIED_AFTER}\b", text[found.end() :])
        for found in re.finditer(rf"\b(?:{words})\b", text)
    )
