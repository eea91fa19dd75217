"""Houses that mix the variants' rules at random."""

from blackjack.house_file import GAMES
from blackjack.toml_file import SettingsError
from tests.houses import CHOICES, house

GAME_CHOICES = CHOICES | {
    "base": GAMES,
    "deck": ["standard", "spanish"],
    "dealer_22": ["bust", "push"],
    "ties": ["push", "lose"],
    "natural_tie": ["push", "win"],
    "charlie": ["none", 5, 6],
    "bonus_beats_natural": [True, False],
    "double_cards": [2, 3, "any"],
    "max_doubles": [1, 2, 3],
    "doubled_ace_is_one": [True, False],
    "rescue": ["none", "original", "half"],
    "surrender_any_time": [True, False],
    "surrender_against": [("A",), ("9", "10", "K")],
    "free_double": [(), (10, 11)],
    "free_split": [(), ("8", "A"), ("8", "K")],
    "switch": [True, False],
    "switched_natural": [True, False],
    "dealer_exposed": [True, False],
    "up_card_dealt": ["first", "second"],
    "naturals_paid": ["in-turn", "at-once"],
    "checks_under": ["ace-and-ten", "ace"],
}


def random_game(rng):
    """A built-in game with a third of its keys changed."""
    while True:
        keys = [key for key in GAME_CHOICES if key == "base" or rng.random() < 1 / 3]
        try:
            return house(**{key: rng.choice(GAME_CHOICES[key]) for key in keys})
        except SettingsError:
            continue
