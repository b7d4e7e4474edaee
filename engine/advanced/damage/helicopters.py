"""Helicopters that leave a runway at Strike 2, a destroyed one or a sunken ship (SR 27.5, 27.7.1, 27.7.4.5)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from math import inf

from engine.advanced.air.posts import Post, Posted, grounded_in_its_box, open_posts, post_of, require_post, set_post
from engine.advanced.damage.orders import Displaced
from engine.advanced.targets import level, runways_in
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Done, Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.series.air.flights import flight_length, runways
from engine.series.air.helicopters import bases, require_berths, require_rebasing_reach
from engine.series.casualties import eliminate
from engine.series.orders import Fly
from engine.series.state import FLOWN, FLOWN_TWICE
from engine.series.territory import DESTROYED, MAY_ENTER, Visit, relocate, working

RULES = Rules(rank=192)
RULE = "SR 27.7.4.5"


def _end_its_missions(game: Game, id: str) -> None:
    """It flies no more in this turn. A base lost before the game, or at a turn's end, costs none of the next."""
    if game.turn and game.phase != "Reorganization":
        game.mark([id], FLOWN, FLOWN_TWICE)


def _require_open(view: View, unit: Unit, to: str) -> None:
    if to == unit.at or to in view.units or (to in view.board.boxes and not working(view, to, "air")):
        raise Illegal(f"{view.name(to)} is no new base", RULE)
    MAY_ENTER(view, Visit(unit, to))
    require_berths(view, to, [unit])
    require_rebasing_reach(view, unit, to)


def new_bases(view: View, decision: Displaced) -> list[str]:
    """Return where the helicopter can go, the nearest first.

    From a base that is destroyed, that is only the nearest with room, or the nearest runway with room.
    """
    unit = replace(view.units[decision.unit], at=decision.start)

    def distance(base: str) -> float:
        length = flight_length(view, decision.start, base)
        return inf if length is None else length

    def nearest(places: list[str]) -> list[str]:
        return [place for place in places if distance(place) == distance(places[0])]

    found = sorted((base for base in bases(view, unit.side) if allowed(_require_open, view, unit, base)), key=distance)
    if not decision.destroyed:
        return found
    strips = [base for base in found if base in runways(view, unit.side) and working(view, base, "air")]
    return list(dict.fromkeys((*nearest(found), *nearest(strips))))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Rehouse(Step):
    """A helicopter's base at `start` has just been given Strike 2, or been `destroyed`.

    In a box it takes another runway if there is one, and a Holding Box has its nominal airbase besides (GSR 6.2.1).
    """

    tag = "rehouse"
    unit: str
    start: str
    destroyed: bool

    def run(self, game: Game) -> None:
        unit = game.units[self.unit]
        if not unit.in_play:
            return
        holding = game.board.kind(self.start) == "holding"
        levels = [level(game, site.id) for site in runways_in(game, self.start)]
        homeless = self.destroyed and not holding and min(levels, default=DESTROYED) >= DESTROYED
        decision = Displaced(unit.side, unit.id, self.start, homeless)
        if self.destroyed:
            _end_its_missions(game, unit.id)
            if runway := post_of(game, unit):
                set_post(game, unit.id, runway)
        if holding and unit.at != self.start:
            relocate(game, [unit.id], (unit.at, self.start), "rebase", "its ship is lost", "SR 27.5")
        elif homeless and not new_bases(game, decision):
            eliminate(game, unit.id, "no base in reach", "SR 27.7.1")
        elif homeless or min(levels) >= 2 or grounded_in_its_box(game, unit):
            game.ask(decision)


@RULES.answer(Displaced, Fly)
class FlyOff(Answer[Displaced, Fly]):
    """It goes at once, whatever it has flown this turn, and then flies no more."""

    def check(self, view: View, decision: Displaced, order: Fly) -> None:
        if order.units != (decision.unit,) or order.escort or order.form:
            raise Illegal(f"Name only {view.name(decision.unit)} and its new base", RULE)
        if order.to not in (choices := new_bases(view, decision)):
            which = "the nearest base with room, or the nearest runway" if decision.destroyed else "a base with room"
            advice = f"Choose {listed(choices)}." if choices else ""
            raise Illegal(f"{view.name(decision.unit)} goes to {which}, within its reach", RULE, advice)

    def apply(self, game: Game, decision: Displaced, order: Fly) -> None:
        game.close(decision)
        _end_its_missions(game, decision.unit)
        relocate(game, order.units, (decision.start, order.to), "rebase", "its base is out of use", "SR 27.7.1")

    def offer(self, view: View, decision: Displaced, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "units":
            return [decision.unit]
        return new_bases(view, decision) if slot == "to" else ()


@RULES.answer(Displaced, Post)
class ChangeRunway(Answer[Displaced, Post]):
    def check(self, view: View, decision: Displaced, order: Post) -> None:
        if order.unit != decision.unit:
            raise Illegal(f"This is about {view.name(decision.unit)}", RULE)
        require_post(view, view.units[order.unit], order.runway)

    def apply(self, game: Game, decision: Displaced, order: Post) -> None:
        game.close(decision)
        _end_its_missions(game, decision.unit)
        set_post(game, order.unit, order.runway)
        game.tell(Posted(order.unit, order.runway))

    def offer(self, view: View, decision: Displaced, draft: Draft, slot: str) -> Iterable[str]:
        return open_posts(view, view.units[decision.unit]) if slot == "runway" else [decision.unit]


@RULES.answer(Displaced, Done)
class StayGrounded(Answer[Displaced, Done]):
    def check(self, view: View, decision: Displaced, order: Done) -> None:
        if decision.destroyed:
            raise Illegal(f"{view.name(decision.unit)} has lost its base, and must rebase", "SR 27.7.1", "Use 'fly'.")

    def apply(self, game: Game, decision: Displaced, order: Done) -> None:
        game.close(decision)
