from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack.money import Money, either_way, money, odds_text, parse_odds, round_down, round_up


@pytest.mark.parametrize(
    ("written", "hundredths"),
    [("37.50", 3750), ("37.5", 3750), (25, 2500), ("-0.05", -5), (Decimal("2.500"), 250)],
)
def test_amounts(written, hundredths):
    assert money(written) == hundredths


@pytest.mark.parametrize("written", ["", "7,50", "1.005", "nan", "1e3", "٣"])
def test_what_is_no_amount(written):
    with pytest.raises(ValueError, match="not an amount"):
        money(written)


def test_a_float_is_never_money():
    with pytest.raises(TypeError):
        money(37.5)


@given(st.integers(-(10**14), 10**14))
def test_written_then_read(hundredths):
    assert money(str(Money(hundredths))) == money(Money(hundredths).short) == hundredths


def test_sums_stay_money():
    ten, half = money(10), money("0.50")
    made = [ten + half, ten - half, half * 3, 3 * half, -half, abs(-half), sum([ten, half])]
    assert list(map(str, made)) == ["10.50", "9.50", "1.50", "1.50", "-0.50", "0.50", "10.50"]


def test_shown():
    assert money("-1250").shown("$") == "-$1,250.00"
    assert (money(0).shown(), f"{money(5):>6}", money(100).short) == ("0.00", "  5.00", "100")


def test_down_is_towards_the_house_on_a_loss_too():
    assert round_down(Fraction(-375), money("0.50")) == money("-4")
    assert round_up(Fraction(-375), money("0.50")) == money("-3.50")
    assert either_way(Fraction(400), money("0.50")) == {money(4)}


def test_odds():
    assert [odds_text(parse_odds(text)) for text in ("3:2", "6 to 5", "14/10")] == [
        "3:2",
        "6:5",
        "7:5",
    ]
    for text in ("3:0", "0:1", "1.5"):
        with pytest.raises(ValueError, match="not odds"):
            parse_odds(text)


def test_a_plain_sum_is_money():
    assert str(sum([money("1.50"), money(2)], 100)) == "4.50"
