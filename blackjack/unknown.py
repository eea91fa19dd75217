"""The engine's answer when the facts given do not decide the question."""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Unknown:
    """An answer that the record is not enough to give."""

    reason: str
    code: str = field(default="unknown", compare=False)


PLAYER_CARD_UNSEEN = Unknown("a player's card was not seen", "player-card-unseen")
DEALER_CARD_UNSEEN = Unknown("a dealer's card was not seen", "dealer-card-unseen")
UP_CARD_UNKNOWN = Unknown("the up card is not known", "up-card-unknown")
BARE_21 = Unknown("a bare 21 may or may not be a blackjack", "bare-21")
