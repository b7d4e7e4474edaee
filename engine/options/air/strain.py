"""Fighters under fire from the ground, and the modifier that they carry into air combat (SS4 4.5).

The options that use it exclude one another.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.advanced.air.combat import SHOT_MODIFIERS, Shot
from engine.advanced.air.forces import box_after_flying, fit_for, planes, send
from engine.advanced.air.missions import Delivery, mission
from engine.advanced.air.package import Package
from engine.advanced.air.sortie import Approach
from engine.core.dice import Modifier, net
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner, Run, Step
from engine.core.view import View

RULES = Rules()


@dataclass(frozen=True, slots=True)
class Strain(Corner):
    tag = "strain"
    borne: dict[str, int] = field(default_factory=dict)


def strain_of(view: View, id: str) -> int:
    return view.get(Strain).borne.get(id, 0)


def add_strain(game: Game, id: str, amount: int) -> None:
    game.put(Strain({**game.get(Strain).borne, id: strain_of(game, id) + amount}))


def relieve(game: Game, ids: Iterable[str]) -> None:
    gone = set(ids)
    game.put(Strain({id: amount for id, amount in game.get(Strain).borne.items() if id not in gone}))


@RULES.on(SHOT_MODIFIERS)
def harried(view: View, shot: Shot) -> Iterator[Modifier]:
    yield Modifier(strain_of(view, shot.firer.id), "strain", "SS4 4.5")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class TakeStation(Delivery):
    """A fighter is through the defenses. With `strains`, it keeps what they have added to its rolls."""

    tag = "take-station"
    strains: bool

    def run(self, game: Game) -> None:
        amount = net(mission(game, self.mission).borne_by(self.flyer))
        if self.strains and amount:
            add_strain(game, self.flyer, amount)


@RULES.step("patrols-thinned")
def patrols_thinned(game: Game, _: str) -> None:
    for plane in list(planes(game).values()):
        if plane.box == "superiority" and not fit_for(plane, "patrol"):
            send(game, [plane], box_after_flying(plane), "no rating left for its mission", "SR 22.2.1.3")


def under_fire(patrol: Package, *, strains: bool = True) -> list[Step]:
    """Return the steps that take a patrol through air defense."""
    return [Approach(patrol, TakeStation(strains)), Run("patrols-thinned")]
