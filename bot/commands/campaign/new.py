"""Opening a campaign, giving each theater a channel, starting it and closing it."""

from collections.abc import Iterable, Sequence

from bot.commands.campaign.posts import Topic, button, command, posts, which_theater
from bot.commands.campaign.status import leaders
from bot.commands.new import require_free
from bot.games import roster
from bot.games.campaign import OpenCampaign, seat_of
from bot.games.match import Match
from bot.games.rights import home, manages
from bot.games.roster import find_seat
from bot.games.seeds import free_code, secret
from bot.lines import Action
from bot.messages import Bold, Channel, Code, Span, paragraphs
from bot.notify.campaign import join_buttons
from bot.notify.lobby import dice_promise
from bot.referee.call import Call
from bot.referee.campaign_words import NATION_WORDS, THEATER_WORDS, Words, unknown
from bot.referee.campaigns import no_game
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.invitations import issue, opened_by
from bot.referee.pack_data import data_for_new_game, data_notice
from bot.refusals import Refused
from bot.storage.arrangements import Proposal, Vacancy
from bot.storage.campaigns import CAMPAIGN, Record
from bot.storage.games import Details, SavedGame
from bot.text.times import duration_words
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


def _campaign(text: str) -> Campaign:
    """A scenario is for the theaters that are named before it and have none yet."""
    words = Words(text).left
    chosen = dict[str, str]()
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
        buttons = [Action.CAMPAIGN_NEW.button(f"{title(at)} alone", at) for at in THEATERS if at != IRAN]
        question = f"Name its theaters, from {listed(THEATERS, 'and')}, like this: "
        example = Code("campaign new iran korea tactical-surprise")
        raise Refused(
            "malformed", question, example, buttons=[Action.NEW.button("Only the Dead", "only-the-dead"), *buttons]
        )
    return opening.new_campaign({theater: scenario or _USUAL for theater, scenario in chosen.items()})


async def new(call: Call, text: str) -> None:
    """Every theater begins in this channel, until it is linked to one of its own."""
    services, request, channel = call.services, call.request, call.request.channel
    if channel is None:
        raise Refused("illegal", "A campaign needs a channel, where everyone can follow it. Give that command in one.")
    state = _campaign(text)
    await require_free(call, channel)
    if call.unsaved:
        raise Refused("illegal", "Open the campaign in a message of its own.")
    bundle = await data_for_new_game(services, channel)
    components = await services.editions.pin(bundle)
    async with services.database.reading() as db:
        code = await free_code(db, services.seed)
        iran = await free_code(db, services.seed, besides=code)

    def details(scenario: str, purpose: str) -> Details:
        seed = secret(services.seed, purpose)
        hints = secret(services.seed, "hints")
        return Details(scenario, (), request.user, seed, hints, services.seed is not None, commitment(seed))

    saved = SavedGame(code, components.digest, details(CAMPAIGN, "campaign dice"))
    match = None
    record = saved.details.campaign = Record(state, venues={at: channel for at in state.fronts if at != IRAN})
    if front := state.fronts.get(IRAN):
        match = Match(
            SavedGame(iran, components.digest, details(front.scenario, "dice"), channels=[channel]), components
        )
        match.changed = True
        match.details.theater_of = code
        record.iran = iran
        levels = {nation: level for nation, level in front.levels.items() if nation != "US"}
        record.prelude = Liaison(levels=levels, closed=state.scenario == opening.ONLY_THE_DEAD)
    else:
        saved.channels.append(channel)
    call.found_campaign = OpenCampaign(Match(saved, components), match, request, services.clock())
    call.found = match or no_game(code)
    call.campaign.read_iran()
    _introduce(call.campaign, list(state.fronts), await data_notice(call, channel, bundle))
    call.say(f"You opened campaign {code}.")


def _introduce(campaign: OpenCampaign, theaters: list[str], data: Sequence[Span] = ()) -> None:
    state, details = campaign.war.campaign, campaign.saved.details
    name = "Only the Dead" if state.scenario else listed(map(title, state.fronts), "and")
    played = [f"{title(at)}: {state.fronts[at].scenario.replace('-', ' ').title()}" for at in theaters]
    companions = [title(theater) for theater in theaters if theater != IRAN]
    lines: list[list[Span]] = [[Bold(f"Campaign {campaign.code}: {name}")], ["; ".join(played) + "."], [*data]]
    if IRAN in theaters and campaign.iran:
        lines.append([f"I referee Iran in full, as game {campaign.iran.code}. ", *dice_promise(campaign.iran)])
    if companions:
        lines.append([f"For {listed(companions, 'and')} {KEPT}"])
    fixed = " The host has fixed it with --seed." if details.fixed_seed else ""
    promise = f"The campaign's dice come from a seed that I publish at its end.{fixed}"
    lines.append([f"{promise} Its SHA-256: {commitment(details.present_seed)}"])
    if len(theaters) > 1:
        lines.append([Code(f"campaign link {companions[0].lower()}"), " moves a theater to a channel of its own."])
    if buttons := join_buttons(campaign, theaters):
        lines.append(["Take a side with ", Code(buttons[0].command), ". To play alone, take every side."])
    campaign.post(theaters[:1], *paragraphs(*lines), buttons=[*buttons, Action.CAMPAIGN_HELP.button("Help")])


def _require_insider(call: Call) -> None:
    request = call.request
    if request.user != call.campaign.saved.details.creator and not _presides(call):
        call.player_sides()


def _presides(call: Call) -> bool:
    return any(manages(call.request, channel) for channel in call.campaign.channels())


def _home(campaign: OpenCampaign) -> Channel:
    return home(campaign.iran.saved if campaign.iran else campaign.saved)


def _require_standing(call: Call, against: Iterable[str]) -> None:
    call.campaign.match.rights.require_standing(call.request, _home(call.campaign), against, call.campaign.now)


async def link(call: Call, words: Words) -> None:
    """The code is that of `link`, which has found this campaign by it, and counts wrong guesses."""
    campaign = call.campaign
    code = "".join(filter(str.isalnum, clean(words.command.partition(" ")[2]))).upper()
    if call.line.word == "link" and code.startswith(campaign.code) and len(code) > len(campaign.code):
        await _redeem(call, code)
        return
    _require_insider(call)
    words.take_theater()
    words.drop("move")
    if words.typed:
        raise Refused("malformed", "Name a theater to get a code. To use a code, give just ", Code("link CODE"), ".")
    if (theater := which_theater(call, words, unlike=IRAN)) == IRAN:
        raise Refused("illegal", "Iran's game moves itself. In its channel, give ", Code("link move"), ".")
    link = issue(call.services, campaign.match)
    campaign.record.moving = theater
    where = f"In the channel for {title(theater)}, on any platform where I am, give "
    call.say(where, link, "\nIt works once, within a day, and replaces any earlier code.")


async def _redeem(call: Call, code: str) -> None:
    campaign, request, seating = call.campaign, call.request, call.campaign.saved.details.seating
    channel, theater = request.channel, campaign.record.moving
    if not (channel and opened_by(campaign.saved, code, campaign.now)):
        raise Refused("forbidden", "That code is wrong, used or out of date.")
    if channel in campaign.channels(theater):
        raise Refused("illegal", f"{title(theater)} is in this channel already. Give the code in the other one.")
    if campaign.iran and channel in campaign.iran.details.seating.team_channels.values():
        raise Refused("forbidden", "This channel holds a side's secrets, so no theater can be played in it.")
    await require_free(call, channel, (campaign.code, campaign.record.iran))
    campaign.post([theater], f"{request.name} has moved {title(theater)} to a {channel.platform.title()} channel.")
    seating.venues = list(dict.fromkeys([_home(campaign), *seating.venues, channel]))
    campaign.record.venues[theater] = channel
    seating.invitation = None
    kept = [each for each in campaign.saved.channels if each in campaign.record.venues.values()]
    added = [] if channel in campaign.iran_channels else [channel]
    campaign.saved.channels = list(dict.fromkeys([*kept, *added]))
    _introduce(campaign, [theater])
    call.say(f"{title(theater)} is now in this channel.")


def without(call: Call, words: Words) -> None:
    _require_insider(call)
    power = words.required({word: id for word, id in NATION_WORDS.items() if id in POWERS}, "a nation that intervenes")
    call.campaign.act(lambda war: opening.exclude(war, power))


def schedules(call: Call, words: Words) -> None:
    _require_insider(call)
    scheduling = words.required(_SCHEDULES, "a way to schedule reinforcements")

    def choose(war: War) -> None:
        opening.require_lobby(war)
        war.campaign.scheduling = scheduling
        rule = {"printed": "SS4 2.5.1", "master": "SS4 2.5.1.1", "free": "SS4 2.5.1.2"}[scheduling]
        war.tell(f"Reinforcements follow the {scheduling} schedules ({rule}).")

    call.campaign.act(choose)


def start(call: Call, _: Words) -> None:
    campaign = call.campaign
    call.player_sides()
    if free := join_buttons(campaign, list(call.war.fronts)):
        wanted = listed((button.label.replace(":", " as") for button in free), "and", most=12)
        raise Refused("illegal", f"Nobody has {wanted} yet (SS4 2.1).", buttons=free)
    campaign.act(opening.start)
    for match in (campaign.match, campaign.iran):
        if match:
            roster.end_managers_offers(match.saved)
            match.changed = True
    campaign.post(
        (),
        *paragraphs(
            [Bold(f"Campaign {campaign.code} begins.")], [leaders(campaign)] if len(call.war.fronts) > 1 else []
        ),
    )


async def close(call: Call, words: Words) -> None:
    """Before the start anyone in it can. After that it takes both sides, or a manager with the standing."""
    _require_insider(call)
    begun = call.war.campaign.stage != "lobby"
    presiding = _presides(call)
    try:
        if presiding:
            _require_standing(call, SIDES)
    except Refused:
        if not posts(call):
            raise
        presiding = False
    if begun and not presiding:
        call.player_sides()
    if begun and not words.choice(["confirm"]):
        warning = "That ends every theater for good, with no winner. To go ahead: "
        call.say(
            warning,
            Code("campaign close confirm"),
            buttons=[button(call, "Yes, close it", Action.CAMPAIGN_CLOSE, "confirm")],
        )
        return
    await propose(call, _Closure(), "asks to close the campaign", every_side(call) if begun and not presiding else [])


class _Closure(Terms):
    kind = "close"


@enacts(_Closure)
def _closed(call: Call, _: Proposal) -> None:
    campaign = call.campaign
    if (iran := campaign.iran) and iran.saved.stage == "playing":
        iran.end(None, "its campaign was closed")
    elif iran and iran.saved.stage == "lobby":
        iran.saved.stage = "cancelled"
        iran.changed = True
    campaign.saved.stage = "cancelled" if call.war.campaign.stage == "lobby" else "over"
    closed = f"{call.request.name} has closed campaign {campaign.code}. This channel is free for a "
    campaign.match.post(closed, Code("new"), " game.")
    call.say(f"You closed campaign {campaign.code}.")


def dismiss(call: Call, words: Words) -> None:
    """Open the seat of a player who has vanished. Whoever takes it needs the word of those left on that side."""
    campaign, request, seating = call.campaign, call.request, call.campaign.saved.details.seating
    if not _presides(call):
        raise Refused("forbidden", "Only a channel manager can open another player's seat.")
    seats = list({(each.side, each.user): seat_of(each) for each in campaign.record.members}.values())
    seat = find_seat(request, seats, words.rest(), Action.CAMPAIGN_DISMISS.line())
    if seat.side not in campaign.saved.sides_of(request.user):
        _require_standing(call, [seat.side])
    if not campaign.match.rights.vacancies(seat):
        seating.vacancies.append(Vacancy(seat.side, seat.user, opened=campaign.now, manager=request.user))
    left = campaign.match.rights.kept_until(seat, campaign.match.rights.vacancies(seat)[0]) - campaign.now
    when = f"in {duration_words(left)}" if left > 0 else "now"
    opened = f"{request.name}, a manager, has opened"
    for member in (each for each in campaign.record.members if seat_of(each) == seat):
        take = Action.CAMPAIGN_JOIN.button(f"Take over from {seat.name[:50]}", member.theater, member.side)
        news = f"{opened} the seat of {seat.name} in {title(member.theater)}. A substitute can take it {when}."
        campaign.post([member.theater], news, buttons=[take])
    keep = Action.CAMPAIGN_KEEP.button("I am still playing", game=campaign.code)
    campaign.write_to(seat.user, f"{opened} your seat, and a substitute can take it {when}.", buttons=[keep])
    call.say(f"A substitute can take the seat {when}. Until one does, {seat.name} can keep it by saying so.")


COMMANDS = (
    command(
        Topic.OPENING,
        "link",
        "link korea",
        "Get a code that moves a theater to another channel, on either platform",
        link,
        counterparts=("link",),
    ),
    command(Topic.OPENING, "without", "without PRC", "Leave a nation out of the war", without),
    command(
        Topic.OPENING,
        "schedules",
        "schedules master",
        "Schedule reinforcements as printed, from a master list, or free",
        schedules,
    ),
    command(
        Topic.OPENING,
        "start",
        "start",
        "Begin, once every side is taken",
        start,
        ("begin",),
        counterparts=("start", "begin"),
    ),
    command(Topic.OPENING, "close", "close", "Call the campaign off", close, ("cancel",), counterparts=("cancel",)),
    command(
        Topic.OPENING, "dismiss", "dismiss ann", "For a manager: open the seat of a player who has vanished", dismiss
    ),
)
