"""A folder stands for the logs in it."""

from collections.abc import Sequence
from pathlib import Path

from support.errors import UpcardError

SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".json", ".jsonl", ".ndjson", ".log")
_NOT_LOGS = ("readme", "license", "licence")


def logs_in(paths: Sequence[str]) -> list[str]:
    """The paths, with each folder replaced by its logs and those of the folders in it."""
    logs = []
    for name in paths:
        try:
            found = _in_folder(Path(name)) if name != "-" and Path(name).is_dir() else [name]
        except OSError as error:
            raise UpcardError(f"{name}: {error.strerror or error}") from None
        if not found:
            raise UpcardError(
                f"{name}: the folder holds no log ({', '.join(SUFFIXES)}, or gzip of them)"
            )
        logs += found
    return logs


def _in_folder(folder: Path) -> list[str]:
    found = []
    for path in sorted(folder.iterdir()):
        # Spreadsheets keep `~$` and `.~lock` files beside the ones that are open.
        if path.name.startswith((".", "~")) or path.stem.casefold() in _NOT_LOGS:
            continue
        if path.is_dir() and not path.is_symlink():
            found += _in_folder(path)
        elif path.is_file() and path.name.casefold().removesuffix(".gz").endswith(SUFFIXES):
            found.append(str(path))
    return found
