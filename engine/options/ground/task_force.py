"""SS4 4.12.4: a US Multi-Domain Task Force, with electronic warfare and long range fires."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from engine.advanced.air.defenses import MODIFIERS, defender
from engine.advanced.air.forces import based_at, planes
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
from engine.advanced.strikes.missiles import can_be_aimed, missile_blow, require_missile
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
from engine.core.state import ARRIVING, Decision, Run
from engine.core.view import Unit, View
from engine.forecasts.forecast import rolls_of
from engine.options.common import any_game, scheduled
from engine.players.advice import ADVISED_FIRST
from engine.series import limits
from engine.series.air.flights import flight_length
from engine.series.decisions import Placement
from engine.series.reinforcements import DEPLOYMENTS, Deployment
from engine.series.rolls import modifier
from engine.series.sequence import STEPS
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


@OPTION.rules.on(STEPS)
def once_the_air_units_are_based(view: View, phase: str, steps: list[Run]) -> list[Run]:
    after = steps.index(based) + 1 if (based := Run("stationing", view.allied)) in steps else 0
    return [*steps[:after], Run("deploy-task-force"), *steps[after:]] if after else steps


def _among_its_own(view: View, place: str) -> bool:
    troops = (unit.counter for unit in view.at(place) if unit.counter.ground and unit.id != MDTF)
    aircraft = (plane.counter for plane in based_at(view, place))
    return any(counter.nation == "US" for counter in troops) or any(counter.nation == "US" for counter in aircraft)


def _air_force_set_up(view: View) -> bool:
    return any(plane.counter.nation == "US" and not plane.naval for plane in planes(view).values())


@OPTION.rules.step("deploy-task-force")
def deploy_task_force(game: Game, _: str) -> None:
    """It is placed before the air units are, so it has to be placed again if it turns out to be alone."""
    unit = game.units.get(MDTF)
    if unit and not _among_its_own(game, unit.at):
        game.change(MDTF, at=ARRIVING)
        game.ask(Placement(unit.side, (MDTF,)))


@OPTION.rules.on(DEPLOYMENTS)
def with_other_americans(view: View, deployment: Deployment) -> None:
    settled = deployment.group == (MDTF,) and not view.turn and _air_force_set_up(view)
    if settled and not _among_its_own(view, deployment.place):
        reason = f"{view.name(deployment.place)} has no other US ground or air unit for {view.name(MDTF)} to join"
        raise Illegal(reason, "SS4 4.12.4")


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
    yield modifier(view, MDTF_WARFARE, "MDTF", "SS4 4.12.4.1", _covers(view, defender(view, package), package.place))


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
        """Unless told, it fires a Naval SSM at a ship, and a cruise missile only where a ballistic one can't go."""
        target = known(view, order.target)
        weapons: tuple[Weapon, ...] = ("anti-ship", "ballistic", "cruise")
        weapon: Weapon = next((each for each in weapons if can_be_aimed(view, each, target)), "ballistic")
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
            if not _beside_its_sea(view, unit.at, target.place):
                raise Illegal(f"{target.name} is not in a sea that is next to {view.name(unit.at)}", RULE)
        elif not _in_range(view, unit, target.place):
            raise Illegal(f"{target.name} is not within {unit.face.range} hexes of {unit.name}", RULE)

    def pay(self, game: Game, missile: Missile) -> None:
        """It costs no points, but is one of the task force's uses as an HQ."""
        use_hq(game, MDTF, known(game, missile.target).place)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "weapon":
            return ("cruise", "ballistic")
        return strike_targets(view, decision.side) if allowed(_ready, view, decision.side) else ()


def _beside_its_sea(view: View, location: str, waters: str) -> bool:
    """The map lies on both gulfs, a Gulf Ally or an island on its own, and Diego Garcia on the Indian Ocean."""
    gulf = view.board.zone(waters)
    return bool(gulf) if location in view.board.hexes else gulf == view.board.zone(location)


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
