"""Rounds an hour for each dealer, by the number of players."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from audit.analysis.names import spellings
from audit.analysis.period import Pace
from audit.filters import name_key

# Rounds an hour, by players, as Kilby is commonly quoted.
PUBLISHED = {1: 209, 2: 139, 3: 105, 4: 84, 5: 70, 6: 60, 7: 52}
FEWEST_ROUNDS = 10  # for a figure to be given


class Speed(NamedTuple):
    rounds: int
    an_hour: int


class Paces(NamedTuple):
    """Each speed is by the number of players."""

    everyone: dict[int, Speed]
    dealers: dict[str, dict[int, Speed]]


def paces(pace: Sequence[Pace]) -> Paces:
    spelling = spellings((one.dealer, one.rounds) for one in pace)
    own: dict[str, list[Pace]] = {}
    for one in pace:
        own.setdefault(name_key(one.dealer), []).append(one)
    dealers = {name: _speeds(own[key]) for key, name in sorted(spelling.items())}
    return Paces(_speeds(pace), {name: speeds for name, speeds in dealers.items() if speeds})


def _speeds(pace: Iterable[Pace]) -> dict[int, Speed]:
    rounds: Counter[int] = Counter()
    seconds: Counter[int] = Counter()
    for one in pace:
        rounds[one.players] += one.rounds
        seconds[one.players] += one.seconds
    return {
        players: Speed(rounds[players], round(3600 * rounds[players] / seconds[players]))
        for players in PUBLISHED
        if rounds[players] >= FEWEST_ROUNDS and seconds[players]
    }
