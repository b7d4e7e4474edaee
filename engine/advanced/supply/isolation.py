"""Isolation and surrender (SR 19.7, GSR 10.1, 10.2)."""

from collections.abc import Iterable, Iterator

from engine.advanced.state import ISOLATED
from engine.advanced.supply import lines
from engine.advanced.supply.phase import set_marks, wanting
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View, remembered, unchanging
from engine.series.air.points import air_level
from engine.series.casualties import eliminate
from engine.series.ground.column import ATTACK_FACTORS, DEFENSE_FACTORS, HALF, Factor, Fighter
from engine.series.ground.efficiency import efficiency
from engine.series.rolls import roll_at_most
from engine.series.territory import enemies_at, held_by

RULES = Rules(rank=240)


def _joined(view: View, side: str, goals: Iterable[str]) -> set[str]:
    """Return the hexes with an open path of any length to a goal. The Allies' keeps to roads after its first hex."""
    ways, closed = _ways(view), lines.blocked(view, side)
    found, edge = set(goals), [goal for goal in goals if goal not in closed]
    passed = set(edge)
    while edge:
        for there, road in ways.get(edge.pop(), ()):
            found.add(there)
            if there not in passed and there not in closed and (road or side != view.allied):
                passed.add(there)
                edge.append(there)
    return found


@unchanging
def _ways(view: View) -> dict[str, list[tuple[str, bool]]]:
    """Map each hex to its neighbours over land, and whether a road leads to each."""
    board = view.board
    return {
        a: [(b, bool(board.road_between(a, b))) for b in board.neighbours(a) if board.joined_by_land(a, b)]
        for a in board.land
    }


@remembered
def _in_touch(view: View, side: str) -> set[str]:
    depots = [unit.at for unit in lines.of_kind(view, side, "depot")]
    if side != view.allied:
        return _joined(view, side, [*lines.road_exits(view), *lines.cities(view, side), *depots])
    ports = held_by(view, view.board.ports, side)
    return _joined(
        view,
        side,
        [*(id for id in ports if lines.sea_lane_open(view, side, id)), *lines.supplied_beachheads(view, side), *depots],
    )


def cut_off(view: View, unit: Unit) -> bool:
    side, kind = unit.side, view.board.kind(unit.at)
    by_air = side == view.allied and air_level(view, side) == "supremacy"
    if kind not in ("land", "island") or (by_air and (lines.flown_in(view, unit) or kind == "island")):
        return False
    if lines.offshore(view, unit.at) and lines.island_lane_open(view, side):
        return False
    if unit.at in _in_touch(view, side) or lines.in_supply(view, unit):
        return False
    return not (lines.flown_in(view, unit) and unit.at in _joined(view, side, lines.airheads(view)))


@RULES.step("isolation")
def isolation(game: Game, _: str) -> None:
    """Everyone is judged before anyone surrenders."""
    judged = [(unit, cut_off(game, unit)) for unit in game.units.values() if unit.in_play and unit.counter.ground]
    for side in game.scenario.sides:
        own = [(unit, cut) for unit, cut in judged if unit.side == side]
        set_marks(game, [unit for unit, cut in own if not cut and ISOLATED in unit.marks], "relieved")
        set_marks(game, [unit for unit, cut in own if cut and ISOLATED not in unit.marks], "isolated")
    pressed = [unit for unit, cut in judged if cut and _beset(game, unit)]
    for unit in game.pick(unit.id for unit in pressed):
        results = ("it holds out", "it surrenders")
        if not roll_at_most(game, efficiency(game, unit), f"{unit.name}, isolated", results, "SR 19.7"):
            eliminate(game, unit.id, "surrender", "SR 19.7")


def _beset(view: View, unit: Unit) -> bool:
    near = (unit.at, *(hex for hex in view.board.neighbours(unit.at) if view.board.joined_by_land(unit.at, hex)))
    return any(enemy.counter.combatant for place in near for enemy in enemies_at(view, place, unit.side))


@RULES.on(DEFENSE_FACTORS)
def surrounded(view: View, fighter: Fighter) -> Iterator[Factor]:
    if wanting(view, fighter.unit, ISOLATED):
        yield Factor(HALF, "isolated", "SR 19.7")


@RULES.on(ATTACK_FACTORS)
def breaking_out(view: View, fighter: Fighter) -> Iterator[Factor]:
    """A unit that is out of supply as well as isolated is halved only once."""
    if not wanting(view, fighter.unit):
        yield from surrounded(view, fighter)
