"""Sea transport (BR 4.5)."""

from collections.abc import Iterable, Iterator

from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Rules
from engine.core.view import View, remembered
from engine.series.air.helicopters import berths, require_berths
from engine.series.beachheads import beachheads
from engine.series.decisions import Movement
from engine.series.ground.movement import companions
from engine.series.ground.stacking import require_room
from engine.series.limits import LIMITS, Journey, Limit, require_within_limits, use_limits
from engine.series.naval.control import sea_control
from engine.series.naval.voyages import Voyage, plot, put_to_sea
from engine.series.orders import Ship
from engine.series.segments import free_to_move, require_may_go
from engine.series.state import MOVED
from engine.series.territory import held_by, holding_boxes, in_play, working
from engine.series.weather import weather

RULES = Rules(rank=250)

SEALIFTS: Check[Voyage] = Check()

PORT_CAPACITY = Constant("port-capacity")


@remembered
def ports(view: View, side: str) -> list[str]:
    """Return the side's ports, and what serves as one: beachheads, islands and Holding Boxes."""
    board = view.board
    places = (*board.ports, *(box.id for box in board.boxes_of("island")))
    own = (place for place, beachhead in beachheads(view).items() if beachhead.side == side)
    boxes = (box for box in holding_boxes(view, side) if board.kind(box) == "holding")
    held = (place for place in held_by(view, places, side) if in_play(view, place))
    usable = (place for place in own if working(view, place, "beachhead"))
    return list(dict.fromkeys((*usable, *(place for place in held if working(view, place, "port")), *boxes)))


@RULES.on(LIMITS)
def port_capacity(view: View, journey: Journey) -> Iterator[Limit]:
    if journey.manner == "sealift" and view.board.kind(journey.to) in ("land", "island"):
        yield Limit(journey.unit.side, view.name(journey.to), view.const(PORT_CAPACITY), "segment", "BR 4.5")


def shipping(view: View, side: str, order: Ship) -> Voyage:
    return plot(view, side, order.units, "sealift", order.to)


@RULES.answer(Movement, Ship)
class SeaTransport(Answer[Movement, Ship]):
    def check(self, view: View, decision: Movement, order: Ship) -> None:
        side = decision.side
        units = view.own(side, order.units)
        for unit in units:
            if unit.counter.ship:
                raise Illegal(f"{unit.name} is a ship", "BR 4.5", "Use 'sail'.")
            if unit.at != units[0].at:
                raise Illegal("Units that are shipped together must start together", "BR 4.5")
            require_may_go(view, decision, unit, "sealift", order.to)
        for end in (units[0].at, order.to):
            if end not in ports(view, side):
                advice = f"You have {listed(ports(view, side), 'and')}." if ports(view, side) else ""
                raise Illegal(f"{view.name(end)} is not a friendly port or beachhead", "BR 4.5", advice)
        voyage = shipping(view, side, order)
        SEALIFTS(view, voyage)
        if order.to in view.board.hexes and view.hostile(side, sea_control(view, voyage.waters[-1])):
            raise Illegal(f"The enemy controls the {view.name(voyage.waters[-1])}, so nothing can be landed", "BR 4.3")
        if weather(view) == "storm" and any(view.board.kind(box) == "inshore" for box in voyage.waters):
            raise Illegal("Ships stay out of Inshore Boxes in a storm", "BR 1.3")
        require_within_limits(view, units, "sealift", order.to)
        require_room(view, order.to, units)
        # Where there is no base a helicopter is only cargo, and takes no berth.
        if berths(view, side, order.to):
            require_berths(view, order.to, units)

    def apply(self, game: Game, decision: Movement, order: Ship) -> None:
        use_limits(game, game.pick(order.units), "sealift", order.to)
        game.mark(order.units, MOVED)
        put_to_sea(game, shipping(game, decision.side, order))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        harbours = ports(view, decision.side)
        chosen = view.pick(draft.all("units"))
        if slot == "to":
            return [place for place in harbours if not chosen or place != chosen[0].at]
        units = companions(view, decision.side, chosen)
        in_port = (unit for unit in units if unit.at in harbours and not unit.counter.ship)
        return [unit.id for unit in free_to_move(view, decision, "sealift", in_port)]
