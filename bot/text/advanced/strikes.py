"""Words for strikes by air units and missiles, and for their damage."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.advanced.missions import MORE_SORTIES
from bot.text.phrases import MOST_NAMED, Line, count, rolled, side_title
from bot.text.prompts import example, first_words
from bot.text.registry import REASONS, Additions, asks, tells
from bot.text.targets import RATINGS_KEY, by_nation, by_type, flyer_name, roster, target_lines, target_name
from engine.advanced.air.forces import ready
from engine.advanced.air.support import free_escorts
from engine.advanced.detection import strike_targets
from engine.advanced.naval.orders import Engage
from engine.advanced.state import CRUISE_MISSILES
from engine.advanced.strikes.air import MISSION_MOST, STAGES, require_in_order
from engine.advanced.strikes.events import Launched, StrikeRolled
from engine.advanced.strikes.missiles import BALLISTIC_MOST, PREGAME_MISSILES, ballistic_shots
from engine.advanced.strikes.orders import Airstrike, AirStrikes, Ballistic, Bombard, Cruise, MissileStrikes
from engine.components import Components
from engine.core.choices import completion, offered
from engine.core.errors import listed
from engine.core.orders import Draft
from engine.core.ruleset import allowed
from engine.core.view import View
from engine.iran.orders import Fire
from engine.iran.state import MISSILE_POINTS

RESULTS = {"": "a miss", "1": "1 hit", "2": "2 hits", "X": "an X", "D": "detected", "T": "targeted"}
REASONS.update(
    airstrike="of the missions left, this should do the most harm for its risk",
    ballistic="no other target is worth more to a missile",
    bombard="it is the best target in range, and a mission is left for a combat",
    cruise="no other target is worth more to a missile",
)
# By side: other missiles in hand.
MORE_MISSILES: Additions[str, Line] = Additions()
# These take the place of the usual line on a side's ballistic missiles, and of its words on what can stop them.
OTHER_BALLISTICS: Additions[str, Line] = Additions()
BALLISTIC_PERILS: Additions[None, str] = Additions()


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
    yield f"Strike by {striker} on {target}, column {event.column} (SR 23.0):"
    yield from rolled(event.roll, RESULTS[event.result])


@asks(AirStrikes, "fly strikes", done="End strikes")
def air_strikes(view: View, decision: AirStrikes) -> Iterator[Line]:
    side = decision.side
    stages = [stage for stage in STAGES if allowed(require_in_order, view, side, stage)]
    yield f"Each is rolled at once, and they go in this order: {', '.join(stages)} (SR 23.0)."
    able = sorted(ready(view, side), key=lambda plane: -plane.ratings.strike) if STAGES[1] in stages else []
    if weasels := [plane.id for plane in able if plane.has("weasel")]:
        yield f"Wild Weasels, to strike air defenses or screen a mission: {listed(weasels, 'and')}."
    if strikers := [plane for plane in able if plane.ratings.strike and not plane.has("weasel")]:
        yield f"Ready: {roster(strikers)}. {RATINGS_KEY}"
        escorts = by_type(view.components, (plane.id for plane in free_escorts(view, side)))
        yield f"A mission is up to {view.const(MISSION_MOST)} units, escorts too. Escorts: {escorts or 'none'}."
        yield "Those that fly now can't support a combat this turn."
    yield from MORE_SORTIES(view, side)
    if units := _bombarding(view):
        yield f"Helicopters and HQs with a target in range: {listed(units, 'and')}."
    yield ["Targets (", Code("units targets"), " has them all):"]
    yield from target_lines(view, strike_targets(view, side))
    yield from example(view, Airstrike, Bombard, Engage)


def _bombarding(view: View) -> list[str]:
    able: list[str] = []
    if Bombard in view.rules.answers[AirStrikes] and completion(view, Draft(Bombard)):
        target, unit, *_ = Bombard.grammar
        for draft in (Draft(Bombard).plus(target, word) for word in offered(view, Draft(Bombard), target)):
            untried = (word for word in offered(view, draft, unit) if word not in able)
            able += [str(word) for word in untried if completion(view, draft.plus(unit, word))]
    return able


@asks(MissileStrikes, "fire missiles", done="End missile strikes")
def missile_strikes(view: View, decision: MissileStrikes) -> Iterator[Line]:
    side = decision.side
    if not view.turn:
        yield f"Before the war begins you may make {view.const(PREGAME_MISSILES)} missile attacks in all."
    if other := OTHER_BALLISTICS(view, side):
        yield from other
    elif ballistic := ballistic_shots(view, side):
        peril = ". ".join(BALLISTIC_PERILS(view, None)) or "Nothing can stop them"
        yield f"Ballistic missiles: {ballistic}, at most {view.const(BALLISTIC_MOST)} a phase. {peril}."
    if cruise := by_nation(view, side, CRUISE_MISSILES):
        yield f"Cruise missiles: {cruise}. Each ship or bomber launches one a phase, and SAMs may stop it."
    yield from MORE_MISSILES(view, side)
    if sites := first_words(view, Fire):
        missiles = count(view.track(MISSILE_POINTS, side), "Naval SSM")
        yield f"{missiles} for detected ships, from {listed(sites, most=MOST_NAMED)}. Firing reveals the marker."
    yield ["Targets in range (", Code("units targets"), " has all that are detected):"]
    reached = {*first_words(view, Ballistic), *first_words(view, Cruise)}
    yield from target_lines(view, (id for id in strike_targets(view, side) if id in reached))
    yield from example(view, Cruise, Ballistic, Fire)
