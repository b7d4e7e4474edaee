"""Placing a beachhead (SR 8.5.8.2), and taking it up or losing it (SR 8.5.8.2.1)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from engine.core.choices import CAUTIONS, Caution
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft, Order
from engine.core.ruleset import Answer, Rules
from engine.core.state import ELIMINATED, Decision, Step
from engine.core.view import View, with_units
from engine.series.beachheads import (
    SpentBeachheads,
    beachheads,
    has_beachhead,
    place_beachhead,
    remove_beachhead,
    set_aside,
    spare_beachheads,
)
from engine.series.decisions import Combat, Foothold, Movement
from engine.series.naval.shores import amphs, amphs_off, is_beach, shores
from engine.series.orders import Abandon, Beachhead, Sail
from engine.series.segments import COMBAT_ENDED, MOVEMENT_ENDED
from engine.series.state import MOVED
from engine.series.territory import controller, enemies_at, ground_units
from engine.series.weather import weather

RULES = Rules(rank=245)
RULES.may_decline(Foothold)
RULE = "SR 8.5.8.2"
REMOVAL = "SR 8.5.8.2.1"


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
class PlaceAfterAssault(Answer[Foothold, Beachhead]):
    def check(self, view: View, decision: Foothold, order: Beachhead) -> None:
        if order.at not in ("", decision.target):
            raise Illegal(f"This beachhead goes where the marines landed, at {view.name(decision.target)}", RULE)
        require_spare(view, decision.side)
        _require_no_beachhead(view, decision.target)

    def apply(self, game: Game, decision: Foothold, order: Beachhead) -> None:
        game.close(decision)
        place_beachhead(game, decision.side, decision.target)


def _require_no_beachhead(view: View, place: str) -> None:
    if place in beachheads(view):
        raise Illegal(f"There is already a beachhead at {view.name(place)}", RULE)


class PlaceOnFriendlyBeach(Answer[Decision, Beachhead]):
    def check(self, view: View, decision: Decision, order: Beachhead) -> None:
        side = decision.side
        if not order.at:
            raise Illegal("Say where the beachhead goes", RULE, f"As in '{Beachhead.example}'.")
        name = view.name(order.at)
        if order.at not in view.board.hexes or not is_beach(view, order.at):
            raise Illegal(f"{name} is not a hex with a beach", RULE)
        _require_no_beachhead(view, order.at)
        if controller(view, order.at) != side or enemies_at(view, order.at, side):
            raise Illegal(f"You do not control {name}", RULE, "Elsewhere a beachhead comes only with an assault.")
        if not amphs_off(view, side, order.at):
            raise Illegal(f"No AMPH of yours is in a sea hex next to {name}", RULE)
        require_spare(view, side)

    def apply(self, game: Game, decision: Decision, order: Beachhead) -> None:
        self.spend(game, decision, order)

    def spend(self, game: Game, decision: Decision, order: Beachhead) -> None:
        place_beachhead(game, decision.side, order.at)

    def offer(self, view: View, decision: Decision, draft: Draft, slot: str) -> Iterable[str]:
        return dict.fromkeys(shore for ship in amphs(view, decision.side) for shore in shores(view, ship))


@RULES.answer(Combat, Beachhead)
class PlaceInCombat(PlaceOnFriendlyBeach):
    def check(self, view: View, decision: Decision, order: Beachhead) -> None:
        super().check(view, decision, order)
        if not ground_units(view, order.at, decision.side):
            raise Illegal(f"In a combat segment a beachhead needs a unit of yours at {view.name(order.at)}", RULE)


@RULES.answer(Movement, Beachhead)
class PlaceInMovement(PlaceOnFriendlyBeach):
    """A new beachhead counts as having moved, which keeps sea transport away until the next segment."""

    # The side is not called to a segment for this alone.
    shortcut = True

    def spend(self, game: Game, decision: Decision, order: Beachhead) -> None:
        super().spend(game, decision, order)
        game.mark([beachheads(game)[order.at].id], MOVED)


@RULES.answer(Movement, Abandon)
class TakeUp(Answer[Movement, Abandon]):
    # The side is not called to a segment for this alone.
    shortcut = True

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
