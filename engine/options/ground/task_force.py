"""SS4 4.12.4: a US Multi-Domain Task Force, with electronic warfare and long range fires."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.air.defenses import MODIFIERS
from engine.advanced.air.package import Package
from engine.advanced.detection import LISTENING_MODIFIERS, strike_targets
from engine.advanced.headquarters import HQ_CALLS, Call, require_a_use, use_hq
from engine.advanced.nations import require_committed
from engine.advanced.slots import TARGET
from engine.advanced.state import HQ_STRUCK
from engine.advanced.strikes.advice import Wanted, effect, shortlist, unclaimed
from engine.advanced.strikes.declared import Missile, Weapon
from engine.advanced.strikes.doctrine import FREE_MISSILES
from engine.advanced.strikes.launchers import Launcher
from engine.advanced.strikes.missiles import missile_blow, require_missile
from engine.advanced.strikes.odds import launch_odds
from engine.advanced.strikes.orders import MissileStrikes
from engine.advanced.supply.status import out_of_supply
from engine.advanced.targets import known
from engine.components.vocabulary import Constant
from engine.core.choices import check
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft, Order, Slot
from engine.core.ruleset import allowed
from engine.core.state import Decision
from engine.core.view import Unit, View
from engine.forecasts.forecast import rolls_of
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
    if out_of_supply(view, unit):
        raise Illegal(f"{unit.name} is out of supply", RULE)
    if limits.used(view, HQ_STRUCK[MDTF]):
        raise Illegal(f"{unit.name} has fired in this strike phase", RULE)
    require_a_use(view, unit, support=False)
    return unit


@OPTION.rules.answer(MissileStrikes, Salvo)
class LongRangeFires(Launcher[Salvo]):
    def missile(self, view: View, side: str, order: Salvo) -> Missile:
        """Unless told, it fires a Naval SSM at a ship, and a ballistic missile at anything else."""
        weapon: Weapon = "anti-ship" if known(view, order.target).kind == "ship" else "ballistic"
        if order.weapon:
            weapon = "cruise" if order.weapon == "cruise" else "ballistic"
        return Missile(side, weapon, MDTF, order.target, "US")

    def check(self, view: View, decision: MissileStrikes, order: Salvo) -> None:
        unit = _ready(view, decision.side)
        if order.weapon not in ("", "cruise", "ballistic"):
            raise Illegal("The missile is cruise or ballistic", RULE)
        missile = self.missile(view, decision.side, order)
        target = require_missile(view, missile)
        if missile.weapon == "anti-ship":
            if not view.board.zone(unit.at) or view.board.zone(unit.at) != view.board.zone(target.place):
                raise Illegal(f"{unit.name} must be on the coast of the gulf where {target.name} is", RULE)
        elif not _in_range(view, unit, target.place):
            raise Illegal(f"{target.name} is not within {unit.face.range} hexes of {unit.name}", RULE)

    def pay(self, game: Game, missile: Missile) -> None:
        """It costs no points, but is one of the task force's uses as an HQ."""
        use_hq(game, MDTF, known(game, missile.target).place)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "weapon":
            return ("cruise", "ballistic")
        return strike_targets(view, decision.side) if allowed(_ready, view, decision.side) else ()


def _in_range(view: View, unit: Unit, place: str) -> bool:
    """A track is in range of whatever can reach the map (SR 24.9)."""
    if not place:
        gates = view.board.gates.get(unit.at, ())
        return unit.at in view.board.hexes or any(_in_range(view, unit, gate) for gate in gates)
    hexes = 0 if unit.at == place else flight_length(view, unit.at, place)
    return hexes is not None and hexes <= unit.face.range


rolls_of.register(Salvo, launch_odds)


@OPTION.rules.on(FREE_MISSILES)
def salvos(view: View, wanted: Wanted) -> Iterator[Order]:
    """The task force's missile costs nothing, so any target is worth it."""
    side, kinds = wanted
    if side != view.allied or not allowed(_ready, view, side):
        return
    choices = (Salvo(id, weapon) for weapon in ("", "cruise") for id in strike_targets(view, side))
    legal = [order for order in choices if allowed(check, view, order)]
    targets = unclaimed(view, side, shortlist(view, side, dict.fromkeys(order.target for order in legal), kinds))

    def gain(order: Salvo) -> float:
        blow = missile_blow(view, LongRangeFires().missile(view, side, order))
        return targets[blow.target] * effect(view, blow)

    yield from sorted((order for order in legal if known(view, order.target) in targets), key=gain, reverse=True)


@OPTION.rules.on(ADVISED_FIRST)
def advice(view: View, decision: Decision) -> Iterable[Order]:
    return salvos(view, Wanted(decision.side, None)) if Salvo in view.rules.answers[type(decision)] else ()
