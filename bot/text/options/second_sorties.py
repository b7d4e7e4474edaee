"""Words for second sorties (SS4 4.3)."""

from collections.abc import Iterator

from bot.text.advanced.missions import MORE_SORTIES
from bot.text.phrases import Line
from bot.text.targets import by_type
from engine.advanced.air.forces import SPARE
from engine.core.view import View


@MORE_SORTIES.add
def able_to_fly_again(view: View, side: str) -> Iterator[Line]:
    if spare := [plane.id for plane in SPARE(view, side) if plane.ratings.strike or plane.ratings.support]:
        yield f"Able to fly a second sortie, and then aborted: {by_type(view.components, spare)} (SS4 4.3)."
