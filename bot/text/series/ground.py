"""Words for moving and fighting, and for the ground that is won."""

from collections.abc import Iterator
from dataclasses import replace

from bot.messages import Code
from bot.text.advanced.air import air_support, escorts_free
from bot.text.phrases import (
    MOST_NAMED,
    Line,
    capital,
    cited,
    count,
    described,
    name,
    names,
    place,
    rolled,
    segment_name,
    side_title,
    summed,
)
from bot.text.prompts import REMINDERS
from bot.text.registry import BARE, REASONS, Additions, asks, merges, tells
from bot.text.series.air import air_points_left
from bot.text.targets import flyers
from engine.components import Components
from engine.components.charts import CombatResult
from engine.core.choices import next_choices
from engine.core.errors import listed
from engine.core.orders import Draft, Order
from engine.core.view import View
from engine.notation import write
from engine.series import events
from engine.series.decisions import Combat, Defense, Losses, Movement, Pursuit, Withdrawal
from engine.series.ground.attack import assaulting, attackers, battle
from engine.series.ground.column import SHIFT_EXPLOITATION, battle_efficiency, work_out
from engine.series.ground.efficiency import ELITE_EFFICIENCY
from engine.series.ground.retreat import retreats, standing_efficiency
from engine.series.ground.support import AIR_POINTS_MOST
from engine.series.ground.zones import enemy_zones
from engine.series.limits import LIMITS, Journey
from engine.series.orders import Advance, Airlift, Attack, Defend, Drop, Fly, Ship, Stand
from engine.series.state import AIR_POINTS_LEFT, CHEMICAL_POINTS, MOVED, Fighting, side_name
from engine.series.territory import enemies_at

_VERBS: dict[events.Manner, str] = {
    "march": "moved from {start} to {end}",
    "paradrop": "dropped on {end}",
    "airmobile": "flew by helicopter from {start} to {end}",
    "airlift": "airlifted from {start} to {end}",
    "sealift": "shipped from {start} to {end}",
    "sail": "sailed from {start} to {end}",
    "assault": "landed at {end} from {start}",
    "embark": "went aboard {end}",
    "rebase": "rebased from {start} to {end}",
    "retreat": "retreated to {end}",
    "advance": "advanced into {end}",
    "displace": "withdrew from {start} to {end}",
}
BARE.update({Advance: "Advance all", Defend: "Defend without support", Stand: "Try to stand"})
# By side: what earlier segments have left to be gone on with.
UNFINISHED: Additions[str, Line] = Additions()
REASONS.update(
    defend="it commits what support can be had against the attack",
    lose="the weakest units are missed least",
    retreat="it keeps your units as near the objectives as they can safely be",
    stand="it gives up no ground",
)


@tells(events.Moved)
def moved(components: Components, event: events.Moved) -> Iterator[str]:
    start, end = place(components, event.path[0]), place(components, event.path[-1])
    text = f"{names(components, event.units)} {_VERBS[event.manner].format(start=start, end=end)}"
    if event.manner in ("march", "retreat", "advance") and len(event.path) > 2:
        text += f" via {' '.join(event.path[1:-1])}"
    yield f"{cited(f'{text}: {event.why}' if event.why else text, event.rule)}."


@merges(events.Moved)
def moved_together(first: events.Moved, second: events.Moved) -> events.Moved | None:
    same = replace(first, units=()) == replace(second, units=())
    return replace(first, units=first.units + second.units) if same else None


@tells(events.Committed)
def committed(components: Components, event: events.Committed) -> Iterator[str]:
    verb = "attack on" if event.attacking else "defense of"
    parts = [names(components, event.units)]
    parts += [f"led by {name(components, event.lead)}"] * (len(event.units) > 1 and bool(event.lead))
    parts += [
        f"{flyers(components, event.aircraft)} overhead" if event.aircraft else count(event.air, "Air Point")
    ] * bool(event.air)
    parts += [f"{event.escort} flying escort"] * bool(event.escort)
    parts += [f"{names(components, event.support)} in support"] * bool(event.support)
    parts += ["chemical weapons"] * event.chemical
    yield f"{side_title(event.side)} {verb} {place(components, event.target)}: {'; '.join(parts)}."


def odds_lines(odds: events.Odds) -> Iterator[str]:
    """Yield the figures of a battle, up to its modifiers. The first line goes after a colon."""
    yield f"{odds.attack} against {odds.defense} in {odds.terrain} terrain, {odds.ratio}"
    if odds.notes:
        yield f"  {capital('; '.join(odds.notes))}."
    yield from summed("Shift", odds.shifts)


def result_in_words(result: CombatResult) -> str:
    parts = [f"attacker loses {count(result.attacker, 'step')}"] * bool(result.attacker)
    fates = [f"loses {count(result.defender, 'step')}"] * bool(result.defender) + ["retreats"] * result.retreat
    parts += [f"defender {' and '.join(fates)}"] * bool(fates)
    return ", ".join(parts) or "no effect"


@tells(events.BattleFought)
def battle_fought(components: Components, event: events.BattleFought) -> Iterator[str]:
    figures, *details = odds_lines(event.odds)
    yield f"Attack on {place(components, event.target)}: {figures}"
    yield from details
    yield from rolled(event.roll, f"{event.result} on column {event.odds.column}: {result_in_words(event.result)}")
    if event.spared:
        yield "  The defense is overwhelmed, so the attacker loses one step less (BR 2.7)."


@tells(events.StepLost)
def step_lost(components: Components, event: events.StepLost) -> Iterator[str]:
    text = f"{name(components, event.unit)} {'eliminated' if event.eliminated else 'reduced'}"
    yield f"  {cited(f'{text}: {event.why}' if event.why else text, event.rule)}."


@merges(events.StepLost)
def both_steps_lost(first: events.StepLost, second: events.StepLost) -> events.StepLost | None:
    return second if replace(first, eliminated=True) == second else None


@tells(events.Captured)
def captured(components: Components, event: events.Captured) -> Iterator[str]:
    yield f"{name(components, event.place)} is now in {side_name(event.side)} hands."


@tells(events.ClearingBegan)
def clearing_began(components: Components, event: events.ClearingBegan) -> Iterator[str]:
    yield (
        f"{name(components, event.place)} must be cleared before it is {side_name(event.side)}; "
        "the roll comes in Reorganization (BR 2.6)."
    )


@tells(events.ClearingRolled)
def clearing_rolled(components: Components, event: events.ClearingRolled) -> Iterator[str]:
    yield f"{side_title(event.side)} clearing of {name(components, event.place)}, on {event.marker} or more (BR 2.6):"
    if event.draw:
        yield from rolled(event.draw, f"the marker is a {event.marker}")
    yield from rolled(event.roll, "cleared" if event.cleared else "not cleared")


_LIFTS: dict[type[Order], events.Manner] = {Drop: "paradrop", Fly: "airmobile", Airlift: "airlift", Ship: "sealift"}


@asks(Movement, lambda _, decision: segment_name(decision.kind, "movement"), done="End segment")
def movement(view: View, decision: Movement) -> Iterator[Line]:
    fixed = "that had a fixed set-up " * (not view.scenario.variant)
    yield {
        "pregame": f"Before the war begins, units {fixed}may move once.",
        "elite": f"Units of Efficiency {view.const(ELITE_EFFICIENCY)} or more may move by land, "
        "unless an enemy zone of control pins them (SR 8.5).",
        "exploitation": "Units may move again, unless an enemy zone of control pins them (SR 8.5).",
    }.get(decision.kind, "Each unit may move once. Attacks come after you end the segment.")
    yield from REMINDERS(view, decision)
    forces = view.forces(decision.side)
    yield from UNFINISHED(view, decision.side)
    if moved := [unit.id for unit in forces if MOVED in unit.marks]:
        yield f"Moved so far: {listed(moved, 'and', MOST_NAMED)}."
    manners = [_LIFTS[choice.draft.kind] for choice in next_choices(view) if choice.draft.kind in _LIFTS]
    journeys = (
        Journey(unit, manner, "")
        for manner in manners
        for unit in forces
        if unit.counter.ground and (manner != "paradrop" or unit.counter.kind == "airborne")
    )
    if limits := dict.fromkeys(limit for journey in journeys for limit in LIMITS(view, journey) if limit.most):
        yield "Stacking points that can still be carried:"
        yield from (f"  {limit.name}: {limit.left(view):g} of {limit.most} this {limit.span}" for limit in limits)
    if set(manners) - {"sealift"} and view.scenario.advanced:
        yield from escorts_free(view, decision.side)
    elif set(manners) - {"sealift"} and view.track(AIR_POINTS_LEFT, decision.side):
        yield [f"{air_points_left(view, decision.side)} ", Code("escort 1"), " spends one to protect a flight."]


@asks(Combat, lambda _, decision: segment_name(decision.kind, "combat"), done="End segment")
def combat(view: View, decision: Combat) -> Iterator[Line]:
    side = decision.side
    for target in (str(choice.word) for choice in next_choices(view, Draft(Attack))):
        yield f"{view.name(target)}, held by {listed(map(described, enemies_at(view, target, side)), 'and')},"
        yield f"  can be attacked by {listed(map(described, attackers(view, side, target)), 'and', MOST_NAMED)}."
        if assaulting(view, target):
            yield "  Your marines offshore are committed to this attack (BR 4.6)."
    yield from REMINDERS(view, decision)
    if decision.kind == "exploitation":
        yield f"Exploitation attacks shift {count(-view.const(SHIFT_EXPLOITATION), 'column')} against you (BR 2.5)."
    if view.scenario.advanced:
        yield from air_support(view, side, attacking=True)
    elif air := min(view.track(AIR_POINTS_LEFT, side), view.const(AIR_POINTS_MOST["attacking"])):
        yield [f"{air_points_left(view, side)} Add up to ", Code(f"air {air}"), " to an attack."]
    backers = "an HQ, helicopter or ship" if view.scenario.advanced or view.scenario.variant else "a helicopter or ship"
    yield ["Add ", Code("support UNIT"), f" for {backers}, and ", Code("lead UNIT"), " to pick who leads."]
    if chemicals := view.track(CHEMICAL_POINTS, side):
        yield [f"You have {count(chemicals, 'Chemical Weapons Point')}: add ", Code("chemical"), " to use one."]


@asks(Defense, lambda view, decision: f"defend {view.name(decision.target)}", done="Defend without support")
def defense(view: View, decision: Defense) -> Iterator[Line]:
    fought = battle(view)
    odds = work_out(view, fought)
    figures, *details = odds_lines(odds)
    yield f"Attacked by {listed(map(described, view.pick(fought.attacker.units)), 'and')}."
    yield f"As it stands: {figures}"
    yield from details
    yield from summed("Modifier", odds.modifiers)
    offered = [(choice.slot.name, str(choice.word)) for choice in next_choices(view, Draft(Defend)) if choice.slot]
    if leads := [f"{id} (Efficiency {battle_efficiency(view, fought, id)})" for slot, id in offered if slot == "lead"]:
        yield [
            Code("lead UNIT"),
            f" picks {listed(leads)} to set the shift and take the first loss. Otherwise {fought.defender.lead} leads.",
        ]
    if view.scenario.advanced:
        yield from air_support(view, decision.side, attacking=False)
    elif air := [word for slot, word in offered if slot == "air"]:
        left = air_points_left(view, decision.side)
        yield [f"{left} Add up to ", Code(f"air {air[-1]}"), "; each raises the roll by 1, which helps you."]
    if support := view.pick(id for slot, id in offered if slot == "support"):
        yield [Code("support UNIT"), f" calls on {listed(map(described, support))}."]


@asks(Losses, lambda _, decision: f"choose who loses {count(decision.steps, 'step')}")
def losses(view: View, decision: Losses) -> Iterator[Line]:
    for unit in view.pick(decision.units):
        yield f"  {described(unit)} would be {'reduced' if unit.steps > 1 else 'eliminated'}."
    if decision.steps > 1:
        yield f"Name {decision.steps} of them, together or one at a time."


@asks(Withdrawal, lambda view, asked: f"{'stand or ' * asked.may_stand}retreat from {view.name(asked.target)}")
def withdrawal(view: View, decision: Withdrawal) -> Iterator[Line]:
    zones, by_options = enemy_zones(view, decision.side), dict[str, list[str]]()
    for unit in view.pick(view.get(Fighting).retreating):
        ways = [end + "*" * any(hex in zones for hex in path[1:]) for end, path in retreats(view, unit).items()]
        by_options.setdefault(listed(ways, most=12), []).append(unit.id)
    for options, ids in by_options.items():
        fate = f"to {options}" if options else "nowhere to go, so eliminated unless they stand"
        yield f"{listed(ids, 'and')}: {fate}."
    if any("*" in options for options in by_options):
        yield "* An enemy zone of control: a failed Efficiency check there costs a step (BR 2.9)."
    if len(view.get(Fighting).retreating) > 1:
        yield "Name units before 'to' to send them different ways."
    if decision.may_stand:
        yield f"Standing works on a roll of {standing_efficiency(view)} or less; if it fails, you retreat."


@asks(Pursuit, lambda view, decision: f"advance into {view.name(decision.target)}?", done="Stay")
def pursuit(view: View, decision: Pursuit) -> Iterator[Line]:
    units = view.pick(decision.units)
    yield f"The hex is empty, and {listed(map(described, units), 'and')} may enter it."
    if len(units) > 1:
        yield ["To send only some, name them: ", Code(f"advance {units[0].id}")]
    if further := [choice.draft for choice in next_choices(view, Draft(Advance)) if choice.draft.one("to")]:
        hexes = listed(draft.one("to") for draft in further)
        yield [f"Vehicles may go on to {hexes}, as in ", Code(write(further[0]))]
