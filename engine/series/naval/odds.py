"""The odds of contested sea movement and of sea control."""

from engine.core.choices import owed
from engine.core.ruleset import Gather, Value
from engine.core.view import View
from engine.forecasts.forecast import Forecast, one_roll, rolls_of
from engine.iran.state import MISSILE_POINTS, Missiles, coast_side
from engine.series.naval.control import SEA_CONTROL_MODIFIERS, control_for
from engine.series.naval.ships import sailing
from engine.series.naval.transport import shipping
from engine.series.naval.voyages import HAZARDS, VOYAGE_MODIFIERS, Voyage, cargo, result_for
from engine.series.orders import Sail, Ship
from engine.series.state import side_name

# The voyage that a sea transport order begins with.
SEA_TRANSPORT: Value[Ship, Voyage] = Value()
VOYAGE_NOTES: Gather[Voyage, str] = Gather()


def contested(view: View, voyage: Voyage, *notes: str) -> Forecast:
    loss = "turns back, and its cargo loses a step" if cargo(view, voyage) else "turns back"
    words = {"arrives": "arrives", "aborts": "turns back", "aborts-with-loss": loss}
    if view.scenario.advanced and voyage.units:
        choice = "turns back, or sails on with Strike"
        words |= {"aborts": f"{choice} 1", "aborts-with-loss": f"{choice} 2"}
    title = f"Contested sea movement to {view.name(voyage.to)}"
    return one_roll(title, VOYAGE_MODIFIERS(view, voyage), lambda total: words[result_for(view, total)], *notes)


@rolls_of.register(Sail)
@rolls_of.register(Ship)
def _voyage(order: Sail | Ship, view: View) -> list[Forecast]:
    side = owed(view).side
    voyage = (
        sailing(view, side, order)
        if isinstance(order, Sail)
        else SEA_TRANSPORT(view, order, shipping(view, side, order))
    )
    exposed = side == view.allied and view.get(Missiles).real_left and view.track(MISSILE_POINTS, coast_side(view))
    notes = ["A Naval SSM would make it contested, and add to the roll (GSR 5.5.3.5.2)."] if exposed else []
    notes += VOYAGE_NOTES(view, voyage)
    if hazards := HAZARDS(view, voyage):
        return [contested(view, voyage, f"Contested because: {'; '.join(hazards)}.", *notes)]
    return [Forecast(f"The way to {view.name(voyage.to)} is open", notes=tuple(notes))] if notes else []


def sea_control_forecast(view: View, box: str) -> Forecast:
    capped = ["It can be no better for the Allies than its At Sea Box."] if view.board.kind(box) == "inshore" else []
    modifiers = SEA_CONTROL_MODIFIERS(view, box)
    return one_roll(
        f"Control of the {view.name(box)}", modifiers, lambda total: side_name(control_for(view, total)), *capped
    )
