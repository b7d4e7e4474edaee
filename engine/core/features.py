"""Features are found in their packages, and listed nowhere. Importing one registers all that it has."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import walk_packages
from types import ModuleType
from typing import TypeVar

from engine.core.ruleset import Rules

T = TypeVar("T")


@dataclass(frozen=True)
class Variant:
    """A variant is a game with rules of its own, for the scenarios that name its `id`.

    `rules` is given those of the scenario's base game. `payments` shares an option's cost among the sides, given the
    option's id, the side that is usually paid, and the cost.
    """

    id: str
    rules: Callable[[Rules], Rules]
    payments: Callable[[str, str, int], dict[str, int]] | None = None


@cache
def modules_in(package: str) -> list[ModuleType]:
    """Import a package and every module under it, in alphabetical order."""
    root = import_module(package)
    return [root, *(import_module(module.name) for module in walk_packages(root.__path__, f"{package}."))]


def declared(kind: type[T], *packages: str) -> list[T]:
    """Return each value of that type that a module of these packages has at its top level."""
    values = (value for package in packages for module in modules_in(package) for value in vars(module).values())
    return list({id(value): value for value in values if type(value) is kind}.values())


def rules_in(package: str) -> Rules:
    """Join the `RULES` of a package's modules, lowest rank first."""
    parts = dict.fromkeys(module.RULES for module in modules_in(package) if hasattr(module, "RULES"))
    return Rules(*sorted(parts, key=lambda part: part.rank))
