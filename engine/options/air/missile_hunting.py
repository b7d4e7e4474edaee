"""Fighters against cruise missiles and drones (SS4 4.1.2, SS4 4.1.10, SS4 4.5.3.2.6). Those options share it."""

from dataclasses import dataclass

from engine.advanced.air.combat import ROUNDS, SHOT_MODIFIERS, Shot, shot_at
from engine.advanced.air.events import Round
from engine.advanced.air.fights.odds import AGAINST_A_MISSILE
from engine.advanced.air.forces import Plane
from engine.advanced.air.interception import INTERCEPTORS_MOST, MEETS_A_MISSILE, MOST_HUNTERS
from engine.advanced.air.missions import update, without
from engine.advanced.air.package import MISSILE, Package
from engine.components.vocabulary import Limits
from engine.core.dice import Roll
from engine.core.events import Event
from engine.core.game import Game
from engine.core.ruleset import Rules, Value, Verdict
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll
from engine.series import limits

RULES = Rules()
WEAPONS = {"cruise": "cruise missile", "drone": "drone"}
DOWNING = ("X", "DA", "D", "A")
# Whether an option has had a fighter meet the missile in the air in a way of its own, without firing.
HARRIED: Verdict[tuple[Package, str], bool] = Verdict()
# Whether fighters fire at a missile, and do not harry it.
FIRED_AT: Value[Package, bool] = Value()

MISSILE_MET = Limits[tuple[str, str]]("phase", "{} met {}")


@dataclass(frozen=True, slots=True)
class MissileEngaged(Event):
    tag = "missile-engaged"
    firer: str
    weapon: str
    round: Round
    column: str
    roll: Roll
    downed: bool


def shots(view: View, package: Package, id: str) -> list[Shot]:
    """Return a fighter's shots. There is a dogfight with a drone, but none with a cruise missile (SS4 4.1.2)."""
    rounds = (round for round in ROUNDS if round != "dogfight" or package.task == "drone")
    return [shot for round in rounds if (shot := shot_at(view, id, MISSILE, round))]


def unspent(view: View, package: Package, hunters: list[Plane]) -> list[Plane]:
    """Return the hunters that can fire at it, and have not met one of this kind in this strike phase."""
    fresh = (plane for plane in hunters if not limits.used(view, MISSILE_MET[package.task, plane.id]))
    return [plane for plane in fresh if shots(view, package, plane.id)]


@RULES.on(MOST_HUNTERS)
def as_against_any_mission(view: View, package: Package, most: int) -> int:
    fired_at = package.task in WEAPONS and FIRED_AT(view, package, True)
    return view.const(INTERCEPTORS_MOST) if fired_at else most


def _shoot_down(game: Game, package: Package, id: str) -> None:
    limits.spend(game, MISSILE_MET[package.task, id])
    for shot in shots(game, package, id) if package.flyers else ():
        roll = game.roll(SHOT_MODIFIERS(game, shot))
        downed = game.charts.result(shot.chart, shot.column, roll.total) in DOWNING
        game.tell(MissileEngaged(id, WEAPONS[package.task], shot.round, shot.column, roll, downed))
        if downed:
            update(game, without(package, [MISSILE]))
            return


@RULES.on(MEETS_A_MISSILE)
def meet_it(game: Game, meeting: tuple[Package, str]) -> None:
    if not HARRIED(game, meeting, False):
        _shoot_down(game, *meeting)


@RULES.on(AGAINST_A_MISSILE)
def odds(view: View, meeting: tuple[Package, Plane]) -> list[Forecast]:
    package, hunter = meeting

    def roll(shot: Shot) -> Forecast:
        def result(total: int) -> str:
            return "shot down" if view.charts.result(shot.chart, shot.column, total) in DOWNING else "a miss"

        title = f"{shot.round.capitalize()}: {hunter.id} at the {WEAPONS[package.task]} ({shot.column})"
        return one_roll(title, SHOT_MODIFIERS(view, shot), result)

    return [roll(shot) for shot in shots(view, package, hunter.id)] if FIRED_AT(view, package, True) else []
