"""`upcard houses --edges`, its warnings, and a template for a house."""

from blackjack.house_file import load_house
from tests.audit.logs import command


def test_the_edges_of_a_games_side_bets():
    printed = command("houses", "spanish-21", "--edges").stdout
    assert "Match the Dealer (match_the_dealer): house edge 3.0555%" in printed
    assert "No side bets" in command("houses", "classic", "--edges").stdout
    assert command("houses", "--edges").exit_code == 2


def test_a_table_whose_bet_favours_the_player_gets_a_warning(tmp_path):
    (path := tmp_path / "own.toml").write_text(
        "decks = 1\n[side_bets.royal_match]\nroyal = 10\nsuited = 3\n[tables.A]\ndecks = 6"
    )
    for flags in ([], ["--edges"]):
        result = command("houses", path, *flags)
        (warning,) = result.stderr.splitlines()
        assert result.exit_code == 0 and "table A" in warning and "loses 1.11%" in warning


def test_a_template_has_the_games_own_columns(tmp_path):
    command("template", path := tmp_path / "log.csv", "--house", "free-bet")
    assert {"hand", "free", "pot_of_gold"} < set(path.read_text().strip().split(","))
    assert command("template", tmp_path / "log.xlsx", "--house", "switch").exit_code == 0


def test_one_tables_rules_make_a_house_of_their_own(tmp_path):
    (path := tmp_path / "own.toml").write_text('decks = 2\n[tables."FB 1"]\nbase = "free-bet"')
    command("houses", path, "--table", "fb 1", "--out", out := tmp_path / "one.toml")
    assert load_house(out).identity() == load_house("free-bet").identity()
    result = command("houses", path, "--table", "BJ 2")
    assert result.exit_code == 2 and 'no [tables."BJ 2"] (it has FB 1)' in result.stderr
