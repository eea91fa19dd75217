"""One place at the table: its cards, its stakes and what became of them."""

from typing import Literal, NamedTuple

from blackjack.cards import Cards
from blackjack.chips import tidy_chips
from blackjack.house import House
from blackjack.money import Money
from blackjack.settlement import INSURANCE
from blackjack.table import DEALER
from trainer.drills.question import MOST_CHIPS
from trainer.drills.scene import Scene, SceneHand, Seat, Stack, Wager, net_words
from trainer.tui.drawing import colours
from trainer.tui.drawing.cards import FLAT, SMALL, CardSize, empty_place, fanned, spread
from trainer.tui.drawing.chips import loose_chips, slim_stack, stack_picture, tag
from trainer.tui.drawing.picture import (
    NOTHING,
    Ink,
    Picture,
    above,
    beside,
    flow,
    padded,
    paragraph,
    words,
)

_NAME = Ink(colours.FELT_WORDS)
_IN_TURN = Ink(colours.ROOM, colours.GOLD, bold=True)
_AMOUNT = Ink(colours.IVORY, bold=True)
_REMARK = Ink(colours.GOLD, bold=True)
_NET = Ink(colours.IVORY, colours.FELT_SHADE, bold=True)
_LAMMER = Ink(colours.ROOM, colours.IVORY, bold=True)
_LABEL_WIDTH = 11
_SHORT_TITLE = 7
_UNBOUNDED = 10_000


class Look(NamedTuple):
    """One way to draw the table. `table.py` tries them from the grandest down."""

    form: Literal["row", "column", "line"]  # of a seat
    cards: CardSize
    dealer_cards: CardSize
    spread: bool = False  # cards apart, not overlapping
    chips: int = 0  # the lines that a stake's stack may take; 0 shows only its amount
    one_row: bool = True  # of seats; in the form `line`, a line for each


class Places(NamedTuple):
    """Draws the places of one scene in one look."""

    scene: Scene
    house: House
    look: Look

    def dealer(self, width: int) -> Picture:
        scene, look = self.scene, self.look
        name = _label("Dealer", scene.turn == DEALER)
        cards = self._cards(scene.dealer, look.dealer_cards, width - 2 * _LABEL_WIDTH)
        if look.form == "column" and 0 < len(scene.dealer) * look.dealer_cards.width <= width // 2:
            cards = spread(scene.dealer, look.dealer_cards)
        if look.form == "line":
            return flow([name, cards, paragraph(scene.dealer_caption, _REMARK, width)], width, 1)
        room = max((width - cards.width) // 2 - 2, _LABEL_WIDTH)
        return _flanked(name, cards, paragraph(scene.dealer_caption, _REMARK, room), width)

    def seat(self, seat: Seat, width: int) -> Picture:
        return (self._row if self.look.form == "row" else self._column)(seat, width)

    def line(self, seat: Seat, width: int) -> list[Picture]:
        """A seat as pieces one line high, each of which stays whole if it can."""
        pieces = [self._name(seat)]
        for index, hand in enumerate(seat.hands):
            mark = words("►" * self._marked(seat, index), _REMARK)
            cards = self._cards(hand.cards, FLAT, width)
            parts = [mark, *self._stakes(hand, width), cards, *_remarks(hand, width)]
            pieces.append(flow(parts, width, gap=1, align="start"))
        return pieces + [self._wager(seat, wager, width) for wager in seat.wagers]

    def _row(self, seat: Seat, width: int) -> Picture:
        """The only seat: its name, cards and chips side by side."""
        size, tall = self.look.cards, self.look.cards.height
        wagers = beside((self._wager(seat, wager, 16) for wager in seat.wagers), 2, "end")
        if len(seat.hands) == 1:
            hand = seat.hands[0]
            stakes = beside(self._stakes(hand, 26), 2, "end")
            chips = above([stakes, *_remarks(hand, 24)])
            cards = self._cards(hand.cards, size, _UNBOUNDED)
            return _flanked(self._name(seat), cards, beside([chips, wagers], 2, "end"), width)
        hands = []
        for index, hand in enumerate(seat.hands):
            stakes = beside(self._stakes(hand, 18), 1, "end")
            chips = above([self._hand_name(seat, index), stakes, *_remarks(hand, 14)])
            cards = self._cards(hand.cards, size, _UNBOUNDED)
            hands.append(beside([cards, padded(chips, height=tall, down="end")], 1, "end"))
        return beside([*hands, wagers], 3, "end")

    def _column(self, seat: Seat, width: int) -> Picture:
        """From the top, as the dealer sees it: the seat, its stakes, then its cards."""
        hands = [self._upright(seat, index, width) for index in range(len(seat.hands))]
        held = flow(hands, width, gap=1)
        if self.look.chips and beside(hands, 1).width > width:
            later = (self._flat._upright(seat, index, width) for index in range(1, len(hands)))
            held = above([hands[0], flow(later, width, gap=1)])
        wagers = (self._wager(seat, wager, width) for wager in seat.wagers)
        name = self._name(seat)
        if len(hands) > 1 and (arm := (held.width - name.width) // 2 - 1) > 0:
            # A split's hands stand as near to the next seat as to each other.
            left, right = words("┌" + "─" * (arm - 1), _NAME), words("─" * (arm - 1) + "┐", _NAME)
            name = beside([left, name, right], 1)
        return above([name, held, *wagers])

    def _upright(self, seat: Seat, index: int, width: int) -> Picture:
        hand = seat.hands[index]
        stakes = self._stakes(hand, width)
        if beside(stakes, 1).width > width:
            stakes = self._flat._stakes(hand, width)
        row = beside(stakes, 1, "end")
        chips = row if row.width <= width else above(stakes)
        if self.look.chips:
            chips = padded(chips, height=self.look.chips + 1, down="end")
        cards = self._cards(hand.cards, self.look.cards, width)
        mark = self._hand_name(seat, index) if self._marked(seat, index) else NOTHING
        return above([chips, cards, mark, *_remarks(hand, width)])

    @property
    def _flat(self) -> "Places":
        """The same, but with amounts in place of stacks."""
        return self._replace(look=self.look._replace(chips=0))

    def _name(self, seat: Seat) -> Picture:
        alone = len(self.scene.seats) == 1
        asked = self.scene.turn == seat.number
        return _label(f"Seat {seat.number}", asked and (not alone or bool(self.scene.dealer)))

    def _marked(self, seat: Seat, index: int) -> bool:
        """Whether this is the one of a seat's split hands that is asked about."""
        scene = self.scene
        asked = (scene.turn, scene.turn_hand, scene.turn_wager) == (seat.number, index, None)
        return asked and len(seat.hands) > 1

    def _hand_name(self, seat: Seat, index: int) -> Picture:
        return _label(f"Hand {seat.hand_name(index)}", self._marked(seat, index))

    def _cards(self, cards: Cards, size: CardSize, width: int) -> Picture:
        if not cards:
            return empty_place(size)
        return spread(cards, size) if self.look.spread else fanned(cards, size, width)

    def _stakes(self, hand: SceneHand, width: int) -> list[Picture]:
        stakes = [self._lammer(hand.bet)] if hand.free_bet else []
        if hand.own_bet:
            stakes.append(self._stake(hand.own_bet, "", width))
        if hand.free_double:
            stakes.append(self._lammer(hand.free_double))
        if hand.own_double:
            word = "double " if self.look.form == "row" else "dbl "
            stakes.append(self._stake(hand.own_double, word, width))
        return stakes

    def _lammer(self, amount: Money) -> Picture:
        """A button, and not a chip. On a real table it does not say what it stands for."""
        button = words("(FREE)", _LAMMER)
        if self.scene.chips_only:
            return button
        if self.look.chips:
            return above([button, words(f"for {amount.short}", _AMOUNT)])
        return words(f"(FREE {amount.short})", _LAMMER)

    def _stake(self, amount: Money, word: str, width: int) -> Picture:
        house = self.house
        if self.scene.chips_only:
            return self._chips_only(tidy_chips(amount, house.chips) or (), word, width)
        top = max((chip for chip in house.chips if chip <= amount), default=house.chips[0])
        if self.look.chips and amount <= top * MOST_CHIPS:
            chips = tidy_chips(amount, house.chips) or ()
            draw = stack_picture if self.look.form == "row" else slim_stack
            stack = draw(chips, self.look.chips) if 0 < len(chips) <= MOST_CHIPS else NOTHING
            if 0 < stack.width <= width:
                return above([stack, words(f"{word}{house.currency}{amount.short}", _AMOUNT)])
        whole = tag(word + amount.short, top)
        return (
            whole if whole.width <= width else above([words(word, _NAME), tag(amount.short, top)])
        )

    def _chips_only(self, chips: Stack, word: str, width: int) -> Picture:
        name, height = words(word.strip(), _AMOUNT), self.look.chips
        if height and self.look.form == "row":
            stack = stack_picture(chips, height, plain=True)
            if stack.width <= width:
                return above([stack, padded(name, height=1)])
        # Chips in a slim stack are too thin to count.
        return flow([name, loose_chips(chips, width)], width, gap=1)

    def _wager(self, seat: Seat, wager: Wager, width: int) -> Picture:
        asked = (self.scene.turn, self.scene.turn_wager) == (seat.number, wager.name)
        net = words(net_words(wager.net), _NET)
        if self.look.form == "row":
            return above([self._stake(wager.stake, "", width), _label(wager.title, asked), net])
        stake = self._flat._stake(wager.stake, "", width)
        roomy = self.look.form == "column" and self.look.cards.height > SMALL.height
        roomy = roomy and len(wager.title) + asked + stake.width <= width
        title = "►" * asked + (wager.title if roomy else _initials(wager))
        name = words(title, _IN_TURN if asked else _NAME)
        pieces = [flow([name, stake], width), net]
        return above(pieces) if self.look.form == "column" else flow(pieces, width, gap=1)


def _initials(wager: Wager) -> str:
    if wager.name == INSURANCE:
        return "Ins"
    if len(wager.title) <= _SHORT_TITLE or " " not in wager.title:
        return wager.title
    return "".join(word if word.isdigit() else word[0] for word in wager.title.split())


def _label(name: str, in_turn: bool) -> Picture:
    return words(f"► {name} ", _IN_TURN) if in_turn else words(name, _NAME)


def _remarks(hand: SceneHand, width: int) -> list[Picture]:
    return [paragraph(hand.label, _REMARK, width), paragraph(hand.result, _NET, width)]


def _flanked(left: Picture, cards: Picture, right: Picture, width: int) -> Picture:
    """The cards stay in the middle of the table for as long as there is room."""
    left = padded(left, _LABEL_WIDTH - 1, across="end")
    side = max(left.width, right.width)
    if cards.width + 2 * side + 4 <= width:
        left, right = padded(left, side, across="end"), padded(right, side, across="start")
    return beside([left, cards, right], 2, "middle")
