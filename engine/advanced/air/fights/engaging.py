"""Choosing engagements, for air superiority and in an interception (SR 22.6.2, 22.6.4, 24.4.1)."""

from collections.abc import Iterable, Sequence

from engine.advanced.air.combat import rating, shot_at
from engine.advanced.air.events import Paired
from engine.advanced.air.fights.state import (
    Fight,
    change_fight,
    charges,
    intercepted,
    opponents_of,
    pairs,
    set_pairs,
    side_of,
)
from engine.advanced.air.forces import Plane, best_fighters, in_box, planes
from engine.advanced.air.orders import Chase, Pair, Pairing
from engine.advanced.air.package import Package
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft, Order
from engine.core.ruleset import Answer, Rules, Value
from engine.core.state import Run
from engine.core.view import View, remembered
from engine.series.orders import Auto

RULES = Rules(rank=96)
# Of a side's fighters in the Air Superiority Box, those in the fight that is being paired.
ENGAGED: Value[None, list[Plane]] = Value()
# A spare fighter stays out of a fight against one that outrates it by this much.
OUTCLASSED = 2


def contenders(view: View, side: str) -> list[Plane]:
    """Return the side's fighters in the combat for air superiority, best first."""
    return best_fighters(ENGAGED(view, None, in_box(view, side, "superiority")))


def unpaired(view: View, side: str) -> list[Plane]:
    paired = {id for pair in pairs(view) for id in pair}
    return [plane for plane in contenders(view, side) if plane.id not in paired]


def _has_room(view: View, side: str, enemy: str) -> bool:
    """Return whether one more of the side's can engage an enemy, which makes two against one at most (SR 22.6.4)."""
    facing = opponents_of(view, enemy)
    if not facing:
        return True
    return len(facing) == 1 and side_of(view, facing[0]) == side and len(opponents_of(view, facing[0])) == 1


def _for_superiority(view: View, side: str) -> dict[str, list[str]]:
    """Fighters double up only when no enemy is left unengaged (SR 22.6.2)."""
    theirs = best_fighters(plane for enemy in view.scenario.enemies(side) for plane in contenders(view, enemy))
    free = [plane.id for plane in theirs if not opponents_of(view, plane.id)]
    targets = free or [plane.id for plane in theirs if _has_room(view, side, plane.id)]
    return {plane.id: targets for plane in unpaired(view, side)}


def _ranked(view: View, ids: Sequence[str]) -> list[str]:
    return [plane.id for plane in best_fighters(planes(view)[id] for id in ids)]


def _fighters_of(view: View, package: Package, side: str) -> list[str]:
    """Return a side's escorts or interceptors, best first."""
    ids = package.escorts if side == package.side else view.get(Fight).interceptors
    return [id for id in _ranked(view, ids) if side_of(view, id) == side]


def _facing(view: View, package: Package, side: str) -> list[str]:
    return _ranked(view, view.get(Fight).interceptors if side == package.side else package.escorts)


def heaviest_first(view: View, package: Package) -> list[str]:
    """Return a mission's own flyers, beginning with the one that would do most."""

    def weight(id: str) -> int:
        plane = planes(view).get(id)
        if plane is None:
            return 99
        return plane.ratings.support if package.task == "support" else plane.ratings.strike

    return sorted(charges(package), key=weight, reverse=True)


def _in_interception(view: View, package: Package, side: str) -> dict[str, list[str]]:
    """A fighter's first opponent is a free enemy fighter, if there is one. It engages only what it can fire at."""
    fight = view.get(Fight)
    enemies = _facing(view, package, side)
    free = [id for id in enemies if not opponents_of(view, id)]
    everyone = [*(() if side == package.side else heaviest_first(view, package)), *enemies]
    everyone.sort(key=lambda id: bool(opponents_of(view, id)))
    found = {}
    for own in _fighters_of(view, package, side):
        if not opponents_of(view, own):
            wanted = free if free and own not in fight.engaged else everyone
            found[own] = [id for id in wanted if _has_room(view, side, id) and shot_at(view, own, id, fight.round)]
    return found


@remembered
def openings(view: View, side: str) -> dict[str, list[str]]:
    """Return each of the side's fighters that can engage now, best first, with those that it can engage."""
    package = intercepted(view)
    found = _in_interception(view, package, side) if package else _for_superiority(view, side)
    return {own: targets for own, targets in found.items() if targets}


def _obliged(view: View, package: Package, side: str) -> bool:
    """Fighters must meet the enemy's free fighters, and interceptors must make a first attack."""
    fight = view.get(Fight)
    fresh = any(own not in fight.engaged for own in openings(view, side))
    free = any(not opponents_of(view, id) for id in _facing(view, package, side))
    return fresh and (free or not (fight.engaged or pairs(view)))


@RULES.step("choose-engagements")
def choose_engagements(game: Game, _: str) -> None:
    """The interceptors choose, and then any escorts that are left free (SR 24.4.1)."""
    fight = game.get(Fight)
    package = intercepted(game)
    if package is None or not fight.interceptors:
        return
    for side in (side_of(game, fight.interceptors[0]), package.side):
        if side not in fight.holding and openings(game, side):
            game.push(Run("choose-engagements"))
            game.ask(Pairing(side, optional=not _obliged(game, package, side)))
            return


def order_to_engage(view: View, own: str, enemy: str) -> Order:
    return Pair(own, enemy) if enemy in planes(view) else Chase(own)


def natural_pair(view: View, decision: Pairing) -> tuple[str, str] | None:
    """Return the engagement that the side would choose, if any.

    For air superiority the stronger side sets its best on the enemy's best, and the weaker seeks out the enemy's worst.
    """
    for own, targets in openings(view, decision.side).items():
        fair = [id for id in targets if rating(view, id) - rating(view, own) < OUTCLASSED]
        if decision.optional and not fair:
            continue
        if decision.optional or intercepted(view):
            return own, (fair or targets[::-1])[0]
        stronger = planes(view)[own].fighter_rank >= planes(view)[targets[0]].fighter_rank
        return own, targets[0 if stronger else -1]
    return None


def natural_engagement(view: View, decision: Pairing) -> Order:
    pair = natural_pair(view, decision)
    return order_to_engage(view, *pair) if pair else Done()


def engage(game: Game, own: str, enemy: str) -> None:
    set_pairs(game, (*pairs(game), (own, enemy)))
    game.tell(Paired(own, enemy))


def _require_opening(view: View, side: str, own: str) -> list[str]:
    rule = "SR 24.4.1" if intercepted(view) else "SR 22.6.2"
    if own not in (free := openings(view, side)):
        raise Illegal(
            f"{own[:40]} is not one of your fighters that can engage", rule, f"Choose {listed(free, most=30)}."
        )
    return free[own]


def _refuse_opponent(view: View, own: str, enemy: str, targets: list[str]) -> Illegal:
    rule = "SR 24.4.1" if intercepted(view) else "SR 22.6.4" if opponents_of(view, enemy) else "SR 22.6.2"
    words = (id if id in planes(view) else f"'chase {own}'" for id in targets)
    return Illegal(f"{own} can't engage {enemy[:40]} now", rule, f"Choose {listed(words, most=30)}.")


@RULES.answer(Pairing, Pair)
class PairFighters(Answer[Pairing, Pair]):
    def check(self, view: View, decision: Pairing, order: Pair) -> None:
        if order.enemy not in (targets := _require_opening(view, decision.side, order.own)):
            raise _refuse_opponent(view, order.own, order.enemy, targets)

    def apply(self, game: Game, decision: Pairing, order: Pair) -> None:
        game.close(decision)
        engage(game, order.own, order.enemy)

    def offer(self, view: View, decision: Pairing, draft: Draft, slot: str) -> Iterable[str]:
        free = openings(view, decision.side)
        return free if slot == "own" else [id for id in free.get(draft.one("own"), ()) if id in planes(view)]


def quarry(view: View, side: str, own: str) -> str:
    """Return the flyer that a fighter could engage and that is no air unit, if there is one."""
    return next((id for id in openings(view, side).get(own, ()) if id not in planes(view)), "")


@RULES.answer(Pairing, Chase)
class GiveChase(Answer[Pairing, Chase]):
    def check(self, view: View, decision: Pairing, order: Chase) -> None:
        targets = _require_opening(view, decision.side, order.own)
        if not quarry(view, decision.side, order.own):
            raise _refuse_opponent(view, order.own, "transports, a helicopter or minelayers", targets)

    def apply(self, game: Game, decision: Pairing, order: Chase) -> None:
        game.close(decision)
        engage(game, order.own, quarry(game, decision.side, order.own))

    def offer(self, view: View, decision: Pairing, draft: Draft, slot: str) -> Iterable[str]:
        return openings(view, decision.side) if intercepted(view) else ()


@RULES.answer(Pairing, Done)
class StayOut(Answer[Pairing, Done]):
    def check(self, view: View, decision: Pairing, order: Done) -> None:
        if not decision.optional:
            rule = "SR 24.4.1" if intercepted(view) else "SR 22.6.2"
            raise Illegal("You have to choose an engagement", rule, "Use 'pair' or 'auto'.")

    def apply(self, game: Game, decision: Pairing, order: Done) -> None:
        game.close(decision)
        change_fight(game, holding=(*game.get(Fight).holding, decision.side))


@RULES.answer(Pairing, Auto)
class PairNaturally(Answer[Pairing, Auto]):
    """This makes the one engagement that is owed, or all that are worth making of those that are not."""

    shortcut = True

    def apply(self, game: Game, decision: Pairing, order: Auto) -> None:
        while pair := natural_pair(game, decision):
            engage(game, *pair)
            if not decision.optional:
                game.close(decision)
                return
        StayOut().apply(game, decision, Done())
