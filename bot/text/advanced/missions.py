"""The words for missions, air defense and combat support."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, count, place, rolled, side_title
from bot.text.registry import Additions, tells
from bot.text.targets import flyer_name, flyers, target_name
from engine.advanced.air.forces import ready
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.advanced.air.package import MISSILE, Package
from engine.advanced.air.support import free_escorts
from engine.advanced.targets import read_target
from engine.components import Components
from engine.core.view import View
from engine.series.ground.support import AIRCRAFT_MOST

STAGES = {"detection": "Detection", "sam": "SAMs", "aaa": "AAA"}
_TASKS = {
    "support": "combat support at",
    "paradrop": "paradrop on",
    "airlift": "airlift to",
    "airmobile": "helicopter lift to",
    "rebase": "rebasing to",
}
# By side: further ways to fly, in a prompt to strike, attack or defend.
MORE_SORTIES: Additions[str, Line] = Additions()


def mission_title(components: Components, package: Package) -> str:
    if package.task in _TASKS:
        return f"{side_title(package.side)} {_TASKS[package.task]} {place(components, package.place)}"
    if package.flyers == (MISSILE,):
        weapon = "drone" if package.task == "drone" else "missile"
        return f"{side_title(package.side)} {weapon} at {target_name(components, package.target)}"
    if read_target(package.target).kind == "minefield":
        return f"{side_title(package.side)} mining of {place(components, package.place)}"
    strike = "stand-off strike" if package.standoff else "strike"
    return f"{side_title(package.side)} {strike} on {target_name(components, package.target)}"


@tells(MissionFlown)
def mission_flown(components: Components, event: MissionFlown) -> Iterator[str]:
    package = event.package
    escorts = f", escorted by {flyers(components, package.escorts)}" if package.escorts else ""
    yield f"{mission_title(components, package)}: {flyers(components, package.flyers)}{escorts}."


def defense_effect(components: Components, event: DefenseRolled) -> str:
    if event.stage == "detection":
        return {"ED": "detected early", "D": "detected", "": "undetected"}[event.result]
    if event.victim == MISSILE:
        return "it is stopped"
    if event.victim:
        return f"{flyer_name(components, event.victim)} {'hit' if event.result == 'X' else 'turned back'}"
    return f"+{event.result} to its rolls" if event.result else "no effect"


@tells(DefenseRolled)
def defense_rolled(components: Components, event: DefenseRolled) -> Iterator[str]:
    whom = f" {'of' if event.stage == 'detection' else 'against'} {flyers(components, event.against)}"
    yield f"{STAGES[event.stage]}{whom * bool(event.against)}, {event.column} (SR 24.0):"
    yield from rolled(event.roll, defense_effect(components, event))
    if event.lot:
        yield from rolled(event.lot, f"the lot falls on {flyer_name(components, event.victim)}")


def air_support(view: View, side: str, attacking: bool) -> Iterator[Line]:
    """Yield the lines on air support for a prompt to attack or defend."""
    able = sorted((p for p in ready(view, side) if p.ratings.support), key=lambda plane: -plane.ratings.support)
    if most := min(len(able), view.const(AIRCRAFT_MOST["attacking"] if attacking else AIRCRAFT_MOST["defending"])):
        yield [
            f"You have {count(len(able), 'air unit')} ready for support. Add up to ",
            Code(f"air {most}"),
            " for the best suited, or name one: ",
            Code(f"cas {able[0].id}"),
        ]
        yield from escorts_free(view, side)
    yield from MORE_SORTIES(view, side)


def escorts_free(view: View, side: str) -> Iterator[Line]:
    if free := len(free_escorts(view, side)):
        yield [Code("escort 1"), f" sends a fighter along with a flight; you have {free} to spare."]
