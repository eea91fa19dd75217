"""Leads: players who get more of one dealer's overpayments than chance would give them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import lru_cache

from audit.analysis.rates import at_least
from audit.filters import name_key
from audit.findings import Finding, Lead
from audit.ids import round_of
from blackjack.money import ZERO

FALSE_ALARMS = 0.01  # the most that an honest floor risks of getting any lead at all
FEWEST = 3

Pair = tuple[str, str]  # dealer and player
PairHands = tuple[str, str, int]  # and checked hands between them; a pair may come more than once


def find_leads(findings: Iterable[Finding], hands: Iterable[PairHands]) -> list[Lead]:
    """`findings` are by file and line, and are gone over twice. `hands` is read only if needed."""
    overpayments: Counter[Pair] = Counter()
    slips: Counter[str] = Counter()
    last_row = None
    for pair, finding in overpayments_in(findings):
        overpayments[pair] += 1
        slips[pair[0]] += (row := (finding.file, finding.line, finding.time, pair)) != last_row
        last_row = row
    frequent = {pair for pair, count in overpayments.items() if count >= FEWEST}
    if not frequent:
        return []
    together, dealt = _count(hands, frequent)
    all_hands = dealt.total()

    def beyond_chance(pair: Pair, times: int) -> bool:
        dealer, played = pair[0], together[pair]
        chance = at_least(
            times, max(played, times), slips[dealer], max(dealt[dealer], slips[dealer])
        )
        # The risk of a false alarm is shared among all pairs, in proportion to their hands.
        return times >= FEWEST and chance * all_hands < FALSE_ALARMS * played

    # Only pairs that may stand out have their findings gathered, which keeps memory flat.
    suspects: dict[Pair, list[Finding]] = {
        pair: [] for pair in frequent if beyond_chance(pair, overpayments[pair])
    }
    for pair, finding in overpayments_in(findings if suspects else ()):
        if pair in suspects:
            suspects[pair].append(finding)
    leads = []
    for (dealer, player), own in suspects.items():
        # One slip can overpay all of a player's hands in a round, so a round counts once.
        if beyond_chance((dealer, player), len(set(map(round_of, own)))):
            played = together[dealer, player]
            amount = sum((finding.difference or ZERO for finding in own), ZERO)
            names = own[0].dealer or dealer, own[0].player or player
            message = (
                f"Player {names[1]} had {played:,} of dealer {names[0]}'s {dealt[dealer]:,} hands"
                f" but {len(own):,} of the overpayments, {amount.shown()} in all, where about"
                f" {slips[dealer] * played / dealt[dealer]:.1f} would be expected. That is a"
                " reason to review the video, and no proof of anything."
            )
            leads.append(Lead(*names, len(own), amount, message))
    return sorted(leads, key=lambda lead: (-lead.amount, lead.dealer, lead.player))


def overpayments_in(findings: Iterable[Finding]) -> Iterator[tuple[Pair, Finding]]:
    for one in findings:
        if one.code == "overpaid" and one.dealer and one.player and not one.rules_differ:
            yield (name_key(one.dealer), name_key(one.player)), one


def _count(hands: Iterable[PairHands], wanted: set[Pair]) -> tuple[Counter[Pair], Counter[str]]:
    together: Counter[Pair] = Counter()
    dealt: Counter[str] = Counter()
    key = lru_cache(maxsize=4096)(name_key)
    for dealer, player, count in hands:
        dealt[key(dealer)] += count
        if (pair := (key(dealer), key(player))) in wanted:
            together[pair] += count
    return together, dealt
