"""Reading a campaign's commands: which are meant for it, and their words in any order that reads naturally."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeVar

from bot.games.campaign import OpenCampaign
from bot.games.match import Match
from bot.lines import Line
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.register import Command
from bot.referee.syntax import first_word
from bot.refusals import Refused
from engine.campaign.opening import ONLY_THE_DEAD
from engine.campaign.theaters import IRAN, NATIONS, THEATERS
from engine.core.errors import listed
from engine.notation import clean, did_you_mean, quoted
from engine.series.state import ALLIED, NON_ALLIED

T = TypeVar("T")
THEATER_WORDS = {word: id for id, theater in THEATERS.items() for word in (id, *theater.aliases)}
NATION_WORDS = {word: id for id, nation in NATIONS.items() for word in (id.lower(), *nation.aliases)}
SIDE_WORDS = {
    **dict.fromkeys(("allied", "allies"), ALLIED),
    **dict.fromkeys(("non-allied", "nonallied", "non-allies"), NON_ALLIED),
}
_FILLERS = ("and", "the", "please", "x", "of")
_NUMBER = re.compile(r"[+-]?[0-9]{1,4}")
# Names that people write as several words.
_JOINED = re.compile(
    r"\b(non) (alli)|\b(india)[ /](pakistan)|\b(strategic|tactical|extended) (surprise|buildup)|\b(air) (assault)"
    r"|\b(north|south) (korea)|\b(air|sea) (transport)|\b(special) (forces)|\b(submarine) (threat)",
    re.IGNORECASE,
)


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
    if word in ("", "order", "hint") or (word in ("seat", "seats") and action in ("", "keep")):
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


def unknown(word: str, what: str, known: Iterable[str]) -> Refused:
    choices = list(dict.fromkeys(known))
    advice = did_you_mean(word, choices) or f"Try {listed(choices, most=14)}."
    return Refused("malformed", f"{quoted(word)} is not {what}. {advice}" if word else f"Name {what}. {advice}")


class Words:
    """Each method takes out what it finds. `typed` keeps the case of what is left, for names of the players' own."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"[Oo]nly [Tt]he [Dd]ead", "only-the-dead", " ".join(text.replace(",", " ").split()))
        text = _JOINED.sub(lambda found: "-".join(filter(None, found.groups())), text)
        pieces = (piece.strip("\"'“”‘’") for piece in re.sub(r"\b(\d+)[xX] ?(?=[A-Za-z])", r"\1 ", text).split())
        self.typed = [piece for piece in pieces if clean(piece) not in ("", *_FILLERS)]
        # The theater that the command is for, once a word has said so.
        self.theater = ""
        # The whole command, as it would be given again by whoever has to agree to it.
        self.command = ""

    @classmethod
    def of_command(cls, name: str, text: str) -> "Words":
        words = cls(text)
        words.theater = words.theater_after("in", "from")
        words.command = f"{name} {text}".strip()
        return words

    def take_theater(self) -> None:
        """Take a theater's name wherever it stands, for a command that has no other use for one."""
        self.theater = self.theater or self.one_of(THEATER_WORDS) or ""

    @property
    def left(self) -> list[str]:
        return [clean(word) for word in self.typed]

    def one_of(self, known: Mapping[str, T]) -> T | None:
        for index, word in enumerate(self.left):
            if word in known:
                del self.typed[index]
                return known[word]
        return None

    def required(self, known: Mapping[str, T], what: str) -> T:
        if (found := self.one_of(known)) is None:
            raise unknown(
                next(iter(self.left), ""), what, {value: word for word, value in reversed([*known.items()])}.values()
            )
        return found

    def choice(self, known: Iterable[str]) -> str:
        return self.one_of({word: word for word in known}) or ""

    def after(self, *keywords: str) -> str:
        """Take out the word that follows one of these, as it was typed."""
        for index, word in enumerate(self.left):
            if word in keywords:
                if index + 1 == len(self.typed):
                    raise Refused("malformed", f"Something has to follow {quoted(word)}.")
                return [self.typed.pop(index), self.typed.pop(index)][1]
        return ""

    def theater_after(self, *keywords: str) -> str:
        left = self.left
        for index, word in enumerate(left[:-1]):
            if word in keywords and left[index + 1] in THEATER_WORDS and left[index + 2 : index + 3] != ["box"]:
                del self.typed[index : index + 2]
                return THEATER_WORDS[left[index + 1]]
        return ""

    def destination(self) -> str:
        if theater := self.theater_after("to", "in", "for") or self.one_of(THEATER_WORDS):
            return theater
        raise unknown(self.after("to"), "a theater to go to", THEATERS)

    def number(self, *keywords: str) -> int | None:
        """Take out the first number, or with keywords the one beside such a word, as in `turn 3` or `15 vp`."""
        left = self.left
        numbers = [index for index, word in enumerate(left) if _NUMBER.fullmatch(word)]
        if not keywords:
            return int(clean(self.typed.pop(numbers[0]))) if numbers else None
        for index, word in enumerate(left):
            if joined := re.fullmatch(rf"(?:{'|'.join(keywords)})=?([0-9]{{1,4}})", word):
                del self.typed[index]
                return int(joined[1])
            if word in keywords:
                if (at := next((at for at in (index + 1, index - 1) if at in numbers), None)) is None:
                    raise Refused("malformed", f"{quoted(word)} needs a number.")
                del self.typed[min(at, index) : max(at, index) + 1]
                if int(left[at]) < 0:
                    raise Refused("malformed", f"{quoted(word)} can't be less than 0.")
                return int(left[at])
        return None

    def drop(self, *words: str) -> None:
        self.typed = [word for word in self.typed if clean(word) not in words]

    def rest(self, most: int = 200) -> str:
        text = " ".join(self.typed)
        self.typed = []
        if len(text) > most:
            raise Refused("limit", f"Keep that to {most} characters.")
        return text

    def end(self, example: str) -> None:
        if self.typed:
            raise Refused("malformed", f"I can't place {quoted(self.typed[0])}. It goes like this: ", Code(example))
