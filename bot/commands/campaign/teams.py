"""Who plays where, who leads each nation, and the requests that pass between them (SS4 2.0, 2.1)."""

from bot.commands.campaign.posts import Topic, ask, command, own_theater, posts, require_side, which_theater
from bot.commands.lobby import LONGEST_PHRASE
from bot.commands.seat.channel import note_readers
from bot.games import roster
from bot.games.campaign import OpenCampaign
from bot.games.rights import LARGEST_TEAM
from bot.games.roster import find_seat
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Code, Span
from bot.notify.campaign import join_buttons
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.campaign_words import NATION_WORDS, SIDE_WORDS, Words
from bot.refusals import Refused
from bot.storage.arrangements import Person
from bot.storage.campaigns import Member
from bot.storage.games import Seat
from bot.text import side_title
from engine.campaign.opening import led_nations, printed_leader, role_title
from engine.campaign.theaters import IRAN, NATIONS, title


async def join(call: Call, words: Words) -> None:
    campaign, request = call.campaign, call.request
    words.take_theater()
    if (side := words.one_of(SIDE_WORDS)) is None:
        buttons = join_buttons(campaign, list(call.war.fronts))
        raise Refused("malformed", "Which side? Like this: ", Code("campaign join allied"), buttons=buttons)
    theater = which_theater(call, words)
    call.war.unfinished(theater)
    member = Member(request.user, request.name, theater, side)
    if any(each.user == member.user for each in campaign.team(side, theater)):
        raise Refused("illegal", f"You have {side_title(side)} in {title(theater)} already.")
    await note_readers(call, member.user)
    (campaign.iran or campaign.match).rights.require_loyal(side, member.user, campaign.saved.seats)
    if theater == IRAN and campaign.iran:
        await _join_iran(call, words, member)
        return
    words.drop("as")
    words.end("campaign join korea allied")
    if len(campaign.team(side, theater)) >= LARGEST_TEAM:
        raise Refused("limit", f"A side has at most {LARGEST_TEAM} players in a theater.")
    guarded = campaign.commander(theater, side) or call.war.campaign.stage != "lobby"
    if guarded and await _has_to_ask(call, member):
        return
    if gone := [each for each in campaign.team(side, theater) if campaign.is_forfeit(each)]:
        _vacate(campaign, gone[:1], offer=False)
        campaign.write_to(gone[0].user, f"{member.name} has taken over your seat in {title(theater)}.")
    campaign.record.members.append(member)
    for match in (campaign.match, campaign.iran):
        if match and any(each.manager == member.user for each in match.details.seating.vacancies):
            roster.end_managers_offers(match.saved, member.user)
            match.changed = True
    _announce_seat(call, member)


async def _has_to_ask(call: Call, member: Member) -> bool:
    """Put the request to whoever admits players to that side, unless they have agreed or there is nobody."""
    holder = call.campaign.holder(member.theater, member.side)
    if holder is None or holder.user == member.user or call.granted:
        return False
    text = f"join {member.theater} {member.side}"
    await ask(call, text, member.theater, member.side, "They would see all of your side's secrets.")
    return True


async def _join_iran(call: Call, words: Words, member: Member) -> None:
    """Its own game keeps its seats. Only a side that has lost all its players there is filled from here."""
    campaign = call.campaign
    match = campaign.iran
    person = Person(member.user, member.name)
    assert match
    begun = call.war.campaign.stage != "lobby"
    seats = [seat for seat in match.saved.seats_of(member.side) if not seat.computer]
    if seats and all(match.rights.is_forfeit(seat, campaign.now, member.user) for seat in seats):
        if not await _has_to_ask(call, member):
            roster.substitute(match, seats[0], person)
            roster.welcome(match, member.side, member.user)
            call.say(f"You play {side_title(member.side)} in Iran, in campaign {campaign.code}.")
        return
    if seats:
        raise Refused(
            "forbidden", "That seat is taken. In Iran's channel, ", Code(f"seat join {member.side}"), " asks."
        )
    if begun and await _has_to_ask(call, member):
        return
    if not match.saved.state and (phrase := words.rest(LONGEST_PHRASE)):
        match.set_phrase(member.side, phrase)
    roster.sit(match, member.side, person)
    _announce_seat(call, member)


def _announce_seat(call: Call, member: Member) -> None:
    campaign, theater = call.campaign, member.theater
    post = "commands" if campaign.commander(theater, member.side) == member else "joins"
    text: list[Span] = [f"{member.name} {post} the {side_title(member.side)} side in {title(theater)}."]
    buttons = join_buttons(
        campaign, [at for at in call.war.fronts if campaign.channels(at) == campaign.channels(theater)]
    )
    if call.war.campaign.stage == "lobby" and not join_buttons(campaign, list(call.war.fronts)):
        text += [" Every side is taken: ", Code("campaign start"), " begins."]
        buttons = [Action.CAMPAIGN_START.button("Start")]
    campaign.post([theater], *text, buttons=buttons)
    call.say(f"You play {side_title(member.side)} in {title(theater)}, in campaign {campaign.code}.")


def leave(call: Call, words: Words) -> None:
    words.take_theater()
    campaign = call.campaign
    theater = own_theater(call, words)
    leaving = [each for each in posts(call) if each.theater == theater]
    if theater == IRAN:
        raise Refused("illegal", "Iran's game keeps its own seats. In its channel, give ", Code("seat leave"), ".")
    _vacate(campaign, leaving)
    call.say(f"You have left {title(theater)}.")


def keep(call: Call, _: Words) -> None:
    call.player_sides()
    if not keep_seat(call.campaign):
        raise Refused("illegal", "Your seat is not on offer.")
    call.say("You keep your seat.")


def keep_seat(campaign: OpenCampaign) -> bool:
    """End a manager's offer of the caller's seats, and return whether there was one."""
    seating, user = campaign.saved.details.seating, campaign.request.user
    if not (campaign.posts_of(user) and any(each.user == user for each in seating.vacancies)):
        return False
    seating.vacancies = [each for each in seating.vacancies if each.user != user]
    theaters = [each.theater for each in campaign.record.members if each.user == user]
    campaign.post(theaters, f"{campaign.request.name} is playing on, so their seat is no longer on offer.")
    return True


def _vacate(campaign: OpenCampaign, leaving: list[Member], offer: bool = True) -> None:
    record = campaign.record
    record.members = [each for each in record.members if each not in leaving]
    for member in leaving:
        news = f"{member.name} no longer plays {side_title(member.side)} in {title(member.theater)}."
        campaign.post([member.theater], news, buttons=join_buttons(campaign, [member.theater]) if offer else ())


def leader(call: Call, words: Words) -> None:
    campaign = call.campaign
    led = led_nations(call.war.campaign)
    nation = words.required({word: id for word, id in NATION_WORDS.items() if id in led}, "a nation that has a leader")
    side = NATIONS[nation].side
    holder = campaign.holder(nation)
    require_side(call, side)
    if theater := printed_leader(call.war.campaign, nation):
        raise Refused("illegal", f"The commander in {title(theater)} leads {NATIONS[nation].name} (SS4 2.0).")
    if holder and holder.user != call.request.user:
        raise Refused("forbidden", f"{holder.name} leads {NATIONS[nation].name}, and can hand it over.")
    commanders = {each.user: each for at in call.war.fronts if (each := campaign.commander(at, side))}
    seats = [Seat(side, each.user, each.name) for each in commanders.values()]
    seat = find_seat(call.request, seats, words.rest(), Action.CAMPAIGN_LEADER.line(nation, game=campaign.code))
    campaign.record.leaders[nation] = Person(seat.user, seat.name)
    campaign.post((), f"{seat.name} is now {role_title(nation)}.")
    call.say(f"{seat.name} leads {NATIONS[nation].name}.")


async def approve(call: Call, words: Words) -> None:
    await consent.accept(call, consent.named(call, words.rest()))


def decline(call: Call, words: Words) -> None:
    consent.decline(call, consent.named(call, words.rest(), to_withdraw=True))


def requests(call: Call, _: Words) -> None:
    match = call.match
    sides = call.player_sides()
    known = [each for each in consent.pending(match) if not each.private or each.needs[0].side in sides]
    if not known:
        call.say("Your side has no open requests.")
    for proposal in known[:MOST_BUTTONS]:
        buttons = consent.buttons_for(match, proposal, call.request.user)
        call.say(f"Request {proposal.number}: ", *consent.describe(match, proposal), buttons=buttons)


def tell(call: Call, words: Words) -> None:
    side = call.own_side()
    text = words.command.partition(" ")[2].strip()
    others = [each for each in call.campaign.team(side) if each.user != call.request.user]
    if not text or not others:
        raise Refused("malformed", "Write something for your team." if others else "Nobody else is on your side.")
    for member in others:
        call.campaign.write_to(member.user, f"{call.request.name}, to the {side_title(side)} side: {text}")
    call.say(f"Sent to your {len(others)} teammate{'s' if len(others) > 1 else ''}.")


COMMANDS = (
    command(
        Topic.TEAMS,
        "join",
        "join korea allied",
        "Take a side in a theater; the first to join commands it",
        join,
        counterparts=("join",),
    ),
    command(Topic.TEAMS, "leave", "leave", "Give up your place in a companion theater", leave, counterparts=("leave",)),
    command(Topic.TEAMS, "keep", "keep", "Keep a seat that a manager has opened", keep),
    command(Topic.TEAMS, "leader", "leader FR ann", "Hand over a nation whose leader the rules leave open", leader),
    command(Topic.TEAMS, "requests", "requests", "List your side's open requests", requests, looks=True),
    command(
        Topic.TEAMS,
        "approve",
        "approve 2",
        "Grant a request",
        approve,
        ("agree", "accept"),
        counterparts=("approve", "agree", "accept"),
    ),
    command(
        Topic.TEAMS,
        "decline",
        "decline 2",
        "Refuse a request, or withdraw your own",
        decline,
        ("withdraw", "refuse"),
        counterparts=("decline", "refuse"),
    ),
    command(Topic.TEAMS, "tell", "tell TEXT", "Write to everyone on your side, on any platform", tell),
)
