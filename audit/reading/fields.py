"""The fields of a hand log, and the headers that each goes by."""

import re
from functools import lru_cache

from audit.reading.cells import clean
from audit.reading.header_words import FILLERS, fields_worded, words_of
from blackjack.actions import Action

PLACE = ("round", "shoe", "table", "time", "seat", "hand", "player", "dealer", "note")
CARDS = ("player_cards", "dealer_cards", "dealer_up")
TOTALS = ("player_total", "dealer_total")
# These side bets go by short names too. `house_fields.py` has the rest, which depend on the house.
USUAL_SIDE_BETS = ("perfect_pairs", "21_plus_3", "lucky_ladies")
STAKES = ("bet", "double", "insurance", *USUAL_SIDE_BETS)
OWN_NETS = {f"{wager}_net": wager for wager in ("insurance", *USUAL_SIDE_BETS)}
NETS = ("net", *OWN_NETS)
# Columns of yes or no, and the move that each marks.
MARKS = {
    "split": Action.SPLIT,
    "surrender": Action.SURRENDER,
    "even_money": Action.EVEN_MONEY,
    "switch": Action.SWITCH,
}
ANY_SIDE_BET = ("side_bet", "side_bet_type", "side_bet_net")  # one set of columns for them all
KINDS = ("game_type", "wager_type", "status")
BALANCES = ("balance_before", "balance_after")
FIELDS = (
    *(*CARDS, *TOTALS, "actions", *STAKES, *MARKS, *NETS, *ANY_SIDE_BET, "result"),
    *(*KINDS, "adjustment", *BALANCES, *PLACE),
)
MONEY = (*STAKES, *NETS, "side_bet", "side_bet_net", "adjustment", *BALANCES)
DATE = "date"  # no field itself: a column of dates joins the column of times

# Ranks of a header: the field's own name, then each group below in turn. After `?` come headers
# that can mean other things too, and count only when the column's contents agree.
SYNONYMS = {
    "player_cards": "player hand, players cards, players hand, player final, player final hand,"
    " final hand, user cards, user hand, карты игрока, рука игрока"
    " ? cards, hand, player, карты, рука, игрок",
    "dealer_cards": "dealer hand, dealers cards, dealers hand, dealer final, dealer final hand,"
    " house cards, house hand, croupier cards, карты дилера, рука дилера, карты крупье"
    " ? dealer, croupier, house, дилер, крупье",
    "dealer_up": "up card, dealer up card, dealers up card, dealer shows, dealer showing,"
    " открытая карта, открытая карта дилера ? dealer card, up, карта дилера",
    "player_total": "player score, player value, player sum, player points, player hand value,"
    " player final value, hand final value, user score, user total, очки игрока, сумма игрока"
    " ? hand value, hand total, total, score, player hand, hand, player, очки, игрок",
    "dealer_total": "dealer score, dealer value, dealer sum, dealer points, dealer hand value,"
    " dealer final value, dealer hand total, очки дилера, сумма дилера"
    " ? dealer hand, dealer final, dealer, дилер",
    "actions": "actions taken, player actions, player action, decisions, moves, действия, решения,"
    " ходы ? action, decision, move, play, plays, действие, решение",
    "bet": "wager, stake, bet amount, bet size, main bet, initial bet, original bet, base bet,"
    " wager amount, stake amount, amount bet, ставка, сумма ставки"
    " ? total bet, wagered, staked, ante",
    "double": "double down, doubled, double bet, double amount, double stake, dd, дабл, удвоение",
    "insurance": "insurance bet, insurance stake, insurance amount, insured, ins, страховка",
    "perfect_pairs": "perfect pair, perfect pairs bet, perfect pairs stake, pp, pp bet",
    "21_plus_3": "21+3 bet, 21+3 stake",
    "lucky_ladies": "lucky ladies bet, lucky ladies stake, ll, ll bet",
    "net": "net win, net result, net amount, net profit, player net, profit, profit loss, p/l, p&l,"
    " pnl, прибыль, нетто, чистый выигрыш; payout, paid, payoff, payment, amount paid, amount won,"
    " winnings, win amount, returned, return, house net, house win, house profit, выплата"
    " ? win, won, win/loss, w/l, result, outcome, amount, amt, выигрыш, итог, результат",
    "insurance_net": "insurance profit, insurance p/l, insurance payout, insurance paid,"
    " insurance win, выплата страховки",
    "perfect_pairs_net": "perfect pairs payout, perfect pairs win, pp net, pp payout",
    "21_plus_3_net": "21+3 payout, 21+3 win",
    "lucky_ladies_net": "lucky ladies payout, lucky ladies win, ll net, ll payout",
    "result": "outcome, hand result, hand outcome, round outcome, round result, game result,"
    " результат, исход ? win/loss, w/l, win, status, итог",
    "round": "round id, round no, round number, раунд, номер раунда, раздача, номер раздачи;"
    " game, game id, game no, game number, deal no, coup, игра, номер игры"
    " ? hand id, hand no, hand number, hand, no, рука",
    "shoe": "shoe id, shoe no, shoe number, шуз, башмак",
    "table": "table id, table no, table number, стол, номер стола; table name",
    "time": "timestamp, date time, time stamp, played at, время, дата и время; start time",
    DATE: "game date, дата; day, gaming day",
    "seat": "box, spot, seat no, seat number, seat id, box no, box number, бокс, место; position",
    "hand": "hand no, hand number, hand index, split hand, рука, номер руки",
    "player": "player id, player no, player number, patron id, игрок; player name, patron,"
    " customer, guest, клиент",
    "dealer": "dealer id, dealer no, dealer number, дилер; dealer name, croupier, крупье",
    "note": "notes, примечание; comment, comments, remarks, комментарий",
}
# A header that is not listed may fit by its words. That too needs the contents to agree.
OWN_NAME, WORDED, LOOSE = 0, 10, 20


@lru_cache(maxsize=4096)
def header_key(header: str) -> str:
    """Headers are compared without case, spacing, punctuation, or a unit such as `($)`."""
    if header.isascii() and header.isalnum():
        return header.lower()
    text = re.sub(r"[#№]", "no", clean(header)).casefold().replace("+", "plus").replace("ё", "е")
    text = re.sub(
        r"(?<=\w)\s*[(\[](\W*|[a-z]{3}|руб\.?)[)\]]$|[ _,]+(usd|eur|gbp|rub|руб|р)\.?$", "", text
    )
    return re.sub(r"[\W_]", "", text)


def _ranks() -> dict[str, dict[str, int]]:
    ranks: dict[str, dict[str, int]] = {}
    for field in (*FIELDS, DATE):
        usual, _, loose = SYNONYMS.get(field, "").partition(" ? ")
        groups = [(OWN_NAME, field), *enumerate(usual.split("; "), start=1), (LOOSE, loose)]
        for rank, headers in groups:
            for header in filter(None, headers.split(", ")):
                ranks.setdefault(header_key(header), {}).setdefault(field, rank)
    return ranks


_RANKS = _ranks()
_INITIALS = {"perfect_pairs": "pp", "lucky_ladies": "ll"}
_ALSO_WORDED = ("game_type", "net", "result")


@lru_cache(maxsize=4096)
def fields_named(header: str) -> dict[str, int]:
    """The fields that a header may mean, each with its rank: lower is surer."""
    if len(header) >= 100:
        return {}
    listed = _RANKS.get(header_key(header), {})
    if len(words := words_of(header) - FILLERS) == 1:
        # `Dlr` and `Guest` may head a hand, as `Dealer` and `Player` may.
        usual = _RANKS.get(min(words), {})
        listed = {field: rank for field, rank in usual.items() if rank == LOOSE} | listed
    worded = fields_worded(header) | _side_bet_worded(header)
    if any(rank < LOOSE for rank in listed.values()):
        # `Game` numbers the rounds unless it names the game, and `Paid` may hold results.
        worded = {field: place for field, place in worded.items() if field in _ALSO_WORDED}
    return {field: WORDED + place for field, place in worded.items()} | listed


def _side_bet_worded(header: str) -> dict[str, int]:
    """`PP Wager` and `21+3 Payout Amt`: a side bet's name, then words for a stake or a net."""
    for name in USUAL_SIDE_BETS:
        initials = _INITIALS.get(name, "(?!)")
        spelt = name.replace("_plus_", r"\W*(?:plus|p)?\W*").replace("s_", "s?_").removesuffix("s")
        pattern = rf"{spelt.replace('_', '[ _-]*')}s?|(?<![a-z]){initials}(?-i:(?![a-z]))"
        rest, named = re.subn(pattern, " ", header.replace("_", " "), count=1, flags=re.I)
        words = words_of(rest) - {"side", "bet", "amount", "cents"}
        if named and words <= {"net", "paid", "win", "loss", "result"}:
            return {f"{name}_net" if words else name: 0}
    return {}
