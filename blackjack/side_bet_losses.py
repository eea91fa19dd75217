"""Why a side bet loses, said of the cards that were dealt."""

from dataclasses import fields

from blackjack.cards import UNSEEN, VALUES, Cards
from blackjack.conditions import needs
from blackjack.describe import in_words
from blackjack.house import House
from blackjack.patterns import Held, Pattern, PayLine
from blackjack.side_bet_lines import Dealt
from blackjack.side_bets import pay_table, side_bet

_MOST_TOTALS_LISTED = 3


def why_side_bet_loses(name: str, dealt: Dealt, house: House) -> str:
    """For a bet that made no line. It is empty where too little was seen to say."""
    bet = side_bet(name, house)
    lines = [bet.line(line) for line, _ in pay_table(name, house)]
    if not lines:
        return ""
    commonest = lines[-1]
    pattern = commonest.pattern
    if bet in house.own_side_bets:
        return f'No line is made: "{commonest.said}" needs {needs(pattern)}.'
    if pattern.dealer_natural is False and dealt.dealer_natural:
        return "The dealer's blackjack loses it."
    if pattern.cards is None:
        return f"It needs {commonest.said}."
    held = dealt.cards(pattern.cards)
    if held is None or UNSEEN in held.cards:
        return ""
    return (
        _wrong_total(lines, held)
        or _wrong_ranks(pattern, held.cards, dealt)
        or _lines_not_made(lines, held.cards)
    )


def _wrong_total(lines: list[PayLine], held: Held) -> str:
    hard = bool(lines[-1].pattern.hard_total)
    paying: set[int] = set()
    for pattern in (line.pattern for line in lines):
        if span := pattern.total or pattern.hard_total:
            paying.update(range(span[0], span[1] + 1))
        elif pattern.ranks:
            paying.add(sum(VALUES[rank] for rank in pattern.ranks))
    if not (hard or lines[-1].pattern.total) or (held.hard_total if hard else held.total) in paying:
        return ""
    totals = in_words(map(str, sorted(paying)))
    if len(paying) > _MOST_TOTALS_LISTED:
        totals = f"{min(paying)} to {max(paying)}"
    if hard and held.total != held.hard_total:
        return f"An ace counts 1 here, and it needs a total of {totals}."
    return f"It needs a total of {totals}."


def _wrong_ranks(pattern: Pattern, cards: Cards, dealt: Dealt) -> str:
    ranks = {card.rank for card in cards}
    if pattern.match_up and dealt.up.rank not in ranks:
        return "Neither card is of the up card's rank."
    if pattern.shape != "pair" or len(ranks) < len(cards):
        return ""
    if len({card.value for card in cards}) == 1:
        return "The cards count the same but their ranks differ, so there is no pair."
    return "The ranks differ, so there is no pair."


def _lines_not_made(lines: list[PayLine], cards: Cards) -> str:
    """A line that is a special case of another goes without saying."""
    plain = [line for line in lines if line is lines[-1] or not line.pattern.ranks]
    least = [
        line
        for line in plain
        if not any(_conditions(other.pattern) < _conditions(line.pattern) for other in plain)
    ]
    said = f"The cards do not show {in_words(line.said for line in least)}."
    ranks, shapes = {card.rank for card in cards}, {line.pattern.shape for line in least}
    if "straight" in shapes and ranks == {"K", "A", "2"}:
        return f"{said} K-A-2 is not a straight."
    if "trips" in shapes and len(ranks) == len(cards) - 1:
        return f"{said} A pair counts for nothing."
    return said


def _conditions(pattern: Pattern) -> set[tuple[str, object]]:
    values = ((field, getattr(pattern, field.name)) for field in fields(pattern))
    return {(field.name, value) for field, value in values if value != field.default}
