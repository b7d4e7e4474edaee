"""Ways between the Strategic Display's boxes and the map (GSR 6.1, 6.2)."""

from collections.abc import Iterable, Iterator

from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import View, unchanging
from engine.iran.gulf_allies import gulf_boxes, gulf_nations
from engine.iran.state import DIEGO_GARCIA
from engine.series import limits
from engine.series.air.flights import FLIGHT_LENGTH, Leg
from engine.series.air.helicopters import FERRY_ROUTE
from engine.series.decisions import Replacements
from engine.series.ground.movement import NO_ROUTE, March, companions
from engine.series.ground.paths import LEAPS
from engine.series.ground.stacking import overstacked
from engine.series.orders import Move
from engine.series.segments import MAY_MOVE, Departure
from engine.series.territory import holding_boxes, relocate

RULES = Rules(rank=70)

ISLAND_FLIGHTS_COLUMN = Constant("island-flights-column")
SHIFTED = Limits[str]("phase", "shifted {}")


@RULES.on(FLIGHT_LENGTH)
def island_hops(view: View, leg: Leg, length: int | None) -> int | None:
    """One arrow joins the islands to all of the map west of the dotted line (GSR 6.1)."""
    for island, other in ((leg.start, leg.end), (leg.end, leg.start)):
        hex = view.board.hexes.get(other)
        if view.board.kind(island) == "island" and hex and hex.column <= view.const(ISLAND_FLIGHTS_COLUMN):
            return 0
    return length


@RULES.on(FERRY_ROUTE)
def to_and_from_holding_boxes(view: View, leg: Leg, usual: bool) -> bool:
    """Helicopters rebase between any Holding Box but Diego Garcia and any runway or city (GSR 6.2.3.9)."""
    if DIEGO_GARCIA in (leg.start, leg.end):
        raise Illegal("Helicopters can't fly to or from Diego Garcia", "GSR 6.2.3.8", "Use 'ship' or 'embark'.")
    board = view.board
    boxes = [end for end in leg if board.kind(end) in ("holding", "off-map")]
    return usual or (bool(boxes) and all(end in boxes or end in board.runways or end in board.cities for end in leg))


@RULES.on(MAY_MOVE)
def no_airmobile_lift_from_diego_garcia(view: View, departure: Departure) -> None:
    if departure.manner == "airmobile" and departure.unit.at == DIEGO_GARCIA:
        raise Illegal("Helicopters can't fly to or from Diego Garcia", "GSR 6.2.3.8", "Go by air or sea transport.")


@unchanging
def road_heads(view: View, zone: str) -> list[str]:
    return [hex for box, hex in view.board.hexsides if box == zone]


@RULES.on(LEAPS)
def out_of_a_box(view: View, departure: Departure) -> Iterator[str]:
    unit = departure.unit
    if view.board.kind(unit.at) == "off-map":
        yield from road_heads(view, unit.at)  # GSR 6.2.2.1
    if unit.at in gulf_boxes(view) and unit.counter.nation not in gulf_nations(view):
        open_boxes = holding_boxes(view, unit.side)
        yield from (box for box in gulf_boxes(view) if box != unit.at and box in open_boxes)  # GSR 6.2.2.2


@RULES.on(NO_ROUTE)
def off_the_map(view: View, march: March) -> None:
    unit, kind = march.unit, view.board.kind(march.unit.at)
    if kind == "off-map" and march.to in road_heads(view, unit.at) and march.to in overstacked(view, unit.side):
        reason = f"{unit.name} can enter {view.name(march.to)} only along the road, which overstacking has closed"
        raise Illegal(reason, "SR 8.1.1.1")
    if kind == "off-map":
        advice = f"It can enter at {listed(road_heads(view, unit.at))}, or go by air."
        raise Illegal(f"{unit.name} comes onto the map by a road, for its whole move", "GSR 6.2.2.1", advice)
    if kind in ("holding", "island"):
        advice = "Use 'drop', 'fly', 'airlift' or 'ship'."
        raise Illegal(
            f"{unit.name} can't march from {view.name(unit.at)} to {view.name(march.to)}", "GSR 6.2.2.2", advice
        )


@RULES.answer(Replacements, Move)
class ShiftZone(Answer[Replacements, Move]):
    """A unit changes from one Off Map Zone to another (GSR 6.2.2.1)."""

    def check(self, view: View, decision: Replacements, order: Move) -> None:
        for unit in view.own(decision.side, order.units):
            if view.board.kind(unit.at) != "off-map" or order.to not in view.board.boxes[unit.at].adjacent:
                raise Illegal("In this phase units move only from one Off Map Zone to the next", "GSR 6.2.2.1")
            if limits.used(view, SHIFTED[unit.id]):
                raise Illegal(f"{unit.name} has already changed zone in this phase", "GSR 6.2.2.1")

    def spend(self, game: Game, decision: Replacements, order: Move) -> None:
        for id in order.units:
            limits.spend(game, SHIFTED[id])

    def apply(self, game: Game, decision: Replacements, order: Move) -> None:
        units = game.pick(order.units)
        for zone in dict.fromkeys(unit.at for unit in units):
            relocate(game, [unit.id for unit in units if unit.at == zone], (zone, order.to), "march")
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "units":
            units = companions(view, decision.side, view.pick(draft.all("units")))
            return [unit.id for unit in units if view.board.kind(unit.at) == "off-map"]
        return [box.id for box in view.board.boxes_of("off-map")] if slot == "to" else ()
