"""Puts release 0.1's Strike markers and collateral damage where the present rules keep them (SR 27)."""

from dataclasses import replace

from engine.advanced.air.missions import missions, update
from engine.advanced.damage.collateral import Collateral
from engine.advanced.damage.state import Damage
from engine.advanced.state import STRIKE_MARKS, SpecialForces
from engine.advanced.targets import RUNWAYS, bridge_id, bridges_at, far_banks, known
from engine.components.board import span
from engine.core.game import Game
from engine.core.state import Run
from engine.series.ground.bridges import Bridges
from engine.series.territory import DESTROYED

_BRIDGE = "-bridge"


def name_bridges(game: Game) -> None:
    """A hex's bridges were one target. Each is its own now, and one that is destroyed is blown (SR 27.10.1)."""
    damage = game.get(Damage)
    if not any(id.endswith(_BRIDGE) for id in (*damage.levels, *damage.targeted)):
        return
    down = (id for id, level in damage.levels.items() if id.endswith(_BRIDGE) and level >= DESTROYED)
    blown = sorted({ends for id in down for ends in _spans(game, id)})
    gone = [bridge_id(*ends) for ends in blown]
    levels = {id: level for id, level in _by_bridge(game, damage.levels).items() if id not in gone}
    game.put(replace(damage, levels=levels, targeted=_by_bridge(game, damage.targeted)))
    if blown:
        game.put(Bridges(tuple(blown)))


def _spans(game: Game, id: str) -> list[tuple[str, str]]:
    hex = id.removesuffix(_BRIDGE)
    return [span(hex, bank) for bank in far_banks(game, hex)]


def _by_bridge(game: Game, markers: dict[str, int]) -> dict[str, int]:
    """A bridge that was marked from both of its ends keeps the worse marker."""
    result: dict[str, int] = {}
    for id, level in markers.items():
        for key in [bridge_id(*ends) for ends in _spans(game, id)] if id.endswith(_BRIDGE) else [id]:
            result[key] = max(level, result.get(key, 0))
    return result


def complete(game: Game) -> None:
    _aim_at_one_bridge(game)
    _keep_collateral_for_runways(game)
    for unit in [unit for unit in game.units.values() if unit.counter.helicopter]:
        game.unmark(unit.id, *STRIKE_MARKS)  # SR 27.5


def _aim_at_one_bridge(game: Game) -> None:
    """What is on its way to a hex that has several bridges goes for the first."""

    def aim(id: str) -> str:
        return next(iter(bridges_at(game, id.removesuffix(_BRIDGE))), id) if id.endswith(_BRIDGE) else id

    for package in missions(game):
        update(game, replace(package, target=aim(package.target)))
    if (forces := game.get(SpecialForces)).declared:
        game.put(replace(forces, declared=tuple(replace(each, target=aim(each.target)) for each in forces.declared)))


def _keep_collateral_for_runways(game: Game) -> None:
    """Rolls that were waiting their turn are markers again, since the step now works out who is rolled for."""
    waiting = [step for step in reversed(game.agenda) if isinstance(step, Collateral)]
    damage = game.get(Damage)
    if hits := {step.target: step.hit for step in waiting} | damage.collateral:
        game.put(replace(damage, collateral={id: hit for id, hit in hits.items() if known(game, id).kind in RUNWAYS}))
    if waiting:
        game.agenda[game.agenda.index(waiting[-1])] = Run("collateral-damage")
        game.agenda[:] = [step for step in game.agenda if not isinstance(step, Collateral)]
