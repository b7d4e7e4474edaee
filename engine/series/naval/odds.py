"""The odds of contested sea movement, sea control and mine clearing."""

from dataclasses import replace
from fractions import Fraction
from math import prod

from engine.core.choices import owed
from engine.core.ruleset import Gather, Value
from engine.core.view import View
from engine.forecasts.forecast import Forecast, at_most, one_roll, rolls_of
from engine.iran.state import MISSILE_POINTS, Missiles, coast_side
from engine.series.decisions import Movement
from engine.series.naval.control import SEA_CONTROL_MODIFIERS, control_for
from engine.series.naval.mines import MINE_CLEARED, Minesweep, chosen_sweeps, sweep_modifiers
from engine.series.naval.ships import sailing
from engine.series.naval.transport import shipping
from engine.series.naval.voyages import (
    HAZARDS,
    MAY_SAIL_ON,
    VOYAGE_MODIFIERS,
    Stage,
    Voyage,
    contested_stages,
    loses_cargo,
    result_for,
)
from engine.series.orders import Sail, Ship
from engine.series.state import side_name

# The voyage that a sea transport order begins with.
SEA_TRANSPORT: Value[Ship, Voyage] = Value()
VOYAGE_NOTES: Gather[Voyage, str] = Gather()


def contested(view: View, stage: Stage, *notes: str) -> Forecast:
    voyage = stage.voyage
    loss = "turns back, and its cargo loses a step" if loses_cargo(view, voyage) else "turns back"
    words = {"arrives": "arrives", "aborts": "turns back", "aborts-with-loss": loss}
    if MAY_SAIL_ON(view, voyage, False):
        choice = "turns back, or sails on with Strike"
        words |= {"aborts": f"{choice} 1", "aborts-with-loss": f"{choice} 2"}
    title = f"Contested sea movement to {view.name(stage.places[0])}"
    return one_roll(title, VOYAGE_MODIFIERS(view, stage), lambda total: words[result_for(view, total)], *notes)


def voyage_forecasts(view: View, voyage: Voyage, *notes: str) -> list[Forecast]:
    """Return a forecast for each roll of a voyage and, if there are several, the chance of passing them all."""
    rolls = [
        contested(view, stage, f"Contested because: {'; '.join(dict.fromkeys(HAZARDS(view, stage)))}.")
        for stage in contested_stages(view, voyage)
    ]
    if not rolls:
        return [Forecast(f"The way to {view.name(voyage.to)} is open", notes=notes)] if notes else []
    if len(rolls) == 1:
        return [replace(rolls[0], notes=(*rolls[0].notes, *notes))]
    through = prod((roll.chances.get("arrives", Fraction(0)) for roll in rolls), start=Fraction(1))
    spread = (("arrives", through), ("fails a roll", 1 - through))
    return [*rolls, Forecast("All told", spread=tuple(each for each in spread if each[1]), notes=notes)]


@rolls_of.register(Sail)
@rolls_of.register(Ship)
def _voyage(order: Sail | Ship, view: View) -> list[Forecast]:
    if not isinstance(owed(view), Movement):
        return []
    side = owed(view).side
    voyage = (
        sailing(view, side, order)
        if isinstance(order, Sail)
        else SEA_TRANSPORT(view, order, shipping(view, side, order))
    )
    exposed = side == view.allied and view.get(Missiles).real_left and view.track(MISSILE_POINTS, coast_side(view))
    notes = ["A Naval SSM would make it contested, and add to the roll (GSR 5.5.3.5.2)."] if exposed else []
    notes += VOYAGE_NOTES(view, voyage)
    return voyage_forecasts(view, voyage, *notes)


def sea_control_forecast(view: View, box: str) -> Forecast:
    modifiers = SEA_CONTROL_MODIFIERS(view, box)
    return one_roll(f"Control of the {view.name(box)}", modifiers, lambda die: side_name(control_for(view, box, die)))


@rolls_of.register
def _sweeps(order: Minesweep, view: View) -> list[Forecast]:
    most = view.const(MINE_CLEARED)
    results = ("a marker falls a level", "no effect")
    return [
        at_most(f"Mine clearing, {view.name(sweep.place)}", most, results, sweep_modifiers(view, sweep))
        for sweep in chosen_sweeps(view, owed(view).side, order)
    ]
