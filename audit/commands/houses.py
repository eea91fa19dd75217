"""`upcard houses`: the built-in houses, a house as a file, and its side bets' edges."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

import click

from blackjack.house import House
from blackjack.house_file import BUILT_IN, load_house, toml_value
from blackjack.house_warnings import house_warnings, percent
from blackjack.money import odds_text
from blackjack.side_bets import side_bet
from blackjack.side_bets.edges import assumption, house_edge, line_chances
from blackjack.unknown import Unknown
from support.errors import UpcardError


def listing() -> Iterator[str]:
    for name in BUILT_IN:
        yield click.wrap_text(f"{load_house(name).summary()}.", 79, f"{name:17}", " " * 17)


def of_table(house: House, table: str, source: str) -> House:
    if (rules := house.at_table(table)) is house:
        tables = ", ".join(name for name, _ in house.tables) or "none"
        raise UpcardError(f"{source}: there is no [tables.{toml_value(table)}] (it has {tables})")
    return rules


def edges(house: House) -> Iterator[str]:
    for rules in _with_own_odds(house):
        yield f"{rules.name}: {rules.shoe}"
        if not rules.side_bets:
            yield "  No side bets. To offer one, add a section such as [side_bets.perfect_pairs]."
        for name, _ in rules.side_bets:
            yield ""
            yield from _edge(name, rules)
        yield ""


def warnings(house: House, source: str) -> Iterator[str]:
    said = set()
    for rules in _with_own_odds(house):
        for warning in house_warnings(rules):
            if warning not in said:
                said.add(warning)
                where = source if rules is house else f"{source}: {rules.name}"
                yield f"warning: {where}: {warning}"


def _with_own_odds(house: House) -> list[House]:
    """The house, and each of its tables and games that differs in more than its limits."""
    distinct: dict[House, House] = {}
    for rules in house.all_rules:
        distinct.setdefault(replace(rules.identity(), min_bet=None, max_bet=None, chips=()), rules)
    return list(distinct.values())


def _edge(name: str, house: House) -> Iterator[str]:
    heading = f"  {side_bet(name, house).title} ({name})"
    edge, chances = house_edge(name, house), line_chances(name, house)
    if isinstance(edge, Unknown):
        yield f"{heading}: no edge is given, as {edge.reason}"
    if isinstance(edge, Unknown) or isinstance(chances, Unknown):
        return
    yield ", ".join(
        filter(None, (f"{heading}: house edge {percent(edge, 4)}", assumption(name, house)))
    )
    odds = dict(house.pay_table(name) or ())
    width = max(len(line or "loses") for line in chances)
    for line, chance in chances.items():
        pays = odds_text(odds[line]) if line else ""
        figures = f"{pays:>7} {percent(chance, 4):>9}  {_one_in(chance)}"
        yield f"    {line or 'loses':{width}} {figures}".rstrip()


def _one_in(chance: Fraction) -> str:
    return f"1 in {round(1 / chance):,}" if 0 < chance < Fraction(1, 10) else ""
