"""Naval detection (SR 17.1.2). A ship's mark is DETECTED for point detection, and AREA_DETECTED for area detection."""

from collections.abc import Iterable, Iterator
from typing import Literal

from engine.advanced.naval.events import ShipsSought, ShipsSpotted
from engine.advanced.state import AREA_DETECTED, AWACS, DETECTED
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier, net
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules
from engine.core.state import Run, Step
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.air.points import air_level
from engine.series.ground.attack import BATTLE_STEPS, battle
from engine.series.naval.control import ships, warships
from engine.series.naval.retreat import SHIPS_RETREATED
from engine.series.naval.voyages import PUTTING_TO_SEA, Voyage, sea_box
from engine.series.rolls import modifier, weather_modifier
from engine.series.segments import MOVEMENT_ENDED
from engine.series.state import Battle
from engine.series.territory import RELOCATED, Presence

RULES = Rules(rank=200)
RULE = "SR 17.1.2"
Sighting = Literal["point", "area", ""]
SIGHTING_MARKS = {"point": DETECTED, "area": AREA_DETECTED}
SEARCH_MODIFIERS: Modifiers[Presence] = Modifiers()

SEARCH_ROLL = Constants("search-{}", ("point", "area"))
SEARCH_WEATHER = Constants("search-{}", ("overcast", "storm"))
SEARCH_AIR = Constant("search-air")
SEARCH_SHIP = Constant("search-ship")
SEARCH_CARRIER = Constant("search-carrier")
# By At Sea Box and the searching side's camp, as in `search-in-gulf-sea-allied`.
SEARCH_WATERS: Constants[str] = Constants("search-in-{}")
PUT_TO_SEA = Limits[str]("segment", "{} put to sea")


def in_port(view: View, ship: Unit) -> bool:
    return view.board.kind(ship.at) in ("holding", "land")


def ship_detected(view: View, ship: Unit) -> bool:
    """A ship in port is always area detected."""
    return DETECTED in ship.marks or AREA_DETECTED in ship.marks or in_port(view, ship)


def waters_modifier(view: View, side: str, place: str) -> int:
    """Return what an At Sea Box prints for a side's searches. It holds for its Inshore Box and sea hexes too."""
    box = view.board.box_in(view.board.zone(place), "at-sea") or place
    constant = SEARCH_WATERS[f"{box}-{view.camp(side)}"]
    return view.const(constant) if constant in view.components.constants else 0


@RULES.on(SEARCH_MODIFIERS)
def naval_detection_chart(view: View, search: Presence) -> Iterator[Modifier]:
    """An Inshore Box and its sea hexes are one location."""
    location = sea_box(view.board, search.place)
    yield weather_modifier(view, SEARCH_WEATHER, RULE)
    yield Modifier(-view.track(AWACS, search.side), "AWACS advantage", RULE)
    yield modifier(view, SEARCH_AIR, "holding the air", RULE, air_level(view, search.side) != "contested")
    for ship in warships(view):
        if ship.side == search.side and not in_port(view, ship) and sea_box(view.board, ship.at) == location:
            carrier = ship.counter.kind == "cvn" and ship.counter.nation == "US"
            yield modifier(view, SEARCH_CARRIER if carrier else SEARCH_SHIP, ship.name, RULE)
    yield Modifier(waters_modifier(view, search.side, search.place), "these waters", RULE)


def search_result(view: View, total: int) -> Sighting:
    if total <= view.const(SEARCH_ROLL["point"]):
        return "point"
    return "area" if total <= view.const(SEARCH_ROLL["area"]) else ""


def set_sighting(game: Game, id: str, sighting: Sighting) -> None:
    game.unmark(id, DETECTED, AREA_DETECTED)
    if sighting:
        game.mark([id], SIGHTING_MARKS[sighting])


def search_for(game: Game, fleet: Iterable[Unit]) -> None:
    """Roll for each ship at sea. The result replaces its marker, and a failure removes it (SR 17.1.2.1).

    Where a ship has two enemies, the one with the better chance rolls.
    """
    for ship in [ship for ship in fleet if ship.in_play and not in_port(game, ship)]:
        searchers = [side for side in game.scenario.sides if game.hostile(side, ship.side)]
        chances = {side: SEARCH_MODIFIERS(game, Presence(side, ship.at)) for side in searchers}
        if chances:
            side = min(chances, key=lambda each: net(chances[each]))
            roll = game.roll(chances[side])
            result = search_result(game, roll.total)
            game.tell(ShipsSought(side, ship.at, (ship.id,), roll, result))
            set_sighting(game, ship.id, result)


@RULES.step("naval-detection")
def naval_detection(game: Game, _: str) -> None:
    """The sequence card leaves out the first turn, for which the roll before the game stands."""
    if game.turn != 1:
        search_for(game, ships(game))


@RULES.on(PUTTING_TO_SEA)
def note_the_attempt(game: Game, voyage: Voyage) -> None:
    for unit in game.pick(voyage.units):
        limits.spend(game, PUT_TO_SEA[unit.at if unit.at in game.units else unit.id])


@RULES.on(MOVEMENT_ENDED)
def after_movement(game: Game, side: str) -> None:
    """Every ship that moved or tried to is rolled for as the segment ends."""
    search_for(game, (ship for ship in ships(game) if limits.used(game, PUT_TO_SEA[ship.id])))


@RULES.on(SHIPS_RETREATED)
def after_a_retreat(game: Game, ids: tuple[str, ...]) -> None:
    search_for(game, game.pick(ids))


@RULES.on(RELOCATED)
def no_more_than_area_in_port(game: Game, presence: Presence) -> None:
    for unit in game.pick(presence.units):
        if unit.counter.ship and in_port(game, unit):
            set_sighting(game, unit.id, "")


def give_away(game: Game, ids: Iterable[str], sighting: Literal["point", "area"], why: str) -> None:
    """Mark ships that have fired, unless they are already as well detected."""
    known = {DETECTED, SIGHTING_MARKS[sighting]}
    spotted = tuple(ship.id for ship in game.pick(ids) if ship.in_play and known.isdisjoint(ship.marks))
    for id in spotted:
        set_sighting(game, id, sighting)
    if spotted:
        game.tell(ShipsSpotted(spotted, sighting, why))


@RULES.on(BATTLE_STEPS)
def gunfire_is_seen(view: View, fought: Battle, steps: list[Step]) -> list[Step]:
    at = steps.index(Run("combat-roll"))
    return [*steps[:at], Run("spot-gunfire"), *steps[at:]] if ships(view) else steps


@RULES.step("spot-gunfire")
def spot_gunfire(game: Game, _: str) -> None:
    fought = battle(game)
    helpers = (*fought.attacker.support, *fought.defender.support)
    give_away(game, (ship.id for ship in ships(game) if ship.id in helpers), "area", "giving support")
