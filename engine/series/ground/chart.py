"""The arithmetic of the Combat Results Table (SR 9.2 to 9.6), which a game and `calc combat` share."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Protocol

from engine.components.charts import Charts
from engine.components.vocabulary import Constant, Constants
from engine.core.dice import Modifier, net
from engine.series.events import Odds

EFFICIENCY_SHIFT_MOST = Constants("efficiency-shift-{}", ("left", "right"))
COMBAT_REMAINDER = Constant("combat-remainder")
COMBAT_THREE_HEXSIDES = Constant("combat-three-hexsides")
COMBAT_FIVE_HEXSIDES = Constant("combat-five-hexsides")
COMBAT_FORMATION = Constant("combat-formation")
COMBAT_FORMATIONS_MOST = Constant("combat-formations-most")
SUPPORT_MOST = Constant("support-most")


class Tables(Protocol):
    """The charts and constants, of a game or of no game."""

    charts: Charts

    def const(self, constant: Constant) -> int: ...


def ratio_text(ratio: Fraction) -> str:
    return f"{float(ratio):g}:1" if ratio >= 1 else f"1:{float(1 / ratio):g}"


def round_odds(ratios: Iterable[Fraction], attack: int, defense: int) -> tuple[Fraction, bool]:
    """Return the listed ratio that the odds round down to, and whether they earn the remainder's modifier.

    Odds beyond either end of the row are set to that end (SR 9.2.2.2).
    """
    listed = sorted(ratios, key=float)
    reached = [ratio for ratio in listed if ratio.numerator * defense <= attack * ratio.denominator]
    ratio = reached[-1] if reached else listed[0]
    left_over = attack * ratio.denominator > ratio.numerator * defense
    return ratio, left_over and attack > defense  # SR 9.2.2.1


def read_chart(
    tables: Tables,
    attack: int,
    defense: int,
    terrain: str,
    shifts: tuple[Modifier, ...],
    modifiers: tuple[Modifier, ...],
    notes: tuple[str, ...] = (),
) -> Odds:
    """Find the column. The shifts are netted first, and then stop at the chart's edge (SR 9.2.3)."""
    columns = tables.charts.combat_columns[terrain]
    ratio, left_over = round_odds(columns, attack, defense)
    last = len(next(iter(tables.charts.combat_results.values())))
    column = max(1, min(last, columns[ratio] + net(shifts)))
    if left_over:
        modifiers = (remainder(tables), *modifiers)
    return Odds(attack, defense, terrain, ratio_text(ratio), notes, shifts, column, modifiers)


def remainder(tables: Tables) -> Modifier:
    return Modifier(tables.const(COMBAT_REMAINDER), "remainder", "SR 9.2.2.1")


def efficiency_shift(tables: Tables, difference: int, label: str) -> Modifier:
    left = tables.const(EFFICIENCY_SHIFT_MOST["left"])
    right = tables.const(EFFICIENCY_SHIFT_MOST["right"])
    shift = max(-left, min(right, difference))
    return Modifier(shift, label if shift == difference else f"{label}, at its limit", "SR 9.5.1")


def capped_support(tables: Tables, balance: int) -> int:
    """Return what counts of the defender's support less the attacker's (SR 9.6.1)."""
    most = tables.const(SUPPORT_MOST)
    return max(-most, min(most, balance))


def netted_support(tables: Tables, support: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    """Return both sides' support, followed by whatever takes their sum back to the limit."""
    excess = net(support) - capped_support(tables, net(support))
    return (*support, Modifier(-excess, "support over the limit", "SR 9.6.1"))


def several_hexes(tables: Tables, hexes: int) -> Modifier:
    amount = 0 if hexes < 3 else tables.const(COMBAT_THREE_HEXSIDES if hexes < 5 else COMBAT_FIVE_HEXSIDES)
    return Modifier(amount, f"from {hexes} hexes", "SR 9.6.3")


def several_formations(tables: Tables, formations: int) -> Modifier:
    amount = max(0, formations - 1) * tables.const(COMBAT_FORMATION)
    return Modifier(min(amount, tables.const(COMBAT_FORMATIONS_MOST)), f"{formations} formations", "SR 9.6.6")
