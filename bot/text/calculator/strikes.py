"""The Advanced Game's charts for strikes, interdiction, collateral damage and special forces."""

from collections.abc import Iterator, Mapping

from bot.text.calculator.query import WEATHER, Lookup, Query, advanced_chart
from engine.advanced.damage.collateral import COLLATERAL_HARDENED, COLLATERAL_NUCLEAR
from engine.advanced.strikes.modifiers import (
    INTERDICTION_HELICOPTER,
    SHIP_CLOSE,
    SHIP_CRUISE,
    SHIP_NAVAL_AIR,
    SHIP_POINT,
    SHIP_RESTRICTED,
    STRIKE_AAA,
    STRIKE_BRIDGE,
    STRIKE_BUSTING,
    STRIKE_CITY,
    STRIKE_FAR_WEASEL,
    STRIKE_FOREIGN_CRUISE,
    STRIKE_INTERCEPTED,
    STRIKE_MISSILE_DEFENSE,
    STRIKE_OVERSTACKED,
    STRIKE_REDUCED_HQ,
    STRIKE_STANDOFF_LEG,
    STRIKE_TARGETED,
    STRIKE_THAAD,
    STRIKE_WEATHER,
)
from engine.advanced.strikes.table import GUNS, rated_row
from engine.core.dice import Modifier
from engine.core.errors import Illegal

TERRAINS = "flat|marsh|rough|highland|mountain|urban"
_RESULTS = {"": "no effect", "1": "Strike 1", "2": "Strike 2", "X": "X", "D": "detected", "T": "targeted"}
_STRIKERS = {
    "air": "air {}",
    "helicopter": "helicopter {}",
    "naval": "naval {}",
    "bombardment": "air {}",
    "ssm": "naval 2",
    "us-hq": "US HQ",
    "hq": "other HQ",
    "ballistic": "ballistic missile",
    "cruise": "cruise missile",
    "weasel": "wild weasel",
}
_COLLATERAL = {
    "Air": "an air unit loses a step, its owner's choice",
    "Air*": "an air unit loses a step, the striker's choice",
    "AmPt": "an Airmobile Point is lost",
    "Step": "it loses a step",
    "Elim": "it is eliminated",
}


def column_of(columns: Mapping[str, Mapping[str, str]], row: str, heading: str, rule: str) -> str:
    if column := columns.get(row, {}).get(heading):
        return column
    raise Illegal(f"The chart has no column for {row} against {heading}", rule)


def rolled(query: Query, title: str, table: str, column: str, *modifiers: Modifier, note: str = "") -> Lookup:
    return Lookup(title, lambda _, total: _RESULTS[query.charts.result(table, column, total)], modifiers, note=note)


def _flight(query: Query) -> tuple[Modifier, ...]:
    return (
        Modifier(query.number("pilot", 0, -3, 3), "pilot skill", "SR 23.4.1"),
        Modifier(query.number("flak", most=4), "SAMs and AAA", "SR 24.0"),
        query.modifier("intercepted", STRIKE_INTERCEPTED),
    )


def _weather(query: Query, by: str, heading: str) -> tuple[Modifier, ...]:
    """Overcast hinders only air units. A storm hinders HQs and bombarding ships too."""
    flying = by in ("air", "weasel") or query.has("naval-air")
    firing = by in ("us-hq", "hq", "bombardment") and heading != "ship"
    hindered = flying or (firing and query.word("weather", "") == "storm")
    return tuple(query.weather(STRIKE_WEATHER)) if hindered else ()


@advanced_chart(
    "advanced-strike by=air rating=5 target=hardened pilot=-1",
    f"by={'|'.join(_STRIKERS)} rating=N target={TERRAINS}|hardened|track|ship pilot=N flak=N intercepted {WEATHER} "
    "targeted=N overstacked city bridge standoff-leg busting aaa thaad missile-defense non-us reduced-hq far-weasel "
    "restricted naval-air close point-detected own-marker=N",
    "airstrike",
    "air-strike",
)
def strike(query: Query) -> Iterator[Lookup]:
    by = query.word("by", "air")
    heading = query.word("target").replace("marsh", "flat")
    row = _STRIKERS[by].format(query.number("rating", None, 1) if "{}" in _STRIKERS[by] else "")
    if by == "air" and heading == "ship" and query.has("naval-air"):
        row = rated_row("naval", query.number("rating"))  # SR 17.1.3
    column = column_of(query.charts.columns["strike-columns"], row, heading, "SR 23.4.1")
    yield rolled(
        query,
        f"Strike, {row} against {heading}: column {column} (SR 23.4.1)",
        "strike-results",
        column,
        *_flight(query),
        *_weather(query, by, heading),
        query.modifier("targeted", STRIKE_TARGETED, query.number("targeted", most=2)),
        *query.flags(
            {
                "overstacked": STRIKE_OVERSTACKED,
                "city": STRIKE_CITY,
                "bridge": STRIKE_BRIDGE,
                "reduced-hq": STRIKE_REDUCED_HQ,
            }
        ),
        query.modifier("standoff-leg", STRIKE_STANDOFF_LEG, label="stand-off against leg units"),
        query.modifier("busting", STRIKE_BUSTING, label="missile busting"),
        query.modifier("aaa", STRIKE_AAA, label="against AAA"),
        query.modifier("thaad", STRIKE_THAAD, label="THAAD"),
        query.modifier("missile-defense", STRIKE_MISSILE_DEFENSE, label="an HQ's missile defense"),
        query.modifier("non-us", STRIKE_FOREIGN_CRUISE, label="non-US missile"),
        query.modifier("far-weasel", STRIKE_FAR_WEASEL, label="from the Indian Ocean"),
        query.modifier("restricted", SHIP_RESTRICTED, label="Restricted Waters"),
        query.modifier("naval-air", SHIP_NAVAL_AIR, label="naval air unit"),
        query.modifier("close", SHIP_CLOSE, label="not stand-off"),
        query.modifier("point-detected", SHIP_POINT),
        query.modifier("by", SHIP_CRUISE, heading == "ship" and by in ("cruise", "ssm"), "missile against a ship"),
        Modifier(query.number("own-marker", most=2), "its own Strike marker", "SR 27.4"),
        note="X takes a step from a ground unit and 3 from a track, and destroys anything else.",
    )


@advanced_chart(
    "interdiction rating=4 terrain=rough",
    "rating=N terrain=flat|marsh|rough|highland|mountain pilot=N flak=N intercepted helicopter hq reduced-hq",
)
def interdiction(query: Query) -> Iterator[Lookup]:
    row = GUNS if query.has("hq") or query.has("reduced-hq") else str(query.number("rating", None, 1, 6))
    terrain = query.word("terrain").replace("marsh", "flat")
    column = column_of(query.charts.columns["interdiction-columns"], row, terrain, "SR 23.4.4")

    def marker(_: int, total: int) -> str:
        return (
            f"Interdiction {result}" if (result := query.charts.result("interdiction", column, total)) else "no effect"
        )

    flags = query.flags({"helicopter": INTERDICTION_HELICOPTER, "reduced-hq": STRIKE_REDUCED_HQ})
    title = f"Interdiction, {row} against {terrain}: column {column} (SR 23.4.4)"
    yield Lookup(title, marker, (*_flight(query), *flags))


@advanced_chart(
    "collateral-damage site=airbase marker=2",
    "site=airfield|airbase|carrier|helicopter marker=1|2|x hardened nuclear",
    "collateral",
)
def collateral(query: Query) -> Iterator[Lookup]:
    site = query.word("site")
    column = f"{site.replace('carrier', 'airbase')} {query.word('marker').upper()}"

    def losses(_: int, total: int) -> str:
        result = query.charts.result("collateral-damage", column, total)
        return "; ".join(_COLLATERAL[word] for word in result.split()) or "no effect"

    hardened = query.modifier("hardened", COLLATERAL_HARDENED)
    yield Lookup(
        f"Collateral damage, {column} (SR 27.7.4)", losses, (hardened, *query.flags({"nuclear": COLLATERAL_NUCLEAR}))
    )
