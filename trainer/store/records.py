"""What the store takes and gives back."""

import json
import re
import unicodedata
import uuid
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Literal, NamedTuple, NoReturn

from blackjack.house import House
from support.errors import UpcardError
from support.text import printable

Mode = Literal["practice", "sprint", "exam", "floor", "learn", "placement", "today"]
MAX_NAME = 60
_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb-\u02bf\u2018\u2019\u201b\u2032\uff40]")
_HYPHENS = re.compile("[\u2010-\u2015\u2212]")
# Other combining marks are left, since in scripts such as Thai they are the vowels.
_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not split these into a letter and an accent.
_PLAIN_LETTERS = str.maketrans("øłđħ\u0131", "oldhi")


def new_id() -> str:
    return uuid.uuid4().hex


def now() -> datetime:
    return datetime.now(UTC)


def time_text(moment: datetime) -> str:
    """UTC at a fixed width, so that the text sorts as the time does."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")


def earliest_text(since: datetime | None) -> str:
    """What a stored time must not sort before."""
    return time_text(since) if since else ""


def question_text(question: Mapping[str, object]) -> str:
    text = json.dumps(dict(question), ensure_ascii=False, separators=(",", ":"))
    json.loads(text, parse_float=_refuse_float)
    return text


def _refuse_float(number: str) -> NoReturn:
    raise TypeError(f"a question holds no float: write {number!r}")


def storable(text: str) -> str:
    """A paste or a file name can hold bytes that are not text, which SQLite refuses."""
    return text.encode(errors="replace").decode()


def clean_name(name: str) -> str:
    """A trainee's name as it is kept: one line, single spaces, no escape codes."""
    cleaned = _tidy(name)
    if not name_key(cleaned):
        raise UpcardError("a trainee's name cannot be blank")
    if len(cleaned) > MAX_NAME:
        raise UpcardError(f"a trainee's name has at most {MAX_NAME} characters")
    return cleaned


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing or marks that do not show."""
    folded = unicodedata.normalize("NFKC", _tidy(name)).casefold()
    return "".join(char for char in folded if unicodedata.category(char) not in ("Zs", "Cf"))


def spelling_key(name: str) -> str:
    """Also equal whatever the style of apostrophe or hyphen. Only `name_key` is stored."""
    return _HYPHENS.sub("-", name_key(_APOSTROPHES.sub("'", name)))


def unaccented_key(name: str) -> str:
    """Also equal whatever the accents. Such names are likely, but not sure, to be one person's."""
    letters = unicodedata.normalize("NFD", spelling_key(name))
    return _ACCENTS.sub("", letters).translate(_PLAIN_LETTERS)


def _tidy(name: str) -> str:
    return " ".join(printable(unicodedata.normalize("NFC", name)).split())


class Trainee(NamedTuple):
    id: str
    name: str
    house: House | None = None  # the present house's rules, as they were when last chosen
    house_source: str | None = None  # the built-in name or the path that it was chosen by
    class_id: str | None = None  # the class that an instructor enrolled them in
    class_terms: str | None = None  # their own class file, as it was when last read
    class_source: str | None = None  # its path
    audition: date | None = None
    chip_numbers: bool = False  # a bet shows its amount at every level


class SchoolClass(NamedTuple):
    """A class as its instructor set it."""

    id: str
    name: str
    terms: str  # as `trainer.session.terms` writes them
    source: str | None  # the class file, where it came from one


class Learnt(NamedTuple):
    """A unit of the course that a trainee has finished."""

    unit: str
    house: House
    placed: bool  # by the placement check, not by the lesson
    at: datetime


class Sitting(NamedTuple):
    id: str
    trainee_id: str
    house: House
    mode: Mode
    drill: str | None  # None where the drills are mixed
    level: int | None
    started: datetime
    finished: datetime | None = None  # an exam without it was abandoned
    standard: str | None = None  # an exam's length and pass mark, in words
    mock: bool = False  # an exam made shorter or easier than the class's
    score: int | None = None  # a sprint's
    pace_percent: int | None = None  # an exam's time against its target: 100 or less is on pace
    passed: bool | None = None
    answers: int = 0
    correct: int = 0
    unit: str | None = None  # a lesson's, or the one that was practised
    terms: str | None = None  # an exam's; format 1 kept only `standard`
    supervised: bool = False
    excused: bool = False  # cut off through no fault of the trainee's


@dataclass(frozen=True, kw_only=True)
class Attempt:
    sitting: Sitting  # which gives the trainee and the mode
    house: House  # of this question: a floor sitting's questions come from several tables
    drill: str
    skill: str
    level: int
    question: Mapping[str, object]  # the hand log's fields and `prompt`; amounts are text
    expected: str
    given: str
    correct: bool
    milliseconds: int
    target_milliseconds: int
    mistake: str | None = None
    working: str = ""
    at: datetime = field(default_factory=now)
    id: str = field(default_factory=new_id)


class Answer(NamedTuple):
    """The part of an attempt that the coach and the scores work from."""

    skill: str
    level: int
    correct: bool
    milliseconds: int
    target_milliseconds: int
    mistake: str | None
    at: datetime
    timed: bool = True  # false in a lesson or a placement check, which show no clock
