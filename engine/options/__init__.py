"""The optional rules, a module for each."""

from engine.core.option import Option
from engine.options.catalog import GROUPS, OPTIONS, UPDATES, contributions, displaced, lacking, resolve, spelled

__all__ = ["GROUPS", "OPTIONS", "UPDATES", "Option", "contributions", "displaced", "lacking", "resolve", "spelled"]
