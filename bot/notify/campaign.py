"""What a campaign's channels and players are told after a request."""

from collections.abc import Iterator
from dataclasses import replace

from bot.games.campaign import NEWS, OpenCampaign
from bot.lines import Action
from bot.messages import Button, Channel, Code, Message, Span, User, paragraphs
from bot.notify.answer import Answer
from bot.notify.routing import localised
from bot.storage.entries import PUBLIC
from bot.storage.letters import Addressed, Letter, Scene
from bot.text import side_title
from engine.campaign import opening
from engine.campaign.opening import TRUMP_PRICE
from engine.campaign.secrets import save_campaign, seen_by
from engine.campaign.state import Campaign
from engine.campaign.theaters import IRAN, SEASONS, SIDES, enemy, title
from engine.campaign.war import News


def picture(campaign: OpenCampaign) -> Scene:
    """Return the campaign as the public sees it, whoever asks."""
    seen = seen_by(campaign.war.campaign, None)
    moving = {id: force for id, force in seen.forces.items() if force.origin and force.due is not None}
    return Scene(campaign.saved.bundle, save_campaign(replace(seen, forces=moving)), None, campaign=campaign.code)


def season_buttons(campaign: OpenCampaign) -> list[Button]:
    state = campaign.war.campaign
    labels = {season: f"{'Keep' if season == state.season else 'Trump:'} {season}" for season in SEASONS}
    line = Action.CAMPAIGN_SEASON.line(game=campaign.code)
    return [line.button(labels[each] if state.season else each.title(), each, len(state.choosers)) for each in SEASONS]


def ready_button(campaign: OpenCampaign, theater: str) -> Button:
    turn = campaign.war.fronts[theater].turn
    label = f"{title(theater)}: {f'end turn {turn}' if turn else 'ready'}"
    return Action.CAMPAIGN_READY.button(label, theater, turn, game=campaign.code)


def tell_campaign(campaign: OpenCampaign, answer: Answer) -> None:
    """Address all that the request has brought about. What is posted for the whole campaign goes to every channel."""
    match = campaign.match
    posts = [item for item in match.news if isinstance(item, Letter)]
    match.mail += (Addressed(channel, post) for post in posts for channel in campaign.channels())
    _spread(campaign, answer)
    _prompt(campaign, answer)
    match.mail = [replace(each, letter=localised(each.letter, each.to)) for each in match.mail]


def _spread(campaign: OpenCampaign, answer: Answer) -> None:
    """Each channel gets one post. The caller is told whatever their own channel is not."""
    news, caller, before = campaign.war.news, answer.request.user, campaign.opened
    posts: dict[Channel, list[News]] = {}
    for item in news:
        event = {"tag": NEWS, "text": item.text, "theaters": list(item.theaters)}
        campaign.match.enter(item.side or PUBLIC, campaign.saved.details.turn, event)
        for channel in () if item.side else campaign.channels(*item.theaters):
            if item not in campaign.told or channel not in campaign.channels(IRAN):
                posts.setdefault(channel, []).append(item)
    moved_on = [at for at, front in campaign.war.fronts.items() if _has_moved_on(before, campaign.war.campaign, at)]
    for channel, items in posts.items():
        here = [at for at in campaign.theaters_in(channel) if at in moved_on]
        buttons = [button for at in here for button in _public_buttons(campaign, at)]
        message = Message(("\n".join(item.text for item in items),), tuple(buttons))
        campaign.show(channel, Letter(message, picture(campaign) if here and len(campaign.war.fronts) > 1 else None))
    for side in SIDES:
        secrets = "\n".join(item.text for item in news if item.side == side)
        for member in campaign.team(side) if secrets else ():
            if member.user != caller:
                campaign.write_to(member.user, f"For your side alone.\n{secrets}")
    sides = {each.side for each in campaign.posts_of(caller)}
    here = campaign.theaters_in(answer.request.channel)
    unseen = (
        item for item in news if (item.side in sides if item.side else not set(here) & set(item.theaters or here))
    )
    if sides and (text := "\n".join(item.text for item in unseen)):
        answer.say(text)
    if campaign.saved.stage == "over" and campaign.was_active:
        seeds = ", then ".join((campaign.saved.details.seed, *campaign.saved.details.later_seeds))
        campaign.post((), f"Campaign {campaign.code} is over. Its seed: {seeds}")


def _has_moved_on(before: Campaign, after: Campaign, theater: str) -> bool:
    old = before.fronts[theater]
    new = after.fronts[theater]
    return (
        before.stage != after.stage != "season"
        or (old.verdict != new.verdict)
        or (theater != IRAN and old.turn != new.turn)
    )


def _public_buttons(campaign: OpenCampaign, theater: str) -> Iterator[Button]:
    front = campaign.war.fronts[theater]
    if not front.verdict and not (theater == IRAN and front.open):
        yield Action.CAMPAIGN_READY.button(ready_button(campaign, theater).label, theater, front.turn)
    if theater != IRAN and not front.verdict:
        action = Action.CAMPAIGN_ROLL if front.turn else Action.CAMPAIGN_CHECKLIST
        yield action.button(f"{title(theater)}: {action.split()[-1]}", "in", theater)


def _prompt(campaign: OpenCampaign, answer: Answer) -> None:
    """Prompt whoever the campaign has just come to wait for."""
    war, state, before = campaign.war, campaign.war.campaign, campaign.opened

    def tell(user: User, *text: Span, buttons: list[Button]) -> None:
        if user == answer.request.user:
            answer.say(*text, buttons=buttons)
        else:
            campaign.write_to(user, *text, buttons=buttons)

    if state.stage == "season" and state.choosers != before.choosers and campaign.saved.active:
        role = opening.chooser(war)
        trump = f"The season is {state.season}, unless you trump it for {war.const(TRUMP_PRICE)} VP (SS4 2.2.1)."
        if holder := campaign.holder(role):
            tell(
                holder.user,
                trump if state.season else "Choose the season for the war.",
                buttons=season_buttons(campaign),
            )
            campaign.post(
                (), f"Waiting for {holder.name} to {'keep or trump' if state.season else 'choose'} the season."
            )
    for theater, front in war.fronts.items():
        if before.stage != state.stage == "war" and not (theater == IRAN and front.open):
            commanders = {each.user: side for side in SIDES if (each := campaign.commander(theater, side))}
            for user, side in commanders.items():
                tell(user, *_first_steps(theater, side), buttons=[ready_button(campaign, theater)])
        for side in set(front.ready) - set(before.fronts[theater].ready):
            if commander := campaign.commander(theater, enemy(side)):
                done = f"has finished turn {front.turn}" if front.turn else "is ready"
                news = f"In {title(theater)} the other side {done}."
                tell(commander.user, news, buttons=[ready_button(campaign, theater)])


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


def join_buttons(campaign: OpenCampaign, theaters: list[str]) -> list[Button]:
    """Return a button for each free side. They go by the channel, so that anyone there can press them."""
    free = ((theater, side) for theater in theaters for side in SIDES if not campaign.commander(theater, side))
    return [
        Action.CAMPAIGN_JOIN.button(f"{title(theater)}: {side_title(side)}", theater, side) for theater, side in free
    ]
