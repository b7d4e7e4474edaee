"""SS4 3.7: Allied ballistic missiles are fired by HQs, and cost no points."""

from collections.abc import Iterable

from engine.advanced.nations import western, withdrawing
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.launchers import BALLISTIC_SHOTS, FireBallistic, missile_targets
from engine.advanced.strikes.missiles import require_missile
from engine.advanced.strikes.orders import Ballistic, MissileStrikes
from engine.advanced.supply.status import out_of_supply
from engine.advanced.targets import known
from engine.components.vocabulary import Constant, Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.option import Option
from engine.core.orders import Draft
from engine.core.view import Unit, View, remembered
from engine.options.common import advanced_war
from engine.series import limits
from engine.series.air.flights import flight_length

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
HQ_LAUNCHED = Limits[str]("phase", "ballistic from {}")


@remembered
def launchers(view: View) -> list[Unit]:
    """Return the HQs that can still fire in this phase. One aboard a ship can't."""
    hqs = (unit for unit in view.forces(view.allied) if unit.counter.kind == "hq" and unit.at not in view.units)
    willing = (hq for hq in hqs if western(view, hq.counter.nation) and not withdrawing(view, hq.counter.nation))
    return [hq for hq in willing if not out_of_supply(view, hq) and not limits.used(view, HQ_LAUNCHED[hq.id])]


def _reaches(view: View, hq: Unit, place: str) -> bool:
    length = 0 if hq.at == place else flight_length(view, hq.at, place)
    return length is not None and length <= view.const(BALLISTIC_HQ_RANGE)


@OPTION.rules.on(BALLISTIC_SHOTS)
def one_for_each_hq(view: View, side: str, points: int) -> int:
    return len(launchers(view)) if side == view.allied else points


def _firer(view: View, order: Ballistic) -> str:
    """Unless the order names one, of the HQs in range the one that could reach the least else fires."""
    able = [hq for hq in launchers(view) if _reaches(view, hq, known(view, order.target).place)]
    if order.hq or len(able) < 2:
        return order.hq or next((hq.id for hq in able), "")
    places = {known(view, id).place for id in missile_targets(view, view.allied, "ballistic")}
    return min(able, key=lambda hq: sum(_reaches(view, hq, place) for place in places)).id


@OPTION.rules.answer(MissileStrikes, Ballistic)
class FireFromHq(FireBallistic):
    def missile(self, view: View, side: str, order: Ballistic) -> Missile:
        return Missile(side, "ballistic", _firer(view, order) if side == view.allied else "", order.target)

    def check(self, view: View, decision: MissileStrikes, order: Ballistic) -> None:
        if decision.side != view.allied:
            super().check(view, decision, order)
            return
        target = require_missile(view, Missile(view.allied, "ballistic", order.hq, order.target))
        if not any(_reaches(view, hq, target.place) for hq in launchers(view) if order.hq in ("", hq.id)):
            whom = f"{view.name(order.hq)} is no" if order.hq else "There is no"
            hexes = view.const(BALLISTIC_HQ_RANGE)
            raise Illegal(f"{whom} supplied HQ that has yet to fire and is within {hexes} hexes of {target.name}", RULE)

    def pay(self, game: Game, missile: Missile) -> None:
        """It takes none of the HQ's two uses."""
        if missile.side == game.allied:
            limits.spend(game, HQ_LAUNCHED[missile.launcher])
        else:
            super().pay(game, missile)

    def offer(self, view: View, decision: MissileStrikes, draft: Draft, slot: str) -> Iterable[str]:
        if decision.side != view.allied:
            return super().offer(view, decision, draft, slot)
        if slot == "hq":
            return [hq.id for hq in launchers(view)]
        return missile_targets(view, view.allied, "ballistic") if launchers(view) else ()
