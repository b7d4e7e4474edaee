"""`plan`: drafting orders in private, and leaving them to be played."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from bot.commands.doctrine import take_effect
from bot.commands.odds import chances, next_words, own_view
from bot.commands.order import drafting
from bot.games.delegation import delegation, past_plans, plan_of
from bot.games.formations import others_units, whose
from bot.lines import Action
from bot.messages import Code, Message, Parameter, Span, paragraphs
from bot.notify.plans import PlanControls, revision, shown
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.letters import Letter
from engine.advanced.air.orders import Commit
from engine.advanced.orders import Raid
from engine.advanced.strikes.orders import Airstrike, Ballistic, Cruise
from engine.core.errors import Illegal, Malformed, Refusal
from engine.core.view import View
from engine.notation import clean, parse, write
from engine.notation.spelling import clauses, whole_number
from engine.players import plans
from engine.players.plans import Plan
from engine.series.air.points import has_air_units

_EDITS = {
    "insert 2 ORDER": "put it before line 2",
    "replace 2 ORDER": "put it in the place of line 2",
    "remove 2": "drop that line",
    "clear": "drop them all",
    "submit": "have it played; an edit makes it a draft again",
    "withdraw": "keep it as a draft",
}
_SYNONYMS = {"cancel": "withdraw", "send": "submit", "run": "submit", "reset": "clear"}
_REPEAT = re.compile(r"(?:repeat|again)(?: last(?: turn(?:'?s)?)?)?(?: all| plan| the)?(?: (.+))?")
_EDIT = re.compile(r"(insert|replace|remove|delete) (?:line |before )?([0-9]{1,3})(?![\w/-]):?(?: with)? ?(.*)")


def plan(call: Call, text: str) -> None:
    view = own_view(call)
    match = call.match
    side = view.side or ""
    current = plan_of(match, side)
    word, rest = first_word(text)
    if re.fullmatch(r"#[0-9a-f]{4}", word):
        if word != revision(current):
            again = Action.PLAN.button("Show the plan", game=match.code, side=side)
            raise Refused("stale", "The plan has changed since that button, so I did nothing.", buttons=[again])
        text = rest
        word, rest = first_word(text)
    if word in ("help", "examples"):
        examples = plans.EXAMPLES | (plans.ADVANCED_EXAMPLES if view.scenario.advanced else {}) | _EDITS
        rows: list[list[Span]] = [[Code(f"plan {x}"), f": {meaning}"] for x, meaning in examples.items()]
        call.say(*paragraphs(*rows), buttons=[Action.PLAN.button("My plan", game=match.code, side=side)])
    elif word in ("draft", "odds"):
        _try_out(call, view, current, word, clean(rest))
    elif not word or (word in ("show", "list", "edit") and not rest):
        call.add(shown(match, side))
    else:
        edited = _edited(view, current, past_plans(match, side), text)
        _require_own_lines(call, side, current, edited)
        _change(call, side, edited)


def _change(call: Call, side: str, changed: Plan) -> None:
    kept = delegation(call.match, side)
    kept.plan = plans.save_plan(changed)
    kept.unplayed = ""
    call.match.changed = True
    if changed.submitted:
        take_effect(call, side)
    # Once it has begun to play, the prompt and what it did say more than what is left of it.
    if plan_of(call.match, side) == changed:
        call.add(shown(call.match, side, "Saved. "))
    else:
        again = Action.PLAN.button("Plan ahead", game=call.match.code, side=side)
        call.prompt_due = True
        call.say("Your plan is submitted.", buttons=[] if side in call.match.details.waiting else [again])


def _edited(view: View, current: Plan, past: Plan, text: str) -> Plan:
    """Orders that follow an `insert` or a `replace` go with it. If any part is refused, nothing changes."""
    groups: list[list[str]] = []
    for clause in (_SYNONYMS.get(each, each) for each in clauses(text, plans.MOST_LINES)):
        if not groups or _is_edit(clause) or _stands_alone(groups[-1][0]):
            groups.append([])
        groups[-1].append(clause.removeprefix("add "))
    for first, *others in groups:
        if first == "clear":
            current = Plan()
        elif first == "submit":
            current = plans.submit(view, current)
        elif first == "withdraw":
            current = replace(current, submitted=False)
        elif found := _REPEAT.fullmatch(first):
            current = plans.repeat(view, past, current, found[1] or "")
        elif found := _EDIT.fullmatch(first):
            current = _at_line(view, current, found, others)
        elif first.split()[0] in ("insert", "remove", "delete", "add"):
            raise Malformed(f"'{first.split()[0]}' needs more", advice="'plan help' has examples.")
        else:
            current = plans.extend(view, current, ";".join([first, *others]))
    return current


def _stands_alone(clause: str) -> bool:
    return clause in ("clear", "submit", "withdraw") or bool(_REPEAT.fullmatch(clause))


def _is_edit(clause: str) -> bool:
    return _stands_alone(clause) or clause.startswith("add ") or bool(_EDIT.fullmatch(clause))


def _at_line(view: View, current: Plan, found: re.Match[str], others: list[str]) -> Plan:
    verb = found[1]
    number = int(found[2])
    rest = found[3]
    if verb in ("remove", "delete"):
        shorter = plans.remove(current, number, *(whole_number(word) for word in rest.split() if word != "and"))
        return plans.extend(view, shorter, ";".join(others))
    return (plans.insert if verb == "insert" else plans.substitute)(view, current, number, ";".join([rest, *others]))


def _try_out(call: Call, view: View, current: Plan, word: str, text: str) -> None:
    """Offer the next word of an order, or its odds, in the position that the plan would lead to."""
    named, words = plans.stage_named(view, text)
    stage, supposed = plans.outlook(view, current, named)
    if supposed is None:
        raise Illegal(
            f"I can't picture the {plans.stage_title(stage)} before it comes", advice="Type its orders after 'plan'."
        )
    controls = PlanControls(call.match, view.side or "", stage, supposed)
    if word == "odds":
        order = parse(supposed, words)
        heading: list[Span] = [Code(write(order)), ", if the plan so far goes well and nothing else moves:"]
        call.say(*paragraphs(heading, chances(supposed, order)), buttons=(controls.give(order), *controls.aids()))
    elif words:
        call.add(drafting(call.match, controls, words))
    else:
        panel = controls.opening()
        question = f"Add to your plan's {plans.stage_title(stage)}. These suppose that all before it goes well."
        call.add(Letter(Message((question,), panel.buttons, panel.menu)))


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    view = own_view(call)
    if supposed := plans.outlook(view, plan_of(call.match, view.side or ""), begun=" ".join(words))[1]:
        yield from next_words(supposed, words)
    if view.scenario.advanced and not words:
        kinds = (Commit, Raid, Cruise, Ballistic, Airstrike) if has_air_units(view) else (Raid, Cruise, Ballistic)
        yield from ((f"{kind.tag}: {kind.summary}", kind.tag) for kind in kinds)
    if not words:
        yield from ((f"{edit}: {meaning}", edit.split()[0]) for edit, meaning in _EDITS.items())
    stages = plans.repeatable(view, past_plans(call.match, view.side or ""), plan_of(call.match, view.side or ""))
    if stages and not words:
        yield f"repeat: {plans.ADVANCED_EXAMPLES['repeat']}", "repeat"
    elif words == ["repeat"]:
        yield from ((plans.stage_title(stage), stage) for stage in stages)


def _require_own_lines(call: Call, side: str, before: Plan, after: Plan) -> None:
    """A team shares one plan, so each answers only for the lines that they add."""
    match = call.match
    if not match.details.seating.charges:
        return
    for text in (line.order for line in after.lines if line.order and line not in before.lines):
        with suppress(Refusal):
            if theirs := others_units(match, side, call.request.user, parse(match.game.view(side), text)):
                raise Refused("forbidden", f"{whose(theirs)} They can add that line to the plan.")


COMMANDS = (
    Command(
        "plan",
        "plan [ORDER; ... | submit | withdraw | repeat | clear]",
        "Draft orders in secret, even out of turn, and leave them to be played",
        plan,
        (Parameter("text", "Orders joined by ; or: submit, withdraw, remove N, clear", required=False),),
        details="".join(f"\n'plan {example}': {meaning}" for example, meaning in (plans.EXAMPLES | _EDITS).items()),
        suggest=_suggest,
        rank=350,
    ),
)
