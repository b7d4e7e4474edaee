"""The Advanced Game's rolls for finding ships, and for deliberate damage."""

from collections.abc import Iterator

from bot.text.calculator.query import WEATHER, Lookup, Query, advanced_chart
from engine.advanced.damage.demolition import DEMOLITION_ENEMY, DEMOLITION_FRIEND, DEMOLITION_ROLL
from engine.advanced.naval.search import RULE, SEARCH_AIR, SEARCH_CARRIER, SEARCH_ROLL, SEARCH_SHIP, SEARCH_WEATHER
from engine.core.dice import Modifier


@advanced_chart("naval-detection ships=1", f"awacs=N air ships=N carriers=N restricted {WEATHER}", "naval-search")
def naval_detection(query: Query) -> Iterator[Lookup]:
    def found(_: int, total: int) -> str:
        reached = (kind for kind in ("point", "area") if total <= query.const(SEARCH_ROLL[kind]))
        return f"{next(reached, 'no')} detection"

    modifiers = (
        Modifier(-query.number("awacs", most=4), "AWACS advantage", RULE),
        query.modifier("air", SEARCH_AIR, label="holding the air"),
        query.modifier("ships", SEARCH_SHIP),
        query.modifier("carriers", SEARCH_CARRIER, label="US carriers"),
        *query.weather(SEARCH_WEATHER),
    )
    note = "Restricted Waters modify strikes, and not detection (SR 17.1.4)." if query.has("restricted") else ""
    yield Lookup(f"Naval detection ({RULE})", found, modifiers, note=note)


@advanced_chart("demolition brigade enemy", "division brigade hq enemy", "demolish", "deliberate-damage")
def demolition(query: Query) -> Iterator[Lookup]:
    def damage(_: int, total: int) -> str:
        results = {"destroyed": "it is destroyed", "strike-2": "Strike 2", "strike-1": "Strike 1"}
        return next((words for id, words in results.items() if total <= query.const(DEMOLITION_ROLL[id])), "no effect")

    modifiers = (
        query.modifier("division", DEMOLITION_FRIEND["division"], label="a division in or next to it"),
        query.modifier("brigade", DEMOLITION_FRIEND["brigade"], label="a brigade in or next to it"),
        query.modifier("hq", DEMOLITION_FRIEND["hq"], label="an HQ in range"),
        query.modifier("enemy", DEMOLITION_ENEMY, label="the enemy is in the hex"),
    )
    yield Lookup("Demolition (SR 27.2.1)", damage, modifiers)
