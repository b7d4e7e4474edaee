"""Airmobile Points: how many a nation has this turn, what a trip takes, and their loss (SR 8.5.4.1, 8.5.4.2)."""

from collections.abc import Iterable
from math import ceil

from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Value
from engine.core.state import SECOND_FORM
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.limits import TransportLimit
from engine.series.state import AIRMOBILE_POINTS
from engine.series.weather import weather

RULE = "SR 8.5.4.1"

# The nation whose Airmobile Points a nation's units use.
AIRMOBILE_POOL: Value[None, str] = Value()
# Whether a unit flies in helicopters of its own.
OWN_HELICOPTERS: Value[Unit, bool] = Value()

AIRMOBILE_OVERCAST = Constant("airmobile-divisor-overcast")
MOTORIZED_LOAD = Constant("motorized-airmobile-points")
LIFTED_FROM = Limits[tuple[str, str]]("segment", "{} from {}")


def airmobile_limit(view: View, nation: str) -> TransportLimit:
    """Return the points that a nation's units can use in this turn. Overcast halves them (SR 4.1.2)."""
    pool = AIRMOBILE_POOL(view, None, nation)
    points = view.track(AIRMOBILE_POINTS, pool)
    if weather(view) == "overcast":
        points = ceil(points / view.const(AIRMOBILE_OVERCAST))
    return TransportLimit(view.scenario.side_of[pool], f"Airmobile lift ({pool})", points, "turn", RULE)


def load(view: View, unit: Unit) -> float:
    """Return the Airmobile Points that a unit fills. One with helicopters of its own fills none (SR 8.5.4)."""
    if OWN_HELICOPTERS(view, unit, unit.counter.kind == "air-assault"):
        return 0
    return view.const(MOTORIZED_LOAD) if SECOND_FORM in unit.marks else unit.face.stacking  # SR 2.8.5.1


def pool_carrying(view: View, units: Iterable[Unit]) -> str:
    """Return the nation whose Airmobile Points carry any of these units, or nothing."""
    return next((AIRMOBILE_POOL(view, None, unit.counter.nation) for unit in units if load(view, unit)), "")


def _loads(view: View, units: Iterable[Unit]) -> dict[tuple[TransportLimit, str], float]:
    """Add up the loads by the points that lift them, and by the stack that they start in."""
    loads: dict[tuple[TransportLimit, str], float] = {}
    for unit in units:
        if filled := load(view, unit):
            key = airmobile_limit(view, unit.counter.nation), unit.at
            loads[key] = loads.get(key, 0) + filled
    return loads


def points_needed(view: View, units: Iterable[Unit]) -> dict[TransportLimit, int]:
    """Points are whole, and two small units share one only if they begin stacked, though they may fly apart."""
    needed: dict[TransportLimit, int] = {}
    for (limit, place), filled in _loads(view, units).items():
        lifted = limits.used(view, LIFTED_FROM[limit.key, place])
        needed[limit] = needed.get(limit, 0) + ceil(lifted + filled) - ceil(lifted)
    return needed


def require_airmobile_points(view: View, units: Iterable[Unit]) -> None:
    for limit, points in points_needed(view, units).items():
        if points > (left := limit.left(view)):
            halved = "Overcast halves them (SR 4.1.2)." if weather(view) == "overcast" else ""
            raise Illegal(
                f"{limit.name} has {left:g} of {limit.most} left this turn: this needs {points}", RULE, halved
            )


def spend_airmobile_points(game: Game, units: Iterable[Unit]) -> None:
    units = list(units)
    for limit, points in points_needed(game, units).items():
        limits.spend(game, limit, points)
    for (limit, place), filled in _loads(game, units).items():
        limits.spend(game, LIFTED_FROM[limit.key, place], filled)


def destroy_airmobile_point(game: Game, pool: str) -> None:
    """The point that is lost is one that has flown, so as many are left for this turn as before (SR 8.5.4.2)."""
    before = airmobile_limit(game, pool)
    game.add_to_track(AIRMOBILE_POINTS, pool, -1, "air defense fire", "SR 8.5.4.2")
    fewer = before.most - airmobile_limit(game, pool).most
    limits.spend(game, before, -min(fewer, limits.used(game, before)))
