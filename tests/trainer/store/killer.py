"""Runs a command once for each statement that it makes, and kills it just before that statement.

python -m tests.trainer.store.killer DATABASE FOLDER STRIDE WORDS...
"""

import itertools
import multiprocessing
import os
import shutil
import sqlite3
import sys
from pathlib import Path

import trainer.store.transfer  # noqa: F401 (so that no forked process has to import it)
from tests.processes import KILLED, WINDOWS
from upcard.cli import upcard
from upcard.process import prepare_streams


def run_and_die(words, fatal):
    connect, count = sqlite3.connect, itertools.count()

    def watched(*arguments, **options):
        db = connect(*arguments, **options)
        db.execute("PRAGMA cache_size = 1")  # so that changes reach the disk before the commit
        db.set_trace_callback(lambda sql: next(count) == fatal and os.kill(os.getpid(), 9))
        return db

    sqlite3.connect = watched
    prepare_streams()
    upcard.main(words, standalone_mode=False)


if __name__ == "__main__":
    source, folder, stride, *words = sys.argv[1:]
    processes = multiprocessing.get_context("spawn" if WINDOWS else "fork")
    for fatal in itertools.count(0, int(stride)):
        db = shutil.copyfile(source, Path(folder, f"{fatal:05}.db"))
        child = processes.Process(target=run_and_die, args=([*words, "--db", str(db)], fatal))
        child.start()
        child.join()
        if child.exitcode != KILLED:
            sys.exit(child.exitcode)
