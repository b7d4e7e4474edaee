"""Clearing Operations, which take a city, an urban hex, an installation or an island (SR 8.4.1)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from math import ceil

from engine.components.counters import Counter
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier, Roll, net
from engine.core.errors import Illegal, listed
from engine.core.events import Event
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Modifiers, Rules, Trigger
from engine.core.state import Decision, Step
from engine.core.view import Unit, View
from engine.series.casualties import lose_step
from engine.series.events import ClearingRolled
from engine.series.ground.efficiency import best, efficiency
from engine.series.ground.stacking import points
from engine.series.ground.zones import zones_heeded
from engine.series.segments import MAY_GO, Trip
from engine.series.sequence import first_side
from engine.series.state import BY_AIR, BY_ASSAULT, ClearingMarker, Territory
from engine.series.territory import (
    EMPLACEMENTS,
    Presence,
    capture,
    ground_units,
    installations,
    owner,
    settle_clearing_markers,
    takes_control,
    under_clearing_marker,
)

RULES = Rules(rank=140)

CLEARING_LEAST = Constant("clearing-least")
CLEARING_MOST = Constant("clearing-most")
CLEARING_SAFE = Constants("clearing-safe-{}", ("urban", "city", "installation"))
CLEARING_EXTRA_INSTALLATION = Constant("clearing-extra-installation")
CLEARING_AFTER_ASSAULT = Constant("clearing-after-assault")
CLEARING_AFTER_FLIGHT = Constant("clearing-after-flight")
CLEARING_COMBINED_ARMS = Constant("clearing-combined-arms")
CLEARING_RECAPTURE = Constant("clearing-recapture")


@dataclass(frozen=True, slots=True)
class Operation:
    """The `units` are the combat units under the marker. Unless a `lead` is named, the most efficient leads."""

    place: str
    units: tuple[Unit, ...]
    marker: int
    lead: str = ""


@dataclass(frozen=True, slots=True)
class ClearingLead(Decision):
    """The side names which of the units leads its Clearing Operation, with `lead`."""

    tag = "clearing"
    target: str
    units: tuple[str, ...]
    marker: int

    def operation(self, view: View, lead: str = "") -> Operation:
        return Operation(self.target, tuple(view.pick(self.units)), self.marker, lead)


@dataclass(frozen=True, slots=True)
class Lead(Order):
    tag = "lead"
    summary = "Name the lead unit of a Clearing Operation"
    example = "lead 173"
    grammar = (Slot("unit", "unit", "the unit"),)
    final = True
    unit: str


@dataclass(frozen=True, slots=True)
class MarkerTurned(Event):
    """A Clearing marker was turned over before its side chose a lead unit."""

    tag = "marker-turned"
    place: str
    draw: Roll
    marker: int


# An operation has succeeded.
CLEARED: Trigger[Presence] = Trigger()
CLEARING_MODIFIERS: Modifiers[Operation] = Modifiers()


def marker_values(view: View) -> range:
    return range(view.const(CLEARING_LEAST), view.const(CLEARING_MOST) + 1)


def clearers(view: View, side: str, place: str) -> tuple[Unit, ...]:
    """Return the side's units in a place that count in a Clearing Operation: its combat units (SR 8.4.1)."""
    return tuple(unit for unit in ground_units(view, place, side) if takes_control(view, unit))


def lead_unit(view: View, operation: Operation) -> Unit:
    return view.units[operation.lead] if operation.lead else best(view, operation.units)


def shortfall(view: View, operation: Operation) -> int:
    """Return the stacking points by which the units fall short of the highest safe stack that applies, rounded up."""
    hex = view.board.hexes.get(operation.place)
    kind = "urban" if hex and hex.terrain == "urban" else "city" if hex and hex.size == "city" else "installation"
    return max(0, ceil(view.const(CLEARING_SAFE[kind]) - points(operation.units)))


def additional_installations(view: View, place: str) -> int:
    """Count those in a city, or those after the first. A petroleum facility is never one (GSR 2.7)."""
    hex = view.board.hexes.get(place)
    counted = sum(what != "petroleum" for what in installations(view, place))
    if place in EMPLACEMENTS(view, None):
        counted += 1
    return counted if hex and hex.city_or_urban else max(0, counted - 1)


def combined_arms(units: Iterable[Unit]) -> bool:
    """Return whether a stack has mechanized infantry, or both leg units and armor."""
    counters = [unit.counter for unit in units]
    kinds = {counter.kind for counter in counters}
    return "mechanized" in kinds or ("armor" in kinds and any(counter.leg_type for counter in counters))


def recapturing(view: View, operation: Operation) -> bool:
    """Return whether the place was friendly to begin with, which a country is not to those who occupy it."""
    side = operation.units[0].side
    found = view.board.hexes.get(operation.place) or view.board.boxes[operation.place]
    return owner(view, operation.place) == side and view.components.nations[found.nation].side == view.camp(side)


@RULES.on(CLEARING_MODIFIERS)
def clearing_chart(view: View, operation: Operation) -> Iterator[Modifier]:
    rule = "SR 8.4.1.1"
    rating = efficiency(view, lead_unit(view, operation))
    yield Modifier(rating - operation.marker, f"Efficiency {rating} less the marker", rule)
    yield Modifier(-shortfall(view, operation), "below the safe stack", rule)
    additional = additional_installations(view, operation.place)
    yield Modifier(additional * view.const(CLEARING_EXTRA_INSTALLATION), "extra installation", rule)
    if any(BY_ASSAULT in unit.marks for unit in operation.units):
        yield Modifier(view.const(CLEARING_AFTER_ASSAULT), "after an amphibious assault", rule)
    if any(BY_AIR in unit.marks for unit in operation.units):
        yield Modifier(view.const(CLEARING_AFTER_FLIGHT), "after a paradrop or airmobile move", rule)
    if combined_arms(operation.units):
        yield Modifier(view.const(CLEARING_COMBINED_ARMS), "combined arms", rule)
    if recapturing(view, operation):
        yield Modifier(view.const(CLEARING_RECAPTURE), "retaking its own", "SR 8.4.1.6")


@RULES.on(MAY_GO)
def no_withdrawal_into_a_zone(view: View, trip: Trip) -> None:
    if under_clearing_marker(view, trip.unit) and trip.to in zones_heeded(view, trip.unit, trip.manner):
        raise Illegal(f"{trip.unit.name} can't leave its Clearing marker for an enemy zone of control", "SR 8.4.1.3")


@RULES.step("clearing")
def clearing(game: Game, _: str) -> None:
    """The first player's operations come first (SR 3.0)."""
    settle_clearing_markers(game)
    markers = game.get(Territory).clearing
    places = sorted(markers, key=lambda place: (markers[place].side != first_side(game), place))
    game.push(*map(Clear, places))


def _nameless(counter: Counter) -> Counter:
    return replace(counter, id="", name="", aliases=(), provenance="printed")


def lead_matters(view: View, operation: Operation) -> bool:
    """The most efficient unit is the best lead, unless a failure could cost it a step that another might bear."""
    may_fail = net(CLEARING_MODIFIERS(view, operation)) < operation.marker
    kinds = {(efficiency(view, unit), unit.reduced, _nameless(unit.counter)) for unit in operation.units}
    return may_fail and shortfall(view, operation) > 0 and len(kinds) > 1


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Clear(Step):
    tag = "clear"
    place: str

    def run(self, game: Game) -> None:
        marker = game.get(Territory).clearing.get(self.place)
        # An umpire can take the marker away while an earlier operation's lead is being chosen.
        if marker is None:
            return
        draw, value = _turn_over(game, self.place) if marker.value is None else (None, marker.value)
        operation = Operation(self.place, clearers(game, marker.side, self.place), value)
        if not lead_matters(game, operation):
            _resolve(game, operation, draw)
            return
        if draw:
            game.tell(MarkerTurned(self.place, draw, value))
        game.ask(ClearingLead(marker.side, self.place, tuple(unit.id for unit in operation.units), value))


def _turn_over(game: Game, place: str) -> tuple[Roll, int]:
    """A marker's value is drawn only now, so that nobody can have known it."""
    values = marker_values(game)
    draw = game.roll(faces=len(values))
    territory = game.get(Territory)
    marker = ClearingMarker(territory.clearing[place].side, values[draw.value])
    game.put(replace(territory, clearing={**territory.clearing, place: marker}))
    return draw, values[draw.value]


def _resolve(game: Game, operation: Operation, draw: Roll | None) -> None:
    """Roll for an operation. Failing with less than the safe stack costs the lead unit a step (SR 8.4.1.2)."""
    lead = lead_unit(game, operation)
    roll = game.roll(CLEARING_MODIFIERS(game, operation))
    cleared = roll.total >= operation.marker
    game.tell(ClearingRolled(lead.side, operation.place, draw, operation.marker, roll, cleared))
    if cleared:
        CLEARED(game, Presence(lead.side, operation.place))
    elif shortfall(game, operation):
        lose_step(game, lead.id, "failing to clear with less than the safe stack", "SR 8.4.1.2")


@RULES.on(CLEARED)
def take_control(game: Game, cleared: Presence) -> None:
    capture(game, cleared.side, cleared.place)
    settle_clearing_markers(game)


@RULES.answer(ClearingLead, Lead)
class LeadClearing(Answer[ClearingLead, Lead]):
    def check(self, view: View, decision: ClearingLead, order: Lead) -> None:
        if order.unit not in decision.units:
            reason = f"{view.name(order.unit)} is not one of the combat units clearing {view.name(decision.target)}"
            raise Illegal(reason, "SR 8.4.1.2", f"Choose {listed(decision.units)}.")

    def apply(self, game: Game, decision: ClearingLead, order: Lead) -> None:
        game.close(decision)
        _resolve(game, decision.operation(game, order.unit), None)

    def offer(self, view: View, decision: ClearingLead, draft: Draft, slot: str) -> Iterable[str]:
        return decision.units
