"""Auditing files, from their names to the finished `Audit`."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from audit.analysis import coverage
from audit.analysis.ignored import money_warning, telling_columns, unread_money, unread_wagers
from audit.analysis.names import Spellings
from audit.analysis.rule_notices import RuleNotice, find_rule_notices, well_followed
from audit.findings import Audit, FileRead, Finding, Lead, OtherGame, Unchecked
from audit.options import Options
from audit.pipeline.found import Found
from audit.pipeline.hands import Hands
from audit.pipeline.opening import Opened, open_all
from audit.pipeline.passes import Progress, replay_files
from audit.pipeline.plan import Plan
from audit.pipeline.tally import FileTally, Tally
from audit.reading.folders import logs_in
from blackjack.house import House
from support.errors import UpcardError
from support.scratch import scratch_files
from support.text import printable

if TYPE_CHECKING:
    from audit.analysis.games import GameNotice


def run_audit(
    paths: Sequence[str],
    house: House,
    options: Options | None = None,
    progress: Progress | None = None,
    on_hands: Callable[[Hands], None] | None = None,
) -> Audit:
    """`progress` is told the share done, from 0 to 1. An exception from it cancels the audit.

    `on_hands` is given every counted row, in batches, once all have been checked.
    """
    options, tell = options or Options(), progress or (lambda share: None)
    try:
        with scratch_files() as scratch:
            opened = open_all(logs_in(paths), house, options, scratch, lambda: tell(0))
            plans, tally = replay_files(
                [file.plan for file in opened], tell, keeps_hands=on_hands is not None
            )
            audit = together(
                [file._replace(plan=plan) for file, plan in zip(opened, plans, strict=True)],
                tally,
                house,
                options,
            )
    except OSError as error:
        import tempfile

        where = tempfile.gettempdir()
        raise UpcardError(f"cannot write temporary files in {where}: {error.strerror}") from None
    if on_hands and tally.hands:
        for batch in tally.hands:
            on_hands(batch)
    tell(1)
    return audit


def together(opened: list[Opened], tally: Tally, house: House, options: Options) -> Audit:
    files, unchecked = [], []
    for file, own in zip(opened, tally.files, strict=True):
        plan, name = file.plan, file.plan.sheet.file
        if not (own.table_rows or plan.left_out):
            line = plan.sheet.header.line
            raise UpcardError(f"{name}: there are no rows under the header on line {line}")
        files.append(_file_read(file, own))
        unchecked += [
            Unchecked(reason, rows, tuple(own.first_lines[reason]), name)
            for reason, rows in sorted(own.unchecked.items(), key=lambda item: (-item[1], item[0]))
        ]
    scope = str(options.filters)
    if not any(file.rows for file in files):
        raise _no_rows(scope, tally.files, options)
    dealers = Spellings(sum((own.dealer_rows for own in tally.files), Counter[str | None]()))
    in_question = well_followed(sum((own.clues for own in tally.files), Counter()))
    of_rules = find_rule_notices(
        tally.witnessed_at({notice.table for notice in in_question}),
        sum((own.post_rows for own in tally.files), Counter()),
        house,
    )
    named = _games([file.plan for file in opened], tally, of_rules)
    of_games = [notice for notice in named if notice.excuses]
    games = {notice.table: notice.setting.text for notice in of_games}
    of_rules = [notice for notice in of_rules if notice.table not in games]
    suspected = {(notice.table, notice.setting.text) for notice in of_rules} | games.items()
    names = [file.name for file in files]
    finish = partial(finding_of, names, suspected, games, dealers)
    findings = tally.found.in_order(finish)
    notices = coverage.once_each([(file.name, file.notices) for file in files])
    notices += [
        one.text for one in named if not one.excuses and options.wants(one.table, options.dealer)
    ]
    notices += telling_columns([(file.plan.sheet.file, file.ignored) for file in opened], findings)
    notices += [*coverage.repeated_files(files), *dealers.notices()]
    not_possible = coverage.once_each([(file.name, file.not_possible) for file in files])
    all_notices: list[GameNotice | RuleNotice] = [*of_games, *of_rules]
    wanted = (one for one in all_notices if options.wants(one.table, options.dealer))
    return Audit(
        house,
        tuple(files),
        findings,
        sum(own.checked for own in tally.files),
        sum(own.void for own in tally.files),
        tuple(unchecked),
        tuple(printable(one.text) for one in wanted),
        tuple(map(printable, notices)),
        tuple(not_possible),
        _leads(findings, tally),
        tuple(sorted(dealers.rows.items())),
        scope,
        money_warning([file.name for file in files if file.unread_money], len(files)),
        repeated=sum(own.repeated.total() for own in tally.files),
        other_games=tuple(OtherGame(notice.table, notice.text) for notice in of_games),
    )


def _games(plans: list[Plan], tally: Tally, of_rules: list[RuleNotice]) -> list["GameNotice"]:
    if not any(tally.found):
        return []
    from audit.analysis.games import find_games

    return find_games(plans, tally, of_rules)


def _leads(findings: Sequence[Finding], tally: Tally) -> tuple[Lead, ...]:
    if not findings:
        return ()
    from audit.analysis.leads import find_leads

    return tuple(find_leads(findings, tally.pair_counts()))


def _file_read(file: Opened, own: FileTally) -> FileRead:
    plan, money = file.plan, unread_money(file.plan, file.ignored)
    wagers = [] if money else unread_wagers(file.ignored)
    notices = (*file.notices, *plan.text.late_notices(), *coverage.notices(plan, own))
    notices += tuple(wager.notice for wager in wagers)
    return FileRead(
        plan.sheet.file,
        own.rows,
        file.sha256,
        (*notices, money) if money else notices,
        (*(wager.not_possible for wager in wagers), *coverage.not_possible(plan)),
        unread_money=bool(money),
    )


def finding_of(
    names: list[str],
    suspected: set[tuple[str | None, str]],
    games: dict[str | None, str],
    dealers: Spellings,
    found: Found,
) -> Finding:
    """`suspected` holds each table and setting that has a rule notice.

    `games` has the setting for each table that deals another game, where no finding is trusted.
    """
    file, line, fault, place, when, player_cards, dealer_cards, replay, _ = found
    code, message, wager, cause, expected, recorded, settings, kind, reason, adjustment = fault
    round_, shoe, table, time, seat, hand, player, dealer, note = place
    if table in games:
        settings = (*settings, games[table])
    rules_differ = not suspected.isdisjoint([(table, setting) for setting in settings])
    # By position, which is several times as quick as by name.
    return Finding(
        names[file], line, code, message, wager, cause, expected, recorded, round_, shoe, table,
        seat, hand, dealers.usual(dealer), player, time, note, player_cards, dealer_cards, when,
        settings, rules_differ, replay, kind, reason, adjustment,
    )  # fmt: skip


def _no_rows(scope: str, files: list[FileTally], options: Options) -> UpcardError:
    known = []
    for what, asked, found in (
        ("dealers", options.dealer, {name for own in files for _, name in own.post_rows}),
        ("tables", options.table, {name for own in files for name in own.table_rows}),
    ):
        if asked is not None:
            names = sorted(filter(None, found))
            listed = ", ".join(names[:20]) + (" and more" if len(names) > 20 else "")
            known.append(f"the {what} are {listed}" if names else f"the log names no {what}")
    if options.filters.dated:
        known.append("a row whose date cannot be read is in no period")
    return UpcardError("; ".join([f"no row is for {scope}", *known]))
