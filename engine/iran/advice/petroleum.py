"""What the owner of the petroleum guards, and which counterattacks pay, where victory points decide the game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from engine.advanced.air.advice import air_at_hand
from engine.core.choices import check
from engine.core.dice import FACES, net
from engine.core.orders import Order
from engine.core.ruleset import allowed
from engine.core.view import Unit, View, remembered
from engine.iran.crossing import far_side
from engine.iran.victory import facilities
from engine.players.advice import advises
from engine.series.air.points import air_level
from engine.series.decisions import Combat, Placement, Pursuit
from engine.series.ground.advance import who_attacked
from engine.series.ground.advice.aims import THREAT, danger, same_shore
from engine.series.ground.advice.outcomes import outcomes
from engine.series.ground.advice.results import advances
from engine.series.ground.attack import attack_in_force, declared, targets
from engine.series.ground.column import work_out
from engine.series.ground.frontage import able_to_defend
from engine.series.ground.stacking import has_room, points, stacking_limit
from engine.series.ground.support import air_limit
from engine.series.ground.zones import ZONE_STACKING
from engine.series.orders import Attack, Auto, Place
from engine.series.reinforcements import entry_places, unplaced
from engine.series.scoring import worth_of_unit
from engine.series.territory import ground_units

# The stacking points that set up at a facility offshore, and at any other post.
OUTPOST, PICKET = 3, 1


@dataclass(frozen=True, slots=True)
class Post:
    """A post should hold `full` stacking points, and lends nothing of `least` to any other."""

    place: str
    least: float
    full: float
    scores: bool


def guarding(view: View, side: str) -> bool:
    """Return whether that side begins with all the petroleum, and has only to keep it."""
    return view.fixed("victory") == "points" and not view.scenario.variant and side != view.allied


def bombed(view: View) -> bool:
    """Return whether units near the fighting are likely to be struck from the air, and score for the enemy."""
    return view.scenario.advanced and air_level(view, view.allied) in ("superiority", "supremacy")


@remembered
def offshore(view: View, place: str) -> bool:
    """Return whether a place is out of reach of a march from any city."""
    return not any(hex.size == "city" and same_shore(view, hex.id, place) for hex in view.board.hexes.values())


def posts(view: View, side: str) -> list[Post]:
    """Return the posts, the hardest to relieve first. A ferry counts while there is petroleum beyond it."""
    hexes, thin, found = view.board.hexes, bombed(view), list[Post]()
    ranked = sorted(
        facilities(view), key=lambda at: (at in hexes, not offshore(view, at), at in hexes and not hexes[at].beach)
    )
    for place in ranked:
        room = stacking_limit(view, place, ())
        least = room if offshore(view, place) or danger(view, side, place) <= THREAT else view.const(ZONE_STACKING)
        found.append(Post(place, least, least if thin else room, scores=True))
    beyond = [place for place in ranked if offshore(view, place)]
    for landing, pier in _ferries(view):
        if any(same_shore(view, landing, place) for place in beyond):
            room = stacking_limit(view, landing, ())
            found.insert(len(beyond), Post(landing, PICKET, room, scores=False))
            found.append(Post(pier, 0, 0 if thin else room, scores=False))
    return found


@remembered
def _ferries(view: View) -> list[tuple[str, str]]:
    """Return each crossing, in both directions."""
    return [(id, other) for id, hex in view.board.hexes.items() if hex.land for other in far_side(view, id)]


@advises(Placement, when=guarding)
def deployments(view: View, decision: Placement, rng: Random) -> Iterator[Order]:
    """Put the units that may set up anywhere where they could not be brought later, the biggest first."""
    waiting = [unit for unit in view.pick(unplaced(view, decision)) if unit.counter.combatant]
    waiting.sort(key=lambda unit: (-unit.face.stacking, -unit.face.efficiency))
    for post in () if view.turn else posts(view, decision.side):
        need = OUTPOST if post.scores and offshore(view, post.place) else PICKET
        short = need - points(ground_units(view, post.place, decision.side))
        for unit in waiting:
            if unit.face.stacking <= short and post.place in entry_places(view, decision.units, unit.id):
                yield Place((unit.id,), post.place)
    yield Auto()


# What a step is worth beyond its share of the unit's points: an invader's, one's own, and one that guards petroleum.
INVADER, SOLDIER, GUARD = 1.0, 0.2, 1.2
# Emptying a facility, and another post.
FACILITY, FERRY = 6.0, 2.0
WORTHWHILE = 0.2


def yield_of(view: View, guarded: Sequence[Post], decision: Combat, order: Attack) -> float | None:
    """Return an attack's worth, or None if nobody can be attacked. The attackers need not be in contact yet."""
    if not able_to_defend(view, order.target, decision.side):
        return None
    fought = declared(view, decision, order)
    odds = work_out(view, fought)
    theirs, ours = view.pick(fought.defender.units), view.pick(order.units)
    enemy = fought.defender.side
    modifier = net(odds.modifiers) + min(air_limit(view, "defending"), air_at_hand(view, enemy))
    prizes = {post.place: FACILITY if post.scores else FERRY for post in guarded}
    guards = any(prizes.get(unit.at) == FACILITY for unit in ours)
    gain, cost = _a_step(view, theirs) + INVADER, _a_step(view, ours) + (GUARD if guards else SOLDIER)
    total = 0.0
    for result in outcomes(view, fought, odds.column, modifier):
        total += gain * result.defender - cost * result.attacker + result.emptied * prizes.get(order.target, 0)
    return total / FACES


def _a_step(view: View, units: Sequence[Unit]) -> float:
    return sum(worth_of_unit(view, unit) for unit in units) / sum(unit.steps for unit in units)


@advises(Combat, when=guarding)
def attacks(view: View, decision: Combat, rng: Random) -> Iterator[Order]:
    guarded = posts(view, decision.side)
    plans = filter(None, (_best_attack(view, guarded, decision, target) for target in targets(view, decision.side)))
    yield from (order for worth, order in sorted(plans, key=lambda plan: -plan[0]) if worth >= WORTHWHILE)


def _best_attack(view: View, guarded: list[Post], decision: Combat, target: str) -> tuple[float, Attack] | None:
    """Start from every unit, and leave out any that adds more to the muddle than to the odds (GSR 7.2)."""
    everyone = attack_in_force(view, decision.side, target).units

    def rated(order: Attack) -> tuple[float, Attack] | None:
        worth = yield_of(view, guarded, decision, order) if order.units and allowed(check, view, order) else None
        return None if worth is None else (worth, order)

    if (best := rated(Attack(target, everyone))) is None:
        return None
    for id in reversed(everyone):
        fewer = rated(replace(best[1], units=tuple(other for other in best[1].units if other != id)))
        best = fewer if fewer and fewer[0] >= best[0] else best
    for hq in (unit for unit in view.forces(decision.side) if unit.counter.guns):
        backed = rated(replace(best[1], support=(hq.id,)))
        best = backed if backed and backed[0] > best[0] else best
    return best


@advises(Pursuit, when=guarding)
def pursuits(view: View, decision: Pursuit, rng: Random) -> Iterator[Order]:
    """Advance only into a post, and leave a facility half of its guard."""
    guarded, going = {post.place: post for post in posts(view, decision.side)}, list[Unit]()
    for unit in who_attacked(view, view.pick(decision.units)) if decision.target in guarded else ():
        left = points(other for other in ground_units(view, unit.at, unit.side) if other not in (unit, *going))
        home = guarded.get(unit.at)
        if not (home and home.scores and left < home.least / 2) and has_room(view, decision.target, [*going, unit]):
            going.append(unit)
    return advances(view, decision, going)
