"""Where each row of a rewritten log came from, and what it knows that a row has no place for."""

from collections.abc import Iterator, Mapping
from enum import Enum, auto
from itertools import chain
from typing import NamedTuple

from blackjack.actions import Action
from blackjack.cards import UNSEEN, Card
from support.spool import Spool

FIRST_ROW = 2  # the line under the header
_PAGE = 256


class Did(Enum):
    BET = auto()  # a main or side bet was placed, changed or taken back
    CARD = auto()
    DECISION = auto()


class Step(NamedTuple):
    """One thing that happened at the table."""

    did: Did
    line: int
    seat: str | None  # None for the dealer
    hand: int = 0  # which of the box's hands, as they stood when the round ended
    card: Card = UNSEEN
    action: Action | None = None
    wager: str | None = None


class Trail(NamedTuple):
    """A round's events in the order that they happened."""

    number: int  # tells apart rounds that the log numbers alike
    table: str
    steps: tuple[Step, ...]
    in_order: bool  # false where the log does not fix the order of the cards
    doubt: str | None  # why the log may not hold all of the round


class Origin(NamedTuple):
    line: int
    trail: Trail | None = None
    bet_line: int = 0
    paid_lines: Mapping[str, int] = {}  # by wager
    other_bets: tuple[str, ...] = ()  # what the stake may have been, where it was changed
    paid_in_doubt: bool = False  # the log ends before it shows that nothing more was paid
    problem: str = ""  # why the row is not to be judged
    doubt: str = ""  # why it is not to be accused, though it may pass


class Line(int):
    """A row's number in a rewritten log. In a message it shows as the line that it came from.

    Several hands may come from one line, and the checks tell rows apart by their numbers.
    """

    origin: Origin

    @classmethod
    def of(cls, number: int, origin: Origin) -> "Line":
        line = cls(number)
        line.origin = origin
        return line

    def __format__(self, spec: str) -> str:
        return format(self.origin.line, spec)

    def __str__(self) -> str:
        return format(self)


def source_line(line: int) -> int:
    return line.origin.line if isinstance(line, Line) else line


class Origins:
    """By the line of the rewritten log. All but the latest wait on disk."""

    def __init__(self) -> None:
        self._pages: Spool[list[Origin]] = Spool()
        self._latest: list[Origin] = []
        self._read: dict[int, list[Origin]] = {}
        self.needs_replay = False  # some origin bears on how its row is judged
        self.broken: Spool[tuple[int, str]] = Spool()  # each line that is no record, and why

    def add(self, origin: Origin) -> None:
        self.needs_replay = self.needs_replay or bool(
            origin.trail or origin.problem or origin.doubt
        )
        self._latest.append(origin)
        if len(self._latest) == _PAGE:
            self._pages.append(self._latest)
            self._latest = []

    def __iter__(self) -> Iterator[Origin]:
        return chain(chain.from_iterable(self._pages), self._latest)

    def __getitem__(self, line: int) -> Origin:
        page, within = divmod(line - FIRST_ROW, _PAGE)
        if page == len(self._pages):
            return self._latest[within]
        if page not in self._read:
            if len(self._read) > 4:
                del self._read[next(iter(self._read))]
            self._read[page] = self._pages[page]
        return self._read[page][within]
