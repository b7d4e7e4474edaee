"""Setting up an insurgency (SS4 6.4, 6.5): the COIN side, then the cadres, then changes to a canned set-up."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import ceil

from engine.advanced.state import AWACS
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.view import Unit, View, remembered
from engine.insurgency import state
from engine.insurgency.battalions import battalions_for, break_down
from engine.insurgency.cadres import cadres, draw
from engine.insurgency.orders import Alteration, BreakDown
from engine.insurgency.packets import call
from engine.iran.gulf_allies import open_box
from engine.series.air.helicopters import require_berths
from engine.series.decisions import Placement
from engine.series.events import ClearingBegan, Placed
from engine.series.ground.costs import passable
from engine.series.ground.stacking import require_room_to_deploy
from engine.series.ground.zones import enemy_zones
from engine.series.naval.control import set_sea_control
from engine.series.orders import Place
from engine.series.reinforcements import AREAS, DEPLOYMENTS, Area, Deployment, PlaceUnits
from engine.series.sequence import OPENED
from engine.series.state import ClearingMarker, Territory
from engine.series.territory import MAY_ENTER, Visit, enemies_at, relocate, settle_clearing_markers

RULES = Rules(rank=20)
RULES.may_decline(Alteration)

ALLIES_DRAWN = Constant("allies-drawn")
COIN_AWACS = Constant("coin-awacs")


@RULES.on(OPENED)
def open_the_country(game: Game, _: None) -> None:
    game.tell(state.OperationsChosen(state.manual(game)))
    for box in game.board.boxes_of("off-map"):
        open_box(game, box.id)
    for box in (*game.board.boxes_of("at-sea"), *game.board.boxes_of("inshore")):
        set_sea_control(game, box.id, state.COIN)
    game.set_track(AWACS, state.COIN, game.const(COIN_AWACS))


@RULES.on(MAY_ENTER)
def no_strategic_display(view: View, visit: Visit) -> None:
    if visit.place in view.board.boxes and view.board.kind(visit.place) != "off-map":
        raise Illegal("The Strategic Display and the Island Land Areas are not in play", view.scenario.rule)


@remembered
def country(view: View) -> list[str]:
    closed = set(view.fixed("out-of-play").split())
    return [id for id, side in view.scenario.guests.items() if side == state.COIN and id not in closed]


@RULES.on(AREAS)
def anywhere_in_iran(view: View, area: Area) -> list[str]:
    return country(view) if area.name == "iran" else []


@RULES.step("draw-allies")
def draw_allies(game: Game, _: str) -> None:
    """Draw from an opaque container that holds the units of the special rule `allies`."""
    cup = game.fixed("allies").split()
    for _draw in range(min(game.const(ALLIES_DRAWN), len(cup))):
        roll = game.roll(faces=len(cup))
        id = cup.pop(roll.value)
        game.tell(state.AllyDrawn(id, roll))
        call(game, [id])


@RULES.on(DEPLOYMENTS)
def scattered(view: View, deployment: Deployment) -> None:
    unit = deployment.units[0]
    if not state.is_cadre(unit.counter):
        return
    others = [other.at for other in cadres(view) if other.id != unit.id]
    if len(deployment.units) > 1 or deployment.place in others:
        raise Illegal("Cadres set up one to a hex", view.scenario.rule)
    if deployment.place in enemy_zones(view, state.INSURGENT):
        raise Illegal(f"{view.name(deployment.place)} is in the zone of control of a COIN unit", view.scenario.rule)
    if last := int(view.fixed("western-half") or 0):
        west = view.board.hexes[deployment.place].column <= last
        half = (len(deployment.group) + 1) // 2
        if sum((view.board.hexes[at].column <= last) == west for at in others) >= half:
            where = f"column {last} or west" if west else f"column {last + 1} or east"
            raise Illegal(f"Half of the cadres, {half}, are already in {where} of it", view.scenario.rule)


@RULES.answer(Placement, Place)
class OneAtATime(PlaceUnits):
    """At set-up units are offered singly: for a stack that fits nowhere, every hex of Iran would be tried."""

    def offer(self, view: View, decision: Placement, draft: Draft, slot: str) -> Iterable[str]:
        alone = slot == "units" and draft.words and not view.turn
        return () if alone else super().offer(view, decision, draft, slot)


@RULES.step("draw-cadres")
def draw_cadres(game: Game, _: str) -> None:
    """Only now does the insurgent learn what its cadres are. They hold the hexes that they are in."""
    draw(game, [unit.id for unit in cadres(game)])
    game.put(replace(game.get(Territory), control={unit.at: state.INSURGENT for unit in cadres(game)}))


def canned(view: View) -> bool:
    """Return whether every unit that has a printed hex is in it."""
    units = ((view.units.get(a.unit), a.default) for a in view.scenario.arrivals if a.provenance != "estimated")
    return all(unit.at == hex for unit, hex in units if unit and unit.side == state.COIN and hex)


@RULES.step("alter-set-up")
def alter_set_up(game: Game, side: str) -> None:
    if canned(game):
        roll = game.roll()
        units = ceil(roll.value / 2)  # SS4 1.2
        game.tell(state.AlterationsRolled(units, roll))
        _go_on(game, Alteration(side, units))


def _go_on(game: Game, decision: Alteration) -> None:
    if decision.left or decision.free:
        game.ask(decision)


def _require_left(view: View, decision: Alteration, units: Iterable[Unit]) -> None:
    if sum(unit.id not in decision.free for unit in units) > decision.left:
        advice = f"These battalions may still go: {listed(decision.free, 'and')}." if decision.free else ""
        raise Illegal(f"The roll lets you alter {decision.left or 'no'} more", view.scenario.rule, advice)


@remembered
def _open_to(view: View, id: str) -> dict[str, None]:
    if view.units[id].counter.ship:
        return dict.fromkeys(AREAS(view, Area(view.units[id], "standard")))
    return dict.fromkeys(
        hex for hex in country(view) if state.is_center(view, hex) or not enemies_at(view, hex, state.COIN)
    )


@RULES.answer(Alteration, Place)
class Alter(Answer[Alteration, Place]):
    def check(self, view: View, decision: Alteration, order: Place) -> None:
        units, to = view.own(decision.side, order.units), order.to
        _require_left(view, decision, units)
        for unit in units:
            if unit.at == to:
                raise Illegal(f"{unit.name} is already at {view.name(to)}")
            if to not in _open_to(view, unit.id) or (unit.counter.ground and not passable(view, unit, to)):
                raise Illegal(f"{unit.name} can't be placed at {view.name(to)}", view.scenario.rule)
        if enemies_at(view, to, state.COIN) and not any(unit.counter.combatant for unit in units):
            raise Illegal(f"It takes a combat unit to move in on the cadre at {view.name(to)}", view.scenario.rule)
        require_room_to_deploy(view, to, units)
        require_berths(view, to, units)

    def apply(self, game: Game, decision: Alteration, order: Place) -> None:
        game.close(decision)
        for cadre in enemies_at(game, order.to, state.COIN):
            _drive_out(game, cadre)
        for id in order.units:
            game.change(id, at=order.to)
        game.tell(Placed(decision.side, order.units, order.to))
        settle_clearing_markers(game)
        used = sum(id not in decision.free for id in order.units)
        free = tuple(id for id in decision.free if id not in order.units)
        _go_on(game, Alteration(decision.side, decision.left - used, free))

    def offer(self, view: View, decision: Alteration, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "to":
            return _open_to(view, draft.one("units"))
        return () if draft.words else dict.fromkeys((*decision.free, *(u.id for u in view.forces(decision.side))))


def _drive_out(game: Game, cadre: Unit) -> None:
    """Enemies never share a hex here, so the cadre makes way. The place stays the insurgent's until it is cleared."""
    land, territory = country(game), game.get(Territory)
    near = sorted(land, key=lambda id: (game.board.distance(cadre.at, id), id))
    refuge = next(id for id in near if not game.at(id))
    relocate(game, [cadre.id], (cadre.at, refuge), "displace", "COIN units have moved in", game.scenario.rule)
    clearing = {**territory.clearing, cadre.at: ClearingMarker(state.COIN)}
    game.put(replace(game.get(Territory), clearing=clearing))
    game.tell(ClearingBegan(state.COIN, cadre.at))


@RULES.answer(Alteration, BreakDown)
class BreakDownInstead(Answer[Alteration, BreakDown]):
    def check(self, view: View, decision: Alteration, order: BreakDown) -> None:
        units = view.own(decision.side, [order.unit])
        battalions_for(view, units[0])
        _require_left(view, decision, units)

    def apply(self, game: Game, decision: Alteration, order: BreakDown) -> None:
        game.close(decision)
        free = (*decision.free, *break_down(game, order.unit))
        _go_on(game, Alteration(decision.side, decision.left - 1, free))

    def offer(self, view: View, decision: Alteration, draft: Draft, slot: str) -> Iterator[str]:
        return (unit.id for unit in view.forces(decision.side))
