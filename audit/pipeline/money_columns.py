"""Deciding, before the replay, what the columns of money and results hold."""

import re
from dataclasses import replace
from functools import partial

from audit.pipeline.stake_columns import with_doubles, with_other_wagers, with_splits
from audit.pipeline.trial import (
    MOST,
    NEARLY_ALL,
    ROWS_TRIED,
    Fits,
    Trial,
    beats,
    has_stake,
    only_under,
    share_right,
    undoubled,
)
from audit.reading.column_choice import Join
from audit.reading.fields import CARDS, TOTALS, WORDED, fields_named, header_key
from audit.reading.header_words import words_of
from audit.reading.layout import Amounts, Layout
from audit.reading.log import Log
from audit.reading.row_reader import RowReader
from audit.reading.rows import Notation, Row
from audit.reading.word_cells import Result
from blackjack.house import House
from support.errors import UpcardError

_RESULTS_TRIED, _FEWEST_RESULTS = 60, 8
_ENOUGH_TO_DOUBT_A_GUESS = 15
_NAMED_BY = {
    Amounts.NET: r"^(?!.*(house|casino))(.*(net|profit|loss|w\W?l|p\W?l|\+))",
    Amounts.HOUSE: "house|casino",
    Amounts.RETURNED: "return|gross|credit",
}


def decide_meaning(log: Log, layout: Layout, house: House) -> Notation:
    trial = Trial(log, layout, house)
    notation = _with_results(trial, log.notation) if log.sheet.has("result") else log.notation
    for field in filter(log.sheet.has, ("net", *log.sheet.own_nets)):
        kind = (layout.amounts if field == "net" else None) or _kind_of(trial, field, notation)
        notation = replace(notation, amounts={**notation.amounts, field: kind})
    if not (log.sheet.has("net") and log.sheet.has("bet")):
        return replace(notation, bet_includes_double=bool(layout.bet_includes_double))
    if layout.bet_includes_double is None:
        notation = with_doubles(trial, notation)
    else:
        notation = replace(notation, bet_includes_double=layout.bet_includes_double)
    notation = with_other_wagers(trial, with_splits(trial, notation))
    return _with_blank_pushes(trial, notation)


def _with_blank_pushes(trial: Trial, notation: Notation) -> Notation:
    """With a column for wins and one for losses, a push may be written by filling in neither."""
    sheet = trial.log.sheet
    if "net" not in sheet.columns or sheet.columns["net"].join is not Join.WON_AND_LOST:
        return notation
    other = replace(notation, blank_is_push=True)
    rows = trial.rows(trial.cells[: 20 * ROWS_TRIED], lambda _, wagers: not wagers.net)
    blank = [row for row in rows if row.wagers.net is None]
    pushes = trial.fits(trial.again(blank, other), other, "net")
    if len(blank) < len(rows) or not any(pushes.values()) or share_right(pushes) < 0.5:
        return notation
    notice = f"'{sheet.heading('net')}' are both blank on every push, so that is read as a push"
    trial.log.notices.append(notice)
    return other


def _with_results(trial: Trial, notation: Notation) -> Notation:
    """Decide whether "win" and "lose" are said of the player or of the house."""
    either_side = ((Result.WIN,), (Result.LOSE,))
    rows = trial.rows(trial.cells[:_RESULTS_TRIED], lambda _, wagers: wagers.results in either_side)
    unpaid = (row._replace(wagers=row.wagers._replace(net=None)) for row in rows)
    verdicts = [trial.verdict(row, notation) for row in unpaid]
    wrong = [bool(verdict.wrong_results) for verdict in verdicts if not verdict.unchecked]
    both = len({row.wagers.results for row in rows}) > 1
    if not both or sum(wrong) < max(_FEWEST_RESULTS, NEARLY_ALL * len(wrong)):
        return notation
    heading = trial.log.sheet.heading("result")
    trial.log.notices.append(
        f"'{heading}' is read as the house's result, so a win is the player's loss"
    )
    notation = replace(notation, results_for_house=True)
    trial.reader = RowReader(trial.log.sheet, notation, trial.layout)
    return notation


def _kind_of(trial: Trial, field: str, notation: Notation) -> Amounts:
    sheet = trial.log.sheet
    named_net = header_key(sheet.heading(field)) == header_key(field)
    if plainly_net := named_net and field == "net" and not _guessed(trial):
        # The first few amounts with a minus mostly settle it, and spare reading the other rows.
        some = trial.cells[:ROWS_TRIED]
        lost = [cells for cells in some if "-" in cells[field]][: len(some) // 5 + 1]
        whole = [row for row in trial.rows(lost, undoubled) if len(row.hands) == 1]
        if _losses_are_the_players(trial, whole, len(some), notation):
            return Amounts.NET
    filled = [cells for cells in trial.cells if cells[field].strip(" 0.,-")]
    rows = trial.rows(trial.cells, undoubled) if field == "net" else []
    rows = [row for row in rows if len(row.hands) == 1 and not row.moves.doubled] or rows
    if field != "net":
        rows = trial.rows(trial.cells[: 20 * ROWS_TRIED], partial(has_stake, sheet.own_nets[field]))
    rows = rows or trial.rows(filled, lambda moves, wagers: True)

    def under(kind: Amounts) -> Fits:
        return trial.fits(rows, replace(notation, amounts={**notation.amounts, field: kind}), field)

    if plainly_net and _losses_are_the_players(trial, rows, len(rows), notation):
        return Amounts.NET
    as_net = under(Amounts.NET)
    if not as_net or (named_net and share_right(as_net) >= NEARLY_ALL):
        return Amounts.NET
    nets = [
        row.wagers.net
        if field == "net"
        else dict(row.wagers.own_nets).get(trial.log.sheet.own_nets[field])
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
    return _choose(trial, field, fits, notation, named_net=named_net)


def _losses_are_the_players(trial: Trial, rows: list[Row], among: int, notation: Notation) -> bool:
    """Amounts with a minus can only be a net or the house's, and a few rows can rule that out."""
    losses = [row for row in rows if (row.wagers.net or 0) < 0][: among // 5 + 1]
    as_house = replace(notation, amounts={**notation.amounts, "net": Amounts.HOUSE})
    misfits = list(trial.fits(losses, as_house, "net").values()).count(False)
    return misfits > (1 - NEARLY_ALL) * among


def _choose(
    trial: Trial, field: str, fits: dict[Amounts, Fits], notation: Notation, *, named_net: bool
) -> Amounts:
    main = notation.amounts.get("net", Amounts.NET)
    best = max(fits, key=lambda kind: (sum(fits[kind].values()), kind is main))
    column = f"{trial.log.sheet.file}: column '{trial.log.sheet.heading(field)}'"
    if field != "net":
        # Too few rows carry a side wager to tell a new meaning from a dealer's errors.
        best = best if best is main or not named_net else Amounts.NET
        clear = share_right(fits[best]) >= NEARLY_ALL and beats(fits[best], fits[Amounts.NET], 3)
        # Under "Insurance paid", a 0 may be all that a lost wager is meant to show.
        of_winnings = words_of(trial.log.sheet.heading(field)) & {"paid", "win", "loss", "net"}
        if best in (Amounts.PAID, Amounts.RETURNED) and of_winnings in ({"paid"}, {"win"}):
            clear = clear or share_right(fits[best]) >= MOST
        best = best if clear else Amounts.NET if named_net else main
    elif named_net:
        if share_right(fits[best]) >= NEARLY_ALL and beats(fits[best], fits[Amounts.NET], 3):
            raise UpcardError(
                f"{column} seems to hold {best.meaning}, not the player's net; give"
                f" --amounts {best}, or --amounts net to audit it as it is named"
            )
        _refuse_a_bad_guess(trial, fits[Amounts.NET])
        return Amounts.NET
    elif not _clearly(best, fits) and not _plainly(trial, best, fits):
        shares = ", ".join(f"{kind} {share_right(fit):.0%}" for kind, fit in fits.items())
        close = ", and too few rows tell them apart" * (share_right(fits[best]) >= MOST)
        raise UpcardError(
            f"{column}: no meaning clearly fits its amounts (rows that fit: {shares}{close});"
            f" say what it holds with --amounts {'|'.join(Amounts)}"
        )
    if not named_net or best is not Amounts.NET:
        heading = trial.log.sheet.heading(field)
        trial.log.notices.append(f"'{heading}' is read as {best.meaning} ({best})")
    return best


def _guessed(trial: Trial) -> list[str]:
    """Each column of cards or totals that its header does not name outright."""
    sheet = trial.log.sheet
    return [
        f"'{sheet.heading(field)}' as {field}"
        for field in (*CARDS, *TOTALS)
        if sheet.has(field)
        and field not in trial.layout.columns
        and fields_named(sheet.heading(field)).get(field, WORDED) >= WORDED
    ]


def _refuse_a_bad_guess(trial: Trial, fits: Fits) -> None:
    """So many wrong amounts say more about a guess at the cards than about the dealer."""
    sheet, guessed = trial.log.sheet, _guessed(trial)
    if guessed and len(fits) >= _ENOUGH_TO_DOUBT_A_GUESS and share_right(fits) < MOST:
        raise UpcardError(
            f"{sheet.file}: only {share_right(fits):.0%} of the amounts fit the hands when reading"
            f" {', '.join(guessed)}, so a column is probably misread; name the right ones with"
            " --column FIELD=HEADER, or give --amounts net to audit the file as it is read"
        )


def _plainly(trial: Trial, best: Amounts, fits: dict[Amounts, Fits]) -> bool:
    """In a short record with several errors, whether the header or a wide lead bears it out."""
    heading = trial.log.sheet.heading("net").casefold()
    if re.search(_NAMED_BY.get(best, "(?!)"), heading) and share_right(fits[best]) >= MOST:
        return True
    rivals = (fit for kind, fit in fits.items() if kind is not best)
    ahead = all(
        only_under(fits[best], fit) >= max(2, 2 * only_under(fit, fits[best])) for fit in rivals
    )
    return ahead and share_right(fits[best]) >= MOST


def _clearly(best: Amounts, fits: dict[Amounts, Fits]) -> bool:
    """Whether most rows fit `best`, and every rival that differs from it fits clearly fewer."""
    fewest = 1 if best is Amounts.NET else 2
    return share_right(fits[best]) >= MOST and all(
        rival == fits[best] or beats(fits[best], rival, fewest) for rival in fits.values()
    )
