"""The areas that the schedules name, and where reinforcements may come in (GSR 8.2, 8.3)."""

from dataclasses import dataclass
from itertools import filterfalse

from engine.components.board import Hex
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner
from engine.core.view import Unit, View, unchanging
from engine.iran.display import road_heads
from engine.iran.gulf_allies import gulf_boxes
from engine.iran.state import DIEGO_GARCIA
from engine.series.air.points import air_level
from engine.series.ground.stacking import MARINE_CORPS, points, together
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import sea_control
from engine.series.naval.ports import landing_limit
from engine.series.naval.voyages import course
from engine.series.reinforcements import (
    AREAS,
    DEPLOYMENTS,
    LAST_RESORT,
    STANDARD,
    Area,
    Deployment,
    arrival,
    due,
    entry_words,
    schedule,
)
from engine.series.segments import MAY_MOVE, Departure
from engine.series.territory import (
    RELOCATED,
    Presence,
    controller,
    held_by,
    holding_boxes,
    in_play,
    out_of_play,
    working,
)
from engine.series.weather import weather

RULES = Rules(rank=80)

# GSR 17.1.3 sets some units up west of this column.
WEST_OF = 27


@dataclass(frozen=True, slots=True)
class Visitors(Corner):
    """These marines have moved to Diego Garcia, where they did not arrive as reinforcements."""

    tag = "visitors"
    units: tuple[str, ...] = ()


@RULES.on(AREAS)
def in_iran(view: View, area: Area) -> list[str]:
    unit, name, board = area.unit, area.name, view.board
    if name not in ("mainland", "mainland-airfields", "qeshm-island", "iran", "iran-west"):
        return []
    # Only leg units set up on an island (GSR 17.1.3), and depots (SR 19.4).
    islands = name.startswith("iran") and (unit.counter.on_foot or unit.counter.supply_unit)
    hexes = held_by(view, _land(view, name, islands), unit.side, *view.scenario.unseated)
    outside = out_of_play(view)
    boxes = (box.id for box in board.boxes_of("island") if islands and box.id not in outside)
    return [*(hexes if unit.counter.helicopter else filterfalse(outside.__contains__, hexes)), *boxes]


@unchanging
def _land(view: View, area: str, islands: bool) -> list[str]:
    def wanted(hex: Hex) -> bool:
        on_island = hex.landmass != "mainland"
        return (
            (on_island if area == "qeshm-island" else islands or not on_island)
            and (bool(hex.air) or area != "mainland-airfields")
            and (hex.column < WEST_OF or area != "iran-west")
        )

    return [id for id, hex in view.board.hexes.items() if hex.land and wanted(hex)]


def nearest_boxes(view: View, side: str) -> list[str]:
    """Return the side's Holding Boxes, the nearest to the fighting first."""
    order = [*gulf_boxes(view), *view.board.boxes]
    return sorted(holding_boxes(view, side), key=order.index)


@RULES.on(AREAS)
def in_a_box(view: View, area: Area) -> list[str]:
    boxes = nearest_boxes(view, area.unit.side)
    if area.name == "staging":
        return [box for box in boxes if box in gulf_boxes(view)]
    return [box for box in boxes if _sea_lane_open(view, area.unit, box)] if area.name == LAST_RESORT else []


@RULES.on(AREAS)
def at_the_map_edge(view: View, area: Area) -> list[str]:
    """A reinforcement that is shut out may come in by the nearest road instead (GSR 8.2)."""
    unit, board = area.unit, view.board
    if area.name != LAST_RESORT or not view.turn or not unit.counter.ground or STANDARD in entry_words(view, unit.id):
        return []
    entry = arrival(view, unit.id)
    wanted = next((place for place in (entry.default, *entry.where) if place in board.hexes), None)
    roads = [
        hex
        for zone in holding_boxes(view, unit.side)
        for hex in road_heads(view, zone)
        if in_play(view, hex) and controller(view, hex) == unit.side
    ]
    return [min(roads, key=lambda hex: board.distance(wanted, hex))] if wanted and roads else []


@RULES.on(AREAS)
def by_the_standard_rules(view: View, area: Area) -> list[str]:
    """Marines and helicopters may choose a Holding Box. For other troops it is the last resort (GSR 8.2.1)."""
    unit = area.unit
    if area.name != STANDARD:
        return []
    if unit.counter.ship:
        return [box.id for box in view.board.boxes_of("at-sea") if not box.zone]  # GSR 8.3
    hexes = [id for id in sorted({*view.board.runways, *view.board.ports}) if _comes_in_at(view, unit, id)]
    if not ("marine" in unit.counter.traits or unit.counter.helicopter):
        return hexes
    boxes = nearest_boxes(view, unit.side)
    ashore = [*boxes, *hexes] if unit.side == view.allied else [*hexes, *boxes]
    return [*ashore, *_amphs_in_the_group(view, unit)]


def _amphs_in_the_group(view: View, unit: Unit) -> list[str]:
    """Marines and their helicopters may come on any AMPH that is set up, or that arrives with them (GSR 8.3)."""
    if "marine" not in unit.counter.traits and unit.counter.branch != MARINE_CORPS:
        return []
    amphs = {ship.id for ship in view.units.values() if ship.counter.kind == "amph" and ship.side == unit.side}
    return [entry.unit for entry in schedule(view) if entry.unit in amphs and due(view, (entry.turn,), entry.needs)]


def _needs_a_port(unit: Unit) -> bool:
    return unit.counter.ground and not (
        unit.counter.on_foot or unit.counter.airborne or "marine" in unit.counter.traits
    )


def _comes_in_at(view: View, unit: Unit, id: str) -> bool:
    hex = view.board.hexes[id]
    if controller(view, id) != unit.side or not in_play(view, id):
        return False
    marine = "marine" in unit.counter.traits
    port, runway = hex.port and working(view, id, "port"), hex.air if working(view, id, "air") else ""
    if marine and port and all(sea_control(view, box) == unit.side for box in course(view.board, DIEGO_GARCIA, id)):
        return True  # GSR 8.3
    if id in enemy_zones(view, unit.side):
        return False
    if unit.counter.helicopter:
        return bool(runway) and weather(view) != "storm"  # GSR 8.2.1.3
    if _needs_a_port(unit):
        waters = (view.board.box_in(hex.zone, "at-sea"), view.board.box_in(hex.zone, "inshore"))
        return bool(port) and all(sea_control(view, box) == unit.side for box in waters)  # GSR 8.2.1.1
    covered = air_level(view, unit.side) != "contested"  # GSR 8.2
    return covered and runway == "airbase" and (not marine or unit.counter.kind == "airborne")  # GSR 8.2.1.2


def _sea_lane_open(view: View, unit: Unit, box: str) -> bool:
    """Oman's port needs only its own At Sea Box, and the other Gulf Allies' need every sea box (GSR 8.2.1.1)."""
    board = view.board
    if box not in gulf_boxes(view) or not _needs_a_port(unit):
        return True
    waters = course(board, DIEGO_GARCIA, box)
    through_the_strait = len({board.zone(water) for water in waters} - {""}) > 1
    needed = (*waters, *(inshore.id for inshore in board.boxes_of("inshore"))) if through_the_strait else waters
    return all(sea_control(view, water) == unit.side for water in needed)


def _comes_by_sea(view: View, unit: Unit, port: str) -> bool:
    """Return whether a reinforcement uses the port of its hex. One that its schedule sends to the hex does not."""
    if STANDARD not in entry_words(view, unit.id):
        return False
    flown = unit.counter.kind == "airborne" and view.board.hexes[port].air == "airbase"
    return _needs_a_port(unit) or ("marine" in unit.counter.traits and not flown)


@RULES.on(DEPLOYMENTS)
def port_capacity(view: View, deployment: Deployment) -> None:
    if view.turn and deployment.place in view.board.hexes and view.board.hexes[deployment.place].port:
        stack = together(view, deployment.place, deployment.units)
        landed = [unit for unit in stack if unit.id in deployment.group and _comes_by_sea(view, unit, deployment.place)]
        limit = landing_limit(view, deployment.units[0].side, deployment.place, "port")
        if points(landed) > limit.left(view):
            reason = f"{limit.name} has room for {limit.left(view):g} more of its {limit.most} stacking points a turn"
            raise Illegal(reason, "GSR 8.2.1.1", "Sea transport and reinforcements share them.")


@RULES.on(DEPLOYMENTS)
def not_on_a_sag(view: View, deployment: Deployment) -> None:
    if (ship := view.units.get(deployment.place)) and ship.counter.kind != "amph":
        raise Illegal(f"{ship.name} carries nothing: only an AMPH does", "GSR 8.3")


@RULES.on(RELOCATED)
def note_visitors(game: Game, presence: Presence) -> None:
    if presence.place == DIEGO_GARCIA:
        marines = [unit.id for unit in game.pick(presence.units) if "marine" in unit.counter.traits]
        if marines:
            game.put(Visitors(tuple(dict.fromkeys((*game.get(Visitors).units, *marines)))))


@RULES.on(MAY_MOVE)
def marines_leave_by_sea(view: View, departure: Departure) -> None:
    unit = departure.unit
    stranded = unit.at == DIEGO_GARCIA and "marine" in unit.counter.traits and unit.id not in view.get(Visitors).units
    if stranded and departure.manner in ("airlift", "paradrop"):
        reason = f"{unit.name} came to Diego Garcia without an AMPH, and leaves only by sea"
        raise Illegal(reason, "GSR 8.3", "Use 'ship', or bring an AMPH and 'embark'.")
