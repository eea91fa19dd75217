"""Logs in which every guard and key of the fast path has something to stop.

Most written rounds come in pairs that differ in one thing, with the innocent one first.
"""

from random import Random

from tests.audit.pipeline.rough_logs import as_text, rare_rounds, with_totals, with_twins
from tests.houses import house

HEADER = (
    "round,seat,hand,player,time,player_cards,player_total,dealer_cards,dealer_up,dealer_total,"
    "actions,bet,net,perfect_pairs,21_plus_3,buster,note"
)
USUAL = {"seat": "1", "player": "A", "time": "18:00", "dealer_cards": "KD 8C", "bet": "10"}


def row(cards, actions, net, /, **cells):
    return {**USUAL, "player_cards": cards, "actions": actions, "net": str(net), **cells}


def split(first="8S KH", second="8H QH", **cells):
    return [row(first, "P S", 0, hand="1"), row(second, "P S", 0, **{"hand": "2", **cells})]


def dealt(rows, **cells):
    return [one | cells for one in rows]


def written(rounds, header=HEADER):
    fields = header.split(",")
    lines = [
        ",".join({"round": str(number), **one}.get(field, "") for field in fields) + one.get("extra", "")
        for number, rows in enumerate(rounds, start=1)
        for one in ([rows] if isinstance(rows, dict) else rows)
    ]  # fmt: skip
    return "\n".join([header, *lines]) + "\n"


WINNER = row("KS 9H", "S", 10)
SECOND_SEAT = row("QS 9D", "S", 10, seat="2", player="B")
BUST = row("KS 6H QH", "H", -10)
NATURAL = {"dealer_cards": "AD KC", "dealer_up": "AD"}
STANDARD = [
    row("[[8S KH] [8H QH]]", "[[P P S] [P P S]]", 0, round=""),
    # The rows' keys.
    WINNER, row("KS 7H", "S", 10), row("KS 9H", "R", 10), row("KS 9H", "S", 20),
    row("KS 8H", "S", 20), row("QS KH", "S", 20),
    WINNER | {"dealer_cards": "KD QC"}, WINNER | {"dealer_total": "19"},
    row("2S 3H 4D 2C 6H", "H H H", -10), row("KS 3H 4D", "H S", -10),
    row("2S 3H 4D 2C 6H", "H H H", 10),
    row("KS 9H", "I S", 5, dealer_cards="AD 7C", dealer_up="AD"),
    row("KS 9H", "I S", 5, dealer_cards="AD 7C", dealer_up="7C"),
    row("KS KH", "S", 40, perfect_pairs="5"), row("KS KC", "S", 40, perfect_pairs="5"),
    row("KS KH", "S", 11, perfect_pairs="5"), row("KS KC", "S", 11, perfect_pairs="5"),
    row("KD 9D", "S", 35, dealer_up="KD", **{"21_plus_3": "5"}),
    row("KD 9D", "S", 35, dealer_up="8C", **{"21_plus_3": "5"}),
    row("[[8S KH] [8H QH]]", "", 0), row("[[8S KH] [9H 9D]]", "", 0),
    row("[[8S KH] [8H QH]]", "P", 0), row("[[8S KH] [9H 9D]]", "P", 0),
    row("[[8S KH] [8H QH]]", "[[P P S] [P P S]]", 0, time="18:01"),
    row("5S 3H 2D 9C", "", 20), row("5S 6H 8D", "", 20),
    # The rows' guards.
    row("KS 9H", "S", 10, player_total="18"), row("QS 9D", "S", 10, player_total="18"),
    *[dealt([row("KS 5H 5D", "H S", -10)], **NATURAL)] * 3,
    row("KS 9H", "S", "x"), WINNER | {"extra": ",5"},
    [WINNER, SECOND_SEAT | {"dealer_cards": "QD 8H"}], [WINNER, SECOND_SEAT | {"time": ""}],
    [*split(time="22:00"), SECOND_SEAT | {"time": "late"}],
    [WINNER, SECOND_SEAT | {"seat": "", "player": "", "hand": "2"}], [WINNER, WINNER],
    dealt([row("KS QH", "S", 0, note="insured")], **NATURAL),
    [row("AS KH", "", 10, seat="1a"), row("AH 9D", "", 10, seat="1b")],
    [WINNER, *[SECOND_SEAT | {"player_cards": "KS 9D", "seat": seat} for seat in "23"]],
    # Splits.
    split(), split(player="B"), split(bet="20"), [split()[0] | {"net": "10"}, split(net="")[1]], split(net=""), split(bet=""),
    split(actions="P P S"), split("KS 8H", "QH 8D"), split("KS 8H", "KH 8D"),
    [*split(), row("8D JH", "P S", 0, hand="3")], [*split(), split()[1]],
    [one | {"actions": "I P S", "net": "-5", "dealer_cards": "AD 7C"} for one in split()],
    dealt(split("AS KH", "AH QH"), dealer_cards="", dealer_total="21", net="-10"),
    dealt(split("AS KH", "AH QH"), dealer_cards="", dealer_total="21", net="0"),
    [split("8S KH")[0] | {"perfect_pairs": "5", "net": "-5"}, split()[1]],
    dealt(split(), bet="1000"),
    # Rounds.
    row("KS 6H", "", -5, dealer_cards="KD 5C"), row("KS 6H", "S", 0, dealer_cards="KD 5C", note="void"),
    dealt([SECOND_SEAT, BUST | {"seat": "3"}, WINNER], dealer_cards="KD 4C"),
    BUST | {"dealer_cards": "KD 5C"}, WINNER | {"dealer_cards": "KD 5C"},
    BUST | {"dealer_cards": "KD 5C", "buster": "5", "net": "-15"},
    BUST | {"dealer_cards": "KD 5C 3D"},
    dealt([row("KS 9H", "S", -10)], **NATURAL),
]  # fmt: skip
# These are given no kind at all.
APART = [
    WINNER, WINNER | {"status": "void"}, WINNER | {"status": "reversed"},
    [WINNER, SECOND_SEAT | {"wager_type": "behind", "seat": "1"}],
    WINNER | {"wager_type": "main"}, WINNER | {"wager_type": "insurance"},
    row("6S 5H 9D", "D", 20, bet="10+10"), row("6S 5H 9D", "D", 20, bet="10+20"),
    *[[split("8S 2H 8D")[0] | {"actions": actions}, split()[1]] for actions in ("P H S", "H P S")],
    row("A 9", "S", -10, dealer_cards="K Q"), row("Т 9", "S", -10, dealer_cards="K Q"),
    row("K 9", "S", 10, dealer_cards="A 9"), row("K Q", "S", 10, dealer_cards="A 9"), row("K Q", "S", 10, dealer_cards="Т 9"),
    WINNER | {"dealer_cards": ""},
]  # fmt: skip
SPANISH = [
    row("6H 7H 8H", "H", 20), row("6H 7H 8D", "H", 20),
    dealt([row("7H 7H 7H", "H", 20), SECOND_SEAT | {"net": "60"}], dealer_cards="7D KC"),
]  # fmt: skip
FREE_SPLIT = [[row("8S 9H", "P S", -10, hand="1"), row("8H 7D", "P S", 0, hand="2")]]
FREE_DOUBLES = [row("6S 4H 5D", mark, -20) for mark in ("FD", "D")]
CROWD = [[row("K 9", "S", 10, seat=str(seat), time=f"18:00:{seat % 60:02}") for seat in range(201)]]


def seeded(seed, rules):
    rng = Random(seed)
    rows = with_twins(rare_rounds(rules, 60, seed), rng)
    return as_text(with_totals(rows, rng) if seed else rows), rules


CHARLIE = house(base="h17", charlie=5, split_by="rank", decks=2, max_bet=500)
DENSE_LOGS = {
    "standard": lambda: (written(STANDARD), CHARLIE),
    "apart": lambda: (written(APART, HEADER + ",status,wager_type"), CHARLIE),
    "spanish": lambda: (written(SPANISH), house(base="spanish-21")),
    "free split": lambda: (written(FREE_SPLIT + FREE_DOUBLES), house(base="free-bet")),
    "crowd": lambda: (written(CROWD), CHARLIE),
    "charlie": lambda: seeded(0, CHARLIE),
    "no hole card": lambda: seeded(1, house(hole_card=False, max_bet=500)),
}
