"""SS4 4.12.4: a US Multi-Domain Task Force, with electronic warfare and long range fires."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.air.defenses import MODIFIERS
from engine.advanced.air.missions import Approach
from engine.advanced.air.package import Package
from engine.advanced.detection import LISTENING_MODIFIERS, strike_targets
from engine.advanced.headquarters import HQ_CALLS, HQ_FIRED, Call
from engine.advanced.nations import require_committed
from engine.advanced.slots import TARGET
from engine.advanced.state import LAUNCHED, UNSUPPLIED
from engine.advanced.strikes.advice import Wanted, effect, shortlist
from engine.advanced.strikes.doctrine import FREE_MISSILES
from engine.advanced.strikes.events import Launched
from engine.advanced.strikes.missiles import Impact, missile_package, missile_target, ssm_impact
from engine.advanced.strikes.odds import mission, unopposed
from engine.advanced.strikes.orders import MissileStrikes
from engine.advanced.strikes.table import BALLISTIC, CRUISE, Blow, aim, strike
from engine.advanced.targets import known
from engine.components.vocabulary import Constant
from engine.core.choices import check, owed
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import Answer, allowed
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.forecasts.forecast import Forecast, rolls_of
from engine.options.common import any_game, scheduled
from engine.players.advice import ADVISED_FIRST
from engine.series import limits
from engine.series.air.flights import flight_length
from engine.series.rolls import modifier
from engine.series.state import ALLIED
from engine.series.territory import Presence

OPTION = Option(
    "ss4-4.12.4",
    "Multi-Domain Task Force",
    "A US unit that sharpens detection and SAMs where it is, and fires a free missile in each strike phase.",
    lambda scenario: any_game(scenario) and scheduled("ss4-4.12.4")(scenario),
    chosen_by=ALLIED,
    group="fires",
    rank=680,
)
MDTF = "MDTF1"
RULE = "SS4 4.12.4.2"
WEAPON = Slot("weapon", "word", "cruise or ballistic", optional=True)

MDTF_WARFARE = Constant("mdtf-warfare")


@dataclass(frozen=True, slots=True)
class Salvo(Order):
    tag = "salvo"
    summary = "Fire the Multi-Domain Task Force's missile, a ballistic one unless you say"
    example = "salvo on 2706-airbase cruise"
    grammar = (TARGET, WEAPON)
    target: str
    weapon: str = ""


def _covers(view: View, side: str, place: str) -> bool:
    """The whole map is one location, and so is each box."""
    unit, hexes = view.units.get(MDTF), view.board.hexes
    return bool(unit and unit.side == side and (unit.at == place or (unit.at in hexes and place in hexes)))


@OPTION.rules.on(LISTENING_MODIFIERS)
def listening_in(view: View, search: Presence) -> Iterator[Modifier]:
    yield modifier(view, MDTF_WARFARE, "MDTF", "SS4 4.12.4.1", _covers(view, search.side, search.place))


@OPTION.rules.on(MODIFIERS["detection"])
@OPTION.rules.on(MODIFIERS["sam"])
def watching_the_sky(view: View, package: Package) -> Iterator[Modifier]:
    yield modifier(view, MDTF_WARFARE, "MDTF", "SS4 4.12.4.1", _covers(view, view.enemy(package.side), package.place))


@OPTION.rules.on(HQ_CALLS)
def no_guns(view: View, call: Call) -> None:
    if call.hq.id == MDTF:
        raise Illegal(f"{call.hq.name} fires only missiles", RULE, "Use 'salvo' with the missile strikes.")


def _ready(view: View, side: str) -> Unit:
    (unit,) = view.own(side, [MDTF])
    require_committed(view, unit.counter.nation, unit.name, "GSR 14.3.9.4")
    if unit.at in view.units or UNSUPPLIED in unit.marks:
        raise Illegal(f"{unit.name} is {'aboard ship' if unit.at in view.units else 'out of supply'}", RULE)
    if limits.used(view, LAUNCHED[MDTF]):
        raise Illegal(f"{unit.name} has fired in this strike phase", RULE)
    return unit


def flight(view: View, order: Salvo) -> Impact | None:
    """Return the flight of a missile that has to pass the air defenses. Against a ship it is a Naval SSM."""
    if known(view, order.target).kind == "ship":
        return ssm_impact(view)
    return Impact(CRUISE, CRUISE, "US") if order.weapon == "cruise" else None


def ballistic(view: View, side: str, order: Salvo) -> Blow:
    return Blow(side, BALLISTIC, BALLISTIC, known(view, order.target))


@OPTION.rules.answer(MissileStrikes, Salvo)
class LongRangeFires(Answer[MissileStrikes, Salvo]):
    def check(self, view: View, decision: MissileStrikes, order: Salvo) -> None:
        side = decision.side
        unit, target = _ready(view, side), missile_target(view, side, order.target)
        if order.weapon not in ("", "cruise", "ballistic"):
            raise Illegal("The missile is cruise or ballistic", RULE)
        if target.kind == "ship":
            if not view.board.zone(unit.at) or view.board.zone(unit.at) != view.board.zone(target.place):
                raise Illegal(f"{unit.name} must be on the coast of the gulf where {target.name} is", RULE)
            if order.weapon:
                raise Illegal("Against a ship it fires a Naval SSM", RULE, f"Give 'salvo on {target.id}'.")
            return
        hexes = 0 if unit.at == target.place else flight_length(view, unit.at, target.place) if target.place else None
        if hexes is None or hexes > unit.face.range:
            raise Illegal(f"{target.name} is not within {unit.face.range} hexes of {unit.name}", RULE)
        impact = flight(view, order)
        aim(view, impact.blow(view, missile_package(view, side, target.id)) if impact else ballistic(view, side, order))

    def apply(self, game: Game, decision: MissileStrikes, order: Salvo) -> None:
        side = decision.side
        target = known(game, order.target)
        impact = flight(game, order)
        limits.spend(game, LAUNCHED[MDTF])
        at_sea = target.kind == "ship"
        game.tell(Launched(side, "anti-ship" if at_sea else "cruise" if impact else "ballistic", MDTF, target.id))
        HQ_FIRED(game, Call(game.units[MDTF], target.place))
        if impact:
            game.push(Approach(missile_package(game, side, target.id)), impact)
        else:
            strike(game, ballistic(game, side, order))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "weapon":
            return ("cruise", "ballistic")
        return strike_targets(view, decision.side) if allowed(_ready, view, decision.side) else ()


@rolls_of.register
def odds(order: Salvo, view: View) -> Iterator[Forecast]:
    side = owed(view).side
    if impact := flight(view, order):
        return mission(view, missile_package(view, side, order.target), impact)
    return unopposed(view, ballistic(view, side, order))


@OPTION.rules.on(FREE_MISSILES)
def salvos(view: View, wanted: Wanted) -> Iterator[Order]:
    """The task force's missile costs nothing, so any target is worth it."""
    side, kinds = wanted
    if side != view.allied:
        return
    reached = [id for id in strike_targets(view, side) if allowed(check, view, Salvo(id))]
    rated = []
    for target, value in shortlist(view, side, reached, kinds).items():
        impact = flight(view, order := Salvo(target.id))
        blow = impact.blow(view, missile_package(view, side, target.id)) if impact else None
        rated.append((value * effect(view, blow or ballistic(view, side, order)), order))
    yield from (order for _, order in sorted(rated, key=lambda each: -each[0]))


@OPTION.rules.on(ADVISED_FIRST)
def advice(view: View, decision: Decision) -> Iterable[Order]:
    return salvos(view, Wanted(decision.side, None)) if Salvo in view.rules.answers[type(decision)] else ()
