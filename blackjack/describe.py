"""A house's rules in whole sentences, for a drill's help and for lessons."""

from collections.abc import Callable, Iterable, Iterator
from enum import StrEnum

from blackjack.actions import surrenders_early
from blackjack.cards import RANKS, TEN_RANKS
from blackjack.conditions import needs
from blackjack.house import House
from blackjack.money import odds_text
from blackjack.patterns import Pattern
from blackjack.settlement import INSURANCE_PAYS, NATURAL_TAKES
from blackjack.side_bets import pay_table, side_bet


class Topic(StrEnum):
    COUNTING = "counting"
    DEAL = "the deal"
    OPENING = "before play"
    SWITCH = "switching"
    HITTING = "hitting"
    DOUBLING = "doubling"
    SPLITTING = "splitting"
    LAMMERS = "free bets"
    SURRENDER = "surrender"
    INSURANCE = "insurance"
    DRAWING = "the dealer's hand"
    OUTCOMES = "who wins"
    PAYOUTS = "payouts"
    BONUSES = "bonuses"
    SIDE_BETS = "side bets"
    PROCEDURE = "settling"


_LOOKS_AT = {
    "first": "the player's first card",
    "first-two": "the first two cards as dealt",
    "first-two+up": "the first two cards with the up card",
    "first-three": "the player's first three cards",
    "both-hands": "the first two cards of both hands",
    "dealer": "the dealer's finished hand",
}


def rules(house: House, *topics: Topic) -> list[str]:
    """Whole sentences on these topics. A topic that this house has no rule for gives none."""
    return [sentence for topic in topics for sentence in _SENTENCES[topic](house)]


def side_bet_rules(name: str, house: House) -> list[str]:
    bet, paid = side_bet(name, house), pay_table(name, house)
    lines = (f"{bet.line(line).said} ({odds_text(odds)})" for line, odds in paid)
    looks_at = in_words((_LOOKS_AT[source] for source in bet.sources), "and")
    if looks_at and bet.uses_up_card and "first-two+up" not in bet.sources:
        looks_at += ", and by the up card"
    # A casino names its own lines, and a name such as "red" does not say what makes one.
    own = (bet.line(line) for line, _ in paid) if bet in house.own_side_bets else ()
    return [
        *([f"{bet.title} is decided by {looks_at}."] if looks_at else []),
        f"{bet.title} pays on {', '.join(lines)}.",
        *(f'The line "{line.said}" needs {needs(line.pattern)}.' for line in own),
        *([bet.about] if bet.about else []),
    ]


def double_cards(house: House) -> str:
    """What may be doubled: `any two cards`, `hard 9-11`."""
    if house.double_cards == 2:
        return "any two cards" if house.double_on == "any" else f"hard {house.double_on}"
    cards = "two or three cards" if house.double_cards == 3 else "any number of cards"
    return cards if house.double_on == "any" else f"hard {house.double_on} of {cards}"


def any_21_wins(house: House) -> bool:
    plain = Pattern(total=(21, 21))
    return any(line.pattern == plain for line in house.bonuses)


def those_that_apply(*parts: tuple[str, object]) -> tuple[str, ...]:
    return tuple(text for text, applies in parts if applies)


def in_words(words: Iterable[str], last: str = "or") -> str:
    """A list as it is said: `9, 10 or 11`."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def free_pairs(house: House) -> str:
    if set(house.free_split) == set(RANKS):
        return "any pair"
    if set(house.free_split) == set(RANKS) - set(TEN_RANKS):
        return "any pair but ten-values"
    return f"a pair of {in_words(house.free_split)}"


def rescue_cost(house: House) -> str:
    if house.rescue == "half":
        return "half of all that is out"
    return "all but the last double" if house.max_doubles > 1 else "the original bet"


def _counting(house: House) -> Iterator[str]:
    yield "Count every ace as 1."
    yield "If the hand has an ace and comes to 11 or less, add 10: it is soft."
    yield "Only one ace can ever count 11."
    if house.doubled_ace_is_one:
        yield "An ace held before a double counts only 1, though one drawn to it may count 11."
    if house.deck == "spanish":
        yield "The decks have jacks, queens and kings, but no 10s."


def _deal(house: House) -> Iterator[str]:
    each = "hand" if house.switch else "player"
    if house.switch:
        yield "Each player has two hands, with equal bets."
    if not house.hole_card:
        yield f"Deal from your left: a card to each {each}, yours face up, then their second cards."
        return
    first, second = ("up", "down") if house.up_card_dealt == "first" else ("down", "up")
    if house.dealer_exposed:
        first = second = "up"
    yield (
        f"Deal from your left: a card to each {each}, yours face {first}, a second to each {each},"
        f" then yours face {second}."
    )


def _opening(house: House) -> Iterator[str]:
    if house.dealer_exposed:
        yield "Both your cards show, so there is no insurance and no check."
        yield "If they are a blackjack, no hand is played."
        return
    yield "With an ace up, offer insurance."
    if not house.hole_card:
        yield "There is no down card to check."
    elif house.checks_under == "ace":
        yield "Check the down card under an ace, but not under a ten-value."
    else:
        yield "With an ace or a ten-value up, check the down card."
    if house.hole_card and surrenders_early(house, ace_up=False):
        yield "Offer surrender before the check."


def _switch(house: House) -> Iterator[str]:
    if not house.switch:
        return
    yield "After your check, and before any draw, a player may swap the two hands' second cards."
    if house.switched_natural:
        yield "An ace and a ten-value made by switching is a blackjack."
    else:
        yield "An ace and a ten-value made by switching is only 21."


def _hitting(house: House) -> Iterator[str]:
    if house.max_doubles > 1:
        yield "No card is taken on 21, and after a double only by doubling again."
    else:
        yield "No card is taken on 21, or after a double."
    if house.bonuses:
        yield "A hand that has won at once takes no more cards."


def _doubling(house: House) -> Iterator[str]:
    cards = double_cards(house)
    yield f"Double on {cards}." if house.double_on == "any" else f"Double on {cards} only."
    if house.max_hands > 1:
        yield (
            "A split hand may double."
            if house.double_after_split
            else "A split hand may not double."
        )
    if house.double_for_less:
        yield "A double may be for less than the bet, and is never for more."
    else:
        yield "A double may not be for less than the bet, and is never for more."
    if house.max_doubles > 1:
        yield f"A hand may double up to {house.max_doubles} times, each time for all that is out."
    if house.doubled_ace_is_one:
        yield "An ace held before the double counts only 1."


def _splitting(house: House) -> Iterator[str]:
    if house.max_hands == 1:
        yield "No hand is split."
        return
    most = house.max_hands
    yield f"Split two cards of one {house.split_by} for an equal bet, up to {most} hands."
    draw = "may draw" if house.hit_split_aces else "may not draw"
    again = "may" if house.resplit_aces and house.max_hands > 2 else "may not"
    yield f"Split aces {draw}, and {again} be split again."


def _lammers(house: House) -> Iterator[str]:
    if house.free_double:
        totals = in_words(map(str, house.free_double))
        yield f"A double on two cards of hard {totals} is free: put up a lammer for the stake."
    if house.free_split:
        yield f"A split of {free_pairs(house)} is free: the new hand plays on a lammer."
        yield "The real bet stays on the first hand."
    if house.has_lammers:
        yield "A win pays each lammer as one bet, and a loss takes only the player's own money."


def _surrender(house: House) -> Iterator[str]:
    if house.surrender == "none":
        yield "There is no surrender."
    else:
        if house.surrender_any_time:
            yield "A hand under 21 may surrender, after hits and splits too."
        else:
            yield "Surrender is only the first decision on two unsplit cards."
        if house.surrender == "early-except-ace":
            yield "There is no surrender against an ace."
        if house.surrender_against != RANKS:
            yield f"It is allowed only against {in_words(house.surrender_against)}."
        if house.surrender == "late":
            yield "It costs half the bet, or all of it if the dealer has blackjack."
        else:
            yield "It costs half the bet, even if the dealer has blackjack."
    if house.rescue != "none":
        yield f"A doubled hand that is not bust may be rescued, which costs {rescue_cost(house)}."


def _insurance(house: House) -> Iterator[str]:
    if house.dealer_exposed:
        yield "There is no insurance and no even money."
        return
    share = "up to half" if house.insurance_for_less else "exactly half"
    yield f"Insurance is against an ace only, for {share} the bet."
    if house.even_money:
        yield "Even money is for a blackjack against an ace."
    else:
        yield "Even money is not offered."


def _drawing(house: House) -> Iterator[str]:
    yield "Draw to 16 and stand on 17."
    move = "draws to" if house.hits_soft_17 else "stands on"
    yield f"This house {move} soft 17, a 17 with an ace counted as 11."
    yield "If the ace has to be 1, the 17 is hard, and stands in every house."
    yield "Draw to 16 when it is winning, and stand on 17 when it is losing."
    yield from _no_live_hand(house)


def live_hand_rules(house: House) -> list[str]:
    """The part of `Topic.DRAWING` that says when the dealer draws nothing."""
    return list(_no_live_hand(house))


def no_live_hand_rule(house: House) -> list[str]:
    """`live_hand_rules` without side bets."""
    return live_hand_rules(house)[:1]


def _no_live_hand(house: House) -> Iterator[str]:
    over = those_that_apply(
        ("bust", True),
        ("surrendered", house.surrender != "none"),
        ("rescued", house.rescue != "none"),
        ("a blackjack", True),
        ("a hand that has won at once", house.bonuses),
    )
    yield f"When every hand is {in_words(over)}, no hand is live, so draw nothing."
    on_dealer = [b.title for name, _ in house.side_bets if (b := side_bet(name, house)).on_dealer]
    if on_dealer:
        yield f"While a {in_words(on_dealer)} bet is up, draw your hand out even with no live hand."


def hand_outcome_rules(house: House) -> list[str]:
    """`Topic.OUTCOMES` without insurance."""
    return list(_hand_outcomes(house))


def _outcomes(house: House) -> Iterator[str]:
    yield from _hand_outcomes(house)
    if not house.dealer_exposed:
        yield "Insurance wins only when the dealer has blackjack, whatever the player holds."


def _hand_outcomes(house: House) -> Iterator[str]:
    yield "Look for a bust first: a player's bust loses even when the dealer busts too."
    tie = "beats" if house.natural_tie == "win" else "pushes"
    yield f"A player's blackjack beats a drawn 21, and {tie} the dealer's blackjack."
    if house.max_hands > 1:
        yield "An ace and a ten after a split is only 21."
    if house.bonuses and house.bonus_beats_natural:
        yield "A bonus hand has won whatever the dealer makes, even a blackjack."
        yield "The dealer's blackjack beats every other hand."
    else:
        yield "The dealer's blackjack beats every other hand, a drawn 21 too."
    if any_21_wins(house):
        yield "Any other 21 wins at once, even if the dealer goes on to draw 21."
    if house.charlie:
        yield f"A hand of {house.charlie} cards that is not bust wins at once, whatever its total."
    if house.bonus and not any_21_wins(house):
        yield f"These win at once: {in_words((line.said for line in house.bonus), 'and')}."
    if house.dealer_22 == "push":
        yield "A dealer's 22 pushes every live hand; 23 or more is a bust."
    equal = "lose" if house.ties == "lose" else "push"
    yield f"Otherwise the higher total wins, and equal totals {equal}."
    if not any(line.pattern.count for line in house.bonuses):
        yield "The number of cards never matters."


def hand_payout_rules(house: House) -> list[str]:
    """`Topic.PAYOUTS` without insurance."""
    return list(_hand_payouts(house))


def _payouts(house: House) -> Iterator[str]:
    yield from _hand_payouts(house)
    if not house.dealer_exposed:
        yield f"Insurance pays {odds_text(INSURANCE_PAYS)} on its own stake."


def _hand_payouts(house: House) -> Iterator[str]:
    yield f"A blackjack pays {odds_text(house.blackjack_pays)}."
    step = house.round_to.short
    yield f"What does not come out exactly is rounded {house.rounding} to a multiple of {step}."
    if any(line.pays != 1 for line in house.bonuses):
        yield "A bonus hand pays its own odds, and every other win pays 1:1, on the double too."
    else:
        yield "Every other win pays 1:1, on the double too."
        yield "That includes a drawn 21, and an ace and a ten after a split."
    if not house.hole_card or house.checks_under == "ace":
        takes = NATURAL_TAKES[house.dealer_natural_takes]
        yield f"From a double or a split, a dealer's blackjack takes {takes}."


def _bonuses(house: House) -> Iterator[str]:
    if not house.bonuses:
        return
    paid = (f"{line.said} ({odds_text(line.pays)})" for line in house.bonuses)
    yield f"These hands stop and win at once, and only the first that fits pays: {', '.join(paid)}."
    # Of lines that differ only in their odds, the last is the widest.
    for line in {line.pattern.up: line for line in house.bonuses if line.pattern.up}.values():
        yield f"{line.said[:1].upper()}{line.said[1:]} needs {needs(line.pattern)}."
    yield from _bonus_limits(house)


def bonus_limits(house: House) -> list[str]:
    """The part of `Topic.BONUSES` that says when a bonus is lost, and what prizes go with one."""
    return list(_bonus_limits(house))


def _bonus_limits(house: House) -> Iterator[str]:
    drawn = [line for line in house.bonuses if not line.pattern.natural]
    for move, barred in (
        ("double", [line for line in drawn if not line.pattern.after_double]),
        ("split", [line for line in drawn if not line.pattern.after_split]),
    ):
        others = [line for line in drawn if line not in barred]
        if barred and not others:
            yield f"After a {move}, there is no bonus."
        elif len(barred) > len(others):
            yield f"After a {move}, the only bonus is {in_words(line.said for line in others)}."
        elif barred:
            yield f"After a {move}, there is no {in_words(line.said for line in barred)}."
    # Lines that differ only in their odds share a prize, which is told under the last of them.
    prized = {(line.prizes, line.envy, line.pattern.up): line for line in house.bonuses}
    for line in prized.values():
        if line.prizes:
            prizes = (f"{prize.short} on a bet from {least.short}" for least, prize in line.prizes)
            yield f"The floor adds a prize to {line.said}: {in_words(prizes, 'and')}."
        if line.envy:
            yield f"On {line.said}, each other player gets {line.envy.short}."


def _side_bets(house: House) -> Iterator[str]:
    if house.side_bets:
        yield "A side bet pays only its best line, whatever happens to the hand."
    for name, _ in house.side_bets:
        yield from side_bet_rules(name, house)


def _procedure(house: House) -> Iterator[str]:
    if house.deal == "face-down":
        yield "Call a face-down hand's total when it is turned over."
    else:
        yield "Call each hand's total at its turn and after every card."
    yield "Settle a hand that is over, such as a bust, on the spot."
    if house.naturals_paid == "at-once":
        yield "Pay a blackjack as soon as your own hand cannot change what it wins."
    else:
        yield "A blackjack waits, and is paid in its turn."
    if not house.dealer_exposed:
        yield "Take losing insurance as soon as you know that you have no blackjack."
    yield "Settle the rest from your right, the highest seat, to your left."


_SENTENCES: dict[Topic, Callable[[House], Iterator[str]]] = {
    Topic.COUNTING: _counting,
    Topic.DEAL: _deal,
    Topic.OPENING: _opening,
    Topic.SWITCH: _switch,
    Topic.HITTING: _hitting,
    Topic.DOUBLING: _doubling,
    Topic.SPLITTING: _splitting,
    Topic.LAMMERS: _lammers,
    Topic.SURRENDER: _surrender,
    Topic.INSURANCE: _insurance,
    Topic.DRAWING: _drawing,
    Topic.OUTCOMES: _outcomes,
    Topic.PAYOUTS: _payouts,
    Topic.BONUSES: _bonuses,
    Topic.SIDE_BETS: _side_bets,
    Topic.PROCEDURE: _procedure,
}
