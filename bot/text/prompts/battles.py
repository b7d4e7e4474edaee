"""Questions that arise within a battle."""

from collections.abc import Iterator

from bot.messages import Code
from bot.text.narration.battles import odds_lines
from bot.text.phrases import Line, count, described, summed
from bot.text.prompts.air import air_support
from bot.text.prompts.questions import asks
from bot.text.prompts.segments import air_points_left
from engine.core.choices import next_choices
from engine.core.errors import listed
from engine.core.orders import Draft
from engine.core.view import View
from engine.notation import write
from engine.series.decisions import Defense, Losses, Pursuit, Withdrawal
from engine.series.ground.attack import battle
from engine.series.ground.column import battle_efficiency, work_out
from engine.series.ground.retreat import retreats, standing_efficiency
from engine.series.ground.zones import enemy_zones
from engine.series.orders import Advance, Defend
from engine.series.state import Fighting


@asks(Defense, lambda view, decision: f"defend {view.name(decision.target)}")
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


@asks(Pursuit, lambda view, decision: f"advance into {view.name(decision.target)}?")
def pursuit(view: View, decision: Pursuit) -> Iterator[Line]:
    units = view.pick(decision.units)
    yield f"The hex is empty, and {listed(map(described, units), 'and')} may enter it."
    if len(units) > 1:
        yield ["To send only some, name them: ", Code(f"advance {units[0].id}")]
    if further := [choice.draft for choice in next_choices(view, Draft(Advance)) if choice.draft.one("to")]:
        hexes = listed(draft.one("to") for draft in further)
        yield [f"Vehicles may go on to {hexes}, as in ", Code(write(further[0]))]
