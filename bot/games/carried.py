"""A game that a migration has carried over to new rules is told so once, and goes on from where it stands."""

from bot.games.campaign import OpenCampaign
from bot.games.delegation import delegate
from bot.games.match import Match
from bot.messages import Message, paragraphs
from bot.storage.entries import PUBLIC
from bot.storage.letters import Letter
from bot.text.core import new_rules
from engine.campaign.theaters import IRAN
from engine.core.choices import next_choices
from engine.core.events import CarriedOver
from engine.core.game import Game
from engine.core.state import Decision
from engine.core.tagged import dump


def carry_on(match: Match) -> None:
    """Tell the game's channels, and get past any decision that the new rules leave with no answer."""
    event = _news(match, begun=bool(match.saved.state))
    match.enter(PUBLIC, match.details.turn, dump(event))
    moved_on = False
    while match.saved.stage == "playing" and _unanswerable(match.game):
        match.overrule(lambda game: game.act(lambda: _drop_unanswerable(game)))
        moved_on = True
    if moved_on:
        delegate(match)


def tell_companions(campaign: OpenCampaign) -> None:
    """Tell the campaign's channels, but not those that its game of Iran tells."""
    text = paragraphs(*new_rules(_news(campaign.match, begun=True)))
    told = campaign.channels(IRAN) if campaign.iran and campaign.iran.saved.active else []
    for channel in (channel for channel in campaign.channels() if channel not in told):
        campaign.show(channel, Letter(Message(text)))


def _news(match: Match, begun: bool) -> CarriedOver:
    """Return the news, which is then no longer due."""
    lost = match.details.carried or ()
    match.details.carried = None
    match.changed = True
    return CarriedOver(begun, lost)


def _unanswerable(game: Game) -> list[Decision]:
    return [each for each in game.decisions if next(next_choices(game.view(each.side)), None) is None]


def _drop_unanswerable(game: Game) -> None:
    for decision in _unanswerable(game):
        game.close(decision)
