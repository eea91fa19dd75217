"""The fast path for large files: Polars in front of the plain replay. It holds no rule.

Polars reads, groups and counts. The engine classifies each distinct hand, and the real checks run
on one example of each kind of row, split and round. A round that fails any guard is replayed whole.
"""
