"""Mutation testing of the engine and the checks. docs/testing.md has the method."""

import argparse
import ast
import importlib
import json
import pkgutil
import sys
import tomllib
from collections import Counter, defaultdict
from pathlib import Path
from random import Random

import pytest

from tests.mutation.mutants import mutants_of
from tests.mutation.runner import Runner

ROOT = Path(__file__).resolve().parents[2]
RECORD = ROOT / "build" / "mutation.json"
HARMLESS = Path(__file__).with_name("harmless.toml")
OPEN = "open"
SOURCES = ["blackjack", "audit/checks"]
# These put the rules into words or choose a made-up player's moves, and decide nothing.
LEFT_OUT = ["describe.py", "placard.py", "primer.py", "players.py"]
TESTS = [
    "tests/blackjack",
    "tests/audit/checks",
    "tests/audit/reading",
    "tests/audit/pipeline/test_shoes.py",
    "tests/trainer/drills/test_by_hand.py",
    "tests/trainer/drills/test_floor_drills.py",
    "tests/trainer/drills/test_games.py",
    "tests/trainer/review",
    "tests/upcard/test_api.py",
]


def import_everything():
    """The commands import lazily, which every forked process would otherwise pay for."""
    for package in ("blackjack", "audit", "upcard"):
        for module in pkgutil.walk_packages([str(ROOT / package)], f"{package}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)


def harmless_kinds():
    """For each survivor that has been read and found harmless, why."""
    return {
        f"{path}:{function}:{number}": kind
        for path, functions in tomllib.loads(HARMLESS.read_text("utf-8")).items()
        for function, kinds in functions.items()
        for kind, numbers in kinds.items()
        for number in numbers
    }


def report(kinds, tried):
    for mutant in tried:
        if kinds[mutant] != "killed":
            change = f"{ast.unparse(mutant.node)} -> {mutant.change}"
            print(f"{kinds[mutant]} {mutant.id} line {mutant.node.lineno}: {change}")
    counts = defaultdict(Counter)
    for mutant, kind in kinds.items():
        counts[mutant.function.path.parent.relative_to(ROOT)][kind] += 1
    for folder, own in counts.items():
        parts = ", ".join(f"{count} {kind}" for kind, count in own.most_common())
        print(f"{folder}: {own.total()} mutants, {parts}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
    parser.add_argument("paths", nargs="*", default=SOURCES, help="the files or folders to mutate")
    parser.add_argument("--seconds", type=float, default=1, help="CPU time for each mutant's tests")
    parser.add_argument("--sample", type=int, help="try only so many, chosen with a fixed seed")
    parser.add_argument("--harmless", action="store_true", help="try and show the harmless too")
    options = parser.parse_args()

    files = [file for source in SOURCES for file in sorted((ROOT / source).rglob("*.py"))]
    files = [file for file in files if file.name not in LEFT_OUT]
    mutants = [mutant for file in files for mutant in mutants_of(file, ROOT)]
    chosen = [
        mutant
        for mutant in mutants
        if any(mutant.function.path.is_relative_to(ROOT / path) for path in options.paths)
    ]
    if not chosen:
        parser.error(f"Nothing to mutate there. Name files or folders in {' or '.join(SOURCES)}.")
    if options.sample:
        sample = set(Random(1).sample(chosen, min(options.sample, len(chosen))))
        chosen = [mutant for mutant in chosen if mutant in sample]
    record = {"tests": {}, "killers": {}, "passed": {}}
    if RECORD.exists():
        record = json.loads(RECORD.read_text("utf-8"))
    # The same ids come up in most tests, and a smaller process forks sooner.
    for test in record["tests"].values():
        test["reaches"] = list(map(sys.intern, test["reaches"]))
    import_everything()
    flags = ["-qq", "-s", "--assert=plain", "-p", "no:cacheprovider", "-p", "no:xdist"]
    harmless = harmless_kinds()
    tried = [mutant for mutant in chosen if options.harmless or mutant.id not in harmless]
    runner = Runner(mutants, tried, record, options.seconds)
    status = pytest.main([*flags, *(str(ROOT / each) for each in TESTS)], [runner])
    RECORD.parent.mkdir(exist_ok=True)
    RECORD.write_text(json.dumps(record), "utf-8")
    if status != pytest.ExitCode.OK:
        return status
    kinds = {m: "killed" if m.id in record["killers"] else harmless.get(m.id, OPEN) for m in chosen}
    report(kinds, tried)
    return int(OPEN in kinds.values())


if __name__ == "__main__":
    sys.exit(main())
