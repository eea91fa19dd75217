import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.house import CLASSIC
from blackjack.money import Money, money
from trainer.drills.answers import read_amount, read_call, read_chips, read_choice
from trainer.drills.question import Choice

CHOICES = Choice("h", "hit"), Choice("s", "stand")


@pytest.mark.parametrize(
    ("typed", "amount"),
    [
        *((text, "37.50") for text in ("37.5", "37,50", "$37.50", "37.50$", "€ 37,5", "37ю5", "３７.５")),
        *((text, "1250") for text in ("1250", "1,250", "1 250", "1,250.00", "1.250,00", "1250.")),
        (".5", "0.50"),
        ("0", "0"),
    ],
)  # fmt: skip
def test_the_spellings_of_an_amount(typed, amount):
    assert read_amount(typed) == money(amount)


@pytest.mark.parametrize(
    "typed", ["", ".", "$", "-5", "1.250", "37.505", "3 7", "1e3", "12,34,5", "nan", "9" * 9000]
)
def test_a_typo_is_no_amount(typed):
    assert read_amount(typed) is None


def test_the_houses_own_currency_may_be_typed():
    assert read_amount("37,50 руб", "руб") == read_amount("CHF 37.5", "CHF") == money("37.50")
    assert read_amount("15", "1") == money(15)


@pytest.mark.parametrize(
    ("typed", "call"),
    [
        ("17", "17"),
        *((text, "soft 17") for text in ("7/17", "17/7", "7 or 17", "7.17", "Soft 17", "s17", "17s", "ыщае 17")),
        ("hard 17", "hard 17"),
        ("24 bust", "24"),
        *((text, "bust") for text in ("bust", "B", "игые")),
        *((text, "BJ") for text in ("bj", "Black Jack", "ио")),
        *((text, "None") for text in ("", "1", "177", "7/18", "soft", "17 bust", "17.50", "x17")),
    ],
)  # fmt: skip
def test_the_spellings_of_a_total(typed, call):
    assert str(read_call(typed)) == call


def test_a_letter_key_works_in_either_case_and_on_a_russian_layout():
    assert [read_choice(key, CHOICES).label for key in "hHрРыs"] == ["hit"] * 4 + ["stand"] * 2
    assert read_choice("x", CHOICES) is read_choice("", CHOICES) is None


def test_chips_are_read_by_their_values():
    stack = tuple(map(money, ("25", "5", "5", "2.50")))
    assert read_chips("25 5 5 2.50", CLASSIC.chips) == stack
    assert read_chips("25 + 2 x 5 + 2,5", CLASSIC.chips) == stack
    for typed in ("", "20", "25 five", "x5", "0x5", "5000x5"):
        assert read_chips(typed, CLASSIC.chips) is None


@given(st.text() | st.text("0123456789.,/ $xsb+-"))
def test_any_text_is_read_or_refused(text):
    amount, call, chips = read_amount(text), read_call(text), read_chips(text, CLASSIC.chips)
    assert amount is None or read_amount(str(amount)) == amount
    assert call is None or read_call(str(call)) == call
    assert chips is None or set(chips) <= set(CLASSIC.chips)


@given(st.integers(0, 10**12))
def test_an_amount_is_read_back_however_it_is_shown(hundredths):
    amount = Money(hundredths)
    assert read_amount(amount.short) == read_amount(amount.shown("$")) == amount
