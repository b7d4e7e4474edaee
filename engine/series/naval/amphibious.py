"""Amphibious assault, beachheads and going aboard (BR 4.6)."""

from collections.abc import Iterable, Sequence

from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Rules
from engine.core.view import Unit, View
from engine.series.air.helicopters import require_berths
from engine.series.beachheads import place_beachhead, spare_beachheads
from engine.series.casualties import TakeLosses
from engine.series.decisions import Movement
from engine.series.events import AssaultDeclared, AssaultFailed
from engine.series.ground.attack import assaulting, battle
from engine.series.ground.stacking import require_room
from engine.series.naval.transport import ports
from engine.series.naval.voyages import sea_box
from engine.series.orders import Assault, Embark
from engine.series.segments import COMBAT_ENDED, MAY_MOVE, Departure, free_to_move
from engine.series.state import BY_ASSAULT, MOVED, Assaults
from engine.series.territory import enemies_at, in_play, relocate
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=240)

BEACHES: Check[str] = Check()


def shores(view: View, ship: Unit) -> list[str]:
    """Return the land that a ship lies off: the hexes next to its sea hex, or the islands of its Inshore Box."""
    board = view.board
    islands = (box.id for box in board.boxes_of("island") if sea_box(board, box.id) == ship.at)
    return [*(id for id in board.neighbours(ship.at) if board.hexes[id].land), *islands]


def _amphs(view: View, side: str) -> list[Unit]:
    return [unit for unit in view.forces(side) if unit.counter.kind == "amph"]


@RULES.answer(Movement, Assault)
class Landing(Answer[Movement, Assault]):
    def check(self, view: View, decision: Movement, order: Assault) -> None:
        target, units = order.target, view.own(decision.side, order.units)
        forbid_in_storm(view, "amphibious assault")
        hex = view.board.hexes.get(target)
        if not (hex.beach if hex else view.board.kind(target) == "island"):
            raise Illegal(f"{view.name(target)} has no beach", "GSR 2.3")
        if not in_play(view, target):
            raise Illegal(f"{view.name(target)} is outside this scenario's play area", view.scenario.rule)
        BEACHES(view, target)
        for unit in units:
            if "marine" not in unit.counter.traits or unit.at not in view.units:
                raise Illegal(f"{unit.name} can't assault: only marines aboard an AMPH can", "BR 4.6")
            MAY_MOVE(view, Departure(unit, "assault", decision.kind))
            if target not in shores(view, view.units[unit.at]):
                where = (
                    f"a sea hex next to {view.name(target)}" if hex else f"the {view.name(sea_box(view.board, target))}"
                )
                raise Illegal(f"{view.name(unit.at)} must be in {where}", "BR 4.6")
        require_room(view, target, [*units, *view.pick(assaulting(view, target))])

    def apply(self, game: Game, decision: Movement, order: Assault) -> None:
        units = game.pick(order.units)
        # The ship stays with the men that it has put in the water.
        game.mark((*order.units, *(unit.at for unit in units)), MOVED)
        held = enemies_at(game, order.target, decision.side)
        if held:
            game.put(Assaults({**game.get(Assaults).targets, **dict.fromkeys(order.units, order.target)}))
        if held and order.target in game.board.hexes:
            game.tell(AssaultDeclared(decision.side, order.units, order.target))
        else:
            # Both sides can stand on an island, so nothing keeps them off it (GSR 6.1.1.1).
            _go_ashore(game, units, order.target)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        amphs = _amphs(view, decision.side)
        if slot == "target":
            return dict.fromkeys(shore for ship in amphs for shore in shores(view, ship))
        aboard = (unit for ship in amphs if draft.one("target") in shores(view, ship) for unit in view.at(ship.id))
        return [unit.id for unit in free_to_move(view, decision, "assault", aboard) if unit.counter.ground]


def _go_ashore(game: Game, units: Sequence[Unit], target: str) -> None:
    side = units[0].side
    game.mark((unit.id for unit in units), BY_ASSAULT)
    for ship in dict.fromkeys(unit.at for unit in units):
        relocate(game, [unit.id for unit in units if unit.at == ship], (ship, target), "assault")
    if target in game.board.hexes and target not in ports(game, side) and spare_beachheads(game, side):
        place_beachhead(game, side, target)


@RULES.step("storm-the-beach")
def storm_the_beach(game: Game, side: str) -> None:
    target = battle(game).target
    if marines := tuple(assaulting(game, target)):
        game.put(Assaults({id: beach for id, beach in game.get(Assaults).targets.items() if beach != target}))
        if enemies_at(game, target, side):
            game.tell(AssaultFailed(marines, target, repulsed=True))
            game.push(TakeLosses(marines, 1, "", "thrown back from the beach", "BR 4.6"))
        else:
            _go_ashore(game, game.pick(marines), target)


@RULES.on(COMBAT_ENDED)
def call_off_the_rest(game: Game, side: str) -> None:
    for target in dict.fromkeys(game.get(Assaults).targets.values()):
        if marines := tuple(assaulting(game, target)):
            game.tell(AssaultFailed(marines, target, repulsed=False))
    game.put(Assaults())


@RULES.answer(Movement, Embark)
class GoAboard(Answer[Movement, Embark]):
    def check(self, view: View, decision: Movement, order: Embark) -> None:
        units, (ship,) = view.own(decision.side, order.units), view.own(decision.side, [order.ship])
        if ship.counter.kind != "amph":
            raise Illegal(f"{ship.name} carries nothing: only an AMPH does", "BR 4.6")
        for unit in units:
            if "marine" not in unit.counter.traits and not unit.counter.helicopter:
                raise Illegal(f"{unit.name} can't go aboard: only marines and helicopters can", "BR 4.6")
            MAY_MOVE(view, Departure(unit, "embark", decision.kind))
            if unit.at not in _quays(view, ship):
                raise Illegal(f"{unit.name} must be in a port or beachhead that {ship.name} lies in or off", "BR 4.6")
        require_room(view, ship.id, units)
        require_berths(view, ship.id, units)

    def apply(self, game: Game, decision: Movement, order: Embark) -> None:
        units = game.pick(order.units)
        game.mark(order.units, MOVED)
        for quay in dict.fromkeys(unit.at for unit in units):
            relocate(game, [unit.id for unit in units if unit.at == quay], (quay, order.ship), "embark")

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        amphs = _amphs(view, decision.side)
        if slot == "ship":
            return [ship.id for ship in amphs]
        return dict.fromkeys(unit.id for ship in amphs for quay in _quays(view, ship) for unit in view.at(quay))


def _quays(view: View, ship: Unit) -> list[str]:
    return [place for place in (ship.at, *shores(view, ship)) if place in ports(view, ship.side)]
