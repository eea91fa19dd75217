"""One quick pass over a log before the replay, to see what the file as a whole is like."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from audit.reading.source import Block, Source, after_bad_byte
from support.errors import UpcardError

_WINDOW_CHARS = 2048
_MOST_WINDOWS = 256
_BLANKS = ' \t\n,;|"'
_FILLED = re.compile(f"[^{_BLANKS}]")


class Survey(NamedTuple):
    source: Source
    first: Block
    # Short runs of lines from all through a file that is longer than its first block.
    windows: tuple[Block, ...]
    lines: int
    last_line: int  # the last one with anything on it


def survey(source: Source, tick: Callable[[], None], *, encoding_given: bool) -> Survey:
    try:
        return _survey(source, tick)
    except UnicodeError:
        if not encoding_given and source.encoding.startswith("utf-8"):
            return _survey(after_bad_byte(source), tick)
        raise UpcardError(
            f"{source.name}{_bad_line(source)}: not {source.encoding.removesuffix('-sig')} text;"
            " the file is damaged, or needs another --encoding"
        ) from None


def _bad_line(source: Source) -> str:
    try:
        for line, text in replace(source, errors="replace").blocks():
            before, bad, _ = text.partition("\ufffd")
            if bad:
                return ":" + str(line + before.count("\n"))
    except UnicodeError:
        pass
    return ""


def _survey(source: Source, tick: Callable[[], None]) -> Survey:
    first = last = last_filled = Block(1, "")
    windows: list[Block] = []
    stride, start = 4 * _WINDOW_CHARS, 0
    for last in source.blocks():
        tick()
        line, text = last
        first = first if first.text else last
        counted = 0
        while start < len(text):
            begin = text.find("\n", start) + 1 or len(text)
            line += text.count("\n", counted, begin)
            windows.append(Block(line, text[begin : text.find("\n", begin + _WINDOW_CHARS) + 1]))
            counted, start = begin, start + stride
        start -= len(text)
        if len(windows) > _MOST_WINDOWS:
            windows, stride = windows[::2], stride * 2
        last_filled = last if _FILLED.search(text) else last_filled
    filled = last_filled.text.rstrip(_BLANKS)
    last_line = last_filled.first_line + filled.count("\n") if filled else 0
    lines = last.first_line + last.text.count("\n")
    return Survey(source, first, () if last is first else tuple(windows), lines, last_line)
