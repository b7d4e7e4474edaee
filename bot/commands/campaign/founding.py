"""Opening a campaign, giving each theater a channel, starting it and closing it."""

import hashlib
from collections.abc import Iterable, Sequence

from bot.commands import lobby
from bot.commands.announcing import paragraphs
from bot.commands.call import Call
from bot.commands.campaign.asking import Ask, Verb
from bot.commands.campaign.showing import leaders
from bot.commands.campaign.sitting import Sitting, seat_of
from bot.commands.campaign.staff import join_buttons
from bot.commands.campaign.words import NATION_WORDS, THEATER_WORDS, Words, unknown
from bot.commands.match import Match
from bot.commands.pace.times import DAY, duration_words
from bot.commands.packs import data_for_new_game, data_notice
from bot.commands.refusals import Refused
from bot.commands.seats.people import find_seat
from bot.commands.seats.rights import home, manages, require_starter
from bot.commands.seeds import free_code, letters, secret
from bot.messages import Bold, Button, Channel, Code, Span
from bot.storage import games, servers
from bot.storage.arrangements import Invitation, Vacancy
from bot.storage.campaigns import CAMPAIGN, Record
from bot.storage.games import Details, SavedGame
from engine.campaign import opening
from engine.campaign.iran.liaison import Liaison
from engine.campaign.state import Campaign, Scheduling
from engine.campaign.theaters import IRAN, POWERS, SIDES, SURPRISES, THEATERS, title
from engine.campaign.war import War
from engine.core.dice import commitment
from engine.core.errors import listed
from engine.notation import clean

_USUAL = "tactical-surprise"
_SCHEDULES: dict[str, Scheduling] = {"printed": "printed", "master": "master", "free": "free"}
KEPT = (
    "I do not have the rules or the map, so you play on your own table, and I check no move, combat or victory"
    " condition. I keep the turn, weather, score, roster, transfers, dice and hidden submarines."
)


def no_game(code: str) -> Refused:
    """What a command of Iran's is told in a companion's channel."""
    text = f"This is a companion theater of campaign {code}, played on your own table. "
    return Refused("illegal", text, Code("campaign help"), " lists what I keep for it.")


def _campaign(text: str) -> Campaign:
    """A scenario is for the theaters that are named before it and have none yet."""
    words, chosen = Words(text).left, dict[str, str]()
    if opening.ONLY_THE_DEAD in words and len(words) == 1:
        return opening.only_the_dead()
    known = [name for theater in THEATERS.values() for name in theater.scenarios]
    for word in words:
        if word in THEATER_WORDS:
            chosen.setdefault(THEATER_WORDS[word], "")
        elif chosen and (scenario := next((name for name in known if word in (name, name.split("-")[0])), "")):
            chosen |= {theater: scenario for theater, had in chosen.items() if not had}
        else:
            raise unknown(word, "a theater or its scenario", (*THEATERS, opening.ONLY_THE_DEAD, *SURPRISES))
    if not chosen:
        buttons = [Button(f"{title(at)} alone", f"campaign new {at}") for at in THEATERS if at != IRAN]
        question = f"Name its theaters, from {listed(THEATERS, 'and')}, like this: "
        example = Code("campaign new iran korea tactical-surprise")
        raise Refused("malformed", question, example, buttons=[Button("Only the Dead", "new only-the-dead"), *buttons])
    return opening.new_campaign({theater: scenario or _USUAL for theater, scenario in chosen.items()})


async def _require_free(call: Call, channel: Channel, own: tuple[str, ...] = ()) -> None:
    async with call.services.database.reading() as db:
        await require_starter(db, call.request, channel)
        present = await games.in_channel(db, channel)
        running = await games.load(db, present) if present and present not in own else None
        crowded = len(await servers.unfinished_games(db, servers.whole_server(channel))) >= lobby.MOST_GAMES_A_SERVER
    if crowded:
        raise Refused("limit", "This server has as many unfinished games as it can. See ", Code("manage"), ".")
    if running and running.active:
        raise Refused("illegal", f"Game {present} is in this channel. Use another channel or a thread.")


async def new(call: Call, text: str) -> None:
    """Every theater begins in this channel, until it is linked to one of its own."""
    services, request, channel = call.services, call.request, call.request.channel
    if channel is None:
        raise Refused("illegal", "A campaign needs a channel, where everyone can follow it. Give that command in one.")
    campaign = _campaign(text)
    await _require_free(call, channel)
    if (call.sitting and call.sitting.unsaved) or (isinstance(call.found, Match) and call.found.unsaved):
        raise Refused("illegal", "Open the campaign in a message of its own.")
    bundle = await data_for_new_game(services, channel)
    components = await services.editions.pin(bundle)
    async with services.database.reading() as db:
        code = await free_code(db, services.seed)
        iran = await free_code(db, services.seed, besides=code)

    def details(scenario: str, purpose: str) -> Details:
        seed, hints = secret(services.seed, purpose), secret(services.seed, "hints")
        return Details(scenario, (), request.user, seed, hints, services.seed is not None, commitment(seed))

    saved, match = SavedGame(code, components.digest, details(CAMPAIGN, "campaign dice")), None
    record = saved.details.campaign = Record(campaign, venues={at: channel for at in campaign.fronts if at != IRAN})
    if front := campaign.fronts.get(IRAN):
        match = Match(
            SavedGame(iran, components.digest, details(front.scenario, "dice"), channels=[channel]), components
        )
        match.changed, match.details.theater_of, record.iran = True, code, iran
        record.prelude = Liaison(levels={nation: level for nation, level in front.levels.items() if nation != "US"})
    else:
        saved.channels.append(channel)
    call.sitting, call.found = Sitting(request, saved, components, match, services.clock()), match or no_game(code)
    call.sitting.read_iran()
    _introduce(call.sitting, list(campaign.fronts), await data_notice(call, channel, bundle))
    call.say(f"You opened campaign {code}.")


def _introduce(sitting: Sitting, theaters: list[str], data: Sequence[Span] = ()) -> None:
    campaign, details = sitting.war.campaign, sitting.saved.details
    name = "Only the Dead" if campaign.scenario else listed(map(title, campaign.fronts), "and")
    played = [f"{title(at)}: {campaign.fronts[at].scenario.replace('-', ' ').title()}" for at in theaters]
    companions = [title(theater) for theater in theaters if theater != IRAN]
    lines: list[list[Span]] = [[Bold(f"Campaign {sitting.code}: {name}")], ["; ".join(played) + "."], [*data]]
    if IRAN in theaters and sitting.match:
        lines.append([f"I referee Iran in full, as game {sitting.match.code}. ", *lobby.dice_promise(sitting.match)])
    if companions:
        lines.append([f"For {listed(companions, 'and')} {KEPT}"])
    fixed = " The host has fixed it with --seed." * details.fixed_seed
    promise = f"The campaign's dice come from a seed that I publish at its end.{fixed}"
    lines.append([f"{promise} Its SHA-256: {commitment(details.present_seed)}"])
    if len(theaters) > 1:
        lines.append([Code(f"campaign link {companions[0].lower()}"), " moves a theater to a channel of its own."])
    if buttons := join_buttons(sitting, theaters):
        lines.append(["Take a side with ", Code(buttons[0].command), ". To play alone, take every side."])
    sitting.post(theaters[:1], *paragraphs(*lines), buttons=[*buttons, Button("Help", "campaign help")])


def _require_insider(ask: Ask) -> None:
    request = ask.call.request
    if request.user != ask.sitting.saved.details.creator and not _presides(ask):
        ask.sides()


def _presides(ask: Ask) -> bool:
    return any(manages(ask.call.request, channel) for channel in ask.sitting.channels())


def _home(sitting: Sitting) -> Channel:
    return home(sitting.match.saved if sitting.match else sitting.saved)


def _require_standing(ask: Ask, against: Iterable[str]) -> None:
    ask.sitting.rights.require_standing(ask.call.request, _home(ask.sitting), against, ask.sitting.now)


async def link(ask: Ask) -> None:
    """The code is that of `link`, which has found this campaign by it, and counts wrong guesses."""
    sitting, seating = ask.sitting, ask.sitting.saved.details.seating
    code = "".join(filter(str.isalnum, clean(ask.command.partition(" ")[2]))).upper()
    if ask.call.line.word == "link" and code.startswith(sitting.code) and len(code) > len(sitting.code):
        await _redeem(ask, code)
        return
    _require_insider(ask)
    ask.named = ask.named or ask.words.one_of(THEATER_WORDS) or ""
    ask.words.drop("move")
    if ask.words.typed:
        raise Refused("malformed", "Name a theater to get a code. To use a code, give just ", Code("link CODE"), ".")
    if (theater := ask.theater(unlike=IRAN)) == IRAN:
        raise Refused("illegal", "Iran's game moves itself. In its channel, give ", Code("link move"), ".")
    seating.codes_issued += 1
    drawn = letters(secret(ask.call.services.seed, f"link {sitting.code} {seating.codes_issued}"), 8)
    seating.invitation = Invitation(_digest(sitting.code + drawn), ask.call.services.clock() + DAY)
    sitting.record.moving = theater
    where = f"In the channel for {title(theater)}, on any platform where I am, give "
    ask.say(
        where,
        Code(f"link {sitting.code}-{drawn[:4]}-{drawn[4:]}"),
        "\nIt works once, within a day, and replaces any earlier code.",
    )


def _digest(code: str) -> str:
    return hashlib.sha256(code.encode()).hexdigest()


async def _redeem(ask: Ask, code: str) -> None:
    sitting, request, seating = ask.sitting, ask.call.request, ask.sitting.saved.details.seating
    channel, theater, invitation = request.channel, sitting.record.moving, seating.invitation
    if not (channel and invitation and invitation.digest == _digest(code)):
        raise Refused("forbidden", "That code is wrong, used or out of date.")
    if channel in sitting.channels(theater):
        raise Refused("illegal", f"{title(theater)} is in this channel already. Give the code in the other one.")
    if sitting.match and channel in sitting.match.details.seating.team_channels.values():
        raise Refused("forbidden", "This channel holds a side's secrets, so no theater can be played in it.")
    await _require_free(ask.call, channel, (sitting.code, sitting.record.iran))
    sitting.post([theater], f"{request.name} has moved {title(theater)} to a {channel.platform.title()} channel.")
    seating.venues = list(dict.fromkeys([_home(sitting), *seating.venues, channel]))
    sitting.record.venues[theater], seating.invitation = channel, None
    kept = [each for each in sitting.saved.channels if each in sitting.record.venues.values()]
    sitting.saved.channels = list(dict.fromkeys([*kept, *[channel] * (channel not in sitting.iran_channels)]))
    _introduce(sitting, [theater])
    ask.say(f"{title(theater)} is now in this channel.")


def without(ask: Ask) -> None:
    _require_insider(ask)
    power = ask.words.required(
        {word: id for word, id in NATION_WORDS.items() if id in POWERS}, "a nation that intervenes"
    )
    ask.act(lambda war: opening.exclude(war, power))


def schedules(ask: Ask) -> None:
    _require_insider(ask)
    scheduling = ask.words.required(_SCHEDULES, "a way to schedule reinforcements")

    def choose(war: War) -> None:
        opening.require_lobby(war)
        war.campaign.scheduling = scheduling
        rule = {"printed": "SS4 2.5.1", "master": "SS4 2.5.1.1", "free": "SS4 2.5.1.2"}[scheduling]
        war.tell(f"Reinforcements follow the {scheduling} schedules ({rule}).")

    ask.act(choose)


def start(ask: Ask) -> None:
    sitting = ask.sitting
    ask.sides()
    if free := join_buttons(sitting, list(ask.war.fronts)):
        wanted = listed((button.label.replace(":", " as") for button in free), "and", most=12)
        raise Refused("illegal", f"Nobody has {wanted} yet (SS4 2.1).", buttons=free)
    ask.act(opening.start)
    sitting.post(
        (), *paragraphs([Bold(f"Campaign {sitting.code} begins.")], [leaders(sitting)] * (len(ask.war.fronts) > 1))
    )


def close(ask: Ask) -> None:
    """Before the start anyone in it can. After that it takes both sides, or a manager who does not play."""
    sitting, votes = ask.sitting, ask.sitting.saved.details.votes
    _require_insider(ask)
    begun = ask.war.campaign.stage != "lobby"
    if begun and not ask.posts() and _presides(ask):
        _require_standing(ask, SIDES)
    if begun and not ask.words.choice(["confirm"]):
        warning = "That ends every theater for good, with no winner. To go ahead: "
        ask.say(warning, Code("campaign close confirm"), buttons=[ask.button("Yes, close it", "close confirm")])
        return
    if begun and (ask.posts() or not _presides(ask)):
        votes["close"] = sorted({*votes.get("close", ()), *ask.sides()})
        if any(side not in votes["close"] and sitting.team(side) for side in SIDES):
            asks = f"{ask.call.request.name} asks to close the campaign. The other side agrees with "
            sitting.post((), asks, Code("campaign close"), ".")
            ask.say("It closes when the other side agrees.")
            return
    if (match := sitting.match) and match.saved.stage == "playing":
        match.end(None, "its campaign was closed")
    elif match and match.saved.stage == "lobby":
        match.saved.stage, match.changed = "cancelled", True
    sitting.saved.stage = "over" if begun else "cancelled"
    sitting.post(
        (),
        f"{ask.call.request.name} has closed campaign {sitting.code}. This channel is free for a ",
        Code("new"),
        " game.",
    )
    ask.say(f"You closed campaign {sitting.code}.")


def dismiss(ask: Ask) -> None:
    """Open the seat of a player who has vanished. Whoever takes it needs the word of those left on that side."""
    sitting, request, seating = ask.sitting, ask.call.request, ask.sitting.saved.details.seating
    if not _presides(ask):
        raise Refused("forbidden", "Only a channel manager can open another player's seat.")
    seats = list({(each.side, each.user): seat_of(each) for each in sitting.record.members}.values())
    seat = find_seat(request, seats, ask.words.rest(), "campaign dismiss")
    if seat.side not in sitting.saved.sides_of(request.user):
        _require_standing(ask, [seat.side])
    if not sitting.rights.vacancies(seat):
        seating.vacancies.append(Vacancy(seat.side, seat.user, opened=sitting.now))
    left = sitting.rights.kept_until(seat, sitting.rights.vacancies(seat)[0]) - sitting.now
    when = f"in {duration_words(left)}" if left > 0 else "now"
    opened = f"{request.name}, a manager, has opened"
    for member in (each for each in sitting.record.members if seat_of(each) == seat):
        take = Button(f"Take over from {seat.name[:50]}", f"campaign join {member.theater} {member.side}")
        news = f"{opened} the seat of {seat.name} in {title(member.theater)}. A substitute can take it {when}."
        sitting.post([member.theater], news, buttons=[take])
    keep = sitting.button("I am still playing", "keep")
    sitting.write_to(seat.user, f"{opened} your seat, and a substitute can take it {when}.", buttons=[keep])
    ask.say(f"A substitute can take the seat {when}. Until one does, {seat.name} can keep it by saying so.")


VERBS = (
    Verb("link", "link korea", "Get a code that moves a theater to another channel, on either platform", link),
    Verb("without", "without PRC", "Leave a nation out of the war", without),
    Verb("schedules", "schedules master", "Schedule reinforcements as printed, from a master list, or free", schedules),
    Verb("start", "start", "Begin, once every side is taken", start, ("begin",)),
    Verb("close", "close", "Call the campaign off", close, ("cancel",)),
    Verb("dismiss", "dismiss ann", "For a manager: open the seat of a player who has vanished", dismiss),
)
