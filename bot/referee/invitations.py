"""The one-time codes that bring a game or a theater to another channel."""

import hashlib
import hmac
import re

from bot.games.match import Match
from bot.games.seeds import letters, secret
from bot.lines import Line
from bot.messages import Channel, Code, Request
from bot.referee.call import Services
from bot.refusals import Refused
from bot.storage import games, servers
from bot.storage.arrangements import Invitation
from bot.storage.games import SavedGame
from bot.text.times import DAY, HOUR
from engine.notation import clean

LIFETIME = DAY
MOST_GUESSES = 5
MOST_CHANNELS = 4
# A code is the game's own and eight letters more, which is 38 bits to guess.
GAME_LETTERS = 4
_SECRET_LETTERS = 8
MOVING = ("move",)
REVOKING = ("cancel", "revoke")
LEAVING = ("off", "remove")
# What people add to say where they mean to take it.
_ASKING = re.compile(r"((to|with) )?(slack|discord)|new|code|")
WRONG = "That code is wrong, used or out of date. A player can get another with "


def issue(services: Services, match: Match, leaving: Channel | None = None) -> Code:
    """Replace any earlier code, and return the command that uses the new one."""
    seating = match.details.seating
    seating.codes_issued += 1
    drawn = letters(secret(services.seed, f"link {match.code} {seating.codes_issued}"), _SECRET_LETTERS)
    seating.invitation = Invitation(_digest(match.code + drawn), services.clock() + LIFETIME, leaving)
    match.changed = True
    return Code(f"link {match.code}-{drawn[:4]}-{drawn[4:]}")


async def invited_to(services: Services, request: Request, lines: list[Line]) -> str | Refused | None:
    """Return the game that the request's code opens, or None if it has no code. This is the only place to try one."""
    codes = [code for line in lines if line.word == "link" and (code := code_in(line.rest))]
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
        game = await games.load(db, codes[0][:GAME_LETTERS])
        if game and opened_by(game, codes[0], now):
            return game.code
        await servers.note_guess(db, request.user, now, now - HOUR)
    return Refused("forbidden", WRONG, Code("link"), " in the game's channel.")


def code_in(text: str) -> str:
    if clean(text) in (*MOVING, *REVOKING, *LEAVING) or _ASKING.fullmatch(clean(text)):
        return ""
    return re.sub(r"\W", "", clean(text)).upper() or "?"


def opened_by(game: SavedGame, code: str, now: float) -> Invitation | None:
    found = game.details.seating.invitation
    valid = found and game.active and now < found.expires and hmac.compare_digest(found.digest, _digest(code))
    return found if valid else None


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()
