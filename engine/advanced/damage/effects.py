"""What Strike markers do to ground units, runways, ports and beachheads (SR 27.3, 27.7)."""

from math import ceil

from engine.advanced.damage.hits import WORST_MARKER, dock_closed
from engine.advanced.damage.state import NO_SUPPLY
from engine.advanced.damage.strike_effect import strike_effect
from engine.advanced.targets import level, runways_in, target_id
from engine.core.errors import Illegal
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.iran.state import DIEGO_GARCIA
from engine.series.air.airmobile import MAY_BE_LIFTED
from engine.series.air.flights import AIRMOBILE_RANGE
from engine.series.beachheads import BEACHHEAD_SUPPLIED
from engine.series.ground.column import STRENGTH, Fighter
from engine.series.ground.costs import ALLOWANCE
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.ground.movement import NO_ROUTE, March
from engine.series.ground.paths import ONE_HEX
from engine.series.reinforcements import DEPLOYMENTS, Deployment
from engine.series.segments import MAY_GO, MAY_MOVE, Departure, Trip
from engine.series.territory import DAMAGE, Visit

RULES = Rules(rank=152)

# The ways of moving that Strike 2 denies to a unit (SR 27.3.2).
GROUNDED = {"paradrop": "drop", "airmobile": "go by helicopter", "sealift": "go by sea transport"}


def _lessened(view: View, unit: Unit, rating: int) -> int:
    """Each level of marker takes one off a rating, down to 1. Depots and MSUs have effects of their own."""
    if not unit.marks or unit.counter.size == "supply":
        return rating
    return max(min(1, rating), rating - strike_effect(view, unit))


@RULES.on(STRENGTH)
def weakened(view: View, fighter: Fighter, strength: int) -> int:
    return _lessened(view, fighter.unit, strength)


@RULES.on(EFFICIENCY)
def shaken(view: View, unit: Unit, rating: int) -> int:
    return _lessened(view, unit, rating)


@RULES.on(ALLOWANCE)
def slowed(view: View, unit: Unit, points: int) -> int:
    if unit.counter.kind == "msu" and level(view, unit.id):
        return ceil(points / 2)
    return _lessened(view, unit, points)


@RULES.on(AIRMOBILE_RANGE)
def slowed_in_the_air(view: View, visit: Visit, hexes: int) -> int:
    """An air assault unit's printed allowance is for flying."""
    return _lessened(view, visit.unit, hexes) if visit.unit.counter.kind == "air-assault" else hexes


@RULES.on(MAY_MOVE)
def held_back(view: View, departure: Departure) -> None:
    unit = departure.unit
    if not (unit.marks and unit.counter.ground and (marker := strike_effect(view, unit))):
        return
    rule = f"SR 27.3.{marker}"
    if departure.segment in ("elite", "exploitation"):
        raise Illegal(f"{unit.name} has a Strike marker, and can't move in the {departure.segment} segment", rule)
    if unit.counter.kind == "msu" and departure.segment in ("initiative", "reaction"):
        raise Illegal(f"{unit.name} has a Strike marker, and moves only in the basic phase", rule)
    if marker == WORST_MARKER and departure.manner in GROUNDED:
        raise Illegal(f"{unit.name} is at Strike 2, and can't {GROUNDED[departure.manner]}", rule)


def _crawls(view: View, unit: Unit) -> bool:
    return unit.counter.guns and strike_effect(view, unit) >= WORST_MARKER


def _require_mobile(view: View, unit: Unit) -> None:
    if _crawls(view, unit):
        raise Illegal(f"{unit.name} is at Strike 2, and moves only one hex", "SR 27.3.2")


@RULES.on(ONE_HEX)
def guns_move_one_hex(view: View, unit: Unit, usual: bool) -> bool:
    return usual or _crawls(view, unit)


@RULES.on(NO_ROUTE)
def and_no_further(view: View, march: March) -> None:
    _require_mobile(view, march.unit)


@RULES.on(MAY_GO)
def nor_by_air(view: View, trip: Trip) -> None:
    if trip.manner == "airlift":
        _require_mobile(view, trip.unit)


def _cratered(view: View, place: str) -> bool:
    """Return whether a hex has a runway at Strike 2. One that is destroyed is open ground (SR 12.1.2)."""
    hex = view.board.hexes.get(place)
    return hex is not None and bool(hex.air) and level(view, target_id(place, hex.air)) == WORST_MARKER


def _require_sound_runway(view: View, unit: Unit, manner: str, place: str) -> None:
    if manner in ("paradrop", "airmobile") and unit.counter.ground and _cratered(view, place):
        raise Illegal(f"The runway at {view.name(place)} is at Strike 2, so no troops fly from or to it", "SR 27.7.1")


@RULES.on(MAY_MOVE)
def not_from_a_cratered_runway(view: View, departure: Departure) -> None:
    _require_sound_runway(view, departure.unit, departure.manner, departure.unit.at)


@RULES.on(MAY_GO)
def not_to_a_cratered_runway(view: View, trip: Trip) -> None:
    _require_sound_runway(view, trip.unit, trip.manner, trip.to)


@RULES.on(MAY_BE_LIFTED)
def not_even_to_retreat(view: View, unit: Unit) -> None:
    departure = Departure(unit, "airmobile", "basic")
    held_back(view, departure)
    not_from_a_cratered_runway(view, departure)


@RULES.on(DAMAGE)
def by_its_markers(view: View, thing: tuple[str, str], _: int) -> int:
    """A Holding Box has a nominal airbase and port. An Off Map Zone is as good as its best runway (GSR 6.2.1)."""
    place, what = thing
    if view.board.kind(place) == "holding":
        return 0
    if what == "air":
        return min((level(view, site.id) for site in runways_in(view, place)), default=0)
    return level(view, target_id(place, what))


@RULES.on(DEPLOYMENTS)
def through_diego_garcias_port(view: View, deployment: Deployment) -> None:
    if deployment.place == DIEGO_GARCIA and dock_closed(view):
        raise Illegal("Nothing arrives at Diego Garcia until its port is repaired, unless on an AMPH", "GSR 6.2.7.1")


@RULES.on(BEACHHEAD_SUPPLIED)
def unless_struck_over(view: View, beachhead: Unit, supplied: bool) -> bool:
    return supplied and NO_SUPPLY not in beachhead.marks
