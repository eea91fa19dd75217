"""How large requests may be, and how fast they may come."""

from typing import NamedTuple

from trainer.session.sittings import Clock

MOST_BYTES = 64 << 10
MOST_FIELDS = 1000
BODY_SECONDS = 15  # for a request's body to arrive


class Rate(NamedTuple):
    a_second: int
    burst: int


FOR_AN_ACCOUNT = Rate(10, 200)
# A room shares an address, so this applies only to those who are not signed in.
FOR_AN_ADDRESS = Rate(30, 1500)


class Rates:
    """A token bucket for each sender."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._full_at: dict[str, float] = {}

    def allows(self, sender: str, rate: Rate) -> bool:
        now = self._clock()
        full_at = max(self._full_at.get(sender, now), now) + 1 / rate.a_second
        if full_at - now > rate.burst / rate.a_second:
            return False
        self._full_at[sender] = full_at
        return True

    def forget_idle(self) -> None:
        now = self._clock()
        self._full_at = {sender: at for sender, at in self._full_at.items() if at > now}
