"""Which air defense a mission faces (SR 24.1 to 24.3), and the column and modifiers of each roll (SR 24.5 to 24.7)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from engine.advanced.air.forces import Plane, planes
from engine.advanced.air.package import MISSILES, TRANSPORTS, Package, Stage
from engine.advanced.air.posts import post_of
from engine.advanced.air.umbrella import Guns, Umbrella, close_in_guns, hexes_of, umbrella
from engine.advanced.state import AAA, AWACS, DETECTION_TRACK, SAMS
from engine.advanced.supply.status import isolated, out_of_supply
from engine.advanced.targets import installations as printed_installations
from engine.advanced.targets import terrain_at
from engine.components.vocabulary import Constant, Constants, Track
from engine.core.dice import Modifier
from engine.core.ruleset import Modifiers, Rules, Value
from engine.core.view import Unit, View
from engine.series.air.flights import AIRMOBILE_HEXES, must_overfly, pickup_runways, ringed_in
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import sea_control
from engine.series.rolls import modifier, weather_modifier
from engine.series.state import Conditions
from engine.series.territory import EMPLACEMENTS, controller, enemy_held, installations, owner
from engine.series.weather import weather

RULES = Rules(rank=110)
Cover = Literal["normal", "local", ""]
STAGE_TRACKS: dict[Stage, Track] = {"detection": DETECTION_TRACK, "sam": SAMS, "aaa": AAA}
CHARTS: dict[Stage, str] = {"detection": "air-detection", "sam": "sam", "aaa": "aaa"}
STAGE_RULES: dict[Stage, str] = {"detection": "SR 24.3", "sam": "SR 24.5", "aaa": "SR 24.6"}

DEFENSE_RANGE = Constant("defense-range")
DETECTION_HQ = Constant("detection-hq")
DETECTION_OVERFLIGHT = Constant("detection-overflight")
DETECTION_HELICOPTER = Constant("detection-helicopter")
DETECTION_ZONE = Constant("detection-zone")
DETECTION_MOUNTAIN = Constant("detection-mountain")
DETECTION_CRUISE = Constant("detection-cruise")
DETECTION_WEASEL = Constant("detection-weasel")
DETECTION_STEALTH = Constant("detection-stealth")
DETECTION_WEATHER = Constants("detection-{}", ("overcast", "storm"))
DETECTION_AWACS = Constant("detection-awacs")
SAM_HQ = Constant("sam-hq")
SAM_OVERFLIGHT = Constant("sam-overflight")
SAM_ZONE = Constant("sam-zone")
SAM_CRUISE = Constant("sam-cruise")
SAM_WEASEL = Constant("sam-weasel")
SAM_STEALTH = Constant("sam-stealth")
SAM_STORM = Constant("sam-storm")
AAA_HELICOPTER = Constant("aaa-helicopter")
AAA_TRANSPORT = Constant("aaa-transport")
AAA_ZONE = Constant("aaa-zone")
AAA_SHIP = Constant("aaa-ship")
AAA_MAJOR_NAVY = Constant("aaa-major-navy")
AAA_STEALTH = Constant("aaa-stealth")
AAA_WEATHER = Constants("aaa-{}", ("overcast", "storm"))


@dataclass(frozen=True, slots=True)
class Defenses:
    """These are the defenses that a mission meets. With `ships_only`, the tracks are no part of its normal cover."""

    cover: Cover = ""
    sams: bool = True
    aaa: bool = True
    ships_only: bool = False


@dataclass(frozen=True, slots=True)
class Fire:
    """This is one roll of air defense, as it would be made now. One that is `naval` uses a ship's value."""

    chart: str
    column: str
    modifiers: tuple[Modifier, ...]
    naval: bool = False


DEFENDER: Value[Package, str] = Value()
DEFENSES: Value[Package, Defenses] = Value()
# The last word on whether the cover is normal or local.
COVER: Value[Package, Cover] = Value()
# Whether a mission by helicopter stays under the normal defenses.
FLIES_LOW: Value[Package, bool] = Value()
MODIFIERS: dict[Stage, Modifiers[Package]] = {"detection": Modifiers(), "sam": Modifiers(), "aaa": Modifiers()}
FIRE: Value[tuple[Package, Stage], Fire | None] = Value()
# What the detection chart's result comes to.
SIGHTING: Value[Package, str] = Value()
# Of the enemy's HQs near a mission, those that help against it.
WATCHFUL: Value[Package, list[Unit]] = Value()


def flight(view: View, package: Package) -> list[Plane]:
    return [planes(view)[id] for id in package.flyers if id in planes(view)]


def defender(view: View, package: Package) -> str:
    """Return the side whose air defense and interceptors the mission meets, if any."""
    return DEFENDER(view, package, view.enemy(package.side))


def attack_helicopter(view: View, package: Package) -> Unit | None:
    return next(
        (view.units[id] for id in package.flyers if id in view.units and view.units[id].counter.helicopter), None
    )


def by_helicopter(view: View, package: Package) -> bool:
    return package.task == "airmobile" or attack_helicopter(view, package) is not None


def _around(view: View, place: str, hexes: int) -> list[str]:
    """Return the places within so many hexes. A box is near only to itself."""
    centres = hexes_of(view, place)
    return list(dict.fromkeys(near for hex in centres for near in view.board.within(hex, hexes))) or [place]


def enemies_near(view: View, package: Package, hexes: int) -> list[Unit]:
    units = (unit for place in _around(view, package.place, hexes) for unit in view.at(place))
    return [unit for unit in units if view.hostile(package.side, unit.side)]


def hqs_in_range(view: View, package: Package, hexes: Constant = DEFENSE_RANGE) -> list[Unit]:
    """Return the enemy's HQs within range. In a box each guards only itself and its post (GSR 6.2.1, 6.2.6)."""
    hqs = [unit for unit in enemies_near(view, package, view.const(hexes)) if unit.counter.kind == "hq"]
    if view.board.kind(package.place) in ("holding", "off-map"):
        hqs = [hq for hq in hqs if package.target and package.target in (hq.id, post_of(view, hq))]
    return hqs


def hqs_near(view: View, package: Package) -> list[Unit]:
    """Return the enemy's HQs whose modifiers may count against a mission."""
    return WATCHFUL(view, package, hqs_in_range(view, package))


def guarded_off_map(view: View, package: Package) -> bool:
    """An installation or airfield in an Off Map Zone counts as near an HQ (GSR 6.2.6)."""
    return view.board.kind(package.place) == "off-map" and package.target in printed_installations(view.components)


def near_hq(view: View, package: Package) -> bool:
    return guarded_off_map(view, package) or bool(hqs_in_range(view, package))


def near_installation(view: View, package: Package) -> bool:
    """Return whether an installation that the enemy controls is within range. An airfield is not one (SR 8.3.1.2)."""
    sites = EMPLACEMENTS(view, None)
    return any(
        view.hostile(package.side, controller(view, place))
        and (view.board.kind(place) in ("holding", "off-map") or place in sites or installations(view, place))
        for place in _around(view, package.place, view.const(DEFENSE_RANGE))
    )


def _near_guns(view: View, package: Package) -> bool:
    """Return whether an enemy ground unit or installation is within range."""
    troops = any(unit.counter.ground for unit in enemies_near(view, package, view.const(DEFENSE_RANGE)))
    return troops or near_installation(view, package)


def _in_enemy_country(view: View, side: str, place: str) -> bool:
    return view.board.kind(place) in ("land", "island", "holding", "off-map") and view.hostile(side, owner(view, place))


def _on_enemy_island(view: View, side: str, place: str) -> bool:
    return view.board.kind(place) == "island" and view.hostile(side, controller(view, place))


def ships_against(view: View, package: Package) -> Umbrella | None:
    return umbrella(view, package, defender(view, package))


def defenses(view: View, package: Package) -> Defenses:
    if not defender(view, package):
        return Defenses()
    met = DEFENSES(view, package, _usual_defenses(view, package))
    kind = COVER(view, package, met.cover)
    return met if kind == met.cover else replace(met, cover=kind, ships_only=False)


def cover(view: View, package: Package) -> Cover:
    return defenses(view, package).cover


def _usual_defenses(view: View, package: Package) -> Defenses:
    if package.task in MISSILES:
        return Defenses()  # SR 26.1
    if package.task == "mining":
        return _against_mining(view, package)
    if package.task == "patrol":
        return replace(against_aircraft(view, package), aaa=False)
    if by_helicopter(view, package) and FLIES_LOW(view, package, True):
        return (_against_airmobile if package.task == "airmobile" else _against_helicopters)(view, package)
    if package.task in (*TRANSPORTS, "rebase"):
        met = _against_transports(view, package)
        return met if met.cover or not (package.leaving or package.fleeing) else Defenses("local")
    return against_aircraft(view, package)


def against_aircraft(view: View, package: Package) -> Defenses:
    """Return the defenses against a strike or combat support by air units (SR 24.3.1, 17.1.5)."""
    place = package.place
    if close_in_guns(view, package):
        return Defenses("normal", ships_only=place in view.board.boxes)
    defended = near_hq(view, package) or near_installation(view, package)
    if not place or defended or _in_enemy_country(view, package.side, place):
        return Defenses("normal")
    if ships_against(view, package):
        return Defenses("normal") if place in view.board.hexes else Defenses("normal", aaa=False, ships_only=True)
    return Defenses("local")


def _against_helicopters(view: View, package: Package) -> Defenses:
    """They meet local defenses in the enemy's country, near its units or under an umbrella (SR 24.3.2, 17.1.5.1.4)."""
    place = package.place
    watched = not place or enemies_near(view, package, view.const(DEFENSE_RANGE)) or ships_against(view, package)
    exposed = watched or package.leaving or package.fleeing or _in_enemy_country(view, package.side, place)
    return Defenses("local" if exposed else "")


def _against_airmobile(view: View, package: Package) -> Defenses:
    """They meet local defenses, with AAA only if there are guns at one end or the other (SR 24.3.3)."""
    side = package.side
    foreign = _in_enemy_country(view, side, package.place) or _on_enemy_island(view, side, package.place)
    if not (package.leaving or foreign or near_hq(view, package) or ships_against(view, package)):
        return Defenses()
    pickup = replace(package, place=package.origin or package.place)
    return Defenses("local", aaa=_near_guns(view, package) or _near_guns(view, pickup))


def _against_transports(view: View, package: Package) -> Defenses:
    """Return the defenses by the three cases of SR 24.3.4."""
    side = package.side
    ships = ships_against(view, package)
    guns = bool(ships) or _near_guns(view, package)
    if any(_over_the_enemy(view, side, end) for end in (package.origin, package.place)):
        return Defenses("normal", aaa=guns)
    outmatched = view.get(Conditions).air_holder not in ("", side)
    if ships and view.board.kind(package.place) == "island" and not outmatched:
        return Defenses("normal", aaa=False, ships_only=True)
    if ships or near_hq(view, package):
        return Defenses("normal" if outmatched else "local")
    return Defenses("normal", sams=guns, aaa=guns) if outmatched else Defenses()


def _over_the_enemy(view: View, side: str, end: str) -> bool:
    """A transport goes round what it can, but an island lies inside its At Sea Box."""
    if view.board.kind(end) == "island":
        sea = sea_control(view, view.board.box_in(view.board.zone(end), "at-sea"))
        if view.hostile(side, sea) or _on_enemy_island(view, side, end):
            return True
    return _in_enemy_country(view, side, end)


def _against_mining(view: View, package: Package) -> Defenses:
    """Only along its own coast does a mining mission escape the normal defenses (SR 23.6)."""
    if ships_against(view, package) or near_hq(view, package) or near_installation(view, package):
        return Defenses("normal")
    if _on_own_coast(view, package):
        return Defenses("local", aaa=False)
    guns = _near_guns(view, package)
    return Defenses("normal", sams=guns, aaa=guns)


def _on_own_coast(view: View, package: Package) -> bool:
    """The Strait is no hex, and lies along nobody's coast (GSR 5.5.5.3)."""
    board = view.board
    shore = (hex for hex in (package.place, *board.neighbours(package.place)) if board.kind(hex) == "land")
    return any(owner(view, hex) == package.side for hex in shore)


def stands_off(view: View, package: Package, id: str) -> bool:
    """Return whether a flyer keeps out of the range of AAA (SR 15.2.8, 24.6)."""
    if (plane := planes(view).get(id)) is None:
        return package.stands_off(id) and id in view.units
    if id in package.escorts:
        return False
    if id in package.weasels:
        return plane.stands_off("strike")
    if package.task == "support":
        return plane.stands_off("support")
    return package.stands_off(id)


def fire(view: View, package: Package, stage: Stage, flyer: str = "") -> Fire | None:
    """Return a stage's roll against one flyer, or None if there is none. Whether it was detected is not asked."""
    if stage != "detection" or flyer:
        package = replace(package, facing=flyer or next(iter(package.strikers), ""))
    return FIRE(view, (package, stage), _usual_fire(view, package, stage))


def _usual_fire(view: View, package: Package, stage: Stage) -> Fire | None:
    chart = CHARTS[stage]
    if stage == "aaa" and (guns := close_in_guns(view, package)):
        if package.task == "ballistic":
            return None
        return Fire(chart, view.charts.column_for(chart, guns.value), MODIFIERS[stage](view, package), naval=True)
    met = defenses(view, package)
    if not met.cover or (stage == "sam" and not met.sams):
        return None
    if stage == "aaa" and (not met.aaa or stands_off(view, package, package.facing)):
        return None
    if met.cover == "local":
        column = "local" if stage == "detection" else view.charts.column_for(chart, 0)
        return Fire(chart, column, MODIFIERS[stage](view, package))
    value, naval = _normal_value(view, package, stage, met)
    return Fire(chart, view.charts.column_for(chart, value), MODIFIERS[stage](view, package), naval)


def land_and_naval_values(view: View, package: Package, stage: Stage) -> tuple[int, int]:
    """Return the defender's track, and its ships' value, which is 0 if none reaches."""
    ships = ships_against(view, package) if stage != "aaa" else None
    naval = (ships.detection if stage == "detection" else ships.sams) if ships else 0
    return view.track(STAGE_TRACKS[stage], defender(view, package)), naval


def a_real_choice(view: View, package: Package, stage: Stage) -> bool:
    """Return whether neither the track nor the ships are plainly better for a roll (SR 17.1.5.1.3).

    Against a strike on them, ships turn any detection into an early one, and their SAMs do no harm to an air unit that
    stands off.
    """
    if package.task != "strike" or package.place not in view.board.hexes or not close_in_guns(view, package):
        return False
    if stage == "aaa" or cover(view, package) != "normal":
        return False
    land, naval = land_and_naval_values(view, package, stage)
    return land > naval if stage == "detection" else any(stands_off(view, package, id) for id in package.strikers)


def _normal_value(view: View, package: Package, stage: Stage, met: Defenses) -> tuple[int, bool]:
    """Return the value that a roll uses, and whether it is a ship's."""
    land, naval = land_and_naval_values(view, package, stage)
    if not naval or stage in package.by_land:
        return land, False
    if met.ships_only or naval >= land or a_real_choice(view, package, stage):
        return naval, True
    return land, False


def sighting(view: View, package: Package, radar: Fire, total: int) -> str:
    """Return ED, D or nothing. Ships always see an air strike on them early (SR 17.1.5.2)."""
    seen = view.charts.result(radar.chart, radar.column, total)
    if seen and radar.naval and package.task == "strike" and close_in_guns(view, package):
        seen = "ED"
    return SIGHTING(view, package, seen)


def weasels(view: View, package: Package) -> tuple[str, ...]:
    """Return the Wild Weasels of a mission, whether they strike or screen."""
    if package.weasel_strike:
        return package.flyers
    return tuple(dict.fromkeys((*(p.id for p in flight(view, package) if p.has("weasel")), *package.weasels)))


def _is_stealthy(view: View, id: str) -> bool:
    return id in planes(view) and planes(view)[id].has("stealth")


def all_stealth(view: View, package: Package) -> bool:
    return all(_is_stealthy(view, id) for id in (*package.flyers, *package.escorts, *package.gone))


def unseen(view: View, package: Package) -> bool:
    """Return whether all that a detection roll looks for is stealthy."""
    return _is_stealthy(view, package.facing) if package.facing else all_stealth(view, package)


def _directed(view: View, package: Package) -> bool:
    """Return whether an HQ or a naval unit is near enough to help (SR 18.2.3, 17.1.5.1.6, 19.5, 19.7.2)."""
    hqs = (hq for hq in hqs_near(view, package) if not (out_of_supply(view, hq) or isolated(view, hq)))
    if any(hqs) or guarded_off_map(view, package) or view.board.kind(package.target) == "boats":
        return True
    near = enemies_near(view, package, view.const(DEFENSE_RANGE))
    if view.board.kind(package.place) == "holding":
        near = [unit for unit in near if unit.id == package.target]  # GSR 6.2.6
    return any(unit.counter.warship for unit in near)


def _overflies(view: View, package: Package) -> bool:
    """Helicopters go round the enemy's units if they have the range."""
    if package.leaving or not by_helicopter(view, package):
        return False
    side = package.side
    if helicopter := attack_helicopter(view, package):
        start = package.origin or view.place_of(helicopter)
        return must_overfly(view, side, start, package.place, package.reach or helicopter.face.range)
    reach = package.reach or view.const(AIRMOBILE_HEXES)
    starts = [package.origin]
    if package.origin == package.place:  # They bring a unit its vehicles, from any runway (SR 2.8.5.3).
        starts = [runway for runway, length in pickup_runways(view, side, package.place).items() if length <= reach]
    return all(must_overfly(view, side, start, package.place, reach) for start in starts)


def _ringed(view: View, package: Package) -> bool:
    """Return whether the enemy's units shut in one end of an airlift or a paradrop, so that there is no way round."""
    if package.task not in ("airlift", "paradrop"):
        return False
    held = enemy_held(view, package.side)
    ends = (package.origin, package.place)
    return any(ringed_in(view.board, held, end, other) for end, other in (ends, ends[::-1]))


def _in_mountains(view: View, package: Package) -> bool:
    """An installation in a box has a terrain of its own (GSR 6.2.6)."""
    site = printed_installations(view.components).get(package.target)
    return (site.terrain if site else terrain_at(view, package.place)) == "mountain"


def _in_a_zone(view: View, package: Package) -> bool:
    """Return whether a transport picks up or lands in an enemy zone of control."""
    ends = (package.origin, package.place)
    return package.task in TRANSPORTS and not enemy_zones(view, package.side).isdisjoint(ends)


@RULES.on(MODIFIERS["detection"])
def detection_chart(view: View, package: Package) -> Iterator[Modifier]:
    rule = STAGE_RULES["detection"]
    local = cover(view, package) == "local"
    yield modifier(view, DETECTION_HQ, "near an HQ or ship", "SR 18.2.3", _directed(view, package))
    yield modifier(view, DETECTION_OVERFLIGHT, "over an enemy unit", rule, _overflies(view, package))
    yield modifier(view, DETECTION_HELICOPTER, "attack helicopter", rule, local and attack_helicopter(view, package))
    yield modifier(view, DETECTION_ZONE, "enemy zone of control", rule, _in_a_zone(view, package))
    yield modifier(view, DETECTION_MOUNTAIN, "mountain", rule, _in_mountains(view, package))
    yield modifier(view, DETECTION_CRUISE, "cruise missile", rule, package.task in ("cruise", "drone"))
    yield modifier(view, DETECTION_WEASEL, "Wild Weasels", rule, len(weasels(view, package)))
    yield modifier(view, DETECTION_STEALTH, "all stealth", rule, unseen(view, package))
    yield weather_modifier(view, DETECTION_WEATHER, "SR 24.7")
    if not local:
        yield awacs_modifier(view, defender(view, package))


def awacs_modifier(view: View, side: str) -> Modifier:
    """Return what its AWACS advantage gives to a side's roll on the detection chart."""
    lead = max(0, view.track(AWACS, side) - 1)
    return modifier(view, DETECTION_AWACS, "AWACS advantage", STAGE_RULES["detection"], lead)


@RULES.on(MODIFIERS["sam"])
def sam_chart(view: View, package: Package) -> Iterator[Modifier]:
    rule = STAGE_RULES["sam"]
    yield modifier(view, SAM_HQ, "near an HQ or ship", "SR 18.2.3", _directed(view, package))
    overflies = _overflies(view, package) or _ringed(view, package)
    yield modifier(view, SAM_OVERFLIGHT, "over an enemy unit", rule, overflies)
    yield modifier(view, SAM_ZONE, "enemy zone of control", rule, _in_a_zone(view, package))
    yield modifier(view, SAM_CRUISE, "cruise missile", rule, package.task in ("cruise", "drone"))
    yield modifier(view, SAM_WEASEL, "Wild Weasels", rule, len(weasels(view, package)))
    yield modifier(view, SAM_STEALTH, "stealth", rule, _is_stealthy(view, package.facing))
    yield modifier(view, SAM_STORM, "storm", "SR 24.7", weather(view) == "storm")


@RULES.on(MODIFIERS["aaa"])
def aaa_chart(view: View, package: Package) -> Iterator[Modifier]:
    rule = STAGE_RULES["aaa"]
    carried = package.task in TRANSPORTS and package.facing in view.units
    helicopter = attack_helicopter(view, package)
    yield modifier(view, AAA_HELICOPTER, "attack helicopter", rule, helicopter and helicopter.id == package.facing)
    yield modifier(view, AAA_TRANSPORT, "transports", rule, carried)
    yield modifier(view, AAA_ZONE, "enemy zone of control", rule, _in_a_zone(view, package))
    if guns := close_in_guns(view, package):
        yield from _naval_guns(view, guns)
    yield modifier(view, AAA_STEALTH, "stealth", rule, _is_stealthy(view, package.facing))
    yield weather_modifier(view, AAA_WEATHER, "SR 24.7")


def _naval_guns(view: View, guns: Guns) -> Iterator[Modifier]:
    yield modifier(view, AAA_SHIP, "naval guns", "SR 17.1.5.4", guns.row)
    yield modifier(view, AAA_MAJOR_NAVY, "close-in weapons", "SR 17.1.5.4", guns.row not in ("", "other"))
