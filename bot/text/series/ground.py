"""Words for moving and fighting, and for the ground that is won."""

from collections.abc import Iterator
from dataclasses import replace

from bot.messages import Code
from bot.text.advanced.missions import air_support, escorts_free
from bot.text.labels import VERB_LABELS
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
from bot.text.series.air import air_points_left, landing_reminders
from bot.text.targets import flyers
from engine.components import Components
from engine.components.charts import CombatResult
from engine.core.choices import next_choices
from engine.core.errors import listed
from engine.core.orders import Done, Draft, Order
from engine.core.view import Unit, View
from engine.notation import write
from engine.series import events
from engine.series.air.airmobile import airmobile_capable
from engine.series.air.airmobile_points import airmobile_limit
from engine.series.air.points import has_air_units
from engine.series.decisions import AttackSupport, Combat, Defense, Losses, Movement, Pursuit, Withdrawal
from engine.series.ground.advance import advancing, least_advance, room_left, who_attacked
from engine.series.ground.attack import assaulting, attackers, battle
from engine.series.ground.column import SHIFT_EXPLOITATION, battle_efficiency, work_out
from engine.series.ground.efficiency import ELITE_EFFICIENCY
from engine.series.ground.evacuation import evacuations
from engine.series.ground.retreat import able_to_pay, least_efficient, stack_under_attack
from engine.series.ground.retreat_paths import exposed, retreats
from engine.series.ground.stacking import points
from engine.series.ground.support import AIR_POINTS_MOST
from engine.series.limits import LIMITS, Journey
from engine.series.orders import Advance, Airlift, Attack, Defend, Drop, Fly, Ship, Stand, Support
from engine.series.state import AIR_POINTS_LEFT, CHEMICAL_POINTS, MOVED, Fighting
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
    "disembark": "went ashore at {end} from {start}",
    "rebase": "rebased from {start} to {end}",
    "retreat": "retreated to {end}",
    "advance": "advanced into {end}",
    "displace": "withdrew from {start} to {end}",
}
BARE.update({Advance: "Advance all", Defend: "Defend without support", Stand: "Try to stand"})
# By side: what earlier segments have left to be gone on with.
UNFINISHED: Additions[str, Line] = Additions()
REASONS.update(
    support="it commits what support can be had for the attack",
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
        yield "  The defense is overwhelmed, so the attacker loses one step less (SR 9.7.1.1)."
    if event.reprieved:
        yield "  The attack is wiped out, so the defender loses one step less (SR 9.7.1.1)."


@tells(events.StepLost)
def step_lost(components: Components, event: events.StepLost) -> Iterator[str]:
    text = f"{name(components, event.unit)} {'eliminated' if event.eliminated else 'reduced'}"
    yield f"  {cited(f'{text}: {event.why}' if event.why else text, event.rule)}."


@merges(events.StepLost)
def both_steps_lost(first: events.StepLost, second: events.StepLost) -> events.StepLost | None:
    return second if replace(first, eliminated=True) == second else None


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
    yield from landing_reminders(view, decision.side)
    if moved := [unit.id for unit in forces if MOVED in unit.marks]:
        yield f"Moved so far: {listed(moved, 'and', MOST_NAMED)}."
    manners = [_LIFTS[choice.draft.kind] for choice in next_choices(view) if choice.draft.kind in _LIFTS]
    journeys = (
        Journey(unit, manner, "")
        for manner in manners
        for unit in forces
        if unit.counter.ground and (manner != "paradrop" or unit.counter.airborne)
    )
    carrying = [limit for journey in journeys for limit in LIMITS(view, journey)]
    if "airmobile" in manners:
        carrying += [airmobile_limit(view, unit.counter.nation) for unit in forces if airmobile_capable(view, unit)]
    if limits := dict.fromkeys(limit for limit in carrying if limit.most):
        yield "Stacking points that can still be carried:"
        yield from (f"  {limit.name}: {limit.left(view):g} of {limit.most} this {limit.span}" for limit in limits)
    if set(manners) - {"sealift"} and has_air_units(view):
        yield from escorts_free(view, decision.side)
    elif set(manners) - {"sealift"} and view.track(AIR_POINTS_LEFT, decision.side):
        yield [f"{air_points_left(view, decision.side)} ", Code("escort 1"), " spends one to protect a flight."]


@asks(Combat, lambda _, decision: segment_name(decision.kind, "combat"), done="End segment")
def combat(view: View, decision: Combat) -> Iterator[Line]:
    side = decision.side
    targets = [str(choice.word) for choice in next_choices(view, Draft(Attack))]
    for target in targets:
        yield f"{view.name(target)}, held by {listed(map(described, enemies_at(view, target, side)), 'and')},"
        yield f"  can be attacked by {listed(map(described, attackers(view, side, target)), 'and', MOST_NAMED)}."
        if assaulting(view, target):
            yield "  Your marines offshore are committed to this attack (SR 9.1)."
    yield from REMINDERS(view, decision)
    if not targets:
        yield "No unit of yours can attack now."
        return
    if decision.kind == "exploitation":
        yield f"Exploitation attacks shift {count(-view.const(SHIFT_EXPLOITATION), 'column')} against you (SR 9.5.3)."
    if has_air_units(view):
        yield from air_support(view, side, attacking=True)
    elif air := min(view.track(AIR_POINTS_LEFT, side), view.const(AIR_POINTS_MOST["attacking"])):
        yield [f"{air_points_left(view, side)} Add up to ", Code(f"air {air}"), " to an attack."]
    backers = "an HQ, helicopter or ship" if view.scenario.advanced or view.scenario.variant else "a helicopter or ship"
    yield [Code("attack PLACE with UNIT… support UNIT"), f" adds {backers}."]
    yield [Code("attack PLACE with UNIT… lead UNIT"), " picks who leads."]
    if chemicals := view.track(CHEMICAL_POINTS, side):
        yield [f"You have {count(chemicals, 'Chemical Weapons Point')}: add ", Code("chemical"), " to use one."]


@asks(AttackSupport, lambda view, decision: f"support the attack on {view.name(decision.target)}", done="No support")
def attack_support(view: View, decision: AttackSupport) -> Iterator[Line]:
    fought = battle(view)
    odds = work_out(view, fought)
    figures, *details = odds_lines(odds)
    yield f"{view.name(fought.defender.lead)} leads the defense. As it stands: {figures}"
    yield from details
    yield from summed("Modifier", odds.modifiers)
    offered = [(choice.slot.name, str(choice.word)) for choice in next_choices(view, Draft(Support)) if choice.slot]
    if has_air_units(view):
        yield from air_support(view, decision.side, attacking=True)
    elif air := [word for slot, word in offered if slot == "air"]:
        yield [f"{air_points_left(view, decision.side)} Give up to ", Code(f"support air {air[-1]}"), "."]
    if support := view.pick(id for slot, id in offered if slot == "support"):
        yield [Code("support with UNIT"), f" calls on {listed(map(described, support))}."]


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
    if any(slot == "units" for slot, _ in offered):
        yield [
            f"The hex is overstacked, so only {listed(fought.defender.units, 'and')} will defend it (SR 8.1.1.1). ",
            Code("with UNIT"),
            " puts another in the line.",
        ]
    if leads := [f"{id} (Efficiency {battle_efficiency(view, fought, id)})" for slot, id in offered if slot == "lead"]:
        yield [
            Code("defend lead UNIT"),
            f" picks {listed(leads)} to set the shift and take the first loss. Otherwise {fought.defender.lead} leads.",
        ]
    if decision.lead_only:
        yield "Name no support yet. The attacker commits its own next, and then you do (SR 9.2.4)."
    elif has_air_units(view):
        yield from air_support(view, decision.side, attacking=False)
    elif air := [word for slot, word in offered if slot == "air"]:
        left = air_points_left(view, decision.side)
        yield [f"{left} Add up to ", Code(f"air {air[-1]}"), "; each raises the roll by 1, which helps you."]
    if support := view.pick(id for slot, id in offered if slot == "support"):
        yield [Code("defend support UNIT"), f" calls on {listed(map(described, support))}."]


@asks(Losses, lambda _, decision: f"choose who loses {count(decision.steps, 'step')}")
def losses(view: View, decision: Losses) -> Iterator[Line]:
    for unit in view.pick(decision.units):
        yield f"  {described(unit)} would be {'reduced' if unit.steps > 1 else 'eliminated'}."
    if decision.steps > 1:
        yield f"Name {decision.steps} of them, together or one at a time."


def _withdrawal_title(view: View, decision: Withdrawal) -> str:
    other = "stand or " if decision.may_stand else "lose a step or " if decision.may_pay else ""
    return f"{other}retreat from {view.name(decision.target)}"


def _ways_out(view: View, unit: Unit) -> str:
    paths = retreats(view, unit)
    by_land = [f"{end}*" if any(exposed(view, unit.side, hex) for hex in paths[end][1:]) else end for end in paths]
    carried = [to for to in evacuations(view, unit) if to not in paths]
    ways = {
        "to": by_land,
        "aboard": [to for to in carried if to in view.units],
        "by helicopter to": [to for to in carried if to not in view.units],
    }
    offered = "; or ".join(f"{how} {listed(ends, most=12)}" for how, ends in ways.items() if ends)
    if either := [to for to in evacuations(view, unit) if to in paths]:
        offered += f" (add 'flying' to go to {listed(either)} by helicopter)"
    if by_land:
        return offered
    staying = "no way out by land. Stay, and lose a step if an Efficiency check fails (SR 9.8.4)"
    return f"{staying}; or go {offered}" if offered else staying


@asks(Withdrawal, _withdrawal_title, done="Stay")
def withdrawal(view: View, decision: Withdrawal) -> Iterator[Line]:
    by_ways: dict[str, list[str]] = {}
    for unit in stack_under_attack(view):
        by_ways.setdefault(_ways_out(view, unit), []).append(unit.id)
    for ways, ids in by_ways.items():
        yield f"{listed(ids, 'and')}: {ways}."
    if any("*" in ways for ways in by_ways):
        yield "* Through an enemy zone of control: a failed Efficiency check there costs a step (SR 9.8.5)."
    if len(view.get(Fighting).retreating) > 1:
        yield "Name units before 'to' to send them different ways."
    if decision.may_stand:
        _, rating = least_efficient(view)
        yield f"Standing works on a roll of {rating} or less. If it fails, you retreat or lose a step (SR 9.8.3)."
    if decision.may_pay:
        payers = listed(unit.id for unit in able_to_pay(view))
        yield [f"To stay with no further check, give up a step of {payers}: ", Code("lose UNIT"), " (SR 9.8.3)."]


def _pursuit_title(view: View, decision: Pursuit) -> str:
    place = view.name(decision.target)
    return f"advance more units into {place}?" if decision.advanced else f"advance into {place}"


@VERB_LABELS.add
def only_one_advances(view: View, kind: type[Order]) -> Iterator[str]:
    decision = view.decision
    if kind is Done and isinstance(decision, Pursuit) and isinstance(least := least_advance(view, decision), Advance):
        yield f"Send only {least.units[0]}"


@asks(Pursuit, _pursuit_title, done="Stay")
def pursuit(view: View, decision: Pursuit) -> Iterator[Line]:
    units = view.pick(decision.units)
    yield f"{listed(map(described, units), 'and')} can enter it."
    if isinstance(least := least_advance(view, decision), Advance):
        yield ["At least one attacker has to (SR 9.9), so ", Code("stay"), f" sends only {least.units[0]}."]
    attackers = who_attacked(view, units)
    if points(attackers) > room_left(view, decision):
        yield f"There is room for {room_left(view, decision):g} stacking points of attackers (SR 9.2.8)."
        fitting = (unit.id for unit in advancing(view, decision, Advance()))
        yield ["By itself, ", Code("advance"), f" sends {listed(fitting, 'and')}."]
    if len(units) > 1:
        yield ["To choose who goes, name them: ", Code(f"advance {(attackers or units)[0].id}")]
    if further := [choice.draft for choice in next_choices(view, Draft(Advance)) if choice.draft.one("to")]:
        hexes = listed(draft.one("to") for draft in further)
        yield [f"Vehicles may go on to {hexes}. Send them first, as in ", Code(write(further[0]))]
