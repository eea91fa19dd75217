"""Upcard's public Python API. The packages beside this one are private and free to change.

>>> import upcard
>>> str(upcard.total("AS 6H"))
'soft 17'
>>> upcard.dealer_move("AS 6H", house="h17").value
'hit'
>>> upcard.settle("AS KH", dealer="7S 7H 7D", bet="25").net
money('37.50')
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blackjack.box import Ledger
    from blackjack.house import House
    from blackjack.house_file import load_house
    from blackjack.money import Money, money
    from blackjack.toml_file import SettingsError
    from blackjack.unknown import Unknown
    from support.errors import UpcardError
    from upcard.api import audit_file, dealer_move, settle, side_bet_edge, total
    from upcard.cases import Casebook

__all__ = [
    "Casebook",
    "House",
    "Ledger",
    "Money",
    "SettingsError",
    "Unknown",
    "UpcardError",
    "audit_file",
    "dealer_move",
    "load_house",
    "money",
    "settle",
    "side_bet_edge",
    "total",
]

# Every command runs this file, so a name's module is imported only when the name is used.
_MODULES = {
    "Casebook": "upcard.cases",
    "House": "blackjack.house",
    "Ledger": "blackjack.box",
    "Money": "blackjack.money",
    "SettingsError": "blackjack.toml_file",
    "Unknown": "blackjack.unknown",
    "UpcardError": "support.errors",
    "audit_file": "upcard.api",
    "dealer_move": "upcard.api",
    "load_house": "blackjack.house_file",
    "money": "blackjack.money",
    "settle": "upcard.api",
    "side_bet_edge": "upcard.api",
    "total": "upcard.api",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module 'upcard' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(_MODULES[name]), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
