"""Deciding, before the replay, what the money columns hold and whether the bet has the double."""

import contextlib
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from audit.checks.boxes import BoxRows, splits_marked
from audit.checks.claims import box_claims
from audit.checks.comparing import Compared, Judge, Verdict
from audit.pipeline.plan import house_for
from audit.reading.card_cells import plain_hand
from audit.reading.cells import read_text
from audit.reading.fields import CARDS, TOTALS, WORDED, fields_named, header_key
from audit.reading.header_words import words_of
from audit.reading.kind_cells import SECOND_WAGERS, Wager
from audit.reading.layout import Amounts, Layout
from audit.reading.log import Log
from audit.reading.row_reader import RowReader
from audit.reading.rows import DEALER_FIELDS, Moves, Notation, Row, Unreadable, Wagers
from audit.reading.sheet import Cells
from audit.reading.word_cells import Result
from blackjack.actions import Action
from blackjack.dealer import read_dealer
from blackjack.house import House
from blackjack.settlement import HAND, INSURANCE
from support.errors import UpcardError

_ROWS_TRIED = 150
_RESULTS_TRIED, _FEWEST_RESULTS = 60, 8
_ENOUGH_TO_DOUBT_A_GUESS = 15
_MOST, _NEARLY_ALL = 0.6, 0.85
_NAMED_BY = {
    Amounts.NET: r"^(?!.*(house|casino))(.*(net|profit|loss|w\W?l|p\W?l|\+))",
    Amounts.HOUSE: "house|casino",
    Amounts.RETURNED: "return|gross|credit",
}

Fits = dict[int, bool]  # by a row's line: whether its amount is right, where that can be told


def decide_meaning(log: Log, layout: Layout, house: House) -> Notation:
    trial = _Trial(log, layout, house)
    notation = trial.with_results(log.notation) if log.sheet.has("result") else log.notation
    for field in filter(log.sheet.has, ("net", *log.sheet.own_nets)):
        kind = (layout.amounts if field == "net" else None) or trial.kind_of(field, notation)
        notation = replace(notation, amounts={**notation.amounts, field: kind})
    if not (log.sheet.has("net") and log.sheet.has("bet")):
        return replace(notation, bet_includes_double=bool(layout.bet_includes_double))
    if layout.bet_includes_double is None:
        notation = trial.with_doubles(notation)
    else:
        notation = replace(notation, bet_includes_double=layout.bet_includes_double)
    return trial.with_other_wagers(trial.with_splits(notation))


class _Trial:
    """Settles some of the file's rows under each reading, to see which one they fit."""

    def __init__(self, log: Log, layout: Layout, house: House) -> None:
        self.log, self.house = log, house
        self._rules: dict[int, House | None] = {}  # by line
        self.layout, self.reader = layout, RowReader(log.sheet, log.notation, layout)
        pick = log.sheet.picker(("player_cards", *DEALER_FIELDS, *self.reader.entry_fields))
        # Ordered by their contents, so that sorting the file changes nothing.
        self.cells = sorted(log.sample, key=lambda cells: zlib.crc32(ascii(pick(cells)).encode()))

    def rows(
        self,
        cells: Sequence[Cells],
        wanted: Callable[[Moves, Wagers], object],
        fewest_hands: int = 1,
    ) -> list[Row]:
        """The first wagers on hands, among those that are wanted, that can be judged alone."""

        def readable() -> Iterator[Row]:
            for one in cells:
                with contextlib.suppress(Unreadable):
                    moves, wagers = self.reader.entries(one)
                    # A second wager need not double, so it tells only when the hand did not.
                    second = wagers.kind in SECOND_WAGERS and _undoubled(moves, wagers)
                    on_hand = second or wagers.kind == Wager.MAIN
                    if on_hand and wanted(moves, wagers) and self._judged(one):
                        row = self.reader.row(one)
                        if len(row.hands) >= fewest_hands and _judged_alone(row):
                            yield row

        return list(islice(readable(), _ROWS_TRIED))

    def _judged(self, cells: Cells) -> bool:
        game = read_text(cells["game_type"])
        described = house_for(self.house, cells["table"], game, self.log.notation)
        self._rules[cells.line] = described
        return bool(described) and not (self.reader.is_void(cells) or self.reader.set_aside(cells))

    def fits(self, rows: Sequence[Row], notation: Notation, field: str) -> Fits:
        fits = {}
        for row in rows:
            verdict = self._verdict(row, notation)
            amounts: list[Compared | None] = [verdict.net, *verdict.own_nets]
            for amount in filter(None, amounts):
                if amount.lines[0].wager == self.log.sheet.own_nets.get(field, HAND):
                    fits[row.line] = amount.right
        return fits

    def _verdict(self, row: Row, notation: Notation) -> Verdict:
        house = self._rules.get(row.line) or self.house
        box = BoxRows((row,), split=len(row.hands) > 1 or splits_marked(row.moves) > 0)
        (claim,) = box_claims(box, house, bet_includes_double=notation.bet_includes_double)
        return Judge(house, notation).verdict(claim, read_dealer(*row.dealer, house))

    def with_results(self, notation: Notation) -> Notation:
        """Decide whether "win" and "lose" are said of the player or of the house."""
        either_side = ((Result.WIN,), (Result.LOSE,))
        rows = self.rows(
            self.cells[:_RESULTS_TRIED], lambda _, wagers: wagers.results in either_side
        )
        unpaid = (row._replace(wagers=row.wagers._replace(net=None)) for row in rows)
        verdicts = [self._verdict(row, notation) for row in unpaid]
        wrong = [bool(verdict.wrong_results) for verdict in verdicts if not verdict.unchecked]
        both = len({row.wagers.results for row in rows}) > 1
        if not both or sum(wrong) < max(_FEWEST_RESULTS, _NEARLY_ALL * len(wrong)):
            return notation
        heading = self.log.sheet.heading("result")
        self.log.notices.append(
            f"'{heading}' is read as the house's result, so a win is the player's loss"
        )
        notation = replace(notation, results_for_house=True)
        self.reader = RowReader(self.log.sheet, notation, self.layout)
        return notation

    def kind_of(self, field: str, notation: Notation) -> Amounts:
        sheet = self.log.sheet
        filled = [cells for cells in self.cells if cells[field].strip(" 0.,-")]
        rows = self.rows(self.cells, _undoubled) if field == "net" else []
        rows = [row for row in rows if len(row.hands) == 1 and not row.moves.doubled] or rows
        if field != "net":
            rows = self.rows(
                self.cells[: 20 * _ROWS_TRIED], partial(_stakes, sheet.own_nets[field])
            )
        rows = rows or self.rows(filled, lambda moves, wagers: True)

        def under(kind: Amounts) -> Fits:
            return self.fits(
                rows, replace(notation, amounts={**notation.amounts, field: kind}), field
            )

        named_net = header_key(sheet.heading(field)) == header_key(field)
        as_net = under(Amounts.NET)
        if not as_net or (named_net and _share(as_net) >= _NEARLY_ALL):
            return Amounts.NET
        nets = [
            row.wagers.net
            if field == "net"
            else dict(row.wagers.own_nets).get(self.log.sheet.own_nets[field])
            for row in rows
        ]
        signed = sum(net is not None and net < 0 for net in nets) * 20 > len(rows)
        kinds = [Amounts.HOUSE] if signed else [Amounts.HOUSE, Amounts.RETURNED, Amounts.PAID]
        if len(rows) > 3 and not any(net and net < 0 for net in nets) and sheet.has("result"):
            # With no sign anywhere, it is likelier that signs are left out than that nobody won.
            kinds.remove(Amounts.HOUSE)
        elif "taken" in words_of(sheet.heading(field)):
            kinds.remove(Amounts.HOUSE)  # it is the house that pays and takes
        if not signed and field == "net" and sheet.has("result"):
            kinds.append(Amounts.UNSIGNED)
        fits = {Amounts.NET: as_net} | {kind: under(kind) for kind in kinds}
        return self.choose(field, fits, notation, named_net=named_net)

    def choose(
        self, field: str, fits: dict[Amounts, Fits], notation: Notation, *, named_net: bool
    ) -> Amounts:
        main = notation.amounts.get("net", Amounts.NET)
        best = max(fits, key=lambda kind: (sum(fits[kind].values()), kind is main))
        column = f"{self.log.sheet.file}: column '{self.log.sheet.heading(field)}'"
        if field != "net":
            # Too few rows carry a side wager to tell a new meaning from a dealer's errors.
            best = best if best is main or not named_net else Amounts.NET
            clear = _share(fits[best]) >= _NEARLY_ALL and _beats(fits[best], fits[Amounts.NET], 3)
            # Under "Insurance paid", a 0 may be all that a lost wager is meant to show.
            of_winnings = words_of(self.log.sheet.heading(field)) & {"paid", "win", "loss", "net"}
            if best in (Amounts.PAID, Amounts.RETURNED) and of_winnings in ({"paid"}, {"win"}):
                clear = clear or _share(fits[best]) >= _MOST
            best = best if clear else Amounts.NET if named_net else main
        elif named_net:
            if _share(fits[best]) >= _NEARLY_ALL and _beats(fits[best], fits[Amounts.NET], 3):
                raise UpcardError(
                    f"{column} seems to hold {best.meaning}, not the player's net; give"
                    f" --amounts {best}, or --amounts net to audit it as it is named"
                )
            self._refuse_a_bad_guess(fits[Amounts.NET])
            return Amounts.NET
        elif not _clearly(best, fits) and not self._plainly(best, fits):
            shares = ", ".join(f"{kind} {_share(fit):.0%}" for kind, fit in fits.items())
            close = ", and too few rows tell them apart" * (_share(fits[best]) >= _MOST)
            raise UpcardError(
                f"{column}: no meaning clearly fits its amounts (rows that fit: {shares}{close});"
                f" say what it holds with --amounts {'|'.join(Amounts)}"
            )
        if not named_net or best is not Amounts.NET:
            heading = self.log.sheet.heading(field)
            self.log.notices.append(f"'{heading}' is read as {best.meaning} ({best})")
        return best

    def _refuse_a_bad_guess(self, fits: Fits) -> None:
        """So many wrong amounts say more about a guess at the cards than about the dealer."""
        sheet = self.log.sheet
        guessed = [
            f"'{sheet.heading(field)}' as {field}"
            for field in (*CARDS, *TOTALS)
            if sheet.has(field)
            and field not in self.layout.columns
            and fields_named(sheet.heading(field)).get(field, WORDED) >= WORDED
        ]
        if guessed and len(fits) >= _ENOUGH_TO_DOUBT_A_GUESS and _share(fits) < _MOST:
            raise UpcardError(
                f"{sheet.file}: only {_share(fits):.0%} of the amounts fit the hands when reading"
                f" {', '.join(guessed)}, so a column is probably misread; name the right ones with"
                " --column FIELD=HEADER, or give --amounts net to audit the file as it is read"
            )

    def _plainly(self, best: Amounts, fits: dict[Amounts, Fits]) -> bool:
        """In a short record with several errors, whether the header or a wide lead bears it out."""
        heading = self.log.sheet.heading("net").casefold()
        if re.search(_NAMED_BY.get(best, "(?!)"), heading) and _share(fits[best]) >= _MOST:
            return True
        rivals = (fit for kind, fit in fits.items() if kind is not best)
        ahead = all(_only(fits[best], fit) >= max(2, 2 * _only(fit, fits[best])) for fit in rivals)
        return ahead and _share(fits[best]) >= _MOST

    def with_doubles(self, notation: Notation) -> Notation:
        """Decide whether a doubled hand's bet is its whole stake."""
        sheet, some = self.log.sheet, self.cells[: 20 * _ROWS_TRIED]
        rows = self.rows(some, lambda moves, wagers: not _undoubled(moves, wagers))
        if len(some) <= _ROWS_TRIED:
            # A double may also be marked among the cards.
            rows = [
                r for r in self.rows(some, lambda *_: True) if not _undoubled(r.moves, r.wagers)
            ]
        # Several wagers on one hand are one piece of evidence, and a second need not double.
        by_bet = sorted(rows, key=lambda row: row.wagers.bet or 0)
        rows = list(
            {
                (r.place.round or r.line, r.place.table, r.place.seat, r.hands): r for r in by_bet
            }.values()
        )
        apart = self.fits(rows, notation, "net")
        if _share(apart) >= _NEARLY_ALL:
            return replace(notation, doubles_seen_apart=True)
        includes = replace(notation, bet_includes_double=True)
        within = self.fits(rows, includes, "net")
        pro, con = _only(within, apart), _only(apart, within)
        only_within = [
            r.wagers.net or 0 for r in rows if within.get(r.line) and not apart.get(r.line)
        ]
        if (
            con >= 3
            and only_within
            and max(only_within) < 0
            and notation.amounts["net"] is Amounts.NET
        ):
            # Doubles that win two bets and lose one were free, or were rescued.
            return replace(notation, doubles_seen_apart=True)
        heading = f"'{sheet.heading('bet')}'"
        named = bool(words_of(sheet.heading("bet")) & {"total", "final"})
        shown = self._shown_by_other_bets(rows, within, apart) if pro and not con else False
        if shown or (_beats(within, apart, 1 if named else 2) and _share(within) >= _MOST):
            self.log.notices.append(f"{heading} is read as already including the double")
            return includes
        if pro >= 3 and pro >= con and _share(within) >= _MOST / 2 + 0.2:
            raise UpcardError(
                f"{sheet.file}: of the doubled hands, {pro} fit a {heading} that includes the"
                f" double and {con} one that does not; give --bet-includes-double yes or no"
            )
        if pro and not con:
            self.log.notices.append(
                f"if {heading} already includes the double, give --bet-includes-double yes"
            )
        in_doubt = frozenset({Action.DOUBLE} if shown is None else ())
        return replace(notation, bet_may_include=in_doubt, doubles_seen_apart=con > 0)

    def with_splits(self, notation: Notation) -> Notation:
        """Decide whether the bet beside a split in one cell is each hand's, or all of theirs."""
        long = [cells for cells in self.cells if len(cells["player_cards"]) > 4]
        long = [cells for cells in long if not plain_hand(cells["player_cards"])]
        rows = self.rows(long[: 20 * _ROWS_TRIED], lambda moves, wagers: True, fewest_hands=2)
        covers = replace(notation, bet_covers_split=True)
        each, whole = (
            self.fits(rows, notation, "net"),
            self.fits(self.again(rows, covers), covers, "net"),
        )
        pro, con = _only(whole, each), _only(each, whole)
        shown = self._shown_by_other_bets(rows, whole, each) if pro and not con else False
        if shown or _beats(whole, each, 2):
            heading = self.log.sheet.heading("bet")
            self.log.notices.append(
                f"beside a split, '{heading}' is read as the stake on all its hands"
            )
            return covers
        in_doubt = {Action.SPLIT} if shown is None else set()
        return replace(notation, bet_may_include=notation.bet_may_include | in_doubt)

    def _shown_by_other_bets(self, rows: Sequence[Row], halved: Fits, whole: Fits) -> bool | None:
        """Whether a bet that fits only as two stakes is twice what its seat bet before and after.

        None where the seat's other bets leave that open.
        """
        row = next(row for row in rows if halved.get(row.line) and not whole.get(row.line))
        own = [
            cells
            for cells in self.log.sample
            if all(
                read_text(cells[field]) == getattr(row.place, field)
                for field in ("table", "seat", "player")
            )
        ]
        plain = [
            one
            for one in self.rows(own, _undoubled)
            if len(one.hands) == 1 and one.line != row.line
        ]
        before = [one.wagers.bet for one in plain if one.line < row.line][-1:]
        after = [one.wagers.bet for one in plain if one.line > row.line][:1]
        same = row.wagers.bet in before + after
        half = (row.wagers.bet or 0) // max(2, len(row.hands)) in before + after
        if same != half:
            return half
        return None if half or len(plain) > 2 else False

    def with_other_wagers(self, notation: Notation) -> Notation:
        """Decide, for insurance and each side bet, which columns count its stake and its money."""
        sheet = self.log.sheet
        for wager in sheet.own_nets.values():
            if not (sheet.has(wager) or sheet.has("actions" if wager == INSURANCE else "side_bet")):
                continue
            rows = self.rows(self.cells[: 20 * _ROWS_TRIED], partial(_stakes, wager))
            best = usual = self.fits(rows, notation, "net")
            chosen = None
            for other, fewest, notice in self._ways(wager, rows, notation):
                if _share(best) >= _NEARLY_ALL:
                    break
                fits = self.fits(self.again(rows, other), other, "net")
                if _beats(fits, usual, fewest) and _MOST <= _share(fits) > _share(best):
                    best, chosen = fits, (other, notice)
            if chosen:
                notation = chosen[0]
                self.log.notices.append(chosen[1])
        return notation

    def _ways(
        self, wager: str, rows: Sequence[Row], notation: Notation
    ) -> Iterator[tuple[Notation, int, str]]:
        """Other ways to count a wager, each with the rows it takes to show it, and its notice."""
        net, bet = map(self.log.sheet.heading, ("net", "bet"))
        if any(wager in dict(row.wagers.own_nets) for row in rows):
            inside = replace(notation, inside_net=notation.inside_net | {wager})
            yield inside, 1, f"'{net}' is read as including the money on {wager}"
        else:
            outside = replace(notation, outside_net=notation.outside_net | {wager})
            yield outside, 2, f"'{net}' leaves out {wager}, whose money is unchecked"
        staked = replace(notation, inside_bet=notation.inside_bet | {wager})
        fewest = 1 if wager == INSURANCE else 2
        yield staked, fewest, f"'{bet}' is read as including the stake on {wager}"

    def again(self, rows: Sequence[Row], notation: Notation) -> list[Row]:
        """The rows as they are read under another notation."""
        reader, lines = RowReader(self.log.sheet, notation, self.layout), {row.line for row in rows}
        return [reader.row(cells) for cells in self.cells if cells.line in lines]


def _judged_alone(row: Row) -> bool:
    """One hand of a split may carry the money of them all, unless it was doubled by itself."""
    return (
        len(row.hands) > 1 or not splits_marked(row.moves) or not _undoubled(row.moves, row.wagers)
    )


def _undoubled(moves: Moves, wagers: Wagers) -> bool:
    return not (moves.doubled or any(Action.DOUBLE in own for own in moves.actions or ()))


def _stakes(wager: str, moves: Moves, wagers: Wagers) -> bool:
    if wager != INSURANCE:
        return wager in dict(wagers.side_bets)
    return wagers.insured or any(Action.INSURE in own for own in moves.actions or ())


def _share(fits: Fits) -> float:
    return sum(fits.values()) / len(fits) if fits else 0


def _only(one: Fits, other: Fits) -> int:
    """How many rows fit the one reading and not the other."""
    return sum(right and not other.get(line) for line, right in one.items())


def _beats(one: Fits, other: Fits, fewest: int) -> bool:
    return _only(one, other) >= max(fewest, 4 * _only(other, one))


def _clearly(best: Amounts, fits: dict[Amounts, Fits]) -> bool:
    """Whether most rows fit `best`, and every rival that differs from it fits clearly fewer."""
    fewest = 1 if best is Amounts.NET else 2
    return _share(fits[best]) >= _MOST and all(
        rival == fits[best] or _beats(fits[best], rival, fewest) for rival in fits.values()
    )
