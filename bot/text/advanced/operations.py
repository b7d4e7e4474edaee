"""Words for intervention, detection, special forces, and the strikes and other work of HQs."""

from collections import Counter
from collections.abc import Iterator

from bot.messages import Code
from bot.text.advanced.status import MORE_RESOURCES
from bot.text.advanced.strikes import RESULTS
from bot.text.phrases import Line, capital, chance, cited, count, name, rolled
from bot.text.prompts import REMINDERS, example, first_words
from bot.text.registry import BARE, MARKS, REASONS, SPELT_OUT, Additions, asks, tells
from bot.text.targets import nation_name, target_lines, target_name
from engine.advanced import decisions, events, orders
from engine.advanced.alternation import next_in_line
from engine.advanced.detection import LISTENING_FINDS, listeners, listening_modifiers, listening_targets
from engine.advanced.events import CarrierSpared
from engine.advanced.expeditionary_units import HqMerged, Merged, beaches, merged
from engine.advanced.gunfire import NAME, RULE, in_range, ready_guns
from engine.advanced.headquarters import uses_left
from engine.advanced.intervention import DISTRACTION_LEVEL, FULL, NATIONS, distracted, price
from engine.advanced.mission_order import missions_left
from engine.advanced.orders import Intervene
from engine.advanced.special_forces import free_markers
from engine.advanced.state import USED_MARKS, Operation, SpecialForces
from engine.advanced.strikes.orders import Bombard
from engine.campaign.iran.liaison import Dispatched
from engine.components import Components
from engine.core.dice import net
from engine.core.errors import listed
from engine.core.state import Decision
from engine.core.view import View
from engine.iran.state import DETECTION_ATTEMPTS, coast_side
from engine.series.decisions import Combat
from engine.series.state import ALLIED

MARKS.update(zip(USED_MARKS, ("one use gone", "both uses gone"), strict=True))
BARE[Intervene] = "No intervention"
BARE[orders.Wait] = "Let the enemy go next"
BARE[orders.Stepwise] = "Pick each roll"
SPELT_OUT.update(cw="Commonwealth", fr="France", ru="Russia", prc="China", us="US", sof="special forces")
# By side: other ways to look, besides the detection attempts.
MORE_LOOKS: Additions[str, Line] = Additions()
REASONS.update(
    {
        "continue": "getting there is worth the damage so far",
        "engage": "it is the best target for your ships",
        "infiltrate": "an objective lies empty behind the enemy",
        "intervene": "this much help is worth the points that it gives away",
        "listen": "what is detected can be struck",
        "mark": "a marked target is easier to strike",
        "raid": "it is the most valuable target that special forces can reach",
        "recon": "what is found can be struck",
        "resolve": "it is the next in the order that you gave",
    }
)


@tells(events.SiteRevealed)
def site_revealed(components: Components, event: events.SiteRevealed) -> Iterator[str]:
    truth = "real. It must still be detected before it can be struck" if event.real else "a dummy"
    yield f"The Naval SSM marker in {name(components, event.hex)} is {truth}."


def operation_title(components: Components, operation: Operation) -> str:
    errand = {"recon": "recon of", "targeting": "targeting of", "raid": "raid on"}[operation.errand]
    return f"{operation.nation} special forces {errand} {target_name(components, operation.target)}"


def operation_result(event: events.OperationRolled | events.OperationCalledOff) -> str:
    if isinstance(event, events.OperationCalledOff):
        return f"no roll, since {'the target is gone' if event.gone else 'the recon found nothing'}"
    return RESULTS[event.result] if event.result else "it fails"


@tells(events.OperationDeclared)
def operation_declared(components: Components, event: events.OperationDeclared) -> Iterator[str]:
    yield f"Declared: {operation_title(components, event.operation)}."


@tells(events.OperationCalledOff)
def operation_called_off(components: Components, event: events.OperationCalledOff) -> Iterator[str]:
    yield f"{operation_title(components, event.operation)}: {operation_result(event)} (SR 20.1.2)."


@tells(events.OperationRolled)
def operation_rolled(components: Components, event: events.OperationRolled) -> Iterator[str]:
    yield f"{operation_title(components, event.operation)}, column {event.column} (SR 20.2):"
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


def _taking_turns(view: View, decision: Decision, each: str) -> Iterator[Line]:
    if next_in_line(view, decision):
        yield ["The sides take turns. Go straight on, or say ", Code("wait"), f" after each {each} to see the enemy's."]


@asks(decisions.Listening, "try electronic detection", done="Listen no more", auto="Listen for the likeliest")
def listening(view: View, decision: decisions.Listening) -> Iterator[Line]:
    side = decision.side
    attempts, targets = view.track(DETECTION_ATTEMPTS, side), listening_targets(view, side)
    most = view.const(LISTENING_FINDS[view.camp(side)])
    finds = chance(most - net(listening_modifiers(view, side, nation="".join(listeners(view, side)[-1:]))))
    shown = "; a Naval SSM marker is shown to be real or a dummy" if side != coast_side(view) else ""
    yield f"You have {count(attempts, 'attempt')}, each with a {finds} chance. A found unit can be struck{shown}."
    if len(nations := list(dict.fromkeys(listeners(view, side)))) > 1:
        better = chance(most - net(listening_modifiers(view, side, nation=nations[0])))
        yield [f"The next is {nations[0]}'s, at {better}. Add ", Code(f"by {nations[1].lower()}"), " to keep it."]
    yield from target_lines(view, targets)
    yield [Code("auto"), " begins with ", Code(f"listen {' '.join(targets[:attempts])}")]
    yield from MORE_LOOKS(view, side)
    yield from _taking_turns(view, decision, "attempt")


@asks(decisions.SpecialOperations, "send special forces", done="No more missions")
def special_operations(view: View, decision: decisions.SpecialOperations) -> Iterator[Line]:
    free = ", ".join(f"{nation} {number}" for nation, number in free_markers(view, decision.side).items())
    order = "as you then choose" if decision.side in view.get(SpecialForces).stepwise else "in the order given"
    yield f"Markers free: {free or 'none'}. Missions are rolled once all are declared, {order} (SR 20.1.2)."
    if hidden := first_words(view, orders.Recon):
        yield "To recon, and then to mark or raid if it is found:"
        yield from target_lines(view, hidden)
    if free:
        yield "To mark or raid:"
        yield from target_lines(view, first_words(view, orders.Raid))
    yield from example(view, orders.Raid, orders.Recon)
    yield from _taking_turns(view, decision, "mission")


@asks(decisions.NextMission, "choose the next mission to roll", auto="Roll the rest in order")
def next_mission(view: View, decision: decisions.NextMission) -> Iterator[Line]:
    for number, team in enumerate(missions_left(view, decision.side), 1):
        yield [Code(f"resolve {number}"), f" {operation_title(view.components, team[0])}"]


def gunfire(view: View, decision: decisions.Gunfire) -> Iterator[Line]:
    kind = decision.kind
    yield f"The sides take turns. {capital(NAME[kind])} strikes once a phase, for one of its uses ({RULE[kind]})."
    for gun in ready_guns(view, decision.side, kind):
        if targets := [target.id for target in in_range(view, gun)]:
            yield f"  {gun.id}, {count(uses_left(view, gun), 'use')} left: {listed(targets, 'and', most=6)}"
    yield [Code("bombard HEX-roads with UNIT"), " interdicts a hex."]
    yield from example(view, Bombard)


asks(decisions.HqStrikes, "strike with an HQ", done="No more HQ strikes")(gunfire)
asks(decisions.ArtilleryStrikes, "strike with artillery", done="No more artillery strikes")(gunfire)


@tells(HqMerged)
def hq_merged(components: Components, event: HqMerged) -> Iterator[str]:
    yield f"{name(components, event.unit)} leaves the map. It may come back with a landing by US marines (SR 30.4)."


@REMINDERS.add
def a_meu_may_land(view: View, decision: Decision) -> Iterator[Line]:
    if isinstance(decision, Combat) and merged(view, decision.side):
        for beach in beaches(view, decision.side):
            yield [Code(f"detach at {beach}"), " puts a MEU's HQ with the marines there (SR 30.4)."]


@MORE_RESOURCES.add
def used_and_merged(view: View, _: None) -> Iterator[Line]:
    if used := Counter(view.get(SpecialForces).used):
        markers = ", ".join(f"{nation} {number}" for nation, number in used.items())
        yield f"Special forces that have had their mission: {markers}."
    if away := [id for id in view.get(Merged).units if id not in view.units]:
        yield f"Off the map until a landing: {listed(away, 'and')}."


@tells(CarrierSpared)
def carrier_spared(components: Components, event: CarrierSpared) -> Iterator[str]:
    yield f"{name(components, event.ship)} goes to Taiwan, since the US may have no more carriers here (GSR 17.9)."
