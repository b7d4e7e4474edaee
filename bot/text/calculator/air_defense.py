"""The Advanced Game's charts for detection, SAMs and AAA."""

from collections.abc import Iterator

from bot.text.calculator.query import WEATHER, Lookup, Query, advanced_chart
from engine.advanced.air import defenses
from engine.advanced.air.odds import GUNFIRE, SIGHTINGS
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier

_TRANSPORTS = "Any result but a step turns a transport back. An air unit or helicopter may press on through an abort."


def _value(query: Query, table: str, most: int) -> str:
    return query.charts.column_for(table, 0 if query.has("local") else query.number("value", None, most=most))


def _weasels(query: Query, constant: Constant) -> Modifier:
    return query.modifier("weasels", constant, query.number("weasels", most=4), "Wild Weasels")


@advanced_chart(
    "air-detection value=6 hq awacs=2",
    "value=N local hq overflight helicopter zone transport support mountain cruise weasels=N stealth awacs=N "
    + WEATHER,
    "radar",
)
def air_detection(query: Query) -> Iterator[Lookup]:
    """`transport` and `support` are taken, though the chart has no modifier for either."""
    local = query.has("local")
    column = "local" if local else _value(query, "air-detection", 10)
    lead = 0 if local else max(0, query.number("awacs", most=4) - 1)
    flags = {
        "overflight": defenses.DETECTION_OVERFLIGHT,
        "zone": defenses.DETECTION_ZONE,
        "mountain": defenses.DETECTION_MOUNTAIN,
        "cruise": defenses.DETECTION_CRUISE,
        "stealth": defenses.DETECTION_STEALTH,
    }
    yield Lookup(
        f"Detection of a mission, {column} (SR 24.3)",
        lambda _, total: SIGHTINGS[query.charts.result("air-detection", column, total)],
        (
            query.modifier("hq", defenses.DETECTION_HQ, label="near an HQ or ship"),
            query.modifier("helicopter", defenses.DETECTION_HELICOPTER, local and query.has("helicopter")),
            *query.flags(flags),
            _weasels(query, defenses.DETECTION_WEASEL),
            query.modifier("awacs", defenses.DETECTION_AWACS, lead, "AWACS advantage"),
            *query.weather(defenses.DETECTION_WEATHER),
        ),
        note="SAMs fire at a mission that is detected. One that is detected early may also be intercepted.",
    )


@advanced_chart("sam value=7 weasels=1", f"value=N local hq overflight zone cruise weasels=N stealth {WEATHER}", "sams")
def sam(query: Query) -> Iterator[Lookup]:
    column = _value(query, "sam", 10)
    flags = {
        "overflight": defenses.SAM_OVERFLIGHT,
        "zone": defenses.SAM_ZONE,
        "cruise": defenses.SAM_CRUISE,
        "stealth": defenses.SAM_STEALTH,
    }
    yield Lookup(
        f"SAM fire, {column} (SR 24.5)",
        lambda _, total: GUNFIRE[query.charts.result("sam", column, total)],
        (
            query.modifier("hq", defenses.SAM_HQ, label="near an HQ or ship"),
            *query.flags(flags),
            _weasels(query, defenses.SAM_WEASEL),
            query.modifier("weather", defenses.SAM_STORM, query.word("weather", "clear") == "storm", "storm"),
        ),
        note=_TRANSPORTS,
    )


@advanced_chart(
    "aaa value=2 helicopter", f"value=N local helicopter transport zone ship us-ship ciws stealth {WEATHER}", "flak"
)
def aaa(query: Query) -> Iterator[Lookup]:
    """`ship` is any naval unit, and `ciws` or `us-ship` one of the US, British, French or Chinese navies."""
    column = _value(query, "aaa", 3)
    major = query.has("ciws") or query.has("us-ship")
    flags = {
        "helicopter": defenses.AAA_HELICOPTER,
        "transport": defenses.AAA_TRANSPORT,
        "zone": defenses.AAA_ZONE,
        "stealth": defenses.AAA_STEALTH,
    }
    yield Lookup(
        f"AAA fire, {column} (SR 24.6)",
        lambda _, total: GUNFIRE[query.charts.result("aaa", column, total)],
        (
            *query.flags(flags),
            query.modifier("ship", defenses.AAA_SHIP, major or query.has("ship"), "naval guns"),
            query.modifier("ciws", defenses.AAA_MAJOR_NAVY, major, "close-in weapons"),
            *query.weather(defenses.AAA_WEATHER),
        ),
        note=_TRANSPORTS,
    )
