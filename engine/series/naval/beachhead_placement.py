"""Placing a beachhead (SR 8.5.8.2), and taking it up or losing it (SR 8.5.8.2.1)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.components.vocabulary import Limits
from engine.core.choices import CAUTIONS, Caution
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import ELIMINATED, Step
from engine.core.view import View, with_units
from engine.series import limits
from engine.series.beachheads import (
    SpentBeachheads,
    beachheads,
    has_beachhead,
    place_beachhead,
    remove_beachhead,
    returned_beachheads,
    set_aside,
    spare_beachheads,
)
from engine.series.decisions import Combat, Foothold, Movement
from engine.series.ground.attack import BATTLE_STEPS
from engine.series.naval.shores import amphs, amphs_off, is_beach, shores
from engine.series.orders import Abandon, Beachhead, Sail
from engine.series.segments import COMBAT_BEGAN, COMBAT_ENDED, MOVEMENT_ENDED
from engine.series.state import MOVED, Battle
from engine.series.territory import controller, enemies_at, ground_units, in_play
from engine.series.weather import weather

RULES = Rules(rank=245)
RULES.may_decline(Foothold)
RULE = "SR 8.5.8.2"
REMOVAL = "SR 8.5.8.2.1"
OFFERED = Limits[str]("segment", "offered a beachhead at {}")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class OfferBeachhead(Step):
    """This follows an assault and its advance. If the marines got ashore, their side may place a beachhead."""

    tag = "offer-beachhead"
    side: str
    place: str
    marines: tuple[str, ...]

    def run(self, game: Game) -> None:
        landed = any(unit.id in self.marines for unit in game.at(self.place))
        wanting = self.place in game.board.hexes and self.place not in beachheads(game)
        if landed and wanting and spare_beachheads(game, self.side):
            game.ask(Foothold(self.side, self.place))


def require_spare(view: View, side: str) -> None:
    if not spare_beachheads(view, side):
        due = [turn for turn in view.get(SpentBeachheads).until.values() if turn > view.turn]
        advice = f"One comes back on turn {min(due)}." if due else ""
        raise Illegal("You have no beachhead left to place", RULE, advice)


@RULES.answer(Foothold, Beachhead)
class PlaceWhereOffered(Answer[Foothold, Beachhead]):
    def check(self, view: View, decision: Foothold, order: Beachhead) -> None:
        if order.at not in ("", decision.target):
            raise Illegal(f"The beachhead on offer goes at {view.name(decision.target)}", RULE)
        require_spare(view, decision.side)
        _require_no_beachhead(view, decision.target)

    def apply(self, game: Game, decision: Foothold, order: Beachhead) -> None:
        game.close(decision)
        place_beachhead(game, decision.side, decision.target)


def _require_no_beachhead(view: View, place: str) -> None:
    if place in beachheads(view):
        raise Illegal(f"There is already a beachhead at {view.name(place)}", RULE)


def _require_served_beach(view: View, side: str, place: str) -> None:
    if not place:
        raise Illegal("Say where the beachhead goes", RULE, f"As in '{Beachhead.example}'.")
    name = view.name(place)
    if place not in view.board.hexes or not is_beach(view, place):
        raise Illegal(f"{name} is not a hex with a beach", RULE)
    if not in_play(view, place):
        raise Illegal(f"{name} is outside this scenario's play area", view.scenario.rule)
    _require_no_beachhead(view, place)
    if enemies_at(view, place, side):
        raise Illegal(f"Enemy units hold {name}", RULE)
    if not amphs_off(view, side, place):
        raise Illegal(f"No AMPH of yours is in a sea hex next to {name}", RULE)
    require_spare(view, side)


def _require_held_beach(view: View, side: str, place: str) -> None:
    """Refuse a beach that can't take a beachhead in a combat segment, whichever side's that is."""
    _require_served_beach(view, side, place)
    if controller(view, place) != side:
        advice = "Elsewhere it takes an assault or, in a movement segment, a counter that has come back."
        raise Illegal(f"You do not control {view.name(place)}", RULE, advice)
    if not ground_units(view, place, side):
        raise Illegal(f"In a combat segment a beachhead needs a unit of yours at {view.name(place)}", RULE)


def _served_shores(view: View, side: str) -> list[str]:
    return list(dict.fromkeys(shore for ship in amphs(view, side) for shore in shores(view, ship)))


@RULES.answer(Combat, Beachhead)
class PlaceInCombat(Answer[Combat, Beachhead]):
    def check(self, view: View, decision: Combat, order: Beachhead) -> None:
        _require_held_beach(view, decision.side, order.at)

    def apply(self, game: Game, decision: Combat, order: Beachhead) -> None:
        self.spend(game, decision, order)

    def spend(self, game: Game, decision: Combat, order: Beachhead) -> None:
        place_beachhead(game, decision.side, order.at)

    def offer(self, view: View, decision: Combat, draft: Draft, slot: str) -> Iterable[str]:
        return _served_shores(view, decision.side)


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class OfferHeldBeaches(Step):
    """In the enemy's combat segment a side is asked once about each beach where it could place a beachhead."""

    tag = "offer-held-beaches"
    side: str

    def run(self, game: Game) -> None:
        for place in _served_shores(game, self.side):
            if not limits.used(game, OFFERED[place]) and allowed(_require_held_beach, game, self.side, place):
                limits.spend(game, OFFERED[place])
                game.push(self)
                game.ask(Foothold(self.side, place, landed=False))
                return


def _offers_to_the_enemy(view: View, attacker: str) -> list[Step]:
    sides = (side for side in view.scenario.sides if view.hostile(attacker, side))
    return [OfferHeldBeaches(side) for side in sides if _served_shores(view, side)]


@RULES.on(COMBAT_BEGAN)
def before_the_first_attack(game: Game, side: str) -> None:
    game.push(*_offers_to_the_enemy(game, side))


@RULES.on(BATTLE_STEPS)
def between_attacks(view: View, fought: Battle, steps: list[Step]) -> list[Step]:
    """A retreat may have brought units to a beach that was empty."""
    return [*steps, *_offers_to_the_enemy(view, fought.attacker.side)]


@RULES.answer(Movement, Beachhead)
class PlaceInMovement(Answer[Movement, Beachhead]):
    """A counter that has come back can go on any beach next to an AMPH (SR 8.5.8.2.1).

    It counts as having moved, which keeps sea transport away until the next segment.
    """

    def check(self, view: View, decision: Movement, order: Beachhead) -> None:
        _require_served_beach(view, decision.side, order.at)
        if not returned_beachheads(view, decision.side):
            reason = "Only a beachhead that was removed and has come back is placed in a movement segment"
            advice = "Place a new one after an assault, or in a combat segment on a beach that you control and occupy."
            raise Illegal(reason, REMOVAL, advice)

    def apply(self, game: Game, decision: Movement, order: Beachhead) -> None:
        self.spend(game, decision, order)

    def spend(self, game: Game, decision: Movement, order: Beachhead) -> None:
        place_beachhead(game, decision.side, order.at, returned=True)
        game.mark([beachheads(game)[order.at].id], MOVED)

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return _served_shores(view, decision.side)


@RULES.answer(Movement, Abandon)
class TakeUp(Answer[Movement, Abandon]):
    def check(self, view: View, decision: Movement, order: Abandon) -> None:
        if not has_beachhead(view, decision.side, order.at):
            raise Illegal(f"You have no beachhead at {view.name(order.at)}", REMOVAL)

    def apply(self, game: Game, decision: Movement, order: Abandon) -> None:
        self.spend(game, decision, order)

    def spend(self, game: Game, decision: Movement, order: Abandon) -> None:
        remove_beachhead(game, order.at, "it was given up")

    def offer(self, view: View, decision: Movement, draft: Draft, slot: str) -> Iterable[str]:
        return beachheads(view)


def unattended(view: View, side: str) -> list[str]:
    """Return the hexes of the beachheads that the side would lose if its movement segment ended now."""
    if weather(view) == "storm":
        return []
    return [
        at for at, beachhead in beachheads(view).items() if beachhead.side == side and not amphs_off(view, side, at)
    ]


def threatened(view: View, side: str, place: str) -> bool:
    """Return whether enemy units are next to a beach."""
    return any(enemies_at(view, hex, side) for hex in view.board.neighbours(place))


@RULES.on(MOVEMENT_ENDED)
def lose_those_without_a_ship(game: Game, side: str) -> None:
    for place in unattended(game, side):
        remove_beachhead(game, place, "no AMPH lies next to it")


@RULES.on(MOVEMENT_ENDED)
@RULES.on(COMBAT_ENDED)
def set_aside_the_eliminated(game: Game, _: str) -> None:
    """One that was taken as a step loss comes back like any other."""
    for unit in game.at(ELIMINATED):
        if unit.counter.beachhead:
            set_aside(game, unit.id)


@RULES.on(CAUTIONS)
def leaving_a_beachhead(view: View, order: Order) -> Iterator[Caution]:
    if not isinstance(order, Sail) or not beachheads(view):
        return
    ships = view.pick(order.units)
    after = with_units(view, (replace(ship, at=order.to) for ship in ships))
    for place in unattended(after, ships[0].side):
        if place not in unattended(view, ships[0].side):
            brief = f"It leaves the beachhead at {view.name(place)} without an AMPH."
            text = f"{brief} Unless another comes, the beachhead is lost when this segment ends ({REMOVAL})."
            yield Caution(text, brief, "loses a beachhead")
