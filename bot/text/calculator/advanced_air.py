"""The Advanced Game's charts for air combat and air defense."""

from collections.abc import Iterator
from fractions import Fraction

from bot.text.calculator.query import WEATHER, Lookup, Query, advanced_chart
from engine.advanced.air.bases import ABORTED_READY, RECOVERY_READY
from engine.advanced.air.combat import (
    AIR_COMBAT_LADEN,
    AIR_COMBAT_STORM,
    DOGFIGHT_OVERCAST,
    DOGFIGHT_UNARMED,
    STANDOFF_OLD,
    STANDOFF_UNARMED,
    column_for,
)
from engine.advanced.air.fights.odds import SHOTS
from engine.advanced.air.forces import DISTANT_BASES
from engine.advanced.air.superiority import AIR_RATIO
from engine.core.dice import Modifier
from engine.series.air.points import LEVELS


@advanced_chart(
    "air-combat round=dogfight firer=5 target=3 pilot=-1",
    f"round=long-range|stand-off|dogfight firer=N target=N pilot=N laden bracketed older-missiles {WEATHER}",
    "air-to-air",
)
def air_combat(query: Query) -> Iterator[Lookup]:
    """Look up air combat in the round that is named, or else in each."""
    target, sky = query.number("target", None), query.word("weather", "clear")
    column = column_for(query.number("firer", None) - target)

    def of(round: str) -> Lookup:
        modifiers = [query.modifier("weather", AIR_COMBAT_STORM, sky == "storm", "storm")]
        modifiers += [query.modifier("laden", AIR_COMBAT_LADEN, label="on a strike or support mission")]
        if round != "dogfight":
            modifiers += [query.modifier("older-missiles", STANDOFF_OLD)]
        if round == "stand-off":
            unarmed = not target or query.has("bracketed")
            modifiers += [query.modifier("target", STANDOFF_UNARMED, unarmed, "unarmed target")]
        if round == "dogfight":
            modifiers += [query.modifier("bracketed", DOGFIGHT_UNARMED, label="unarmed target")]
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
    reached = (level for level in LEVELS if most >= max(1, least) * Fraction(query.const(AIR_RATIO[level]), 100))
    level = next(reached, None)
    yield Lookup(f"{f'{leader} air {level}' if level else 'The air is contested'} (SR 22.6)")


@advanced_chart("recovery base=gulf", "base=iran|home|diego-garcia|gulf|ship box=aborted|recovery western")
def recovery(query: Query) -> Iterator[Lookup]:
    """Without a base, `western` stands for a Gulf Ally's, and otherwise it is Iran's."""
    base = query.word("base", "gulf" if query.has("western") else "iran")
    box = query.word("box", "aborted")
    if box == "recovery" and base not in DISTANT_BASES:
        raise query.refusal("Only diego-garcia and home have a Recovery Box")
    most = query.const((RECOVERY_READY if box == "recovery" else ABORTED_READY)[base])
    yield Lookup(
        f"Recovery of an air unit from the {box.title()} Box, on {most} or less (SR 22.4)",
        lambda _, total: "the Ready Box" if total <= most else "the Flown Box",
    )
