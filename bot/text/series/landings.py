"""Words for amphibious assaults and beachheads."""

from collections.abc import Iterator

from bot.messages import Code
from bot.refusals import Refused
from bot.text.phrases import Line, count, names, place, side_title
from bot.text.prompts import REMINDERS
from bot.text.registry import BARE, REASONS, asks, tells
from engine.components import Components
from engine.core.choices import check
from engine.core.errors import Refusal, listed
from engine.core.ruleset import allowed
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.notation import write
from engine.series import events
from engine.series.air.airmobile import Trip, airmobile_capable
from engine.series.air.ship_lift import FromShip, airlift_of
from engine.series.beachheads import BEACHHEAD_DELAY, spare_beachheads
from engine.series.decisions import Combat, Foothold, Movement
from engine.series.ground.advice.aims import aims_of
from engine.series.ground.advice.landings import beaches_for
from engine.series.ground.stacking import STACKING_BEACHHEAD
from engine.series.naval.amphibious import require_beach, require_ready
from engine.series.naval.beachhead_placement import unattended
from engine.series.naval.hazards import approaches
from engine.series.naval.loading import landing_places
from engine.series.naval.ports import BEACHHEAD_CAPACITY
from engine.series.naval.shores import amphs, is_beach, shores, troops_aboard
from engine.series.orders import Assault, Beachhead, Disembark, Sail
from engine.series.state import MOVED, Assaults
from engine.series.territory import in_play
from engine.series.weather import weather

BARE[Beachhead] = "Place the beachhead"
REASONS.update(beachhead="a beachhead helps to defend the landing, and lets more troops in by sea")


@tells(events.AssaultDeclared)
def assault_declared(components: Components, event: events.AssaultDeclared) -> Iterator[str]:
    who = names(components, event.units)
    beach = place(components, event.target)
    if event.opposed:
        yield f"{who} will attack {beach} from the sea in the combat segment (SR 8.5.8.1)."
    else:
        yield f"{who} will land at {beach} when the combat segment begins (SR 8.5.8.1)."


@tells(events.AssaultFailed)
def assault_failed(components: Components, event: events.AssaultFailed) -> Iterator[str]:
    fate = "was thrown back" if event.repulsed else "was called off"
    yield f"The assault on {place(components, event.target)} by {names(components, event.units)} {fate} (SR 8.5.8.1)."
    if event.repulsed and event.target in components.board.hexes:
        yield "Any who are left can try the same beach in a later phase, if their ship stays where it is."


@tells(events.BeachheadChanged)
def beachhead_changed(components: Components, event: events.BeachheadChanged) -> Iterator[str]:
    beachhead = f"{side_title(event.side)} beachhead at {place(components, event.at)}"
    if event.placed:
        yield f"{beachhead} placed."
    elif event.back:
        yield f"{beachhead} removed: {event.why}. It may be placed again from turn {event.back} (SR 8.5.8.2.1)."
    else:
        yield f"{beachhead} lost."


@asks(Foothold, lambda view, decision: f"place a beachhead at {view.name(decision.target)}?", done="No beachhead")
def foothold(view: View, decision: Foothold) -> Iterator[Line]:
    if not decision.landed:
        yield "It is the enemy's combat segment, and you may place one on this beach before the next attack."
    yield (
        "A beachhead adds to the hex's defense, raises its stacking limit to "
        f"{view.const(STACKING_BEACHHEAD)}, and lands {view.const(BEACHHEAD_CAPACITY)} stacking points a turn by sea "
        "transport (SR 8.5.8.2)."
    )
    if view.scenario.advanced:
        yield "It is also a source of supply for the troops around it (SR 19.1)."
    yield (
        f"It stays while an AMPH lies next to it. You have {len(spare_beachheads(view, decision.side))} to place, and "
        f"one that is removed is away for {count(view.const(BEACHHEAD_DELAY), 'turn')}."
    )


@REMINDERS.add
def next_steps(view: View, decision: Decision) -> Iterator[Line]:
    """Say what each loaded AMPH can do now, since a landing takes several orders in more than one segment."""
    if isinstance(decision, Movement):
        for beach in unattended(view, decision.side):
            yield f"No AMPH lies next to the beachhead at {view.name(beach)}, so it is lost when this segment ends."
    moving = isinstance(decision, Movement) and decision.kind not in ("pregame", "elite")
    if not (moving or isinstance(decision, Combat)):
        return
    far_out = []
    for ship in amphs(view, decision.side):
        troops = [unit for unit in troops_aboard(view, ship) if unit.id not in view.get(Assaults).targets]
        if not troops:
            continue
        if ways := [*_ways_ashore(view, ship, troops)]:
            yield from ways
        elif moving and view.board.kind(ship.at) == "inshore":
            yield _from_inshore(view, ship, troops)
        elif moving and MOVED not in ship.marks and weather(view) != "storm":
            far_out.append(ship.id)
    if moving and (decks := [ship.id for ship in amphs(view, decision.side) if _can_fly_off(view, ship)]):
        lift = count(airlift_of(view, view.units[decks[0]]), "stacking point")
        yield [Code("fly"), f" lifts {lift} of marines off {listed(decks, 'and')}, once a segment (SR 8.5.5)."]
    if far_out:
        yield (
            f"To assault a beach, sail {listed(far_out, 'and')} to an Inshore Box now, and on to the beach in a later "
            "movement segment (SR 8.5.8)."
        )


def _can_fly_off(view: View, ship: Unit) -> bool:
    riders = (unit for unit in troops_aboard(view, ship) if MOVED not in unit.marks and airmobile_capable(view, unit))
    lifter = FromShip(ship.id)
    return weather(view) != "storm" and any(allowed(lifter.reach, view, Trip((unit,), "")) for unit in riders)


def _ways_ashore(view: View, ship: Unit, troops: list[Unit]) -> Iterator[Line]:
    """Yield the orders that would land a ship's troops from where it is."""
    for shore in landing_places(view, ship) if isinstance(view.decision, Movement) else ():
        if ids := tuple(unit.id for unit in troops if allowed(check, view, Disembark((unit.id,), shore))):
            if view.board.kind(shore) != "holding":
                yield [f"{ship.id} can put marines ashore among friends: ", Code(write(Disembark(ids, shore)))]
            return
    beaches = [shore for shore in shores(view, ship) if allowed(require_beach, view, shore)]
    able = {beach: tuple(unit.id for unit in troops if allowed(require_ready, view, unit, beach)) for beach in beaches}
    orders = [Assault(beach, ids) for beach, ids in able.items() if ids and allowed(check, view, Assault(beach, ids))]
    if orders:
        choice = listed(view.name(order.target) for order in orders)
        yield [f"{ship.id} can assault {choice}, as in ", Code(write(orders[0]))]


def _from_inshore(view: View, ship: Unit, troops: list[Unit]) -> Line:
    if MOVED in ship.marks:
        return f"{ship.id} is Inshore, and can start an assault from there in your next movement segment (SR 8.5.8)."
    board = view.board
    aims = aims_of(view, ship.side)
    focus = aims.focus(view)
    likely = beaches_for(view, aims, focus) if focus in board.hexes else []
    # The Strait's beaches are next to both gulfs' waters, but one gulf's boats are no news to a ship in the other.
    likely = [hex for hex in likely if board.zone(hex) == board.zone(ship.at)]
    shore = (hex for sea in board.waters(board.zone(ship.at)) for hex in board.neighbours(sea))
    coast = sorted(shore, key=lambda hex: board.zone(hex) != board.zone(ship.at))
    for beach in (hex for hexes in (likely, coast) for hex in hexes if is_beach(view, hex) and in_play(view, hex)):
        waters = (hex for hex in approaches(view.board, beach) if board.zone(hex) == board.zone(ship.at))
        if sail := next((Sail((ship.id,), hex) for hex in waters if not view.at(hex)), None):
            try:
                require_beach(view, beach)
                require_ready(view, troops[0], beach)
            except Refusal as refusal:
                return [f"{ship.id} can't start an assault now. ", *Refused.of(refusal).text]
            assault = Assault(beach, tuple(unit.id for unit in troops))
            return [
                f"{ship.id} can start an assault: sail it next to a beach, then name the beach, as in ",
                Code(f"{write(sail)}; {write(assault)}"),
            ]
    return f"{ship.id} has no beach to assault from the {view.name(ship.at)}."
