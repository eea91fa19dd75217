"""A whole scene, as the dealer sees it: seat 1 on the left, the dealer's own cards nearest."""

import bisect
import functools
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from blackjack.cards import UNSEEN
from blackjack.house import House
from blackjack.table import DEALER
from trainer.drills.scene import Scene
from trainer.tui.drawing import colours
from trainer.tui.drawing.cards import FLAT, FULL, GRAND, LARGE, MEDIUM, SMALL, TINY
from trainer.tui.drawing.chips import counted_chips, stack_picture
from trainer.tui.drawing.notes import spread_notes
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    above,
    beside,
    clickable,
    flow,
    padded,
    paragraph,
    pixels,
)
from trainer.tui.drawing.printing import printed_rules
from trainer.tui.drawing.seats import Look, Places

_ONE_SEAT = tuple(
    Look("row", size, size, spread=apart, chips=size.height - 1)
    for sizes in ((GRAND, LARGE, FULL), (MEDIUM,))
    for apart in (True, False)
    for size in sizes
)
_SEATS = (
    Look("column", LARGE, LARGE, chips=4),
    Look("column", FULL, LARGE, chips=4),
    Look("column", FULL, FULL, chips=4),
    Look("column", MEDIUM, FULL, chips=4),
    Look("column", MEDIUM, MEDIUM, chips=4),
    Look("column", MEDIUM, MEDIUM, chips=2),
    Look("column", MEDIUM, MEDIUM),
    Look("column", SMALL, MEDIUM),
    Look("column", SMALL, SMALL),
    Look("column", TINY, SMALL),
    Look("column", TINY, TINY, one_row=False),
    Look("column", FLAT, FLAT),
    Look("line", FLAT, FLAT),
    Look("line", FLAT, FLAT, one_row=False),
)
_RAILED = (96, 24)  # a smaller felt has no cells to spare for the rail
_RAIL_WIDTH, _RAIL_HEIGHT, _CORNER = 4, 2, 9


def table_picture(
    scene: Scene,
    house: House,
    width: int,
    height: int,
    *,
    sized_for: Scene | None = None,
    keys: Mapping[int, str] | None = None,
) -> Picture:
    """Exactly this size. `keys` are pressed by a click on a seat, or on the dealer's cards."""
    railed = width >= _RAILED[0] and height >= _RAILED[1]
    left, top = (_RAIL_WIDTH, _RAIL_HEIGHT) if railed else (1, 0)
    felt = _Felt(house, width - 2 * left, height - top, keys or {})
    cloth = ground(width, height) if railed else Picture(width, height)
    return cloth.with_((left, top, felt.draw(scene, sized_for or scene)))


class _Felt:
    def __init__(self, house: House, width: int, height: int, keys: Mapping[int, str]) -> None:
        self.house, self.width, self.height, self.keys = house, width, height, keys

    def draw(self, scene: Scene, sized_for: Scene) -> Picture:
        looks = list(self._looks(sized_for))
        if sized_for is not scene:
            fitting = (at for at, look in enumerate(looks) if self._laid(sized_for, look))
            looks = looks[next(fitting, 0) :]
        for look in looks:
            if picture := self._laid(scene, look):
                return picture
        if len(scene.seats) > 1 and scene.turn:
            own = (scene.seat(scene.turn),)
            alone = replace(scene, seats=own, caption="The other seats need a larger window.")
            return self.draw(alone, alone)
        note = paragraph("This table needs a larger window.", Ink(colours.IVORY), self.width)
        return self._spaced([note]) or NOTHING

    def _looks(self, scene: Scene) -> Iterator[Look]:
        if len(scene.seats) <= 1:
            yield from _ONE_SEAT
        share = self.width // max(len(scene.seats), 1) - 1
        # Room for a third card from the start, so that the cards keep their size through a round.
        yield from (
            one for one in _SEATS if one.cards.width + 2 * one.cards.fanned <= max(share, 9)
        )

    def _laid(self, scene: Scene, look: Look) -> Picture | None:
        if not scene.dealer and scene.up is not UNSEEN:
            scene = replace(scene, dealer=(scene.up,))
        places = Places(scene, self.house, look)
        seats = self._seats(places)
        if not seats.fits(self.width, self.height):
            return None
        dealer = self._keyed(places.dealer(self.width), DEALER) if _dealer_sits(scene) else NOTHING
        caption = paragraph(scene.caption, Ink(colours.IVORY, bold=True), self.width)
        spare = self.height - seats.height - dealer.height - caption.height
        notes = spread_notes(scene.notes, self.house.currency, self.width)
        room = spare - notes.height - 2 - bool(scene.seats)
        stacks = above([notes, self._stacks(scene, room, counted=look.form == "line")])
        spare -= stacks.height
        lines = 3 if spare >= 9 else 2 if spare >= 6 else 1
        rules = printed_rules(self.house, self.width, lines)
        if look.form == "line" and rules.height > spare:
            rules = NOTHING
        if len(scene.seats) > 1 and look.form == "column":
            return self._facing(seats, above([stacks, caption, rules]), dealer)
        # Cards that touch the lettering look crowded: a smaller size is better.
        gaps = bool(seats.height) + bool(dealer.height) + 2 * (look.cards.height > FULL.height)
        if look.form == "row" and spare - rules.height < gaps:
            return None
        return self._spaced([seats, stacks, above([caption, rules]), dealer])

    def _seats(self, places: Places) -> Picture:
        seats, look = places.scene.seats, places.look
        if look.form == "line":
            lines = [
                [self._keyed(piece, seat.number) for piece in places.line(seat, self.width)]
                for seat in seats
            ]
            rows = lines if look.one_row else [[piece for line in lines for piece in line]]
            return above((flow(row, self.width, 2, align="start") for row in rows), align="start")
        if look.form == "row":
            return above(self._keyed(places.seat(one, self.width), one.number) for one in seats)
        if not look.one_row:
            drawn = (self._keyed(places.seat(one, self.width), one.number) for one in seats)
            return flow(drawn, self.width, gap=2)
        return self._in_one_row(places)

    def _in_one_row(self, places: Places) -> Picture:
        """Equal shares, but a seat that has split takes what its neighbours can spare."""
        seats = places.scene.seats
        room = self.width + 1 - len(seats)
        drawn = [places.seat(seat, self.width) for seat in seats]
        most = _highest(room, lambda level: sum(min(one.width, level) for one in drawn))
        drawn = [
            one if one.width <= most else places.seat(seat, most)
            for seat, one in zip(seats, drawn, strict=True)
        ]
        least = _highest(room, lambda level: sum(max(one.width, level) for one in drawn))
        curve = 2 if len(seats) > 3 and self.height >= _RAILED[1] else 0
        columns = []
        for at, (seat, one) in enumerate(zip(seats, drawn, strict=True)):
            lower = round(curve * (2 * at / (len(seats) - 1) - 1) ** 2) if curve else 0
            column = padded(one, least, one.height + lower, down="end")
            columns.append(self._keyed(column, seat.number))
        return beside(columns, gap=1)

    def _stacks(self, scene: Scene, height: int, *, counted: bool) -> Picture:
        for wide in (not scene.seats, False):
            drawn = beside(
                (stack_picture(one, height, wide=wide) for one in scene.stacks), 3, "end"
            )
            if drawn.fits(self.width, height):
                return drawn
        return above(counted_chips(one, self.width) for one in scene.stacks) if counted else drawn

    def _keyed(self, picture: Picture, place: int) -> Picture:
        return clickable(picture, self.keys[place]) if place in self.keys else picture

    def _spaced(self, bands: list[Picture]) -> Picture | None:
        """The spare lines shared out between the bands and around them."""
        bands = [band for band in bands if band.height]
        spare = self.height - sum(band.height for band in bands)
        gap = max(spare // (len(bands) + 1), int(spare >= len(bands) - 1))
        whole = above(bands, min(gap, 3))
        fits = whole.fits(self.width, self.height)
        return padded(whole, self.width, self.height, down="middle") if fits else None

    def _facing(self, seats: Picture, middle: Picture, dealer: Picture) -> Picture | None:
        """Seats at the far side and the dealer at the near one, so that neither moves the other."""
        spare = self.height - seats.height - middle.height - dealer.height
        near = above([middle, padded(dealer, height=dealer.height + (spare >= 3))], int(spare >= 2))
        # Cards that touch the lettering look crowded, unless they are small already.
        gaps = 2 * (dealer.height > SMALL.height) + (dealer.height > MEDIUM.height)
        if spare < gaps or near.width > self.width:
            return None
        far = padded(seats, self.width, seats.height + (spare >= 5), down="end")
        return padded(near, self.width, self.height, down="end").with_((0, 0, far))


def _highest(room: int, needs: Callable[[int], int]) -> int:
    """The highest level that needs no more than `room`."""
    return max(bisect.bisect_right(range(room + 1), room, key=needs) - 1, 1)


def _dealer_sits(scene: Scene) -> bool:
    """A question about one hand alone has no need of the dealer's place."""
    hands = (hand for seat in scene.seats for hand in seat.hands)
    return bool(scene.dealer) or any(hand.bet and len(hand.cards) < 2 for hand in hands)


@functools.lru_cache(maxsize=8)
def ground(width: int, height: int) -> Picture:
    """The padded edge round the players' side."""

    def dot(x: int, y: int) -> str:
        across = max(_CORNER - 0.5 - min(x, width - 1 - x), 0)
        depth = _CORNER - math.hypot(across, max(_CORNER - 0.5 - y, 0))
        return "room" if depth < 0 else "rail" if depth < 2 else "shade" if depth < 3 else ""

    rows = [[dot(x, y) for x in range(width)] for y in range(2 * height)]
    return pixels(rows, {"room": colours.ROOM, "rail": colours.RAIL, "shade": colours.FELT_SHADE})
