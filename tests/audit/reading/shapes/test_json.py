"""JSON logs as different systems write them. Each of the first kind has one 18 paid on a push."""

import gzip
import json

import pytest

from audit.reading import limits
from tests.audit.logs import ROOT, as_json, audited, command, refusal, said


def card(name):
    return {
        "rank": name[:-1],
        "suit": {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}[name[-1]],
    }


# A seat, and each of its hands: the cards, the moves and the net.
ROUNDS = [
    (["7H", "10C"], [(1, [(["9S", "KD"], ["stand"], 25)]), (3, [(["AS", "KH"], [], 37.5)])]),
    (["8H", "10C"], [(1, [(["9S", "9D"], ["stand"], 25)]), (3, [(["10S", "6D", "9C"], ["hit"], -25)])]),
    (["6H", "QC", "3D"], [(2, [(["8S", "3C", "9H"], ["split", "double"], 50), (["8D", "KH"], ["split", "stand"], -25)])]),
]  # fmt: skip


def flat(**names):
    return [
        {names.get(key, key): value for key, value in {"round": n, "seat": seat, "player_cards": cards, "dealer_cards": dealer, "actions": moves, "bet": 25, "net": net}.items()}
        for n, (dealer, seats) in enumerate(ROUNDS, 1) for seat, hands in seats for cards, moves, net in hands
    ]  # fmt: skip


def each(make):
    return [make(n, dealer, seats) for n, (dealer, seats) in enumerate(ROUNDS, 1)]


def hand(cards, moves, net):
    return {"cards": cards, "actions": moves, "bet": 25, "net": net}


def lines(values):
    return "\n".join(map(json.dumps, values))


NESTED = each(lambda n, d, s: {"roundId": n, "dealer": {"id": "D1", "cards": d}, "seats": [{"seat": at, "hands": [hand(*h) for h in own]} for at, own in s]})  # fmt: skip
LOGS = {
    "lines": lines(flat()),
    "an array on one line": json.dumps(flat()),
    "an indented array": json.dumps(flat(), indent=2),
    "an array with an object on each line": "[\n" + ",\n".join(map(json.dumps, flat())) + "\n]",
    "indented objects, one after another": "\n".join(json.dumps(one, indent=2) for one in flat()),
    "other names": lines(flat(player_cards="playerHand", dealer_cards="dealerHand", bet="wagerAmt", net="winLoss", round="gameId")),
    "an envelope": json.dumps({"ok": True, "data": {"items": flat()}}),
    "an envelope of hands": json.dumps({"table": "T", "hands": flat()}, indent=1),
    "rounds": lines(NESTED),
    "tables of shoes of rounds": json.dumps({"tables": [{"id": "T1", "shoes": [{"id": 7, "rounds": NESTED}]}]}),
    "rounds by their ids": json.dumps({"games": {f"{n}": {k: v for k, v in r.items() if k != "roundId"} for n, r in enumerate(NESTED, 1)}}),
    "a list of hands": lines(each(lambda n, d, s: {"id": n, "dealerCards": d, "hands": [{"box": at} | hand(*h) for at, own in s for h in own]})),
    "a map of seats": lines(each(lambda n, d, s: {"round": n, "dealer": d, "seats": {f"seat{at}": dict(zip(("first", "second"), (hand(*h) for h in own), strict=False)) for at, own in s}})),
    "players by name": lines(each(lambda n, d, s: {"round": n, "dealerHand": {"cards": d}, "players": {f"ann{at}x": {"hands": [hand(*h) for h in own]} for at, own in s}})),
    "cards and moves as objects": lines(each(lambda n, d, s: {"round": n, "dealer": {"cards": list(map(card, d))}, "seats": [{"position": at, "bet": {"amount": 25, "currency": "USD"}, "hands": [{"cards": list(map(card, c)), "decisions": [{"type": m.upper(), "t": 1} for m in ms], "result": {"net": net}} for c, ms, net in own]} for at, own in s]})),
    "one amount for a box": lines(each(lambda n, d, s: {"round": n, "dealer": {"hand": d}, "totalBet": 50, "boxes": [{"id": at, "bet": 25, "net": sum(h[2] for h in own), "hands": [{"cards": c, "actions": m} for c, m, _ in own]} for at, own in s]})),
    "the dealer among the hands": lines(each(lambda n, d, s: {"round": n, "hands": [{"seat": "dealer", "cards": d}] + [{"seat": at} | hand(*h) for at, own in s for h in own]})),
    "empty seats": lines(each(lambda n, d, s: {"round": n, "dealer_cards": " ".join(d), "seats": [{"hands": [hand(*h) for h in dict(s).get(at, [])]} if at != 4 else None for at in range(1, 6)]})),
    "a list of bets": lines(each(lambda n, d, s: {"round": n, "dealer": {"cards": d}, "hands": [{"seat": at, "cards": c, "actions": m, "bets": [{"type": "MAIN", "amount": 25, "net": net}]} for at, own in s for c, m, net in own]})),
}  # fmt: skip


@pytest.mark.parametrize("name", LOGS)
def test_the_same_hands_however_they_are_nested(name):
    audit = audited(LOGS[name].encode())
    assert [(f.round, f.cause) for f in audit.findings] == [("2", "push-paid")]
    assert (audit.checked, audit.unchecked) == (5 if "box" in name else 6, 0)


@pytest.mark.parametrize("name", ["lines", "an indented array", "an array with an object on each line", "an envelope"])  # fmt: skip
def test_a_line_is_the_line_or_the_place_in_the_array(name):
    assert said(audited(LOGS[name].encode())) == ["3 overpaid push-paid 0"]


@pytest.mark.parametrize("save", [lambda t: t.encode("utf-16"), lambda t: t.encode("utf-8-sig"), lambda t: gzip.compress(t.encode()), lambda t: t.replace("\n", "\r\n").encode()])  # fmt: skip
def test_however_it_was_saved(save):
    assert said(audited(save(LOGS["rounds"]))) == ["2 overpaid push-paid 0"]


def test_a_message_names_the_lines_of_the_file():
    audit = audited(lines(["", *flat(), flat()[0]]).removeprefix('""').encode())
    assert [(f.line, f.message) for f in audit.findings if f.code == "duplicate-row"] == [
        (8, "the row repeats line 2")
    ]


@pytest.mark.parametrize("at", [0, 1, 6])
@pytest.mark.parametrize(
    "broken", ['{"round": 9, "player_cards": ["9S", ', 'S"], "bet": 25}', "[1, 2]"]
)
def test_a_broken_line_is_named_and_the_others_go_on(at, broken):
    text = LOGS["lines"].split("\n")
    text.insert(at, broken)
    audit = audited("\n".join(text).encode())
    assert {(f.line, f.code) for f in audit.findings} == {
        (at + 1, "unreadable-row"),
        (3 + (at < 3), "overpaid"),
    }
    assert (audit.checked, audit.unchecked) == (6, 1)


def test_a_document_that_breaks_keeps_what_came_before():
    text = json.dumps({"table": "T", "rounds": NESTED}, indent=1)
    cut = text[: text.index('"8D"')]
    audit = audited(cut.encode())
    assert [(f.code, f.table) for f in audit.findings] == [
        ("overpaid", "T"),
        ("unreadable-row", None),
    ]
    assert f"line {cut.count(chr(10)) + 1}" in audit.findings[1].message


def test_a_document_past_the_size_of_a_record_is_read_a_part_at_a_time(monkeypatch):
    rounds = [one | {"roundId": 3 * n + at} for n in range(60) for at, one in enumerate(NESTED)]
    text = json.dumps({"table": "T", "rounds": rounds}).encode()
    whole = as_json(audited(text))
    monkeypatch.setattr(limits, "JSON_RECORD_CHARS", 20_000)
    parts = as_json(audited(text))
    assert whole["summary"] == parts["summary"] != {}
    assert [(f["line"], f["id"]) for f in whole["findings"]] == [
        (f["line"], f["id"]) for f in parts["findings"]
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"a":' * 40 + "1" + "}" * 40, "nested"),
        ("[" * 100_000, "nested"),
        (LOGS["lines"] + '\n{"a":' + "[" * 100_000, ":7: the JSON is nested"),
        (LOGS["lines"] + '\n{"a":' + "[" * 40 + "]" * 40 + "}", ":7: the JSON is nested"),
        (LOGS["lines"] + '\n{"note": "' + "x" * 1_100_000 + '"}', ":7: the JSON record"),
        ('[{"note": "' + "x" * 1_100_000 + '"}]', "1 MiB"),
        (lines({"player_cards": "KS 9H", f"k{n}": 1} for n in range(1100)), "keys"),
        ("[]", "no hands"),
        ('{"player_cards": [}', "breaks at line 1"),
    ],
    ids=range(9),
)
def test_what_is_refused(text, cause):
    assert cause in refusal(text.encode())


def test_a_layout_gives_paths():
    log = lines({"g": n, "bank": {"k": d}, "u": [{"w": at, "z": [{"k": c, "m": m, "in": 25, "out": net} for c, m, net in own]} for at, own in s]} for n, (d, s) in enumerate(ROUNDS, 1))  # fmt: skip
    layout = '[paths]\nseats = "u"\nhands = "z"\nround = "g"\nseat = "w"\ndealer_cards = "bank.k"\nplayer_cards = "k"\nactions = "m"\nbet = "in"\nnet = "out"'
    assert said(audited(log.encode(), layout=layout)) == ["2 overpaid push-paid 0"]


@pytest.mark.parametrize(
    ("log", "layout", "found", "checked"),
    [("table-snapshots.jsonl", "table-snapshots", (5, "wrong-result"), 4), ("session-steps.txt", "session-steps", (6, "wrong-result"), 4)],
)  # fmt: skip
def test_the_example_layouts(log, layout, found, checked):
    done = command(
        "audit",
        ROOT / "data" / log,
        "--layout",
        ROOT / "data" / "layouts" / f"{layout}.toml",
        "--format",
        "json",
    )
    report = json.loads(done.stdout)
    assert [(f["line"], f["code"]) for f in report["findings"]] == [found]
    assert report["summary"]["checked"] == checked


def test_findings_as_json_lines():
    log = ROOT / "data" / "errors.csv"
    whole = json.loads(command("audit", log, "--format", "json").stdout)["findings"]
    assert (
        list(map(json.loads, command("audit", log, "--format", "jsonl").stdout.splitlines()))
        == whole
    )
