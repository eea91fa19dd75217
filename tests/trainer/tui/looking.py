"""What a person could read off the screen."""

import re
from collections import Counter

from blackjack.cards import SUIT_SYMBOLS, UNSEEN
from blackjack.chips import tidy_chips
from blackjack.house import CLASSIC
from trainer.drills.scene import net_words


def squeezed(text):
    return "".join(text.split())


def cards_in(lines):
    """Each rank that has a suit beside it or under it. A large card counts twice."""
    seen = Counter()
    for line, under in zip(lines, [*lines[1:], ""], strict=True):
        for rank in re.finditer("10|[2-9AJQK]", line):
            end = rank.end()
            for suit in {line[end : end + 1], under[rank.start() :][:1], under[end - 1 : end]}:
                seen[rank[0] + suit] += 1
    return seen


def assert_shows_scene(lines, scene, house=CLASSIC):
    wanted = Counter(
        card.rank + SUIT_SYMBOLS[card.suit]
        for card in scene.all_cards
        if card is not UNSEEN and card.suit
    )
    picture = "\n".join(lines)
    assert "larger window" not in picture, picture
    assert not wanted - cards_in(lines), picture
    hands = [hand for seat in scene.seats for hand in seat.hands]
    wagers = [wager for seat in scene.seats for wager in seat.wagers]
    amounts = [*(hand.own_bet for hand in hands), *(hand.own_double for hand in hands)]
    assert picture.count("(FREE") == sum(h.free_bet + bool(h.free_double) for h in hands), picture
    amounts += [wager.stake for wager in wagers]
    if scene.chips_only:
        chips = sum(len(tidy_chips(stake, house.chips)) for stake in scene.stakes())
        assert picture.count("○") + picture.count("╍╍") == chips, picture
        amounts = []
    amounts += [*scene.notes, *(chip for one in scene.stacks for chip in one)]
    texts = [amount.short for amount in amounts if amount]
    texts += [word for wager in wagers for word in net_words(wager.net).split()]
    texts += [word for hand in hands for word in hand.result.split()]
    texts += [word for hand in hands for word in hand.label.split()]
    assert all(text in picture for text in texts), picture


def assert_says(lines, *texts):
    screen = squeezed("".join(lines))
    for text in texts:
        assert squeezed(text) in screen, "\n".join([text, *lines])
