"""Noticing that a table deals another game than the house given, and naming the game.

Rounds with a finding are judged again under each built-in house. A game is named when it clears
most of them, does better than standard rules alone, and faults few of the table's other rounds.
That excuses the dealers if the game is the table's, and not one dealer's or one player's. On
thinner evidence the game is only suggested, and the findings stand.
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
from audit.filters import name_key
from audit.pipeline.plan import Plan
from audit.pipeline.replay import Replay
from audit.pipeline.tally import Tally
from audit.reading import limits
from audit.reading.cells import read_text
from audit.reading.rounds import KeyedRows, fill_down
from audit.reading.rows import Round
from audit.reading.sheet import Cells
from blackjack.house import House
from blackjack.house_file import GAMES, STANDARD, VARIANT_KEYS, is_variant, load_house, toml_value
from blackjack.house_keys import LATER_KEYS

_FINDINGS_TRIED = 40  # at each table
_FEWEST = 3
_ROWS_FOR_EACH_FINDING = 100  # every game differs from the next on more hands than this
_CLEAN_ROUNDS_TRIED = 80
_FEWEST_TO_SUGGEST = 2
_MOST, _NEARLY_ALL = 0.6, 0.9
# A variant and standard blackjack can differ on so few hands that real errors outnumber those.
_MANY, _A_GOOD_PART = 8, 1 / 3

Spot = tuple[int, int]  # a file's number and a line
Dealt = tuple[Plan, Round]


class GameNotice(NamedTuple):
    table: str | None
    game: str
    setting: Setting
    cleared: int
    tried: int
    excuses: bool = True  # otherwise the game is only suggested

    @property
    def text(self) -> str:
        where = f"table {self.table}: it" if self.table else "the table"
        section = f" under [tables.{toml_value(self.table)}]" if self.table else ""
        game = f"standard blackjack ({self.game})" if self.game in STANDARD else self.game
        if not self.excuses:
            return (
                f"{where} may deal {game}, and not the house given: of {self.tried:,} rounds with a"
                f" finding that were tried again, {self.cleared:,} are right if"
                f" {self.setting.text}. That alone excuses no one, so the findings stand."
                f" If that is the game, audit again with --house {self.game}, or set it{section} in"
                " a house file"
            )
        return (
            f"{where} probably deals {game}, and not the house given: of {self.tried:,} rounds"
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
    samples = sorted(_samples(plans, tally, suspect).items(), key=lambda each: each[0] or "")
    trial = _Trial()
    notices = (trial.game_at(table, own, counts[table] / rows[table]) for table, own in samples)
    return list(filter(None, notices))


def _samples(
    plans: Sequence[Plan], tally: Tally, spots: Mapping[str | None, list[Spot]]
) -> dict[str | None, list[_Sample]]:
    """For each table, its rounds in the parts of the files that hold its first findings."""
    samples: dict[str | None, list[_Sample]] = {}
    for plan in plans:
        lines = {line for own in spots.values() for file, line in own if file == plan.number}
        own: dict[str | None, _Sample] = {}
        for cells in _rounds_near(Replay(plan, tally), lines):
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


def _rounds_near(replay: Replay, lines: set[int]) -> Iterator[list[Cells]]:
    plan, last = replay.plan, max(lines, default=0)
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
                # A number may be used again. A rewritten log's rounds are already apart.
                yield from [rounds[key]] if plan.text.origins else replay.rounds_among(rounds[key])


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
        usual, clean, best, most = None, None, None, (False, 0.0)
        for game, setting, house in self._candidates(given):
            cleared = self._cleared(faulty, house)
            if len(cleared) < max(_FEWEST_TO_SUGGEST, _A_GOOD_PART * len(faulty)):
                continue
            # What standard rules clear is no sign of another game.
            usual = self._most_that_standard_rules_clear(faulty, given) if usual is None else usual
            if not is_variant(given) and usual >= _NEARLY_ALL * len(faulty):
                return None
            standard = game in STANDARD
            anyway = len(self._cleared(faulty, _as_variant(house, given))) if standard else usual
            more, part = len(cleared) - anyway, len(cleared) / len(faulty)
            enough = more >= _FEWEST and (part >= _MOST or (standard and more >= _MANY))
            if not (enough or (more >= _FEWEST_TO_SUGGEST and part > 0.5)):
                continue
            clean = self._clean_rounds(samples, given) if clean is None else clean
            kept = [each for each in clean if not self._is_clean(*each, house)]
            gained = share * part
            lost = len(kept) / (sum(len(round_.rows) for _, round_ in clean) or 1)
            excuses = (
                enough
                and 3 * lost <= gained
                and "base" not in given.stated
                and _is_the_tables(cleared, kept, standard=standard)
            )
            merit = excuses, gained - lost * max(0, 1 - share)
            if merit > most:
                notice = GameNotice(table, game, setting, len(cleared), len(faulty), excuses)
                best, most = notice, merit
            if part == 1 and not lost:
                break
        if best and best.excuses:
            self._games.sort(key=lambda game: game != best.game)
        return best

    def _candidates(self, given: House) -> Iterator[tuple[str, Setting, House]]:
        # Standard houses come first, so that the simpler game wins a tie.
        for name in STANDARD if is_variant(given) else ():
            yield name, Setting.of(base=name), _on_trial(name, given, None)
        for game in self._games:
            yield game, Setting.of(base=game), _on_trial(game, given, None)
            if (soft_17 := given.hits_soft_17) != load_house(game).hits_soft_17:
                setting = Setting.of(base=game, hits_soft_17=soft_17)
                yield game, setting, _on_trial(game, given, soft_17)

    def _most_that_standard_rules_clear(self, faulty: Sequence[Dealt], given: House) -> int:
        return max(len(self._cleared(faulty, _on_trial(name, given, None))) for name in STANDARD)

    def _clean_rounds(self, samples: Sequence[_Sample], given: House) -> list[Dealt]:
        rounds = ((s.plan, _read(s.plan, cells)) for s in samples for cells in s.others)
        return [
            each for each in islice(rounds, _CLEAN_ROUNDS_TRIED) if self._is_clean(*each, given)
        ]

    def _cleared(self, faulty: Iterable[Dealt], house: House) -> list[Dealt]:
        """The rounds that are right under the house. It gives up once few seem to be."""
        cleared = []
        for tried, each in enumerate(faulty, start=1):
            if self._is_clean(*each, house):
                cleared.append(each)
            elif tried - 4 * len(cleared) > 2 * _FEWEST:
                break
        return cleared

    def _is_clean(self, plan: Plan, round_: Round, house: House) -> bool:
        if (plan, house) not in self._checks:
            self._checks[plan, house] = RoundChecks(house, plan.notation, strict=False)
        return not round_.rows or not any(self._checks[plan, house].as_written(round_).faults())


def _is_the_tables(cleared: Sequence[Dealt], kept: Sequence[Dealt], *, standard: bool) -> bool:
    """`cleared` went as the other game would have it, and `kept` as only the house given would."""
    followers, players = _names(cleared, "dealer"), _names(cleared, "player")
    keepers = _names(kept, "dealer") - followers - {""}
    if "" not in followers and len(keepers) >= len(followers):
        return False
    # Settling a variant like standard blackjack is just what one untrained dealer does.
    if standard and len(followers - {""}) < 2:
        return False
    return len(players) > 1 or "" in players or not _names(kept, "player") - players


def _names(rounds: Sequence[Dealt], whose: str) -> set[str]:
    return {name_key(getattr(row.place, whose) or "") for _, one in rounds for row in one.rows}


def _as_variant(standard: House, given: House) -> House:
    """A standard house with what makes the given one a variant."""
    return replace(standard, **{key: getattr(given, key) for key in VARIANT_KEYS})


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
