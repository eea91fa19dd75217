"""The section `[shifts]` of a house file: when each shift starts."""

import re
from collections.abc import Mapping

from blackjack.house_keys import toml_value

Shifts = tuple[tuple[str, int], ...]  # each name with its start, in minutes after midnight

_START = re.compile(r"([01]?\d|2[0-3]):(00|15|30|45)(:00)?")


def read_shifts(section: Mapping[str, object]) -> Shifts:
    """Raises `ValueError` with the shift's name and what is wrong."""
    starts: dict[int, str] = {}
    for name, value in section.items():
        if not name.strip() or not name.isprintable():
            raise ValueError(name, "a shift needs a name, on one line")
        if not (clock := _START.fullmatch(str(value).strip())):
            found = str(value)[:40]
            raise ValueError(
                name, f'expected a quarter of an hour such as "14:30", found {found!r}'
            )
        start = int(clock[1]) * 60 + int(clock[2])
        if start in starts:
            raise ValueError(name, f"starts at the same time as {starts[start]}")
        starts[start] = name
    return tuple((starts[start], start) for start in sorted(starts))


def shift_lines(shifts: Shifts) -> list[str]:
    lines = [f'{toml_value(name)} = "{start // 60:02}:{start % 60:02}"' for name, start in shifts]
    return ["", "[shifts]", *lines] if lines else []
