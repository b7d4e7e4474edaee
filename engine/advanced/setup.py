"""The Advanced scenarios' own rules (GSR 3.3, 17.6 to 17.9)."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from engine.advanced.air.forces import in_box, send
from engine.advanced.events import CarrierSpared
from engine.advanced.intervention import distracted
from engine.components.counters import Counter
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.view import Unit, View
from engine.iran.state import GULF_OF_OMAN, PERSIAN_GULF
from engine.series.events import Placed, Tested
from engine.series.naval.retreat import COMES_BACK
from engine.series.reinforcements import AREAS, Area, coming
from engine.series.rolls import roll_at_most
from engine.series.segments import MAY_MOVE, Departure
from engine.series.state import Coalition
from engine.series.weather import WEATHER_CHANGED, weather

RULES = Rules(rank=20)

DISTRACTION_CARRIERS = Constant("distraction-carriers")


@RULES.on(AREAS)
def either_gulf(view: View, area: Area) -> Iterator[str]:
    for zone in (PERSIAN_GULF, GULF_OF_OMAN) if area.name == "gulf-waters" else ():
        yield from (view.board.box_in(zone, kind) for kind in ("inshore", "at-sea"))
        yield from (hex for hex in view.board.waters(zone) if all(unit == area.unit for unit in view.at(hex)))


@RULES.on(MAY_MOVE)
def before_the_game(view: View, departure: Departure) -> None:
    if departure.segment == "pregame" and departure.manner in ("paradrop", "sail"):
        raise Illegal("Before the game no unit drops by parachute, and no warship sails", view.scenario.rule)


@RULES.step("opening-weather")
def opening_weather(game: Game, _: str) -> None:
    """The weather that Iran has chosen takes effect ahead of its moves and missiles, so ships run from a storm."""
    WEATHER_CHANGED(game, weather(game))


@RULES.step("carrier-roll")
def carrier_roll(game: Game, side: str) -> None:
    for id in coming(game, side):
        if most := game.fixed("carrier-roll", id):
            places = [game.board.box_in(zone, "at-sea") for zone in (PERSIAN_GULF, GULF_OF_OMAN)]
            results = (game.name(places[0]), game.name(places[1]))
            inside = roll_at_most(game, int(most), f"The station of {game.name(id)}", results, game.scenario.rule)
            game.add(id, places[not inside])
            game.tell(Placed(side, (id,), places[not inside]))


def _called_to_taiwan(game: Game, name: str) -> bool:
    roll = game.roll()
    even = roll.value % 2 == 0
    result = "even, so it goes to Taiwan" if even else "odd, so it stays with this war"
    game.tell(Tested(f"Diversion of {name}", roll, -1, result, "GSR 17.9"))
    return even


def _goes_to_taiwan(game: Game, counter: Counter, expected: Iterable[Counter] = ()) -> bool:
    """A carrier beyond the limit goes without a roll. Those that are `expected` count as if they were in play."""
    if not (distracted(game) and counter.ship and counter.nation == "US"):
        return False
    fleet = (*(unit.counter for unit in game.forces(game.allied)), *expected)
    carriers = sum(ship.kind == "cvn" and ship.nation == "US" for ship in fleet)
    if counter.kind == "cvn" and carriers >= game.const(DISTRACTION_CARRIERS):
        game.tell(CarrierSpared(counter.id))
        return True
    return _called_to_taiwan(game, counter.name)


@RULES.step("diversions")
def diversions(game: Game, side: str) -> None:
    """Marines whose AMPH is diverted come without it."""
    expected: list[Counter] = []
    for counter in (game.components.counters[id] for id in coming(game, side)):
        if _goes_to_taiwan(game, counter, expected):
            coalition = game.get(Coalition)
            game.put(replace(coalition, diverted=(*coalition.diverted, counter.id)))
        else:
            expected.append(counter)


@RULES.on(COMES_BACK)
def like_any_reinforcement(game: Game, ship: Unit, comes: bool) -> bool:
    return comes and not _goes_to_taiwan(game, ship.counter)


@RULES.step("divert-bombers")
def divert_bombers(game: Game, side: str) -> None:
    for plane in in_box(game, side, "ready") if distracted(game) else ():
        if plane.counter.range == "unlimited" and _called_to_taiwan(game, plane.id):
            send(game, [plane], "recovery", "committed to Taiwan", "GSR 17.9")
