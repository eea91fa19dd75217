"""A side bet's exact house edge, from the chance of each of its lines."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from math import perm

from blackjack.cards import BY_NAME, SUITS, UNSEEN, Card, Cards
from blackjack.chances import (
    dealer_hands,
    draws,
    in_order,
    lammer_chances,
    natural_chance,
    ranks_in_shoe,
    suitings,
)
from blackjack.hand import is_natural
from blackjack.house import House
from blackjack.patterns import held
from blackjack.side_bet_lines import Dealt, SideBet
from blackjack.side_bets import pay_table, side_bet
from blackjack.unknown import Unknown

_Chances = Iterator[tuple[str | None, Fraction]]  # of a line, or of None for a loss
_MOST_CARDS = 4
_LOSES = None, True


def house_edge(name: str, house: House) -> Fraction | Unknown:
    """The share of each stake that the house keeps, off the top of a full shoe."""
    chances = line_chances(name, house)
    if isinstance(chances, Unknown):
        return chances
    returned = (chances[line] * (odds + 1) for line, odds in pay_table(name, house))
    return 1 - sum(returned, Fraction())


def assumption(name: str, house: House) -> str | None:
    """What the edge takes for granted about the player."""
    bet = side_bet(name, house)
    if bet.uses_lammers:
        return "if every free split and double is taken"
    return "if a third card always comes" if "first-three" in bet.sources else None


@lru_cache(maxsize=64)
def line_chances(name: str, house: House) -> dict[str | None, Fraction] | Unknown:
    """The chance that the bet is paid on each line, and under None that it loses."""
    bet, paying = side_bet(name, house), dict(pay_table(name, house))
    on_player = bet.opening_cards > 0
    if bet.uses_lammers:
        counted = not (on_player or bet.on_dealer or bet.uses_up_card or house.switch)
        found = _by_lammers(bet, paying, house)
    elif bet.on_dealer:
        counted, found = not on_player, _by_dealer(bet, paying, house)
    else:
        counted = bet.opening_cards + bet.uses_up_card <= _MOST_CARDS
        found = _by_opening(bet, paying, house)
    if not counted:
        return Unknown("it looks at too many cards at once to count every deal", "too-many-deals")
    chances: dict[str | None, Fraction] = dict.fromkeys([*paying, None], Fraction())
    for line, chance in found:
        chances[line] += chance
    return chances


def _by_lammers(bet: SideBet, paying: dict[str, Fraction], house: House) -> _Chances:
    for (lammers, natural), chance in lammer_chances(house).items():
        dealt = Dealt((), dealer_natural=natural, lammers=lammers)
        yield next(bet.answers(dealt, paying), _LOSES)[0], chance


def _by_dealer(bet: SideBet, paying: dict[str, Fraction], house: House) -> _Chances:
    def answer(hand: Cards) -> tuple[str | None, bool | None]:
        dealt = Dealt((), hand[0], is_natural(hand), held(hand))
        return next(bet.answers(dealt, paying), _LOSES)

    for hand, chance in dealer_hands(house, up_first=bet.uses_up_card):
        line, certain = answer(hand)
        if certain:
            yield line, chance
        else:
            yield from (
                (answer(cards)[0], chance * share) for cards, share in suitings(hand, house)
            )


def _by_opening(bet: SideBet, paying: dict[str, Fraction], house: House) -> _Chances:
    shoe, count = ranks_in_shoe(house), bet.opening_cards
    asks_natural = any(line.pattern.dealer_natural is not None for line in bet.lines)

    def by_suits(cards: Cards, natural: bool, chance: Fraction, suited: int = 0) -> _Chances:
        """Gives suits to one card after another, until the line is certain."""
        up = cards[count] if bet.uses_up_card else UNSEEN
        line, certain = next(bet.answers(Dealt(cards[:count], up, natural), paying), _LOSES)
        if certain:
            yield line, chance
            return
        before, rank = cards[:suited], cards[suited].rank
        of_rank = len(SUITS) * house.decks - sum(card.rank == rank for card in before)
        for card in (BY_NAME[rank + suit] for suit in SUITS):
            if left := house.decks - before.count(card):
                more = (*before, card, *cards[suited + 1 :])
                yield from by_suits(more, natural, chance * Fraction(left, of_rank), suited + 1)

    for cards, ways in _rank_deals(bet, shoe, asks_natural).items():
        chance, naturals = Fraction(ways, perm(shoe.total(), len(cards))), Fraction()
        if asks_natural:
            naturals = natural_chance(shoe, cards, cards[count] if bet.uses_up_card else UNSEEN)
        for natural, share in ((False, 1 - naturals), (True, naturals)):
            if share:
                yield from by_suits(cards, natural, chance * share)


def _rank_deals(bet: SideBet, shoe: Counter[Card], asks_natural: bool) -> Counter[Cards]:
    """The ways to deal each run of ranks. Cards that no line tells apart are counted as one."""
    size = bet.opening_cards + bet.uses_up_card
    by_place = asks_natural or any(
        line.pattern.up or line.pattern.match_up or line.pattern.natural is not None
        for line in bet.lines
    )
    alike = size if len(bet.sources) == 1 and not by_place else min(2, bet.opening_cards)
    if "first" in bet.sources:
        alike = 0
    deals: Counter[Cards] = Counter({(): 1})
    for _ in range(size):
        longer: Counter[Cards] = Counter()
        for cards, ways in deals.items():
            for card, left in draws(shoe, cards):
                more = (*cards, card)
                longer[in_order(more[:alike]) + more[alike:]] += ways * left
        deals = longer
    return deals
