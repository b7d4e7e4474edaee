"""`status` and `units`: where a game stands."""

import asyncio
from collections.abc import Iterator

from bot import text
from bot.commands.share import shareable
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Bold, Code, Message, Parameter, Span, paragraphs
from bot.notify.lobby import dice_promise, lobby_buttons, next_step, options_in_force, seating
from bot.notify.prompts import prompt, suggestions, waiting_for
from bot.referee.call import Call
from bot.referee.register import Command
from bot.storage import outbox
from bot.storage.letters import Letter
from engine.core.view import View
from engine.notation import write


async def _status(call: Call, side: str | None, _: str) -> Letter:
    return Letter(await asyncio.to_thread(_standing, call.match, side))


def _standing(match: Match, side: str | None) -> Message:
    heading: list[Span] = [Bold(f"Game {match.code}: {match.scenario.name}"), "\n", *seating(match)]
    if match.saved.stage == "cancelled":
        return Message(paragraphs(heading, ["It was cancelled before it began."]))
    if match.saved.stage == "lobby":
        about = ([match.scenario.summary], options_in_force(match), dice_promise(match), next_step(match))
        return Message(paragraphs(heading, *about), tuple(lobby_buttons(match)))
    view = match.game.view(side)
    words = paragraphs(heading, text.status(view), waiting_for(match))
    if side is None or view.decision is None:
        more = (Action.PLAN, Action.DOCTRINE) if side else (Action.REPLAY,) if view.outcome else ()
        actions = (Action.MAP, Action.UNITS, Action.LOG, *more)
        return Message(words, tuple(action.named_button(match.code, side) for action in actions))
    asking = prompt(match, side)
    example: list[Span] = ["This would work: ", Code(write(suggestions(match, view)[0]))]
    return Message((*words, "\n\n", *paragraphs(asking.text, example)), asking.buttons, asking.menu)


async def _units(call: Call, side: str | None, where: str) -> Letter:
    view = call.started.game.view(side)
    return Letter(Message(paragraphs(await asyncio.to_thread(text.unit_list, view, where)) or ("No units.",)))


_show_status = shareable("status", _status)


async def status(call: Call, words: str) -> None:
    async with call.services.database.reading() as db:
        advice = await outbox.advice_for(db, call.request.user)
    if advice:
        call.say(advice)
    await _show_status(call, words)
    call.prompt_due = False


def _suggest_units(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        view = call.view()
        if view.scenario.advanced:
            yield from (("Air units", "air"), ("Targets", "targets"), ("Damaged installations", "damage"))
        yield from place_suggestions(view)


def place_suggestions(view: View) -> Iterator[tuple[str, str]]:
    occupied = [place for place in view.stacks() if view.board.kind(place) != "nowhere"]
    named = [hex.id for hex in view.board.hexes.values() if hex.name]
    return ((view.name(place), place) for place in dict.fromkeys([*occupied, *view.board.boxes, *named]))


WHERE = Parameter("where", "A hex number, or the name of a place", required=False)


COMMANDS = (
    Command("status", "status", "Whose turn it is, what you can do, and who holds the objectives", status, (), rank=60),
    Command(
        "units",
        "units [WHERE]",
        "The units in play, or those in one place",
        shareable("units", _units),
        (WHERE,),
        details="WHERE is a place, a unit or a side. In the Advanced Game 'units air' lists the air units by base and"
        " box, 'units targets' what you can strike, and 'units damage' the damaged installations.",
        synonyms=("unit",),
        suggest=_suggest_units,
        rank=80,
    ),
)
