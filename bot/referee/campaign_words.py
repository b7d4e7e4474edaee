"""Which of a request's commands are for its campaign, though they do not begin with `campaign`."""

from dataclasses import replace

from bot.games.campaign import OpenCampaign
from bot.games.match import Match
from bot.lines import Line
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.referee.words import THEATER_WORDS, Words
from bot.refusals import Refused
from engine.campaign.opening import ONLY_THE_DEAD
from engine.campaign.theaters import IRAN


def as_campaign(call: Call, line: Line) -> Line:
    """In a companion's channel `status` is the campaign's. In Iran's, only what its own game can't do alone is."""
    campaign, word = call.found_campaign, line.word
    meant = replace(line, word="campaign", rest=line.text)
    if word == "new":
        if campaign:
            _require_channel_free(campaign)
        several = len(set(Words(line.rest).left) & THEATER_WORDS.keys()) > 1
        return meant if names_a_campaign(line.rest, iran=several) else line
    if campaign is None or word == "campaign":
        return line
    if isinstance(call.found, Match):
        if word in ("start", "begin") and campaign.war.campaign.stage != "lobby" and not call.found.saved.state:
            return replace(meant, rest="ready iran")
        return meant if _is_beyond_iran(call, line) else line
    action, rest = first_word(line.rest)
    if word == "manage" and action in ("close", "replace"):
        return replace(meant, rest=f"{'close' if action == 'close' else 'dismiss'} {rest}")
    if word in ("", "order", "hint", "seat", "seats"):
        return replace(meant, rest="keep" if action == "keep" else "status")
    return meant if word in call.services.commands.campaign or (word == "help" and not line.rest) else line


def campaign_command(call: Call, line: Line) -> Command | None:
    known = call.services.commands.campaign
    if line.word == "campaign":
        return known.get(first_word(line.rest)[0])
    return known.get(line.word) if call.found_campaign and not isinstance(call.found, Match) else None


def names_a_campaign(text: str, iran: bool = False) -> bool:
    first = next(iter(Words(text).left), "")
    return first == ONLY_THE_DEAD or (first in THEATER_WORDS and (iran or THEATER_WORDS[first] != IRAN))


def _is_beyond_iran(call: Call, line: Line) -> bool:
    campaign, match, word = call.campaign, call.match, line.word
    if (command := call.services.commands.campaign.get(word)) is None:
        return False
    if word not in command.counterparts:
        return True
    if word in ("join", "link") and {THEATER_WORDS.get(each) for each in Words(line.rest).left[:2]} - {None, IRAN}:
        return True
    shared = len(campaign.theaters_in(call.request.channel)) > 1
    if not match.saved.state and (word in ("start", "begin", "cancel") or (word == "join" and shared)):
        return True
    member = bool(campaign.posts_of(call.request.user))
    if command.name in ("approve", "decline") and not match.details.proposals.open:
        return member
    # A companion's player is speaking of their own theater.
    return shared and member and not match.saved.sides_of(call.request.user)


def _require_channel_free(campaign: OpenCampaign) -> None:
    """Iran may be over while a companion that shares its channel goes on."""
    here = campaign.theaters_in(campaign.request.channel) if campaign.saved.active else []
    if any(theater != IRAN or not campaign.war.fronts[IRAN].verdict for theater in here):
        raise Refused("illegal", f"Campaign {campaign.code} is in this channel. Use another channel or a thread.")
