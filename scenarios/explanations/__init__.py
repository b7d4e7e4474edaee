"""How the bot plays each rule, as TOML files beside this one. `rule` in chat and the manual's pages both read them.

They are no part of a game's pinned data, but every number in them is filled in from it.
"""

from scenarios.explanations.former_numbers import former_subject
from scenarios.explanations.library import Abbreviation, Explanation, Library, Ruling, library
from scenarios.explanations.rule_search import numbered, search
from scenarios.explanations.sources import ORIGINS, Sourced, Sources

__all__ = [
    "ORIGINS",
    "Abbreviation",
    "Explanation",
    "Library",
    "Ruling",
    "Sourced",
    "Sources",
    "former_subject",
    "library",
    "numbered",
    "search",
]
