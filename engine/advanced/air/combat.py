"""One shot in air combat: who can take it, its column and its modifiers (SR 15.2.7, 15.2.8, 22.6.3, 22.6.5)."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from engine.advanced.air.events import Round, ShotFired
from engine.advanced.air.forces import Plane, planes
from engine.advanced.nations import POWERS, western
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules, Value, Verdict
from engine.core.view import View
from engine.series.rolls import modifier
from engine.series.weather import weather

RULES = Rules(rank=90)
RULE = "SR 22.6.5"
ROUNDS: tuple[Round, ...] = get_args(Round)
WIDEST = 4
# In a fight, this stands for the nominal air units that carry a mission's ground units (SR 24.4).
LOAD = "transports"

AIR_COMBAT_STORM = Constant("air-combat-storm")
AIR_COMBAT_LADEN = Constant("air-combat-laden")
STANDOFF_UNARMED = Constant("standoff-unarmed")
STANDOFF_OLD = Constant("standoff-old")
DOGFIGHT_UNARMED = Constant("dogfight-unarmed")
DOGFIGHT_OVERCAST = Constant("dogfight-overcast")
TRANSPORT_RATING = Constant("transport-air-combat")


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot without a `target` is at something that is no air unit, and whose rating is in brackets.

    `difference` is between the two ratings. A `laden` firer carries the ordnance for a strike or for support.
    """

    firer: Plane
    target: Plane | None
    round: Round
    difference: int
    laden: bool = False

    @property
    def at_the_unarmed(self) -> bool:
        return self.target is None or self.target.has("defensive")

    @property
    def chart(self) -> str:
        return "dogfight" if self.round == "dogfight" else "ranged-combat"

    @property
    def column(self) -> str:
        return column_for(self.difference)


def column_for(difference: int) -> str:
    return f"{'up' if difference > 0 else 'down'} {min(WIDEST, abs(difference))}" if difference else "even"


SHOT_MODIFIERS: Modifiers[Shot] = Modifiers()
# An air unit's rating in the fight that it is in.
RATING: Value[Plane, int] = Value()
# What the chart's result comes to.
SHOT_RESULT: Verdict[Shot, str] = Verdict()
# Whether a shot has given its firer away, so that the target may reply.
GIVEN_AWAY: Verdict[Shot, bool] = Verdict()


def rating(view: View, id: str) -> int:
    """Return a flyer's air combat rating. A helicopter, a missile and a Mine marker have 0 (SR 23.6)."""
    if plane := planes(view).get(id):
        return RATING(view, plane, plane.ratings.air_combat)
    return view.const(TRANSPORT_RATING) if id == LOAD else 0


def armed_for(plane: Plane, round: Round) -> bool:
    """Return whether an air unit can fire in a round. One whose rating is in brackets never does (SR 24.4.1)."""
    if plane.has("defensive"):
        return False
    return round == "dogfight" or plane.has("long-range") or (round == "stand-off" and plane.has("missiles"))


def shot_at(
    view: View, firer: str, target: str, round: Round, laden: bool = False, exposed: bool = False
) -> Shot | None:
    """Return the shot, if it can be taken. Until the dogfight, none is at stealth that is not `exposed` (SR 15.2.7)."""
    own = planes(view).get(firer)
    enemy = planes(view).get(target)
    if own is None or not armed_for(own, round):
        return None
    if enemy and enemy.has("stealth") and round != "dogfight" and not exposed:
        return None
    return Shot(own, enemy, round, rating(view, firer) - rating(view, target), laden)


def modern_missiles(view: View, nation: str) -> bool:
    """Return whether a nation is NATO's, Australia, Russia or China."""
    return western(view, nation) or nation in POWERS


@RULES.on(SHOT_MODIFIERS)
def air_combat_chart(view: View, shot: Shot) -> Iterator[Modifier]:
    now = weather(view)
    yield modifier(view, AIR_COMBAT_STORM, "storm", RULE, now == "storm")
    yield modifier(view, AIR_COMBAT_LADEN, "on a strike or support mission", "SR 24.4.1", shot.laden)
    if shot.round != "dogfight":
        old = not modern_missiles(view, shot.firer.counter.nation)
        yield modifier(view, STANDOFF_OLD, "older missiles", RULE, old)
    if shot.round == "stand-off":
        rated_0 = bool(shot.target and not shot.target.ratings.air_combat)
        yield modifier(view, STANDOFF_UNARMED, "unarmed target", RULE, shot.at_the_unarmed or rated_0)
    if shot.round == "dogfight":
        yield Modifier(shot.firer.pilot, "pilot skill", RULE)
        yield modifier(view, DOGFIGHT_UNARMED, "unarmed target", RULE, shot.at_the_unarmed)
        yield modifier(view, DOGFIGHT_OVERCAST, "overcast", RULE, now == "overcast")


def fire(game: Game, shot: Shot, target: str) -> str:
    """Roll a shot, and return X, DA, D, A, Ad or nothing."""
    roll = game.roll(SHOT_MODIFIERS(game, shot))
    result = game.charts.result(shot.chart, shot.column, roll.total)
    game.tell(ShotFired(shot.firer.id, target, shot.round, shot.column, roll, result))
    return SHOT_RESULT(game, shot, result)
