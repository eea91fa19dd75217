"""The drills and their skills. The names are stored with every answer: never change one."""

from typing import NamedTuple

LEVELS = (1, 2, 3)
TOP_LEVEL = LEVELS[-1]
OWN_SIDE_BET = "own-side-bet"  # one skill for all the bets that a house file defines


class Drill(NamedTuple):
    name: str
    title: str
    summary: str
    seconds: int  # the target for a short question; for `table`, for an ordinary step


class Skill(NamedTuple):
    name: str
    drill: str
    title: str


DRILLS = {
    drill.name: drill
    for drill in (
        Drill("totals", "Totals", "Call the total of a hand", 3),
        Drill("dealer", "Dealer's hand", "Hit or stand by the house's rule", 2),
        Drill("payouts", "Payouts", "Pay blackjacks, doubles, splits and insurance", 4),
        Drill("outcomes", "Outcomes", "Pay, take or push", 2),
        Drill("requests", "Requests", "Allow or refuse what a player asks", 3),
        Drill("chips", "Chips", "Read a stack, and build a payout from the rack", 6),
        Drill("side-bets", "Side bets", "Pay each line of the pay tables", 5),
        Drill("spot", "Spot the error", "Find the seat that was settled wrongly", 10),
        Drill("table", "Full table", "Deal a whole round, from first card to last payout", 2),
        Drill("cash", "Cash", "Take buy-ins, make change, colour up and prove chips", 8),
        Drill("calls", "Calls", "Read hand signals, and call what the floor must hear", 4),
        Drill("irregularities", "Irregularities", "See what went wrong, and put it right", 6),
    )
}


def side_bet_skill(side_bet: str) -> str:
    skill = side_bet.replace("_", "-")
    return skill if skill in _TITLES["side-bets"] else OWN_SIDE_BET


_TITLES = {
    "totals": {
        "hard-total": "Plain totals",
        "soft-total": "Soft totals",
        "several-aces": "Several aces",
        "soft-gone-hard": "Soft hands gone hard",
        "long-hand": "Five or more cards",
        "21-or-bust": "Blackjack, 21 or bust",
        "running-total": "Counting as cards fall",
        "doubled-ace": "Aces in a doubled hand",
        "switch-total": "Totals after a switch",
    },
    "dealer": {
        "hard-draw": "Drawing to hard hands",
        "soft-draw": "Drawing to soft hands",
        "soft-17": "Soft 17",
        "hard-17-with-ace": "Hard 17 with an ace",
        "ahead-or-behind": "Ahead or behind",
        "no-live-hand": "No live hand left",
        "side-bet-draw": "Drawing for a side bet",
    },
    "payouts": {
        "plain-win": "Plain wins and drawn 21",
        "natural-even-bet": "Blackjack, round bet",
        "natural-odd-bet": "Blackjack, odd bet",
        "natural-rounding": "Blackjack, rounded",
        "double-payout": "Paying doubles",
        "split-payout": "Paying splits",
        "split-21": "21 after a split",
        "insurance-payout": "Paying insurance",
        "even-money": "Even money",
        "surrender-half": "Taking a surrender",
        "toke-payout": "Paying tokes",
        "bonus-payout": "Paying bonuses",
        "lammer-payout": "Settling lammers",
        "rescue-cost": "Taking a rescue",
    },
    "outcomes": {
        "compare-totals": "Comparing totals",
        "natural-outcome": "Blackjack against 21",
        "bust-outcome": "Busts on either side",
        "long-tie": "Close long hands",
        "insurance-outcome": "Insurance won or lost",
        "bonus-outcome": "Hands that win at once",
        "dealer-22": "The dealer's 22",
        "tie-outcome": "Who wins a tie",
        "switch-outcome": "21 after a switch",
    },
    "requests": {
        "hit-request": "Asking to hit or stand",
        "double-request": "Asking to double",
        "split-request": "Asking to split",
        "surrender-request": "Asking to surrender",
        "insurance-request": "Asking for insurance",
        "bet-request": "Table limits",
        "rescue-request": "Asking for a rescue",
        "switch-request": "Asking to switch",
        "free-request": "Free or paid",
    },
    "chips": {
        "read-stack": "Reading a stack",
        "build-amount": "Building an amount",
        "build-payout": "Building a payout",
    },
    # Written out, so that starting the trainer does not read every side bet's file.
    "side-bets": {
        "perfect-pairs": "Perfect Pairs",
        "21-plus-3": "21+3",
        "lucky-ladies": "Lucky Ladies",
        "bet-the-set": "Bet the Set",
        "buster": "Buster",
        "hot-3": "Hot 3",
        "kings-bounty": "King's Bounty",
        "lucky-lucky": "Lucky Lucky",
        "match-the-dealer": "Match the Dealer",
        "over-13": "Over 13",
        "pot-of-gold": "Pot of Gold",
        "push-22": "Push 22",
        "royal-match": "Royal Match",
        "super-match": "Super Match",
        "super-sevens": "Super Sevens",
        "top-3": "Top 3",
        "under-13": "Under 13",
        OWN_SIDE_BET: "The house's own side bets",
    },
    "spot": {
        "spot-result": "Spotting a wrong result",
        "spot-amount": "Spotting a wrong amount",
        "spot-side-wager": "Spotting side wagers",
        "spot-game-rule": "Spotting this game's errors",
    },
    "table": {
        "deal-order": "Order of the deal",
        "offer-and-check": "Insurance and the check",
        "table-requests": "Requests in a round",
        "table-totals": "Totals in a round",
        "table-drawing": "Drawing in a round",
        "settling-order": "Order of settling",
        "table-settling": "Settling in a round",
        "table-side-bets": "Side bets in a round",
        "table-tokes": "Tokes in a round",
    },
    "cash": {
        "buy-in": "Taking a buy-in",
        "make-change": "Making change",
        "cut-stack": "Cutting a stack",
        "prove-stack": "Proving chips",
        "colour-up": "Colouring up",
        "conversion": "Paying by conversion",
    },
    "calls": {
        "hand-signal": "Hand signals",
        "call-cash": "Calling cash",
        "call-bet": "Calling large bets",
        "call-colour": "Calling colour",
        "call-play": "Calling unusual plays",
    },
    "irregularities": {
        "stop-and-call": "When to stop",
        "card-remedy": "A card out of turn",
        "deal-remedy": "A misdeal",
        "bet-watch": "Watching the bets",
    },
}

SKILLS = {
    name: Skill(name, drill, title)
    for drill, titles in _TITLES.items()
    for name, title in titles.items()
}


def skill_title(name: str) -> str:
    """A skill from a later release's export has no title here, so its name stands in."""
    return SKILLS[name].title if name in SKILLS else name
