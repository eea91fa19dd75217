"""What the record of one player's hand shows: how it ended, and whether it was played legally."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from blackjack.actions import (
    DOUBLE,
    DRAWS,
    EVEN_MONEY,
    HIT,
    INSURE,
    OPENERS,
    SPLIT,
    STAND,
    SURRENDER,
    SWITCH,
    Action,
    Refusal,
    full_double,
    is_free,
    refusal,
)
from blackjack.cards import UNSEEN, Cards
from blackjack.dealer import DealerHand, finds_natural
from blackjack.hand import (
    NATURAL,
    TWENTY_ONE,
    UNDECIDED,
    Call,
    Standing,
    call_fits,
    called_standings,
    hand_total,
    may_be_natural,
    standing_at,
    standings,
    with_bonuses,
)
from blackjack.house import House
from blackjack.money import ZERO, Money
from blackjack.patterns import Held, agreed
from blackjack.settlement import Stake, is_live
from blackjack.unknown import BARE_21, PLAYER_CARD_UNSEEN, Unknown

_NOT_SEEN = (UNSEEN, UNSEEN)


class Play(NamedTuple):
    """A played hand with its cards left out, so that hands which settle alike are equal."""

    standings: tuple[Standing, ...]  # each one that the record allows
    split: bool = False
    drew: bool = False
    doubled: bool = False
    surrendered: bool = False  # or rescued, after a double
    even_money: bool = False
    insured: bool = False
    miscalled: bool = False
    misfit: str | None = None  # why the actions and the cards cannot both be right
    refused: tuple[tuple[Action, Refusal], ...] = ()
    # Where no actions were recorded: the legal choices that would have left the same cards.
    may_have: tuple[Action, ...] = ()
    redoubles: int = 0
    switched: bool = False
    # Whether the house gives this hand's split or double free; None when its cards do not show.
    free_split: bool | None = False
    free_double: bool | None = False
    # The hand after a choice that was not recorded, where this house's rules make it differ.
    otherwise: tuple[tuple[Action, "Play"], ...] = ()

    @property
    def live(self) -> bool | None:
        """Whether the dealer had to draw for this hand; None when the record does not say."""
        if self.misfit or UNDECIDED in self.standings:
            return False if self.surrendered else None
        # A bonus that turns on the up card may have been paid at once.
        return agreed(
            is_live(one, surrendered=self.surrendered) and (None if one.bonuses else True)
            for one in self.standings
        )

    def added(self, bet: Money, double: Money | None) -> Money:
        """All that the doubles added, given the record's amount if it has one."""
        return (double or full_double(bet, self.redoubles + 1)) if self.doubled else ZERO

    def free_stakes(self, bet: Money, double: Money | None, *, first: bool) -> list[Money]:
        """How much of the stakes is lammers, if the player took all that is free.

        There is one amount, unless cards were not seen. The real bet is on a split's `first` hand.
        """
        if self.free_split is False and self.free_double is False:
            return [ZERO]
        on_bet = [ZERO] if first else _amounts(self.free_split, bet)
        on_double = _amounts(self.free_double, min(bet, self.added(bet, double)))
        return sorted({one + other for one in on_bet for other in on_double})

    def stake(
        self, standing: Standing, bet: Money, double: Money | None, free: Money | None = None
    ) -> Stake:
        """`free` is one of `free_stakes`. Without it, the bet itself is the player's money."""
        added = self.added(bet, double) if self.doubled else ZERO
        stake = Stake(
            standing, bet, added, self.split, self.surrendered, self.even_money, self.drew
        )
        if free is None and self.free_double:
            free = self.free_stakes(bet, double, first=True)[0]
        if free:
            on_double = min(bet, added) if self.free_double is not False else ZERO
            free = min(free, stake.amount)
            stake = stake._replace(free=free, free_bet=self.split and free - on_double >= bet)
        if self.redoubles:
            in_full = added == full_double(bet, self.redoubles + 1)
            stake = stake._replace(last_double=bet * 2**self.redoubles if in_full else None)
        return stake

    def having(self, action: Action) -> "Play":
        """The hand after a choice in `may_have`, or for a natural after a split."""
        if other := dict(self.otherwise).get(action):
            return other
        if action is SPLIT:
            return self._replace(standings=(standing_at(TWENTY_ONE),), split=True, may_have=())
        if action is DOUBLE:
            drawn = tuple(one for one in self.standings if not one.natural)
            return self._replace(standings=drawn, doubled=True, drew=True, may_have=())
        if action is SURRENDER:
            return self._replace(surrendered=True, may_have=())
        return self._replace(standings=(NATURAL,), even_money=True, may_have=())


def _amounts(staked: bool | None, amount: Money) -> list[Money]:
    return [ZERO, amount] if staked is None else [amount if staked else ZERO]


class _Moves(NamedTuple):
    """What a hand's actions say, whatever its cards are."""

    moves: tuple[Action, ...]  # after the opening ones; implied by the cards if none is recorded
    recorded: bool
    split: bool
    switched: bool
    insured: bool
    draws: int
    doubles: int
    surrendered: bool
    even_money: bool
    misfit: str | None
    # Each move that could be refused, with how many cards were held and the moves before it.
    to_judge: tuple[tuple[Action, int, tuple[Action, ...]], ...]


@lru_cache(maxsize=4096)
def _read_moves(actions: tuple[Action, ...], cards: int, doubled: bool) -> _Moves:
    opening = tuple(takewhile(OPENERS.__contains__, actions))
    written = actions[len(opening) :]
    moves = written or (HIT,) * (cards - 2 - doubled) + (DOUBLE,) * doubled
    to_judge, held = [], 2
    for at, move in enumerate(moves):
        if move is not STAND:
            to_judge.append((move, held, tuple(one for one in moves[:at] if one is not HIT)))
        held += move in DRAWS
    return _Moves(
        moves,
        recorded=bool(written),
        split=SPLIT in opening,
        switched=SWITCH in opening,
        insured=INSURE in opening,
        draws=held - 2,
        doubles=moves.count(DOUBLE),
        surrendered=SURRENDER in moves,
        even_money=EVEN_MONEY in moves,
        misfit=_misfit(cards, written, doubled),
        to_judge=tuple(to_judge),
    )


def read_play(
    hand: Cards,
    actions: Sequence[Action] | None,
    call: Call | None,
    house: House,
    *,
    split: bool = False,
    doubled: bool = False,
    switched: bool | None = None,
) -> Play:
    """Read a hand's cards, actions and called total; `actions` is None where none are recorded.

    `split`, `doubled` and `switched` give what the rest of the record shows, and `switched` is None
    where it does not say. Whether the up card allowed a move is left to `up_card_refusal`, and
    whether the box could be split to `split_refusal`.
    """
    moves = tuple(actions or ())
    if doubled and not moves and (doubles := _fewest_doubles(len(hand), house)) > 1:
        moves = (HIT,) * (len(hand) - 2 - doubles) + (DOUBLE,) * doubles
    made = _read_moves(moves, len(hand), doubled)
    if switched:
        made = made._replace(switched=True)
    split, misfit = split or made.split, made.misfit
    if len(hand) == 1 and hand[0] is not UNSEEN and misfit != _OUT_OF_ORDER:
        misfit = "a finished hand has at least two cards"
    drew = len(hand) > 2 or made.draws > 0
    seen = len(hand) > 1 and UNSEEN not in hand
    if seen:
        ways = standings(hand, house, split, made.doubles > 0, made.switched and house.switch)
        miscalled = call is not None and _miscalled(call, hand, house, split, made.doubles > 0)
    else:
        natural_possible = not split and not drew and may_be_natural(hand)
        ways = _unseen_standings(hand, call, made, house, split, natural_possible)
        miscalled = call is not None and call.natural and not natural_possible
    play = Play(
        ways,
        split,
        drew,
        made.doubles > 0,
        made.surrendered,
        made.even_money,
        made.insured,
        miscalled,
        misfit,
        () if misfit else _first_refused(hand, made, house, split),
        () if actions is not None else _may_have(hand, ways, house, split, doubled),
        made.doubles - 1 if made.doubles and house.max_doubles > 1 else 0,
        made.switched,
    )
    if house.free_double or house.free_split:
        play = _with_lammers(play, hand, made, house)
    if actions is not None:
        return play
    return _with_unrecorded(play, hand, call, house, may_be_switched=switched is None)


def standing_doubt(play: Play) -> Unknown | None:
    """Why the hand has more than one standing."""
    if len(play.standings) == 1:
        return None
    if any(one.points is None for one in play.standings):
        return PLAYER_CARD_UNSEEN
    if len({one.natural for one in play.standings}) > 1:
        return BARE_21
    return Unknown("the record does not show whether the hand made a bonus", "bonus-unknown")


def played_past_natural(play: Play, dealer: DealerHand, house: House) -> bool:
    """Whether the hand was played though the check of the down card should have ended the round."""
    played = play.drew or play.split or play.switched
    return played and dealer.natural and finds_natural(dealer, house)


def _unseen_standings(
    hand: Cards, call: Call | None, made: _Moves, house: House, split: bool, natural_possible: bool
) -> tuple[Standing, ...]:
    ways: tuple[Standing, ...]
    if made.switched and house.switch and not house.switched_natural:
        natural_possible = False
    if natural_possible and made.even_money:
        return (NATURAL,)
    if call is not None:
        ways = called_standings(call, natural_possible=natural_possible)
    else:
        ways = (UNDECIDED, NATURAL) if natural_possible else (UNDECIDED,)
    if not house.bonuses:
        return ways
    return tuple(
        way
        for plain in ways
        for way in with_bonuses(plain, _hands_at(plain, hand, made), house, split, made.doubles > 0)
    )


def _hands_at(plain: Standing, hand: Cards, made: _Moves) -> Iterator[Held]:
    """The hand at each number of cards that the record allows."""
    points = plain.points or 0
    if len(hand) > 1:
        yield Held(hand, points, None)
    elif made.recorded or plain.natural:
        yield Held((UNSEEN,) * (2 + made.draws), points, None)
    else:
        # A hand under 12 has no ace, so each card counts at least 2.
        most = points if points >= 12 else points // 2
        yield from (Held((UNSEEN,) * n, points, None) for n in range(2 + made.draws, most + 1))


def _miscalled(call: Call, hand: Cards, house: House, split: bool, doubled: bool) -> bool:
    if doubled and house.doubled_ace_is_one and call.points is not None:
        count = hand_total(hand, house, doubled=True)
        return call.natural or call.points not in (count.points, count.low)
    return not call_fits(call, hand, split=split, low_count=True)


_OUT_OF_ORDER = "a split or an insurance decision cannot follow another move"


def _misfit(cards: int, moves: Sequence[Action], doubled: bool) -> str | None:
    if SWITCH in moves:
        return "a switch cannot follow another move"
    if any(move in OPENERS for move in moves):
        return _OUT_OF_ORDER
    if moves and doubled and DOUBLE not in moves:
        return "there is a double's stake but no double among the actions"
    draws = sum(move in DRAWS for move in moves) if moves else max(cards - 2, doubled)
    if cards > 1 and cards != 2 + draws:
        return f"the actions make {2 + draws} cards, but the hand has {cards}"
    return None


def _first_refused(
    hand: Cards, made: _Moves, house: House, split: bool
) -> tuple[tuple[Action, Refusal], ...]:
    if made.switched and (refused := refusal(SWITCH, _NOT_SEEN, house)):
        return ((SWITCH, refused),)
    for move, held, done in made.to_judge:
        so_far = hand[:held] if len(hand) > 1 else (UNSEEN,) * held
        if refused := refusal(move, so_far, house, hands=1 + split, done=done):
            return ((move, refused),)
    return ()


def _with_lammers(play: Play, hand: Cards, made: _Moves, house: House) -> Play:
    on_two = play.doubled and made.moves[0] is DOUBLE
    first_two = hand[:2] if len(hand) > 1 else _NOT_SEEN
    return play._replace(
        free_split=play.split and is_free(SPLIT, hand, house),
        free_double=on_two and is_free(DOUBLE, first_two, house),
    )


def _fewest_doubles(cards: int, house: House) -> int:
    """How often a doubled hand of this many cards must have doubled, within what is allowed."""
    if house.double_cards == "any":
        return 1
    return max(1, min(cards - house.double_cards, house.max_doubles))


def _may_have(
    hand: Cards, ways: Sequence[Standing], house: House, split: bool, doubled: bool
) -> tuple[Action, ...]:
    known = len(hand) > 1
    cards, hands = hand if known else _NOT_SEEN, 1 + split
    live = any(is_live(way, surrendered=False) for way in ways)
    if doubled:
        rescued = live and not refusal(SURRENDER, cards, house, hands=hands, done=(DOUBLE,))
        return (SURRENDER,) if rescued else ()
    choices = []
    if len(hand) != 2 and not all(way.natural for way in ways):
        choices.append((DOUBLE, cards[: -_fewest_doubles(len(hand), house)] if known else cards))
    if live and not any(way.natural for way in ways):
        choices.append((SURRENDER, cards))
    if any(way.natural for way in ways):
        choices.append((EVEN_MONEY, cards))
    return tuple([move for move, held in choices if not refusal(move, held, house, hands=hands)])


def _with_unrecorded(
    play: Play, hand: Cards, call: Call | None, house: House, *, may_be_switched: bool
) -> Play:
    """Add what a switch, double or split that the record cannot show would have changed."""
    natural = any(way.natural for way in play.standings)
    if natural and may_be_switched and house.switch and not house.switched_natural:
        switched = read_play(hand, (SWITCH,), call, house).standings
        play = play._replace(standings=tuple(dict.fromkeys((*switched, *play.standings))))
    doubles_differ = house.doubled_ace_is_one or house.rescue != "none" or house.max_doubles > 1
    if not (doubles_differ or house.bonuses or house.has_lammers):
        return play
    otherwise = []
    if DOUBLE in play.may_have:
        otherwise.append(
            (DOUBLE, read_play(hand, None, call, house, split=play.split, doubled=True))
        )
    if natural:
        otherwise.append((SPLIT, read_play(hand, (SPLIT,), call, house)))
    return play._replace(otherwise=tuple(otherwise))
