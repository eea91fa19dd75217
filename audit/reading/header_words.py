"""Headers matched by their words, so that `Dlr Cards` and `WagerAmt` need no list of their own."""

import re
from functools import lru_cache
from typing import NamedTuple

from audit.reading.cells import clean

# Each word that the patterns use, with the other ways in which it is written.
SPELLINGS = {
    "player": "players plyr plyrs plr ply pl pt pat p patron patrons guest customer cust user"
    " punter client member subject subj игрок игрока клиент клиента гость гостя",
    "dealer": "dealers dlr dlrs dl d croupier presenter bank banker дилер дилера крупье",
    "account": "acct accnt",
    "house": "casino hse казино",
    "cards": "card crds crd cds c карты карта карт",
    "hand": "hands hnd hd h рука руки",
    "id": "no num number nbr nr ref reference key code cd seq sequence ix idx index uuid guid ident"
    " номер",
    "name": "nm nick nickname login username badge initials имя фио",
    "amount": "amt amnt size money mny cash chips units сумма размер",
    "total": "tot ttl totals итого итог всего",
    "score": "points pts value val sum count cnt очки очков",
    "bet": "bets wager wagers wgr stake wagered staked ставка ставки",
    "first": "initial init original orig opening start started starting base main primary ante"
    " начальная начальные основная первые начала",
    "final": "end ending finished finish closing full complete all last итоговая итоговые",
    "up": "upcard vs against showing shows show shown visible exposed открытая",
    "hole": "turns turn flips down holecard downcard hidden закрытая",
    "draws": "draw drew drawn hit hits extra additional addl other добор",
    "actions": "action act acts decision decisions dec move moves play plays played"
    " option options opt действие действия решение решения ход ходы",
    "result": "results res rslt outcome outcomes результат исход",
    "win": "won wins winnings w выигрыш",
    "loss": "lose lost losses l проигрыш",
    "paid": "payout payouts pay pays payoff payment pd return returned returns credit"
    " credits credited"
    " award awarded settlement settled выплата выплаты выплачено",
    "taken": "take took collected collect",
    "net": "profit pnl wl ggr прибыль",
    "double": "dbl dd doubled doubledown дабл удвоение",
    "split": "spl splits сплит",
    "surrender": "surr sur surrendered",
    "switch": "sw switched swap swapped",
    "insurance": "ins insur insured страховка страховки",
    "even": "evn",
    "side": "sb sidebet bonus",
    "round": "rnd rd deal coup раунд раунда раздача раздачи сдача",
    "game": "gm gam игра игры",
    "table": "tbl tab стол стола",
    "seat": "box spot station stn term terminal circle position pos posn бокс бокса место места",
    "shoe": "шуз шуза башмак",
    "time": "timestamp tod ts datetime dttm tm clock timecode at время",
    "date": "dt day дата день",
    "gaming": "business trading audit игровой игровая",
    "video": "dvr cctv cam camera tape footage видео",
    "type": "kind category cat variant variation тип вид",
    "status": "state stat статус",
    "void": "voided cancelled canceled",
    "adjustment": "adj adjust adjusted correction corr корректировка",
    "balance": "bal bankroll stack wallet баланс",
    "before": "pre prev previous open до",
    "after": "post new close после",
    "note": "notes misc comment comments remark remarks observation observations obs memo narrative"
    " примечание примечания прим комментарий",
    "is": "has was did flag flg ind yn",
    "cents": "cent minor pence",
}
# Words that any header may add.
FILLERS = frozenset(
    re.findall(
        r"\w+",
        "the of s per in on for by usd eur gbp rub aud cad руб р cents utc local txt text str json"
        " which made incl including rated betting txn system sys actual recorded logged"
        " reported observed",
    )
)
# A pattern's words may come in any order. `a/b` is either, and those in brackets may be added.
# `N` is a number, or first, second and so on. Within a field, an earlier pattern is the surer.
PATTERNS = {
    "player_cards": "player cards/hand [final cards hand dealt held list]; seat/hand cards [final];"
    " final cards/hand; dealt/held [cards player]",
    "dealer_cards": "dealer/house cards/hand [final cards hand dealt held list]",
    "dealer_up": "up [dealer house cards face]",
    "player_total": "player total/score [final hand cards total score]; final/hand total/score"
    " [final hand]; player final/amount; seat total/score",
    "dealer_total": "dealer/house total/score [final hand cards total score];"
    " dealer final/amount/result",
    "actions": "actions [player seat hand taken id list history log type]",
    "bet": "first bet [amount score player hand]; bet [amount score player hand seat placed];"
    " total/final bet [amount score]; debit/turnover/handle [amount bet total]",
    "double": "double [hole bet amount is]",
    "split": "split is [hand]; split",
    "surrender": "surrender [is taken]",
    "even_money": "even amount [is taken]",
    "switch": "switch [is taken cards player]",
    "insurance": "insurance [bet amount is side]; insurance taken [is]",
    "side_bet": "side [bet amount]",
    "side_bet_type": "side type/name/id [bet type]",
    "side_bet_net": "side net/paid/win/result [bet amount loss win net]",
    "net": "net [player seat hand first bet amount win loss result paid change];"
    " win loss [player seat hand first bet amount or push];"
    " total net/loss [player seat hand amount win loss net result];"
    " paid [player hand first bet amount win loss actual gross dealer out to taken or];"
    " win [player hand first bet amount actual gross];"
    " total paid/win [player amount gross out]; house net/win/result [amount loss win net];"
    " result amount [player hand]",
    "insurance_net": "insurance net/paid/win/result [bet amount loss win net]",
    "result": "result [player seat hand first bet game round final type id name desc called];"
    " win loss [player push p tie t draws or result]; winner; paid",
    "game_type": "game type/name [id type name table]; product [name type]; game",
    "wager_type": "bet type/name [id type name]; bet id",
    "status": "status [game round hand bet id record row txn transaction paid]; void [is]",
    "adjustment": "adjustment [amount score paid manual pit net]",
    "balance_before": "balance before/first [player amount bet]; amount before",
    "balance_after": "balance after/final [player amount paid]; amount after",
    "round": "round [id game]; game id; hand id",
    "shoe": "shoe [id]",
    "table": "table [id]; table name",
    "time": "time [date game round hand deal dealt actions video event];"
    " time first/bet/created/placed [date game round hand first bet placed];"
    " time final/paid [date game round hand]; video; game/round closed/final; paid/closed/placed",
    "date": "date [game round hand actions]; gaming date",
    "seat": "seat [id player table bet]; who",
    "hand": "hand id [split sub seat player]; split/sub hand/id; leg",
    "player": "player id [cards account loyalty club]; player name/account [id]; player;"
    " account/loyalty [id cards]; screen name [player]",
    "dealer": "dealer id [employee emp staff]; dealer name/employee/emp [id]; dealer;"
    " employee/emp/staff id",
    "note": "note [surveillance surv analyst operator pit]; adjustment/void reason; reason",
    # No fields themselves: these columns are joined to make one.
    "lost": "loss/taken [player amount insurance side bet]",
    "first_cards": "first/N cards/hand [player dealer first N two cards dealt]; player/dealer N;"
    " first/N two [player dealer]; first N [player dealer]; player/dealer first [two N]",
    "hole_card": "hole [dealer house cards face draws and]",
    "drawn_cards": "draws [player dealer house cards N taken]",
}
_ORDINALS = re.compile(r"\d\d?|second|third|fourth|fifth|sixth|one|three|four|five")
_NO_VOWELS = str.maketrans("", "", "aeiou")
_CANONICAL = {word: name for name, words in SPELLINGS.items() for word in (name, *words.split())}


class _Pattern(NamedTuple):
    field: str
    place: int  # among the field's patterns
    needed: tuple[frozenset[str], ...]
    allowed: frozenset[str]


def _patterns() -> list[_Pattern]:
    patterns = []
    for field, text in PATTERNS.items():
        for place, pattern in enumerate(text.split("; ")):
            first, _, optional = pattern.partition(" [")
            needed = tuple(frozenset(words.split("/")) for words in first.split())
            allowed = FILLERS.union(optional.rstrip("]").split(), *needed)
            patterns.append(_Pattern(field, place, needed, allowed))
    return patterns


_PATTERNS = _patterns()
_KNOWN = {word for pattern in _PATTERNS for word in pattern.allowed} | set(_CANONICAL)


@lru_cache(maxsize=4096)
def words_of(header: str) -> frozenset[str]:
    """The header's words, each in the spelling that the patterns use."""
    text = re.sub(r"(?<=[a-zа-я])(?=[A-ZА-Я])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", clean(header))
    text = text.casefold().replace("ё", "е").replace("#", " no ")
    text = re.sub(r"\b(1st|first) ?2\b", "first two", text)
    text = re.sub(r"\+\s*/?\s*-|±|\bp\s*[/&]\s*l\b", " net ", text)
    text = re.sub(r"\by\s*/\s*n\b|\?|\bhh\W?mm(\W?ss)?\b|(?<=\d)(st|nd|rd|th)\b", " ", text)
    text = re.sub(r"^\W*[$€£]\W*$", "amount", text)
    words = [part for word in re.findall(r"[^\W\d_]+|\d+", text) for part in _cut(word)]
    return frozenset("N" if _ORDINALS.fullmatch(word) else _usual(word) for word in words)


def _usual(word: str) -> str:
    """A word's usual spelling. `typ` and `otcm` shorten one known word each, so they are it."""
    if word in _KNOWN or not re.fullmatch("[a-z]{3,8}", word):
        return _CANONICAL.get(word, word)
    # Either the word is cut short, or it has lost its vowels.
    meant = {
        name
        for spelt, name in _CANONICAL.items()
        if spelt[0] == word[0]
        and (spelt.startswith(word) or word[1:] == spelt[1:].translate(_NO_VOWELS))
    }
    return meant.pop() if len(meant) == 1 else word


def _cut(word: str) -> list[str]:
    """`betamt` as `bet` and `amt`. A word that is not wholly made of known ones stays whole."""
    if word in _KNOWN or len(word) > 30:
        return [word]
    for at in range(len(word) - 2, 1, -1):
        if word[:at] in _KNOWN and all(part in _KNOWN for part in _cut(word[at:])):
            return [word[:at], *_cut(word[at:])]
    return [word]


def fields_worded(header: str) -> dict[str, int]:
    """The fields whose patterns the header's words fit, each with the pattern's place."""
    words = words_of(header)
    found: dict[str, int] = {}
    for field, place, needed, allowed in _PATTERNS:
        if words <= allowed and all(words & choice for choice in needed):
            found.setdefault(field, place)
    return found
