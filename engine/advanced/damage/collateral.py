"""Collateral damage at runways, and to the helicopters there or aboard ship (SR 27.7.4, GSR 13.6.2, 14.3.7)."""

from dataclasses import dataclass, replace

from engine.advanced.air.bases import base_of, lose_airmobile_point
from engine.advanced.air.picking import PickAircraft
from engine.advanced.air.posts import Posts
from engine.advanced.air.runways import note_lost
from engine.advanced.damage.events import CollateralRolled
from engine.advanced.damage.helicopters import Rehouse
from engine.advanced.damage.hits import RUNWAY_DESTROYED, WORST_MARKER
from engine.advanced.damage.state import Damage, Hit
from engine.advanced.targets import RUNWAYS, Target, hardened, known, level, runways_in
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules, Trigger, Value
from engine.core.state import Step
from engine.core.view import View
from engine.iran.gulf_allies import gulf_boxes
from engine.series.air.points import lose_air_point
from engine.series.casualties import eliminate, lose_step, survivors
from engine.series.rolls import effective, modifier
from engine.series.state import TURN_POINTS, Coalition
from engine.series.territory import DESTROYED, owner

RULES = Rules(rank=190)
WHY = "collateral damage"
RULE = "SR 27.7.4"
# A result that the chart does not print: one Air Point is lost for good (SR 29.1.3).
AIR_POINT = "AirPt"
COLLATERAL_RESULT: Value[None, str] = Value()
COLLATERAL_MODIFIERS: Modifiers[Target] = Modifiers()
# A runway that a nuclear attack hit is about to be rolled for.
NUCLEAR_COLLATERAL: Trigger[Target] = Trigger()

COLLATERAL_HARDENED = Constant("collateral-hardened")
COLLATERAL_NUCLEAR = Constant("collateral-nuclear")

RULES.on(RUNWAY_DESTROYED)(note_lost)


@RULES.step("collateral-damage")
def collateral_damage(game: Game, _: str) -> None:
    """Roll for every Collateral Damage marker. Only then do helicopters leave, so that none is rolled for twice."""
    hits = [Collateral(id, hit, _based_at(game, known(game, id))) for id, hit in game.get(Damage).collateral.items()]
    game.put(replace(game.get(Damage), collateral={}))
    departures = [
        Rehouse(id, known(game, step.target).place, level(game, step.target) >= DESTROYED)
        for step in hits
        if level(game, step.target) >= WORST_MARKER
        for id in step.helicopters
    ]
    game.push(*(step for step in hits if not step.hit.nuclear), *departures)
    if nuclear := [step for step in hits if step.hit.nuclear]:
        game.push(*nuclear, ResetTurnPoints.to_now(game))


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class ResetTurnPoints(Step):
    """What a nuclear attack brings about does not count toward the initiative (GSR 14.3.8)."""

    tag = "reset-turn-points"
    points: dict[str, int]

    @classmethod
    def to_now(cls, view: View) -> "ResetTurnPoints":
        return cls({side: view.track(TURN_POINTS, side) for side in view.scenario.sides})

    def run(self, game: Game) -> None:
        for side, points in self.points.items():
            game.set_track(TURN_POINTS, side, points)


def _based_at(view: View, runway: Target) -> tuple[str, ...]:
    """A helicopter in a box is at the runway chosen for it, or else the first that stood as this phase began."""
    hit = view.get(Damage).collateral
    sites = runways_in(view, runway.place)
    standing = [site.id for site in sites if site.id in hit or level(view, site.id) < DESTROYED]

    def post(id: str) -> str:
        chosen = view.get(Posts).runways.get(id, "")
        return chosen if chosen in standing else standing[0]

    return tuple(unit.id for unit in view.at(runway.place) if unit.counter.helicopter and post(unit.id) == runway.id)


def collateral_modifiers(view: View, target: Target, nuclear: bool) -> tuple[Modifier, ...]:
    return effective(
        modifier(view, COLLATERAL_HARDENED, "hardened airbase", RULE, hardened(target)),
        modifier(view, COLLATERAL_NUCLEAR, "nuclear", "GSR 14.3.7", nuclear),
        *COLLATERAL_MODIFIERS(view, target),
    )


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Collateral(Step):
    """These are the rolls for a runway or a ship that was hit: one for each helicopter, and a runway's own."""

    tag = "collateral"
    target: str
    hit: Hit
    helicopters: tuple[str, ...] = ()

    def run(self, game: Game) -> None:
        if not self.hit.level:
            return
        target = known(game, self.target)
        if self.hit.nuclear:
            NUCLEAR_COLLATERAL(game, target)
        for unit in survivors(game, self.helicopters):
            result = self._roll(game, target, unit.id, "helicopter")
            if "Elim" in result:
                eliminate(game, unit.id, WHY, "SR 27.7.4.5")
            elif result:
                lose_step(game, unit.id, WHY, "SR 27.7.4.5")
        if target.kind in RUNWAYS:
            self._on_the_ground(game, target)

    def _on_the_ground(self, game: Game, runway: Target) -> None:
        """No Basing Box suffers for a runway that has been captured (SR 27.7.1)."""
        base = base_of(game, runway.place) if owner(game, runway.place) == runway.side else ""
        intervened = runway.place in gulf_boxes(game) and runway.place in game.get(Coalition).boxes
        lift_exposed = runway.side != game.allied or intervened  # GSR 13.6.2
        if not (base or lift_exposed):
            return
        result = self._roll(game, runway, runway.id, runway.kind)
        if "AmPt" in result and lift_exposed:
            lose_airmobile_point(game, runway.side, WHY, "SR 27.7.4.4")
        choosers = [self.hit.side] * result.count("Air*") + [runway.side] * result.count("Air")
        why = f"{WHY} at {runway.name}"
        for _ in range(result.count(AIR_POINT) if base else 0):
            lose_air_point(game, runway.side, why, "SR 29.1.3")
        game.push(*(PickAircraft(side, base, 1, "damage", why, RULE) for side in choosers if base))

    def _roll(self, game: Game, target: Target, id: str, site: str) -> list[str]:
        column = f"{site} {'12X'[self.hit.level - 1]}"
        roll = game.roll(collateral_modifiers(game, target, self.hit.nuclear))
        result = COLLATERAL_RESULT(game, None, game.charts.result("collateral-damage", column, roll.total))
        game.tell(CollateralRolled(id, column, roll, result))
        return result.split()
