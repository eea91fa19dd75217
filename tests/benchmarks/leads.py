"""How often leads are found, and how often falsely: python -m tests.benchmarks.leads"""

from itertools import product

from tests.audit.analysis.test_leads import floor

SEEDS = range(1000)

found = sum(("D3", "friend") in floor(seed, colluding=True) for seed in SEEDS)
print(f"colluding: found {found} times in {len(SEEDS)}")
for sloppy, regular in product((False, True), repeat=2):
    false = sum(bool(floor(seed, sloppy=sloppy, regular=regular)) for seed in SEEDS)
    print(f"honest, {sloppy=}, {regular=}: a lead {false} times in {len(SEEDS)}")
