"""Loading the libraries that are slow to start, or that some machines cannot run."""

import importlib
import sys
import warnings

from support.errors import UpcardError


def polars_loads() -> bool:
    try:
        with warnings.catch_warnings():
            # On a processor that is too old for it, Polars warns and would then crash.
            warnings.simplefilter("error", RuntimeWarning)
            importlib.import_module("polars")
    except (ImportError, RuntimeWarning):
        return False
    return True


def need_calamine(workbook: object) -> None:
    """It is compiled code, which an old Windows or a company's policy can keep from loading."""
    try:
        importlib.import_module("python_calamine")
    except ImportError as error:
        raise UpcardError(
            f"{workbook}: reading a workbook needs python-calamine, which will not load here"
            f" ({error}); a log can be saved as CSV instead"
        ) from None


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
