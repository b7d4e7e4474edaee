"""Declaring an attack, and meeting one (SR 9.1 to 9.3)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Check, Rules, Trigger, Value, allowed
from engine.core.state import Run, Step, Waiting
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.decisions import AttackSupport, Combat, Defense
from engine.series.events import Committed
from engine.series.ground import frontage
from engine.series.ground.column import best_in_battle, terrain_of
from engine.series.ground.costs import going
from engine.series.ground.efficiency import best
from engine.series.ground.refuges import ATTACKED, attacked, require_contact
from engine.series.ground.support import commit_support, offer_support, require_support, with_support
from engine.series.orders import Attack, Defend, Support
from engine.series.state import CHEMICAL_POINTS, FOUGHT, Assaults, Battle, Fighting, Force
from engine.series.territory import enemy_held, under_clearing_marker

RULES = Rules(rank=100)


@dataclass(frozen=True, slots=True)
class Contact:
    unit: Unit
    target: str


MAY_ATTACK: Check[Contact] = Check()
BATTLES: Check[Battle] = Check()
BATTLE_DECLARED: Trigger[Battle] = Trigger()
# What follows its declaration.
BATTLE_STEPS: Value[Battle, list[Step]] = Value()


def battle(view: View) -> Battle:
    """Return the battle that is being fought."""
    fought = view.get(Fighting).battle
    assert fought is not None
    return fought


def assaulting(view: View, target: str) -> list[str]:
    """Return the marines who are still aboard, and bound to attack that beach."""
    return [
        id for id, beach in view.get(Assaults).targets.items() if beach == target and view.units[id].at in view.units
    ]


@RULES.on(MAY_ATTACK)
def in_contact(view: View, contact: Contact) -> None:
    unit, target = contact.unit, contact.target
    if not unit.counter.holds_ground:
        raise Illegal(f"{unit.name} can only support an attack", "SR 9.1", f'End the attack with "support {unit.id}".')
    if FOUGHT in unit.marks:
        raise Illegal(f"{unit.name} has already attacked, or landed by assault, in this segment", "SR 9.1")
    if unit.id in assaulting(view, target):
        return
    if unit.at in view.units:
        reason = f"{unit.name} is aboard ship, and was not ordered to assault {view.name(target)}"
        raise Illegal(reason, "SR 9.1", f"First give 'assault {target} with {unit.id}'.")
    if not unit.counter.combatant:
        advice = f'End the attack with "support {unit.id}".' if unit.counter.guns else ""
        raise Illegal(f"{unit.name} is not a combat unit, and can't attack", "SR 9.1", advice)
    if under_clearing_marker(view, unit):
        raise Illegal(f"{unit.name} is under a Clearing marker, and can't attack", "SR 9.1")
    if unit.at != target:
        _require_a_way_in(view, unit, target)
    require_contact(view, unit, target)


def _require_a_way_in(view: View, unit: Unit, target: str) -> None:
    board = view.board
    if target not in board.neighbours(unit.at):
        raise Illegal(f"{unit.name} is not next to {view.name(target)}", "SR 9.1")
    crossing = "crossing" in board.between(unit.at, target)
    if not board.joined_by_land(unit.at, target) and not crossing:
        raise Illegal(f"{unit.name} can't attack {view.name(target)} across the sea", "SR 9.1")
    if target not in going(view, unit).strides(unit.at):
        way = "over the crossing now" if crossing else f"into {terrain_of(view, target)} except along a road"
        raise Illegal(f"{unit.name} can't attack where it could not move, and it can't move {way}", "SR 9.1")


def attackers(view: View, side: str, target: str) -> list[Unit]:
    """Return every unit that could join an attack on a place."""
    near = (unit for place in (target, *view.board.neighbours(target)) for unit in view.at(place))
    units = [*view.pick(assaulting(view, target)), *near]
    return [unit for unit in units if unit.side == side and allowed(MAY_ATTACK, view, Contact(unit, target))]


def attack_in_force(view: View, side: str, target: str) -> Attack:
    """Return the attack by the most units that can make it together."""
    able = attackers(view, side, target)
    return Attack(target, tuple(unit.id for unit in frontage.strongest_attack(view, able)))


def targets(view: View, side: str) -> list[str]:
    """Return the places that have yet to be attacked in this segment, and have defenders."""
    return sorted(place for place in enemy_held(view, side) if _open_to_attack(view, side, place))


def _open_to_attack(view: View, side: str, place: str) -> bool:
    if view.board.kind(place) not in ("land", "island") or attacked(view, place):
        return False
    return bool(frontage.able_to_defend(view, place, side))


def _leaders(view: View, ids: Iterable[str]) -> list[Unit]:
    """Return the attackers that may lead, which are the combat units if there are any (SR 9.5.1)."""
    units = view.pick(ids)
    return [unit for unit in units if unit.counter.combatant] or units


def defending_leaders(units: Sequence[Unit]) -> list[Unit]:
    """Return the defenders that may lead. A beachhead has a rating only when it is alone (SR 8.5.8.4)."""
    return [unit for unit in units if unit.counter.ground] or list(units)


def declared(view: View, decision: Combat, order: Attack) -> Battle:
    """Return the battle before the defender answers. Marines who assault the hex join in, named or not."""
    ids = tuple(dict.fromkeys((*order.units, *assaulting(view, order.target))))
    defenders = frontage.defenders(view, order.target, decision.side)
    lead = order.lead or best(view, _leaders(view, ids)).id
    force = Force(decision.side, ids, lead, order.air, order.escort, order.support, aircraft=order.aircraft)
    force = replace(force, escorts=order.fighters, weasels=order.weasels)
    return Battle(
        order.target,
        with_support(view, force, order.target, attacking=True),
        Force(defenders[0].side, tuple(unit.id for unit in defenders), best(view, defending_leaders(defenders)).id),
        exploitation=decision.kind == "exploitation",
        chemical=order.chemical,
        amphibious=tuple(id for id in ids if view.get(Assaults).targets.get(id) == order.target),
    )


def could_defend(view: View) -> list[Unit]:
    fought = battle(view)
    return frontage.able_to_defend(view, fought.target, fought.attacker.side)


def defended(view: View, order: Defend) -> Battle:
    fought = battle(view)
    if fought.leads_named:
        if order.lead not in ("", fought.defender.lead) or not set(order.units) <= set(fought.defender.units):
            raise Illegal("You have already named your defenders and their lead unit", "SR 9.2.3")
        return replace(fought, defender=_backed(view, fought.defender, order))
    named = view.own(fought.defender.side, order.units)
    if order.lead and order.lead not in order.units:
        named += view.own(fought.defender.side, [order.lead])
    able = could_defend(view)
    for unit in named:
        if unit not in able:
            why = "it retreated there in this segment" if unit.at == fought.target else "it is not there"
            advice = f"Choose {listed(each.id for each in able)}."
            rule = "SR 9.8.6" if unit.at == fought.target else "SR 9.1"
            raise Illegal(f"{unit.name} can't defend {view.name(fought.target)}: {why}", rule, advice)
    defenders = frontage.defenders(view, fought.target, fought.attacker.side, named)
    ids = tuple(unit.id for unit in defenders)
    leaders = defending_leaders(defenders)
    lead = order.lead or best_in_battle(view, fought, leaders).id
    if view.units[lead] not in leaders:
        raise Illegal("A beachhead leads only when it is alone", "SR 9.5.1")
    return replace(fought, defender=_backed(view, Force(fought.defender.side, ids, lead), order))


def supported(view: View, order: Support) -> Battle:
    fought = battle(view)
    return replace(fought, attacker=_backed(view, fought.attacker, order))


def _backed(view: View, force: Force, order: Support | Defend) -> Force:
    force = replace(force, air=order.air, escort=order.escort, support=order.support, aircraft=order.aircraft)
    force = replace(force, escorts=order.fighters, weasels=order.weasels)
    return with_support(view, force, battle(view).target, attacking=isinstance(order, Support))


def _has_support(order: Attack | Support | Defend) -> bool:
    return bool(order.air or order.escort or order.support or order.aircraft or order.weasels or order.fighters)


def _commit(game: Game, fought: Battle, attacking: bool) -> None:
    force = fought.attacker if attacking else fought.defender
    game.put(Fighting(fought))
    commit_support(game, force)
    what = (force.units, force.lead, force.air, force.escort, force.support, attacking and fought.chemical)
    game.tell(Committed(force.side, attacking, fought.target, *what, force.aircraft))


@RULES.answer(Combat, Attack)
class Declare(Answer[Combat, Attack]):
    def check(self, view: View, decision: Combat, order: Attack) -> None:
        side, target = decision.side, order.target
        if attacked(view, target):
            raise Illegal(f"{view.name(target)} has already been attacked in this segment", "SR 9.3")
        if not _open_to_attack(view, side, target):
            open_to_attack = listed(place for place in targets(view, side) if attackers(view, side, place))
            advice = f"You can attack {open_to_attack}." if open_to_attack else ""
            raise Illegal(f"There is no enemy ground unit to attack at {view.name(target)}", "SR 9.1", advice)
        for unit in view.own(side, order.units):
            MAY_ATTACK(view, Contact(unit, target))
        frontage.require_frontage(view, view.pick(order.units))
        if order.chemical and not view.track(CHEMICAL_POINTS, side):
            raise Illegal("You have no Chemical Weapons Points", "GSR 16.8")
        if order.later and _has_support(order):
            raise Illegal("Support is committed all at once", "SR 9.2.4", "Leave out either the support or 'later'.")
        fought = declared(view, decision, order)
        leaders = [unit.id for unit in _leaders(view, fought.attacker.units)]
        if fought.attacker.lead not in leaders:
            raise Illegal("The lead unit must be a combat unit in the attack", "SR 9.5.1", f"Choose {listed(leaders)}.")
        require_support(view, fought.attacker, target, attacking=True)
        BATTLES(view, fought)

    def spend(self, game: Game, decision: Combat, order: Attack) -> None:
        fought = declared(game, decision, order)
        game.mark(fought.attacker.units, FOUGHT)
        frontage.use_frontage(game, game.pick(order.units))
        limits.spend(game, ATTACKED[order.target])
        game.add_to_track(CHEMICAL_POINTS, decision.side, -order.chemical)
        _commit(game, fought, attacking=True)

    def suppose(self, game: Game, decision: Combat, order: Attack) -> None:
        self.spend(game, decision, order)
        game.put(Fighting())

    def apply(self, game: Game, decision: Combat, order: Attack) -> None:
        fought = declared(game, decision, order)
        self.spend(game, decision, order)
        defense = Defense(fought.defender.side, order.target)
        steps: list[Step] = [Waiting((defense,)), Run("support-fire"), Run("combat-roll"), Run("end-battle")]
        if order.later:  # SR 9.2.3, 9.2.4
            lead = Waiting((replace(defense, lead_only=True),))
            steps = [lead, Waiting((AttackSupport(decision.side, order.target),)), *steps]
        game.push(*BATTLE_STEPS(game, fought, steps))
        BATTLE_DECLARED(game, fought)

    def offer(self, view: View, decision: Combat, draft: Draft, slot: str) -> Iterable[Word]:
        target = draft.one("target")
        if slot == "target":
            return targets(view, decision.side)
        if slot == "units":
            return [unit.id for unit in attackers(view, decision.side, target)]
        if slot == "lead":
            ids = list(dict.fromkeys((*draft.all("units"), *assaulting(view, target))))
            return ids if len(ids) > 1 else ()
        if slot == "later":
            return (True,) if len(frontage.able_to_defend(view, target, decision.side)) > 1 else ()
        if slot == "chemical":
            return (True,) if view.track(CHEMICAL_POINTS, decision.side) else ()
        return offer_support(view, decision.side, draft, slot, attacking=True)


@RULES.answer(Combat, Done)
class EndCombat(Answer[Combat, Done]):
    def check(self, view: View, decision: Combat, order: Done) -> None:
        for beach in dict.fromkeys(view.get(Assaults).targets.values()):
            marines = tuple(assaulting(view, beach))
            if marines and allowed(Declare().check, view, decision, Attack(beach, marines)):
                advice = f"Give 'attack {beach} with {' '.join(marines)}'."
                raise Illegal(f"Your marines are committed to attacking {view.name(beach)}", "SR 9.1", advice)

    def apply(self, game: Game, decision: Combat, order: Done) -> None:
        game.close(decision)


@RULES.answer(Defense, Defend)
class Meet(Answer[Defense, Defend]):
    def check(self, view: View, decision: Defense, order: Defend) -> None:
        if decision.lead_only and _has_support(order):
            advice = "Name only your lead unit now. You will be asked for support afterwards."
            raise Illegal("The attacker has yet to commit its support", "SR 9.2.4", advice)
        require_support(view, defended(view, order).defender, decision.target, attacking=False)

    def apply(self, game: Game, decision: Defense, order: Defend) -> None:
        game.close(decision)
        if decision.lead_only:
            _commit(game, replace(defended(game, order), leads_named=True), attacking=False)
        elif _has_support(order) or not battle(game).leads_named:
            _commit(game, defended(game, order), attacking=False)

    def offer(self, view: View, decision: Defense, draft: Draft, slot: str) -> Iterable[Word]:
        ids = [] if battle(view).leads_named else [unit.id for unit in could_defend(view)]
        if slot == "lead":
            return ids if len(ids) > 1 else ()
        if slot == "units":
            return ids if len(ids) > len(battle(view).defender.units) else ()
        return offer_support(view, decision.side, draft, slot, attacking=False)


@RULES.answer(Defense, Done)
class MeetUnsupported(Answer[Defense, Done]):
    shortcut = True

    def apply(self, game: Game, decision: Defense, order: Done) -> None:
        Meet().apply(game, decision, Defend())


@RULES.answer(AttackSupport, Support)
class BackTheAttack(Answer[AttackSupport, Support]):
    def check(self, view: View, decision: AttackSupport, order: Support) -> None:
        if not _has_support(order):
            raise Illegal("Name the support to commit", "SR 9.2.4", "Give 'done' to attack without any.")
        require_support(view, supported(view, order).attacker, decision.target, attacking=True)

    def apply(self, game: Game, decision: AttackSupport, order: Support) -> None:
        game.close(decision)
        _commit(game, supported(game, order), attacking=True)

    def offer(self, view: View, decision: AttackSupport, draft: Draft, slot: str) -> Iterable[Word]:
        return offer_support(view, decision.side, draft, slot, attacking=True)


RULES.may_decline(AttackSupport)
