"""What an analyst would write instead of using Upcard: `classic` payouts, and no other check."""

import sys

import numpy as np
import pandas as pd

VALUES = {"A": 1, "J": 10, "Q": 10, "K": 10} | {str(number): number for number in range(2, 11)}


def total(hand):
    values = [VALUES[card[:-1]] for card in hand.split()]
    return sum(values) + 10 * (1 in values and sum(values) < 12)


log = pd.read_csv(sys.argv[1], low_memory=False)
actions = log.actions.fillna("")
player, dealer = log.player_cards.map(total), log.dealer_cards.map(total)
split = actions.str.contains("P")
natural = (player == 21) & (log.player_cards.str.count(" ") == 1) & ~split
dealer_natural = (dealer == 21) & (log.dealer_cards.str.count(" ") == 1)
stake = log.bet + log.double.fillna(0)
outcomes = [
    (actions.str.contains("E"), log.bet),
    (natural & dealer_natural, 0),
    (natural, np.floor(log.bet * 3) / 2),
    (dealer_natural, -log.bet),
    (actions.str.contains("R"), np.floor(-log.bet) / 2),
    (player > 21, -stake),
    ((dealer > 21) | (player > dealer), stake),
    (player < dealer, -stake),
]
due = np.select(*zip(*outcomes, strict=True), 0)
due += log.insurance.fillna(0) * np.where(dealer_natural, 2, -1)
print(((due - log.net).abs() > 0.005).sum(), "wrong amounts")
