"""Ships that are driven from their waters by the enemy or by a storm (SR 7.2.3, 8.5.6.5)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Trigger, Value, Verdict, allowed
from engine.core.state import Corner, Decision, Waiting
from engine.core.view import Unit, View
from engine.series.casualties import eliminate
from engine.series.events import Placed
from engine.series.naval.control import SEA_CONTROL_GAINED, enemy_ships, enemy_waters, friendly_waters, ships
from engine.series.naval.levels import change_level
from engine.series.naval.ships import harbours, require_berth
from engine.series.naval.voyages import course, sea_box
from engine.series.orders import Sail
from engine.series.reinforcements import ALLOCATED, AREAS, Area
from engine.series.state import Weather
from engine.series.territory import ENTERED, Presence, relocate
from engine.series.weather import WEATHER_CHANGED

RULES = Rules(rank=235)
RULE = "SR 7.2.3"
STORM_RULE = "SR 8.5.6.5"

SHIP_RETREAT_DISTANCE = Constant("ship-retreat-distance")
SHIP_RETURNS_AFTER = Constant("ship-returns-after")

# Whether a ship that had nowhere to retreat comes back as a reinforcement.
SHIP_RETURNS: Value[Unit, bool] = Value()
# Whether a ship that is due back does come.
COMES_BACK: Verdict[Unit, bool] = Verdict()
# Whether ships can stay in waters that have been lost, and one that does (SR 17.4.1).
MAY_STAY: Value[None, bool] = Value()
STAYED: Trigger[Unit] = Trigger()
SHIPS_RETREATED: Trigger[tuple[str, ...]] = Trigger()


@dataclass(frozen=True, slots=True)
class NavalRetreat(Decision):
    """These ships must leave the places where they are, with `sail`. If they `may_stay`, `done` keeps them there."""

    tag = "naval-retreat"
    units: tuple[str, ...]
    storm: bool = False
    may_stay: bool = False


@dataclass(frozen=True, slots=True)
class Refits(Corner):
    """`due` has the turn in which each ship that could not retreat comes back."""

    tag = "refits"
    due: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ShipDueBack(Event):
    tag = "ship-due-back"
    ship: str
    turn: int
    rule: str = RULE


def refuges(view: View, ship: Unit) -> Iterator[str]:
    """Yield the places that a ship may retreat to: boxes, then ports, then sea hexes from the nearest."""
    board = view.board
    zone = board.zone(ship.at)
    boxes = board.boxes[ship.at].adjacent if ship.at in board.boxes else (sea_box(board, ship.at),)
    yield from (box for box in boxes if not enemy_waters(view, ship.side, box))
    if board.kind(ship.at) == "at-sea":
        return
    yield from (port for port in harbours(view, ship) if board.zone(port) == zone and port != ship.at)
    others = (box.zone for box in board.boxes_of("inshore") if box.zone != zone and ship.at in board.hexes)
    enemies = [enemy.at for enemy in enemy_ships(view, ship.side) if enemy.at in board.hexes]
    least = view.const(SHIP_RETREAT_DISTANCE)
    hexes = [hex for each in (zone, *others) for hex in board.waters(each)]
    if ship.at in board.hexes:
        hexes.sort(key=lambda hex: board.distance(ship.at, hex))
    for hex in hexes:
        if all(board.distance(hex, at) >= least for at in enemies) and allowed(require_berth, view, ship, hex):
            yield hex


def ways_out(view: View, decision: NavalRetreat, ship: Unit) -> Iterable[str]:
    return shelters(view, ship) if decision.storm else refuges(view, ship)


def _driven_out(game: Game, ship: Unit) -> None:
    if not game.scenario.advanced and ship.at in game.board.boxes:
        change_level(game, ship.side, -1, f"the retreat of {ship.name}")


def _retreat(game: Game, fleet: Sequence[Unit], to: str) -> None:
    """A retreat makes no roll, and mines do not hinder it."""
    relocate(game, [ship.id for ship in fleet], (fleet[0].at, to), "retreat", rule=RULE)
    for ship in fleet:
        _driven_out(game, ship)
    SHIPS_RETREATED(game, tuple(ship.id for ship in fleet))


def _founder(game: Game, ship: Unit, why: str, rule: str) -> None:
    for unit in (*game.at(ship.id), ship):
        eliminate(game, unit.id, why, rule)


def _trap(game: Game, ship: Unit) -> None:
    _founder(game, ship, "nowhere to retreat", RULE)
    _driven_out(game, ship)
    send_for_refit(game, ship, RULE)


def send_for_refit(game: Game, ship: Unit, rule: str) -> None:
    """Have a ship that is lost come back as a reinforcement, if it is one that does."""
    if SHIP_RETURNS(game, ship, ship.counter.warship):
        turn = game.turn + game.const(SHIP_RETURNS_AFTER)
        game.put(Refits({**game.get(Refits).due, ship.id: turn}))
        game.tell(ShipDueBack(ship.id, turn, rule))


def _must_retreat(game: Game, beaten: Iterable[Unit], may_stay: bool = False) -> None:
    """Each side is asked once, about all of its ships that have more than one way to go."""
    undecided: dict[str, list[str]] = {}
    for ids in stacks(beaten):
        fleet = game.pick(ids)
        ways = list(islice(refuges(game, fleet[0]), 2))
        if not ways:
            for ship in fleet:
                (STAYED if may_stay else _trap)(game, ship)
        elif len(ways) == 1 and not may_stay and (len(fleet) == 1 or game.board.kind(ways[0]) != "sea"):
            _retreat(game, fleet, ways[0])
        else:
            undecided.setdefault(fleet[0].side, []).extend(ids)
    for side, choosing in undecided.items():
        if Waiting((decision := NavalRetreat(side, tuple(choosing), may_stay=may_stay),)) not in game.agenda:
            game.ask(decision)


def stacks(fleet: Iterable[Unit]) -> list[tuple[str, ...]]:
    """Return the ships in groups that are of one side and in one place."""
    found: dict[tuple[str, str], tuple[str, ...]] = {}
    for ship in fleet:
        found[ship.side, ship.at] = (*found.get((ship.side, ship.at), ()), ship.id)
    return list(found.values())


@RULES.on(SEA_CONTROL_GAINED)
def lose_the_box(game: Game, box: str) -> None:
    """An Inshore Box takes its sea hexes with it (SR 7.2)."""
    afloat = (ship for ship in ships(game) if game.board.kind(ship.at) != "land")
    beaten = (s for s in afloat if sea_box(game.board, s.at) == box and enemy_waters(game, s.side, box))
    _must_retreat(game, beaten, MAY_STAY(game, None, False))


@RULES.on(ENTERED)
def lose_the_port(game: Game, presence: Presence) -> None:
    moored = (u for u in game.at(presence.place) if u.counter.ship and game.hostile(presence.side, u.side))
    _must_retreat(game, moored)


@RULES.answer(NavalRetreat, Sail)
class ChooseRefuge(Answer[NavalRetreat, Sail]):
    def check(self, view: View, decision: NavalRetreat, order: Sail) -> None:
        fleet = view.own(decision.side, order.units)
        for ship in fleet:
            if ship.id not in decision.units:
                raise Illegal(f"{ship.name} is not retreating now", RULE, f"Name {listed(decision.units, 'and')}.")
            if ship.at != fleet[0].at:
                raise Illegal("Ships that retreat together must start together", RULE, "Give each place its own order.")
        if order.to not in ways_out(view, decision, fleet[0]):
            advice = f"Choose {listed(islice(ways_out(view, decision, fleet[0]), 4))}, for instance."
            rule = STORM_RULE if decision.storm else RULE
            raise Illegal(f"{fleet[0].name} can't retreat to {view.name(order.to)}", rule, advice)
        if order.escorts or (len(fleet) > 1 and view.board.kind(order.to) == "sea"):
            raise Illegal("A sea hex holds one ship", "SR 7.3.5", "Give each ship its own order.")

    def apply(self, game: Game, decision: NavalRetreat, order: Sail) -> None:
        game.close(decision)
        rest = game.pick(id for id in decision.units if id not in order.units)
        if decision.storm:
            _shelter(game, order.units, order.to)
            _must_shelter(game, rest)
        else:
            _retreat(game, game.pick(order.units), order.to)
            _must_retreat(game, rest, decision.may_stay)

    def offer(self, view: View, decision: NavalRetreat, draft: Draft, slot: str) -> Iterable[str]:
        chosen = view.pick(draft.all("units"))
        if slot == "units":
            return [ship.id for ship in view.pick(decision.units) if not chosen or ship.at == chosen[0].at]
        return ways_out(view, decision, chosen[0]) if slot == "to" else ()


@RULES.on(ALLOCATED)
def come_back(game: Game, _: None) -> None:
    for id, turn in game.get(Refits).due.items():
        if turn > game.turn:
            continue
        game.put(replace(game.get(Refits), due={ship: at for ship, at in game.get(Refits).due.items() if ship != id}))
        ship = game.units.get(id)
        places = AREAS(game, Area(ship, "standard")) if ship and not ship.in_play else ()
        if ship and places and COMES_BACK(game, ship, True):
            game.change(id, at=places[0])
            game.tell(Placed(ship.side, (id,), places[0]))


def shelters(view: View, ship: Unit) -> list[str]:
    """Return where a ship may ride out a storm: its zone's friendly At Sea Box and ports, or else the nearest other."""
    board = view.board
    boxes = [box.id for box in board.boxes_of("at-sea") if friendly_waters(view, ship.side, box.id)]
    if ship.at in boxes or board.kind(ship.at) in ("holding", "land"):
        return [ship.at]

    def how_far(place: str) -> tuple[bool, int, int]:
        hexes = board.distance(ship.at, place) if {ship.at, place} <= board.hexes.keys() else 0
        return place in board.hexes, len(course(board, ship.at, place)), hexes

    places = sorted((*boxes, *harbours(view, ship)), key=how_far)
    own = [place for place in places if board.zone(place) == board.zone(ship.at)]
    return own or [place for place in places if how_far(place) == how_far(places[0])]


def _shelter(game: Game, ids: Sequence[str], to: str) -> None:
    if (start := game.units[ids[0]].at) != to:
        relocate(game, ids, (start, to), "sail", "the storm", STORM_RULE)


def _must_shelter(game: Game, fleet: Iterable[Unit]) -> None:
    for ids in stacks(fleet):
        first = game.units[ids[0]]
        places = shelters(game, first)
        if not places:
            for ship in game.pick(ids):
                _founder(game, ship, "no shelter from the storm", STORM_RULE)
        elif len(places) == 1:
            _shelter(game, ids, places[0])
        else:
            game.ask(NavalRetreat(first.side, ids, storm=True))


@RULES.on(WEATHER_CHANGED)
def ride_out_the_storm(game: Game, now: Weather) -> None:
    if now == "storm":
        _must_shelter(game, ships(game))
