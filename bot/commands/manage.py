"""`manage`: what a channel's or a server's managers can do about its games. None of it shows them a secret."""

import re
from collections.abc import Iterator

from bot.commands.resign import CONFIRMING
from bot.commands.seat.teams import open_seat
from bot.games import roster
from bot.games.match import Match
from bot.games.rights import home, presides
from bot.games.roster import find_seat, named_user
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Channel, Code, Mention, Span, User, paragraphs
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage import games, servers
from bot.storage.arrangements import Vacancy
from bot.storage.games import SavedGame
from bot.text import side_title
from bot.text.times import duration_words
from engine.core.errors import listed
from engine.notation import did_you_mean, quoted

_MOST_LISTED = 100
_MOST_STARTERS = 200
_WITH = re.compile(r"(.*?)\s+(?:with|by)\s+(\S+)", re.IGNORECASE)
_ACTIONS = {
    "games": "List this server's games",
    "starters": "Choose who may start games",
    "replace": "Open a vanished player's seat",
    "close": "End a dead game",
}


async def manage(call: Call, text: str) -> None:
    word, rest = first_word(text)
    if word in ("", "games", "list"):
        await _list(call)
    elif word in ("starters", "start", "allow"):
        await _starters(call, rest)
    elif word == "replace":
        replace_player(call, rest.strip())
    elif word == "close":
        close(call, rest)
    else:
        advice = did_you_mean(word, _ACTIONS) or f"It takes {listed(_ACTIONS)}."
        raise Refused("malformed", f"'manage' has no {quoted(word)}. {advice}")


def replace_player(call: Call, text: str) -> None:
    match = _presiding(call)
    request = call.request
    who, heir = named.groups() if (named := _WITH.fullmatch(text)) else (text, "")
    seat = find_seat(request, match.saved.seats, who, Action.MANAGE_REPLACE.line(game=match.code))
    if not seat.person:
        raise Refused(
            "illegal", "No person has that seat. ", Code(f"seat join {seat.side}"), " asks to play that side."
        )
    rights = match.rights
    now = call.services.clock()
    if seat.side not in match.saved.sides_of(request.user):
        rights.require_standing(request, home(match.saved), [seat.side], now)
    # Naming another substitute does not start the holder's time again.
    opened = min((each.opened for each in rights.vacancies(seat) if each.opened is not None), default=now)
    vacancy = Vacancy(seat.side, seat.user, named_user(request, heir) if heir else None, opened, request.user)
    offered = any(each.opened is None and each.heir in (None, vacancy.heir) for each in rights.vacancies(seat))
    left = 0 if offered else rights.kept_until(seat, vacancy) - now
    when = f" in {duration_words(left)}" if left > 0 else ""
    why = f"{request.name}, a manager, has opened the seat of {seat.name}"
    open_seat(match, seat, vacancy, why, when and f"{when}, unless {seat.name} keeps it")
    match.write_to(
        seat.user,
        f"{request.name}, a manager, has offered your seat in game {match.code} to a substitute, who can take it"
        f"{when or ' now'}. To keep it, give an order or ",
        Code(str(Action.SEAT_KEEP.line(game=match.code))),
        ".",
        buttons=[Action.SEAT_KEEP.button("I am still playing", game=match.code)],
    )
    call.say(f"A substitute can take the seat{when or ' now'}. Until one does, {seat.name} can keep it by saying so.")


def close(call: Call, text: str) -> None:
    match = _presiding(call)
    name = call.request.name
    word = first_word(text)[0]
    if word and word not in CONFIRMING:
        raise Refused(
            "malformed", "To name the game, begin with it: ", Code(str(Action.MANAGE_CLOSE.line(game=match.code)))
        )
    match.rights.require_standing(call.request, home(match.saved), match.details.waiting, call.services.clock())
    if not word:
        call.say(
            f"Close game {match.code}? It ends for good with no winner, and every secret is published.",
            buttons=[Action.MANAGE_CLOSE.button("Yes, close it", "confirm", game=match.code)],
        )
        return
    match.post(f"{name}, a manager, has closed game {match.code}.")
    if match.saved.state:
        match.end(None, "a manager closed the game before anyone had won")
    else:
        match.saved.stage = "cancelled"
        match.changed = True
    call.say(f"You closed game {match.code}.")


def _scope(call: Call) -> Channel:
    request = call.request
    if not request.manager or request.channel is None:
        raise Refused("forbidden", "That is for a manager, in a channel that they manage.")
    return request.channel if request.channel_only else servers.whole_server(request.channel)


def _presiding(call: Call) -> Match:
    _scope(call)
    if not presides(call.request, roster.require_active(call.match).saved):
        raise Refused("forbidden", f"You do not manage a channel of game {call.match.code}.")
    return call.match


async def _list(call: Call) -> None:
    scope = _scope(call)
    now = call.services.clock()
    async with call.services.database.reading() as db:
        codes = await servers.unfinished_games(db, scope)
        found = [game for code in codes[:_MOST_LISTED] if (game := await games.load_if_sound(db, code))]
    where = "in this channel" if scope.id else "on this server"
    heading: list[Span] = [Bold(f"Unfinished games {where}: {len(codes) or 'none'}")]
    rest = [f"And {len(codes) - len(found)} more."] if len(codes) > len(found) else []
    found.sort(key=lambda game: min((wait.since for wait in game.details.pace.waits.values()), default=now))
    buttons = [
        action.button(f"{game.code}: {label}", game=game.code)
        for game in found
        for label, action in (("replace a player", Action.MANAGE_REPLACE), ("close", Action.MANAGE_CLOSE))
    ]
    call.say(
        *paragraphs(heading, *([_summary(game, now)] for game in found), rest),
        buttons=[*buttons[: MOST_BUTTONS - 2], Action.MANAGE_STARTERS.button("Who may start games")],
    )


def _summary(game: SavedGame, now: float) -> str:
    details = game.details
    players = ", ".join(f"{seat.name} ({side_title(seat.side)})" for seat in game.seats) or "no players"
    waits = (f"{side_title(side)} for {duration_words(now - wait.since)}" for side, wait in details.pace.waits.items())
    waiting = f", waiting for {listed(waits, 'and')}" if details.pace.waits else ""
    state = "not started" if game.stage == "lobby" else f"turn {details.turn}{waiting}"
    return f"{game.code}: {details.scenario}; {players}; {state}."


async def _starters(call: Call, text: str) -> None:
    scope = _scope(call)
    request = call.request
    words = text.replace(",", " ").replace("><", "> <").split()
    if request.channel and words and words[-1].casefold() == "here":
        scope = request.channel
        words = words[:-1]
    verb = words[0].casefold() if words else ""
    here = "here" if scope.id else ""
    named = [named_user(request, word).id for word in words[verb in _VERBS :]]
    async with call.services.database.writing() as db:
        chosen = await servers.starters(db, scope)
        if words:
            chosen = _changed(chosen, verb, named)
            await servers.set_starters(db, scope, chosen)
    users = (User(request.user.platform, request.user.realm, id) for id in chosen or ())
    names: list[Span] = [span for user in users for span in (", ", Mention(user, user.id, ping=True))]
    call.say(
        f"Who may start games {'in this channel' if scope.id else 'on this server'}: ",
        *(["everyone"] if chosen is None else ["managers", *names]),
        ". ",
        Code("manage starters add @USER"),
        " lets in one more than the managers, and 'remove' takes one out.",
        buttons=[Action.MANAGE_STARTERS.button(word.title(), word, here) for word in ("everyone", "managers")],
    )


_EVERYONE = ("everyone", "anyone", "all", "@everyone")
_VERBS = (*_EVERYONE, "managers", "add", "remove")


def _changed(chosen: list[str] | None, verb: str, named: list[str]) -> list[str] | None:
    if verb in _EVERYONE:
        return None
    if verb in ("add", "remove") and not named:
        raise Refused("malformed", "Whom? Mention them: ", Code(f"manage starters {verb} @USER"))
    if verb == "remove":
        if chosen is None:
            raise Refused("illegal", "Everyone may start games. ", Code("manage starters managers"), " limits it.")
        return [id for id in chosen if id not in named]
    ids = list(dict.fromkeys([*((chosen or ()) if verb == "add" else ()), *named]))
    if len(ids) > _MOST_STARTERS:
        raise Refused("limit", f"I keep at most {_MOST_STARTERS} names.")
    return ids


def _suggest(_: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        yield from ((summary, word) for word, summary in _ACTIONS.items())
    elif words == ["starters"]:
        yield from ((word, word) for word in ("everyone", "managers", "add", "remove"))


COMMANDS = (
    Command(
        "manage",
        "manage [games|starters|replace|close]",
        "For managers: list games, choose who starts them, replace a player, close a game",
        manage,
        details="\n'manage starters managers', 'everyone' or 'add @USER' says who may start games; end it with 'here'"
        " for this channel alone.\n'manage replace bob [with @USER]' opens a vanished player's seat."
        "\n'manage close' ends a dead game. Begin with 'game CODE' for one in another channel.",
        synonyms=("admin",),
        subcommands=tuple(_ACTIONS),
        suggest=_suggest,
        rank=320,
    ),
)
