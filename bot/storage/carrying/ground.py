"""Carries over the uses of HQs and artillery, and the missions that special forces have been given."""

from dataclasses import replace

from engine.advanced.headquarters import full_uses, set_uses
from engine.advanced.special_forces import Operate
from engine.advanced.state import SpecialForces
from engine.core.game import Game
from engine.core.state import Run
from engine.series.sequence import Phase
from engine.series.state import Spent

_USES = "hq "
_JOINT_MISSIONS = "ss4-4.15"


def mark_uses(game: Game) -> None:
    """Uses were counted by the turn. They are marks now, which the Reorganization Phase takes off (SR 18.2)."""
    spent = game.get(Spent)
    used = {key.removeprefix(_USES): int(times) for key, times in spent.turn.items() if key.startswith(_USES)}
    if not used:
        return
    game.put(replace(spent, turn={key: times for key, times in spent.turn.items() if not key.startswith(_USES)}))
    phases = {Phase(row.phase) for row in game.scenario.sequence if row.step == "recover-guns"}
    if game.turn and not any(step in game.agenda for step in (Run("recover-guns"), *phases)):
        return
    for unit in game.pick(id for id in used if id in game.units):
        if unit.in_play:
            set_uses(game, unit.id, full_uses(game, unit) - used[unit.id])


def complete_operations(game: Game) -> None:
    _join_missions(game)
    # A marker whose target has gone rolls for its survival once the others have operated (SR 20.3).
    if last := next((step for step in game.agenda if isinstance(step, Operate)), None):
        game.agenda.insert(game.agenda.index(last), Run("withdraw-operations"))


def _join_missions(game: Game) -> None:
    """Markers that were given the same mission share one roll (SS4 4.15.1)."""
    forces = game.get(SpecialForces)
    if forces.declared and game.option(_JOINT_MISSIONS) is not None:
        errands = [(each.side, each.errand, each.target) for each in forces.declared]
        joined = (replace(each, joins=errands[:at].count(errands[at])) for at, each in enumerate(forces.declared))
        game.put(replace(forces, declared=tuple(joined)))
