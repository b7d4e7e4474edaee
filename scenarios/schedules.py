"""Build the scenarios: their sequences, schedules, allocations and special rules."""

from collections import defaultdict
from collections.abc import Mapping

from engine.components.aircraft import Aircraft
from engine.components.board import Board
from engine.components.charts import TrackScale
from engine.components.counters import Counter, Nation
from engine.components.scenario import Advice, Allocation, Arrival, Scenario, SequenceStep, SpecialRule
from engine.components.vocabulary import Track
from engine.insurgency import state
from engine.insurgency.state import VARIANT as INSURGENCY
from engine.insurgency.state import occupied
from engine.variants.forces import SIDES, Stock, compose, lenders
from engine.variants.oil.rivalry import COAST, PLACES
from scenarios.rows import AllocationRow, PlaybookRow, ScenarioRow, ScheduleRow, SequenceRow, SpecialRuleRow, turns
from scenarios.tables import require, rows


def read_scenarios(
    bundle: Mapping[str, str],
    board: Board,
    nations: Mapping[str, Nation],
    counters: Mapping[str, Counter],
    tracks: Mapping[str, TrackScale],
    aircraft: Mapping[str, Aircraft],
) -> dict[str, Scenario]:
    heads = {row.id: row for row in rows(bundle, "scenarios.csv", ScenarioRow)}
    sequences = defaultdict(list)
    sides = sorted({nation.side for nation in nations.values()})
    every_side = (*sides, *SIDES["oil"], *state.SIDES)
    for step in rows(bundle, "sequences.csv", SequenceRow):
        actors = (*PLACES, COAST, *every_side)
        require(step.who in ("", *actors), "sequences.csv", step, "who", f"write one of {', '.join(actors)}")
        sequences[step.sequence].append(SequenceStep(step.phase, step.step, step.who, step.only))
    arrivals = _arrivals(bundle, heads, counters, aircraft, board)
    allocations = _allocations(
        bundle, heads, tracks, {*every_side, *nations, *(box.zone for box in board.boxes.values())}
    )
    special_rules = _special_rules(bundle, heads)
    playbooks = _playbooks(bundle, heads)
    side_of = {nation.id: nation.side for nation in nations.values()}
    scenarios = {}
    for id, head in heads.items():
        for column, name in (("setup", head.setup), ("sequence", head.sequence)):
            require(name in sequences, "scenarios.csv", head, column, f"write one of {', '.join(sequences)}")
        if head.like:
            require(head.like in scenarios, "scenarios.csv", head, "like", "write a scenario of an earlier row")
            arrivals[id] = arrivals[head.like] | arrivals[id]
            allocations[id] = allocations[head.like] + allocations[id]
            special_rules[id] = special_rules[head.like] | special_rules[id]
            playbooks[id] = playbooks[head.like] | playbooks[id]
        scenarios[id] = Scenario(
            id=id,
            name=head.name,
            rule=head.rule,
            summary=head.summary,
            turns=head.turns,
            sides=head.sides,
            side_of=side_of,
            setup=tuple(sequences[head.setup]),
            sequence=tuple(sequences[head.sequence]),
            arrivals=tuple(arrival for arrival in arrivals[id].values() if arrival.unit in counters),
            air_arrivals=tuple(arrival for arrival in arrivals[id].values() if arrival.unit in aircraft),
            allocations=tuple(allocations[id]),
            special_rules=special_rules[id],
            playbook=playbooks[id],
        )
        seated = {**SIDES, INSURGENCY: state.SIDES}.get(scenarios[id].variant, sides)
        require(sorted(head.sides) == sorted(seated), "scenarios.csv", head, "sides", f"write {' '.join(seated)}")
        if scenarios[id].variant == INSURGENCY:
            fits = scenarios[id].fixed("coin", 0) in sides and not scenarios[id].advanced
            problem = f"an insurgency is not advanced, and its special rule coin is {' or '.join(sides)}"
            require(fits, "scenarios.csv", head, "id", problem)
            scenarios[id] = occupied(scenarios[id], board)
        elif scenarios[id].variant:
            scenarios[id] = _composed(head, scenarios[id], Stock(scenarios, counters, aircraft, board))
    return scenarios


def _composed(head: ScenarioRow, own: Scenario, stock: Stock) -> Scenario:
    file = "scenarios.csv"
    known = own.variant in SIDES and own.advanced
    require(known, file, head, "id", f"a variant is {' or '.join(SIDES)}, and has the special rule advanced")
    usable = {id for id, each in stock.scenarios.items() if each.advanced and not each.variant}
    for side, ids in lenders(own).items():
        problem = f"its special rule forces must name Advanced scenarios of earlier rows for {side}"
        require(ids and usable.issuperset(ids), file, head, "id", problem)
    scenario = compose(own, stock)
    zoned = own.variant != "oil" or [stock.board.kind(zone) for zone in scenario.guests] == ["off-map"] * 2
    require(zoned, file, head, "id", "its special rule home-zone must give ru and prc an Off Map Zone each")
    return scenario


def _arrivals(
    bundle: Mapping[str, str],
    heads: Mapping[str, ScenarioRow],
    counters: Mapping[str, Counter],
    aircraft: Mapping[str, Aircraft],
    board: Board,
) -> dict[str, dict[str, Arrival]]:
    file = "schedule.csv"
    arrivals: dict[str, dict[str, Arrival]] = defaultdict(dict)
    for row in rows(bundle, file, ScheduleRow):
        require(row.scenario in heads, file, row, "scenario", f"{row.scenario} is not in scenarios.csv")
        for word in filter(str.isdigit, row.where):
            require(word in board.hexes, file, row, "where", f"there is no hex {word}")
        known = not row.default or row.default in counters or board.kind(row.default) != "nowhere"
        require(known, file, row, "default", f"{row.default} is not a hex, a box or a ship")
        for unit in row.units:
            known = unit in counters or unit in aircraft
            require(known, file, row, "units", f"{unit} is not an id in units.csv or aircraft.csv")
            boxed = unit in counters or row.where in (("ready",), ("flown",), ("recovery",))
            require(boxed, file, row, "where", "an air unit starts in ready, flown or recovery")
            require(unit not in arrivals[row.scenario], file, row, "units", f"{unit} already arrives in this scenario")
            arrivals[row.scenario][unit] = Arrival(row.turn, unit, row.where, row.default, row.needs, row.provenance)
    return arrivals


def _allocations(
    bundle: Mapping[str, str], heads: Mapping[str, ScenarioRow], tracks: Mapping[str, TrackScale], owners: set[str]
) -> dict[str, list[Allocation]]:
    file = "allocations.csv"
    allocations = defaultdict(list)
    for row in rows(bundle, file, AllocationRow):
        require(row.scenario in heads, file, row, "scenario", f"{row.scenario} is not in scenarios.csv")
        require(row.track in tracks, file, row, "track", f"write one of {', '.join(tracks)}")
        require(row.owner in owners, file, row, "owner", f"{row.owner} is not a side, a nation or a gulf")
        require(turns(row.turns), file, row, "turns", "write the earlier turn first")
        track = Track.stored(row.track)
        allocation = Allocation(turns(row.turns), track, row.owner, row.amount, row.needs, row.provenance)
        allocations[row.scenario].append(allocation)
    return allocations


def _special_rules(
    bundle: Mapping[str, str], heads: Mapping[str, ScenarioRow]
) -> dict[str, dict[str, tuple[SpecialRule, ...]]]:
    file = "special-rules.csv"
    special: dict[str, dict[str, tuple[SpecialRule, ...]]] = defaultdict(dict)
    for row in rows(bundle, file, SpecialRuleRow):
        require(row.scenario in heads, file, row, "scenario", f"{row.scenario} is not in scenarios.csv")
        require(turns(row.turns), file, row, "turns", "write the earlier turn first")
        rule = SpecialRule(turns(row.turns), row.name, row.owner, row.value, row.provenance)
        special[row.scenario][row.name] = (*special[row.scenario].get(row.name, ()), rule)
    return special


def _playbooks(
    bundle: Mapping[str, str], heads: Mapping[str, ScenarioRow]
) -> dict[str, dict[tuple[str, Advice], tuple[str, ...]]]:
    file = "playbook.csv"
    playbooks: dict[str, dict[tuple[str, Advice], tuple[str, ...]]] = defaultdict(dict)
    for row in rows(bundle, file, PlaybookRow):
        require(row.scenario in heads, file, row, "scenario", f"{row.scenario} is not in scenarios.csv")
        sides = heads[row.scenario].sides
        require(row.side in sides, file, row, "side", f"write one of {', '.join(sides)}")
        playbooks[row.scenario][row.side, row.advice] = row.places
    return playbooks
