"""Cells, headers and whole columns in the ways that analysts and table systems write them."""

import shlex

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from audit.reading.card_cells import CardStyle
from audit.reading.cells import CellError, Contradiction
from audit.reading.fields import fields_named
from audit.reading.hand_cells import read_hands
from audit.reading.kind_cells import is_blackjack, moves_spoken_of, read_wager
from audit.reading.money_cells import read_paid, read_staked
from audit.reading.word_cells import read_actions, read_results, read_totals
from audit.run import run_audit
from blackjack.cards import cards, cards_text
from blackjack.hand import running_totals, total
from blackjack.house_file import load_house
from tests.audit.logs import audited, command, refusal, said


@pytest.mark.parametrize(
    ("field", "headers"),
    [
        ("player_cards", "Guest|plyr|Plyr Cards|P Cards|PLAYER_FINAL_CARDS|Patron's Hand|plrcards|Карты гостя"),
        ("dealer_cards", "Dlr Cards|D Hand|DealerFinalHand|dlrcards|Cards (Dealer)"),
        ("dealer_up", "Dlr Up|UpCard|Dealer Up-Card|Dlr Shows"),
        ("dealer_total", "Dlr Ttl|DealerPts|D Tot"),
        ("bet", "WagerAmt|Bet ($)|Orig Bet|betamt|Ставка, руб.|stake_cents|Amt Wagered"),
        ("net", "PayoutAmt|+/-|Net W/L|Won/Lost $|Paid/Taken|WinLossAmt|TotalReturn"),
        ("insurance_net", "Ins Paid|InsurancePayoutAmt|Ins W/L"),
        ("perfect_pairs", "PP Wager|PerfectPairsAmt"),
        ("21_plus_3_net", "21+3 Payout Amt|21p3_win"),
        ("round", "№ раздачи|GameNumber|Rnd #|round_ref"),
        ("time", "GameStartTime|DVR Time|created_at|Time (hh:mm)"),
        ("player", "PatronID|CustomerNo|AccountId"),
        ("hand", "SPLIT_IX|SubHand"),
        ("seat", "TERM|stationIdx"),
        ("even_money", "EVN_MNY_FLG"),
        ("first_cards", "1st Two|First 2|Initial Cards|Card 3"),
        ("wager_type", "BetType|wager_category|BET_TYP_CD|Wgr Knd"),
        ("adjustment", "AdjAmt|Correction"),
        ("balance_before", "Opening Balance|bal_pre"),
    ],
)  # fmt: skip
def test_headers_are_matched_by_their_words(field, headers):
    assert [header for header in headers.split("|") if field not in fields_named(header)] == []


@pytest.mark.parametrize(
    "header", ["Avg Bet", "Running Total", "Theo Win", "Max Bet", "True Count"]
)
def test_a_word_too_many_is_another_column(header):
    assert fields_named(header) == {}


def hands(cell):
    return " / ".join(
        " ".join(filter(None, [cards_text(h.cards), h.total and f"={h.total}", *sorted(h.marks)]))
        for h in read_hands(cell, CardStyle())
    )


@pytest.mark.parametrize(
    ("meant", "cells"),
    [
        ("8 3 10 / 8 10", "8 3 T / 8 T~8,3,10 | 8,10~83T/8T~{8,3,T}{8,T}~((8,3,T),(8,T))~8/3/T; 8/T"),
        ("8 3 10 / 8 10", "8-3-T (21) / 8-T (18)~H1: 8 3 T H2: 8 T~8 8 -> 8 3 T / 8 T~8 3 T / T 8"),
        ("8 3 10 / 8 10", "8 3 T and 8 T~a) 8 3 T b) 8 T~8,8 split: 8,3,T / 8,T~8+3+T, 8+T"),
        ("8 3 10 D / 8 10", "8 3 T dbl / 8 T~8,3,T (D) | 8,T"),
        ("A 5 / A 9", "A 5 / A 9~A5 A9"),
        ("2 3 2 10", "2 3 / 2 T"),
        ("10 9", "T 9 (19)~T9=19~T+9~10 9 19~T-9 - 19~10,9 [19]~T 9 stand~10 & 9"),
        ("A 7", "A7=18~A 7 (soft 18)~A,7 (8/18)"),
        ("10 6 10", "T 6 T bust~T 6 T (26)~T 6 (16) T~T 6 hit T BUST~T 6 T = 26 B~T 6 (T)"),
        ("6 5 9", "6 5 (9)~659"),
        ("5 5", "55"),
        ("A J E", "A-J even $~A J (even money)"),
        ("=BJ", "BJ~Blackjack~БД"),
        ("=bust", "bust"),
        ("=19", "19"),
        ("10H 9S", "0H 9S~H10 S9~10h,09s~🂺🂩"),
        ("9 ?", "9 (not seen)~9, hidden~9 X"),
    ],
)  # fmt: skip
def test_cells_of_cards(meant, cells):
    assert {cell: hands(cell) for cell in cells.split("~")} == dict.fromkeys(
        cells.split("~"), meant
    )


@pytest.mark.parametrize("cell", ["T 9 (20)", "T 6 bust", "T 9 BJ", "8 T (19) / 8 9"])
def test_a_cell_that_contradicts_itself(cell):
    with pytest.raises(Contradiction):
        hands(cell)


@pytest.mark.parametrize(
    ("amount", "cells"),
    [
        ("0", "push~Even~P~+100 / -100~push/push~25 push~0 (ins +25)"),
        ("25", "won 25~W $25~25 W~pd 25~+25 (dbl)~+25 / push~won +25~+50 -25"),
        ("-25", "lost 25~L25~25 L~took $25~(25)~-25 bust~-50 +25 ins"),
        ("1500", "1.5k~+1.5K~$1,500 paid"),
        ("30", "+30 (6:5)~30 @ 6:5"),
    ],
)  # fmt: skip
def test_cells_of_money(amount, cells):
    read = {cell: read_paid(cell, ".").amount.short for cell in cells.split("~")}
    assert read == dict.fromkeys(read, amount)


@pytest.mark.parametrize(
    ("cell", "stakes"),
    [("25+25", "25 25"), ("2x25", "25 25"), ("$25 x2", "25 25"), ("25 dbl to 50", "25 25"),
     ("50 (dbl)", "50"), ("100 ea", "100"), ("25 + 12.50 ins", "25"), ("25 (+10)", "25 10")],
)  # fmt: skip
def test_cells_of_stakes(cell, stakes):
    assert " ".join(amount.short for amount in read_staked(cell, ".").amounts) == stakes


@pytest.mark.parametrize(
    ("cell", "moves"),
    [("hit x2, stand", "HS"), ("Hit to 19 then stood", "HS"), ("ins declined, S", "NS"),
     ("no ins", "N"), ("didn't split, stood", "S"), ("split 8s, dbl 1st hand", "PD"), ("PD", "PD"),
     ("DoubleDown", "D"), ("INSURANCE_NO|HIT", "NH"), ("dlr BJ", ""), ("no action", ""),
     ("took even money", "E"), ("HIT:5H>STAND", "HS")],
)  # fmt: skip
def test_cells_of_actions(cell, moves):
    assert "".join(*read_actions(cell, {})) == moves


@pytest.mark.parametrize(
    ("cell", "results"),
    [("Win (BJ)", "win"), ("LOSE_BUST", "lose"), ("Dlr bust", "win"), ("PlayerBlackjack", "blackjack"),
     ("W/L", "win lose"), ("Win, Push", "win push"), ("DOUBLE_WIN", "win"), ("BJ push", "push"),
     ("Loss - surrender", "surrender"), ("HOUSE", "lose"), ("Lose - dlr BJ", "lose")],
)  # fmt: skip
def test_cells_of_results(cell, results):
    assert " ".join(read_results(cell, {})) == results


def test_cells_of_totals():
    cells = ["21 / 18", "7/17", "22 bust", "Bust (24)", "21 BJ", "17 (soft)"]
    read = [" ".join(map(str, read_totals(cell))) for cell in cells]
    assert read == ["21 18", "soft 17", "22", "24", "BJ", "soft 17"]


@pytest.mark.parametrize("read", [read_paid, read_staked])
@pytest.mark.parametrize("cell", ["zz 25", "25 50", "#REF!"])
def test_what_is_no_amount(read, cell):
    with pytest.raises(CellError):
        read(cell, ".")


def test_words_for_games_wagers_and_notes():
    games = ["BJ", "Blackjack 6D H17", "BLACKJACK_CLASSIC", "Spanish 21", "Free Bet BJ", "Baccarat"]
    assert list(map(is_blackjack, games)) == [True] * 3 + [False] * 3
    wagers = ["Main Bet", "BET_BEHIND", "Dealer Tip", "BJ_INS", "SIDE_21+3", "SIDE_ROYAL"]
    read = [read_wager(wager, ["21_plus_3"]) for wager in wagers]
    assert read == ["main", "behind", "toke", "insurance", "21_plus_3", None]
    notes = [
        "ins $25 paid",
        "declined insurance",
        "should have doubled",
        "did not split",
        "insisted",
    ]
    assert ["".join(moves_spoken_of(note)) for note in notes] == ["I", "", "", "", ""]


# In each, the last row of hands is a loser that was paid, and nothing else is wrong.
RECORDS = {
    "a column for each card": """
        Hand,Spot,Wager,Card 1,Card 2,Hits,Total,Up,Hole,Draws,Total,Won,Lost
        1,1,25,10,9,,19,9,9,,18,25,
        2,1,25,10,2,4 K,26,6,10,,16,,25
        3,1,25,5,4,K,19,6,10,9,25,25,
        4,1,25,10,7,,17,10,5,4,19,25,
    """,
    "a header of two rows": """
        ,,Player,,Dealer,,
        Hand,Bet,Cards,Total,Cards,Total,Net
        1,25,T 9,19,T 8,18,25
        2,25,T 7,17,T 8,18,25
    """,
    "ditto marks and a note among the cards": """
        Time;Seat;Bet;Player;Dealer;Result;Amount
        21:01;1;25;K-9;K-8;W;25
        same;2;50;K-7;same;L;50
        ;;;DEALER CHANGE;;;
        21:03;1;same;K-6-9;K-8;L;50
        21:04;1;25;K-8;K-8;P;0
        21:05;1;25;K-7;K-8;W;25
    """,
    "the first two cards and a final total": """
        player_cards,player_total,dealer_cards,dealer_total,bet,net
        T 2,19,T 6,18,10,10
        T 4,24,T 7,17,10,-10
        5 3,18,9 4,23,10,10
        T 9,19,2 3,19,10,0
        T 3,17,T 8,18,10,10
    """,
    "only the last action": """
        player_cards,dealer_cards,actions,bet,net
        T 2 7,T 8,stand,10,10
        T 2 3 4,T 8,stand,10,10
        T 2 5,T 8,stand,10,10
    """,
    "a doubled bet written whole, once": """
        Seat,Bet,Player Cards,Action,Dealer Cards,Net
        1,25,T 9,S,T 8,25
        1,50,6 5 9,D,T 8,50
        1,25,T 7,S,T 8,25
    """,
    "a split's bet written whole": """
        Seat,Bet,Player Cards,Dealer Cards,Net
        1,25,T 9,T 8,25
        1,50,9 T / 9 T,T 8,50
        1,25,T 7,T 8,25
    """,
    "stakes added up in the cell": """
        Bet,Player Cards,Dealer Cards,Net
        25+25,6 5 9,T 8,50
        50/25,8 3 9 / 8 9,T 8,+50/-25
        25,T 7,T 8,25
    """,
    "lettered rounds": """
        Hand #,Seat,Bet,Player Cards,Dealer Cards,Net
        1,1,25,T 9,T 8,25
        2a,1,25,A K,T 7,25
        2b,1,25,A 9,T 7,25
        3,1,25,T 8,T 8,0
        4,1,25,T 7,T 8,25
    """,
    "rounds told by their time": """
        Time,Seat,Bet,Player Cards,Action,Dealer Cards,Net
        21:01,1,25,A K,split,T 7,25
        21:01,1,25,A Q,,T 7,25
        21:02,1,25,T 7,S,T 8,25
    """,
    "doubles and splits on rows of their own": """
        RoundId,Box,BetKind,Stake,PlayerCards,DealerCards,Returned
        1,1,MAIN,10,6H 5D 9S,KS 8C,20
        1,1,DOUBLE,10,,,20
        1,2,MAIN,10,AH KD,KS 8C,20
        1,2,SPLIT,10,AD 7D,KS 8C,10
        2,1,MAIN,10,KH 9D,AS KC,0
        2,1,INSURANCE,5,,,15
        2,2,MAIN,10,KH 7D,AS KC,0
        3,1,MAIN,10,KH 7D,QS 8C,20
    """,
    "cents, flags and one set of columns for side bets": """
        round,seat,player_cards,dealer_cards,bet_cents,is_doubled,side_bet_type,side_bet_cents,net_cents
        1,1,6H 5D 9S,KS 8C,1000,true,,,2000
        2,1,9H 9D,KS 7C,1000,false,PP,100,2200
        3,1,KH 9D,KS 8C,1000,false,PP,100,900
        4,1,KH 7D,KS 8C,1000,false,,,1000
    """,
    "insurance in a column of its own and in the net": """
        player_cards,dealer_cards,bet,Ins Bet,Ins W/L,Net
        K 9,A K,10,5,10,0
        K 9,K 8,10,,,10
        K 7,K 8,10,,,10
    """,
    "insurance left out of the net": """
        player_cards,dealer_cards,bet,Ins,Net
        K 9,A K,10,5,-10
        K 9,A 7,10,5,10
        K 7,K 8,10,,10
    """,
    "a bet given only when it changes, and insurance on a row of its own": """
        Hand #,Bet,Player Cards,Dealer Cards,Action,+/-
        1,50,K 9,K 8,Stand,+50
        2,,6 5 9,K 8,DD,+100
        3,,K 9,A K,,-50
        ,25,,,Insurance,+50
        4,,K 6 K,K 8,Hit,-50
        5,20,A K,A 8,Even $,+20
        6,,K 7,K 8,Stand,+20
    """,
    "short headers, joined cards, and insurance given by its net": """
        #,bet,plyr,dlr,won,lost,ins,notes
        1,50,J4,TA,,50,+50,
        2,50,76,584,,50,,
        3,25,JT,KT,,,,push
        4,25,8J,A9,,25,-12.50,
        5,25,QK,8J,25,,,
        6,25,98,T8,25,,,
    """,
    "the house's side, with moves among the remarks": """
        Game No;Box;Stake EUR;Box Cards;Box Points;Bank Cards;Remark;House Result EUR
        1;2;25,00;6d 9h;15;Qc 10d;Surrender;12,50
        1;4;10,00;Ad 8s;19;Qc 10d;;10,00
        2;2/1;15,00;As Ks;21;Ks 3d 10s;Split;-15,00
        2;2/2;15,00;Ac 8c;19;Ks 3d 10s;Split;-15,00
        3;2;25,00;Qs Ad;21;Qc 9d;Black Jack;-37,50
        3;4;25,00;Qs 7d;17;Qc 9d;;-25,00
    """,
    "a bare amount beside a net": """
        WagerID,WagerType,Amount,PlayerHand,DealerHand,Status,NetAmount
        501,MAIN,30.00,JH 9C,KD 8D,Won,30.00
        502,MAIN,30.00,JH 5C,KD 8D,Lost,-30.00
        503,MAIN,30.00,JH 7C,KD 8D,Won,30.00
    """,
    "a bet that includes the double, shown only by splits": """
        Rd,Spot,Wager,Hand,Decision,Dealer,Result,Win/Loss
        1,5,50,2-5-8,SP H S,6-6-J,Win,50
        ,5,100,2-9-3,SP DBL,,Win,100
        2,5,20,3-6-5,SP H S,3-7-3-10,Win,20
        ,5,40,3-7-J,SP DBL,,Win,40
        ,,,,,,Net,210
        3,5,20,K-9,S,K-8,Win,20
        4,5,20,K-6,S,K-8,Lose,-20
        5,5,20,K-7,S,K-8,Win,20
    """,
    "remarks that name several moves, and stakes added up": """
        Coup,Box,Stake (£),Cards,Dealer,Paid (£),Taken (£),Remarks
        1,1,75+75,2 9 2 (13),9 8 (17),-,150,doubled
        ,3a,100,7 5 (12),,-,100,split
        ,3b,100+100,7 2 9 (18),,200,-,"split, doubled"
        2,1,75,J J (20),K J (20),-,-,stand-off
        ,3,50,K 6 (16),,-,25,surrendered
        3,1,50,8 4 5 (17),9 Q (19),50,-,
    """,
    "flags, and headers with a word to spare": """
        GAM_DT|GAM_TM|stationIdx|PLR_CRDS|DLR_CRDS|BET_AMT|tookEvenMoney|System Result|Итог, руб.
        20250315|110045|1|ACJH|AS9C|10|true|Player Win|10
        20250315|110145|1|9C7H|KS9C|10|false|Surrender|-5
        20250315|110245|1|9C9H|KS9C|10|false|Player Win|10
    """,
    "a counter's workup, with the up card before the hits": """
        Shoe,Hand,RC,Bet,Dealt,vs,Play,Drew,Final,Dealer hole + hits,D total,Net,Chips
        1,1,0,50,6/4,Q,hit,8,18,5/2,17,50,5050
        ,2,0,50,K/J,8,stay,,20,3/2/J,bust,50,5100
        ,3,-1,50,8/2,4,double,J,20,2/3/K,19,100,5200
        ,4,1,50,8/A,5,stay,,s19,9/9,bust,50,5250
        ,5,3,50,6/J,9,stay,,16,K,19,50,5300
    """,
    "seats in words, and moves under an unknown header": """
        Round Ref,Seat,Main Bet,Player Hand,Dealer Hand,Gestures,Net
        1,Seat 5 (Split 1),10,A K,K 8,Split > Stand,10
        1,Seat 5 (Split 2),10,A 9,K 8,Split > Stand,10
        2,Seat 5,10,6 5 9,K 8,Double,20
        3,Seat 5,10,6 5 2,K 8,Hit > Stand,-10
        4,Seat 5,10,K 7,K 8,Stand,10
    """,
    "insurance paid and collected in two columns": """
        Deal,Bet,InsBet,P1,P2,P3,D1,D2,D3,Paid,Collected,InsPaid,InsCollected
        1,100,50,DK,CJ,,CA,D7,,100,0,0,50
        2,100,50,DK,CJ,,CA,DK,,0,100,100,0
        3,100,0,DK,C2,C9,C9,D9,,100,0,0,0
        4,100,0,DK,C7,,C9,D9,,100,0,0,0
    """,
    "insurance with only its winnings": """
        player_cards,dealer_cards,bet,insurance,Ins Paid,net
        K 9,A 7,10,5,0,10
        K 7,K 8,10,,,10
    """,
    "a ditto mark under a doubled bet": """
        Time,$ Bet,Pt hand,Dlr hand,Pd / Took
        0345,25 x2,7+4+2=13,7+6+K bust,pd 50
        0346,same,9+6+5=20,Q+9=19,pd 25
        0347,same,4+K+9 bust,A+7=18,took 25
        0348,same,K+7=17,K+8=18,pd 25
    """,
    "kinds of wager under an unknown header": """
        round,seat,Leg,player_cards,dealer_cards,bet,net
        1,1,BASE,K 9,A K,20,-20
        1,1,INS,K 9,A K,10,20
        2,1,BASE,6 5 9,K 8,20,20
        2,1,DOUBLE,6 5 9,K 8,20,20
        3,1,BASE,K 7,K 8,20,20
    """,
    "a split's hands numbered after their round": """
        Hand #,Bet,Player Cards,Dealer Cards,Net,Notes
        3,25,T 9,T 8,25,
        4-1,25,A K,T 7,25,split
        4-2,25,A 9,,25,split
        5,25,T 9,9 9,25,
        6,25,T 7,T 8,25,
    """,
    "insurance told whole in its cell, or among the actions": """
        Stake,Customer,Dealer,Action,Result,Insurance
        £50,9+J (19),A+10 (BJ),,lost £50,£25 won £50
        £20,9+J (19),A+7 (18),insured 10 (lost),won £20,
        £20,6+5+9 (20),K+7 (17),Dbl down,won £40,
        £20,9+J (19),K+8 (18),stood,won £20,
        £20,9+K (19),K+7 (17),stood,won £20,
        £20,7+J (17),K+8 (18),stood,won £20,
    """,
    "a final bet that shows the double": """
        Main Bet,Final Bet,Initial Cards,Hit Cards,Dealer Shows,Dealer Turns / Draws,Main W/L,Total W/L
        10,20,6;5,9,K,8,20,20
        10,10,6;5,9,9,4;4,10,10
        10,10,K;6,none,K,8,-10,-10
        10,10,K;7,none,K,8,10,10
    """,
    "each row of a split with the whole pair": """
        round,seat,player_cards,dealer_cards,actions,bet,net
        1,1,8 8 3 9,K 8,P H,10,10
        1,1,8 8 K,K 8,P,10,0
        2,1,K 7,K 8,S,10,10
    """,
    "each row of a split with all the actions": """
        round,seat,player_cards,dealer_cards,actions,bet,net
        1,1,8 3 9,K 8,P D H S,10,20
        1,1,8 5 6,K 8,P D H S,10,10
        2,1,K 7,K 8,S,10,10
    """,
    "a turnover that includes insurance": """
        Turnover,Of Which Insurance,Box Cards,Croupier Cards,Options Taken,GGR
        20,0,J-C 8-D,9-D Q-D,NIL,20
        75,25,10-H 4-H,A-H K-C,INS,0
        20,0,J-C Q-D,9-D Q-D,NIL,-20
        20,0,J-C 7-D,9-D Q-D,NIL,20
        20,0,J-C 6-D,9-D Q-D,NIL,-20
    """,
    "the dealer on the row before the players": """
        Who,Bet,Cards,Count,Net
        Dealer,,K 8,18,
        Seat 1,10,K 9,19,10
        Dealer,,K 9,19,
        Seat 1,10,K 9,19,0
        Seat 2,10,K 8,18,10
    """,
    "two spots side by side": """
        Hand,Dealer,Spot 1 Bet,Spot 1 Cards,Spot 1 W/L,Spot 2 Bet,Spot 2 Cards,Spot 2 W/L
        1,3-K-4,40,2-7-3 dd,-80,20,10-A,30
        2,2-Q-Q,15,Q-7,15,10,2-7-K | 2-K-6,20
        3,K-9,,,,10,K-7,-10
        4,K-3-6,15,K-J,15,40,J-2-5,40
    """,
    "spots side by side under the same headers": """
        Dealer,Bet,Cards,Net,Bet,Cards,Net
        K 8,10,K 9,10,20,K 7,-20
        K 9,10,K 9,0,20,K 7,20
    """,
    "a result that names the dealer's hand": """
        player_cards,dealer_cards,result,bet,net
        K 9,K 6 K,bust,10,10
        K 9,A K,BJ,10,-10
        K 7,K 8,win,10,10
    """,
}


@pytest.mark.parametrize("log", RECORDS.values(), ids=RECORDS)
def test_the_one_error_is_found_and_nothing_else(log):
    audit = audited(log, 'base = "h17"')
    last = len(log.strip().splitlines())
    assert [(f.line, f.cause) for f in audit.findings] == [(last, "loser-paid")]
    assert audit.unchecked == 0


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("K Q,A K,,10,0,ins paid", ["2 unchecked"]),
        ("K Q,A K,,10,0,declined ins", ["2 overpaid loser-left -10"]),
        ("K Q,A K,,10,10,ins paid", ["2 overpaid loser-paid -10"]),
        ("6 5 9,K 8,H,10,20,doubled", ["2 unchecked"]),
        ("6 5 9,K 8,H,10,30,doubled", ["2 overpaid unexplained 10"]),
        ("K 9,K 6,S,10,0,misdeal", ["2 unchecked"]),
        ("K 7,K 8,S,10,10,void?", ["2 overpaid loser-paid -10"]),
        ("K 9 (20),K 8,S,10,-10,", ["2 inconsistent-round", "2 unchecked"]),
        ("8 3 9 / 8 2 7,K 8,split dbl,10,10,", []),
        ("8 3 9 / 8 2 7,K 8,split dbl,10,-10,", []),
        ("8 3 9 / 8 2 7,K 8,split dbl,10,30,", ["2 overpaid loser-paid 10"]),
        ("K 7,K 8,zzz,10,10,", ["2 overpaid loser-paid -10", "2 unreadable-row"]),
        ("6 5 9,K 8,zzz,10,20,", ["2 unchecked", "2 unreadable-row"]),
        ("K 7,K 8,zzz,10,0,", ["2 unchecked", "2 unreadable-row"]),
        ("K 6,K 8,,10,-10,surrendered", ["2 underpaid surrender-mischarged -5"]),
        ("K Q,A K,,10,-5,ins 5", ["2 underpaid insurance-wrong-odds 0"]),
        ("K Q,A K,,10,-10,ins 5 paid 5", ["2 underpaid insurance-wrong-odds 10"]),
        ("K Q,A K,,10,-10,ins 5 paid 10", []),
        ("K Q,A K,,10,0,ins 5 paid 10", []),
        ("K Q,A K,,10,-10,ins 5 paid 15", []),
        ("K 6 K,A 7,H,10,-15,ins 5 lost", []),
        ("K 6 K,,H,10,0,", ["2 overpaid loser-left -10"]),
    ],
)
def test_what_another_reading_excuses(row, expected):
    assert said(audited(f"player_cards,dealer_cards,actions,bet,net,note\n{row}\n")) == expected


def test_a_wrong_wager_row_is_reported_on_its_own_line_and_may_be_corrected():
    audit = audited("""
        round,seat,wager_type,player_cards,dealer_cards,bet,net,adjustment,status
        1,1,main,K 9,A K,10,-10,,
        1,1,insurance,,,5,-5,15,
        1,1,royal match,,,5,-5,,
        2,1,main,K 9,K 8,10,0,4,
        3,1,main,K 9,K 8,10,0,,pending
    """)
    assert said(audit) == [
        "3 underpaid insurance-unpaid 10", "4 unchecked", "5 underpaid winner-unpaid 10", "6 unchecked",
    ]  # fmt: skip
    assert [finding.corrected for finding in audit.findings] == [True, False]
    assert [amount.short for amount in (audit.underpaid, audit.still_open[1])] == ["25", "10"]


def test_of_two_wagers_on_a_doubled_hand_one_must_have_doubled():
    rows = "1,1,Al,6 5 9,K 8,D,25,25\n1,1,Bo,6 5 9,K 8,D,10,10\n"
    log = "round,seat,player,player_cards,dealer_cards,actions,bet,net\n" + rows
    assert said(audited(log)) == ["2 underpaid double-ignored 50"]


def test_games_by_name():
    log = "game,player_cards,dealer_cards,bet,net\nBJ,A K,K 8,10,15\nParty 21,A K,K 8,10,15\n"
    assert said(audited(log)) == ["3 unchecked"]
    described = audited(log, '[games."party 21"]\nblackjack_pays = "1:1"')
    assert said(described) == ["3 overpaid natural-wrong-odds 10"]
    alone = audited(log.replace("BJ,", "Party 21,"))
    assert alone.checked == 2 and "taken to be the game" in alone.notices[-1]


def test_a_title_names_the_dealer_unless_there_was_a_relief():
    log = "Table: BJ-3,Dealer: Ann\nplayer_cards,dealer_cards,bet,net,note\nK 7,K 8,10,10,\n"
    assert [(f.table, f.dealer) for f in audited(log).findings] == [("BJ-3", "Ann")]
    assert [f.dealer for f in audited(log + ",,,,dealer change\n").findings] == [None]


def rundown(title, times=("23:58", "00:03"), note=""):
    rows = (f"{n},{time},4-3-10,K-8,10,35,{note}\n" for n, time in enumerate(times, start=1))
    return audited(f"{title}\n\nround,time,player_cards,dealer_cards,bet,net,note\n{''.join(rows)}")


@pytest.mark.parametrize(
    "title",
    [
        "Rundown - BJ 12 - 12/14/2026 swing\nDealer: Maria K.  Patron: grey cap  Reviewed by: JT",
        "Date:,2026-12-14,Table:,BJ 12\nDealer: Maria K. | Shift: swing",
        '"BJ 12, Dec 14, 2026, Dealer: Maria K."',
    ],
)
def test_a_rundowns_title_gives_its_date_table_and_dealer(title):
    assert [(str(f.when), f.table, f.dealer) for f in rundown(title).findings] == [
        ("2026-12-14 23:58:00", "BJ 12", "Maria K."),
        ("2026-12-15 00:03:00", "BJ 12", "Maria K."),
    ]


@pytest.mark.parametrize(
    ("title", "how"),
    [
        ("Printed 12/15/2026", {}),
        ("Reviewed:,12/15/2026", {}),
        ("Rundown - 03/04/2026", {}),
        ("Rundown - 12/14/2026 - 12/15/2026", {}),
        ("Rundown - 12/14/2026", {"times": ("21:00", "23:00", "19:00")}),
        ("Rundown - 12/14/2026", {"note": "back on 12/16/26"}),
    ],
)
def test_a_doubtful_date_in_a_title_is_left_with_a_notice(title, how):
    audit = rundown(title, **how)
    assert {f.when for f in audit.findings} == {None}
    assert any("in the title is not used" in notice for notice in audit.notices)


@pytest.mark.parametrize(
    ("title", "note"),
    [
        ("Dealer: Ann  Patron: Al", "new dealer"),
        ("Dealer: Ann / Bo  Patron: Al", ""),
        ("Dealer: Ann  Relief dealer: Bo", ""),
        ("Rundown - BJ 12 - BJ 14", ""),
        ("Rundown - BJ 12", "moves to BJ 4"),
        ("Rundown - BJ 21", ""),
    ],
)
def test_a_title_that_leaves_doubt_names_nobody(title, note):
    assert {(f.table, f.dealer) for f in rundown(title, note=note).findings} == {(None, None)}


@pytest.mark.parametrize("heading", ["House had", "Casino holds", "House has"])
def test_what_the_house_had_an_account_and_a_surrender_among_the_amounts(heading):
    audit = audited(
        f"Patron Acct,Bet,Guest had,{heading},Outcome\n"
        '8801,100,K 6,K 9,"surrendered, lost 50"\n'
        '8801,100,K 5,K 8,"surrendered, lost 100"\n'
        "7702,100,K 9,6 4 8,won 100\n"
    )
    assert audit.checked == 3
    assert [(f.line, f.code, f.player) for f in audit.findings] == [(3, "underpaid", "8801")]


def test_a_column_of_doubles_is_not_said_to_be_missing():
    audit = audited("player_cards,dealer_cards,bet,doubled,net\n6 5 9,K 8,10,Y,20\n")
    assert "moves other than doubles: there is no actions column" in audit.not_possible


def test_a_finding_about_a_round_names_the_same_seat_however_the_file_is_sorted():
    header = "round,seat,player,player_cards,dealer_cards,bet,net\n"
    rows = ["1,2,Al,K 9,K 6,10,10\n", "1,10,Bo,K 8,K 6,10,10\n"]
    named = [audited(header + "".join(order)).findings[0].player for order in (rows, rows[::-1])]
    assert named == ["Al", "Al"]


def test_a_refusals_command_can_be_pasted(tmp_path):
    log = tmp_path / "my log.csv"
    log.write_text("Theirs,Mine,Put,Got\nK 8,K 6,10,10\n6 K 4,K 5,10,-10\n9 9,K 4 K,25,-25\n")
    refused = command("audit", log).stderr
    pasted = command(*shlex.split(refused.partition("Try: upcard ")[2]))
    assert "3 checked" in pasted.stdout and "csv:2: overpaid" in pasted.stdout


def test_a_refusal_names_lists_that_lack_quotes():
    assert "lacks quotes" in refusal("player_cards,dealer_cards,result\n[10, 9],[10, 8],win\n")


def test_a_folders_files_share_their_notices_and_the_order_of_day_and_month(tmp_path):
    for name, day in (("a.csv", "02/01/2026"), ("b.csv", "13/01/2026"), ("~$a.csv", "")):
        rows = f"Time,Plyr Cards,Dlr Cards,Bet,Net\n{day} 10:00,K 7,K 8,10,10\n"
        (tmp_path / name).write_text(rows)
    audit = run_audit([str(tmp_path)], load_house("classic"))
    assert [str(finding.when.date()) for finding in audit.findings] == ["2026-01-02", "2026-01-13"]
    assert [notice.partition(":")[0] for notice in audit.notices] == ["all 2 files"]


def test_money_that_was_not_read_is_in_the_headline(tmp_path):
    (log := tmp_path / "log.csv").write_text(
        "player_cards,dealer_cards,result,Put,Back\nK 9,K 8,win,25,500\n"
    )
    done = command("audit", log)
    assert done.exit_code == 3 and "Money was not checked" in done.stdout
    assert "--column bet=Put --column net=Back" in done.stdout
    assert command("audit", log, "--column", "net=").exit_code == 0


def test_a_counter_of_hands_is_never_taken_for_their_totals():
    rows = "".join(f"{number},18,50,50\n" for number in range(12, 22))
    assert "no column for player_cards" in refusal("Hand,Dealer Total,Bet,Net\n" + rows)


def test_a_guess_at_the_cards_that_the_amounts_do_not_bear_out_is_refused():
    log = (
        "Plyr Cards,Dlr Cards,Bet,Net\n"
        + "K 2,K 8,10,10\nK 6,K 8,10,-10\nK 9,K 8,10,10\nK 3,K 8,10,0\n" * 4
    )
    assert "a column is probably misread" in refusal(log)
    assert len(audited(log, layout='amounts = "net"').findings) == 8


def test_an_ignored_column_that_is_filled_beside_the_findings_is_named():
    rows = [f"K 9,K 8,10,{10 - stake},{stake}\n" for stake in (1, 2, 3, *[0] * 17)]
    audit = audited("player_cards,dealer_cards,bet,net,Jackpot\n" + "".join(rows))
    assert "have an entry under 'Jackpot'" in audit.notices[-1]


def test_the_pair_of_a_split_on_a_row_of_its_own_is_no_third_hand():
    rows = "1,1,A A,K 8,P,10,\n1,1,A K,K 8,,10,10\n1,1,A 9,K 8,,10,10\n"
    assert said(audited("round,seat,player_cards,dealer_cards,actions,bet,net\n" + rows)) == [
        "2 unchecked"
    ]


def test_results_that_are_the_houses():
    rows = "K 9,K 8,lose\nK 7,K 8,win\n" * 6 + "K 6,K 8,lose\n"
    audit = audited("player_cards,dealer_cards,result\n" + rows)
    assert said(audit) == ["14 wrong-result"] and "the house's result" in audit.notices[0]


def test_the_dealer_on_the_last_row_of_each_round():
    audit = audited("""
        Table: BJ 22
        Game,Who,Bet,Cards,Net
        1,Seat 2,10,K 9,10
        ,Seat 3,25,K 7,25
        ,Dealer,,K 8,
        2,Seat 2,10,K 9,-10
        ,Dealer,,K Q,
    """)
    assert [(f.line, f.table, f.round, f.seat) for f in audit.findings] == [
        (4, "BJ 22", "1", "Seat 3")
    ]
    assert audit.checked == 3


def test_a_note_about_one_of_two_spots_does_not_excuse_the_other():
    audit = audited("""
        Dealer,Spot 1 Bet,Spot 1 Cards,Spot 1 Net,Spot 2 Bet,Spot 2 Cards,Spot 2 Net,Actions,Notes
        A K,10,K 9,0,10,K 8,0,,spot 2 insured
    """)
    assert [(f.seat, f.code) for f in audit.findings] == [("1", "overpaid")]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from("A23456789TJQK"), min_size=2, max_size=6),
    st.sampled_from([" ", "-", ",", ", ", "+", "/", ""]),
    st.sampled_from(["{} ({})", "{}({})", "{} = {}", "{}={}", "{} [{}]"]),
)
def test_a_hand_with_its_total_is_never_taken_for_a_split(ranks, between, form):
    hand = cards(" ".join(ranks).replace("T", "10"))
    assume(all(count.points < 21 for count in running_totals(hand)[:-1]))
    style = CardStyle(joined=not between, bracketed_totals=True)
    cell = form.format(between.join(ranks), total(hand).points)
    assert [written.cards for written in read_hands(cell, style)] == [hand]


@pytest.mark.parametrize("header", ["bet,Player Up/Down", "Action $ In,net"])
def test_money_under_an_unknown_header_is_known_by_its_proportions(header):
    rows = "K 9,K 8,10,10\nK 7,K 8,20,-20\nA K,K 8,50,75\n" * 4 + "K 7,K 8,10,10\n"
    assert said(audited(f"player_cards,dealer_cards,{header}\n{rows}")) == [
        "14 overpaid loser-paid -10"
    ]


def test_two_blanks_are_a_push_only_where_the_file_writes_its_pushes_so():
    log = "player_cards,dealer_cards,bet,Won,Lost\nK 9,K 8,10,10,\nK 7,K 8,10,,10\nK 9,K 8,10,,\n"
    assert said(audited(log)) == ["4 unchecked"]
    assert said(audited(log + "K 8,K 8,10,,\n")) == ["4 underpaid winner-unpaid 10"]
    assert said(audited(log + "K 8,K 8,10,,\nK 8,K 8,10,0,0\n")) == ["4 unchecked", "5 unchecked"]


def test_a_double_is_not_taken_for_the_dealers_row():
    rows = "K 9,K 8,D,10,oops\nK 7,K 8,S,10,oops\nK 7,K 8,S,10,oops\n" * 2
    refused = refusal("player_cards,dealer_cards,Did,bet,net\n" + rows)
    assert ":2: the header does not match the data" in refused
