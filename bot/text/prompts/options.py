"""Questions that the game's own options and the series updates bring."""

from collections.abc import Iterator

from bot.text.phrases import Line, count
from bot.text.prompts.questions import asks
from bot.text.prompts.theater import sortie_targets
from engine.core.view import View
from engine.options.gsr.strait_passage import OpportunitySortie
from engine.options.updates.strategic_reserve import StrategicReserve, price


@asks(OpportunitySortie, "send patrol boats against the passing ships?")
def opportunity_sortie(view: View, decision: OpportunitySortie) -> Iterator[Line]:
    yield "This is that gulf's one sortie of the turn. The ships there fire back, and sail on (GSR 16.16.1)."
    yield from sortie_targets(view, "sortie-hits")


@asks(StrategicReserve, "call up the 104th Guards Airborne Division?")
def strategic_reserve(view: View, decision: StrategicReserve) -> Iterator[Line]:
    cost = f"gives the Allies {count(price(view), 'victory point')}" if price(view) else "is free while the Allies lead"
    yield f"It comes with this turn's reinforcements, and {cost}. You can also wait for a later turn (SS4 3.1.4.2)."
