"""The charts for special forces and for infiltration."""

from collections.abc import Iterator

from bot.text.calculator.query import WEATHER, Lookup, Query, advanced_chart
from bot.text.calculator.strikes import TERRAINS, column_of, rolled
from engine.advanced.infiltration import (
    INFILTRATION_HEIGHTS,
    INFILTRATION_OPEN,
    INFILTRATION_WEATHER,
    RESULTS,
    marker_for,
)
from engine.advanced.special_forces import (
    GROUNDS,
    RAID_BRIDGE,
    RAID_BRIGADE,
    RAID_CITY,
    RAID_GARRISON,
    RAID_MISSILES,
    RAID_SHIP,
    RAID_STORM,
    RECON_REVEALED,
    SURVIVAL_ALLIED,
    SURVIVAL_INTERDICTION,
    SURVIVAL_RAID,
    SURVIVAL_ROLL,
    SURVIVAL_US_UK,
)
from engine.core.errors import Illegal
from engine.series.ground.costs import HEIGHTS


def _cover(query: Query) -> str:
    return GROUNDS.get(query.word("terrain"), "open")


@advanced_chart(
    "recon target=hq terrain=rough", f"target=hq|ssm|depot|msu|unit terrain={TERRAINS} revealed", "reconnaissance"
)
def recon(query: Query) -> Iterator[Lookup]:
    row = f"recon {query.word('target').replace('ssm', 'hq')}"
    column = column_of(query.charts.columns["sof-columns"], row, _cover(query), "SR 20.1.3")
    yield rolled(
        query, f"Recon: column {column} (SR 20.2.2)", "recon", column, *query.flags({"revealed": RECON_REVEALED})
    )


@advanced_chart("targeting", "")
def targeting(query: Query) -> Iterator[Lookup]:
    yield rolled(query, "Targeting (SR 20.2.3)", "recon", "targeting")


@advanced_chart(
    "raid target=airfield terrain=flat brigade",
    "target=hq|artillery|depot|msu|ship|airfield|helicopter|installation|bridge|roads|detection|sams|missiles "
    f"terrain={TERRAINS} storm city garrison brigade",
)
def raid(query: Query) -> Iterator[Lookup]:
    """`installation` is also an airbase, a port or a Naval SSM, and `ship` is also patrol boats."""
    target = query.word("target")
    if target in ("detection", "sams", "missiles"):
        column = "track"
    elif target == "roads" and query.word("terrain") == "urban":
        raise Illegal("Special forces can't interdict an urban hex", "SR 20.2.1")
    else:
        row = f"raid {target.replace('bridge', 'installation').replace('artillery', 'hq')}"
        column = column_of(query.charts.columns["sof-columns"], row, _cover(query), "SR 20.1.3")
    yield rolled(
        query,
        f"Raid: column {column} (SR 20.2.1)",
        "raid",
        column,
        *query.flags({"storm": RAID_STORM, "city": RAID_CITY, "brigade": RAID_BRIGADE}),
        query.modifier("garrison", RAID_GARRISON, query.has("garrison") and not query.has("brigade")),
        query.modifier("target", RAID_BRIDGE, target == "bridge", "bridge"),
        query.modifier("target", RAID_SHIP, target == "ship", "a ship"),
        query.modifier("target", RAID_MISSILES, target in ("sams", "missiles"), "SAMs or missiles"),
    )


@advanced_chart("survival us raid", "nation=us|uk|fr|allied|non-allied raid interdiction", "sof-survival")
def survival(query: Query) -> Iterator[Lookup]:
    nation, most = query.word("nation", "non-allied"), query.const(SURVIVAL_ROLL)
    yield Lookup(
        f"Survival of special forces, on {most} or less (SR 20.3)",
        lambda _, total: "they get away" if total <= most else "they are lost",
        (
            query.modifier("nation", SURVIVAL_US_UK, nation in ("us", "uk", "fr"), nation.upper()),
            query.modifier("nation", SURVIVAL_ALLIED, nation == "allied", "Allied"),
            query.modifier("raid", SURVIVAL_RAID, query.has("raid") and not query.has("interdiction")),
            query.modifier("interdiction", SURVIVAL_INTERDICTION),
        ),
    )


@advanced_chart(
    "infiltration efficiency=5 terrain=highland", f"efficiency=N terrain={TERRAINS} {WEATHER}", "infiltrate"
)
def infiltration(query: Query) -> Iterator[Lookup]:
    """The terrain is that of the enemy's hex."""
    rating = query.number("efficiency", None)
    terrain = query.word("terrain")
    sky = query.word("weather", "clear")
    yield Lookup(
        f"Infiltration, on {rating} or less (SR 16.1)",
        lambda _, total: RESULTS[marker_for(rating, total)],
        (
            query.modifier("terrain", INFILTRATION_HEIGHTS, terrain in HEIGHTS, terrain),
            query.modifier("terrain", INFILTRATION_OPEN, terrain in ("flat", "rough"), terrain),
            query.modifier("weather", INFILTRATION_WEATHER, sky != "clear", sky),
        ),
    )
