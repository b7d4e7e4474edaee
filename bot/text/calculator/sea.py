"""The charts for the sea: control, contested movement, mines and sorties."""

from collections.abc import Iterator

from bot.text.calculator.query import Lookup, Query, chart
from bot.text.phrases import count
from engine.core.dice import Modifier
from engine.iran.missiles.firing import SEA_MISSILES_MOST, VOYAGE_MISSILE
from engine.iran.sorties import SORTIE_HITS, SUBMARINE_HITS
from engine.series.naval.control import (
    SEA_AIR_LEVEL,
    SEA_ALLIED_FROM,
    SEA_CARRIER,
    SEA_CONTESTED_FROM,
    SEA_ISLAND,
    SEA_WARSHIP,
)
from engine.series.naval.hazards import VOYAGE_INSHORE, VOYAGE_SUPREMACY, VOYAGE_WARSHIP
from engine.series.naval.mines import MINE_CLEARED, MINE_SHIP
from engine.series.naval.voyages import VOYAGE_ARRIVES, VOYAGE_LOSS


@chart(
    "sea-control carriers=2 ships=1 asw=1 submarines=2",
    "carriers=N ships=N enemy-ships=N superiority enemy-superiority supremacy enemy-supremacy islands=N "
    "enemy-islands=N asw=N submarines=N boats=N missiles=N",
    "sea",
)
def sea_control(query: Query) -> Iterator[Lookup]:
    def control(_: int, total: int) -> str:
        if total >= query.const(SEA_ALLIED_FROM):
            return "Allied"
        return "contested" if total >= query.const(SEA_CONTESTED_FROM) else "non-Allied"

    levels = [word for who in ("", "enemy-") for word in (f"{who}superiority", f"{who}supremacy") if query.has(word)]
    if len(levels) > 1:
        raise query.refusal("There is only one level of air superiority")
    modifiers = (
        query.modifier("carriers", SEA_CARRIER),
        *query.balance("ships", SEA_WARSHIP),
        *query.balance("superiority", SEA_AIR_LEVEL["superiority"]),
        *query.balance("supremacy", SEA_AIR_LEVEL["supremacy"]),
        *query.balance("islands", SEA_ISLAND),
        Modifier(query.number("asw"), "ASW Level", "SR 7.4.2"),
        Modifier(-query.number("submarines"), "Submarine Threat", "SR 7.4.1"),
        Modifier(-query.number("missiles", most=query.const(SEA_MISSILES_MOST)), "missiles", "GSR 5.5.3.5.1"),
        Modifier(-query.number("boats", most=2), "patrol boats", "GSR 5.5.2.1"),
    )
    yield Lookup("Sea control, with the non-Allied side as the enemy (SR 7.2.1)", control, modifiers)


@chart(
    "sea-movement mines=2 ships=1",
    "ships=N enemy-ships=N inshore enemy-inshore supremacy enemy-supremacy asw=N submarines=N mines=N boats=N missile",
    "contested-sea-movement",
    "contested-sea",
    "voyage",
)
def sea_movement(query: Query) -> Iterator[Lookup]:
    def passage(_: int, total: int) -> str:
        if total <= query.const(VOYAGE_ARRIVES):
            return "arrives"
        return "aborts, and cargo loses a step" if total >= query.const(VOYAGE_LOSS) else "aborts"

    modifiers = []
    for who, sign in (("", -1), ("enemy-", 1)):
        whose = "enemy" if who else "own"
        modifiers += [
            query.modifier("ships", VOYAGE_WARSHIP, sign * query.number(f"{who}ships"), f"{whose} carriers and SAGs"),
            query.modifier("inshore", VOYAGE_INSHORE, sign * query.has(f"{who}inshore"), f"{whose} Inshore Box"),
            query.modifier(
                "supremacy", VOYAGE_SUPREMACY, sign * query.has(f"{who}supremacy"), f"{whose} air supremacy"
            ),
        ]
    modifiers += [
        Modifier(-query.number("asw"), "ASW Level", "SR 7.4.2"),
        Modifier(query.number("submarines"), "Submarine Threat", "SR 7.4.1"),
        Modifier(query.number("mines"), "mines", "SR 7.5.3"),
        Modifier(query.number("boats", most=2), "patrol boats", "GSR 5.5.2.1"),
        query.modifier("missile", VOYAGE_MISSILE),
    ]
    yield Lookup("Contested sea movement (SR 8.5.6.4.1)", passage, tuple(modifiers))


@chart("mine-clearing ship", "ship", "mines", "mine")
def mine_clearing(query: Query) -> Iterator[Lookup]:
    yield Lookup(
        "Mine clearing (SR 7.5.2)",
        lambda _, total: "a marker falls by 1" if total <= query.const(MINE_CLEARED) else "no effect",
        (query.modifier("ship", MINE_SHIP),),
    )


@chart("sortie submarine", "submarine")
def sortie(query: Query) -> Iterator[Lookup]:
    submarine = query.has("submarine")
    hits = query.components.constants[SUBMARINE_HITS if submarine else SORTIE_HITS]
    yield Lookup(
        f"{'Submarine' if submarine else 'Patrol boat'} sortie ({hits.rule})",
        lambda _, total: "the ship is damaged" if total <= hits.value else "no effect",
    )


@chart("ssm-reinforcement real=4 points=1", "real=N points=N", "ssm", "missile-reinforcement")
def ssm_reinforcement(query: Query) -> Iterator[Lookup]:
    real = query.number("real", None)
    room = max(0, real - query.number("points"))

    def gain(_: int, total: int) -> str:
        points = min(room, 2 if total <= 0 else 1 if total <= real else 0)
        return f"+{count(points, 'Naval SSM Point')}" if points else "no effect"

    yield Lookup(f"Naval SSM reinforcement, with {count(real, 'real marker')} (GSR 5.5.3.6)", gain)
