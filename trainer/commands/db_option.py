"""The `--db` flag that the commands share."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from trainer.store import Store

db_option = click.option(
    "--db",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="The scores database. Default: UPCARD_DB, or the one in your data folder.",
)


def open_store(db: Path | None, *, write: bool) -> "Store":
    """Checked from end to end. The import waits until here because sqlite-utils is slow to load."""
    from trainer.store import Store

    return Store.open(db, write=write, check=True)
