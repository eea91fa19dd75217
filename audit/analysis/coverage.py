"""Saying what was assumed about a file, and which checks its columns did not allow."""

import filecmp
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations
from pathlib import Path

from audit.checks.order import Habit
from audit.findings import FileRead
from audit.pipeline.plan import Plan, house_for
from audit.pipeline.tally import FileTally
from audit.reading.kind_cells import names_game
from audit.reading.layout import Amounts
from blackjack.house import House
from blackjack.house_file import GAMES, STANDARD, load_house, toml_value
from blackjack.money import odds_text
from blackjack.side_bets import built_in_side_bets, side_bet
from support.text import count_of

_OF_THE_ORDER = {
    Habit.SEATS_REVERSED: [
        "most rounds are dealt from the highest seat down, which is taken as the right order"
    ],
    Habit.OTHER: [
        "most rounds are not dealt in the house's order, so the order of the cards is not checked"
    ],
}


def notices(plan: Plan, tally: FileTally) -> Iterator[str]:
    yield from (*tally.notices, *_OF_THE_ORDER.get(plan.habit, ()))
    if tally.skipped:
        lines = ", ".join(str(plan.text.line_of(line)) for line in sorted(tally.skipped)[:10])
        yield f"skipped {count_of(len(tally.skipped), 'row')} of totals or notes (line {lines})"
    for file, rows in tally.repeated.items():
        yield f"left out {count_of(rows, 'row')} repeated from {file}"
    if tally.filled:
        yield f"filled down the round's details into {count_of(tally.filled, 'row')}"
    if plan.numbers_restart:
        yield "round numbers restart, so the dealer's cards were used to tell rounds apart"
    if plan.sheet.has("actions") and not plan.notation.has_actions:
        yield f"'{plan.sheet.heading('actions')}' is blank on every row, so it was left out"
    for name in sorted(tally.usual_odds):
        if bet := built_in_side_bets().get(name):
            odds = ", ".join(f"{line.said} {odds_text(line.pays)}" for line in bet.lines)
            yield (
                f"the house gives no odds for {bet.title} ({name}); the usual odds apply ({odds}),"
                f" and [side_bets.{name}] in a house file changes them"
            )
    yield from _side_bet_warnings(plan)
    yield from _of_games(plan, tally)
    if plan.house.tables:
        others = sorted(t for t in tally.table_rows if t and plan.house.at_table(t) is plan.house)
        if others or not any(tally.table_rows):
            which = (
                f"table {', '.join(others[:10])}" if others else "any row, as none names a table"
            )
            yield f"the house file's [tables] have no rules for {which}; its main rules apply"


def _of_games(plan: Plan, tally: FileTally) -> Iterator[str]:
    only = plan.notation.only_game
    if only and only in tally.other_games:
        yield f"every row's game is '{only}', so give --house {_likeliest_house(only)}"
    elif only and not house_for(plan.house, None, only, replace(plan.notation, only_game=None)):
        yield f"every row's game is '{only}', which is taken to be the game of the house given"
    for game in sorted(tally.other_games)[:10]:
        yield (
            f"the house does not describe the game '{game}', so its rows are unchecked; to judge"
            f" them, add [games.{toml_value(game)}] to a house file, with the line"
            f" base = {toml_value(_likeliest_house(game))} or the game's own keys"
        )


def _side_bet_warnings(plan: Plan) -> list[str]:
    """For the log's bets that the house defines or prices itself, where a slip would accuse."""
    built_in = built_in_side_bets()
    own = [
        (name, house)
        for house in dict.fromkeys(each.identity() for each in plan.house.all_rules)
        for name, odds in house.side_bets
        if plan.sheet.has(name)
        and (side_bet(name, house) in house.own_side_bets or odds != built_in[name].usual)
    ]
    # The built-in games' odds are known to be sound, and counting every deal takes a moment.
    own = [each for each in own if not _as_in_a_built_in_game(*each)]
    if not own:
        return []
    from blackjack.house_warnings import side_bet_warnings

    return list(dict.fromkeys(warning for each in own for warning in side_bet_warnings(*each)))


def _as_in_a_built_in_game(name: str, house: House) -> bool:
    return not house.own_side_bets and any(
        (game.shoe, game.pay_table(name)) == (house.shoe, house.pay_table(name))
        for game in map(load_house, GAMES)
    )


def repeated_files(files: Sequence[FileRead]) -> Iterator[str]:
    stored = [file for file in files if file.name != "-" and Path(file.name).is_file()]
    for one, other in combinations(stored, 2):
        if one.rows == other.rows > 0 and filecmp.cmp(one.name, other.name, shallow=False):
            yield (
                f"{one.name} and {other.name} are identical, but have no round numbers or times"
                " to tell a repeat by, so those hands count twice"
            )


def _likeliest_house(game: str) -> str:
    return next((name for name in (*GAMES, *STANDARD) if names_game(name, game)), "classic")


def once_each(by_file: Sequence[tuple[str, Sequence[str]]]) -> list[str]:
    """The files' notices. One that several files share is given once, with their names."""
    if len(by_file) == 1:
        return list(by_file[0][1])
    files: dict[str, list[str]] = {}
    for name, own in by_file:
        for notice in own:
            files.setdefault(notice, []).append(name)

    def named(names: list[str]) -> str:
        if len(names) == len(by_file):
            return f"all {len(names):,} files"
        few = ", ".join(names[:3])
        return few if len(names) <= 3 else f"{few} and {len(names) - 3:,} more"

    return [f"{named(names)}: {notice}" for notice, names in files.items()]


# By whether doubles, and surrenders, have a column of their own.
_UNRECORDED = {
    (False, False): "doubles, surrenders and other moves",
    (True, False): "moves other than doubles",
    (False, True): "moves other than surrenders",
    (True, True): "moves other than doubles and surrenders",
}


def not_possible(plan: Plan) -> Iterator[str]:
    has, notation = plan.sheet.has, plan.notation
    if not has("net"):
        yield "amounts: there is no net column"
    elif not has("bet"):
        yield "amounts: there is no bet column (a layout's [constants] can give one)"
    elif notation.amounts["net"] is Amounts.PAID:
        yield "losers left and pushes taken: the amounts are winnings only"
    if not has("result"):
        yield "called results: there is no result column"
    if not notation.has_actions:
        at = plan.sheet.indexes
        doubles, surrenders = (at(move) not in ([], at("note")) for move in ("double", "surrender"))
        moves = _UNRECORDED[doubles and notation.has_doubles, surrenders]
        yield f"{moves}: there is no actions column"
    if not has("dealer_cards"):
        yield "the dealer's draws, beyond a total under 17: the dealer's cards are not given"
    if not any(has(f"{side}_cards") and has(f"{side}_total") for side in ("player", "dealer")):
        yield "called totals: no hand has both its cards and a total"
    if not has("dealer_up") and plan.options.layout.up_card is None:
        yield (
            "which card was up: a row passes if it is right for either of the dealer's first two"
            " (a column for the up card, or a layout's up_card, tells which)"
        )
    yield from _not_possible_across_rows(plan)


def _not_possible_across_rows(plan: Plan) -> Iterator[str]:
    has, notation = plan.sheet.has, plan.notation
    if not has("round"):
        yield "whole rounds (duplicates, missing split hands): there is no round column"
    elif not (has("seat") or has("player")):
        yield "duplicate rows: there is no seat or player column"
    if plan.options.strict and notation.hides_rounds:
        yield "needless draws: rows share a dealer's hand, and no column says which are one round"
    if not (has("dealer") and has("player")):
        yield "leads: they need both a dealer and a player column"
