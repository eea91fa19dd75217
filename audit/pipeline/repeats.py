"""Numbering the findings that nothing tells apart, so that each has an id of its own."""

from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from audit.findings import Finding
from audit.ids import identity

_PARTS = 64  # the hashes are compared a part at a time, which keeps memory low


def with_repeats(findings: Sequence[Finding]) -> tuple[Finding, ...]:
    return tuple(numbered(findings, repeats_among(findings)))


def numbered(findings: Iterable[Finding], repeats: Sequence[int]) -> Iterator[Finding]:
    return map(with_repeat, findings, repeats) if repeats else iter(findings)


def with_repeat(finding: Finding, repeat: int) -> Finding:
    return replace(finding, repeat=repeat) if repeat else finding


def repeats_among(findings: Iterable[Finding]) -> Sequence[int]:
    """Each finding's `repeat`, or nothing if all are 0. The findings may be gone over twice."""
    parts = [array("q") for _ in range(_PARTS)]
    for hashed in map(hash, map(identity, findings)):
        parts[hashed % _PARTS].append(hashed)
    shared = {hashed for part in parts for hashed, times in Counter(part).items() if times > 1}
    if not shared:
        return ()
    seen: Counter[str] = Counter()
    repeats = array("L")
    for own in map(identity, findings):
        repeats.append(seen[own])
        if hash(own) in shared:
            seen[own] += 1
    return repeats
