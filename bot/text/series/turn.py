"""Words for the turn: weather, initiative, placing units, replacements and points."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from bot.messages import Code
from bot.text.advanced.supply import purchases
from bot.text.phrases import MOST_NAMED, Line, capital, cited, count, holder, located, name, names, rolled, side_title
from bot.text.prompts import REMINDERS
from bot.text.registry import REASONS, asks, merges, tells
from engine.advanced.supply.state import SURRENDERED
from engine.components import Components
from engine.core.choices import next_choices
from engine.core.errors import listed
from engine.core.orders import Draft
from engine.core.ruleset import allowed
from engine.core.state import ARRIVING, ELIMINATED
from engine.core.view import Unit, View
from engine.iran.arrivals import WEST_OF
from engine.iran.orders import Mine, Transfer
from engine.iran.patrol_boats import boxes_up
from engine.series.decisions import Placement, Replacements
from engine.series.events import Delayed, InitiativeSet, Placed, Replaced, Scored, Tested, WeatherSet
from engine.series.orders import Move
from engine.series.reinforcements import arrival, entry_places, unplaced
from engine.series.replacements import bills, rebuildable, require_restorable
from engine.series.state import REPLACEMENT_POINTS

REASONS.update(
    auto="the usual arrangement is sound",
    place="it guards a place that would be hard to reach later",
    rebuild="it brings back your strongest lost unit, as near the front as it can",
    restore="of the reduced units that you can afford, it is the nearest to the fighting",
)


@tells(Scored)
def scored(components: Components, event: Scored) -> Iterator[str]:
    points = f"{'+' * (event.points > 0)}{count(event.points, 'VP')}"
    yield f"{side_title(event.side)} {points}, now {event.total}: {cited(event.why, event.rule)}."


@merges(Scored)
def scored_twice(first: Scored, second: Scored) -> Scored | None:
    if (first.side, first.rule) != (second.side, second.rule) or first.points * second.points < 0:
        return None
    return replace(second, points=first.points + second.points, why=f"{first.why}, {second.why}")


@tells(WeatherSet)
def weather_set(components: Components, event: WeatherSet) -> Iterator[str]:
    yield f"Weather: {event.weather} ({event.season} season)."
    if event.roll:
        yield from rolled(event.roll, f"storm, but {event.note}" if event.note else event.weather)


@tells(InitiativeSet)
def initiative_set(components: Components, event: InitiativeSet) -> Iterator[str]:
    yield f"Initiative: {cited(', '.join(filter(None, (holder(event.side), event.why))), event.rule)}."


@tells(Tested)
def tested(components: Components, event: Tested) -> Iterator[str]:
    needed = f"on {event.most} or less" if event.most >= 0 else "odd or even"
    yield f"{cited(f'{capital(event.what)}, {needed}', event.rule)}:"
    yield from rolled(event.roll, event.result)


@tells(Placed)
def placed(components: Components, event: Placed) -> Iterator[str]:
    yield f"{names(components, event.units)} placed {located(components, event.at)}."


@merges(Placed)
def placed_together(first: Placed, second: Placed) -> Placed | None:
    same = (first.side, first.at) == (second.side, second.at)
    return replace(first, units=tuple(dict.fromkeys(first.units + second.units))) if same else None


@tells(Delayed)
def delayed(components: Components, event: Delayed) -> Iterator[str]:
    yield f"{name(components, event.unit)} has nowhere to arrive, and tries again next turn."


@tells(Replaced)
def replaced(components: Components, event: Replaced) -> Iterator[str]:
    where = "at home" if event.at == ARRIVING else located(components, event.at)
    what = f"rebuilt {where}" if event.rebuilt else "restored to full strength"
    points = count(event.cost, components.tracks[event.track].name.removesuffix("s"))
    yield f"{name(components, event.unit)} {what}, for {points if event.cost else 'nothing'}."


MOST_PLACES = 4

# By the word that a schedule has for an area.
_AREAS = {
    "mainland": "anywhere on the mainland",
    "mainland-airfields": "at any mainland airfield or airbase",
    "qeshm-island": "anywhere on Qeshm island",
    "iran": "anywhere in Iran",
    "iran-west": f"in Iran, west of column {WEST_OF}",
}


@asks(Placement, lambda view, _: "place reinforcements" if view.turn else "set up forces", done="Finish placing")
def placement(view: View, decision: Placement) -> Iterator[Line]:
    by_area: dict[str, list[str]] = {}
    for id in unplaced(view, decision):
        by_area.setdefault(_area(view, decision, id), []).append(id)
    for area, ids in by_area.items():
        yield f"To place {area}: {listed(ids, 'and', MOST_NAMED)}."
    yield "You can place a unit again until you finish." if by_area else "All are placed; you can still change any."
    yield from REMINDERS(view, decision)


def _area(view: View, decision: Placement, id: str) -> str:
    places = list(islice(entry_places(view, decision.units, id), MOST_PLACES + 1))
    named = [_AREAS.get(word) for word in arrival(view, id).where]
    if len(places) > MOST_PLACES and all(named):
        return listed(filter(None, named))
    return (
        f"at {', '.join(places[:MOST_PLACES])} and elsewhere" if len(places) > MOST_PLACES else f"at {listed(places)}"
    )


@asks(Replacements, "replacements and redeployment", done="End replacements")
def replacements(view: View, decision: Replacements) -> Iterator[Line]:
    yield from _bills(view, decision.side)
    yield from REMINDERS(view, decision)
    if view.scenario.advanced:
        yield from purchases(view, decision.side)
    if travellers := [str(choice.word) for choice in next_choices(view, Draft(Move))]:
        yield f"These may shift to the next Off Map Zone (GSR 6.2.2.1): {listed(travellers, 'and', MOST_NAMED)}."
    if any(choice.draft.kind in (Mine, Transfer) for choice in next_choices(view)):
        yield "Patrol boats may lay mines, for a box each, or change gulfs:"
        for track in view.board.boxes_of("boats"):
            yield ["  ", Code(track.id), f": {count(boxes_up(view, track.zone), 'box', 'boxes')} left"]


def _bills(view: View, side: str) -> Iterator[Line]:
    nations = (nation for nation in view.components.nations.values() if view.scenario.side_of[nation.id] == side)
    paid = [nation for nation in nations if view.track(REPLACEMENT_POINTS, nation.id)]
    pools = ", ".join(f"{nation.name} {view.track(REPLACEMENT_POINTS, nation.id)}" for nation in paid)
    if not view.fixed("unlimited-replacements"):
        yield f"Replacement Points: {pools}. Unspent points are saved." if paid else "You have no Replacement Points."
    own = [unit for unit in view.units.values() if unit.side == side]
    if not (paid or view.scenario.advanced or rebuildable(view, side)):
        return
    reduced = [unit for unit in own if unit.reduced and unit.in_play]
    restorable = [unit for unit in reduced if allowed(require_restorable, view, unit)]
    lost = [unit for unit in own if unit.at == ELIMINATED and SURRENDERED not in unit.marks]
    for what, units in (("restore", restorable), ("rebuild", lost)):
        if costs := [f"{u.id} for {_cost(view, u, what)}" for u in units if allowed(bills, view, u, what)]:
            yield f"To {what}: {listed(costs, 'and', MOST_NAMED)}."
    if barred := [unit.id for unit in reduced if unit not in restorable]:
        why = "In an enemy zone of control, cut off or just rebuilt, and so not to be restored now"
        yield f"{why}: {listed(barred, 'and', MOST_NAMED)}."
    if sum(unit.counter.size == "battalion" for unit in lost) > 1:
        yield "A battalion's price also pays for a second of the same nation and type in this turn (SR 11.2)."


def _cost(view: View, unit: Unit, what: str) -> str:
    """Replacement Points go without saying, unless something else is owed too."""
    owed = bills(view, unit, what)
    if [bill.track for bill in owed] == [REPLACEMENT_POINTS]:
        return str(owed[0].cost)
    return " + ".join(count(bill.cost, view.components.tracks[bill.track].name.removesuffix("s")) for bill in owed)
