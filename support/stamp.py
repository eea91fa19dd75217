"""The line that says when a report was made."""

from datetime import datetime
from importlib import metadata


def stamp() -> str:
    made = datetime.now().astimezone()
    return f"Made by Upcard {metadata.version('upcard')} on {made:%Y-%m-%d at %H:%M %Z}"
