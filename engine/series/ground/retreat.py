"""Retreat after combat, and standing fast (BR 2.9)."""

from collections import deque
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from engine.components.board import Board
from engine.components.vocabulary import Constant
from engine.core.errors import Illegal, listed
from engine.core.game import Game
from engine.core.orders import Draft
from engine.core.ruleset import Answer, Gather, Rules, Value
from engine.core.view import Unit, View
from engine.series.casualties import eliminate, lose_step, survivors
from engine.series.decisions import Withdrawal
from engine.series.ground.attack import battle
from engine.series.ground.column import battle_efficiency
from engine.series.ground.costs import going, unbridged_water
from engine.series.ground.stacking import has_room, require_room
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Retreat, Stand
from engine.series.rolls import roll_at_most
from engine.series.state import Battle, Fighting
from engine.series.territory import enemy_held, in_play, relocate

RULES = Rules(rank=120)

FRIENDLY_EDGES: Gather[str, str] = Gather()
MAY_STAND: Value[Battle, bool] = Value()

Path = tuple[str, ...]

RETREAT_VEHICLES = Constant("retreat-vehicles")


def retreats(view: View, unit: Unit) -> dict[str, Path]:
    """Return where a unit can retreat, each by the path through the fewest enemy zones.

    It goes away from home only if it must.
    """
    zones = enemy_zones(view, unit.side)
    paths: list[Path] = [(unit.at, hex) for hex in _open(view, unit, _walkable(view, unit, unit.at))]
    edge = paths
    for distance in range(2, 1 + (1 if unit.counter.on_foot else view.const(RETREAT_VEHICLES))):
        onward = ((*path, hex) for path in edge for hex in _open(view, unit, _walkable(view, unit, path[-1])))
        edge = [path for path in onward if view.board.distance(unit.at, path[-1]) == distance]
        paths = paths + edge
    paths = [path for path in paths if has_room(view, path[-1], [unit])]
    home = _steps_to(view.board, frozenset(FRIENDLY_EDGES(view, unit.side)))
    homeward = [path for path in paths if all(home.get(hex, 0) <= home.get(unit.at, 0) for hex in path)]
    found: dict[str, Path] = {}
    for path in sorted(homeward or paths, key=lambda path: sum(hex in zones for hex in path[1:])):
        found.setdefault(path[-1], path)
    return found


def _walkable(view: View, unit: Unit, start: str) -> list[str]:
    ends = going(view, unit).strides(start)
    return [end for end in ends if unit.counter.light or not unbridged_water(view, start, end)]  # SR 8.3.1.1


def _open(view: View, unit: Unit, hexes: Iterable[str]) -> list[str]:
    return [hex for hex in hexes if hex not in enemy_held(view, unit.side) and in_play(view, hex)]


@lru_cache(maxsize=64)
def _steps_to(board: Board, edges: frozenset[str]) -> dict[str, int]:
    steps, queue = dict.fromkeys(edges, 0), deque(edges)
    while queue:
        here = queue.popleft()
        for there in board.neighbours(here):
            if there not in steps and (board.joined_by_land(here, there) or "crossing" in board.between(here, there)):
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


@RULES.step("retreat")
def retreat(game: Game, side: str) -> None:
    fought = battle(game)
    hex, ids = (
        game.board.hexes[fought.target],
        [unit.id for unit in survivors(game, fought.defender.units) if unit.counter.ground],
    )
    if ids and MAY_STAND(game, fought, hex.size == "city" or hex.terrain in ("urban", "mountain")):
        game.put(replace(game.get(Fighting), retreating=tuple(ids)))
        game.ask(Withdrawal(side, fought.target, may_stand=True))
    else:
        _go_on(game, side, ids)


def _go_on(game: Game, side: str, ids: Iterable[str]) -> None:
    """Those who are left must go, or die where they are."""
    for unit in game.pick(ids):
        if not retreats(game, unit):
            eliminate(game, unit.id, "unable to retreat", "BR 2.9")
    left = tuple(unit.id for unit in survivors(game, ids))
    game.put(replace(game.get(Fighting), retreating=left))
    if left:
        game.ask(Withdrawal(side, battle(game).target, may_stand=False))


@RULES.answer(Withdrawal, Retreat)
class FallBack(Answer[Withdrawal, Retreat]):
    def check(self, view: View, decision: Withdrawal, order: Retreat) -> None:
        retreating = view.get(Fighting).retreating
        units = view.own(decision.side, order.units or retreating)
        for unit in units:
            if unit.id not in retreating:
                raise Illegal(f"{unit.name} is not retreating", "BR 2.9", f"These are: {listed(retreating, 'and')}.")
            if order.to not in (options := retreats(view, unit)):
                advice = f"It can go to {listed(options)}." if options else "It has nowhere to go."
                raise Illegal(f"{unit.name} can't retreat to {view.name(order.to)}", "BR 2.9", advice)
        require_room(view, order.to, units)

    def apply(self, game: Game, decision: Withdrawal, order: Retreat) -> None:
        game.close(decision)
        retreating = game.get(Fighting).retreating
        ids = order.units or retreating
        columns: dict[Path, list[str]] = {}
        for unit, path in [(unit, retreats(game, unit)[order.to]) for unit in game.pick(ids)]:
            if _gets_through(game, unit, path):
                columns.setdefault(path, []).append(unit.id)
        for path, column in columns.items():
            relocate(game, column, path, "retreat")
        _go_on(game, decision.side, [id for id in retreating if id not in ids])

    def offer(self, view: View, decision: Withdrawal, draft: Draft, slot: str) -> Iterable[str]:
        everyone = view.pick(view.get(Fighting).retreating)
        if slot == "to":
            return retreats(view, next((unit for unit in everyone if unit.id == draft.one("units")), everyone[0]))
        options = [set(retreats(view, unit)) for unit in everyone]
        one_way = len(set().union(*options)) == 1 and all(options) and has_room(view, min(options[0]), everyone)
        return () if one_way or len(everyone) == 1 else [unit.id for unit in everyone]


def _gets_through(game: Game, unit: Unit, path: Path) -> bool:
    for hex in path[1:]:
        if hex in enemy_zones(game, unit.side) and game.units[unit.id].in_play:
            rating = battle_efficiency(game, battle(game), unit.id)
            what = f"{unit.name} retreating into the enemy zone of control at {hex}"
            if not roll_at_most(game, rating, what, ("it holds together", "it loses a step"), "BR 2.9"):
                lose_step(game, unit.id, "retreating into an enemy zone of control", "BR 2.9")
    return game.units[unit.id].in_play


@RULES.answer(Withdrawal, Stand)
class StandFast(Answer[Withdrawal, Stand]):
    def check(self, view: View, decision: Withdrawal, order: Stand) -> None:
        if not decision.may_stand:
            raise Illegal("Defenders get one try at standing, and only in a city, urban or mountain hex", "BR 2.9")

    def apply(self, game: Game, decision: Withdrawal, order: Stand) -> None:
        game.close(decision)
        ids = game.get(Fighting).retreating
        what, results = f"Standing fast at {game.name(decision.target)}", ("the defenders stay", "they must retreat")
        stays = roll_at_most(game, standing_efficiency(game), what, results, "BR 2.9")
        _go_on(game, decision.side, () if stays else ids)


def standing_efficiency(view: View) -> int:
    return max(battle_efficiency(view, battle(view), id) for id in view.get(Fighting).retreating)
