"""What is allowed in a house file but is probably a slip."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product

from blackjack.cards import RANKS, Cards
from blackjack.chances import draws, in_order, ranks_in_shoe, suitings
from blackjack.hand import TWENTY_ONE, standings, total
from blackjack.house import House
from blackjack.patterns import Facts
from blackjack.side_bets import fits_the_game, side_bet
from blackjack.side_bets.edges import house_edge, line_chances
from blackjack.unknown import Unknown


def percent(share: Fraction, places: int) -> str:
    whole, part = divmod(round(abs(share) * 100 * 10**places), 10**places)
    return f"{'-' if share < 0 else ''}{whole}.{part:0{places}}%"


def house_warnings(house: House) -> Iterator[str]:
    """For the house's own rules, and not those of its tables. It may take a second or two."""
    for name, _ in house.side_bets:
        yield from side_bet_warnings(name, house)
    for name in _bonuses_never_paid(house):
        yield f"bonus {name!r} can never pay: no hand reaches it before an earlier line or a stop"
    checked = house.hole_card and house.checks_under != "ace"
    if house.bonus_beats_natural and not house.bonuses:
        yield "bonus_beats_natural changes nothing, as the house has no bonus"
    elif house.bonus_beats_natural and checked:
        yield "bonus_beats_natural changes little, as a dealer's blackjack is found before play"


def side_bet_warnings(name: str, house: House) -> Iterator[str]:
    bet, chances = side_bet(name, house), line_chances(name, house)
    if not fits_the_game(bet, house):
        yield f"side_bets.{name} can never pay: this game does not deal the cards that it looks at"
        return
    if isinstance(chances, Unknown):
        return
    for line, chance in chances.items():
        if line is not None and not chance:
            yield (
                f"side_bets.{name}: line {line!r} can never pay: with {house.shoe} no deal makes"
                " it, or an earlier line takes every deal that does"
            )
    edge = house_edge(name, house)
    if not isinstance(edge, Unknown) and edge < 0:
        yield (
            f"side_bets.{name} favours the player: with {house.shoe} the house loses"
            f" {percent(-edge, 2)} of each stake"
        )


def _bonuses_never_paid(house: House) -> list[str]:
    unpaid = dict.fromkeys(line.name for line in house.bonus)
    rounds = [
        Facts((up,), dealer_natural=natural)
        for up, natural in product(RANKS, (False, True))
        if not natural or up in ("A", *RANKS[9:])
    ]
    for split in (False, True):
        for hand, doubled in _hands_reached(house, split) if unpaid else ():
            if not any(way.bonuses for way in standings(hand, house, split, doubled, False)):
                continue
            for cards, _ in suitings(hand, house):
                made = standings(cards, house, split, doubled, False)[0]
                for facts in rounds if any(line.name in unpaid for line in made.bonuses) else ():
                    known = facts._replace(natural=made.natural)
                    paid = (line.name for line in made.bonuses if line.pattern.fits_round(known))
                    unpaid.pop(next(paid, ""), None)
            if not unpaid:
                break
    return list(unpaid)


def _hands_reached(house: House, split: bool) -> Iterator[tuple[Cards, bool]]:
    """Each hand of ranks that a player can come to hold, and whether its last card was doubled."""
    shoe = ranks_in_shoe(house)
    going: list[Cards] = [(card,) for card in shoe]
    while going:
        longer = dict.fromkeys(
            in_order((*hand, card)) for hand in going for card, _ in draws(shoe, hand)
        )
        going = []
        for hand in longer:
            if total(hand).bust:
                continue
            yield hand, False
            if len(hand) > 2:
                yield hand, True
            won = all(way.won for way in standings(hand, house, split, False, False))
            if total(hand).points < TWENTY_ONE and not won:
                going.append(hand)
