"""Whom a nuclear attack has hit once its collateral damage is known, and the end of the world (GSR 14.3.10)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.advanced.air.forces import planes
from engine.advanced.damage.collateral import NUCLEAR_COLLATERAL
from engine.advanced.nations import POWERS, power_level
from engine.advanced.nuclear.attacks import PLACED_FIRST, RESOLVED, Resolution, Salvo
from engine.advanced.nuclear.events import Warhead
from engine.advanced.nuclear.orders import Nuke
from engine.advanced.state import Nuclear
from engine.advanced.targets import Target
from engine.core.choices import STAKES, owed
from engine.core.game import Game
from engine.core.orders import Order
from engine.core.ruleset import Rules
from engine.core.state import Corner, Step
from engine.core.view import View
from engine.series import limits
from engine.series.rolls import roll_at_most
from engine.series.state import ALLIED

RULES = Rules(rank=265)
RULE = "GSR 14.3.10"
OUTCOMES = ("global thermonuclear war", "the world goes on")
# The Intervention Level from which Russia or China may answer.
ARMED_FROM = 2


@dataclass(frozen=True, slots=True)
class Suspense(Corner):
    """This holds the markers whose roll for escalation waits for their collateral damage."""

    tag = "suspense"
    warheads: tuple[Warhead, ...] = ()


def end_the_world(game: Game, side: str, most: int, rule: str) -> None:
    """Roll for it. The side that rolls is the one to lose."""
    if not game.outcome and roll_at_most(game, most, "Escalation", OUTCOMES, rule):
        game.end(game.enemy(side), "global thermonuclear war, lost by the side whose marker began it", rule)


def to_blame(view: View, side: str) -> str:
    """Return who rolls for a side's marker. By the errata, that is whoever placed the phase's first."""
    return next((each for each in view.scenario.sides if limits.used(view, PLACED_FIRST[each])), side)


def _escalate(game: Game, side: str, hurt: set[str]) -> None:
    """An Allied launch can be mistaken for a first strike even if the weapon fails."""
    if not hurt.isdisjoint(POWERS):
        end_the_world(game, to_blame(game, side), len(game.get(Nuclear).markers) + len(game.get(Salvo).placed), RULE)
    elif side == ALLIED:
        end_the_world(game, to_blame(game, side), 0, RULE)


@RULES.on(RESOLVED)
def after_the_blast(game: Game, resolution: Resolution) -> None:
    warhead, hurt, collateral = resolution
    if power_level(game) < ARMED_FROM:
        return
    if collateral and hurt.isdisjoint(POWERS):
        game.put(Suspense((*game.get(Suspense).warheads, warhead)))
    else:
        _escalate(game, warhead.side, hurt)


def _strengths(view: View) -> dict[str, int]:
    """Return the steps that each nation has in air units and helicopters."""
    nations = view.components.nations
    steps = dict.fromkeys((nation.pool for nation in nations.values()), 0)
    for plane in planes(view).values():
        steps[nations[plane.counter.nation].pool] += plane.steps
    for helicopter in (unit for unit in view.units.values() if unit.counter.helicopter):
        steps[nations[helicopter.counter.nation].pool] += helicopter.steps
    return steps


@RULES.on(NUCLEAR_COLLATERAL)
def count_before(game: Game, runway: Target) -> None:
    game.push(Reckoning(runway.place, _strengths(game)))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Reckoning(Step):
    """This follows a nuclear attack's collateral damage. Whoever lost a step to it was affected (GSR 14.3.9)."""

    tag = "reckoning"
    place: str
    before: dict[str, int]

    def run(self, game: Game) -> None:
        hurt = {nation for nation, steps in _strengths(game).items() if steps < self.before[nation]}
        state = game.get(Nuclear)
        game.put(replace(state, affected=tuple(sorted({*state.affected, *hurt}))))
        waiting = list(game.get(Suspense).warheads)
        # A box can have several runways, which are rolled for in the order of their markers.
        if warhead := next((each for each in waiting if each.place == self.place), None):
            waiting.remove(warhead)
            game.put(Suspense(tuple(waiting)))
            _escalate(game, warhead.side, hurt)


@RULES.on(STAKES)
def risk_of_global_war(view: View, order: Order) -> Iterator[str]:
    if isinstance(order, Nuke) and power_level(view) >= ARMED_FROM:
        side = owed(view).side
        cause = "it" if side == ALLIED else "an Allied answer"
        loser = "you lose" if to_blame(view, side) == side else "the enemy loses for placing first"
        yield f"With Russia or China in the war, {cause} can start a global war, which {loser} ({RULE})."
