"""The order that SS4 4.5.4 and SS4 4.5.5 share: one air unit flies against a track or an HQ as a Wild Weasel."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.advanced.air.forces import Plane, available, change_planes, one_of_each, own_flight, planes, require_flyable
from engine.advanced.air.missions import Approach, airborne, come_home
from engine.advanced.air.odds import air_defenses, arrivals, losses
from engine.advanced.air.package import Package
from engine.advanced.nations import require_committed
from engine.advanced.slots import PLAIN_TARGET
from engine.advanced.strikes.air import MAY_STRIKE, STAGES, reach_stage, require_in_order
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.strikes.odds import RESULTS, all_told
from engine.advanced.strikes.orders import AirStrikes
from engine.advanced.strikes.table import WEASEL, Blow, aim, by_plane, strike
from engine.advanced.targets import AIR_DEFENSES, Target, candidates, enemy_target, known
from engine.components.vocabulary import Limits, Mark
from engine.core.choices import owed
from engine.core.dice import FACES, net
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Step
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.forecasts.trials import totals
from engine.iran.state import DIEGO_GARCIA
from engine.options.air.common import AirNoted
from engine.series import limits

RULES = Rules()
TACTICAL = "ss4-4.5.4"
AT_HQS = "ss4-4.5.5"
SUPPRESSED = Mark("suppressed")
TACTICAL_STRIKES = Limits[str]("phase", "tactical {}")

WITH_ONE = Slot("aircraft", "aircraft", "the air unit", ("with", "using"))
# From this value of the SAM track, the SAMs are a better target than an HQ.
STRONG_SAMS = 5


@dataclass(frozen=True, slots=True)
class Suppress(Order):
    tag = "suppress"
    summary = "Fly a Wild Weasel strike on an HQ, or a tactical one on a track (SS4 4.5.4, SS4 4.5.5)"
    example = "suppress iran-sams with F-15E/1"
    grammar = (PLAIN_TARGET, WITH_ONE)
    target: str
    aircraft: str


def require_weasel(view: View, plane: Plane) -> None:
    require_flyable(view, plane)
    require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
    if plane.has("weasel"):
        return
    if view.option(TACTICAL) is None:
        raise Illegal(f"{plane.id} is not a Wild Weasel", "SS4 4.5.5")
    if not (plane.has("standoff") and plane.ratings.strike):
        raise Illegal(f"{plane.id} can't make a stand-off strike, so can't be a tactical Wild Weasel", "SS4 4.5.4")


def _require_target(view: View, target: Target) -> None:
    if target.kind == "hq" and view.option(AT_HQS) is not None:
        if SUPPRESSED in view.units[target.id].marks:
            raise Illegal(f"{target.name} is already suppressed", "SS4 4.5.5")
        if target.place == DIEGO_GARCIA or view.board.kind(target.place) == "off-map":
            raise Illegal(f"No HQ can be suppressed in {view.name(target.place)}", "SS4 4.5.5")
    elif target.kind not in AIR_DEFENSES:
        what = "an air defense track" if view.option(AT_HQS) is None else "an air defense track or an HQ"
        raise Illegal(f"A Wild Weasel strikes only {what}", "SR 23.0")


def weasel_package(view: View, side: str, order: Suppress) -> Package:
    ids = (order.aircraft,)
    standoff = planes(view)[order.aircraft].has("standoff")
    return Package(side, "strike", known(view, order.target).place, ids, (), order.target, standoff, weasels=ids)


def weasel_blows(view: View, package: Package) -> list[Blow]:
    """An HQ is struck in the column for a track."""
    target = known(view, package.target)
    aimed = replace(target, kind="detection") if target.kind == "hq" else target
    blows = (by_plane(planes(view)[id], aimed, package.standoff) for id in package.flyers)
    return [replace(b, row=WEASEL, penalty=package.penalty, burdens=package.borne_by(b.striker)) for b in blows]


@RULES.answer(AirStrikes, Suppress)
class FlyWeasel(Answer[AirStrikes, Suppress]):
    def check(self, view: View, decision: AirStrikes, order: Suppress) -> None:
        require_in_order(view, decision.side, STAGES[0])
        _require_target(view, target := enemy_target(view, decision.side, order.target, "SR 23.0"))
        (plane,) = own_flight(view, decision.side, [order.aircraft])
        require_weasel(view, plane)
        if not plane.has("weasel") and target.kind != "hq" and limits.used(view, TACTICAL_STRIKES[target.id]):
            raise Illegal("Each track takes one tactical Wild Weasel in a strike phase", "SS4 4.5.4")
        package = weasel_package(view, decision.side, order)
        aim(view, weasel_blows(view, package)[0])
        MAY_STRIKE(view, package)

    def spend(self, game: Game, decision: AirStrikes, order: Suppress) -> None:
        reach_stage(game, decision.side, STAGES[0])
        limits.spend(game, TACTICAL_STRIKES[order.target], int(not planes(game)[order.aircraft].has("weasel")))

    def suppose(self, game: Game, decision: AirStrikes, order: Suppress) -> None:
        self.spend(game, decision, order)
        change_planes(game, [order.aircraft], box="flown")

    def apply(self, game: Game, decision: AirStrikes, order: Suppress) -> None:
        self.spend(game, decision, order)
        game.push(Approach(weasel_package(game, decision.side, order)), WeaselStrike())

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[str]:
        able = [plane for plane in available(view, decision.side) if allowed(require_weasel, view, plane)]
        if slot == "aircraft":
            return one_of_each(sorted(able, key=lambda p: (p.box != "ready", not p.has("weasel"), p.pilot)))
        if not able or not allowed(require_in_order, view, decision.side, STAGES[0]):
            return ()
        return [target.id for target in candidates(view, decision.side) if target.kind in (*AIR_DEFENSES, "hq")]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class WeaselStrike(Step):
    tag = "weasel-strike"

    def run(self, game: Game) -> None:
        for blow in weasel_blows(game, come_home(game)):
            (_suppress if blow.target.id in game.units else strike)(game, blow)

    def skip(self, game: Game) -> None:
        come_home(game)


def _suppress(game: Game, blow: Blow) -> None:
    sight = aim(game, blow)
    roll = game.roll(sight.modifiers)
    result = sight.result(game, roll.total)
    game.tell(StrikeRolled(blow.side, blow.striker, blow.target.id, blow.target.place, sight.column, roll, result))
    if result:
        game.mark([blow.target.id], SUPPRESSED)
        game.tell(AirNoted(f"{blow.target.name} is suppressed until the next strike phase", "SS4 4.5.5"))


@rolls_of.register
def odds(order: Suppress, view: View) -> Iterator[Forecast]:
    package, target = weasel_package(view, owed(view).side, order), known(view, order.target)
    yield from air_defenses(view, package)
    sight = aim(view, weasel_blows(view, package)[0])
    words = {result: "suppressed" if result and target.kind == "hq" else RESULTS[result] for result in RESULTS}
    title = f"{order.aircraft} on {target.name}, if unhindered (column {sight.column})"
    yield one_roll(title, sight.modifiers, lambda total: words[sight.result(view, total)])
    ways = arrivals(view, package)
    yield from losses(view, package, ways)
    volleys = [([aim(trial, blow) for blow in weasel_blows(trial, airborne(trial))], chance) for trial, chance in ways]
    if target.kind != "hq":
        yield all_told(view, package.side, target, volleys)
        return
    ends = (
        (words[sights[0].result(view, die + net(sights[0].modifiers)) if sights else ""], chance * Fraction(1, FACES))
        for sights, chance in volleys
        for die in range(FACES)
    )
    yield Forecast(f"{target.name}, all told", spread=tuple(sorted(totals(ends), reverse=True)))
