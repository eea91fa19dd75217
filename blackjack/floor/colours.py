"""The colours of chips, as most American casinos have them."""

from blackjack.house import House
from blackjack.money import money

COLOURS = {
    money("0.50"): "silver",
    money(1): "white",
    money("2.50"): "pink",
    money(5): "red",
    money(10): "blue",
    money(20): "yellow",
    money(25): "green",
    money(100): "black",
    money(500): "purple",
    money(1000): "orange",
}


def known_by_colour(house: House) -> bool:
    """Whether each of the house's chips has a colour of its own."""
    return all(chip in COLOURS for chip in house.chips)


def colour_rules(house: House) -> list[str]:
    if not known_by_colour(house):
        return []
    colours = ", ".join(f"{COLOURS[chip]} {chip.short}" for chip in house.chips)
    return [f"A dealer reads a bet by its colours: {colours}."]
