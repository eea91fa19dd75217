"""Numbering the findings that nothing tells apart, so that each has an id of its own."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import overload

from audit.findings import Finding
from audit.ids import identity

_PARTS = 64  # the hashes are compared a part at a time, which keeps memory low


def with_repeats(findings: Sequence[Finding]) -> Sequence[Finding]:
    parts = [array("q") for _ in range(_PARTS)]
    for hashed in map(hash, map(identity, findings)):
        parts[hashed % _PARTS].append(hashed)
    shared = {hashed for part in parts for hashed, times in Counter(part).items() if times > 1}
    if not shared:
        return findings
    seen: Counter[str] = Counter()
    repeats = array("L")
    for own in map(identity, findings):
        repeats.append(seen[own])
        if hash(own) in shared:
            seen[own] += 1
    numbered = _Numbered(findings, repeats)
    return tuple(numbered) if isinstance(findings, tuple) else numbered


def _repeated(finding: Finding, repeat: int) -> Finding:
    return replace(finding, repeat=repeat) if repeat else finding


class _Numbered(Sequence[Finding]):
    """For findings that wait on disk."""

    def __init__(self, findings: Sequence[Finding], repeats: Sequence[int]) -> None:
        self._findings, self._repeats = findings, repeats

    def __len__(self) -> int:
        return len(self._repeats)

    def __iter__(self) -> Iterator[Finding]:
        return map(_repeated, self._findings, self._repeats)

    @overload
    def __getitem__(self, index: int) -> Finding: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Finding]: ...
    def __getitem__(self, index: int | slice) -> Finding | Sequence[Finding]:
        if isinstance(index, slice):
            return tuple(map(_repeated, self._findings[index], self._repeats[index]))
        return _repeated(self._findings[index], self._repeats[index])
