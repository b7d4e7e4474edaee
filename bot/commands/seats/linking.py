"""One game in several channels, on any platforms. A one-time code adds a channel, or moves the game to one."""

import hashlib
import hmac
import re
from collections.abc import Iterator

from bot.commands import lobby
from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Command, Services
from bot.commands.match import Match
from bot.commands.options import options_in_force
from bot.commands.pace.times import DAY, HOUR, duration_words
from bot.commands.prompting import waiting_for
from bot.commands.refusals import Refused
from bot.commands.seats.rights import manages, presides, require_starter
from bot.commands.seats.roster import require_active
from bot.commands.seeds import letters, secret
from bot.commands.syntax import Line
from bot.messages import Bold, Button, Channel, Code, Request, Span
from bot.storage import games, servers
from bot.storage.arrangements import Invitation
from bot.storage.games import SavedGame
from engine.notation import clean

__all__ = ["COMMANDS", "invited_to"]

LIFETIME, MOST_GUESSES, MOST_CHANNELS = DAY, 5, 4
# A code is the game's own and eight letters more, which is 38 bits to guess.
_GAME_LETTERS, _SECRET_LETTERS = 4, 8
_MOVING, _REVOKING, _LEAVING = ("move",), ("cancel", "revoke"), ("off", "remove")
# What people add to say where they mean to take it.
_ASKING = re.compile(r"((to|with) )?(slack|discord)|new|code|")
_WRONG = "That code is wrong, used or out of date. A player can get another with "


async def invited_to(services: Services, request: Request, lines: list[Line]) -> str | Refused | None:
    """The game that the request's code opens, or None if it has no code. This is the only place to try one."""
    codes = [code for line in lines if line.word == "link" and (code := _code_in(line.rest))]
    if not codes:
        return None
    if len(lines) > 1:
        raise Refused("malformed", "Send a link code in a message of its own.")
    if request.channel is None:
        return Refused("illegal", "Give that in the channel that the game is to be played in.")
    now = services.clock()
    # One transaction, so that guesses sent all at once are still counted one by one.
    async with services.database.writing() as db:
        if await servers.guesses_since(db, request.user, now - HOUR) >= MOST_GUESSES:
            return Refused("limit", f"That is {MOST_GUESSES} wrong codes. Try again in an hour.")
        game = await games.load(db, codes[0][:_GAME_LETTERS])
        if game and _opened_by(game, codes[0], now):
            return game.code
        await servers.note_guess(db, request.user, now, now - HOUR)
    return Refused("forbidden", _WRONG, Code("link"), " in the game's channel.")


async def link(call: Call, text: str) -> None:
    match, word = require_active(call.match), clean(text)
    if code := _code_in(text):
        await _redeem(call, code)
        return
    if word in _LEAVING:
        unlink(call, "")
        return
    if not (presides(call.request, match.saved) or call.request.user == match.details.creator):
        call.player_sides()
    if word not in _REVOKING:
        _issue(call, moving=word in _MOVING)
    elif match.details.seating.invitation is None:
        raise Refused("illegal", "There is no code to cancel.")
    else:
        match.details.seating.invitation, match.changed = None, True
        call.say("The code no longer works.")


def unlink(call: Call, _: str) -> None:
    match, request = require_active(call.match), call.request
    channel = request.channel
    if channel is None or channel not in match.saved.channels:
        raise Refused("illegal", f"Give that in the channel that is to stop showing game {match.code}.")
    _require_right_to_empty(call, channel)
    if len(match.saved.channels) == 1:
        raise Refused("illegal", "This is the game's only channel. ", Code("link move"), " moves it to another.")
    _vacate(
        match, channel, f"{request.name} has unlinked this channel from game {match.code}, which goes on elsewhere."
    )
    match.post(f"{request.name} has unlinked a {channel.platform.title()} channel from this game.")
    call.say(f"This channel no longer shows game {match.code}. Its players can still play by direct message.")


def _issue(call: Call, moving: bool) -> None:
    match, seating = call.match, call.match.details.seating
    leaving = _channel_to_leave(call) if moving else None
    if not moving and len(match.saved.channels) >= MOST_CHANNELS:
        raise Refused("limit", f"A game has at most {MOST_CHANNELS} channels. ", Code("unlink"), " drops one.")
    seating.codes_issued += 1
    drawn = letters(secret(call.services.seed, f"link {match.code} {seating.codes_issued}"), _SECRET_LETTERS)
    seating.invitation = Invitation(_digest(match.code + drawn), call.services.clock() + LIFETIME, leaving)
    match.changed = True
    effect = (
        "moves there" if moving else "is then played in both: each gets the public posts, and people can join in it"
    )
    call.say(
        "In the other channel, on any platform where I am, anyone can give ",
        Code(f"link {match.code}-{drawn[:4]}-{drawn[4:]}"),
        f"\nGame {match.code} {effect}. The code works once, within {duration_words(LIFETIME)}, and replaces any"
        " earlier one. Show it only to whoever is to use it.",
        buttons=[Button("Cancel the code", f"game {match.code} link cancel")],
    )


def _channel_to_leave(call: Call) -> Channel:
    channels, request = call.match.saved.channels, call.request
    # From anywhere else too, since the reason to move may be that the channel has gone.
    nearby = [each for each in channels if each.platform == request.user.platform]
    found = [each for each in channels if each == request.channel] or nearby or channels
    if len(found) > 1:
        raise Refused("ambiguous", "This game has several channels. Give that in the one that it is to leave.")
    _require_right_to_empty(call, found[0])
    return found[0]


def _require_right_to_empty(call: Call, channel: Channel) -> None:
    if not manages(call.request, channel):
        call.player_sides()


async def _redeem(call: Call, code: str) -> None:
    match, request, seating = call.match, call.request, call.match.details.seating
    channel, invitation = request.channel, _opened_by(match.saved, code, call.services.clock())
    if channel is None or invitation is None:
        raise Refused("forbidden", _WRONG, Code("link"), " in the game's channel.")
    if channel in match.saved.channels:
        raise Refused("illegal", f"Game {match.code} is in this channel already. Give the code in the other one.")
    if channel in seating.team_channels.values():
        raise Refused("forbidden", "This channel holds a side's secrets, so the game cannot be played in it.")
    async with call.services.database.reading() as db:
        await require_starter(db, call.request, channel)
        present = await games.in_channel(db, channel)
        if present and (other := await games.load(db, present)) and other.active:
            raise Refused("illegal", f"Game {present} is in this channel. Use another channel or a thread.")
    seating.venues = list(dict.fromkeys([*seating.venues, *match.saved.channels, channel]))
    seating.invitation, match.changed = None, True
    match.saved.channels.append(channel)
    place = f"a {channel.platform.title()} channel"
    if invitation.leaving and invitation.leaving in match.saved.channels:
        _vacate(match, invitation.leaving, f"{request.name} has moved game {match.code} to {place}.")
        news = f"{request.name} has moved it to a new channel."
        for user in dict.fromkeys(seat.user for seat in match.saved.seats if seat.user != request.user):
            match.write_to(user, f"{request.name} has moved game {match.code} to {place}. You can play from here too.")
    else:
        news = f"{request.name} has linked {place}, so it is now played in {len(match.saved.channels)} channels."
    _introduce(match, news)
    call.say(f"Game {match.code} is now in this channel.")


def _introduce(match: Match, news: str) -> None:
    """Those in the new channel have seen nothing yet, not even the promise that the dice are checked against."""
    title: list[Span] = [Bold(f"Game {match.code}: {match.scenario.name}."), f" {news}"]
    if match.saved.state:
        next_step = waiting_for(match)
        buttons = [Button(name.title(), f"game {match.code} {name}") for name in ("status", "map", "seats")]
    else:
        next_step, buttons = lobby.next_step(match), lobby.lobby_buttons(match)
    about = (lobby.seating(match), options_in_force(match), lobby.dice_promise(match))
    match.post(*paragraphs(title, *about, next_step), buttons=buttons)


def _vacate(match: Match, channel: Channel, farewell: str) -> None:
    match.saved.channels.remove(channel)
    match.changed = True
    match.write_to(channel, farewell, " This channel is free for a ", Code("new"), " game.")


def _code_in(text: str) -> str:
    if clean(text) in (*_MOVING, *_REVOKING, *_LEAVING) or _ASKING.fullmatch(clean(text)):
        return ""
    return re.sub(r"\W", "", clean(text)).upper() or "?"


def _opened_by(game: SavedGame, code: str, now: float) -> Invitation | None:
    found = game.details.seating.invitation
    valid = found and game.active and now < found.expires and hmac.compare_digest(found.digest, _digest(code))
    return found if valid else None


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        yield from (("A code that moves the game", "move"), ("Cancel the code", "cancel"))


COMMANDS = (
    Command(
        "link",
        "link [move|CODE]",
        "Play this game in a second channel too, even on the other platform, or move it",
        link,
        details="Alone, it gives you a one-time code; 'link CODE' in the other channel uses it. With the code from"
        " 'link move', the game leaves this channel. 'unlink' drops the channel that it is given in.",
        suggest=_suggest,
    ),
    Command("unlink", "unlink", "Stop showing a linked game in this channel", unlink),
)
