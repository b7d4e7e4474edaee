"""Sea transport (SR 8.5.7): port to port, to and from a beachhead, and helicopters as cargo (SR 6.5.6)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import get_args

from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft, Word
from engine.core.ruleset import Answer, Check, Rules, Value, allowed
from engine.core.state import Step
from engine.core.view import Unit, View, unchanging
from engine.series import limits
from engine.series.air.helicopters import bases, berths, require_berths
from engine.series.beachheads import beachheads, has_beachhead
from engine.series.decisions import Movement
from engine.series.ground.half_move import allow_half_move
from engine.series.ground.movement import companions
from engine.series.ground.stacking import require_room
from engine.series.ground.zones import enemy_zones
from engine.series.limits import LIMITS, Journey, TransportLimit, bulk, require_within_limits
from engine.series.naval.coasting import by_the_boxes, by_the_coast, require_boxes, require_coast
from engine.series.naval.ports import Quay, harbors, landing_limit, ports
from engine.series.naval.voyages import PUTTING_TO_SEA, Voyage, contested_stages, plot, put_to_sea, sea_box
from engine.series.orders import Ship
from engine.series.segments import MOVEMENT_ENDED, free_to_move, require_may_go
from engine.series.state import FLOWN, FLOWN_TWICE, MOVED
from engine.series.territory import RELOCATED, Presence
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=250)
RULE = "SR 8.5.7"
PORT_TO_PORT = "SR 8.5.7.1"
SEA_LANDING = "SR 8.5.7.2"
CAPACITY = "SR 8.5.7.4"
AS_CARGO = "SR 6.5.6"

SEALIFTS: Check[Voyage] = Check()
# Whether a port can serve a beachhead, which by the Series Rules it does only within its own sea zone.
SERVES_BEACHHEAD: Value[str, bool] = Value()
# Whether a unit has already left port, in a game where a voyage can take several segments.
UNDER_WAY: Value[Unit, bool] = Value()

SEA_LANDING_MOVEMENT = Constant("sea-landing-movement")
CAME_BY_SEA = Limits[str]("segment", "{} may march on from its port")
HAD_EITHER_QUAY = Limits[str]("segment", "{} could have used the beachhead")


def same_zone(view: View, a: str, b: str) -> bool:
    return bool(view.board.zone(a)) and view.board.zone(a) == view.board.zone(b)


def require_port(view: View, side: str, place: str) -> None:
    """Refuse a place that can't be an end of a voyage from port to port."""
    if place not in ports(view, side):
        advice = f"You have {listed(harbors(view, side), 'and')}." if harbors(view, side) else ""
        raise Illegal(f"{view.name(place)} is not a friendly, working port", PORT_TO_PORT, advice)
    if place in enemy_zones(view, side):
        raise Illegal(f"The port at {view.name(place)} is in an enemy zone of control", PORT_TO_PORT)


def require_beachhead(view: View, unit: Unit, place: str) -> None:
    """Refuse a unit that sea transport can't land on a beachhead there, or take off from it."""
    if not has_beachhead(view, unit.side, place):
        raise Illegal(f"You have no beachhead at {view.name(place)}", SEA_LANDING)
    counter = unit.counter
    most = view.const(SEA_LANDING_MOVEMENT)
    if not (counter.helicopter or "marine" in counter.traits or (counter.on_foot and unit.face.movement <= most)):
        advice = f"Only marines, and leg units with a movement allowance of {most} or less, use one."
        raise Illegal(f"{unit.name} needs a port, and {view.name(place)} is a beachhead", SEA_LANDING, advice)


def _require_port_to_port(view: View, unit: Unit, to: str) -> None:
    """A helicopter goes to any of its bases, even one in an enemy zone of control (SR 6.5.6)."""
    if not UNDER_WAY(view, unit, False):
        require_port(view, unit.side, unit.at)
    if not (unit.counter.helicopter and to in ports(view, unit.side) and berths(view, unit.side, to)):
        require_port(view, unit.side, to)


def _require_link(view: View, side: str, port: str, beach: str) -> None:
    """Neither end of a sea landing has to be clear of enemy zones of control."""
    if port not in ports(view, side):
        reason = f"Sea transport joins a beachhead to a friendly, working port, which {view.name(port)} is not"
        raise Illegal(reason, SEA_LANDING)
    if not SERVES_BEACHHEAD(view, port, same_zone(view, port, beach)):
        raise Illegal(f"{view.name(port)} is not in the sea zone of the beachhead at {view.name(beach)}", SEA_LANDING)


def _require_onto_beachhead(view: View, unit: Unit, to: str) -> None:
    require_beachhead(view, unit, to)
    if MOVED in beachheads(view)[to].marks:
        raise Illegal(f"The beachhead at {view.name(to)} opens in your next movement segment", "SR 8.5.8.2.1")
    if not UNDER_WAY(view, unit, False):
        _require_link(view, unit.side, unit.at, to)


def _require_off_beachhead(view: View, unit: Unit, to: str) -> None:
    require_beachhead(view, unit, unit.at)
    _require_link(view, unit.side, to, unit.at)


def _ways_ashore(view: View, unit: Unit, to: str) -> list[Quay]:
    """Return what a unit could land through, the best first. It takes a port's room only to march on from it."""
    by_port = any(allowed(way, view, unit, to) for way in (_require_port_to_port, _require_off_beachhead))
    if not allowed(_require_onto_beachhead, view, unit, to):
        return ["port"] if by_port else []
    if not by_port:
        return ["beachhead"]
    return ["port", "beachhead"] if _marches_on_from_port(view, unit, to) else ["beachhead", "port"]


def quays_for(view: View, units: Sequence[Unit], to: str, named: str = "") -> dict[str, Quay]:
    """Share a stack between a hex's port and its beachhead, unless one is `named`.

    Those with no choice go first, and then the largest.
    """
    ways = {unit.id: [quay for quay in _ways_ashore(view, unit, to) if named in ("", quay)] for unit in units}
    room = {quay: landing_limit(view, units[0].side, to, quay).left(view) for own in ways.values() for quay in own}
    found: dict[str, Quay] = {}
    for unit in sorted(units, key=lambda unit: (len(ways[unit.id]), -bulk(view, unit))):
        if own := ways[unit.id]:
            found[unit.id] = next((quay for quay in own if room[quay] >= bulk(view, unit)), own[-1])
            room[found[unit.id]] -= bulk(view, unit)
    return found


def require_way(view: View, unit: Unit, to: str) -> None:
    """Refuse a unit that can't go there by sea transport, for the reason that fits the two ends best."""
    if unit.counter.helicopter and not UNDER_WAY(view, unit, False):
        require_helicopter_in_port(view, unit)
        if to not in harbors(view, unit.side) and not (to in view.board.hexes and berths(view, unit.side, to)):
            raise Illegal(f"{view.name(to)} is no friendly base, port or beachhead", AS_CARGO)
        if to not in harbors(view, unit.side):
            return
    if _ways_ashore(view, unit, to):
        return
    if has_beachhead(view, unit.side, to):
        _require_onto_beachhead(view, unit, to)
    if has_beachhead(view, unit.side, unit.at):
        _require_off_beachhead(view, unit, to)
    _require_port_to_port(view, unit, to)


def require_helicopter_in_port(view: View, unit: Unit) -> None:
    if view.board.kind(unit.at) != "holding":
        raise Illegal(f"{unit.name} can be shipped only from a Holding Box", AS_CARGO, "Use 'fly'.")
    if FLOWN in unit.marks or FLOWN_TWICE in unit.marks:
        raise Illegal(f"{unit.name} has flown this turn, and so can't be shipped", AS_CARGO)


@RULES.on(LIMITS)
def landing_capacity(view: View, journey: Journey) -> Iterator[TransportLimit]:
    """A Holding Box's port takes any amount (SR 8.3.1.9)."""
    lands = journey.manner == "sealift" and view.board.kind(journey.to) in ("land", "island")
    if lands and (quay := quays_for(view, journey.party or (journey.unit,), journey.to).get(journey.unit.id)):
        yield landing_limit(view, journey.unit.side, journey.to, quay)


def shipping(view: View, side: str, order: Ship) -> Voyage:
    voyage = replace(_usual_way(view, side, order), quay=order.by)
    if order.offshore:
        return by_the_boxes(voyage) or voyage
    return (by_the_coast(view, voyage) or voyage) if order.coast else voyage


def _usual_way(view: View, side: str, order: Ship) -> Voyage:
    """A helicopter that is bound for a base inland leaves its ship off the nearest coast."""
    if view.board.kind(order.to) != "land" or view.board.zone(order.to):
        return plot(view, side, order.units, "sealift", order.to)
    voyage = plot(view, side, order.units, "sealift", _nearest_inshore_box(view, order.to))
    return replace(voyage, to=order.to, via=(*voyage.via, order.to) if voyage.via else ())


@unchanging
def _nearest_inshore_box(view: View, hex: str) -> str:
    board = view.board
    return sea_box(board, min(filter(board.zone, board.hexes), key=lambda coast: board.distance(coast, hex)))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Unload(Step):
    """This follows a voyage. Only the units that got there use up the capacity of the quay that each was bound for.

    Those among the `marchers` still have half their move, and a helicopter flies no more this turn (SR 6.5.6).
    """

    tag = "unload"
    to: str
    cargo: tuple[str, ...]
    quays: dict[str, Quay]
    marchers: tuple[str, ...]

    def run(self, game: Game) -> None:
        for unit in game.at(self.to):
            if quay := self.quays.get(unit.id):
                limits.spend(game, landing_limit(game, unit.side, self.to, quay), bulk(game, unit))
            if unit.counter.helicopter and unit.id in self.cargo:
                game.mark([unit.id], FLOWN, FLOWN_TWICE)
            if unit.id in self.marchers:
                allow_half_move(game, unit.id)
                limits.spend(game, CAME_BY_SEA[unit.id])


@RULES.on(MOVEMENT_ENDED)
def stay_in_port(game: Game, side: str) -> None:
    """End the half move of those who have not taken it. If they could have used a beachhead, they count against it."""
    for unit in game.forces(side):
        if MOVED in unit.marks or not limits.used(game, CAME_BY_SEA[unit.id]):
            continue
        game.mark([unit.id], MOVED)
        beachhead = landing_limit(game, side, unit.at, "beachhead")
        if limits.used(game, HAD_EITHER_QUAY[unit.id]) and beachhead.left(game) >= bulk(game, unit):
            limits.spend(game, beachhead, bulk(game, unit))
            limits.spend(game, landing_limit(game, side, unit.at, "port"), -bulk(game, unit))


@RULES.on(RELOCATED)
def at_once_or_not_at_all(game: Game, presence: Presence) -> None:
    """The half move follows straight on from the landing, before any other unit moves (SR 8.5.7.1)."""
    if not any(limits.used(game, CAME_BY_SEA[id]) for id in presence.units):
        stay_in_port(game, presence.side)


@RULES.on(PUTTING_TO_SEA)
def before_the_next_voyage(game: Game, voyage: Voyage) -> None:
    stay_in_port(game, voyage.side)


def _marches_on_from_port(view: View, unit: Unit, to: str) -> bool:
    """A unit moves on from a port outside enemy zones, after a voyage within one sea zone (SR 8.5.7.1, 8.5.7.2)."""
    if not unit.counter.ground or UNDER_WAY(view, unit, False) or to not in view.board.hexes:
        return False
    return same_zone(view, unit.at, to) and to not in enemy_zones(view, unit.side)


def _embark(game: Game, units: Sequence[Unit], voyage: Voyage) -> Unload:
    """Use the side's limit, whether or not the units get through, and return how they are to land."""
    to = voyage.to
    ashore = game.board.kind(to) in ("land", "island")
    quays = quays_for(game, units, to, voyage.quay) if ashore else {}
    marchers = tuple(u.id for u in units if quays.get(u.id) == "port" and _marches_on_from_port(game, u, to))
    for unit in game.pick(marchers):
        if not voyage.quay and "beachhead" in _ways_ashore(game, unit, to):
            limits.spend(game, HAD_EITHER_QUAY[unit.id])
    for limit, points in limits.demands(game, units, "sealift", to).items():
        if limit.span == "segment":
            limits.spend(game, limit, points)
    game.mark((unit.id for unit in units), MOVED)
    return Unload(to, tuple(unit.id for unit in units), quays, marchers)


def dispatch(game: Game, units: Sequence[Unit], voyage: Voyage) -> None:
    game.push(_embark(game, units, voyage))
    put_to_sea(game, voyage)


def _require_quay(view: View, units: Sequence[Unit], to: str, named: str) -> None:
    """Refuse units that can't all land through the port, or the beachhead, that their order names."""
    quays = quays_for(view, units, to, named)
    for unit in units:
        if unit.id not in quays:
            raise Illegal(f"{unit.name} can't land through a {named} at {view.name(to)}", CAPACITY)
    require_within_limits(view, units, "sealift", "")
    if view.board.kind(to) in ("land", "island"):
        limit = landing_limit(view, units[0].side, to, quays[units[0].id])
        limits.require_left(view, limit, sum(bulk(view, unit) for unit in units))


def require_landing(view: View, units: Sequence[Unit], to: str, quay: str = "") -> None:
    forbid_in_storm(view, "sea transport")
    for unit in units:
        require_way(view, unit, to)
    if quay:
        _require_quay(view, units, to, quay)
    else:
        require_within_limits(view, units, "sealift", to)
    require_room(view, to, units)
    # In a port that is no base a helicopter is only cargo, and takes no berth (GSR 6.2.3.8).
    if berths(view, units[0].side, to):
        require_berths(view, to, units)


@RULES.answer(Movement, Ship)
class SeaTransport(Answer[Movement, Ship]):
    def check(self, view: View, decision: Movement, order: Ship) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            if unit.counter.ship:
                raise Illegal(f"{unit.name} is a ship", RULE, "Use 'sail'.")
            if unit.counter.beachhead:
                raise Illegal("A beachhead does not move", "SR 8.5.8.2", f"'abandon {unit.at}' takes it up.")
            if unit.at != units[0].at:
                raise Illegal("Units that are shipped together must start together", RULE)
            if unit.at in view.units and not UNDER_WAY(view, unit, False):
                raise Illegal(f"{unit.name} is aboard {view.name(unit.at)}", RULE, "Use 'assault' or 'disembark'.")
            require_may_go(view, decision, unit, "sealift", order.to)
        require_landing(view, units, order.to, order.by)
        if order.coast:
            require_coast(view, _usual_way(view, decision.side, order), RULE)
        if order.offshore:
            require_boxes(_usual_way(view, decision.side, order), RULE)
        SEALIFTS(view, shipping(view, decision.side, order))

    def suppose(self, game: Game, decision: Movement, order: Ship) -> None:
        unloading = _embark(game, game.pick(order.units), shipping(game, decision.side, order))
        for id in order.units:
            game.change(id, at=order.to)
        unloading.run(game)

    def apply(self, game: Game, decision: Movement, order: Ship) -> None:
        dispatch(game, game.pick(order.units), shipping(game, decision.side, order))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[Word]:
        places = harbors(view, decision.side)
        chosen = view.pick(draft.all("units"))
        to = draft.one("to")
        if slot == "by":
            either = any(len(_ways_ashore(view, unit, to)) > 1 for unit in chosen)
            return get_args(Quay) if either else ()
        if slot == "coast":
            usual = _usual_way(view, decision.side, Ship(draft.all("units"), to))
            return [True] if by_the_coast(view, usual) else []
        if slot == "offshore":
            usual = _usual_way(view, decision.side, Ship(draft.all("units"), to))
            return [True] if by_the_boxes(usual) and contested_stages(view, usual) else []
        if slot == "to":
            flying = chosen and all(unit.counter.helicopter for unit in chosen)
            inland = (base for base in bases(view, decision.side) if base in view.board.hexes) if flying else ()
            return dict.fromkeys((*places, *inland))
        units = companions(view, decision.side, chosen)
        in_port = (unit for unit in units if unit.at in places and (unit.counter.ground or unit.counter.helicopter))
        return [unit.id for unit in free_to_move(view, decision, "sealift", in_port)]
