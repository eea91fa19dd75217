"""The failure that a command reports in one message, with exit status 2."""


class UpcardError(Exception):
    """The work cannot be done. The message says which file, and why, in the user's terms."""
