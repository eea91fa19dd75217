"""Deciding, before the replay, what the money columns hold and whether the bet has the double."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit.checks.boxes import BoxRows, splits_marked
from audit.checks.claims import box_claims
from audit.checks.comparing import Compared, Judge
from audit.reading.fields import NETS, OWN_NETS, header_key
from audit.reading.layout import Amounts, Layout
from audit.reading.log import Log
from audit.reading.rows import DEALER_FIELDS, ENTRY_FIELDS, Notation, Row, RowReader, Unreadable
from audit.reading.sheet import Cells
from blackjack.actions import Action
from blackjack.dealer import read_dealer
from blackjack.house import House
from blackjack.settlement import HAND
from support.errors import UpcardError

_ROWS_TRIED = 150
_MOST, _NEARLY_ALL = 0.6, 0.85

Fits = dict[int, bool]  # by a row's line: whether its amount is right, where that can be told


def decide_meaning(log: Log, layout: Layout, house: House) -> Notation:
    trial = _Trial(log, layout, house)
    notation = log.notation
    for field in filter(log.sheet.has, NETS):
        kind = (layout.amounts if field == "net" else None) or trial.kind_of(field, notation)
        notation = replace(notation, amounts={**notation.amounts, field: kind})
    includes = layout.bet_includes_double
    if includes is None:
        includes = trial.bet_includes_double(notation)
    return replace(notation, bet_includes_double=includes)


class _Trial:
    """Settles some of the file's rows under each reading, to see which one they fit."""

    def __init__(self, log: Log, layout: Layout, house: House) -> None:
        self.log, self.house = log, house
        self.reader = RowReader(log.sheet, log.notation, layout)
        pick = log.sheet.picker(("player_cards", *DEALER_FIELDS, *ENTRY_FIELDS))
        # Ordered by their contents, so that sorting the file changes nothing.
        self.cells = sorted(log.sample, key=lambda cells: zlib.crc32(ascii(pick(cells)).encode()))

    def rows(self, cells: Sequence[Cells], *, doubled: bool | None) -> list[Row]:
        def readable() -> Iterator[Row]:
            for one in cells:
                try:
                    moves, _ = self.reader.entries(one)
                    has_double = moves.doubled or any(
                        Action.DOUBLE in a for a in moves.actions or ()
                    )
                    if doubled in (None, has_double) and not splits_marked(moves):
                        yield self.reader.row(one)
                except Unreadable:
                    continue

        return [row for row, _ in zip(readable(), range(_ROWS_TRIED), strict=False)]

    def fits(self, rows: Sequence[Row], notation: Notation, field: str) -> Fits:
        fits = {}
        for row in rows:
            house = self.house.at_table(row.place.table)
            box = BoxRows((row,), split=len(row.hands) > 1)
            (claim,) = box_claims(box, house, bet_includes_double=notation.bet_includes_double)
            verdict = Judge(house, notation).verdict(claim, read_dealer(*row.dealer, house))
            amounts: list[Compared | None] = [verdict.net, *verdict.own_nets]
            for amount in filter(None, amounts):
                if amount.lines[0].wager == OWN_NETS.get(field, HAND):
                    fits[row.line] = amount.right
        return fits

    def kind_of(self, field: str, notation: Notation) -> Amounts:
        sheet = self.log.sheet
        filled = [cells for cells in self.cells if cells[field].strip(" 0.,-")]
        rows = self.rows(self.cells, doubled=False) if field == "net" else []
        rows = rows or self.rows(filled, doubled=None)

        def under(kind: Amounts) -> Fits:
            return self.fits(
                rows, replace(notation, amounts={**notation.amounts, field: kind}), field
            )

        named_net = header_key(sheet.heading(field)) == header_key(field)
        as_net = under(Amounts.NET)
        if not as_net or (named_net and _share(as_net) >= _NEARLY_ALL):
            return Amounts.NET
        nets = [
            row.wagers.net if field == "net" else dict(row.wagers.own_nets).get(OWN_NETS[field])
            for row in rows
        ]
        signed = sum(net is not None and net < 0 for net in nets) * 20 > len(rows)
        kinds = [Amounts.HOUSE] if signed else [Amounts.HOUSE, Amounts.RETURNED, Amounts.PAID]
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
            best = best if clear else Amounts.NET if named_net else main
        elif named_net:
            if _share(fits[best]) >= _NEARLY_ALL and _beats(fits[best], fits[Amounts.NET], 3):
                raise UpcardError(
                    f"{column} seems to hold {best.meaning}, not the player's net; give"
                    f" --amounts {best}, or --amounts net to audit it as it is named"
                )
            return Amounts.NET
        elif not _clearly(best, fits):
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

    def bet_includes_double(self, notation: Notation) -> bool:
        sheet = self.log.sheet
        if not (sheet.has("net") and sheet.has("bet") and notation.has_doubles):
            return False
        rows = self.rows(self.cells[: 20 * _ROWS_TRIED], doubled=True)
        apart = self.fits(rows, notation, "net")
        if _share(apart) >= _NEARLY_ALL:
            return False
        within = self.fits(rows, replace(notation, bet_includes_double=True), "net")
        pro, con = _only(within, apart), _only(apart, within)
        heading = f"'{sheet.heading('bet')}'"
        if _beats(within, apart, 3) and _share(within) >= _MOST:
            self.log.notices.append(f"{heading} is read as already including the double")
            return True
        if pro >= 3 and pro >= con and _share(within) >= _MOST / 2 + 0.2:
            raise UpcardError(
                f"{sheet.file}: of the doubled hands, {pro} fit a {heading} that includes the"
                f" double and {con} one that does not; give --bet-includes-double yes or no"
            )
        if pro and not con:
            self.log.notices.append(
                f"if {heading} already includes the double, give --bet-includes-double yes"
            )
        return False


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
