"""Playing an order that the rules refuse, if the engine can carry it out at all, and passing over a decision."""

import re
from functools import partial

from engine.advanced.air.fights.engaging import PairNaturally, natural_pair
from engine.advanced.air.orders import Pairing
from engine.advanced.corrections import can_fly
from engine.core.choices import answer_to, owed
from engine.core.errors import Illegal, Refusal, listed
from engine.core.game import Game, sketch_of
from engine.core.orders import Done, Order
from engine.core.ruleset import allowed
from engine.core.state import ELIMINATED
from engine.core.view import View, as_side
from engine.iran.orders import Fire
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
from engine.umpire.feasibility import can_be_done

_INSTEAD = "Correct the position instead, with the forms that 'umpire' lists, and 'umpire skip' if need be."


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
        if feasible:
            view.own(decision.side, ids)
            feasible = can_be_done(order, view, decision.side)
    if not feasible:
        raise Illegal(f"I have no way to carry out '{write(order)}'", advice=_INSTEAD)
    for id in (order.unit,) if isinstance(order, orders.Rebuild) else ids:
        if to := order.ship if isinstance(order, orders.Embark) else getattr(order, "to", ""):
            require_element(view, id, to, overrun=not isinstance(order, orders.Place | orders.Rebuild))


def _on_the_ground(view: View, ids: tuple[str, ...]) -> bool:
    return all(unit.counter.ground for unit in view.pick(ids))


@can_be_done.register
def _always(order: Done | orders.Stand, view: View, side: str) -> bool:
    return True


@can_be_done.register
def _move(order: orders.Move, view: View, side: str) -> bool:
    return _on_the_ground(view, order.units)


@can_be_done.register
def _drop(order: orders.Drop, view: View, side: str) -> bool:
    zone = view.board.kind(order.to) in ("land", "island") and terrain_of(view, order.to) in ("flat", "rough")
    return _on_the_ground(view, order.units) and zone


@can_be_done.register
def _carry(order: orders.Fly | orders.Airlift | orders.Embark, view: View, side: str) -> bool:
    return not any(unit.counter.ship for unit in view.pick(order.units))


@can_be_done.register
def _disembark(order: orders.Disembark, view: View, side: str) -> bool:
    return all(unit.at in view.units for unit in view.pick(order.units))


@can_be_done.register
def _sail(order: orders.Sail | orders.Ship, view: View, side: str) -> bool:
    units = view.pick(order.units)
    fit = all(unit.counter.ship == isinstance(order, orders.Sail) for unit in units)
    together = len({unit.at for unit in units}) == 1
    return fit and together and all(waters := course(view.board, units[0].at, order.to)) and bool(waters)


@can_be_done.register
def _assault(order: orders.Assault, view: View, side: str) -> bool:
    shore = view.board.kind(order.target) in ("land", "island") and bool(view.board.zone(order.target))
    return _on_the_ground(view, order.units) and shore and all(unit.at in view.units for unit in view.pick(order.units))


@can_be_done.register
def _attack(order: orders.Attack, view: View, side: str) -> bool:
    held = view.board.kind(order.target) in ("land", "island") and bool(able_to_defend(view, order.target, side))
    return _on_the_ground(view, order.units) and held and order.lead in ("", *order.units)


@can_be_done.register
def _defend(order: orders.Defend, view: View, side: str) -> bool:
    return allowed(defended, view, order)


@can_be_done.register
def _advance(order: orders.Advance, view: View, side: str) -> bool:
    overland = not order.to or view.board.kind(order.to) == "land"
    return _on_the_ground(view, order.units) and bool(order.units) and overland


@can_be_done.register
def _restore(order: orders.Restore, view: View, side: str) -> bool:
    return all(unit.reduced for unit in view.pick(order.units))


@can_be_done.register
def _rebuild(order: orders.Rebuild, view: View, side: str) -> bool:
    return any(unit.id == order.unit and unit.side == side for unit in view.at(ELIMINATED))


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
    pair = natural_pair(view, decision) if isinstance(decision, Pairing) else None

    def change(game: Game) -> None:
        if isinstance(decision, Pairing):
            PairNaturally().apply(game, decision, orders.Auto())
        game.close(decision)
        for id in left_out:
            game.discard(id)

    loss = f", leaving out {listed(left_out, 'and', most=40)} until they are added" if left_out else ""
    loss += f", so that {pair[0]} meets {pair[1]}" if pair else ""
    what = f"Skip the {side_name(decision.side)} {decision.stage.replace('-', ' ')} decision{loss}"
    return Correction(what, change, "course", moment(view))
