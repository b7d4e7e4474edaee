"""What options share: the scenarios that they suit, where their steps go, and patches to the order of battle."""

from collections.abc import Callable, Container, Mapping
from dataclasses import replace

from engine.components.aircraft import Aircraft, AirTrait
from engine.components.scenario import Arrival, Scenario
from engine.core.option import Option
from engine.core.ruleset import UNRANKED, Rules
from engine.core.state import Run
from engine.series.state import ALLIED, NON_ALLIED


def any_game(scenario: Scenario) -> bool:
    """Return whether a scenario is any game of the Allies against Iran."""
    return len(scenario.sides) == 2 and any(row.step == "sea-control" for row in scenario.sequence)


def standard_game(scenario: Scenario) -> bool:
    return not scenario.advanced and any_game(scenario)


def advanced_game(scenario: Scenario) -> bool:
    return scenario.advanced and any_game(scenario)


def advanced_war(scenario: Scenario) -> bool:
    """Return whether a scenario is an Advanced Game between the Allies and Iran."""
    return scenario.advanced and set(scenario.sides) == {ALLIED, NON_ALLIED}


def brings(*ids: str) -> Callable[[Scenario], bool]:
    """Make the test for an option that applies where a scenario has any of these counters."""
    return lambda scenario: (
        set(scenario.sides) == {ALLIED, NON_ALLIED}
        and any(arrival.unit in ids for arrival in (*scenario.arrivals, *scenario.air_arrivals))
    )


def scheduled(id: str) -> Callable[[Scenario], bool]:
    """Make the test for an option that applies where a scenario's schedule has units for it."""
    return lambda scenario: any(arrival.needs == id for arrival in scenario.arrivals)


# A strike phase begins with the first of these steps that it has.
STRIKE_PHASE = ("nuclear-strikes", "missile-strikes")


def two_air_forces(scenario: Scenario) -> bool:
    return scenario.advanced and scenario.sides == (ALLIED, NON_ALLIED)


def air_option(
    number: str,
    name: str,
    summary: str,
    group: str,
    *parts: Rules,
    rank: int = UNRANKED,
    chosen_by: str = "",
    values: tuple[str, ...] = (),
    needs: tuple[str, ...] = (),
    excludes: tuple[str, ...] = (),
) -> Option:
    """`number`, `needs` and `excludes` are sections of Supplement 4."""
    needed, excluded = (tuple(f"ss4-{each}" for each in numbers) for numbers in (needs, excludes))
    return Option(
        f"ss4-{number}",
        name,
        summary,
        two_air_forces,
        Rules(*parts),
        chosen_by=chosen_by,
        values=values,
        needs=needed,
        excludes=excluded,
        group=group,
        rank=rank,
    )


def inserted(steps: list[Run], new: str, names: Container[str], *, after: bool = False) -> list[Run]:
    """Insert a new step before or after the first that has one of those names, if any has."""
    at = next((index + after for index, step in enumerate(steps) if step.name in names), None)
    return steps if at is None else [*steps[:at], Run(new), *steps[at:]]


Schedule = tuple[Arrival, ...]


def alongside(schedule: Schedule, leader: str, ids: tuple[str, ...], counters: Container[str]) -> Schedule:
    """Schedule units when, where and only if `leader` comes. An edition of the data that lacks one goes without it."""
    new = [id for id in ids if id in counters and all(arrival.unit != id for arrival in schedule)]
    return (*schedule, *(replace(arrival, unit=id) for arrival in schedule if arrival.unit == leader for id in new))


def exchanged(schedule: Schedule, substitutes: Mapping[str, str]) -> Schedule:
    """Nothing comes in the place of a counter whose substitute is empty."""
    patched = (replace(a, unit=substitutes[a.unit]) if a.unit in substitutes else a for a in schedule)
    return tuple(arrival for arrival in patched if arrival.unit)


def with_trait(counters: Mapping[str, Aircraft], type: str, trait: AirTrait) -> Mapping[str, Aircraft]:
    changed = {id: replace(each, traits=(*each.traits, trait)) for id, each in counters.items() if each.type == type}
    return {**counters, **changed}
