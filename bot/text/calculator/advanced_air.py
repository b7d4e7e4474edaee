"""The Advanced Game's charts for air combat and air defense."""

from collections.abc import Iterator
from fractions import Fraction

from bot.text.calculator.query import WEATHER, Lookup, Query, advanced_chart
from engine.advanced.air.bases import RECOVERY_OTHER, RECOVERY_WESTERN
from engine.advanced.air.combat import (
    AIR_COMBAT_LADEN,
    AIR_COMBAT_STORM,
    DOGFIGHT_OVERCAST,
    STANDOFF_OLD,
    STANDOFF_UNARMED,
    column_for,
)
from engine.advanced.air.defenses import (
    AAA_HELICOPTER,
    AAA_SHIP,
    AAA_SHIP_US,
    AAA_STEALTH,
    AAA_TRANSPORT,
    AAA_WEATHER,
    DETECTION_AWACS,
    DETECTION_CRUISE,
    DETECTION_HELICOPTER,
    DETECTION_HQ,
    DETECTION_LOW,
    DETECTION_MOUNTAIN,
    DETECTION_OVERFLIGHT,
    DETECTION_STEALTH,
    DETECTION_WEASEL,
    DETECTION_WEATHER,
    DETECTION_ZONE,
    SAM_CRUISE,
    SAM_HQ,
    SAM_OVERFLIGHT,
    SAM_STEALTH,
    SAM_WEASEL,
    SAM_WEATHER,
)
from engine.advanced.air.odds import GUNFIRE, SHOTS, SIGHTINGS
from engine.advanced.air.superiority import AIR_RATIO
from engine.components.vocabulary import Constant
from engine.core.dice import Modifier
from engine.series.air.points import LEVELS


@advanced_chart(
    "air-combat round=dogfight firer=5 target=3 pilot=-1",
    f"round=long-range|stand-off|dogfight firer=N target=N pilot=N laden older-missiles {WEATHER}",
    "air-to-air",
)
def air_combat(query: Query) -> Iterator[Lookup]:
    """Look up air combat in the round that is named, or else in each."""
    target, sky = query.number("target", None), query.word("weather", "clear")
    column = column_for(query.number("firer", None) - target)

    def of(round: str) -> Lookup:
        modifiers = [query.modifier("weather", AIR_COMBAT_STORM, sky == "storm", "storm")]
        modifiers += [query.modifier("laden", AIR_COMBAT_LADEN, label="on a strike or support mission")]
        if round == "stand-off":
            modifiers += [query.modifier("target", STANDOFF_UNARMED, not target, "target rated 0")]
            modifiers += [query.modifier("older-missiles", STANDOFF_OLD)]
        if round == "dogfight":
            modifiers += [Modifier(query.number("pilot", 0, -3, 3), "pilot skill", "SR 22.6.5")]
            modifiers += [query.modifier("weather", DOGFIGHT_OVERCAST, sky == "overcast", "overcast")]
        table = "dogfight" if round == "dogfight" else "ranged-combat"
        title = f"Air combat, {round}: {column} (SR 22.6.5)"
        return Lookup(title, lambda _, total: SHOTS[query.charts.result(table, column, total)], tuple(modifiers))

    return map(of, query.word("round", query.chart.words["round"]).split("|"))


@advanced_chart("air-superiority allied=7 non-allied=2", "allied=N non-allied=N", "air-level")
def air_superiority(query: Query) -> Iterator[Lookup]:
    if query.has("roll") or query.has("drm"):
        raise query.refusal("The level of air superiority takes no roll")
    counts = [(query.number("allied", None), "Allied"), (query.number("non-allied", None), "Non-Allied")]
    (least, _), (most, leader) = sorted(counts)
    reached = (level for level in LEVELS if most and most >= least * Fraction(query.const(AIR_RATIO[level]), 100))
    level = next(reached, None)
    yield Lookup(f"{f'{leader} air {level}' if level else 'The air is contested'} (SR 22.6)")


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
    column = "local" if query.has("local") else _value(query, "air-detection", 10)
    lead = 0 if query.has("local") else max(0, query.number("awacs", most=4) - 1)
    yield Lookup(
        f"Detection of a mission, {column} (SR 24.0)",
        lambda _, total: SIGHTINGS[query.charts.result("air-detection", column, total)],
        (
            query.modifier("hq", DETECTION_HQ, label="near an HQ"),
            *query.flags(
                {
                    "overflight": DETECTION_OVERFLIGHT,
                    "helicopter": DETECTION_HELICOPTER,
                    "zone": DETECTION_ZONE,
                    "mountain": DETECTION_MOUNTAIN,
                    "cruise": DETECTION_CRUISE,
                    "stealth": DETECTION_STEALTH,
                }
            ),
            query.modifier("", DETECTION_LOW, query.has("transport") or query.has("support"), "transport or support"),
            _weasels(query, DETECTION_WEASEL),
            query.modifier("awacs", DETECTION_AWACS, lead, "AWACS advantage"),
            *query.weather(DETECTION_WEATHER),
        ),
        note="SAMs fire at a mission that is detected. One that is detected early may also be intercepted.",
    )


@advanced_chart("sam value=7 weasels=1", f"value=N local hq overflight cruise weasels=N stealth {WEATHER}", "sams")
def sam(query: Query) -> Iterator[Lookup]:
    column = _value(query, "sam", 10)
    yield Lookup(
        f"SAM fire, {column} (SR 24.0)",
        lambda _, total: GUNFIRE[query.charts.result("sam", column, total)],
        (
            query.modifier("hq", SAM_HQ, label="near an HQ"),
            *query.flags({"overflight": SAM_OVERFLIGHT, "cruise": SAM_CRUISE, "stealth": SAM_STEALTH}),
            _weasels(query, SAM_WEASEL),
            *query.weather(SAM_WEATHER),
        ),
    )


@advanced_chart("aaa value=2 helicopter", f"value=N local helicopter transport ship us-ship stealth {WEATHER}", "flak")
def aaa(query: Query) -> Iterator[Lookup]:
    column = _value(query, "aaa", 3)
    yield Lookup(
        f"AAA fire, {column} (SR 24.0)",
        lambda _, total: GUNFIRE[query.charts.result("aaa", column, total)],
        (
            *query.flags({"helicopter": AAA_HELICOPTER, "transport": AAA_TRANSPORT, "stealth": AAA_STEALTH}),
            query.modifier("ship", AAA_SHIP, query.has("ship") and not query.has("us-ship"), "close-in guns"),
            query.modifier("us-ship", AAA_SHIP_US, label="US close-in guns"),
            *query.weather(AAA_WEATHER),
        ),
    )


@advanced_chart("recovery western", "western")
def recovery(query: Query) -> Iterator[Lookup]:
    most = query.const(RECOVERY_WESTERN if query.has("western") else RECOVERY_OTHER)
    yield Lookup(
        f"Recovery of an aborted air unit, on {most} or less (SR 22.1)",
        lambda _, total: "it is ready" if total <= most else "it stays down",
    )
