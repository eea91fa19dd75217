"""A cell of cards with what people add to it: a total, a word for a move, or a whole split."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from audit.reading.card_cells import CardStyle, plain_hand, read_cards
from audit.reading.cells import (
    CellError,
    Contradiction,
    clean,
    inner_lists,
    is_blank,
    lists_side_by_side,
    parted,
    unwrapped,
)
from audit.reading.word_cells import read_total
from blackjack.actions import Action
from blackjack.cards import UNSEEN, Cards, cards_text
from blackjack.hand import TWENTY_ONE, Call, call_fits, running_totals, total
from blackjack.totals import HIGH_ACE
from support.regex import lazy_regex


class Written(NamedTuple):
    """One hand as its cell has it."""

    cards: Cards
    total: Call | None = None  # only where the cards do not give it
    marks: frozenset[Action] = frozenset()


def _word(spellings: str) -> str:
    return rf"(?<![^\W\d])(?:{spellings})(?![^\W\d])\.?"


_MARKS = {
    Action.DOUBLE: _word(r"doubled?(?: down)?|dbl'?d?|(?<!\d)dd|дабл") + r"|\(d\)|(?<=\s)[x×]2\b",
    Action.SURRENDER: _word("surrender(?:ed)?|surr?|сдался") + r"|\(r\)",
    Action.SPLIT: _word("split|spl|(?<!\\d)sp|сплит"),
    Action.INSURE: _word("insured|insurance|ins"),
    Action.EVEN_MONEY: _word("even money") + r"|\beven ?[$€£]",
}
_ASIDES = lazy_regex(
    _word("hits?|stands?|stood|stays?|draws?|drew|then|up|hole|showing|shows|and|with|for"), re.I
)
_BUST = _word(r"bust(?:ed|s)?|bst|br(?:eaks?|oke)|over|перебор") + r"|(?<=[\s(\d])b\b"
_NATURAL = _word(r"bj|b/j|black ?jack|natural|nat|бдж?|бж|бл[эе]к ?джек")
_ENDING = lazy_regex(rf"(?P<bust>{_BUST})|{_NATURAL}", re.I)
_KIND = r"(?:soft|hard|мягк\w*)"
_NUMBER = rf"(?:(?:{_KIND} ?|[sh])?\d\d?(?: ?/ ?\d\d)?(?: ?{_KIND})?)"
_ANNOUNCED = lazy_regex(rf"(?:=>?|->|→|\btotal\b:?)\s*({_NUMBER})(?![\w])", re.I)
_BRACKETED = lazy_regex(rf"[(\[]\s*({_NUMBER})[\s,-]*[)\]]", re.I)
_CLOSING = lazy_regex(rf"(?:^|(?<=[\s:-]))({_KIND} ?\d\d|1[2-9]|2\d|30)\W*$", re.I)
_LABEL = lazy_regex(r"(?:\b(?:hand ?|h|рука ?)[1-4] ?[:=)]|(?<!\S)(?:[1-4]:|[1-4a-d]\)))\s*", re.I)
_PAIR_FIRST = lazy_regex(rf"(.{{2,9}}?)\s*(?:[:>→]|->|=>|{_MARKS[Action.SPLIT]})\W*?\s*(.+)", re.I)
# What may stand between the hands of a split, the plainest first.
_BETWEEN_HANDS = (r"//+|\|\|", r"\|", r"&|\band\b", r"\s/\s", ";", "/", r"\\", r",\s", ",")
_BETWEEN_HANDS_TOO = (r"\s-\s", r"\+", r"\s\s+", r"\s")
_BARE_TOTAL = lazy_regex(r"([^\w\s]*)\s*(2\d)\W*(?:b\w*\W*)?", re.I)
_MOST_PARTS = 12
_LOWEST_STAND = 12


def read_hands(cell: str, style: CardStyle) -> tuple[Written, ...]:
    """The hands in a cell: one, or those of a split. A blank is one empty hand."""
    if plain := plain_hand(cell):
        return (Written(plain),)
    text = "" if is_blank(cell) else clean(cell)
    if nested := inner_lists(text):
        return tuple(_hand(part, style) for part in nested)
    for parts in _partings(text, style):
        if hands := _as_split(parts, style):
            return hands
    return (_hand(text, style),)


def read_hand(cell: str, style: CardStyle) -> Written:
    """The one hand of a dealer, who never splits."""
    if plain := plain_hand(cell):
        return Written(plain)
    text = "" if is_blank(cell) else clean(cell)
    if len(inner_lists(text) or ()) > 1:
        raise CellError("expected one hand, not several")
    return _hand(text, style)


def as_bust_total(cell: str) -> Call | None:
    """`25` is a two and a five where cards are run together, but it may be a total even there."""
    return Call(int(cell)) if re.fullmatch(r"\s*2[2-9]\s*", cell) else None


def _partings(text: str, style: CardStyle) -> Iterator[list[str]]:
    """Each way in which the text might be cut into hands."""
    if len(text) < 5:
        return
    if (opening := _PAIR_FIRST.fullmatch(text)) and _is_pair(opening[1], style):
        yield from _partings(opening[2], style)
    if len(labelled := _LABEL.split(text)) > 2:
        yield [part.strip(" ,;/|&") for part in labelled if part.strip()]
    text = unwrapped(text)
    if lists := lists_side_by_side(text):
        yield lists
    for separator in (*_BETWEEN_HANDS, *_BETWEEN_HANDS_TOO):
        if 1 < len(parts := parted(text, separator)) <= _MOST_PARTS:
            yield parts


def _is_pair(text: str, style: CardStyle) -> bool:
    try:
        values = [card.value for card in read_cards(text, style._replace(joined=True))]
    except CellError:
        return False
    return len(values) == 2 and values[0] == values[1]


def _as_split(parts: Sequence[str], style: CardStyle) -> tuple[Written, ...] | None:
    """The parts as the hands of a split; None where they are better read as one hand."""
    # The `(25)` after `K-5-K` is its total, and no second hand of a two and a five.
    last = _BARE_TOTAL.fullmatch(parts[-1])
    if last and (last[1] or _counts(" ".join(parts[:-1]), last[2], style)):
        return None
    try:
        hands = [_hand(part, style._replace(joined=True)) for part in parts]
    except Contradiction:
        raise
    except CellError:
        return None
    if any(len(hand.cards) < 2 for hand in hands):
        return None
    together = [card for hand in hands for card in hand.cards]
    played_on = any(count.points >= TWENTY_ONE for count in running_totals(together)[:-1])
    if len({hand.cards[0].value for hand in hands}) == 1:
        # `2 3 / 2 T` is the first two cards and then the hits, for nobody stands on 5.
        return tuple(hands) if played_on or all(map(_finished, hands)) else None
    if not played_on:
        return None
    for kept in hands[0].cards[:2]:
        if all(kept.value in (hand.cards[0].value, hand.cards[1].value) for hand in hands):
            return tuple(_starting_with(kept.value, hand) for hand in hands)
    return tuple(hands) if all(map(_finished, hands)) else None


def _counts(text: str, points: str, style: CardStyle) -> bool:
    try:
        cards = read_cards(text, style)
    except CellError:
        return False
    return UNSEEN not in cards and total(cards).points == int(points)


def _finished(hand: Written) -> bool:
    cards = hand.cards
    return UNSEEN in cards or len(cards) > 2 or total(cards).points >= _LOWEST_STAND


def _starting_with(value: int, hand: Written) -> Written:
    cards = hand.cards
    return hand if cards[0].value == value else hand._replace(cards=cards[1::-1] + cards[2:])


def _hand(text: str, style: CardStyle) -> Written:
    # These would pass for cards: the queen of diamonds in Russian, and a suit in brackets.
    if re.fullmatch(rf"{_NATURAL}|[^(]*\s\(d\)", text, re.I):
        return _with_shorthand(text, style, None)
    try:
        cards = read_cards(text, style)
    except CellError as error:
        return _with_shorthand(text, style, error)
    # `T 9 (19)` is no list of cards, but `6 5 (11)` and `T 9 20` can pass for one.
    if len(cards) > 2 and (_BRACKETED.search(text) or _ANNOUNCED.search(text)):
        return _with_shorthand(text, style, None)
    if len(cards) > 3 and (closing := _CLOSING.search(text)) and closing.start():
        before = cards[:-2]
        if UNSEEN not in before and closing[1] == str(total(before).points):
            return Written(before)
    return Written(cards)


def _with_shorthand(text: str, style: CardStyle, error: CellError | None) -> Written:
    marks = frozenset(action for action, word in _MARKS.items() if re.search(word, text, re.I))
    rest = re.sub("|".join(_MARKS.values()), " ", text, flags=re.I)
    calls = [read_total("bust" if end["bust"] else "BJ") for end in _ENDING.finditer(rest)]
    rest = _ASIDES.sub(" ", _ENDING.sub(" ", rest)).strip(" !=")
    for pattern in (_ANNOUNCED, _BRACKETED, _CLOSING):
        if (
            pattern is _CLOSING
            and any(call and call.points and not call.natural for call in calls)
            and rest.isdecimal()
        ):
            break  # the `22` of `22 (4)` is the cards
        for found in reversed(list(pattern.finditer(rest))):
            before, after = rest[: found.start()], rest[found.end() :]
            if pattern is _CLOSING and error and found[1] in ("12", "13") and style.one_to_13:
                continue
            if call := _as_total(found[1], before, style, announced="=" in found[0]):
                # A count in the middle of a hand is only the count so far.
                calls += [] if re.search(r"\w", after) and before.strip() else [call]
                rest = f"{before} {after}".strip()
    try:
        shortened = style._replace(joined=True) if calls and rest.isdecimal() else style
        cards = read_cards(rest, shortened) if re.search(r"[\w?*]", rest) else ()
    except CellError as second_error:
        raise error or second_error from None
    if error and not (cards or calls):
        raise error
    return Written(cards, _beyond_the_cards(cards, list(filter(None, calls))), marks)


def _as_total(text: str, before: str, style: CardStyle, *, announced: bool) -> Call | None:
    """The number as a total, or None where it is one more card, as in `6 5 (9)`."""
    try:
        call = read_total(text)
    except CellError:
        return None
    if call is None or announced or not text.isdecimal() or int(text) > HIGH_ACE:
        return call
    try:
        cards = read_cards(before, style._replace(joined=True))
    except CellError:
        return None
    counts = bool(cards) and UNSEEN not in cards and total(cards).points == call.points
    return call if counts and (style.bracketed_totals or call.points == HIGH_ACE) else None


def _beyond_the_cards(cards: Cards, calls: Sequence[Call]) -> Call | None:
    """The total, where it says more than the cards. Where it says otherwise, the cell is wrong."""
    if len(cards) < 2 or UNSEEN in cards:
        return max(calls, key=lambda call: (call.natural, call.points or 0), default=None)
    for call in calls:
        if not call_fits(call, cards, low_count=True):
            raise Contradiction(f"{cards_text(cards)} is {total(cards)}, not {call}")
    return None
