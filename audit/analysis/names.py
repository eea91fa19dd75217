"""Names that differ only in case or spacing are one person's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from audit.filters import name_key


class Spellings:
    """Each person goes by the spelling that most of their rows use."""

    def __init__(self, rows: Mapping[str | None, int]) -> None:
        self._spellings: dict[str, list[str]] = {}
        for name in sorted(filter(None, rows), key=lambda name: (-rows[name], name)):
            self._spellings.setdefault(name_key(name), []).append(name)
        self._usual = {name: own[0] for own in self._spellings.values() for name in own}
        self.rows: Counter[str] = Counter()
        for name, usual in self._usual.items():
            self.rows[usual] += rows[name]

    def usual(self, name: str | None) -> str | None:
        return self._usual.get(name, name) if name else None

    def notices(self) -> Iterator[str]:
        for _, own in sorted(self._spellings.items()):
            if len(own) > 1:
                listed = ", ".join(f"'{name}'" for name in own)
                yield f"the dealers {listed} are taken to be one person"


def spellings(names: Iterable[tuple[str, int]]) -> dict[str, str]:
    """Each name's usual spelling, by its key. `names` pairs a spelling with some of its rows."""
    rows: Counter[str | None] = Counter()
    for name, some in names:
        rows[name] += some
    return {name_key(name): name for name in Spellings(rows).rows}
