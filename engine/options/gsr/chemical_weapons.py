"""GSR 16.8: Iran may add a chemical marker to an attack, at a price each time."""

from dataclasses import dataclass

from engine.components.vocabulary import Constant
from engine.core.dice import Roll
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.view import View
from engine.iran.state import IRAN
from engine.series.ground.attack import BATTLE_DECLARED, BATTLES
from engine.series.scoring import score
from engine.series.sequence import OPENED
from engine.series.state import ALLIED, CHEMICAL_POINTS, NON_ALLIED, Battle

OPTION = Option(
    "gsr-16.8",
    "Chemical weapons",
    "Iran gets a few chemical markers that lower the defenders' Efficiency; each use gives the Allies victory points.",
    lambda scenario: bool(scenario.fixed("campaign", 0)),
    chosen_by=NON_ALLIED,
    rank=10,
)

CHEMICAL_VP = Constant("chemical-vp")


@dataclass(frozen=True, slots=True)
class ChemicalsRolled(Event):
    tag = "chemicals-rolled"
    rolls: tuple[Roll, ...]
    points: int


@OPTION.rules.on(OPENED)
def stockpile(game: Game, _: None) -> None:
    rolls = (game.roll(), game.roll())
    game.set_track(CHEMICAL_POINTS, NON_ALLIED, max(roll.value for roll in rolls))
    game.tell(ChemicalsRolled(rolls, game.track(CHEMICAL_POINTS, NON_ALLIED)))


@OPTION.rules.on(BATTLES)
def iran_only(view: View, battle: Battle) -> None:
    if battle.chemical and all(unit.counter.nation != IRAN for unit in view.pick(battle.attacker.units)):
        raise Illegal("Only an attack with Iranian units can use a chemical marker", "GSR 16.8")


@OPTION.rules.on(BATTLE_DECLARED)
def outrage(game: Game, battle: Battle) -> None:
    if battle.chemical:
        score(game, ALLIED, game.const(CHEMICAL_VP), "Iran's use of chemical weapons", "GSR 16.8", this_turn=False)
