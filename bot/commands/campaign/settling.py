"""Opening a request's campaign, and all that follows from its commands: waiting transfers, news and prompts."""

import asyncio
from collections.abc import Iterator

from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Services
from bot.commands.campaign.asking import answers, worded
from bot.commands.campaign.command import carry_out
from bot.commands.campaign.exchange import keep_in_step
from bot.commands.campaign.showing import picture, ready_button, season_buttons
from bot.commands.campaign.sitting import Sitting
from bot.commands.campaign.staff import require_loyal
from bot.commands.finding import open_match
from bot.commands.refusals import Refused
from bot.commands.seats.leaving import note_seen
from bot.messages import Button, Channel, Code, Message, Request, Span, User
from bot.record.entries import PUBLIC
from bot.storage import StorageError, games, outbox
from bot.storage.arrangements import Wait
from bot.storage.letters import Letter
from engine.campaign import opening
from engine.campaign.state import Campaign
from engine.campaign.theaters import IRAN, SIDES, enemy, title
from engine.campaign.war import News
from engine.core.errors import Refusal


async def open_sitting(services: Services, code: str, request: Request) -> Sitting:
    async with services.database.reading() as db:
        saved, missed = await games.load(db, code), await outbox.held(db, code, request.user)
    if saved is None or saved.details.campaign is None:
        raise StorageError(f"Campaign {code} has gone from the database.")
    iran = saved.details.campaign.iran
    match = await open_match(services, iran) if iran else None
    sitting = Sitting(request, saved, await services.editions.pinned(saved.bundle), match, services.clock())
    sitting.missed = missed
    return sitting


async def settle(call: Call, sitting: Sitting) -> None:
    """Raises a refusal, so that nothing is saved, if a seat in Iran has gone to one of the other side."""
    seated = {(seat.side, seat.user) for seat in sitting.saved.seats}
    for member in sitting.members:
        if (member.side, member.user) not in seated:
            require_loyal(sitting, member)
    if sitting.saved.active and (match := sitting.match) and match.changed:
        await asyncio.to_thread(sitting.read_iran)
        await keep_in_step(call.services, sitting)
        await _release(call, sitting)
        if match.saved.stage == "over" and match.entries:
            match.details.umpiring.floor = match.details.counts[PUBLIC] + 1
    _keep_house(sitting)
    before = sitting.opened
    sitting.note_position()
    _spread(call, sitting, before)
    _prompt(call, sitting, before)
    if sitting.addressed and not (call.letters or call.refusal):
        call.say("Done.")
    call.letters[:0] = sitting.missed.values()


async def _release(call: Call, sitting: Sitting) -> None:
    """Transfers that were waiting for a movement segment in Iran."""
    for petition in [each for each in sitting.record.petitions if each.approved]:
        try:
            await carry_out(call, sitting, petition)
        except (Refused, Refusal) as error:
            sitting.record.petitions.remove(petition)
            why = error.text if isinstance(error, Refused) else (str(error),)
            sitting.write_to(
                petition.by.user, f"Request {petition.number}, ", Code(petition.command), ", has lapsed. ", *why
            )


def _keep_house(sitting: Sitting) -> None:
    record, saved = sitting.record, sitting.saved
    if saved.active and sitting.match and sitting.match.saved.stage == "cancelled":
        saved.stage = "cancelled"
        sitting.post((), f"Iran's game has been closed before it began, and campaign {sitting.code} with it.")
    # A companion that shared a channel with Iran keeps it when Iran moves away.
    left = (each for each in sitting.iran_channels if sitting.match and each not in sitting.match.saved.channels)
    saved.channels += [each for each in left if each in record.venues.values() and each not in saved.channels]
    playing = {(each.side, each.user) for each in sitting.members}
    record.petitions = [
        each for each in record.petitions if (each.by.side, each.by.user) in playing or each.command.startswith("join")
    ]
    for side, user in sorted(playing, key=repr) if sitting.war.campaign.stage != "lobby" else ():
        note_seen(saved, side, [user])
    companions = {(each.side, each.user) for each in record.members}
    seating = saved.details.seating
    seating.vacancies = [each for each in seating.vacancies if (each.side, each.user) in companions]
    _pass_on_requests(sitting)
    _note_waits(sitting)


def _pass_on_requests(sitting: Sitting) -> None:
    """A request whose post has changed hands is put to the new holder, and one that nobody could answer lapses."""
    for petition in [each for each in sitting.record.petitions if not each.approved]:
        holder = sitting.holder(petition.role, petition.by.side)
        if holder is None:
            sitting.record.petitions.remove(petition)
            lapsed = " has lapsed, since nobody is left to answer it."
            sitting.write_to(petition.by.user, f"Request {petition.number}, ", Code(petition.command), f",{lapsed}")
        elif petition.asked != holder.user:
            petition.asked = holder.user
            sitting.write_to(holder.user, *worded(petition), buttons=answers(sitting, petition))


def _note_waits(sitting: Sitting) -> None:
    """A side keeps the campaign waiting while it has to choose the season, or its enemy has finished a turn."""
    war, pace, now = sitting.war, sitting.saved.details.pace, sitting.now
    fronts = [front for front in war.fronts.values() if not front.verdict]
    waiting = {enemy(side) for front in fronts for side in front.ready if enemy(side) not in front.ready}
    if war.campaign.stage == "season" and (chooser := sitting.holder(opening.chooser(war))):
        waiting.add(chooser.side)
    pace.waits = {side: pace.waits.get(side) or Wait(now, now) for side in sorted(waiting)}
    for side in waiting & {each.side for each in sitting.posts_of(sitting.request.user) if war.news}:
        pace.waits[side].acted = now


def _spread(call: Call, sitting: Sitting, before: Campaign) -> None:
    """Each channel gets one post. The caller is told whatever their own channel is not."""
    news, caller = sitting.war.news, call.request.user
    posts: dict[Channel, list[News]] = {}
    for item in news:
        sitting.enter(item)
        for channel in () if item.side else sitting.channels(*item.theaters):
            if item not in sitting.told or channel not in sitting.channels(IRAN):
                posts.setdefault(channel, []).append(item)
    moved_on = [at for at, front in sitting.war.fronts.items() if _has_moved_on(before, sitting.war.campaign, at)]
    for channel, items in posts.items():
        here = [at for at in sitting.theaters_in(channel) if at in moved_on]
        buttons = [button for at in here for button in _public_buttons(sitting, at)]
        message = Message(("\n".join(item.text for item in items),), tuple(buttons))
        sitting.show(channel, Letter(message, picture(sitting) if here and len(sitting.war.fronts) > 1 else None))
    for side in SIDES:
        secrets = "\n".join(item.text for item in news if item.side == side)
        for member in sitting.team(side) if secrets else ():
            if member.user != caller:
                sitting.write_to(member.user, f"For your side alone.\n{secrets}")
    sides, here = {each.side for each in sitting.posts_of(caller)}, sitting.theaters_in(call.request.channel)
    unseen = (
        item for item in news if (item.side in sides if item.side else not set(here) & set(item.theaters or here))
    )
    if text := "\n".join(item.text for item in unseen) * bool(sides):
        call.say(text)
    if sitting.saved.stage == "over" and sitting.was_active:
        seeds = ", then ".join((sitting.saved.details.seed, *sitting.saved.details.later_seeds))
        sitting.post((), f"Campaign {sitting.code} is over. Its seed: {seeds}")


def _has_moved_on(before: Campaign, after: Campaign, theater: str) -> bool:
    old, new = before.fronts[theater], after.fronts[theater]
    return (
        before.stage != after.stage != "season"
        or (old.verdict != new.verdict)
        or (theater != IRAN and old.turn != new.turn)
    )


def _public_buttons(sitting: Sitting, theater: str) -> Iterator[Button]:
    front = sitting.war.fronts[theater]
    if not front.verdict and not (theater == IRAN and front.open):
        yield Button(ready_button(sitting, theater).label, f"campaign ready {theater} {front.turn}")
    if theater != IRAN and not front.verdict:
        verb = "roll" if front.turn else "checklist"
        yield Button(f"{title(theater)}: {verb}", f"campaign {verb} in {theater}")


def _prompt(call: Call, sitting: Sitting, before: Campaign) -> None:
    """Whoever the campaign has just come to wait for."""
    war, campaign = sitting.war, sitting.war.campaign

    def tell(user: User, *text: Span, buttons: list[Button]) -> None:
        if user == call.request.user:
            call.say(*text, buttons=buttons)
        else:
            sitting.write_to(user, *text, buttons=buttons)

    if campaign.stage == "season" and campaign.choosers != before.choosers and sitting.saved.active:
        role = opening.chooser(war)
        trump = f"The season is {campaign.season}, unless you trump it for {war.const('trump-price')} VP (SS4 2.2.1)."
        if holder := sitting.holder(role):
            tell(
                holder.user,
                trump if campaign.season else "Choose the season for the war.",
                buttons=season_buttons(sitting),
            )
            sitting.post(
                (), f"Waiting for {holder.name} to {'keep or trump' if campaign.season else 'choose'} the season."
            )
    for theater, front in war.fronts.items():
        if before.stage != campaign.stage == "war" and not (theater == IRAN and front.open):
            commanders = {each.user: side for side in SIDES if (each := sitting.commander(theater, side))}
            for user, side in commanders.items():
                tell(user, *_first_steps(theater, side), buttons=[ready_button(sitting, theater)])
        for side in set(front.ready) - set(before.fronts[theater].ready):
            if commander := sitting.commander(theater, enemy(side)):
                state = f"has finished turn {front.turn}" if front.turn else "is ready"
                news = f"In {title(theater)} the other side {state}."
                tell(commander.user, news, buttons=[ready_button(sitting, theater)])


def _first_steps(theater: str, side: str) -> tuple[Span, ...]:
    ally = "UK" if side == SIDES[0] else "RU"
    if theater == IRAN:
        ask: list[Span] = ["Ask for any intervention in Iran now, like this: ", Code(f"campaign intervene {ally} 2")]
        return paragraphs(ask, ["It stays secret until both sides are ready. Then the set-up begins."])
    steps: list[Span] = [
        f"Set up {title(theater)} on your table: ",
        Code("campaign checklist"),
        " has the changes, and ",
    ]
    return (*steps, Code("campaign add"), " puts counters on the roster. Turn 1 begins when both sides are ready.")
