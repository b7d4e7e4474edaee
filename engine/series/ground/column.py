"""Strengths, column and modifiers of a combat (BR 2.7). Previews and results both come from here."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import ceil

from engine.components.board import Hex
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier, net
from engine.core.errors import Illegal, listed
from engine.core.ruleset import Gather, Modifiers, Rules, Value
from engine.core.view import Unit, View
from engine.series.events import Odds
from engine.series.ground.costs import river_between
from engine.series.ground.efficiency import EFFICIENCY
from engine.series.ground.support import support_modifiers
from engine.series.state import Assaults, Battle, Force

RULES = Rules(rank=80)

HALF = Fraction(1, 2)

OPEN_GROUND_PERCENT = Constants("{}-percent", ("armor", "mechanized"))
SHIFT_CITY = Constant("shift-city")
SHIFT_EXPLOITATION = Constant("shift-exploitation")
SHIFT_AMPHIBIOUS = Constant("shift-amphibious")
COMBAT_REMAINDER = Constant("combat-remainder")
COMBAT_LIGHT = Constant("combat-light")
COMBAT_THREE_HEXSIDES = Constant("combat-three-hexsides")
COMBAT_FIVE_HEXSIDES = Constant("combat-five-hexsides")
COMBAT_BUILT_UP = Constant("combat-built-up")
COMBAT_FORMATION = Constant("combat-formation")
COMBAT_NATIONS = Constant("combat-nations")
CHEMICAL_EFFICIENCY = Constant("chemical-efficiency")
CHEMICAL_EFFICIENCY_US = Constant("chemical-efficiency-us")


@dataclass(frozen=True, slots=True)
class Fighter:
    battle: Battle
    unit: Unit


@dataclass(frozen=True, slots=True)
class Factor:
    times: Fraction
    label: str
    rule: str


# A unit's strength before it is doubled or halved.
STRENGTH: Value[Fighter, int] = Value()
# Strength that a side has from outside the combat.
EXTRA_STRENGTH: Modifiers[Force] = Modifiers()
ATTACK_FACTORS: Gather[Fighter, Factor] = Gather()
DEFENSE_FACTORS: Gather[Fighter, Factor] = Gather()
SHIFTS: Modifiers[Battle] = Modifiers()
COMBAT_MODIFIERS: Modifiers[Battle] = Modifiers()
FORMATIONS: Value[Battle, set[str]] = Value()
MIXED_NATIONS: Value[Battle, Modifier] = Value()


def terrain_of(view: View, place: str) -> str:
    """An island is flat (GSR 6.1.1.2)."""
    return view.board.hexes[place].terrain if place in view.board.hexes else "flat"


def ratio_text(ratio: Fraction) -> str:
    return f"{float(ratio):g}:1" if ratio >= 1 else f"1:{float(1 / ratio):g}"


def round_odds(columns: Mapping[Fraction, int], attack: int, defense: int) -> tuple[Fraction, bool]:
    """Return the chart's ratio at or below the odds, and whether rounding left anything over."""
    reached = [ratio for ratio in columns if ratio.numerator * defense <= attack * ratio.denominator]
    if not reached:
        raise Illegal(f"{attack} against {defense} is worse than {ratio_text(min(columns))}", "BR 2.7")
    ratio, exact = max(reached, key=float), Fraction(attack, defense)
    return ratio, exact != ratio and exact.denominator != 1


def require_odds(view: View, battle: Battle) -> None:
    """Refuse a battle whose odds are off the chart."""
    attack, defense = (_strength(view, battle, attacking)[0] for attacking in (True, False))
    round_odds(view.charts.combat_columns[terrain_of(view, battle.target)], attack, defense)


def work_out(view: View, battle: Battle, *, declared: bool = False) -> Odds:
    """Work out the odds. Raise Illegal if they are off the chart, unless the attack is already `declared`."""
    terrain = terrain_of(view, battle.target)
    attack, attack_notes = _strength(view, battle, attacking=True)
    defense, defense_notes = _strength(view, battle, attacking=False)
    columns = view.charts.combat_columns[terrain]
    hopeless = declared and Fraction(attack, defense) < min(columns)
    ratio, remainder = (min(columns), False) if hopeless else round_odds(columns, attack, defense)
    shifts = SHIFTS(view, battle)
    last = len(next(iter(view.charts.combat_results.values())))
    column = max(1, min(last, columns[ratio] + net(shifts)))
    modifiers = COMBAT_MODIFIERS(view, battle)
    if remainder:
        modifiers = (Modifier(view.const(COMBAT_REMAINDER), "remainder", "BR 2.7"), *modifiers)
    return Odds(attack, defense, terrain, ratio_text(ratio), (*attack_notes, *defense_notes), shifts, column, modifiers)


def _strength(view: View, battle: Battle, attacking: bool) -> tuple[int, list[str]]:
    """Only the total is rounded."""
    total: Fraction | int = 0
    affected: dict[Factor, list[str]] = {}
    force, weakened = battle.attacker if attacking else battle.defender, list[str]()
    for unit in view.pick(force.units):
        printed = unit.face.attack if attacking else unit.face.defense
        fighter = Fighter(battle, unit)
        strength: Fraction | int = STRENGTH(view, fighter, printed)
        if strength != printed:
            weakened.append(f"{unit.name} {int(strength) - printed:+}: Strike marker (BR 5.10)")
        for factor in (ATTACK_FACTORS if attacking else DEFENSE_FACTORS)(view, fighter):
            strength *= factor.times
            affected.setdefault(factor, []).append(unit.name)
        total += strength
    notes = [
        f"{listed(names, 'and')} {'halved' if f.times == HALF else f'x{float(f.times):g}'}: {f.label} ({f.rule})"
        for f, names in affected.items()
    ]
    extras = EXTRA_STRENGTH(view, force)
    notes += (f"{extra.label} adds {extra.amount} ({extra.rule})" for extra in extras)
    return ceil(total) + net(extras), [*weakened, *notes]


def _hex(view: View, battle: Battle) -> Hex | None:
    return view.board.hexes.get(battle.target)


def _amphibious(view: View, battle: Battle, id: str) -> bool:
    return view.get(Assaults).targets.get(id) == battle.target


@RULES.on(ATTACK_FACTORS)
def water(view: View, fighter: Fighter) -> Iterator[Factor]:
    if _amphibious(view, fighter.battle, fighter.unit.id):
        yield Factor(HALF, "amphibious assault", "BR 4.6")
    if river_between(view, fighter.unit.at, fighter.battle.target):
        yield Factor(HALF, "across a river", "BR 2.7")


@RULES.on(ATTACK_FACTORS)
def armor(view: View, fighter: Fighter) -> Iterator[Factor]:
    battle, counter = fighter.battle, fighter.unit.counter
    if not counter.armored:
        return
    terrain, hex = terrain_of(view, battle.target), _hex(view, battle)
    opposed = any(unit.counter.armored for unit in view.pick(battle.defender.units)) or (hex and hex.size == "city")
    if terrain in ("marsh", "highland", "mountain"):
        yield Factor(HALF, f"vehicles against {terrain}", "BR 2.7")
    elif terrain in ("flat", "rough") and not opposed:
        yield Factor(
            Fraction(view.const(OPEN_GROUND_PERCENT[counter.kind]), 100), f"{counter.kind} in the open", "BR 2.7"
        )


@RULES.on(DEFENSE_FACTORS)
def street_fighting(view: View, fighter: Fighter) -> Iterator[Factor]:
    """Motorized infantry fights as leg."""
    if terrain_of(view, fighter.battle.target) == "urban" and not fighter.unit.counter.armored:
        yield Factor(Fraction(2), "infantry in urban terrain", "BR 2.7")


def battle_efficiency(view: View, battle: Battle, id: str) -> int:
    unit = view.units[id]
    rating = EFFICIENCY(view, unit, battle.efficiency.get(id, unit.face.efficiency))
    if battle.chemical and id in battle.defender.units:
        protected = all(unit.counter.nation == "US" for unit in view.pick(battle.defender.units))
        rating += view.const(CHEMICAL_EFFICIENCY_US if protected else CHEMICAL_EFFICIENCY)  # BR 2.12
    return rating


@RULES.on(SHIFTS)
def column_shifts(view: View, battle: Battle) -> Iterator[Modifier]:
    ours, theirs = (battle_efficiency(view, battle, force.lead) for force in (battle.attacker, battle.defender))
    yield Modifier(ours - theirs, f"efficiency {ours} against {theirs}", "BR 2.12" if battle.chemical else "BR 2.7")
    if (hex := _hex(view, battle)) and hex.size == "city":
        yield Modifier(view.const(SHIFT_CITY), "city", "BR 2.7")
    if battle.exploitation:
        yield Modifier(view.const(SHIFT_EXPLOITATION), "exploitation", "BR 2.5")
    if any(_amphibious(view, battle, id) for id in battle.attacker.units):
        yield Modifier(view.const(SHIFT_AMPHIBIOUS), "amphibious assault", "BR 4.6")


@RULES.on(COMBAT_MODIFIERS)
def support(view: View, battle: Battle) -> Iterator[Modifier]:
    yield from support_modifiers(view, battle.attacker, attacking=True)
    yield from support_modifiers(view, battle.defender, attacking=False)


@RULES.on(COMBAT_MODIFIERS)
def infantry_in_its_terrain(view: View, battle: Battle) -> Iterator[Modifier]:
    terrain = terrain_of(view, battle.target)
    for force, sign, whose in ((battle.attacker, -1, ""), (battle.defender, 1, "defending ")):
        counters = [unit.counter for unit in view.pick(force.units)]
        if terrain != "flat" and any(counter.mobility == "light" for counter in counters):
            yield Modifier(sign * view.const(COMBAT_LIGHT), f"{whose}light infantry", "BR 2.7")
        elif terrain in ("highland", "mountain") and any("mountain" in counter.traits for counter in counters):
            yield Modifier(sign * view.const(COMBAT_LIGHT), f"{whose}mountain infantry", "BR 2.7")


@RULES.on(COMBAT_MODIFIERS)
def flanks(view: View, battle: Battle) -> Iterator[Modifier]:
    hexsides = len({view.place_of(unit) for unit in view.pick(battle.attacker.units)})
    if hexsides >= 3:
        amount = view.const(COMBAT_FIVE_HEXSIDES if hexsides >= 5 else COMBAT_THREE_HEXSIDES)
        yield Modifier(amount, f"through {hexsides} hexsides", "BR 2.7")


@RULES.on(COMBAT_MODIFIERS)
def buildings(view: View, battle: Battle) -> Iterator[Modifier]:
    if hex := _hex(view, battle):
        cover = "town" if hex.size == "town" else "installation" if hex.installations else hex.air
    else:
        cover = view.board.boxes[battle.target].installation and "installation"
    if cover:
        yield Modifier(view.const(COMBAT_BUILT_UP), cover, "BR 2.7")


@RULES.on(COMBAT_MODIFIERS)
def coordination(view: View, battle: Battle) -> Iterator[Modifier]:
    counters = [unit.counter for unit in view.pick(battle.attacker.units)]
    formations = FORMATIONS(view, battle, {counter.formation or counter.id for counter in counters})
    yield Modifier((len(formations) - 1) * view.const(COMBAT_FORMATION), f"{len(formations)} formations", "BR 2.7")
    if len({view.components.nations[counter.nation].bloc for counter in counters}) > 1:
        yield MIXED_NATIONS(view, battle, Modifier(view.const(COMBAT_NATIONS), "several nations", "BR 2.7"))
