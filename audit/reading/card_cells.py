"""Cards in the notations that people and programs write."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from audit.reading import limits
from audit.reading.cells import CellError, FileRefused, clean, is_blank
from blackjack.cards import BY_NAME, RANKS, UNSEEN, Card, Cards
from support.regex import lazy_regex


class CardStyle(NamedTuple):
    """What the whole file shows about how its cards are written."""

    joined: bool = False  # `T6` and `AK` occur, so `98` is two cards and not a total
    one_to_13: bool = False  # 11 is a jack
    tens_lost: bool = False  # a spreadsheet has been shortening `9,10` to `9,1`
    bracketed_totals: bool = False  # `T 9 (19)` occurs, so the 9 of `5 4 (9)` is no card
    # A letter of the other alphabet looks like this file's own, so it may be the ten or the ace.
    doubtful_letters: str = ""


def _spellings(**spelt: str) -> dict[str, str]:
    return {word: name.lstrip("_") for name, words in spelt.items() for word in words.split()}


_RANKS = _spellings(
    A="a ace aces т а туз",
    _2="two deuce",
    _3="three",
    _4="four",
    _5="five",
    _6="six",
    _7="seven",
    _8="eight",
    _9="nine",
    _10="t ten f face paint pic picture",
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
_UNSEEN = (
    r"\?+|\*+|\b(?:xx?|unk|unknown|unseen|unreadable|illegible|obscured|blocked"
    r"|hidden|face ?down|down|n/v"
    r"|not (?:seen|shown|visible|exposed|revealed|turned)|не видно|закрыта)\b"
)
_BETWEEN = r"[\s,;:/|\\+&_.·•>→'\"‘’“”\[\](){}-]+"
_ATOM = lazy_regex(rf"(\d+)|({_UNSEEN})|({_WORDS})|({_BETWEEN})|(.)", re.S)
_LATIN_T, _CYRILLIC_T = "T", "Т"
# Unicode has a character for each card, in rows of sixteen with a knight between jack and queen.
_PICTURES = {
    0x1F0A0 + 16 * row + place + (place > 11): f" {rank}{suit} "
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate(RANKS, start=1)
} | {0x1F0A0: " ? "}
# Т and К are ranks, but also the Russian clubs: in lower case after a rank, or closing a card.
_RUSSIAN_CLUBS = lazy_regex(r"(?<=[\dВДКТ])[тк](?![а-я])")
_RUSSIAN_CLUBS_LISTED = lazy_regex(r"\b(10|[2-9вдкт])[тк]\b")
_MONTH = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек"  # noqa: E501
_DATE = lazy_regex(
    rf"\d+\W*({_MONTH})|({_MONTH})\w*\W*\d|\b(19|20)\d\d[-/.]\d|\d[-/.](19|20)\d\d\b"
    r"|^\d\d?[/.]\d\d?[/.](0\d|1[4-9]|[2-9]\d)$"
)
_DATE_AS_NUMBER = lazy_regex(r"4\d{4}")
_HIGHEST_BUST = 30
_TYPE_AS_TEXT = "format the column as text and type the cards again"


def plain_hand(cell: str) -> Cards:
    """The cards, if they are in the documented notation, which is most of what there is."""
    try:
        hand = tuple([BY_NAME[name] for name in cell.split()])
    except KeyError:
        return ()
    return hand if len(hand) <= limits.CARDS_IN_HAND else ()


def read_cards(cell: str, style: CardStyle) -> Cards:
    """The cards of one hand, with nothing else in the cell. A blank is no cards."""
    return plain_hand(cell) or _within_limit(_hand("" if is_blank(cell) else clean(cell), style))


def read_card(cell: str, style: CardStyle) -> Card:
    first, *others = read_cards(cell, style) or (UNSEEN,)
    if others:
        raise CellError("expected one card, such as AS or 10")
    return first


def style_of(cells: Collection[str], *, decimal_comma: bool) -> CardStyle:
    texts = [clean(cell).casefold() for cell in cells]
    joined = sum(bool(re.fullmatch(r"(?=.*[atjqkвдкт])[\datjqkвдкт]{2,}", t)) for t in texts)
    latin = sum(bool(re.search(r"(?<![a-z])[ajqk]+[shdc]?(?![a-z])", text)) for text in texts)
    others = [text for text in texts if not text.isascii()]
    cyrillic = sum(bool(re.search(r"(?<![а-я])[авдк]+[пчб]?(?![а-я])", text)) for text in others)
    ace_as_a = any(re.search(r"(?<![а-я])а(?![а-я])", text) for text in others)
    letters = {_LATIN_T: cyrillic * 4 > latin, _CYRILLIC_T: latin * 4 > cyrillic or ace_as_a}
    return CardStyle(
        joined=joined > 0 and joined * 5 >= len(texts),
        bracketed_totals=any(re.search(r"[(\[](1[2-9]|2\d)[)\]]$", text) for text in texts),
        doubtful_letters="".join(letter for letter, doubtful in letters.items() if doubtful),
        tens_lost=decimal_comma
        and not any(re.fullmatch(r"\d+,10", text) for text in texts)
        and any(re.search(r"\b[aт]\b", text) for text in texts),
    )


def other_spellings(cell: str, style: CardStyle) -> list[str]:
    """The cell with each doubtful T taken as the other alphabet's, in every combination."""
    if _LATIN_T not in cell and _CYRILLIC_T not in cell:
        return []
    swapped = {_LATIN_T: _CYRILLIC_T, _CYRILLIC_T: _LATIN_T}
    places = [at for at, letter in enumerate(cell) if letter in style.doubtful_letters][:4]
    spellings = [cell]
    for at in places:
        spellings += [text[:at] + swapped[text[at]] + text[at + 1 :] for text in spellings]
    return spellings[1:]


def numbered_to_13(cells: Collection[str]) -> bool:
    """Whether cards run from 1 to 13, so that reading 11 as an ace would be wrong."""
    if not any("12" in cell or "13" in cell for cell in map(clean, cells)):
        return False
    texts = [clean(cell).casefold() for cell in cells]
    # A 12 or a 13 that closes a cell after a bracket or an equals sign is the hand's total.
    texts = [re.sub(r"(?<=\w)\s*(=\s*\d+|[(\[]\d+[)\]])", "", text) for text in texts]
    hands = [text for text in texts if len(re.findall(r"\d+", text)) > 1]
    high = sum(bool(re.search(r"(?<![\d.:])1[23](?![\d.:])", text)) for text in hands)
    lettered = any(re.search(r"\b[atjqkвдкт][shdc]?\b", text) for text in texts)
    return high > 0 and high * 10 >= len(hands) and not lettered


def _within_limit(hand: Cards) -> Cards:
    if len(hand) > limits.CARDS_IN_HAND:
        raise FileRefused(
            f"a hand of {len(hand)} cards is past the limit of {limits.CARDS_IN_HAND}"
        )
    return hand


def _hand(text: str, style: CardStyle) -> Cards:
    if _DATE.search(text.casefold()):
        raise _made_a_date()
    text = re.sub(r"^(\d+)\.0$", r"\1", text if text.isascii() else text.translate(_PICTURES))
    text = _RUSSIAN_CLUBS.sub("♣", text).casefold()
    # Two-character codes write the ten as `0H`, or pad the others as `09H`.
    text = re.sub(r"(?<![\d.])0(?=[1-9])", "", re.sub(r"\b0(?=[shdc]\b)", "10", text))
    if len(re.split(r"[\s,;/-]+", text.strip())) > 1:
        text = _RUSSIAN_CLUBS_LISTED.sub(r"\1♣", text)
    if _DATE_AS_NUMBER.fullmatch(text) and not style.joined:
        raise _made_a_date()
    if re.fullmatch(r"\d+\.\d+", text) or (style.tens_lost and re.fullmatch(r"\d+,1", text)):
        raise CellError(f"a spreadsheet has turned these cards into a fraction; {_TYPE_AS_TEXT}")
    atoms = list(_atoms(text, style))
    if atoms and atoms[0] in _SUITS.values():
        # Suit first, as in ♠A: read it from the other end, where each suit follows its rank.
        hand = _paired(atoms[::-1])[::-1]
        if all(card.suit or card is UNSEEN for card in hand):
            return hand
        raise _not_cards()
    return _paired(atoms)


def _atoms(text: str, style: CardStyle) -> Iterator[str]:
    """Each rank, suit and unseen card in turn, by its name in the plain notation."""
    alone = text.strip().isdecimal()
    for digits, unseen, word, _, other in _ATOM.findall(text):
        if other:
            raise _not_cards()
        if digits:
            yield from _numbered(digits, style, _run_together(digits, text, style, alone=alone))
        elif unseen:
            yield "?"
        elif word and word != "of":
            yield _RANKS.get(word) or _SUITS[word]


def _run_together(digits: str, text: str, style: CardStyle, *, alone: bool) -> bool:
    """Whether digits such as `98` are several cards. `25` by itself could be a total."""
    if alone:
        return style.joined or len(digits) > 2 or int(digits) > _HIGHEST_BUST
    return style.joined or bool(re.fullmatch(r"[\datjqkвдкт]+", text.strip()))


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


def _made_a_date() -> CellError:
    return CellError(f"a spreadsheet has turned these cards into a date; {_TYPE_AS_TEXT}")


def _not_cards() -> CellError:
    return CellError("expected cards such as AS 10H 4D")
