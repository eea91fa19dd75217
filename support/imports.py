"""Loading the libraries that are slow to start, or that some machines cannot run."""

import importlib
import importlib.util
import sys
import warnings

from support.errors import UpcardError


def polars_loads() -> bool:
    try:
        with warnings.catch_warnings():
            # On a processor that is too old for it, Polars warns and would then crash.
            warnings.simplefilter("error", RuntimeWarning)
            # If its compiled part will not load, it only warns, and has no version.
            warnings.simplefilter("ignore", UserWarning)
            return bool(importlib.import_module("polars").__version__)
    except (ImportError, RuntimeWarning):
        return False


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
    _load_on_first_use("dateutil", "parser")  # for a feature that Upcard does not use
    hidden = [name for name in ("pandas", "numpy") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        importlib.import_module("sqlite_utils")
    finally:
        for name in hidden:
            del sys.modules[name]


def _load_on_first_use(package: str, name: str) -> None:
    full_name = f"{package}.{name}"
    if full_name in sys.modules or not importlib.util.find_spec(package):
        return
    spec = importlib.util.find_spec(full_name)
    if spec and spec.loader:
        spec.loader = importlib.util.LazyLoader(spec.loader)
        sys.modules[full_name] = module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        setattr(sys.modules[package], name, module)
