"""SS4 4.18.2: a unit that jumps is short of its heavy equipment until supply reaches it."""

from engine.advanced.damage.hits import WORST_MARKER
from engine.advanced.damage.strike_effect import STRIKE_EFFECT
from engine.advanced.headquarters import lose_use
from engine.advanced.supply.lines import traces_to_a_source
from engine.components.vocabulary import Limits, Mark
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import Unit, View
from engine.options.common import advanced_game
from engine.options.ground.common import UnitsChanged
from engine.series import limits
from engine.series.air.lift import LANDING, Lift
from engine.series.corrections.units import LASTING_MARKS
from engine.series.decisions import Movement
from engine.series.segments import MOVEMENT_BEGAN, MOVEMENT_ENDED
from engine.series.shown import BADGES, Badge

JUMPED = Mark("jumped")
BADGES[JUMPED] = Badge("short of equipment", "triangle", rank=30, letter="J")
JUST_JUMPED = Limits[str]("segment", "jumped {}")
RULE = "SS4 4.18.2"

OPTION = Option(
    "ss4-4.18.2",
    "Airborne limits",
    "A unit that paradrops fights as if under Strike 1 until it has a line to a source in a later movement segment.",
    advanced_game,
    group="sea",
    paid_to="",
    rank=740,
)


@OPTION.rules.on(LANDING)
def travelling_light(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop" and game.units[lift.unit].in_play:
        game.mark([lift.unit], JUMPED)
        lose_use(game, lift.unit)  # SR 27.3.1
        limits.spend(game, JUST_JUMPED[lift.unit])
        game.tell(UnitsChanged((lift.unit,), "short of heavy equipment, as if under Strike 1", RULE))


@OPTION.rules.on(STRIKE_EFFECT)
def as_if_struck(view: View, unit: Unit, marker: int) -> int:
    return min(WORST_MARKER, marker + 1) if JUMPED in unit.marks else marker


@OPTION.rules.on(MOVEMENT_BEGAN)
def as_a_segment_begins(game: Game, segment: Movement) -> None:
    the_rest_arrives(game, segment.side)


@OPTION.rules.on(MOVEMENT_ENDED)
def the_rest_arrives(game: Game, _: str) -> None:
    """The stores that a unit lands with are not enough, and neither is emergency resupply."""
    short = (unit for unit in game.units.values() if JUMPED in unit.marks and unit.in_play)
    ids = tuple(u.id for u in short if not limits.used(game, JUST_JUMPED[u.id]) and traces_to_a_source(game, u))
    for id in ids:
        game.unmark(id, JUMPED)
    if ids:
        game.tell(UnitsChanged(ids, "fully equipped", RULE))


@OPTION.rules.on(LASTING_MARKS)
def still_short(view: View, _: None) -> tuple[str, ...]:
    return (JUMPED,)
