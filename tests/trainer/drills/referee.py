"""A second opinion on a question, from its felt and what its prompt names.

It calls none of the engine's rules: it takes the house's settings as data and works in fractions.
"""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from blackjack.cards import BY_NAME

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]


def hidden(cards):
    return any(card.rank == "?" for card in cards)


def pips(card):
    return min(RANKS.index(card.rank) + 1, 10)


def count(cards):
    """The best total, and whether it is soft."""
    low, aces = sum(map(pips, cards)), sum(card.rank == "A" for card in cards)
    best = max((low + 10 * n for n in range(aces + 1) if low + 10 * n <= 21), default=low)
    return best, best != low


def blackjack(cards):
    return len(cards) == 2 and not hidden(cards) and count(cards)[0] == 21


def letters(hand):
    return "".join(hand.actions)


def natural(hand):
    return blackjack(hand.cards) and "P" not in letters(hand)


def live(hand):
    if hidden(hand.cards):
        return True
    return count(hand.cards)[0] <= 21 and not natural(hand) and "R" not in letters(hand)


def draws(cards, house):
    points, soft = count(cards)
    return points < 17 or (points == 17 and soft and house.hits_soft_17)


def rounded(net, house):
    step = int(house.round_to)
    return (math.floor if house.rounding == "down" else math.ceil)(Fraction(net) / step) * step


def hand_net(hand, scene, house):
    """In hundredths. Not for a split against a blackjack."""
    bet, stake, dealer = int(hand.bet), int(hand.bet + hand.double), scene.dealer
    beaten = blackjack(dealer)
    if "E" in letters(hand):
        return bet
    if "R" in letters(hand):
        early = house.surrender.startswith("early")
        return -bet if beaten and not early else max(rounded(Fraction(-bet, 2), house), -bet)
    if natural(hand):
        return 0 if beaten else rounded(bet * house.blackjack_pays, house)
    points = count(hand.cards)[0]
    if beaten:
        rule = house.dealer_natural_takes
        return -stake if rule == "all" or (points > 21 and rule != "original") else -bet
    if points > 21:
        return -stake
    assert not draws(dealer, house), "a hand is settled before the dealer has finished"
    theirs = count(dealer)[0]
    return stake if theirs > 21 or points > theirs else 0 if points == theirs else -stake


def split_loss(hands, house):
    """What a dealer's blackjack takes from a whole split box."""
    bust = [int(h.bet + h.double) for h in hands if count(h.cards)[0] > 21]
    bet, standing = int(hands[0].bet), len(hands) - len(bust)
    return {
        "original": bet,
        "bb+1": sum(bust) + bet * bool(standing),
        "obbo": sum(bust) + bet * standing,
        "all": sum(int(h.bet + h.double) for h in hands),
    }[house.dealer_natural_takes]


def lines_made(name, two, scene):
    first, second = two
    same_rank, same_suit = first.rank == second.rank, first.suit == second.suit
    if name == "perfect_pairs":
        same_colour = (first.suit in "HD") == (second.suit in "HD")
        return {"perfect": same_rank and same_suit, "coloured": same_rank and same_colour, "mixed": same_rank}  # fmt: skip
    if name == "lucky_ladies":
        queens, twenty = str(first) == str(second) == "QH", count(two)[0] == 20
        return {
            "queens_dealer_natural": queens and blackjack(scene.dealer),
            "queens": queens,
            "matched": twenty and same_rank and same_suit,
            "suited": twenty and same_suit,
            "any": twenty,
        }
    low, middle, high = sorted(RANKS.index(card.rank) for card in (*two, scene.up))
    run = (middle - low, high - middle) == (1, 1) or (low, middle, high) == (0, 11, 12)
    flush, trips = same_suit and first.suit == scene.up.suit, low == high
    return {"suited_trips": trips and flush, "straight_flush": run and flush, "trips": trips, "straight": run, "flush": flush}  # fmt: skip


def paying_line(name, two, scene, house):
    made = lines_made(name, two, scene)
    return next((line for line, _ in house.pay_table(name) if made[line]), None)


def wager_net(wager, two, scene, house):
    if wager.name == "insurance":
        return 2 * int(wager.stake) if blackjack(scene.dealer) else -int(wager.stake)
    line = paying_line(wager.name, two, scene, house)
    return int(wager.stake) * dict(house.pay_table(wager.name)).get(line, -1)


def first_two(seat):
    hands = seat.hands
    return hands[0].cards[:2] if len(hands) == 1 else (hands[0].cards[0], hands[1].cards[0])


def may_split(cards, hands, house):
    kind = pips if house.split_by == "value" else lambda card: card.rank
    aces_again = hands > 1 and cards[0].rank == "A" and not house.resplit_aces
    pair = len(cards) == 2 and kind(cards[0]) == kind(cards[1])
    return pair and hands < house.max_hands and not aces_again


def may_insure(bet, stake, house):
    step, half = int(house.round_to), Fraction(bet, 2)
    halves = (half, math.floor(half / step) * step, math.ceil(half / step) * step)
    return not stake or stake in halves or (stake < half and house.insurance_for_less)


def allowed(move, cards, done, hands, scene, house, bet=0, stake=0):
    """`move` is a word of `_MOVES`, and `done` the hand's letters so far."""
    fresh, ace_up = len(cards) == 2 and hands == 1, scene.up.rank == "A"
    if move == "stand":
        return True
    if move == "insure":
        return ace_up and fresh and may_insure(bet, stake, house)
    if move == "take even money":
        return ace_up and fresh and blackjack(cards) and house.even_money
    points, soft = count(cards)
    if points >= 21 or set(done) & set("SDRE"):
        return False
    if move == "surrender":
        banned = house.surrender == "none" or (house.surrender == "early-except-ace" and ace_up)
        return fresh and not banned
    if move == "split":
        return may_split(cards, hands, house) and stake in (0, bet)
    if hands > 1 and cards[0].rank == "A" and not house.hit_split_aces:
        return False
    if move == "hit":
        return True
    in_range = house.double_on == "any" or (not soft and int(house.double_on[:-3]) <= points <= 11)
    amount = stake in (0, bet) or (stake < bet and house.double_for_less)
    return len(cards) == 2 and (hands == 1 or house.double_after_split) and in_range and amount


def amount_text(hundredths):
    assert hundredths == int(hundredths)
    return f"{int(hundredths) // 100}.{int(hundredths) % 100:02}"


def hundredths(text):
    return int(Fraction(text) * 100)


def marked_net(question):
    scene, house = question.scene, question.house
    seat = scene.seat(scene.turn)
    if scene.turn_wager is None and len(seat.hands) > 1 and blackjack(scene.dealer):
        return -_split_still_out(scene, house)
    if scene.turn_wager is None:
        return hand_net(seat.hands[scene.turn_hand], scene, house)
    two = question.values.get("first_two") or first_two(seat)
    assert not Counter(two) - Counter(card for hand in seat.hands for card in hand.cards)
    wager = next(wager for wager in seat.wagers if wager.name == scene.turn_wager)
    return wager_net(wager, two, scene, house)


def seat_is_right(seat, scene, house):
    if len(seat.hands) > 1 and blackjack(scene.dealer):
        hands = -sum(hand.net for hand in seat.hands) == split_loss(seat.hands, house)
    else:
        hands = all(hand.net == hand_net(hand, scene, house) for hand in seat.hands)
    return hands and all(w.net == wager_net(w, first_two(seat), scene, house) for w in seat.wagers)


def _request(question):
    scene, house = question.scene, question.house
    hands = scene.seat(scene.turn).hands
    hand = hands[scene.turn_hand]
    if question.code == "bet":
        return (house.min_bet or 0) <= hand.bet <= (house.max_bet or hand.bet)
    move, stakes = _MOVES[question.values["action"]], (int(hand.bet), int(question.values["stake"]))
    return allowed(move, hand.cards, letters(hand), len(hands), scene, house, *stakes)


def _dealer_draws(scene, house):
    hands = [hand for seat in scene.seats for hand in seat.hands]
    if any(map(live, hands)):
        return draws(scene.dealer, house)
    if len(scene.dealer) > 1:
        return False
    # With no down card, a second is still taken where a blackjack would change something.
    as_natural = replace(scene, dealer=(scene.up, BY_NAME["A" if pips(scene.up) == 10 else "K"]))
    waiting = any(
        wager_net(wager, first_two(seat), as_natural, house)
        != wager_net(wager, first_two(seat), scene, house)
        for seat in scene.seats
        for wager in seat.wagers
        if wager.name != "toke"
    )
    open_hands = [hand for hand in hands if hand.net is None]
    differs = any(hand_net(h, as_natural, house) != hand_net(h, scene, house) for h in open_hands)
    split = any(len(s.hands) > 1 and any(h.net is None for h in s.hands) for s in scene.seats)
    return pips(scene.up) in (1, 10) and (waiting or differs or split)


def _next_card(scene, house):
    places = [len(seat.hands[0].cards) for seat in scene.seats]
    for turn in (0, 1):
        if turn in places:
            return f"seat {scene.seats[places.index(turn)].number}"
        if len(scene.dealer) == turn:
            return "dealer down" if house.hole_card and not turn else "dealer up"
    raise AssertionError("the cards are all out")


def _duty(question):
    scene, house, done = question.scene, question.house, question.values["after"]
    done = done and done.name
    ace, checks = scene.up.rank == "A", house.hole_card and pips(scene.up) in (1, 10)
    early = house.surrender == "early" or (house.surrender == "early-except-ace" and not ace)
    if done == "CHECK":
        return "end the round" if blackjack(scene.dealer) else "play the hands"
    if done is None and ace:
        return "offer insurance"
    if not checks:
        return "play the hands"
    return "offer surrender" if early and done != "OFFER_SURRENDER" else "check down card"


def _seat_to_settle(scene):
    waiting = [s for s in scene.seats if None in (bet.net for bet in (*s.hands, *s.wagers))]
    return f"seat {waiting[-1].number}"


def _wrong_seat(scene, house):
    wrong = [seat for seat in scene.seats if not seat_is_right(seat, scene, house)]
    assert len(wrong) < 2
    return f"seat {wrong[0].number}" if wrong else "none"


def _split_still_out(scene, house):
    hands = scene.seat(scene.turn).hands
    return split_loss(hands, house) + sum(int(hand.net or 0) for hand in hands)


def _marked_cards(scene):
    return scene.seat(scene.turn).hands[scene.turn_hand].cards if scene.turn else scene.dealer


def answer(question):
    """The right answer, spelled as it is stored."""
    scene, house = question.scene, question.house
    by_code = {
        "total": lambda: str(count(_marked_cards(scene))[0]),
        "dealer-move": lambda: "hit" if _dealer_draws(scene, house) else "stand",
        "outcome": lambda: ("push", "pay", "take")[_sign(marked_net(question))],
        "bet": lambda: "allow" if _request(question) else "refuse",
        "request": lambda: "allow" if _request(question) else "refuse",
        "split-loss": lambda: amount_text(_split_still_out(scene, house)),
        "take": lambda: amount_text(-marked_net(question)),
        "side-bet": lambda: amount_text(max(marked_net(question), 0)),
        "pay": lambda: amount_text(marked_net(question)),
        "stack": lambda: amount_text(sum(map(int, scene.stacks[0]))),
        "build": lambda: amount_text(int(question.values["amount"])),
        "wrong-seat": lambda: _wrong_seat(scene, house),
        "next-card": lambda: _next_card(scene, house),
        "duty": lambda: _duty(question),
        "next-seat": lambda: _seat_to_settle(scene),
    }
    if question.code not in by_code:
        from tests.trainer.drills import floor_referee

        return floor_referee.answer(question)
    return by_code[question.code]()


def _sign(net):
    return (net > 0) - (net < 0)


def can_pay(amount, chips):
    """Whether some chips add up to it: bit n of `sums` says that n steps can be made."""
    step = math.gcd(*map(int, chips))
    steps, rest = divmod(abs(int(amount)), step)
    sums, mask = 1, (2 << steps) - 1
    for chip in chips:
        shift = int(chip) // step
        while shift <= steps:
            sums, shift = (sums | sums << shift) & mask, shift * 2
    return not rest and bool(sums >> steps)


_MOVES = {
    "H": "hit",
    "D": "double",
    "R": "surrender",
    "E": "take even money",
    "S": "stand",
    "P": "split",
    "I": "insure",
}


def check_legal(question):
    """Everything on the felt can have come about in this house."""
    scene, house = question.scene, question.house
    copies = Counter(str(card) for card in scene.all_cards if card.rank != "?")
    assert max(copies.values(), default=0) <= house.decks
    assert all(chip in house.chips for stack in scene.stacks for chip in stack)
    hands = [hand for seat in scene.seats for hand in seat.hands]
    assert all(note in house.floor.notes for note in scene.notes)
    dealer = scene.dealer
    if question.values.get("event") in ("drawn", "dealer_overdraws"):
        dealer = dealer[:-1]  # the last card may be the very error that is asked about
    if not hidden(dealer):
        assert all(draws(dealer[:n], house) for n in range(1, len(dealer)))
        assert len(dealer) < 3 or any(map(live, hands))
    assert house.hole_card or not hidden(dealer)
    if house.hole_card and blackjack(dealer):
        assert all(len(hand.cards) == 2 and "P" not in letters(hand) for hand in hands)
    for seat in scene.seats:
        _check_seat(seat, scene, house, limits=question.skill != "bet-request")


def _check_seat(seat, scene, house, *, limits):
    bet, hands = seat.hands[0].bet, len(seat.hands)
    assert not (limits and bet) or (house.min_bet or 0) <= bet <= (house.max_bet or bet)
    for number, hand in enumerate(seat.hands):
        assert hand.bet == bet and can_pay(bet, house.chips) and can_pay(hand.double, house.chips)
        assert bool(hand.double) == ("D" in letters(hand)) or not bet
        assert ("P" in letters(hand)) == (hands > 1)
        assert not number or may_split((seat.hands[0].cards[0], hand.cards[0]), number, house)
        moves = letters(hand).replace("P", "")
        drawn = [moves[:n].count("H") + moves[:n].count("D") for n in range(len(moves) + 1)]
        assert len(hand.cards) <= 2 + drawn[-1]
        for n, move in enumerate(() if hidden(hand.cards) else moves):
            held, stakes = hand.cards[: 2 + drawn[n]], (int(bet), int(hand.double))
            assert allowed(_MOVES[move], held, moves[:n], hands, scene, house, *stakes)
    for wager in seat.wagers:
        assert can_pay(wager.stake, house.chips)
        if wager.name == "insurance":
            assert scene.up.rank == "A" and may_insure(int(bet), int(wager.stake), house)
        elif wager.name != "toke":
            assert house.pay_table(wager.name)
