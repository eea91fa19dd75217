"""A pytest plugin that collects the tests once, and then forks to try each mutant."""

import functools
import gc
import json
import os
import resource
import signal
import tempfile
import time
import traceback
from collections import Counter, defaultdict

import pytest
from hypothesis import Phase, settings

from tests.mutation.mutants import live_functions, watch

QUICK_SECONDS = 3
MEMORY_BYTES = 4 << 30
# A deadlock uses no CPU, so only the clock can end it.
STUCK_SECONDS = 300


def forked(work):
    """Whether `work` came to its end in a process of its own, and the values that it yielded."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
            with os.fdopen(writing, "w") as pipe:
                for value in work():
                    print(json.dumps(value), file=pipe, flush=True)
            os._exit(0)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(1)
    os.close(writing)
    with os.fdopen(reading) as pipe:
        values = [json.loads(line) for line in pipe]
    return os.waitpid(child, 0)[1] == 0, values


class Runner:
    """`record` has, for each test, its seconds and the mutants that it reaches, and for each
    mutant, the test that killed it or the tests that it has passed."""

    def __init__(self, mutants, chosen, record, seconds):
        self.mutants, self.chosen, self.record, self.seconds = mutants, chosen, record, seconds

    def pytest_collection(self):
        # Any failing example will do, so no time goes on shrinking it.
        settings.register_profile(
            "mutants", settings.default, phases=[Phase.explicit, Phase.generate]
        )
        settings.load_profile("mutants")

    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(1)

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return None
        self.items = {item.nodeid: item for item in session.items}
        session.config.pluginmanager.unregister(name="terminalreporter")
        live_functions()
        # An answer that was cached while the tests were collected would hide a mutant.
        for each in gc.get_objects():
            if type(each) is functools._lru_cache_wrapper and each is not live_functions:
                each.cache_clear()
        gc.freeze()
        self.measure()
        self.try_mutants()
        return True

    def run_tests(self, names, limit):
        """Yields each test's name as it starts. A failure or a timeout ends the process."""
        items = [self.items[name] for name in names]
        for item, following in zip(items, [*items[1:], None], strict=True):
            yield item.nodeid
            signal.setitimer(signal.ITIMER_PROF, limit(item.nodeid))
            signal.alarm(STUCK_SECONDS)
            item.ihook.pytest_runtest_protocol(item=item, nextitem=following)

    def in_scratch_folder(self, work):
        """A process that is ended cannot clear up its own files."""
        with tempfile.TemporaryDirectory() as folder:

            def start():
                tempfile.tempdir = folder
                return work()

            return forked(start)

    def measure(self):
        """Run each new test by itself, to learn its time and the mutants that it reaches."""
        tests, ids = self.record["tests"], {mutant.id for mutant in self.mutants}
        new = [n for n in self.items if n not in tests or not ids.issuperset(tests[n]["reaches"])]

        def one(name, reached):
            start = time.process_time()
            yield from self.run_tests([name], lambda _: QUICK_SECONDS)
            yield time.process_time() - start, list(reached)

        def every():
            reached = watch(self.mutants)
            for name in new:
                passed, values = self.in_scratch_folder(functools.partial(one, name, reached))
                yield name, *(values[-1] if passed else (None, []))

        finished, measured = forked(every)
        if not finished:
            pytest.exit("The tests could not be measured.", 2)
        for name, seconds, numbers in measured:
            tests[name] = {"seconds": seconds, "reaches": [self.mutants[n].id for n in numbers]}

    def try_mutants(self):
        killers, passed = self.record["killers"], self.record["passed"]
        reaching, neighbours = defaultdict(list), defaultdict(list)
        for name in self.items:
            for each in self.record["tests"][name]["reaches"]:
                reaching[each].append(name)
        for mutant in self.mutants:
            neighbours[mutant.function].append(mutant)

        def promise(mutant):
            """A test that takes a rare turn near the mutant, or has killed there, is likeliest."""
            scores = Counter()
            for other in neighbours[mutant.function]:
                nearness = 1 / (1 + abs(other.node.lineno - mutant.node.lineno))
                for name in reaching[other.id]:
                    scores[name] += nearness / len(reaching[other.id])
                scores[killers.get(other.id)] += nearness
            return scores

        for mutant in self.chosen:
            if mutant.id not in killers:
                scores, tests = promise(mutant), self.record["tests"]
                untried = sorted(set(reaching[mutant.id]).difference(passed.get(mutant.id, ())))
                untried.sort(key=lambda name: tests[name]["seconds"] / scores[name])
                self.try_mutant(mutant, untried)

    def try_mutant(self, mutant, names):
        def work():
            mutant.install()
            tests = self.record["tests"]
            for name in self.run_tests(names, lambda name: 1 + 3 * tests[name]["seconds"]):
                if time.process_time() > self.seconds:
                    return
                yield name

        survived, started = self.in_scratch_folder(work) if names else (True, [])
        if survived:
            self.record["passed"].setdefault(mutant.id, []).extend(started)
        elif started:
            self.record["killers"][mutant.id] = started[-1]
            self.record["passed"].pop(mutant.id, None)
        else:
            pytest.exit(f"The mutant {mutant.id} could not be made.", 2)
