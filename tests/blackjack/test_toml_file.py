import pytest

from blackjack.toml_file import SettingsError, parse_toml


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("min_bet = 1e99999999999999999999", "my.toml:2: the number 1e99999999999999999999 is out of range"),
        ("chips = [1, -1e-99999999999999999999]", "my.toml:2: the number -1e-9"),
        ("min_bet = 1e999999999", "my.toml:2: the number 1e999999999 is out of range"),
        ("decks = 0x" + "f" * 5000, "too long or too deep"),
        ("decks" + ".a" * 2000 + " = 1", "too long or too deep"),
    ],
    ids=["huge", "tiny", "large", "hexadecimal", "deep"],
)  # fmt: skip
def test_a_value_that_python_cannot_hold_or_print(line, message):
    with pytest.raises(SettingsError, match=message):
        parse_toml(f'name = "Mine"\n{line}\n', "my.toml")
