"""Deliberate damage, at the start of the Hex Control Step (SR 27.2.1, GSR 2.7)."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.advanced.damage.hits import harm
from engine.advanced.damage.orders import Demolish, Demolition
from engine.advanced.targets import INSTALLATIONS, Target, installations, known, level, stands, target_id
from engine.components.vocabulary import Constant, Constants, Limits
from engine.core.dice import Modifier
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Rules, allowed
from engine.core.state import Run, Step
from engine.core.view import View
from engine.iran.state import Missiles
from engine.series import limits
from engine.series.clearing import CLEARED, take_control
from engine.series.events import Tested
from engine.series.rolls import effective, modifier
from engine.series.territory import DESTROYED, Presence, claimant, enemies_at, enemy_held, ground_units

RULES = Rules(rank=156)
RULES.may_decline(Demolition)
RULE = "SR 27.2.1"
OUTCOMES = ("no effect", "Strike 1", "Strike 2", "it is destroyed")

DEMOLITION_ROLL = Constants("demolition-{}", ("destroyed", "strike-2", "strike-1"))
DEMOLITION_FRIEND = Constants("demolition-{}", ("division", "brigade", "hq"))
DEMOLITION_ENEMY = Constant("demolition-enemy")
DEMOLITION_THREAT = Constant("demolition-threat")
DEMOLISHED = Limits[str]("phase", "demolished {}")


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class TakeControl(Step):
    """A place that has been cleared changes hands with the rest, after its owner's chance to wreck it."""

    tag = "take-control"
    side: str
    place: str

    def run(self, game: Game) -> None:
        take_control(game, Presence(self.side, self.place))


@RULES.on(CLEARED)
def control_waits(game: Game, cleared: Presence) -> None:
    titles = [step.title for step in game.agenda]
    if "deliberate-damage" in titles:
        game.agenda.insert(titles.index("deliberate-damage"), TakeControl(cleared.side, cleared.place))
    else:
        take_control(game, cleared)


def require_threatened(view: View, side: str, target: Target) -> None:
    marker = target.kind == "ssm" and stands(view, target)  # GSR 5.5.3
    if not (marker or target.kind in INSTALLATIONS) or target.side != side:
        raise Illegal(f"That is not an installation or airfield that you control: {target.name}", RULE)
    if level(view, target.id) >= DESTROYED or limits.used(view, DEMOLISHED[target.id]):
        raise Illegal(f"That is destroyed, or has had its roll this turn: {target.name}", RULE)
    most = view.const(DEMOLITION_THREAT)
    if enemy_held(view, side).isdisjoint(view.board.within(target.place, most)):
        raise Illegal(f"No enemy unit is within {most} hexes of {target.name}", RULE)


def threatened(view: View, side: str) -> list[Target]:
    """Return what the side may try to wreck."""
    markers = (target_id(hex, "ssm") for hex in view.get(Missiles).sites)
    sites = (known(view, id) for id in (*installations(view.components), *markers))
    return [site for site in sites if allowed(require_threatened, view, side, site)]


@RULES.step("deliberate-damage")
def deliberate_damage(game: Game, _: str) -> None:
    cleared = {step.place for step in game.agenda if isinstance(step, TakeControl)}
    decisions = []
    for side in game.scenario.sides:
        if places := sorted({site.place for site in threatened(game, side)}):
            falling = tuple(place for place in places if place in cleared or claimant(game, place) != side)
            decisions.append(Demolition(side, falling))
    if decisions:
        game.push(Run("collateral-damage"))  # Nothing is rolled for, but helicopters may have lost their base.
        game.ask(*decisions)


def demolition_modifiers(view: View, target: Target) -> tuple[Modifier, ...]:
    """Everyone on an island is in and next to its facility (GSR 2.7)."""
    board = view.board
    side = target.side
    place = target.place
    sizes = {unit.counter.size for at in board.within(place, 1) for unit in ground_units(view, at, side)}
    hqs = (unit for unit in view.forces(side) if unit.counter.kind == "hq")
    directed = any(place in board.within(hq.at, hq.face.range) for hq in hqs)
    return effective(
        modifier(view, DEMOLITION_FRIEND["division"], "a division in or next to it", RULE, "division" in sizes),
        modifier(view, DEMOLITION_FRIEND["brigade"], "a brigade in or next to it", RULE, "brigade" in sizes),
        modifier(view, DEMOLITION_FRIEND["hq"], "an HQ in range", RULE, directed),
        modifier(view, DEMOLITION_ENEMY, "the enemy is in the hex", RULE, bool(enemies_at(view, place, side))),
    )


def demolition_result(view: View, total: int) -> int:
    return sum(total <= view.const(DEMOLITION_ROLL[result]) for result in ("destroyed", "strike-2", "strike-1"))


@RULES.answer(Demolition, Demolish)
class DeliberateDamage(Answer[Demolition, Demolish]):
    def check(self, view: View, decision: Demolition, order: Demolish) -> None:
        require_threatened(view, decision.side, known(view, order.target))

    def spend(self, game: Game, decision: Demolition, order: Demolish) -> None:
        limits.spend(game, DEMOLISHED[order.target])

    def apply(self, game: Game, decision: Demolition, order: Demolish) -> None:
        target = known(game, order.target)
        self.spend(game, decision, order)
        roll = game.roll(demolition_modifiers(game, target))
        result = demolition_result(game, roll.total)
        most = game.const(DEMOLITION_ROLL["strike-1"])
        game.tell(Tested(f"Demolition of {target.name}", roll, most, OUTCOMES[result], RULE))
        harm(game, decision.side, target, result, "deliberate damage", RULE, scores=False)

    def offer(self, view: View, decision: Demolition, draft: Draft, slot: str) -> Iterable[str]:
        return [site.id for site in threatened(view, decision.side)]
