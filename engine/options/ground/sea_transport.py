"""SS4 4.10: what the Allies send by sea sails in transports, which stop, are found and are sunk as other ships are."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from engine.advanced.air.umbrella import GUARDIAN, NAVAL_AAA, naval_row
from engine.advanced.naval.passage import UNDER_FIRE, vessels
from engine.advanced.naval.search import PUT_TO_SEA
from engine.components.vocabulary import Limits
from engine.core.choices import owed
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order, Word
from engine.core.ruleset import allowed
from engine.core.state import Run
from engine.core.view import Unit, View
from engine.iran.transport import sea_transport
from engine.options.common import any_game
from engine.series import limits, segments
from engine.series.advice import FIRST_SAILINGS
from engine.series.beachheads import has_beachhead
from engine.series.decisions import Movement
from engine.series.events import Placed
from engine.series.ground.advice.aims import aims_of, trek
from engine.series.ground.movement import companions
from engine.series.ground.stacking import TRANSPORT_CAPACITY
from engine.series.limits import LIMITED, Journey, TransportLimit, bulk, require_within_limits
from engine.series.naval.control import warships
from engine.series.naval.odds import SEA_TRANSPORT
from engine.series.naval.ports import harbors
from engine.series.naval.ships import ShipMove, farthest
from engine.series.naval.transport import (
    UNDER_WAY,
    SeaTransport,
    dispatch,
    require_beachhead,
    require_helicopter_in_port,
    require_landing,
    require_port,
    shipping,
)
from engine.series.naval.voyages import MAY_SAIL_ON, PUTTING_TO_SEA, Voyage, plot, put_to_sea
from engine.series.orders import Sail, Ship
from engine.series.state import MOVED
from engine.series.territory import RELOCATED, Presence, relocate, settle_clearing_markers
from engine.series.weather import forbid_in_storm

OPTION = Option(
    "ss4-4.10",
    "Sea transport on the display",
    "Allied units go by sea in transports, a leg at a time, and can be escorted, found and sunk on the way.",
    any_game,
    group="sea",
    paid_to="",
    rank=660,
)
RULE = "SS4 4.10"

SAILED = Limits[str]("segment", "sailed {}")


def transport_of(view: View, unit: Unit) -> Unit | None:
    ship = view.units.get(unit.at)
    return ship if ship and ship.counter.kind == "transport" else None


def loads(view: View, units: Iterable[Unit]) -> list[list[Unit]]:
    """Make a load for each transport. A unit too large for any has one to itself, and is refused elsewhere."""
    holds: list[list[Unit]] = []
    for unit in sorted(units, key=lambda unit: -bulk(view, unit)):
        room = view.const(TRANSPORT_CAPACITY) - bulk(view, unit)
        if hold := next((hold for hold in holds if sum(bulk(view, other) for other in hold) <= room), None):
            hold.append(unit)
        else:
            holds.append([unit])
    return holds


def _spare(view: View) -> list[str]:
    counters = view.components.counters.values()
    ids = (counter.id for counter in counters if counter.kind == "transport")
    return [id for id in ids if id not in view.units or not view.units[id].in_play]


def passage(view: View, side: str, order: Ship) -> Voyage:
    """Return this segment's part of the voyage, which goes as far as a ship could (SR 8.5.6.4)."""
    units = view.pick(order.units)
    stop = farthest(view, shipping(view, side, order).places)
    if transport_of(view, units[0]) and stop not in harbors(view, side):
        return plot(view, side, tuple(dict.fromkeys(unit.at for unit in units)), "sail", stop)
    return shipping(view, side, replace(order, to=stop))


@OPTION.rules.answer(Movement, Ship)
class ByTransport(SeaTransport):
    """Iran's coasters never put out to sea (GSR 6.2.5), and go as they always do."""

    def check(self, view: View, decision: Movement, order: Ship) -> None:
        side = decision.side
        units = view.own(side, order.units)
        if side != view.allied or (
            units[0].at in harbors(view, side) and passage(view, side, order).to in harbors(view, side)
        ):
            super().check(view, decision, order)
            return
        if any(unit.counter.ship or view.place_of(unit) != view.place_of(units[0]) for unit in units):
            raise Illegal("Name the units that are carried, all from one place", RULE, "'sail' moves the ships.")
        if order.to not in harbors(view, side) and view.board.kind(order.to) not in ("at-sea", "inshore"):
            raise Illegal(f"{view.name(order.to)} is not a friendly port, a beachhead or a sea box", RULE)
        for unit in units:
            segments.require_may_go(view, decision, unit, "sealift", order.to)
            if unit.at not in harbors(view, side) and not transport_of(view, unit):
                raise Illegal(f"{unit.name} is not in a friendly port, nor aboard a transport", "SR 8.5.7")
        if len({unit.at in view.units for unit in units}) > 1:
            raise Illegal("Units that are shipped together must start together", "SR 8.5.7")
        voyage = passage(view, side, order)
        if not transport_of(view, units[0]):
            _require_shipping(view, units, voyage)
        elif voyage.manner == "sail":
            ShipMove().check(view, decision, Sail(voyage.units, voyage.to))
        else:
            _require_landing(view, units, voyage)

    def apply(self, game: Game, decision: Movement, order: Ship) -> None:
        if decision.side != game.allied:
            super().apply(game, decision, order)
            return
        units = game.pick(order.units)
        voyage = passage(game, decision.side, order)
        carriers = [unit.at for unit in units if unit.at in game.units]
        game.mark((*order.units, *carriers), MOVED)
        game.push(Run("muster-transports"))
        if voyage.manner == "sealift":
            dispatch(game, units, voyage)
        else:
            put_to_sea(game, voyage)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        usual = list(super().offer(view, decision, draft, slot))
        if decision.side != view.allied:
            return usual
        if slot == "to":
            return [*usual, *(box.id for kind in ("inshore", "at-sea") for box in view.board.boxes_of(kind))]
        aboard = (u for u in companions(view, decision.side, view.pick(draft.all("units"))) if transport_of(view, u))
        return [*usual, *(unit.id for unit in segments.free_to_move(view, decision, "sealift", aboard))]


def _require_shipping(view: View, units: Sequence[Unit], voyage: Voyage) -> None:
    forbid_in_storm(view, "sea transport")
    for unit in units:
        if unit.counter.helicopter:
            require_helicopter_in_port(view, unit)
        elif not has_beachhead(view, unit.side, unit.at):
            require_port(view, unit.side, unit.at)
        elif not allowed(require_port, view, unit.side, unit.at):
            require_beachhead(view, unit, unit.at)
    require_within_limits(view, units, "sealift", voyage.to)
    if large := next((unit for unit in units if bulk(view, unit) > view.const(TRANSPORT_CAPACITY)), None):
        raise Illegal(f"{large.name} is too large for a transport", RULE)
    if len(loads(view, units)) > len(_spare(view)):
        raise Illegal("Too many transports are at sea already", RULE, "Land what some of them carry first.")


def _require_landing(view: View, units: Sequence[Unit], voyage: Voyage) -> None:
    if (voyage.entered or voyage.via) and any(other not in units for unit in units for other in view.at(unit.at)):
        raise Illegal("All that a transport carries sails together", RULE)
    require_landing(view, units, voyage.to, voyage.quay)


@OPTION.rules.on(UNDER_WAY)
def aboard_a_transport(view: View, unit: Unit, under_way: bool) -> bool:
    return under_way or transport_of(view, unit) is not None


@OPTION.rules.on(LIMITED)
def counted_once(view: View, journey: Journey, usual: tuple[TransportLimit, ...]) -> tuple[TransportLimit, ...]:
    """The side's allowance is used when a unit goes aboard, and the port's when it lands."""
    shipped = sea_transport(view, journey.unit.side) if transport_of(view, journey.unit) else None
    return tuple(limit for limit in usual if limit != shipped)


@OPTION.rules.on(segments.MAY_MOVE)
def only_through_a_port(view: View, departure: segments.Departure) -> None:
    unit = departure.unit
    if not (ship := transport_of(view, unit)):
        return
    if departure.manner != "sealift":
        raise Illegal(f"{unit.name} leaves its transport only at a port or beachhead", RULE, "Use 'ship'.")
    if limits.used(view, SAILED[ship.id]):
        raise Illegal(f"{ship.name} has already moved in this segment", "SR 8.5.1")


@OPTION.rules.on(PUTTING_TO_SEA)
def under_way(game: Game, voyage: Voyage) -> None:
    """A transport that lands only a part of its load can land the rest."""
    for unit in game.pick(voyage.units):
        if unit.counter.kind == "transport":
            limits.spend(game, SAILED[unit.id])


@OPTION.rules.on(GUARDIAN)
def escorted(view: View, _: None, ship: Unit) -> Unit:
    escorts = (other for other in warships(view) if (other.side, other.at) == (ship.side, ship.at))
    if ship.counter.warship:
        return ship
    return max(escorts, key=lambda other: view.const(NAVAL_AAA[naval_row(other)]), default=ship)


@OPTION.rules.on(MAY_SAIL_ON)
def as_ships_do(view: View, voyage: Voyage, usual: bool) -> bool:
    return usual or (view.scenario.advanced and voyage.side == view.allied)


def _load(game: Game, units: Sequence[Unit]) -> tuple[str, ...]:
    """Put units that are together aboard transports in the same place, and return the transports."""
    holds = dict(zip(_spare(game), loads(game, units), strict=False))
    for id, hold in holds.items():
        game.add(id, units[0].at)
        game.mark([id], MOVED)
        limits.spend(game, PUT_TO_SEA[id])
        game.tell(Placed(game.allied, tuple(game.change(unit.id, at=id).id for unit in hold), id))
    return tuple(holds)


@OPTION.rules.on(UNDER_FIRE)
def aboard_to_take_the_hit(game: Game, _: None, voyage: Voyage) -> Voyage:
    """Cargo that is just leaving port is given its transports now, since one of them takes any Strike marker."""
    units = game.pick(voyage.units)
    if vessels(game, voyage) or len(loads(game, units)) > len(_spare(game)):
        return voyage
    transports = _load(game, units)
    stays_at_sea = game.board.kind(voyage.to) in ("at-sea", "inshore")
    return replace(voyage, units=transports, manner="sail") if stays_at_sea else voyage


@OPTION.rules.on(RELOCATED)
def take_aboard(game: Game, _: Presence) -> None:
    """Put the cargo aboard at once, since a question can come between a voyage's arrival and the step after it."""
    adrift: dict[str, list[Unit]] = {}
    for unit in game.forces(game.allied):
        if not unit.counter.ship and game.board.kind(unit.at) in ("at-sea", "inshore"):
            adrift.setdefault(unit.at, []).append(unit)
    for units in adrift.values():
        _load(game, units)


@OPTION.rules.on(RELOCATED)
def cargo_goes_along(game: Game, presence: Presence) -> None:
    """Cargo that was loaded under fire leaves its port only when its transport does."""
    for ship in game.pick(presence.units):
        if ship.counter.kind == "transport":
            RELOCATED(game, Presence(ship.side, ship.id, tuple(unit.id for unit in game.at(ship.id))))
            settle_clearing_markers(game)


@OPTION.rules.step("muster-transports")
def gather_transports(game: Game, _: str) -> None:
    """Transports are notional: there are as many as there is cargo at sea for."""
    for ship in [unit for unit in game.units.values() if unit.counter.kind == "transport"]:
        if game.at(ship.id) and game.board.kind(ship.at) in ("holding", "land", "island"):
            relocate(game, [unit.id for unit in game.at(ship.id)], (ship.id, ship.at), "sealift", "in port", RULE)
        if not game.at(ship.id):
            game.discard(ship.id)


@OPTION.rules.on(segments.MOVEMENT_ENDED)
def unload_in_port(game: Game, side: str) -> None:
    gather_transports(game, side)


@OPTION.rules.on(segments.MOVEMENT_BEGAN)
def strike_off_the_lost(game: Game, segment: Movement) -> None:
    gather_transports(game, segment.side)


@OPTION.rules.on(FIRST_SAILINGS)
def advice(view: View, side: str) -> Iterator[Order]:
    """Each transport makes for the port nearest the fighting that will have it."""
    loaded = dict.fromkeys(unit.at for unit in view.forces(side) if transport_of(view, unit))
    if loaded:
        focus = aims_of(view, side).focus(view)
        harbours = sorted(harbors(view, side), key=lambda at: (at not in view.board.hexes, trek(view, at, focus)))
        yield from (Ship(tuple(unit.id for unit in view.at(ship)), to) for ship in loaded for to in harbours)


@OPTION.rules.on(SEA_TRANSPORT)
def by_transport(view: View, order: Ship, voyage: Voyage) -> Voyage:
    return passage(view, view.allied, order) if owed(view).side == view.allied else voyage
