"""Amphibious assault (SR 8.5.8, 8.5.8.1): who may make one, and how it ends."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.components.vocabulary import Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Check, Rules, Trigger
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.casualties import TakeLosses, survivors
from engine.series.decisions import Combat, Movement
from engine.series.events import AssaultDeclared, AssaultFailed
from engine.series.ground.attack import BATTLE_STEPS, assaulting, battle, targets
from engine.series.ground.refuges import require_contact
from engine.series.ground.stacking import require_room
from engine.series.naval.beachhead_placement import OfferBeachhead
from engine.series.naval.control import sea_control
from engine.series.naval.hazards import approaches
from engine.series.naval.loading import stay_put
from engine.series.naval.shores import amphs, is_beach, shores, troops_aboard
from engine.series.naval.voyages import sea_box
from engine.series.orders import Assault
from engine.series.segments import COMBAT_BEGAN, COMBAT_ENDED, MAY_MOVE, MOVEMENT_BEGAN, Departure, Trip
from engine.series.state import BY_ASSAULT, FOUGHT, MOVED, Assaults, Battle
from engine.series.territory import RELOCATED, Presence, enemies_at, in_play, relocate
from engine.series.weather import forbid_in_storm

RULES = Rules(rank=240)
RULE = "SR 8.5.8"
PROCEDURE = "SR 8.5.8.1"
THROWN_BACK = Limits[str]("phase", "{} was thrown back")

# A game's own reasons why a beach can't be assaulted now.
BEACHES: Check[str] = Check()
MAY_ASSAULT: Check[Trip] = Check()
# Marines have landed by assault.
WENT_ASHORE: Trigger[Presence] = Trigger()


def _enemy_ship_in(view: View, side: str, box: str) -> Unit | None:
    return next((ship for ship in view.at(box) if view.hostile(side, ship.side)), None)


def as_a_segment_begins(view: View, side: str) -> Assaults:
    """Note the marines aboard in an Inshore Box with no enemy ship, since only they can start an assault (SR 8.5.8)."""
    ships = (ship for ship in amphs(view, side) if view.board.kind(ship.at) == "inshore")
    unwatched = (ship for ship in ships if not _enemy_ship_in(view, side, ship.at))
    inshore = {unit.id: ship.at for ship in unwatched for unit in troops_aboard(view, ship)}
    return replace(view.get(Assaults), inshore=inshore)


@RULES.on(MOVEMENT_BEGAN)
def note_who_is_inshore(game: Game, segment: Movement) -> None:
    # No combat segment follows these two.
    if segment.kind not in ("pregame", "elite") and amphs(game, segment.side):
        game.put(as_a_segment_begins(game, segment.side))


def require_beach(view: View, target: str) -> None:
    forbid_in_storm(view, "amphibious assault")
    if not is_beach(view, target):
        raise Illegal(f"{view.name(target)} has no beach", "GSR 2.3")
    if not in_play(view, target):
        raise Illegal(f"{view.name(target)} is outside this scenario's play area", view.scenario.rule)
    BEACHES(view, target)


def require_ready(view: View, unit: Unit, target: str) -> None:
    """Refuse a unit that could not assault that beach in this segment, wherever its ship went."""
    ship = view.units.get(unit.at)
    if "marine" not in unit.counter.traits or ship is None or ship.counter.kind != "amph":
        raise Illegal(f"{unit.name} can't assault: only marines aboard an AMPH can", RULE)
    nations = view.components.nations
    if nations[unit.counter.nation].pool != nations[ship.counter.nation].pool:
        reason = f"{unit.name} can't assault from {ship.name}, which is another nation's"
        raise Illegal(reason, PROCEDURE, "It can disembark where friends have landed.")
    assaults = view.get(Assaults)
    if unit.id in assaults.targets:
        raise Illegal(f"{unit.name} is already assaulting {view.name(assaults.targets[unit.id])}", PROCEDURE)
    if assaults.repulsed.get(unit.id) != target:
        _require_only_assault(view, ship, target)
        _require_start_inshore(view, unit, ship)
    elif limits.used(view, THROWN_BACK[unit.id]):
        reason = f"{unit.name} was thrown back from {view.name(target)} in this phase"
        raise Illegal(reason, PROCEDURE, f"It can try again in a later one, if {ship.id} stays where it is.")


def _require_only_assault(view: View, ship: Unit, target: str) -> None:
    """More marines may join an assault that has yet to go in."""
    under_way = any(view.units[id].at == ship.id for id in assaulting(view, target))
    if BY_ASSAULT in ship.marks and not under_way:
        raise Illegal(f"{ship.name} has already made its one assault of this turn", RULE)


def _require_start_inshore(view: View, unit: Unit, ship: Unit) -> None:
    assaults = view.get(Assaults)
    box = sea_box(view.board, ship.at)
    if (beach := assaults.repulsed.get(unit.id)) and view.board.kind(ship.at) == "sea":
        reason = f"{unit.name} can try {view.name(beach)} again, but no other beach from here"
        raise Illegal(reason, PROCEDURE, f"Sail {ship.id} back to {box}, and start again in a later segment.")
    if assaults.inshore.get(unit.id) != box:
        if enemy := _enemy_ship_in(view, ship.side, box):
            raise Illegal(f"No assault can start from the {view.name(box)} while {enemy.name} is there", RULE)
        reason = f"{unit.name} did not begin the movement segment aboard {ship.name} in the Inshore Box"
        advice = f"Have {ship.id} there, with no enemy ship, when a movement segment begins, and then sail it in."
        raise Illegal(reason, RULE, advice)
    if view.hostile(ship.side, sea_control(view, box)):
        raise Illegal(f"No assault can start from the {view.name(box)} while the enemy controls it", RULE)


def _require_offshore(view: View, ship: Unit, target: str) -> None:
    if target in shores(view, ship):
        return
    if target not in view.board.hexes:
        raise Illegal(f"{ship.name} must be in the {view.name(sea_box(view.board, target))}", "GSR 6.1.1")
    advice = "" if MOVED in ship.marks else f"Sail it to {listed(approaches(view.board, target))} first."
    raise Illegal(f"{ship.name} must be in a sea hex next to {view.name(target)}", PROCEDURE, advice)


def _require_assault(view: View, side: str, order: Assault) -> list[Unit]:
    units = view.own(side, order.units)
    require_beach(view, order.target)
    for unit in units:
        require_ready(view, unit, order.target)
        _require_offshore(view, view.units[unit.at], order.target)
        MAY_ASSAULT(view, Trip(unit, order.target, "assault"))
    force = [*units, *view.pick(assaulting(view, order.target))]
    if not any(unit.counter.combatant for unit in force):
        raise Illegal("An assault needs a combat unit", RULE, "An HQ can go in with one.")
    require_room(view, order.target, units)
    return units


def _declare(game: Game, order: Assault) -> None:
    assaults = game.get(Assaults)
    game.put(replace(assaults, targets={**assaults.targets, **dict.fromkeys(order.units, order.target)}))
    game.mark((unit.at for unit in game.pick(order.units)), BY_ASSAULT)


def _offer(view: View, side: str, draft: Draft, slot: str) -> Iterable[str]:
    loaded = [ship for ship in amphs(view, side) if view.at(ship.id)]
    if slot == "target":
        return dict.fromkeys(shore for ship in loaded for shore in shores(view, ship))
    offshore = (ship for ship in loaded if draft.one("target") in shores(view, ship))
    return [unit.id for ship in offshore for unit in troops_aboard(view, ship)]


@RULES.answer(Movement, Assault)
class RunIn(Answer[Movement, Assault]):
    """The marines stay aboard until the combat segment, and neither they nor their ship move any further."""

    def check(self, view: View, decision: Movement, order: Assault) -> None:
        for unit in _require_assault(view, decision.side, order):
            MAY_MOVE(view, Departure(unit, "assault", decision.kind))

    def spend(self, game: Game, decision: Movement, order: Assault) -> None:
        _declare(game, order)
        game.mark(order.units, MOVED)
        for ship in game.pick(dict.fromkeys(unit.at for unit in game.pick(order.units))):
            stay_put(game, ship)

    def apply(self, game: Game, decision: Movement, order: Assault) -> None:
        self.spend(game, decision, order)
        opposed = bool(enemies_at(game, order.target, decision.side))
        game.tell(AssaultDeclared(decision.side, order.units, order.target, opposed))

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return _offer(view, decision.side, draft, slot)


@RULES.answer(Combat, Assault)
class GoIn(Answer[Combat, Assault]):
    """The beach need not be named until the combat segment, when an empty one is taken at once."""

    def check(self, view: View, decision: Combat, order: Assault) -> None:
        for unit in _require_assault(view, decision.side, order):
            if FOUGHT in unit.marks:
                raise Illegal(f"{unit.name} has already attacked in this segment", "SR 9.1")
            if enemies_at(view, order.target, decision.side):
                require_contact(view, unit, order.target)
        if enemies_at(view, order.target, decision.side) and order.target not in targets(view, decision.side):
            raise Illegal(f"{view.name(order.target)} has already been attacked in this segment", "SR 9.3")

    def apply(self, game: Game, decision: Combat, order: Assault) -> None:
        _declare(game, order)
        if enemies_at(game, order.target, decision.side):
            game.tell(AssaultDeclared(decision.side, order.units, order.target))
        else:
            _land_unopposed(game, decision.side, order.target)

    def offer(self, view: View, decision: Combat, draft: Draft, slot: str) -> Iterable[str]:
        return _offer(view, decision.side, draft, slot)


def _beaches_named(view: View, side: str) -> list[str]:
    named = view.get(Assaults).targets.items()
    return list(dict.fromkeys(beach for id, beach in named if view.units[id].side == side))


def _close(game: Game, target: str) -> list[Unit]:
    """End the assault on a beach, and return the marines who are left of it."""
    marines = game.pick(assaulting(game, target))
    assaults = game.get(Assaults)
    game.put(replace(assaults, targets={id: beach for id, beach in assaults.targets.items() if beach != target}))
    return marines


def _go_ashore(game: Game, marines: Sequence[Unit], target: str) -> None:
    """All who made the assault advance, and that is their attack for the segment (SR 9.9.4)."""
    game.mark((unit.id for unit in marines), BY_ASSAULT, FOUGHT)
    for ship in dict.fromkeys(unit.at for unit in marines):
        relocate(game, [unit.id for unit in marines if unit.at == ship], (ship, target), "assault")
    if marines:
        WENT_ASHORE(game, Presence(marines[0].side, target, tuple(unit.id for unit in marines)))


def _land_unopposed(game: Game, side: str, target: str) -> None:
    marines = _close(game, target)
    _go_ashore(game, marines, target)
    game.push(OfferBeachhead(side, target, tuple(unit.id for unit in marines)))


@RULES.on(COMBAT_BEGAN)
def land_on_empty_beaches(game: Game, side: str) -> None:
    for target in _beaches_named(game, side):
        if not enemies_at(game, target, side):
            _land_unopposed(game, side, target)


@RULES.on(BATTLE_STEPS)
def then_the_beachhead(view: View, fought: Battle, steps: list[Step]) -> list[Step]:
    marines = tuple(assaulting(view, fought.target))
    return [*steps, OfferBeachhead(fought.attacker.side, fought.target, marines)] if marines else steps


@RULES.step("beaches-yielded")
def beaches_yielded(game: Game, _: str) -> None:
    """A retreat result can't move an island's defenders, but it lets the marines stay (errata to SR 8.5.8)."""
    target = battle(game).target
    _go_ashore(game, _close(game, target), target)


def _allow_another_try(game: Game, marines: Sequence[Unit], beach: str) -> None:
    assaults = game.get(Assaults)
    game.put(replace(assaults, repulsed={**assaults.repulsed, **{unit.id: beach for unit in marines}}))
    for unit in marines:
        limits.spend(game, THROWN_BACK[unit.id])


@RULES.step("storm-the-beach")
def storm_the_beach(game: Game, side: str) -> None:
    """The marines land if no defender is left. Otherwise the attack costs one more step, and they stay aboard."""
    fought = battle(game)
    sent = tuple(id for id, beach in game.get(Assaults).targets.items() if beach == fought.target)
    if not sent:
        return
    marines = _close(game, fought.target)
    if not enemies_at(game, fought.target, side):
        _go_ashore(game, marines, fought.target)
        return
    if fought.target in game.board.hexes:
        _allow_another_try(game, marines, fought.target)
    game.tell(AssaultFailed(sent, fought.target, repulsed=True))
    payers = marines or survivors(game, fought.attacker.units)
    game.push(TakeLosses(tuple(unit.id for unit in payers), 1, "", "thrown back from the beach", PROCEDURE))


@RULES.on(COMBAT_ENDED)
def call_off_the_rest(game: Game, side: str) -> None:
    for target in _beaches_named(game, side):
        if marines := _close(game, target):
            game.tell(AssaultFailed(tuple(unit.id for unit in marines), target, repulsed=False))
    assaults = game.get(Assaults)
    if assaults.inshore or assaults.repulsed:
        repulsed = {id: beach for id, beach in assaults.repulsed.items() if id in game.units and game.units[id].in_play}
        game.put(replace(assaults, inshore={}, repulsed=repulsed))


@RULES.on(RELOCATED)
def leave_the_ship(game: Game, presence: Presence) -> None:
    """Marines assault only from the AMPH that they began the segment aboard."""
    assaults = game.get(Assaults)
    aboard = {id: box for id, box in assaults.inshore.items() if id not in presence.units}
    if aboard != assaults.inshore:
        game.put(replace(assaults, inshore=aboard))


@RULES.on(RELOCATED)
def give_up_the_beach(game: Game, presence: Presence) -> None:
    """Marines who were thrown back can try again only while they and their ship stay where they are."""
    assaults = game.get(Assaults)
    staying = {
        id: beach
        for id, beach in assaults.repulsed.items()
        if id in game.units and id not in presence.units and game.units[id].at not in presence.units
    }
    if staying != assaults.repulsed:
        game.put(replace(assaults, repulsed=staying))
