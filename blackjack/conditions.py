"""What a line of a bonus or a side bet needs, in words. A line's name need not say it."""

from collections.abc import Iterator

from blackjack.patterns import NO_LIMIT, Pattern, Span

_ALL_CARDS = {
    "first": "the card",
    "first-two": "both cards",
    "first-two+up": "all three cards",
    "first-three": "all three cards",
    "both-hands": "all four cards",
}
_SUITS = {"same": "of one suit", "colour": "of one colour"}
_SHAPES = {
    "pair": "a pair",
    "two-pair": "two pairs",
    "trips": "three of a kind",
    "quads": "four of a kind",
    "straight": "a straight",
}


def needs(pattern: Pattern) -> str:
    """To follow "needs": `a total of 21 and all three cards to be red`."""
    *most, last = [*_of_the_cards(pattern), *_of_the_round(pattern)] or ["nothing more"]
    return f"{', '.join(most)} and {last}" if most else last


def _of_the_cards(pattern: Pattern) -> Iterator[str]:
    only_those = bool(pattern.ranks) and pattern.count == (len(pattern.ranks),) * 2
    if pattern.natural is not None:
        yield "a blackjack" if pattern.natural else "a hand that is no blackjack"
    if pattern.ranks:
        ranks = "-".join(pattern.ranks)
        yield f"just the cards {ranks}" if only_those else f"{ranks} among the cards"
    if pattern.shape:
        yield _SHAPES[pattern.shape]
    if pattern.total:
        yield f"a total of {_span(pattern.total)}"
    if pattern.hard_total:
        yield f"a total of {_span(pattern.hard_total)} with aces as 1"
    if pattern.count and not only_those:
        yield f"{_span(pattern.count)} cards"
    if pattern.suits:
        cards = _ALL_CARDS.get(pattern.cards or "", "all the cards")
        yield f"{cards} to be {_SUITS.get(pattern.suits, pattern.suits)}"
    if pattern.match_up:
        suited, unsuited = pattern.match_up
        yield f"{suited} suited and {unsuited} unsuited of the up card's rank"


def _of_the_round(pattern: Pattern) -> Iterator[str]:
    if pattern.up:
        yield f"an up card of {' or '.join(pattern.up)}"
    if pattern.dealer_natural is not None:
        yield "a dealer's blackjack" if pattern.dealer_natural else "no dealer's blackjack"
    if pattern.lammers:
        yield "1 lammer" if pattern.lammers == (1, 1) else f"{_span(pattern.lammers)} lammers"


def _span(span: Span) -> str:
    low, high = span
    if low == high:
        return str(low)
    return f"{low} or more" if high >= NO_LIMIT else f"{low} to {high}"
