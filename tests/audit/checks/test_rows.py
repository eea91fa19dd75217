"""Rows audited alone. Each case is a row, and what the audit says of it."""

import pytest

from tests.audit.logs import audited, said


def of(header, row, house="", **options):
    return [
        words.removeprefix("2 ") for words in said(audited(f"{header}\n{row}\n", house, **options))
    ]


@pytest.mark.parametrize(
    ("row", "house", "expected"),
    [
        ("A K,9 8,,,7.50,,,11.25", "", []),
        ("A K,9 8,,,7.50,,,11", "", []),
        ("A K,9 8,,,7.50,,,11.50", "", ["overpaid wrong-rounding 11"]),
        ("K 9,K 8,,S,35,,,53", "", ["overpaid unexplained 35"]),
        ("K 9,K 8,,S,10,,,-", "", ["underpaid winner-unpaid 10"]),
        ("K 9,K 8,,S,10,,,", "", ["unchecked"]),
        ("K 9,K 8,,S,,,,10", "", ["unchecked"]),
        ("K 9,K 6,,S,10,,,10", "", ["dealer-stood-early", "unchecked"]),
        ("K 6 K,K 6,,H,10,,,-10", "", []),
        ("K 6 K,K 7 4,,H,10,,,-10", "", []),
        ("K 8,K 7 4,,S,10,,,10", "", ["dealer-overdrew"]),
        ("K 8,K 7 4,,S,10,,,-10", "", ["dealer-overdrew", "underpaid overdraw 10"]),
        ("K 9,9 ?,,S,10,,,10", "", ["unchecked"]),
        ("K 6 K,9 ?,,H,10,,,0", "", ["overpaid loser-left -10"]),
        ("9 ?,K 8,,S,10,,,10", "", ["unchecked"]),
        ("5 6 9,K 8,,D,10,,,20", "", []),
        ("5 6 9,K 8,,,10,10,,20", "", []),
        ("5 6 9,K 8,,D,10,4,,14", "", ["illegal-action"]),
        ("5 6 9,K 8,,D,10,4,,14", "double_for_less = true", []),
        ("5 6 9,K 8,,H,10,10,,20", "", ["inconsistent-round", "unchecked"]),
        ("5 6 2 7,K 8,,D H,10,,,20", "", ["illegal-action"]),
        ("K 9,K 8,,S H,10,,,10", "", ["inconsistent-round", "unchecked"]),
        ("K 5 4,K 8,,H P,10,,,10", "", ["illegal-action"]),
        ("K,K 8,,,10,,,10", "", ["inconsistent-round", "unchecked"]),
        ("K 5 6 2,K 8,,,10,,,-10", "", ["illegal-action"]),
        ("K 6,K 8,,R,10,,,-5", 'surrender = "none"', ["illegal-action"]),
        ("K 6,A 8,A,R,10,,,-5", 'surrender = "early-except-ace"', ["illegal-action"]),
        ("K 6,A K,,R,10,,,-5", 'surrender = "early-except-ace"', []),
        ("K 6,A K,,R,10,,,-10", 'surrender = "early-except-ace"', []),
        ("K 9,A K,,I,10,,,0", "", []),
        ("K 9,A 7,,I S,7.50,,,3.75", "", []),
        ("K 9,A 7,,I S,7.50,,,4", "", []),
        ("K 9,A 7,,N S,10,,,10", "", []),
        ("K 9,A 7,7,S,10,,5,5", "", ["illegal-action"]),
        ("K 9,K 7,,S,10,,5,5", "", ["illegal-action"]),
        ("K 9,A 7,A,S,10,,2,8", "", ["illegal-action"]),
        ("K 9,A 7,9,S,10,,,10", "", ["inconsistent-round"]),
        ("A K,A K,A,E,10,,,10", "", []),
        ("A K,A K,K,E,10,,,10", "", ["illegal-action"]),
        ("A ?,A 9,A,E,10,,,10", "", []),
        ("5 6 9,A K,,D,10,,,-10", "", ["illegal-action"]),
        ("5 6 9,A K,,D,10,,,-20", "", ["illegal-action", "underpaid extra-stake-taken -10"]),
        ("5 6 9,A K,,D,10,,,-10", "hole_card = false", []),
        ("A K,9 8,,P,10,,,10", "", []),
        ("8 K,A K,,P,10,,,0", "", ["illegal-action", "unchecked"]),
        ("8 K,A K,,P,10,,,0", "hole_card = false", ["unchecked"]),
        ("K 9,K 8,,S,5,,,5", "min_bet = 10", ["bet-outside-limits"]),
        ("KS 9H,KS 8H,,S,10,,,10", "decks = 1", ["impossible-cards"]),
        ("KS KS,KH 8H,KH,S,10,,,10", "decks = 2", []),
        ("K 9X,K 8,,S,10,,,10", "", ["unchecked", "unreadable-row"]),
        ("K 9,,,S,10,,,10", "", ["unchecked", "unreadable-row"]),
        ("K 9,K 8,,S,-10,,,10", "", ["unchecked", "unreadable-row"]),
        ("K 9,K 8,,S,10,,,10,5", "", ["unchecked", "unreadable-row"]),
        ("K 9,K 8,,S,10", "", ["unchecked", "unreadable-row"]),
    ],
)
def test_cards_and_amounts(row, house, expected):
    header = "player_cards,dealer_cards,dealer_up,actions,bet,double,insurance,net"
    assert of(header, row, house) == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("A K,9 8,win,", []),
        ("A K,9 8,blackjack,", []),
        ("A K,A K,blackjack,", []),
        ("K 6 K,9 8,lose,", []),
        ("K 6,9 8,surrender,-5", []),
        ("K 6,9 8,bust,", ["wrong-result"]),
        ("7 7 7,9 8,blackjack,10", ["wrong-result"]),
        ("K 6,9 8,win,-10", ["wrong-result"]),
        ("K 6,9 8,win,10", ["overpaid loser-paid -10"]),
        ("K 8,9 8 4,lose,", ["dealer-overdrew", "wrong-result overdraw"]),
        ("K 8,9 ?,win,", ["unchecked"]),
        ("nonsense,9 8,void,", []),
    ],
)
def test_results(row, expected):
    assert of("bet,player_cards,dealer_cards,result,net", f"10,{row}") == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("A 8,19,K 8,18,10", []),
        ("A 8,9,K 8,18,10", []),
        ("A 8,soft 19,K 8,18,10", []),
        ("K 9,20,K 8,18,10", ["wrong-total"]),
        ("K 9,19,A 7,8,10", ["wrong-total"]),
        ("K 9,19,K 6,17,10", ["unchecked", "wrong-total"]),
        ("K 9,19,K 6,15,10", ["dealer-stood-early", "unchecked", "wrong-total"]),
        ("K 9,19,K ?,18,10", []),
        ("K ?,19,K 8,,10", []),
        ("9 ?,BJ,K 8,,10", ["wrong-total"]),
    ],
)
def test_called_totals(row, expected):
    header = "bet,player_cards,player_total,dealer_cards,dealer_total,net"
    assert of(header, f"10,{row}") == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("20,19,,10", []),
        ("18,bust,,10", []),
        ("bust,bust,,-10", []),
        ("18,19,,10", ["overpaid loser-paid -10"]),
        ("BJ,20,,15", []),
        ("21,20,,15", ["unchecked"]),
        ("21,20,,10", ["unchecked"]),
        ("21,20,,-10", ["underpaid winner-taken 10"]),
        ("20,21,,-10", []),
        ("BJ,21,,15", ["unchecked"]),
        ("BJ,21,9,15", []),
        ("BJ,21,9,0", ["underpaid winner-unpaid 15"]),
        ("21,16,,15", ["unchecked"]),
        ("20,16,,10", ["dealer-stood-early", "unchecked"]),
    ],
)
def test_totals_alone(row, expected):
    assert of("actions,bet,player_total,dealer_total,dealer_up,net", f",10,{row}") == expected


@pytest.mark.parametrize(
    ("row", "house", "expected"),
    [
        ("5 6 9,K 8,10", "", []),
        ("5 6 9,K 8,20", "", ["a double"]),
        ("5 6 9,K 8,14", "double_for_less = true", ["a double"]),
        ("5 6 9,K 8,14", "", ["overpaid"]),
        ("5 3 9,K 8,-20", 'double_on = "10-11"', ["underpaid"]),
        ("5 6 2 7,K 8,20", "", ["overpaid"]),
        ("K 6,K 8,-5", "", ["a surrender"]),
        ("K 6,K 6,-5", "", ["a surrender"]),
        ("K 6,K 8,-5", 'surrender = "none"', ["overpaid"]),
        ("A K,A 8,10", "", ["even money"]),
        ("A K,9 8,10", "", ["underpaid"]),
        ("K 9,A 7,5", "", ["insurance"]),
    ],
)
def test_with_no_actions_an_amount_that_a_legal_move_explains_is_unchecked(row, house, expected):
    audit = audited(f"bet,player_cards,dealer_cards,net\n10,{row}\n", house)
    reasons = [why.reason[5:].split(" explains")[0] for why in audit.unchecked_reasons]
    assert [finding.code for finding in audit.findings] + reasons == expected


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("KS KH,9S 9D,9D,5,,,40", []),
        ("KS KH,9S 9D,9D,5,30,,10", []),
        ("KS KH,9S 9D,9D,5,-5,,10", ["perfect_pairs side-bet-unpaid"]),
        ("KS KH,9S 9D,9D,5,60,,0", ["hand winner-unpaid", "perfect_pairs side-bet-wrong-odds"]),
        ("KS QH,9S 9D,9D,5,0,,10", ["perfect_pairs side-bet-left"]),
        ("KS QH,9S 9D,9D,,,5,10", ["21_plus_3 side-bet-left"]),
        ("KS QS,9S 9D,9S,,,5,5", ["21_plus_3 side-bet-unpaid"]),
        ("KS QS,9S 9D,9,,,5,35", ["the up card that decides 21+3 is not known"]),
        ("KS QS,9S 9D,,,,5,35", ["the up card that decides 21+3 is not known"]),
        ("KS QS,9H 9D,,,,5,5", []),
        ("K K,9 9,9,5,30,,10", ["the suits that decide Perfect Pairs are not known"]),
        ("K Q,9 9,9,5,-5,,10", []),
        ("KS KH,9S 9D,9D,,30,,10", ["there is an amount for perfect_pairs but no stake"]),
        ("KS KH,9S 9D,9D,5,,,10", ["the amount for perfect_pairs is blank"]),
    ],
)
def test_side_bets_in_their_own_column_or_inside_the_net(row, expected):
    header = "player_cards,dealer_cards,dealer_up,perfect_pairs,perfect_pairs_net,21_plus_3,net"
    audit = audited(f"actions,bet,{header}\nS,10,{row}\n", 'base = "h17"')
    found = [f"{finding.wager} {finding.cause}" for finding in audit.findings]
    assert found + [why.reason for why in audit.unchecked_reasons] == expected


def test_the_usual_odds_apply_with_a_notice_where_the_house_gives_none():
    audit = audited("player_cards,dealer_cards,bet,lucky_ladies,net\nKS QH,9S 9D,10,5,30\n")
    assert (audit.checked, audit.findings) == (1, ())
    assert "no odds for Lucky Ladies" in audit.notices[0]


def test_a_draw_for_no_one_is_a_finding_only_when_strict():
    log = (
        "player_cards,dealer_cards,bet,net\nK 6 K,K 4 5,10,-10\nK 6 K,K 4,10,-10\nK 9,K 4 4,10,10\n"
    )
    assert said(audited(log)) == []
    assert said(audited(log, strict=True)) == ["2 needless-draw"]


def test_messages_say_what_happened():
    audit = audited("""
        player_cards,dealer_cards,actions,bet,net
        AS KH,9D 8C,,25,25
        5S 6H 2D,KD 6C,D,25,50
        KS 9H,KD 7C 4H,S,25,25
        KS 9X,KD 7C,S,25,25
        2S 4H 5D 9C,10D 8C,H D,25,50
    """)
    assert [finding.message for finding in audit.findings] == [
        "37.50 was due and 25.00 is recorded: blackjack pays 3:2. A blackjack was paid even money.",
        "the dealer stopped at KD 6C with a live hand on the table: 16 is under 17, so the dealer"
        " draws whatever the players hold. Stakes at risk: 50.00",
        "the dealer drew 4H to KD 7C: the dealer stands on hard 17, whatever the players hold",
        "column 'player_cards' has 'KS 9X': expected cards such as AS 10H 4D",
        "double not allowed: a double is only on two cards",
    ]


@pytest.mark.parametrize(
    ("header", "row", "expected"),
    [
        ("player_cards,dealer_cards,bet,net,result", "K 9,K 8,,1000,win", ["unchecked"]),
        ("player_cards,dealer_cards,bet,net,result", "K 9,K 8,10,,win", []),
        ("player_cards,dealer_cards,net,result", "K 9,K 8,10,win", []),
        ("player_total,dealer_total,bet,net", "20,18,10,-10", ["underpaid winner-taken 10"]),
        ("player_cards,dealer_cards,bet,net", "K 9,A 7,10,-10", ["underpaid winner-taken 10"]),
        ("player_cards,dealer_cards,dealer_up,bet,net", "K 6,A 5 K 9,A,10,-10", ["unchecked"]),
        ("player_cards,dealer_cards,bet,net", "8 K / 8 9,K 7,10,10", []),
        ("player_cards,dealer_cards,bet,net", "8/8/2,K 7,10,10", []),
        ("player_cards,dealer_cards,bet,net", "2 8 / 5 3,K 7,10,10", []),
    ],
)  # fmt: skip
def test_doubtful_rows(header, row, expected):
    assert of(header, row) == expected
