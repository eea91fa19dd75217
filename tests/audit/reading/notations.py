"""Writing a simulated log again in other people's notations. Each takes rounds of rows."""

import re
from decimal import Decimal
from itertools import groupby

from blackjack.cards import cards
from blackjack.hand import is_natural, total

HEADERS = {
    "time": ["Time", "GameStartTime", "Video Time", "Время"],
    "table": ["Table", "TableName", "Tbl #", "Стол"],
    "round": ["Hand #", "GameNumber", "Rnd", "№ раздачи"],
    "dealer": ["Dlr", "DealerID", "Croupier Name", "Дилер"],
    "seat": ["Spot", "SeatNo", "Pos", "Бокс"],
    "player": ["PatronID", "Guest", "Клиент"],
    "hand": ["HandIndex", "Split Hand"],
    "player_cards": ["Plyr Cards", "PlayerHand", "Patron's Cards", "Карты игрока"],
    "dealer_cards": ["Dlr Cards", "DealerHand", "House Hand", "Карты дилера"],
    "dealer_up": ["Dlr Up", "UpCard", "Dealer Showing"],
    "actions": ["Action", "Decisions", "PlayerActions", "Действия"],
    "bet": ["Bet $", "WagerAmt", "initial_stake", "Ставка, руб."],
    "double": ["Dbl Amt", "DoubleDownWager"],
    "insurance": ["Ins", "InsuranceAmt"],
    "net": ["W/L", "NetWinLoss", "+/-", "Win (Loss)"],
    "wager_type": ["BetType", "Wager Kind"],
    "note": ["Remarks", "Observations"],
}


def rounds_of(rows):
    return [list(own) for _, own in groupby(rows, lambda row: (row["table"], row["round"]))]


def _rows(rounds):
    return (row for rows in rounds for row in rows)


def up_card_apart(rounds, rng):
    for row in _rows(rounds):
        own = row["dealer_cards"].split()
        own.remove(row["dealer_up"])
        row["dealer_cards"] = " ".join(own)


def totals_among_cards(rounds, rng):
    form = rng.choice(["{} ({})", "{}={}", "{} = {}", "{} [{}]"])
    for row in _rows(rounds):
        hand = cards(row["player_cards"])
        if is_natural(hand, split="P" in row["actions"]):
            row["player_cards"] = rng.choice(["BJ", row["player_cards"] + " BJ"])
        elif total(hand).bust:
            row["player_cards"] += rng.choice([" bust", f" ({total(hand).points} bust)"])
        else:
            row["player_cards"] = form.format(row["player_cards"], total(hand).points)


def one_hit_for_many(rounds, rng):
    for row in _rows(rounds):
        row["actions"] = re.sub("H( H)+", "H", row["actions"])


def split_in_one_cell(rounds, rng):
    between = rng.choice([" / ", " | ", " & ", "; "])
    for rows in rounds:
        boxes = [list(own) for _, own in groupby(rows, lambda row: row["seat"])]
        for first, *others in (box for box in boxes if len(box) > 1):
            box = [first, *others]
            if len({row["bet"] for row in box}) > 1 or any(_doubled_for_less(row) for row in box):
                continue
            for field in ("player_cards", "actions"):
                first[field] = between.join(row[field] for row in box)
            first |= {"net": str(sum(Decimal(row["net"]) for row in box)), "double": ""}
            rows[:] = [row for row in rows if not any(row is other for other in others)]


def _doubled_for_less(row):
    return row["double"] not in ("", row["bet"])


def actions_in_words(rounds, rng):
    words = {"H": "hit", "S": "stand", "D": "dbl", "P": "split", "R": "surr", "I": "took ins"}
    words |= {"N": "no ins", "E": "even money"}
    for row in _rows(rounds):
        row["actions"] = re.sub("[A-Z]", lambda letter: words[letter[0]], row["actions"])


def other_cards(rounds, rng):
    suits = rng.choice([dict.fromkeys("SHDC", ""), dict(zip("SHDC", "♠♥♦♣", strict=True))])
    between = rng.choice([" ", "-", "+", ","])
    for row in _rows(rounds):
        for field in ("player_cards", "dealer_cards", "dealer_up"):
            text = ""
            for word in row[field].replace("=", " = ").replace(";", " ;").split():
                is_card = word[-1] in "SHDC" and word[0] in "123456789AJQK"
                word = word[:-1].replace("10", "T") + suits[word[-1]] + "\0" if is_card else word
                text += (between if text.endswith("\0") and is_card else " ") + word
            row[field] = text.replace("\0", "").strip()


def money_in_words(rounds, rng):
    won, lost = rng.choice(
        [("+{}", "({})"), ("won {}", "lost {}"), ("{} W", "{} L"), ("${}", "-${}")]
    )
    for row in _rows(rounds):
        net = Decimal(row["net"])
        row["net"] = (won if net > 0 else lost).format(abs(net)) if net else "push"


def details_once(rounds, rng):
    blank = rng.choice(["", '"'])
    for rows in rounds:
        for row in rows[1:]:
            row |= dict.fromkeys(("time", "round", "dealer_cards", "dealer_up"), blank)


def dealer_named_once(rounds, rng):
    named = {}
    for row in _rows(rounds):
        name = row["dealer"]
        row["dealer"] = "" if named.get(row["table"]) == name else name
        named[row["table"]] = name


def notes_between(rounds, rng):
    for rows in rng.sample(rounds, 3):
        where = rng.choice(["note", "player_cards"])
        rows.append(
            dict.fromkeys(rows[0], "") | {where: rng.choice(["Shuffle", "Fill 5000, no play"])}
        )


# In an order in which each can still read what those before it wrote.
NOTATIONS = [
    up_card_apart, totals_among_cards, one_hit_for_many, split_in_one_cell, actions_in_words,
    other_cards, money_in_words, dealer_named_once, details_once, notes_between,
]  # fmt: skip


def in_a_random_mix(rows, rng):
    rounds = rounds_of([dict(row) for row in rows])
    for notation in NOTATIONS:
        if rng.random() < 0.6:
            notation(rounds, rng)
    names = {field: rng.choice(HEADERS[field]) for field in rows[0]}
    return [{names[field]: cell for field, cell in row.items()} for row in _rows(rounds)]
