"""The fight for the air: sealed commitment, pairing, the level and AWACS (SR 22.6, GSR 13.9)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from engine.advanced.air.combat import fight
from engine.advanced.air.events import Paired
from engine.advanced.air.forces import (
    Plane,
    best_fighters,
    change_planes,
    in_box,
    one_of_each,
    own_planes,
    planes,
    ready,
    require_flyable,
    send,
)
from engine.advanced.air.orders import Commit, Commitment, Pair, Pairing
from engine.advanced.air.state import AirForces
from engine.advanced.events import ChoiceNoted
from engine.advanced.nations import power_level
from engine.advanced.state import AWACS
from engine.components.vocabulary import Constant, Constants
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Rules, Value
from engine.core.state import Run, Step
from engine.core.view import View
from engine.series.air.defense import ESCORTS_MOST
from engine.series.air.points import LEVELS
from engine.series.events import AirSuperioritySet
from engine.series.orders import Auto
from engine.series.sequence import first_side
from engine.series.state import Conditions

RULES = Rules(rank=100)
# Of a side's fighters in the Air Superiority Box, those in the fight that is being paired.
ENGAGED: Value[None, list[Plane]] = Value()

AIR_RATIO = Constants("air-ratio-{}", ("advantage", "superiority", "supremacy"))
AWACS_IRAN = Constant("awacs-iran")


def _seal(view: View) -> str:
    return f"the fighters for air superiority in turn {view.turn}"


def fighters(view: View, side: str) -> list[Plane]:
    """Return the fighters that could be committed, best first."""
    return best_fighters(plane for plane in ready(view, side) if not plane.has("defensive"))


def most_opposing(view: View, side: str) -> int:
    """Return the most fighters that any one enemy could commit."""
    return max(len(fighters(view, enemy)) for enemy in view.scenario.enemies(side))


def natural_commitment(view: View, side: str) -> tuple[str, ...]:
    """Choose those that are better at air combat than at striking, but no more than would give supremacy twice over the
    enemy's.
    """
    apt = [plane for plane in fighters(view, side) if plane.ratings.air_combat >= plane.ratings.strike + 2]
    enough = 2 * most_opposing(view, side) + view.const(ESCORTS_MOST)
    return tuple(plane.id for plane in apt[:enough])


@RULES.step("commit-fighters")
def commit_fighters(game: Game, _: str) -> None:
    game.push(Run("open-commitments"))
    game.ask(*(Commitment(side) for side in game.scenario.sides))


@RULES.answer(Commitment, Commit)
class CommitFighters(Answer[Commitment, Commit]):
    secret = True

    def check(self, view: View, decision: Commitment, order: Commit) -> None:
        for plane in own_planes(view, decision.side, order.aircraft, "ready"):
            require_flyable(view, plane)
            if plane.has("defensive"):
                raise Illegal(f"{plane.id} can't start a fight", "SR 22.6")

    def suppose(self, game: Game, decision: Commitment, order: Commit) -> None:
        change_planes(game, order.aircraft, box="superiority")

    def apply(self, game: Game, decision: Commitment, order: Commit) -> None:
        game.close(decision)
        forces, ids = game.get(AirForces), tuple(sorted(order.aircraft))
        game.put(replace(forces, committed={**forces.committed, decision.side: ids}))
        game.tell(ChoiceNoted(f"You commit {listed(ids, 'and', most=60) or 'no fighters'}"), only=[decision.side])
        game.seal(decision.side, _seal(game), " ".join(ids) or "none")

    def offer(self, view: View, decision: Commitment, draft: Draft, slot: str) -> Iterable[str]:
        return one_of_each(fighters(view, decision.side), draft.all("aircraft"))


@RULES.answer(Commitment, Auto)
class CommitNaturally(Answer[Commitment, Auto]):
    shortcut = secret = True

    def suppose(self, game: Game, decision: Commitment, order: Auto) -> None:
        change_planes(game, natural_commitment(game, decision.side), box="superiority")

    def apply(self, game: Game, decision: Commitment, order: Auto) -> None:
        CommitFighters().apply(game, decision, Commit(natural_commitment(game, decision.side)))


@RULES.answer(Commitment, Done)
class CommitNone(Answer[Commitment, Done]):
    secret = True

    def apply(self, game: Game, decision: Commitment, order: Done) -> None:
        CommitFighters().apply(game, decision, Commit(()))


@RULES.step("open-commitments")
def open_commitments(game: Game, _: str) -> None:
    committed = game.get(AirForces).committed
    game.put(replace(game.get(AirForces), committed={}))
    game.unseal(_seal(game))
    for side in game.scenario.sides:
        flight = [plane for plane in in_box(game, side, "ready") if plane.id in committed.get(side, ())]
        send(game, flight, "superiority", "committed", "SR 22.6")


def unpaired(view: View, side: str) -> list[Plane]:
    paired = {id for pair in view.get(AirForces).pairs for id in pair}
    engaged = ENGAGED(view, None, in_box(view, side, "superiority"))
    return best_fighters(plane for plane in engaged if plane.id not in paired)


def opponents(view: View, side: str) -> list[Plane]:
    """Return every enemy's unpaired fighters, best first."""
    return best_fighters(plane for enemy in view.scenario.enemies(side) for plane in unpaired(view, enemy))


@RULES.step("air-combat")
def air_combat(game: Game, _: str) -> None:
    """The side with the AWACS advantage makes that many pairings, and then the sides take turns."""
    able = [side for side in game.scenario.sides if unpaired(game, side)]
    if len(able) > 1:
        able.sort(key=lambda side: (-game.track(AWACS, side), side != first_side(game)))
        beyond = len(game.get(AirForces).pairs) - max(1, game.track(AWACS, able[0]))
        game.push(Run("air-combat"))
        game.ask(Pairing(able[max(0, beyond + 1) % len(able)]))
    else:
        game.push(*(Duel(*pair) for pair in game.get(AirForces).pairs))
        game.put(replace(game.get(AirForces), pairs=()))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Duel(Step):
    tag = "duel"
    first: str
    second: str

    def run(self, game: Game) -> None:
        if all(id in planes(game) and planes(game)[id].box == "superiority" for id in (self.first, self.second)):
            fight(game, self.first, self.second)


def natural_pair(view: View, side: str) -> Pair:
    """The stronger side sets its best on the enemy's best. The weaker seeks out the enemy's worst."""
    own, theirs = unpaired(view, side), opponents(view, side)
    return Pair(own[0].id, theirs[0 if own[0].fighter_rank >= theirs[0].fighter_rank else -1].id)


@RULES.answer(Pairing, Pair)
class PairFighters(Answer[Pairing, Pair]):
    def check(self, view: View, decision: Pairing, order: Pair) -> None:
        for id, flight, whose in ((order.own, unpaired, "your"), (order.enemy, opponents, "their")):
            if id not in (free := [plane.id for plane in flight(view, decision.side)]):
                advice = f"Choose {listed(free, most=30)}."
                raise Illegal(f"{id[:40]} is not one of {whose} unpaired fighters", "SR 22.6", advice)

    def apply(self, game: Game, decision: Pairing, order: Pair) -> None:
        game.close(decision)
        forces = game.get(AirForces)
        game.put(replace(forces, pairs=(*forces.pairs, (order.own, order.enemy))))
        game.tell(Paired(order.own, order.enemy))

    def offer(self, view: View, decision: Pairing, draft: Draft, slot: str) -> Iterable[str]:
        return [plane.id for plane in (unpaired if slot == "own" else opponents)(view, decision.side)]


@RULES.answer(Pairing, Auto)
class PairNaturally(Answer[Pairing, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Pairing, order: Auto) -> None:
        PairFighters().apply(game, decision, natural_pair(game, decision.side))


def superiority(view: View, counts: dict[str, int]) -> AirSuperioritySet:
    leader = max(counts, key=counts.__getitem__)
    most, least = counts[leader], max(count for side, count in counts.items() if side != leader)
    reached = (level for level in LEVELS if most >= least * Fraction(view.const(AIR_RATIO[level]), 100))
    level = next(reached, None) if most else None
    return AirSuperioritySet(leader, level) if level else AirSuperioritySet("", "contested")


@RULES.step("air-level")
def air_level(game: Game, _: str) -> None:
    counts = {side: len(in_box(game, side, "superiority")) for side in game.scenario.sides}
    set_air_level(game, superiority(game, counts))


def set_air_level(game: Game, result: AirSuperioritySet) -> None:
    game.put(replace(game.get(Conditions), air_holder=result.side, air_level=result.level))
    game.tell(result)
    if not (side := result.side):
        return
    capped = side != game.allied and power_level(game) < 2 and game.track(AWACS, side) >= game.const(AWACS_IRAN)
    if ahead := next((enemy for enemy in game.scenario.enemies(side) if game.track(AWACS, enemy)), ""):
        game.add_to_track(AWACS, ahead, -1, f"enemy air {result.level}", "SR 22.6")
    elif not capped:
        game.add_to_track(AWACS, side, 1, f"air {result.level}", "SR 22.6")
