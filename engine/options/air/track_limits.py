"""SS4 4.1.3: each air defense track takes one Wild Weasel strike and one cruise missile in a strike phase."""

from collections import Counter

from engine.advanced.air.missions import missions
from engine.advanced.air.package import Package
from engine.advanced.strikes.air import MAY_HUNT, aims_of_strikers
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.missiles import MAY_LAUNCH, declared_missiles
from engine.advanced.targets import AIR_DEFENSES, known
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.view import View
from engine.options.common import air_option

OPTION = air_option(
    "4.1.3",
    "Resilient air defenses",
    "Each air defense track takes only one Wild Weasel strike and one cruise missile in a strike phase.",
    "air-defense",
    rank=400,
)

TRACK_STRIKES = Constant("track-strikes")


def _require_room(view: View, targets: list[str], kind: str) -> None:
    most = view.const(TRACK_STRIKES)
    if any(count > most and known(view, id).kind in AIR_DEFENSES for id, count in Counter(targets).items()):
        raise Illegal(f"Each track takes {most} {kind} strike in a strike phase", "SS4 4.1.3")


@OPTION.rules.on(MAY_HUNT)
def one_weasel(view: View, strike: tuple[Package, dict[str, str]]) -> None:
    """A strike is a mission, which may have two strikers (SR 23.1, 23.3). One that splits counts at both tracks."""
    package, aims = strike
    others = (each for each in missions(view, package.side) if each.weasel_strike)
    tracks = set(aims.values())
    declared = [id for each in others for id in tracks.intersection(aims_of_strikers(each).values())]
    _require_room(view, [*declared, *tracks], "Wild Weasel")


@OPTION.rules.on(MAY_LAUNCH)
def one_missile(view: View, missile: Missile) -> None:
    """Only cruise missiles, and drones as such, can be aimed at a track."""
    declared = [each.target for each in declared_missiles(view, missile.side) if each.target == missile.target]
    _require_room(view, [*declared, missile.target], "cruise missile or drone")
