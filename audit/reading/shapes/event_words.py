"""The words that table systems use for their events, and for the columns that describe one."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from audit.reading.cells import CellError
from audit.reading.fields import DATE, LOOSE, fields_named, header_key
from audit.reading.header_words import words_of
from audit.reading.layout import EventKind
from audit.reading.word_cells import read_actions, word_key, words_in
from blackjack.actions import Action


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


EVENT_HEADERS = _set(
    "event eventtype eventname eventkind eventcode evt evttype ev type kind msgtype messagetype"
    " recordtype entrytype op operation activity txntype transactiontype action actiontype step"
    " what событие типсобытия"
)
_HEADERS = {
    "sequence": "seq sequence seqno seqnum seqnumber seqid sequenceno sequencenum sequencenumber"
    " sequenceid eventseq eventsequence eventno eventnum eventnumber eventindex step stepno order"
    " ordinal index idx n offset version",
    "id": "eventid id rowid msgid messageid no recordid",
    "rank": "rank cardrank",
    "suit": "suit cardsuit",
    "target": "to target recipient receiver actor who dest destination party side owner dealtto",
    "face_up": "faceup isfaceup visible exposed face",
    "face_down": "facedown isfacedown hidden ishidden hole ishole holecard isholecard",
    "detail": "detail details value eventvalue data eventdata info payload description param"
    " argument subtype",
    "session": "session sessionid gamesession gamesessionid",
    "time": "t when occurredat",
}
_BY_KEY = {key: field for field, keys in _HEADERS.items() for key in keys.split()}
_USUAL = (
    *("round", "shoe", "table", "time", DATE, "seat", "hand", "player", "dealer", "note"),
    *("wager_type", "game_type", "result", "status", "actions"),
)
_OF_MONEY = _set("amount bet paid win net")
_BESIDE_MONEY = _OF_MONEY | _set("score total event loss player cents usd eur gbp rub first after")
_DEALER = _set("dealer dlr d house bank banker croupier дилер крупье")


@lru_cache(maxsize=4096)
def event_field(header: str) -> str | None:
    """What a column of an event log holds, going by its header."""
    key, words = header_key(header), words_of(header[:100])
    if key in _BY_KEY:
        return _BY_KEY[key]
    if "cards" in words and words <= _set("cards score id dealt face name event up hole draws"):
        return "card"
    if words & _OF_MONEY and words <= _BESIDE_MONEY:
        return "amount"
    if key in ("hand", "handid", "handno", "handnumber", "handindex", "handidx", "subhand"):
        return "hand"
    ranks = {field: rank for field, rank in fields_named(header).items() if field in _USUAL}
    best = min(ranks, key=ranks.__getitem__, default=None)
    if best == "actions":
        return "action"
    return best if best and (ranks[best] < LOOSE or best != "round") else None


def is_dealer(seat: str) -> bool:
    return word_key(seat) in _DEALER


class Meaning(NamedTuple):
    """What an event's word says."""

    kind: EventKind | None  # None where the word is not known
    action: Action | None = None
    of_dealer: bool = False
    face_down: bool = False
    rest: str = ""  # its other words, which may name a wager or a result
    restates: bool = False  # it confirms a bet, and places none


_PASSED_OVER = _set(
    "offer offered offers prompt prompted request requested peek peeked check checked reject"
    " rejected denied heartbeat ping join joined leave left sit login logout logon timer buy buyin"
    " cashout fill cut chat tip toke total score balance burn burned burnt discard moved"
)
_ROUND = _set("round game hand coup play раунд игра")
_START = _set("start started starts begin began begins new open opened created")
_END = _set("end ended ends over complete completed finish finished close closed done settled")
_KINDS = (
    (EventKind.VOID, r"void\w*|cancel\w*|misdeal\w*|abort\w*|refund\w*|rollback|annul\w*|отмен\w*"),
    (EventKind.SHUFFLE, r"(re)?shuffl\w*|шафл|перетасовка"),
    (EventKind.ADJUSTMENT, r"adjust\w*|correct\w*"),
    (
        EventKind.PAYOUT,
        r"pay(out|outs|off|ment|s)?|paid|settl\w*|win(s|nings)?|won|los[est]s?|push\w*|tie|credit\w*"
        r"|result|outcome|collect\w*|resolved?|return(ed)?|выплата|выигрыш",
    ),
    (EventKind.REVEAL, r"reveal\w*|flip\w*|expos\w*|shows?|shown|turn(ed|s)?(?= (over|hole|card))"),
    (EventKind.BET, r"(side)?bets?|wager\w*|staked?|debit\w*|ante|ставка"),
    (EventKind.CARD, r"(up|hole)?cards?|deal|deals|dealt|draws?|drawn|drew|hole|карта|раздача"),
    (EventKind.DECISION, r"decision|decided?|action|act|choice|move|play|решение|ход"),
)
_PATTERNS = [(kind, re.compile(rf"\b(?:{words})\b")) for kind, words in _KINDS]
_TAKEN_BACK = re.compile(r"\b(remov|withdr|clear|undo|cancel|void)")
_RESTATES = _set("accept accepted confirm confirmed locked")
_SAYS_NOTHING = _RESTATES | _set(
    "player dealer event placed place made change changed raise raised lower lowered increase"
    " increased decrease decreased reduced update updated add added modified late hand round game"
    " seat amount pay payout paid payment settle settled settlement credit debit result outcome"
    " resolved removed withdrawn cleared cancel cancelled canceled void voided taken"
)


def meaning_of(word: str, own_words: Mapping[str, EventKind], own: Mapping[str, Action]) -> Meaning:
    words = words_in(word[:200])
    rest = " ".join(one for one in words if one not in _SAYS_NOTHING)
    action = own.get(word_key(word)) or action_in(re.sub(r"\b(card|dealt)\b", "", rest), own)
    kind = own_words.get(word_key(word)) or _kind(words, action, word_key(word) in own)
    down = bool({"hole", "holecard", "down", "facedown"}.intersection(words))
    return Meaning(kind, action, "dealer" in words, down, rest, bool(_RESTATES.intersection(words)))


def _kind(words: list[str], action: Action | None, is_own_action: bool) -> EventKind | None:
    said, text = set(words), " ".join(words)
    if is_own_action:
        return EventKind.DECISION
    if said & _PASSED_OVER or (said & {"bets", "betting"} and said & (_START | _END | {"more"})):
        return EventKind.IGNORE
    if "shoe" in said and said & (_START | {"change", "changed", "loaded"}):
        return EventKind.SHUFFLE
    if said <= _ROUND | _START | {"redeal"} and said & (_START | {"redeal"}):
        return EventKind.START
    if said <= _ROUND | _END and said & _END and said != {"settled"}:
        return EventKind.END
    kind = next((kind for kind, pattern in _PATTERNS if pattern.search(text)), None)
    if said & {"bet", "wager"} and _TAKEN_BACK.search(text):
        return EventKind.WITHDRAWAL
    if action and kind in (None, EventKind.BET, EventKind.DECISION):
        return EventKind.DECISION
    passed_over = said & {"bust", "busted", "busts", "blackjack", "natural", "turn", "dealer"}
    return kind or (EventKind.IGNORE if passed_over else None)


def action_in(text: str, own_words: Mapping[str, Action]) -> Action | None:
    """The one move that the text names, if it names one."""
    words = [word for word in words_in(text[:200]) if word not in ("player", "decision", "action")]
    try:
        moves = read_actions(text if word_key(text) in own_words else " ".join(words), own_words)[0]
    except CellError:
        return None
    return moves[0] if len(moves) == 1 else None
