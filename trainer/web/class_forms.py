"""An instructor's changes to a class. The engine reads and checks every rule of the house."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple

from blackjack.house import House
from blackjack.house_file import BUILT_IN, house_from_toml, house_toml, load_house, toml_value
from blackjack.side_bets import built_in_side_bets
from blackjack.toml_file import parse_toml
from support.errors import UpcardError
from support.text import printable
from trainer.session.standard import CARD_MIX, EXAM_RANGES, USUAL_MIX, Standard
from trainer.store.records import MAX_NAME
from trainer.web.exchange import Exchange

_SOURCE = "The house"


class Rule(NamedTuple):
    key: str  # of a house file
    label: str
    options: tuple[str, ...] = ()  # suggestions, for a rule that is neither a flag nor free text


RULES = (
    Rule("name", "Name of the house"),
    Rule("decks", "Decks", tuple("12345678")),
    Rule("blackjack_pays", "Blackjack pays"),
    Rule("double_on", "Double on", ("any", "9-11", "10-11")),
    Rule("surrender", "Surrender", ("none", "late", "early", "early-except-ace")),
    Rule("max_hands", "Most hands after splits", tuple("12345678")),
    Rule("min_bet", "Least bet"),
    Rule("max_bet", "Most bet"),
    Rule("currency", "Currency sign"),
    Rule("hits_soft_17", "The dealer hits soft 17"),
    Rule("hole_card", "The dealer takes a hole card"),
    Rule("double_after_split", "Double after a split"),
    Rule("resplit_aces", "Aces may be split again"),
    Rule("hit_split_aces", "Split aces may be hit"),
    Rule("even_money", "Even money is offered"),
)
EXAM_LABELS = {
    "questions": "Questions",
    "level": "Level",
    "pass_accuracy": "Pass mark, % right",
    "pass_pace": "Time allowed, % of target",
}


def rule_values(house: House) -> dict[str, object]:
    return parse_toml(house_toml(house), _SOURCE)


def class_name(exchange: Exchange) -> str:
    name = " ".join(printable(exchange.field("name")).split())
    if not 0 < len(name) <= MAX_NAME:
        raise UpcardError(f"A class's name has 1 to {MAX_NAME} characters.")
    return name


def built_in_house(name: str) -> House:
    """Never a file: what is typed in a browser must not open one on the server."""
    if name not in BUILT_IN:
        raise UpcardError("Choose one of the houses listed.")
    return load_house(name)


def with_terms(exchange: Exchange, standard: Standard) -> Standard:
    numbers: dict[str, Any] = {
        key: exchange.number(key, label, *EXAM_RANGES[key]) or getattr(standard, key)
        for key, label in EXAM_LABELS.items()
    }
    floor, mix = "floor" in exchange.form, standard.mix
    if floor != standard.floor and mix in (USUAL_MIX, CARD_MIX):
        mix = USUAL_MIX if floor else CARD_MIX
    return dataclasses.replace(standard, name=class_name(exchange), floor=floor, mix=mix, **numbers)


def with_rules(exchange: Exchange, house: House) -> House:
    """The house's own file, with the lines and the side bets that the form covers written anew."""
    wanted = set(exchange.form.getlist("side_bet"))
    kept = tuple((name, pays) for name, pays in house.side_bets if name in wanted)
    own = tuple(bet for bet in house.own_side_bets if bet.name in wanted)
    text = house_toml(dataclasses.replace(house, side_bets=kept, own_side_bets=own))
    before = rule_values(house)
    values = {
        key: key in exchange.form if isinstance(before[key], bool) else exchange.field(key).strip()
        for key, _, _ in RULES
    }
    values |= {key: values[key] or "none" for key in ("min_bet", "max_bet")}
    rules, _, sections = text.partition("\n[")
    lines = [f"{key} = {toml_value(value)}" for key, value in values.items()]
    lines += [line for line in rules.splitlines() if line.partition(" = ")[0] not in values]
    lines += [f"[{sections}"] if sections else []
    lines += [
        f"[side_bets.{name}]" for name in built_in_side_bets() if name in wanted - dict(kept).keys()
    ]
    return house_from_text("\n".join(lines))


def house_from_text(text: str) -> House:
    _refuse_files(parse_toml(text, _SOURCE))
    return house_from_toml(text, _SOURCE)


def _refuse_files(keys: Mapping[str, object]) -> None:
    if "base" in keys and keys["base"] not in BUILT_IN:
        raise UpcardError(f"Here, base must be a built-in house: {', '.join(BUILT_IN)}.")
    for value in keys.values():
        if isinstance(value, dict):
            _refuse_files(value)
