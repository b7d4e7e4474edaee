"""Fighters under fire from the ground, and the modifier that they carry into air combat (SS4 4.5).

The options that use it exclude one another.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from engine.advanced.air.combat import SHOT_MODIFIERS, Shot
from engine.advanced.air.forces import best_fighters, planes
from engine.advanced.air.missions import detect, shoot
from engine.advanced.air.package import Package
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner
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


def run_the_defenses(game: Game, patrol: Package, *, aaa: bool = False, strains: bool = True) -> tuple[str, ...]:
    """Take a patrol through air defense, and return those that fly on.

    A +1 or +2 falls on the weakest of them, as their owner would have it.
    """
    if detect(game, patrol, patrol.flyers):
        patrol = shoot(game, patrol, "sam", patrol.flyers)
    if aaa:
        patrol = shoot(game, patrol, "aaa", patrol.flyers)
    if strains and patrol.penalty and patrol.flyers:
        add_strain(game, best_fighters(planes(game)[id] for id in patrol.flyers)[-1].id, patrol.penalty)
    return patrol.flyers
