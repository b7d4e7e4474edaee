"""`new` and `scenarios`: opening a game."""

import asyncio
from collections.abc import Iterator

import scenarios
from bot.commands.option_sets import sets_of, unpacked
from bot.games import roster
from bot.games.delegation import delegation
from bot.games.match import Match
from bot.games.rights import require_starter
from bot.games.seeds import free_code, secret
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Channel, Code, Parameter, Span, paragraphs
from bot.notify.lobby import dice_promise, lobby_buttons, next_step, offered, options_in_force
from bot.referee.call import Call
from bot.referee.names import find_scenario, scenario_buttons, scenario_list
from bot.referee.pack_data import components_for_new_game, data_for_new_game, data_notice
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import games, servers
from bot.storage.arrangements import Person
from bot.storage.games import Details, SavedGame
from bot.text.lessons import OPENING
from engine.core.dice import commitment
from engine.options import resolve
from engine.players.doctrine import Doctrine, save_doctrine

MOST_GAMES_A_SERVER = 1000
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
    options = resolve(scenario, words)
    seed = secret(services.seed, "dice")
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
    match.details.lessons = {}
    delegation(match, learner).doctrine = save_doctrine(Doctrine("off"))
    match.start()
    call.say(Bold("Tutorial."), f" {OPENING}")


def _suggest_new(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    known = scenarios.load().scenarios
    if not words:
        yield "Tutorial", "tutorial"
        yield from ((scenario.name, scenario.id) for scenario in known.values())
    elif words[0] in known:
        yield from ((label, word) for label, word in offered(known[words[0]]) if word not in words)


async def list_scenarios(call: Call, _: str) -> None:
    components = await components_for_new_game(call)
    buttons = (*scenario_buttons(components)[: MOST_BUTTONS - 1], Action.NEW.button("Tutorial", "tutorial"))
    call.say(scenario_list(components), "\ntutorial: learn the game against the computer.", buttons=buttons)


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
    Command("scenarios", "scenarios", "List the scenarios, with a button to open each", list_scenarios, rank=260),
)
