"""SS1 1.0: hidden markers take the place of the Submarine Threat and ASW Levels. SS1 1.4: dummies may bluff."""

from collections.abc import Iterator

from engine.advanced.naval.combat import OPENING_ATTACKS
from engine.components.scenario import Allocation, Scenario
from engine.core.option import Option
from engine.core.ruleset import Rules
from engine.core.state import Run
from engine.core.view import View
from engine.options.submarines import attacks, patrols, pool, presence, survival
from engine.options.submarines.navies import COMBINED, DUMMIES, MARKERS
from engine.series.naval.levels import LEVELS_IN_USE
from engine.series.reinforcements import WITHHELD
from engine.series.sequence import STEPS, in_turn_order
from engine.series.shown import MAP_MARKERS, MapMarker
from engine.series.state import ASW, SUBMARINE_THREAT

LEVELS = (SUBMARINE_THREAT, ASW)


def applies(scenario: Scenario) -> bool:
    return scenario.advanced and any(allocation.needs == MARKERS for allocation in scenario.allocations)


OPTION = Option(
    MARKERS,
    "Submarine markers",
    "Face-down submarines and dummies replace the Submarine Threat and ASW Levels. They fight and are hunted.",
    applies,
    Rules(patrols.RULES, presence.RULES, attacks.RULES, survival.RULES),
    group="submarines",
    rank=800,
)

BLUFFS = Option(
    DUMMIES,
    "Dummy submarines bluff",
    "A dummy submarine marker may sway one contested sea movement roll, and is then taken away.",
    applies,
    needs=(MARKERS,),
    group="submarines",
    rank=810,
)


@OPTION.rules.on(WITHHELD)
def no_levels(view: View, allocation: Allocation) -> Iterator[str]:
    if allocation.track in LEVELS and view.option(COMBINED) is None:
        yield OPTION.rule


@OPTION.rules.on(LEVELS_IN_USE)
def only_when_combined(view: View, _: None, in_use: bool) -> bool:
    return in_use and view.option(COMBINED) is not None


@OPTION.rules.on(STEPS)
def their_steps(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """The first turn has no naval detection, since the roll before the game stands (SR 17.1.2)."""
    woven: list[Run] = []
    for step in steps:
        if step.name == "sea-control":
            woven += (Run("submarine-reveals", side) for side in in_turn_order(view))
        elif step.name == "naval-detection" and view.turn != 1:
            woven.append(Run("submarine-pickets"))
        woven.append(step)
        if step.name == "naval-detection" and not view.turn:
            woven.append(Run("recall-pickets"))
    if any(step.name in ("intervention-allocations", "allocations") for step in steps):
        woven.append(Run("submarine-patrols"))
    return woven


@OPTION.rules.on(OPENING_ATTACKS)
def torpedoes_before_ships(view: View, _: None, steps: list[Run]) -> list[Run]:
    return [*steps, *(Run("submarine-attacks", side) for side in in_turn_order(view))]


@OPTION.rules.on(MAP_MARKERS)
def on_the_map(view: View, _: None) -> Iterator[MapMarker]:
    """Only a submarine's owner sees the number that it is given orders by."""
    for marker in pool.markers(view):
        if marker.in_play or marker.bound:
            boat = "hidden" if marker.boat is None else marker.boat.name
            face = f"{boat} picket" if marker.picket else boat
            number = marker.number if marker.side == view.side else None
            badges = (f"strike-{marker.strikes}", "revealed" if marker.revealed or marker.committed else "")
            yield MapMarker(marker.bound or marker.at, "submarine", marker.side, number, face, badges)
