"""`watch`: following a game from outside its channel. A spectator gets the channel's posts, and nothing else."""

from bot.games.roster import require_active
from bot.lines import Action
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Person

MOST_SPECTATORS = 50


def is_watching(call: Call) -> bool:
    return any(each.user == call.request.user for each in call.match.details.seating.spectators)


def watch(call: Call, text: str) -> None:
    if first_word(text)[0] in ("off", "stop"):
        unwatch(call, "")
        return
    match = require_active(call.match)
    request = call.request
    spectators = match.details.seating.spectators
    buttons = [
        Action.STATUS.button("Status", game=match.code),
        Action.WATCH.button("Stop watching", "off", game=match.code),
    ]
    if match.saved.sides_of(request.user):
        raise Refused("illegal", f"You are playing in game {match.code}. ", Code("share"), " posts the public view.")
    if is_watching(call):
        raise Refused("illegal", f"You are watching game {match.code} already.", buttons=buttons)
    if len(spectators) >= MOST_SPECTATORS:
        raise Refused("limit", f"A game has at most {MOST_SPECTATORS} spectators. You can follow it in this channel.")
    spectators.append(Person(request.user, request.name))
    match.changed = True
    call.say(
        f"You are watching game {match.code}. I will send you its public posts, and ",
        Code(str(Action.MAP.line(game=match.code))),
        " gives you the public view anywhere.",
        buttons=buttons,
    )


def unwatch(call: Call, _: str) -> None:
    match, seating = call.match, call.match.details.seating
    if not is_watching(call):
        raise Refused("illegal", f"You are not watching game {match.code}.")
    seating.spectators = [each for each in seating.spectators if each.user != call.request.user]
    match.changed = True
    call.say(f"You have stopped watching game {match.code}.")


COMMANDS = (
    Command(
        "watch",
        "watch [off]",
        "Follow a game's public posts by direct message",
        watch,
        synonyms=("spectate",),
        rank=430,
    ),
    Command("unwatch", "unwatch", "", unwatch),
)
