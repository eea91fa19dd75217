"""`upcard houses --edges`, its warnings, and a template for a house."""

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
