"""SS4 4.1.3: each air defense track takes one Wild Weasel strike and one cruise missile in a strike phase."""

from engine.advanced.air.defenses import flight
from engine.advanced.air.missions import SETTING_OUT
from engine.advanced.air.package import Package
from engine.advanced.strikes.air import MAY_STRIKE
from engine.advanced.strikes.missiles import MAY_LAUNCH
from engine.advanced.targets import AIR_DEFENSES, describe
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import View
from engine.options.common import air_option
from engine.series import limits

OPTION = air_option(
    "4.1.3",
    "Resilient air defenses",
    "Each air defense track takes only one Wild Weasel strike and one cruise missile in a strike phase.",
    "air-defense",
    rank=400,
)

TRACK_STRIKES = Constant("track-strikes")
TRACK_STRUCK = Limits[tuple[str, str]]("phase", "{} {}")


def _strikes(view: View, package: Package) -> tuple[str, int]:
    """Return which of the limited kinds of strike a mission makes, and how many."""
    target = describe(view, package.target)
    if not target or target.kind not in AIR_DEFENSES:
        return "", 0
    if package.task in ("cruise", "drone"):
        return "cruise missile or drone", 1
    tactical = package.flyers == package.weasels
    return "Wild Weasel", sum(tactical or plane.has("weasel") for plane in flight(view, package))


@OPTION.rules.on(MAY_STRIKE)
@OPTION.rules.on(MAY_LAUNCH)
def within_the_limit(view: View, package: Package) -> None:
    kind, count = _strikes(view, package)
    if count and limits.used(view, TRACK_STRUCK[kind, package.target]) + count > view.const(TRACK_STRIKES):
        raise Illegal(f"Each track takes {view.const(TRACK_STRIKES)} {kind} strike in a strike phase", "SS4 4.1.3")


@OPTION.rules.on(SETTING_OUT)
def counted(game: Game, _: None, package: Package) -> Package:
    kind, count = _strikes(game, package)
    if count:
        limits.spend(game, TRACK_STRUCK[kind, package.target], count)
    return package
