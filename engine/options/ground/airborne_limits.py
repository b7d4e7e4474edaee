"""SS4 4.18.2: a unit that jumps is short of its heavy equipment until supply reaches it."""

from engine.advanced.supply.lines import in_supply
from engine.components.vocabulary import Mark
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import View
from engine.options.common import advanced_game
from engine.options.ground.common import UnitsChanged, weakening
from engine.series.air.lift import LANDING, Lift
from engine.series.corrections.units import LASTING_MARKS
from engine.series.decisions import Movement
from engine.series.segments import MOVEMENT_BEGAN
from engine.series.shown import BADGES, Badge

JUMPED = Mark("jumped")
BADGES[JUMPED] = Badge("short of equipment", "triangle", rank=30, letter="J")
RULE = "SS4 4.18.2"

OPTION = Option(
    "ss4-4.18.2",
    "Airborne limits",
    "A unit that paradrops fights as if under Strike 1 until it begins a movement segment in supply.",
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
        game.tell(UnitsChanged((lift.unit,), "short of heavy equipment, as if under Strike 1", RULE))


@OPTION.rules.on(MOVEMENT_BEGAN)
def the_rest_arrives(game: Game, segment: Movement) -> None:
    ids = tuple(unit.id for unit in game.forces(segment.side) if JUMPED in unit.marks and in_supply(game, unit))
    for id in ids:
        game.unmark(id, JUMPED)
    if ids:
        game.tell(UnitsChanged(ids, "fully equipped", RULE))


@OPTION.rules.on(LASTING_MARKS)
def still_short(view: View, _: None) -> tuple[str, ...]:
    return (JUMPED,)
