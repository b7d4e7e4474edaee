"""The words for damage."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.phrases import Line, capital, cited, name, place, rolled
from bot.text.prompts import example
from bot.text.registry import MARKS, REASONS, asks, tells
from bot.text.targets import MARKERS, target_name
from engine.advanced.air.posts import open_posts
from engine.advanced.damage.demolition import DEMOLITION_ROLL, demolition_modifiers, threatened
from engine.advanced.damage.events import BeachheadCutOff, CollateralRolled, Damaged
from engine.advanced.damage.helicopters import new_bases
from engine.advanced.damage.orders import Demolish, Demolition, Displaced
from engine.advanced.damage.state import NO_SUPPLY
from engine.components import Components
from engine.core.dice import net
from engine.core.errors import listed
from engine.core.view import View
from engine.series.orders import Fly

MARKS[NO_SUPPLY] = "no supply"
REASONS["demolish"] = "it is about to be lost"

_COLLATERAL = {
    "Air": "an air step",
    "Air*": "an air step of the attacker's choice",
    "AirPt": "an Air Point",
    "AmPt": "any Airmobile Point",
    "Step": "a step",
    "Elim": "all its steps",
}


def marker_state(event: Damaged) -> str:
    return ("is clear of its marker", "is at Strike 1", "is at Strike 2", f"is {MARKERS[-1]}")[event.level]


@tells(Damaged)
def damaged(components: Components, event: Damaged) -> Iterator[str]:
    text = f"{capital(target_name(components, event.target))} {marker_state(event)}"
    yield f"{cited(f'{text}: {event.why}' if event.why else text, event.rule)}."


def collateral_result(event: CollateralRolled) -> str:
    words = event.result.split()
    losses = [_COLLATERAL[word] for word in words]
    if (points := words.count("AirPt")) > 1:
        losses = [f"{points} Air Points", *(_COLLATERAL[word] for word in words if word != "AirPt")]
    return listed(losses, "and") or "none"


@tells(CollateralRolled)
def collateral_rolled(components: Components, event: CollateralRolled) -> Iterator[str]:
    yield f"Collateral damage to {target_name(components, event.target)}, column {event.column} (SR 27.7.4):"
    yield from rolled(event.roll, collateral_result(event))


@tells(BeachheadCutOff)
def beachhead_cut_off(components: Components, event: BeachheadCutOff) -> Iterator[str]:
    yield f"The beachhead at {place(components, event.place)} gives no supply for the rest of the turn (SR 27.7.3)."


@asks(Demolition, "wreck your own installations?", done="Leave them")
def demolition(view: View, decision: Demolition) -> Iterator[Line]:
    destroyed, heavy, light = (view.const(DEMOLITION_ROLL[each]) for each in ("destroyed", "strike-2", "strike-1"))
    yield f"Each gets one roll: up to {destroyed} destroys it, to {heavy} is Strike 2, to {light} Strike 1 (SR 27.2.1)."
    for site in threatened(view, decision.side):
        falling = ", about to be lost" if site.place in decision.falling else ""
        yield ["  ", Code(site.id), f": {site.name}, at {net(demolition_modifiers(view, site)):+}{falling}"]
    yield from example(view, Demolish)


@asks(Displaced, lambda view, asked: f"find {name(view.components, asked.unit)} a new base", done="Stay")
def displaced(view: View, decision: Displaced) -> Iterator[Line]:
    if decision.destroyed:
        yield "Its base is gone. It takes the nearest base with room, or the nearest runway (SR 27.7.4.5)."
    else:
        yield "It can fly no mission from a runway at Strike 2, but may leave now (SR 27.7.1)."
    nearby = (target_name(view.components, runway) for runway in open_posts(view, view.units[decision.unit]))
    bases = listed((*nearby, *(place(view.components, base) for base in new_bases(view, decision))))
    yield f"It can go to {bases}, and then flies no more this turn."
    yield from example(view, Fly)
