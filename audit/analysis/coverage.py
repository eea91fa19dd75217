"""Saying what was assumed about a file, and which checks its columns did not allow."""

import filecmp
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from pathlib import Path

from audit.findings import FileRead
from audit.options import name_key
from audit.pipeline.plan import Plan
from audit.pipeline.tally import FileTally
from audit.reading.layout import Amounts
from blackjack.side_bets import SIDE_BETS
from support.text import count_of


def notices(plan: Plan, tally: FileTally) -> Iterator[str]:
    if tally.skipped:
        lines = ", ".join(map(str, sorted(tally.skipped)[:10]))
        yield f"skipped {count_of(len(tally.skipped), 'totals row')} (line {lines})"
    if tally.filled:
        yield f"filled down the round's details into {count_of(tally.filled, 'row')}"
    if plan.numbers_restart:
        yield "round numbers restart, so the dealer's cards were used to tell rounds apart"
    if plan.sheet.has("actions") and not plan.notation.has_actions:
        yield f"'{plan.sheet.heading('actions')}' is blank on every row, so it was left out"
    for name in sorted(tally.usual_odds):
        yield f"the house gives no odds for {SIDE_BETS[name].title} ({name}); the usual odds apply"
    if plan.house.tables:
        others = sorted(t for t in tally.table_rows if t and plan.house.at_table(t) is plan.house)
        if others or not any(tally.table_rows):
            which = (
                f"table {', '.join(others[:10])}" if others else "any row, as none names a table"
            )
            yield f"the house file's [tables] have no rules for {which}; its main rules apply"


def repeated_files(files: Sequence[FileRead]) -> Iterator[str]:
    stored = [file for file in files if file.name != "-" and Path(file.name).is_file()]
    for one, other in combinations(stored, 2):
        if one.rows == other.rows and filecmp.cmp(one.name, other.name, shallow=False):
            yield f"{one.name} and {other.name} are identical, so those hands count twice"


def near_names(dealers: Iterable[str | None]) -> Iterator[str]:
    spellings: dict[str, list[str]] = {}
    for dealer in sorted(filter(None, dealers)):
        spellings.setdefault(name_key(dealer), []).append(f"'{dealer}'")
    for names in spellings.values():
        if len(names) > 1:
            yield f"the dealers {', '.join(names)} may be one person, but each has its own rate"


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
        yield "doubles, surrenders and other moves: there is no actions column"
    if not has("dealer_cards"):
        yield "the dealer's draws, beyond a total under 17: the dealer's cards are not given"
    if not any(has(f"{side}_cards") and has(f"{side}_total") for side in ("player", "dealer")):
        yield "called totals: no hand has both its cards and a total"
    if not has("dealer_up") and plan.options.layout.up_card is None:
        yield "which card was up: a row passes if it is right for either of the dealer's first two"
    if not has("round"):
        yield "whole rounds (duplicates, missing split hands): there is no round column"
    elif not (has("seat") or has("player")):
        yield "duplicate rows: there is no seat or player column"
    if not (has("dealer") and has("player")):
        yield "leads: they need both a dealer and a player column"
