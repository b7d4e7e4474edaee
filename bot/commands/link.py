"""`link` and `unlink`: one game in several channels, on any platforms."""

from collections.abc import Iterator

from bot.commands.new import require_free
from bot.games.match import Match
from bot.games.rights import manages, presides
from bot.games.roster import require_active
from bot.lines import Action
from bot.messages import Bold, Channel, Code, Span, paragraphs
from bot.notify.lobby import dice_promise, lobby_buttons, next_step, options_in_force, seating
from bot.notify.prompts import waiting_for
from bot.referee.call import Call
from bot.referee.invitations import LEAVING, LIFETIME, MOST_CHANNELS, MOVING, REVOKING, WRONG, code_in, issue, opened_by
from bot.referee.register import Command
from bot.refusals import Refused
from bot.text.times import duration_words
from engine.notation import clean


async def link(call: Call, text: str) -> None:
    match = require_active(call.match)
    word = clean(text)
    if code := code_in(text):
        await _redeem(call, code)
        return
    if word in LEAVING:
        unlink(call, "")
        return
    if not (presides(call.request, match.saved) or call.request.user == match.details.creator):
        call.player_sides()
    if word not in REVOKING:
        _issue(call, moving=word in MOVING)
    elif match.details.seating.invitation is None:
        raise Refused("illegal", "There is no code to cancel.")
    else:
        match.details.seating.invitation = None
        match.changed = True
        call.say("The code no longer works.")


def unlink(call: Call, _: str) -> None:
    match = require_active(call.match)
    request = call.request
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
    match = call.match
    leaving = _channel_to_leave(call) if moving else None
    if not moving and len(match.saved.channels) >= MOST_CHANNELS:
        raise Refused("limit", f"A game has at most {MOST_CHANNELS} channels. ", Code("unlink"), " drops one.")
    link = issue(call.services, match, leaving)
    effect = (
        "moves there" if moving else "is then played in both: each gets the public posts, and people can join in it"
    )
    call.say(
        "In the other channel, on any platform where I am, anyone can give ",
        link,
        f"\nGame {match.code} {effect}. The code works once, within {duration_words(LIFETIME)}, and replaces any"
        " earlier one. Show it only to whoever is to use it.",
        buttons=[Action.LINK_CANCEL.button("Cancel the code", game=match.code)],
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
    channel = request.channel
    invitation = opened_by(match.saved, code, call.services.clock())
    if channel is None or invitation is None:
        raise Refused("forbidden", WRONG, Code("link"), " in the game's channel.")
    if channel in match.saved.channels:
        raise Refused("illegal", f"Game {match.code} is in this channel already. Give the code in the other one.")
    if channel in seating.team_channels.values():
        raise Refused("forbidden", "This channel holds a side's secrets, so the game cannot be played in it.")
    await require_free(call, channel)
    seating.venues = list(dict.fromkeys([*seating.venues, *match.saved.channels, channel]))
    seating.invitation = None
    match.changed = True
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
        step = waiting_for(match)
        buttons = [action.named_button(match.code) for action in (Action.STATUS, Action.MAP, Action.SEATS)]
    else:
        step = next_step(match)
        buttons = lobby_buttons(match)
    about = (seating(match), options_in_force(match), dice_promise(match))
    match.post(*paragraphs(title, *about, step), buttons=buttons)


def _vacate(match: Match, channel: Channel, farewell: str) -> None:
    match.saved.channels.remove(channel)
    match.changed = True
    match.write_to(channel, farewell, " This channel is free for a ", Code("new"), " game.")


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
        subcommands=(*MOVING, *REVOKING, *LEAVING),
        suggest=_suggest,
        rank=300,
    ),
    Command("unlink", "unlink", "Stop showing a linked game in this channel", unlink, rank=310),
)
