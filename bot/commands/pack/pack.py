"""The words after `pack`, and the two that only read: the files, and how they differ from the standard data."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator

import scenarios
from bot.commands.pack import jobs, proposal, upload
from bot.commands.pack.sources import data_here, open_game
from bot.commands.review import brings_export, load_attached, review
from bot.messages import Code, File, Message, Parameter, Span, paragraphs
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.letters import Letter
from bot.text.packs import compared, counted, in_full, listing, pack_in_use
from engine.core.errors import listed
from engine.notation import did_you_mean, quoted


async def pack(call: Call, text: str) -> None:
    word, rest = first_word(text)
    if brings_export(call.request):
        await review(call, text)
        return
    if word and word not in _ACTIONS and not call.request.files:
        await _export(call, word)
        return
    if call.request.files:
        await upload.receive(call)
        if word not in ("apply", "default"):
            return
    await _ACTIONS[word or "export"][1](call, first_word(rest)[0])


async def _prepare(call: Call, text: str) -> None:
    word = first_word(text)[0]
    if brings_export(call.request):
        await load_attached(call, text)
    elif call.request.files or word in ("show", "apply", "default"):
        await upload.check_ahead(call)
    elif word not in ("changes", "reset"):
        await jobs.export(call.services.workers, call.request.user, await data_here(call))


async def _export(call: Call, wanted: str) -> None:
    bundle = await data_here(call)
    files, zipped = await jobs.export(call.services.workers, call.request.user, bundle)
    name, tables = f"{wanted.removesuffix('.csv')}.csv", [name.removesuffix(".csv") for name in files]
    if not wanted:
        file = File("nextwar-pack.zip", zipped, f"The game's data, as {len(files)} CSV files in a zip")
    elif name in files:
        file = File(name, files[name], f"The game's {wanted}, as CSV")
    else:
        advice = did_you_mean(wanted, (*_ACTIONS, *tables)) or f"Try {listed((*_ACTIONS, *tables), most=60)}."
        raise Refused("malformed", f"{quoted(wanted)} is neither a pack's file nor something to do with one. {advice}")
    match = call.match if call.line.game else open_game(call)
    head = f"The data of {f'game {match.code}' if match else 'a new game here'}, with the estimated values first. "
    how: list[Span] = [
        "Correct any of it in a spreadsheet. Then attach the files that you changed to ",
        Code("pack"),
        ", or send them to me in a direct message, as CSV, XLSX or a zip. I list what would change before anything"
        " does. ",
        Code("pack units"),
        " gives one file alone.",
    ]
    text = paragraphs([head, *await asyncio.to_thread(pack_in_use, bundle)], how)
    call.add(Letter(Message(text, files=(file,))))


async def _changes(call: Call, _: str) -> None:
    here, match = await data_here(call), open_game(call)
    comparisons = [("The data here has {} from the standard data", scenarios.release(), here)]
    for digest in proposal.proposed(match) if match else ():
        comparisons.append(("A proposed pack would make {}", here, await call.services.editions.bundle(digest)))
    for head, before, after in comparisons:
        changes = await asyncio.to_thread(compared, before, after)
        text = paragraphs([head.format(counted(changes)) + (":" if changes else ".")], listing(changes))
        call.add(Letter(Message(text, files=in_full(changes))))


_ACTIONS: dict[str, tuple[str, Callable[[Call, str], Awaitable[None]]]] = {
    "export": ("The data, as files", _export),
    "show": ("What the pack that you sent would change here", upload.show),
    "apply": ("Use the pack that you sent here", upload.apply),
    "changes": ("How the data here differs from the standard data", _changes),
    "reset": ("Go back to the standard data", upload.reset),
    "default": ("Keep the pack that you sent for this server's new games", upload.default),
}


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        yield from ((label, word) for word, (label, _) in _ACTIONS.items())
    elif words == ["default"]:
        yield from (("Keep the data in force here", "here"), ("Have no default", "clear"))


COMMANDS = (
    Command(
        "pack",
        "pack [FILE|show|apply|changes|reset|default [here|clear]]",
        "Get the game's data as spreadsheets, or correct it to match your copy",
        pack,
        (
            Parameter("action", "What to do, if not to get or send the data", required=False),
            Parameter("file", "Your corrections: CSV, XLSX or a zip of them", required=False, file=True),
        ),
        details=(
            "Alone it gives the data. With files attached, or sent in a direct message, it lists what they would"
            " change. A game takes a pack when all its players agree. A manager can make one the server's default."
        ),
        synonyms=("packs",),
        subcommands=tuple(_ACTIONS),
        suggest=_suggest,
        prepare=_prepare,
        rank=340,
    ),
)
