"""Every unit of a schedule needs somewhere that it can be, and every point someone who can spend it."""

from collections.abc import Iterator

from engine.advanced.intervention import FULL, NATIONS
from engine.advanced.nations import POWERS
from engine.components import Components
from engine.components.counters import Counter
from engine.components.scenario import Scenario
from engine.core.errors import listed
from engine.iran.playing_on import MOST_TURNS
from engine.options import OPTIONS
from scenarios.loader import Bundle
from scenarios.rows import AllocationRow, ScenarioRow, ScheduleRow
from scenarios.tables import DataError, Oversized, rows

NATIONAL_TRACKS = ("supply-points", "intervention", "airmobile-points", "replacements", "sof", "cruise-missiles")
_LAND_AREAS = ("mainland", "mainland-airfields", "qeshm-island", "iran", "iran-west", "staging")
AREAS = ("standard", "gulf-waters", *_LAND_AREAS)


def faults(bundle: Bundle, components: Components) -> Iterator[DataError]:
    for head in rows(bundle, "scenarios.csv", ScenarioRow):
        if head.turns > MOST_TURNS:
            yield Oversized("scenarios.csv", f"write a number from 1 to {MOST_TURNS}", head.line, "turns")
        if not components.scenarios[head.id].arrivals:
            yield DataError("scenarios.csv", "it has no units: give it rows in schedule.csv", head.line, "id")
    for row in rows(bundle, "schedule.csv", ScheduleRow):
        scenario = components.scenarios[row.scenario]
        for unit in filter(components.counters.__contains__, row.units):
            for column, word in (*(("where", word) for word in row.where), ("default", row.default)):
                if word and (problem := _misplaced(components, scenario, row, components.counters[unit], word)):
                    yield DataError("schedule.csv", problem, row.line, column)
        yield from _needs(components, "schedule.csv", row)
    for allocation in rows(bundle, "allocations.csv", AllocationRow):
        if allocation.owner not in (owners := _owners(components, allocation)):
            problem = f"this track is kept for {listed(owners, most=20)}: write one of those"
            yield DataError("allocations.csv", problem, allocation.line, "owner")
        yield from _needs(components, "allocations.csv", allocation)


def _misplaced(components: Components, scenario: Scenario, row: ScheduleRow, unit: Counter, word: str) -> str:
    side = scenario.side_of[unit.nation]
    if word == "gulf-waters" and not (unit.ship and scenario.advanced):
        return f"gulf-waters is for the ships of an Advanced Game: put {unit.id} elsewhere"
    if word in AREAS:
        return f"{unit.id} is a ship: write standard or a sea box" if unit.ship and word in _LAND_AREAS else ""
    if ship := components.counters.get(word):
        comes = any(arrival.unit == word and arrival.turn <= row.turn for arrival in scenario.arrivals)
        if unit.ship or ship.kind != "amph" or scenario.side_of[ship.nation] != side:
            return f"{word} can't carry {unit.id}: write an AMPH of its side, or a place"
        return "" if comes else f"{word} has not arrived by turn {row.turn}: move {unit.id} to its turn or elsewhere"
    kind = components.board.kind(word)
    if kind == "nowhere":
        return f"'{word}' is no hex, box or ship, nor one of the areas {listed(AREAS, 'and')}"
    if (
        kind in ("holding", "off-map")
        and (scenario.guests.get(word) or scenario.side_of.get(components.board.boxes[word].nation)) != side
    ):
        return f"{word} belongs to the other side: put {unit.id} elsewhere"
    afloat = kind in ("at-sea", "inshore", "sea") or (kind == "holding" and components.board.boxes[word].adjacent)
    if not (afloat if unit.ship else kind in ("land", "island", "holding", "off-map")):
        return f"{unit.id} can't be at {word}, which is {kind}: put it elsewhere"
    return ""


def _needs(components: Components, file: str, row: ScheduleRow | AllocationRow) -> Iterator[DataError]:
    allies = [box.nation for box in components.board.boxes_of("holding") if box.zone]
    levels = [f"{nation}:{level}" for nation in NATIONS.values() for level in range(1, FULL + 1)]
    if ":" in row.needs:
        if row.needs not in levels:
            problem = f"write {listed(NATIONS.values())} and an Intervention Level from 1 to {FULL}, as in {levels[1]}"
            yield DataError(file, problem, row.line, "needs")
        elif not components.scenarios[row.scenario].advanced:
            problem = f"{row.scenario} is a Standard Game, with no Intervention Levels: write an option, or nothing"
            yield DataError(file, problem, row.line, "needs")
    elif row.needs and row.needs not in OPTIONS and row.needs not in components.nations:
        problem = f"write an option such as {next(iter(OPTIONS))}, or a nation such as {listed(allies)}, or nothing"
        yield DataError(file, problem, row.line, "needs")


def _owners(components: Components, row: AllocationRow) -> list[str]:
    nations = components.nations.values()
    if row.track == "patrol-boats":
        return [box.zone for box in components.board.boxes_of("boats")]
    if row.track == "supply-points":
        return ["US", "IRI", *POWERS]
    if row.track == "intervention":
        return list(NATIONS.values())
    if row.track in NATIONAL_TRACKS:
        return [nation.id for nation in nations]
    return sorted(components.scenarios[row.scenario].belligerents)
