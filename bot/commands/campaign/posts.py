"""A campaign command: who gives it, for which theater and side, and whose word it needs (SS4 2.0, 2.1)."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.lines import Action, Line
from bot.messages import Button, Code
from bot.referee import consent
from bot.referee.call import Call
from bot.referee.campaign_words import Words
from bot.referee.consent import Terms
from bot.referee.iran_theater import keep_in_step
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.storage.arrangements import Need, Proposal
from bot.storage.campaigns import Member
from bot.text import side_title
from engine.campaign.opening import role_title
from engine.campaign.submarines import upkeep
from engine.campaign.theaters import title
from engine.campaign.war import NotYet, War
from engine.core.errors import listed

MOST_REQUESTS = 40


class Topic(StrEnum):
    """These are the headings of `campaign help`, in their order."""

    OPENING = auto()
    TEAMS = auto()
    TURNS = auto()
    ROSTERS = auto()
    TRANSFERS = auto()
    SUBMARINES = auto()
    REPORTS = auto()


@dataclass(frozen=True)
class _Request(Terms):
    kind = "request"
    command: str
    side: str
    # It keeps apart the same request from two people.
    who: str = ""


def command(
    topic: Topic,
    name: str,
    usage: str,
    summary: str,
    handler: Callable[[Call, Words], Awaitable[None] | None],
    synonyms: tuple[str, ...] = (),
    looks: bool = False,
    counterparts: tuple[str, ...] = (),
) -> Command:
    """Declare what may follow `campaign`. One that only `looks` works on a campaign that is over."""

    async def run(call: Call, text: str) -> None:
        campaign = call.campaign
        if not campaign.saved.active and not looks:
            raise Refused("illegal", f"Campaign {campaign.code} is over.")
        campaign.note_seats()
        with call.addressing_campaign():
            await call.run(handler, Words.of_command(name, text))
        campaign.note_seats()
        if not looks:
            upkeep.deal(campaign.war)
            await keep_in_step(call.services, campaign)

    return Command(
        name,
        usage,
        summary,
        run,
        synonyms=synonyms,
        routine=not looks,
        of_campaign=True,
        counterparts=counterparts,
        topic=topic,
    )


def addressed(call: Call, line: Line) -> Line:
    """A code opens a campaign only to its members, so anyone else's button goes by the channel."""
    if not call.campaign.posts_of(call.request.user):
        return line
    return replace(line, game=call.campaign.code, side=line.side or call.line.side)


def button(call: Call, label: str, action: Action, *words: str | int) -> Button:
    return addressed(call, action.line(*words)).button(label)


def named_buttons(call: Call, *actions: Action) -> list[Button]:
    return [button(call, action.split()[-1].title(), action) for action in actions]


def posts(call: Call) -> list[Member]:
    """Return the caller's posts, on the side that `as` names."""
    sides = call.sides()
    return [each for each in call.campaign.posts_of(call.request.user) if each.side in sides]


def require_side(call: Call, side: str) -> None:
    if side not in call.player_sides():
        raise Refused("forbidden", f"That is for the {side_title(side)} side.")


def which_theater(call: Call, words: Words, unlike: str = "") -> str:
    """Return the one that is named, else the one of this channel, else the caller's own."""
    war = call.war
    if words.theater:
        war.front(words.theater)
        return words.theater
    here = call.campaign.theaters_in(call.request.channel)
    own = {each.theater for each in posts(call)}
    candidates = [theater for theater in here or war.fronts if theater != unlike] or list(war.fronts)
    if len(found := [theater for theater in candidates if theater in own] or candidates) > 1:
        buttons = (button(call, title(theater), Action.CAMPAIGN, words.command, "in", theater) for theater in found)
        question = f"In which theater: {listed(map(title, found))}? Add "
        raise Refused("ambiguous", question, Code(f"in {found[0]}"), ", for example.", buttons=buttons)
    words.theater = found[0]
    return found[0]


def sides_in(call: Call, theater: str) -> list[str]:
    call.player_sides()
    if sides := [each.side for each in posts(call) if each.theater == theater]:
        return sides
    raise Refused("forbidden", f"That is for the players in {title(theater)}.")


def own_theater(call: Call, words: Words, unlike: str = "") -> str:
    theater = which_theater(call, words, unlike)
    sides_in(call, theater)
    return theater


def with_the_word_of(
    call: Call, words: Words, role: str, side: str, theaters: Iterable[str], change: Callable[[War], None]
) -> Awaitable[None] | None:
    """Make the change at once for whoever holds the role. A commander in one of those theaters has to ask them."""
    campaign = call.campaign
    if call.granted:
        campaign.act(change)
        return None
    require_side(call, side)
    holder = campaign.holder(role, side)
    ends = [theater for theater in theaters if theater]
    assert holder
    commanding = [each for each in posts(call) if each == campaign.commander(each.theater, side)]
    if holder.user != call.request.user and not any(each.theater in ends for each in commanding):
        others = f", or the commander in {listed(map(title, dict.fromkeys(ends)))}" if ends else ""
        raise Refused("forbidden", f"That is for {role_title(role)}, {holder.name}{others}.")
    trial = campaign.war.copy()
    try:
        change(trial)
    except NotYet as waiting:
        return ask(call, words.command, role, side, str(waiting))
    if holder.user != call.request.user:
        return ask(call, words.command, role, side, " ".join(n.text for n in trial.news[len(campaign.war.news) :]))
    campaign.war = trial
    return None


async def ask(call: Call, text: str, role: str, side: str, effect: str) -> None:
    """Put a command to whoever holds that role."""
    holder = call.campaign.holder(role, side)
    assert holder
    terms = _Request(text, side, repr(call.request.user))
    what = f"asks for '{text}' ({effect.rstrip('.')})"
    await consent.propose(call, terms, what, [Need(side, holder.user, role)], private=True, most=MOST_REQUESTS)


@consent.enacts(_Request)
async def _granted(call: Call, proposal: Proposal) -> None:
    """It is given again in its sender's name, since the war may have moved on. They are not there to be answered."""
    campaign = call.campaign
    request = replace(call.request, user=proposal.by.user, name=proposal.by.name, channel=None, manager=False)
    sender = Call(call.services, request, campaign.match, campaign)
    terms = _Request.of(proposal)
    side = terms.side if terms.side in campaign.saved.sides_of(request.user) else ""
    sender.line = Line(*first_word(terms.command), side=side)
    sender.granted = True
    try:
        await sender.run(call.services.commands.campaign[sender.line.word].run, sender.line.rest)
    except NotYet as waiting:
        consent.keep_open(campaign.match, proposal)
        if not proposal.granted:
            proposal.granted = True
            call.say(
                f"{waiting} I will see to it.",
                buttons=[button(call, "Call it off", Action.CAMPAIGN_DECLINE, proposal.number)],
            )
