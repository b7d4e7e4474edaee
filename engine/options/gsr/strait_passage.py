"""GSR 16.16: the way between the gulfs is through the Strait's own hexes, where the patrol boats are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from engine.advanced.naval.combat import exchange_of_fire
from engine.advanced.naval.orders import Gauntlet
from engine.advanced.naval.passage import vessels
from engine.advanced.naval.search import in_port, ship_detected
from engine.advanced.naval.sorties import BoatsStrike, sortied
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer
from engine.core.state import Step
from engine.core.view import View
from engine.iran.advice.strait import boat_sorties
from engine.iran.decisions import BoatSortie
from engine.iran.doctrine import sortie_by_boats
from engine.iran.orders import Sortie
from engine.iran.patrol_boats import boats
from engine.iran.state import coast_side
from engine.iran.strait import passes_the_strait, strait_hexes
from engine.options.common import advanced_war
from engine.players.advice import advises
from engine.players.doctrine.consulting import answers
from engine.series.casualties import survivors
from engine.series.naval.control import ships
from engine.series.naval.mines import minefields
from engine.series.naval.odds import VOYAGE_NOTES
from engine.series.naval.voyages import LEGS, ROUTE, Manner, Voyage, course, sea_box, stages
from engine.series.state import Seas
from engine.series.territory import relocate

RULE = "GSR 16.16"

OPTION = Option(
    "gsr-16.16",
    "Strait of Hormuz movement",
    "Ships and sea transport pass the Strait by its sea hexes, and patrol boats can sortie at ships as they move.",
    advanced_war,
    rank=240,
)


def _channel(view: View, side: str, start: str, zone: str, to: str) -> tuple[str, str]:
    """Return a sea hex on each side of the line, from that gulf: the pair with the fewest mines, then the nearest."""
    board = view.board
    barred = {ship.at for ship in ships(view) if view.hostile(side, ship.side)}
    pairs = [
        pair
        for pair, features in board.hexsides.items()
        if "strait" in features and board.zone(pair[0]) == zone
        if all(board.kind(hex) == "sea" and hex not in barred for hex in pair)
    ]
    if not pairs:
        raise Illegal("Enemy ships bar the Strait", RULE)
    mined = minefields(board, view.get(Seas).mines)

    def cost(pair: tuple[str, str]) -> tuple[int, int]:
        density = sum(mined.get(hex, 0) for hex in pair if hex not in (start, to))
        ends = zip((start, to), pair, strict=True)
        return density, sum(board.distance(end, hex) for end, hex in ends if end in board.hexes)

    return min(sorted(pairs), key=cost)


@OPTION.rules.on(ROUTE)
def through_the_narrows(view: View, _: None, voyage: Voyage) -> Voyage:
    if not passes_the_strait(view, voyage):
        return voyage
    board = view.board
    start = view.place_of(view.units[voyage.units[0]])
    here, there = dict.fromkeys(filter(None, map(board.zone, voyage.waters)))
    out = course(board, start, board.box_in(here, "inshore"))
    home = course(board, board.box_in(there, "inshore"), voyage.to)
    # From a hex it is already past its Inshore Box, and to one it stops short of the other.
    before = () if start in board.hexes else out[1:] if start == out[0] else out
    after = () if voyage.to in board.hexes else home
    places = dict.fromkeys((*before, *_channel(view, voyage.side, start, here, voyage.to), *after, voyage.to))
    via = tuple(place for place in places if place != start)
    return replace(voyage, waters=(*out, *home), entered=(*before, *after), via=via)


@dataclass(frozen=True, slots=True)
class OpportunitySortie(BoatSortie):
    """The side may strike one of these ships as they go by. It answers with `sortie` or `done`."""

    tag = "opportunity-sortie"
    units: tuple[str, ...]


OPTION.rules.may_decline(OpportunitySortie)


def exposed(view: View, voyage: Voyage, places: Sequence[str]) -> list[str]:
    """Return where each gulf's boats could still meet ships that go by these places. The Strait comes first."""
    fleet = vessels(view, voyage)
    if voyage.side != view.allied or not fleet:
        return []
    narrows = strait_hexes(view)
    found: dict[str, str] = {}
    for place in (fleet[0].at, *places):
        zone = view.board.zone(place)
        able = view.board.kind(place) in ("inshore", "sea") and boats(view, zone)
        if able and not sortied(view, zone) and found.get(zone) not in narrows:
            found[zone] = place
    return list(found.values())


@OPTION.rules.inner_step
@dataclass(frozen=True, slots=True)
class Leg(Step):
    """Those of the units that are still at `start`, and have not sunk or retreated, go by this `path`."""

    tag = "leg"
    units: tuple[str, ...]
    path: tuple[str, ...]
    exposed: bool
    start: str = ""
    manner: Manner = "sail"
    why: str = ""

    def run(self, game: Game) -> None:
        if (afloat := self._sail(game)) and self.exposed:
            game.ask(OpportunitySortie(coast_side(game), afloat))

    def skip(self, game: Game) -> None:
        self._sail(game)

    def _sail(self, game: Game) -> tuple[str, ...]:
        fleet = survivors(game, filter(game.units.__contains__, self.units))
        afloat = tuple(unit.id for unit in fleet if self.start in ("", game.place_of(unit)))
        if afloat and self.path:
            relocate(game, afloat, (game.units[afloat[0]].at, *self.path), self.manner, self.why)
        return afloat


def _to_each_stop(view: View, voyage: Voyage, places: Sequence[str], stops: Sequence[str]) -> Iterator[Leg]:
    fleet = tuple(ship.id for ship in vessels(view, voyage))
    route = (view.units[fleet[0]].at, *places)
    here = 0
    for stop in map(route.index, stops):
        yield Leg(fleet, route[here + 1 : stop + 1], True, route[here])
        here = stop


@OPTION.rules.on(LEGS)
def past_the_boats(view: View, voyage: Voyage) -> Iterator[Step]:
    places = voyage.places
    if not (stops := exposed(view, voyage, places)):
        return
    if voyage.berths:
        start = view.units[voyage.units[0]].at
        yield from (Leg((id,), (berth,), False, start) for id, berth in zip(voyage.units, voyage.berths, strict=True))
        yield Leg(voyage.units, (), True)
        return
    yield from _to_each_stop(view, voyage, places, stops)
    rest = places[places.index(stops[-1]) + 1 :] if stops[-1] in places else places
    yield Leg(voyage.units, rest, False, stops[-1], voyage.manner)


@OPTION.rules.answer(Gauntlet, Done)
class TurnBack(Answer[Gauntlet, Done]):
    """The boats can still sortie at ships that turn back, wherever those had got to before the roll."""

    def apply(self, game: Game, decision: Gauntlet, order: Done) -> None:
        game.close(decision)
        voyage = decision.voyage
        fleet = vessels(game, voyage)
        behind = [place for stage in stages(game, voyage)[: voyage.passed - 1] for place in stage.places]
        stops = exposed(game, voyage, behind)
        if not stops or not any(ship_detected(game, ship) and not in_port(game, ship) for ship in fleet):
            return
        if stops[-1] != fleet[0].at:
            game.push(Leg(tuple(ship.id for ship in fleet), (fleet[0].at,), False, stops[-1], why="turned back"))
        game.push(*_to_each_stop(game, voyage, behind, stops))


@OPTION.rules.answer(OpportunitySortie, Sortie)
class StrikeInPassing(BoatsStrike):
    def check(self, view: View, decision: BoatSortie, order: Sortie) -> None:
        if order.ship not in _passing(decision):
            raise Illegal(f"{view.name(order.ship)} is not one of the ships under way", "GSR 16.16.1")
        super().check(view, decision, order)

    def apply(self, game: Game, decision: BoatSortie, order: Sortie) -> None:
        game.close(decision)
        game.push(*exchange_of_fire(sea_box(game.board, game.units[order.ship].at)))
        super().apply(game, decision, order)

    def offer(self, view: View, decision: BoatSortie, draft: Draft, slot: str) -> Iterable[str]:
        return _passing(decision)


def _passing(decision: BoatSortie) -> tuple[str, ...]:
    assert isinstance(decision, OpportunitySortie)
    return decision.units


@OPTION.rules.on(VOYAGE_NOTES)
def the_way_through(view: View, voyage: Voyage) -> Iterator[str]:
    if voyage.via:
        yield f"It goes by {', '.join(map(view.name, voyage.via))} (GSR 16.16)."
    if places := exposed(view, voyage, voyage.places):
        yield f"Patrol boats can sortie against it at {' and '.join(map(view.name, places))} (GSR 16.16.1)."


advises(OpportunitySortie)(boat_sorties)
answers(OpportunitySortie, "sorties")(sortie_by_boats)
