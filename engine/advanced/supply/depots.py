"""Depots and Mobile Supply Units: making, converting, salvaging and losing them (SR 19.4, 27.3, GSR 11.5)."""

from collections.abc import Iterable
from dataclasses import replace

from engine.advanced.damage.state import Damage
from engine.advanced.nations import leading_nation
from engine.advanced.state import STRIKE_MARKS, SUPPLY_POINTS
from engine.advanced.supply.events import SupplyUnitsConverted
from engine.advanced.supply.lines import near_a_source, supplied_from_a_source
from engine.advanced.supply.orders import Build, Establish, Logistics, Salvage, Split
from engine.advanced.supply.phase import Task, begin, require_in_order
from engine.advanced.supply.points import require_supply_points, spend_supply_points
from engine.advanced.supply.sources import fed_by_sea, of_kind, offshore, supply_ports
from engine.advanced.supply.status import in_the_field
from engine.advanced.targets import level
from engine.components.vocabulary import Constant, Constants, Limit
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import ELIMINATED, Decision
from engine.core.view import Unit, View, remembered, unchanging, with_units
from engine.series import limits
from engine.series.beachheads import beachheads
from engine.series.casualties import UNIT_ELIMINATED
from engine.series.decisions import Combat
from engine.series.events import Placed
from engine.series.ground.costs import COSTS, Costs
from engine.series.ground.stacking import MARINE_CORPS, require_room
from engine.series.ground.zones import enemy_zones
from engine.series.naval.amphibious import WENT_ASHORE
from engine.series.reinforcements import schedule
from engine.series.segments import MAY_MOVE, Departure
from engine.series.state import Fighting
from engine.series.territory import (
    MAY_ENTER,
    Presence,
    Visit,
    controller,
    held_by,
    holding_boxes,
    is_clearing,
    must_clear,
    owner,
)

RULES = Rules(rank=232)
BUILT = ("depot", "msu", "usmc-msu")

BUILD_COST = Constants("build-{}", ("depot", "msu", "msu-in-port", "depot-from-msu"))
SALVAGE = Constants("salvage-{}", ("depot", "msu"))
MSUS_A_DEPOT = Constant("msus-a-depot")
CAPTURED_SUPPLIES = Constant("captured-supplies")
MARINES_LANDED = Limit("segment", "marines landed")


@RULES.on(MAY_MOVE)
def depots_stay(view: View, departure: Departure) -> None:
    if departure.unit.counter.kind == "depot":
        advice = f"In a first supply phase, 'split {departure.unit.id}' turns it into MSUs."
        raise Illegal(f"{departure.unit.name} can't move", "SR 19.4.7", advice)


@RULES.on(COSTS)
def nor_retreat(view: View, unit: Unit, costs: Costs) -> Costs:
    return dict.fromkeys(costs) if unit.counter.kind == "depot" else costs


@RULES.on(UNIT_ELIMINATED)
def supplies_captured(game: Game, unit: Unit) -> None:
    """A depot or an MSU that falls in ground combat gives the victor a Supply Point (SR 19.4.7)."""
    fought = game.get(Fighting).battle
    if unit.counter.supply_unit and fought and unit.side == fought.defender.side:
        nation = leading_nation(game, fought.attacker.side)
        if game.scenario.side_of[nation] == fought.attacker.side:
            game.add_to_track(SUPPLY_POINTS, nation, game.const(CAPTURED_SUPPLIES), "captured supplies", "SR 19.4.7")


@remembered
def spares(view: View, side: str, what: str) -> list[Unit]:
    """Return the counters of that kind that are not on the board, and are not due (SR 19.4.5)."""
    due = {arrival.unit for arrival in schedule(view) if arrival.turn >= max(1, view.turn)}
    found = []
    for id, counter in view.components.counters.items():
        if counter.kind == what.removeprefix("usmc-") and (counter.branch == MARINE_CORPS) == (what == "usmc-msu"):
            free = id not in due and not (id in view.units and view.units[id].in_play)
            if free and view.scenario.side_of[counter.nation] == side:
                found.append(Unit(id, side, counter, "", False, ()))
    return found


def _require_spare(view: View, side: str, what: str) -> Unit:
    if not (units := spares(view, side, what)):
        raise Illegal(f"You have no {what.replace('msu', 'MSU').replace('usmc-', 'USMC ')} counter left", "SR 19.4.5")
    return units[0]


def _require_first_phase(decision: Logistics, what: str) -> None:
    if decision.second:
        raise Illegal(f"{what} only in a turn's first supply phase", "SR 19.4")


def _require_unshattered(view: View, unit: Unit) -> None:
    if level(view, unit.id) > 1:
        raise Illegal(f"{unit.name} has Strike 2, and can't be converted or salvaged", "SR 27.3.2")


@unchanging
def _islands(view: View) -> list[str]:
    return [place for place in (*view.board.land, *view.board.boxes) if offshore(view, place)]


def _open_to_a_depot(view: View, side: str, place: str) -> bool:
    garrisoned = must_clear(view, side, place) and not is_clearing(view, side, place)
    land = place not in view.board.hexes or view.board.hexes[place].land
    return land and not garrisoned and place not in enemy_zones(view, side)


@remembered
def depot_sites(view: View, side: str) -> list[str]:
    """Return the places that another source supplies, outside enemy zones (SR 19.4.4).

    Boats serve only where the side has control or a unit. Places with its units come first, and then roads.
    """
    manned = {unit.at for unit in view.forces(side) if unit.counter.ground}
    footholds = (place for place in _islands(view) if place in manned or controller(view, place) == side)
    supplied = {*near_a_source(view, side), *(place for place in footholds if fed_by_sea(view, side, place))}
    sites = (place for place in supplied if _open_to_a_depot(view, side, place))
    return sorted(sites, key=lambda place: (place not in manned, place not in view.board.roads, place))


@remembered
def _workshops(view: View, side: str) -> list[str]:
    """Return where an MSU is made for the usual price (SR 19.4.1, 27.3.2, GSR 11.5.4)."""
    depots = (depot.at for depot in of_kind(view, side, "depot") if level(view, depot.id) < 2)
    cities = held_by(view, view.board.cities, side)
    urban = (hex for hex in cities if view.board.hexes[hex].terrain == "urban" and owner(view, hex) == side)
    zones = (box for box in holding_boxes(view, side) if view.board.kind(box) == "off-map")
    return [*depots, *urban, *zones]


@RULES.on(WENT_ASHORE)
def with_their_supplies(game: Game, landing: Presence) -> None:
    if any(unit.counter.branch == MARINE_CORPS for unit in game.pick(landing.units)):
        limits.spend(game, MARINES_LANDED)


def _landing_places(view: View) -> list[str]:
    """The Marines' MSU can go to any beachhead, in a combat segment in which they land by assault (GSR 11.5.2)."""
    return list(beachheads(view)) if limits.used(view, MARINES_LANDED) else []


def building_sites(view: View, decision: Decision, what: str) -> list[str]:
    side = decision.side
    if not isinstance(decision, Logistics):
        return _landing_places(view) if (side, what) == (view.allied, "usmc-msu") else []
    if what == "depot":
        return [] if decision.second else depot_sites(view, side)
    workshops = _workshops(view, side) if what == "msu" and not decision.second else []
    return list(dict.fromkeys((*workshops, *(supply_ports(view) if side == view.allied else ()))))


def building_cost(view: View, decision: Decision, order: Build) -> int:
    """The Marines' MSU comes ashore with an assault for nothing (GSR 11.5.2). One from a port costs more (11.5.1)."""
    if not isinstance(decision, Logistics):
        return 0
    if order.what == "depot":
        return view.const(BUILD_COST["depot"])
    made_there = order.what == "msu" and not decision.second and order.to in _workshops(view, decision.side)
    return view.const(BUILD_COST["msu" if made_there else "msu-in-port"])


def _task(order: Build) -> Task:
    return "depot" if order.what == "depot" else "convoys"


@RULES.answer(Combat, Build)
@RULES.answer(Logistics, Build)
class BuildSupply(Answer[Decision, Build]):
    def check(self, view: View, decision: Decision, order: Build) -> None:
        if order.what not in BUILT:
            raise Illegal(f"You can build a {listed(BUILT)}", "SR 19.4")
        unit = _require_spare(view, decision.side, order.what)
        if order.to not in building_sites(view, decision, order.what):
            raise self._not_there(view, decision, order)
        MAY_ENTER(view, Visit(unit, order.to))
        require_room(view, order.to, [unit])
        require_supply_points(view, unit.counter.nation, building_cost(view, decision, order), "SR 19.3")
        if isinstance(decision, Logistics):
            require_in_order(view, decision.side, _task(order))

    def _not_there(self, view: View, decision: Decision, order: Build) -> Illegal:
        sites = building_sites(view, decision, order.what)
        advice = f"You can at {listed(sites)}." if sites else "You have no place for one now."
        if not isinstance(decision, Logistics):
            reason = "Only the Marines' MSU is built in a combat segment: at a beachhead, once they have landed in it"
            return Illegal(reason, "GSR 11.5.2", advice)
        if decision.second:
            return Illegal("In a second supply phase only a US MSU is built, at a supply port", "SR 19.4", advice)
        if order.what == "depot":
            reason = "a source has to supply the place, and no enemy zone of control may reach it"
            return Illegal(f"You can't build a depot at {view.name(order.to)}: {reason}", "SR 19.4.4", advice)
        refused = f"You can't build that MSU at {view.name(order.to)}"
        if order.what == "usmc-msu":
            return Illegal(f"{refused}: it takes a port that is a source", "GSR 11.5.2", advice)
        other = "a port that is a source" if decision.side == view.allied else "an Off Map Zone"
        return Illegal(f"{refused}: it takes a depot with less than Strike 2, or {other}", "SR 19.4.1", advice)

    def spend(self, game: Game, decision: Decision, order: Build) -> None:
        unit = spares(game, decision.side, order.what)[0]
        cost = building_cost(game, decision, order)
        spend_supply_points(game, unit.counter.nation, cost, f"building {unit.name}", "SR 19.4")
        _put_on_the_map(game, unit.id, order.to)
        if isinstance(decision, Logistics):
            begin(game, decision.side, _task(order))

    def apply(self, game: Game, decision: Decision, order: Build) -> None:
        game.tell(Placed(decision.side, (spares(game, decision.side, order.what)[0].id,), order.to))
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "what":
            return BUILT if isinstance(decision, Logistics) else ("usmc-msu",)
        what = draft.one("what")
        sites = building_sites(view, decision, what)
        affordable = what != "depot" or _can_afford_a_depot(view, decision.side)
        return sites if sites and affordable and spares(view, decision.side, what) else ()


def _can_afford_a_depot(view: View, side: str) -> bool:
    return view.track(SUPPLY_POINTS, leading_nation(view, side)) >= view.const(BUILD_COST["depot"])


def _set_targeted(game: Game, id: str, marker: int) -> None:
    damage = game.get(Damage)
    targeted = {target: value for target, value in {**damage.targeted, id: marker}.items() if value}
    game.put(replace(damage, targeted=targeted))


def _put_on_the_map(game: Game, id: str, place: str) -> None:
    """A counter that is used again brings nothing from its earlier life."""
    game.add(id, place)
    _set_targeted(game, id, 0)


def _take_off_the_map(game: Game, id: str) -> None:
    game.discard(id)
    _set_targeted(game, id, 0)


def _exchange(game: Game, old: Unit, new: list[Unit]) -> None:
    """The new counters keep the old one's Strike and Targeted markers, but not its detection (SR 27.1.1, 27.3.1)."""
    targeted = game.get(Damage).targeted.get(old.id, 0)
    _take_off_the_map(game, old.id)
    for unit in new:
        game.add(unit.id, old.at)
        game.mark([unit.id], *(mark for mark in old.marks if mark in STRIKE_MARKS))
        _set_targeted(game, unit.id, targeted)
    game.tell(SupplyUnitsConverted(old.side, old.id, tuple(unit.id for unit in new), old.at))
    begin(game, old.side, "convoys")


def _require_convertible(view: View, decision: Logistics, unit: Unit, new: list[Unit]) -> None:
    _require_first_phase(decision, "Depots and MSUs are converted")
    _require_unshattered(view, unit)
    require_room(with_units(view, [replace(unit, at=ELIMINATED)]), unit.at, new)
    require_in_order(view, decision.side, "convoys")


def _convoys(view: View, side: str) -> list[Unit]:
    return spares(view, side, "msu")[: view.const(MSUS_A_DEPOT)]


@RULES.answer(Logistics, Split)
class SplitDepot(Answer[Logistics, Split]):
    def check(self, view: View, decision: Logistics, order: Split) -> None:
        depot = view.own(decision.side, [order.unit])[0]
        if depot.counter.kind != "depot":
            raise Illegal(f"{depot.name} is not a depot", "SR 19.4.1")
        _require_spare(view, decision.side, "msu")
        _require_convertible(view, decision, depot, _convoys(view, decision.side))

    def spend(self, game: Game, decision: Logistics, order: Split) -> None:
        _exchange(game, game.units[order.unit], _convoys(game, decision.side))

    def apply(self, game: Game, decision: Logistics, order: Split) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Logistics, draft: Draft, slot: str) -> Iterable[str]:
        return [depot.id for depot in of_kind(view, decision.side, "depot")]


@RULES.answer(Logistics, Establish)
class EstablishDepot(Answer[Logistics, Establish]):
    def check(self, view: View, decision: Logistics, order: Establish) -> None:
        msu = view.own(decision.side, [order.unit])[0]
        if msu.counter.kind != "msu":
            raise Illegal(f"{msu.name} is not an MSU", "SR 19.4.2")
        if not (in_the_field(view, msu.at) and supplied_from_a_source(view, decision.side, msu.at)):
            raise Illegal(f"{msu.name} has to be on the map, within the range of a source", "SR 19.4.2")
        _require_convertible(view, decision, msu, [_require_spare(view, decision.side, "depot")])
        require_supply_points(view, msu.counter.nation, view.const(BUILD_COST["depot-from-msu"]), "SR 19.4.2")

    def spend(self, game: Game, decision: Logistics, order: Establish) -> None:
        msu = game.units[order.unit]
        _exchange(game, msu, spares(game, decision.side, "depot")[:1])
        spend_supply_points(game, msu.counter.nation, game.const(BUILD_COST["depot-from-msu"]), "a depot", "SR 19.4.2")

    def apply(self, game: Game, decision: Logistics, order: Establish) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Logistics, draft: Draft, slot: str) -> Iterable[str]:
        return [msu.id for msu in of_kind(view, decision.side, "msu")]


@RULES.answer(Logistics, Salvage)
class SalvageSupplies(Answer[Logistics, Salvage]):
    def check(self, view: View, decision: Logistics, order: Salvage) -> None:
        for unit in view.own(decision.side, order.units):
            if not unit.counter.supply_unit:
                raise Illegal(f"{unit.name} is neither a depot nor an MSU", "SR 19.4.3")
            _require_unshattered(view, unit)
        require_in_order(view, decision.side, "salvage")

    def spend(self, game: Game, decision: Logistics, order: Salvage) -> None:
        begin(game, decision.side, "salvage")
        for unit in game.pick(order.units):
            _take_off_the_map(game, unit.id)
            game.tell(SupplyUnitsConverted(unit.side, unit.id, (), game.place_of(unit)))
            points = game.const(SALVAGE[unit.counter.kind])
            game.add_to_track(SUPPLY_POINTS, unit.counter.nation, points, "salvage", "SR 19.4.3")

    def apply(self, game: Game, decision: Logistics, order: Salvage) -> None:
        self.spend(game, decision, order)

    def offer(self, view: View, decision: Logistics, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if unit.counter.supply_unit]
