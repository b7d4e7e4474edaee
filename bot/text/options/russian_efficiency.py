"""Words for Russian efficiency (GSR 16.13.3.1)."""

from collections.abc import Iterator

from bot.text.phrases import Line, name, rolled
from bot.text.registry import asks, tells
from engine.components import Components
from engine.core.errors import listed
from engine.core.view import View
from engine.options.gsr.russian_efficiency import AttackLead, EfficiencyRolled, LeadChanged, better_leads
from engine.series.ground.attack import battle
from engine.series.ground.column import battle_efficiency


@tells(EfficiencyRolled)
def efficiency_rolled(components: Components, event: EfficiencyRolled) -> Iterator[str]:
    yield f"Efficiency of {name(components, event.unit)} for this battle:"
    yield from rolled(event.roll, f"Efficiency {event.efficiency}")


@tells(LeadChanged)
def lead_changed(components: Components, event: LeadChanged) -> Iterator[str]:
    yield f"{name(components, event.unit)} leads the attack instead."


@asks(AttackLead, lambda view, decision: f"change the lead unit against {view.name(decision.target)}?", done="Keep it")
def attack_lead(view: View, decision: AttackLead) -> Iterator[Line]:
    fought = battle(view)
    lead = fought.attacker.lead
    better = (f"{unit.id} has {battle_efficiency(view, fought, unit.id)}" for unit in better_leads(view))
    yield f"{lead} leads with Efficiency {battle_efficiency(view, fought, lead)}. {listed(better, 'and')}."
