"""The three rounds of air combat: who fires when and at whom, and what the results do (SR 22.6.3 to 22.6.5)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.advanced.air import forces
from engine.advanced.air.combat import GIVEN_AWAY, LOAD, ROUNDS, RULE, Shot, fire, rating, shot_at
from engine.advanced.air.events import Round
from engine.advanced.air.fights.breaking_off import Evade, chances_to_break_off, lose_carried_step
from engine.advanced.air.fights.state import (
    Fight,
    change_fight,
    engagements,
    intercepted,
    laden,
    leave,
    opponents_of,
    pairs,
    set_pairs,
    side_of,
    turn_back,
)
from engine.advanced.air.missions import MINE_LOST, mission, update
from engine.advanced.air.orders import Aim, Aiming
from engine.advanced.air.package import MINE
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Trigger
from engine.core.state import Run, Step
from engine.core.view import View
from engine.series.casualties import eliminate, lose_step, survivors
from engine.series.orders import Auto

RULES = Rules(rank=92)
WHY = "air combat"

# Flyers are engaged for the first time in a fight; a round's engagements are settled; the fight is over.
FIGHT_BEGINS: Trigger[tuple[str, ...]] = Trigger()
ROUND_BEGINS: Trigger[None] = Trigger()
FIGHT_ENDED: Trigger[None] = Trigger()


def three_rounds(*, reengaging: bool) -> list[Step]:
    return [FightRound(round, reengaging) for round in ROUNDS]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class FightRound(Step):
    """Only in an interception do units look for new opponents (SR 22.6.4.2)."""

    tag = "fight-round"
    round: Round
    reengaging: bool = False

    def run(self, game: Game) -> None:
        gained = game.get(Fight).gained
        held = tuple((holder, over) for holder, over in gained if (over, holder) not in gained)  # SR 22.6.5
        change_fight(game, round=self.round, advantages=held, gained=(), holding=(), aims={}, fired=(), under_fire=())
        choices = [Run("choose-engagements")] if self.reengaging else []
        game.push(*choices, Run("close-in"), Run("choose-targets"), Run("air-volley"), Run("end-air-round"))


@RULES.step("close-in")
def close_in(game: Game, _: str) -> None:
    engaged = game.get(Fight).engaged
    if new := tuple(id for ids in engagements(game) for id in ids if id not in engaged):
        change_fight(game, engaged=(*engaged, *new))
        if package := intercepted(game):
            met = (id for id in package.flyers if id in new or (LOAD in new and id in package.strikers))
            update(game, replace(package, intercepted=(*package.intercepted, *met)))
        FIGHT_BEGINS(game, new)
    ROUND_BEGINS(game, None)


def targets_of(view: View, id: str) -> list[str]:
    """Return the opponents that a flyer can fire at in this round, first the one that it is likeliest to hurt."""
    fight = view.get(Fight)
    able = [enemy for enemy in opponents_of(view, id) if shot_at(view, id, enemy, fight.round)]
    return sorted(able, key=lambda enemy: ((id, enemy) not in fight.advantages, rating(view, enemy)))


def undecided(view: View, side: str) -> list[str]:
    """Return the side's air units that have two targets in this round, and have not been given one."""
    aims = view.get(Fight).aims
    outnumbered = (id for ids in engagements(view) if len(ids) > 2 for id in ids if id not in aims)
    return [id for id in outnumbered if len(targets_of(view, id)) > 1 and side_of(view, id) == side]


@RULES.step("choose-targets")
def choose_targets(game: Game, _: str) -> None:
    if sides := [side for side in game.scenario.sides if undecided(game, side)]:
        game.ask(*(Aiming(side) for side in sides))


@RULES.answer(Aiming, Aim)
class TakeAim(Answer[Aiming, Aim]):
    def check(self, view: View, decision: Aiming, order: Aim) -> None:
        if order.own not in (waiting := undecided(view, decision.side)):
            advice = f"This is about {listed(waiting, 'and', most=30)}."
            raise Illegal(f"{order.own[:40]} has no target to choose", "SR 22.6.4.1", advice)
        if order.enemy not in (targets := targets_of(view, order.own)):
            raise Illegal(f"{order.own} can't fire at {order.enemy[:40]}", "SR 22.6.4.1", f"Choose {listed(targets)}.")

    def apply(self, game: Game, decision: Aiming, order: Aim) -> None:
        change_fight(game, aims={**game.get(Fight).aims, order.own: order.enemy})
        if not undecided(game, decision.side):
            game.close(decision)

    def offer(self, view: View, decision: Aiming, draft: Draft, slot: str) -> Iterable[str]:
        return undecided(view, decision.side) if slot == "own" else targets_of(view, draft.one("own"))


@RULES.answer(Aiming, Auto)
class AimNaturally(Answer[Aiming, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Aiming, order: Auto) -> None:
        for id in undecided(game, decision.side):
            TakeAim().apply(game, decision, Aim(id, targets_of(game, id)[0]))


def _speed(view: View, id: str) -> float:
    """Return how early a flyer fires. In a dogfight that is its rating, and otherwise all are alike (SR 22.6.3).

    An advantage moves one of two who share an opponent just ahead of it or just behind, so that the other keeps its
    place (SR 22.6.4.1).
    """
    fight = view.get(Fight)

    def usual(flyer: str) -> float:
        return rating(view, flyer) if fight.round == "dogfight" else 0

    enemies = opponents_of(view, id)
    if len(enemies) != 1:
        return usual(id)
    if (id, enemies[0]) in fight.advantages:
        return max(usual(id), usual(enemies[0]) + 0.5)
    if (enemies[0], id) in fight.advantages:
        return min(usual(id), usual(enemies[0]) - 0.5)
    return usual(id)


def _next_volley(view: View) -> tuple[tuple[str, ...], list[tuple[Shot, str]]]:
    """Return the first engagement with shots left in this round, and those that come next, with their targets."""
    fight = view.get(Fight)
    for engagement in engagements(view):
        due = {id: targets for id in engagement if id not in fight.fired and (targets := targets_of(view, id))}
        fastest = max((_speed(view, id) for id in due), default=0)
        volley = []
        for id, targets in due.items():
            target = fight.aims[id] if fight.aims.get(id) in targets else targets[0]
            if _speed(view, id) == fastest and (shot := shot_at(view, id, target, fight.round, laden(view, id))):
                volley.append((shot, target))
        if volley:
            return engagement, volley
    return (), []


@RULES.step("air-volley")
def air_volley(game: Game, _: str) -> None:
    """Shots that are fired together are all rolled before any result is applied."""
    _drop_empty_load(game)
    engagement, volley = _next_volley(game)
    if not volley:
        return
    game.push(Run("air-volley"))
    change_fight(game, under_fire=tuple(dict.fromkeys((*game.get(Fight).under_fire, *engagement))))
    _exchange(game, volley)
    for shot, target in volley:
        firer = shot.firer.id
        free = target not in game.get(Fight).fired and firer in opponents_of(game, target)
        if free and GIVEN_AWAY(game, shot, False):
            reply = shot_at(game, target, firer, shot.round, laden(game, target), exposed=True)
            _exchange(game, [(reply, firer)] if reply else [])


def _exchange(game: Game, volley: list[tuple[Shot, str]]) -> None:
    change_fight(game, fired=(*game.get(Fight).fired, *(shot.firer.id for shot, _ in volley)))
    results = [(shot.firer.id, target, fire(game, shot, target)) for shot, target in volley]
    out = [target for firer, target, result in results if result and _suffer(game, firer, target, result)]
    if out:
        turn_back(game, dict.fromkeys(out))


def _suffer(game: Game, firer: str, id: str, result: str) -> bool:
    """Apply a result but for its abort, and return whether the flyer is out of the fight."""
    if id == MINE:
        MINE_LOST(game, mission(game, game.get(Fight).mission))  # SR 23.6
        return True
    if id == LOAD:
        return _suffer_in_transit(game, result)
    if result == "Ad":
        change_fight(game, gained=(*game.get(Fight).gained, (firer, id)))
        return False
    hit = result in ("X", "DA", "D")
    aborts = result in ("DA", "A")
    if id in game.units:
        if hit and game.units[id].in_play:
            (eliminate if result == "X" else lose_step)(game, id, WHY, RULE)
        package = intercepted(game)
        return not game.units[id].in_play or (aborts and not (package and package.fleeing))  # SR 6.5.1.3
    if hit and forces.planes(game)[id].steps:
        forces.damage_plane(game, id, WHY, RULE, destroy=result == "X")
    return aborts or not forces.planes(game)[id].steps


def _suffer_in_transit(game: Game, result: str) -> bool:
    """The card's results for transports fall on the whole mission."""
    package = intercepted(game)
    assert package is not None
    if result == "X":
        for unit in survivors(game, package.strikers):
            eliminate(game, unit.id, WHY, RULE)
    elif result == "Ad":
        game.push(Evade())
    elif result != "A":
        lose_carried_step(game, package)
    return result in ("X", "DA", "A")


def _drop_empty_load(game: Game) -> None:
    package = intercepted(game)
    if package and opponents_of(game, LOAD):
        lost = [unit.id for unit in game.pick(package.strikers) if not unit.in_play]
        if lost:
            leave(game, [LOAD] if len(lost) == len(package.strikers) else lost)


def _unfit(view: View) -> list[forces.Plane]:
    """Return those that were fired on and no longer have the rating for their mission."""
    package = intercepted(view)
    still_up = "mission" if package else "superiority"
    flight = (forces.planes(view)[id] for id in view.get(Fight).under_fire if id in forces.planes(view))
    tasks = {id: package.task for id in package.strikers if laden(view, id)} if package else {}
    flying = (plane for plane in flight if plane.box == still_up and not (package and plane.id in package.weasels))
    return [plane for plane in flying if not forces.fit_for(plane, tasks.get(plane.id, "air combat"))]


@RULES.step("end-air-round")
def end_round(game: Game, _: str) -> None:
    for plane in _unfit(game):
        forces.send(game, [plane], forces.box_after_flying(plane), "no rating left for its mission", "SR 22.2.1.3")
        leave(game, [plane.id])
    if game.get(Fight).under_fire:
        game.push(*chances_to_break_off(game))


@RULES.step("end-air-fight")
def end_fight(game: Game, _: str) -> None:
    if pairs(game):
        set_pairs(game, ())
    game.put(Fight())
    FIGHT_ENDED(game, None)
