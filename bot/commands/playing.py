"""Giving orders, building them, taking them back and asking for one."""

import asyncio
import re
from dataclasses import replace

from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Command
from bot.commands.controls import Controls
from bot.commands.delegating import delegate, recall_plans
from bot.commands.match import Match
from bot.commands.prompting import prompt, so_far, suggestions, waiting_for
from bot.commands.refusals import Refused
from bot.commands.seats.finishing import ends_own_part
from bot.commands.seats.formations import own_orders, require_own_units
from bot.commands.syntax import first_word
from bot.messages import Button, Code, Message, Parameter, Span
from bot.record.entries import PUBLIC
from bot.storage import drafts
from bot.storage.letters import Letter
from bot.text import side_title
from bot.text.reasons import reason
from engine.core.choices import CAUTIONS, STAKES, answer_to, check, completion, confirmed
from engine.core.errors import Illegal, Malformed, Refusal
from engine.core.events import PhaseEnded
from engine.core.game import Game
from engine.core.orders import Done, Order
from engine.core.state import Waiting
from engine.core.view import View
from engine.forecasts import unused
from engine.notation import order_kind, parse, parse_draft, with_verb, write
from engine.series.events import SegmentBegan

_MOST_HINTS = 4
_PAGE = re.compile(r"([a-z_]+):([1-9][0-9]{0,2})\s+(.*)", re.DOTALL)


def moving_sides(call: Call) -> list[str]:
    """Those of the caller's that owe a decision: at least one."""
    sides, match = call.player_sides(), call.started
    if match.saved.stage == "over":
        raise Refused("illegal", f"Game {match.code} is over. ", Code("new"), " opens another.")
    if moving := [side for side in match.details.waiting if side in sides]:
        return moving
    raise Refused("forbidden", "It is not your turn. ", *waiting_for(match), buttons=[_plan_ahead(match, sides[0])])


def ordering_side(call: Call, kind: type[Order] | None) -> str:
    sides, game = moving_sides(call), call.match.game
    able = [d.side for d in game.decisions if d.side in sides and kind in game.rules.answers[type(d)]] or sides[:1]
    if len(able) > 1:
        raise call.which_side(able)
    return able[0]


def as_meant(call: Call, text: str) -> str:
    """With the verb that it has in this game, as far as the decision that the caller owes can tell."""
    match = call.found
    if not (isinstance(match, Match) and match.scenario.advanced and match.saved.state):
        return text
    held = match.saved.sides_of(call.request.user)
    side = next((side for side in match.details.waiting if side in held), None)
    return with_verb(match.game.view(side), text)


def give(call: Call, text: str, jointly: bool = False, warned: bool = False) -> None:
    """Any of the engine's orders, verb and all. One given `jointly` may name a teammate's units."""
    word, rest = first_word(text := as_meant(call, text))
    kind, ended, call.ended_unasked = order_kind(word), call.ended_unasked, None
    if kind is Done and not rest and ended in call.sides() and call.line.serial is None:
        call.say("That had ended already, so ", Code("done"), " was not needed.")
        return
    side, match = ordering_side(call, kind), call.match
    view, before = match.game.view(side), _pending(match.game, side)
    try:
        if kind:
            answer_to(view, kind)
        order = parse(view, text)
        check(view, order)
    except Refusal as refusal:
        if kind and any(slot.kind == "flag" for slot in kind.needed):
            _ask_to_confirm(match, view, text)
        raise Refused.of(refusal, _ways_out(call, view, text, refusal)) from None
    if not jointly:
        require_own_units(match, side, call.request.user, order)
        if isinstance(order, Done) and ends_own_part(call, side):
            return
    caution = " ".join(each.text for each in CAUTIONS(view, order))
    if caution and order.final and not (warned or jointly):
        buttons = [Controls(match, side).give(order), Button("Show my choices", f"game {match.code} as {side} order")]
        insisted = Code(f"anyway {write(order)}")
        raise Refused(
            "illegal", f"Not given yet. {caution} It may be too late to undo; to go on: ", insisted, buttons=buttons
        )
    told, left = len(match.entries), unused(view) if isinstance(order, Done) else []
    match.play(side, order)
    delegate(match, present=match.saved.sides_of(call.request.user))
    match.asked -= {side} & set(match.saved.sides_of(call.request.user))
    moved_on = any(entry.tag in (SegmentBegan.tag, PhaseEnded.tag) for entry in match.entries[told:])
    if not isinstance(order, Done) and (moved_on or not before & _pending(match.game, side)):
        call.ended_unasked = side
    warning = [f"\nLeft unused. {' '.join(left)}"] if left else []
    if caution and not warned:
        warning += [f"\n{caution}{' Undo takes it back.' * match.can_take_back(side)}"]
    call.say("Accepted: ", Code(write(order)), *warning, buttons=_while_waiting(call, side))
    call.prompt_due = True


def anyway(call: Call, text: str) -> None:
    if not order_kind(first_word(text)[0]):
        raise Refused("malformed", "Put an order after it, like this: ", Code("anyway drop 173 on 2409"))
    give(call, text, warned=True)


def _ask_to_confirm(match: Match, view: View, text: str) -> None:
    """Returns if a confirmation is not all that the order lacks."""
    try:
        if (order := confirmed(parse_draft(view, text))) is None:
            return
        check(view, order)
    except Refusal as refusal:
        raise Refused.of(refusal) from None
    controls = Controls(match, view.side or "")
    buttons = [controls.give(order), controls.button("Not now", "order")]
    stakes = " ".join(STAKES(view, order))
    raise Refused("malformed", f"Not given yet. {stakes}\nTo go on: ", Code(write(order)), buttons=buttons)


def _while_waiting(call: Call, side: str) -> list[Button]:
    """None for a caller who is still to move: their prompt has these."""
    match = call.match
    if not match.saved.people_owe or set(match.saved.sides_of(call.request.user)) & set(match.details.waiting):
        return []
    back = [Controls(match, side).button("Take it back", "undo")] if match.can_take_back(side) else []
    return [_plan_ahead(match, side), *back]


def _plan_ahead(match: Match, side: str) -> Button:
    return Button("Plan ahead", f"game {match.code} as {side} plan")


def _pending(game: Game, side: str) -> set[str]:
    """The kinds of decision that the side has open, counting those that a battle has interrupted."""
    steps = (step for step in game.agenda if isinstance(step, Waiting))
    return {decision.tag for step in steps for decision in step.decisions if decision.side == side}


def _ways_out(call: Call, view: View, text: str, refusal: Refusal) -> list[Button]:
    prefix = f"game {call.match.code} as {view.side}"
    buttons = [Button("Show my choices", f"{prefix} order"), Button("Hint", f"{prefix} hint")]
    try:
        if isinstance(refusal, Malformed) and (draft := parse_draft(view, text)).missing() and completion(view, draft):
            buttons.insert(0, Button("Finish it with buttons", f"{prefix} at {view.serial} draft {write(draft)}"))
    except Refusal:
        pass
    return buttons


def show_prompt(call: Call, _: str) -> None:
    for side in moving_sides(call):
        call.add(Letter(prompt(call.match, side)))
    call.prompt_due = False


def draft(call: Call, text: str) -> None:
    if not text:
        show_prompt(call, text)
        return
    words = paged[3] if (paged := _PAGE.fullmatch(text)) else as_meant(call, text)
    call.add(drafting(call.match, Controls(call.match, ordering_side(call, order_kind(first_word(words)[0]))), text))
    call.prompt_due = False


def drafting(match: Match, controls: Controls, text: str) -> Letter:
    """The ways to go on from an unfinished order, with a map if the next word is a place."""
    slot, page, text = paged.groups() if (paged := _PAGE.fullmatch(text)) else ("", "1", text)
    begun = parse_draft(controls.view, text)
    answer_to(controls.view, begun.kind)
    if not completion(controls.view, begun):
        if not begun.missing():
            check(controls.view, begun.order())
        raise Illegal(f"No legal order begins '{write(begun)}'")
    panel = controls.onward(begun, slot, int(page))
    scene = replace(match.scene(controls.view.side), lit=panel.places, caption=write(panel.draft or begun))
    return Letter(Message(tuple(so_far(panel)), panel.buttons, panel.menu), scene if panel.places else None)


async def recall(call: Call, key: str) -> None:
    async with call.services.database.reading() as db:
        found = [await drafts.find(db, call.match.code, side, key) for side in call.player_sides()]
    command = next(filter(None, found), None)
    if command is None:
        raise Refused("stale", "That button was for a decision that has passed.")
    word, rest = first_word(command)
    kept = call.services.commands.get(word)
    await (asyncio.to_thread(kept.run, call, rest) if kept else asyncio.to_thread(give, call, command))


def hint(call: Call, _: str) -> None:
    side = moving_sides(call)[0]
    controls = Controls(call.match, side)
    orders = own_orders(call, side, suggestions(call.match, controls.view))[:_MOST_HINTS]
    heading: list[Span] = [f"For {side_title(side)}, best first. Nothing happens until you choose one."]
    listing: list[list[Span]] = [[Code(write(order))] for order in orders]
    listing[0].append(f", because {reason(controls.view, orders[0])}.")
    call.say(*paragraphs(heading, *listing), buttons=map(controls.give, orders))
    call.prompt_due = False


def undo(call: Call, _: str) -> None:
    sides, match = call.player_sides(), call.started
    side = next((step.side for step in reversed(match.undo) if step.side in sides), None)
    if side is None:
        raise Refused("illegal", "There is nothing to take back. Undo stops at the last roll, reveal or answer.")
    waiting, decisions = match.details.waiting, match.game.decisions
    step = match.take_back(side)
    if PUBLIC in step.entries or match.game.decisions != decisions:
        recall_plans(match)
    stood_down = [other for other in waiting if other not in match.details.waiting]
    for seat in (seat for other in stood_down for seat in match.saved.seats_of(other)):
        if seat.user != call.request.user:
            match.write_to(
                seat.user,
                f"Game {match.code}: {side_title(side)} took back its last order, so it is not your turn yet.",
            )
    match.asked.difference_update(stood_down)
    # An order that the channel never heard of is taken back in silence.
    if stood_down:
        match.post(f"{side_title(side)} took back its last order. ", *waiting_for(match))
    elif PUBLIC in step.entries:
        match.post(f"{side_title(side)} took back its last order.")
    call.say("Taken back: ", Code(step.given))
    call.prompt_due, call.ended_unasked = True, None


COMMANDS = (
    Command(
        "order",
        "order [ORDER]",
        "Give any order or command, or see your prompt and its buttons again",
        show_prompt,
        (Parameter("text", "An order or command; join several with ;", required=False),),
        details="Orders joined by ; or new lines run in turn, and stop at the first that is refused.",
        synonyms=("prompt",),
    ),
    Command(
        "hint",
        "hint",
        "Suggest legal, sensible orders; it changes nothing",
        hint,
        (),
        details="The first is what the computer would do. It knows only what your side knows, and nothing of the dice.",
        synonyms=("suggest",),
    ),
    Command(
        "undo",
        "undo",
        "Take back your last order",
        undo,
        (),
        details="It goes back to the last roll or reveal. 'done' can be taken back until anyone has answered it.",
        routine=True,
    ),
    Command(
        "anyway",
        "anyway ORDER",
        "",
        anyway,
        details="It gives a move by air or sea that cuts off supply.",
        routine=True,
    ),
    Command("draft", "draft [WORDS]", "Go on with an unfinished order by buttons", draft),
    Command("recall", "recall KEY", "", recall),
)
