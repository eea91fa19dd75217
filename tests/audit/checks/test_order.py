"""The order of a round's events, and of the cards in a shoe."""

from datetime import datetime, timedelta
from itertools import chain

import pytest

from audit.checks.deck_order import order_of
from audit.checks.order import Habit, habit_of, order_faults
from audit.checks.shoes import Held, ShoeRound, ShoeWatch, is_the_logs_habit, may_be_in_order
from audit.reading.origins import Did, Step, Trail
from blackjack.actions import Action
from blackjack.cards import DECK, card, cards
from tests.houses import house

CLASSIC, NO_HOLE, SWITCH = house(), house(hole_card=False), house(base="switch")
NOON = datetime(2026, 1, 5, 12)


def trail(events, in_order=True):
    """`b1` is a bet at seat 1, `c1` a card, `s1` a stand and `n1` no insurance. `c` is the dealer's."""
    kinds = {"b": {"wager": "hand"}, "s": {"action": Action.STAND}, "n": {"action": Action.DECLINE}}
    did = {"b": Did.BET, "c": Did.CARD}
    steps = (
        Step(did.get(event[0], Did.DECISION), line, event[1:] or None, **kinds.get(event[0], {}))
        for line, event in enumerate(events.split(), start=1)
    )
    return Trail(1, "", tuple(steps), in_order, None)


@pytest.mark.parametrize(
    ("events", "rules", "found"),
    [
        ("b1 b2", CLASSIC, []),
        ("b1 c1 b1 b1 c c1 c", CLASSIC, ["3 late-bet"]),
        ("b1 c1 b2 c c1 c", CLASSIC, ["3 late-bet"]),
        ("b1 b2 c1 c c1 c", CLASSIC, ["4 wrong-deal-order"]),
        ("b1 n2 c1 c c1 c", CLASSIC, []),
        ("b1 c1 c1 c c", CLASSIC, ["3 wrong-deal-order"]),
        ("b1 b2 c1 c2 c c2 c1 c", CLASSIC, ["6 wrong-deal-order"]),
        ("b1 c1 c c1 c1 s1 c", CLASSIC, []),
        ("b1 bx cx c1 c cx c1 c", CLASSIC, []),
        ("b1001 b1002 c1002 c1001 c", CLASSIC, []),
        ("b1 c1 c c1 c c c1", CLASSIC, ["6 wrong-deal-order"]),
        ("b1 c1 c c1 c c s1", CLASSIC, ["6 wrong-deal-order"]),
        ("b1 c1 c c1 c c n1", CLASSIC, []),
        ("b1 c1 c c1 c s1", CLASSIC, []),
        ("b1 c1 c c1 c s1", NO_HOLE, ["5 wrong-deal-order"]),
    ],
)
def test_the_event_that_is_out_of_turn(events, rules, found):
    faults = order_faults(trail(events), rules, Habit.USUAL)
    assert [f"{step.line} {fault.code}" for step, fault in faults] == found


def test_events_in_no_known_order_accuse_nobody():
    assert order_faults(trail("c1 b1 c1 c c", in_order=False), CLASSIC, Habit.USUAL) == []


@pytest.mark.parametrize(
    ("usual", "reverse", "other", "unordered", "habit"),
    [
        (0, 0, 4, 1, Habit.USUAL),
        (0, 0, 5, 0, Habit.OTHER),
        (3, 0, 3, 0, Habit.USUAL),
        (4, 0, 3, 0, Habit.USUAL),
        (0, 5, 0, 0, Habit.SEATS_REVERSED),
        (1, 5, 0, 0, Habit.OTHER),
    ],
)
def test_an_order_that_most_rounds_keep_is_the_logs(usual, reverse, other, unordered, habit):
    rounds = [trail("c1 c2 c c1 c2")] * usual + [trail("c2 c1 c c2 c1")] * reverse
    rounds += [trail("c c1 c2 c1 c2")] * other + [trail("c c1", in_order=False)] * unordered
    assert habit_of((one, CLASSIC) for one in rounds) is habit


@pytest.mark.parametrize(
    ("first", "second", "follows"),
    [
        ("5S", "6S", True), ("5S", "4S", True), ("2S", "AS", True), ("5S", "6H", False), ("5S", "7S", False),
        ("KS", "AH", True), ("KS", "KH", True), ("KS", "AS", False), ("KS", "2H", False), ("KS", "QH", False),
        ("5", "6H", True), ("5S", "?", False),
    ],
)  # fmt: skip
def test_which_cards_lie_together_in_a_new_deck(first, second, follows):
    assert order_of(DECK).follows(card(first), card(second)) == follows


@pytest.mark.parametrize(
    ("run", "chance"),
    [
        ("5S 6S 7S", 2 / 52 * 1 / 52),
        ("5S 6S ? 8S", 2 / 52 * 1 / 52),
        ("5 6 7", 8 / 52 * 4 / 52),
        ("8 9 10", 8 / 52 * 16 / 52),
        ("JS QS KS AH 2H", 2 / 52 * 1 / 52 * 6 / 52 * 1 / 52),
        ("QS KS KH QH", 2 / 52 * 6 / 52 * 1 / 52),
    ],
)
def test_the_chance_that_shuffled_cards_go_on_as_a_run_did(run, chance):
    runs = order_of(DECK).extended({}, cards(run)).values()
    assert min(one.chance for one in runs) == pytest.approx(chance)


def dealt(hands, dealer, number=1, minutes=None, *, switched=None):
    """Each of `hands` is a seat and its cards, as in `1:5S 7S`."""
    parts = (hand.split(":") for hand in hands.split(","))
    rows = tuple(
        Held(10 * number + at, seat, (cards(own),), seat == switched)
        for at, (seat, own) in enumerate(parts)
    )
    when = None if minutes is None else NOON + timedelta(minutes=minutes)
    return ShoeRound(rows, cards(dealer), number, when)


def as_events(text):
    events = tuple((one, 100 + at) for at, one in enumerate(cards(text)))
    return dealt("1:", "")._replace(events=events)


def found(rounds, rules=CLASSIC, name="1", numbered=True):
    watch = ShoeWatch(rules, name, numbered)
    return [f"{one.event or one.row} {one.fault.code}" for one in chain(*map(watch.add, rounds))]


@pytest.mark.parametrize(
    ("round_", "rules"),
    [
        pytest.param(dealt("1:2S 4S 6S 7S", "3S 5S 8S"), CLASSIC, id="one seat"),
        pytest.param(dealt("1:2S 4S 6S 7S", "5S 3S 8S"), CLASSIC, id="the up card first"),
        pytest.param(dealt("1:2S 5S 8S,2:3S 6S", "4S 7S"), CLASSIC, id="two seats"),
        pytest.param(dealt(":2S 5S 8S,:3S 6S", "4S 7S"), CLASSIC, id="no seats"),
        pytest.param(dealt("1:2S 4S 6S 7S,1 behind:2S 4S 6S 7S", "3S 5S 8S"), CLASSIC, id="a bet behind"),
        pytest.param(dealt("1:2S 4S 5S 6S", "3S 7S 8S"), NO_HOLE, id="no hole card"),
        pytest.param(dealt("1:2S 5S 8S,1:3S 6S", "4S 7S"), SWITCH, id="Switch"),
        pytest.param(dealt("1:2S 8S,1:3S 7S,2:4S 9S,2:5S 10S", "6S JS", switched="1"), SWITCH, id="switched"),
    ],
)  # fmt: skip
def test_seven_cards_are_put_back_in_the_order_of_the_deal(round_, rules):
    assert found([round_], rules) == ["10 unshuffled-cards"]


def test_a_split_is_put_back_in_the_order_of_the_deal():
    # With no suits it takes the draws too: 10 J Q K, then K Q J and on down to the 5.
    round_ = dealt("1:10 K,2a:J 9,2b:Q 8 7,3:Q J 6 5", "K 10")
    assert found([round_]) == ["10 unshuffled-cards"]


def test_a_run_among_events_is_reported_at_its_last_card():
    assert found([as_events("9D 2S 3S 4S 5S 6S 7S 8S")]) == ["107 unshuffled-cards"]


@pytest.mark.parametrize(
    ("round_", "kept"),
    [
        (as_events("AS 2S 3S 9D"), True),
        (as_events("AS 2S 9D 3S"), False),
        (dealt("1:AS 3S", "2S 4S"), True),
        (dealt("1:9D 3S", "2S 4S"), False),
        (dealt("1:AS 3S", "2S 9D"), False),
        (dealt("1:AS 5S", "2S 6S"), False),
        (dealt("1:2S 5S,2:3S 9H,3:9D JC", "4S 10H"), True),
        (dealt("1:9D 5S,2:JC 6S,3:3S 9H", "4S 10H"), True),
        (dealt("1:9D 5S,2:JC 2D,3:3S 9H", "4S 10H"), False),
        (dealt("1:9D 5S,2:? 2D,3:3S 9H", "4S 10H"), True),
        (dealt("1:9D 5S,2:JC ?,3:3S 9H", "4S 10H"), True),
        (dealt("1:9D 5S,2:JC 2D ?,3:3S 9H", "4S 10H"), False),
    ],
)
def test_a_round_is_searched_only_if_its_first_cards_are_in_order(round_, kept):
    assert may_be_in_order(round_, CLASSIC) == kept


FIRST_FOUR, NEXT_FOUR = ("1:AS 3S", "2S 4S"), ("1:5S 7S", "6S 8S")
RUN = "1:2S 4S 6S 7S", "3S 5S 8S"


@pytest.mark.parametrize(
    ("rounds", "name", "lines"),
    [
        pytest.param([dealt(*FIRST_FOUR), dealt(*NEXT_FOUR, 2)], "1", [20], id="over two rounds"),
        pytest.param([dealt(*FIRST_FOUR), dealt(*NEXT_FOUR, 150)], "1", [], id="far apart"),
        pytest.param([dealt(*FIRST_FOUR, 1, 0), dealt(*NEXT_FOUR, 150, 0.1)], "1", [1500], id="near in time"),
        pytest.param([dealt(*RUN), dealt(*RUN, 90)], "1", [10], id="once a shoe"),
        pytest.param([dealt(*RUN), dealt(*RUN, 79)], None, [10], id="while a shoe could last"),
        pytest.param([dealt(*RUN), dealt(*RUN, 80)], None, [10, 800], id="past that"),
        pytest.param([dealt(*RUN, 1, 0), dealt(*RUN, 2, 181)], "1", [10, 20], id="after a long pause"),
    ],
)  # fmt: skip
def test_runs_across_rounds(rounds, name, lines):
    assert found(rounds, name=name) == [f"{line} unshuffled-cards" for line in lines]


KING, AGAIN = ("1:KS 9H", "5D 8C"), ("1:2D 7H,2:KS 9D", "JD 4C")


@pytest.mark.parametrize(
    ("rounds", "how", "lines"),
    [
        pytest.param([dealt(*KING), dealt(*AGAIN, 2), dealt(*KING, 3)], {}, [21], id="once, where it came"),
        pytest.param([dealt(*KING), dealt(*AGAIN, 2)], {"name": None}, [], id="no shoe named"),
        pytest.param([dealt(*KING, 1, 0), dealt(*AGAIN, 2, 180)], {}, [21], id="a pause of three hours"),
        pytest.param([dealt(*KING, 1, 0), dealt("1:? ?", "?", 2), dealt(*AGAIN, 3, 181)], {}, [], id="a longer pause"),
        pytest.param([dealt(*KING), dealt("1:2D 7H", "5D 8C", 2)], {}, [20], id="the dealer's card"),
        pytest.param([dealt(*KING), dealt("1:2D 7H", "5D 8C", 2)], {"numbered": False}, [], id="rows of one round"),
        pytest.param([dealt("1:? ?", "? ?", at) for at in range(20)], {}, [], id="cards not seen"),
        pytest.param([dealt("1:KS KS", "5D 8C")], {}, [], id="within one round"),
        pytest.param([as_events("KS 9H"), as_events("2D KS")], {}, [101], id="among events"),
    ],
)  # fmt: skip
def test_a_card_too_many_for_one_deck(rounds, how, lines):
    assert found(rounds, house(decks=1), **how) == [f"{line} impossible-shoe" for line in lines]


@pytest.mark.parametrize(
    ("shoes", "too_many", "overfull", "habit"),
    [(5, 3, 0, True), (5, 2, 0, False), (6, 3, 0, False), (4, 4, 0, False), (4, 3, 3, True), (4, 3, 2, False), (3, 2, 1, False)],
)  # fmt: skip
def test_most_of_five_shoes_or_most_overfull_are_the_logs_habit(shoes, too_many, overfull, habit):
    assert is_the_logs_habit(shoes, too_many, overfull) == habit
