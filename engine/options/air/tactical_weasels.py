"""SS4 4.5.4: any air unit with stand-off weapons can serve as a Wild Weasel."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.company import MAY_SCREEN
from engine.advanced.air.defenses import flight
from engine.advanced.air.forces import Plane, available, one_of_each, own_flight, planes, ready, require_coordinated
from engine.advanced.air.missions import FORMED
from engine.advanced.air.package import Package
from engine.advanced.state import SAMS
from engine.advanced.strikes.advice import MORE_WEASEL_STRIKES
from engine.advanced.strikes.air import uncommitted
from engine.advanced.strikes.orders import AirStrikes
from engine.advanced.targets import AIR_DEFENSES, track_target
from engine.components.vocabulary import Limit, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer, allowed
from engine.core.state import Decision
from engine.core.view import View
from engine.options.air import weasel_strikes
from engine.options.air.common import AirNoted
from engine.options.air.weasel_strikes import STRONG_SAMS, WITH_ONE, Suppress
from engine.options.common import air_option
from engine.series import limits
from engine.series.air.defense import ESCORTS_MOST
from engine.series.decisions import Combat, Defense
from engine.series.state import NON_ALLIED

OPTION = air_option(
    "4.5.4",
    "Tactical Wild Weasels",
    "On either side, an air unit with stand-off weapons can screen a mission or strike a track as a Wild Weasel.",
    "air-war",
    weasel_strikes.RULES,
    chosen_by=NON_ALLIED,
    rank=550,
)
RULE = "SS4 4.5.4"
HIDDEN_STRIKES = "sr-29.2.1"

SCREENING = Limits[tuple[str, str]]("phase", "screens {} {}")


@dataclass(frozen=True, slots=True)
class Screen(Order):
    tag = "screen"
    summary = "Send a tactical Wild Weasel with your next strike or air support (SS4 4.5.4)"
    example = "screen with Su-24/1"
    synonyms = ("sead",)
    grammar = (WITH_ONE,)
    aircraft: str


def _screening(plane: Plane) -> Limit:
    """The limit names the air unit's box, so that it is not still waiting when it has flown."""
    return SCREENING[plane.id, plane.box]


def waiting_screen(view: View, side: str) -> Plane | None:
    waiting = (plane for plane in available(view, side) if limits.used(view, _screening(plane)))
    return next(iter(uncommitted(view, side, waiting)), None)


@OPTION.rules.on(MAY_SCREEN)
def with_stand_off_weapons(view: View, plane: Plane, so_far: bool) -> bool:
    return so_far or (plane.stands_off("strike") and bool(plane.ratings.strike))


@OPTION.rules.answer(AirStrikes, Screen)
@OPTION.rules.answer(Combat, Screen)
@OPTION.rules.answer(Defense, Screen)
class Designate(Answer[Decision, Screen]):
    shortcut = True

    def check(self, view: View, decision: Decision, order: Screen) -> None:
        (plane,) = own_flight(view, decision.side, [order.aircraft])
        weasel_strikes.require_weasel(view, plane)
        if not uncommitted(view, decision.side, [plane]):
            raise Illegal(f"{plane.id} is already on a mission", "SR 23.1")
        if other := waiting_screen(view, decision.side):
            raise Illegal(f"{other.id} is already waiting to screen your next mission", RULE)

    def spend(self, game: Game, decision: Decision, order: Screen) -> None:
        limits.spend(game, _screening(planes(game)[order.aircraft]))

    def apply(self, game: Game, decision: Decision, order: Screen) -> None:
        self.spend(game, decision, order)
        noted = AirNoted(f"{order.aircraft} will screen its side's next air mission in this phase that has room", RULE)
        game.tell(noted, only=None if game.option(HIDDEN_STRIKES) is None else [decision.side])

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        able = (plane for plane in available(view, decision.side) if MAY_SCREEN(view, plane, False))
        return one_of_each(sorted(able, key=lambda plane: (plane.box != "ready", plane.ratings.strike)))


@OPTION.rules.on(FORMED)
def joined_by_its_screen(view: View, _: None, package: Package) -> Package:
    screen = waiting_screen(view, package.side)
    others = [*flight(view, package), *(planes(view)[id] for id in package.escorts if id in planes(view))]
    if not (screen and flight(view, package)) or screen in others or package.task not in ("strike", "support"):
        return package
    has_one = any(not planes(view)[id].has("weasel") for id in package.weasels)
    if has_one or len(package.weasels) + len(package.escorts) >= view.const(ESCORTS_MOST):
        return package
    if not allowed(require_coordinated, view, [screen, *others]):
        return package
    return replace(package, flyers=(*package.flyers, screen.id), weasels=(*package.weasels, screen.id))


@OPTION.rules.on(MORE_WEASEL_STRIKES)
def advice(view: View, side: str) -> Iterator[Order]:
    """While the SAMs are strong, the weakest striker goes for them."""
    enemy = view.enemy(side)
    if view.track(SAMS, enemy) >= STRONG_SAMS:
        free = uncommitted(view, side, ready(view, side))
        able = [plane for plane in free if MAY_SCREEN(view, plane, False) and not plane.has("weasel")]
        for plane in sorted(able, key=lambda plane: (plane.ratings.strike, plane.pilot))[:1]:
            yield Suppress(track_target(enemy, AIR_DEFENSES[1]), plane.id)
