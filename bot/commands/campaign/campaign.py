"""The `campaign` command, and the everyday words that stand for it in a campaign's channels."""

import asyncio
from collections.abc import Iterable, Iterator

from bot.commands.campaign import new, teams
from bot.commands.campaign.posts import Topic
from bot.lines import Action
from bot.messages import Bold, Code, Span, paragraphs
from bot.referee.call import Call
from bot.referee.campaign_words import names_a_campaign, unknown
from bot.referee.register import Command
from bot.referee.syntax import first_word
from engine.campaign.opening import ONLY_THE_DEAD
from engine.campaign.secrets import seen_by
from engine.campaign.theaters import POWERS, SEASONS, SIDES, THEATERS, title

_NAMING_COUNTERS = ("transfer", "redirect", "hold", "lose", "reduce", "restore", "remove", "base", "fly")
_INTRODUCTION = (
    "A campaign joins several games of the series into one war, played by teams (Supplement 4). I referee Iran in"
    f" full. Korea, Taiwan, Poland, Vietnam and India-Pakistan are companions: for them {new.KEPT}"
)


def _about(call: Call, topic: str) -> list[Command]:
    return [each for word, each in call.services.commands.campaign.items() if (word, topic) == (each.name, each.topic)]


def _help(call: Call, topic: str) -> None:
    known = call.services.commands.campaign
    if verbs := _about(call, topic) or ([known[topic]] if topic in known else []):
        lines: list[list[Span]] = [[Code(f"campaign {verb.usage}"), f": {verb.summary}"] for verb in verbs]
        call.say(*paragraphs(*lines, ["Add ", Code("in korea"), " where the channel does not tell me the theater."]))
        return
    opening: list[Span] = ["Open one with ", Code("campaign new iran korea"), ", one companion alone with "]
    opening += [Code("new poland"), ", or the printed scenario with ", Code("new only-the-dead"), "."]
    groups: list[list[Span]] = [
        [Bold(f"{name.title()}: "), ", ".join(each.name for each in _about(call, name))] for name in Topic
    ]
    buttons = (Action.CAMPAIGN_HELP.button(name.title(), name) for name in Topic)
    call.say(*paragraphs([_INTRODUCTION], [] if call.found_campaign else opening, *groups), buttons=buttons)


async def campaign(call: Call, text: str) -> None:
    word, rest = first_word(text)
    found, known = call.found_campaign, call.services.commands.campaign
    opens = word == "new" or names_a_campaign(text, iran=True)
    if opens and (word == "new" or not (found and found.saved.active)):
        await new.new(call, rest if word == "new" else text)
        return
    if word == "help" or (found is None and not word):
        _help(call, first_word(rest)[0])
        return
    if (command := known.get("status" if opens else word or "status")) is None:
        raise unknown(word, "something that a campaign does", ("new", "help", *(each.name for each in known.values())))
    call.campaign.addressed = True
    await asyncio.to_thread(call.campaign.read_iran)
    await call.run(command.run, rest)
    if command.routine:
        teams.keep_seat(call.campaign)


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    campaign = call.found_campaign
    if not words:
        yield "Open a campaign", "new"
        yield from (
            (verb.summary, word)
            for word, verb in call.services.commands.campaign.items()
            if word == verb.name and campaign
        )
    elif words[0] == "new":
        yield from ((title(theater), theater) for theater in THEATERS if theater not in words)
        if len(words) == 1:
            yield "Only the Dead", ONLY_THE_DEAD
    elif campaign and (words[-1] in ("to", "in", "from") or words in (["join"], ["link"], ["roster"])):
        yield from ((title(theater), theater) for theater in campaign.war.fronts)
    elif campaign and words[0] in _NAMING_COUNTERS:
        if len(words) > 1 and words[0] in ("transfer", "redirect"):
            yield "to", "to"
        for side in dict.fromkeys(each.side for each in campaign.posts_of(call.request.user)):
            own = (each for each in seen_by(campaign.war.campaign, side).forces.values() if each.side == side)
            coming = words[0] in ("redirect", "hold")
            yield from ((f"{e.id} ({title(e.theater)})", e.id) for e in own if (e.due is not None) == coming)
    else:
        choices: dict[str, Iterable[str]] = {
            "season": SEASONS,
            "intervene": POWERS,
            "help": list(Topic),
            "join": SIDES,
            "score": SIDES,
        }
        yield from ((word, word.lower()) for word in choices.get(words[0], ()) if len(words) == 1 or words[0] == "join")


COMMANDS = (
    Command(
        "campaign",
        "campaign [WHAT]",
        "Several theaters as one war, or the books for another game of the series",
        campaign,
        details="'campaign help' lists all that it does.",
        subcommands=("new", "help"),
        suggest=_suggest,
        rank=200,
    ),
)
