"""Standing orders: they answer for a side, from its view alone, so that the other side does not have to wait."""

from engine.players.doctrine.consulting import Referral, Ruling, consult
from engine.players.doctrine.description import describe
from engine.players.doctrine.instructions import PRESETS, Doctrine, load_doctrine, save_doctrine
from engine.players.doctrine.parsing import EXAMPLES, amend, examples

__all__ = [
    "EXAMPLES",
    "PRESETS",
    "Doctrine",
    "Referral",
    "Ruling",
    "amend",
    "consult",
    "describe",
    "examples",
    "load_doctrine",
    "save_doctrine",
]
