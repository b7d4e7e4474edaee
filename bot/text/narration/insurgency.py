"""Sentences for the insurgency scenarios."""

from collections.abc import Iterator

from bot.messages import Bold, Code
from bot.text.insurgency import house_rules
from bot.text.narration.sentences import tells
from bot.text.phrases import Line, count, located, name, names
from engine.components import Components
from engine.insurgency.state import (
    DAC,
    AllyDrawn,
    AlterationsRolled,
    BrokenDown,
    CadresDrawn,
    CadreTurned,
    Disbanded,
    OperationsChosen,
)


@tells(OperationsChosen)
def operations_chosen(components: Components, event: OperationsChosen) -> Iterator[Line]:
    if event.manual:
        yield [Bold("Manual operations"), " are in use (SS4 6.0). Resolve and score them from your Supplement 2."]
        yield "  I keep the cadres hidden, and referee movement, combat, supply, special forces and reinforcements."
        return
    yield [Bold("House rules"), " are in use for operations and scoring, since we lack Supplement 2 (SS4 6.6):"]
    yield from (f"  {rule}" for rule in house_rules(components))
    yield ["Its owners can resolve operations themselves, in a game with ", Code("option add ss4-6.0"), "."]


@tells(AllyDrawn)
def ally_drawn(components: Components, event: AllyDrawn) -> Iterator[str]:
    among = f"roll #{event.roll.number}, among {event.roll.faces} Gulf Ally units"
    yield f"{name(components, event.unit)} is drawn to join the COIN side ({among})."


@tells(AlterationsRolled)
def alterations_rolled(components: Components, event: AlterationsRolled) -> Iterator[str]:
    half = f"half of roll #{event.roll.number}, a {event.roll.value}"
    yield f"The canned set-up may be altered for {count(event.units, 'unit')} ({half})."


@tells(CadresDrawn)
def cadres_drawn(components: Components, event: CadresDrawn) -> Iterator[str]:
    drawn = ", ".join(f"{id} ({value})" for id, value in event.strengths.items())
    yield f"Drawn in secret, with the strength on the Active side: {drawn}."


@tells(CadreTurned)
def cadre_turned(components: Components, event: CadreTurned) -> Iterator[str]:
    who = f"{name(components, event.unit)} {located(components, event.at)}"
    if event.strength is None:
        yield f"{who} lies face down again."
    else:
        yield f"{who} is Active{f', with strength {event.strength}' * event.unit.startswith(DAC)}."


@tells(Disbanded)
def disbanded(components: Components, event: Disbanded) -> Iterator[str]:
    yield f"{name(components, event.unit)} {located(components, event.at)} is taken off the map."


@tells(BrokenDown)
def broken_down(components: Components, event: BrokenDown) -> Iterator[str]:
    how = "regroups from" if event.regrouped else "breaks down into"
    yield f"{name(components, event.unit)} {how} {names(components, event.battalions)} {located(components, event.at)}."
