"""Carries supply over, with the repairs, rebasing and demolition that release 0.1 took at replacements."""

from dataclasses import replace

from engine.advanced.air.orders import Relocating
from engine.advanced.damage.demolition import threatened
from engine.advanced.damage.orders import Demolition
from engine.advanced.state import ISOLATED, UNSUPPLIED
from engine.advanced.supply.depots import MARINES_LANDED
from engine.advanced.supply.orders import Logistics, Repairs
from engine.advanced.supply.phase import airhead_users, supply_phases
from engine.advanced.supply.sources import air_troops, marker_nation
from engine.advanced.supply.state import Supplies
from engine.advanced.supply.status import in_the_field
from engine.core.game import Game
from engine.core.state import Asked, Decision, Run, Step, Waiting
from engine.series import limits
from engine.series.decisions import Combat, Replacements
from engine.series.ground.stacking import MARINE_CORPS
from engine.series.sequence import Phase
from engine.series.state import BY_ASSAULT, FOUGHT
from engine.series.territory import controller, working


def complete(game: Game) -> None:
    if not supply_phases(game):
        return
    _lift_marks(game)
    _mark_airheads(game)
    _note_a_landing(game)
    if game.phase in supply_phases(game)[1:]:
        game.agenda[:] = map(_in_the_second_phase, game.agenda)


def _lift_marks(game: Game) -> None:
    """Depots and MSUs need no supply, and nothing in a box or aboard ship lacks it."""
    for unit in [unit for unit in game.units.values() if unit.in_play and unit.marks]:
        if not in_the_field(game, unit.at):
            game.unmark(unit.id, UNSUPPLIED, ISOLATED)
        elif unit.counter.supply_unit:
            game.unmark(unit.id, UNSUPPLIED)


def _mark_airheads(game: Game) -> None:
    """Every runway that the Allies held supplied their air troops. Now it takes a marker (SR 19.1.2)."""
    side = game.allied
    if not game.scenario.advanced or not (nations := airhead_users(game, side)):
        return
    board = game.board
    held = (id for id, hex in board.hexes.items() if hex.air and controller(game, id) == side)
    runways = [id for id in held if working(game, id, "air")]
    troops = [unit for unit in game.forces(side) if unit.at in board.hexes and air_troops(game, unit.counter)]
    airheads = {}
    for nation in nations:
        places = [unit.at for unit in troops if marker_nation(game, unit.counter) == nation]
        if runways and places:
            airheads[nation] = min((sum(board.distance(id, at) for at in places), id) for id in runways)[1]
    if airheads:
        game.put(Supplies(airheads))


def _note_a_landing(game: Game) -> None:
    """The Marines' MSU is built in the combat segment in which they land (GSR 11.5.2)."""
    marines = (unit for unit in game.units.values() if unit.counter.branch == MARINE_CORPS)
    landed = any({BY_ASSAULT, FOUGHT} <= set(unit.marks) and unit.at in game.board.hexes for unit in marines)
    if landed and any(isinstance(decision, Combat) for decision in game.pending):
        limits.spend(game, MARINES_LANDED)


def _in_the_second_phase(step: Step) -> Step:
    if not isinstance(step, Waiting):
        return step
    decisions = (replace(each, second=True) if isinstance(each, Logistics) else each for each in step.decisions)
    return Waiting(tuple(decisions))


def offer_what_was_missed(game: Game) -> None:
    """A side that is past the Reorganization Phase, and has yet to finish its replacements, is asked this once.

    An open decision stays on top, so the questions follow it.
    """
    rows = game.scenario.sequence
    ahead = {step.name for step in game.agenda if isinstance(step, Phase)}
    if not game.turn or any(row.step == "lift-markers" and row.phase in ahead for row in rows):
        return
    if any(row.step == "lift-markers" and row.phase == game.phase for row in rows) and Run("end-phase") in game.agenda:
        return
    for index, step in reversed(list(enumerate(game.agenda))):
        if isinstance(step, Waiting) and isinstance(step.decisions[0], Replacements):
            _ask_at(game, index, step.decisions[0].side)
        elif isinstance(step, Run) and step.name == "replacements":
            _ask_at(game, index + 1, step.side)
        elif isinstance(step, Phase) and any(row.step == "replacements" and row.phase == step.name for row in rows):
            for side in reversed(game.scenario.sides):
                _ask_at(game, len(game.agenda), side)


def _ask_at(game: Game, index: int, side: str) -> None:
    steps = {row.step for row in game.scenario.sequence}
    decisions: list[Decision] = []
    if "rebase-aircraft" in steps:
        decisions.append(Relocating(side))
    if "deliberate-damage" in steps and threatened(game, side):
        decisions.append(Demolition(side))
    if "repairs" in steps and game.turn < game.scenario.turns:
        decisions.append(Repairs(side))
    for decision in decisions:
        game.agenda.insert(index, Waiting((decision,)))
        game.put(game.get(Asked).plus(decision))
