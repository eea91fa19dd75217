"""A second opinion on a question, from its felt and what its prompt names.

It calls none of the engine's rules: it takes the house's settings as data and works in fractions.
"""

import math
from collections import Counter
from dataclasses import replace
from fractions import Fraction

from blackjack.cards import BY_NAME
from blackjack.side_bets import built_in_side_bets
from tests.trainer.drills.referee_cards import blackjack, count, hidden, holds, pips


def letters(hand):
    return "".join(hand.actions)


def held_count(cards, done, house):
    """A player's total. In some houses the aces held before a double stay low."""
    low = "D" in done and house.doubled_ace_is_one
    return count(cards, sum(card.rank == "A" for card in cards[:-1]) if low else 0)


def natural(hand, house=None):
    switched = "W" in letters(hand) and not (house and house.switched_natural)
    return blackjack(hand.cards) and "P" not in letters(hand) and not switched


def bonus(cards, done, scene, house, *, is_natural=False, by_itself=False):
    """The odds of the first bonus that the hand makes; `by_itself`, with no look at the dealer."""
    points = held_count(cards, done, house)[0]
    for line in house.bonus if points <= 21 else ():
        it = line.pattern
        barred = ("D" in done and not it.after_double) or ("P" in done and not it.after_split)
        barred |= by_itself and bool(it.up or it.dealer_natural is not None)
        fits = bool(it.natural) == is_natural
        if fits and not barred and holds(line, cards, scene, points=points, natural=is_natural):
            return line.pays
    return 1 if house.charlie and len(cards) >= house.charlie and points <= 21 else None


def live(hand, scene, house):
    if hidden(hand.cards):
        return True
    done = letters(hand)
    over = natural(hand, house) or "R" in done or held_count(hand.cards, done, house)[0] > 21
    return not over and not bonus(hand.cards, done, scene, house, by_itself=True)


def draws(cards, house):
    points, soft = count(cards)
    return points < 17 or (points == 17 and soft and house.hits_soft_17)


def rounded(net, house):
    step = int(house.round_to)
    return (math.floor if house.rounding == "down" else math.ceil)(Fraction(net) / step) * step


def own_money(hand):
    return int(hand.bet) * (not hand.free_bet) + int(hand.double) - int(hand.free_double)


def given_up(hand, scene, house):
    """The net of a surrender or a rescue."""
    own, doubles = own_money(hand), letters(hand).count("D")
    if doubles and house.rescue == "original":
        return -min(int(hand.bet) * 2 ** (doubles - 1), own)
    first_choice = len(hand.cards) == 2 and "P" not in letters(hand)
    early = house.surrender.startswith("early") and first_choice
    if blackjack(scene.dealer) and not doubles and not early:
        return -own
    return max(rounded(Fraction(-own, 2), house), -own)


def hand_net(hand, scene, house):
    """In hundredths. Not for a split that loses to a blackjack."""
    bet, stake, dealer = int(hand.bet), int(hand.bet + hand.double), scene.dealer
    beaten, done = blackjack(dealer), letters(hand)
    if "E" in done:
        return bet
    if "R" in done:
        return given_up(hand, scene, house)
    odds = bonus(hand.cards, done, scene, house, is_natural=natural(hand, house))
    if natural(hand, house):
        wins = not beaten or house.natural_tie == "win" or (odds and house.bonus_beats_natural)
        return rounded(bet * (odds or house.blackjack_pays), house) if wins else 0
    if odds and (house.bonus_beats_natural or not beaten):
        return rounded(stake * odds, house)
    if beaten:
        return -split_loss([hand], house)
    return _by_totals(hand, dealer, house)


def _by_totals(hand, dealer, house):
    points = held_count(hand.cards, letters(hand), house)[0]
    if points > 21:
        return -own_money(hand)
    assert not draws(dealer, house), "a hand is settled before the dealer has finished"
    theirs = count(dealer)[0]
    if (theirs == 22 and house.dealer_22 == "push") or (points == theirs and house.ties == "push"):
        return 0
    return int(hand.bet + hand.double) if theirs > 21 or points > theirs else -own_money(hand)


def beaten_by_natural(hand, scene, house):
    """Whether the dealer's blackjack settles this hand, and nothing that came before it."""
    done = letters(hand)
    won = house.bonus_beats_natural and bonus(hand.cards, done, scene, house) and "R" not in done
    return blackjack(scene.dealer) and not won and not {"D", "R"} <= set(done)


def split_loss(hands, house):
    """What a dealer's blackjack takes from the hands of one bet."""
    bust = [h for h in hands if held_count(h.cards, letters(h), house)[0] > 21]
    bets = [int(h.bet) for h in hands if not h.free_bet]
    standing = [int(h.bet) for h in hands if not h.free_bet and not any(h is one for one in bust)]
    return {
        "original": sum(bets[:1]),
        "bb+1": sum(map(own_money, bust)) + sum(standing[:1]),
        "obbo": sum(map(own_money, bust)) + sum(standing),
        "all": sum(map(own_money, hands)),
    }[house.dealer_natural_takes]


def spots(seat):
    """The hands of each of the seat's bets: there are two in Switch."""
    return [own for spot in (0, 1) if (own := [h for h in seat.hands if h.spot == spot])]


def opening(seat):
    """The first cards as they were dealt. It holds unless the seat has resplit."""
    firsts = [
        (*hands[0].cards[:3],) if len(hands) == 1 else
        (hands[0].cards[0], hands[1].cards[0], *hands[0].cards[1:2])
        for hands in spots(seat)
    ]  # fmt: skip
    if len(firsts) == 1:
        return firsts[0]
    (a, b, *_), (c, d, *_) = firsts
    return (a, d, c, b) if "W" in letters(seat.hands[0]) else (a, b, c, d)


def lines_of(name, house):
    """The bet's lines are data, from the house file or a built-in bet's."""
    own = {bet.name: bet for bet in house.own_side_bets}
    return (own.get(name) or built_in_side_bets()[name]).lines


def paying_line(name, dealt, scene, house, seat):
    looked_at = {
        "first": dealt[:1],
        "first-two": dealt[:2],
        "first-two+up": (*dealt[:2], scene.up),
        "first-three": dealt[:3] if len(dealt) > 2 else None,
        "both-hands": dealt,
        "dealer": scene.dealer,
        None: (),
    }
    lammers = sum(hand.free_bet + bool(hand.free_double) for hand in seat.hands)
    facts = {"natural": blackjack(dealt[:2]), "lammers": lammers}
    for line in lines_of(name, house):
        offered = line.name in dict(house.pay_table(name))
        if offered and holds(line, looked_at[line.pattern.cards], scene, **facts):
            return line.name
    return None


def on_dealer(wager, house):
    lines = () if wager.name in ("insurance", "toke") else lines_of(wager.name, house)
    return any(line.pattern.cards == "dealer" for line in lines)


def wager_net(wager, seat, scene, house, dealt=None):
    if wager.name == "insurance":
        return 2 * int(wager.stake) if blackjack(scene.dealer) else -int(wager.stake)
    assert not (on_dealer(wager, house) and draws(scene.dealer, house)), "the dealer must draw"
    line = paying_line(wager.name, dealt or opening(seat), scene, house, seat)
    return int(wager.stake) * dict(house.pay_table(wager.name)).get(line, -1)


def is_free(move, cards, house):
    if move == "split":
        return cards[0].rank in house.free_split
    return len(cards) == 2 and not count(cards)[1] and count(cards)[0] in house.free_double


def may_split(cards, hands, house):
    kind = pips if house.split_by == "value" else lambda card: card.rank
    aces_again = hands > 1 and cards[0].rank == "A" and not house.resplit_aces
    pair = len(cards) == 2 and kind(cards[0]) == kind(cards[1])
    return pair and hands < house.max_hands and not aces_again


def may_insure(bet, stake, house):
    step, half = int(house.round_to), Fraction(bet, 2)
    halves = [half, math.floor(half / step) * step, math.ceil(half / step) * step]
    halves += [2 * one for one in halves] if house.switch else []
    return not stake or stake in halves or (stake < max(halves) and house.insurance_for_less)


def allowed(move, cards, done, hands, scene, house, bet=0, stake=0):
    """`move` is a word of `_MOVES`, `done` the hand's letters so far, and `bet` all that is out."""
    fresh = len(cards) == 2 and hands == 1
    ace_up = scene.up.rank == "A" and not house.dealer_exposed
    by_offer = {
        "stand": True,
        "insure": ace_up and fresh and may_insure(bet, stake, house),
        "take even money": ace_up and fresh and blackjack(cards) and house.even_money,
        "switch": house.switch and fresh and not done,
    }
    if move in by_offer:
        return by_offer[move]
    points = held_count(cards, done, house)[0]
    if points > 21 or set(done) & set("SRE") or bonus(cards, done, scene, house, by_itself=True):
        return False
    if "D" in done and move == "surrender":
        return house.rescue != "none"
    amount = stake in (0, bet) or (stake < bet and house.double_for_less)
    if "D" in done:
        return move == "double" and points < 21 and done.count("D") < house.max_doubles and amount
    return points < 21 and _may_play(move, cards, hands, scene, house, amount, stake in (0, bet))


def _may_play(move, cards, hands, scene, house, double_stake_fits, equal_stake):
    if move == "surrender":
        banned = house.surrender == "none" or scene.up.rank not in house.surrender_against
        banned |= house.surrender == "early-except-ace" and scene.up.rank == "A"
        return ((len(cards) == 2 and hands == 1) or house.surrender_any_time) and not banned
    if move == "split":
        return may_split(cards, hands, house) and equal_stake
    if hands > 1 and cards[0].rank == "A" and not house.hit_split_aces:
        return False
    if move == "hit":
        return True
    points, soft = (sum(map(pips, cards)), False) if house.doubled_ace_is_one else count(cards)
    in_range = house.double_on == "any" or (not soft and int(house.double_on[:-3]) <= points <= 11)
    few = house.double_cards == "any" or len(cards) <= house.double_cards
    return few and (hands == 1 or house.double_after_split) and in_range and double_stake_fits


def amount_text(hundredths):
    assert hundredths == int(hundredths)
    return f"{int(hundredths) // 100}.{int(hundredths) % 100:02}"


def hundredths(text):
    return int(Fraction(text) * 100)


def marked_hand(scene):
    return scene.seat(scene.turn).hands[scene.turn_hand]


def marked_spot(scene):
    return spots(scene.seat(scene.turn))[marked_hand(scene).spot]


def marked_net(question):
    scene, house = question.scene, question.house
    seat, hand = scene.seat(scene.turn), marked_hand(scene)
    if scene.turn_wager is None and "P" in letters(hand) and beaten_by_natural(hand, scene, house):
        return -_split_still_out(scene, house)
    if scene.turn_wager is None:
        return hand_net(hand, scene, house)
    dealt = question.values.get("opening")
    if dealt and max(map(len, spots(seat))) < 3:
        assert dealt[: len(opening(seat))] == opening(seat)
    return wager_net(seat.wager(scene.turn_wager), seat, scene, house, dealt)


def _outcome(question):
    scene, house, net = question.scene, question.house, marked_net(question)
    hand = marked_hand(scene)
    if not net and not scene.turn_wager and (hand.free_bet or hand.free_double):
        # Only lammers may be lost, so ask what the same hand on chips would do.
        net = hand_net(replace(hand, free_bet=False, free_double=0), scene, house)
    return ("push", "pay", "take")[_sign(net)]


def seat_is_right(seat, scene, house):
    for hands in spots(seat):
        lost = [hand for hand in hands if hands[1:] and beaten_by_natural(hand, scene, house)]
        others = [hand for hand in hands if hand not in lost]
        if -sum(int(hand.net) for hand in lost) != split_loss(lost, house):
            return False
        if any(hand.net != hand_net(hand, scene, house) for hand in others):
            return False
    return all(wager.net == wager_net(wager, seat, scene, house) for wager in seat.wagers)


def _request(question):
    scene, house = question.scene, question.house
    hand = marked_hand(scene)
    if question.code == "bet":
        return (house.min_bet or 0) <= hand.bet <= (house.max_bet or hand.bet)
    move, hands = _MOVES[question.values["action"]], len(marked_spot(scene))
    stakes = int(hand.bet + hand.double), int(question.values["stake"])
    return allowed(move, hand.cards, letters(hand), hands, scene, house, *stakes)


def _free(question):
    move, hand = _MOVES[question.values["action"]], marked_hand(question.scene)
    return "free" if is_free(move, hand.cards, question.house) else "paid"


def must_play_out(scene, house):
    hands = [hand for seat in scene.seats for hand in seat.hands]
    wagers = [wager for seat in scene.seats for wager in seat.wagers]
    return any(live(h, scene, house) for h in hands) or any(on_dealer(w, house) for w in wagers)


def _dealer_draws(scene, house):
    if must_play_out(scene, house):
        return draws(scene.dealer, house)
    if len(scene.dealer) > 1 or pips(scene.up) not in (1, 10):
        return False
    # With no down card, a second is still taken where a blackjack would change something.
    as_natural = replace(scene, dealer=(scene.up, BY_NAME["A" if pips(scene.up) == 10 else "K"]))
    waiting = any(
        wager_net(wager, seat, as_natural, house) != wager_net(wager, seat, scene, house)
        for seat in scene.seats
        for wager in seat.wagers
        if wager.name != "toke"
    )
    open_hands = [hand for seat in scene.seats for hand in seat.hands if hand.net is None]
    differs = any(hand_net(h, as_natural, house) != hand_net(h, scene, house) for h in open_hands)
    return waiting or differs or any("P" in letters(hand) for hand in open_hands)


def _next_card(scene, house):
    places = [(len(hand.cards), seat.number) for seat in scene.seats for hand in seat.hands]
    down = None if house.dealer_exposed or not house.hole_card else house.up_card_dealt == "first"
    for turn in (0, 1):
        if waiting := [number for held, number in places if held == turn]:
            return f"seat {waiting[0]}"
        if len(scene.dealer) == turn:
            return "dealer down" if turn == down else "dealer up"
    raise AssertionError("the cards are all out")


def checks(up, house):
    under = (1,) if house.checks_under == "ace" else (1, 10)
    return house.hole_card and not house.dealer_exposed and pips(up) in under


def _duty(question):
    scene, house, done = question.scene, question.house, question.values["after"]
    done, ace = done and done.name, scene.up.rank == "A"
    early = house.surrender == "early" or (house.surrender == "early-except-ace" and not ace)
    early = early and scene.up.rank in house.surrender_against
    if done == "CHECK" or house.dealer_exposed:
        return "end the round" if blackjack(scene.dealer) else "play the hands"
    if done is None and ace:
        return "offer insurance"
    if not checks(scene.up, house):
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
    lost = [hand for hand in marked_spot(scene) if beaten_by_natural(hand, scene, house)]
    return split_loss(lost, house) + sum(int(hand.net or 0) for hand in lost)


def marked_count(question):
    """The total that is asked for, whether it is soft, and whether it is a blackjack."""
    scene, house = question.scene, question.house
    if not scene.turn:
        return *count(scene.dealer), blackjack(scene.dealer)
    hand = marked_hand(scene)
    if question.values.get("switch"):
        other = scene.seat(scene.turn).hands[1 - scene.turn_hand]
        hand = replace(hand, cards=(hand.cards[0], other.cards[1]), actions=("W",))
    return *held_count(hand.cards, letters(hand), house), natural(hand, house)


def answer(question):
    """The right answer, spelled as it is stored."""
    scene, house = question.scene, question.house
    by_code = {
        "total": lambda: str(marked_count(question)[0]),
        "dealer-move": lambda: "hit" if _dealer_draws(scene, house) else "stand",
        "outcome": lambda: _outcome(question),
        "free": lambda: _free(question),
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
    "W": "switch",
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
        assert len(dealer) < 3 or must_play_out(scene, house)
    assert (house.hole_card and not house.dealer_exposed) or not hidden(dealer)
    assert house.deck == "standard" or all(card.rank != "10" for card in scene.all_cards)
    if blackjack(dealer) and (house.dealer_exposed or checks(scene.up, house)):
        assert all(len(hand.cards) == 2 and "P" not in letters(hand) for hand in hands)
    for seat in scene.seats:
        _check_seat(seat, scene, house, limits=question.skill != "bet-request")


def _check_seat(seat, scene, house, *, limits):
    bet = seat.hands[0].bet
    assert not (limits and bet) or (house.min_bet or 0) <= bet <= (house.max_bet or bet)
    assert house.switch or len(spots(seat)) == 1
    for hands in spots(seat):
        for number, hand in enumerate(hands):
            assert hand.bet == bet and ("P" in letters(hand)) == (len(hands) > 1)
            assert not number or may_split((hands[0].cards[0], hand.cards[0]), number, house)
            assert hand.free_bet == bool(number and is_free("split", hand.cards, house)) or not bet
            _check_hand(hand, len(hands), scene, house)
    for wager in seat.wagers:
        assert can_pay(wager.stake, house.chips)
        if wager.name == "insurance":
            assert scene.up.rank == "A" and not house.dealer_exposed
            assert may_insure(int(bet), int(wager.stake), house)
        elif wager.name != "toke":
            assert house.pay_table(wager.name)


def _check_hand(hand, hands, scene, house):
    bet, moves = int(hand.bet), letters(hand).replace("P", "").replace("W", "")
    assert can_pay(bet, house.chips) and can_pay(hand.double, house.chips)
    assert bool(hand.double) == ("D" in moves) or not bet
    drawn = [moves[:n].count("H") + moves[:n].count("D") for n in range(len(moves) + 1)]
    assert len(hand.cards) <= 2 + drawn[-1]
    if hidden(hand.cards):
        return
    full = bet * (2 ** moves.count("D") - 1)
    assert hand.double == full or (hand.double < full and house.double_for_less)
    free = "D" in moves and is_free("double", hand.cards[: 2 + drawn[moves.index("D")]], house)
    assert hand.free_double == bet * free
    for n, move in enumerate(moves):
        done = "P" * (hands > 1) + moves[:n]
        assert allowed(_MOVES[move], hand.cards[: 2 + drawn[n]], done, hands, scene, house)
