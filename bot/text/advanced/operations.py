"""Words for intervention, detection, special forces and warships."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.advanced.strikes import RESULTS
from bot.text.phrases import Line, capital, chance, cited, count, name, rolled
from bot.text.prompts import example, first_words
from bot.text.registry import BARE, REASONS, SPELT_OUT, Additions, asks, tells
from bot.text.targets import nation_name, target_lines, target_name
from engine.advanced import decisions, events, orders
from engine.advanced.detection import LISTENING_FINDS, listening_modifiers, listening_targets
from engine.advanced.intervention import DISTRACTION_LEVEL, FULL, NATIONS, distracted, price
from engine.advanced.orders import Intervene
from engine.advanced.special_forces import markers
from engine.advanced.state import SOF_MARKERS, Operation, SpecialForces
from engine.campaign.iran.liaison import Dispatched
from engine.components import Components
from engine.core.dice import net
from engine.core.view import View
from engine.iran.state import DETECTION_ATTEMPTS, coast_side
from engine.series.state import ALLIED

BARE[Intervene] = "No intervention"
SPELT_OUT.update(cw="Commonwealth", fr="France", ru="Russia", prc="China", us="US", sof="special forces")
# By side: other ways to look, besides the detection attempts.
MORE_LOOKS: Additions[str, Line] = Additions()
REASONS.update(
    {
        "continue": "getting there is worth the damage so far",
        "engage": "it is the best target for your ships",
        "intervene": "this much help is worth the points that it gives away",
        "listen": "what is detected can be struck",
        "mark": "a marked target is easier to strike",
        "raid": "it is the most valuable target that special forces can reach",
        "recon": "what is found can be struck",
    }
)


@tells(events.SiteRevealed)
def site_revealed(components: Components, event: events.SiteRevealed) -> Iterator[str]:
    truth = "real. It must still be detected before it can be struck" if event.real else "a dummy"
    yield f"The Naval SSM marker in {name(components, event.hex)} is {truth}."


def operation_title(components: Components, operation: Operation) -> str:
    errand = {"recon": "recon of", "targeting": "targeting of", "raid": "raid on"}[operation.errand]
    return f"{operation.nation} special forces {errand} {target_name(components, operation.target)}"


def operation_result(event: events.OperationRolled) -> str:
    return RESULTS[event.result] if event.result else "it fails"


@tells(events.OperationDeclared)
def operation_declared(components: Components, event: events.OperationDeclared) -> Iterator[str]:
    yield f"Declared: {operation_title(components, event.operation)}."


@tells(events.OperationRolled)
def operation_rolled(components: Components, event: events.OperationRolled) -> Iterator[str]:
    yield f"{operation_title(components, event.operation)}, column {event.column} (SR 20.0):"
    yield from rolled(event.roll, operation_result(event))


@tells(events.InterventionSet)
def intervention_set(components: Components, event: events.InterventionSet) -> Iterator[str]:
    if any(box.nation == event.nation and box.zone for box in components.board.boxes_of("holding")):
        what = "joins the war" if event.level else "leaves the war"
    else:
        what = f"is at Intervention Level {event.level}"
    yield f"{capital(nation_name(components, event.nation))} {what}: {cited(event.why, event.rule)}."


@tells(events.ChoiceNoted)
def choice_noted(components: Components, event: events.ChoiceNoted) -> Iterator[str]:
    yield f"{event.what}."


@tells(Dispatched)
def dispatched(components: Components, event: Dispatched) -> Iterator[str]:
    yield event.text


@asks(decisions.InterventionChoice, "choose Intervention Levels in secret", done="No intervention")
def intervention(view: View, decision: decisions.InterventionChoice) -> Iterator[Line]:
    yield f"A higher level brings more forces, and gives the enemy victory points. Levels 1 to {FULL} cost:"
    own = {word: nation for word, nation in NATIONS.items() if view.scenario.side_of[nation] == decision.side}
    for word, nation in own.items():
        prices = ", ".join(str(price(view, nation, level)) for level in range(1, FULL + 1))
        yield ["  ", Code(word), f" {capital(nation_name(view.components, nation))}: {prices}"]
    if decision.side == ALLIED:
        order = "intervene cw 2 fr 1"
    elif distracted(view):
        order = f"intervene prc {view.const(DISTRACTION_LEVEL)}"
        yield f"China must intervene at level {view.const(DISTRACTION_LEVEL)} or more, and Russia stays out."
    else:
        order = "intervene ru 2"
        yield "Russia or China may intervene, but not both."
    yield "Both sides' choices are opened together (GSR 17.2.1.1)."
    yield ["For example: ", Code(order)]


@asks(decisions.Listening, "try electronic detection", done="Listen no more", auto="Listen for the likeliest")
def listening(view: View, decision: decisions.Listening) -> Iterator[Line]:
    side = decision.side
    attempts, targets = view.track(DETECTION_ATTEMPTS, side), listening_targets(view, side)
    finds = chance(view.const(LISTENING_FINDS[view.camp(side)]) - net(listening_modifiers(view, side)))
    shown = "; a Naval SSM marker is shown to be real or a dummy" if side != coast_side(view) else ""
    yield f"You have {count(attempts, 'attempt')}, each with a {finds} chance. A found HQ can be struck{shown}."
    yield from target_lines(view, targets)
    yield [Code("auto"), " is ", Code(f"listen {' '.join(targets[:attempts])}")]
    yield from MORE_LOOKS(view, side)


@asks(decisions.SpecialOperations, "send special forces", done="Finish and roll")
def special_operations(view: View, decision: decisions.SpecialOperations) -> Iterator[Line]:
    busy = [operation.nation for operation in view.get(SpecialForces).declared]
    free = ", ".join(
        f"{nation} {view.track(SOF_MARKERS, nation) - busy.count(nation)}" for nation in markers(view, decision.side)
    )
    yield f"Markers free: {free or 'none'}. Missions are rolled when you finish, and a marker may be lost (SR 20.0)."
    if hidden := first_words(view, orders.Recon):
        yield "To recon:"
        yield from target_lines(view, hidden)
    if free:
        yield "To mark or raid:"
        yield from target_lines(view, first_words(view, orders.Raid))
    yield from example(view, orders.Raid, orders.Recon)
