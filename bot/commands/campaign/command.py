"""The `campaign` command, and the everyday words that stand for it in a campaign's channels."""

import asyncio
import inspect
from collections.abc import Iterator
from dataclasses import replace

from bot.commands.announcing import paragraphs
from bot.commands.call import Call, Command
from bot.commands.campaign import forces, founding, keeping, showing, staff, submarines
from bot.commands.campaign.asking import Ask, Verb
from bot.commands.campaign.exchange import keep_in_step
from bot.commands.campaign.sitting import Sitting
from bot.commands.campaign.words import THEATER_WORDS, Words, unknown
from bot.commands.match import Match
from bot.commands.refusals import Refused
from bot.commands.syntax import Line, first_word
from bot.messages import Bold, Button, Code, Span
from bot.storage.campaigns import Petition
from engine.campaign.opening import ONLY_THE_DEAD
from engine.campaign.secrets import seen_by
from engine.campaign.submarines import upkeep
from engine.campaign.theaters import IRAN, POWERS, SEASONS, SIDES, THEATERS, title
from engine.campaign.war import NotYet
from engine.notation import order_kind

_INTRODUCTION = (
    "A campaign joins several games of the series into one war, played by teams (Supplement 4). I referee Iran in"
    f" full. Korea, Taiwan, Poland, Vietnam and India-Pakistan are companions: for them {founding.KEPT}"
)


async def approve(ask: Ask) -> None:
    petition = staff.chosen(ask)
    if not staff.decides(ask, petition):
        raise Refused("forbidden", f"Request {petition.number} is not yours to answer.")
    if petition.approved:
        raise Refused("stale", f"Request {petition.number} is approved already, and waits for Iran.")
    waiting = await carry_out(ask.call, ask.sitting, petition)
    petition.approved = True
    news = f"{ask.call.request.name} has approved your request {petition.number}: "
    ask.sitting.write_to(petition.by.user, news, Code(petition.command), f"\n{waiting}" * bool(waiting))
    ask.say(f"Request {petition.number} is approved. {waiting}".strip())


async def carry_out(call: Call, sitting: Sitting, petition: Petition) -> str:
    """Returns what it still waits for. Raises a refusal if it is no longer lawful."""
    word, rest = first_word(petition.command)
    try:
        await _run(VERBS[word], Ask(call, sitting, word, rest, petition))
    except NotYet as refusal:
        return str(refusal)
    sitting.record.petitions.remove(petition)
    return ""


async def _run(verb: Verb, ask: Ask) -> None:
    if inspect.isawaitable(pending := await asyncio.to_thread(verb.run, ask)):
        await pending
    if not verb.looks:
        upkeep.deal(ask.war)
        await keep_in_step(ask.call.services, ask.sitting)


_GROUPS: dict[str, tuple[Verb, ...]] = {
    "opening": founding.VERBS,
    "teams": (*staff.VERBS, Verb("approve", "approve 3", "Grant a request", approve, ("agree", "accept"))),
    "turns": keeping.VERBS,
    "rosters": forces.ROSTER_VERBS,
    "transfers": forces.LEADERS_VERBS,
    "submarines": submarines.VERBS,
    "reports": showing.VERBS,
}
VERBS = {word: verb for verbs in _GROUPS.values() for verb in verbs for word in (verb.name, *verb.synonyms)}


def _help(call: Call, topic: str) -> None:
    if verbs := _GROUPS.get(topic) or ((VERBS[topic],) if topic in VERBS else ()):
        lines: list[list[Span]] = [[Code(f"campaign {verb.usage}"), f": {verb.summary}"] for verb in verbs]
        call.say(*paragraphs(*lines, ["Add ", Code("in korea"), " where the channel does not tell me the theater."]))
        return
    opening: list[Span] = ["Open one with ", Code("campaign new iran korea"), ", one companion alone with "]
    opening += [Code("new poland"), ", or the printed scenario with ", Code("new only-the-dead"), "."]
    groups: list[list[Span]] = [
        [Bold(f"{name.title()}: "), ", ".join(v.name for v in verbs)] for name, verbs in _GROUPS.items()
    ]
    buttons = (Button(name.title(), f"campaign help {name}") for name in _GROUPS)
    call.say(*paragraphs([_INTRODUCTION], opening * (call.sitting is None), *groups), buttons=buttons)


async def campaign(call: Call, text: str) -> None:
    word, rest = first_word(text)
    sitting, opens = call.sitting, word == "new" or _names_a_campaign(text, iran=True)
    if opens and (word == "new" or not (sitting and sitting.saved.active)):
        await founding.new(call, rest if word == "new" else text)
        return
    if word == "help" or (sitting is None and not word):
        _help(call, first_word(rest)[0])
        return
    if (verb := VERBS.get("status" if opens else word or "status")) is None:
        raise unknown(word, "something that a campaign does", ("new", "help", *(each.name for each in VERBS.values())))
    if sitting is None:
        if isinstance(call.found, Refused) and call.found.kind != "illegal":
            raise call.found
        raise Refused("illegal", "There is no campaign here. ", Code("campaign help"), " says how to open one.")
    if not sitting.saved.active and not verb.looks:
        raise Refused("illegal", f"Campaign {sitting.code} is over.")
    sitting.addressed = True
    await asyncio.to_thread(sitting.read_iran)
    await _run(verb, Ask(call, sitting, verb.name, rest))
    if not verb.looks:
        staff.keep_seat(sitting)


def _names_a_campaign(text: str, iran: bool = False) -> bool:
    first = next(iter(Words(text).left), "")
    return first == ONLY_THE_DEAD or (first in THEATER_WORDS and (iran or THEATER_WORDS[first] != IRAN))


def as_campaign(call: Call, line: Line) -> Line:
    """In a companion's channel `status` is the campaign's. In Iran's, only what its own game can't do alone is."""
    sitting, word = call.sitting, line.word
    if word == "new":
        _require_channel_free(call)
    meant = replace(line, word="campaign", rest=line.text)
    if word == "new" and _names_a_campaign(line.rest, iran=len(set(Words(line.rest).left) & THEATER_WORDS.keys()) > 1):
        return meant
    if sitting is None or word in ("campaign", "new"):
        return line
    if isinstance(call.found, Match):
        waiting = word in ("start", "begin") and sitting.war.campaign.stage != "lobby" and not call.found.saved.state
        beyond = _beyond_iran(call, sitting, call.found, line)
        return replace(meant, rest="ready iran") if waiting else meant if beyond else line
    if word == "manage" and (action := first_word(line.rest))[0] in ("close", "replace"):
        return replace(meant, rest=f"{'close' if action[0] == 'close' else 'dismiss'} {action[1]}")
    if word == "seat" and first_word(line.rest)[0] == "keep":
        return replace(meant, rest="keep")
    if word in ("", "order", "hint", "seat", "seats"):
        return replace(meant, rest="status")
    return meant if word in VERBS or (word == "help" and not line.rest) else line


def verb_of(call: Call, line: Line) -> Verb | None:
    if line.word == "campaign":
        return VERBS.get(first_word(line.rest)[0])
    return VERBS.get(line.word) if call.sitting and not isinstance(call.found, Match) else None


def _beyond_iran(call: Call, sitting: Sitting, match: Match, line: Line) -> bool:
    word, user = line.word, call.request.user
    shared = len(sitting.theaters_in(call.request.channel)) > 1
    if word not in VERBS or not (word in call.services.commands or order_kind(word)):
        return word in VERBS
    if word in ("join", "link") and {THEATER_WORDS.get(each) for each in Words(line.rest).left[:2]} - {None, IRAN}:
        return True
    if not match.saved.state and (word in ("start", "begin", "cancel") or (word == "join" and shared)):
        return True
    if VERBS[word].name in ("approve", "decline") and not match.details.proposals.open:
        return bool(sitting.posts_of(user))
    # A companion's player is speaking of their own theater.
    return shared and not match.saved.sides_of(user) and bool(sitting.posts_of(user))


def _require_channel_free(call: Call) -> None:
    """Iran may be over while a companion that shares its channel goes on."""
    sitting = call.sitting
    here = sitting.theaters_in(call.request.channel) if sitting and sitting.saved.active else []
    if sitting and any(theater != IRAN or not sitting.war.fronts[IRAN].verdict for theater in here):
        raise Refused("illegal", f"Campaign {sitting.code} is in this channel. Use another channel or a thread.")
    if sitting and sitting.unsaved:
        raise Refused("illegal", "Open the next game in a message of its own.")


def _suggest(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    sitting = call.sitting
    if not words:
        yield "Open a campaign", "new"
        yield from ((verb.summary, word) for word, verb in VERBS.items() if word == verb.name and sitting)
    elif words[0] == "new":
        yield from ((title(theater), theater) for theater in THEATERS if theater not in words)
        yield from [("Only the Dead", ONLY_THE_DEAD)] * (len(words) == 1)
    elif sitting and (words[-1] in ("to", "in", "from") or words in (["join"], ["link"], ["roster"])):
        yield from ((title(theater), theater) for theater in sitting.war.fronts)
    elif sitting and words[0] in ("transfer", "redirect", "hold", "lose", "reduce", "restore", "remove", "base", "fly"):
        yield from [("to", "to")] * (len(words) > 1 and words[0] in ("transfer", "redirect"))
        for side in dict.fromkeys(each.side for each in sitting.posts_of(call.request.user)):
            own = (each for each in seen_by(sitting.war.campaign, side).forces.values() if each.side == side)
            coming = words[0] in ("redirect", "hold")
            yield from ((f"{e.id} ({title(e.theater)})", e.id) for e in own if (e.due is not None) == coming)
    else:
        choices = {"season": SEASONS, "intervene": POWERS, "help": _GROUPS, "join": SIDES, "score": SIDES}
        yield from ((word, word.lower()) for word in choices.get(words[0], ()) if len(words) == 1 or words[0] == "join")


COMMANDS = (
    Command(
        "campaign",
        "campaign [WHAT]",
        "Several theaters as one war, or the books for another game of the series",
        campaign,
        details="'campaign help' lists all that it does.",
        suggest=_suggest,
    ),
)
