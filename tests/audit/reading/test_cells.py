"""Whatever the text, a cell gives a value or a clear error; and what is written reads back."""

import contextlib
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from audit.reading.amount_cells import read_amount, read_net, read_stake
from audit.reading.card_cells import CardStyle
from audit.reading.cells import CellError, FileRefused, read_text
from audit.reading.fields import FIELDS, fields_named
from audit.reading.hand_cells import read_hands
from audit.reading.header import find_header
from audit.reading.layout import Layout
from audit.reading.money_cells import read_paid, read_staked
from audit.reading.source import Block
from audit.reading.time_cells import read_time
from audit.reading.word_cells import read_actions, read_results, read_totals
from blackjack.actions import Action
from blackjack.cards import DECK, Card, cards, cards_text
from blackjack.hand import Call
from blackjack.money import Money, money
from support.errors import UpcardError

PIECES = [*"0123456789AKQJTSHDPe♠ТК²٣ ,.;:-/+()[]?$'\"\t\n\0", "10", "Jul", "soft", "pm", "2026-"]
ANY_TEXT = st.text() | st.lists(st.sampled_from(PIECES), max_size=14).map("".join)


@settings(max_examples=500)
@given(ANY_TEXT, st.builds(CardStyle), st.sampled_from([None, ".", ","]))
def test_any_text_gives_a_value_or_a_clear_error(text, style, mark):
    readers = [
        (lambda: [card for hand in read_hands(text, style) for card in hand.cards], Card),
        (lambda: [read_paid(text, mark).amount, *read_staked(text, mark).amounts], Money | None),
        (lambda: [read_net(text, mark), read_stake(text, mark)], Money | None),
        (lambda: [action for hand in read_actions(text, {}) for action in hand], Action),
        (lambda: read_results(text, {}), str | None),
        (lambda: read_totals(text), Call | None),
        (lambda: [read_time(text, "day-first"), read_time(text, None)], datetime | None),
        (lambda: [read_text(text)], str | None),
    ]
    for read, kind in readers:
        with contextlib.suppress(CellError, FileRefused):
            assert all(isinstance(value, kind) for value in read())


@given(st.lists(ANY_TEXT, min_size=1, max_size=5))
def test_any_lines_give_a_header_or_a_clear_error(lines):
    text = "\n".join(lines).replace("\r", "\n")
    with contextlib.suppress(UpcardError):
        assert 1 <= find_header("log", Block(1, text), Layout()).line <= text.count("\n") + 1


@given(st.permutations(FIELDS), st.sampled_from(",;\t|"), st.sampled_from([str.upper, str.title]))
def test_headers_read_back(fields, separator, case):
    line = separator.join(f" {case(field.replace('_', ' '))}" for field in fields)
    header = find_header("log", Block(1, f"A title\n{line}\n"), Layout())
    assert (header.line, header.separator) == (2, separator)
    assert all(fields_named(name)[f] == 0 for name, f in zip(header.names, fields, strict=True))


@given(
    st.lists(st.sampled_from(DECK), min_size=1, max_size=12),
    st.sampled_from([" ", ",", ", ", "-", "/", ""]),
    st.sampled_from([str.upper, str.lower]),
)
def test_cards_read_back(hand, between, case):
    (read,) = read_hands(case(between.join(map(str, hand))), CardStyle())
    assert read.cards == tuple(hand)


@given(
    st.integers(-(10**14), 10**14).map(Money),
    st.sampled_from([",.", " .", "'.", ".,", " ,"]),
    st.sampled_from(["-{}", "({})", "{}-", "−${}", "-{} €"]),
)
def test_amounts_read_back(amount, marks, negative):
    text = abs(amount).shown().translate(str.maketrans(",.", marks))
    assert read_amount(negative.format(text) if amount < 0 else text, marks[1]) == amount


@given(st.lists(st.sampled_from(Action)))
def test_actions_read_back(actions):
    for written in (" ".join(actions), ", ".join(action.word for action in actions)):
        assert read_actions(written, {}) == (tuple(actions),)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2060, 1, 1)),
    st.sampled_from(["%Y-%m-%dT%H:%M:%S", "%d/%m/%Y %H:%M:%S", "%d %b %Y %I:%M:%S %p"]),
)
def test_times_read_back(when, form):
    assert read_time(when.strftime(form), "day-first") == when.replace(microsecond=0)


@pytest.mark.parametrize(
    ("cell", "hand"),
    [("Т 6", "A 6"), ("T 6", "10 6"), ("K **", "K ?"), ("В Д К", "J Q K"), ("1 11", "A A")],
)
def test_cards(cell, hand):
    assert cards_text(read_hands(cell, CardStyle())[0].cards) == cards_text(cards(hand))


def test_whole_words_come_before_joined_letters():
    assert read_actions("SP", {}) == ((Action.SPLIT,),)
    assert read_actions("HHS", {}) == ((Action.HIT, Action.HIT, Action.STAND),)
    assert read_results("P", {}) == ("push",)
    for unclear in "BD":
        with pytest.raises(CellError, match=r"\[words.result\]"):
            read_results(unclear, {})


def test_a_blank_is_never_zero_and_a_dash_is_only_in_a_net():
    assert [read_net("", "."), read_net("n/a", "."), read_stake("-", ".")] == [None] * 3
    assert read_net("-", ".") == money(0)


def test_day_and_month_are_never_guessed_and_ids_stay_text():
    assert read_time("01/05/2026 18:00", None) is None
    assert read_text(" 007 ") == "007"
