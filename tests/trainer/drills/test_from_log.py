import json
import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from blackjack.house_file import GAMES, load_house
from support.errors import UpcardError
from tests.audit.logs import ROOT, audited, command, simulated
from tests.houses import house, random_house
from tests.trainer.drills import referee
from tests.trainer.pupils import perfect, sit, wrong
from trainer.drills.from_log.felt import MADE_UP
from trainer.drills.from_log.questions import can_drill, dealer_errors, dealt_again
from trainer.session.launch import Launch
from trainer.session.sittings import Plan, start
from trainer.store import Store

CASES = Path(__file__).parents[2] / "cases"
HOUSES = 'name = "Floor"\n[tables.T2]\nbase = "six-five"\nname = "Low limit"\n'
LOG = """\
round,table,dealer,seat,player,player_cards,dealer_cards,actions,bet,net,note
1,T1,Zebedee,1,Quillon,AS KH,9D 8C,,35,35,camera-77
1,T1,Zebedee,2,Xanthe,10S 9H,9D 8C,S,10,10,
2,T1,Yolanda,1,Quillon,10S 8H,10D 8D,S,20,20,
3,T2,Zebedee,4,Xanthe,AD QC,10C 7H,,25,37.50,
4,T2,Zebedee,4,Xanthe,10H 8S,6S AH,S,15,15,
5,T1,Zebedee,3,Quillon,9S 9C,10D 8H,S,50,-50,
6,T1,Zebedee,3,Quillon,9S 10C,10D 8H,S,50,50,
"""


@pytest.fixture
def floor(tmp_path):
    (tmp_path / "log.csv").write_text(LOG)
    (tmp_path / "floor.toml").write_text(HOUSES)
    return tmp_path / "log.csv", load_house(tmp_path / "floor.toml")


def begin(store, log, rules, dealer="zebedee", **plan):
    plan = Plan(mode="floor", findings=dealer_errors(log, rules, dealer), seed=1, **plan)
    return start(store, store.get_or_add_trainee("Ada"), rules, plan)


def test_the_whole_way_from_a_log_to_the_scores(floor, tmp_path):
    log, rules = floor
    audit = command("audit", log, "--house", tmp_path / "floor.toml", "--dealer", "Zebedee", "--format", "json")  # fmt: skip
    assert [finding["line"] for finding in json.loads(audit.stdout)["findings"]] == [2, 5, 6, 7]

    with Store.open() as store:
        run = begin(store, log, rules)
        # The same mistake as on the floor, and then the rest right.
        sit(run, lambda question: "35", most=1)
        sit(run, perfect)
        assert run.finish().headline.startswith("11 of 12 right")
        path = store.path

    scores = command("scores", "Ada", "--attempts", "--format", "json")
    attempts = json.loads(scores.stdout)["attempts"]
    very_hands, new_hands = attempts[:4], attempts[4:]
    assert [
        (a["house"], *map(a["question"].get, ("player_cards", "dealer_cards", "bet")), a["expected"])
        for a in very_hands
    ] == [
        ("Floor", "AS KH", "9D 8C", "35.00", "52.50"),
        ("Low limit", "AD QC", "10C 7H", "25.00", "30.00"),
        ("Low limit", "10H 8S", "6S AH", "15.00", "hit"),
        ("Floor", "9S 9C", "10D 8H", "50.00", "push"),
    ]  # fmt: skip
    assert (attempts[0]["given"], attempts[0]["correct"]) == ("35.00", False)
    assert {a["mode"] for a in attempts} == {"floor"}
    assert [a["question"].get("from_log") for a in attempts] == [True] * 4 + [None] * 8
    kinds = [
        ("natural-odd-bet", "Floor"),
        ("natural-odd-bet", "Low limit"),
        ("soft-17", "Low limit"),
        ("compare-totals", "Floor"),
    ]
    assert [(a["skill"], a["house"]) for a in very_hands + new_hands] == kinds * 3
    assert "natural-paid-even" in command("scores", "Ada", "--format", "json").stdout

    with closing(sqlite3.connect(path)) as db:
        everything = "\n".join(db.iterdump()).lower()
    assert "as kh" in everything
    for name in ("zebedee", "yolanda", "quillon", "xanthe", "camera-77", "log.csv"):
        assert name not in everything


def test_a_pause_does_not_get_round_a_hand_from_the_log(floor):
    with Store.open() as store:
        run = begin(store, *floor)
        seen = run.next_question()
        results = sit(run, wrong)
        assert [one.question.from_log for one in results] == [True] * 4 + [False] * 8
        assert results[3].question == seen

        run = begin(store, *floor, dealer="Yolanda")
        run.next_question()
        assert [one.question.from_log for one in sit(run, perfect)] == [False, True, False]


def test_the_length_can_be_set(floor):
    with Store.open() as store:
        lengths = [len(sit(begin(store, *floor, questions=n), perfect)) for n in (2, 20)]
    assert lengths == [2, 20]


def test_each_kind_of_error_becomes_the_question_that_the_dealer_got_wrong():
    findings = dealer_errors(CASES / "wrong.csv", load_house(CASES / "houses.toml"), None)
    asked = {}
    for finding in findings:
        for question in dealt_again([finding], 2):
            asked.setdefault(int(finding.round), []).append(f"{question.skill} {question.expected}")
    assert {number: ", ".join(said) for number, said in asked.items() if number < 31} == {
        1: "natural-odd-bet 37.50",
        2: "natural-odd-bet 37.50",
        3: "natural-odd-bet 30.00",
        4: "natural-rounding 10.00",
        5: "plain-win 10.00",
        6: "split-21 10.00",
        7: "compare-totals push",
        8: "compare-totals push",
        9: "compare-totals take",
        10: "compare-totals take",
        11: "compare-totals pay",
        12: "compare-totals pay",
        13: "bust-outcome take",
        14: "double-payout 20.00",
        15: "surrender-half 10.00",
        16: "insurance-payout 20.00",
        17: "insurance-payout 20.00",
        18: "insurance-outcome take",
        19: "plain-win 35.00",
        20: "hard-draw stand",
        21: "soft-17 stand",
        22: "hard-draw hit",
        23: "soft-17 hit",
        24: "double-request refuse",
        25: "insurance-request refuse",
        26: "insurance-request refuse",
        27: "split-request refuse",
        28: "surrender-request refuse",
        29: "double-payout 10.00, offer-and-check check down card",
        30: "bet-request refuse",
    }


def replays(log, rules="", **options):
    return dealt_again(audited(log, rules, **options).findings, 2)


@pytest.mark.parametrize(
    ("log", "rules", "said"),
    [
        ("player_cards,dealer_cards,result\n10 8,10 8,win", "", ["compare-totals push"]),
        ("player_cards,dealer_cards,dealer_up,bet,net\nA K,,6,25,25", "", ["natural-odd-bet 37.50"]),
        ("player_total,dealer_up,dealer_total,bet,net\n23,8,8,10,0", "hole_card = false", ["bust-outcome take"]),
        ("player_cards,dealer_cards,dealer_up,bet,net\n2 5 9,10 A,5,10,-10", "", ["offer-and-check check down card"]),
        ("player_cards,dealer_cards,bet,net\nA K,9 9,7.33,7.33", "", ["natural-rounding 10.50"]),
        ("player_cards,player_total,dealer_cards,bet,net\nA 5 K,26,10 8,10,-10", "", ["soft-gone-hard 16"]),
        ("player_cards,dealer_cards,dealer_total,bet,net\nK K,9 4 5,19,10,10", "", ["hard-total 18"]),
        ("player_cards,dealer_cards,actions,bet,net\n6 5 2 8,10 8,D H,10,20", "", ["hit-request refuse"]),
        ("player_cards,dealer_cards,actions,bet,double,net\n6 5 9,10 8,D,10,5,15", "", ["double-request refuse"]),
        ("player_cards;dealer_cards;bet;net\n[[A, K], [A, 9], [A, 8]];10 8;10;30", "", ["split-request refuse"]),
        ("player_cards;dealer_cards;bet;net\n[[8, K], [8, 9]];A K;10;-20", "hole_card = false", ["natural-outcome 10.00"]),
        ("player_cards;dealer_cards;bet;net\n[[8, K], [8, 9]];10 7;10;20", "", ["compare-totals push"]),
        ("player_cards,dealer_cards,actions,bet,perfect_pairs,net\n9H 9D,10S 7S,S,10,5,40", 'base = "h17"', ["perfect-pairs 60.00"]),
        ("player_cards,dealer_cards,actions,bet,perfect_pairs,net\n9H 9D,10S 7S,S,10,5,71", 'base = "h17"', ["plain-win 10.00", "perfect-pairs 60.00"]),
        ("player_cards,dealer_cards,actions,bet,net\nA 7,10 7,R,10,-10", 'surrender = "none"', ["surrender-half 5.00", "surrender-request refuse"]),
    ],
)  # fmt: skip
def test_logs_with_more_or_less_in_them(log, rules, said):
    audit = audited(log, rules)
    assert [f"{one.skill} {one.expected}" for one in dealt_again(audit.findings, 2)] == said
    with Store.open() as store:
        plan = Plan(mode="floor", findings=audit.findings)
        run = start(store, store.get_or_add_trainee("Ada"), audit.house, plan)
        assert [one.correct for one in sit(run, perfect)] == [True] * 3 * len(said)


def test_a_needless_draw_is_dealt_again_from_before_the_draw():
    [question] = replays("player_cards,dealer_cards,bet,net\nK 6 K,10 2 9,10,-10", strict=True)
    assert (question.fields["dealer_cards"], question.expected) == ("10 2", "stand")


def test_cards_are_made_up_for_a_log_of_totals_and_the_felt_says_so():
    log = "player_total,dealer_total,bet,net\n19,19,10,10\nBJ,20,25,30\n24,22,10,10\n18,16,10,10"
    asked = replays(log)
    assert [one.expected for one in asked] == ["push", "37.50", "take", "hit"]
    assert [referee.count(one.scene.dealer)[0] for one in asked] == [19, 20, 22, 16]
    assert [referee.count(one.scene.seats[0].hands[0].cards)[0] for one in asked] == [19, 21, 24, 18]  # fmt: skip
    assert {one.scene.caption for one in asked} == {MADE_UP}


@pytest.mark.parametrize("seed", range(8))
def test_every_error_of_a_simulated_floor_is_dealt_again_with_the_right_key(seed):
    rules = random_house(Random(seed))
    findings = audited(simulated(120, rules, error_rate=0.3, seed=seed), rules).findings
    errors = [finding for finding in findings if finding.is_dealer_error]
    assert len(errors) > 20 and all(map(can_drill, errors))
    for question in dealt_again(errors, 2):
        assert question.expected == referee.answer(question), question.fields
        assert question.grade(perfect(question)).correct


@pytest.mark.parametrize("name", GAMES)
def test_every_error_in_each_game_is_dealt_again_and_followed_by_its_like(name):
    rules = load_house(name)
    findings = audited(simulated(45, rules, error_rate=0.6), rules).findings
    errors = [finding for finding in findings if finding.is_dealer_error]
    assert len(errors) > 20 and all(map(can_drill, errors))
    with Store.open() as store:
        plan = Plan(mode="floor", findings=errors, seed=1)
        results = sit(
            start(store, store.get_or_add_trainee("Ada"), rules, plan),
            perfect,
            most=len(errors) + 20,
        )
    for question, *_ in results:
        assert question.expected == referee.answer(question), question.fields


def test_the_summary_counts_the_errors_that_could_not_be_dealt():
    audit = audited("player_total,dealer_total,actions,bet,net\n19,18,P S,10,-10\n19,18,S,10,-10")
    with Store.open() as store:
        plan = Plan(mode="floor", findings=audit.findings)
        run = start(store, store.get_or_add_trainee("Ada"), audit.house, plan)
        assert len(sit(run, perfect)) == 3
        assert run.finish().headline.endswith("The log has too few cards to deal 1 error.")


def test_a_fault_in_the_record_is_no_dealers_error():
    [finding] = audited("player_cards,dealer_cards,bet,net\n10 14,10 8,10,10").findings
    assert not can_drill(finding)
    with Store.open() as store, pytest.raises(UpcardError, match="none of these findings"):
        start(store, store.get_or_add_trainee("Ada"), house(), Plan(mode="floor", findings=[finding]))  # fmt: skip


@pytest.mark.parametrize(
    ("log", "dealer", "said"),
    [
        (LOG, "Nobody", "no row is for dealer Nobody; the dealers are Yolanda, Zebedee"),
        (LOG.replace("S,20,20", "S,20,0"), "Yolanda", "nothing to drill: no error by dealer Yolanda in 1 checked row"),
        ("player_total,dealer_total,actions,bet,net\n19,18,P S,10,-10", None, "the log has too few of the cards to deal the 1 error"),
        ("player_cards,dealer_cards,bet,net" + "\nA K,10 8,25,30" * 40, None, "the rules seem to differ from the house"),
    ],
)  # fmt: skip
def test_with_nothing_to_drill_the_message_says_why(tmp_path, log, dealer, said):
    (path := tmp_path / "log.csv").write_text(log)
    with pytest.raises(UpcardError, match=said):
        dealer_errors(path, house(), dealer)


def test_a_log_can_be_read_through_a_layout(tmp_path):
    (log := tmp_path / "log.csv").write_text("a,b,c,d\nA K,10 8,25,25")
    columns = 'player_cards = "a"\ndealer_cards = "b"\nbet = "c"\nnet = "d"'
    (layout := tmp_path / "layout.toml").write_text(f'amounts = "net"\n[columns]\n{columns}')
    assert [one.cause for one in dealer_errors(log, house(), None, layout)] == ["natural-paid-even"]


def test_a_remembered_house_that_does_not_fit_the_log_drills_nothing():
    launch = Launch(Plan(mode="floor"), log=ROOT / "data" / "errors.csv", dealer="D02")
    with pytest.raises(UpcardError, match="name the log's house with --house"):
        launch.first_plan(load_house("six-five"))
    assert len(launch.first_plan(load_house("classic")).findings) == 6
    assert launch.with_files("six-five", None).first_plan(load_house("six-five")).findings
