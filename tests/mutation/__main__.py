"""Mutation testing of the engine and the checks. docs/testing.md has the method."""

import argparse
import ast
import importlib
import json
import pkgutil
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from tests.mutation.mutants import mutants_of
from tests.mutation.runner import Runner

ROOT = Path(__file__).resolve().parents[2]
RECORD = ROOT / "build" / "mutation.json"
SOURCES = ["blackjack", "audit/checks"]
# These put rules into words, and decide nothing.
PROSE = ["describe.py", "placard.py", "primer.py"]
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


def report(mutants, record):
    tried, killed = Counter(), Counter()
    for mutant in mutants:
        path = mutant.function.path.relative_to(ROOT)
        tried[path] += 1
        if mutant.id in record["killers"]:
            killed[path] += 1
        else:
            was = ast.unparse(mutant.node)
            passed = len(record["passed"].get(mutant.id, ()))
            print(f"{path}:{mutant.node.lineno}: {was} -> {mutant.change} (passed {passed} tests)")
    for path in tried:
        print(f"{killed[path]:5} of {tried[path]:4} killed in {path}")
    print(f"{killed.total():5} of {tried.total():4} killed")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.mutation", description=__doc__)
    parser.add_argument("paths", nargs="*", default=SOURCES, help="the files or folders to mutate")
    parser.add_argument("--seconds", type=float, default=1, help="CPU time for each mutant's tests")
    parser.add_argument("--sample", type=int, help="try only so many, chosen with a fixed seed")
    options = parser.parse_args()

    files = [file for source in SOURCES for file in sorted((ROOT / source).rglob("*.py"))]
    mutants = [each for file in files if file.name not in PROSE for each in mutants_of(file, ROOT)]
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
    runner = Runner(mutants, chosen, record, options.seconds)
    status = pytest.main([*flags, *(str(ROOT / each) for each in TESTS)], [runner])
    RECORD.parent.mkdir(exist_ok=True)
    RECORD.write_text(json.dumps(record), "utf-8")
    if status == pytest.ExitCode.OK:
        report(chosen, record)
    return status


if __name__ == "__main__":
    sys.exit(main())
