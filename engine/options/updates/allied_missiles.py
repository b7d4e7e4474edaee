"""SS4 3.7: Allied ballistic missiles are fired by HQs, and cost no points."""

from collections.abc import Iterable

from engine.advanced.detection import strike_targets
from engine.advanced.nations import western, withdrawing
from engine.advanced.state import LAUNCHED, UNSUPPLIED
from engine.advanced.strikes.events import Launched
from engine.advanced.strikes.missiles import BALLISTIC_SHOTS, FireBallistic, ballistic_blow, missile_target
from engine.advanced.strikes.orders import Ballistic, MissileStrikes
from engine.advanced.strikes.table import aim, strike
from engine.advanced.targets import known
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft
from engine.core.view import Unit, View, remembered
from engine.options.common import advanced_war
from engine.series import limits
from engine.series.air.flights import flight_length
from engine.series.state import ALLIED

RULE = "SS4 3.7"

OPTION = Option(
    "ss4-3.7",
    "Allied ballistic missiles",
    "Each supplied US, Commonwealth or French HQ fires a ballistic missile a strike phase, in place of Allied points.",
    advanced_war,
    group="updates",
    rank=370,
)

BALLISTIC_HQ_RANGE = Constant("ballistic-hq-range")


@remembered
def launchers(view: View) -> list[Unit]:
    """Return the HQs that can still fire in this phase. One aboard a ship can't."""
    hqs = (unit for unit in view.forces(ALLIED) if unit.counter.kind == "hq" and unit.at not in view.units)
    willing = (hq for hq in hqs if western(view, hq.counter.nation) and not withdrawing(view, hq.counter.nation))
    return [hq for hq in willing if UNSUPPLIED not in hq.marks and not limits.used(view, LAUNCHED[hq.id])]


def _reaches(view: View, hq: Unit, place: str) -> bool:
    length = flight_length(view, hq.at, place) if place else None
    return length is not None and length <= view.const(BALLISTIC_HQ_RANGE)


@OPTION.rules.on(BALLISTIC_SHOTS)
def one_for_each_hq(view: View, side: str, points: int) -> int:
    return len(launchers(view)) if side == ALLIED else points


@OPTION.rules.answer(MissileStrikes, Ballistic)
class FireFromHq(FireBallistic):
    def check(self, view: View, decision: MissileStrikes, order: Ballistic) -> None:
        if decision.side != ALLIED:
            return super().check(view, decision, order)
        target = missile_target(view, ALLIED, order.target)
        aim(view, ballistic_blow(view, ALLIED, order))
        if not any(_reaches(view, hq, target.place) for hq in launchers(view)):
            hexes = view.const(BALLISTIC_HQ_RANGE)
            raise Illegal(f"No supplied HQ that has yet to fire is within {hexes} hexes of {target.name}", RULE)
        return None

    def spend(self, game: Game, decision: MissileStrikes, order: Ballistic) -> None:
        """Of the HQs in range, the one that could reach the least else fires."""
        if decision.side != ALLIED:
            super().spend(game, decision, order)
            return
        places = {known(game, id).place for id in strike_targets(game, ALLIED)}
        able = (hq for hq in launchers(game) if _reaches(game, hq, known(game, order.target).place))
        firer = min(able, key=lambda hq: sum(_reaches(game, hq, place) for place in places))
        limits.spend(game, LAUNCHED[firer.id])
        game.tell(Launched(ALLIED, "ballistic", firer.id, order.target))

    def apply(self, game: Game, decision: MissileStrikes, order: Ballistic) -> None:
        if decision.side != ALLIED:
            return super().apply(game, decision, order)
        self.spend(game, decision, order)
        return strike(game, ballistic_blow(game, ALLIED, order))

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if decision.side != ALLIED:
            return super().offer(view, decision, draft, slot)
        return strike_targets(view, ALLIED) if launchers(view) else ()
