"""Logs that are dense in rare hands, errors and careless typing."""

import csv
import io
from datetime import datetime, timedelta
from itertools import groupby
from random import Random

from audit.simulation.floor import Floor
from blackjack.cards import BY_NAME
from blackjack.hand import total
from blackjack.players import CasualPlayer


def rare_rounds(house, rounds, seed):
    """Rounds dealt to reckless players, with most of the commonplace ones left out."""
    rng = Random(seed)
    floor = Floor(house, rounds * 3, 0.08, seed)
    floor._player = CasualPlayer(rng, whim=0.45, insures=0.6)
    floor.write(out := io.StringIO())
    rows = csv.DictReader(out.getvalue().splitlines())
    dealt = [list(own) for _, own in groupby(rows, lambda row: (row["table"], row["round"]))]
    return sorted(dealt, key=lambda own: -_rarity(own) - 3 * rng.random())[:rounds]


def _rarity(rows):
    splits = any("P" in row["actions"] for row in rows)
    long_hands = any(len(row["player_cards"].split()) > 4 for row in rows)
    return 2 * splits + long_hands + (rows[0]["dealer_up"][0] == "A") - len(rows) / 4


def with_twins(rounds, rng):
    """Each round, and copies of it under new numbers with one thing changed.

    A copy is nearly of the same kind as its original, which is what catches a key that is blind.
    """
    every_row = [row for rows in rounds for row in rows]
    rows = []
    for own in rounds:
        for change in (None, *rng.sample(_CHANGES, 3)):
            twin = [row | {"round": str(len(rows) + 1)} for row in own]
            split = [row for row in twin if "P" in row["actions"]]
            if change:
                change(twin, rng.choice(split or twin), rng.choice(every_row), rng)
            rows += twin
    return rows


def _cell_of_another_row(rows, row, other, rng):
    field = rng.choice(list(row))
    row[field] = other[field]


def _cards_of_another_row(rows, row, other, rng):
    row["player_cards"] = other["player_cards"]


def _blank_cell(rows, row, other, rng):
    row[rng.choice(list(row))] = rng.choice(["", "", "?", "n/a"])


def _blank_place(rows, row, other, rng):
    row |= dict.fromkeys(rng.choice([["seat"], ["time"], ["seat", "player"], ["hand"]]), "")


def _blank_money(rows, row, other, rng):
    row[rng.choice(["bet", "net"])] = ""


def _detail_of_another_round(rows, row, other, rng):
    for each in rows:
        each |= {"dealer_cards": other["dealer_cards"], "dealer_up": other["dealer_up"]}


def _other_up_card(rows, row, other, rng):
    up = rng.choice([*row["dealer_cards"].split()[:2], other["dealer_up"], ""])
    for each in rows:
        each["dealer_up"] = up


def _dealer_blackjack(rows, row, other, rng):
    for each in rows:
        each |= {"dealer_cards": "KH AS", "dealer_up": "AS"}
        each["net"] = "-" + each["bet"] if each["hand"] == "1" or rng.random() < 0.5 else "0"


def _dealer_draws_again(rows, row, other, rng):
    cards = rng.choice([row["dealer_cards"] + " 2C", row["dealer_cards"].rpartition(" ")[0]])
    for each in rows:
        each["dealer_cards"] = cards


def _one_card_changed(rows, row, other, rng):
    cards = row["player_cards"].split()
    at = rng.choice([0, 0, 1, -1])
    rank, suit = cards[at][:-1], cards[at][-1]
    rank = rng.choice(["10", "J", "K"]) if rank in ("10", "J", "Q", "K") else rank
    cards[at] = rng.choice(
        [rank + suit, rank + rng.choice("SHDC"), other["player_cards"].split()[0]]
    )
    row["player_cards"] = " ".join(cards)


def _row_repeated(rows, row, other, rng):
    rows.append(row | rng.choice([{}, {"hand": "3"}, {"player": "behind"}]))


def _row_lost(rows, row, other, rng):
    if len(rows) > 1:
        rows.remove(row)


def _other_player(rows, row, other, rng):
    row[rng.choice(["player", "seat", "hand"])] = rng.choice("123")


def _other_bet(rows, row, other, rng):
    row |= {"bet": "1000", "double": "", "net": rng.choice(["1000", "-1000", "0"])}


def _insured_again(rows, row, other, rng):
    for each in rows:
        each["actions"] = "I " + each["actions"]


def _hours_later(rows, row, other, rng):
    later = datetime.fromisoformat(row["time"]) + timedelta(minutes=rng.choice([1, 200]))
    row["time"] = str(later)
    if rng.random() < 0.5:
        rng.choice(rows)["time"] = rng.choice(["", "late"])


def _cell_too_many(rows, row, other, rng):
    row["extra"] = "5"


def _another_notation(rows, row, other, rng):
    field = rng.choice(["player_cards", "dealer_cards"])
    for each in rows:
        each[field] = each[field].replace("10", "T").replace(" ", "-").lower()


def _split_in_one_cell(rows, row, other, rng):
    box = [each for each in rows if each["seat"] == row["seat"]]
    for field in ("player_cards", "actions"):
        box[0][field] = "[" + ", ".join(f"[{each[field]}]" for each in box) + "]"
    rows[:] = [each for each in rows if not any(each is later for later in box[1:])]


_CHANGES = [
    _cell_of_another_row, _cards_of_another_row, _blank_cell, _blank_place, _blank_money,
    _detail_of_another_round, _other_up_card, _dealer_blackjack, _dealer_draws_again,
    _one_card_changed, _row_repeated, _row_lost, _other_player, _other_bet, _insured_again,
    _hours_later, _cell_too_many, _another_notation, _split_in_one_cell,
]  # fmt: skip


def with_totals(rows, rng):
    """Called totals beside the cards, a few of them wrong. Some rows then lose their cards."""
    called = {}
    for row in rows:
        for side in ("player", "dealer"):
            cards = [BY_NAME.get(name) for name in row[f"{side}_cards"].split()]
            known = cards and all(card and card.value for card in cards)
            key = row["round"], side, row[f"{side}_cards"]
            slip, lost = called.setdefault(key, (rng.random() < 0.05, rng.random() < 0.2))
            row[f"{side}_total"] = str(total(cards).points + slip) if known else ""
            if known and lost:
                row[f"{side}_cards"] = ""
    return rows


def as_text(rows, without=(), **dialect):
    fields = [field for field in rows[0] if field not in (*without, "extra")]
    writer = csv.writer(out := io.StringIO(), **{"lineterminator": "\n", **dialect})
    writer.writerow(fields)
    for row in rows:
        writer.writerow([*(row[field] for field in fields), *row.get("extra", "")])
    return out.getvalue()
