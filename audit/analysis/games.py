"""Noticing that a table deals another game than the house given, and naming the game.

Rounds with a finding are judged again under each built-in house. A game is named when it clears
most of them, does better than any standard house, and faults few of the table's other rounds.
"""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from audit.analysis.rule_notices import RuleNotice
from audit.checks.clues import Setting
from audit.checks.rounds import RoundChecks
from audit.pipeline.plan import Plan
from audit.pipeline.tally import Tally
from audit.reading import limits
from audit.reading.cells import read_text
from audit.reading.rounds import KeyedRows, fill_down
from audit.reading.rows import Round
from audit.reading.sheet import Cells
from blackjack.house import House
from blackjack.house_file import GAMES, STANDARD, load_house, toml_value
from blackjack.house_keys import LATER_KEYS

_FINDINGS_TRIED = 40  # at each table
_FEWEST = 3
_ROWS_FOR_EACH_FINDING = 100  # every game differs from the next on more hands than this
_CLEAN_ROUNDS_TRIED = 80
_MOST, _NEARLY_ALL = 0.6, 0.9

Spot = tuple[int, int]  # a file's number and a line


class GameNotice(NamedTuple):
    table: str | None
    game: str
    setting: Setting
    cleared: int
    tried: int

    @property
    def text(self) -> str:
        where = f"table {self.table}: it" if self.table else "the table"
        section = f" under [tables.{toml_value(self.table)}]" if self.table else ""
        return (
            f"{where} probably deals {self.game}, and not the house given: of {self.tried:,} rounds"
            f" with a finding that were tried again, {self.cleared:,} are right if"
            f" {self.setting.text}. If that is the game, set it{section} in a house file and audit"
            " again"
        )


class _Sample(NamedTuple):
    plan: Plan
    faulty: list[Round]
    others: list[list[Cells]]


def find_games(
    plans: Sequence[Plan], tally: Tally, of_rules: Sequence[RuleNotice]
) -> list[GameNotice]:
    # A notice of a variant's key, such as a rescue, is itself a sign of another game.
    explained = {
        (notice.table, notice.setting.text)
        for notice in of_rules
        if LATER_KEYS.keys().isdisjoint(notice.setting.keys)
    }
    counts: Counter[str | None] = Counter()
    spots: dict[str | None, list[Spot]] = {}
    for found in tally.found:
        table = found.place.table
        if found.fault.code == "needless-draw":
            continue  # a habit, which no game explains
        if not any((table, setting) in explained for setting in found.fault.settings):
            counts[table] += 1
            if counts[table] <= _FINDINGS_TRIED:
                spots.setdefault(table, []).append((found.file, found.row or found.line))
    rows: Counter[str | None] = Counter()
    for (table, dealer), count in (each for own in tally.files for each in own.post_rows.items()):
        rows[table] += count if plans[0].options.wants(table, dealer) else 0
    suspect = {
        table: spots[table]
        for table, count in counts.items()
        if count >= _FEWEST and count * _ROWS_FOR_EACH_FINDING >= rows[table] > 0
    }
    samples = sorted(_samples(plans, suspect).items(), key=lambda each: each[0] or "")
    trial = _Trial()
    notices = (trial.game_at(table, own, counts[table] / rows[table]) for table, own in samples)
    return list(filter(None, notices))


def _samples(
    plans: Sequence[Plan], spots: Mapping[str | None, list[Spot]]
) -> dict[str | None, list[_Sample]]:
    """For each table, its rounds in the parts of the files that hold its first findings."""
    samples: dict[str | None, list[_Sample]] = {}
    for plan in plans:
        lines = {line for own in spots.values() for file, line in own if file == plan.number}
        own: dict[str | None, _Sample] = {}
        for cells in _rounds_near(plan, lines):
            table = read_text(cells[0]["table"])
            own_game = plan.house.for_game(table, cells[0]["game_type"])
            if table in spots and not own_game and len(cells) <= limits.ROWS_IN_ROUND:
                sample = own.setdefault(table, _Sample(plan, [], []))
                if any(one.line in lines for one in cells):
                    sample.faulty.append(_read(plan, cells))
                elif len(sample.others) < _CLEAN_ROUNDS_TRIED:
                    sample.others.append(cells)
        for table, sample in own.items():
            samples.setdefault(table, []).append(sample)
    return samples


def _rounds_near(plan: Plan, lines: set[int]) -> Iterator[list[Cells]]:
    last = max(lines, default=0)
    for block in plan.text.blocks() if lines else ():
        if block.first_line > last:
            break
        end = block.first_line + block.text.count("\n")
        if any(block.first_line <= line <= end for line in lines):
            rounds: dict[str, list[Cells]] = {}
            for key, cells in KeyedRows(plan.sheet, plan.notation, []).rows(block):
                rounds.setdefault(key, []).append(cells)
            # In an order that sorting the file does not change.
            for key in sorted(rounds, key=lambda key: zlib.crc32(ascii(key).encode())):
                yield rounds[key]


def _read(plan: Plan, cells: list[Cells]) -> Round:
    fill_down(cells)
    return plan.reader.round(cells, whole=True, sure=not plan.numbers_restart)


class _Trial:
    """Judges tables' rounds under the built-in houses."""

    def __init__(self) -> None:
        self._checks: dict[tuple[Plan, House], RoundChecks] = {}
        self._games = list(GAMES)  # the one last named first, as a floor's tables are often alike

    def game_at(
        self, table: str | None, samples: Sequence[_Sample], share: float
    ) -> GameNotice | None:
        """`share` is how many findings the table has for each row."""
        given = samples[0].plan.house.at_table(table)
        faulty = [(sample.plan, round_) for sample in samples for round_ in sample.faulty]
        standard = max(self._cleared(faulty, _on_trial(name, given, None)) for name in STANDARD)
        if standard >= _NEARLY_ALL * len(faulty):
            return None
        clean, best, most = None, None, 0.0
        for game, setting, house in self._candidates(given):
            cleared = self._cleared(faulty, house)
            if cleared < max(standard + _FEWEST, _MOST * len(faulty)):
                continue
            clean = self._clean_rounds(samples, given) if clean is None else clean
            rows = sum(len(round_.rows) for _, round_ in clean) or 1
            gained = share * cleared / len(faulty)
            lost = sum(not self._is_clean(*each, house) for each in clean) / rows
            if 3 * lost <= gained and gained - lost > most:
                best, most = GameNotice(table, game, setting, cleared, len(faulty)), gained - lost
            if cleared == len(faulty) and not lost:
                break
        if best:
            self._games.sort(key=lambda game: game != best.game)
        return best

    def _candidates(self, given: House) -> Iterator[tuple[str, Setting, House]]:
        for game in self._games:
            yield game, Setting.of(base=game), _on_trial(game, given, None)
            if (soft_17 := given.hits_soft_17) != load_house(game).hits_soft_17:
                setting = Setting.of(base=game, hits_soft_17=soft_17)
                yield game, setting, _on_trial(game, given, soft_17)

    def _clean_rounds(self, samples: Sequence[_Sample], given: House) -> list[tuple[Plan, Round]]:
        rounds = ((s.plan, _read(s.plan, cells)) for s in samples for cells in s.others)
        return [
            each for each in islice(rounds, _CLEAN_ROUNDS_TRIED) if self._is_clean(*each, given)
        ]

    def _cleared(self, faulty: Iterable[tuple[Plan, Round]], house: House) -> int:
        """How many of the rounds are right under the house. It gives up once few seem to be."""
        cleared = 0
        for tried, (plan, round_) in enumerate(faulty, start=1):
            cleared += self._is_clean(plan, round_, house)
            if tried - 2 * cleared > _FEWEST:
                break
        return cleared

    def _is_clean(self, plan: Plan, round_: Round, house: House) -> bool:
        if (plan, house) not in self._checks:
            self._checks[plan, house] = RoundChecks(house, plan.notation, strict=False)
        return not round_.rows or not any(self._checks[plan, house].as_written(round_).faults())


@lru_cache(maxsize=256)
def _on_trial(name: str, given: House, hits_soft_17: bool | None) -> House:
    """A built-in house, with the given one's side bets and as many decks."""
    house = load_house(name)
    return replace(
        house,
        hits_soft_17=house.hits_soft_17 if hits_soft_17 is None else hits_soft_17,
        decks=max(house.decks, given.decks),
        side_bets=tuple((dict(house.side_bets) | dict(given.side_bets)).items()),
        own_side_bets=given.own_side_bets,
    )
