"""Upcard's public Python API. The packages beside this one are private and free to change.

>>> import upcard
>>> str(upcard.total("AS 6H"))
'soft 17'
>>> upcard.dealer_move("AS 6H", house="h17").value
'hit'
>>> upcard.settle("AS KH", dealer="7S 7H 7D", bet="25").net
money('37.50')
"""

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
