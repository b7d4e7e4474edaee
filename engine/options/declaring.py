"""What options share in declaring themselves: the scenarios that they suit, and where their steps go in a phase."""

from collections.abc import Callable, Container

from engine.components.scenario import Scenario
from engine.core.option import Option
from engine.core.ruleset import UNRANKED, Rules
from engine.core.state import Run
from engine.series.state import ALLIED, NON_ALLIED


def any_game(scenario: Scenario) -> bool:
    """Of the Allies against Iran."""
    return len(scenario.sides) == 2 and any(row.step == "sea-control" for row in scenario.sequence)


def advanced_game(scenario: Scenario) -> bool:
    return scenario.advanced and any_game(scenario)


def advanced_war(scenario: Scenario) -> bool:
    """An Advanced Game between the Allies and Iran."""
    return scenario.advanced and set(scenario.sides) == {ALLIED, NON_ALLIED}


def brings(*ids: str) -> Callable[[Scenario], bool]:
    """For an option that applies where a scenario has any of these counters."""
    return lambda scenario: (
        set(scenario.sides) == {ALLIED, NON_ALLIED}
        and any(arrival.unit in ids for arrival in (*scenario.arrivals, *scenario.air_arrivals))
    )


def scheduled(id: str) -> Callable[[Scenario], bool]:
    """For an option that applies where a scenario's schedule has units for it."""
    return lambda scenario: any(arrival.needs == id for arrival in scenario.arrivals)


# The step that every strike phase has first.
STRIKE_PHASE = ("nuclear-strikes",)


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
    """With a new step before or after the first that has one of those names, if any has."""
    at = next((index + after for index, step in enumerate(steps) if step.name in names), None)
    return steps if at is None else [*steps[:at], Run(new), *steps[at:]]
