"""House rules for three hostile sides: who goes when, whose air defense fires, and supply."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.defenses import DEFENDER, DEFENSE_RANGE
from engine.advanced.air.package import Package
from engine.advanced.state import SAMS
from engine.advanced.supply.lines import SELF_SUFFICIENT
from engine.advanced.supply.sources import SOURCES, road_exits
from engine.advanced.targets import describe
from engine.core.events import Event
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Corner
from engine.core.view import Unit, View
from engine.iran.state import IRAN, coast_side
from engine.series.sequence import ROLES
from engine.series.state import NON_ALLIED, VICTORY_POINTS, Conditions
from engine.series.territory import controller, working
from engine.variants.forces import PRC, RU, US

RULES = Rules(rank=30)
SET_UP_ORDER = (RU, PRC, US)
PLACES = ("first", "second", "third")
# In a sequence, whoever has the patrol boats and Naval SSMs.
COAST = "coast"


@dataclass(frozen=True, slots=True)
class TurnOrder(Corner):
    tag = "turn-order"
    sides: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class TurnOrderSet(Event):
    tag = "turn-order-set"
    sides: tuple[str, ...]


@RULES.step("turn-order")
def turn_order(game: Game, _: str) -> None:
    """The last word goes to whoever is behind."""
    sides = tuple(sorted(SET_UP_ORDER, key=lambda side: -game.track(VICTORY_POINTS, side)))
    game.put(TurnOrder(sides))
    # That makes the leader the first player for every rule that asks (SR 5.0).
    game.put(replace(game.get(Conditions), last_initiative=sides[0]))
    game.tell(TurnOrderSet(sides))


@RULES.on(ROLES)
def in_turn_order(view: View, _: None, roles: dict[str, str]) -> dict[str, str]:
    return dict(zip(PLACES, view.get(TurnOrder).sides or SET_UP_ORDER, strict=True)) | {COAST: coast_side(view)}


@RULES.on(DEFENDER)
def whoever_is_there(view: View, package: Package, _: str) -> str:
    """The defender is the target's side, else the nearest rival, else the ground's holder.

    A mission over its own ground meets nobody. Fighters that go up for air superiority meet the stronger SAMs.
    """
    if package.task == "patrol" and not package.place:
        rivals = (side for side in SET_UP_ORDER if side != package.side)
        return max(rivals, key=lambda side: view.track(SAMS, side))
    target = describe(view, package.target)
    if target and view.hostile(package.side, target.side) and (target.side != NON_ALLIED or not target.place):
        return target.side
    for place in view.board.within(package.place, view.const(DEFENSE_RANGE)):
        there = (*(unit.side for unit in view.at(place)), controller(view, place))
        if rival := next((each for each in there if each != package.side and each in view.scenario.sides), ""):
            return rival
    return NON_ALLIED if controller(view, package.place) == NON_ALLIED else ""


@RULES.on(SELF_SUFFICIENT)
def in_their_own_country(view: View, unit: Unit, fed: bool) -> bool:
    return fed or unit.counter.nation == IRAN


@RULES.on(SOURCES)
def roads_and_runways(view: View, side: str) -> Iterator[str]:
    """Roads and runways serve Russia and China, whose armies come overland and by air."""
    if side == view.allied:
        return
    yield from (hex for hex in road_exits(view) if controller(view, hex) == NON_ALLIED)
    runways = (id for id, hex in view.board.hexes.items() if hex.air and controller(view, id) == side)
    yield from (id for id in runways if working(view, id, "air"))
