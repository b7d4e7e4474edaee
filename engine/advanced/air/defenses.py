"""What a mission faces: which air defense covers its target, and the modifiers of each roll (SR 24.0, GSR 6.2.6)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.state import AAA, AWACS, DETECTION_TRACK, SAMS
from engine.advanced.targets import level, runways_in, terrain_at
from engine.components.vocabulary import Constant, Constants, Track
from engine.core.dice import Modifier
from engine.core.ruleset import Modifiers, Rules, Value
from engine.core.view import Unit, View
from engine.series.air.flights import AIRMOBILE_HEXES, AIRMOBILE_RANGE, must_overfly
from engine.series.ground.zones import enemy_zones
from engine.series.naval.voyages import sea_box
from engine.series.rolls import modifier, weather_modifier
from engine.series.territory import DESTROYED, Visit, controller, owner

RULES = Rules(rank=110)
RULE = "SR 24.0"
TRANSPORTS = ("paradrop", "airlift", "airmobile")
Stage = Literal["detection", "sam", "aaa"]
Cover = Literal["normal", "local", ""]
STAGE_TRACKS: dict[Stage, Track] = {"detection": DETECTION_TRACK, "sam": SAMS, "aaa": AAA}
MODIFIERS: dict[Stage, Modifiers[Package]] = {"detection": Modifiers(), "sam": Modifiers(), "aaa": Modifiers()}
# The ship whose guns defend a ship: itself, unless it has an escort.
GUARDIAN: Value[None, Unit] = Value()
DEFENDER: Value[Package, str] = Value()

DEFENSE_RANGE = Constant("defense-range")
DETECTION_HQ = Constant("detection-hq")
DETECTION_OVERFLIGHT = Constant("detection-overflight")
DETECTION_HELICOPTER = Constant("detection-helicopter")
DETECTION_ZONE = Constant("detection-zone")
DETECTION_LOW = Constant("detection-low")
DETECTION_MOUNTAIN = Constant("detection-mountain")
DETECTION_CRUISE = Constant("detection-cruise")
DETECTION_WEASEL = Constant("detection-weasel")
DETECTION_STEALTH = Constant("detection-stealth")
DETECTION_WEATHER = Constants("detection-{}", ("overcast", "storm"))
DETECTION_AWACS = Constant("detection-awacs")
SAM_HQ = Constant("sam-hq")
SAM_OVERFLIGHT = Constant("sam-overflight")
SAM_CRUISE = Constant("sam-cruise")
SAM_WEASEL = Constant("sam-weasel")
SAM_STEALTH = Constant("sam-stealth")
SAM_WEATHER = Constants("sam-{}", ("overcast", "storm"))
AAA_HELICOPTER = Constant("aaa-helicopter")
AAA_TRANSPORT = Constant("aaa-transport")
AAA_SHIP = Constant("aaa-ship")
AAA_SHIP_US = Constant("aaa-ship-us")
AAA_STEALTH = Constant("aaa-stealth")
AAA_WEATHER = Constants("aaa-{}", ("overcast", "storm"))


@dataclass(frozen=True, slots=True)
class Fire:
    """This is one roll of air defense, as it would be made now."""

    chart: str
    column: str
    modifiers: tuple[Modifier, ...]


COVER: Value[Package, Cover] = Value()
FIRE: Value[tuple[Package, Stage], Fire | None] = Value()
# What the detection chart's result comes to.
SIGHTING: Value[Package, str] = Value()
# Of the enemy's HQs near a mission, those that help against it.
WATCHFUL: Value[Package, list[Unit]] = Value()


def flight(view: View, package: Package) -> list[Plane]:
    return [planes(view)[id] for id in package.flyers if id in planes(view)]


def enemies_near(view: View, package: Package, hexes: int) -> list[Unit]:
    units = (unit for place in view.board.within(package.place, hexes) for unit in view.at(place))
    return [unit for unit in units if view.hostile(package.side, unit.side)]


def near_hq(view: View, package: Package) -> bool:
    """Return whether the mission is near an HQ, as everything in an Off Map Zone is.

    In a Holding Box each HQ guards itself and one runway (GSR 6.2.1, 6.2.6).
    """
    kind = view.board.kind(package.place)
    if kind == "off-map":
        return view.hostile(package.side, owner(view, package.place))
    near = [unit for unit in enemies_near(view, package, view.const(DEFENSE_RANGE)) if unit.counter.kind == "hq"]
    hqs = [unit.id for unit in WATCHFUL(view, package, near)]
    if kind == "holding":
        runways = [site.id for site in runways_in(view, package.place) if level(view, site.id) < DESTROYED]
        return package.target in (*hqs, *runways[: len(hqs)])
    return bool(hqs)


def cover(view: View, package: Package) -> Cover:
    return COVER(view, package, _usual_cover(view, package))


def _usual_cover(view: View, package: Package) -> Cover:
    """Local air defense needs somebody there to fire it."""
    place = package.place
    board = view.board
    reach = view.const(DEFENSE_RANGE)
    hexes = (board.hexes[id] for id in board.within(place, reach) if id in board.hexes)
    umbrella = view.at(sea_box(board, place)) if board.kind(place) == "island" else ()  # GSR 6.1.1.3
    ships = (unit for unit in (*enemies_near(view, package, reach), *umbrella) if unit.counter.warship)
    if (
        not place
        or view.hostile(package.side, owner(view, place))
        or near_hq(view, package)
        or any(hex.installations and view.hostile(package.side, controller(view, hex.id)) for hex in hexes)
        or any(view.hostile(package.side, ship.side) for ship in ships)
    ):
        return "normal"
    return "local" if enemies_near(view, package, 1) or package.target in board.boxes else ""


def defender(view: View, package: Package) -> str:
    """Return the side whose air defense and interceptors the mission meets, if any."""
    return DEFENDER(view, package, view.enemy(package.side))


def _ship_aimed_at(view: View, package: Package) -> Unit | None:
    unit = view.units.get(package.target)
    return GUARDIAN(view, None, unit) if unit and unit.counter.ship else None


def fire(view: View, package: Package, stage: Stage) -> Fire | None:
    """Return a stage's roll, or None if it does not fire. SAMs fire only at a mission that has been detected."""
    return FIRE(view, (package, stage), _usual_fire(view, package, stage))


def _usual_fire(view: View, package: Package, stage: Stage) -> Fire | None:
    kind = cover(view, package)
    enemy = defender(view, package)
    ship = _ship_aimed_at(view, package)
    missile = package.flyers == (MISSILE,) and package.task != "drone"
    if not (kind and enemy) or (package.task == "salvo" and stage != "aaa"):
        return None
    if stage == "aaa" and (package.standoff or (missile and not ship)):
        return None
    value = view.track(STAGE_TRACKS[stage], enemy) if kind == "normal" else 0
    chart = "air-detection" if stage == "detection" else stage
    column = view.charts.column_for(chart, ship.face.defense if ship and stage == "aaa" else value)
    return Fire(chart, "local" if (stage, kind) == ("detection", "local") else column, MODIFIERS[stage](view, package))


def by_helicopter(view: View, package: Package) -> bool:
    return package.task == "airmobile" or any(
        id in view.units and view.units[id].counter.helicopter for id in package.flyers
    )


def _overflies(view: View, package: Package) -> bool:
    if not by_helicopter(view, package):
        return False
    unit = view.units[package.flyers[0]]
    most = unit.face.range if package.task in ("strike", "support") else view.const(AIRMOBILE_HEXES)
    if package.task == "airmobile":
        most = AIRMOBILE_RANGE(view, Visit(unit, package.place), most)
    return must_overfly(view, package.side, view.place_of(unit), package.place, most)


def weasels(view: View, package: Package) -> tuple[str, ...]:
    return tuple(dict.fromkeys((*(p.id for p in flight(view, package) if p.has("weasel")), *package.weasels)))


def _stealthy(view: View, package: Package) -> bool:
    return all(id in planes(view) and planes(view)[id].has("stealth") for id in (*package.flyers, *package.escorts))


@RULES.on(MODIFIERS["detection"])
def detection_chart(view: View, package: Package) -> Iterator[Modifier]:
    transport = package.task in TRANSPORTS
    hot = transport and package.place in enemy_zones(view, package.side)
    yield modifier(view, DETECTION_HQ, "near an HQ", RULE, near_hq(view, package))
    yield modifier(view, DETECTION_OVERFLIGHT, "over an enemy unit", RULE, _overflies(view, package))
    yield modifier(view, DETECTION_HELICOPTER, "helicopters", RULE, by_helicopter(view, package))
    yield modifier(view, DETECTION_ZONE, "landing in an enemy zone of control", RULE, hot)
    yield modifier(view, DETECTION_LOW, "transport or combat support", RULE, transport or package.task == "support")
    yield modifier(view, DETECTION_MOUNTAIN, "mountain", RULE, terrain_at(view, package.place) == "mountain")
    yield modifier(view, DETECTION_CRUISE, "cruise missile", RULE, package.task == "cruise")
    yield modifier(view, DETECTION_WEASEL, "Wild Weasels", RULE, len(weasels(view, package)))
    yield modifier(view, DETECTION_STEALTH, "all stealth", RULE, _stealthy(view, package))
    yield weather_modifier(view, DETECTION_WEATHER, RULE)
    if cover(view, package) == "normal":
        lead = max(0, view.track(AWACS, defender(view, package)) - 1)
        yield modifier(view, DETECTION_AWACS, "AWACS advantage", RULE, lead)


@RULES.on(MODIFIERS["sam"])
def sam_chart(view: View, package: Package) -> Iterator[Modifier]:
    yield modifier(view, SAM_HQ, "near an HQ", RULE, near_hq(view, package))
    yield modifier(view, SAM_OVERFLIGHT, "helicopters over an enemy unit", RULE, _overflies(view, package))
    yield modifier(view, SAM_CRUISE, "cruise missile", RULE, package.task == "cruise")
    yield modifier(view, SAM_WEASEL, "Wild Weasels", RULE, len(weasels(view, package)))
    yield modifier(view, SAM_STEALTH, "stealth", RULE, _stealthy(view, package))
    yield weather_modifier(view, SAM_WEATHER, RULE)


@RULES.on(MODIFIERS["aaa"])
def aaa_chart(view: View, package: Package) -> Iterator[Modifier]:
    yield modifier(view, AAA_HELICOPTER, "helicopters", RULE, by_helicopter(view, package))
    yield modifier(view, AAA_TRANSPORT, "transports", RULE, package.task in ("paradrop", "airlift"))
    if (ship := _ship_aimed_at(view, package)) and ship.counter.warship:
        yield modifier(view, AAA_SHIP_US if ship.counter.nation == "US" else AAA_SHIP, "close-in guns", RULE)
    yield modifier(view, AAA_STEALTH, "stealth", RULE, _stealthy(view, package))
    yield weather_modifier(view, AAA_WEATHER, RULE)
