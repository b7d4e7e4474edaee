"""Opening a request's campaign, and all that follows from its commands: waiting transfers, news and prompts."""

import asyncio
from dataclasses import replace

from bot.games.campaign import OpenCampaign
from bot.games.delegation import go_on
from bot.games.match import Match
from bot.games.roster import note_seen
from bot.messages import Code, Request
from bot.notify.campaign import tell_campaign
from bot.referee import consent
from bot.referee.call import Call, Services
from bot.referee.finding import open_match
from bot.referee.iran_theater import keep_in_step
from bot.refusals import Refused
from bot.storage import campaigns
from bot.storage.arrangements import Wait
from bot.storage.entries import PUBLIC
from engine.campaign import opening
from engine.campaign.theaters import enemy
from engine.core.errors import Refusal

# Enough for every turn of a game that both sides pass.
_MOST_ROUNDS = 40


async def open_campaign(services: Services, code: str, request: Request) -> OpenCampaign:
    match = await open_match(services, code)
    assert match.details.campaign
    iran = match.details.campaign.iran
    campaign = OpenCampaign(match, await open_match(services, iran) if iran else None, request, services.clock())
    _pass_on_requests(campaign)
    return campaign


async def settle(call: Call, campaign: OpenCampaign) -> None:
    if campaign.saved.active and (iran := campaign.iran) and iran.changed:
        await _catch_up(call, campaign, iran)
        if iran.saved.stage == "over" and iran.entries:
            iran.details.umpiring.floor = iran.details.counts[PUBLIC] + 1
    _keep_house(campaign)
    campaign.note_position()
    tell_campaign(campaign, call)
    if campaign.addressed and not (call.letters or call.refusal):
        call.say("Done.")


async def _catch_up(call: Call, campaign: OpenCampaign, iran: Match) -> None:
    """Doctrine stops at the Reorganization Phase for transfers, and goes on once all of them have been tried there."""
    present = iran.saved.sides_of(call.request.user) if call.found is iran and not campaign.addressed else ()
    for _ in range(_MOST_ROUNDS):
        held = iran.held
        await asyncio.to_thread(campaign.read_iran)
        await keep_in_step(call.services, campaign)
        await _release(call)
        if not iran.held:
            return
        if held:
            await asyncio.to_thread(go_on, iran, present)
    await asyncio.to_thread(campaign.read_iran)


async def _release(call: Call) -> None:
    """Carry out the transfers that were waiting for their moment in Iran."""
    with call.addressing_campaign():
        for proposal in [each for each in consent.pending(call.match) if each.granted]:
            try:
                await consent.enact(call, proposal)
            except (Refused, Refusal) as error:
                consent.lapse(call.match, proposal, *(error if isinstance(error, Refused) else Refused.of(error)).text)


def _keep_house(campaign: OpenCampaign) -> None:
    record, saved = campaign.record, campaign.saved
    if saved.active and campaign.iran and campaign.iran.saved.stage == "cancelled":
        saved.stage = "cancelled"
        campaign.post((), f"Iran's game has been closed before it began, and campaign {campaign.code} with it.")
    # A companion that shared a channel with Iran keeps it when Iran moves away.
    left = (each for each in campaign.iran_channels if campaign.iran and each not in campaign.iran.saved.channels)
    saved.channels += [each for each in left if each in record.venues.values() and each not in saved.channels]
    playing = {(each.side, each.user) for each in campaign.members}
    campaign.note_seats()
    for side, user in sorted(playing, key=repr) if campaign.war.campaign.stage != "lobby" else ():
        note_seen(saved, side, [user])
    companions = {(each.side, each.user) for each in record.members}
    seating = saved.details.seating
    seating.vacancies = [each for each in seating.vacancies if (each.side, each.user) in companions]
    _pass_on_requests(campaign)
    consent.lapse_unanswerable(campaign.match)
    _note_waits(campaign)


def _pass_on_requests(campaign: OpenCampaign) -> None:
    """A request whose post has changed hands is put to the new holder, and one that nobody could answer lapses."""
    match = campaign.match
    for proposal in list(match.details.proposals.open):
        if not match.saved.sides_of(proposal.by.user) and not proposal.terms.get("command", "").startswith("join"):
            consent.lapse(match, proposal, "You have left the campaign.")
        elif proposal.needs and (need := proposal.needs[0]).role and not proposal.granted:
            holder = campaign.holder(need.role, need.side)
            if holder is None or holder.user == proposal.by.user:
                consent.lapse(match, proposal, "Nobody else is left to answer it, so give the command again.")
            elif holder.user != need.user:
                proposal.needs = [replace(need, user=holder.user)]
                consent.put(match, proposal)


def _note_waits(campaign: OpenCampaign) -> None:
    """A side keeps the campaign waiting while it has to choose the season, or its enemy has finished a turn."""
    war, pace, now = campaign.war, campaign.saved.details.pace, campaign.now
    fronts = [front for front in war.fronts.values() if not front.verdict]
    waiting = {enemy(side) for front in fronts for side in front.ready if enemy(side) not in front.ready}
    if war.campaign.stage == "season" and (chooser := campaign.holder(opening.chooser(war))):
        waiting.add(chooser.side)
    pace.waits = {side: pace.waits.get(side) or Wait(now, now) for side in sorted(waiting)}


def no_game(code: str) -> Refused:
    """Return what a command of Iran's is told in a companion's channel."""
    text = f"This is a companion theater of campaign {code}, played on your own table. "
    return Refused("illegal", text, Code("campaign help"), " lists what I keep for it.")


async def open_call(services: Services, request: Request, found: str | Refused, campaign: str | None) -> Call:
    if campaign is None:
        match = await open_match(services, found) if isinstance(found, str) else found
        return Call(services, request, match)
    opened = await open_campaign(services, campaign, request)
    return Call(services, request, opened.iran if opened.iran and found != campaign else no_game(campaign), opened)


async def campaign_holding(services: Services, found: str | Refused) -> str | None:
    async with services.database.reading() as db:
        return await campaigns.holding(db, found) if isinstance(found, str) else None
