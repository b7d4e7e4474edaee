"""SS4 4.1.5: hits on a runway that has just been destroyed add to the collateral damage."""

from collections.abc import Iterator

from engine.advanced.damage.collateral import COLLATERAL_MODIFIERS
from engine.advanced.strikes.table import ROLLED_ANYWAY, STRUCK_AGAIN, Blow
from engine.advanced.targets import RUNWAYS, Target
from engine.components.vocabulary import Constant, Limits
from engine.core.dice import Modifier
from engine.core.game import Game
from engine.core.view import View
from engine.options.common import air_option
from engine.series import limits
from engine.series.rolls import modifier

OPTION = air_option(
    "4.1.5",
    "Additional collateral damage",
    "Each further hit on a runway destroyed in the same phase worsens its collateral damage roll.",
    "air-defense",
    rank=410,
)

COLLATERAL_OVERKILL = Constant("collateral-overkill")
OVERKILL_HITS = Limits[str]("phase", "overkill {}")


@OPTION.rules.on(ROLLED_ANYWAY)
def still_burning(view: View, blow: Blow, so_far: bool) -> bool:
    """Nothing can be declared against a ruin, so the runway was destroyed in this blow's own segment."""
    return so_far or (blow.target.kind in RUNWAYS and (blow.aircraft or blow.missile))


@OPTION.rules.on(STRUCK_AGAIN)
def counted(game: Game, blow: Blow) -> None:
    if still_burning(game, blow, False):
        limits.spend(game, OVERKILL_HITS[blow.target.id])


@OPTION.rules.on(COLLATERAL_MODIFIERS)
def further_hits(view: View, target: Target) -> Iterator[Modifier]:
    hits = int(limits.used(view, OVERKILL_HITS[target.id]))
    yield modifier(view, COLLATERAL_OVERKILL, "further hits", "SS4 4.1.5", hits)
