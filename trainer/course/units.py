"""The course's units, in order. Each part names the engine's sentences that it teaches."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from blackjack import describe, primer
from blackjack.describe import Topic, live_hand_rules, rules, side_bet_rules
from blackjack.floor import calls, cash, colours, irregularities, signals, tokes
from blackjack.house import House
from blackjack.side_bets import side_bet
from support.errors import UpcardError
from trainer.course import scenes
from trainer.drills.registry import skills_for
from trainer.drills.scene import Scene
from trainer.drills.skills import side_bet_skill

TOKE_SKILLS = ("toke-payout", "table-tokes")
_VARIANT_SKILLS = (
    "doubled-ace", "switch-total", "side-bet-draw", "bonus-payout", "lammer-payout", "rescue-cost",
    "bonus-outcome", "dealer-22", "tie-outcome", "switch-outcome", "rescue-request",
    "switch-request", "free-request", "spot-game-rule",
)  # fmt: skip


class Part(NamedTuple):
    """One idea, under one house."""

    title: str
    rules: tuple[str, ...]
    skills: tuple[str, ...]  # that these rules are enough to answer, with the parts before
    reminder: tuple[str, ...] = ()  # the heart of the rules, where they are long
    scene: Scene | None = None

    @property
    def taught(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Equal under two houses only if a trainee of one has nothing to learn for the other."""
        return self.rules, self.skills


class Unit(NamedTuple):
    name: str  # stored with a trainee's progress: never change one
    title: str
    parts: tuple[Part, ...]
    needs: frozenset[str]  # every unit that it builds on

    @property
    def skills(self) -> tuple[str, ...]:
        return tuple(skill for part in self.parts for skill in part.skills)


_Text = Callable[[House], list[str]] | Topic


class _Part(NamedTuple):
    """A part for any house. It is left out where it has no rules, or none of its skills arises."""

    title: str
    text: Sequence[_Text]
    skills: str = ""
    reminder: Sequence[_Text] = ()
    scene: Callable[[House], Scene] | None = None


class _Unit(NamedTuple):
    name: str
    title: str
    after: str  # the units that it builds on directly
    parts: Sequence[_Part]


_HOUSE_UNIT = "house"
_ROUND_SKILLS = "table-totals table-requests table-drawing settling-order table-settling"
_COURSE = (
    _Unit("cards", "The cards and the aim", "", [
        _Part("The aim of the game", [primer.aim], scene=scenes.a_round),
        _Part("What cards are worth", [primer.card_values], "hard-total", scene=scenes.every_rank),
        _Part("Going bust", [primer.busting], scene=scenes.a_bust),
    ]),
    _Unit("soft-hands", "Aces and soft hands", "cards", [
        _Part("Soft and hard", [primer.soft_hands], "soft-total", [primer.ace_rule],
              scenes.soft_and_hard),
        _Part("Counting with aces", [primer.counting_aces], "soft-gone-hard several-aces"),
        _Part("Blackjack", [primer.natural], "21-or-bust"),
        _Part("Keeping count", [primer.keeping_count], "long-hand running-total"),
    ]),
    _Unit("deal", "The deal", "soft-hands", [
        _Part("The table", [primer.the_table], scene=scenes.after_the_deal),
        _Part("The order of the deal", [primer.dealers_cards, Topic.DEAL], "deal-order",
              [Topic.DEAL], scenes.after_the_deal),
    ]),
    _Unit("choices", "The players' choices", "deal", [
        _Part("The players' turn", [primer.hit_and_stand], scene=scenes.after_the_deal),
        _Part("Hands that win at once", [primer.winning_at_once], scene=scenes.bonus_hands),
        _Part("Switching", [primer.switching, Topic.SWITCH], "switch-request switch-total",
              [Topic.SWITCH]),
        _Part("Lammers", [primer.lammers], scene=scenes.on_lammers),
        _Part("Splitting", [primer.splitting, Topic.SPLITTING], "split-request", [Topic.SPLITTING]),
        _Part("Doubling", [primer.doubling, Topic.DOUBLING], "double-request", [Topic.DOUBLING]),
        _Part("Doubling an ace", [primer.doubled_ace], "doubled-ace"),
        _Part("Free bets", [Topic.LAMMERS], "free-request"),
        _Part("Hitting and standing", [primer.may_stand, Topic.HITTING], "hit-request"),
        _Part("Surrender", [primer.surrendering, Topic.SURRENDER], "surrender-request",
              [Topic.SURRENDER]),
        _Part("Rescues", [primer.rescuing], "rescue-request"),
    ]),
    _Unit("dealer", "The dealer's play", "choices", [
        _Part("Your own hand", [primer.dealers_turn, primer.dealers_rule],
              "hard-draw ahead-or-behind", [primer.dealers_rule]),
        _Part("Your soft hands", [primer.dealers_soft_hands],
              "soft-draw soft-17 hard-17-with-ace"),
        _Part("When no hand is live", [primer.live_hands, describe.no_live_hand_rule],
              "no-live-hand"),
    ]),
    _Unit("results", "Results", "dealer", [
        _Part("Pay, take or push", [primer.settling], scene=scenes.a_round),
        _Part("Who wins", [describe.hand_outcome_rules], scene=scenes.a_round),
        _Part("Comparing totals", [primer.comparing], "compare-totals long-tie"),
        _Part("Busts", [primer.busts], "bust-outcome dealer-22"),
        _Part("Blackjacks", [primer.natural_results], "natural-outcome switch-outcome"),
        _Part("Ties", [primer.comparing, primer.natural_results], "tie-outcome"),
        _Part("Bonus hands", [primer.winning_at_once, primer.bonus_results, primer.bonus_names],
              "bonus-outcome", [primer.winning_at_once]),
    ]),
    _Unit("chips", "Chips", "deal", [
        _Part("Reading chips", [primer.chip_values, colours.colour_rules], "read-stack",
              [primer.chip_values], scenes.each_chip),
        _Part("The rack", [primer.the_rack], "build-amount", scene=scenes.each_chip),
        _Part("Table limits", [primer.limits], "bet-request"),
    ]),
    _Unit("paying", "Paying", "results chips", [
        _Part("Paying a win", [primer.odds], "plain-win double-payout split-payout split-21"),
        _Part("Paying a blackjack", [primer.natural_odds, describe.hand_payout_rules],
              "natural-even-bet natural-odd-bet natural-rounding build-payout",
              [primer.natural_pay, primer.natural_odds]),
        _Part("Paying bonus hands", [primer.bonus_odds, primer.prizes, describe.bonus_limits],
              "bonus-payout"),
        _Part("Settling lammers", [Topic.LAMMERS], "lammer-payout"),
        _Part("Taking a surrender", [primer.surrender_cost], "surrender-half"),
        _Part("Taking a rescue", [primer.rescue_cost], "rescue-cost"),
    ]),
    _Unit("insurance", "Insurance", "paying", [
        _Part("Insurance and even money", [primer.insurance, Topic.INSURANCE],
              "insurance-request", [Topic.INSURANCE]),
        _Part("Settling insurance", [primer.insurance_result],
              "insurance-outcome insurance-payout"),
        _Part("Paying even money", [primer.even_money], "even-money"),
        _Part("Before the players' turn", [primer.the_check, Topic.OPENING], "offer-and-check",
              [Topic.OPENING]),
    ]),
    # Its parts differ from house to house: see `_house_parts`.
    _Unit(_HOUSE_UNIT, "Side bets", "insurance", []),
    _Unit("cash", "Cash and tips", "paying", [
        _Part("Cash and change", [cash.buy_in_rules], "buy-in make-change"),
        _Part("Cutting chips", [cash.cutting_rules], "cut-stack prove-stack"),
        _Part("Colouring up", [cash.colour_up_rules], "colour-up"),
        _Part("Conversions", [cash.conversion_rules], "conversion"),
        _Part("Bets for the dealer", [tokes.toke_rules], "toke-payout"),
    ]),
    _Unit("calls", "Signals and calls", "cash", [
        _Part("Hand signals", [signals.signal_rules], "hand-signal"),
        _Part("Calling money", [calls.money_call_rules], "call-cash call-bet call-colour",
              [calls.money_thresholds]),
        _Part("Calling plays", [calls.play_call_rules], "call-play"),
    ]),
    _Unit("irregularities", "When things go wrong", "calls", [
        _Part("Stop and call", [irregularities.first_step_rules], "stop-and-call"),
        _Part("A card out of place", [irregularities.card_remedies], "card-remedy"),
        _Part("A deal gone wrong", [irregularities.deal_remedies], "deal-remedy"),
        _Part("Watching the bets", [irregularities.bet_watch_rules], "bet-watch"),
    ]),
    _Unit("table", "The full table", "insurance house cash", [
        _Part("A whole round", [primer.a_whole_round, Topic.PROCEDURE], _ROUND_SKILLS,
              [primer.a_whole_round]),
        _Part("Other bets in a round", [primer.other_bets], "table-side-bets table-tokes"),
        _Part("Checking a table", [primer.checking_a_table],
              "spot-result spot-amount spot-side-wager spot-game-rule"),
    ]),
)  # fmt: skip
UNIT_NAMES = tuple(unit.name for unit in _COURSE)


@lru_cache(maxsize=64)
def units_for(house: House) -> tuple[Unit, ...]:
    """Each of the house's skills is in exactly one part."""
    needs: dict[str, frozenset[str]] = {}
    units = []
    for name, title, after, planned in _COURSE:
        needs[name] = frozenset(after.split()).union(*(needs[one] for one in after.split()))
        wanted = _house_parts(house) if name == _HOUSE_UNIT else planned
        if parts := tuple(filter(None, (_part(one, house) for one in wanted))):
            units.append(Unit(name, title, parts, needs[name]))
    return tuple(units)


def unit_named(name: str, house: House) -> Unit:
    for unit in units_for(house):
        if unit.name == name:
            return unit
    raise UpcardError(f"the course for the house {house.name} has no unit {name}")


def variant_skills(house: House) -> list[str]:
    """Those that only a variant game has."""
    return [skill for skill in skills_for(house) if skill in _VARIANT_SKILLS]


def _part(planned: _Part, house: House) -> Part | None:
    wanted = planned.skills.split()
    skills = tuple(skill for skill in wanted if skill in skills_for(house))
    text = _sentences(planned.text, house)
    if not (skills if wanted else text):
        return None
    scene = planned.scene(house) if planned.scene else None
    return Part(planned.title, text, skills, _sentences(planned.reminder, house), scene)


def _sentences(texts: Sequence[_Text], house: House) -> tuple[str, ...]:
    own = (rules(house, text) if isinstance(text, Topic) else text(house) for text in texts)
    return tuple(sentence for sentences in own for sentence in sentences)


def _house_parts(house: House) -> Iterator[_Part]:
    yield _Part("Side bets", [primer.side_bets], scene=scenes.after_the_deal)
    names = [name for name, _ in house.side_bets]
    # A house's own side bets share one skill, which waits until the last of them is taught.
    last = {side_bet_skill(name): name for name in names}
    for name in names:
        title, text = side_bet(name, house).title, [partial(side_bet_rules, name)]
        if last[side_bet_skill(name)] == name:
            yield _Part(title, text, side_bet_skill(name))
        else:
            yield _Part(title, text, scene=scenes.after_the_deal)
    yield _Part("Drawing for a side bet", [live_hand_rules], "side-bet-draw")
