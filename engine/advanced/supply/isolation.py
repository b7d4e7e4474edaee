"""Isolation and surrender (SR 19.7, GSR 10.1, 10.2)."""

from collections.abc import Iterator

from engine.advanced.state import ISOLATED
from engine.advanced.supply.lines import SELF_SUFFICIENT, Tracer, enemies_in_the_way, hq_source, tracer_of, within_line
from engine.advanced.supply.sources import (
    air_troops,
    airhead_for,
    airheads,
    island_lane_open,
    of_kind,
    offshore,
    road_exits,
    sea_lane_open,
    sources,
)
from engine.advanced.supply.state import EMERGENCY, SURRENDERED
from engine.advanced.supply.status import in_the_field, just_landed, set_marks
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Gather, Rules
from engine.core.view import Unit, View, remembered
from engine.series.air.points import air_level
from engine.series.beachheads import beachheads
from engine.series.casualties import eliminate
from engine.series.ground.costs import chart_costs, going_at, joined_by_road
from engine.series.ground.efficiency import efficiency
from engine.series.ground.stacking import MARINE_CORPS
from engine.series.ground.zones import enemy_zones
from engine.series.rolls import roll_at_most
from engine.series.territory import destroyed, held_by

RULES = Rules(rank=240)

# The places besides the sources that a unit's path out of isolation may end in.
LIFELINES: Gather[Unit, str] = Gather()

SURRENDER_WORTH = Constant("surrender-worth")


@remembered
def _shut(view: View, side: str) -> frozenset[str]:
    """Any friendly unit keeps a hex in an enemy zone open (SR 19.7.1)."""
    occupied = {unit.at for unit in view.forces(side)}
    return enemies_in_the_way(view, side) | (enemy_zones(view, side) - occupied)


@remembered
def _joined(view: View, tracer: Tracer, goals: frozenset[str], by_road: bool = False) -> frozenset[str]:
    """Return the hexes from which a unit has an open path of any length to a goal.

    One that goes `by_road` may take one step to get to the road.
    """
    ground = going_at(view, tracer.mobility, chart_costs(view, tracer.mobility))
    shut = _shut(view, tracer.side)
    found = set(goals)
    passed = {goal for goal in goals if goal in view.board.hexes and goal not in shut}
    frontier = list(passed)
    while frontier:
        here = frontier.pop()
        for there, _ in ground.approaches(here):
            found.add(there)
            if there not in passed and there not in shut and (not by_road or joined_by_road(view, here, there)):
                passed.add(there)
                frontier.append(there)
    return frozenset(found)


def _goals(view: View, unit: Unit) -> Iterator[str]:
    """Yield the sources that keep a unit from isolation. An MSU is one for others, even if it is itself isolated."""
    side = unit.side
    yield from (source.place for source in sources(view, side))
    yield from LIFELINES(view, unit)
    for msu in of_kind(view, side, "msu"):
        serves = msu.counter.branch != MARINE_CORPS or unit.counter.branch == MARINE_CORPS  # GSR 11.5.2
        if serves and msu.id != unit.id:
            yield msu.at
    if side != view.allied:
        yield from road_exits(view)  # GSR 10.1
        yield from filter(None, [airhead_for(view, unit)])
    elif air_troops(view, unit.counter):
        yield from airheads(view, side).values()


@remembered
def _harbors(view: View) -> frozenset[str]:
    """Return the Allies' ports and beachheads that ships can get to, whether or not they are sources (GSR 10.1)."""
    side = view.allied
    landings = (hex for hex, beachhead in beachheads(view).items() if beachhead.side == side)
    ports = (hex for hex in held_by(view, view.board.ports, side) if not destroyed(view, hex, "port"))  # SR 27.7.2
    return frozenset(at for at in (*ports, *landings) if sea_lane_open(view, side, at))


def _in_touch_with_supplies(view: View, unit: Unit) -> bool:
    """Return whether a unit has emergency resupply, or a line to any HQ that has."""
    hqs = (hq for hq in of_kind(view, unit.side, "hq") if EMERGENCY in hq.marks)
    return EMERGENCY in unit.marks or within_line(view, unit, (hq_source(view, hq) for hq in hqs))


def cut_off(view: View, unit: Unit) -> bool:
    """Return whether a unit is isolated as things stand, which may not be what its marker says."""
    side = unit.side
    if not in_the_field(view, unit.at) or unit.counter.kind == "depot" or SELF_SUFFICIENT(view, unit, False):
        return False  # GSR 11.3, SR 19.4.6
    supremacy = side == view.allied and air_level(view, side) == "supremacy"
    if _in_touch_with_supplies(view, unit) or (supremacy and air_troops(view, unit.counter)):
        return False
    if view.board.kind(unit.at) == "island":
        return not (island_lane_open(view, side) or supremacy)  # GSR 10.2
    tracer = tracer_of(unit)
    goals = frozenset(_goals(view, unit))
    if offshore(view, unit.at):  # GSR 10.1, on Qeshm
        on_qeshm = frozenset(goal for goal in goals if offshore(view, goal))
        return not island_lane_open(view, side) and unit.at not in _joined(view, tracer, on_qeshm)
    if unit.at in _joined(view, tracer, goals):
        return False
    return side != view.allied or unit.at not in _joined(view, tracer, _harbors(view), True)


def _marked(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if ISOLATED in unit.marks]


@RULES.step("isolation")
def isolation(game: Game, _: str) -> None:
    """Markers come off, those that are left roll to surrender, and only then are new ones placed."""
    sides = game.scenario.sides
    for side in sides:
        set_marks(game, [unit for unit in _marked(game, side) if not cut_off(game, unit)], "relieved", "SR 19.7.3")
    ratings = {unit.id: efficiency(game, unit) for side in sides for unit in _marked(game, side)}
    for id, rating in ratings.items():
        results = ("it holds out", "it surrenders")
        if not roll_at_most(game, rating, f"{game.name(id)}, isolated", results, "SR 19.7.4"):
            _surrender(game, game.units[id])
    for side in sides:
        unmarked = (unit for unit in game.forces(side) if unit.counter.ground and ISOLATED not in unit.marks)
        newly = [unit for unit in unmarked if not just_landed(unit) and cut_off(game, unit)]
        set_marks(game, newly, "isolated", "SR 19.7.1")


def _surrender(game: Game, unit: Unit) -> None:
    """A unit that surrenders is gone for good, but an MSU's counter can be used again."""
    eliminate(game, unit.id, "surrender", "SR 19.7.4", times=game.const(SURRENDER_WORTH))
    if not unit.counter.supply_unit:
        game.mark([unit.id], SURRENDERED)
