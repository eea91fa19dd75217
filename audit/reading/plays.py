"""Lining a row's actions up with its cards, where people write less than every move."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from audit.reading.hand_cells import Written
from audit.reading.rows import Moves, Notation
from audit.reading.word_cells import Actions
from blackjack.actions import DRAWS, Action
from blackjack.cards import UNSEEN, Cards
from blackjack.hand import Call, call_fits, total

_OFFERS = (Action.INSURE, Action.DECLINE)
_USUAL_DOUBLES = (9, 10, 11)


class Miscount(Exception):
    """A cell lists another number of hands than the cards do."""

    def __init__(self, field: str, listed: int, hands: int) -> None:
        self.field, self.listed, self.hands = field, listed, hands


def line_up(
    written: Sequence[Written], moves: Moves, notation: Notation
) -> tuple[tuple[Cards, ...], Moves]:
    """The hands, and the moves with one entry of actions and one total for each."""
    if len(written) == 1 and _needs_no_lining_up(written[0], moves, notation):
        return (written[0].cards,), moves
    if len(written) == 1 and written[0] == Written(()):
        written = [Written(())] * len(moves.totals)
    totals = _totals(written, moves, notation)
    hands = [hand.cards for hand in written]
    if len(hands) > 1:
        moves = _of_a_split(written, moves)
    elif moves.actions and len(moves.actions) > 1:
        raise Miscount("actions", len(moves.actions), 1)
    else:
        moves = _of_one_hand(written[0], moves)
    if "player_cards" in notation.first_two_only:
        actions = moves.actions or ((),) * len(hands)
        hands = list(map(with_unseen_draws, hands, actions, totals))
    if moves.actions and any(map(_splits_after_a_hit, moves.actions)):
        actions = tuple(map(_with_split_first, moves.actions, hands))
        moves = moves._replace(actions=actions, late_split=True)
    if moves.actions:
        fitted = (
            _fitted(own, hand, notation) for own, hand in zip(moves.actions, hands, strict=True)
        )
        moves = moves._replace(actions=tuple(fitted))
    return tuple(hands), moves._replace(totals=totals, by_hand=())


def _needs_no_lining_up(hand: Written, moves: Moves, notation: Notation) -> bool:
    """Whether the row has just cards and a move for each, as most rows of a large log do."""
    if hand != Written(hand.cards) or notation.first_two_only or moves.totals != (None,):
        return False
    return _draws_if_in_order(moves) == len(hand.cards) - 2


@lru_cache(maxsize=1024)
def _draws_if_in_order(moves: Moves) -> int | None:
    if not moves.actions or len(moves.actions) > 1 or moves.split or moves.stakes or moves.by_hand:
        return None
    (own,) = moves.actions
    if _splits_after_a_hit(own) or _fitted(own, (), Notation()) != own:
        return None
    return sum(move in DRAWS for move in own)


def other_doubles(hands: Sequence[Cards], moves: Moves) -> Iterator[Moves]:
    """The moves with the doubles on each other set of a split's hands that could have had them."""
    actions = moves.actions or ()
    said = sum(Action.DOUBLE in own for own in actions)
    # Where no double is mentioned, only one that most players make is worth allowing for.
    able = [at for at, hand in enumerate(hands) if _doubles(hand) >= (1 if said else 2)]
    for count in range(1, len(able) + 1):
        for chosen in combinations(able, count):
            yield moves._replace(actions=_with_doubles(actions, chosen))


def is_count_so_far(call: Call | None, cards: Cards) -> bool:
    """Whether a total counts only the cards seen, of a hand that has more."""
    seen = [card for card in cards if card is not UNSEEN]
    if call is None or not seen or len(seen) == len(cards) > 1:
        return False
    return call_fits(call, seen, low_count=True) and not total(seen).bust


def _totals(
    written: Sequence[Written], moves: Moves, notation: Notation
) -> tuple[Call | None, ...]:
    called = moves.totals
    if "player_total" in notation.opening_totals or (
        len(called) == 1 < len(written) and (written[0].cards or not called[0])
    ):
        called = (None,) * len(written)
    if len(called) != len(written):
        raise Miscount("player_total", len(called), len(written))
    totals = (call or hand.total for call, hand in zip(called, written, strict=True))
    return tuple(
        None if is_count_so_far(call, hand.cards) else call
        for call, hand in zip(totals, written, strict=True)
    )


def _of_one_hand(hand: Written, moves: Moves) -> Moves:
    marks = set(hand.marks) | ({Action.SPLIT} if moves.split else set())
    doubled = (
        moves.doubled
        or Action.DOUBLE in marks
        or (len(moves.stakes) > 1 and len(hand.cards) in (0, 3))
    )
    moves = moves._replace(
        doubled=doubled, surrendered=moves.surrendered or Action.SURRENDER in marks
    )
    if moves.actions is None:
        return moves._replace(split=Action.SPLIT in marks)
    (own,) = moves.actions
    opening = [move for move in (Action.INSURE, Action.SPLIT) if move in marks and move not in own]
    closing = (
        [Action.EVEN_MONEY] if Action.EVEN_MONEY in marks and Action.EVEN_MONEY not in own else []
    )
    return moves._replace(actions=((*opening, *own, *closing),))


def _of_a_split(written: Sequence[Written], moves: Moves) -> Moves:
    hands = [hand.cards for hand in written]
    marked = {at for at, hand in enumerate(written) if Action.DOUBLE in hand.marks}
    if len(moves.stakes) == len(hands):
        marked |= {at for at, stake in enumerate(moves.stakes) if stake == 2 * min(moves.stakes)}
    listed = moves.actions or ((),)
    if len(listed) == 1 and (parts := _one_for_each(moves.by_hand, hands)):
        listed = parts
    if len(listed) == len(hands):
        actions = [
            (*own, Action.DOUBLE) if at in marked and not set(own) & set(DRAWS) else own
            for at, own in enumerate(listed)
        ]
        return moves._replace(actions=tuple(actions))
    if len(listed) > 1:
        raise Miscount("actions", len(listed), len(hands))
    said = max(listed[0].count(Action.DOUBLE), moves.doubled, len(moves.stakes) - len(hands))
    if moves.actions is None and not (said or marked):
        return moves
    likeliest = sorted(range(len(hands)), key=lambda at: -_doubles(hands[at]))[:said]
    offer = tuple(move for move in listed[0] if move in _OFFERS)
    # Hands that start with no pair may be one player's two boxes, unless the row says otherwise.
    is_pair = len({hand[0].value for hand in hands if hand} - {UNSEEN.value}) < 2
    split = (Action.SPLIT,) if is_pair or Action.SPLIT in listed[0] else ()
    actions = [(*offer, *split), *[split] * (len(hands) - 1)]
    doubled = _with_doubles(actions, sorted(marked or likeliest))
    return moves._replace(actions=doubled, unplaced_doubles=not marked)


def _one_for_each(parts: tuple[Actions, ...], hands: Sequence[Cards]) -> tuple[Actions, ...]:
    """The parts as each hand's actions, if they fit. `split / dbl` is the box's, not the hands'."""
    if len(parts) == len(hands) + 1 and parts[0][-1:] == (Action.SPLIT,):
        parts = (parts[0] + parts[1], *parts[2:])
    if len(parts) != len(hands) or parts[0][-1:] == (Action.SPLIT,):
        return ()
    fit = (
        not hand or (len(hand) > 2) == bool(set(own) & set(DRAWS))
        for own, hand in zip(parts, hands, strict=True)
    )
    return parts if all(fit) else ()


def _doubles(hand: Cards) -> int:
    """How likely it is that the hand was doubled: 0 if it cannot have been, and 2 at most."""
    if len(hand) != 3 or UNSEEN in hand:
        return int(len(hand) in (0, 3))
    return 2 if total(hand[:2]).points in _USUAL_DOUBLES else 1


def _with_doubles(actions: Sequence[Actions], chosen: Sequence[int]) -> tuple[Actions, ...]:
    plain = [tuple(move for move in own if move is not Action.DOUBLE) for own in actions]
    return tuple((*own, Action.DOUBLE) if at in chosen else own for at, own in enumerate(plain))


def with_unseen_draws(hand: Cards, actions: Actions, call: Call | None) -> Cards:
    """The first two cards, with an unseen one for each draw that the actions or total show."""
    if len(hand) != 2 or UNSEEN in hand:
        return hand
    draws = sum(move in DRAWS for move in actions)
    went_on = call is not None and not call_fits(call, hand, low_count=True)
    return hand + (UNSEEN,) * max(draws, went_on)


def _splits_after_a_hit(actions: Actions) -> bool:
    return Action.SPLIT in actions and Action.HIT in actions[: actions.index(Action.SPLIT)]


def _with_split_first(actions: Actions, hand: Cards) -> Actions:
    """The card that was drawn before the split went to only one of its hands."""
    moves = [move for move in actions if move is not Action.SPLIT]
    if _splits_after_a_hit(actions) and sum(move in DRAWS for move in moves) > len(hand) - 2 >= 0:
        moves.remove(Action.HIT)
    return (*[Action.SPLIT] * actions.count(Action.SPLIT), *moves)


def _fitted(actions: Actions, hand: Cards, notation: Notation) -> Actions:
    # Insurance is decided first, wherever in the cell it is mentioned.
    offers = [move for move in actions if move in _OFFERS][:1]
    moves = [move for move in actions if move not in _OFFERS]
    if moves[-2:] == [Action.STAND] * 2:
        moves.pop()
    missing = len(hand) - 2 - sum(move in DRAWS for move in moves)
    if missing > 0 and moves.count(Action.HIT) == 1:
        at = moves.index(Action.HIT)
        moves[at:at] = [Action.HIT] * missing
    elif (
        missing > 0
        and notation.last_action_only
        and moves[-1:] in ([Action.STAND], [Action.DOUBLE])
    ):
        moves[-1:-1] = [Action.HIT] * missing
    return (*offers, *moves)
