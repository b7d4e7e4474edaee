"""Words for sorties against ships under way (GSR 16.16.1)."""

from collections.abc import Iterator

from bot.text.iran import sortie_targets
from bot.text.phrases import Line
from bot.text.registry import asks
from engine.core.view import View
from engine.iran.sorties import SORTIE_HITS
from engine.options.gsr.strait_passage import OpportunitySortie


@asks(OpportunitySortie, "send patrol boats against the passing ships?", done="No sortie")
def opportunity_sortie(view: View, decision: OpportunitySortie) -> Iterator[Line]:
    yield "This is that gulf's one sortie of the segment. The ships there can fire back (GSR 16.16.1)."
    yield from sortie_targets(view, SORTIE_HITS)
