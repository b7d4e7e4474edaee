"""The column and modifiers of a strike, and its roll (SR 23.0). Previews and results both come from here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from engine.advanced.air.forces import Plane
from engine.advanced.state import DETECTED
from engine.advanced.strikes.damage import LEVELS, harm
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.strikes.state import Damage
from engine.advanced.targets import AIR_DEFENSES, GROUND, HARDENED, Target, attackable, level, stands
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules, Trigger, Value
from engine.core.view import Unit, View
from engine.series.ground.stacking import excess
from engine.series.rolls import modifier
from engine.series.weather import weather

RULES = Rules(rank=160)
RULE = "SR 23.0"
BALLISTIC, CRUISE, WEASEL = "ballistic missile", "cruise missile", "wild weasel"

STRIKE_TARGETED = Constant("strike-targeted")
STRIKE_OVERSTACKED = Constant("strike-overstacked")
STRIKE_FOREIGN_CRUISE = Constant("strike-foreign-cruise")
STRIKE_REDUCED_HQ = Constant("strike-reduced-hq")
STRIKE_CITY = Constant("strike-city")
STRIKE_BRIDGE = Constant("strike-bridge")
STRIKE_INTERCEPTED = Constant("strike-intercepted")
STRIKE_BUSTING = Constant("strike-busting")
STRIKE_WEATHER = Constants("strike-{}", ("overcast", "storm"))
STRIKE_AAA = Constant("strike-aaa")
STRIKE_STANDOFF_LEG = Constant("strike-standoff-leg")
STRIKE_THAAD = Constant("strike-thaad")
STRIKE_FAR_WEASEL = Constant("strike-far-weasel")
INTERDICTION_STANDOFF = Constant("interdiction-standoff")
INTERDICTION_HELICOPTER = Constant("interdiction-helicopter")
SHIP_NAVAL_AIR = Constant("ship-naval-air")
SHIP_CLOSE = Constant("ship-close")
SHIP_POINT = Constant("ship-point")
SHIP_CRUISE = Constant("ship-cruise")


@dataclass(frozen=True, slots=True)
class Blow:
    """`row` is the striker's on the strike chart, and `striker` a counter's id or words for it."""

    side: str
    striker: str
    row: str
    target: Target
    nation: str = ""
    plane: Plane | None = None
    unit: Unit | None = None
    cruise: bool = False
    standoff: bool = False
    intercepted: bool = False
    penalty: int = 0
    burdens: tuple[Modifier, ...] = ()


@dataclass(frozen=True, slots=True)
class Aim:
    """`bonus` raises every result by so many levels."""

    chart: str
    column: str
    modifiers: tuple[Modifier, ...]
    bonus: int = 0

    def result(self, view: View, total: int) -> str:
        results = list(LEVELS)
        printed = view.charts.result(self.chart, self.column, total)
        return results[min(results.index(printed) + self.bonus, len(results) - 1)] if self.bonus else printed


STRIKE_MODIFIERS: Modifiers[Blow] = Modifiers()
BONUS: Value[Blow, int] = Value()
# A result against a target that was already gone.
STRUCK_AGAIN: Trigger[Blow] = Trigger()
STRIKE_ROW: Value[Blow, str] = Value()
# What a result of 0 to 3 does to the target.
Effect = Callable[[Game, Blow, int], None]
STRIKE_EFFECT: Value[Blow, Effect] = Value()


def by_plane(plane: Plane, target: Target, standoff: bool, intercepted: bool = False, penalty: int = 0) -> Blow:
    row = WEASEL if plane.has("weasel") else f"air {plane.ratings.strike}"
    return Blow(
        plane.side, plane.id, row, target, plane.counter.nation, plane, None, False, standoff, intercepted, penalty
    )


def by_unit(unit: Unit, target: Target, intercepted: bool = False, penalty: int = 0) -> Blow:
    """Return the blow of a helicopter, a ship or an HQ."""
    counter = unit.counter
    if counter.ground:
        row = "US HQ" if counter.nation == "US" else "other HQ"
    else:
        row = f"naval {min(3, unit.face.support)}" if counter.ship else f"helicopter {min(2, unit.face.support)}"
    return Blow(unit.side, unit.id, row, target, counter.nation, unit=unit, intercepted=intercepted, penalty=penalty)


def heading(target: Target) -> str:
    """Return the target's column of the strike chart."""
    if target.kind in ("ship", "boats"):
        return "ship"
    if target.kind in AIR_DEFENSES:
        return "track"
    return "hardened" if target.kind in HARDENED else "flat" if target.terrain == "marsh" else target.terrain


def aim(view: View, blow: Blow) -> Aim:
    return Aim(*require_column(view, blow), STRIKE_MODIFIERS(view, blow), BONUS(view, blow, 0))


def require_column(view: View, blow: Blow) -> tuple[str, str]:
    """Return a blow's chart and its column there, or refuse the blow if it has none."""
    if blow.target.kind == "roads":
        flying = blow.plane or (blow.unit and blow.unit.counter.helicopter)
        row = view.charts.columns["interdiction-columns"].get(blow.row.split()[-1], {}) if flying else {}
        chart, column = "interdiction", row.get(heading(blow.target))
    else:
        row = (
            {}
            if blow.target.kind in ("helicopter", "nukes", "airmobile")
            else view.charts.columns["strike-columns"].get(STRIKE_ROW(view, blow, blow.row), {})
        )
        chart, column = "strike-results", row.get(heading(blow.target))
    if not column:
        raise Illegal(f"The strike chart has no column for {view.name(blow.striker)} against {blow.target.name}", RULE)
    return chart, column


@RULES.on(STRIKE_MODIFIERS)
def any_strike(view: View, blow: Blow) -> Iterator[Modifier]:
    now = weather(view)
    missile = blow.cruise or blow.row == BALLISTIC
    yield Modifier(blow.plane.pilot if blow.plane else 0, "pilot skill", RULE)
    yield Modifier(blow.penalty, "SAMs and AAA", "SR 24.0")
    yield from blow.burdens
    yield modifier(view, STRIKE_INTERCEPTED, "intercepted", RULE, blow.intercepted and heading(blow.target) != "ship")
    if blow.target.kind != "roads":
        flies = blow.plane or missile or (blow.unit and blow.unit.counter.helicopter)
        yield modifier(view, STRIKE_WEATHER["overcast"], "overcast", RULE, now == "overcast" and bool(flies))
        yield modifier(view, STRIKE_WEATHER["storm"], "storm", RULE, now == "storm")
    if missile and (box := view.board.boxes.get(blow.target.place)):
        yield modifier(view, STRIKE_THAAD, "THAAD", "GSR 6.4", box.nation == "UAE")


@RULES.on(STRIKE_MODIFIERS)
def interdiction(view: View, blow: Blow) -> Iterator[Modifier]:
    if blow.target.kind == "roads":
        yield modifier(view, INTERDICTION_STANDOFF, "stand-off", RULE, blow.standoff)
        yield modifier(view, INTERDICTION_HELICOPTER, "helicopter", RULE, blow.unit)


@RULES.on(STRIKE_MODIFIERS)
def on_a_ship(view: View, blow: Blow) -> Iterator[Modifier]:
    if heading(blow.target) != "ship":
        return
    ship = view.units.get(blow.target.id)
    yield modifier(view, SHIP_NAVAL_AIR, "naval air unit", "SR 17.0", blow.plane and blow.plane.has("naval"))
    yield modifier(view, SHIP_CLOSE, "not stand-off", "SR 17.0", blow.plane and not blow.standoff)
    yield modifier(view, SHIP_POINT, "point detected", "SR 17.0", ship and DETECTED in ship.marks)
    yield modifier(view, SHIP_CRUISE, "cruise missile", "SR 17.0", blow.cruise)
    yield Modifier(level(view, blow.unit.id) if blow.unit else 0, "its own Strike marker", "SR 17.0")


@RULES.on(STRIKE_MODIFIERS)
def on_land(view: View, blow: Blow) -> Iterator[Modifier]:
    target = blow.target
    kind = blow.target.kind
    if kind == "roads" or heading(target) == "ship":
        return
    yield modifier(view, STRIKE_TARGETED, "targeted", "SR 20.0", view.get(Damage).targeted.get(target.id, 0))
    yield modifier(view, STRIKE_FOREIGN_CRUISE, "non-US cruise missile", RULE, blow.cruise and blow.nation != "US")
    yield modifier(
        view, STRIKE_REDUCED_HQ, "reduced HQ", RULE, blow.unit and blow.unit.counter.ground and blow.unit.reduced
    )
    yield modifier(view, STRIKE_BRIDGE, kind, RULE, kind in ("bridge", "beachhead"))
    yield modifier(view, STRIKE_BUSTING, "missile busting", "GSR 14.2.1", kind == "missiles")
    yield modifier(view, STRIKE_AAA, "against AAA", RULE, kind == "aaa")
    if blow.plane and blow.plane.has("weasel"):
        yield modifier(view, STRIKE_FAR_WEASEL, "from the Indian Ocean", "GSR 13.3.1", blow.plane.stretched)
    if kind in GROUND:
        hex = view.board.hexes.get(target.place)
        yield modifier(view, STRIKE_OVERSTACKED, "overstacked", RULE, excess(view, target.place, target.side) > 0)
        yield modifier(view, STRIKE_CITY, "in a city", RULE, hex and hex.size == "city")
        on_foot = view.units[target.id].counter.on_foot
        yield modifier(view, STRIKE_STANDOFF_LEG, "stand-off against leg units", RULE, blow.standoff and on_foot)


def _harm(game: Game, blow: Blow, amount: int) -> None:
    harm(game, blow.side, blow.target, amount, "a strike", RULE)


def strike(game: Game, blow: Blow) -> None:
    """Nothing is rolled if the target is gone, or losses have left the striker too weak for it."""
    target = blow.target
    try:
        sight = aim(game, blow) if attackable(game, target) else None
    except Illegal:
        return
    if sight:
        roll = game.roll(sight.modifiers)
        result = sight.result(game, roll.total)
        game.tell(StrikeRolled(blow.side, blow.striker, target.id, target.place, sight.column, roll, result))
        if stands(game, target):
            STRIKE_EFFECT(game, blow, _harm)(game, blow, LEVELS[result])
        elif result:
            STRUCK_AGAIN(game, blow)
