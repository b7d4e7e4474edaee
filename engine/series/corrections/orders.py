"""Playing an order that the rules refuse, if the engine can carry it out at all, and passing over a decision."""

import re
from dataclasses import replace
from functools import partial

from engine.advanced.air.superiority import natural_pair
from engine.advanced.corrections import can_be_done, can_fly
from engine.advanced.decisions import Pairing
from engine.advanced.state import AirForces
from engine.core.choices import answer_to, owed
from engine.core.errors import Illegal, Refusal, listed
from engine.core.game import Game, sketch_of
from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.state import ELIMINATED
from engine.core.view import Unit, View, as_side
from engine.iran.orders import Convert, Detect, Fire, Sortie, Strike
from engine.iran.strikes import strike_targets
from engine.notation import parse, write
from engine.series import orders
from engine.series.corrections.units import require_element
from engine.series.decisions import Movement, Placement
from engine.series.ground.attack import defended
from engine.series.ground.column import terrain_of
from engine.series.ground.frontage import able_to_defend
from engine.series.ground.movement import routes_for
from engine.series.naval.voyages import course
from engine.series.reinforcements import unplaced
from engine.series.state import MOVED, side_name
from engine.series.territory import relocate
from engine.umpire.correction import Correction, form, moment

_INSTEAD = "Correct the position instead, with 'move', 'flip', 'set' and the like, and 'skip' if need be."


@form(r"(?:allow|permit) (.+)", "allow move 1/92 to 2209", "play an order that was refused, for the side to move")
def allow(view: View, found: re.Match[str]) -> Correction:
    refusal: Refusal = Illegal("Nobody owes a decision")
    for side in view.waiting:
        try:
            order = parse(theirs := as_side(view, side), found[1])
            _require_feasible(theirs, order)
            _force(side, order, sketch_of(view))
        except Refusal as refused:
            refusal = refused
        else:
            named = (*getattr(order, "units", ()), *(unit.id for unit in view.at(getattr(order, "target", ""))))
            basis = f"{moment(view)} {[view.units[id].piece for id in named]}"
            what = f"Allow the {side_name(side)} order '{write(order)}'"
            return Correction(what, partial(_force, side, order), "course", basis)
    raise refusal


def _require_feasible(view: View, order: Order) -> None:
    answer, decision = answer_to(view, type(order)), owed(view)
    if answer.secret or isinstance(order, Fire):
        raise Illegal(f"'{order.tag}' rests on a secret, and a correction is public")
    if allowed(answer.check, view, decision, order):
        return
    ids = getattr(order, "units", ())
    if isinstance(decision, Placement):
        feasible = bool(ids) and set(ids) <= set(decision.units)
    else:
        helpers = view.own(decision.side, getattr(order, "support", ()))
        feasible = can_fly(view, order) and all(not u.counter.ground or u.counter.kind == "hq" for u in helpers)
        feasible = feasible and _can_be_done(view, order, view.own(decision.side, ids))
    if not feasible:
        raise Illegal(f"I have no way to carry out '{write(order)}'", advice=_INSTEAD)
    for id in (order.unit,) if isinstance(order, orders.Rebuild) else ids:
        if to := order.ship if isinstance(order, orders.Embark) else getattr(order, "to", ""):
            require_element(view, id, to, overrun=not isinstance(order, orders.Place | orders.Rebuild))


def _can_be_done(view: View, order: Order, units: list[Unit]) -> bool:
    board, side = view.board, owed(view).side
    ground, together = all(unit.counter.ground for unit in units), len({unit.at for unit in units}) == 1
    match order:
        case orders.Move():
            return ground
        case orders.Drop(to=to):
            zone = board.kind(to) in ("land", "island") and terrain_of(view, to) in ("flat", "rough")
            return ground and zone
        case orders.Fly() | orders.Airlift() | orders.Embark() | orders.Disembark():
            return not any(unit.counter.ship for unit in units)
        case orders.Sail(to=to) | orders.Ship(to=to):
            fit = all(unit.counter.ship == isinstance(order, orders.Sail) for unit in units)
            return fit and together and all(waters := course(board, units[0].at, to)) and bool(waters)
        case orders.Assault(target=target):
            shore = board.kind(target) in ("land", "island") and bool(board.zone(target))
            return ground and shore and all(unit.at in view.units for unit in units)
        case orders.Attack(target=target, lead=lead):
            held = board.kind(target) in ("land", "island") and bool(able_to_defend(view, target, side))
            return ground and held and lead in ("", *order.units)
        case orders.Defend():
            return allowed(defended, view, order)
        case orders.Advance(to=to):
            return ground and bool(units) and (not to or board.kind(to) == "land")
        case orders.Restore():
            return all(unit.reduced for unit in units)
        case orders.Rebuild(unit=id):
            return any(unit.id == id and unit.side == side for unit in view.at(ELIMINATED))
        case Strike(target=target):
            return target in strike_targets(view)
        case Sortie(ship=id):
            return any(unit.id == id and unit.counter.ship for unit in view.forces(view.enemy(side)))
    return isinstance(order, Done | orders.Stand | Convert | Detect) or can_be_done(view, order)


def _force(side: str, order: Order, game: Game) -> None:
    view = game.view(side)
    decision = owed(view)
    if isinstance(order, orders.Move) and isinstance(decision, Movement):
        units = view.pick(order.units)
        if not allowed(routes_for, view, decision.kind, order):
            game.mark(order.units, MOVED)
            for unit in units:
                relocate(game, [unit.id], (unit.at, order.to), "march")
            return
    answer_to(view, type(order)).apply(game, decision, order)


@form(r"skip(?: (?:a |the |this )?(?:step|decision))?", "skip", "pass over the decision that is owed now")
def skip_decision(view: View, found: re.Match[str]) -> Correction:
    if not view.decisions:
        raise Illegal("Nobody owes a decision")
    decision = view.decisions[0]
    waiting = unplaced(view, decision) if isinstance(decision, Placement) else []
    left_out = [*waiting, *(unit.id for id in waiting for unit in view.at(id))]
    # Left unpaired, they would only be asked about again.
    pair = natural_pair(view, decision.side) if isinstance(decision, Pairing) else None

    def change(game: Game) -> None:
        game.close(decision)
        for id in left_out:
            game.discard(id)
        if pair:
            game.put(replace(game.get(AirForces), pairs=(*game.get(AirForces).pairs, (pair.own, pair.enemy))))

    loss = f", leaving out {listed(left_out, 'and', most=40)} until they are added" if left_out else ""
    loss += f", so that {pair.own} meets {pair.enemy}" if pair else ""
    what = f"Skip the {side_name(decision.side)} {decision.stage.replace('-', ' ')} decision{loss}"
    return Correction(what, change, "course", moment(view))
