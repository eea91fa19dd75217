"""Keeping libraries from slowing a command's start."""

import importlib
import sys


def load_sqlite_utils() -> None:
    """It loads pandas wherever that is installed, which takes longer than most commands do.

    Only for Upcard's own commands: a script may want sqlite-utils to know the types of pandas.
    """
    hidden = [name for name in ("pandas", "numpy") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]
