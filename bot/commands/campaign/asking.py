"""One campaign command: who gives it, for which theater and side, and whose word it needs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from bot.commands.call import Call
from bot.commands.campaign.sitting import Sitting
from bot.commands.campaign.words import Words, side_named
from bot.commands.refusals import Refused
from bot.messages import Button, Code, Span
from bot.storage.campaigns import Member, Petition
from bot.text import side_title
from engine.campaign.opening import role_title
from engine.campaign.theaters import NATIONS, title
from engine.campaign.war import NotYet, War
from engine.core.errors import listed

MOST_PETITIONS = 40


class Ask:
    """A `petition` is being carried out with its approval, so its sender is not there to be answered."""

    def __init__(self, call: Call, sitting: Sitting, verb: str, text: str, petition: Petition | None = None) -> None:
        self.call, self.sitting, self.petition = call, sitting, petition
        self.command, self.words = f"{verb} {text}".strip(), Words(text)
        self.user = petition.by.user if petition else call.request.user
        self.named = self.words.theater_after("in", "from")

    @property
    def war(self) -> War:
        return self.sitting.war

    def say(self, *text: Span, buttons: Iterable[Button] = ()) -> None:
        if not self.petition:
            self.call.say(*text, buttons=buttons)

    def button(self, label: str, words: str) -> Button:
        """A code opens a campaign only to its members, so anyone else's button goes by the channel."""
        if self.sitting.posts_of(self.user):
            side = f"as {self.call.line.side} " * bool(self.call.line.side)
            return Button(label, f"game {self.sitting.code} {side}campaign {words}")
        return Button(label, f"campaign {words}")

    def as_side(self, button: Button, side: str) -> Button:
        """For someone who holds both."""
        if len(self.sides()) == 1:
            return button
        return Button(
            f"{button.label} ({side_title(side)})", button.command.replace(" campaign ", f" as {side} campaign ", 1)
        )

    def posts(self) -> list[Member]:
        """The caller's, on the side that `as` names."""
        if self.petition:
            return [self.petition.by]
        posts, typed = self.sitting.posts_of(self.user), self.call.line.side
        if typed and not (posts := [each for each in posts if each.side == side_named(typed)]):
            raise Refused("forbidden", f"You are not on that side in campaign {self.sitting.code}.")
        return posts

    def sides(self) -> list[str]:
        if sides := list(dict.fromkeys(each.side for each in self.posts())):
            return sides
        raise Refused("forbidden", f"You are not playing in campaign {self.sitting.code}. ", Code("campaign join"), ".")

    def side(self) -> str:
        if len(sides := self.sides()) > 1:
            buttons = (Button(side_title(s), f"game {self.sitting.code} as {s} campaign {self.command}") for s in sides)
            raise Refused(
                "ambiguous", "For which side? Begin with ", Code("as allied"), ", for example.", buttons=buttons
            )
        return sides[0]

    def require_side(self, side: str) -> None:
        if side not in self.sides():
            raise Refused("forbidden", f"That is for the {side_title(side)} side.")

    def theater(self, unlike: str = "") -> str:
        """The one that is named, else the one of this channel, else the caller's own."""
        if named := self.named or (self.petition.by.theater if self.petition else ""):
            self.war.front(named)
            return named
        here, own = self.sitting.theaters_in(self.call.request.channel), {each.theater for each in self.posts()}
        candidates = [theater for theater in here or self.war.fronts if theater != unlike] or list(self.war.fronts)
        if len(found := [theater for theater in candidates if theater in own] or candidates) > 1:
            buttons = (self.button(title(theater), f"{self.command} in {theater}") for theater in found)
            question = f"In which theater: {listed(map(title, found))}? Add "
            raise Refused("ambiguous", question, Code(f"in {found[0]}"), ", for example.", buttons=buttons)
        self.named = found[0]
        return found[0]

    def sides_in(self, theater: str) -> list[str]:
        self.sides()
        if sides := [each.side for each in self.posts() if each.theater == theater]:
            return sides
        raise Refused("forbidden", f"That is for the players in {title(theater)}.")

    def own_theater(self, unlike: str = "") -> str:
        self.sides_in(theater := self.theater(unlike))
        return theater

    def act(self, change: Callable[[War], None]) -> None:
        """All of it, or none."""
        war = self.war.copy()
        change(war)
        self.sitting.war = war

    def with_the_word_of(self, role: str, side: str, theaters: Iterable[str], change: Callable[[War], None]) -> None:
        """At once for whoever holds the role. A commander in one of those theaters has to ask them."""
        if self.petition:
            self.act(change)
            return
        self.require_side(side)
        holder, ends = self.sitting.holder(role, side), [theater for theater in theaters if theater]
        assert holder
        commanding = [each for each in self.posts() if each == self.sitting.commander(each.theater, side)]
        if holder.user != self.user and not any(each.theater in ends for each in commanding):
            where = listed(map(title, dict.fromkeys(ends)))
            raise Refused(
                "forbidden",
                f"That is for {role_title(role)}, {holder.name}{f', or the commander in {where}' * bool(where)}.",
            )
        trial, waiting = self.war.copy(), None
        try:
            change(trial)
        except NotYet as refusal:
            waiting = refusal
        if holder.user == self.user and not waiting:
            self.sitting.war = trial
            return
        own = next(each for each in self.posts() if each.side == side)
        effect = str(waiting) if waiting else " ".join(news.text for news in trial.news[len(self.war.news) :])
        by = Member(own.user, own.name, self.named or own.theater, side)
        petition = self.file(by, role, self.command, effect, approved=holder.user == self.user)
        if petition.approved:
            self.say(f"{waiting} I will see to it.", buttons=[self.button("Call it off", f"decline {petition.number}")])

    def file(self, by: Member, role: str, command: str, effect: str, approved: bool = False) -> Petition:
        record, side = self.sitting.record, by.side
        open = [each for each in record.petitions if each.by.side == side]
        if twin := next((each for each in open if (each.by, each.command) == (by, command)), None):
            raise Refused("illegal", f"That is request {twin.number}, which is still open.")
        if sum(each.by.user == by.user for each in open) >= MOST_PETITIONS:
            raise Refused(
                "limit", f"You have {MOST_PETITIONS} open requests. ", Code("campaign requests"), " lists them."
            )
        record.asked[side] = record.asked.get(side, 0) + 1
        record.petitions.append(petition := Petition(record.asked[side], by, command, role, effect, approved))
        if not approved and (holder := self.sitting.holder(role, side)):
            whom = f"{holder.name}, {role_title(role)}" if role in NATIONS else holder.name
            self.say(f"I have put that to {whom}, as request {petition.number}. I will tell you the answer.")
        return petition


def worded(petition: Petition) -> list[Span]:
    asks = f"Request {petition.number}, from {petition.by.name} in {title(petition.by.theater)}: "
    return [asks, Code(petition.command), f"\n{petition.summary}"]


def answers(sitting: Sitting, petition: Petition) -> list[Button]:
    prefix, number = f"game {sitting.code} as {petition.by.side} campaign", petition.number
    return [Button(f"{word.title()} {number}", f"{prefix} {word} {number}") for word in ("approve", "decline")]


@dataclass(frozen=True, slots=True)
class Verb:
    """What follows `campaign`. One that only `looks` works on a campaign that is over."""

    name: str
    usage: str
    summary: str
    run: Callable[[Ask], object]
    synonyms: tuple[str, ...] = ()
    looks: bool = False
