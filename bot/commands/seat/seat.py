"""`seat` and `leave`: who plays what, and the words that may follow `seat`."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress

from bot.commands import manage
from bot.commands.resign import CONFIRMING, draw, resign
from bot.commands.seat import computer, teams
from bot.commands.seat.channel import choose, stop
from bot.commands.seat.formations import ask, assign, end_segment, release
from bot.commands.watch import is_watching, unwatch, watch
from bot.games.formations import formations
from bot.games.match import Match
from bot.games.roster import require_active
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Parameter, Span, paragraphs
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.names import find_side
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import games
from bot.storage.games import Seat
from bot.text import side_title
from engine.core.errors import listed
from engine.notation import did_you_mean, quoted


def seat(call: Call, text: str) -> Awaitable[None] | None:
    word, rest = first_word(text)
    if word in ("", "list", "show"):
        _show(call)
        return None
    if action := _ACTIONS.get(_SYNONYMS.get(word, word)):
        return action[1](call, rest.strip())
    match = call.match
    with suppress(Refused):
        return teams.join(call, find_side(match.sides, text))
    advice = did_you_mean(word, _ACTIONS) or f"It takes {', '.join(_ACTIONS)}."
    raise Refused("malformed", f"'seat' has no {quoted(word)}. {advice}", buttons=[Action.HELP.button("Help", "seat")])


def leave(call: Call, text: str) -> None:
    (unwatch if is_watching(call) else teams.leave)(call, text)


async def _choose_channel(call: Call, text: str) -> None:
    word = first_word(text)[0]
    if isinstance(call.found, Refused) and call.request.channel and not call.line.game:
        # A team's own channel has no game, so the command cannot tell from it which is meant.
        async with call.services.database.reading() as db:
            codes = await games.of_user(db, call.request.user)
        if codes:
            buttons = (Action.SEAT_CHANNEL.button(code, "off" if word == "off" else "", game=code) for code in codes)
            raise Refused("ambiguous", f"For which game: {listed(codes)}?", buttons=buttons)
    side = _own_side(call)
    if word == "off":
        await stop(call, side)
    else:
        await choose(call, side, word in CONFIRMING)


def _own_side(call: Call) -> str:
    side = call.own_side()
    require_active(call.match)
    return side


def _assign(call: Call, text: str) -> None:
    assign(call, _own_side(call), text)


def _release(call: Call, text: str) -> None:
    release(call, _own_side(call), text)


_ACTIONS: dict[str, tuple[str, Callable[[Call, str], Awaitable[None] | None]]] = {
    "join": ("Ask to share a side", teams.join),
    "take": ("Take over somebody's seat", teams.take),
    "offer": ("Look for a substitute", teams.offer),
    "keep": ("Stop looking for a substitute", teams.keep),
    "computer": ("Let the computer play a side", computer.computer),
    "leave": ("Give up your seat", leave),
    "assign": ("Give formations to a teammate", _assign),
    "release": ("Give formations back to the team", _release),
    "ask": ("Put an order to the teammate whose units it names", ask),
    "done": ("End the segment for your whole team", end_segment),
    "channel": ("Send your side's secrets to this private channel", _choose_channel),
    "resign": ("Concede the game", resign),
    "draw": ("Offer or accept a draw", draw),
    "watch": ("Follow the game by direct message", watch),
    "replace": ("As a manager, open a vanished player's seat", manage.replace_player),
}
_SYNONYMS = {
    **dict.fromkeys(("team", "share"), "join"),
    **dict.fromkeys(("sub", "substitute"), "offer"),
    **dict.fromkeys(("claim", "split", "give", "formations"), "assign"),
    **dict.fromkeys(("ai", "bot", "cpu"), "computer"),
    "unassign": "release",
    "spectate": "watch",
}


def _show(call: Call) -> None:
    match, user = call.match, call.request.user
    seating = match.details.seating
    held = call.sides()
    lines: list[list[Span]] = [[Bold(f"Seats in game {match.code}")]]
    for side in match.scenario.sides:
        players = "; ".join(_player(match, each) for each in match.saved.seats_of(side))
        private = " Its secrets go to its own channel." if side in held and side in seating.team_channels else ""
        lines.append([f"{side_title(side)}: {players or 'free'}.{private}"])
    if seating.spectators:
        lines.append([f"Watching: {listed((each.name for each in seating.spectators), 'and', 20)}."])
    proposals = consent.visible_to(match, user)
    lines += (consent.describe(match, each) for each in proposals)
    answers = [button for each in proposals for button in consent.buttons_for(match, each, user)]
    more: list[Span] = [Code("help seat"), " tells what can be changed."]
    call.say(*paragraphs(*lines, more), buttons=[*answers, *_ways(call, held)][:MOST_BUTTONS])


def _player(match: Match, seat: Seat) -> str:
    notes = [f"commands {listed(groups, 'and', 30)}"] if (groups := _charges(match, seat)) else []
    if last := seat.computer and match.details.seating.last_turns.get(seat.user.id):
        notes.append(f"until the end of turn {last}")
    if _on_offer(match, seat):
        notes.append("seat on offer")
    if seat.vacant:
        return "a vacant seat"
    return f"{seat.name} ({'; '.join(notes)})" if notes else seat.name


def _charges(match: Match, seat: Seat) -> list[str]:
    return [each.group for each in match.details.seating.charges if (each.side, each.user) == (seat.side, seat.user)]


def _on_offer(match: Match, seat: Seat) -> bool:
    return bool(match.rights.vacancies(seat))


def _ways(call: Call, held: list[str]) -> Iterator[Button]:
    match, user = call.match, call.request.user
    if not match.saved.active:
        return
    for each in match.saved.seats:
        if _on_offer(match, each):
            yield (
                Action.SEAT_KEEP.button("Keep my seat", game=match.code)
                if each.user == user
                else teams.take_button(match, each)
            )
    if not held:
        yield from (
            Action.SEAT_JOIN.button(f"Join {side_title(side)}", side, game=match.code) for side in match.scenario.sides
        )
        watching = is_watching(call)
        yield Action.WATCH.button("Stop watching" if watching else "Watch", "off" if watching else "", game=match.code)
        return
    shared = any(len(match.saved.people_of(side)) > 1 for side in held)
    ways = {"Split by formation": Action.SEAT_ASSIGN} if shared else {}
    if shared or not match.saved.state:
        ways["Leave"] = Action.LEAVE
    if match.saved.state:
        ways |= {"Find a substitute": Action.SEAT_OFFER, "Offer a draw": Action.DRAW, "Resign": Action.RESIGN}
    yield from (action.button(label, game=match.code) for label, action in ways.items())
    if set(held) & set(match.saved.computer_sides):
        yield Action.SEAT_COMPUTER.button("Take my side back", "off", game=match.code)
    else:
        yield Action.SEAT_COMPUTER.button("Let the computer play", game=match.code)


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        yield from ((summary, word) for word, (summary, _) in _ACTIONS.items())
    elif words in (["join"], ["computer"]):
        yield from ((side_title(side), side) for side in call.match.scenario.sides)
    elif words in (["take"], ["replace"]) or (words[0] == "assign" and words[-1] == "to"):
        yield from ((side_title(each.side), each.name) for each in call.match.saved.seats if ";" not in each.name)
    elif words[0] in ("assign", "release") and "to" not in words:
        yield from ((name, name) for side in call.sides() for name in formations(call.match, side))
    elif words == ["channel"]:
        yield "Go back to direct messages", "off"


COMMANDS = (
    Command(
        "seat",
        "seat [CHANGE]",
        "Who plays what; teams, substitutes, resigning and draws",
        seat,
        (Parameter("change", "join, computer, offer, assign, channel, resign, draw, watch or leave", required=False),),
        details="\n'seat join allied' asks to share a side, and 'seat assign 82 Abn to ann' splits it by formation."
        " Then 'seat ask ORDER' uses a teammate's units, 'seat done' ends a segment without waiting for them, and"
        " 'seat release' undoes the split."
        "\n'seat channel', given in a private channel, sends your side's secrets there."
        "\n'seat offer [@USER]' looks for a substitute, 'seat keep' stops looking, and 'seat take ann' asks to be one."
        "\n'seat computer SIDE [for 2 turns]' lets the computer play it, and 'seat computer off' takes it back."
        "\n'resign', 'draw', 'watch' and 'leave' work with or without 'seat'.",
        synonyms=("seats", "players"),
        subcommands=tuple(_ACTIONS),
        suggest=_suggest,
        rank=390,
    ),
    Command(
        "leave", "leave [SIDE]", "Give up your side before the start, or leave it to your teammates", leave, rank=400
    ),
    Command("substitute", "substitute [@USER]", "", teams.offer),
)
