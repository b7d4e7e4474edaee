"""Standard air defense fire (SR 6.6), and the escorts that blunt it (SR 6.2.2)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.components.charts import FireResult, row
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Check, Modifiers, Rules, Value
from engine.core.state import Step
from engine.core.view import View, remembered, with_units
from engine.series.air.airmobile_points import destroy_airmobile_point, pool_carrying
from engine.series.air.flights import (
    AIRMOBILE_HEXES,
    Leg,
    must_cross,
    must_overfly,
    pickup_runways,
    rebasing_range,
    ringed_in,
)
from engine.series.air.helicopters import FERRY_ROUTE, OVERRUN
from engine.series.air.points import lose_air_point, require_air_points
from engine.series.casualties import TakeLosses, lose_step, survivors
from engine.series.events import AirDefenseFired, Flight
from engine.series.ground.zones import enemy_zones
from engine.series.state import AIR_POINTS_LEFT, Assaults, Conditions, Territory
from engine.series.territory import STRONGPOINTS, controller, enemies_at, enemy_held, installations, owner

RULES = Rules(rank=160)
RULE = "SR 6.6.1"

NO_FIRE = FireResult(0, loss=False)
# The flights that take something to another place, and so can be escorted or aborted.
MOVES: tuple[Flight, ...] = ("paradrop", "airmobile", "airlift", "rebase")
BY_HELICOPTER: tuple[Flight, ...] = ("airmobile", "rebase", "helicopter-support", "helicopter-strike")

ESCORTS_MOST = Constant("escorts-most")
FIRE_FRIENDLY_TRANSPORT = Constant("fire-friendly-transport")
FIRE_DEFENDED = Constant("fire-defended")
FIRE_DEFENDED_RANGE = Constant("fire-defended-range")
FIRE_ARMOR = Constant("fire-armor")
FIRE_OVERFLIGHT = Constant("fire-overflight")


@dataclass(frozen=True, slots=True)
class Mission:
    """A mission is the Air Points in one combat or strike, one helicopter, or one stack that goes by air (SR 6.6).

    Its `units` have not yet left for the `target`, which is a place. `pool` is the nation whose Airmobile Points carry
    them, if any do. `reach` is the hexes that they may fly, if that is less than usual. A mission that is `leaving`
    stands for the extra roll where it takes off, which is then its `target`. One that is `fleeing` leaves a base
    that has been overrun or captured (SR 6.5.1.3, 6.5.4).
    """

    side: str
    flight: Flight
    target: str
    units: tuple[str, ...] = ()
    escort: int = 0
    pool: str = ""
    reach: int = 0
    leaving: bool = False
    fleeing: bool = False
    # The Advanced Game's air units that are named to go along.
    weasels: tuple[str, ...] = ()
    fighters: tuple[str, ...] = ()

    def start(self, view: View) -> str:
        return view.place_of(view.units[self.units[0]])


FIRE_MODIFIERS: Modifiers[Mission] = Modifiers()
# How many escorts a side has to give.
ESCORTS: Value[str, int] = Value()
# Asked of all the missions of one order, which each have escorts of their own.
ESCORTED: Check[list[Mission]] = Check()


def escorts(view: View, side: str) -> range:
    return range(1, min(view.const(ESCORTS_MOST), ESCORTS(view, side, view.track(AIR_POINTS_LEFT, side))) + 1)


def require_escorts(view: View, escort: int) -> None:
    if escort > (most := view.const(ESCORTS_MOST)):
        raise Illegal(f"At most {most} Air Points may escort a mission", "SR 6.2.2")


@RULES.on(ESCORTED)
def air_points_as_escorts(view: View, missions: list[Mission]) -> None:
    if missions[0].weasels or missions[0].fighters:
        raise Illegal("This game has no air units", "SR 6.2.2", "Give a number of Air Points, as 'escort 1'.")
    require_escorts(view, missions[0].escort)
    require_air_points(view, missions[0].side, sum(mission.escort for mission in missions))


def forbid_escort(escort: int, what: str) -> None:
    """Refuse an escort for Standard combat support or a strike."""
    if escort:
        advice = "Escorts are for air transport, paradrops, airmobile moves and rebasing."
        raise Illegal(f"{what} can't be escorted", "SR 6.2.2", advice)


def fire_column(view: View, side: str) -> str:
    conditions = view.get(Conditions)
    if not conditions.air_holder:
        return "contested"
    return f"{'flyer' if conditions.air_holder == side else 'firer'} {conditions.air_level}"


def column_words(column: str) -> str:
    """Say who holds the air in a column of the chart, from the flyer's side."""
    holder, _, level = column.partition(" ")
    return {"flyer": f"with air {level}", "firer": f"against air {level}"}.get(holder, f"{column} air")


def fire_result(view: View, side: str, total: int) -> FireResult:
    chart = view.charts.air_defense
    return chart[row(chart, total)][fire_column(view, side)]


def exposures(view: View, mission: Mission) -> list[Mission]:
    """Return what is fired at, in order: the mission as it leaves a dangerous place, and as it arrives (SR 6.6)."""
    if mission.leaving:
        return [mission]
    if not _overrun(view, mission) and _immune(view, mission):
        return []
    if _leaves_under_fire(view, mission):
        return [replace(mission, target=mission.start(view), leaving=True), mission]
    return [mission]


def _overrun(view: View, mission: Mission) -> bool:
    """Return whether a helicopter takes off as the enemy enters its base (SR 6.5.1.3)."""
    return mission.fleeing and OVERRUN in view.units[mission.units[0]].marks


def _as_it_flies(view: View, mission: Mission) -> View:
    """Put the units that overran a helicopter back in its base, since it leaves before they go on (SR 6.5.1.3)."""
    if not _overrun(view, mission):
        return view
    intruders = (unit for unit in view.units.values() if OVERRUN in unit.marks and unit.counter.ground)
    return with_units(view, [replace(unit, at=mission.start(view)) for unit in intruders])


def _immune(view: View, mission: Mission) -> bool:
    """A move within friendly countries is safe if it keeps clear of enemy troops, unless the enemy holds the air."""
    if mission.flight not in MOVES or view.get(Conditions).air_holder not in ("", mission.side):
        return False
    start = mission.start(view)
    watched = _beside_enemy_troops(view, mission.side)
    if any(owner(view, end) != mission.side or end in watched for end in (start, mission.target)):
        return False
    if mission.flight not in BY_HELICOPTER:
        ends = ((start, mission.target), (mission.target, start))
        return not any(ringed_in(view.board, watched, end, other) for end, other in ends)
    return not all(
        must_cross(view, watched, origin, mission.target, helicopter_reach(view, mission))
        for origin in _origins(view, mission)
    )


def _origins(view: View, mission: Mission) -> list[str]:
    """Return where helicopters may set out. Those that bring a unit its vehicles use any runway (SR 2.8.5.3)."""
    start = mission.start(view)
    if mission.flight != "airmobile" or start != mission.target:
        return [start]
    lengths = pickup_runways(view, mission.side, start)
    return [runway for runway, length in lengths.items() if length <= helicopter_reach(view, mission)]


@remembered
def _beside_enemy_troops(view: View, side: str) -> frozenset[str]:
    held = frozenset(view.units[at].at if at in view.units else at for at in enemy_held(view, side))
    return held.union(*map(view.board.neighbours, held))


def beside_enemy_combat_unit(view: View, side: str, place: str) -> bool:
    """Marines who are aboard ship in a sea hex are in that hex (SR 8.2.1)."""
    near = view.board.within(place, 1)
    ships = (unit.id for hex in near if hex in view.board.hexes for unit in view.at(hex) if unit.counter.ship)
    return any(unit.counter.combatant for at in (*near, *ships) for unit in enemies_at(view, at, side))


def _leaves_under_fire(view: View, mission: Mission) -> bool:
    if mission.flight not in BY_HELICOPTER:
        return False
    side = mission.side
    start = mission.start(view)
    if mission.flight in MOVES and start == mission.target:
        return False
    if view.hostile(side, owner(view, start)) or start in enemy_zones(view, side):
        return True
    # An enemy has a zone in its own hex, unless it is under a Clearing marker (SR 8.2, 8.2.3).
    occupied = _overrun(view, mission) or any(unit.counter.combatant for unit in enemies_at(view, start, side))
    if occupied and start not in view.get(Territory).clearing:
        return True
    return mission.flight == "airmobile" and beside_enemy_combat_unit(view, side, start)  # SR 8.5.4.3


def helicopter_reach(view: View, mission: Mission) -> int:
    """Return the hexes that helicopters have in which to find a safe way."""
    unit = view.units[mission.units[0]]
    if mission.flight == "airmobile":
        return mission.reach or view.const(AIRMOBILE_HEXES)
    if mission.flight != "rebase":
        return unit.face.range
    unlimited = FERRY_ROUTE(view, Leg(unit.at, mission.target), False)
    return len(view.board.hexes) if unlimited else rebasing_range(view, unit)


@RULES.on(FIRE_MODIFIERS)
def air_defense_chart(view: View, mission: Mission) -> Iterator[Modifier]:
    view = _as_it_flies(view, mission)
    side = mission.side
    target = mission.target
    yield Modifier(mission.escort, "escort", "SR 6.2.2")
    if mission.flight == "airlift" and owner(view, target) == side:
        yield Modifier(view.const(FIRE_FRIENDLY_TRANSPORT), "landing in a friendly country", "SR 8.5.2")
    if any(_defended(view, side, place) for place in view.board.within(target, view.const(FIRE_DEFENDED_RANGE))):
        yield Modifier(view.const(FIRE_DEFENDED), "near an enemy airfield, installation or ship", RULE)
    near = (unit for place in view.board.within(target, 1) for unit in enemies_at(view, place, side))
    if any(unit.counter.armored and unit.id not in view.get(Assaults).targets for unit in near):
        yield Modifier(view.const(FIRE_ARMOR), "near enemy armor or mechanized units", RULE)
    if mission.flight in BY_HELICOPTER and not mission.leaving:
        reach = helicopter_reach(view, mission)
        if all(must_overfly(view, side, at, target, reach) for at in _origins(view, mission)):
            yield Modifier(view.const(FIRE_OVERFLIGHT), "over an enemy unit", RULE)


def _defended(view: View, side: str, place: str) -> bool:
    if any(unit.counter.warship and view.hostile(side, unit.side) for unit in view.at(place)):
        return True
    if not view.hostile(side, controller(view, place)):
        return False
    if view.board.kind(place) in ("holding", "off-map"):  # GSR 6.2.1
        return True
    hex = view.board.hexes.get(place)
    return bool((hex and hex.air) or installations(view, place)) or place in STRONGPOINTS(view, None)


def air_defense(game: Game, mission: Mission, ignoring_aborts: bool = False) -> FireResult:
    """Make a mission's rolls, and take the losses of each asterisk (SR 6.6.1.1).

    The result's points are the support that is turned back. Any at all abort a move, unless it is `ignoring_aborts`.
    """
    total = NO_FIRE
    for exposure in exposures(game, mission):
        result = _fire(game, exposure, ignoring_aborts)
        if result.loss:
            _take_loss(game, mission)
        total = FireResult(total.points + result.points, total.loss or result.loss)
        aborted = result.points and mission.flight in MOVES and not ignoring_aborts
        if aborted or (mission.units and not game.units[mission.units[0]].in_play):
            break
    return total


def _fire(game: Game, mission: Mission, pressed_on: bool) -> FireResult:
    roll = game.roll(FIRE_MODIFIERS(game, mission))
    result = fire_result(game, mission.side, roll.total)
    first, *others = mission.units or ("",)
    column = fire_column(game, mission.side)
    fired = AirDefenseFired(mission.side, mission.flight, first, mission.target, column, roll, result, tuple(others))
    game.tell(replace(fired, leaving=mission.leaving, pressed_on=pressed_on, spared=is_spared(game, mission)))
    return result


def is_spared(view: View, mission: Mission) -> bool:
    """Points that the scenario fixes are never lost for good (GSR 17.1.1, 17.1.2), and a Mine marker is none."""
    return mission.flight == "mining" or (not mission.units and bool(view.fixed("air-points", mission.side)))


def _take_loss(game: Game, mission: Mission) -> None:
    """A stack loses one step in all, which its owner picks."""
    why = "air defense fire"
    units = survivors(game, mission.units)
    aboard = tuple(unit.id for unit in units)
    if mission.pool:
        pools = {unit.id: pool_carrying(game, [unit]) for unit in units}
        if set(pools.values()) == {mission.pool}:
            destroy_airmobile_point(game, mission.pool)
        else:
            game.push(LoseItsLift({unit.id: unit.steps for unit in units}, pools))
    if not mission.units:
        if not is_spared(game, mission):
            lose_air_point(game, mission.side, why, "SR 6.3.2")
    elif len(aboard) == 1:
        lose_step(game, aboard[0], why, "SR 6.6.1.1")
    else:
        game.push(TakeLosses(aboard, 1, why=why, rule="SR 6.6.1.1"))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class LoseItsLift(Step):
    """This follows a loss to a stack of mixed lift, and destroys a point that carried the unit that took it.

    `steps` has what each unit had before, and `pools` whose points carried it. Air assault units use none (SR 8.5.4.2).
    """

    tag = "lose-its-lift"
    steps: dict[str, int]
    pools: dict[str, str]

    def run(self, game: Game) -> None:
        hit = (unit.id for unit in game.units.values() if unit.steps < self.steps.get(unit.id, 0))
        if pool := self.pools.get(next(hit, "")):
            destroy_airmobile_point(game, pool)
