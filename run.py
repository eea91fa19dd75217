"""Set Upcard up in `.venv` beside this file, if need be, and run it.

python3 run.py [ARGUMENTS]         upcard itself
python3 run.py test [ARGUMENTS]    the tests
"""

import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extras: str) -> None:
    """Install once, and again whenever the project's requirements or its folder change."""
    # An environment holds the full path of the folder that it was made in, and runs the code there.
    made_in, here = VENV / "made-in", os.fsencode(ROOT)
    known = made_in.exists()
    stale = known and not (made_in.read_bytes() == here and PYTHON.exists())
    wanted = (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / f"installed{extras}"
    if known and not stale and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing Upcard in {VENV} ...", file=sys.stderr)
    afresh = ["--clear"] if stale and not VENV.is_symlink() else []
    steps = (
        [sys.executable, "-m", "venv", *afresh, VENV],
        [PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", f".{extras}"],
    )
    for step in steps:
        if subprocess.call(step, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr):
            sys.exit("Upcard could not be installed; the cause is above.")
    stamp.write_bytes(wanted)
    made_in.write_bytes(here)


def main(arguments: list) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must run on any Python to say so)
        sys.exit("Upcard needs Python 3.11 or later.")
    testing = arguments[:1] == ["test"]
    set_up("[test]" if testing else "")
    # The slow browser tests come last, so a worker that has finished takes some from the others.
    pytest = ["pytest", "-n", "auto", "--dist", "worksteal"]
    module = [*pytest, *arguments[1:]] if testing else ["upcard", *arguments]
    # -P keeps a folder of the user's, such as `audit`, from being taken for one of the packages.
    command = [str(PYTHON), "-P", "-m", *module]
    if testing:
        os.chdir(ROOT)
    if os.name != "nt":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda number, frame: None)  # Ctrl-C is the child's to handle
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
