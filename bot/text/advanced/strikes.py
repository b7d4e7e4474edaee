"""Words for strikes by air units and missiles, and for their damage."""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from bot.messages import Code
from bot.text.advanced.missions import MORE_SORTIES, mission_title
from bot.text.phrases import MOST_NAMED, Line, count, name, place, rolled, side_title
from bot.text.prompts import example, first_words
from bot.text.registry import REASONS, Additions, asks, tells
from bot.text.targets import RATINGS_KEY, by_nation, by_type, flyer_name, roster, target_lines, target_name
from engine.advanced.air.company import free_escorts
from engine.advanced.air.missions import missions
from engine.advanced.detection import strike_targets
from engine.advanced.naval.salvoes import BOATS
from engine.advanced.state import CRUISE_MISSILES
from engine.advanced.strikes.advice import mining
from engine.advanced.strikes.air import MISSION_STRIKERS, air_targets, armed, free_helicopters, uncommitted
from engine.advanced.strikes.events import GoingIn, Launched, MineMarkerLost, StrikeRolled
from engine.advanced.strikes.launchers import BALLISTIC_MOST, ballistic_shots, missile_targets
from engine.advanced.strikes.missiles import PREGAME_MISSILES, declared_missiles
from engine.advanced.strikes.orders import (
    AerialMining,
    Airmine,
    Airstrike,
    AirStrikes,
    Ballistic,
    Bombard,
    Cruise,
    MissileStrikes,
)
from engine.components import Components
from engine.core.choices import check, offered
from engine.core.errors import listed
from engine.core.orders import Draft, Order
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.iran.orders import Fire
from engine.iran.state import MISSILE_POINTS
from engine.notation import write
from engine.series.air.defense import ESCORTS_MOST
from engine.series.naval.mines import markers_left

RESULTS = {"": "a miss", "1": "1 hit", "2": "2 hits", "X": "an X", "D": "detected", "T": "targeted"}
REASONS.update(
    airstrike="of the missions left, this should do the most harm for its risk",
    airmine="the marker should get through, and the mines lie in the enemy's way",
    ballistic="no other target is worth more to a missile",
    bombard="it is the best target in range, and a mission is left for a combat",
    cruise="no other target is worth more to a missile",
)
# By side: other missiles in hand.
MORE_MISSILES: Additions[str, Line] = Additions()
# These take the place of the usual line on a side's ballistic missiles, and of its words on what can stop them.
OTHER_BALLISTICS: Additions[str, Line] = Additions()
BALLISTIC_PERILS: Additions[None, str] = Additions()


class Strikers(NamedTuple):
    """This is what a prompt says of a side's air power: its lines, its targets and the order that flies it."""

    lines: list[Line]
    targets: list[str]
    order: type[Order]


# By side, these take the place of what is said of air units in the prompts to strike and to lay mines.
OTHER_STRIKERS: Additions[str, Strikers] = Additions()
OTHER_MINING: Additions[str, Line] = Additions()


def launch_title(components: Components, event: Launched) -> str:
    launcher = f" from {flyer_name(components, event.launcher)}" if event.launcher else ""
    weapon = "drone" if event.weapon == "drone" else f"{event.weapon} missile"
    return f"{side_title(event.side)} {weapon}{launcher} at {target_name(components, event.target)}"


@tells(Launched)
def launched(components: Components, event: Launched) -> Iterator[str]:
    yield f"{launch_title(components, event)}."


@tells(StrikeRolled)
def strike_rolled(components: Components, event: StrikeRolled) -> Iterator[str]:
    striker, target = flyer_name(components, event.striker), target_name(components, event.target)
    yield f"Strike by {striker} on {target}, column {event.column} (SR 23.4.1):"
    yield from rolled(event.roll, RESULTS[event.result])


@tells(GoingIn)
def going_in(components: Components, event: GoingIn) -> Iterator[str]:
    yield f"{attack_title(components, event)} goes in."


def attack_title(components: Components, event: GoingIn) -> str:
    package = event.package
    if event.weapon:
        salvo = event.weapon == BOATS or event.weapon in components.counters
        weapon = f"salvo from {name(components, event.weapon)}" if salvo else event.weapon
        return f"{side_title(package.side)} {weapon} at {target_name(components, package.target)}"
    return f"{mission_title(components, package)} by {by_type(components, package.strikers)}"


@tells(MineMarkerLost)
def mine_marker_lost(components: Components, event: MineMarkerLost) -> Iterator[str]:
    left = count(event.left, "unused marker")
    yield f"No mines reach {place(components, event.place)}, and their marker leaves the game: {left} left (SR 23.6)."


@asks(AirStrikes, "declare air strikes", done="End air strikes")
def air_strikes(view: View, decision: AirStrikes) -> Iterator[Line]:
    side = decision.side
    yield "Nothing is rolled until all have declared. A target takes one air and one helicopter strike (SR 23.2)."
    for each in view.scenario.sides:
        if declared := [target_name(view.components, package.target) for package in missions(view, each)]:
            yield f"{side_title(each)} strikes so far: {listed(declared, 'and', most=MOST_NAMED)}."
    (air,) = OTHER_STRIKERS(view, side) or [Strikers([*_air_units(view, side)], air_targets(view, side), Airstrike)]
    yield from air.lines
    if units := _bombarding(view):
        yield f"Helicopters with a target in range: {listed(units, 'and')}."
    yield ["Targets (", Code("units targets"), " has them all):"]
    yield from target_lines(view, dict.fromkeys((*air.targets, *first_words(view, Bombard))))
    yield from example(view, air.order, Bombard)


def _air_units(view: View, side: str) -> Iterator[Line]:
    able = sorted((plane for plane in armed(view, side) if plane.box == "ready"), key=lambda p: -p.ratings.strike)
    if weasels := [plane.id for plane in able if plane.has("weasel")]:
        yield f"Wild Weasels, to strike air defenses first or screen a mission: {listed(weasels, 'and')}."
    if strikers := [plane for plane in able if not plane.has("weasel")]:
        yield f"Ready: {roster(strikers)}. {RATINGS_KEY}"
        escorts = by_type(view.components, (plane.id for plane in uncommitted(view, side, free_escorts(view, side))))
        size = f"{view.const(MISSION_STRIKERS)} strikers, and {view.const(ESCORTS_MOST)} to escort or screen"
        yield f"A mission is up to {size}. Escorts: {escorts or 'none'}."
        yield "Those that fly now can't support a combat this turn."
    yield from MORE_SORTIES(view, side)


def _bombarding(view: View) -> list[str]:
    targets = list(offered(view, Draft(Bombard), Bombard.grammar[0]))
    free = free_helicopters(view, view.side or "")
    return [unit.id for unit in free if any(allowed(check, view, Bombard(str(id), unit.id)) for id in targets)]


@asks(MissileStrikes, "declare missiles", done="End missile strikes")
def missile_strikes(view: View, decision: MissileStrikes) -> Iterator[Line]:
    side = decision.side
    if not view.turn:
        yield f"Before the war begins you may make {view.const(PREGAME_MISSILES)} missile attacks in all."
    yield "Nothing is rolled until all are declared. Several can share a target (SR 26.1.2)."
    if declared := Counter(target_name(view.components, each.target) for each in declared_missiles(view, side)):
        shots = (f"{number} at {target}" for target, number in declared.items())
        yield f"Declared so far: {listed(shots, 'and', most=MOST_NAMED)}."
    if other := OTHER_BALLISTICS(view, side):
        yield from other
    elif ballistic := ballistic_shots(view, side):
        peril = ". ".join(BALLISTIC_PERILS(view, None)) or "Nothing can stop them"
        yield f"Ballistic missiles: {ballistic}, at most {view.const(BALLISTIC_MOST)} a phase. {peril}."
    if cruise := by_nation(view, side, CRUISE_MISSILES):
        yield f"Cruise missiles: {cruise}. Each ship or bomber launches one a phase."
    yield from MORE_MISSILES(view, side)
    reached = {*first_words(view, Ballistic), *first_words(view, Cruise)}
    if sites := first_words(view, Fire):
        ships = missile_targets(view, side, "anti-ship")
        reached |= {ship for ship in ships if any(allowed(check, view, Fire(site, ship)) for site in sites)}
        missiles = count(view.track(MISSILE_POINTS, side), "Naval SSM")
        origins = f"{missiles} for detected ships, from {listed(sites, most=MOST_NAMED)}: "
        yield [origins, Code("fire HEX at SHIP"), ". Firing reveals the marker."]
    yield ["Targets in range (", Code("units targets"), " has all that are detected):"]
    yield from target_lines(view, (id for id in strike_targets(view, side) if id in reached))
    yield from example(view, Cruise, Ballistic, Fire)


@asks(AerialMining, "lay mines from the air?", done="No mining")
def aerial_mining(view: View, decision: AerialMining) -> Iterator[Line]:
    left = count(markers_left(view), "unused marker")
    yield f"One mission lays or thickens a marker, and needs no air unit. You have {left} (SR 23.6)."
    if other := OTHER_MINING(view, decision.side):
        yield from other
        return
    yield "Any hit from the air defenses or interceptors loses a marker for good."
    if best := next(mining(view, decision, Random(0)), None):
        yield ["For example: ", Code(write(best))]
    else:
        yield from example(view, Airmine)
    yield [Code("doctrine pass aerial-mining"), " stops this question, and the wait for it."]
