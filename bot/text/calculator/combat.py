"""The Combat Results Table, and the Efficiency checks of a retreat."""

import re
from collections.abc import Iterator
from fractions import Fraction

from bot.text.calculator.movement import TERRAINS
from bot.text.calculator.query import LARGEST, Lookup, Query, chart
from engine.core.dice import Modifier
from engine.iran.ground import COMBAT_CHINA, COMBAT_GULF_ALLIES, COMBAT_RIVALRY
from engine.series.ground import chart as table
from engine.series.ground.artillery import ARTILLERY_MOST, SHIFT_ARTILLERY
from engine.series.ground.column import SHIFT_AMPHIBIOUS, SHIFT_CITY, SHIFT_EXPLOITATION
from engine.series.ground.modifiers import COMBAT_BUILT_UP, COMBAT_LIGHT, COMBAT_NATIONS
from engine.series.ground.retreat import HOLDING_TOGETHER, STANDING
from engine.series.ground.support import AIR_POINTS_MOST


@chart(
    "combat odds=5:1 terrain=urban",
    f"odds=A:D terrain={TERRAINS} shift=N efficiency=N city exploitation amphibious artillery=N defending-artillery=N "
    "remainder town airfield installation installations=N hexsides=N formations=N nations gulf-allies china "
    "branches=N air=N support=N light defending-air=N defending-support=N defending-light",
    "attack",
    "crt",
)
def combat(query: Query) -> Iterator[Lookup]:
    """The odds bring their own remainder. The word is for odds that have been rounded already."""
    strengths = _strengths(query)
    terrain = query.word("terrain")
    shifts = tuple(_shifts(query))
    odds = table.read_chart(query, *strengths.as_integer_ratio(), terrain, shifts, tuple(_modifiers(query)))
    modifiers = odds.modifiers
    if query.has("remainder") and table.remainder(query) not in modifiers:
        modifiers = (table.remainder(query), *modifiers)
    yield Lookup(
        f"Combat at {odds.ratio} in {terrain} terrain: column {odds.column}",
        lambda _, total: str(query.charts.combat_result(odds.column, total)),
        modifiers,
        shifts,
        "Results are the attacker's step losses / the defender's; R is a retreat.",
    )


def _strengths(query: Query) -> Fraction:
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9])?)(?:[:/-]([0-9]{1,3}(?:\.[0-9])?))?", query.word("odds"))
    if not match or not Fraction(match[2] or 1):
        raise query.refusal("'odds' is attack against defense, such as 3:1 or 9:4")
    return Fraction(match[1]) / Fraction(match[2] or 1)


def _shifts(query: Query) -> Iterator[Modifier]:
    yield table.efficiency_shift(query, query.number("efficiency", 0, -LARGEST), "efficiency")
    yield from query.flags({"city": SHIFT_CITY, "exploitation": SHIFT_EXPLOITATION, "amphibious": SHIFT_AMPHIBIOUS})
    for word, role, sign in (("artillery", "attacking", 1), ("defending-artillery", "defending", -1)):
        yield query.modifier(word, SHIFT_ARTILLERY, sign * query.number(word, most=query.const(ARTILLERY_MOST[role])))
    yield Modifier(query.number("shift", 0, -LARGEST), "shift", "")


def _support(query: Query) -> Iterator[Modifier]:
    for prefix, role, sign in (("", "attacking", -1), ("defending-", "defending", 1)):
        air = query.number(f"{prefix}air", most=query.const(AIR_POINTS_MOST[role]))
        yield Modifier(sign * air, f"{prefix}air".replace("-", " "), "SR 9.6.1")
        yield Modifier(sign * query.number(f"{prefix}support"), f"{prefix}support".replace("-", " "), "SR 9.6.1")


def _modifiers(query: Query) -> Iterator[Modifier]:
    yield from table.netted_support(query, tuple(_support(query)))
    yield from query.flags(dict.fromkeys(("town", "airfield", "installation", "installations"), COMBAT_BUILT_UP))
    yield table.several_hexes(query, query.number("hexsides", 1, 1, 6))
    if query.has("gulf-allies"):
        yield query.modifier("gulf-allies", COMBAT_GULF_ALLIES, label="Gulf Allies")
    elif query.has("china"):
        yield query.modifier("china", COMBAT_CHINA, label="China")
    else:
        yield query.modifier("nations", COMBAT_NATIONS)
    yield table.several_formations(query, query.number("formations", 1, 1))
    yield query.modifier("light", COMBAT_LIGHT, -query.has("light"))
    yield query.modifier("defending-light", COMBAT_LIGHT)
    yield query.modifier("branches", COMBAT_RIVALRY, query.number("branches", 1, 1, 3) - 1, "interservice rivalry")


@chart("retreat efficiency=6 stand", "efficiency=N stand trapped", "efficiency-check")
def retreat(query: Query) -> Iterator[Lookup]:
    efficiency = query.number("efficiency", None)
    passed, failed = STANDING if query.has("stand") else HOLDING_TOGETHER
    if query.has("stand"):
        title = f"Standing fast, on {efficiency} or less (SR 9.8.3)"
    elif query.has("trapped"):
        title = f"Unable to retreat, on {efficiency} or less (SR 9.8.4)"
    else:
        title = f"Retreat through an enemy zone of control, on {efficiency} or less (SR 9.8.5)"
    yield Lookup(title, lambda _, total: passed if total <= efficiency else failed)
