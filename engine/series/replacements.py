"""Replacements (BR 2.11)."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from engine.components.vocabulary import Constant, Constants, Track
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Gather, Rules, allowed
from engine.core.state import ELIMINATED, Run
from engine.core.view import Unit, View, remembered
from engine.series.air.helicopters import require_berths
from engine.series.decisions import Replacements
from engine.series.events import Replaced
from engine.series.ground.stacking import require_room
from engine.series.ground.zones import enemy_zones, in_enemy_zone
from engine.series.orders import Rebuild, Restore
from engine.series.state import REPLACEMENT_POINTS
from engine.series.territory import MAY_ENTER, Visit, enter, held_by, holding_boxes, in_play, owner

RULES = Rules(rank=280)
RULES.may_decline(Replacements)

REPLACEMENTS_SAVED = Constant("replacements-saved")
RESTORE_COST = Constants("restore-{}", ("infantry", "armored", "airborne", "air-assault", "hq"))
REBUILD_COST = Constants("rebuild-{}", ("infantry", "armored", "hq"))


@dataclass(frozen=True, slots=True)
class Bill:
    track: Track
    nation: str
    cost: int


# For a unit, as it will stand, and `restore` or `rebuild`: a price in something other than Replacement Points.
BILLS: Gather[tuple[Unit, str], Bill] = Gather()


@RULES.step("replacements")
def replacements(game: Game, side: str) -> None:
    """Nothing that is done after the last turn's fighting can change the result, so nobody waits for it."""
    game.push(Run("lose-replacements", side))
    if game.turn < game.scenario.turns:
        game.ask(Replacements(side))


@RULES.step("lose-replacements")
def lose_what_cannot_be_saved(game: Game, side: str) -> None:
    for nation in game.components.nations.values():
        most = savings(game, nation.id)
        if game.scenario.side_of[nation.id] == side and game.track(REPLACEMENT_POINTS, nation.id) > most:
            game.set_track(REPLACEMENT_POINTS, nation.id, most)


def savings(view: View, nation: str) -> int:
    """Points are lost if unspent, but these nations get one a turn, and all that they can buy costs two."""
    return view.const(REPLACEMENTS_SAVED) * (nation in ("FR", "RU", "PRC"))


def pool(view: View, unit: Unit) -> str:
    """Return the pool that pays for a unit. Each nation has its own points (GSR 8.7)."""
    return view.components.nations[unit.counter.nation].pool


def price(view: View, unit: Unit, what: str) -> int:
    """Return the points that it costs to `restore` a step or `rebuild` the unit."""
    counter = unit.counter
    kind = "armored" if counter.armored else counter.kind if counter.kind in ("airborne", "air-assault") else "infantry"
    costs = RESTORE_COST if what == "restore" else REBUILD_COST
    if not counter.troops or kind not in costs:
        raise Illegal(f"Replacement Points can't {what} {unit.name}", "BR 2.11")
    return view.const(costs[kind])


def bill(view: View, unit: Unit, what: str) -> Bill:
    return next(iter(BILLS(view, (unit, what))), None) or Bill(
        REPLACEMENT_POINTS, pool(view, unit), price(view, unit, what)
    )


def require_payable(view: View, bills: Iterable[Bill], rule: str = "BR 2.11") -> None:
    totals = Counter[tuple[Track, str]]()
    for each in bills:
        totals[each.track, each.nation] += each.cost
    for (track, nation), cost in totals.items():
        if cost > (left := view.track(track, nation)):
            points, name = view.components.tracks[track].name, view.components.nations[nation].name
            raise Illegal(f"That costs {cost} of the {points} of {name}, and {left} are left", rule)


def _pay(game: Game, unit: Unit, what: str) -> None:
    owed = bill(game, unit, what)
    game.add_to_track(owed.track, owed.nation, -owed.cost)
    game.tell(Replaced(unit.id, unit.at, what == "rebuild", owed.cost, owed.track))


@RULES.answer(Replacements, Restore)
class RestoreSteps(Answer[Replacements, Restore]):
    def check(self, view: View, decision: Replacements, order: Restore) -> None:
        units = view.own(decision.side, order.units)
        for unit in units:
            if not unit.reduced:
                raise Illegal(f"{unit.name} is at full strength", "BR 2.11")
            if in_enemy_zone(view, unit):
                raise Illegal(f"{unit.name} can't take replacements in an enemy zone of control", "BR 2.11")
        require_payable(view, (bill(view, unit, "restore") for unit in units))
        for place in {unit.at for unit in units}:
            require_room(view, place, [replace(unit, reduced=False) for unit in units if unit.at == place])

    def apply(self, game: Game, decision: Replacements, order: Restore) -> None:
        for id in order.units:
            _pay(game, game.change(id, reduced=False), "restore")

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        return [unit.id for unit in view.forces(decision.side) if unit.reduced]


@remembered
def depots(view: View, side: str) -> list[str]:
    """Return the cities of the side's own country, and its Holding Boxes (GSR 8.8)."""
    held = (id for id in held_by(view, view.board.cities, side) if owner(view, id) == side)
    places = (*(id for id in held if id not in enemy_zones(view, side)), *holding_boxes(view, side))
    return [place for place in places if in_play(view, place)]


def _reborn(unit: Unit) -> Unit:
    return replace(unit, reduced=unit.counter.reduced is not None)


@RULES.answer(Replacements, Rebuild)
class RebuildUnit(Answer[Replacements, Rebuild]):
    """A rebuilt unit comes back with one step."""

    def check(self, view: View, decision: Replacements, order: Rebuild) -> None:
        unit = view.units.get(order.unit)
        if not unit or unit.side != decision.side or unit.at != ELIMINATED:
            raise Illegal(f"{view.name(order.unit)} is not one of your eliminated units", "BR 2.11")
        require_payable(view, [bill(view, replace(unit, at=order.to), "rebuild")])
        if order.to not in (places := depots(view, decision.side)):
            raise Illegal(f"Units can't be rebuilt at {view.name(order.to)}", "GSR 8.8", f"Choose {listed(places)}.")
        MAY_ENTER(view, Visit(unit, order.to))
        require_room(view, order.to, [_reborn(unit)])
        require_berths(view, order.to, [unit])

    def apply(self, game: Game, decision: Replacements, order: Rebuild) -> None:
        _pay(game, game.change(order.unit, at=order.to, reduced=_reborn(game.units[order.unit]).reduced), "rebuild")
        if game.units[order.unit].counter.ground:
            enter(game, decision.side, order.to, (order.unit,))

    def offer(self, view: View, decision: Replacements, draft: Draft, slot: str) -> Iterable[str]:
        if slot == "to":
            return depots(view, decision.side)
        dead = (unit for unit in view.at(ELIMINATED) if unit.side == decision.side)
        # Only a price in something other than Replacement Points can depend on the place.
        return (unit.id for unit in dead if BILLS(view, (unit, "rebuild")) or allowed(_require_points, view, unit))


def _require_points(view: View, unit: Unit) -> None:
    require_payable(view, [bill(view, unit, "rebuild")])
