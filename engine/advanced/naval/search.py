"""Naval detection (SR 17.0, GSR 5.5.6)."""

from collections.abc import Iterator
from typing import Literal

from engine.advanced.nations import power_level
from engine.advanced.naval.events import ShipsSought
from engine.advanced.state import AREA_DETECTED, AWACS, DETECTED
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules
from engine.core.view import View
from engine.iran.state import PERSIAN_GULF
from engine.series.air.points import air_level
from engine.series.naval.control import ships, warships
from engine.series.rolls import modifier, weather_modifier
from engine.series.territory import Presence

RULES = Rules(rank=200)
RULE = "SR 17.0"
SEARCH_MODIFIERS: Modifiers[Presence] = Modifiers()

SEARCH_ROLL = Constants("search-{}", ("point", "area"))
SEARCH_WEATHER = Constants("search-{}", ("overcast", "storm"))
SEARCH_AIR = Constant("search-air")
SEARCH_SHIP = Constant("search-ship")
SEARCH_CARRIER = Constant("search-carrier")
SEARCH_RESTRICTED = Constant("search-restricted")


@RULES.on(SEARCH_MODIFIERS)
def naval_detection_chart(view: View, search: Presence) -> Iterator[Modifier]:
    place = search.place
    yield weather_modifier(view, SEARCH_WEATHER, RULE)
    yield Modifier(-view.track(AWACS, search.side), "AWACS advantage", RULE)
    yield modifier(view, SEARCH_AIR, "holding the air", RULE, air_level(view, search.side) != "contested")
    for ship in warships(view):
        if ship.side == search.side and ship.at == place:
            carrier = ship.counter.kind == "cvn" and ship.counter.nation == "US"
            yield modifier(view, SEARCH_CARRIER if carrier else SEARCH_SHIP, ship.name, RULE)
    yield modifier(view, SEARCH_RESTRICTED, "Restricted Waters", "GSR 5.5.6", view.board.zone(place) == PERSIAN_GULF)


def search_result(view: View, total: int) -> Literal["point", "area", ""]:
    return (
        "point"
        if total <= view.const(SEARCH_ROLL["point"])
        else "area"
        if total <= view.const(SEARCH_ROLL["area"])
        else ""
    )


@RULES.step("naval-detection")
def naval_detection(game: Game, _: str) -> None:
    """Iran alone has nothing that could reach the Indian Ocean, and does not look there."""
    game.unmark_all(AREA_DETECTED)
    for ship in ships(game):
        game.change(ship.id, marks=tuple(mark for mark in ship.marks if mark != DETECTED))
    for side in game.scenario.sides:
        hunted = [ship for ship in ships(game) if game.hostile(side, ship.side)]
        for place in dict.fromkeys(ship.at for ship in hunted):
            if side == game.allied or game.board.zone(place) or power_level(game) >= 2:
                ids = tuple(ship.id for ship in hunted if ship.at == place)
                roll = game.roll(SEARCH_MODIFIERS(game, Presence(side, place)))
                result = search_result(game, roll.total)
                game.tell(ShipsSought(side, place, ids, roll, result))
                game.mark(ids if result else (), DETECTED if result == "point" else AREA_DETECTED)
