"""Giving one of the engine's orders for the caller's side."""

from dataclasses import replace

from bot.games.delegation import delegate
from bot.games.formations import others_units, whose
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Button, Code, User
from bot.notify.controls import Controls
from bot.notify.prompts import waiting_for
from bot.notify.teammates import ends_own_part
from bot.referee.call import Call, which_side
from bot.referee.syntax import first_word
from bot.refusals import Refused
from engine.core.choices import CAUTIONS, STAKES, answer_to, check, completion, confirmed
from engine.core.errors import Malformed, Refusal
from engine.core.events import PhaseEnded
from engine.core.game import Game
from engine.core.orders import Done, Order
from engine.core.state import Waiting
from engine.core.view import View
from engine.forecasts import unused
from engine.notation import order_kind, parse, parse_draft, with_verb, write
from engine.series.events import SegmentBegan


def moving_sides(call: Call) -> list[str]:
    """Return the caller's sides that owe a decision, and refuse if there are none."""
    sides = call.player_sides()
    match = call.started
    if match.saved.stage == "over":
        raise Refused("illegal", f"Game {match.code} is over. ", Code("new"), " opens another.")
    if moving := [side for side in match.details.waiting if side in sides]:
        return moving
    raise Refused("forbidden", "It is not your turn. ", *waiting_for(match), buttons=[_plan_ahead(match, sides[0])])


def ordering_side(call: Call, kind: type[Order] | None) -> str:
    sides = moving_sides(call)
    game = call.match.game
    able = [d.side for d in game.decisions if d.side in sides and kind in game.rules.answers[type(d)]] or sides[:1]
    if len(able) > 1:
        line = replace(call.line, game=call.match.code)
        raise which_side({side: replace(line, serial=call.match.serial(side)) for side in able})
    return able[0]


def as_meant(call: Call, text: str) -> str:
    """Return the text with the verb that it has in this game, as far as the caller's open decision can tell."""
    match = call.found
    if not (isinstance(match, Match) and match.scenario.advanced and match.saved.state):
        return text
    held = match.saved.sides_of(call.request.user)
    side = next((side for side in match.details.waiting if side in held), None)
    return with_verb(match.game.view(side), text)


def give(call: Call, text: str, jointly: bool = False, warned: bool = False) -> None:
    """Give any of the engine's orders, verb and all. One given `jointly` may name a teammate's units."""
    text = as_meant(call, text)
    word, rest = first_word(text)
    kind = order_kind(word)
    ended = call.ended_unasked
    call.ended_unasked = None
    if kind is Done and not rest and ended in call.sides() and call.line.serial is None:
        call.say("That had ended already, so ", Code("done"), " was not needed.")
        return
    side = ordering_side(call, kind)
    match = call.match
    view = match.game.view(side)
    before = _pending(match.game, side)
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
        _require_own_units(match, side, call.request.user, order)
        if isinstance(order, Done) and ends_own_part(match, call, side):
            return
    caution = " ".join(each.text for each in CAUTIONS(view, order))
    if caution and order.final and not (warned or jointly):
        buttons = [
            Controls(match, side).give(order),
            Action.ORDER.button("Show my choices", game=match.code, side=side),
        ]
        insisted = Code(f"anyway {write(order)}")
        raise Refused(
            "illegal", f"Not given yet. {caution} It may be too late to undo; to go on: ", insisted, buttons=buttons
        )
    told = len(match.entries)
    left = unused(view) if isinstance(order, Done) else []
    match.play(side, order)
    delegate(match, present=match.saved.sides_of(call.request.user))
    match.asked -= {side} & set(match.saved.sides_of(call.request.user))
    moved_on = any(entry.tag in (SegmentBegan.tag, PhaseEnded.tag) for entry in match.entries[told:])
    if not isinstance(order, Done) and (moved_on or not before & _pending(match.game, side)):
        call.ended_unasked = side
    warning = [f"\nLeft unused. {' '.join(left)}"] if left else []
    if caution and not warned:
        warning += [f"\n{caution}{' Undo takes it back.' if match.can_take_back(side) else ''}"]
    call.say("Accepted: ", Code(write(order)), *warning, buttons=_while_waiting(call, side))
    call.prompt_due = True


def _ask_to_confirm(match: Match, view: View, text: str) -> None:
    """Refuse with a button to confirm, if a confirmation is all that the order lacks."""
    try:
        if (order := confirmed(parse_draft(view, text))) is None:
            return
        check(view, order)
    except Refusal as refusal:
        raise Refused.of(refusal) from None
    controls = Controls(match, view.side or "")
    buttons = [controls.give(order), controls.button("Not now", Action.ORDER)]
    stakes = " ".join(STAKES(view, order))
    raise Refused("malformed", f"Not given yet. {stakes}\nTo go on: ", Code(write(order)), buttons=buttons)


def _while_waiting(call: Call, side: str) -> list[Button]:
    """Return buttons for a caller who now has to wait. One who is still to move has them in their prompt."""
    match = call.match
    if not match.saved.people_owe or set(match.saved.sides_of(call.request.user)) & set(match.details.waiting):
        return []
    back = [Controls(match, side).button("Take it back", Action.UNDO)] if match.can_take_back(side) else []
    return [_plan_ahead(match, side), *back]


def _plan_ahead(match: Match, side: str) -> Button:
    return Action.PLAN.button("Plan ahead", game=match.code, side=side)


def _pending(game: Game, side: str) -> set[str]:
    """Return the kinds of decision that the side has open, counting those that a battle has interrupted."""
    steps = (step for step in game.agenda if isinstance(step, Waiting))
    return {decision.tag for step in steps for decision in step.decisions if decision.side == side}


def _ways_out(call: Call, view: View, text: str, refusal: Refusal) -> list[Button]:
    buttons = [
        Action.ORDER.button("Show my choices", game=call.match.code, side=view.side),
        Action.HINT.button("Hint", game=call.match.code, side=view.side),
    ]
    try:
        if isinstance(refusal, Malformed) and (draft := parse_draft(view, text)).missing() and completion(view, draft):
            buttons.insert(
                0,
                Action.DRAFT.button(
                    "Finish it with buttons", write(draft), game=call.match.code, side=view.side, serial=view.serial
                ),
            )
    except Refusal:
        pass
    return buttons


def _require_own_units(match: Match, side: str, user: User, order: Order) -> None:
    if theirs := others_units(match, side, user, order):
        ask = Controls(match, side).button("Ask them", Action.SEAT_ASK, write(order))
        raise Refused("forbidden", f"{whose(theirs)} To ask them: ", Code(f"seat ask {write(order)}"), buttons=[ask])
