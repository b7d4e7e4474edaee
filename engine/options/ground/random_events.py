"""SS4 4.24: each side rolls for an event every turn. The table is model-estimated, and a pack replaces it."""

from dataclasses import dataclass

from engine.advanced.air.forces import ready
from engine.advanced.air.picking import PickAircraft
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run
from engine.core.view import View
from engine.iran.state import IRAN
from engine.options.declaring import advanced_game
from engine.series.sequence import STEPS
from engine.series.state import NON_ALLIED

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
    "windfall": ("supply-points", 1),
    "shortage": ("supply-points", -1),
    "volunteers": ("replacements", 1),
    "operatives": ("sof", 1),
    "blackout": ("detection", -1),
    "batteries": ("sams", 1),
    "missiles": ("ballistic-missiles", 1),
    "breakdown": ("submarine-threat", -1),
}


@dataclass(frozen=True, slots=True)
class EventRolled(Event):
    tag = "event-rolled"
    side: str
    roll: Roll
    result: str


@OPTION.rules.on(STEPS)
def after_the_initiative(view: View, phase: str, steps: list[Run]) -> list[Run]:
    rolls = [Run("random-event", side) for side in view.scenario.sides]
    return [*steps, *rolls] if Run("initiative") in steps else steps


def _owner(view: View, side: str, track: str) -> str:
    if track in ("supply-points", "replacements", "sof"):
        return "US" if side == view.allied else IRAN
    return NON_ALLIED if track == "submarine-threat" else side


@OPTION.rules.step("random-event")
def random_event(game: Game, side: str) -> None:
    roll = game.roll()
    result = game.charts.result("random-events", f"{game.camp(side)} event", roll.total)
    game.tell(EventRolled(side, roll, result))
    if result in TRACK_EVENTS:
        track, sign = TRACK_EVENTS[result]
        game.add_to_track(track, _owner(game, side, track), sign * game.const(f"event-{result}"), "the event", RULE)
    elif result == "sandstorm" and (bases := [p.base for p in ready(game, side) if p.base not in game.units]):
        busiest = max(bases, key=bases.count)
        game.push(PickAircraft(side, busiest, game.const("event-sandstorm"), "ground", "a sandstorm", RULE))
