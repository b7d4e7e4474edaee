"""SS4 4.18.2: a unit that jumps is short of its heavy equipment until supply reaches it."""

from engine.advanced.supply.lines import traces_to_a_source
from engine.advanced.targets import level
from engine.components.vocabulary import Limits, Mark
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_game
from engine.options.ground.common import UnitsChanged, weakening
from engine.series import limits
from engine.series.air.lift import LANDING, Lift
from engine.series.corrections.units import LASTING_MARKS
from engine.series.decisions import Movement
from engine.series.segments import MAY_MOVE, MOVEMENT_BEGAN, MOVEMENT_ENDED, PINNING, Departure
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
    weakening(lambda unit: JUMPED in unit.marks),
    group="sea",
    paid_to="",
    rank=740,
)


@OPTION.rules.on(LANDING)
def travelling_light(game: Game, lift: Lift) -> None:
    if lift.manner == "paradrop" and game.units[lift.unit].in_play:
        game.mark([lift.unit], JUMPED)
        limits.spend(game, JUST_JUMPED[lift.unit])
        game.tell(UnitsChanged((lift.unit,), "short of heavy equipment, as if under Strike 1", RULE))


@OPTION.rules.on(MAY_MOVE)
def as_if_struck(view: View, departure: Departure) -> None:
    """The marker bars what Strike 1 does or, on top of a real one, what Strike 2 does (SR 27.3.1, 27.3.2)."""
    unit = departure.unit
    if JUMPED not in unit.marks:
        return
    if departure.segment in PINNING:
        raise Illegal(f"{unit.name} is short of its equipment, and can't {PINNING[departure.segment]}", RULE)
    if level(view, unit.id) and departure.manner in ("paradrop", "airmobile", "sealift"):
        raise Illegal(f"{unit.name} is as if under Strike 2, and can't drop, fly by helicopter or be shipped", RULE)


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
