"""From attached files to a list of what they would change, and on to where they are to be used."""

import asyncio

import scenarios
from bot.commands.pack import jobs, next_game, proposal
from bot.commands.pack.sources import data_here, keep, open_game
from bot.lines import Action
from bot.messages import CannotFetch, Channel, Code, Message, Span, paragraphs
from bot.referee.call import Call
from bot.referee.syntax import printable
from bot.refusals import Refused
from bot.storage import packs as stored
from bot.storage.letters import Letter
from bot.text.packs import compared, counted, in_full, listing, name_of
from scenarios import packs

_LONGEST_FILE_NAME = 120
_MOST_NOTES = 8
_SEND_ONE: tuple[Span, ...] = (
    "Attach the edited files to ",
    Code("pack"),
    ", or send them to me in a direct message.",
)


async def receive(call: Call) -> None:
    """Keep the attached pack if it is sound, and say what it would change."""
    uploads = await _attached(call)
    applied = await _over_the_data_here(call, uploads)
    async with call.services.database.writing() as db:
        await stored.keep_upload(db, call.request.user, uploads, call.services.clock())
    await _offer(call, applied)


async def check_ahead(call: Call) -> None:
    """Check the attached pack, or else the caller's last, and keep nothing."""
    await (_over_the_data_here(call, await _attached(call)) if call.request.files else _last_upload(call, ""))


async def _attached(call: Call) -> list[packs.Upload]:
    """Fetch the files, unless their stated sizes are past the limits."""
    files = call.request.files
    names = [printable(file.name)[-_LONGEST_FILE_NAME:] for file in files]
    with jobs.rejecting():
        packs.require_within_limits([(name, file.size) for name, file in zip(names, files, strict=True)])
    try:
        data = await asyncio.gather(*(file.fetch() for file in files))
    except CannotFetch as error:
        raise Refused("malformed", f"I could not get your files: {error}. Send them again.") from None
    return list(map(packs.Upload, names, data))


async def show(call: Call, _: str) -> None:
    await _offer(call, await _last_upload(call, ""))


async def apply(call: Call, name: str) -> None:
    if match := open_game(call):
        await proposal.propose(call, match, (await _last_upload(call, name)).bundle)
        return
    channel = _channel(call)
    await next_game.require_chooser(call, channel)
    applied = await _last_upload(call, name)
    await next_game.choose(call, channel, applied.bundle)
    news: list[Span] = ["The next game in this channel will use your pack. Open it with ", Code("new"), "."]
    call.say(*paragraphs(news, listing(applied.changes)), buttons=[Action.NEW.button("Choose a scenario")])


async def reset(call: Call, _: str) -> None:
    if match := open_game(call):
        await proposal.propose(call, match, scenarios.release())
        return
    channel = _channel(call)
    await next_game.require_chooser(call, channel)
    await next_game.choose(call, channel, scenarios.release())
    call.say("The next game in this channel will use the standard data.")


async def default(call: Call, word: str) -> None:
    server = stored.server_of(_channel(call))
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
    return await jobs.check(call.services.workers, call.request.user, await data_here(call), uploads)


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
    match, request, name = open_game(call), call.request, name_of(applied.bundle)
    code, of = (match.code, f" to game {match.code}") if match else ("", "")
    advice: list[Span] = []
    buttons = []
    if applied.changes and match and (reasons := await proposal.misfits(match, applied.bundle)):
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
