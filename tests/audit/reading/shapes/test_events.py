"""Event logs, written by hand. A round is given in short: `b1 25` is a bet, `1 KS` a card."""

import json

import pytest

from audit.reading import limits
from tests.audit.logs import audited, command, refusal, said

RETURNED = 'amounts = "returned"'
WORDS = {"b": "bet", "p": "payout", "x": "bet removed", "v": "void", "r": "reveal"}
DEAL = "b1 10,b2 10,1 KS,2 9H,d 10D,1 9C,2 7C,d 8S"
PLAYED = f"{DEAL},1 stand,2 stand,p1 20"
MOVES = ("hit", "stand", "double", "split", "surrender", "insurance")


def events(*rounds):
    for number, text in enumerate(rounds, 1):
        for one in text.split(","):
            who, what, *more = [*one.split(), ""]
            event = {"round": number, "seat": "dealer" if who[-1] == "d" else who.lstrip("bpxvr")}
            if who in ("shuffle", "end"):
                yield {"round": number, "event": who}
            elif who[0] in WORDS:
                yield event | {
                    "event": WORDS[who[0]],
                    "card" if who[0] == "r" else "amount": what,
                    "wager_type": "".join(more),
                }
            elif what in MOVES:
                yield event | {"event": "decision", "action": what, "amount": "".join(more)}
            else:
                yield event | {"event": "card", "card": what}


def log(*rounds, change=lambda event: event):
    """As JSON Lines, with a last round that shows the others to be over."""
    changed = filter(None, map(change, events(*rounds, PLAYED)))
    return "\n".join(
        json.dumps({k: v for k, v in one.items() if v != ""}) for one in changed
    ).encode()


@pytest.mark.parametrize(
    ("round_", "found"),
    [
        (PLAYED, []),
        (f"{DEAL},1 stand,2 stand,p2 10,p1 20", ["11 overpaid loser-left -10"]),
        (f"{DEAL},1 stand,2 stand", ["9 underpaid winner-taken 10"]),
        (f"{DEAL},1 stand,2 stand,p1 10,p1 10", []),
        (f"{DEAL},1 stand,2 stand,v", []),
        (f"{DEAL},1 stand,2 stand,d 2C,p1 20", ["11 dealer-overdrew"]),
        (f"{DEAL},1 stand,2 hit,2 2C,2 double,2 AC,p1 20,p2 40", ["12 illegal-action"]),
        ("b1 10,1 KS,d 10D,1 9C,d ?,1 stand,rd 8S,p1 20", []),
        ("b1 10,1 KS,d 10D,1 9C,d ?,1 stand,d 6S,d 2S,p1 20", []),
        ("b1 10,1 KS,d 10D,1 9C,1 stand,d 8S,p1 20", []),
        ("b1 10,1 6S,d 10D,1 5C,d 8S,1 double,b1 10,1 KH,p1 40", []),
        ("b1 10,1 6S,d 10D,1 5C,d 8S,b1 10 double,1 KH,p1 40", []),
        ("b1 10,1 6S,d 10D,1 5C,d 8S,1 double 20,1 KH,p1 40", []),
        ("b1 10,1 6S,d 10D,1 5C,d 8S,1 KH,1 double,p1 40", []),
        ("b1 10,1 KS,d AD,1 9C,d KH,b1 5 insurance,p1 15 insurance", []),
        ("b1 10,1 KS,d AD,1 9C,d KH,1 insurance,p1 15", []),
        ("b1 10,1 KS,d AD,1 9C,d KH,1 insurance 5,p1 10 insurance", ["7 underpaid insurance-wrong-odds 10"]),
        ("b1 10,1 KS,d AD,1 9C,d 7H,1 insurance 5,1 stand,p1 20", []),
        ("b1 10,b1 5 PP,1 KS,d 10D,1 KS,d 8S,1 stand,p1 130 PP,p1 20", []),
        ("b1 10,b1 5 PP,1 KS,d 10D,1 KS,d 8S,1 stand,p1 20", ["8 underpaid side-bet-unpaid 135"]),
        ("b1 10,1 8S,d 10D,1 8C,d 8H,1 split,1 3D,1 KD,1 double,1 9D,1 stand,p1 40,p1 10", []),
        ("b1 10,1 8S,d 10D,1 8C,d 8H,1 split,1 8D,1 split,1 KD,1 stand,1 AD,1 stand,1 5D,1 hit,1 QD,p1 30", []),
        ("b1 10,1 AS,d 10D,1 AC,d 8H,1 split,1 KD,1 5D,p1 25", ["9 overpaid split-21-paid-as-natural 0"]),
        # Bets
        ("b1 5,b1 10,1 KS,d 10D,1 9C,d 8S,p1 20", []),
        ("b1 5,b1 10,1 KS,d 10D,1 9C,d 8S,p1 30", []),
        ("b1 10,b2 10,x2,1 KS,d 10D,1 9C,d 8S,p1 20", []),
        ("b1 10,1 KS,b1 50,d 10D,1 9C,d 8S,p1 100", ["3 late-bet"]),
        ("b1 10,1 KS,b1 5,d 10D,1 9C,d 8S,p1 20", ["3 late-bet"]),
        ("b1 10,1 KS,b1 5 PP,d 10D,1 9C,d 8S,p1 20", ["3 late-bet"]),
        ("b1 10,1 KS,b2 10,2 9H,d 10D,1 9C,2 7C,d 8S,p1 20", ["3 late-bet"]),
        # The order of the cards
        ("b1 10,b2 10,1 KS,d 10D,2 9H,1 9C,2 7C,d 8S,p1 20", ["4 wrong-deal-order"]),
        ("b1 10,b2 10,1 KS,1 9C,2 9H,2 7C,d 10D,d 8S,p1 20", ["4 wrong-deal-order"]),
        ("b1 10,b2 10,1 KS,d 10D,1 9C,d 8S,p1 20", ["2 unchecked", "4 wrong-deal-order"]),
        ("b1 10,1 KS,d 10D,1 2C,d 4S,d 4H,1 hit,1 7H,1 stand,p1 20", ["6 wrong-deal-order"]),
        # What the log does not show accuses nobody
        ("b1 10,1 KS,d 10D,1 9C", ["4 unchecked"]),
        ("2 9H,d 10D,1 9C,2 7C,d 8S,p1 20", ["4 unchecked", "6 unchecked"]),
    ],
)  # fmt: skip
def test_a_round(round_, found):
    assert said(audited(log(round_), layout=RETURNED)) == found


def test_a_log_that_ends_between_two_payouts_accuses_nobody():
    cut = log("b1 10,b2 10,1 KS,2 QH,d 10D,1 9C,2 9D,d 8S,p2 20").rsplit(b'\n{"round": 2', 11)[0]
    assert said(audited(cut, layout=RETURNED)) == ["6 unchecked"]


def test_a_table_that_pays_after_the_rounds_end_is_waited_for():
    round_ = f"{DEAL},1 stand,2 stand,end"
    lines = [json.dumps(event) for event in events(f"{round_},p1 20", round_)]
    assert said(audited("\n".join(lines).encode(), layout=RETURNED)) == ["21 unchecked"]


def test_a_card_may_say_that_it_is_a_doubles():
    def change(event):
        return event | {"event": "DOUBLE_CARD"} if event.get("card") == "KH" else event

    assert (
        said(audited(log("b1 10,1 6S,d 10D,1 5C,d 8S,1 KH,p1 40", change=change), layout=RETURNED))
        == []
    )


def test_a_broken_line_may_have_been_the_payout():
    lines = log(PLAYED).split(b"\n")
    lines[10] = lines[10][:30]
    assert said(audited(b"\n".join(lines), layout=RETURNED)) == [
        "9 unchecked",
        "11 unchecked",
        "11 unreadable-row",
    ]


def renamed(words, **names):
    def change(event):
        event = event | {"event": words.get(event["event"], event["event"])}
        return {names.get(key, key): value for key, value in event.items()}

    return change


def moves_as_events(event):
    return (
        event | {"event": f"PLAYER_{event['action'].upper()}", "action": ""}
        if "action" in event
        else event
    )


def nested(event):
    return {"type": event.pop("event"), "gameId": event.pop("round"), "payload": event}


def one_value(event):
    value = event.get("card") or event.get("action") or event.get("amount")
    return {
        "hand_id": 100 + event["round"],
        "kind": event["event"],
        "box": event["seat"],
        "value": value,
    }


STYLES = {
    "other words": renamed({"bet": "WagerPlaced", "card": "DEAL", "decision": "PlayerAction", "payout": "BetSettled"}, event="msgType", seat="spot", round="gameNo"),
    "moves as events": moves_as_events,
    "a payload": nested,
    "one column of values": one_value,
    "seat 0 for the dealer": lambda e: e | {"seat": 0 if e["seat"] == "dealer" else f"Seat {e['seat']}"},
    "no seat for the dealer": lambda e: e | {"seat": e["seat"].replace("dealer", "")},
    "the dealer's own events": lambda e: e | ({"seat": "", "event": "dealer_card"} if e["seat"] == "dealer" else {}),
    "no round numbers": lambda e: e | {"round": ""},
    "stakes and wins apart": lambda e: {("stake" if e["event"] == "bet" else "win") if k == "amount" else k: v for k, v in e.items()},
    "a ledger": lambda e: e | ({"amount": f"-{e['amount']}"} if e["event"] == "bet" else {}),
    "cards as objects": lambda e: e | ({"card": {"rank": e["card"][:-1], "suit": e["card"][-1]}} if "card" in e else {}),
    "no decisions": lambda e: None if e["event"] == "decision" else e,
}  # fmt: skip


@pytest.mark.parametrize("name", STYLES)
def test_the_usual_words_need_no_layout(name):
    late = "b1 10,1 KS,b1 50,d 10D,1 9C,d 8S,1 stand,p1 100"
    audit = audited(log(PLAYED, f"{PLAYED},p2 20", late, PLAYED, change=STYLES[name]))
    assert [(f.code, f.seat) for f in audit.findings] == [("overpaid", "2"), ("late-bet", "1")]
    assert (audit.checked, audit.unchecked) == (9, 0)


def test_a_layout_names_columns_and_words():
    rows = "\n".join(f"{e['round']};{e['event'][:2]}X;{e['seat']};{e.get('card', '')};{e.get('amount', '')}" for e in events(f"{PLAYED},p2 20", PLAYED))  # fmt: skip
    layout = f"""{RETURNED}
        header = ["round", "code", "seat", "k", "amount"]
        columns = {{ event = "code", card = "k" }}
        words.events = {{ beX = "bet", caX = "card", deX = "ignore", paX = "payout" }}"""
    assert said(audited(rows, layout=layout)) == ["12 overpaid loser-paid -10"]


@pytest.mark.parametrize(
    ("deal", "notice"),
    [("b1 10,b2 10,2 9H,1 KS,d 10D,2 7C,1 9C,d 8S", "highest seat"), ("b1 10,b2 10,1 KS,1 9C,2 9H,2 7C,d 10D,d 8S", "not checked")],
)  # fmt: skip
def test_an_order_that_most_rounds_keep_is_no_dealers_fault(deal, notice):
    audit = audited(log(*[f"{deal},p1 20"] * 8), layout=RETURNED)
    assert {f.round for f in audit.findings} <= {"9"}
    assert notice in " ".join(audit.notices)


def test_shuffles_tell_shoes_apart():
    other = "b1 10,1 KS,d 9D,1 QC,d 9S,p1 20"
    house = "decks = 1"
    assert said(audited(log(f"shuffle,{other},shuffle"), house, RETURNED)) == []
    assert said(audited(log(f"shuffle,{other}"), house, RETURNED)) == ["10 impossible-shoe"]


def test_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "OPEN_ROUNDS", 50)
    assert "open at once" in refusal(
        "round,event,seat,card,amount\n" + "".join(f"{n},bet,1,,5\n" for n in range(60))
    )
    assert "2,000 events" in refusal("round,event,seat,card,amount\n" + "1,card,1,AS,\n" * 2001)
    assert audited(log(*[PLAYED] * 60), layout=RETURNED).checked == 122


def test_moves_and_cards_are_found_under_any_header():
    doubled = "b1 10,1 6S,d 10D,1 5C,d 8S,1 double,1 KH,p1 30"
    audit = audited(
        log(doubled, change=renamed({}, action="zz", card="yy", wager_type="ww")), layout=RETURNED
    )
    assert said(audit) == ["8 underpaid double-ignored 20"]


@pytest.mark.parametrize("change", [STYLES["no decisions"], lambda e: e | ({"action": "Q7"} if e.get("action") in ("hit", "double") else {})])  # fmt: skip
def test_with_moves_unknown_a_double_passes_and_a_paid_bust_does_not(change):
    rounds = (
        "b1 10,1 6S,d 10D,1 5C,d 8S,1 double,1 KH,p1 40",
        "b1 10,1 6S,d 10D,1 KC,d 8S,1 hit,1 KH,p1 20",
    )
    audit = audited(log(*rounds, change=change), layout=RETURNED)
    assert [(f.round, f.cause) for f in audit.findings] == [("2", "bust-paid")]


@pytest.mark.parametrize("cut", range(12, 24))
def test_a_round_cut_across_two_files_is_one_round(cut, tmp_path):
    lines = log(PLAYED, f"{PLAYED},p2 20").splitlines(keepends=True)
    for name, own in (("a.jsonl", lines[:cut]), ("b.jsonl", lines[cut:])):
        (tmp_path / name).write_bytes(b"".join(own))
    report = json.loads(
        command("audit", tmp_path, "--amounts", "returned", "--format", "json").stdout
    )
    assert [(f["round"], f["cause"]) for f in report["findings"]] == [("2", "loser-paid")]
    assert (report["summary"]["rows"], report["summary"]["checked"]) == (6, 6)
