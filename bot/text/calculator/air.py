"""The charts for the air: Air Points, air defense, paradrops and strikes."""

from collections.abc import Iterator
from math import ceil

from bot.text.calculator.query import Lookup, Query, chart
from bot.text.phrases import count, side_title
from engine.components.charts import row
from engine.core.dice import Modifier
from engine.iran.missiles.sites import MISSILE_DETECTED
from engine.iran.strikes import STRIKE_MOST, hits_for
from engine.series.air.defense import ESCORTS_MOST, FIRE_ARMOR, FIRE_DEFENDED, FIRE_FRIENDLY_TRANSPORT, FIRE_OVERFLIGHT
from engine.series.air.paradrop import COLUMNS, PARADROP_ZONE
from engine.series.air.points import AIR_DIVISOR, AIRBASE_LOST, chart_points
from engine.series.naval.carriers import AIR_CARRIER, AIR_CARRIER_INSHORE
from engine.series.state import ALLIED, NON_ALLIED

_COLUMNS = "|".join(
    ["contested"]
    + [f"{who}-{level}" for who in ("flyer", "firer") for level in ("advantage", "superiority", "supremacy")]
)


@chart(
    "air-points turn=2 side=allied",
    f"turn=N side={ALLIED}|{NON_ALLIED} weather=clear|overcast|storm carriers=N inshore-carriers=N "
    "airbases-lost=N lost=N",
)
def air_points(query: Query) -> Iterator[Lookup]:
    turn = query.number("turn", None, 1)
    weather = query.word("weather", "clear")
    carriers = query.modifier("carriers", AIR_CARRIER).amount
    carriers += query.modifier("inshore-carriers", AIR_CARRIER_INSHORE).amount

    def of(side: str) -> Lookup:
        divisor = query.const(AIR_DIVISOR[weather]) if side == NON_ALLIED and weather != "clear" else 1
        extra = (carriers if side == ALLIED else 0) - query.number("lost")

        def points(_: int, total: int) -> str:
            charted = chart_points(query.charts, side, turn, total)
            return count(ceil(max(0, charted + extra) / divisor), "point")

        notes = [f"Includes {extra:+} for carriers and losses."] if extra else []
        if divisor > 1:
            notes.append(f"Divided by {divisor} for the weather (SR 4.1).")
        airbases = query.modifier("airbases-lost", AIRBASE_LOST, label="airbases in enemy hands")
        return Lookup(
            f"{side_title(side)} Air Points in turn {turn} (SR 6.1)", points, (airbases,), note=" ".join(notes)
        )

    return map(of, [query.word("side")] if query.has("side") else [ALLIED, NON_ALLIED])


@chart(
    "air-defense air=flyer-superiority escort=2",
    f"air={_COLUMNS} escort=N friendly-transport defended armor overflight",
    "adf",
    "air-defense-fire",
)
def air_defense(query: Query) -> Iterator[Lookup]:
    column, table = query.word("air").replace("-", " "), query.charts.air_defense
    yield Lookup(
        f"Air defense, {column} (SR 6.6.1)",
        lambda _, total: str(fire) if (fire := table[row(table, total)][column]).points else "no effect",
        (
            Modifier(query.number("escort", most=query.const(ESCORTS_MOST)), "escort", "SR 6.2.2"),
            *query.flags(
                {
                    "friendly-transport": FIRE_FRIENDLY_TRANSPORT,
                    "defended": FIRE_DEFENDED,
                    "armor": FIRE_ARMOR,
                    "overflight": FIRE_OVERFLIGHT,
                }
            ),
        ),
        note="A number aborts a transport, or turns back that many points of support; * also inflicts a loss.",
    )


@chart("paradrop terrain=rough zone", "terrain=flat|rough|marsh zone advanced", "drop")
def paradrop(query: Query) -> Iterator[Lookup]:
    terrain, table = query.word("terrain"), query.charts.paradrop

    def result(_: int, total: int) -> str:
        if not query.has("advanced"):
            return "a step is lost" if table[row(table, total)][COLUMNS[terrain]] else "safe"
        marker = query.charts.result("advanced-paradrop", f"{COLUMNS[terrain]} strike", total)
        return f"Strike {marker}" if marker else "safe"

    yield Lookup(
        f"Paradrop into {terrain} terrain (SR 8.5.3)",
        result,
        (query.modifier("zone", PARADROP_ZONE, label="enemy zone of control"),),
    )


@chart("strike points=6", "points=N")
def strike(query: Query) -> Iterator[Lookup]:
    points = query.number("points", None, 1, query.const(STRIKE_MOST))

    def hits(natural: int, total: int) -> str:
        return "a miss" if total > points else count(max(1, hits_for(points, natural)), "hit")

    yield Lookup(f"Strike with {count(points, 'point')} (GSR 13.2.3)", hits)


@chart("detection", "", "detect")
def detection(query: Query) -> Iterator[Lookup]:
    most = query.const(MISSILE_DETECTED)
    yield Lookup(
        "Search for a Naval SSM (GSR 5.5.3.3.1)", lambda _, total: "detected" if total <= most else "not found"
    )
