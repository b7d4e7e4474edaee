"""What the owner of the petroleum guards, where victory points decide the game (GSR 2.7, 15.3)."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from engine.core.orders import Order
from engine.core.view import View, remembered
from engine.iran.crossing import far_side
from engine.iran.victory import facilities
from engine.players.advice.aims import THREAT, danger, same_shore
from engine.series.air.points import air_level
from engine.series.decisions import Placement
from engine.series.ground.stacking import capacity, points
from engine.series.orders import Auto, Place
from engine.series.reinforcements import entry_places, unplaced
from engine.series.territory import ground_units

# The stacking points that set up at a facility offshore, and at any other post.
OUTPOST, PICKET = 3, 1


@dataclass(frozen=True, slots=True)
class Post:
    """In stacking points: it should hold `full`, and lends nothing of `least` to any other."""

    place: str
    least: float
    full: float
    scores: bool


def guarding(view: View, side: str) -> bool:
    """Whether that side begins with all the petroleum, and has only to keep it."""
    return view.fixed("victory") == "points" and not view.scenario.variant and side != view.allied


def bombed(view: View) -> bool:
    """Whether whatever stands near the fighting is likely to be struck from the air, and score for the enemy."""
    return view.scenario.advanced and air_level(view, view.allied) in ("superiority", "supremacy")


@remembered
def offshore(view: View, place: str) -> bool:
    """Whether it is out of reach of a march from any city."""
    return not any(hex.size == "city" and same_shore(view, hex.id, place) for hex in view.board.hexes.values())


def posts(view: View, side: str) -> list[Post]:
    """The hardest to relieve first. A ferry counts while there is petroleum beyond it."""
    hexes, thin, found = view.board.hexes, bombed(view), list[Post]()
    ranked = sorted(
        facilities(view), key=lambda at: (at in hexes, not offshore(view, at), at in hexes and not hexes[at].beach)
    )
    for place in ranked:
        room = capacity(view, place, ())[0]
        least = room if offshore(view, place) or danger(view, side, place) <= THREAT else view.const("zone-stacking")
        found.append(Post(place, least, least if thin else room, scores=True))
    beyond = [place for place in ranked if offshore(view, place)]
    for landing, pier in _ferries(view):
        if any(same_shore(view, landing, place) for place in beyond):
            room = capacity(view, landing, ())[0]
            found.insert(len(beyond), Post(landing, PICKET, room, scores=False))
            found.append(Post(pier, 0, 0 if thin else room, scores=False))
    return found


@remembered
def _ferries(view: View) -> list[tuple[str, str]]:
    """Each crossing, in both directions."""
    return [(id, other) for id, hex in view.board.hexes.items() if hex.land for other in far_side(view, id)]


def deployments(view: View, decision: Placement, rng: Random) -> Iterator[Order]:
    """Those that are free to set up anywhere go where they could not be brought later, the biggest first."""
    waiting = [unit for unit in view.pick(unplaced(view, decision)) if unit.counter.combatant]
    waiting.sort(key=lambda unit: (-unit.face.stacking, -unit.face.efficiency))
    for post in () if view.turn else posts(view, decision.side):
        need = OUTPOST if post.scores and offshore(view, post.place) else PICKET
        short = need - points(ground_units(view, post.place, decision.side))
        for unit in waiting:
            if unit.face.stacking <= short and post.place in entry_places(view, decision.units, unit.id):
                yield Place((unit.id,), post.place)
    yield Auto()
