"""Cards in the notations that people and programs write."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from audit.reading import limits
from audit.reading.cells import CellError, FileRefused, clean, inner_lists, is_blank
from blackjack.cards import BY_NAME, RANKS, UNSEEN, Card, Cards


class CardStyle(NamedTuple):
    """What the whole file shows about how its cards are written."""

    joined: bool = False  # `T6` and `AK` occur, so `98` is two cards and not a total
    one_to_13: bool = False  # 11 is a jack
    tens_lost: bool = False  # a spreadsheet has been shortening `9,10` to `9,1`


def _spellings(**spelt: str) -> dict[str, str]:
    return {word: name.lstrip("_") for name, words in spelt.items() for word in words.split()}


_RANKS = _spellings(
    A="a ace т а туз",
    _2="two deuce",
    _3="three",
    _4="four",
    _5="five",
    _6="six",
    _7="seven",
    _8="eight",
    _9="nine",
    _10="t ten",
    J="j jack в валет",
    Q="q queen д дама",
    K="k king к король",
)
_SUITS = _spellings(
    S="s ♠ ♤ spade spades п пик пики",
    H="h ♥ ♡ heart hearts ч черв червы черви червей",
    D="d ♦ ♢ diamond diamonds б буб бубны буби бубен бубей",
    C="c ♣ ♧ club clubs треф трефы крести крестей",
)
_WORDS = "|".join(sorted([*_RANKS, *_SUITS, "of"], key=len, reverse=True))
_ATOM = re.compile(rf"(\d+)|({_WORDS})|(\?+|\*+|\bxx?\b)|([\s,;/|+_'\"‘’“”\[\](){{}}-]+)|(.)", re.S)
# Т and К are ranks, but also the Russian clubs: in lower case after a rank, or closing a card.
_RUSSIAN_CLUBS = re.compile(r"(?<=[\dВДКТ])[тк](?![а-я])")
_RUSSIAN_CLUBS_LISTED = re.compile(r"\b(10|[2-9вдкт])[тк]\b")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"  # noqa: E501
_DATE = re.compile(
    rf"\d+\W*({_MONTH})|({_MONTH})\w*\W*\d|\b(19|20)\d\d[-/.]\d|\d[-/.](19|20)\d\d\b"
    r"|^\d\d?[/.]\d\d?[/.](0\d|1[4-9]|[2-9]\d)$"
)
_DATE_AS_NUMBER = re.compile(r"4\d{4}")
_TYPE_AS_TEXT = "format the column as text and type the cards again"


def read_hands(cell: str, style: CardStyle) -> tuple[Cards, ...]:
    """The hands in a cell: one, or several where it nests lists. A blank is one empty hand."""
    if plain := plain_hand(cell):
        return (plain,)
    text = "" if is_blank(cell) else clean(cell)
    return tuple(_within_limit(_hand(part, style)) for part in inner_lists(text) or [text])


def plain_hand(cell: str) -> Cards:
    """The cards, if they are in the documented notation, which is most of what there is."""
    try:
        hand = tuple([BY_NAME[name] for name in cell.split()])
    except KeyError:
        return ()
    return hand if len(hand) <= limits.CARDS_IN_HAND else ()


def read_cards(cell: str, style: CardStyle) -> Cards:
    first, *others = read_hands(cell, style)
    if others:
        raise CellError("expected one hand, not several")
    return first


def read_card(cell: str, style: CardStyle) -> Card:
    first, *others = read_cards(cell, style) or (UNSEEN,)
    if others:
        raise CellError("expected one card, such as AS or 10")
    return first


def style_of(cells: Collection[str], *, decimal_comma: bool) -> CardStyle:
    texts = [clean(cell).casefold() for cell in cells]
    joined = sum(bool(re.fullmatch(r"(?=.*[atjqkвдкт])[\datjqkвдкт]{2,}", t)) for t in texts)
    return CardStyle(
        joined=joined > 0 and joined * 5 >= len(texts),
        tens_lost=decimal_comma
        and not any(re.fullmatch(r"\d+,10", text) for text in texts)
        and any(re.search(r"\b[aт]\b", text) for text in texts),
    )


def numbered_to_13(cells: Collection[str]) -> bool:
    """Whether cards run from 1 to 13, so that reading 11 as an ace would be wrong."""
    texts = [clean(cell).casefold() for cell in cells]
    hands = [text for text in texts if len(re.findall(r"\d+", text)) > 1]
    high = sum(bool(re.search(r"(?<![\d.:])1[23](?![\d.:])", text)) for text in hands)
    lettered = any(re.search(r"\b[ajqkвдкт][shdc]?\b", text) for text in texts)
    return high > 0 and high * 10 >= len(hands) and not lettered


def _within_limit(hand: Cards) -> Cards:
    if len(hand) > limits.CARDS_IN_HAND:
        raise FileRefused(
            f"a hand of {len(hand)} cards is past the limit of {limits.CARDS_IN_HAND}"
        )
    return hand


def _hand(text: str, style: CardStyle) -> Cards:
    text = _RUSSIAN_CLUBS.sub("♣", re.sub(r"^(\d+)\.0$", r"\1", text)).casefold()
    if len(re.split(r"[\s,;/-]+", text.strip())) > 1:
        text = _RUSSIAN_CLUBS_LISTED.sub(r"\1♣", text)
    if _DATE.search(text) or (_DATE_AS_NUMBER.fullmatch(text) and not style.joined):
        raise CellError(f"a spreadsheet has turned these cards into a date; {_TYPE_AS_TEXT}")
    if re.fullmatch(r"\d+\.\d+", text) or (style.tens_lost and re.fullmatch(r"\d+,1", text)):
        raise CellError(f"a spreadsheet has turned these cards into a fraction; {_TYPE_AS_TEXT}")
    if len(re.findall(r"\[[^\[\]]*\w[\s,][^\[\]]*\]", text)) > 1 or _like_a_split(text, style):
        raise CellError("expected one hand, or a whole box as [[9, A], [9, 5, 6]]")
    atoms = list(_atoms(text, style))
    if atoms and atoms[0] in _SUITS.values():
        # Suit first, as in ♠A: read it from the other end, where each suit follows its rank.
        hand = _paired(atoms[::-1])[::-1]
        if all(card.suit or card is UNSEEN for card in hand):
            return hand
        raise _not_cards()
    return _paired(atoms)


def _like_a_split(text: str, style: CardStyle) -> bool:
    """As in `8 K / 8 9`: groups of cards that start with a pair."""
    if len(groups := re.split(r"[/|;]", text)) < 2:
        return False
    ranks = [[atom for atom in _atoms(group, style) if atom in RANKS] for group in groups]
    return min(map(len, ranks)) > 1 and len({BY_NAME[own[0]].value for own in ranks}) == 1


def _atoms(text: str, style: CardStyle) -> Iterator[str]:
    """Each rank, suit and unseen card in turn, by its name in the plain notation."""
    one_word = bool(re.fullmatch(r"[\datjqkвдкт]+", text))
    for digits, word, unseen, _, other in _ATOM.findall(text):
        if other:
            raise _not_cards()
        if digits:
            yield from _numbered(digits, style, one_word and (style.joined or digits != text))
        elif unseen:
            yield "?"
        elif word and word != "of":
            yield _RANKS.get(word) or _SUITS[word]


def _numbered(digits: str, style: CardStyle, joined: bool) -> list[str]:
    ranks = RANKS if style.one_to_13 else (*RANKS[:10], "A")
    if rank := {str(number): rank for number, rank in enumerate(ranks, start=1)}.get(digits):
        return [rank]
    if joined and re.fullmatch(r"(10|[2-9])+", digits):
        return re.findall(r"10|[2-9]", digits)
    if digits in ("12", "13"):
        raise CellError(
            f'{digits} is no card; if cards are numbered 1 to 13, set cards = "1-13" in a layout'
        )
    raise _not_cards()


def _paired(atoms: list[str]) -> Cards:
    names: list[str] = []
    for atom in atoms:
        if atom in RANKS or atom == "?":
            names.append(atom)
        elif names and names[-1] in RANKS:
            names[-1] += atom
        else:
            raise _not_cards()
    return tuple(BY_NAME[name] for name in names)


def _not_cards() -> CellError:
    return CellError("expected cards such as AS 10H 4D")
