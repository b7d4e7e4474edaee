"""Standard air defense fire (BR 3.5)."""

from collections.abc import Iterator
from dataclasses import dataclass

from engine.components.charts import FireResult, row
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Modifiers, Rules, Value
from engine.core.view import View
from engine.series import limits
from engine.series.air.flights import must_overfly
from engine.series.air.points import air_level, lose_air_point
from engine.series.casualties import lose_step
from engine.series.events import AirDefenseFired, Flight
from engine.series.limits import Limit
from engine.series.state import AIR_POINTS_LEFT, AIRMOBILE_POINTS, Conditions
from engine.series.territory import controller, enemies_at, owner

RULES = Rules(rank=160)

NO_FIRE = FireResult(0, loss=False)

AIRMOBILE_HEXES = Constant("airmobile-range")
ESCORTS_MOST = Constant("escorts-most")
FIRE_FRIENDLY_TRANSPORT = Constant("fire-friendly-transport")
FIRE_DEFENDED = Constant("fire-defended")
FIRE_DEFENDED_RANGE = Constant("fire-defended-range")
FIRE_ARMOR = Constant("fire-armor")
FIRE_OVERFLIGHT = Constant("fire-overflight")


@dataclass(frozen=True, slots=True)
class Mission:
    """A mission's `target` is a place. Its `unit` is what is carried, or the helicopter, and has not yet left."""

    side: str
    flight: Flight
    target: str
    unit: str = ""
    escort: int = 0


FIRE_MODIFIERS: Modifiers[Mission] = Modifiers()
# How many escorts a side has to give.
ESCORTS: Value[str, int] = Value()
ESCORTED: Check[Mission] = Check()
# The nation whose Airmobile Points a nation's units use.
AIRMOBILE_POOL: Value[None, str] = Value()


def airmobile_limit(view: View, nation: str) -> Limit:
    pool = AIRMOBILE_POOL(view, None, nation)
    name = f"Airmobile lift ({pool})"
    return Limit(view.scenario.side_of[pool], name, view.track(AIRMOBILE_POINTS, pool), "turn", "BR 3.3")


def escorts(view: View, side: str) -> range:
    return range(1, min(view.const(ESCORTS_MOST), ESCORTS(view, side, view.track(AIR_POINTS_LEFT, side))) + 1)


@RULES.on(ESCORTED)
def air_points_as_escorts(view: View, mission: Mission) -> None:
    require_air_points(view, mission.side, 0, mission.escort)


def require_air_points(view: View, side: str, air: int, escort: int) -> None:
    if escort > (most := view.const(ESCORTS_MOST)):
        raise Illegal(f"At most {most} Air Points may escort a mission", "BR 3.5")
    if air + escort > (left := view.track(AIR_POINTS_LEFT, side)):
        raise Illegal(
            f"You have {left} Air Point{'s' * (left != 1)} left this turn, and this needs {air + escort}", "BR 3.5"
        )


def fire_column(view: View, side: str) -> str:
    conditions = view.get(Conditions)
    if not conditions.air_holder:
        return "contested"
    return f"{'flyer' if conditions.air_holder == side else 'firer'} {conditions.air_level}"


def fire_result(view: View, side: str, total: int) -> FireResult:
    chart = view.charts.air_defense
    return chart[row(chart, total)][fire_column(view, side)]


def _at_home(view: View, mission: Mission) -> bool:
    """Open water is nobody's country, and so no enemy's."""
    ends = (view.place_of(view.units[mission.unit]), mission.target) if mission.unit else ()
    return bool(ends) and all(owner(view, end) in (mission.side, "") for end in ends)


def draws_fire(view: View, mission: Mission) -> bool:
    near = (unit for place in view.board.within(mission.target, 1) for unit in view.at(place))
    near_enemy = any(view.hostile(mission.side, unit.side) and not unit.counter.helicopter for unit in near)
    outflown = air_level(view, view.enemy(mission.side)) != "contested"
    return near_enemy or outflown or not _at_home(view, mission)


@RULES.on(FIRE_MODIFIERS)
def air_defense_chart(view: View, mission: Mission) -> Iterator[Modifier]:
    side, board = mission.side, view.board
    yield Modifier(mission.escort, "escort", "BR 3.5")
    if mission.flight == "airlift" and _at_home(view, mission):
        yield Modifier(view.const(FIRE_FRIENDLY_TRANSPORT), "within a friendly country", "BR 3.5")
    if any(_defended(view, side, place) for place in board.within(mission.target, view.const(FIRE_DEFENDED_RANGE))):
        yield Modifier(view.const(FIRE_DEFENDED), "near an enemy airfield, installation or ship", "BR 3.5")
    if any(unit.counter.armored for place in board.within(mission.target, 1) for unit in enemies_at(view, place, side)):
        yield Modifier(view.const(FIRE_ARMOR), "near enemy armor or mechanized units", "BR 3.5")
    if mission.flight in ("airmobile", "rebase", "helicopter-support"):
        unit = view.units[mission.unit]
        most = unit.face.range if mission.flight == "helicopter-support" else view.const(AIRMOBILE_HEXES)
        if must_overfly(view, side, view.place_of(unit), mission.target, most):
            yield Modifier(view.const(FIRE_OVERFLIGHT), "over an enemy unit", "BR 3.5")


def _defended(view: View, side: str, place: str) -> bool:
    hex = view.board.hexes.get(place)
    built = hex.air or hex.installations if hex else view.board.boxes[place].installation
    ship = any(unit.counter.warship and view.hostile(side, unit.side) for unit in view.at(place))
    return ship or (bool(built) and view.hostile(side, controller(view, place)))


def air_defense(game: Game, mission: Mission) -> FireResult:
    """Roll for air defense, and take the losses of an asterisk. The caller decides what the number means."""
    if not draws_fire(game, mission):
        return NO_FIRE
    side = mission.side
    roll = game.roll(FIRE_MODIFIERS(game, mission))
    result = fire_result(game, side, roll.total)
    game.tell(
        AirDefenseFired(side, mission.flight, mission.unit, mission.target, fire_column(game, side), roll, result)
    )
    if result.loss:
        if mission.flight == "airmobile":
            _lose_airmobile_point(game, mission)
        elif mission.flight not in ("rebase", "helicopter-support"):
            lose_air_point(game, side, "air defense fire", "BR 3.5")
        if mission.unit:
            lose_step(game, mission.unit, "air defense fire", "BR 3.5")
    return result


def _lose_airmobile_point(game: Game, mission: Mission) -> None:
    """The point that is lost is one that has flown, so it is not taken from this turn twice."""
    nation = game.units[mission.unit].counter.nation
    key = airmobile_limit(game, nation).key
    limits.spend(game, "turn", key, -min(1, limits.used(game, "turn", key)))
    game.add_to_track(AIRMOBILE_POINTS, AIRMOBILE_POOL(game, None, nation), -1, "air defense fire", "BR 3.5")
