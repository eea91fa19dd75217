"""From JSON text to its objects, a few at a time: JSON Lines, an array, or one large document."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import Any

import ijson

from audit.reading import limits
from audit.reading.cells import EXACT_POINT, FileRefused
from audit.reading.shapes.flatten import TOO_DEEP, one_by_one
from audit.reading.shapes.records import Broken, Junk, Parser, Read, Record
from support.errors import UpcardError

Flatten = Callable[[dict[str, Any]], Iterable[dict[str, str]]]

_LINES_TRIED = 40
_PIECE = 1 << 14
_TOO_LONG = "the JSON record is past the limit of 1 MiB"
_AROUND_AN_OBJECT = " \t\r,\x1e\ufeff\0\x1a"
# Numbers stay text, so that no amount is ever a float.
_decode = json.JSONDecoder(
    parse_float=lambda text: text.replace(".", EXACT_POINT),
    parse_int=str,
    parse_constant=lambda name: None,
    strict=False,
).decode


def json_parser(file: str, start: str, flatten: Flatten) -> Parser:
    """The parser that suits the start of the file."""
    lines = [line for line in start.split("\n", _LINES_TRIED)[:_LINES_TRIED] if line.strip()]
    in_array = bool(re.match(r"\s*\[\s*\{", start))
    own = [line for line in lines if line.strip(_AROUND_AN_OBJECT + "[]")]
    whole = [_is_object(line.strip(_AROUND_AN_OBJECT + "[]")) for line in own]
    if len(lines) > 1 and any(whole):
        if whole[0] and (not in_array or 2 * sum(whole) >= len(whole)):
            return _Lines(file, flatten, in_array=in_array)
        is_document = lines[0].lstrip()[0] == "{" or in_array
        is_document = is_document and _starts_a_document("\n".join(lines))
        if 2 * sum(whole) >= len(whole) and not is_document:
            return _Lines(file, flatten, in_array=in_array)
    return _Document(file, flatten)


def _is_object(text: str) -> bool:
    try:
        return isinstance(_decode(text), dict)
    except (ValueError, RecursionError):
        return False


def _starts_a_document(text: str) -> bool:
    parser = ijson.basic_parse_coro(ijson.sendable_list(), multiple_values=True)
    try:
        parser.send(text.encode(errors="replace"))
    except (ijson.JSONError, ValueError, ArithmeticError):
        return False
    return True


class _Lines:
    """An object on each line, so that a broken line costs no other."""

    def __init__(self, file: str, flatten: Flatten, *, in_array: bool) -> None:
        self._file, self._flatten, self._in_array = file, flatten, in_array
        self._line, self._place, self._held = 0, 0, ""

    def feed(self, text: str) -> Iterator[Read]:
        *lines, self._held = (self._held + text).split("\n")
        for line in lines:
            yield from self._read(line)
        if len(self._held) > limits.JSON_RECORD_CHARS:
            raise UpcardError(f"{self._file}:{self._line + 1}: {_TOO_LONG}")

    def close(self) -> Iterator[Read]:
        return self._read(self._held)

    def _read(self, text: str) -> Iterator[Read]:
        self._line += 1
        text = text.strip(_AROUND_AN_OBJECT + "[]" * self._in_array)
        if not text:
            return
        self._place += 1
        line = self._place if self._in_array else self._line
        try:
            if len(text) > limits.JSON_RECORD_CHARS:
                raise FileRefused(_TOO_LONG)
            value = _decode(text)
            objects = value if isinstance(value, list) else [value]
            if all(isinstance(one, dict) for one in objects):
                yield from [Record(line, cells) for one in objects for cells in self._flatten(one)]
            else:
                yield Broken(line, f"line {self._line} holds JSON, but no object")
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at").removesuffix(" starting").lower()
            problem = f"line {self._line} is not JSON: {cause} at column {error.colno}"
            yield Junk(line) if text.startswith(("#", "//")) else Broken(line, problem, text[:500])
        except RecursionError:
            raise UpcardError(f"{self._file}:{self._line}: {TOO_DEEP}") from None
        except FileRefused as error:
            raise UpcardError(f"{self._file}:{self._line}: {error}") from None


class _Document:
    """Builds each value whole. One that outgrows the limit gives up its finished items early."""

    def __init__(self, file: str, flatten: Flatten) -> None:
        self._file, self._flatten = file, flatten
        self._events = ijson.sendable_list()
        self._parser = ijson.basic_parse_coro(self._events, multiple_values=True)
        self._open: list[Any] = []  # the lists and objects that are being built, outermost first
        self._keys: list[str] = []  # the key under which each stands in the one before it
        self._key, self._line, self._place, self._size = "", 1, 0, 0
        self._failed = False

    def feed(self, text: str) -> Iterator[Read]:
        for at in range(0, len(text), _PIECE):
            if not self._failed:
                yield from self._parse(text[at : at + _PIECE])

    def close(self) -> Iterator[Read]:
        if self._failed:
            return
        try:
            self._parser.close()
        except (ijson.JSONError, ValueError, ArithmeticError):
            yield from self._fail("it is cut short")

    def _parse(self, text: str) -> Iterator[Read]:
        cause = None
        try:
            # A line at a time, since the parser does not say where it stopped.
            for line in re.findall(r"[^\n]*\n|[^\n]+", text):
                self._parser.send(line.encode(errors="replace"))
                self._line += line.endswith("\n")
        except (ijson.JSONError, ValueError, ArithmeticError) as error:
            said = error.args[0] if error.args else ""
            said = said.decode(errors="replace") if isinstance(said, bytes) else str(said)
            cause = said.partition("\n")[0].rpartition("error: ")[2].rstrip(". ")
        self._size += len(text) - text.count("  ") * 2
        try:
            yield from self._build()
            if cause is not None:
                yield from self._fail(cause or "a value cannot be read")
            elif self._size > limits.JSON_RECORD_CHARS:
                early = list(self._finished_items())
                if not early:
                    raise FileRefused(_TOO_LONG)
                self._size = 0
                yield from early
        except FileRefused as error:
            raise UpcardError(f"{self._file}:{self._line}: {error}") from None

    def _fail(self, cause: str) -> Iterator[Read]:
        self._failed = True
        yield from self._finished_items()
        problem = f"the JSON breaks at line {self._line} ({cause}), and the rest cannot be read"
        yield Broken(self._line, problem)

    def _build(self) -> Iterator[Read]:
        open_ = self._open
        for event, value in self._events:
            if event == "map_key":
                self._key = value
            elif event in ("end_map", "end_array"):
                done = open_.pop()
                self._keys.pop()
                if not open_ or (len(open_) == 1 and isinstance(open_[0], list)):
                    yield from self._whole(done)
            else:
                self._add(event, value)
        self._events.clear()

    def _add(self, event: str, value: Any) -> None:
        open_ = self._open
        if event == "number":
            value = (
                str(value).replace(".", EXACT_POINT) if isinstance(value, Decimal) else f"{value}"
            )
        elif event in ("start_map", "start_array"):
            value = {} if event == "start_map" else []
        if open_ and isinstance(open_[-1], dict):
            open_[-1][self._key] = value
        elif len(open_) > 1:
            open_[-1].append(value)
        if isinstance(value, dict | list):
            open_.append(value)
            self._keys.append(self._key)
            if len(open_) > limits.JSON_DEPTH:
                raise FileRefused(TOO_DEEP)

    def _whole(self, value: Any) -> Iterator[Read]:
        self._size = 0
        for one in value if isinstance(value, list) else [value]:
            for each in one_by_one(one) if isinstance(one, dict) else ():
                self._place += 1
                yield from [Record(self._place, cells) for cells in self._flatten(each)]

    def _finished_items(self) -> Iterator[Read]:
        """The items that are whole in each open list, inside what is known of the objects above."""
        for depth, items in enumerate(self._open):
            ends_open = depth + 1 < len(self._open)
            if not isinstance(items, list) or len(items) <= ends_open or not depth:
                continue
            done = items[: len(items) - ends_open]
            # A round's own hands stay together, or a split could lose one.
            alone = {self._keys[depth]: done}
            if next(one_by_one(alone), alone) is alone:
                continue
            value: Any = done
            for above in range(depth - 1, -1, -1):
                outer, key = self._open[above], self._keys[above + 1]
                value = outer | {key: value} if isinstance(outer, dict) else [value]
            yield from self._whole(value)
            del items[: len(done)]
