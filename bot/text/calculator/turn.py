"""The charts that open and close a turn or a game: weather, the Gulf Allies and automatic victory."""

from collections.abc import Iterator

from bot.text.calculator.query import Lookup, Query, chart
from engine.components.charts import row
from engine.core.dice import Modifier
from engine.iran.gulf_allies import COMMONWEALTH_OMAN, OPPOSED_PRESSURE_MODIFIER, PRESSURE_MODIFIER
from engine.iran.weather import SEASON_MODIFIER
from engine.series.weather import OVERCAST_FROM, STORM_FROM


@chart("weather season=wet", "season=dry|wet after-storm")
def weather(query: Query) -> Iterator[Lookup]:
    def sky(_: int, total: int) -> str:
        if total >= query.const(STORM_FROM) and not query.has("after-storm"):
            return "storm"
        return "overcast" if total >= query.const(OVERCAST_FROM) else "clear"

    season = query.word("season", "")
    modifiers = (query.modifier("season", SEASON_MODIFIER[season], 1, f"{season} season"),) if season else ()
    yield Lookup("Weather (GSR 4.0)", sky, modifiers)


@chart("automatic-victory attempt=2", "attempt=N", "victory")
def automatic_victory(query: Query) -> Iterator[Lookup]:
    attempt = query.number("attempt", 1, 1)
    highest = {
        int(first): constant.value
        for name, constant in query.components.constants.items()
        if (first := name.removeprefix("automatic-victory-")).isdigit()
    }
    yield Lookup(
        f"Automatic victory, attempt {attempt} (SR 12.2)",
        lambda _, total: "victory" if total <= highest[row(highest, attempt)] else "play on",
    )


@chart(
    "gulf-allies saudi-arabia vp=3",
    "ally=oman|qatar|saudi-arabia|uae intervention opposed commonwealth vp=N",
    "pressure",
    "gulf-ally",
)
def gulf_allies(query: Query) -> Iterator[Lookup]:
    """`opposed` is Russian or Chinese intervention."""
    box, stage = (
        query.components.board.boxes[query.word("ally")],
        "intervention" if query.has("intervention") else "basing",
    )
    modifiers = (
        query.modifier(
            "ally",
            (OPPOSED_PRESSURE_MODIFIER if query.has("opposed") else PRESSURE_MODIFIER)[stage, box.nation],
            1,
            box.name,
        ),
        query.modifier("commonwealth", COMMONWEALTH_OMAN, query.has("commonwealth") and box.id == "oman"),
        Modifier(-query.number("vp"), "victory points given", "GSR 17.4.1"),
    )
    yield Lookup(
        f"{box.name}: {'full intervention' if query.has('intervention') else 'airbase usage rights'} (GSR 17.4.1)",
        lambda _, total: "it agrees" if total <= 0 else "it refuses",
        modifiers,
    )
