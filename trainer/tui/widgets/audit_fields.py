"""A field that names a file, and the choices that fit what has been typed into it."""

import os
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from trainer.scores import tables, words
from trainer.scores.tables import Cell, Table
from trainer.tui.widgets.line import Line

_MOST_LISTED, _LONGEST_PATH = 2000, 4096
SLASHES = os.sep + (os.altsep or "")  # Windows takes either


class Choice(NamedTuple):
    text: str  # what the field holds once it is chosen
    name: str
    about: str = ""
    changed: str = ""

    @property
    def is_folder(self) -> bool:
        return self.text.endswith(os.sep)


class PathField(Line):
    def __init__(
        self,
        title: str,
        suffixes: tuple[str, ...],
        hint: str,
        *,
        value: str = "",
        named: Mapping[str, str] | None = None,
        whole_folder: bool = False,
    ) -> None:
        """`named` are choices that are no files, each with a line about it."""
        super().__init__(hint, _LONGEST_PATH)
        self.title, self._suffixes, self._named = title, suffixes, named or {}
        self._whole_folder = whole_folder
        self.select_on_focus, self.value = True, value

    @property
    def text(self) -> str:
        """Without the quotes that a terminal puts round a file that is dropped on it."""
        text = self.value.strip()
        return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "'\"" else text

    @property
    def path(self) -> str:
        return expanded(self.text)

    def fill(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)

    def choices(self) -> list[Choice]:
        """Those whose names hold what follows the last slash; all, once that is a whole name."""
        folder, typed = os.path.split(self.text)
        named = [] if folder else [Choice(name, name, about) for name, about in self._named.items()]
        found = named + self._listed(typed)
        if any(choice.name == typed for choice in found):
            return found
        fitting = (choice for choice in found if typed.casefold() in choice.name.casefold())
        return sorted(fitting, key=lambda choice: not choice.name.startswith(typed))

    def _listed(self, typed: str) -> list[Choice]:
        where = Path(os.path.split(self.path)[0])
        try:
            with os.scandir(where) as entries:
                kinds = {entry.name: _is_folder(entry) for entry in entries}
        except (OSError, ValueError):
            return []
        names = [
            name
            for name, is_folder in kinds.items()
            if name == typed
            or ((is_folder or name.lower().endswith(self._suffixes)) and not name.startswith("."))
        ]
        if len(names) > _MOST_LISTED:
            names = [name for name in names if typed.casefold() in name.casefold()]
        names.sort(key=lambda name: (kinds[name], name.casefold()))
        # As it was typed, so that a choice's text can equal the field's.
        before = self.text.removesuffix(typed)
        if before and before[-1] not in SLASHES:  # a drive, or a share
            before += os.sep
        listed = [
            Choice(before + name + os.sep, name + os.sep, "folder")
            if kinds.get(name, True)
            else Choice(before + name, name, *_details(where / name))
            for name in (*names[:_MOST_LISTED], os.pardir)
        ]
        if self._whole_folder and names:
            listed.insert(-1, Choice(before + os.curdir, os.curdir, "every log in this folder"))
        return listed


def expanded(path: str) -> str:
    return os.path.expanduser(path)  # noqa: PTH111 (Path's raises on an unknown user)


def choices_table(title: str, choices: Sequence[Choice]) -> Table:
    rows = ((one.name, Cell(one.about, "dim"), Cell(one.changed, "dim")) for one in choices)
    listed = tables.table([title, "", "Changed"], rows)
    return listed if choices and choices[0].changed else listed.without("Changed")


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:
        return False


def _details(file: Path) -> tuple[str, str]:
    try:
        status = file.stat()
        changed = words.minute(datetime.fromtimestamp(status.st_mtime))
    except (OSError, ValueError, OverflowError):
        return "cannot be read", ""
    size = status.st_size
    return f"{size / 1e6:,.1f} MB" if size >= 1e6 else f"{-(-size // 1000)} kB", changed
