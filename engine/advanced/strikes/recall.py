"""Taking back a mission or a missile that has been declared, and not yet rolled."""

from dataclasses import replace

from engine.advanced.air import forces
from engine.advanced.air.missions import mission, missions
from engine.advanced.air.package import InFlight
from engine.advanced.strikes.air import allowance
from engine.advanced.strikes.declared import Declared, Missile
from engine.core.game import Game
from engine.series import limits
from engine.series.air.helicopters import FLEW
from engine.series.state import FLOWN, FLOWN_TWICE


def recall_mission(game: Game, number: int) -> None:
    """Free a mission's target and its flyers. Those of a concealed one never left their boxes (SR 29.2.1)."""
    package = mission(game, number)
    game.put(InFlight(tuple(each for each in missions(game) if each.number != number)))
    if not package.weasel_strike:
        limits.spend(game, allowance(game, package), -1)
    for unit in (game.units[id] for id in package.flyers if id in game.units):
        game.unmark(unit.id, FLOWN_TWICE if FLOWN_TWICE in unit.marks else FLOWN)
        limits.spend(game, FLEW[unit.id, game.phase], -1)
    aloft = {plane.id for plane in forces.in_box(game, package.side, "mission")}
    forces.change_planes(game, aloft.intersection(package.flyers), box="ready")
    forces.change_planes(game, aloft.intersection(package.escorts), box="superiority")


def recall_missile(game: Game, missile: Missile) -> None:
    """What it cost stays spent, since each launcher pays in a way of its own."""
    declared = game.get(Declared)
    missiles = list(declared.missiles)
    missiles.remove(missile)
    game.put(replace(declared, missiles=tuple(missiles)))
