"""Words for sea control, mines and voyages."""

from collections.abc import Iterator
from random import Random

from bot.messages import Code
from bot.text.phrases import Line, capital, densities, holder, name, names, place, rolled
from bot.text.prompts import REMINDERS
from bot.text.registry import MARKS, asks, tells
from engine.components import Components
from engine.core.errors import listed
from engine.core.state import SAG_SIDE, Decision
from engine.core.view import View
from engine.iran.mining import MINELAYING_THREAT
from engine.notation import write
from engine.series import events
from engine.series.decisions import Movement
from engine.series.naval.advice import retreats
from engine.series.naval.control import FleetsMet
from engine.series.naval.conversion import Repurposed
from engine.series.naval.mines import MINE_ATTEMPTS, MINE_CLEARED, MINE_SHIP, SWEEPS, MineClearance, mines, uneven
from engine.series.naval.retreat import SHIP_RETREAT_DISTANCE, NavalRetreat, ShipDueBack, stacks, ways_out
from engine.series.state import SUBMARINE_THREAT

MARKS[SAG_SIDE] = "on its SAG side"


@tells(events.SeaControlRolled)
def sea_control_rolled(components: Components, event: events.SeaControlRolled) -> Iterator[str]:
    yield f"Control of {place(components, event.box)}:"
    why = ", since the side that the roll favors has no carrier or SAG there (SR 7.2.2)" if event.denied else ""
    if event.capped:
        why = ", since it can be no better than its At Sea Box"
    yield from rolled(event.roll, holder(event.control) + why)


@tells(FleetsMet)
def fleets_met(components: Components, event: FleetsMet) -> Iterator[str]:
    yield f"{capital(place(components, event.box))} is contested: both sides have warships there (SR 7.2.2)."


@tells(Repurposed)
def repurposed(components: Components, event: Repurposed) -> Iterator[str]:
    yield f"{name(components, event.ship)} is a SAG for the rest of the game (SR 7.3.1.1)."


@tells(ShipDueBack)
def ship_due_back(components: Components, event: ShipDueBack) -> Iterator[str]:
    yield f"{name(components, event.ship)} comes back with the reinforcements of turn {event.turn} ({event.rule})."


@asks(NavalRetreat, "retreat your ships", done="Stay, with Strike 1")
def naval_retreat(view: View, decision: NavalRetreat) -> Iterator[Line]:
    for fleet in stacks(view.pick(decision.units)):
        ship = view.units[fleet[0]]
        ways = list(ways_out(view, decision, ship))
        named = [place(view.components, way) for way in ways if view.board.kind(way) != "sea"]
        if len(named) < len(ways):
            named.append(f"a free sea hex at least {view.const(SHIP_RETREAT_DISTANCE)} from any enemy ship")
        yield f"{names(view.components, fleet)} must leave {place(view.components, ship.at)} for {listed(named)}."
    example = write(next(retreats(view, decision, Random(0))))
    why = "A storm has come (SR 8.5.6.5)" if decision.storm else "There is no roll (SR 7.2.3)"
    yield [f"{why}. For example: ", Code(example)]
    if decision.may_stay:
        yield "Any that you leave may stay instead, and each of those takes Strike 1 (SR 17.4.1)."


@asks(MineClearance, "choose the mines to clear")
def mine_clearance(view: View, decision: MineClearance) -> Iterator[Line]:
    yield (
        f"You have {view.const(MINE_ATTEMPTS)} attempts. A roll of {view.const(MINE_CLEARED)} or less lowers a marker "
        "by a level (SR 7.5.2). If you name too few, I choose the rest."
    )
    sweeps = SWEEPS(view, decision.side)
    for sweep in dict.fromkeys(sweeps):
        helped = f", {view.const(MINE_SHIP):+} for a ship" if sweep.ship else ""
        twice = "; name it alone to roll twice" if sweeps.count(sweep) > 1 else ""
        yield ["  ", Code(sweep.place), f": density {densities(mines(view, sweep.place))}{helped}{twice}"]
        if uneven(view, sweep.place):
            yield ["  The denser marker goes first, unless you add ", Code("thinnest"), "."]


@REMINDERS.add
def submarine_mines(view: View, decision: Decision) -> Iterator[Line]:
    moving = isinstance(decision, Movement) and decision.kind != "pregame"
    if moving and (threat := view.track(SUBMARINE_THREAT, decision.side)) >= view.const(MINELAYING_THREAT):
        yield [Code("mine PLACE"), f" lays mines for a level of your Submarine Threat, now {threat} (SR 7.5.1.2)."]


@tells(events.MinesChanged)
def mines_changed(components: Components, event: events.MinesChanged) -> Iterator[str]:
    if not event.markers:
        yield f"{capital(name(components, event.place))}: clear of mines."
    else:
        what = "laid" if event.laid else "swept"
        yield f"Mines {what} in {place(components, event.place)}: density now {densities(event.markers)}."


@tells(events.VoyageRolled)
def voyage_rolled(components: Components, event: events.VoyageRolled) -> Iterator[str]:
    who = names(components, event.units) or "patrol boats"
    yield f"Contested sea movement of {who} to {place(components, event.to)} (SR 8.5.6.4.1):"
    results = {"arrives": "through", "aborts": "turned back", "aborts-with-loss": "turned back under heavy fire"}
    if event.may_continue:
        results |= {"aborts": "turn back or take Strike 1", "aborts-with-loss": "turn back or take Strike 2"}
    yield from rolled(event.roll, results[event.result])
