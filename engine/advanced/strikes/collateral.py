"""Collateral damage, at the end of a phase in which runways or carriers were hit (SR 27.7.4, GSR 13.6.2, 14.3.7)."""

from dataclasses import dataclass, replace

from engine.advanced.air.bases import base_of, lose_airmobile_point
from engine.advanced.air.forces import based_at
from engine.advanced.air.picking import PickAircraft
from engine.advanced.strikes.damage_events import CollateralRolled
from engine.advanced.strikes.state import Damage, Hit
from engine.advanced.targets import HARDENED, Target, known, level, runways_in
from engine.components.vocabulary import Constant
from engine.core.game import Game
from engine.core.ruleset import Modifiers, Rules
from engine.core.state import Step
from engine.core.view import Unit, View
from engine.iran.gulf_allies import gulf_boxes
from engine.series.casualties import eliminate, lose_step
from engine.series.rolls import effective, modifier
from engine.series.state import TURN_POINTS, Coalition
from engine.series.territory import DESTROYED, owner

RULES = Rules(rank=190)
WHY = "collateral damage"
RULE = "SR 27.7.4"
COLLATERAL_MODIFIERS: Modifiers[Target] = Modifiers()

COLLATERAL_HARDENED = Constant("collateral-hardened")
COLLATERAL_NUCLEAR = Constant("collateral-nuclear")


@RULES.step("collateral-damage")
def collateral_damage(game: Game, _: str) -> None:
    steps = [Collateral(id, hit) for id, hit in game.get(Damage).collateral.items()]
    game.put(replace(game.get(Damage), collateral={}))
    game.push(*(step for step in steps if not step.hit.nuclear))
    if nuclear := [step for step in steps if step.hit.nuclear]:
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


def _helicopters(view: View, target: Target) -> list[Unit]:
    """Helicopters in a box stand at the first of its runways that is not destroyed, or was until now."""
    if target.kind in ("helicopter", "ship"):
        units = view.at(target.id) if target.kind == "ship" else (view.units[target.id],)
    else:
        sites = runways_in(view, target.place)
        first = next(site for site in sites if site.id == target.id or level(view, site.id) < DESTROYED)
        units = view.at(target.place) if first.id == target.id else ()
    return [unit for unit in units if unit.counter.helicopter and unit.in_play]


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class Collateral(Step):
    """A carrier counts as an airbase."""

    tag = "collateral"
    target: str
    hit: Hit

    def run(self, game: Game) -> None:
        target = known(game, self.target)
        for unit in _helicopters(game, target):
            result = self._roll(game, target, unit.id, "helicopter")
            if result:
                (eliminate if "Elim" in result else lose_step)(game, unit.id, WHY, RULE)
        base = target.id if target.kind == "ship" else base_of(game, target.place)
        # Nobody's air units fly from a runway that the enemy has taken.
        used = based_at(game, base) if target.kind == "ship" else owner(game, target.place) == target.side
        if target.kind == "helicopter" or not used:
            return
        result = self._roll(game, target, target.id, "airfield" if target.kind == "airfield" else "airbase")
        exposed = target.side != game.allied or target.place in {*gulf_boxes(game)} & {*game.get(Coalition).boxes}
        if "AmPt" in result and exposed and target.kind != "ship":
            lose_airmobile_point(game, target.side, WHY, "GSR 13.6.2")
        choosers = [self.hit.side] * result.count("Air*") + [target.side] * result.count("Air")
        why = f"{WHY} at {target.name}"
        game.push(*(PickAircraft(side, base, 1, "damage", why, RULE) for side in choosers))

    def _roll(self, game: Game, target: Target, id: str, site: str) -> list[str]:
        column = f"{site} {'12X'[self.hit.level - 1]}"
        hardened = modifier(game, COLLATERAL_HARDENED, "hardened", RULE, target.kind in HARDENED)
        nuclear = modifier(game, COLLATERAL_NUCLEAR, "nuclear", "GSR 14.3.7", self.hit.nuclear)
        roll = game.roll(effective(hardened, nuclear, *COLLATERAL_MODIFIERS(game, target)))
        result = game.charts.result("collateral-damage", column, roll.total)
        game.tell(CollateralRolled(id, column, roll, result))
        return result.split()
