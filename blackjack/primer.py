"""The game for someone who has never seen it: what each word means, under one house.

`describe` states a house's rules to a dealer. These sentences come before those, and use no word
of the trade until they have said what it means.
"""

from fractions import Fraction

from blackjack.cards import BY_NAME, RANKS
from blackjack.conditions import needs
from blackjack.dealer import STANDS_ON
from blackjack.describe import any_21_wins
from blackjack.hand import TWENTY_ONE, total
from blackjack.house import House
from blackjack.money import at_odds, money, odds_text
from blackjack.patterns import PayLine
from blackjack.settlement import INSURANCE_PAYS
from blackjack.totals import ACE_BONUS, HIGH_ACE


def aim(house: House) -> list[str]:
    return [
        "You are the dealer: you run the game for the casino, which is called the house. Your cards"
        " are at the bottom of the felt, the table's cloth, and each player's are across from you.",
        "The cards that one person holds are a hand, and their values added up are its total.",
        f"Each player bets money that their total will be nearer to {TWENTY_ONE} than yours,"
        " without going over. Players do not play against each other.",
    ]


def card_values(house: House) -> list[str]:
    ranks = [rank for rank in RANKS if any(card.rank == rank for card in house.cards)]
    numbers = [rank for rank in ranks if rank.isdigit()]
    tens = [rank for rank in ranks if BY_NAME[rank].value == BY_NAME["K"].value]
    return [
        f"A card from {numbers[0]} to {numbers[-1]} is worth its number. The jack (J), queen (Q)"
        f" and king (K) are each worth {BY_NAME['K'].value}.",
        *_missing_cards(house),
        f"So {', '.join(tens[:-1])} and {tens[-1]} are called ten-values.",
        # No-break spaces keep the suits on one line.
        "The suit (♠\xa0♥\xa0♦\xa0♣) makes no difference to a total. To find a total, add up the"
        " cards.",
    ]


def _missing_cards(house: House) -> list[str]:
    if house.deck != "spanish":
        return []
    return ["The 10s are taken out of the decks in this game. The J, Q and K stay."]


def busting(house: House) -> list[str]:
    return [
        f"A hand can take more cards to get nearer to {TWENTY_ONE}. If its total goes over"
        f" {TWENTY_ONE} it is bust, and a player who is bust has lost.",
        "One card is left to learn: the ace (A). It has the next unit to itself.",
    ]


def soft_hands(house: House) -> list[str]:
    return [
        f"An ace (A) is worth {HIGH_ACE}, unless that would bust the hand. Then it is worth 1.",
        f"A hand in which an ace counts {HIGH_ACE} is soft. Any other hand is hard.",
        "The total is the higher count. A and 6 is soft 17, which is also written 7/17.",
        f"An ace and a ten-value is {TWENTY_ONE}, and it is a blackjack (bj for short).",
    ]


def ace_rule(house: House) -> list[str]:
    """The heart of `soft_hands`."""
    return soft_hands(house)[:3]


def counting_aces(house: House) -> list[str]:
    return [
        f"Count every ace as 1. If that comes to {HIGH_ACE} or less, add {ACE_BONUS}, and the"
        " hand is soft. If not, it is hard.",
        f"So only one ace can count {HIGH_ACE}, and a new card can turn a soft hand hard.",
    ]


def natural(house: House) -> list[str]:
    return [
        "An ace and a ten-value as a hand's first two cards is a blackjack, the best hand in the"
        " game.",
        f"{TWENTY_ONE} made with three or more cards is a drawn {TWENTY_ONE}, not a blackjack."
        f" Over {TWENTY_ONE} is bust.",
    ]


def keeping_count(house: House) -> list[str]:
    return [
        "Cards come one at a time. Keep a running total, and add each new card to it.",
        f"Count an ace as {HIGH_ACE}. If the hand would then bust, take {ACE_BONUS} off.",
    ]


def the_table(house: House) -> list[str]:
    decks = "one deck" if house.decks == 1 else f"{house.decks} decks"
    players = {
        "face-up": "The players' cards are dealt face up, so that everyone sees them.",
        "face-down": "The players' first two cards are dealt face down. You see them when they"
        " are turned over, and most questions here show them so.",
    }
    return [
        "Each player has a seat, and seat 1 is on your left. Players put out their bets as chips,"
        " the discs that are used as money.",
        f"Then you deal from the shoe, a box that holds {decks} of cards. One deal, played and"
        " paid, is a round. Used cards are the discards.",
        *_missing_cards(house),
        players[house.deal],
    ]


def dealers_cards(house: House) -> list[str]:
    if house.dealer_exposed:
        return [
            "Your card that lies face up is the up card. Here both are face up, so you have no"
            " down card, or hole card."
        ]
    if house.hole_card:
        return [
            "Your card that lies face up is the up card. The one face down is the down card, or"
            " hole card."
        ]
    return [
        "Your first card lies face up, and is the up card. There is no face-down card here (no"
        " down card, or hole card): you take your second after the players have finished."
    ]


def hit_and_stand(house: House) -> list[str]:
    offered = {
        "double": True,
        "split": house.max_hands > 1,
        "switch": house.switch,
        "surrender": house.surrender != "none",
    }
    *most, last = (choice for choice, here in offered.items() if here)
    others = f"{', '.join(most)} or {last}" if most else last
    return [
        "After the deal, the players take turns from your left. To hit is to take, or draw, one"
        " more card. To stand is to take no more.",
        f"Here a player may also {others}, as the next pages explain.",
        "You allow what the rules permit and refuse the rest. Never judge whether it is wise.",
    ]


def doubling(house: House) -> list[str]:
    return [
        "To double is to put out a second bet and take exactly one more card. The money on a bet"
        " is its stake."
    ]


def splitting(house: House) -> list[str]:
    meaning = (
        "To split is to make two hands from a pair, with a second bet for the new hand. Each gets"
        " a second card and is played in turn. All of one seat's hands are its box."
    )
    if house.max_hands == 1:
        return [meaning, "Other houses allow it, so a player may ask. Here you refuse."]
    pairs = {
        "rank": "A pair is two cards of one rank, which is a card's number or letter: K and K, but"
        " not K and Q.",
        "value": "A pair is two cards of one value, so K and Q is a pair here. A card's number or"
        " letter is its rank.",
    }
    return [meaning, pairs[house.split_by]]


def surrendering(house: House) -> list[str]:
    said = ["To surrender is to give up a hand without playing it, and get part of the bet back."]
    if house.surrender == "none":
        said.append("Other houses allow it, so a player may ask. Here you refuse.")
    if house.rescue != "none":
        said.append("A rescue is giving up a hand after it has doubled.")
    return said


def rescuing(house: House) -> list[str]:
    if house.rescue == "none":
        return []
    return ["Only a hand that has doubled, and is neither bust nor already a winner, is rescued."]


def doubled_ace(house: House) -> list[str]:
    if not house.doubled_ace_is_one:
        return []
    return [
        f"An ace held before a double counts only 1. One drawn to it may still count {HIGH_ACE}."
    ]


def switching(house: House) -> list[str]:
    if not house.switch:
        return []
    return [
        "Here each player has two hands. To switch is to swap their second cards, before either"
        " hand is played.",
        "First you check, which is to look at your down card for a blackjack. A later unit says"
        " when.",
    ]


def lammers(house: House) -> list[str]:
    if not house.has_lammers:
        return []
    return [
        "Some of the choices that follow need a second bet. In this game the house sometimes puts"
        " up that bet itself, and it is then free.",
        "A lammer is a plastic button that you put out to stand for a free bet.",
    ]


def winning_at_once(house: House) -> list[str]:
    """Only which hands stop. Where any 21 does, the kinds of 21 can wait for `bonus_odds`."""
    if not house.bonuses:
        return []
    said = ["Some hands, called bonus hands, win at once and do not wait for yours."]
    lines = house.bonuses
    if any_21_wins(house):
        lines = tuple(line for line in lines if not _is_a_21(line))
        said.append(f"Here every hand that reaches {TWENTY_ONE} is one.")
        if len(house.bonuses) - len(lines) > 1:
            said.append(f"Some kinds of {TWENTY_ONE} are paid more. The unit on paying has them.")
    return [*said, *(f'"{_title(line)}" needs {needs(line.pattern)}.' for line in lines)]


def bonus_odds(house: House) -> list[str]:
    if not house.bonuses:
        return []
    return [
        "Go down this list, and pay only the first bonus that the hand makes. The order of its"
        " cards does not matter.",
        *(
            f'"{_title(line)}" pays {odds_text(line.pays)}. It needs {needs(line.pattern)}.'
            for line in house.bonuses
        ),
    ]


def _title(line: PayLine) -> str:
    return line.said[:1].upper() + line.said[1:]


def _is_a_21(line: PayLine) -> bool:
    pattern = line.pattern
    if pattern.ranks and pattern.count == (len(pattern.ranks),) * 2:
        return total([BY_NAME[rank] for rank in pattern.ranks]).points == TWENTY_ONE
    return bool(pattern.natural) or pattern.total == (TWENTY_ONE, TWENTY_ONE)


def may_stand(house: House) -> list[str]:
    return ["A player may stand on any total, and may hit a hand under 21 that is still in play."]


def dealers_turn(house: House) -> list[str]:
    return [
        "When the players have finished, you play your own hand with all its cards face up. You"
        " have no choice in it."
    ]


def dealers_rule(house: House) -> list[str]:
    return [
        f"Hit on {STANDS_ON - 1} or less, and stand on hard {STANDS_ON} or more, whatever the"
        " players hold."
    ]


def dealers_soft_hands(house: House) -> list[str]:
    move = "hits" if house.hits_soft_17 else "stands on"
    return [
        f"Hit soft {STANDS_ON - 1} or less, and stand on soft {STANDS_ON + 1} or more. Houses"
        f" differ on soft {STANDS_ON}: this one {move} it.",
        f"If the ace has to be 1, the {STANDS_ON} is hard, and you stand.",
    ]


def live_hands(house: House) -> list[str]:
    return ["A live hand is one that still waits to be compared with yours."]


def settling(house: House) -> list[str]:
    return [
        "To settle a bet is to do one of three things. If the player wins, you pay. If the player"
        " loses, you take the bet. If neither wins, it is a push, and the bet stays where it is.",
        "If you bust, every live hand wins."
        if house.dealer_22 == "bust"
        else "If you bust with 23 or more, every live hand wins.",
    ]


def comparing(house: House) -> list[str]:
    ties = "lose: take the bet" if house.ties == "lose" else "push"
    return [
        "If the player's total is higher than yours, pay. If it is lower, take. Equal totals"
        f" {ties}."
    ]


def busts(house: House) -> list[str]:
    said = ["Take a player's bust, even if you bust too."]
    if house.dealer_22 == "push":
        return [*said, "Your 22 pushes every live hand, and your 23 or more pays them."]
    return [*said, "If only you bust, pay."]


def natural_results(house: House) -> list[str]:
    both = "the player's wins" if house.natural_tie == "win" else "it is a push"
    said = [f"A blackjack beats a drawn {TWENTY_ONE}. If you both have blackjack, {both}."]
    if house.bonuses and house.bonus_beats_natural:
        said.append("But a bonus hand beats even your blackjack.")
    if house.max_hands > 1:
        said.append(f"An ace and a ten-value after a split is only {TWENTY_ONE}.")
    if house.switch and not house.switched_natural:
        said.append(f"An ace and a ten-value made by switching is only {TWENTY_ONE}.")
    return said


def bonus_results(house: House) -> list[str]:
    if not house.bonuses:
        return []
    if house.bonus_beats_natural:
        return ["Pay one whatever your own hand is, even a blackjack."]
    return ["Pay one whatever you draw to. It loses only to your blackjack."]


def bonus_names(house: House) -> list[str]:
    if not any(line.pattern.suits == "same" for line in house.bonuses):
        return []
    return ["A bonus is named for its cards. Suited cards are all of one suit; mixed ones are not."]


def chip_values(house: House) -> list[str]:
    return [
        f"The chips here are worth {', '.join(chip.short for chip in house.chips)}.",
        "A stack has its largest chips at the bottom. To read one, work out each colour, from the"
        " largest, and keep a running sum.",
    ]


def the_rack(house: House) -> list[str]:
    return [
        "The rack is your tray of chips. To build an amount, take the largest chip that"
        " fits as often as it fits, then make up the rest in the same way."
    ]


def limits(house: House) -> list[str]:
    if not house.limits:
        return []
    return [
        f"A table's limits are the bets that it takes. Here: {house.limits}.",
        "A bet exactly at a limit is allowed. Refuse one outside it.",
    ]


def odds(house: House) -> list[str]:
    return [
        "The odds say what a win pays. 1:1, or even money, means 1 for each 1 that was bet: a bet"
        " of 10 is paid 10. The player keeps the stake too, so give only the winnings.",
        "An ordinary win pays 1:1 on the bet, and on the double if there is one. Each hand of a"
        " split is paid by itself.",
    ]


def natural_odds(house: House) -> list[str]:
    pays = house.blackjack_pays
    if pays == 1:
        return []
    bet = money(10)
    paid = house.rounded(at_odds(bet, pays))
    exact = f" A bet of {bet.short} is paid {paid.short}." if paid == at_odds(bet, pays) else ""
    if pays == Fraction(3, 2):
        return [f"3:2 means 3 for each 2 that was bet: the bet, and half as much again.{exact}"]
    return [
        f"{odds_text(pays)} means {pays.numerator} for each {pays.denominator} that was bet.{exact}"
    ]


def natural_pay(house: House) -> list[str]:
    return [
        f"A blackjack pays {odds_text(house.blackjack_pays)}, rounded {house.rounding} to a"
        f" multiple of {house.round_to.short}."
    ]


def prizes(house: House) -> list[str]:
    if not any(line.prizes or line.envy for line in house.bonuses):
        return []
    return [
        "Some bonus hands win a fixed prize as well as their odds. The floor is the supervisor who"
        " watches your table. They pay a prize, and you do not."
    ]


def surrender_cost(house: House) -> list[str]:
    if house.surrender == "none":
        return []
    side = "against" if house.rounding == "down" else "in favour of"
    return [
        "When a player surrenders, you take half the bet and they keep the rest.",
        f"If half is not a multiple of {house.round_to.short}, it is rounded to one, {side} the"
        " player.",
    ]


def rescue_cost(house: House) -> list[str]:
    costs = {
        "half": "A rescue costs half of all that is out: the bet and the double together.",
        "original": "On a rescue the player takes back the last double, and you take the rest.",
    }
    return [costs[house.rescue]] if house.rescue in costs else []


def insurance(house: House) -> list[str]:
    if house.dealer_exposed:
        return [
            "Insurance is a separate bet that you have blackjack. Taking even money is when a"
            " player with a blackjack is paid 1:1 before you show your hand.",
            "Other houses allow them, so a player may ask. Here you refuse.",
        ]
    return [
        "Insurance is a separate bet that you have blackjack. A player may insure only before"
        " playing the hand.",
        "Taking even money is when a player with a blackjack is paid 1:1 at once, and so risks"
        " nothing on what your hand may be.",
    ]


def insurance_result(house: House) -> list[str]:
    if house.dealer_exposed:
        return []
    return [
        f"If you have blackjack, insurance wins and pays {odds_text(INSURANCE_PAYS)} on its own"
        " stake. If not, take it, even when you draw to 21. The player's cards do not matter."
    ]


def even_money(house: House) -> list[str]:
    if house.dealer_exposed or not house.even_money:
        return []
    return ["A blackjack that takes even money is paid 1:1 at once, whatever you hold."]


def the_check(house: House) -> list[str]:
    if house.dealer_exposed or not house.hole_card:
        return ["Some houses check, or look at, a down card for a blackjack before play."]
    return [
        "To check is to look at your down card, unseen by the players, before any hand is played."
        " If you have blackjack, end the round. If not, or with no check due, play the hands."
    ]


def side_bets(house: House) -> list[str]:
    if not house.side_bets:
        return []
    return [
        "A side bet is an extra bet on what cards will come. Each kind of hand that it pays on is a"
        " line, with its own odds. Only the best line pays, and with none the bet loses.",
        "Suited cards, or a flush, are all of one suit. ♥ and ♦ are one colour, red, and ♠ and ♣"
        " the other, black. A straight is ranks in a row, such as 9, 10, J. Trips are three of a"
        " kind: three cards of one rank.",
    ]


def a_whole_round(house: House) -> list[str]:
    return [
        "A round goes in order: deal, make any offer and check, play each seat from your left, play"
        " your own hand, then settle from your right, starting at the highest seat."
    ]


def other_bets(house: House) -> list[str]:
    return [
        "In a round, a seat may have other bets beside its hand. Settle each by its own rule, when"
        " it is marked."
    ]


def checking_a_table(house: House) -> list[str]:
    return [
        "A supervisor looks over a settled table for mistakes. Count the dealer's hand once. Then,"
        " for each seat, judge the result, the amount, and any other bet or wager."
    ]
