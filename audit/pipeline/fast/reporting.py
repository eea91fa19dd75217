"""Reporting the faults of the ordinary rounds, as the plain replay would have."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

import polars as pl

from audit.checks.boxes import place_order
from audit.checks.claims import bet_on_dealer
from audit.checks.clues import followed
from audit.checks.round_checks import dealer_faults
from audit.findings import RecordedRound
from audit.pipeline.fast.frames import LINE, ROUND, cells_of, in_slices
from audit.pipeline.fast.recording import recorded_rounds
from audit.pipeline.fast.rounds import Rounds
from audit.pipeline.replay import Replay
from audit.reading.cells import read_text
from audit.reading.fields import PLACE
from audit.reading.rows import Place
from blackjack.dealer import read_dealer

_Recorded = dict[int, RecordedRound]
_Row = tuple[int, int, Place, int, str, str]  # its round, line, place, kind and two hands of cards


def report(frame: pl.DataFrame, rounds: Rounds, replay: Replay) -> None:
    kinds = rounds.kinds.rows.values
    faulty = frame["_faulty"] & frame["_round_clues"].is_not_null()
    recorded: _Recorded = {}
    if replay.plan.options.rounds:
        shown = frame[ROUND].filter(faulty | frame["_misdrawn"]).implode()
        recorded = recorded_rounds(frame[frame[ROUND].is_in(shown).arg_true()], rounds.kinds)
    for number, line, place, kind, own, dealers in _rows(frame[faulty.arg_true()]):
        replay.report(line, place, kinds[kind].faults, own, dealers, recorded.get(number))
    if frame["_misdrawn"].any():
        _report_draws(frame[frame["_misdrawn"].arg_true()], rounds, replay, recorded)


def _report_draws(frame: pl.DataFrame, rounds: Rounds, replay: Replay, recorded: _Recorded) -> None:
    plan, house = replay.plan, rounds.kinds.house
    firsts = frame[frame[ROUND].arg_unique()]
    by_round = (list(rows) for _, rows in groupby(_rows(frame), itemgetter(0)))
    each = zip(by_round, cells_of(firsts, plan.sheet), firsts["_round_clues"], strict=True)
    for rows, cells, clues in each:
        kinds = [rounds.kinds.rows.values[row[3]] for row in rows]
        record = plan.reader.dealer(cells)
        faults = dealer_faults(
            {record: read_dealer(*record, house)},
            [kind.in_play for kind in kinds],
            house,
            strict=rounds.kinds.checks.strict,
            side_bet=bet_on_dealer({name for kind in kinds for name in kind.side_bets}, house),
        )
        settings = followed(rounds.clues.values[clues])
        number, line, place, _, own, dealers = min(
            rows, key=lambda row: place_order(row[2], row[1])
        )
        excused = [fault.excused_with(settings) for fault in faults]
        replay.report(line, place, excused, own, dealers, recorded.get(number))


def _rows(frame: pl.DataFrame) -> Iterator[_Row]:
    text = lru_cache(maxsize=4096)(read_text)
    for some in in_slices(frame):
        places = zip(*[map(text, some[field].to_list()) for field in PLACE], strict=True)
        own = (ROUND, LINE, "_kind", "_player_text", "_dealer_text")
        columns = [some[name].to_list() for name in own]
        yield from zip(*columns[:2], map(Place._make, places), *columns[2:], strict=True)
