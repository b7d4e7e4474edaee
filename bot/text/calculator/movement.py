"""The charts for movement: the terrain's costs, and work on bridges."""

from collections.abc import Iterator
from fractions import Fraction

from bot.text.calculator.query import Lookup, Query, chart
from bot.text.phrases import modifier_list
from engine.components.charts import SIXTHS
from engine.core.dice import net
from engine.series.ground import bridges
from engine.series.ground.costs import terrain_column
from engine.series.ground.paths import ZONE_ENTER, ZONE_LEAVE

TERRAINS = "flat|rough|marsh|highland|mountain|urban"
_WAYS = {
    "secondary-road": "secondary road",
    "primary-road": "primary road",
    "highway": "highway",
    "city-link": "city link",
}
# By word: its row of the chart, and what the title says of it.
_HEXSIDES = {"river": ("river or ferry", "over a river"), "crossing": ("crossing", "over the Qeshm crossing")}


@chart(
    "movement terrain=rough unit=leg",
    f"terrain={TERRAINS}|{'|'.join(_WAYS)} unit=leg|light|motorized|mechanized mountain-infantry storm river crossing "
    "enter-zone leave-zone",
    "movement-cost",
    "move",
)
def movement(query: Query) -> Iterator[Lookup]:
    if query.has("roll") or query.has("drm"):
        raise query.refusal("Movement costs take no roll")
    way = _WAYS.get(query.word("terrain"), query.word("terrain"))
    hexsides = [hexside for word, hexside in _HEXSIDES.items() if query.has(word)]
    zones = (query.modifier("enter-zone", ZONE_ENTER), query.modifier("leave-zone", ZONE_LEAVE))
    lines = []
    for unit in [query.word("unit")] if query.has("unit") else query.chart.words["unit"].split("|"):
        column = terrain_column(query.components, unit, query.has("storm"), query.has("mountain-infantry"))
        added = [column[row] for row, _ in hexsides]
        if None in added:
            lines.append(f"  {unit}: prohibited")
        elif (cost := column[way]) is None:
            lines.append(f"  {unit}: prohibited, except along a road")
        else:
            whole, part = divmod(Fraction(cost + sum(filter(None, added)), SIXTHS) + net(zones), 1)
            lines.append(f"  {unit}: {' '.join(str(number) for number in (whole, part) if number)}")
    if net(zones):
        lines.append(f"Includes {modifier_list(zone for zone in zones if zone.amount)}.")
    where = [way, *(words for _, words in hexsides), *(["in a storm"] if query.has("storm") else [])]
    yield Lookup(f"Movement points for {', '.join(where)} (SR 8.3)", note="\n".join(lines))


@chart("bridge blow enemy", "work=blow|repair enemy storm", "bridges")
def bridge(query: Query) -> Iterator[Lookup]:
    if query.word("work") == "blow":
        most = query.const(bridges.BRIDGE_BLOW)
        yield Lookup(
            f"Blowing a bridge, on {most} or less ({bridges.BLOWING})",
            lambda _, total: "destroyed" if total <= most else "no effect",
            (query.modifier("enemy", bridges.BRIDGE_BLOW_ENEMY),),
        )
    else:
        most = query.const(bridges.BRIDGE_REPAIR)
        yield Lookup(
            f"Repairing a bridge, on {most} or less ({bridges.REPAIRING})",
            lambda _, total: "repaired" if total <= most else "no effect",
            tuple(query.flags({"storm": bridges.BRIDGE_REPAIR_STORM, "enemy": bridges.BRIDGE_REPAIR_ENEMY})),
        )
