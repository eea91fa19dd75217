"""House files that are refused with their key or line, and those that are written back."""

import pytest

from blackjack.house_file import house_from_toml, house_toml, load_house
from blackjack.toml_file import MAX_BYTES, SettingsError
from tests.houses import house


def bet(line, name="red", cards="first-two"):
    return f'[side_bets."{name}"]\ncards = "{cards}"\nlines = [{{ pays = 2, {line} }}]'


def bonus(keys):
    return f'bonus = [{{ name = "x", pays = 2, total = 21, {keys} }}]'


def bonuses(count):
    lines = (f'{{ name = "{n}", pays = 2, total = 21 }}' for n in range(count))
    return f"bonus = [{', '.join(lines)}]"


RED = 'name = "red", suits = "red"'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("free_double = 9", "free_double: expected a list"),
        ("free_double = [3]", "free_double: expected a list"),
        ("double_cards = 4", "double_cards: expected 2, 3"),
        ("decks = true", "found 'true'"),
        ('deal = "Sideways"', "found 'Sideways'"),
        ("[side_bets.perfect_pairs]\nperfect = false\ncoloured = false\nmixed = false", "no line pays"),
        ('[shifts]\n" " = "06:00"', "needs a name"),
        ('[shifts]\n"a\\nb" = "06:00"', "needs a name"),
        ('[shifts]\nday = "06:00"\nswing = "6:00"', "same time as day"),
        (bet('name = "a", match_up = 1'), "match_up: expected"),
        (bet('name = "a", match_up = [1, 0, 0]'), "match_up: expected"),
        (bet('name = "a", match_up = [1, true]'), "match_up: expected"),
        (bet('name = "a", match_up = [1, -1]'), "match_up: expected"),
        (bet('name = "a", match_up = [1, 0]', cards="dealer"), "compares the player's cards"),
        (bet('name = "a", ranks = ""'), "at least one rank"),
        (bet('name = "title", suits = "red"'), "a key of the section"),
        (bet(RED, "red or black"), "up to 40 letters"),
        (bet(RED, "red_net"), "does not end in _net"),
        ("[side_bets.red]\nlines = []", "no line pays"),
        ("bonus = 21", "expected lines"),
        ("bonus = [21]", "expected lines"),
        (bonuses(65), "more than 64 lines"),
        (bonus("prizes = 5"), "prizes: expected pairs"),
        (bonus("prizes = [[5, 1000], 25]"), "prizes: expected pairs"),
        (bonus("prizes = [[5, 1000, 25]]"), "prizes: expected pairs"),
        ('name = """open', "house: not valid TOML"),
        ("decks = 6\ndeal = face-up\nmax_hands = 4", "house:2: .* in 'deal = face-up'; text and odds need"),
        ("decks = 6\nround_to = 1e-2000", "house:2: the number 1e-2000 is out of range"),
        (f"decks = {'[' * 40}{']' * 40}", "too long or too deep"),
        (f"decks = -1{'0' * 1001}", "too long or too deep"),
    ],
    ids=lambda text: ascii(text[:40]),
)  # fmt: skip
def test_a_slip_is_refused_with_its_place(text, said):
    with pytest.raises(SettingsError, match=said):
        house_from_toml(text)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        pytest.param(b"#" * (MAX_BYTES + 1), "over 1 MiB", id="too large"),
        pytest.param(b"\ndecks = 6\nname = '\xe9'", "own.toml:3: not UTF-8", id="not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_is_refused(tmp_path, content, said):
    (path := tmp_path / "own.toml").write_bytes(content)
    with pytest.raises(SettingsError, match=said):
        load_house(path)


def test_values_are_taken_as_people_write_them():
    assert house(free_split="t, k").free_split == ("10", "K")
    assert house(free_double=tuple(range(4, 21))).free_double == tuple(range(4, 21))
    assert len(house_from_toml(bonuses(64)).bonus) == 64
    assert house_from_toml(bonus('suits = "Color"')).bonus[0].pattern.suits == "colour"
    assert house_from_toml('bonus = [{ name = "x", pays = 2, natural = true }]').bonus
    assert house_from_toml('[shifts]\nswing = "14:30"').shifts == (("swing", 14 * 60 + 30),)


def test_a_house_keeps_the_shifts_of_its_base(tmp_path):
    (tmp_path / "floor.toml").write_text('[shifts]\nday = "06:00"', "utf-8")
    (tmp_path / "own.toml").write_text('base = "floor.toml"', "utf-8")
    assert load_house(tmp_path / "own.toml").shifts == (("day", 6 * 60),)


def test_a_bet_that_is_defined_anew_keeps_none_of_its_bases_odds(tmp_path):
    (tmp_path / "floor.toml").write_text("[side_bets.perfect_pairs]\nmixed = 9", "utf-8")
    lines = '{ name = "perfect", suits = "same", pays = 2 }, { name = "mixed", shape = "pair", pays = 3 }'
    own = f'[side_bets.perfect_pairs]\ncards = "first-two"\nlines = [{lines}]\nperfect = 4'
    (tmp_path / "own.toml").write_text(f'base = "floor.toml"\n{own}', "utf-8")
    paying = load_house(tmp_path / "own.toml").pay_table("perfect_pairs")
    assert paying == (("perfect", 4), ("mixed", 3))


def test_only_a_tables_or_a_games_keys_count_as_stated():
    rules = house_from_toml("decks = 2\n[tables.A]\ndecks = 2")
    assert (rules.stated, rules.at_table("A").stated) == (set(), {"decks"})
    plain = house_from_toml('decks = 2\n[tables.A]\nname = "house, table A"').at_table("A")
    assert len({plain, rules.at_table("A")}) == 1


OWN_BET = """[side_bets.red]
title = "Red or Dead"
about = "Paid before play."
lines = [
  { name = "sevens", title = "two sevens", cards = "first-two", ranks = "7 7", pays = 25 },
  { name = "red", cards = "first-two", total = 20, suits = "red", pays = "5:2" },
]
"""


def test_a_stored_house_keeps_its_text():
    text = house_toml(
        house_from_toml(f"name = 'The \"Café\"'\n[side_bets.perfect_pairs]\n{OWN_BET}")
    )
    assert text.startswith('name = "The \\"Café\\""\ndecks = 6\n')
    assert text.endswith(
        f"\n\n[side_bets.perfect_pairs]\nperfect = 25\ncoloured = 12\nmixed = 6\n\n{OWN_BET}"
    )
    assert "[shifts]" not in text
    assert "ties" not in text
    assert "about" not in house_toml(house_from_toml(bet(RED)))
    assert 'ties = "push"' in house_toml(house(), every_key=True)
