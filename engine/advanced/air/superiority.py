"""The fight for the air: placing fighters, pairing them, the level and AWACS (SR 22.6, GSR 13.9)."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from engine.advanced.air.fights.engaging import openings, unpaired
from engine.advanced.air.fights.rounds import three_rounds
from engine.advanced.air.fights.state import Fight, least_aware_first, pairs, set_pairs
from engine.advanced.air.forces import (
    Plane,
    best_fighters,
    change_planes,
    in_box,
    one_of_each,
    own_planes,
    planes,
    ready,
    require_fighter,
    send,
)
from engine.advanced.air.orders import Commit, Commitment, Pairing
from engine.advanced.air.state import AirForces
from engine.advanced.nations import power_level
from engine.advanced.state import AWACS
from engine.components.vocabulary import Constant, Constants
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, Trigger, allowed
from engine.core.state import Run
from engine.core.view import View
from engine.series.air.defense import ESCORTS_MOST
from engine.series.air.points import LEVELS
from engine.series.events import AirSuperioritySet
from engine.series.orders import Auto
from engine.series.sequence import first_side
from engine.series.state import Conditions

RULES = Rules(rank=100)
RULES.may_decline(Commitment)

AIR_RATIO = Constants("air-ratio-{}", ("advantage", "superiority", "supremacy"))
AWACS_SUPREMACY = Constant("awacs-supremacy")
AWACS_IRAN = Constant("awacs-iran")

# Fighters have been placed in the Air Superiority Box.
PLACED_ALOFT: Trigger[Sequence[Plane]] = Trigger()


def fighters(view: View, side: str) -> list[Plane]:
    """Return the fighters that could be committed, best first."""
    return best_fighters(plane for plane in ready(view, side) if allowed(require_fighter, view, plane))


def most_opposing(view: View, side: str) -> int:
    """Return the most fighters that any one enemy has committed, or could."""
    enemies = view.scenario.enemies(side)
    return max(len(in_box(view, enemy, "superiority") or fighters(view, enemy)) for enemy in enemies)


def natural_commitment(view: View, side: str) -> tuple[str, ...]:
    """Choose those that are better at air combat than at striking, up to what supremacy and escorts could need."""
    apt = [plane for plane in fighters(view, side) if plane.printed.air_combat >= plane.printed.strike + 2]
    supremacy = view.const(AIR_RATIO["supremacy"]) // 100
    enough = max(supremacy, 2 * most_opposing(view, side)) + view.const(ESCORTS_MOST)
    return tuple(plane.id for plane in apt[:enough])


@RULES.step("commit-fighters")
def commit_fighters(game: Game, _: str) -> None:
    """The sides place their fighters openly, and the one with the AWACS advantage last (SR 22.6.1)."""
    game.push(*(Run("place-fighters", side) for side in least_aware_first(game)))


@RULES.step("place-fighters")
def place_fighters(game: Game, side: str) -> None:
    game.ask(Commitment(side))


def place_aloft(game: Game, ids: Sequence[str], why: str = "committed openly") -> None:
    """Put fighters, all of one side, in the Air Superiority Box."""
    flight = [planes(game)[id] for id in ids]
    send(game, flight, "superiority", why, "SR 22.6.1")
    PLACED_ALOFT(game, flight)


@RULES.step("open-commitments")
def open_commitments(game: Game, _: str) -> None:
    """A game that was carried over in mid-commitment may hold a sealed choice, which is shown once all have chosen."""
    committed = game.get(AirForces).committed
    game.put(replace(game.get(AirForces), committed={}))
    game.unseal(f"the fighters for air superiority in turn {game.turn}")
    for ids in filter(None, committed.values()):
        place_aloft(game, ids, "committed in secret")


@RULES.answer(Commitment, Commit)
class CommitFighters(Answer[Commitment, Commit]):
    def check(self, view: View, decision: Commitment, order: Commit) -> None:
        for plane in own_planes(view, decision.side, order.aircraft, "ready"):
            require_fighter(view, plane)

    def suppose(self, game: Game, decision: Commitment, order: Commit) -> None:
        change_planes(game, order.aircraft, box="superiority")

    def apply(self, game: Game, decision: Commitment, order: Commit) -> None:
        game.close(decision)
        place_aloft(game, order.aircraft)

    def offer(self, view: View, decision: Commitment, draft: Draft, slot: str) -> Iterable[str]:
        return one_of_each(fighters(view, decision.side), draft.all("aircraft"))


@RULES.answer(Commitment, Auto)
class CommitNaturally(Answer[Commitment, Auto]):
    shortcut = True

    def suppose(self, game: Game, decision: Commitment, order: Auto) -> None:
        change_planes(game, natural_commitment(game, decision.side), box="superiority")

    def apply(self, game: Game, decision: Commitment, order: Auto) -> None:
        CommitFighters().apply(game, decision, Commit(natural_commitment(game, decision.side)))


def _chooser(view: View, sides: list[str]) -> str:
    """The side with the AWACS advantage chooses that many engagements to each other side's one, again and again."""
    leader, *others = sorted(sides, key=lambda side: (-view.track(AWACS, side), side != first_side(view)))
    turns = [leader] * max(1, view.track(AWACS, leader)) + others
    return turns[len(pairs(view)) % len(turns)]


@RULES.step("air-combat")
def air_combat(game: Game, _: str) -> None:
    """The sides choose engagements until only one has fighters left, which may join in or stay out (SR 22.6.2)."""
    aloft = {plane.id for plane in planes(game).values() if plane.box == "superiority"}
    set_pairs(game, (pair for pair in pairs(game) if aloft.issuperset(pair)))
    able = [side for side in game.scenario.sides if unpaired(game, side)]
    if len(able) > 1:
        game.push(Run("air-combat"))
        game.ask(Pairing(_chooser(game, able)))
    elif able and able[0] not in game.get(Fight).holding and openings(game, able[0]):
        game.push(Run("air-combat"))
        game.ask(Pairing(able[0], optional=True))
    elif pairs(game):
        game.push(Run("fight-for-the-air"))


@RULES.step("fight-for-the-air")
def fight_for_the_air(game: Game, _: str) -> None:
    """Each round is fought in every engagement before the next, so that a side breaks off from them all at once."""
    game.push(*three_rounds(reengaging=False), Run("end-air-fight"))


def superiority(view: View, survivors: dict[str, int]) -> AirSuperioritySet:
    """Compare the sides' fighters. A side with none counts as having one (SR 22.6)."""
    counts = {side: max(1, count) for side, count in survivors.items()}
    leader = max(counts, key=counts.__getitem__)
    ratio = Fraction(counts[leader], max(count for side, count in counts.items() if side != leader))
    level = next((level for level in LEVELS if 100 * ratio >= view.const(AIR_RATIO[level])), None)
    return AirSuperioritySet(leader, level) if level else AirSuperioritySet("", "contested")


@RULES.step("air-level")
def air_level(game: Game, _: str) -> None:
    counts = {side: len(in_box(game, side, "superiority")) for side in game.scenario.sides}
    set_air_level(game, superiority(game, counts))


def most_awacs(view: View, side: str) -> int:
    """Return the highest AWACS advantage that a side can have (GSR 13.9)."""
    unlimited = side == view.allied or power_level(view) >= 2
    return view.components.tracks[AWACS].most if unlimited else view.const(AWACS_IRAN)


def limit_awacs(game: Game) -> None:
    """Take away what a side can no longer have, when Russia or China has left it (GSR 13.9)."""
    for side in game.scenario.sides:
        if (excess := game.track(AWACS, side) - most_awacs(game, side)) > 0:
            game.add_to_track(AWACS, side, -excess, "no Russian or Chinese help", "GSR 13.9")


def set_air_level(game: Game, result: AirSuperioritySet) -> None:
    """Set the level, and move the AWACS marker toward the side that has one, through 0 if need be (SR 22.6.2)."""
    game.put(replace(game.get(Conditions), air_holder=result.side, air_level=result.level))
    game.tell(result)
    if not (side := result.side):
        return
    boxes = game.const(AWACS_SUPREMACY) if result.level == "supremacy" else 1
    for enemy in game.scenario.enemies(side):
        if lost := min(boxes, game.track(AWACS, enemy)):
            game.add_to_track(AWACS, enemy, -lost, f"enemy air {result.level}", "SR 22.6.2")
            boxes -= lost
    if (gained := min(boxes, most_awacs(game, side) - game.track(AWACS, side))) > 0:
        game.add_to_track(AWACS, side, gained, f"air {result.level}", "SR 22.6.2")
