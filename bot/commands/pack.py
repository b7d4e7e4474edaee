"""`pack`: the game's data as files, and an owner's corrections to it, from their upload to their adoption."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

import scenarios
from bot.commands.review import brings_export, load_attached, review
from bot.games.match import Match
from bot.lines import Action
from bot.messages import Bold, CannotFetch, Channel, Code, File, Message, Parameter, Span, paragraphs
from bot.referee import consent, pack_jobs
from bot.referee.call import Call
from bot.referee.consent import Terms
from bot.referee.pack_data import choose, data_here, keep, lost_for_new_game, open_game, require_chooser
from bot.referee.register import Command
from bot.referee.syntax import first_word, printable
from bot.refusals import Refused
from bot.storage import packs as stored
from bot.storage.arrangements import LOBBY_PROPOSALS, Proposal
from bot.storage.letters import Letter
from bot.storage.servers import whole_server
from bot.text.packs import abridged, compared, counted, in_full, listing, name_of, pack_in_use
from engine.core.errors import listed
from engine.core.state import State
from engine.notation import did_you_mean, quoted
from scenarios import Bundle, checks, packs

_MOST_MISFITS = 8

_LONGEST_FILE_NAME = 120
_MOST_NOTES = 8
_SEND_ONE: tuple[Span, ...] = ("Attach the edited files to ", Code("pack"), ", or send them to me in a direct message.")


async def pack(call: Call, text: str) -> None:
    word, rest = first_word(text)
    if brings_export(call.request):
        await review(call, text)
        return
    if word and word not in _ACTIONS and not call.request.files:
        await _export(call, word)
        return
    if call.request.files:
        await _receive(call)
        if word not in ("apply", "default"):
            return
    await _ACTIONS[word or "export"][1](call, first_word(rest)[0])


async def _prepare(call: Call, text: str) -> None:
    word = first_word(text)[0]
    if brings_export(call.request):
        await load_attached(call, text)
    elif call.request.files or word in ("show", "apply", "default"):
        await _check_ahead(call)
    elif word not in ("changes", "reset"):
        await pack_jobs.export(call.services.workers, call.request.user, await data_here(call))


async def _export(call: Call, wanted: str) -> None:
    bundle = await data_here(call)
    files, zipped = await pack_jobs.export(call.services.workers, call.request.user, bundle)
    name = f"{wanted.removesuffix('.csv')}.csv"
    tables = [each.removesuffix(".csv") for each in files]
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
    here = await data_here(call)
    match = open_game(call)
    comparisons = [("The data here has {} from the standard data", scenarios.release(), here)]
    for digest in _proposed(match) if match else ():
        comparisons.append(("A proposed pack would make {}", here, await call.services.editions.bundle(digest)))
    for head, before, after in comparisons:
        changes = await asyncio.to_thread(compared, before, after)
        text = paragraphs([head.format(counted(changes)) + (":" if changes else ".")], listing(changes))
        call.add(Letter(Message(text, files=in_full(changes))))
    if not match and call.request.channel and (lost := await lost_for_new_game(call.services, call.request.channel)):
        call.say(*lost)


async def _receive(call: Call) -> None:
    """Keep the attached pack if it is sound, and say what it would change."""
    uploads = await _attached(call)
    applied = await _over_the_data_here(call, uploads)
    async with call.services.database.writing() as db:
        await stored.keep_upload(db, call.request.user, uploads, call.services.clock())
    await _offer(call, applied)


async def _check_ahead(call: Call) -> None:
    """Check the attached pack, or else the caller's last, and keep nothing."""
    await (_over_the_data_here(call, await _attached(call)) if call.request.files else _last_upload(call, ""))


async def _attached(call: Call) -> list[packs.Upload]:
    """Fetch the files, unless their stated sizes are past the limits."""
    files = call.request.files
    names = [printable(file.name)[-_LONGEST_FILE_NAME:] for file in files]
    with pack_jobs.rejecting():
        packs.require_within_limits([(name, file.size) for name, file in zip(names, files, strict=True)])
    try:
        data = await asyncio.gather(*(file.fetch() for file in files))
    except CannotFetch as error:
        raise Refused("malformed", f"I could not get your files: {error}. Send them again.") from None
    return list(map(packs.Upload, names, data))


async def _show(call: Call, _: str) -> None:
    await _offer(call, await _last_upload(call, ""))


async def _apply(call: Call, name: str) -> None:
    if match := open_game(call):
        await _propose(call, match, (await _last_upload(call, name)).bundle)
        return
    channel = _channel(call)
    await require_chooser(call, channel)
    applied = await _last_upload(call, name)
    await choose(call, channel, applied.bundle)
    news: list[Span] = ["The next game in this channel will use your pack. Open it with ", Code("new"), "."]
    call.say(*paragraphs(news, listing(applied.changes)), buttons=[Action.NEW.button("Choose a scenario")])


async def _reset(call: Call, _: str) -> None:
    if match := open_game(call):
        await _propose(call, match, scenarios.release())
        return
    channel = _channel(call)
    await require_chooser(call, channel)
    await choose(call, channel, scenarios.release())
    call.say("The next game in this channel will use the standard data.")


async def _default(call: Call, word: str) -> None:
    server = whole_server(_channel(call))
    if not call.request.manager or call.request.channel_only:
        raise Refused("forbidden", "Only a channel manager can set or clear this server's default pack.")
    if word in ("clear", "off", "none", "reset"):
        async with call.services.database.writing() as db:
            await stored.drop(db, server)
        call.say("This server has no default pack now. Games that are open keep their data.")
        return
    bundle = await data_here(call) if word == "here" else (await _last_upload(call, word)).bundle
    await keep(call.services, server, bundle)
    changes = await asyncio.to_thread(compared, scenarios.release(), bundle)
    news = f"New games on this server will have {counted(changes)} to the standard data. Open games keep theirs."
    call.say(*paragraphs([news], listing(changes), ["To take that back: ", Code("pack default clear")]))


def _channel(call: Call) -> Channel:
    if call.line.game and not call.match.saved.active:
        raise Refused("stale", f"Game {call.match.code} is over, so nothing has changed.")
    if call.request.channel is None:
        raise Refused("illegal", "Give that command in the channel that it is for. I still have your files.")
    return call.request.channel


async def _over_the_data_here(call: Call, uploads: list[packs.Upload]) -> packs.Applied:
    return await pack_jobs.check(call.services.workers, call.request.user, await data_here(call), uploads)


async def _last_upload(call: Call, name: str) -> packs.Applied:
    """`name` is that of the result which the caller was shown, if they are answering that."""
    async with call.services.database.reading() as db:
        uploads = await stored.upload(db, call.request.user, call.services.clock())
    if not uploads:
        problem = f"I have no pack from you in the last {stored.UPLOAD_DAYS} days. "
        raise Refused("stale" if name else "illegal", problem, *_SEND_ONE)
    applied = await _over_the_data_here(call, uploads)
    if name and name != name_of(applied.bundle):
        problem = "Your files or the data here have changed since I listed that, so I did nothing."
        raise Refused("stale", problem, buttons=[Action.PACK_SHOW.button("Show what it changes now")])
    return applied


async def _offer(call: Call, applied: packs.Applied) -> None:
    match = open_game(call)
    request = call.request
    name = name_of(applied.bundle)
    code, of = (match.code, f" to game {match.code}") if match else ("", "")
    advice: list[Span] = []
    buttons = []
    if applied.changes and match and (reasons := await _misfits(match, applied.bundle)):
        advice = ["\n".join((f"Game {match.code} can't take it as it stands:", *reasons))]
    elif applied.changes and (match or request.channel):
        use = "proposes it for this game, whose players must all agree" if match else "keeps it for the next game here"
        advice = ["Nothing has changed yet: ", Code("pack apply"), f" {use}."]
        label = f"Apply to game {match.code}" if match else "Apply to the next game"
        buttons.append(Action.PACK_APPLY.button(label, name, game=code))
    if request.channel is None:
        advice = [*paragraphs(advice, ["To use it in a channel, give ", Code("pack show"), " there."])]
    elif request.manager and applied.bundle != scenarios.release():
        buttons.append(Action.PACK_DEFAULT.button("Keep as this server's default", name, game=code))
    head = f"This pack makes {counted(applied.changes)}{of}{':' if applied.changes else '.'}"
    text = paragraphs([head], listing(applied.changes), ["\n".join(applied.notes[:_MOST_NOTES])], advice)
    call.add(Letter(Message(text, tuple(buttons), files=in_full(applied.changes))))


@dataclass(frozen=True)
class _Pack(Terms):
    kind = "pack"
    # The digest of the data, and the sides that had a player when it was proposed.
    data: str
    seated: tuple[str, ...]


def _proposed(match: Match) -> list[str]:
    """Return the digests of the data that awaits agreement, the oldest first."""
    return [_Pack.of(proposal).data for proposal in consent.pending(match) if proposal.kind == _Pack.kind]


async def _misfits(match: Match, bundle: Bundle) -> list[str]:
    def judge() -> list[str]:
        state = match.game.state if match.saved.state else State(match.scenario.id, match.details.options)
        return checks.misfits(match.components, scenarios.load(bundle), state)[:_MOST_MISFITS]

    return await asyncio.to_thread(judge)


async def _propose(call: Call, match: Match, bundle: Bundle) -> None:
    request = call.request
    if not (match.saved.stage == "lobby" and (request.manager or request.user == match.details.creator)):
        call.player_sides()
    if scenarios.digest(bundle) == match.saved.bundle:
        raise Refused("illegal", f"Game {match.code} has that data already.")
    if reasons := await _misfits(match, bundle):
        raise Refused("illegal", "\n".join((f"Game {match.code} can't take this pack as it stands:", *reasons)))
    changes = await _differences(call, bundle)
    digest = await call.services.editions.store(bundle)
    what = f"proposes a pack with {counted(changes)} to the data"
    terms = _Pack(digest, _seated(match))
    if await consent.propose(call, terms, what, consent.every_side(call)):
        match.post(*_listed(["The pack would change:"], changes))


@consent.enacts(_Pack)
async def _adopt(call: Call, proposal: Proposal) -> None:
    match, editions = call.match, call.services.editions
    terms = _Pack.of(proposal)
    bundle = await editions.bundle(terms.data)
    # Play and seating went on while the others thought it over.
    newcomers = set(_seated(match)) - set(terms.seated)
    if reasons := ["Someone has joined who was not asked."] if newcomers else await _misfits(match, bundle):
        again: list[Span] = [Code("pack apply"), " proposes it again."]
        match.post(*paragraphs([f"Game {match.code} can't take the pack now."], ["\n".join(reasons)], again))
        return
    after = ["Earlier buttons no longer work, and earlier orders can't be undone."] if match.saved.state else []
    match.post(
        *paragraphs(_listed([Bold(f"Game {match.code} has new data:")], await _differences(call, bundle)), after)
    )
    # Whatever was agreed to start the game, and any other pack, was for the old data.
    match.withdraw_proposals(_Pack.kind, *LOBBY_PROPOSALS)
    await asyncio.to_thread(match.adopt, await editions.pinned(terms.data))
    call.say(f"The pack is now in force in game {match.code}.")
    call.prompt_due = bool(match.saved.state)


def _seated(match: Match) -> tuple[str, ...]:
    return tuple(side for side in match.scenario.sides if match.saved.seats_of(side))


async def _differences(call: Call, bundle: Bundle) -> list[str]:
    return await asyncio.to_thread(compared, await call.services.editions.bundle(call.match.saved.bundle), bundle)


def _listed(heading: list[Span], changes: list[str]) -> tuple[Span, ...]:
    rest: list[Span] = [Code("pack changes"), " has the whole list."] if abridged(changes) else []
    return paragraphs(heading, listing(changes), rest)


_ACTIONS: dict[str, tuple[str, Callable[[Call, str], Awaitable[None]]]] = {
    "export": ("The data, as files", _export),
    "show": ("What the pack that you sent would change here", _show),
    "apply": ("Use the pack that you sent here", _apply),
    "changes": ("How the data here differs from the standard data", _changes),
    "reset": ("Go back to the standard data", _reset),
    "default": ("Keep the pack that you sent for this server's new games", _default),
}


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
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
