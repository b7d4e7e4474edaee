"""Choosing which air units are grounded, or lose a step on the ground (SR 22.6.1, 27.7.4.4)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from engine.advanced.air.forces import Plane, based_at, damage_plane, planes, require_among, send
from engine.advanced.air.orders import Pick, Picking
from engine.components.vocabulary import Limits
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules
from engine.core.state import Step
from engine.core.view import View
from engine.series import limits
from engine.series.orders import Auto

RULES = Rules(rank=80)

HIT_ON_THE_GROUND = Limits[str]("phase", "{} hit on the ground")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class PickAircraft(Step):
    """`side` chooses from those of a Basing Box: the ready ones to be grounded, or any to lose a step."""

    tag = "pick-aircraft"
    side: str
    base: str
    count: int
    fate: Literal["ground", "damage", "abort"]
    why: str
    rule: str

    def run(self, game: Game) -> None:
        flight = based_at(game, self.base)
        if self.fate == "damage":
            # An air unit loses one step a phase at most (SR 27.7.4.4).
            ids = tuple(plane.id for plane in flight if not limits.used(game, HIT_ON_THE_GROUND[plane.id]))
        else:
            ids = tuple(plane.id for plane in flight if plane.box == "ready")
        decision = Picking(self.side, ids, self.count, self.fate, self.why, self.rule)
        if self.count >= len(ids):
            _suffer(game, decision, ids)
        elif self.count:
            game.ask(decision)


def _suffer(game: Game, decision: Picking, ids: Sequence[str]) -> None:
    if decision.fate != "damage":
        flight = [planes(game)[id] for id in ids]
        send(game, flight, "flown" if decision.fate == "ground" else "aborted", decision.why, decision.rule)
    else:
        for id in ids:
            limits.spend(game, HIT_ON_THE_GROUND[id])
            damage_plane(game, id, decision.why, decision.rule)


def _worth(plane: Plane) -> int:
    return plane.ratings.air_combat + plane.ratings.strike + 3 * plane.has("stealth") - plane.pilot


def natural_picks(view: View, decision: Picking) -> tuple[str, ...]:
    """Pick one's own least useful that will survive, or the enemy's most useful and first any that will not."""
    flight = [planes(view)[id] for id in decision.aircraft]
    hurts = decision.fate == "damage"
    ranked = sorted(flight, key=lambda plane: (hurts and plane.steps == 1, _worth(plane)))
    return tuple(plane.id for plane in (ranked if flight[0].side == decision.side else ranked[::-1]))[: decision.count]


@RULES.answer(Picking, Pick)
class Choose(Answer[Picking, Pick]):
    def check(self, view: View, decision: Picking, order: Pick) -> None:
        advice = f"Choose {decision.count} from {listed(decision.aircraft, 'and', most=30)}."
        require_among(order.aircraft, decision.aircraft, "be picked", decision.rule, advice)
        if len(order.aircraft) > decision.count:
            raise Illegal("That is more air units than you have to pick", decision.rule, advice)

    def apply(self, game: Game, decision: Picking, order: Pick) -> None:
        game.close(decision)
        _suffer(game, decision, order.aircraft)
        if owed := decision.count - len(order.aircraft):
            rest = tuple(id for id in decision.aircraft if id not in order.aircraft)
            game.ask(replace(decision, aircraft=rest, count=owed))

    def offer(self, view: View, decision: Picking, draft: Draft, slot: str) -> Iterable[str]:
        return natural_picks(view, replace(decision, count=len(decision.aircraft)))


@RULES.answer(Picking, Auto)
class ChooseNaturally(Answer[Picking, Auto]):
    shortcut = True

    def apply(self, game: Game, decision: Picking, order: Auto) -> None:
        Choose().apply(game, decision, Pick(natural_picks(game, decision)))
