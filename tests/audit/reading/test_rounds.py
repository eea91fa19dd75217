"""Rows that belong together: rounds, boxes and splits."""

import pytest

from tests.audit.logs import audited, refusal, said

HEADER = "round,seat,player,hand,player_cards,dealer_cards,actions,bet,insurance,net"


@pytest.mark.parametrize(
    ("rows", "house", "expected"),
    [
        pytest.param("1,1,,,A K,K 9,P,10,,10|1,1,,,A 9,K 9,P,10,,10", "", [], id="split by P"),
        pytest.param("1,1,,,A K,K 9,,10,,10|1,1,,,A 9,K 9,,10,,10", "", [], id="split by seat"),
        pytest.param("1,,Al,1,A K,K 9,,10,,10|1,,Al,2,A 9,K 9,,10,,10", "", [], id="split by hand"),
        pytest.param("1,,Al,,A K,K 9,,10,,15|1,,Al,,A 9,K 9,,10,,10", "", [], id="one player, two boxes"),
        pytest.param("1,1,,,A K,K 9,,10,,15|1,2,,,A 9,K 9,,10,,10", "", [], id="two seats"),
        pytest.param("1,1,Al,,A K,K 9,P,10,,10|1,,,,A 9,K 9,P,10,,10", "", [], id="seat given once"),
        pytest.param("1,1,,,A K,K 9,,10,,15|1,1,,,A K,K 9,,20,,30", "", [], id="two wagers on a hand"),
        pytest.param("1,1,,,8 K,K 9,P,10,,-10|1,1,,,8 K,K 9,P,10,,-10", "", [], id="split hands alike"),
        pytest.param("1,1,,,8 K,K 9,P,10,,-20|1,1,,,8 9,K 9,P,10,,", "", [], id="one amount for a box"),
        pytest.param("1,1,,,8 K,A 7,P,10,5,-5|1,1,,,8 9,A 7,P,10,5,-10", "", [], id="insurance repeated"),
        pytest.param("1,1,,,A K,K 9,,10,,15|1,1,,,A 9,K 9,,10,,10", "", ["2 overpaid split-21-paid-as-natural 10"], id="split 21"),
        pytest.param("1,1,,,K 8,K 9,S,10,,-10|1,1,,,K 8,K 9,S,10,,-10", "", ["3 duplicate-row", "3 unchecked"], id="duplicate"),
        pytest.param("1,1,,,8 K,K 9,P,10,,-10|1,2,,,K 8,K 9,S,10,,-10", "", ["2 inconsistent-round"], id="split lacks a hand"),
        pytest.param("1,1,,,8 K,K 9,P P,10,,-10|1,1,,,8 9,K 9,P P,10,,-10", "", ["2 inconsistent-round"], id="resplit lacks a hand"),
        pytest.param("1,1,,,8 K,K 9,S,10,,-10|1,1,,,9 K,K 9,S,10,,0", "", ["2 inconsistent-round"], id="a seat twice"),
        pytest.param("1,1,,,K 9,K 8,S,10,,10|1,2,,,K 9,K Q,S,10,,-10", "", ["2 inconsistent-round"], id="dealers differ"),
        pytest.param("1,1,,,K 9,KS 8H,S,10,,10|1,2,,,K 9,8 K,S,10,,10", "", [], id="dealer's two reversed"),
        pytest.param("1,1,,,K 9,K 8,P,10,,10|1,1,,,Q 9,K 8,P,10,,10", "", ["2 illegal-action"], id="split by value"),
        pytest.param("1,1,,,9 K,K 8,P,10,,10|1,1,,,9 K,K 8,P,20,,20", "", ["2 illegal-action"], id="unequal split"),
        pytest.param("1,1,,,A 9,K 8,P,10,,10|1,1,,,A 9,K 8,P,10,,10|1,1,,,A 8,K 8,P,10,,10", "", ["2 illegal-action"], id="aces resplit"),
        pytest.param("1,1,,,8 K,A K,P,10,,-5|1,1,,,8 9,A K,P,10,,-5", "hole_card = false", [], id="a natural's take spread"),
        pytest.param("1,1,,,8 K,A K,P,10,,-10|1,1,,,8 9,A K,P,10,,-10", "hole_card = false", ["2 underpaid extra-stake-taken -10"], id="a natural takes too much"),
        pytest.param("1,1,,,K 6 K,K 6,H,10,,-10|1,2,,,K 9,K 6,S,10,,10|1,3,,,K 8,K 6,S,10,,10", "", ["2 dealer-stood-early", "3 unchecked", "4 unchecked"], id="stood early, once"),
        pytest.param("1,1,,,KS 9H,KD 8D,S,10,,10|1,2,,,KS 9D,KD 8D,S,10,,10", "decks = 1", ["2 impossible-cards"], id="a card twice"),
        pytest.param("1,1,Al,,KS 9H,KD 8D,S,10,,10|1,1,Bo,,KS 9H,KD 8D,S,20,,20", "decks = 1", [], id="betting behind"),
        pytest.param("1,1,,,A K,K 9,,10,,10|1,1,,,A ZZ,K 9,,10,,10", "", ["2 unchecked", "3 unchecked", "3 unreadable-row"], id="a fellow unreadable"),
        pytest.param("1,1,,,8 K,K 9,P,10,,-10|1,1,,,8 ZZ,K 9,P,10,,10", "", ["3 unchecked", "3 unreadable-row"], id="a split hand unreadable"),
        pytest.param("1,1,,,A K,K 9,P,10,,10|2,1,,,K 9,K 8,S,10,,10|1,1,,,A 9,K 9,P,10,,10", "", [], id="rows apart"),
    ],
)  # fmt: skip
def test_rounds(rows, house, expected):
    assert said(audited("\n".join([HEADER, *rows.split("|")]), house)) == expected


def test_tables_shoes_and_hours_part_rounds_with_one_number():
    audit = audited("""
        time,table,shoe,round,seat,player_cards,dealer_cards,bet,net
        2026-01-05 18:00,A,1,1,1,A K,K 9,10,15
        2026-01-05 18:00,B,1,1,1,A 9,K 8,10,10
        2026-01-05 18:00,A,2,1,1,A 9,K 7,10,10
        2026-01-05 19:01,A,1,1,1,A 9,K 9,10,10
        2026-01-05 23:50,A,1,2,1,A K,K 9,10,10
        2026-01-06 00:10,A,1,2,1,A 9,K 9,10,10
    """)
    assert (said(audit), audit.notices) == ([], ())


def test_round_numbers_that_restart():
    audit = audited("""
        round,seat,player_cards,dealer_cards,bet,net
        1,1,A K,K 9,10,15
        2,1,K 9,K 8,10,10
        3,1,K 9,9 9,10,10
        1,1,A 9,7 Q,10,10
        2,1,K 7,J Q,10,10
        3,1,K 9,8 J,10,10
    """)
    assert said(audit) == ["6 overpaid loser-paid -10"]
    assert "round numbers restart" in audit.notices[0]


def test_details_are_filled_down_but_a_new_round_inherits_nothing():
    audit = audited("""
        round,dealer,seat,player_cards,dealer_cards,bet,net
        1,D1,1,K 9,K 8,10,10
        ,,2,K 7,,10,10
        2,,1,K 9,,10,10
    """)
    assert said(audit) == ["3 overpaid loser-paid -10", "4 unchecked", "4 unreadable-row"]
    assert [(f.round, f.dealer) for f in audit.findings] == [("1", "D1"), ("2", None)]
    assert audit.notices == ("filled down the round's details into 1 row",)


def test_a_whole_box_in_one_cell():
    audit = audited("""
        player_cards;dealer_cards;actions;player_total;bet;net
        [[9, 11], [9, 2, 10]];[10, 9];[['P', 'S'], ['P', 'D']];[20, 21];10;30
        [[9, 11], [9, 2, 10]];[10, 9];[['P', 'S'], ['P', 'D']];[20, 21];10;20
        [[11, 10]];[10, 9];[[]];['BJ'];10;15
        [[9, 11], [9, 10]];[10, 9];[['P'], ['S'], ['S']];[20, 19];10;10
    """)
    assert said(audit) == ["3 underpaid double-ignored 30", "5 unchecked", "5 unreadable-row"]


@pytest.mark.parametrize(("net", "findings"), [("135", 0), ("40", 0), ("70", 1)])
def test_after_a_resplit_any_pair_with_the_first_card_decides_a_side_bet(net, findings):
    audit = audited(f"""
        round,seat,hand,player_cards,dealer_cards,actions,bet,perfect_pairs,net
        1,1,1,8H K,K 7,P P,10,5,{net}
        1,1,2,8S K,K 7,P P,10,,10
        1,1,3,8H K,K 7,P,10,,10
    """)
    assert (len(audit.findings), audit.checked) == (findings, 3)


def test_a_round_past_the_limit():
    rows = "".join(f"1,{seat},K 9,K 8,10,10\n" for seat in range(200))
    log = "round,seat,player_cards,dealer_cards,bet,net\n" + rows
    assert audited(log).checked == 200
    assert ":2: a round of 201 rows or more is past the limit of 200" in refusal(
        log + "1,x,K 9,K 8,10,10"
    )


def test_lettered_seats_are_one_box():
    assert said(audited(f"{HEADER}\n1,3a,,,8 K,K 9,P,10,,-10\n1,3b,,,8 9,K 9,P,10,,-10\n")) == []


def test_a_split_that_cannot_be_found_accuses_no_one():
    audit = audited("hand,player_cards,dealer_cards,bet,net\n1,A K,K 7,10,10\n2,A 9,K 7,10,10\n")
    assert said(audit) == ["2 unchecked"] and "--column round=" in audit.notices[-1]
    twins = "round,seat,player_cards,dealer_cards,bet,net\n" + "1,1,A K,K 7,10,10\n" * 2
    assert said(audited(twins)) == ["2 unchecked", "3 duplicate-row", "3 unchecked"]
    assert "2 underpaid natural-paid-even 15" in said(audited(twins.replace("A K", "AS KS")))


def test_a_hand_number_that_numbers_a_few_rounds():
    log = """
        Hand #,Seat,player_cards,dealer_cards,bet,net
        1,1,K 9,10 7,10,10
        1,2,K 8,10 7,10,10
        2,1,A K,10 8,10,10
        2,1,A 9,10 8,10,10
        3,1,K 9,10 8,10,10
        3,2,K 9,10 7,10,10
        """
    assert said(audited(log)) == ["6 inconsistent-round"]
