"""SS4 4.1.5: hits on a runway that has just been destroyed add to the collateral damage."""

from collections.abc import Iterator

from engine.advanced.strikes.collateral import COLLATERAL_MODIFIERS
from engine.advanced.strikes.state import Damage
from engine.advanced.strikes.table import STRUCK_AGAIN, Blow
from engine.advanced.targets import OVERKILL, RUNWAYS, Target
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


@OPTION.rules.on(OVERKILL)
def still_burning(view: View, target: Target, so_far: bool) -> bool:
    return so_far or (target.kind in RUNWAYS and target.id in view.get(Damage).collateral)


@OPTION.rules.on(STRUCK_AGAIN)
def counted(game: Game, blow: Blow) -> None:
    limits.spend(game, OVERKILL_HITS[blow.target.id])


@OPTION.rules.on(COLLATERAL_MODIFIERS)
def further_hits(view: View, target: Target) -> Iterator[Modifier]:
    hits = int(limits.used(view, OVERKILL_HITS[target.id]))
    yield modifier(view, COLLATERAL_OVERKILL, "further hits", "SS4 4.1.5", hits)
