"""The strengths (SR 9.4) and the column (SR 9.5) of a combat. Previews and results both come from here."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, prod

from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier, net
from engine.core.errors import listed
from engine.core.ruleset import Gather, Modifiers, Rules, Value
from engine.core.view import Unit, View
from engine.series.events import Odds
from engine.series.ground.chart import efficiency_shift, read_chart
from engine.series.ground.chemicals import CHEMICAL_EFFICIENCY, gassed
from engine.series.ground.costs import HEIGHTS, river_between
from engine.series.ground.efficiency import EFFICIENCY, efficiency, floored
from engine.series.ground.stacking import excess
from engine.series.state import Battle, Force
from engine.series.territory import is_clearing

RULES = Rules(rank=80)

HALF = Fraction(1, 2)
OPEN_GROUND = ("flat", "rough")

OPEN_GROUND_PERCENT = Constants("{}-percent", ("armor", "mechanized"))
SHIFT_CITY = Constant("shift-city")
SHIFT_EXPLOITATION = Constant("shift-exploitation")
SHIFT_AMPHIBIOUS = Constant("shift-amphibious")


@dataclass(frozen=True, slots=True)
class Fighter:
    battle: Battle
    unit: Unit


@dataclass(frozen=True, slots=True)
class Factor:
    times: Fraction
    label: str
    rule: str
    # Whether a halving changes the unit's rating itself, which is rounded down to no less than 1.
    rounds_down: bool = False


# A unit's strength before it is doubled or halved.
STRENGTH: Value[Fighter, int] = Value()
# Strength that a side has from outside the combat.
EXTRA_STRENGTH: Modifiers[Force] = Modifiers()
ATTACK_FACTORS: Gather[Fighter, Factor] = Gather()
DEFENSE_FACTORS: Gather[Fighter, Factor] = Gather()
SHIFTS: Modifiers[Battle] = Modifiers()
COMBAT_MODIFIERS: Modifiers[Battle] = Modifiers()


def terrain_of(view: View, place: str) -> str:
    """An island is flat (GSR 6.1.1.2)."""
    return view.board.hexes[place].terrain if place in view.board.hexes else "flat"


def has_city(view: View, place: str) -> bool:
    return place in view.board.hexes and view.board.hexes[place].size == "city"


def work_out(view: View, battle: Battle) -> Odds:
    attack, attack_notes = _total(view, battle, attacking=True)
    defense, defense_notes = _total(view, battle, attacking=False)
    terrain = terrain_of(view, battle.target)
    notes = (*attack_notes, *defense_notes)
    return read_chart(view, attack, defense, terrain, SHIFTS(view, battle), COMBAT_MODIFIERS(view, battle), notes)


@dataclass(frozen=True, slots=True)
class Strength:
    """One unit's strength in one combat. `lowered` is what markers take off before any of the `factors`."""

    value: int
    lowered: int
    factors: tuple[Factor, ...]


def strength(view: View, battle: Battle, unit: Unit, attacking: bool) -> Strength:
    """Each unit is modified and rounded up by itself, and is halved once at most (SR 9.4)."""
    fighter = Fighter(battle, unit)
    printed = unit.face.attack if attacking else unit.face.defense
    base = STRENGTH(view, fighter, printed)
    found = (ATTACK_FACTORS if attacking else DEFENSE_FACTORS)(view, fighter)
    halvings = sorted((factor for factor in found if factor.times == HALF), key=lambda factor: not factor.rounds_down)
    factors = (*(factor for factor in found if factor.times != HALF), *halvings[:1])
    rating = max(min(1, base), base // 2) if any(factor.rounds_down for factor in factors) else base
    times = prod(factor.times for factor in factors if not factor.rounds_down)
    return Strength(ceil(rating * times), printed - base, factors)


def _total(view: View, battle: Battle, attacking: bool) -> tuple[int, list[str]]:
    """Return a side's strength, and a note on each thing that changed it."""
    force = battle.attacker if attacking else battle.defender
    total = 0
    notes = []
    affected: dict[Factor, list[str]] = {}
    for unit in view.pick(force.units):
        own = strength(view, battle, unit, attacking)
        total += own.value
        if own.lowered:
            notes.append(f"{unit.name} {-own.lowered:+}: Strike marker (SR 9.4)")
        for factor in own.factors:
            affected.setdefault(factor, []).append(unit.name)
    for factor, names in affected.items():
        change = "halved" if factor.times == HALF else f"x{float(factor.times):g}"
        notes.append(f"{listed(names, 'and')} {change}: {factor.label} ({factor.rule})")
    extras = EXTRA_STRENGTH(view, force)
    notes += (f"{extra.label} adds {extra.amount} ({extra.rule})" for extra in extras)
    return total + net(extras), notes


def _clearing(view: View, battle: Battle) -> bool:
    """Return whether the defenders are under a Clearing marker."""
    return is_clearing(view, battle.defender.side, battle.target)


@RULES.on(ATTACK_FACTORS)
def water(view: View, fighter: Fighter) -> Iterator[Factor]:
    """A bridge makes no difference."""
    if fighter.unit.id in fighter.battle.amphibious:
        yield Factor(HALF, "amphibious assault", "SR 9.4.1")
    elif river_between(view, fighter.unit.at, fighter.battle.target):
        yield Factor(HALF, "across a river", "SR 9.4.1")


@RULES.on(ATTACK_FACTORS)
def armor(view: View, fighter: Fighter) -> Iterator[Factor]:
    kind = fighter.unit.counter.kind
    if not fighter.unit.counter.armored:
        return
    terrain = terrain_of(view, fighter.battle.target)
    if terrain in ("marsh", *HEIGHTS):
        yield Factor(HALF, f"vehicles against {terrain}", "SR 9.4.4")
    elif terrain in OPEN_GROUND and _has_the_advantage(view, fighter):
        times = Fraction(view.const(OPEN_GROUND_PERCENT[kind]), 100)
        yield Factor(times, f"{kind} in the open", "SR 9.4.2" if kind == "armor" else "SR 9.4.3")


def _has_the_advantage(view: View, fighter: Fighter) -> bool:
    battle = fighter.battle
    over_water = any(water(view, fighter)) or "crossing" in view.board.between(fighter.unit.at, battle.target)
    opposed = any(unit.counter.armored for unit in view.pick(battle.defender.units))
    return not (over_water or opposed or has_city(view, battle.target))


@RULES.on(DEFENSE_FACTORS)
def street_fighting(view: View, fighter: Fighter) -> Iterator[Factor]:
    """Motorized units count as leg here, by a note on the chart."""
    urban = terrain_of(view, fighter.battle.target) == "urban"
    infantry = fighter.unit.counter.on_foot or fighter.unit.counter.mobility == "motorized"
    if urban and infantry and not _clearing(view, fighter.battle):
        yield Factor(Fraction(2), "infantry in urban terrain", "SR 9.4.5")


def battle_efficiency(view: View, battle: Battle, id: str) -> int:
    unit = view.units[id]
    if id in battle.efficiency:
        rating = floored(view, EFFICIENCY(view, unit, battle.efficiency[id]) - excess(view, unit.at, unit.side))
    else:
        rating = efficiency(view, unit)
    if battle.chemical and unit.at == battle.target and not gassed(view, unit.at):  # The marker is yet to be placed.
        return floored(view, rating + view.const(CHEMICAL_EFFICIENCY))
    return rating


def best_in_battle(view: View, battle: Battle, units: Iterable[Unit]) -> Unit:
    """Return the natural lead by the ratings that count in this combat."""
    return max(units, key=lambda unit: (battle_efficiency(view, battle, unit.id), unit.steps))


@RULES.on(SHIFTS)
def column_shifts(view: View, battle: Battle) -> Iterator[Modifier]:
    ours = battle_efficiency(view, battle, battle.attacker.lead)
    theirs = battle_efficiency(view, battle, battle.defender.lead)
    gas = " under chemicals" if battle.chemical or gassed(view, battle.target) else ""
    yield efficiency_shift(view, ours - theirs, f"{ours} against {theirs} in efficiency{gas}")
    if has_city(view, battle.target) and not _clearing(view, battle):
        yield Modifier(view.const(SHIFT_CITY), "city", "SR 9.5.2")
    if battle.exploitation:
        yield Modifier(view.const(SHIFT_EXPLOITATION), "exploitation", "SR 9.5.3")
    if battle.amphibious and not _mostly_by_land(view, battle):
        yield Modifier(view.const(SHIFT_AMPHIBIOUS), "amphibious assault", "SR 9.5.5")


def _mostly_by_land(view: View, battle: Battle) -> bool:
    def attack(ids: Iterable[str]) -> int:
        return sum(strength(view, battle, unit, attacking=True).value for unit in view.pick(ids))

    return attack(id for id in battle.attacker.units if id not in battle.amphibious) > attack(battle.amphibious)
