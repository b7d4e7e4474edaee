"""What a hit does to a ship's cargo, the return of one that is sunk, and repair (SR 27.4, GSR 3.3, 6.2.7.1)."""

from dataclasses import dataclass, replace

from engine.advanced.damage.collateral import Collateral
from engine.advanced.damage.helicopters import Rehouse
from engine.advanced.damage.hits import SHIP_HIT, Result, dock_closed, set_level
from engine.advanced.damage.state import Hit
from engine.advanced.targets import level
from engine.core.game import Game
from engine.core.ruleset import Rules
from engine.core.state import Step, Waiting
from engine.iran.state import DIEGO_GARCIA
from engine.series.casualties import lose_step, survivors
from engine.series.decisions import Losses
from engine.series.naval.control import ships
from engine.series.naval.retreat import send_for_refit
from engine.series.territory import DESTROYED

RULES = Rules(rank=205)
RULE = "SR 27.4"


@RULES.inner_step
@dataclass(frozen=True, slots=True)
class TroopLosses(Step):
    """Troops at sea lose steps, one at a time, from any unit that their owner likes."""

    tag = "troop-losses"
    units: tuple[str, ...]
    steps: int
    why: str

    def run(self, game: Game) -> None:
        troops = survivors(game, self.units)
        if not (troops and self.steps):
            return
        game.push(replace(self, steps=self.steps - 1))
        if len(troops) == 1 or self.steps >= sum(unit.steps for unit in troops):
            lose_step(game, troops[0].id, self.why, RULE)
        else:
            game.push(Waiting((Losses(troops[0].side, tuple(unit.id for unit in troops), 1, self.why, RULE),)))


@RULES.on(SHIP_HIT)
def those_aboard(game: Game, result: Result) -> None:
    """Each level of the result costs the troops a step. A helicopter rolls, and leaves a lost ship (SR 27.5)."""
    ship = game.units[result.target.id]
    troops = tuple(unit.id for unit in game.at(ship.id) if unit.counter.ground)
    helicopters = tuple(unit.id for unit in game.at(ship.id) if unit.counter.helicopter)
    steps: list[Step] = []
    if helicopters:
        steps.append(Collateral(ship.id, Hit(result.side, result.amount if ship.in_play else DESTROYED), helicopters))
    if not ship.in_play:
        steps += (Rehouse(id, result.target.place, destroyed=True) for id in helicopters)
    if troops:
        steps.append(TroopLosses(troops, result.amount, f"the hit on {ship.name}"))
    game.push(*steps)


@RULES.on(SHIP_HIT)
def sunk(game: Game, result: Result) -> None:
    ship = game.units[result.target.id]
    if not ship.in_play:
        send_for_refit(game, ship, RULE)


@RULES.step("repair-ships")
def repair_ships(game: Game, _: str) -> None:
    """A marker falls a level in a port that can repair the ship. Only Diego Garcia can, so China's never is."""
    for ship in ships(game) if not dock_closed(game) else ():
        if ship.side == game.allied and ship.at == DIEGO_GARCIA and (marker := level(game, ship.id)):
            set_level(game, ship.id, marker - 1, "repair", RULE)
