"""Writing JSON and CSV so that users' text stays text."""

import csv
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TextIO

from support.text import csv_text


def dump_json(document: Mapping[str, object], out: TextIO) -> None:
    """A line for each key and each item of a list. Only ASCII, so no escape code gets through."""
    for number, (key, value) in enumerate(document.items()):
        out.write(f'{"," if number else "{"}\n "{key}": ')
        if isinstance(value, list | Iterator):
            items = 0
            for items, item in enumerate(value, start=1):
                out.write(f"{',' if items > 1 else '['}\n  {json.dumps(item)}")
            out.write("\n ]" if items else "[]")
        else:
            out.write(json.dumps(value))
    out.write("\n}\n")


def dump_csv(heads: Sequence[str], rows: Iterable[Iterable[object]], out: TextIO) -> None:
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(heads)
    writer.writerows(map(_cell, row) for row in rows)


def _cell(value: object) -> str:
    if isinstance(value, dict):
        value = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return csv_text(value)
    return "" if value is None else str(value).lower()
