"""The Advanced Game's other rolls: detection, supply, demolition and nuclear weapons."""

from collections.abc import Iterator

from bot.text.calculator.query import Lookup, Query, advanced_chart
from engine.advanced.detection import LISTENING_AWACS, LISTENING_AWACS_FROM, LISTENING_FINDS, LISTENING_POWER
from engine.advanced.nuclear.blast import FULL_YIELD
from engine.advanced.nuclear.withdrawal import WITHDRAWAL_FROM
from engine.advanced.supply.phase import EMERGENCY_HQ, EMERGENCY_UNIT
from engine.core.dice import Modifier
from engine.series.state import ALLIED, NON_ALLIED

_SIDE = f"side={ALLIED}|{NON_ALLIED}"


def _at_most(what: str, most: int, rule: str, results: tuple[str, str], *modifiers: Modifier, note: str = "") -> Lookup:
    return Lookup(f"{what}, on {most} or less ({rule})", lambda _, total: results[total > most], modifiers, note=note)


@advanced_chart("electronic-detection allied awacs=3", f"{_SIDE} awacs=N ru-prc", "listen")
def electronic_detection(query: Query) -> Iterator[Lookup]:
    ahead = query.number("awacs", most=4) >= query.const(LISTENING_AWACS_FROM)
    most, awacs = query.const(LISTENING_FINDS[query.word("side")]), "AWACS advantage"
    modifier = query.modifier("awacs", LISTENING_AWACS, ahead, awacs)
    power = query.modifier("ru-prc", LISTENING_POWER, label="a Russian or Chinese attempt")
    yield _at_most("Electronic detection", most, "SR 21.3", ("detected", "nothing is heard"), modifier, power)


@advanced_chart("emergency-supply hq", "hq", "resupply")
def emergency_supply(query: Query) -> Iterator[Lookup]:
    most = query.const(EMERGENCY_HQ if query.has("hq") else EMERGENCY_UNIT)
    yield _at_most("Emergency supply", most, "SR 19.6", ("it gets through", "it fails"))


@advanced_chart("surrender efficiency=4", "efficiency=N", "isolation")
def surrender(query: Query) -> Iterator[Lookup]:
    yield _at_most("An isolated unit", query.number("efficiency", None), "SR 19.7.4", ("it holds out", "it surrenders"))


@advanced_chart("nuclear-yield allied", _SIDE, "yield", "nuke", "nuclear")
def nuclear_yield(query: Query) -> Iterator[Lookup]:
    side = query.word("side")
    failure = "roll again: an even roll is a full yield" if side == ALLIED else "it fails"
    yield _at_most("Nuclear yield", query.const(FULL_YIELD[side]), "GSR 14.3.4", ("full yield", failure))


@advanced_chart("withdrawal attacks=2", "attacks=N", "withdrawal-check")
def withdrawal(query: Query) -> Iterator[Lookup]:
    most, attacks = query.const(WITHDRAWAL_FROM) - 1, Modifier(query.number("attacks"), "attacks", "GSR 14.3.9")
    note = "Count the attacks of this phase only for a nation that they affected."
    yield _at_most("Withdrawal check", most, "GSR 14.3.9", ("it stays", "it withdraws"), attacks, note=note)


@advanced_chart("escalation markers=2", "markers=N")
def escalation(query: Query) -> Iterator[Lookup]:
    note = "Count the Nuclear Attack markers only if the attack affected Russia or China."
    results = ("global thermonuclear war", "the world goes on")
    yield _at_most("Escalation", query.number("markers"), "GSR 14.3.10", results, note=note)
