"""`order`, `draft`, `hint` and `undo`: building an order, asking for one and taking one back."""

import re
from dataclasses import replace

from bot.games.delegation import recall_plans
from bot.games.formations import others_units
from bot.games.match import Match
from bot.messages import Code, Message, Parameter, Span, paragraphs
from bot.notify.controls import Controls
from bot.notify.prompts import prompt, so_far, suggestions, waiting_for
from bot.referee.call import Call
from bot.referee.orders import as_meant, give, moving_sides, ordering_side
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import drafts
from bot.storage.entries import PUBLIC
from bot.storage.letters import Letter
from bot.text import side_title
from bot.text.reasons import reason
from engine.core.choices import answer_to, check, completion
from engine.core.errors import Illegal
from engine.core.orders import Order
from engine.notation import order_kind, parse_draft, write

_MOST_HINTS = 4
_PAGE = re.compile(r"([a-z_]+):([1-9][0-9]{0,2})\s+(.*)", re.DOTALL)


def anyway(call: Call, text: str) -> None:
    if not order_kind(first_word(text)[0]):
        raise Refused("malformed", "Put an order after it, like this: ", Code("anyway drop 173 on 2409"))
    give(call, text, warned=True)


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
    """Offer the ways to go on from an unfinished order, with a map if the next word is a place."""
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
    kept = call.services.commands.game.get(word)
    await (call.run(kept.run, rest) if kept else call.run(give, command))


def hint(call: Call, _: str) -> None:
    side = moving_sides(call)[0]
    controls = Controls(call.match, side)
    orders = _own_orders(call, side, suggestions(call.match, controls.view))[:_MOST_HINTS]
    heading: list[Span] = [f"For {side_title(side)}, best first. Nothing happens until you choose one."]
    listing: list[list[Span]] = [[Code(write(order))] for order in orders]
    listing[0].append(f", because {reason(controls.view, orders[0])}.")
    call.say(*paragraphs(heading, *listing), buttons=map(controls.give, orders))
    call.prompt_due = False


def undo(call: Call, _: str) -> None:
    sides = call.player_sides()
    match = call.started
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
    call.prompt_due = True
    call.ended_unasked = None


def _own_orders(call: Call, side: str, orders: list[Order]) -> list[Order]:
    """Return the orders that the caller can give alone, or all of them if there are none."""
    own = [order for order in orders if not others_units(call.match, side, call.request.user, order)]
    if own != orders:
        call.say(
            "The best orders I can think of" if own[:1] != orders[:1] else "Other orders", " need a teammate's units."
        )
    return own or orders


COMMANDS = (
    Command(
        "order",
        "order [ORDER]",
        "Give any order or command, or see your prompt and its buttons again",
        show_prompt,
        (Parameter("text", "An order or command; join several with ;", required=False),),
        details="Orders joined by ; or new lines run in turn, and stop at the first that is refused.",
        synonyms=("prompt",),
        rank=120,
    ),
    Command(
        "hint",
        "hint",
        "Suggest legal, sensible orders; it changes nothing",
        hint,
        (),
        details="The first is what the computer would do. It knows only what your side knows, and nothing of the dice.",
        synonyms=("suggest",),
        rank=130,
    ),
    Command(
        "undo",
        "undo",
        "Take back your last order",
        undo,
        (),
        details="It goes back to the last roll or reveal. 'done' can be taken back until anyone has answered it.",
        routine=True,
        rank=140,
    ),
    Command(
        "anyway",
        "anyway ORDER",
        "",
        anyway,
        details="It gives a move by air or sea that cuts off supply.",
        routine=True,
    ),
    Command("draft", "draft [WORDS]", "Go on with an unfinished order by buttons", draft, rank=160),
    Command("recall", "recall KEY", "", recall),
)
