"""After the first full yield, each intervening nation goes all in or leaves the war (GSR 14.3.9)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air.bases import leave_closed_bases
from engine.advanced.air.forces import discard_planes, planes
from engine.advanced.air.superiority import limit_awacs
from engine.advanced.events import InterventionSet
from engine.advanced.intervention import NATIONS, go_all_in, join_the_war
from engine.advanced.nations import require_committed, withdrawing
from engine.advanced.nuclear.events import Withdrew
from engine.advanced.state import NUCLEAR_ATTACKS, SOF_MARKERS, Nuclear
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Decision, Run
from engine.core.view import Unit, View
from engine.iran.arrivals import nearest_boxes
from engine.iran.state import Diplomacy
from engine.series import limits
from engine.series.ground.attack import MAY_ATTACK, Contact
from engine.series.naval.amphibious import MAY_ASSAULT
from engine.series.naval.retreat import COMES_BACK, SHIP_RETURNS
from engine.series.orders import Auto, Place
from engine.series.reinforcements import DEPLOYMENTS, Deployment
from engine.series.rolls import effective, roll_at_most
from engine.series.segments import Trip
from engine.series.state import AIRMOBILE_POINTS, ALLIED, INTERVENTION_LEVEL, Coalition
from engine.series.territory import MAY_ENTER, Visit, enemies_at, relocate, settle_clearing_markers

RULES = Rules(rank=275)
WITHDRAWAL_FROM = Constant("withdrawal-from")
RULE = "GSR 14.3.9"
WHY = "the use of nuclear weapons"


@RULES.step("withdrawal-check")
def withdrawal_check(game: Game, _: str) -> None:
    state = game.get(Nuclear)
    if state.checked or not state.detonated:
        return
    game.put(replace(state, checked=True))
    hosts = {game.board.boxes[box].nation: box for box in game.get(Diplomacy).basing}
    for nation in (*(nation for nation in NATIONS.values() if game.track(INTERVENTION_LEVEL, nation)), *hosts):
        attacks = int(limits.used(game, NUCLEAR_ATTACKS)) if nation in state.affected else 0
        modifiers = effective(Modifier(attacks, "attacks in this phase", RULE))
        what = f"Withdrawal check, {'the Commonwealth' if nation == 'UK' else game.components.nations[nation].name}"
        if not roll_at_most(game, game.const(WITHDRAWAL_FROM) - 1, what, ("it stays", "it withdraws"), RULE, modifiers):
            _withdraw(game, nation)
        elif nation in hosts:
            join_the_war(game, hosts[nation], WHY, RULE)
        else:
            go_all_in(game, nation, WHY, RULE)


def _withdraw(game: Game, nation: str) -> None:
    state = game.get(Nuclear)
    game.put(replace(state, withdrawing=(*state.withdrawing, nation)))
    coalition = game.get(Coalition)
    game.put(replace(coalition, nations=tuple(id for id in coalition.nations if not withdrawing(game, id))))
    game.set_track(INTERVENTION_LEVEL, nation, 0)
    game.tell(InterventionSet(nation, 0, WHY, RULE))
    game.add_to_track(AIRMOBILE_POINTS, nation, -game.track(AIRMOBILE_POINTS, nation), "its withdrawal", "GSR 14.3.9.5")
    limit_awacs(game)


@RULES.on(MAY_ATTACK)
def on_the_way_out(view: View, contact: Contact) -> None:
    require_committed(view, contact.unit.counter.nation, contact.unit.name, "GSR 14.3.9.1")


@RULES.on(MAY_ASSAULT)
def no_opposed_landing(view: View, trip: Trip) -> None:
    if enemies_at(view, trip.to, trip.unit.side):
        on_the_way_out(view, Contact(trip.unit, trip.to))


def _require_host(view: View, place: str) -> None:
    """A Gulf Ally that withdraws takes no more guests, though those it has stay for the turn."""
    box = view.board.boxes.get(place)
    if box and box.nation and withdrawing(view, box.nation):
        raise Illegal(f"{box.name} is withdrawing, and its Holding Box takes no more units", RULE)


@RULES.on(MAY_ENTER)
def no_more_guests(view: View, visit: Visit) -> None:
    if visit.place != visit.unit.at:
        _require_host(view, visit.place)


@RULES.on(DEPLOYMENTS)
def no_more_reinforcements(view: View, deployment: Deployment) -> None:
    _require_host(view, deployment.place)


@RULES.on(SHIP_RETURNS)
def no_refit(view: View, ship: Unit, returns: bool) -> bool:
    return returns and not withdrawing(view, ship.counter.nation)


@RULES.on(COMES_BACK)
def no_return(game: Game, ship: Unit, comes: bool) -> bool:
    return no_refit(game, ship, comes)


@dataclass(frozen=True, slots=True)
class Eviction(Decision):
    """The side moves these units out of a box that closes, or a ship that leaves. It answers `place` or `auto`."""

    tag = "eviction"
    units: tuple[str, ...]


@RULES.step("withdrawals")
def withdrawals(game: Game, _: str) -> None:
    if not game.get(Nuclear).withdrawing:
        return
    leave_closed_bases(game)
    coalition = game.get(Coalition)
    diplomacy = game.get(Diplomacy)
    closed = {id for id, box in game.board.boxes.items() if box.nation and withdrawing(game, box.nation)}
    game.put(replace(coalition, boxes=tuple(box for box in coalition.boxes if box not in closed)))
    game.put(replace(diplomacy, basing=tuple(box for box in diplomacy.basing if box not in closed)))
    leaving = {unit.id for unit in game.units.values() if withdrawing(game, unit.counter.nation)}
    guests = tuple(unit.id for unit in game.forces(ALLIED) if unit.id not in leaving and unit.at in closed | leaving)
    game.push(Run("leave-the-war"))
    if guests and len(nearest_boxes(game, ALLIED)) > 1:
        game.ask(Eviction(ALLIED, guests))
    else:
        _evict(game, guests, nearest_boxes(game, ALLIED)[0])


def _evict(game: Game, ids: Iterable[str], box: str) -> None:
    for unit in game.pick(ids):
        relocate(game, [unit.id], (unit.at, box), "displace", "a withdrawal", "GSR 14.3.9.7")


@RULES.answer(Eviction, Place)
class ChooseBox(Answer[Eviction, Place]):
    def check(self, view: View, decision: Eviction, order: Place) -> None:
        if not set(order.units) <= set(decision.units):
            raise Illegal(f"Only {listed(decision.units, 'and', most=30)} can be moved now", "GSR 14.3.9.7")
        if order.to not in (boxes := nearest_boxes(view, decision.side)):
            raise Illegal(f"They go to a Holding Box that is open: {listed(boxes)}", "GSR 14.3.9.7")

    def apply(self, game: Game, decision: Eviction, order: Place) -> None:
        game.close(decision)
        _evict(game, order.units, order.to)
        if rest := tuple(id for id in decision.units if id not in order.units):
            game.ask(replace(decision, units=rest))

    def offer(self, view: View, decision: Eviction, draft: Draft, slot: str) -> Iterable[str]:
        return decision.units if slot == "units" else nearest_boxes(view, decision.side)


@RULES.answer(Eviction, Auto)
class NearestBox(Answer[Eviction, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Eviction, order: Auto) -> None:
        ChooseBox().apply(game, decision, Place(decision.units, nearest_boxes(game, decision.side)[0]))


@RULES.step("leave-the-war")
def leave_the_war(game: Game, _: str) -> None:
    nations = game.components.nations
    for nation in game.get(Nuclear).withdrawing:
        units = [unit.id for unit in game.units.values() if nations[unit.counter.nation].pool == nation]
        aircraft = [plane.id for plane in planes(game).values() if nations[plane.counter.nation].pool == nation]
        for id in units:
            game.discard(id)
        discard_planes(game, aircraft)
        game.set_track(SOF_MARKERS, nation, 0)
        if units or aircraft:
            game.tell(Withdrew(nation, (*units, *aircraft)))
    settle_clearing_markers(game)
