"""Houses for tests."""

from blackjack.house_file import house_from_toml, toml_value

CHOICES = {
    "decks": [1, 2, 6, 8],
    "deal": ["face-down", "face-up"],
    "hits_soft_17": [True, False],
    "blackjack_pays": ["3:2", "6:5", "1:1", "7:5", "2:1"],
    "round_to": ["0.01", "0.50", "1", "5"],
    "rounding": ["down", "up"],
    "hole_card": [True, False],
    "dealer_natural_takes": ["original", "bb+1", "obbo", "all"],
    "surrender": ["none", "late", "early", "early-except-ace"],
    "double_on": ["any", "9-11", "10-11"],
    "double_after_split": [True, False],
    "double_for_less": [True, False],
    "split_by": ["rank", "value"],
    "max_hands": [1, 2, 4, 8],
    "resplit_aces": [True, False],
    "hit_split_aces": [True, False],
    "insurance_for_less": [True, False],
    "even_money": [True, False],
    "min_bet": ["none", 10],
    "max_bet": ["none", 100],
    "base": ["classic", "h17"],
}
VARIANT_CHOICES = {"charlie": ["none", 5, 5, 6]}


def house_text(**keys):
    return "".join(f"{key} = {toml_value(value)}\n" for key, value in keys.items())


def house(**keys):
    """`classic` with these keys, as a house file would give them."""
    return house_from_toml(house_text(**keys))


def random_house(rng, variants=False):
    choices = CHOICES | VARIANT_CHOICES if variants else CHOICES
    return house(**{key: rng.choice(values) for key, values in choices.items()})
