"""One seat's hands, as its cards and decisions come."""

from collections.abc import Collection
from dataclasses import dataclass, field

from audit.reading.shapes.events import Event
from blackjack.actions import DRAWS, Action
from blackjack.cards import UNSEEN, Card
from blackjack.hand import TWENTY_ONE, Total, total


@dataclass(eq=False)
class EventHand:
    label: str = ""  # what the log calls it
    spot: int = 0  # 1 for the second hand in Switch, and those split from it
    cards: list[Card] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)
    doubles: list[str] = field(default_factory=list)  # the stakes added
    unreadable: str = ""
    owed: int = 0  # 1 after a move that asks for a card; -1 after a card that no move asked for
    is_played: bool = False

    @property
    def points(self) -> int:
        return 0 if UNSEEN in self.cards or not self.cards else total(tuple(self.cards)).points

    @property
    def is_bust(self) -> bool:
        return Total(self.points).bust

    @property
    def is_over(self) -> bool:
        ended = (Action.STAND, Action.SURRENDER, Action.EVEN_MONEY, Action.DOUBLE)
        return self.owed < 1 and (self.is_bust or any(a in ended for a in self.actions))


class EventBox:
    """Where events do not say which hand of a split they are for, the hands are played in turn."""

    def __init__(self, spots: int, labels_after_split: Collection[str]) -> None:
        self.hands = [EventHand(spot=spot) for spot in range(spots)]
        self.is_split = False
        self.guessed = False  # a card may have been for either of two hands
        self._spots, self._later_labels, self._at, self._dealt = spots, labels_after_split, 0, 0

    def card(self, event: Event, card: Card) -> EventHand:
        hand = self.labelled(event.hand) or self._due_a_card()
        self._dealt += 1
        if len(hand.cards) > 1 and hand.owed > 0:
            hand.owed = 0
        elif len(hand.cards) > 1:
            # Some logs give the card before the move that asked for it, and some give no move.
            hand.owed, hand.is_played = -1, True
            hand.actions.append(Action.HIT)
        hand.cards.append(card)
        return hand

    def reveal(self, event: Event, card: Card) -> EventHand | None:
        """The hand whose face-down card this was."""
        own = self.labelled(event.hand)
        hand = next((hand for hand in ([own] if own else self.hands) if UNSEEN in hand.cards), None)
        if hand:
            hand.cards[hand.cards.index(UNSEEN)] = card
        return hand

    def decide(self, event: Event, action: Action) -> EventHand:
        if action is Action.SWITCH:
            return self._switch()
        hand = self.labelled(event.hand) or self._to_play(action)
        hand.is_played = True
        if action in DRAWS and hand.owed < 0 and hand.actions[-1] is Action.HIT:
            hand.actions[-1], hand.owed = action, 0
            return hand
        hand.actions.append(action)
        hand.owed = int(action in DRAWS)
        if action is Action.SPLIT and len(hand.cards) > 1:
            other = EventHand("", hand.spot, [hand.cards.pop(1)], list(hand.actions))
            self.hands.insert(self.hands.index(hand) + 1, other)
            hand.is_played = False
            if not self.is_split and hand.label not in self._later_labels:
                hand.label = ""
            self.is_split = True
        return hand

    def labelled(self, label: str) -> EventHand | None:
        """The hand with this label. A new label goes to the first hand that has none."""
        if not label:
            return None
        hand = next((hand for hand in self.hands if hand.label == label), None)
        hand = hand or next((hand for hand in self.hands if not hand.label), None)
        if hand is None:
            # The log has no event for the split: a hand just appears.
            hand = EventHand()
            pairs = [one for one in self.hands if len(one.cards) == 2]
            self.guessed = self.guessed or bool(pairs)
            self.hands.append(hand)
        hand.label, self._at = label, self.hands.index(hand)
        return hand

    def _due_a_card(self) -> EventHand:
        hands = self.hands
        if self._dealt < 2 * self._spots and not self.is_split:
            return hands[self._dealt % self._spots]
        if hands[self._at].owed > 0:
            return hands[self._at]
        for at in range(self._at, len(hands)):
            if len(hands[at].cards) < 2:
                # Where both hands get their second cards at once, the first is still to be played.
                if hands[self._at].is_played:
                    self._at = at
                return hands[at]
        return self._to_play(Action.HIT)

    def _to_play(self, action: Action) -> EventHand:
        hands = self.hands
        while self._at + 1 < len(hands) and len(hands[self._at + 1].cards) > 1:
            hand = hands[self._at]
            rescues = action is Action.SURRENDER and hand.actions[-1:] == [Action.DOUBLE]
            has_21 = hand.points == TWENTY_ONE and action is not Action.STAND
            if rescues or not (hand.is_over or has_21):
                self.guessed = self.guessed or action is not Action.STAND
                break
            self._at += 1
        return hands[self._at]

    def _switch(self) -> EventHand:
        first, last = self.hands[0], self.hands[-1]
        if Action.SWITCH not in first.actions:  # some logs give the move for each of the hands
            if len(first.cards) > 1 and len(last.cards) > 1:
                first.cards[1], last.cards[1] = last.cards[1], first.cards[1]
            for hand in self.hands:
                hand.actions.append(Action.SWITCH)
        return first
