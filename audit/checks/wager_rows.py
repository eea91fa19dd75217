"""Logs with a row for each wager: insurance, side bets and doubles on rows of their own."""

from collections.abc import Sequence

from audit.checks.box_checks import BoxChecks, CheckedBox
from audit.checks.boxes import BoxRows, plain_seat
from audit.checks.faults import Fault
from audit.reading.kind_cells import ON_A_HAND, Wager
from audit.reading.rows import Row, Wagers
from blackjack.actions import full_insurance
from blackjack.dealer import read_dealer
from blackjack.money import ZERO, Money

_NO_HAND = "the round has no hand for the wager"
_ADDED_TO_A_HAND = (Wager.DOUBLE, Wager.ADJUSTMENT)


def with_wagers_apart(rows: Sequence[Row]) -> tuple[Sequence[Row], list[Row]]:
    """The rows of hands, each with its double's row added in, and the rows of other wagers."""
    others = [row for row in rows if row.wagers.kind not in ON_A_HAND]
    if not others:
        return rows, []
    hands = [row for row in rows if row.wagers.kind in ON_A_HAND]
    for at, other in enumerate(others):
        hosts = _hosts(other, hands)
        if other.wagers.kind is Wager.INSURANCE:
            from audit.checks.other_readings import without_insurance

            hands = [without_insurance(row) if row in hosts else row for row in hands]
        elif other.wagers.kind is Wager.DOUBLE and not hosts and other.hands[0]:
            # With no row for the first bet, this one is the whole doubled hand.
            whole = other.wagers._replace(
                kind=Wager.MAIN, bet=Money((other.wagers.bet or 0) // 2) or None
            )
            others[at] = other._replace(moves=other.moves._replace(doubled=True), wagers=whole)
            hands.append(others[at])
        elif other.wagers.kind in _ADDED_TO_A_HAND and hosts:
            undoubled = [row for row in hosts if len(row.hands[0]) == 3 and not row.wagers.double]
            host = (undoubled if other.wagers.kind is Wager.DOUBLE and undoubled else hosts)[0]
            hands[hands.index(host)] = _with_added(host, other.wagers)
    return hands, [row for row in others if row.wagers.kind not in ON_A_HAND]


def check_wager_row(
    row: Row, boxes: Sequence[CheckedBox], checks: BoxChecks
) -> tuple[list[Fault], str | None]:
    """The row's faults, and why it is unchecked if it is."""
    hosts = _hosts(row, [one for box in boxes for one in box.box.rows])
    host = next((box for box in boxes if hosts and hosts[0] in box.box.rows), None)
    kind, stake, net = row.wagers.kind, row.wagers.bet, row.wagers.net
    if kind in _ADDED_TO_A_HAND:
        return [], host.verdicts[host.box.rows.index(hosts[0])].unchecked if host else _NO_HAND
    if host and not stake and kind is Wager.INSURANCE and hosts[0].wagers.bet:
        stake = full_insurance(hosts[0].wagers.bet, checks.house)[0]
    if not stake or net is None:
        return [], "the wager's row has no stake, or no amount"
    if host is None and (
        row.dealer.is_blank or not (kind is Wager.INSURANCE or len(row.hands[0]) > 1)
    ):
        return [], _NO_HAND
    box = host.box if host else BoxRows((row,), split=len(row.hands) > 1)
    bare = Wagers(None, None, False, None, (), None, (), (None,), is_net=row.wagers.is_net)
    rows = [
        one._replace(
            wagers=bare._replace(
                bet=one.wagers.bet if host else None,
                double=one.wagers.double,
                free=one.wagers.free,
                free_blank=one.wagers.free_blank,
            )
        )
        for one in box.rows
    ]
    dealers = [read_dealer(*one.dealer, checks.house) for one in rows]
    without = checks.check(box._replace(rows=tuple(rows)), dealers)
    own = rows[0].wagers._replace(own_nets=((kind, net),), adjustment=row.wagers.adjustment)
    own = (
        own._replace(insurance=stake)
        if kind is Wager.INSURANCE
        else own._replace(side_bets=((kind, stake),))
    )
    checked = checks.check(box._replace(rows=(rows[0]._replace(wagers=own), *rows[1:])), dealers)
    verdict = checked.verdicts[0]
    faults = [fault for _, fault in checked.faults if fault not in [f for _, f in without.faults]]
    settled = verdict.own_nets and not (verdict.own_nets[0].right and verdict.own_nets[0].doubt)
    return faults, None if settled else verdict.unchecked


def _hosts(row: Row, hands: Sequence[Row]) -> list[Row]:
    """The hands that a wager may be on: those that agree with it on the most."""
    own = row.place
    hosts = [
        one
        for one in hands
        if not (own.seat and one.place.seat) or plain_seat(one.place.seat) == plain_seat(own.seat)
    ]
    for agrees in (
        lambda one: one.place.player == own.player,
        lambda one: one.wagers.kind == Wager.MAIN,
        lambda one: row.wagers.kind is not Wager.DOUBLE or one.place.hand == own.hand,
        lambda one: (row.wagers.kind is not Wager.DOUBLE and own.seat) or one.hands == row.hands,
    ):
        hosts = list(filter(agrees, hosts)) or hosts
    if own.seat or own.player or len(hosts) == 1:
        return [one for one in hosts if own.seat or one.place.player == own.player]
    if not row.hands[0]:
        return [one for one in hosts if one.line < row.line][-1:]
    return [one for one in hosts if one.hands == row.hands]


def _with_added(host: Row, added: Wagers) -> Row:
    wagers = host.wagers
    if added.kind is Wager.ADJUSTMENT:
        amount = (wagers.adjustment or ZERO) + (added.adjustment or added.net or ZERO)
        return host._replace(wagers=wagers._replace(adjustment=amount))
    net = wagers.net if added.net is None else added.net + (wagers.net or ZERO)
    adjustment = (wagers.adjustment or ZERO) + (added.adjustment or ZERO)
    wagers = wagers._replace(double=added.bet, net=net, adjustment=adjustment or None)
    return host._replace(moves=host.moves._replace(doubled=True), wagers=wagers)
