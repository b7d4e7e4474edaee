"""A campaign, open for changes. Its rules work on a copy, so one that is refused half way leaves nothing behind."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, replace

from engine.campaign.state import Campaign, Force, Front
from engine.campaign.theaters import IRAN, NATIONS, title
from engine.components import Components
from engine.components.vocabulary import Constant
from engine.core.dice import FACES, PUBLIC, Dice, Modifier, Roll
from engine.core.errors import Illegal, listed
from engine.core.view import View


class NotYet(Illegal):
    """The order is lawful, but Iran's sequence of play has yet to come to it."""


@dataclass(frozen=True, slots=True)
class News:
    """News is for these theaters, or for all if none is named. With a `side`, it is that side's secret."""

    text: str
    theaters: tuple[str, ...] = ()
    side: str = ""


class War:
    """`iran` is the public view of that theater's game, for as long as it is being played."""

    def __init__(self, campaign: Campaign, components: Components, dice: Dice, iran: View | None = None) -> None:
        self.campaign = campaign
        self.components = components
        self.dice = dice
        self.iran = iran
        self.fronts = campaign.fronts
        self.forces = campaign.forces
        self.news: list[News] = []

    def copy(self) -> "War":
        # Forces are frozen, and there are hundreds.
        campaign = replace(deepcopy(replace(self.campaign, forces={})), forces=dict(self.forces))
        war = War(campaign, self.components, self.dice, self.iran)
        war.news = list(self.news)
        return war

    def const(self, constant: Constant) -> int:
        return self.components.constants[constant].value

    def tell(self, text: str, *theaters: str, side: str = "") -> None:
        self.news.append(News(text[:1].upper() + text[1:], tuple(dict.fromkeys(filter(None, theaters))), side))

    def put(self, *forces: Force) -> None:
        self.forces.update((force.id, force) for force in forces)

    def front(self, theater: str) -> Front:
        if theater not in self.fronts:
            played = listed(map(title, self.fronts), "and")
            raise Illegal(f"{title(theater)} is not in this campaign", advice=f"It has {played}.")
        return self.fronts[theater]

    def unfinished(self, theater: str) -> Front:
        if (front := self.front(theater)).verdict:
            raise Illegal(f"The war in {title(theater)} is over", "SS4 2.14")
        return front

    def companion(self, theater: str) -> Front:
        """Return a companion's front. Its players tell the bot what, in Iran, it knows for itself."""
        if theater == IRAN:
            raise Illegal("I referee Iran in full, so its own game keeps that", advice="'umpire' makes corrections.")
        return self.unfinished(theater)

    def require_nation(self, nation: str) -> None:
        if {nation, NATIONS[nation].power} & set(self.campaign.excluded):
            raise Illegal(f"This campaign is played without {NATIONS[nation].name}", "SS4 2.0")

    def furthest(self, theaters: Iterable[str]) -> int:
        """Return the turn that delays are counted from (SS4 2.6.1)."""
        return max(1, *(self.fronts[theater].turn for theater in theaters if theater), 1)

    def secret_side(self, side: str, *theaters: str) -> str:
        """Until Iran's set-up begins, who is to intervene there is a side's secret (GSR 17.2.1.1)."""
        return side if IRAN in theaters and not self.fronts[IRAN].open else ""

    def roll(self, modifiers: tuple[Modifier, ...] = (), faces: int = FACES) -> Roll:
        number = self._next(PUBLIC)
        return Roll(number, self.dice.draw(PUBLIC, number, faces), modifiers, faces)

    def draw_secretly(self, side: str, faces: int) -> int:
        stream = f"hidden:{side}"
        return self.dice.draw(stream, self._next(stream), faces)

    def _next(self, stream: str) -> int:
        self.campaign.draws[stream] = self.campaign.draws.get(stream, 0) + 1
        return self.campaign.draws[stream]


def shown(roll: Roll) -> str:
    """Write a roll's number, its modifiers and its total."""
    modifiers = ", ".join(f"{each.label} {each.amount:+}" for each in roll.modifiers if each.amount)
    return f"Roll #{roll.number}: {roll.value}" + (f", {modifiers} = {roll.total}" if modifiers else "")


def names(forces: Iterable[Force]) -> str:
    return listed((force.id for force in forces), "and", most=30)
