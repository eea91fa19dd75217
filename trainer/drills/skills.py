"""The drills and their skills. The names are stored with every answer: never change one."""

from typing import NamedTuple

from blackjack.side_bets import SIDE_BETS

LEVELS = (1, 2, 3)
TOP_LEVEL = LEVELS[-1]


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
    return side_bet.replace("_", "-")


_TITLES = {
    "totals": {
        "hard-total": "Hard totals",
        "soft-total": "Soft totals",
        "several-aces": "Several aces",
        "soft-gone-hard": "Soft hands gone hard",
        "long-hand": "Five or more cards",
        "21-or-bust": "Blackjack, 21 or bust",
        "running-total": "Counting as cards fall",
    },
    "dealer": {
        "hard-draw": "Drawing to hard hands",
        "soft-draw": "Drawing to soft hands",
        "soft-17": "Soft 17",
        "hard-17-with-ace": "Hard 17 with an ace",
        "ahead-or-behind": "Ahead or behind",
        "no-live-hand": "No live hand left",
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
    },
    "outcomes": {
        "compare-totals": "Comparing totals",
        "natural-outcome": "Blackjack against 21",
        "bust-outcome": "Busts on either side",
        "long-tie": "Close long hands",
        "insurance-outcome": "Insurance won or lost",
    },
    "requests": {
        "hit-request": "Asking to hit or stand",
        "double-request": "Asking to double",
        "split-request": "Asking to split",
        "surrender-request": "Asking to surrender",
        "insurance-request": "Asking for insurance",
        "bet-request": "Table limits",
    },
    "chips": {
        "read-stack": "Reading a stack",
        "build-amount": "Building an amount",
        "build-payout": "Building a payout",
    },
    "side-bets": {side_bet_skill(name): side_bet.title for name, side_bet in SIDE_BETS.items()},
    "spot": {
        "spot-result": "Spotting a wrong result",
        "spot-amount": "Spotting a wrong amount",
        "spot-side-wager": "Spotting side wagers",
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
