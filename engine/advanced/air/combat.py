"""One air unit against another: long range, stand-off, dogfight (SR 22.6.5)."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from typing import get_args

from engine.advanced.air.events import Round, ShotFired
from engine.advanced.air.forces import Plane, change_planes, damage_plane, planes
from engine.advanced.nations import western
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules, Trigger, Value, Verdict
from engine.core.view import View
from engine.series.casualties import lose_step
from engine.series.rolls import modifier
from engine.series.weather import weather

RULES = Rules(rank=90)
ROUNDS: tuple[Round, ...] = get_args(Round)
WIDEST = 4

AIR_COMBAT_STORM = Constant("air-combat-storm")
AIR_COMBAT_LADEN = Constant("air-combat-laden")
STANDOFF_UNARMED = Constant("standoff-unarmed")
STANDOFF_OLD = Constant("standoff-old")
DOGFIGHT_OVERCAST = Constant("dogfight-overcast")


@dataclass(frozen=True, slots=True)
class Shot:
    """A shot without a `target` is at a helicopter or a transport, which is rated 0.

    A `laden` firer is on a strike or support. Stealth does nothing for a target that is `exposed`. `shift` is added to
    the difference in ratings.
    """

    firer: Plane
    target: Plane | None
    round: Round
    laden: bool = False
    exposed: bool = False
    shift: int = 0

    @property
    def possible(self) -> bool:
        if self.round == "dogfight":
            return True
        armed = self.firer.has("long-range") or (self.round == "stand-off" and self.firer.has("missiles"))
        return armed and (self.exposed or not (self.target and self.target.has("stealth")))

    @property
    def chart(self) -> str:
        return "dogfight" if self.round == "dogfight" else "ranged-combat"

    @property
    def column(self) -> str:
        against = self.target.ratings.air_combat if self.target else 0
        return column_for(self.firer.ratings.air_combat - against + self.shift)


def column_for(difference: int) -> str:
    return f"{'up' if difference > 0 else 'down'} {min(WIDEST, abs(difference))}" if difference else "even"


SHOT_MODIFIERS: Modifiers[Shot] = Modifiers()
SHIFT: Value[Shot, int] = Value()
# What the chart's result comes to.
SHOT_RESULT: Verdict[Shot, str] = Verdict()
# Whether a shot has given its firer away, so that the target may reply.
GIVEN_AWAY: Verdict[Shot, bool] = Verdict()
FIGHT_BEGINS: Trigger[tuple[str, str]] = Trigger()
FIGHT_ENDED: Trigger[None] = Trigger()


@RULES.on(SHOT_MODIFIERS)
def air_combat_chart(view: View, shot: Shot) -> Iterator[Modifier]:
    nation, now = shot.firer.counter.nation, weather(view)
    yield modifier(view, AIR_COMBAT_STORM, "storm", "SR 22.6.5", now == "storm")
    yield modifier(view, AIR_COMBAT_LADEN, "on a strike or support mission", "SR 22.6.5", shot.laden)
    if shot.round == "stand-off":
        unarmed = not (shot.target and shot.target.ratings.air_combat)
        yield modifier(view, STANDOFF_UNARMED, "target rated 0", "SR 22.6.5", unarmed)
        yield modifier(view, STANDOFF_OLD, "older missiles", "SR 22.6.5", not western(view, nation) and nation != "PRC")
    if shot.round == "dogfight":
        yield Modifier(shot.firer.pilot, "pilot skill", "SR 22.6.5")
        yield modifier(view, DOGFIGHT_OVERCAST, "overcast", "SR 22.6.5", now == "overcast")


def fight(game: Game, first: str, second: str, laden: Container[str] = ()) -> set[str]:
    """Fight, and return those destroyed or turned back. Both fire at once, unless just one is advantaged."""
    FIGHT_BEGINS(game, (first, second))
    out = _rounds(game, first, second, laden)
    FIGHT_ENDED(game, None)
    return out


def _rounds(game: Game, first: str, second: str, laden: Container[str]) -> set[str]:
    advantaged: list[str] = []
    opponent = {first: second, second: first}
    for round in ROUNDS:
        volleys = [advantaged, [opponent[advantaged[0]]]] if len(advantaged) == 1 else [[first, second]]
        advantaged = []
        for volley in volleys:
            shots = {id: shot for id in volley if (shot := shot_at(game, id, opponent[id], round, id in laden))}
            results = {id: _fire(game, shot, opponent[id]) for id, shot in shots.items()}
            advantaged += (id for id, result in results.items() if result == "Ad")
            if out := {opponent[id] for id, result in results.items() if _suffer(game, opponent[id], result)}:
                return out
            for id, shot in shots.items():
                reply = GIVEN_AWAY(game, shot, False) and shot_at(
                    game, opponent[id], id, round, opponent[id] in laden, True
                )
                result = _fire(game, reply, id) if reply else ""
                if result == "Ad":
                    advantaged.append(opponent[id])
                if _suffer(game, id, result):
                    return {id}
    return set()


def shot_at(
    view: View, firer: str, target: str, round: Round, laden: bool = False, exposed: bool = False
) -> Shot | None:
    """Return the shot, if it can be taken."""
    if firer not in planes(view):
        return None
    shot = Shot(planes(view)[firer], planes(view).get(target), round, laden, exposed)
    return replace(shot, shift=SHIFT(view, shot, 0)) if shot.possible else None


def _fire(game: Game, shot: Shot, target: str) -> str:
    roll = game.roll(SHOT_MODIFIERS(game, shot))
    result = game.charts.result(shot.chart, shot.column, roll.total)
    game.tell(ShotFired(shot.firer.id, target, shot.round, shot.column, roll, result))
    return SHOT_RESULT(game, shot, result)


def _suffer(game: Game, id: str, result: str) -> bool:
    """Apply a result, and return whether the flyer is out of the fight.

    A helicopter or a carried unit loses no more than a step.
    """
    hit, aborts = result in ("X", "DA", "D"), result in ("X", "DA", "A")
    if id in game.units:
        if hit:
            lose_step(game, id, "air combat", "SR 22.6.5")
        return aborts or not game.units[id].in_play
    if hit:
        damage_plane(game, id, "air combat", "SR 22.6.5", destroy=result == "X")
    if aborts and planes(game)[id].steps:
        change_planes(game, [id], box="aborted")
    return aborts or not planes(game)[id].steps
