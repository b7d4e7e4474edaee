"""This package holds the game's data, as CSV files in `data/`, and the loader that validates it."""

from scenarios.loader import Bundle, digest, load, release
from scenarios.tables import DataError

__all__ = ["Bundle", "DataError", "digest", "load", "release"]
