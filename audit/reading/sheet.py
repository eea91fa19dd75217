"""A log whose columns are known: it turns blocks of text into rows of cells."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any

from audit.reading.amount_cells import read_flag
from audit.reading.card_cells import CardStyle, plain_hand
from audit.reading.cells import CellError, FileRefused, clean, is_blank, is_ditto, quoted, read_text
from audit.reading.column_choice import Found, Join
from audit.reading.fields import CARDS, MONEY, TOTALS, header_key
from audit.reading.hand_cells import read_hands
from audit.reading.header import Header
from audit.reading.house_fields import HouseFields
from audit.reading.kind_cells import Wager, read_wager, says_void
from audit.reading.money_cells import CHANGED_TO, insurance_told, is_doubled
from audit.reading.records import records
from audit.reading.source import Block
from audit.reading.time_cells import with_date
from audit.reading.word_cells import read_results

_TOTALS_LABEL = re.compile(r"(grand |sub ?-?)?(totals?|sum|итого|всего|сумма)\b", re.I)
_LABELS = ("total", "totals", "total:", "sum", "итого", "итого:", "всего")
_WORDS = re.compile(r"[^\W\d_]{4}|[^\W\d_]{2,}\W+[^\W\d_]{3}|[^\W\d_]{3}\W+[^\W\d_]{2}")
# With no column for the kind of wager, a row such as "Insurance" is labelled in one of these.
WAGER_NAMED_IN = ("player_cards", "actions", "note", "seat", "hand", "round")
_NO_CARD = ("0", "0.0")


class Cells(dict[str, str]):
    """The text of one row, by field. A field that the file lacks is blank."""

    __slots__ = ("fault", "line")
    fault: str  # what is wrong with the row's shape, if anything
    line: int

    @classmethod
    def of(
        cls, line: int, fields: dict[str, str] | Iterable[tuple[str, str]], fault: str = ""
    ) -> "Cells":
        cells = cls(fields)
        cells.line, cells.fault = line, fault
        return cells

    def __missing__(self, field: str) -> str:
        return ""

    def changed(self, **fields: str) -> "Cells":
        return Cells.of(self.line, self | fields, self.fault)


@dataclass(frozen=True, eq=False, repr=False)
class Sheet:
    """A file's header, and which of its columns hold each field."""

    file: str
    header: Header
    columns: dict[str, Found]
    constants: dict[str, str]
    last_line: int
    of_house: HouseFields

    @cached_property
    def entries_read(self) -> dict[Hashable, dict[Any, Any]]:
        """What each `EntryReader` of this sheet has read, by notation."""
        return defaultdict(dict)

    @cached_property
    def money_fields(self) -> tuple[str, ...]:
        return tuple(filter(self.has, (*MONEY, *self.of_house.names)))

    @cached_property
    def own_nets(self) -> dict[str, str]:
        """Each column of one wager's own net that a log may have, and its wager."""
        return {f"{wager}_net": wager for wager in ("insurance", *self.of_house.side_bets)}

    @cached_property
    def fields(self) -> tuple[str, ...]:
        """Those that the file or its layout gives."""
        return tuple({**self.columns, **self.constants})

    @cached_property
    def simple_columns(self) -> dict[str, int]:
        """The fields that are just one of the file's columns, and where each is."""
        return {
            field: found.indexes[0]
            for field, found in self.columns.items()
            if len(found.indexes) == 1
            and found.join is Join.TEXT
            and not (found.results or field in self.constants)
        }

    @cached_property
    def hand_column(self) -> int:
        """The column that tells a row of hands from a title, a total or a repeated header."""
        found = self.columns.get("player_cards") or self.columns.get("player_total")
        return found.indexes[0] if found else 0

    @cached_property
    def not_hands(self) -> frozenset[str]:
        """What that column holds, in lower case, on a row that may be no hand."""
        return frozenset({"", *_LABELS, self.header.names[self.hand_column].lower()})

    @cached_property
    def _header_keys(self) -> dict[int, str]:
        return dict(enumerate(map(header_key, self.header.names)))

    def wager_named(self, cell: str) -> str | None:
        """The wager that a cell names on a row with no cards, where that is not a hand's own."""
        if plain_hand(cell):
            return None
        kind = read_wager(re.sub(r"[$€£]\s?[\d.,]+", "", cell), self.of_house.side_bets)
        if kind in list(Wager) and re.search(r"^\W*\d|\d\W+\d+\W+\d", cell):
            return None  # cards with a word after them, as in `6 5 9 dbl`
        return kind if len(cell.strip()) > 1 and kind not in (Wager.MAIN, Wager.SPLIT) else None

    def has(self, field: str) -> bool:
        return field in self.columns or field in self.constants

    def heading(self, field: str) -> str:
        """What the file calls the field."""
        if field not in self.columns:
            return field
        found = self.columns[field]
        indexes = found.indexes[:2] if found.join is Join.WON_AND_LOST else found.indexes
        return " + ".join(self.header.names[index] for index in indexes)

    def picker(self, fields: Sequence[str]) -> Callable[[Cells], Any]:
        """A quick way to a key that is equal for rows whose cells of these fields are."""
        return itemgetter(*(list(filter(self.has, fields)) or fields[:1]))

    def rows(self, block: Block, skipped: list[int]) -> Iterator[Cells]:
        """The block's rows of hands. The lines of any totals or notes are added to `skipped`."""
        width, hand_column = len(self.header.names), self.hand_column
        simple = self.simple_columns
        made = [field for field in self.fields if field not in simple]
        dealers = self.indexes(*CARDS[1:], TOTALS[1])
        for line, cells in records(self.below_header(block), self.header.separator, width):
            fault = ""
            if (
                len(cells) != width
                or cells[hand_column].strip().lower() in self.not_hands
                or not any(read_text(cells[at]) for at in dealers)
            ):
                if self._is_no_hand(line, cells, skipped):
                    continue
                fault = self._fit_width(cells)
            row = Cells.of(line, [(field, cells[at]) for field, at in simple.items()], fault)
            for field in made:
                row[field] = self.made(field, [cells[at] for at in self.indexes(field)])
            yield row

    def below_header(self, block: Block) -> Block:
        above = self.header.last_line + 1 - block.first_line
        if above <= 0:
            return block
        return Block(self.header.last_line + 1, "".join(block.text.split("\n", above)[above:]))

    def _is_no_hand(self, line: int, cells: list[str], skipped: list[int]) -> bool:
        if not any(cells):
            return True  # a spreadsheet may save a million of these
        filled = {at: text for at, cell in enumerate(cells) if (text := clean(cell).strip("\x1a"))}
        names = self._header_keys
        if all(header_key(text) == names.get(at) or is_blank(text) for at, text in filled.items()):
            return True  # blank, or the header again
        if not any(re.search(r"\w", text) for text in filled.values()):
            return True  # a ruled line
        if self._is_total(line, filled) or self._is_note(filled):
            skipped.append(line)
            return True
        return False

    def _texts(self, filled: dict[int, str], *fields: str) -> list[str]:
        texts = (filled.get(at, "") for at in self.indexes(*fields))
        return [text for text in texts if not is_blank(text)]

    def _is_total(self, line: int, filled: dict[int, str]) -> bool:
        if not all(map(_TOTALS_LABEL.match, self._texts(filled, *CARDS[:2], *TOTALS))):
            return False
        labelled = any(_TOTALS_LABEL.match(text) for text in filled.values())
        only_money = filled.keys() <= set(self.indexes(*self.money_fields))
        return labelled or (only_money and line == self.last_line)

    def _is_note(self, filled: dict[int, str]) -> bool:
        """A row such as "shuffle" or "fill 5,000": no cards, and no wager that was settled."""
        hands = self._texts(filled, *CARDS, *TOTALS)
        if any(map(_may_be_a_hand, hands)) or self._texts(filled, "wager_type", "status"):
            return False
        if any(map(_is_result, self._texts(filled, "result"))):
            return False
        amounts = [any(map(_is_amount, self._texts(filled, field))) for field in ("bet", "net")]
        if any(amounts) and any(map(self.wager_named, self._texts(filled, *WAGER_NAMED_IN))):
            return False
        # A sum under a label, such as "Buy-in" or "Net for the shoe", is no wager.
        named = {
            *self.indexes("dealer", "player", "table", "game_type", "time", *self.money_fields)
        }
        named -= {*self.indexes("note")}
        labelled = any(
            at not in named and re.search(r"[^\W\d]{3}", text) for at, text in filled.items()
        )
        at_seat = any(re.search(r"\d", text) for text in self._texts(filled, "seat"))
        return not any(amounts) or (labelled and not (all(amounts) and at_seat))

    def indexes(self, *fields: str) -> list[int]:
        return [
            at for field in fields if field in self.columns for at in self.columns[field].indexes
        ]

    def _fit_width(self, cells: list[str]) -> str:
        """Pad or cut the row to the header's width, and say what that shows to be wrong."""
        width, found = len(self.header.names), len(cells)
        extra = [cell for cell in cells[width:] if cell.strip()]
        cells[:] = cells[:width] + [""] * (width - found)
        if extra:
            return (
                f"the row has {found} cells and the header {width}, so its columns may have shifted"
                f" ({quoted(extra[0])} is left over); a cell with a separator in it needs quotes"
            )
        if any(at >= found for at in self.indexes("bet", "net")):
            return f"the row has {found} cells and the header {width}: it is cut short or lacks one"
        return ""

    def made(self, field: str, cells: Sequence[str]) -> str:
        """The text of a field that is a constant, or is put together from these cells."""
        if field in self.constants:
            return self.constants[field]
        found = self.columns[field]
        parts = list(map(clean, cells))
        if found.results:
            marks = ["" if _is_off(part) else part for part in parts]
            if not all(mark in ("", "1", "1.0") or read_flag(mark) for mark in marks):
                return " ".join(parts)
            return " and ".join(r for r, mark in zip(found.results, marks, strict=True) if mark)
        if any(map(is_ditto, cells)) and all(is_ditto(c) or is_blank(c) for c in cells):
            return next(filter(is_ditto, cells))
        if found.join is Join.TOLD:
            return insurance_told(cells[0])
        if found.join is Join.RAISED:
            return "yes" if is_doubled(*cells) else ""
        if found.join is Join.BALANCES:
            return "" if any(map(is_blank, cells)) else CHANGED_TO.join(cells)
        if found.join is Join.WON_AND_LOST:
            return _won_and_lost(*cells)
        if found.join is not Join.TEXT and is_blank(parts[-1]):
            return ""  # a date alone would put the row at midnight, hours from its round
        if field in CARDS:
            parts = [part.removesuffix(".0") for part in parts if part not in _NO_CARD]
            if len(parts) > 2 and is_blank(parts[1]) and _may_be_one_card(parts[0]):
                parts[1] = "?" if any(not is_blank(part) for part in parts[2:]) else ""
        text = " ".join(part for part in parts if not is_blank(part))
        return with_date(text, found.starts) if found.starts else text


def _won_and_lost(won: str, lost: str, note: str = "") -> str:
    """Two columns as one cell of money. Dashes in both are a push, but two blanks are no amount."""
    dashes = won.strip() and lost.strip()
    won, lost = (
        cell if re.search(r"\w", cell) and not is_blank(cell) else "" for cell in (won, lost)
    )
    if not (won or lost):
        return "push" if dashes or re.match(r"(?i)\W*(push|tie|stand ?off)", note) else ""
    return " / ".join(filter(None, (won, f"lost {lost}" if lost else "")))


def _may_be_one_card(text: str) -> bool:
    return bool(re.fullmatch(r"(10|\w)\W?[^\W\d]?", text))


def _may_be_a_hand(text: str) -> bool:
    """A mistyped hand is one too: it has a card or a total in it, and is no sentence."""
    try:
        read_hands(text, CardStyle())
    except (CellError, FileRefused):
        return says_void(text) or not _WORDS.search(text)
    return True


def _is_result(text: str) -> bool:
    try:
        return any(read_results(text, {}))
    except CellError:
        return False


def _is_amount(text: str) -> bool:
    return bool(re.search(r"[1-9]", text)) and not _WORDS.search(re.sub(r"(?i)lost", "", text))


def _is_off(mark: str) -> bool:
    return mark in _NO_CARD or is_blank(mark) or read_flag(mark) is False
