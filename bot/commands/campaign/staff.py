"""Who plays where, who leads each nation, and the requests that pass between them (SS4 2.0, 2.1)."""

from bot.commands import lobby
from bot.commands.campaign.asking import Ask, Verb, answers, worded
from bot.commands.campaign.sitting import Sitting, seat_of
from bot.commands.campaign.words import NATION_WORDS, SIDE_WORDS, THEATER_WORDS
from bot.commands.refusals import Refused
from bot.commands.seats import roster
from bot.commands.seats.people import find_seat
from bot.commands.seats.rights import LARGEST_TEAM
from bot.commands.seats.team_channels import note_readers
from bot.messages import MOST_BUTTONS, Button, Code, Span
from bot.storage.arrangements import Person
from bot.storage.campaigns import Member, Petition
from bot.storage.games import Seat
from bot.text import side_title
from engine.campaign.opening import led_nations, printed_leader, role_title
from engine.campaign.theaters import IRAN, NATIONS, SIDES, title


def join_buttons(sitting: Sitting, theaters: list[str]) -> list[Button]:
    """They go by the channel, so that anyone there can press them."""
    free = ((theater, side) for theater in theaters for side in SIDES if not sitting.commander(theater, side))
    return [
        Button(f"{title(theater)}: {side_title(side)}", f"campaign join {theater} {side}") for theater, side in free
    ]


def require_loyal(sitting: Sitting, member: Member) -> None:
    rights = sitting.match.rights if sitting.match else sitting.rights
    rights.require_loyal(member.side, member.user, list(map(seat_of, sitting.members)))


async def join(ask: Ask) -> None:
    sitting, request = ask.sitting, ask.call.request
    ask.named = ask.named or ask.words.one_of(THEATER_WORDS) or ""
    if (side := ask.words.one_of(SIDE_WORDS)) is None:
        buttons = join_buttons(sitting, list(ask.war.fronts))
        raise Refused("malformed", "Which side? Like this: ", Code("campaign join allied"), buttons=buttons)
    theater = ask.theater()
    ask.war.unfinished(theater)
    member = ask.petition.by if ask.petition else Member(request.user, request.name, theater, side)
    if any(each.user == member.user for each in sitting.team(side, theater)):
        raise Refused("illegal", f"You have {side_title(side)} in {title(theater)} already.")
    await note_readers(ask.call, member.user)
    require_loyal(sitting, member)
    if theater == IRAN and sitting.match:
        _join_iran(ask, member)
        return
    ask.words.drop("as")
    ask.words.end("campaign join korea allied")
    if len(sitting.team(side, theater)) >= LARGEST_TEAM:
        raise Refused("limit", f"A side has at most {LARGEST_TEAM} players in a theater.")
    guarded = sitting.commander(theater, side) or ask.war.campaign.stage != "lobby"
    if guarded and _has_to_ask(ask, member):
        return
    if gone := [each for each in sitting.team(side, theater) if sitting.is_forfeit(each)]:
        vacate(sitting, gone[:1], offer=False)
        sitting.write_to(gone[0].user, f"{member.name} has taken over your seat in {title(theater)}.")
    sitting.record.members.append(member)
    _announce_seat(ask, member)


def _has_to_ask(ask: Ask, member: Member) -> bool:
    """Put the request to whoever admits players to that side, unless they have agreed or there is nobody."""
    holder = ask.sitting.holder(member.theater, member.side)
    if holder is None or holder.user == member.user or ask.petition:
        return False
    command = f"join {member.theater} {member.side}"
    ask.file(member, member.theater, command, "They would see all of your side's secrets.")
    return True


def _join_iran(ask: Ask, member: Member) -> None:
    """Its own game keeps its seats. Only a side that has lost all its players there is filled from here."""
    sitting, match, person = ask.sitting, ask.sitting.match, Person(member.user, member.name)
    assert match
    seats = [seat for seat in match.saved.seats_of(member.side) if not seat.computer]
    if seats and all(match.rights.is_forfeit(seat, sitting.now, member.user) for seat in seats):
        if not _has_to_ask(ask, member):
            roster.substitute(match, seats[0], person)
            roster.welcome(match, member.side, member.user)
            ask.say(f"You play {side_title(member.side)} in Iran, in campaign {sitting.code}.")
        return
    if match.saved.stage != "lobby" or match.saved.seats_of(member.side):
        raise Refused(
            "forbidden", "That seat is taken. In Iran's channel, ", Code(f"seat join {member.side}"), " asks."
        )
    if len(phrase := ask.words.rest(lobby.LONGEST_PHRASE)):
        match.details.phrases = [
            *(each for each in match.details.phrases if each[0] != member.side),
            (member.side, phrase),
        ]
    roster.sit(match, member.side, person)
    _announce_seat(ask, member)


def _announce_seat(ask: Ask, member: Member) -> None:
    sitting, theater = ask.sitting, member.theater
    post = "commands" if sitting.commander(theater, member.side) == member else "joins"
    text: list[Span] = [f"{member.name} {post} the {side_title(member.side)} side in {title(theater)}."]
    buttons = join_buttons(sitting, [at for at in ask.war.fronts if sitting.channels(at) == sitting.channels(theater)])
    if ask.war.campaign.stage == "lobby" and not join_buttons(sitting, list(ask.war.fronts)):
        text += [" Every side is taken: ", Code("campaign start"), " begins."]
        buttons = [Button("Start", "campaign start")]
    sitting.post([theater], *text, buttons=buttons)
    ask.say(f"You play {side_title(member.side)} in {title(theater)}, in campaign {sitting.code}.")


def leave(ask: Ask) -> None:
    ask.named = ask.named or ask.words.one_of(THEATER_WORDS) or ""
    sitting, theater = ask.sitting, ask.own_theater()
    leaving = [each for each in ask.posts() if each.theater == theater]
    if theater == IRAN:
        raise Refused("illegal", "Iran's game keeps its own seats. In its channel, give ", Code("seat leave"), ".")
    vacate(sitting, leaving)
    ask.say(f"You have left {title(theater)}.")


def keep(ask: Ask) -> None:
    ask.sides()
    if not keep_seat(ask.sitting):
        raise Refused("illegal", "Your seat is not on offer.")
    ask.say("You keep your seat.")


def keep_seat(sitting: Sitting) -> bool:
    """End a manager's offer of the caller's seats, and return whether there was one."""
    seating, user = sitting.saved.details.seating, sitting.request.user
    if not any(each.user == user for each in seating.vacancies):
        return False
    seating.vacancies = [each for each in seating.vacancies if each.user != user]
    theaters = [each.theater for each in sitting.record.members if each.user == user]
    sitting.post(theaters, f"{sitting.request.name} is playing on, so their seat is no longer on offer.")
    return True


def vacate(sitting: Sitting, leaving: list[Member], offer: bool = True) -> None:
    record = sitting.record
    record.members = [each for each in record.members if each not in leaving]
    for member in leaving:
        news = f"{member.name} no longer plays {side_title(member.side)} in {title(member.theater)}."
        sitting.post([member.theater], news, buttons=join_buttons(sitting, [member.theater]) if offer else ())


def leader(ask: Ask) -> None:
    sitting, words = ask.sitting, ask.words
    led = led_nations(ask.war.campaign)
    nation = words.required({word: id for word, id in NATION_WORDS.items() if id in led}, "a nation that has a leader")
    side, holder = NATIONS[nation].side, sitting.holder(nation)
    ask.require_side(side)
    if theater := printed_leader(ask.war.campaign, nation):
        raise Refused("illegal", f"The commander in {title(theater)} leads {NATIONS[nation].name} (SS4 2.0).")
    if holder and holder.user != ask.user:
        raise Refused("forbidden", f"{holder.name} leads {NATIONS[nation].name}, and can hand it over.")
    commanders = {each.user: each for at in ask.war.fronts if (each := sitting.commander(at, side))}
    seats = [Seat(side, each.user, each.name) for each in commanders.values()]
    seat = find_seat(ask.call.request, seats, words.rest(), f"game {sitting.code} campaign leader {nation}")
    sitting.record.leaders[nation] = Person(seat.user, seat.name)
    sitting.post((), f"{seat.name} is now {role_title(nation)}.")
    ask.say(f"{seat.name} leads {NATIONS[nation].name}.")


def chosen(ask: Ask) -> Petition:
    """By its number, unless the caller has only one to answer."""
    sides, number = {each.side for each in ask.posts()}, ask.words.number()
    petitions = [each for each in ask.sitting.record.petitions if each.by.side in sides or each.by.user == ask.user]
    found = [each for each in petitions if each.number == number or (number is None and decides(ask, each))]
    if len(found) > 1:
        buttons = [button for each in found for button in answers(ask.sitting, each)]
        raise Refused("ambiguous", "Which request? ", Code("campaign requests"), " lists them.", buttons=buttons)
    if not found:
        raise Refused("stale", "No such request is open: it may have been answered or withdrawn.")
    return found[0]


def decides(ask: Ask, petition: Petition) -> bool:
    holder = ask.sitting.holder(petition.role, petition.by.side)
    return bool(holder and holder.user == ask.user)


def decline(ask: Ask) -> None:
    petition = chosen(ask)
    if petition.by.user != ask.user and not decides(ask, petition):
        raise Refused("forbidden", f"Request {petition.number} is not yours to answer.")
    ask.sitting.record.petitions.remove(petition)
    if petition.by.user != ask.user:
        news = f"{ask.call.request.name} has declined your request {petition.number}: "
        ask.sitting.write_to(petition.by.user, news, Code(petition.command))
    ask.say(f"Request {petition.number} is {'withdrawn' if petition.by.user == ask.user else 'declined'}.")


def requests(ask: Ask) -> None:
    sides = ask.sides()
    petitions = [each for each in ask.sitting.record.petitions if each.by.side in sides]
    if not petitions:
        ask.say("Your side has no open requests.")
    for petition in petitions[:MOST_BUTTONS]:
        holder = ask.sitting.holder(petition.role, petition.by.side)
        state = (
            "It is approved, and waits for Iran."
            if petition.approved
            else f"It is for {holder.name if holder else 'nobody yet'} to answer."
        )
        buttons = answers(ask.sitting, petition)
        mine = decides(ask, petition) and not petition.approved
        ask.say(
            *worded(petition), f" {state}", buttons=buttons if mine else buttons[1:] * (petition.by.user == ask.user)
        )


def tell(ask: Ask) -> None:
    side, text = ask.side(), ask.command.partition(" ")[2].strip()
    others = [each for each in ask.sitting.team(side) if each.user != ask.user]
    if not text or not others:
        raise Refused("malformed", "Write something for your team." if others else "Nobody else is on your side.")
    for member in others:
        ask.sitting.write_to(member.user, f"{ask.call.request.name}, to the {side_title(side)} side: {text}")
    ask.say(f"Sent to your {len(others)} teammate{'s' * (len(others) > 1)}.")


VERBS = (
    Verb("join", "join korea allied", "Take a side in a theater; the first to join commands it", join),
    Verb("leave", "leave", "Give up your place in a companion theater", leave),
    Verb("keep", "keep", "Keep a seat that a manager has opened", keep),
    Verb("leader", "leader FR ann", "Hand over a nation whose leader the rules leave open", leader),
    Verb("requests", "requests", "List your side's open requests", requests, looks=True),
    Verb("decline", "decline 3", "Refuse a request, or withdraw your own", decline, ("withdraw",)),
    Verb("tell", "tell TEXT", "Write to everyone on your side, on any platform", tell),
)
