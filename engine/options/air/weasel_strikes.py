"""The order that SS4 4.5.4 and SS4 4.5.5 share: a Wild Weasel strike on an HQ, or a tactical one on a track."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from math import prod

from engine.advanced.air.forces import Plane, one_of_each, own_flight, planes, require_flyable, require_rating
from engine.advanced.air.missions import airborne, missions
from engine.advanced.air.odds import air_defenses, arrivals, losses
from engine.advanced.air.package import Package
from engine.advanced.nations import require_committed
from engine.advanced.slots import PLAIN_TARGET
from engine.advanced.strikes import air
from engine.advanced.strikes.odds import strike_odds
from engine.advanced.strikes.orders import APPROACH, ESCORTS, SCREENS, AirStrikes
from engine.advanced.strikes.table import STRIKE_EFFECT, Blow, Effect, aim, by_plane, require_column
from engine.advanced.targets import AIR_DEFENSES, Target, candidates, describe, enemy_target, known
from engine.components.vocabulary import Mark
from engine.core.choices import owed
from engine.core.dice import FACES, net
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.options.air.common import AirNoted

RULES = Rules()
TACTICAL = "ss4-4.5.4"
AT_HQS = "ss4-4.5.5"
SUPPRESSED = Mark("suppressed")

WITH_ONE = Slot("aircraft", "aircraft", "the air unit", ("with", "using"))
PARTNER = Slot("partner", "aircraft", "a second Wild Weasel that strikes", ("plus",), optional=True)
# From this value of the SAM track, the SAMs are a better target than an HQ.
STRONG_SAMS = 5


@dataclass(frozen=True, slots=True)
class Suppress(Order):
    tag = "suppress"
    summary = "Declare a Wild Weasel strike on an HQ, or a tactical one on a track (SS4 4.5.4, SS4 4.5.5)"
    example = "suppress iran-sams with F-15E/1"
    grammar = (PLAIN_TARGET, WITH_ONE, PARTNER, ESCORTS, SCREENS, APPROACH)
    target: str
    aircraft: str
    escorts: tuple[str, ...] = ()
    weasels: tuple[str, ...] = ()
    approach: str = ""
    partner: str = ""

    @property
    def strikers(self) -> tuple[str, ...]:
        return (self.aircraft, self.partner) if self.partner else (self.aircraft,)


def require_weasel(view: View, plane: Plane) -> None:
    require_flyable(view, plane)
    require_committed(view, plane.counter.nation, plane.id, "GSR 14.3.9.2")
    if plane.has("weasel"):
        return
    if view.option(TACTICAL) is None:
        raise Illegal(f"{plane.id} is not a Wild Weasel", "SS4 4.5.5")
    if not (plane.stands_off("strike") and allowed(require_rating, plane, "strike")):
        raise Illegal(f"{plane.id} can't make a stand-off strike, so can't be a tactical Wild Weasel", "SS4 4.5.4")


def _require_target(view: View, target: Target) -> None:
    if target.kind == "hq" and view.option(AT_HQS) is not None:
        if SUPPRESSED in view.units[target.id].marks:
            raise Illegal(f"{target.name} is already suppressed", "SS4 4.5.5")
    elif target.kind not in AIR_DEFENSES:
        what = "an air defense track" if view.option(AT_HQS) is None else "an air defense track or an HQ"
        raise Illegal(f"A Wild Weasel strikes only {what}", "SR 23.0")


def _tactical(view: View, package: Package) -> bool:
    flight = (planes(view)[id] for id in package.strikers if id in planes(view))
    return package.weasel_strike and any(not plane.has("weasel") for plane in flight)


def weasel_package(view: View, side: str, order: Suppress) -> Package:
    place = known(view, order.target).place
    package = Package(side, "strike", place, (*order.strikers, *order.weasels), order.escorts, order.target)
    package = replace(package, weasels=order.weasels, weasel_strike=True)
    return air.approaching(view, package, order.approach or "standoff")


@RULES.answer(AirStrikes, Suppress)
class FlyWeasel(Answer[AirStrikes, Suppress]):
    def check(self, view: View, decision: AirStrikes, order: Suppress) -> None:
        side = decision.side
        _require_target(view, target := enemy_target(view, side, order.target, "SR 23.0"))
        for plane in own_flight(view, side, order.strikers):
            require_weasel(view, plane)
        package = weasel_package(view, side, order)
        air.require_crews(view, package)
        air.require_approach(view, package, order.approach)
        counted = package.flyers if target.kind == "hq" else package.strikers
        if sum(not planes(view)[id].has("weasel") for id in counted) > 1:
            raise Illegal("A mission has one tactical Wild Weasel at most", "SS4 4.5.4")
        earlier = (each for each in missions(view, side) if each.target == target.id)
        if target.kind != "hq" and _tactical(view, package) and any(_tactical(view, each) for each in earlier):
            raise Illegal("Each track takes one tactical Wild Weasel in a strike phase", "SS4 4.5.4")
        air.require_declarable(view, package)

    def spend(self, game: Game, decision: AirStrikes, order: Suppress) -> None:
        air.declare(game, weasel_package(game, decision.side, order))

    def apply(self, game: Game, decision: AirStrikes, order: Suppress) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: AirStrikes, draft: Draft, slot: str) -> Iterable[str]:
        side = decision.side
        target = describe(view, draft.one("target"))
        if slot == "approach":
            return air.offer_approaches(view, (*draft.all("aircraft"), *draft.all("partner")), target)
        if slot in ("escorts", "weasels"):
            return air.offer_helpers(view, side, target.place if target else "", draft, slot)
        able = [plane for plane in air.armed(view, side) if allowed(require_weasel, view, plane)]
        if slot in ("aircraft", "partner"):
            ranked = sorted(able, key=lambda p: (p.box != "ready", not p.has("weasel"), p.pilot))
            return one_of_each(ranked, draft.all("aircraft"))
        return [each.id for each in candidates(view, side) if each.kind in (*AIR_DEFENSES, "hq")] if able else ()


@RULES.on(air.BLOW)
def at_its_radars(view: View, package: Package, blow: Blow) -> Blow:
    """An HQ is struck on the chart's row for the tracks, where a tactical Wild Weasel has its own rating's column."""
    if not (package.weasel_strike and blow.target.kind == "hq" and blow.plane):
        return blow
    radars = replace(blow.target, kind="detection")
    return replace(blow, target=radars, row=by_plane(blow.plane, radars).row)


@RULES.on(STRIKE_EFFECT)
def in_place_of_a_marker(view: View, blow: Blow, usual: Effect) -> Effect:
    return _suppress if blow.target.kind == "detection" and blow.target.id in view.units else usual


def _suppress(game: Game, blow: Blow, amount: int) -> None:
    if SUPPRESSED not in game.units[blow.target.id].marks:
        game.mark([blow.target.id], SUPPRESSED)
        game.tell(AirNoted(f"{blow.target.name} is suppressed through the next missile strikes", "SS4 4.5.5"))


def _chance_of_a_result(view: View, package: Package) -> Fraction:
    blows = (air.blow_of(view, package, id) for id in package.strikers)
    sights = [aim(view, blow) for blow in blows if allowed(require_column, view, blow)]
    misses = (sum(not each.result(view, die + net(each.modifiers)) for die in range(FACES)) for each in sights)
    return 1 - prod((Fraction(faces, FACES) for faces in misses), start=Fraction(1))


def _unhindered(view: View, package: Package, id: str) -> Forecast:
    sight = aim(view, air.blow_of(view, package, id))
    title = f"{id} on {view.name(package.target)}, if unhindered (column {sight.column})"
    return one_roll(title, sight.modifiers, lambda total: "suppressed" if sight.result(view, total) else "no effect")


@rolls_of.register
def odds(order: Suppress, view: View) -> Iterator[Forecast]:
    package = weasel_package(view, owed(view).side, order)
    target = known(view, order.target)
    if target.kind != "hq":
        yield from strike_odds(view, package)
        return
    yield from air_defenses(view, package)
    yield from map(partial(_unhindered, view, package), package.strikers)
    yield from losses(view, package)
    ways = arrivals(view, package)
    works = sum((chance * _chance_of_a_result(trial, airborne(trial)) for trial, chance in ways), Fraction(0))
    yield Forecast(f"{target.name}, all told", spread=(("suppressed", works), ("no effect", 1 - works)))
