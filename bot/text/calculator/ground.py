"""The charts for ground units: combat, movement and clearing."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction

from bot.text.calculator.query import LARGEST, Lookup, Query, chart
from bot.text.phrases import modifier_list
from engine.components.charts import SIXTHS
from engine.core.dice import Modifier, net
from engine.iran.ground import CLEARING_IRAN, COMBAT_GULF_ALLIES, COMBAT_RIVALRY
from engine.series.air.helicopters import CAPTURED_HELICOPTER_DAMAGED, CAPTURED_HELICOPTER_DESTROYED
from engine.series.clearing import (
    CLEARING_AFTER_ASSAULT,
    CLEARING_AFTER_FLIGHT,
    CLEARING_EXTRA_INSTALLATION,
    CLEARING_LEAST,
    CLEARING_MOST,
    CLEARING_SAFE,
)
from engine.series.ground.column import (
    COMBAT_BUILT_UP,
    COMBAT_FIVE_HEXSIDES,
    COMBAT_FORMATION,
    COMBAT_LIGHT,
    COMBAT_NATIONS,
    COMBAT_REMAINDER,
    COMBAT_THREE_HEXSIDES,
    SHIFT_AMPHIBIOUS,
    SHIFT_CITY,
    SHIFT_EXPLOITATION,
    ratio_text,
    round_odds,
)
from engine.series.ground.paths import ZONE_ENTER, ZONE_LEAVE
from engine.series.ground.support import AIR_POINTS_MOST, SUPPORT_MOST
from engine.series.state import CAPTURED_POINT_LOST

TERRAINS = "flat|rough|marsh|highland|mountain|urban"
_WAYS = {
    "secondary-road": "secondary road",
    "primary-road": "primary road",
    "highway": "highway",
    "city-link": "city link",
}


@chart(
    "combat odds=5:1 terrain=urban",
    f"odds=A:D terrain={TERRAINS} shift=N efficiency=N city exploitation amphibious remainder town airfield "
    "installation hexsides=N formations=N nations gulf-allies branches=N air=N support=N light "
    "defending-air=N defending-support=N defending-light",
    "attack",
    "crt",
)
def combat(query: Query) -> Iterator[Lookup]:
    attack, defense = _strengths(query)
    terrain = query.word("terrain")
    columns = query.charts.combat_columns[terrain]
    exact = attack / defense
    odds, remainder = round_odds(columns, exact.numerator, exact.denominator)
    shifts = (
        Modifier(query.number("efficiency", 0, -LARGEST), "efficiency", "BR 2.7"),
        *query.flags({"city": SHIFT_CITY, "exploitation": SHIFT_EXPLOITATION, "amphibious": SHIFT_AMPHIBIOUS}),
        Modifier(query.number("shift", 0, -LARGEST), "shift", ""),
    )
    last = len(next(iter(query.charts.combat_results.values())))
    column = max(1, min(columns[odds] + net(shifts), last))
    notes = ["Results are the attacker's step losses / the defender's; R is a retreat."]
    if remainder and not query.has("remainder"):
        amount = query.const(COMBAT_REMAINDER)
        notes.append(f"The odds were rounded down. Add 'remainder' for the {amount:+} that a remainder gives (BR 2.7).")
    yield Lookup(
        f"Combat at {ratio_text(odds)} in {terrain} terrain: column {column}",
        lambda _, total: str(query.charts.combat_result(column, total)),
        tuple(_combat_modifiers(query)),
        shifts,
        "\n".join(notes),
    )


def _strengths(query: Query) -> tuple[Fraction, Fraction]:
    match = re.fullmatch(r"([0-9]{1,3}(?:\.[0-9])?)(?:[:/-]([0-9]{1,3}(?:\.[0-9])?))?", query.word("odds"))
    if not match or not Fraction(match[2] or 1):
        raise query.refusal("'odds' is attack against defense, such as 3:1 or 9:4")
    return Fraction(match[1]), Fraction(match[2] or 1)


def _combat_modifiers(query: Query) -> Iterator[Modifier]:
    for who, limit, sign in (("", AIR_POINTS_MOST["attacking"], -1), ("defending-", AIR_POINTS_MOST["defending"], 1)):
        air = query.number(f"{who}air", most=query.const(limit))
        support = max(0, min(query.number(f"{who}support"), query.const(SUPPORT_MOST) - air))
        yield Modifier(sign * air, f"{who}air".replace("-", " "), "BR 3.5")
        yield Modifier(sign * support, f"{who}support".replace("-", " "), "BR 2.7")
        yield query.modifier(f"{who}light", COMBAT_LIGHT, sign * query.has(f"{who}light"))
    yield query.modifier("remainder", COMBAT_REMAINDER)
    if (hexsides := query.number("hexsides", 1, 1, 6)) >= 3:
        yield query.modifier("hexsides", COMBAT_FIVE_HEXSIDES if hexsides >= 5 else COMBAT_THREE_HEXSIDES, 1)
    if built_up := [word for word in ("town", "airfield", "installation") if query.has(word)]:
        yield query.modifier(built_up[0], COMBAT_BUILT_UP)
    yield query.modifier("formations", COMBAT_FORMATION, query.number("formations", 1, 1) - 1)
    yield query.modifier("nations", COMBAT_NATIONS, query.has("nations") and not query.has("gulf-allies"))
    yield query.modifier("gulf-allies", COMBAT_GULF_ALLIES, label="Gulf Allies")
    yield query.modifier("branches", COMBAT_RIVALRY, query.number("branches", 1, 1, 3) - 1, "interservice rivalry")


@chart(
    "movement terrain=rough unit=leg",
    f"terrain={TERRAINS}|{'|'.join(_WAYS)} unit=leg|light|motorized|mechanized storm river enter-zone leave-zone",
    "movement-cost",
    "move",
)
def movement(query: Query) -> Iterator[Lookup]:
    if query.has("roll") or query.has("drm"):
        raise query.refusal("Movement costs take no roll")
    way = _WAYS.get(query.word("terrain"), query.word("terrain"))
    zones = [query.modifier("enter-zone", ZONE_ENTER), query.modifier("leave-zone", ZONE_LEAVE)]
    costs, storm = query.charts.movement_costs, query.has("storm")
    lines = []
    for unit in [query.word("unit")] if query.has("unit") else query.chart.words["unit"].split("|"):
        column = unit + "_storm" * storm
        cost, river = costs[way][column], costs["river or ferry"][column] if query.has("river") else 0
        if cost is None or river is None:
            lines.append(f"  {unit}: prohibited, except along a road")
        else:
            whole, part = divmod(Fraction(cost + river, SIXTHS) + net(tuple(zones)), 1)
            lines.append(f"  {unit}: {' '.join(str(number) for number in (whole, part) if number)}")
    lines += [f"Includes {modifier_list(zone for zone in zones if zone.amount)}."] * bool(net(tuple(zones)))
    title = f"Movement points for {way}{', over a river' * query.has('river')}{', in a storm' * storm} (BR 2.1)"
    yield Lookup(title, note="\n".join(lines))


@chart(
    "clearing efficiency=7 site=city stack=2 iran",
    "marker=N efficiency=N site=urban|city|installation|island stack=N installations=N assault flight iran",
    "clear",
)
def clearing(query: Query) -> Iterator[Lookup]:
    """The marker is hidden until the roll, so without one it answers for each."""
    least, most = query.const(CLEARING_LEAST), query.const(CLEARING_MOST)
    short = _shortfall(query)
    failure = "not cleared, and a step is lost" if short else "not cleared"

    def against(marker: int) -> Lookup:
        modifiers = (
            Modifier(query.number("efficiency", marker) - marker, "efficiency", "BR 2.6"),
            Modifier(-short, "short of a safe stack", "BR 2.6"),
            query.modifier("installations", CLEARING_EXTRA_INSTALLATION, max(0, query.number("installations") - 1)),
            query.modifier("assault", CLEARING_AFTER_ASSAULT),
            query.modifier("flight", CLEARING_AFTER_FLIGHT),
            query.modifier("iran", CLEARING_IRAN, label="in Iran"),
        )
        title = f"Clearing a marker of {marker} (BR 2.6)"
        return Lookup(title, lambda _, total: "cleared" if total >= marker else failure, modifiers)

    markers = [query.number("marker", None, least, most)] if query.has("marker") else range(least, most + 1)
    return map(against, markers)


def _shortfall(query: Query) -> int:
    if not query.has("stack"):
        return 0
    if not re.fullmatch(r"[0-9]{1,2}(\.[05])?", query.word("stack")):
        raise query.refusal("'stack' is stacking points, such as 2 or 1.5")
    safe = query.const(CLEARING_SAFE[query.word("site").replace("island", "installation")])
    return max(0, math.ceil(safe - float(query.word("stack"))))


@chart("retreat efficiency=6 stand", "efficiency=N stand", "efficiency-check")
def retreat(query: Query) -> Iterator[Lookup]:
    efficiency, stand = query.number("efficiency", None), query.has("stand")
    passed, failed = ("the defenders stay", "they must retreat") if stand else ("it holds together", "it loses a step")
    yield Lookup(
        f"{'Standing fast' if stand else 'Retreat into an enemy zone of control'}, on {efficiency} or less (BR 2.9)",
        lambda _, total: passed if total <= efficiency else failed,
    )


@chart("overrun helicopter", "helicopter", "capture")
def overrun(query: Query) -> Iterator[Lookup]:
    def fate(_: int, total: int) -> str:
        if not query.has("helicopter"):
            return "one is lost" if total <= query.const(CAPTURED_POINT_LOST) else "none is lost"
        if total <= query.const(CAPTURED_HELICOPTER_DESTROYED):
            return "it is destroyed"
        return "it loses a step" if total <= query.const(CAPTURED_HELICOPTER_DAMAGED) else "it escapes"

    what = "A helicopter overrun" if query.has("helicopter") else "Air or Airmobile Points caught at a fallen airfield"
    yield Lookup(f"{what} (BR 2.6)", fate)
