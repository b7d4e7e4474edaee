"""From opening a game to starting it."""

import asyncio
from collections.abc import Iterator

import scenarios
from bot.commands.option.sets import sets_of, unpacked
from bot.commands.pack.next_game import data_notice
from bot.commands.pack.sources import data_for_new_game
from bot.commands.seat.channel import note_readers
from bot.games import roster
from bot.games.delegation import delegate, delegation
from bot.games.match import Match
from bot.games.rights import require_starter, speakers
from bot.games.seeds import free_code, secret
from bot.lines import Action
from bot.messages import Bold, Channel, Code, Parameter, Span, paragraphs
from bot.notify.doctrine import introduce
from bot.notify.lobby import dice_promise, free_sides, lobby_buttons, next_step, offered, options_in_force, seating
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.names import find_scenario, find_side
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import games, servers
from bot.storage.arrangements import Person, Proposal
from bot.storage.games import Details, SavedGame
from bot.text import side_title
from bot.text.lessons import OPENING
from engine.core.dice import commitment
from engine.core.errors import listed
from engine.options import resolve
from engine.players.doctrine import Doctrine, save_doctrine

MOST_GAMES_A_SERVER = 1000
LONGEST_PHRASE = 200
_TUTORIAL_SCENARIO = "any-old-port"


async def require_free(call: Call, channel: Channel, own: tuple[str, ...] = ()) -> None:
    """Refuse unless the caller may put a game in that channel. The games with the `own` codes are no obstacle."""
    async with call.services.database.reading() as db:
        await require_starter(db, call.request, channel)
        present = await games.in_channel(db, channel)
        running = await games.load(db, present) if present and present not in own else None
        crowded = len(await servers.unfinished_games(db, servers.whole_server(channel))) >= MOST_GAMES_A_SERVER
    if running and running.active:
        advice: list[Span] = [" Or ", Code("cancel"), " it."] if running.stage == "lobby" else []
        raise Refused("illegal", f"Game {present} is in this channel. Use another channel or a thread.", *advice)
    if crowded:
        full = f"This server has {MOST_GAMES_A_SERVER:,} unfinished games, the most allowed. To close one, see "
        raise Refused("limit", full, Code("manage"), ".")


async def new(call: Call, text: str) -> None:
    services, channel = call.services, call.request.channel
    if channel is None:
        raise Refused("illegal", "A game needs a channel, where everyone can follow it. Give that command in one.")
    await require_free(call, channel)
    async with services.database.reading() as db:
        code = await free_code(db, services.seed)
    if call.unsaved:
        raise Refused("illegal", "Open the next game in a message of its own.")
    bundle = await data_for_new_game(services, channel)
    components = await services.editions.pin(bundle)
    word, rest = first_word(text)
    if (tutorial := word == "tutorial") and rest.strip():
        raise Refused("malformed", "The tutorial takes no options: ", Code("new tutorial"))
    scenario, words = find_scenario(components, _TUTORIAL_SCENARIO if tutorial else text)
    words, unfit = unpacked(scenario, await sets_of(call, channel), words)
    options, seed = resolve(scenario, words), secret(services.seed, "dice")
    details = Details(
        scenario=scenario.id,
        options=options,
        creator=call.request.user,
        seed=seed,
        hint_seed=secret(services.seed, "hints"),
        fixed_seed=services.seed is not None,
        running_hash=commitment(seed),
    )
    match = call.found = Match(SavedGame(code, components.digest, details, channels=[channel]), components)
    match.changed = True
    title: list[Span] = [Bold(f"Game {code}: {scenario.name}"), f" ({scenario.rule}, {scenario.turns} turns)"]
    about = paragraphs([scenario.summary], await data_notice(call, channel, bundle))
    if tutorial:
        match.post(*paragraphs(title, about, dice_promise(match), [f"{call.request.name} is playing the tutorial."]))
        await asyncio.to_thread(_begin_tutorial, call)
        return
    post = paragraphs(title, about, options_in_force(match), unfit, dice_promise(match), next_step(match))
    match.post(*post, buttons=lobby_buttons(match))
    call.say(f"You opened game {code}.")


def _begin_tutorial(call: Call) -> None:
    match = call.match
    learner, opponent = match.scenario.sides
    roster.sit(match, learner, Person(call.request.user, call.request.name))
    roster.seat_computer(match, opponent)
    # A doctrine would answer what there is to learn.
    match.details.lessons, delegation(match, learner).doctrine = {}, save_doctrine(Doctrine("off"))
    match.start()
    call.say(Bold("Tutorial."), f" {OPENING}")


async def join(call: Call, text: str) -> None:
    match, request = call.match, call.request
    if match.saved.stage != "lobby":
        ways = {"Join a team": Action.SEAT_JOIN, "Take over a seat": Action.SEAT_TAKE, "Watch": Action.WATCH}
        buttons = (way.button(label, game=match.code) for label, way in ways.items() if match.saved.active)
        raise Refused("forbidden", f"Game {match.code} has no free side.", buttons=buttons)
    word, phrase = first_word(text)
    if not word:
        raise Refused("malformed", "Which side? ", *seating(match), buttons=lobby_buttons(match))
    side, phrase = find_side(match.sides, word), phrase.strip()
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
        match.details.phrases = [*(each for each in match.details.phrases if each[0] != side), (side, phrase)]
    match.changed = True
    noted = " Your phrase is mixed into the dice, and is published at the end." if phrase else ""
    call.say(*paragraphs([f"You play {side_title(side)} in game {match.code}.{noted}"], options_in_force(match)))


def cancel(call: Call, _: str) -> None:
    match, request = call.match, call.request
    if not (request.manager or request.user == match.details.creator or call.sides()):
        raise Refused("forbidden", "Only its players, whoever opened it or a channel manager can cancel a game.")
    call.in_lobby()
    match.saved.stage, match.changed = "cancelled", True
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
    match.post(*paragraphs([Bold(f"Game {match.code} begins."), " ", *seating(match)], options_in_force(match)))
    match.start()
    introduce(match)
    delegate(match, present=match.saved.sides_of(call.request.user))
    call.say(f"Game {match.code} has started.")


def _must_agree(match: Match) -> Iterator[str]:
    """The sides of everyone who faces a player with several."""
    seats = [seat for seat in match.saved.seats if not seat.computer]
    doubling = {seat.user for seat in seats if len(match.saved.sides_of(seat.user)) > 1}
    return (seat.side for seat in seats if doubling - {seat.user})


def _suggest_new(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    known = scenarios.load().scenarios
    if not words:
        yield "Tutorial", "tutorial"
        yield from ((scenario.name, scenario.id) for scenario in known.values())
    elif words[0] in known:
        yield from ((label, word) for label, word in offered(known[words[0]]) if word not in words)


def _suggest_side(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    return ((side_title(side), side) for side in free_sides(call.match) if not words)


COMMANDS = (
    Command(
        "new",
        "new SCENARIO [OPTION...]",
        "Open a game in this channel",
        new,
        (Parameter("scenario", "The scenario"), Parameter("options", "Optional rules, by number", required=False)),
        details="A channel holds one game at a time. The post has the hash of the seed that its dice come from."
        " 'new tutorial' teaches the game against the computer.",
        suggest=_suggest_new,
        rank=10,
    ),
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
