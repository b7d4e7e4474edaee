"""People, by whatever others call them."""

import hashlib
import re
from collections.abc import Sequence

from bot.lines import Line
from bot.messages import Request, User
from bot.refusals import Refused
from bot.storage.games import Seat
from bot.text import side_title
from engine.core.errors import listed
from engine.notation import clean, quoted

_MENTION = re.compile(r"<@!?([0-9]{1,20}|[UW][0-9A-Z]{1,30})>")


def tag(seat: Seat) -> str:
    """One word that names a seat in a button, whatever its holder is called."""
    return "#" + hashlib.sha256(repr((seat.side, seat.user)).encode()).hexdigest()[:8]


def find_seat(request: Request, seats: Sequence[Seat], typed: str, command: Line) -> Seat:
    """By name, mention or side. Where that leaves several, `command` and a seat's tag make a button for each."""
    typed = typed.strip()
    mention, name = _MENTION.fullmatch(typed), clean(typed).removeprefix("@")
    tests = (
        [seat for seat in seats if tag(seat) == name or (mention and seat.user.id == mention[1])],
        [seat for seat in seats if name in ("me", "myself") and seat.user == request.user],
        [seat for seat in seats if name and clean(seat.name) == name],
        [seat for seat in seats if seat.side == name.replace(" ", "-")],
        [seat for seat in seats if len(name) > 1 and clean(seat.name).startswith(name)],
    )
    found = next(filter(None, tests), [])
    if len(found) == 1:
        return found[0]
    labels = {tag(seat): f"{seat.name[:50]} ({side_title(seat.side)})" for seat in found or seats}
    buttons = [command.button(label, word) for word, label in labels.items()]
    if not buttons:
        raise Refused("illegal", "There is nobody to choose.")
    problem = f"I don't know {quoted(typed)} here. " if typed and not found else ""
    raise Refused("ambiguous" if found else "malformed", f"{problem}Who: {listed(labels.values())}?", buttons=buttons)


def named_user(request: Request, word: str) -> User:
    """Someone who has no seat. Anyone can take a name, so it takes a mention, except where names are ids."""
    caller = request.user
    if (mention := _MENTION.fullmatch(word)) and mention[1].isdecimal() == caller.id.isdecimal():
        return User(caller.platform, caller.realm, mention[1])
    if caller.id == request.name and (name := word.removeprefix("@")):
        return User(caller.platform, caller.realm, name)
    raise Refused("malformed", f"I can't tell who {quoted(word)} is. Type @ and pick them from the list.")
