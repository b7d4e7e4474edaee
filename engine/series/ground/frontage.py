"""Which units in a hex can fight: only so many of an overstacked one (SR 8.1.1.1), and none that fell back on it."""

from collections.abc import Iterable, Sequence

from engine.components.vocabulary import Limits
from engine.core.errors import Illegal
from engine.core.game import Game
from engine.core.view import Unit, View
from engine.series import limits
from engine.series.ground.efficiency import efficiency
from engine.series.ground.stacking import excess, points, stacking_limit
from engine.series.state import RETREATED
from engine.series.territory import enemies_at

RULE = "SR 8.1.1.1"

ATTACKED_FROM = Limits[str]("segment", "attacked from {}")


def _frontage(view: View, place: str, side: str) -> float | None:
    """Return the stacking points that can fight from or in an overstacked hex, or None if all in the place can."""
    crowded = excess(view, place, side) or limits.used(view, ATTACKED_FROM[place])
    return stacking_limit(view, place, ()) if crowded else None


def _as_many_as_fit(units: Iterable[Unit], room: float) -> list[Unit]:
    chosen: list[Unit] = []
    for unit in units:
        if points([*chosen, unit]) <= room:
            chosen.append(unit)
    return chosen


def _by_hex(units: Iterable[Unit]) -> dict[str, list[Unit]]:
    stacks: dict[str, list[Unit]] = {}
    for unit in units:
        stacks.setdefault(unit.at, []).append(unit)
    return stacks


def _room_to_attack(view: View, place: str, side: str) -> float | None:
    """The limit holds for all of a segment's attacks from the hex together."""
    most = _frontage(view, place, side)
    return None if most is None else most - limits.used(view, ATTACKED_FROM[place])


def require_frontage(view: View, attackers: Iterable[Unit]) -> None:
    for place, stack in _by_hex(attackers).items():
        room = _room_to_attack(view, place, stack[0].side)
        if room is not None and points(stack) > room:
            advice = f"There is room for {room:g}, and these have {points(stack):g}."
            raise Illegal(f"{view.name(place)} is overstacked, so not all its stacking points can attack", RULE, advice)


def use_frontage(game: Game, attackers: Iterable[Unit]) -> None:
    for place, stack in _by_hex(attackers).items():
        if _frontage(game, place, stack[0].side) is not None:
            limits.spend(game, ATTACKED_FROM[place], points(stack))


def strongest_attack(view: View, able: Sequence[Unit]) -> list[Unit]:
    """Return those of the units that can attack together, which of an overstacked hex are the strongest that fit."""
    chosen: list[Unit] = []
    for place, stack in _by_hex(able).items():
        room = _room_to_attack(view, place, stack[0].side)
        best_first = sorted(stack, key=lambda unit: -unit.face.attack / (unit.face.stacking or 1))
        chosen += stack if room is None else _as_many_as_fit(best_first, room)
    return [unit for unit in able if unit in chosen]


def able_to_defend(view: View, place: str, attacker: str) -> list[Unit]:
    """Units that retreated to join the others take no part (SR 9.8.6). Of several enemies, one is fought at a time."""
    enemies = [unit for unit in enemies_at(view, place, attacker) if RETREATED not in unit.marks]
    return [unit for unit in enemies if unit.side == enemies[0].side]


def defenders(view: View, place: str, attacker: str, named: Sequence[Unit] = ()) -> list[Unit]:
    """Return the whole stack (SR 9.1), or of an overstacked one the named units and the strongest others that fit."""
    able = able_to_defend(view, place, attacker)
    room = _frontage(view, place, able[0].side)
    if room is None:
        return able
    if points(named) > room:
        advice = f"Those that you named have {points(named):g}."
        raise Illegal(f"{view.name(place)} is overstacked, so only {room:g} stacking points defend it", RULE, advice)
    others = sorted(
        (unit for unit in able if unit not in named),
        key=lambda unit: (-unit.face.defense / (unit.face.stacking or 1), -efficiency(view, unit)),
    )
    chosen = _as_many_as_fit([*named, *others], room) or others[:1]
    return [unit for unit in able if unit in chosen]
