"""Declaring an attack, and meeting one (BR 2.7)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Word
from engine.core.ruleset import Answer, Check, Rules, Trigger, Value, allowed
from engine.core.state import Run, Step, Waiting
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.decisions import Combat, Defense
from engine.series.events import Committed
from engine.series.ground.column import require_odds, terrain_of
from engine.series.ground.efficiency import best
from engine.series.ground.support import commit_support, offer_support, require_support, with_support
from engine.series.orders import Attack, Defend
from engine.series.state import CHEMICAL_POINTS, FOUGHT, Assaults, Battle, Fighting, Force
from engine.series.territory import enemies_at, enemy_held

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
    unit, target, board = contact.unit, contact.target, view.board
    if not unit.counter.ground:
        raise Illegal(f"{unit.name} can only support an attack", "BR 2.7", f"Add 'support {unit.id}'.")
    if FOUGHT in unit.marks:
        raise Illegal(f"{unit.name} has already attacked in this segment", "BR 2.7")
    if unit.at == target or unit.id in assaulting(view, target):
        return
    if unit.at in view.units:
        raise Illegal(f"{unit.name} is aboard ship, and was not ordered to assault {view.name(target)}", "BR 4.6")
    if target not in board.neighbours(unit.at):
        raise Illegal(f"{unit.name} is not next to {view.name(target)}", "BR 2.7")
    if not board.joined_by_land(unit.at, target) and "crossing" not in board.between(unit.at, target):
        raise Illegal(f"{unit.name} can't attack {view.name(target)} across the sea", "BR 2.7")
    if unit.counter.armored and terrain_of(view, target) == "mountain" and not board.road_between(unit.at, target):
        raise Illegal(f"{unit.name} can attack mountains only along a road", "BR 2.7")


def attackers(view: View, side: str, target: str) -> list[Unit]:
    """Return every unit that could join an attack on a place."""
    near = (unit for place in (target, *view.board.neighbours(target)) for unit in view.at(place))
    units = [*view.pick(assaulting(view, target)), *near]
    return [unit for unit in units if unit.side == side and allowed(MAY_ATTACK, view, Contact(unit, target))]


def targets(view: View, side: str) -> list[str]:
    held = sorted(place for place in enemy_held(view, side) if view.board.kind(place) in ("land", "island"))
    return [place for place in held if not limits.used(view, "segment", f"attacked {place}")]


def declared(view: View, decision: Combat, order: Attack) -> Battle:
    """Return the battle before the defender answers. Marines who assault the hex join in, named or not."""
    ids = tuple(dict.fromkeys((*order.units, *assaulting(view, order.target))))
    # Of several enemies on an island, one is fought at a time.
    enemies = enemies_at(view, order.target, decision.side)
    defenders = [unit for unit in enemies if unit.side == enemies[0].side]
    lead = order.lead or best(view, view.pick(ids)).id
    force = Force(decision.side, ids, lead, order.air, order.escort, order.support, aircraft=order.aircraft)
    return Battle(
        order.target,
        with_support(view, force, order.target, attacking=True),
        Force(defenders[0].side, tuple(unit.id for unit in defenders), best(view, defenders).id),
        exploitation=decision.kind == "exploitation",
        chemical=order.chemical,
    )


def defended(view: View, order: Defend) -> Battle:
    fought = battle(view)
    lead = order.lead or fought.defender.lead
    force = replace(fought.defender, lead=lead, air=order.air, escort=order.escort, support=order.support)
    force = with_support(view, replace(force, aircraft=order.aircraft), fought.target, attacking=False)
    return replace(fought, defender=force)


def _require_force(view: View, fought: Battle, attacking: bool) -> None:
    force = fought.attacker if attacking else fought.defender
    if force.lead not in force.units:
        raise Illegal("The lead unit must be in the combat", "BR 2.7", f"Choose {listed(force.units)}.")
    require_support(view, force, fought.target, attacking)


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
        if limits.used(view, "segment", f"attacked {target}"):
            raise Illegal(f"{view.name(target)} has already been attacked in this segment", "BR 2.7")
        if target not in targets(view, side):
            open_to_attack = listed(place for place in targets(view, side) if attackers(view, side, place))
            advice = f"You can attack {open_to_attack}." if open_to_attack else ""
            raise Illegal(f"There is no enemy ground unit to attack at {view.name(target)}", "BR 2.7", advice)
        for unit in view.own(side, order.units):
            MAY_ATTACK(view, Contact(unit, target))
        if order.chemical and not view.track(CHEMICAL_POINTS, side):
            raise Illegal("You have no Chemical Weapons Points", "GSR 16.8")
        fought = declared(view, decision, order)
        _require_force(view, fought, attacking=True)
        BATTLES(view, fought)
        require_odds(view, fought)

    def apply(self, game: Game, decision: Combat, order: Attack) -> None:
        fought = declared(game, decision, order)
        game.mark(fought.attacker.units, FOUGHT)
        limits.spend(game, "segment", f"attacked {order.target}")
        game.add_to_track(CHEMICAL_POINTS, decision.side, -order.chemical)
        _commit(game, fought, attacking=True)
        defense = Waiting((Defense(fought.defender.side, order.target),))
        game.push(*BATTLE_STEPS(game, fought, [defense, Run("support-fire"), Run("combat-roll"), Run("end-battle")]))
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
                raise Illegal(f"Your marines are committed to attacking {view.name(beach)}", "BR 4.6", advice)

    def apply(self, game: Game, decision: Combat, order: Done) -> None:
        game.close(decision)


@RULES.answer(Defense, Defend)
class Meet(Answer[Defense, Defend]):
    def check(self, view: View, decision: Defense, order: Defend) -> None:
        _require_force(view, defended(view, order), attacking=False)

    def apply(self, game: Game, decision: Defense, order: Defend) -> None:
        game.close(decision)
        _commit(game, defended(game, order), attacking=False)

    def offer(self, view: View, decision: Defense, draft: Draft, slot: str) -> Iterable[Word]:
        if slot == "lead":
            ids = battle(view).defender.units
            return ids if len(ids) > 1 else ()
        return offer_support(view, decision.side, draft, slot, attacking=False)


@RULES.answer(Defense, Done)
class MeetUnsupported(Answer[Defense, Done]):
    shortcut = True

    def apply(self, game: Game, decision: Defense, order: Done) -> None:
        Meet().apply(game, decision, Defend())
