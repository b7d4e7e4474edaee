"""The Advanced Game's part of the status."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.messages import Code
from bot.text.phrases import MOST_NAMED, Line, names, side_title
from bot.text.registry import Additions, section
from bot.text.targets import MARKERS, by_nation, nation_name
from engine.advanced.air.forces import planes
from engine.advanced.damage.state import Damage
from engine.advanced.intervention import NATIONS
from engine.advanced.state import (
    AAA,
    AWACS,
    BALLISTIC_MISSILES,
    BOAT_RESERVE,
    CRUISE_MISSILES,
    DETECTION_TRACK,
    ISOLATED,
    NUCLEAR_WEAPONS,
    SAMS,
    SOF_MARKERS,
    SUPPLY_POINTS,
    UNSUPPLIED,
    Nuclear,
)
from engine.core.errors import listed
from engine.core.view import View
from engine.series.air.points import has_air_units
from engine.series.state import INTERVENTION_LEVEL

_STOCKS = {SUPPLY_POINTS: "Supply Points", SOF_MARKERS: "special forces", CRUISE_MISSILES: "cruise missiles"}
# The tracks that are kept by side, with what a side's resources call them.
ARMS = {
    BALLISTIC_MISSILES: "ballistic missiles",
    NUCLEAR_WEAPONS: "nuclear weapons",
    BOAT_RESERVE: "boat reserve",
}
_BOXES = {"superiority": "on air superiority", "mission": "on a mission", "recovery": "recovering"}
MORE_RESOURCES: Additions[None, Line] = Additions()


@section("Air war", rank=10)
def air_war(view: View) -> Iterator[Line]:
    for side in view.scenario.belligerents if has_air_units(view) else ():
        boxes = Counter(plane.box for plane in planes(view).values() if plane.side == side)
        flight = ", ".join(f"{number} {_BOXES.get(box, box)}" for box, number in boxes.items()) or "no air units"
        detection, sams, aaa, awacs = (view.track(track, side) for track in (DETECTION_TRACK, SAMS, AAA, AWACS))
        ahead = f", AWACS +{awacs}" if awacs else ""
        yield f"{side_title(side)}: {flight}. Detection {detection}, SAMs {sams}, AAA {aaa}{ahead}."


@section("Resources", rank=20)
def advanced_resources(view: View) -> Iterable[Line]:
    return resources(view) if view.scenario.advanced else ()


def resources(view: View) -> Iterator[Line]:
    levels = ((nation, view.track(INTERVENTION_LEVEL, nation)) for nation in NATIONS.values())
    if joined := [f"{nation_name(view.components, nation)} {level}" for nation, level in levels if level]:
        yield f"Intervention Levels: {', '.join(joined)}."
    for side in view.scenario.sides:
        parts = [f"{title} {held}" for track, title in _STOCKS.items() if (held := by_nation(view, side, track))]
        parts += [f"{title} {points}" for track, title in ARMS.items() if (points := view.track(track, side))]
        if parts:
            yield f"{side_title(side)}: {'; '.join(parts)}."
    for mark, title in ((UNSUPPLIED, "Out of supply"), (ISOLATED, "Isolated")):
        if ids := [unit.id for unit in view.units.values() if unit.in_play and mark in unit.marks]:
            yield f"{title}: {listed(ids, 'and', MOST_NAMED)}."
    if levels_now := Counter(sorted(view.get(Damage).levels.values())):
        damage = ", ".join(
            f"{number} {'at ' if level < 3 else ''}{MARKERS[level]}" for level, number in levels_now.items()
        )
        yield [f"Damaged sites: {damage}. ", Code("units damage"), " lists them."]
    yield from MORE_RESOURCES(view, None)
    nuclear = view.get(Nuclear)
    if nuclear.released:
        yield "The Allies have nuclear release."
    if nuclear.markers:
        yield f"Nuclear markers: {names(view.components, nuclear.markers)}."
