"""SR 29.2.2: fighters go up in pairs that neither side sees beforehand, and the AWACS side then makes changes."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from random import Random

from engine.advanced.air.advice import HOPELESS
from engine.advanced.air.combat import rating
from engine.advanced.air.fights.engaging import engage
from engine.advanced.air.fights.state import engagements, opponents_of, pairs, set_pairs
from engine.advanced.air.forces import best_fighters, box_after_flying, in_box, one_of_each, own_planes, planes, send
from engine.advanced.air.orders import OWN, Commit, Commitment
from engine.advanced.air.state import AirForces
from engine.advanced.air.superiority import (
    CommitFighters,
    CommitNaturally,
    fight_for_the_air,
    fighters,
    natural_commitment,
    place_aloft,
)
from engine.advanced.events import ChoiceNoted
from engine.advanced.state import AWACS
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Done, Draft, Order, Slot
from engine.core.ruleset import Answer
from engine.core.state import Corner, Decision, Run, Seals
from engine.core.view import View
from engine.options.air.common import AirNoted
from engine.options.common import two_air_forces
from engine.players.advice import advises, computer_order
from engine.players.doctrine.consulting import Reply, answers
from engine.players.doctrine.instructions import Doctrine
from engine.series.orders import Auto

OPTION = Option(
    "sr-29.2.2",
    "Hidden air superiority",
    "Fighters are chosen in secret and paired blind. The side with the AWACS advantage then makes some changes.",
    two_air_forces,
    group="air-war",
    excludes=("ss4-4.5.3.1", "ss4-4.5.3.2"),
)
RULE = "SR 29.2.2"
SEAL = "the fighters for air superiority in turn"


@dataclass(frozen=True, slots=True)
class Assignments(Corner):
    """The sides that are `finished` will name no more fighters. Those that they have named are in `AirForces`."""

    tag = "hidden-assignments"
    finished: tuple[str, ...] = ()

    def seen_by(self, side: str | None) -> "Assignments":
        return Assignments(tuple(each for each in self.finished if each == side))


@dataclass(frozen=True, slots=True)
class Redirecting(Decision):
    """The side has this many `changes` left to make to the engagements. It answers with `swap`, `avoid` or `done`."""

    tag = "redirecting"
    changes: int


@dataclass(frozen=True, slots=True)
class SendNext(Order):
    tag = "field"
    summary = "Send one fighter up in secret, and choose again when you have seen its opponent (SR 29.2.2)"
    example = "field F-22/1"
    grammar = (OWN,)
    own: str


@dataclass(frozen=True, slots=True)
class Swap(Order):
    tag = "swap"
    summary = "Have two fighters of one side change places in the Air Superiority Box (SR 29.2.2)"
    example = "swap F-22/1 with F-16/1"
    grammar = (Slot("first", "aircraft", "a fighter"), Slot("second", "aircraft", "the other", ("with", "for")))
    first: str
    second: str


@dataclass(frozen=True, slots=True)
class Avoid(Order):
    tag = "avoid"
    summary = "Take a fighter out of its engagement, to the Flown Box (SR 29.2.2)"
    example = "avoid F-16/1"
    grammar = (OWN,)
    own: str


OPTION.rules.may_decline(Redirecting)


def _set_queue(game: Game, side: str, ids: tuple[str, ...]) -> None:
    forces = game.get(AirForces)
    queues = {**forces.committed, side: ids}
    game.put(replace(forces, committed={owner: queue for owner, queue in queues.items() if queue}))


def _choose(game: Game, decision: Commitment, ids: tuple[str, ...], *, last: bool) -> None:
    side = decision.side
    game.close(decision)
    _set_queue(game, side, ids)
    finished = game.get(Assignments).finished
    game.put(Assignments((*finished, side) if last else finished))
    game.tell(ChoiceNoted(f"You commit {listed(ids, 'and', most=60) or 'no fighters'}"), only=[side])
    earlier = sum(seal.side == side and seal.what.startswith(SEAL) for seal in game.get(Seals).seals)
    game.seal(side, f"{SEAL} {game.turn}{f', choice {earlier + 1}' if earlier else ''}", " ".join(ids) or "none")


@OPTION.rules.answer(Commitment, Commit)
class CommitInOrder(CommitFighters):
    """The fighters go up one by one, in the order given, and are the side's last."""

    secret = True

    def apply(self, game: Game, decision: Commitment, order: Commit) -> None:
        _choose(game, decision, order.aircraft, last=True)


@OPTION.rules.answer(Commitment, Auto)
class CommitBestFirst(CommitNaturally):
    secret = True

    def apply(self, game: Game, decision: Commitment, order: Auto) -> None:
        _choose(game, decision, natural_commitment(game, decision.side), last=True)


@OPTION.rules.answer(Commitment, Done)
class CommitNoMore(Answer[Commitment, Done]):
    secret = True

    def apply(self, game: Game, decision: Commitment, order: Done) -> None:
        _choose(game, decision, (), last=True)


@OPTION.rules.answer(Commitment, SendNext)
class CommitOne(Answer[Commitment, SendNext]):
    secret = True

    def check(self, view: View, decision: Commitment, order: SendNext) -> None:
        CommitFighters().check(view, decision, Commit((order.own,)))

    def apply(self, game: Game, decision: Commitment, order: SendNext) -> None:
        _choose(game, decision, (order.own,), last=False)

    def offer(self, view: View, decision: Commitment, draft: Draft, slot: str) -> Iterable[str]:
        return one_of_each(fighters(view, decision.side))


@OPTION.rules.step("commit-fighters")
def pair_blind(game: Game, _: str) -> None:
    """Ask each side that has no next fighter, and then show both sides' next. They engage each other."""
    queues = game.get(AirForces).committed
    finished = game.get(Assignments).finished
    if undecided := [side for side in game.scenario.sides if side not in queues and side not in finished]:
        game.push(Run("fighters-chosen"), Run("commit-fighters"))
        game.ask(*(Commitment(side) for side in undecided))
    elif queues:
        game.push(Run("commit-fighters"))
        sides = [side for side in game.scenario.sides if side in queues]
        # When one side has no more, the rest of the other's go up together.
        going = {side: queues[side][:1] if len(sides) > 1 else queues[side] for side in sides}
        for side, ids in going.items():
            _set_queue(game, side, queues[side][len(ids) :])
            place_aloft(game, ids, "committed in secret")
        if len(sides) > 1:
            # Of three, each side in its turn is left over, and is paired openly afterwards.
            next_up = [ids[0] for ids in going.values()] * 2
            first = len(pairs(game)) % len(sides) if len(sides) > 2 else 0
            engage(game, next_up[first], next_up[first + 1])
    else:
        game.put(Assignments())
        for what in dict.fromkeys(seal.what for seal in game.get(Seals).seals if seal.what.startswith(SEAL)):
            game.unseal(what)


@OPTION.rules.step("fighters-chosen")
def fighters_chosen(game: Game, _: str) -> None:
    """A side whose decision an umpire has passed over names no more."""
    silent = (side for side in game.scenario.sides if side not in game.get(AirForces).committed)
    game.put(Assignments(tuple(dict.fromkeys((*game.get(Assignments).finished, *silent)))))


@OPTION.rules.step("fight-for-the-air")
def change_engagements(game: Game, _: str) -> None:
    fight_for_the_air(game, "")
    for side in game.scenario.sides:
        if changes := game.track(AWACS, side):
            game.ask(Redirecting(side, changes))


def _changed(game: Game, decision: Redirecting) -> None:
    game.close(decision)
    if decision.changes > 1:
        game.ask(replace(decision, changes=decision.changes - 1))


@OPTION.rules.answer(Redirecting, Swap)
class ChangePlaces(Answer[Redirecting, Swap]):
    def check(self, view: View, decision: Redirecting, order: Swap) -> None:
        ids = (order.first, order.second)
        for id in ids:
            if id not in planes(view) or planes(view)[id].box != "superiority":
                raise Illegal(f"{id[:40]} is not in the Air Superiority Box", RULE)
        if planes(view)[order.first].side != planes(view)[order.second].side:
            raise Illegal("Only two fighters of one side can change places", RULE)
        if opponents_of(view, order.first) == opponents_of(view, order.second):
            raise Illegal("That would change no engagement", RULE)

    def apply(self, game: Game, decision: Redirecting, order: Swap) -> None:
        other = {order.first: order.second, order.second: order.first}
        set_pairs(game, [(other.get(first, first), other.get(second, second)) for first, second in pairs(game)])
        game.tell(AirNoted(f"{order.first} and {order.second} change places", RULE))
        _changed(game, decision)

    def offer(self, view: View, decision: Redirecting, draft: Draft, slot: str) -> Iterable[str]:
        sides = sorted(view.scenario.sides, key=lambda side: side != decision.side)
        return [plane.id for side in sides for plane in in_box(view, side, "superiority")]


@OPTION.rules.answer(Redirecting, Avoid)
class StayAway(Answer[Redirecting, Avoid]):
    def check(self, view: View, decision: Redirecting, order: Avoid) -> None:
        own_planes(view, decision.side, [order.own], "superiority")
        if not opponents_of(view, order.own):
            raise Illegal(f"{order.own} is in no engagement", RULE)

    def apply(self, game: Game, decision: Redirecting, order: Avoid) -> None:
        plane = planes(game)[order.own]
        set_pairs(game, [pair for pair in pairs(game) if plane.id not in pair])
        send(game, [plane], box_after_flying(plane), "avoiding its engagement", RULE)
        _changed(game, decision)

    def offer(self, view: View, decision: Redirecting, draft: Draft, slot: str) -> Iterable[str]:
        return [id for ids in engagements(view) for id in ids if planes(view)[id].side == decision.side]


@advises(Redirecting)
def advice(view: View, decision: Redirecting, rng: Random) -> Iterator[Order]:
    """Put a better fighter that is free in the place of one that is outrated. One that has no hope stays away."""
    own = best_fighters(in_box(view, decision.side, "superiority"))
    spare = next((plane for plane in own if not opponents_of(view, plane.id)), None)
    behind = {
        plane.id: max(rating(view, enemy) for enemy in enemies) - rating(view, plane.id)
        for plane in own
        if (enemies := opponents_of(view, plane.id))
    }
    for id in sorted(behind, key=behind.__getitem__, reverse=True):
        if behind[id] > 0 and spare and rating(view, spare.id) > rating(view, id):
            yield Swap(id, spare.id)
        elif behind[id] >= HOPELESS:
            yield Avoid(id)


@answers(Redirecting, "pairings")
def doctrine(view: View, decision: Redirecting, _: Doctrine) -> Reply:
    order = computer_order(view, Random(0))
    return order, "no change would help" if order == Done() else "that fighter is outrated"
