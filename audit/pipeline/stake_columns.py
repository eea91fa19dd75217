"""Deciding what the bet includes, and which columns count insurance and side bets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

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
from audit.reading.card_cells import plain_hand
from audit.reading.cells import read_text
from audit.reading.header_words import words_of
from audit.reading.layout import Amounts
from audit.reading.rows import Notation, Row
from blackjack.actions import Action
from blackjack.settlement import INSURANCE
from support.errors import UpcardError


def with_doubles(trial: Trial, notation: Notation) -> Notation:
    """Decide whether a doubled hand's bet is its whole stake."""
    sheet, some = trial.log.sheet, trial.cells[: 20 * ROWS_TRIED]
    rows = trial.rows(some, lambda moves, wagers: not undoubled(moves, wagers))
    if len(some) <= ROWS_TRIED:
        # A double may also be marked among the cards.
        rows = [r for r in trial.rows(some, lambda *_: True) if not undoubled(r.moves, r.wagers)]
    # Several wagers on one hand are one piece of evidence, and a second need not double.
    by_bet = sorted(rows, key=lambda row: row.wagers.bet or 0)
    rows = list(
        {
            (r.place.round or r.line, r.place.table, r.place.seat, r.hands): r for r in by_bet
        }.values()
    )
    apart = trial.fits(rows, notation, "net")
    if share_right(apart) >= NEARLY_ALL:
        return replace(notation, doubles_seen_apart=True)
    includes = replace(notation, bet_includes_double=True)
    within = trial.fits(rows, includes, "net")
    pro, con = only_under(within, apart), only_under(apart, within)
    only_within = [r.wagers.net or 0 for r in rows if within.get(r.line) and not apart.get(r.line)]
    if con >= 3 and only_within and max(only_within) < 0 and notation.amounts["net"] is Amounts.NET:
        # Doubles that win two bets and lose one were free, or were rescued.
        return replace(notation, doubles_seen_apart=True)
    heading = f"'{sheet.heading('bet')}'"
    named = bool(words_of(sheet.heading("bet")) & {"total", "final"})
    shown = _shown_by_other_bets(trial, rows, within, apart) if pro and not con else False
    if shown or (beats(within, apart, 1 if named else 2) and share_right(within) >= MOST):
        trial.log.notices.append(f"{heading} is read as already including the double")
        return includes
    if pro >= 3 and pro >= con and share_right(within) >= MOST / 2 + 0.2:
        raise UpcardError(
            f"{sheet.file}: of the doubled hands, {pro} fit a {heading} that includes the"
            f" double and {con} one that does not; give --bet-includes-double yes or no"
        )
    if pro and not con:
        trial.log.notices.append(
            f"if {heading} already includes the double, give --bet-includes-double yes"
        )
    in_doubt = frozenset({Action.DOUBLE} if shown is None else ())
    return replace(notation, bet_may_include=in_doubt, doubles_seen_apart=con > 0)


def with_splits(trial: Trial, notation: Notation) -> Notation:
    """Decide whether the bet beside a split in one cell is each hand's, or all of theirs."""
    long = [cells for cells in trial.cells if len(cells["player_cards"]) > 4]
    long = [cells for cells in long if not plain_hand(cells["player_cards"])]
    rows = trial.rows(long[: 20 * ROWS_TRIED], lambda moves, wagers: True, fewest_hands=2)
    covers = replace(notation, bet_covers_split=True)
    each, whole = (
        trial.fits(rows, notation, "net"),
        trial.fits(trial.again(rows, covers), covers, "net"),
    )
    pro, con = only_under(whole, each), only_under(each, whole)
    shown = _shown_by_other_bets(trial, rows, whole, each) if pro and not con else False
    if shown or beats(whole, each, 2):
        heading = trial.log.sheet.heading("bet")
        trial.log.notices.append(
            f"beside a split, '{heading}' is read as the stake on all its hands"
        )
        return covers
    in_doubt = {Action.SPLIT} if shown is None else set()
    return replace(notation, bet_may_include=notation.bet_may_include | in_doubt)


def _shown_by_other_bets(
    trial: Trial, rows: Sequence[Row], halved: Fits, whole: Fits
) -> bool | None:
    """Whether a bet that fits only as two stakes is twice what its seat bet before and after.

    None where the seat's other bets leave that open.
    """
    row = next(row for row in rows if halved.get(row.line) and not whole.get(row.line))
    own = [
        cells
        for cells in trial.log.sample
        if all(
            read_text(cells[field]) == getattr(row.place, field)
            for field in ("table", "seat", "player")
        )
    ]
    plain = [
        one for one in trial.rows(own, undoubled) if len(one.hands) == 1 and one.line != row.line
    ]
    before = [one.wagers.bet for one in plain if one.line < row.line][-1:]
    after = [one.wagers.bet for one in plain if one.line > row.line][:1]
    same = row.wagers.bet in before + after
    half = (row.wagers.bet or 0) // max(2, len(row.hands)) in before + after
    if same != half:
        return half
    # Upcard's own column has a stated meaning, which holds where there is little else to go by.
    as_stated = trial.log.sheet.heading("bet") == "bet" and not half and len(plain) <= 2
    return False if as_stated else None


def with_other_wagers(trial: Trial, notation: Notation) -> Notation:
    """Decide, for insurance and each side bet, which columns count its stake and its money."""
    sheet = trial.log.sheet
    for wager in sheet.own_nets.values():
        if not (sheet.has(wager) or sheet.has("actions" if wager == INSURANCE else "side_bet")):
            continue
        rows = trial.rows(trial.cells[: 20 * ROWS_TRIED], partial(has_stake, wager))
        best = usual = trial.fits(rows, notation, "net")
        chosen = None
        for other, fewest, notice in _ways(trial, wager, rows, notation):
            if share_right(best) >= NEARLY_ALL:
                break
            fits = trial.fits(trial.again(rows, other), other, "net")
            if beats(fits, usual, fewest) and MOST <= share_right(fits) > share_right(best):
                best, chosen = fits, (other, notice)
        if chosen:
            notation = chosen[0]
            trial.log.notices.append(chosen[1])
    return notation


def _ways(
    trial: Trial, wager: str, rows: Sequence[Row], notation: Notation
) -> Iterator[tuple[Notation, int, str]]:
    """Other ways to count a wager, each with the rows it takes to show it, and its notice."""
    net, bet = map(trial.log.sheet.heading, ("net", "bet"))
    if any(wager in dict(row.wagers.own_nets) for row in rows):
        inside = replace(notation, inside_net=notation.inside_net | {wager})
        yield inside, 1, f"'{net}' is read as including the money on {wager}"
    else:
        outside = replace(notation, outside_net=notation.outside_net | {wager})
        yield outside, 2, f"'{net}' leaves out {wager}, whose money is unchecked"
    staked = replace(notation, inside_bet=notation.inside_bet | {wager})
    fewest = 1 if wager == INSURANCE else 2
    yield staked, fewest, f"'{bet}' is read as including the stake on {wager}"
