"""Following files and folders: each look at them gives the findings that are new."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields, replace
from functools import partial
from itertools import count
from pathlib import Path
from time import monotonic
from typing import Any

from audit.analysis.names import Spellings
from audit.findings import Audit, FileRead, Finding
from audit.follow.endings import GRACE, Clock
from audit.follow.judging import Judge
from audit.follow.live_log import LiveLog
from audit.follow.tails import PIECE_BYTES, Piece, Tails
from audit.follow.text import GrowingText
from audit.ids import is_placed
from audit.options import Options
from audit.pipeline.repeats import with_repeats
from audit.pipeline.tally import FIRST_LINES, FileTally, Tally
from audit.run import finding_of, together
from blackjack.house import House
from support.errors import UpcardError

_MOST_IDS_KEPT = 20_000


@dataclass
class Batch:
    """The rounds of one log that ended between two looks."""

    audit: Audit  # it has their findings and counts, and no analysis
    tally: Tally
    is_placed: bool  # whether its hands can be known again in another run


@dataclass
class _Followed:
    number: int
    text: GrowingText
    log: LiveLog
    judge: Judge
    last_added: float
    starts_over: bool = False


class Follower:
    """`say` is given each notice once, as soon as it is known."""

    def __init__(
        self,
        tails: Tails,
        house: House,
        options: Options,
        scratch: Path,
        say: Callable[[str], None],
        *,
        quiet: float,
        keeps_hands: bool,
        only_file: bool,
    ) -> None:
        self._tails, self._house, self._scratch, self._say = tails, house, scratch, say
        self._options = replace(options, layout=options.layout.for_house(house))
        self._quiet, self._keeps_hands, self._only_file = quiet, keeps_hands, only_file
        self._files: dict[str, _Followed] = {}
        self._every: list[_Followed] = []
        self._tally = Tally(0, keeps_hands=False)
        self._folders = count()
        self._ids: dict[str, None] = {}  # the latest findings, as a late row has its round rejudged
        self._said: dict[str, None] = {}
        self.is_behind = False

    def look(self, now: float | None = None) -> Iterator[Batch]:
        now, behind = monotonic() if now is None else now, set()
        self.is_behind = False
        for piece in self._tails.pieces():
            self.is_behind = self.is_behind or piece.name not in self._files
            behind |= {piece.name} if len(piece.data) == PIECE_BYTES else set()
            yield from self._guarded(piece.name, partial(self._add, piece, now))
        self.is_behind = self.is_behind or bool(behind)
        for name, file in list(self._files.items()):
            clock = Clock(now, self._quiet, name not in behind)
            yield from self._guarded(name, partial(self._judge, file, clock))

    def finish(self) -> Iterator[Batch]:
        """Judge the rounds that are still open, as an audit of the files as they stand would."""
        for name, file in list(self._files.items()):
            yield from self._guarded(name, partial(self._judge, file, None))
            if file.text.held.strip():
                self._tell(name, "the last line is not finished, and was left out")

    def summary(self) -> Audit | None:
        """None if no row has been judged, unless a log could not be read, which is raised."""
        read = [(f, own) for f, own in zip(self._every, self._tally.files, strict=True) if own.rows]
        if not read:
            for refusal in filter(None, (file.log.refusal for file in self._every)):
                raise refusal
            return None
        numbers = {file.number: number for number, (file, _) in enumerate(read)}
        tally, opened = Tally(0, keeps_hands=False), []
        tally.pairs, tally.witnesses = self._tally.pairs, self._tally.witnesses
        for found in self._tally.found:
            tally.found.add(found._replace(file=numbers[found.file]))
        for file, own in read:
            assert file.log.opened
            plan = replace(file.log.opened.plan, number=numbers[file.number])
            notices = [*file.log.notices(), *file.log.opened.notices, *file.judge.notices]
            opened.append(file.log.opened._replace(plan=plan, notices=notices, ignored=[]))
            tally.files.append(own)
        return together(opened, tally, self._house, self._options)

    def _guarded(self, name: str, work: Callable[[], Iterator[Batch]]) -> Iterator[Batch]:
        """One bad file does not stop the others from being followed."""
        try:
            yield from work()
        except UpcardError as error:
            if self._only_file:
                raise
            self._say(f"{error}; the file is no longer followed")
            self._tails.drop(name)
            self._files.pop(name, None)

    def _add(self, piece: Piece, now: float) -> Iterator[Batch]:
        file = self._files.get(piece.name) or self._open(piece.name, now)
        if piece.starts_over:
            if last := file.text.held:
                file.log.add(last.removesuffix("\n") + "\n", now)
            yield from self._judge(file, Clock(now, self._quiet, False))
            file.text, file.starts_over = self._text(piece.name), True
        if not (text := file.text.add(piece.data)):
            return
        if file.starts_over and not file.log.goes_on_in(text):
            yield from self._judge(file, None)
            held, file = file.text, self._open(piece.name, now)
            file.text = held
        file.log.add(text, now)
        file.last_added, file.starts_over = now, False

    def _open(self, name: str, now: float) -> _Followed:
        folder = self._scratch / str(next(self._folders))
        folder.mkdir()
        log = LiveLog(name, self._house, self._options, folder, [f.log for f in self._every[-20:]])
        judge = Judge(keeps_hands=self._keeps_hands)
        file = self._files[name] = _Followed(len(self._every), self._text(name), log, judge, now)
        self._every.append(file)
        self._tally.files.append(FileTally())
        return file

    def _text(self, name: str) -> GrowingText:
        return GrowingText(name, self._options.encoding, self._scratch)

    def _judge(self, file: _Followed, clock: Clock | None) -> Iterator[Batch]:
        log, silence = file.log, clock.now - file.last_added if clock else self._quiet
        if silence > GRACE and (text := file.text.whole_lines()):
            log.add(text, file.last_added)
        rounds = list(log.ended(clock))
        if log.refusal and log.is_hopeless:
            raise log.refusal
        if log.refusal and silence > GRACE:
            self._tell("", f"waiting for more of the log, which cannot be read yet: {log.refusal}")
        if not (log.plan and log.opened and (rounds or log.broken)):
            if silence > self._quiet and log.is_idle:
                log.rest()
            return
        broken, log.broken = log.broken, []
        tally = file.judge.judge(log.plan, rounds, broken)
        for notice in (*log.opened.notices, *file.judge.notices):
            self._tell(log.name, notice)
        is_known_again = log.plan.sheet.has("round") or log.plan.sheet.has("time")
        yield Batch(self._audit_of(file, tally), tally, is_known_again)

    def _tell(self, name: str, notice: str) -> None:
        # What is said of a young log changes in its details with every row.
        if (key := name + notice[:60]) not in self._said:
            self._said[key] = None
            self._say(f"{name}: {notice}" if name and not self._only_file else notice)

    def _audit_of(self, file: _Followed, tally: Tally) -> Audit:
        (own,), found = tally.files, list(tally.found)
        finish = partial(finding_of, [file.log.name], set(), {}, Spellings(own.dealer_rows))
        findings = with_repeats(tuple(map(finish, found)))
        _add_to(self._tally.files[file.number], own)
        for pairs in tally.pairs:
            self._tally.pairs.append(pairs)
        for witnesses in tally.witnesses:
            self._tally.witnesses.append(witnesses)
        new = []
        for one, finding in zip(found, findings, strict=True):
            if self._is_new(finding):
                new.append(finding)
                self._tally.found.add(one._replace(file=file.number, replay=None))
        assert file.log.opened
        read = FileRead(file.log.name, own.rows, None, tuple(file.log.opened.notices))
        counts = own.checked, own.void, (), (), (), (), (), ()
        return Audit(self._house, (read,), tuple(new), *counts)

    def _is_new(self, finding: Finding) -> bool:
        if finding.id in self._ids:
            return False
        if is_placed(finding):
            self._ids[finding.id] = None
        if len(self._ids) > _MOST_IDS_KEPT:
            del self._ids[next(iter(self._ids))]
        return True


def _add_to(total: FileTally, own: FileTally) -> None:
    for reason, lines in own.first_lines.items():
        total.first_lines[reason] = [*total.first_lines.get(reason, ()), *lines][:FIRST_LINES]
    for field in fields(own):
        value: Any = getattr(own, field.name)
        if isinstance(value, int):
            setattr(total, field.name, getattr(total, field.name) + value)
        elif isinstance(value, Counter | set) and field.name != "clashes":
            getattr(total, field.name).update(value)
