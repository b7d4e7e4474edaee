"""`join`, `start` and `cancel`: a game that has not begun."""

from collections.abc import Iterator

from bot.commands.seat.channel import note_readers
from bot.games import roster
from bot.games.delegation import delegate
from bot.games.match import Match
from bot.games.rights import speakers
from bot.lines import Action
from bot.messages import Code, Parameter, paragraphs
from bot.notify.doctrine import introduce
from bot.notify.lobby import free_sides, lobby_buttons, next_step, options_in_force, post_beginning, seating
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.names import find_side
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Person, Proposal
from bot.text import side_title
from engine.core.errors import listed

LONGEST_PHRASE = 200


async def join(call: Call, text: str) -> None:
    match, request = call.match, call.request
    if match.saved.stage != "lobby":
        ways = {"Join a team": Action.SEAT_JOIN, "Take over a seat": Action.SEAT_TAKE, "Watch": Action.WATCH}
        buttons = (way.button(label, game=match.code) for label, way in ways.items() if match.saved.active)
        raise Refused("forbidden", f"Game {match.code} has no free side.", buttons=buttons)
    word, phrase = first_word(text)
    if not word:
        raise Refused("malformed", "Which side? ", *seating(match), buttons=lobby_buttons(match))
    side = find_side(match.sides, word)
    phrase = phrase.strip()
    if len(phrase) > LONGEST_PHRASE:
        raise Refused("limit", f"A phrase has at most {LONGEST_PHRASE} characters.")
    await note_readers(call, request.user)
    holders = match.saved.seats_of(side)
    ask = Action.SEAT_JOIN.button(f"Ask to join {side_title(side)}", side, game=match.code)
    if holders and not roster.seat_of(match, side, request.user):
        taken = f"{holders[0].name} has {side_title(side)}. You can ask to share it."
        raise Refused("forbidden", taken, buttons=[ask, *lobby_buttons(match)])
    needs = [] if holders else match.rights.needs_to_join(request.user, side)
    if objectors := [need for need in needs if speakers(match.saved, need, request.user)]:
        seen = listed((side_title(need.side) for need in objectors), "and")
        raise Refused("forbidden", f"You have seen the {seen} secrets, so its players have to agree.", buttons=[ask])
    if holders and not phrase:
        raise Refused("illegal", f"You have {side_title(side)} already. ", *next_step(match))
    if not holders:
        roster.sit(match, side, Person(request.user, request.name))
        joined = [f"{request.name} plays {side_title(side)}."]
        match.post(*paragraphs(joined, next_step(match)), buttons=lobby_buttons(match))
    if phrase:
        match.set_phrase(side, phrase)
    match.changed = True
    noted = " Your phrase is mixed into the dice, and is published at the end." if phrase else ""
    call.say(*paragraphs([f"You play {side_title(side)} in game {match.code}.{noted}"], options_in_force(match)))


def cancel(call: Call, _: str) -> None:
    match, request = call.match, call.request
    if not (request.manager or request.user == match.details.creator or call.sides()):
        raise Refused("forbidden", "Only its players, whoever opened it or a channel manager can cancel a game.")
    call.in_lobby()
    match.saved.stage = "cancelled"
    match.changed = True
    match.post(f"{request.name} cancelled game {match.code}. This channel is free for a ", Code("new"), " one.")
    call.say(f"You cancelled game {match.code}.")


async def start(call: Call, _: str) -> None:
    match = call.match
    if not (all(seat.computer for seat in match.saved.seats) and call.request.user == match.details.creator):
        call.player_sides()
    call.in_lobby()
    if free := free_sides(match):
        raise Refused(
            "illegal",
            f"Nobody has {listed(map(side_title, free))} yet. To play alone, seat the computer or join every side.",
            buttons=lobby_buttons(match),
        )
    needs = (need for need in every_side(call) if need.side in _must_agree(match))
    await propose(call, _Start(), "wants to start, with one player on several sides", needs)


class _Start(Terms):
    kind = "start"


@enacts(_Start)
def _started(call: Call, _: Proposal) -> None:
    match = call.match
    post_beginning(match)
    roster.end_managers_offers(match.saved)
    match.start()
    introduce(match)
    delegate(match, present=match.saved.sides_of(call.request.user))
    call.say(f"Game {match.code} has started.")


def _must_agree(match: Match) -> Iterator[str]:
    """Return the sides of everyone who faces a player with several."""
    seats = [seat for seat in match.saved.seats if not seat.computer]
    doubling = {seat.user for seat in seats if len(match.saved.sides_of(seat.user)) > 1}
    return (seat.side for seat in seats if doubling - {seat.user})


def _suggest_side(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return ((side_title(side), side) for side in free_sides(call.match) if not words)


COMMANDS = (
    Command(
        "join",
        "join SIDE [PHRASE]",
        "Take a side",
        join,
        (Parameter("side", "The side"), Parameter("phrase", "Any words, to mix into the dice", required=False)),
        details="A phrase stops even the host from picking the dice. To play alone, join every side.",
        suggest=_suggest_side,
        rank=20,
    ),
    Command("start", "start", "Begin, once every side is taken", start, (), synonyms=("begin",), rank=30),
    Command("cancel", "cancel", "Call off a game that has not started", cancel, rank=40),
)
