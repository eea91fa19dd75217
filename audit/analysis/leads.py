"""Leads: players who get more of one dealer's overpayments than chance would give them."""

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache

from audit.findings import Finding, Lead
from audit.reading.cells import read_text
from blackjack.money import ZERO

FALSE_ALARMS = 0.01  # the most that an honest floor risks of getting any lead at all
FEWEST = 3

Pair = tuple[str, str]  # dealer and player
Hands = Mapping[str, Mapping[str, int]]  # the checked hands, by dealer and by the player's cell


def find_leads(findings: Sequence[Finding], hands: Iterable[Hands]) -> list[Lead]:
    """`hands` comes in instalments, and is read only if needed."""
    overpaid: dict[Pair, list[Finding]] = {}
    for finding in findings:
        if (
            finding.code == "overpaid"
            and finding.dealer
            and finding.player
            and not finding.rules_differ
        ):
            overpaid.setdefault((finding.dealer, finding.player), []).append(finding)
    # One slip can overpay all of a player's hands in a round, so a round counts once.
    times = {pair: len(set(map(_round_of, own))) for pair, own in overpaid.items()}
    suspects = {pair for pair, count in times.items() if count >= FEWEST}
    if not suspects:
        return []
    together, dealt = _count(hands, suspects)
    slips: Counter[str] = Counter()
    for (dealer, _), own in overpaid.items():
        slips[dealer] += len({finding.line for finding in own})
    leads = []
    for dealer, player in suspects:
        own, count, played = (
            overpaid[dealer, player],
            times[dealer, player],
            together[dealer, player],
        )
        chance = _at_least(
            count, max(played, count), slips[dealer], max(dealt[dealer], slips[dealer])
        )
        # The risk of a false alarm is shared among all pairs, in proportion to their hands.
        if chance * dealt.total() < FALSE_ALARMS * played:
            amount = sum((finding.difference or ZERO for finding in own), ZERO)
            message = (
                f"Player {player} had {played:,} of dealer {dealer}'s {dealt[dealer]:,} hands but"
                f" {len(own):,} of the overpayments, {amount.shown()} in all, where about"
                f" {slips[dealer] * played / dealt[dealer]:.1f} would be expected. That is a"
                " reason to review the video, and no proof of anything."
            )
            leads.append(Lead(dealer, player, len(own), amount, message))
    return sorted(leads, key=lambda lead: (-lead.amount, lead.dealer, lead.player))


def _round_of(finding: Finding) -> Hashable:
    number = finding.round or finding.line
    return finding.file, finding.table, finding.shoe, number, finding.dealer_cards


def _count(hands: Iterable[Hands], wanted: set[Pair]) -> tuple[Counter[Pair], Counter[str]]:
    together: Counter[Pair] = Counter()
    dealt: Counter[str] = Counter()
    name_in = lru_cache(maxsize=1 << 16)(read_text)
    for dealer, players in (entry for some in hands for entry in some.items()):
        for cell, count in players.items():
            if player := name_in(cell):
                dealt[dealer] += count
                if (dealer, player) in wanted:
                    together[dealer, player] += count
    return together, dealt


def _at_least(hits: int, played: int, slips: int, dealt: int) -> float:
    """The chance that `hits` or more of `slips`, spread evenly over `dealt`, fall on `played`."""

    def ways(among: int, chosen: int) -> float:
        return math.lgamma(among + 1) - math.lgamma(chosen + 1) - math.lgamma(among - chosen + 1)

    return sum(
        math.exp(ways(played, own) + ways(dealt - played, slips - own) - ways(dealt, slips))
        for own in range(max(hits, slips - (dealt - played)), min(played, slips) + 1)
    )
