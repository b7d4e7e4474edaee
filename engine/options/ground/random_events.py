"""SS4 4.24: each side rolls for an event every turn. The table is model-estimated, and a pack replaces it."""

from dataclasses import dataclass

from engine.advanced.air.forces import ready
from engine.advanced.air.picking import PickAircraft
from engine.advanced.nations import leading_nation
from engine.advanced.special_forces import add_markers
from engine.advanced.state import BALLISTIC_MISSILES, DETECTION_TRACK, SAMS, SOF_MARKERS, SUPPLY_POINTS
from engine.components.vocabulary import Constant, Constants, Track
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run
from engine.core.view import View
from engine.options.common import advanced_game
from engine.series.sequence import STEPS
from engine.series.state import NON_ALLIED, REPLACEMENT_POINTS, SUBMARINE_THREAT

OPTION = Option(
    "ss4-4.24",
    "Random events",
    "Each side rolls every turn for a small windfall or mishap.",
    advanced_game,
    group="ground",
    paid_to="",
    rank=780,
)
RULE = "SS4 4.24"
# The track that an event moves, and which way. Its size is the constant `event-NAME`.
TRACK_EVENTS = {
    "windfall": (SUPPLY_POINTS, 1),
    "shortage": (SUPPLY_POINTS, -1),
    "volunteers": (REPLACEMENT_POINTS, 1),
    "blackout": (DETECTION_TRACK, -1),
    "batteries": (SAMS, 1),
    "missiles": (BALLISTIC_MISSILES, 1),
    "breakdown": (SUBMARINE_THREAT, -1),
}

EVENT_SIZE = Constants(
    "event-{}", ("windfall", "shortage", "volunteers", "operatives", "blackout", "batteries", "missiles", "breakdown")
)
EVENT_SANDSTORM = Constant("event-sandstorm")


@dataclass(frozen=True, slots=True)
class EventRolled(Event):
    tag = "event-rolled"
    side: str
    roll: Roll
    result: str


@OPTION.rules.on(STEPS)
def after_the_initiative(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """A scenario that has no Initiative Phase rolls after the weather."""
    anchor = "initiative" if any(row.step == "initiative" for row in view.scenario.sequence) else "weather"
    rolls = [Run("random-event", side) for side in view.scenario.sides]
    return [*steps, *rolls] if Run(anchor) in steps else steps


def _owner(view: View, side: str, track: Track) -> str:
    if track in (SUPPLY_POINTS, REPLACEMENT_POINTS, SOF_MARKERS):
        return leading_nation(view, side)
    return NON_ALLIED if track == SUBMARINE_THREAT else side


@OPTION.rules.step("random-event")
def random_event(game: Game, side: str) -> None:
    roll = game.roll()
    result = game.charts.result("random-events", f"{game.camp(side)} event", roll.total)
    game.tell(EventRolled(side, roll, result))
    if result == "operatives":
        add_markers(game, _owner(game, side, SOF_MARKERS), game.const(EVENT_SIZE[result]), "the event", RULE)
    elif result in TRACK_EVENTS:
        track, sign = TRACK_EVENTS[result]
        game.add_to_track(track, _owner(game, side, track), sign * game.const(EVENT_SIZE[result]), "the event", RULE)
    elif result == "sandstorm" and (bases := [p.base for p in ready(game, side) if p.base not in game.units]):
        busiest = max(bases, key=bases.count)
        game.push(PickAircraft(side, busiest, game.const(EVENT_SANDSTORM), "ground", "a sandstorm", RULE))
