"""What is known of an optional rule before it is in play."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from engine.components import Components
from engine.components.scenario import Scenario
from engine.components.vocabulary import Constants
from engine.core.errors import Illegal, listed
from engine.core.ruleset import UNRANKED, Rules
from engine.core.state import Corner
from engine.core.view import View

# The side that does not choose an option, or the Allies if all must agree.
OPPONENT = "opponent"

OPTION_COST = Constants[str]("cost-{}")


@dataclass(frozen=True, slots=True)
class Provisos(Corner):
    """These options are `waiting` for the Intervention Levels, or have `lapsed` unpaid for want of one."""

    tag = "provisos"
    waiting: tuple[str, ...] = ()
    lapsed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Option:
    """`chosen_by` is a side, or empty if all must agree. The first of its `values` is the default.

    `other_values` is a pattern for those that it takes when they are typed, and that are too many to list.
    `group` is its page in the lobby. `replaces` has the hooks' rules and the answers that it takes out of the game.
    It needs any one of `needs_one`, and brings the first if it has none. One that is `priced_each` costs its price
    for each of the number that its value begins with. The rules of a game's options are asked by `rank`.
    In the Advanced Game, one with `levels` is taken only if a nation starts at one of them, written as in `FR:2`.
    """

    id: str
    name: str
    summary: str
    applies: Callable[[Scenario], bool]
    rules: Rules = field(default_factory=Rules)
    chosen_by: str = ""
    paid_to: str = OPPONENT
    values: tuple[str, ...] = ()
    other_values: str = ""
    needs: tuple[str, ...] = ()
    excludes: tuple[str, ...] = ()
    group: str = "theater"
    replaces: tuple[object, ...] = ()
    needs_one: tuple[str, ...] = ()
    priced_each: bool = False
    levels: tuple[str, ...] = ()
    in_campaigns: bool = True
    rank: int = UNRANKED

    @property
    def rule(self) -> str:
        return self.id.upper().replace("-", " ")

    @property
    def number(self) -> tuple[str, tuple[int, ...]]:
        """Return the option's book and section, for sorting."""
        book, _, section = self.id.partition("-")
        return book, tuple(map(int, re.findall(r"\d+", section)))

    def ties(self, catalog: Iterable["Option"]) -> tuple[tuple[str, str], ...]:
        """Describe what it needs and what it excludes. Either of two rivals may be the one that says so."""
        rivals = [other.id for other in catalog if self.id in other.excludes or other.id in self.excludes]
        needs = [*self.needs, *filter(None, [listed(self.needs_one)])]
        return ("Needs", listed(needs, "and")), ("Not with", listed(rivals, most=len(rivals)))

    def in_play(self, view: View) -> bool:
        return view.option(self.id) is not None and self.id not in view.get(Provisos).lapsed

    def require(self, view: View) -> None:
        if not self.in_play(view):
            raise Illegal(f"This game is played without the option {self.id}, {self.name}")

    def cost(self, components: Components, value: str = "") -> int:
        """Return the victory points that `paid_to` gets at the start: the constant `cost-ID-VALUE` or `cost-ID`."""
        constants = components.constants
        value = value or next(iter(self.values), "")
        constant = constants.get(OPTION_COST[f"{self.id}-{value}"]) or constants.get(OPTION_COST[self.id])
        return constant.value * (int(value[0]) if self.priced_each else 1) if constant else 0
