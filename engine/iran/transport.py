"""How much can go by air and sea in a segment (GSR 5.2-5.4, 6.1.1, 6.2.5)."""

from collections.abc import Iterator

from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal
from engine.core.ruleset import Rules
from engine.core.state import SECOND_FORM
from engine.core.view import View
from engine.iran.state import DIEGO_GARCIA, EXTRA_AIR_TRANSPORT, EXTRA_SEA_TRANSPORT
from engine.series.air.airmobile_points import AIRMOBILE_POOL
from engine.series.air.helicopters import require_base
from engine.series.limits import LIMITS, Journey, TransportLimit
from engine.series.naval.control import sea_control, ships
from engine.series.naval.ports import harbors
from engine.series.naval.transport import SEALIFTS, SERVES_BEACHHEAD
from engine.series.naval.voyages import MOVES_FREELY, Voyage
from engine.series.state import NON_ALLIED

RULES = Rules(rank=60)

AIR_CAPACITY = Constants("air-transport-{}", ("allied", "non-allied"))
SEA_CAPACITY = Constants("sea-transport-{}", ("allied", "non-allied"))
PARADROP_MOST = Constants("paradrop-{}", ("us", "ru-prc", "other"))
PARADROP_ISLAND = Constant("paradrop-island")


def air_transport(view: View, side: str) -> TransportLimit:
    most = view.const(AIR_CAPACITY[view.camp(side)]) + view.track(EXTRA_AIR_TRANSPORT, side)
    return TransportLimit(side, "Air transport", most, "segment", "GSR 5.2.1")


def sea_transport(view: View, side: str) -> TransportLimit:
    most = view.const(SEA_CAPACITY[view.camp(side)]) + view.track(EXTRA_SEA_TRANSPORT, side)
    return TransportLimit(side, "Sea transport", most, "segment", "GSR 5.2.2")


def paradrop(view: View, nation: str) -> TransportLimit:
    """The Commonwealth has no limit of its own, and jumps from US aircraft."""
    nation = "US" if nation in ("UK", "AU") else nation
    size = "us" if nation == "US" else "ru-prc" if nation in ("RU", "PRC") else "other"
    most = view.const(PARADROP_MOST[size])
    return TransportLimit(view.scenario.side_of[nation], f"Paradrop ({nation})", most, "segment", "GSR 5.3")


@RULES.on(LIMITS)
def transport_limits(view: View, journey: Journey) -> Iterator[TransportLimit]:
    side = journey.unit.side
    if journey.manner == "airlift":
        yield air_transport(view, side)
    if journey.manner == "sealift":
        yield sea_transport(view, side)
    if journey.manner == "paradrop":
        if SECOND_FORM not in journey.unit.marks:  # SR 2.8.5.2
            yield paradrop(view, journey.unit.counter.nation)
        if view.board.kind(journey.to) == "island":
            most = view.const(PARADROP_ISLAND)
            yield TransportLimit(side, f"A drop on {view.name(journey.to)}", most, "segment", "GSR 6.1.1")


@RULES.on(AIRMOBILE_POOL)
def us_helicopters_lift_every_ally(view: View, _: None, nation: str) -> str:
    """US helicopters carry the units of every Allied nation (GSR 5.4)."""
    return "US" if view.scenario.side_of[nation] == view.allied else nation


@RULES.on(SERVES_BEACHHEAD)
def from_any_holding_box(view: View, port: str, serves: bool) -> bool:
    """A Holding Box ships to and from any eligible hex on the map, in whichever gulf (GSR 6.2.5)."""
    return serves or view.board.kind(port) == "holding"


@RULES.on(SEALIFTS)
def helicopters_from_diego_garcia(view: View, voyage: Voyage) -> None:
    """Only they may be left in a port that is no base. Any other goes to a base (SR 6.5.6)."""
    for unit in view.pick(voyage.units):
        if not unit.counter.helicopter:
            continue
        if unit.at != DIEGO_GARCIA:
            if view.board.kind(unit.at) == "holding" and view.board.kind(voyage.to) in ("land", "island"):
                require_base(view, unit, voyage.to)
        elif voyage.to not in harbors(view, voyage.side):
            raise Illegal("From Diego Garcia a helicopter is shipped only to a port or a beachhead", "GSR 6.2.3.8")


@RULES.on(SEALIFTS)
def coastal_shipping(view: View, voyage: Voyage) -> None:
    """Runs to and from a friendly island are allowed in any case (GSR 6.1.1)."""
    board, ends = view.board, (view.units[voyage.units[0]].at, voyage.to)
    if voyage.side != NON_ALLIED or any(board.kind(end) == "island" for end in ends):
        return
    if any(sea_control(view, box.id) != NON_ALLIED for box in board.boxes_of("inshore")):
        raise Illegal("Shipping between Iran's ports needs control of both Inshore Boxes", "GSR 6.2.5")
    zones = {board.zone(end) for end in ends}
    for ship in ships(view):
        if ship.side == view.allied and board.kind(ship.at) == "sea" and board.zone(ship.at) in zones:
            raise Illegal(f"{ship.name} at {ship.at} stops shipping between Iran's ports", "GSR 6.2.5")


@RULES.on(MOVES_FREELY)
def between_irans_ports(view: View, voyage: Voyage, freely: bool) -> bool:
    """Shipping that is allowed between Iran's ports makes no roll, even for mines (GSR 6.2.5)."""
    return freely or (voyage.side == NON_ALLIED and voyage.manner == "sealift" and not voyage.entered)
