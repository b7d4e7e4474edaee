"""What a marker's fighters do for the rest of the turn: escort, intercept, and harry missiles (SS4 4.5.3.2.6)."""

from collections.abc import Iterator

from engine.advanced.air.defenses import SIGHTING
from engine.advanced.air.forces import ON_STATION, Plane, change_planes, planes
from engine.advanced.air.missions import INTERCEPTABLE, MOST_HUNTERS, RETURNED, airborne
from engine.advanced.air.package import MISSILE, InFlight, Package
from engine.advanced.strikes.air import MAY_STRIKE
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import INVARIANTS, Rules
from engine.core.view import View
from engine.options.air.common import AirNoted
from engine.options.air.counter_air.markers import CounterAir, holding, tidy, within
from engine.options.air.missile_hunting import HARRIED
from engine.options.air.strain import Strain, add_strain, relieve, strain_of
from engine.series.rolls import modifier
from engine.series.sequence import RECOVERED

RULES = Rules()
RULE = "SS4 4.5.3.2.6"

COUNTER_AIR_DUTY = Constant("counter-air-duty")
COUNTER_AIR_HELPERS = Constant("counter-air-helpers")
COUNTER_AIR_STRAIN = Constant("counter-air-strain")
COUNTER_AIR_CRUISE = Constant("counter-air-cruise")


def covers(view: View, station: str, place: str) -> bool:
    board = view.board
    offshore = board.kind(place) in ("inshore", "island") and station == board.box_in(board.zone(place), "at-sea")
    return offshore or within(view, station, place, view.const(COUNTER_AIR_DUTY))


@RULES.on(ON_STATION)
def near_their_markers(view: View, place: str, aloft: list[Plane]) -> list[Plane]:
    """A fighter that an umpire has put up without a marker goes anywhere."""
    return [plane for plane in aloft if not (marker := holding(view, plane.id)) or covers(view, marker.place, place)]


@RULES.on(MAY_STRIKE)
def two_escorts(view: View, package: Package) -> None:
    if len(package.escorts) > (most := view.const(COUNTER_AIR_HELPERS)):
        raise Illegal(f"At most {most} fighters escort a mission", RULE)


@RULES.on(MOST_HUNTERS)
def two_interceptors(view: View, package: Package, most: int) -> int:
    return min(most, view.const(COUNTER_AIR_HELPERS))


@RULES.on(SIGHTING)
def always_early(view: View, package: Package, seen: str) -> str:
    return "ED" if seen and package.task in ("strike", "support") else seen


def spoils_aim(view: View, package: Package) -> bool:
    """Return whether fighters would spoil a mission's aim. With SS4 4.1.2 they fire at a cruise missile instead."""
    return package.task == "cruise" and view.option("ss4-4.1.2") is None and bool(view.get(CounterAir).markers)


@RULES.on(INTERCEPTABLE)
def seen_or_not(view: View, sighting: tuple[Package, str], so_far: bool) -> bool:
    return so_far or spoils_aim(view, sighting[0])


@RULES.on(HARRIED)
def spoil_its_aim(game: Game, id: str, so_far: bool) -> bool:
    if not spoils_aim(game, package := airborne(game)):
        return so_far
    burden = modifier(game, COUNTER_AIR_CRUISE, "harried by a fighter", RULE)
    game.put(InFlight(package.burdened(MISSILE, burden)))
    game.tell(AirNoted(f"{id} harries the cruise missile: {burden.amount:+} to its strike", RULE))
    change_planes(game, [id], box="flown")
    back_on_patrol(game, (id,))
    return True


@RULES.on(RETURNED)
def back_on_patrol(game: Game, ids: tuple[str, ...]) -> None:
    """Going back is never worse than the Flown Box, so each does while it may."""
    for id in ids:
        if planes(game)[id].box == "flown" and (marker := holding(game, id)):
            if strain_of(game, id) < game.const(COUNTER_AIR_STRAIN):
                change_planes(game, [id], box="superiority")
                add_strain(game, id, 1)
                game.tell(AirNoted(f"{id} is back in {marker.label}, at +{strain_of(game, id)} in air combat", RULE))
            else:
                game.tell(AirNoted(f"{id} leaves {marker.label} for the Flown Box", RULE))
    relieve(game, (id for id in ids if planes(game)[id].box != "superiority"))
    tidy(game)


@RULES.on(RECOVERED)
def markers_come_off(game: Game, _: None) -> None:
    game.put(CounterAir())
    game.put(Strain())


@RULES.on(INVARIANTS)
def each_in_one_marker(view: View, _: None) -> Iterator[str]:
    ids = [id for marker in view.get(CounterAir).markers for id in marker.aircraft]
    yield from (f"{id} is in two counter-air markers" for id in dict.fromkeys(ids) if ids.count(id) > 1)
