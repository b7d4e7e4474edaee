"""One roll on the strike or interdiction chart: its column, and what comes of it (SR 23.4.1).

Previews and results both come from here. The charts' modifiers are in `modifiers.py`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from engine.advanced.air.forces import Plane
from engine.advanced.damage.hits import LEVELS, harm
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.targets import AIR_DEFENSES, Target, hardened, stands
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Trigger, Value, allowed
from engine.core.view import Unit, View

BALLISTIC = "ballistic missile"
CRUISE = "cruise missile"
WEASEL = "wild weasel"
AFLOAT = ("ship", "boats")
UNSTRIKABLE = ("helicopter", "nukes", "airmobile", "minefield")
# The chart's last row for each kind of striker that has a rating.
STRONGEST = {"air": 6, "naval": 3, "helicopter": 2}
# On the interdiction chart, HQs and artillery share the columns of this rating in every terrain.
GUNS = "3"


@dataclass(frozen=True, slots=True)
class Blow:
    """`row` is the striker's on the strike chart, and `striker` a counter's id or words for it.

    Naval SSMs and drones count as `cruise` missiles. `burdens` are what the air defenses have added to the roll.
    """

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
    burdens: tuple[Modifier, ...] = ()
    warhead: str = ""
    points: int = 0

    @property
    def aircraft(self) -> bool:
        """Return whether the striker is an air unit, or Air `points` (SR 29.1.2)."""
        return bool(self.plane or self.points)

    @property
    def missile(self) -> bool:
        return self.cruise or self.row == BALLISTIC

    @property
    def helicopter(self) -> bool:
        return bool(self.unit and self.unit.counter.helicopter)

    @property
    def guns(self) -> bool:
        return bool(self.unit and self.unit.counter.guns)

    @property
    def ship(self) -> bool:
        return bool(self.unit and self.unit.counter.ship)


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


STRIKE_ROW: Value[Blow, str] = Value()
STRIKE_MODIFIERS: Modifiers[Blow] = Modifiers()
BONUS: Value[Blow, int] = Value()
# Whether a blow is rolled although its target has been destroyed since it was declared, and a result that it gets.
ROLLED_ANYWAY: Value[Blow, bool] = Value()
STRUCK_AGAIN: Trigger[Blow] = Trigger()
# What a result of 1 to 3 does to the target.
Effect = Callable[[Game, Blow, int], None]
STRIKE_EFFECT: Value[Blow, Effect] = Value()


def rated_row(kind: str, rating: int) -> str:
    return f"{kind} {min(rating, STRONGEST[kind])}"


def by_plane(plane: Plane, target: Target, standoff: bool = False) -> Blow:
    """Against ships, an air unit that is based on one uses the naval columns (SR 17.1.3)."""
    kind = "naval" if plane.naval and target.kind in AFLOAT else "air"
    row = WEASEL if plane.has("weasel") else rated_row(kind, plane.ratings.strike)
    return Blow(plane.side, plane.id, row, target, plane.counter.nation, plane, standoff=standoff)


def by_unit(unit: Unit, target: Target) -> Blow:
    """Return the blow of a helicopter, an HQ, artillery or a ship. A ship bombards as an air unit does (SR 17.5)."""
    counter = unit.counter
    if counter.ground:
        row = "US HQ" if (counter.nation, counter.kind) == ("US", "hq") else "other HQ"
    elif counter.ship:
        row = rated_row("naval" if target.kind in AFLOAT else "air", unit.face.support)
    else:
        row = rated_row("helicopter", unit.face.support)
    return Blow(unit.side, unit.id, row, target, counter.nation, unit=unit)


def heading(target: Target, missile: bool = False) -> str:
    """Return what the chart calls a target."""
    if target.kind in AFLOAT:
        return "ship"
    if target.kind in AIR_DEFENSES:
        return "track"
    if hardened(target, missile):
        return "hardened"
    return "flat" if target.terrain == "marsh" else target.terrain


def _interdiction_row(blow: Blow) -> str:
    """Only air units, helicopters, HQs and artillery interdict, and none from stand-off range (SR 23.4.1, 23.4.4)."""
    if blow.standoff:
        raise Illegal("Roads can't be interdicted from stand-off range", "SR 23.4.1")
    if blow.guns:
        return GUNS
    return blow.row.split()[-1] if blow.aircraft or blow.helicopter else ""


def require_column(view: View, blow: Blow) -> tuple[str, str]:
    """Return a blow's chart and its column there, or refuse the blow if it has none."""
    columns = view.charts.columns
    if blow.target.kind == "roads":
        chart = "interdiction"
        row = columns["interdiction-columns"].get(_interdiction_row(blow), {})
    elif blow.target.kind in UNSTRIKABLE:
        raise Illegal(f"No strike can be aimed at {blow.target.name}", "SR 23.2")
    else:
        chart = "strike-results"
        row = columns["strike-columns"].get(STRIKE_ROW(view, blow, blow.row), {})
    if column := row.get(heading(blow.target, blow.missile)):
        return chart, column
    raise Illegal(f"The chart has no column for {view.name(blow.striker)} against {blow.target.name}", "SR 23.4.1")


def aim(view: View, blow: Blow) -> Aim:
    return Aim(*require_column(view, blow), STRIKE_MODIFIERS(view, blow), BONUS(view, blow, 0))


def roll_strike(game: Game, blow: Blow) -> int:
    """Roll a blow, and return its result as 0 to 3 without applying it.

    Nothing is rolled if the target is gone, or losses have left the striker too weak for it.
    """
    target = blow.target
    if not (stands(game, target) or ROLLED_ANYWAY(game, blow, False)) or not allowed(require_column, game, blow):
        return 0
    sight = aim(game, blow)
    roll = game.roll(sight.modifiers)
    result = sight.result(game, roll.total)
    game.tell(StrikeRolled(blow.side, blow.striker, target.id, target.place, sight.column, roll, result))
    return LEVELS[result]


def _harm(game: Game, blow: Blow, amount: int) -> None:
    harm(game, blow.side, blow.target, amount, "a strike", "SR 23.4.1")


def apply_result(game: Game, blow: Blow, amount: int) -> None:
    if not amount:
        return
    if stands(game, blow.target):
        STRIKE_EFFECT(game, blow, _harm)(game, blow, amount)
    else:
        STRUCK_AGAIN(game, blow)


def strike(game: Game, blow: Blow) -> None:
    apply_result(game, blow, roll_strike(game, blow))
