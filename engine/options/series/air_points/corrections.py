"""The refused strikes by Air Points that an umpire can allow."""

from engine.advanced.targets import known, stands
from engine.core.view import View
from engine.options.series.air_points.orders import PointStrike
from engine.umpire.feasibility import can_be_done


@can_be_done.register
def _strike(order: PointStrike, view: View, side: str) -> bool:
    target = known(view, order.target)
    return order.points > 0 and target.kind != "minefield" and target.side != side and stands(view, target)
