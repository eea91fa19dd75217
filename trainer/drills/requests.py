"""Allow or refuse what a player asks."""

from collections.abc import Callable, Sequence

from blackjack.actions import Action, full_insurance, is_free, refusal, split_refusal
from blackjack.cards import BY_NAME, Cards, cards
from blackjack.describe import Topic, rules
from blackjack.hand import TWENTY_ONE, total
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.procedure import offers_insurance
from blackjack.requests import Request
from trainer.drills.asking import ask_choice, player_name
from trainer.drills.bets import insurance_stakes, less_than, payable
from trainer.drills.hands import doubled_hand
from trainer.drills.maker import (
    Maker,
    Recipe,
    Want,
    hard,
    need,
    points,
    soft,
)
from trainer.drills.pay_lines import bonus_hand
from trainer.drills.question import Ask, Choice, effort_for
from trainer.drills.scene import Scene, SceneHand, Seat

ALLOW, REFUSE = Choice("a", "allow"), Choice("r", "refuse")
FREE, PAID = Choice("f", "free"), Choice("p", "paid")
_VERBS = {Action.INSURE: "insure", Action.EVEN_MONEY: "take even money"}
_Box = Callable[[Maker], Sequence[SceneHand]]  # the first hand is the one in turn


def method(house: House) -> list[str]:
    topics = (
        (Topic.HITTING, Topic.DOUBLING, Topic.SPLITTING),
        (Topic.SWITCH, Topic.LAMMERS),
        (Topic.SURRENDER, Topic.INSURANCE),
    )
    paragraphs = (" ".join(rules(house, *some)) for some in topics)
    return [
        "Press A to allow or R to refuse. Judge only whether it is legal, never whether it is"
        " wise.",
        *(
            ["Asked who puts up a stake, press F if it is free or P if it is paid."]
            if house.has_lammers
            else []
        ),
        *filter(None, paragraphs),
    ]


def request_in(scene: Scene, action: Action, stake: Money = ZERO) -> Request:
    """The request of the hand in turn."""
    seat = scene.seat(scene.turn or 1)
    hand = seat.hands[scene.turn_hand]
    # A log may have lost the other hands of a split.
    count = max(len(seat.split_with(scene.turn_hand)), 1 + (Action.SPLIT in hand.actions))
    return Request(action, hand.cards, scene.up, hand.bet, stake, count, hand.actions, hand.double)


def ask_request(scene: Scene, request: Request, house: House) -> Ask:
    refused = request.refusal(house)
    reason = refused.reason if refused else request.why_allowed(house)
    if request.action is Action.INSURE and request.stake and request.up.is_ace:
        reason += f". {_half(request, house)}"
    return ask_choice(
        scene,
        f"{_asker(scene, request)} asks to {_wish(request, house)}. Allow or refuse?",
        (ALLOW, REFUSE),
        REFUSE if refused else ALLOW,
        reason,
        effort=effort_for(len(request.cards) + request.hands + 2 * bool(request.stake), usual=4),
        code="request",
        values={"action": request.action, "stake": request.stake},
    )


def ask_free(scene: Scene, request: Request, house: House) -> Ask:
    """Who puts up the stake for a double or a split that is allowed."""
    free, word = is_free(request.action, request.cards, house), request.action.word
    held = f"{request.cards[0].rank} and {request.cards[1].rank}"
    if request.action is Action.DOUBLE:
        count = total(request.cards)
        held = f"{count if count.soft else f'hard {count}'} of {len(request.cards)} cards"
    verdict = "free: put up a lammer" if free else "not free: the player puts up chips"
    return ask_choice(
        scene,
        f"{_asker(scene, request)} {word}s. Is it free, or paid?",
        (FREE, PAID),
        FREE if free else PAID,
        f"a {word} on {held} is {verdict}",
        code="free",
        values={"action": request.action},
    )


def _asker(scene: Scene, request: Request) -> str:
    seat = scene.seat(scene.turn or 1)
    whole_seat = request.action in (Action.INSURE, Action.SWITCH)
    if request.hands == 1 and (len(seat.hands) == 1 or whole_seat):
        return player_name(scene)
    player = f"seat {seat.number}" if len(scene.seats) > 1 else "the player"
    return f"Hand {seat.hand_name(scene.turn_hand)}: {player}"


def _wish(request: Request, house: House) -> str:
    wish = _VERBS.get(request.action, request.action.word)
    if Action.DOUBLE in request.done and request.action is Action.DOUBLE:
        wish = "double again"
    elif Action.DOUBLE in request.done and request.action is Action.SURRENDER:
        wish = "surrender" if house.rescue == "none" else "rescue the hand"
    if not request.stake:
        return wish
    stake, bet = request.stake.short, request.bet.short
    if request.action is Action.INSURE and house.switch:
        return f"{wish} for {stake} on two bets of {bet}"
    if request.double:
        return f"{wish} for {stake} with {(request.bet + request.double).short} out"
    return f"{wish} for {stake} on a bet of {bet}"


def _half(request: Request, house: House) -> str:
    half, *rounded = full_insurance(request.bet, house)
    if house.switch:
        return f"Half of each bet is {half.short}, so {(half * 2).short} insures both"
    if request.stake in rounded:
        bet, stake = request.bet.short, request.stake.short
        return f"Half of {bet} is {half.short}, which may be rounded to {stake}"
    return f"Half of {request.bet.short} is {half.short}"


def ask_bet(bet: Money, house: House) -> Ask:
    return ask_choice(
        Scene(seats=(Seat(1, (SceneHand(bet=bet),)),), turn=1, caption=f"Limits: {house.limits}"),
        f"The player puts out a bet of {bet.short}. Allow or refuse?",
        (ALLOW, REFUSE),
        ALLOW if house.takes_bet(bet) else REFUSE,
        f"{bet.short} is within the table's limits"
        if house.takes_bet(bet)
        else f"{bet.short} is outside the table's limits",
        code="bet",
    )


def _holding(size: int, want: Want) -> _Box:
    return lambda maker: [maker.played(maker.player_hand(size, want))]


def _long_hand(want: Want) -> _Box:
    return lambda maker: _holding(maker.size((3, 3), (3, 4), (4, 5)), want)(maker)


def _two(first: int, second: int) -> _Box:
    return lambda maker: [maker.played((maker.card(first), maker.card(second)))]


def _pair(maker: Maker) -> list[SceneHand]:
    return [maker.played(maker.pair(maker.rng.randint(1, 10)))]


def _pair_and_a_card(maker: Maker) -> list[SceneHand]:
    pair = maker.pair(maker.rng.randint(2, 7))
    return [maker.played(maker.player_hand(3, points(6, 18), start=pair))]


def _after_double(maker: Maker) -> list[SceneHand]:
    return [doubled_hand(maker, maker.any_bet(), points(9, 16))]


def _doubled_to(want: Want) -> _Box:
    return lambda maker: [doubled_hand(maker, maker.any_bet(), want, on=points(9, 14))]


def _has_won(maker: Maker) -> list[SceneHand]:
    return [bonus_hand(maker, maker.pick(maker.house.bonuses), maker.any_bet())]


def _after_split(values: Sequence[int], *, pairs_again: bool = False) -> _Box:
    def box(maker: Maker) -> list[SceneHand]:
        house, bet, first = maker.house, maker.any_bet(), maker.card(*values)
        count = maker.pick((2, min(house.max_hands, 4))) if pairs_again else 2
        kept: Cards = (first, *(maker.of_rank(first.rank) for _ in range(count - 1)))
        need(count > 1 and not split_refusal(kept, house, count))
        second = maker.of_rank(first.rank) if pairs_again else maker.card(*range(2, 10))
        held = [(first, second), *((card,) for card in kept[1:])]
        return [
            SceneHand(hand, bet, actions=(Action.SPLIT,) * min(count - 1, count - index))
            for index, hand in enumerate(held)
        ]

    return box


# For each request, the boxes that make it, and the level from which each is asked.
_BOXES: dict[Action, tuple[tuple[int, _Box], ...]] = {
    Action.HIT: (
        (1, _holding(2, hard(17, 20))),
        (1, _holding(2, soft(18, 20))),
        (1, _long_hand(points(19, 20))),
        (1, _long_hand(hard(TWENTY_ONE))),
        (1, _after_double),
        (1, _has_won),
        (2, _long_hand(soft(TWENTY_ONE))),
        (2, _after_split([1])),
        (2, _after_split([7, 8, 9])),
    ),
    Action.STAND: ((1, _holding(2, hard(8, 13))), (2, _long_hand(soft(14, 17)))),
    Action.DOUBLE: (
        (1, _holding(2, hard(9, 11))),
        (1, _holding(2, hard(7, 13))),
        (1, _holding(2, soft(13, 20))),
        (1, _holding(3, hard(9, 11))),
        (2, _after_split([2, 3, 4, 6, 7, 8])),
        (2, _after_double),
        (3, _after_split([1])),
        (3, _two(1, 10)),
    ),
    Action.SPLIT: (
        (1, _pair),
        (1, _two(10, 10)),
        (1, _two(9, 10)),
        (1, _pair_and_a_card),
        (2, _after_split([2, 3, 6, 7, 8, 9], pairs_again=True)),
        (2, _after_split([1], pairs_again=True)),
    ),
    Action.SURRENDER: (
        (1, _holding(2, hard(12, 17))),
        (1, _long_hand(hard(15, 16))),
        (2, _after_split([7, 8, 9])),
        (3, _after_double),
    ),
    Action.INSURE: (
        (1, _holding(2, points(12, 20))),
        (2, _two(1, 10)),
        (3, _holding(3, points(17, 20))),
    ),
    Action.SWITCH: (
        (1, _holding(2, points(5, 20))),
        (1, _long_hand(points(12, 20))),
        (2, _after_double),
        (2, _after_split([2, 3, 7, 8, 9])),
    ),
    Action.EVEN_MONEY: ((1, _two(1, 10)), (1, _two(10, 1)), (2, _holding(2, points(20)))),
}


def _stake(maker: Maker, action: Action, hand: SceneHand) -> Money:
    """Zero for a request that names no amount."""
    bet, both_hands = hand.bet + hand.double, action is Action.INSURE and maker.house.switch
    if both_hands or is_free(action, hand.cards, maker.house):
        return ZERO
    if action not in (Action.DOUBLE, Action.SPLIT, Action.INSURE) or not bet:
        return ZERO
    if maker.rng.random() >= maker.by_level(0, 0.3, 0.5):
        return ZERO
    full = insurance_stakes(bet, maker.house)[:1] if action is Action.INSURE else [bet]
    less = maker.pick(less_than(maker.pick(full), maker.house) or full)
    return maker.pick((full[0], full[0], less, less, full[0] + less))


def _requests(*actions: Action) -> Callable[[Maker], Ask]:
    def make(maker: Maker) -> Ask:
        allowed = maker.case(True, False)
        action = maker.pick(actions)
        boxes = [box for level, box in _BOXES[action] if level <= maker.level]
        # Where the house never allows it, that is the lesson: the hand gives no other reason.
        box = boxes[0] if _never(action, maker.house) else maker.pick(boxes)
        about_aces = action in (Action.INSURE, Action.EVEN_MONEY)
        up = maker.card(*(maker.pick([(1,), (1,), (10,)]) if about_aces else ()))
        hands = box(maker)
        stake = _stake(maker, action, hands[0])
        if allowed and _never(action, maker.house):
            # The same hands with a legal wish, or refusing would always be right.
            action, stake = Action.HIT, ZERO
        scene = maker.heads_up(maker.showing(up), *hands)
        request = request_in(scene, action, stake)
        need((request.refusal(maker.house) is None) == allowed)
        # Over half the bet, but allowed by rounding: too fine a point to mark anyone wrong on.
        need(not (allowed and action is Action.INSURE and stake * 2 > request.bet))
        return ask_request(scene, request, maker.house)

    return make


def _never(action: Action, house: House) -> bool:
    if action in (Action.INSURE, Action.EVEN_MONEY):
        return not offers_insurance(BY_NAME["A"], house)
    always_asked = action in (Action.SPLIT, Action.SURRENDER)
    return always_asked and refusal(action, cards("8 8"), house) is not None


def _rescue(maker: Maker) -> Ask:
    allowed = maker.case(True, False)
    # A hit after the double is the other way out that players try.
    action = maker.pick((Action.SURRENDER, Action.SURRENDER, Action.HIT))
    hands = _doubled_to(maker.pick((points(10, 20), points(10, 20), points(TWENTY_ONE, 24))))(maker)
    scene = maker.heads_up(maker.showing(maker.card()), *hands)
    request = request_in(scene, action)
    need((request.refusal(maker.house) is None) == allowed)
    return ask_request(scene, request, maker.house)


def _free_or_paid(maker: Maker) -> Ask:
    house, free = maker.house, maker.case(True, False)
    action = maker.pick((Action.DOUBLE, Action.SPLIT))
    boxes = [box for level, box in _BOXES[action] if level <= maker.level]
    scene = maker.heads_up(maker.showing(maker.card()), *maker.pick([*boxes, _any_two])(maker))
    request = request_in(scene, action)
    need(not request.refusal(house) and is_free(action, request.cards, house) == free)
    return ask_free(scene, request, house)


def _any_two(maker: Maker) -> list[SceneHand]:
    return [maker.played((maker.card(), maker.card()))]


def _bets_near_limits(house: House, *, taken: bool) -> list[Money]:
    limits = [limit for limit in (house.min_bet, house.max_bet) if limit]
    near = {limit + chip * step for limit in limits for chip in house.chips for step in (-1, 0, 1)}
    close = (bet for bet in near if any(limit <= 2 * bet <= 4 * limit for limit in limits))
    return sorted(bet for bet in close if payable(house, bet) and house.takes_bet(bet) == taken)


def _bet(maker: Maker) -> Ask:
    bets = _bets_near_limits(maker.house, taken=maker.case(True, False))
    return ask_bet(maker.pick(bets), maker.house)


def _has_limits(house: House) -> bool:
    return all(_bets_near_limits(house, taken=taken) for taken in (True, False))


# A move that is listed more than once is asked more often.
_SKILLS = {
    "hit-request": (Action.HIT, Action.HIT, Action.HIT, Action.STAND),
    "double-request": (Action.DOUBLE,),
    "split-request": (Action.SPLIT,),
    "surrender-request": (Action.SURRENDER,),
    "insurance-request": (Action.INSURE, Action.INSURE, Action.EVEN_MONEY),
}


def request_skill(action: Action) -> str:
    if action is Action.SWITCH:
        return "switch-request"
    return next(skill for skill, actions in _SKILLS.items() if action in actions)


RECIPES = {
    **{skill: Recipe(_requests(*actions)) for skill, actions in _SKILLS.items()},
    "bet-request": Recipe(_bet, _has_limits),
    "rescue-request": Recipe(_rescue, lambda house: house.rescue != "none"),
    "switch-request": Recipe(_requests(Action.SWITCH), lambda house: house.switch),
    "free-request": Recipe(_free_or_paid, lambda house: house.has_lammers),
}
