"""Which rows are one box, and which hand a wager's own row belongs to."""

import pytest

from audit.checks.boxes import gather, seat_order
from audit.checks.other_readings import has_other_readings
from audit.reading.rows import DealerRecord, Moves, Notation, Place, Row, Wagers
from blackjack.actions import Action
from blackjack.cards import UNSEEN, cards
from blackjack.money import money
from tests.audit.checks.short_logs import audit_of, case, check

KINDS = "round seat wager_type p d actions bet net"
UNSEATED = "round wager_type p d bet net"
NAMED = "round seat player wager_type p d bet net"
SWITCH, UNSURE = {"switch": True}, {"sure": False}


def row(held, actions="", seat="1", *, player=None, hand=None, bet="10", dealer="K 9", net="0"):
    """`actions` is None where the log has no such column."""
    moves = Moves(
        None if actions is None else (tuple(map(Action, actions)),), (None,), False, False
    )
    wagers = Wagers(money(bet), None, False, None, (), money(net), (), (None,))
    place = Place("1", None, None, None, seat, hand, player, None, None)
    return Row(0, place, (cards(held),), moves, wagers, DealerRecord(cards(dealer), UNSEEN, None))


def loose(held, actions="", **more):
    return row(held, actions, None, **more)


def boxes(name, rows, expected, **how):
    return pytest.param(rows, how, expected, id=name)


def described(box):
    marks = {" in part": not box.whole, " in doubt": box.in_doubt, " paired": box.other}
    lines = "+".join(str(one.line) for one in box.rows)
    return lines + "".join(mark for mark, holds in marks.items() if holds)


EIGHTS = ("8 K", "8 9", "8 7")


@pytest.mark.parametrize(
    ("rows", "how", "expected"),
    [
        boxes("two people on one hand", [row("K 9", player="Al"), row("K 9", player="Bo")], "1, 2"),
        boxes("two people with other cards", [row("8 K", player="Al"), row("8 9", player="Bo")], "1, 2"),
        boxes("one hand with two amounts", [row("K 9"), row("K 9", net="10")], "1, 2"),
        boxes("other cards and another bet", [row("8 K"), row("8 9", bet="20")], "1+2"),
        boxes("one mark joins hands that are alike", [row("8 K", "P"), row("8 K", bet="20")], "1+2"),
        boxes("one mark keeps hands from being copies", [row("8 K", "P"), row("8 9"), row("8 9")], "1+2+3"),
        boxes("a bet on one of two like hands", [row("8 K", "P"), row("8 K", "P"), row("8 K", "P", bet="20")], "1+2, 3"),
        boxes("two dealer's hands part a seat", [row("8 K"), row("8 9", dealer="K 7")], "1, 2"),
        boxes("but not a marked split", [row("8 K", "P"), row("8 9", dealer="K 7")], "1+2"),
        boxes("nor numbered hands", [row("8 K", hand="1"), row("8 9", hand="2", dealer="K 7")], "1+2"),
        boxes("a copy with actions is no split", [row("A K"), row("A K")], "1, copy 2"),
        boxes("a copy with one suit is no split", [row("AS K", None), row("AS K", None)], "1, copy 2"),
        boxes("4a and 4b beside a split", [row("8 K", "P"), row("8 9", "P"), row("A K", "", "4a"), row("A 9", "", "4b")], "1+2, 3, 4"),
        boxes("a marked hand with a blank seat", [row("8 K"), loose("8 9", "P")], "1+2"),
        boxes("the same player's, with a blank seat", [row("8 K", "P", player="Al"), loose("8 9", "P", player="Al")], "1+2"),
        boxes("another player's, with a blank seat", [row("8 K", "P", player="Al"), loose("8 9", "P", player="Bo")], "1, 2"),
        boxes("another card, with a blank seat", [row("8 K", "P"), row("8 9", "P"), loose("A K")], "1+2, 3"),
        boxes("no seat and no name", [loose("K 9", player="Al"), loose("K 9")], "1, 2"),
        boxes("no seat and no name beside a split", [loose("8 K", "P", player="Al"), loose("8 9", "P", player="Al"), loose("K 9"), loose("8 7")], "1+2, 3, 4"),
        boxes("two splits with no seats", [loose("8 K", "P"), loose("9 K", "P"), loose("8 9"), loose("9 9")], "1+3, 2+4"),
        boxes("a split and a hand with no seats", [loose("8 K", "P"), loose("8 9", "P"), loose("K 9")], "1+2, 3"),
        boxes("three marked hands may be two people's", [loose(held, "P") for held in EIGHTS], "1+2+3 in part"),
        boxes("either of two may be the other hand", [loose("8 K", "P"), loose("8 9"), loose("8 7")], "1 in part, 2, 3"),
        boxes("cards not given are no ace", [loose("", "P"), loose("A K")], "1, 2"),
        boxes("numbers that go round the table", [loose(held, None, hand=str(at)) for at, held in enumerate(("A K", "A 9", "8 9"), 1)], "1, 2, 3"),
        boxes("like rows may be of two rounds", [row("K 9"), row("K 9")], "1, 2", **UNSURE),
        boxes("so may a seat's other cards", [row("8 K"), row("8 9")], "1, 2", **UNSURE),
        boxes("but not a seat's marked hands", [row(held, "P") for held in EIGHTS], "1+2+3", **UNSURE),
        boxes("Switch: a third hand is a copy", [row("K 9"), row("K 7"), row("K 7")], "1 paired, 2 paired, copy 3", **SWITCH),
        boxes("Switch: 1a, 1b and 2", [row("8 K", hand="1a"), row("8 9", hand="1b"), row("K 9", hand="2")], "1+2 paired, 3 paired", **SWITCH),
        boxes("Switch: two splits in turn", [row(held, "P") for held in ("8 K", "9 K", "8 9", "9 9")], "1+3 paired, 2+4 paired", **SWITCH),
        boxes("Switch: one resplit", [row(held, "PP") for held in EIGHTS], "1+2+3", **SWITCH),
        boxes("Switch: hands of nobody known", [loose("K 9"), loose("K 7")], "1, 2", **SWITCH),
        boxes("Switch: hands that may be of two rounds", [row("8 K", hand="1"), row("8 9", hand="2")], "1, 2", **SWITCH, **UNSURE),
        boxes("Switch: a seat's marked hands", [row(held, "P") for held in EIGHTS], "1+2+3", **SWITCH, **UNSURE),
        boxes("Switch: a player's marked hands", [loose(held, "P", player="Al") for held in EIGHTS], "1+2+3", **SWITCH, **UNSURE),
    ],
)  # fmt: skip
def test_the_rows_of_each_box(rows, how, expected):
    rows = [one._replace(line=line) for line, one in enumerate(rows, start=1)]
    found, copies = gather(rows, **{"sure": True} | how)
    assert ", ".join([*map(described, found), *(f"copy {c.line}" for c, _ in copies)]) == expected


def test_rows_go_by_seat_then_player_then_hand():
    in_order = [
        *(row("K 9", hand=hand) for hand in ("1a", "1b", "2", "10")),
        *(row("K 9", seat="2", player=name) for name in ("Al", "Bo")),
        row("K 9", seat="10"),
        loose("K 9"),
    ]
    backwards = in_order[::-1]
    assert sorted(backwards, key=seat_order) == in_order


def test_another_spelling_of_the_dealers_cards_is_another_reading():
    plain = row("K 9", "S", dealer="A 8")
    assert not has_other_readings(plain, Notation())
    assert has_other_readings(plain._replace(others=(row("K 9", "S", dealer="10 8"),)), Notation())


@pytest.mark.parametrize(
    "log",
    [
        case("a box is reported on its first line", "round seat hand p d actions bet net", "1;1;2;8 9;A K;P;10;-10|1;1;1;8 K;A K;P;10;-10", "2 underpaid extra-stake-taken -10", "hole_card = false"),
        case("so is a split for less", "round seat hand p d actions bet net", "1;1;2;8 9;K 9;P;5;-5|1;1;1;8 K;K 9;P;10;-10", "2 illegal-action"),
        case("a double at an empty seat", KINDS, "1;1;main;K 9;K 8;S;10;10|1;2;double;;;;10;10", "3 unchecked"),
        case("a double on four cards", KINDS, "1;1;main;2 3 4 K;K 8;;10;10|1;1;double;;;;10;10", "", 'base = "spanish-21"'),
        case("insurance with no stake and no hand", KINDS, "1;1;main;K 9;A K;;10;-10|1;2;insurance;;A K;;;10", "3 unchecked"),
        case("insurance with no stake and no bet", KINDS, "1;1;main;K 9;A K;;;-10|1;1;insurance;;;;;10|2;1;main;K 9;K 8;S;10;10", "2 unchecked, 3 unchecked"),
        case("insurance on the larger of two bets", NAMED, "1;1;Al;main;K 9;A K;10;-10|1;1;Bo;main;K 9;A K;50;-50|1;1;Bo;insurance;;;25;50", ""),
        case("insurance numbered as the later hand", f"{KINDS} hand", "1;1;main;8 K;A 7;I P;10;0;1|1;1;split;8 9;A 7;P;10;-10;2|1;1;insurance;;;;5;-5;2", ""),
        case("insurance beside the later hand's number", f"{KINDS} hand", "1;1;main;8 K;A 7;I P;10;0;1|1;1;main;8 9;A 7;P;10;-10;2|1;1;insurance;;;;5;-5;2", ""),
        case("insurance beside the later hand's cards", KINDS, "1;1;main;8 K;A 7;I P;10;0|1;1;main;8 9;A 7;P;10;-10|1;1;insurance;8 9;A 7;;5;-5", ""),
        case("insurance by its cards", "round wager_type p d actions bet net", "1;main;K 9;A K;I;10;-10|1;main;K 8;A K;;10;-10|1;insurance;K 9;A K;;5;10", ""),
        case("a side bet with its own split", KINDS, "1;1;main;KS 9H;KD 8C;S;10;10|1;2;perfect pairs;8S KH / 8H QH;KD 8C;;5;-5", "3 underpaid side-bet-unpaid 30"),
        case("a side bet with a player and no seat", NAMED, "1;1;Al;main;9S 9H;KD 8C;10;0|1;2;Bo;main;KS 9D;KD 8C;10;10|1;;Al;perfect pairs;;;5;-5", "4 underpaid side-bet-unpaid 30"),
        case("a side bet with a seat and no player", NAMED, "1;1;Al;main;9S 9H;KD 8C;10;0|1;2;Bo;main;KS 9D;KD 8C;10;10|1;1;;perfect pairs;;;5;-5", "4 underpaid side-bet-unpaid 30"),
        case("a side bet of one of a seat's two players", NAMED, "1;1;Al;main;KS 9D;KD 8C;10;10|1;1;Bo;main;9S 9H;KD 8C;10;0|1;1;Bo;perfect pairs;;;5;30", ""),
        case("a side bet on a hand with no seat", NAMED, "1;;Al;main;9S 9H;KD 8C;10;0|1;1;Al;perfect pairs;;;5;-5", "3 underpaid side-bet-unpaid 30"),
        case("a side bet on one of a player's boxes", "round player wager_type p d bet net", "1;Al;main;KS 9D;KD 8C;10;10|1;Al;main;9S 9H;KD 8C;10;0|1;Al;perfect pairs;9S 9H;KD 8C;5;30", ""),
        case("a side bet above the only hand", UNSEATED, "1;perfect pairs;;;5;-5|1;main;9S 9H;KD 8C;10;0", "2 underpaid side-bet-unpaid 30"),
        case("a side bet under the third hand", UNSEATED, "1;main;KS 9D;KD 8C;10;10|1;main;KS 7D;KD 8C;10;-10|1;main;9S 9H;KD 8C;10;0|1;perfect pairs;;;5;30", ""),
    ],
)  # fmt: skip
def test_the_hand_that_a_wager_is_on(log):
    check(log)


def test_an_adjustment_goes_to_the_first_hand_of_a_split():
    rows = "1;1;main;8 K;K 7;P;10;-10|1;1;main;8 3 9;K 7;P H;10;10|1;1;adjustment;;;;;20"
    assert [finding.corrected for finding in audit_of(KINDS, rows).findings] == [True]


def replayed(header, rows, house=""):
    return audit_of(header, rows, house).findings[0].replay.hands


def test_a_replay_has_one_switch_after_the_insurance_and_before_the_play():
    rows = "1;1;1;K 4 5;A 7;I H;10;50;yes|1;1;2;K 9;A 7;W S;10;10;yes"
    hands = replayed("round seat hand p d actions bet net switch", rows, 'base = "switch"')
    assert ["".join(hand.actions) for hand in hands] == ["IWH", "WS"]


def test_a_replay_has_the_most_lammers_that_there_may_have_been():
    rows = "6 5 9;K 8;D;10;50;|6 5 9;K 8;D;10;20;10"
    (hand,) = replayed("p d actions bet net free", rows, 'base = "free-bet"')
    assert hand.free == money("10")


def test_a_replay_has_a_wagers_own_net_on_the_first_hand_of_a_cell():
    hands = replayed("p d actions bet net insurance insurance_net", "8 K / 8 9;A 7;I P;10;50;5;-5")
    assert [hand.own_nets for hand in hands] == [(("insurance", -money("5")),), ()]
