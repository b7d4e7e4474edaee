"""A plan as its owner sees it, and the buttons that add to it."""

import hashlib
from dataclasses import replace

from bot.examples import with_examples
from bot.games.delegation import past_plans, plan_of
from bot.games.match import Match
from bot.lines import Action, Line
from bot.messages import MOST_BUTTONS, MOST_MENU_CHOICES, Bold, Button, Code, Menu, Message, Span, paragraphs
from bot.notify.controls import Controls
from bot.storage.letters import Letter
from bot.text import side_title
from engine.core.errors import Refusal
from engine.core.view import View
from engine.notation import parse
from engine.players.plans import Plan, listing, outlook, repeatable, save_plan, sketch, stage_title, still_ahead
from engine.series.air.points import has_air_units
from engine.series.ground.efficiency import best
from engine.series.orders import Advance, Attack

# The stages that buttons can plan.
_STAGES = ("movement", "combat", "elite", "exploitation")
_ADVANCED_STAGES = ("commitment", "special-operations", "missile-strikes", "air-strikes")
_LONGEST_LABEL = 75


def revision(plan: Plan) -> str:
    """Buttons that edit a plan carry this, so that a second tap adds or removes nothing."""
    return "#" + hashlib.sha256(save_plan(Plan(plan.lines)).encode()).hexdigest()[:4]


class PlanControls(Controls):
    """These controls build an order as usual, and then add it to a stage of the plan."""

    gives_at_once = False

    def __init__(self, match: Match, side: str, stage: str, supposed: View) -> None:
        super().__init__(match, side)
        self.view = supposed
        self._stage = stage
        self._revision = revision(plan_of(match, side))

    def _button(self, label: str, line: Line) -> Button:
        stage = f"{self._stage}:"
        if line.word == Action.ORDER:
            return self.edit(label, Action.DRAFT, stage)
        if line.word in (Action.DRAFT, Action.ODDS):
            return self.edit(label, line.word, stage, line.rest)
        return self.edit(label, stage, line.text)

    def edit(self, label: str, *words: str | int) -> Button:
        return self._fitted(label[:_LONGEST_LABEL], Action.PLAN.line(self._revision, *words))

    def aids(self) -> tuple[Button, ...]:
        return (Action.PLAN.button("Back to the plan", game=self._match.code, side=self._side),)


def shown(match: Match, side: str, news: str = "") -> Letter:
    view = match.game.view(side)
    plan = plan_of(match, side)
    drawn = sketch(view, plan)
    rows = listing(view, plan)
    state = "submitted" if plan.submitted else "a draft" if plan.lines else "empty"
    lines: list[list[Span]] = [[news, Bold(f"{side_title(side)} plan in game {match.code}: {state}")]]
    for number, (heading, words) in enumerate(rows, 1):
        lines += [[Bold(heading.capitalize())]] if heading else []
        lines.append([f"{number}. ", Code(words)])
        if doubt := drawn.doubts.get(number):
            lines[-1] += ["\n  As things stand: ", *with_examples(doubt)]
    controls = PlanControls(match, side, "", view)
    removals = [controls.edit(f"Remove {n}. {words}", "remove", n) for n, (_, words) in enumerate(rows, 1)]
    menu = Menu("Remove a line", tuple(removals[-MOST_MENU_CHOICES:])) if removals else None
    message = Message(paragraphs(*lines, *_advice(view, plan)), _buttons(match, view, plan, controls), menu)
    scene = replace(match.scene(side), arrows=tuple(drawn.arrows), targets=tuple(drawn.targets))
    return Letter(message, scene if drawn.arrows or drawn.targets else None)


def _advice(view: View, plan: Plan) -> list[list[Span]]:
    if not plan.lines:
        secret = "A plan is secret. It gives your orders when their time comes, so that nobody waits for you."
        return [[secret], ["Use the buttons, or type ", Code("plan move UNIT to PLACE; done"), "."]]
    if not still_ahead(view, plan):
        return [["The time for all of it has passed. Clear it, or add to it."]]
    said = [line.order.partition(" ")[0] for line in plan.lines if line.order]
    following = [*(line.follows_attack for line in plan.lines if line.order), False][1:]
    advice: list[list[Span]] = []
    if any(verb == Attack.tag and not answered for verb, answered in zip(said, following, strict=False)):
        advice.append(["Unless ", Code("advance"), " or ", Code("stay"), " follows an attack, I ask if it wins."])
    if not plan.lines[-1].closes:
        advice.append([f"It does not end the {stage_title(plan.lines[-1].stage)}, so I then ask you to go on."])
    return advice if plan.submitted else [*advice, ["Nothing is played until you submit it."]]


def _lead_attacker(view: View, plan: Plan) -> str:
    """Return the unit that leads the attack which the plan ends with, if it is at full strength."""
    last = next((line for line in reversed(plan.lines) if not line.follows_attack), None)
    if last is None or not last.order.startswith(f"{Attack.tag} "):
        return ""
    try:
        order = parse(view, last.order)
        assert isinstance(order, Attack)
        lead = (
            view.units[order.lead] if order.lead in view.units else best(view, view.own(view.side or "", order.units))
        )
    except Refusal:
        return ""
    return "" if lead.reduced else lead.id


def _buttons(match: Match, view: View, plan: Plan, controls: PlanControls) -> tuple[Button, ...]:
    last = plan.lines[-1] if plan.lines else None
    buttons = []
    usual = _STAGES + _ADVANCED_STAGES if view.scenario.advanced else _STAGES
    stages = [stage for stage in usual if stage != "commitment" or has_air_units(view)]
    if not still_ahead(view, plan):
        last = None
    if last:
        buttons.append(
            Action.PLAN.button("Withdraw", "withdraw", game=match.code, side=view.side)
            if plan.submitted
            else controls.edit("Submit", "submit")
        )
    if last and last.order.startswith(f"{Attack.tag} "):
        buttons += (controls.edit("Then advance", Advance.tag), controls.edit("Then stay", "stay"))
    if last and (attacker := _lead_attacker(view, plan)):
        buttons.append(controls.edit(f"Stop if {view.name(attacker)} is hurt", f"stop if {attacker} is hurt"))
    if last and not last.closes and last.stage in stages:
        buttons.append(controls.edit(f"End the {stage_title(last.stage)}", f"{last.stage}: done"))
    if repeatable(view, past_plans(match, view.side or ""), plan):
        buttons.append(controls.edit("Repeat the last plan", "repeat"))
    first = outlook(view, plan)[0]
    for stage in sorted(stages, key=lambda stage: stage != first):
        buttons.append(controls.edit(f"{stage_title(stage).capitalize()}…", Action.DRAFT, f"{stage}:"))
    buttons.append(controls.edit("Reinforcements by default", "placement: auto"))
    buttons += [controls.edit("Clear", "clear")] if plan.lines else []
    return (*buttons, Action.PLAN.button("Examples", "help", game=match.code, side=view.side))[:MOST_BUTTONS]
