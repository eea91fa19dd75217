"""Finding a JSON log's hands and fields by the JMESPath expressions of a layout."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError

from audit.reading.cells import FileRefused
from audit.reading.layout import LEVELS
from audit.reading.shapes.flatten import Object, Row, own_cells, rows_of
from audit.reading.shapes.json_cells import cell_of


class Paths:
    def __init__(self, paths: Mapping[str, str]) -> None:
        self._paths = {name: jmespath.compile(path) for name, path in paths.items()}
        self._fields = [name for name in paths if name not in LEVELS]
        self._words = set(re.findall(r"\w+", " ".join(paths[name] for name in self._fields)))

    def rows(self, value: Object) -> list[Row]:
        if not self._paths.keys() & {"seats", "hands"}:
            return [
                self._unnamed(row) | self._named(scope)
                for scope, _ in self._inside("rounds", value, {})
                for row in rows_of(scope.get("ROUND", value))
            ]
        return [
            self._unnamed(row) | self._named(scope)
            for of_round in self._inside("rounds", value, own_cells(value)[0])
            for of_seat in self._inside("seats", *of_round)
            for scope, row in self._inside("hands", *of_seat)
        ]

    def _inside(self, level: str, scope: Object, row: Row) -> Iterator[tuple[Object, Row]]:
        """Each item of the level: what a path can see from it, and the cells found without one."""
        if level not in self._paths:
            yield scope, row
            return
        found, kind = self._search(level, scope), level.removesuffix("s")
        listed = enumerate(found if isinstance(found, list) else [], start=1)
        for key, item in found.items() if isinstance(found, dict) else listed:
            if item and isinstance(item, dict):
                own = {kind.upper(): item, f"{kind.upper()}_KEY": str(key)}
                yield scope | item | own, row | own_cells(item, kind)[0]

    def _unnamed(self, row: Row) -> Row:
        """The cells that no path reads, which may still be known by their keys."""
        return {key: cell for key, cell in row.items() if not self._words >= set(key.split("."))}

    def _named(self, scope: Object) -> Row:
        return {name: cell_of(name, self._search(name, scope)) or "" for name in self._fields}

    def _search(self, name: str, scope: Object) -> Any:
        try:
            return self._paths[name].search(scope)
        except (JMESPathError, TypeError, ValueError) as error:
            raise FileRefused(f"the layout's path for {name} does not fit: {error}") from None
