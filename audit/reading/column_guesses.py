"""Fields that no header names outright: found by a column's contents, or made from several."""

import contextlib
import re
from fractions import Fraction
from itertools import islice

from audit.reading.cells import CellError, FileRefused, are_lettered
from audit.reading.column_choice import Choice, Found, Join
from audit.reading.column_contents import Column
from audit.reading.fields import (
    BALANCES,
    DATE,
    LOOSE,
    MARKS,
    NETS,
    OWN_NETS,
    fields_named,
)
from audit.reading.header_words import fields_worded
from audit.reading.kind_cells import moves_spoken_of
from audit.reading.money_cells import insurance_told, is_doubled, read_paid, read_staked
from audit.reading.word_cells import moves_named

_ADVICE = re.compile(r"(?i)basic|book|strat|corr|optim|best|should|recom|advi|expect|\bbs\b|dealer")
_NO_NET = re.compile(r"(?i)run|cum|theo|exp|due|corr|should|avg|aver|tip|toke|jackp|prog|sess|shoe")
_ROWS_TRIED, _FEWEST_ROWS = 200, 10
_MOST_HALVES = 10


def wagers_by_their_money(choice: Choice) -> None:
    """No stake has a sign, so an `Ins` column with signs holds what insurance won and lost."""
    bets = [
        column for column in choice.columns if fields_named(column.name).get("bet", LOOSE) < LOOSE
    ]
    for column in choice.free:
        for field in fields_named(column.name).keys() & OWN_NETS.values():
            net = f"{field}_net"
            named = any(net in fields_named(other.name) for other in choice.free)
            signed = column.is_signed and not any(bet.is_signed for bet in bets)
            if signed and choice.is_open(field) and choice.is_open(net) and not named:
                choice.found[net] = Found((column.index,))


def wager_type_by_contents(choice: Choice) -> None:
    """Without it, each row of insurance would be taken for a hand that was paid 2:1."""
    own = [column for column in choice.free if column.names_wagers]
    if choice.is_open("wager_type") and len(own) == 1:
        choice.found["wager_type"] = Found((own[0].index,))


def bet_beside_a_net(choice: Choice) -> None:
    """Where another column is the net, a bare `Amount` is the stake."""
    bare = [c for c in choice.free if c.words == {"amount"} and c.fit("bet") and not c.is_signed]
    if choice.is_open("bet") and "net" in choice.found and len(bare) == 1:
        choice.found["bet"] = Found((bare[0].index,))


def net_by_its_word(choice: Choice) -> None:
    """Beside a bet, money under a word such as "paid" will do. The amounts are tried later."""
    own = [
        column
        for column in choice.free
        if column.words & {"net", "paid", "win"}
        and not _NO_NET.search(column.name)
        and not column.words & {"insurance", "side", "balance", "N"}
        and not fields_named(column.name)
        and column.looks_like_money
    ]
    balances = all(field in choice.found for field in BALANCES)
    if choice.is_open("net") and "bet" in choice.found and len(own) == 1 and not balances:
        choice.found["net"] = Found((own[0].index,))


def actions_by_contents(choice: Choice) -> None:
    """A column of moves under any header, if it is not advice and it agrees with the cards."""
    cards = choice.column("player_cards")
    if cards is None:
        return
    cards = choice.joined("player_cards")
    own = [c for c in choice.free if not _ADVICE.search(c.name) and c.records_moves_of(cards)]
    if choice.is_open("actions") and len(own) == 1:
        choice.found["actions"] = Found((own[0].index,))


def notes_by_contents(choice: Choice) -> None:
    """Remarks under any header are read, since they may explain an amount."""
    own = [
        column
        for column in choice.free
        if not _ADVICE.search(column.name)
        and sum(column.values.values()) * 2 < len(column.cells)
        and any(map(moves_spoken_of, column.values))
    ]
    if choice.is_open("note") and len(own) == 1:
        choice.found["note"] = Found((own[0].index,))


def insurance_among_notes(choice: Choice) -> None:
    """A remark such as "ins 25 paid 50" is a whole record of that wager."""
    note = choice.column("note")
    untold = choice.is_open("insurance") and choice.is_open("insurance_net")
    if note and untold and any(map(insurance_told, note.values)):
        choice.found["insurance"] = Found((note.index,), join=Join.TOLD)


def money_by_its_proportions(choice: Choice) -> None:
    """Beside a bet or a net, the other is the one column that keeps a hand's proportion to it."""
    for field, known in (("bet", "net"), ("net", "bet")):
        if not choice.is_open(field) or len(choice.found.get(known, Found(())).indexes) != 1:
            continue
        given = choice.columns[choice.found[known].indexes[0]]
        own = [
            column
            for column in choice.free
            if not _NO_NET.search(column.name)
            and not column.words & {"insurance", "side", "balance"}
            and column.looks_like_money
            and _in_proportion(*((column, given) if field == "bet" else (given, column)))
        ]
        if len(own) == 1:
            choice.found[field] = Found((own[0].index,))


def _in_proportion(bets: Column, nets: Column) -> bool:
    """Whether the nets are a few halves of the bets, with losses among them."""
    halves = []
    for bet, net in islice(zip(bets.cells, nets.cells, strict=True), _ROWS_TRIED):
        with contextlib.suppress(CellError, FileRefused):
            stakes, paid = read_staked(bet, None).amounts, read_paid(net, None).amount
            if stakes and stakes[0] and paid is not None:
                halves.append(Fraction(2 * int(paid), int(stakes[0])))
    usual = [half for half in halves if half.denominator == 1 and abs(half) <= _MOST_HALVES]
    varied = len(set(usual)) > 2 and min(usual) <= 0 < max(usual)
    return varied and len(usual) >= max(_FEWEST_ROWS, 0.8 * len(halves))


def moves_among_notes(choice: Choice) -> None:
    """A remark that is just "Surrender" records one, where no column of actions ever does."""
    note, actions = choice.column("note"), choice.column("actions")
    if note is None:
        return
    moves = {move for cell in note.values for move in moves_named(cell)}
    for field, move in MARKS.items():
        if move in moves and choice.is_open(field) and not (actions and actions.has_move(move)):
            choice.found[field] = Found((note.index,))


def double_by_the_total_bet(choice: Choice) -> None:
    """With no other record of doubles, a `Final Bet` of twice the first is one."""
    bet = choice.column("bet")
    if (
        not (bet and choice.is_open("double") and "player_cards" in choice.found)
        or "actions" in choice.found
    ):
        return
    cards = choice.joined("player_cards")
    for column in (
        c for c in choice.free if "bet" in fields_named(c.name) and c.words & {"total", "final"}
    ):
        rows = zip(bet.cells, column.cells, cards.cells, strict=True)
        doubled = [hand for first, whole, hand in rows if is_doubled(first, whole)]
        three = Column(0, "", [(0, [hand]) for hand in doubled], choice.layout).hands
        if three and all(len(hand) == 3 for hand in three):
            choice.found["double"] = Found((bet.index, column.index), join=Join.RAISED)


def hands_of_lettered_rounds(choice: Choice) -> None:
    """In rounds numbered 12a and 12b, the letter is the number of a split's hand."""
    rounds = choice.column("round")
    if rounds and choice.is_open("hand") and are_lettered(rounds.cells):
        choice.found["hand"] = Found((rounds.index,))


def join_time(choice: Choice) -> None:
    date = choice.column(DATE)
    choice.found.pop(DATE, None)
    if date is None or "time" in choice.settled:
        return
    times = choice.found.get("time", Found(())).indexes
    if any(len(cell.strip()) > 12 for index in times for cell in choice.columns[index].values):
        return
    if not any(choice.columns[index].values for index in times):
        choice.found["time"] = Found((date.index,))
    else:
        join = Join.GAMING_DAY if "gaming" in date.words else Join.DATE_AND_TIME
        choice.found["time"] = Found((date.index, *times), join=join)


def join_net(choice: Choice) -> None:
    for field in NETS:
        won = choice.column(field)
        if won is None or field in choice.settled or won.words & {"loss", "net"}:
            continue
        whose = won.words & {"insurance", "side"}
        lost = [
            column
            for column in choice.free
            if "lost" in fields_worded(column.name)
            and column.words & {"insurance", "side"} == whose
            and column.fit("lost")
        ]
        if lost and won.words & {"win", "paid"} and (whose or field == "net"):
            notes = (
                choice.found["note"].indexes[:1]
                if field == "net" and "note" in choice.found
                else ()
            )
            indexes = won.index, lost[0].index, *notes
            choice.found[field] = Found(indexes, join=Join.WON_AND_LOST)
    if choice.is_open("net") and all(field in choice.found for field in BALANCES):
        balances = tuple(choice.found[field].indexes[0] for field in BALANCES)
        choice.found["net"] = Found(balances, join=Join.BALANCES)
