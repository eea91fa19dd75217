"""Regular expressions that cost nothing until they are used."""

import re
from typing import cast


class _Uncompiled:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)  # so that the next use is as quick as a compiled pattern's
        return value


def lazy_regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """As `re.compile`, but on first use. Call its methods: the functions of `re` refuse it."""
    return cast(re.Pattern[str], _Uncompiled(pattern, flags))
