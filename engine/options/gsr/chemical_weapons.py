"""GSR 16.8: Iran may put a chemical marker on a hex that it attacks, at a price each time (SR 18.2.4)."""

import re
from dataclasses import dataclass

from engine.advanced.headquarters import commands, within
from engine.advanced.supply.status import isolated, out_of_supply
from engine.components.vocabulary import Constant
from engine.core.dice import Roll
from engine.core.errors import Illegal
from engine.core.events import Event
from engine.core.game import Game
from engine.core.option import Option
from engine.core.state import Run
from engine.core.view import Unit, View
from engine.iran.state import IRAN
from engine.notation import find_place
from engine.series.ground.attack import BATTLE_DECLARED, BATTLES
from engine.series.ground.chemicals import Chemicals, gassed, remove_chemicals, set_gassed
from engine.series.scoring import score
from engine.series.sequence import OPENED, STEPS
from engine.series.state import ALLIED, CHEMICAL_POINTS, NON_ALLIED, Battle
from engine.umpire.correction import Correction, form

OPTION = Option(
    "gsr-16.8",
    "Chemical weapons",
    "Iran gets a few chemical markers that lower Efficiency in a hex; each use gives the Allies victory points.",
    lambda scenario: bool(scenario.fixed("campaign", 0)),
    chosen_by=NON_ALLIED,
    rank=10,
)

CHEMICAL_VP = Constant("chemical-vp")
CHEMICAL_MARKERS = Constant("chemical-markers")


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


def _can_deliver(view: View, hq: Unit, battle: Battle) -> bool:
    """Placing the marker is not one of an HQ's two uses, so the HQ need not support the attack (SR 18.2)."""
    if (hq.counter.kind, hq.counter.nation) != ("hq", IRAN) or out_of_supply(view, hq) or isolated(view, hq):
        return False
    return within(view, hq, battle.target, hq.face.range) and commands(view, hq, battle.attacker.units)


@OPTION.rules.on(BATTLES)
def means_of_delivery(view: View, battle: Battle) -> None:
    """The Standard Game has no HQs, so any Iranian attack will do."""
    if not battle.chemical:
        return
    if all(unit.counter.nation != IRAN for unit in view.pick(battle.attacker.units)):
        raise Illegal("Only an attack with Iranian units can use a chemical marker", "GSR 16.8")
    if gassed(view, battle.target):
        raise Illegal(f"{view.name(battle.target)} has a chemical marker already", "SR 18.2.4")
    if len(view.get(Chemicals).places) >= (most := view.const(CHEMICAL_MARKERS)):
        raise Illegal(f"All {most} chemical markers are on the map until the end of the turn", "SR 18.2.4")
    if view.scenario.advanced and not any(_can_deliver(view, hq, battle) for hq in view.forces(battle.attacker.side)):
        reason = "A chemical marker takes a supplied Iranian HQ that has the hex in range, and one of the attackers"
        raise Illegal(f"{reason} under it", "SR 18.2.4")


@OPTION.rules.on(BATTLE_DECLARED)
def outrage(game: Game, battle: Battle) -> None:
    if battle.chemical:
        set_gassed(game, battle.target, True)
        score(game, ALLIED, game.const(CHEMICAL_VP), "Iran's use of chemical weapons", "GSR 16.8", this_turn=False)


OPTION.rules.step("remove-chemicals")(remove_chemicals)


@OPTION.rules.on(STEPS)
def in_the_standard_game(view: View, phase: str, steps: list[Run]) -> list[Run]:
    """Only the Advanced sequence has a step for taking the markers off."""
    return [*steps, Run("remove-chemicals")] if not view.scenario.advanced and Run("hex-control") in steps else steps


@form(r"gas (?:at |on )?(.+?) (on|off)", "gas 2906 off", "a chemical marker, for no points", needs=OPTION.id)
def correct(view: View, found: re.Match[str]) -> Correction:
    OPTION.require(view)
    place = find_place(view, found[1])
    marked = found[2] == "on"
    if view.board.kind(place) not in ("land", "island"):
        raise Illegal(f"No chemical marker can lie at {view.name(place)}")
    if marked == gassed(view, place):
        raise Illegal(f"There is {'already a' if marked else 'no'} chemical marker at {view.name(place)}")
    what = f"{'Place a' if marked else 'Remove the'} chemical marker at {view.name(place)}"
    return Correction(what, lambda game: set_gassed(game, place, marked))
