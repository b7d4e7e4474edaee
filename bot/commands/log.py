"""`log` and `export`: the game's record, in words or as a file."""

import asyncio
import re
from collections.abc import Iterator
from copy import deepcopy
from functools import partial

from bot import text
from bot.commands.share import shareable
from bot.examples import with_examples
from bot.lines import Action
from bot.messages import Bold, File, Message, Parameter, User, paragraphs
from bot.notify.announcements import narrated
from bot.notify.briefings import STRETCH
from bot.record.export import export_stored
from bot.record.limits import MOST_EVENTS_A_TURN
from bot.referee.call import Call, Services
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage import records
from bot.storage.entries import ROLLED_BACK, Entry, standing
from bot.storage.games import SavedGame
from bot.storage.letters import Letter
from engine.notation import clean, quoted


async def _log(call: Call, side: str | None, typed: str) -> Letter:
    match = call.started
    words = clean(typed).removeprefix("turn").strip()
    database = call.services.database
    over = match.saved.stage == "over"
    if stretch := STRETCH.fullmatch(words):
        first = int(stretch[1])
        last = min(int(stretch[2]), first + MOST_EVENTS_A_TURN)
        async with database.reading() as db:
            kept = standing([*await records.between(db, match.code, first, last), *match.entries])
        shown = [entry for entry in kept if entry.public and first <= entry.number <= last]
        rolls = await asyncio.to_thread(narrated, match.components, shown, brief=False)
        return Letter(Message(paragraphs([Bold(f"Game {match.code}, roll by roll")], rolls or ["Nothing is there."])))
    words = "0" if words in ("setup", "set-up") else words or str(match.details.turn)
    turn = int(words) if re.fullmatch(r"[0-9]{1,4}", words) else -1
    async with database.reading() as db:
        kept = standing([*await records.of_turn(db, match.code, turn), *match.entries])
    # After a rollback, the log still has the turns that it voided.
    now = max([match.details.turn, *(entry.event["from_turn"] for entry in kept if entry.tag == ROLLED_BACK)])
    if not 0 <= turn <= now:
        raise Refused("malformed", f"There is no turn {quoted(words)}. The log runs from 0, the set-up, to {now}.")
    entries = [entry for entry in kept if turn in _turns_of(entry) and (over or match.saved.may_read(side, entry))]
    told = await asyncio.to_thread(narrated, match.components, entries, brief=False)
    # DEL
    buttons = (
        Action.LOG.button(_turn_name(other), other, game=match.code, side=side)
        for other in (turn - 1, turn + 1)
        if 0 <= other <= now
    )
    heading = [Bold(f"Log of game {match.code}: {_turn_name(turn).lower()}")]
    return Letter(Message(paragraphs(heading, told or ["Nothing has happened yet."]), tuple(buttons)))


def _turns_of(entry: Entry) -> range:
    """A rollback is told in each turn that it voids a part of."""
    first, last = (entry.event["turn"], entry.event["from_turn"]) if entry.tag == ROLLED_BACK else (entry.turn,) * 2
    return range(first, last + 1)


def _turn_name(turn: int) -> str:
    return f"Turn {turn}" if turn else "Set-up"


def export(call: Call, _: str) -> None:
    match = call.match
    side = call.viewer()
    if match.saved.stage == "over":
        about = "everything, with the seed. 'nextwar verify FILE --commitment HASH' checks its rolls and sealed choices"
        about += ", and 'review' loads it again"
    else:
        about = f"what {text.side_title(side) if side else 'everyone'} may see. The seed is added when the game ends"
    file = partial(_exported, call.services, call.request.user, deepcopy(match.saved), side)
    call.add(Letter(Message((f"The record of game {match.code}: ", *with_examples(f"{about}."))), file=file))


async def _exported(services: Services, user: User, game: SavedGame, side: str | None) -> File:
    bundle = await services.editions.packed(game.bundle)
    past = await records.read(services.database, game.code, with_phases=game.stage == "over")
    data = await services.workers.slow(user, export_stored, game, side, bundle, past)
    return File(f"nextwar-{game.code}.json", data, f"The record of game {game.code}, as JSON")


def _suggest_turn(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return ((_turn_name(turn), str(turn)) for turn in range(call.started.details.turn, -1, -1) if not words)


COMMANDS = (
    Command(
        "log",
        "log [TURN]",
        "What happened this turn, or in another",
        shareable("log", _log),
        (Parameter("turn", "The turn; 0 is the set-up", required=False, number=True),),
        suggest=_suggest_turn,
        rank=90,
    ),
    Command(
        "export",
        "export",
        "The game's record as a JSON file",
        export,
        (),
        details="It holds what you may see. Once the game is over it holds everything, with the seed.",
        rank=110,
    ),
)
