"""The words for missions, air defense and combat support."""

from collections.abc import Iterator, Sequence

from bot.messages import Code
from bot.text.labels import VERB_LABELS
from bot.text.phrases import Line, count, place, rolled, side_title
from bot.text.registry import REASONS, Additions, asks, tells
from bot.text.targets import flyer_name, flyers, target_name
from engine.advanced.air.company import free_escorts, free_screens
from engine.advanced.air.defenses import STAGE_RULES, land_and_naval_values
from engine.advanced.air.forces import ready
from engine.advanced.air.gauntlet import PRESS_LOSS, PRESS_MODIFIER
from engine.advanced.air.mission_events import (
    Batteries,
    DefenseRolled,
    MissionFlown,
    Press,
    PressedOn,
    Pressing,
    TurnedBack,
)
from engine.advanced.air.missions import mission
from engine.advanced.air.package import MINE, MISSILE, Package
from engine.advanced.air.posts import Posted
from engine.advanced.air.results import is_cargo
from engine.advanced.targets import read_target
from engine.components import Components
from engine.core.orders import Order
from engine.core.view import View
from engine.series.ground.support import AIRCRAFT_MOST

STAGES = {"detection": "Detection", "sam": "SAMs", "aaa": "AAA"}
_NAVAL_STAGES = {"detection": "Ships' detection", "sam": "Ships' SAMs", "aaa": "Close-in guns"}
_TASKS = {
    "support": "combat support at",
    "paradrop": "paradrop on",
    "airlift": "airlift to",
    "airmobile": "helicopter lift to",
    "rebase": "rebasing to",
    "mining": "mining of",
}
REASONS.update(press="it has already paid the price of getting this far", track="it gives the stronger defense")
# By side: further ways to fly, in a prompt to strike, attack or defend.
MORE_SORTIES: Additions[str, Line] = Additions()


def mission_title(components: Components, package: Package) -> str:
    if package.leaving:
        return f"{side_title(package.side)} flight out of {place(components, package.place)}"
    if package.task == "patrol":
        return f"{side_title(package.side)} fighters"
    if package.task in _TASKS:
        return f"{side_title(package.side)} {_TASKS[package.task]} {place(components, package.place)}"
    if package.flyers == (MISSILE,):
        weapon = "drone" if package.task == "drone" else "missile"
        return f"{side_title(package.side)} {weapon} at {target_name(components, package.target)}"
    if read_target(package.target).kind == "minefield":
        return f"{side_title(package.side)} mining of {place(components, package.place)}"
    strike = "stand-off strike" if package.standoff else "strike"
    targets = (package.target, *(target for _, target in package.other_targets))
    return f"{side_title(package.side)} {strike} on {' and '.join(target_name(components, id) for id in targets)}"


def _names(components: Components, ids: Sequence[str]) -> str:
    return {MINE: "the minelayers", MISSILE: "the missile"}.get(ids[0]) or flyers(components, ids)


@tells(MissionFlown)
def mission_flown(components: Components, event: MissionFlown) -> Iterator[str]:
    package = event.package
    strikers = "" if package.strikers == (MINE,) else f": {flyers(components, package.strikers or package.flyers)}"
    screens = f", screened by {flyers(components, package.weasels)}" if package.weasels and package.strikers else ""
    escorts = f", escorted by {flyers(components, package.escorts)}" if package.escorts else ""
    if package.escort:
        escorts = f", escorted by {count(package.escort, 'Air Point')}"
    yield f"{mission_title(components, package)}{strikers}{screens}{escorts}."


def defense_effect(components: Components, event: DefenseRolled) -> str:
    if event.stage == "detection":
        return {"ED": "detected early", "D": "detected", "": "undetected"}[event.result]
    match event.effect:
        case None:
            return _effect_on_a_whole_mission(components, event)
        case "hindered":
            return f"{event.result} less support" if event.support else f"+{event.result} to its roll"
        case "spoilt":
            return "stopped" if event.against[0] in (MISSILE, MINE) else "the strike misses"
        case "none":
            return "no effect"
    return event.effect


def _effect_on_a_whole_mission(components: Components, event: DefenseRolled) -> str:
    """Word a roll from a log of release 0.1."""
    if event.victim == MISSILE:
        return "it is stopped"
    if event.victim:
        return f"{flyer_name(components, event.victim)} {'hit' if event.result == 'X' else 'turned back'}"
    return f"+{event.result} to its rolls" if event.result else "no effect"


@tells(DefenseRolled)
def defense_rolled(components: Components, event: DefenseRolled) -> Iterator[str]:
    guns = _NAVAL_STAGES[event.stage] if event.naval else STAGES[event.stage]
    toward = "of" if event.stage == "detection" else "against"
    whom = f" {toward} {_names(components, event.against)}" if event.against else ""
    when = " afterwards" if event.afterwards else ""
    yield f"{guns}{whom}{when}, {event.column} ({'SR 17.1.5' if event.naval else STAGE_RULES[event.stage]}):"
    yield from rolled(event.roll, defense_effect(components, event))
    if event.lot:
        yield from rolled(event.lot, f"the lot falls on {flyer_name(components, event.victim)}")


@tells(PressedOn)
def pressed_on(components: Components, event: PressedOn) -> Iterator[str]:
    yield f"{flyer_name(components, event.flyer)} presses on (SR 24.5):"
    yield from rolled(event.roll, "hit" if event.hit else "unharmed, but hindered")


@tells(TurnedBack)
def turned_back(components: Components, event: TurnedBack) -> Iterator[str]:
    yield f"{flyers(components, event.flyers)} turned back."


@tells(Posted)
def posted(components: Components, event: Posted) -> Iterator[str]:
    yield f"{flyer_name(components, event.unit)} now stands at {target_name(components, event.runway)}."


@VERB_LABELS.add
def press_on(view: View, kind: type[Order]) -> Iterator[str]:
    if kind is Press:
        yield "Press on"


@asks(Pressing, "press on under fire?", done="Turn back")
def pressing(view: View, decision: Pressing) -> Iterator[Line]:
    package = mission(view, decision.mission)
    who = flyers(view.components, package.strikers if is_cargo(view, package, decision.flyer) else (decision.flyer,))
    if decision.hit:
        yield f"{mission_title(view.components, package)}: {who} lost a step, and may go on or turn back (SR 24.5)."
    else:
        hindrance = view.const(PRESS_MODIFIER)
        costs = {"support": f"gives {hindrance} less support", "rebase": "flies on unharmed"}
        cost = costs.get(package.task, f"adds {hindrance} to its rolls")
        if decision.flyer in package.weasels:  # SR 24.8
            cost = "flies on unharmed"
        yield f"{mission_title(view.components, package)}: {who} must abort, unless it presses on (SR 24.5)."
        yield f"It then loses a step on a roll of {view.const(PRESS_LOSS)} or less, and otherwise {cost}."
    if decision.flyer not in view.units:
        yield "If it turns back, it goes to the Aborted Box."


@asks(Batteries, "defend with your ships' value or your track's?")
def batteries(view: View, decision: Batteries) -> Iterator[Line]:
    package = mission(view, decision.mission)
    land, naval = land_and_naval_values(view, package, decision.roll)
    yield f"{mission_title(view.components, package)}. Choose the value for {STAGES[decision.roll]} (SR 17.1.5.1.3)."
    if decision.roll == "detection":
        yield [Code("track from ships"), f": {naval}, and any detection is early enough to intercept."]
        yield [Code("track from land"), f": {land}."]
    else:
        yield [Code("track from ships"), f": {naval}. An X stops a stand-off strike, but harms no air unit."]
        yield [Code("track from land"), f": {land}. It can hit or abort the air units."]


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
    if free := free_escorts(view, side):
        named = Code(f"escort {free[0].id}")
        yield ["Add ", Code("escort 1"), " or ", named, f" to a flight for a fighter; you have {len(free)} to spare."]
    if screens := free_screens(view, side):
        yield ["Add ", Code(f"screen {screens[0].id}"), " for a Wild Weasel."]
