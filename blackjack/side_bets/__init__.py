"""Side bets: the built-in ones, each a TOML file here, and the line that a bet is paid on."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from blackjack.cards import BARE_TEN, TEN_RANKS, UNSEEN, Card, Cards
from blackjack.hand import with_any_tens
from blackjack.house import House
from blackjack.patterns import Held
from blackjack.pay_line_file import read_side_bet
from blackjack.side_bet_lines import NOT_RECORDED, Dealt, PayTable, SideBet
from blackjack.toml_file import parse_toml
from blackjack.unknown import Unknown

_FOLDER = Path(__file__).parent
# These come first wherever bets are listed, as they did when they were the only ones.
_FIRST = ("perfect_pairs", "21_plus_3", "lucky_ladies")


class _Shelf(Mapping[str, SideBet]):
    """Built-in bets by name. A bet's file is read when it is first asked for."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names

    def __getitem__(self, name: str) -> SideBet:
        if name not in self._names:
            raise KeyError(name)
        return _built_in(name)

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


@cache
def built_in_side_bets() -> Mapping[str, SideBet]:
    files = (file.name for file in _FOLDER.iterdir())
    names = {file.removesuffix(".toml") for file in files if file.endswith(".toml")}
    return _Shelf((*_FIRST, *sorted(names.difference(_FIRST))))


@cache
def _built_in(name: str) -> SideBet:
    text = (_FOLDER / f"{name}.toml").read_text(encoding="utf-8")
    return read_side_bet(name, parse_toml(text, name)["side_bets"][name])


def side_bet(name: str, house: House) -> SideBet:
    """The house's own bet of this name, or else the built-in one. Raises `KeyError`."""
    for bet in house.own_side_bets:
        if bet.name == name:
            return bet
    return built_in_side_bets()[name]


@lru_cache(maxsize=256)
def side_bet_names(house: House) -> tuple[str, ...]:
    """Every bet that can be settled under this house, whether it is offered or not."""
    return tuple(dict.fromkeys([*built_in_side_bets(), *(bet.name for bet in house.own_side_bets)]))


def pay_table(name: str, house: House) -> PayTable:
    """The house's odds for a side bet, or the usual ones where it gives none."""
    return house.pay_table(name) or side_bet(name, house).usual


def line_words(name: str, line: str, house: House) -> str:
    """What a ledger calls a line. Stored findings have the first bets' lines by their names."""
    return line.replace("_", " ") if name in _FIRST else side_bet(name, house).line(line).said


def fits_the_game(bet: SideBet, house: House) -> bool:
    """Whether this game deals the cards that the bet looks at."""
    return ("first-three" if house.switch else "both-hands") not in bet.sources


def playable_side_bets(house: House) -> list[str]:
    return [name for name, _ in house.side_bets if fits_the_game(side_bet(name, house), house)]


def paying_line(
    name: str,
    opening: Sequence[Card],
    up: Card,
    dealer_natural: bool,
    house: House,
    *,
    dealer: Held | None = None,
    lammers: int | None = None,
) -> str | Unknown | None:
    """The first line of the pay table that is made, or None when the bet loses.

    `opening` is one of `openings`, and `dealer` is from `dealer.final_hand`. A plain bet needs
    only the first two cards.
    """
    bet = side_bet(name, house)
    if not fits_the_game(bet, house):
        return Unknown(f"this game does not deal the cards that decide {bet.title}", "other-game")
    needed = 2 if bet.opening_cards == 3 else bet.opening_cards  # a third card may not come
    if len(opening) < needed or UNSEEN in opening[:needed]:
        cards = "two cards" if needed == 2 else "cards"
        return Unknown(f"the {cards} that decide {bet.title} are not known", "cards-unknown")
    if bet.uses_up_card and up is UNSEEN:
        return Unknown(f"the up card that decides {bet.title} is not known", "up-card-unknown")
    looked_at = tuple(opening[: bet.opening_cards]), up if bet.uses_up_card else UNSEEN
    dealt = Dealt(*looked_at, dealer_natural, dealer or NOT_RECORDED, lammers)
    paying = dict(pay_table(name, house))
    answers = {
        next(bet.answers(one, paying), (None, True)) for one in _with_tens(bet, dealt, house)
    }
    line, certain = answers.pop()
    return line if certain and not answers else _why_unknown(bet, dealt)


def _with_tens(bet: SideBet, dealt: Dealt, house: House) -> Iterator[Dealt]:
    """The cards with each rank that a bare 10 may stand for."""
    dealer = dealt.dealer.cards if bet.on_dealer else ()
    cards = (*dealt.opening, dealt.up, *dealer)
    patterns = (line.pattern for line in bet.lines)
    matters = BARE_TEN in cards and any(one.looks_at_ranks or one.up for one in patterns)
    # A log that names the pictures means a pip ten by 10, where the deck has any.
    pictures = house.deck == "standard" and any(card.rank in TEN_RANKS[1:] for card in cards)
    if not matters or pictures:
        yield dealt
        return
    held = len(dealt.opening)
    for named in with_any_tens(cards, TEN_RANKS if house.deck == "standard" else TEN_RANKS[1:]):
        final = dealt.dealer._replace(cards=named[held + 1 :]) if dealer else dealt.dealer
        yield dealt._replace(opening=named[:held], up=named[held], dealer=final)


def _why_unknown(bet: SideBet, dealt: Dealt) -> Unknown:
    title = bet.title
    if bet.on_dealer and UNSEEN in dealt.dealer.cards:
        return Unknown(
            f"the dealer's hand that decides {title} is not known", "dealer-hand-unknown"
        )
    if bet.uses_lammers and dealt.lammers is None:
        return Unknown(f"the lammers that decide {title} are not known", "lammers-unknown")
    if UNSEEN in dealt.opening:
        return Unknown(f"the third card that decides {title} is not known", "cards-unknown")
    if not any(line.pattern.suits or line.pattern.match_up for line in bet.lines):
        return Unknown(f"the ranks that decide {title} are not known", "ranks-unknown")
    return Unknown(f"the suits that decide {title} are not known", "suits-unknown")


def deciding_pairs(hands: Sequence[Cards]) -> list[Cards]:
    """The box's first two cards as dealt. After a resplit the hands leave several choices."""
    first = hands[0]
    return [first[:2]] if len(hands) == 1 else [first[:1] + hand[:1] for hand in hands[1:]]


def openings(
    hands: Sequence[Cards], other: Sequence[Cards] = (), *, switched: bool = False
) -> list[Cards]:
    """Each way that these finished hands may have been dealt, as `Dealt.opening` has it.

    In Switch, `other` is the player's other hand, or the hands split from it.
    """
    pairs = deciding_pairs(hands)
    if other:
        fours = [(*one, *two) for one in pairs for two in deciding_pairs(other)]
        if any(len(four) < 4 for four in fours):
            return [()]
        return [(a, d, c, b) if switched else (a, b, c, d) for a, b, c, d in fours]
    if switched or any(len(pair) < 2 for pair in pairs):
        return [hands[0][:1]]
    if len(hands) == 1:
        return [hands[0][:3]]
    # The next card went to the first hand, and stayed there unless that hand was split again.
    return [
        (*pair, third)
        for at, pair in enumerate(pairs)
        for third in ((*hands[0], UNSEEN)[1], *(one[1] for one in pairs[:at] + pairs[at + 1 :]))
    ]
