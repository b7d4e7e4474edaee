"""SS4 4.21: a stealth air unit gives itself away when it opens its bay doors."""

from dataclasses import replace

from engine.advanced.air.combat import GIVEN_AWAY, Shot, shot_at
from engine.advanced.air.defenses import DETECTION_WEATHER, FIRE, Fire, all_stealth, awacs_modifier
from engine.advanced.air.package import Package, Stage
from engine.core.game import Game
from engine.core.view import View
from engine.options.air.common import AirChecked
from engine.options.common import air_option
from engine.series.rolls import effective, weather_modifier

OPTION = air_option(
    "4.21",
    "Stealthy no more",
    "A stealth fighter that fires may be seen and fired on, and stealth is no help against AAA if it came unseen.",
    "air-war",
    rank=640,
)


@OPTION.rules.on(GIVEN_AWAY)
def bay_doors_open(game: Game, shot: Shot, so_far: bool) -> bool:
    """The column is that of the target's rating before the shot. One that could not reply does not roll."""
    firer, target = shot.firer, shot.target
    if shot.round == "dogfight" or not (target and firer.has("stealth")):
        return so_far
    if not shot_at(game, target.id, firer.id, shot.round, exposed=True):
        return so_far
    column = game.charts.column_for("air-detection", target.ratings.air_combat)
    roll = game.roll(effective(weather_modifier(game, DETECTION_WEATHER, "SR 24.7"), awacs_modifier(game, target.side)))
    seen = bool(game.charts.result("air-detection", column, roll.total))
    what, result = f"{target.id} looks for {firer.id}, {column}", "detected, so it replies" if seen else "undetected"
    game.tell(AirChecked(what, roll, result, "SS4 4.21.1", quiet=not seen))
    return seen


@OPTION.rules.on(FIRE)
def seen_leaving(view: View, shot: tuple[Package, Stage], fire: Fire | None) -> Fire | None:
    package, stage = shot
    if not fire or stage != "aaa" or package.task not in ("strike", "support"):
        return fire
    # A ship's guns fire before the attack, even at what has not been detected.
    if package.detected or fire.naval or not all_stealth(view, package):
        return fire
    return replace(fire, modifiers=tuple(each for each in fire.modifiers if each.label != "stealth"))
