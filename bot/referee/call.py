"""What a command has to work with: who asks, about which game and for which side, and the answer so far."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from bot.games.campaign import OpenCampaign
from bot.games.match import Match
from bot.games.team_channels import AskPlatform
from bot.lines import Action, Line
from bot.messages import Code, Request, Span
from bot.notify.answer import Answer
from bot.referee.names import find_side
from bot.referee.register import Register
from bot.refusals import Refused
from bot.storage import Database, history
from bot.storage.editions import Editions
from bot.storage.entries import Entry
from bot.text import side_title
from bot.workers import Workers
from engine.campaign.war import War
from engine.core.errors import listed
from engine.core.view import View

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Services:
    """`seed` is the text that fixes every game's dice, code and hints, or None for real randomness."""

    database: Database
    editions: Editions
    workers: Workers
    clock: Callable[[], float]
    seed: str | None
    commands: Register
    # It is called whenever the outbox has something new to send.
    posted: Callable[[], None]
    readership: AskPlatform
    # Whether the channel hears of a run of orders in one post.
    gathers: bool = True


class Call(Answer):
    """`found` is the game that the request addresses, or why there is none: not every command needs one."""

    def __init__(
        self, services: Services, request: Request, found: Match | Refused, campaign: OpenCampaign | None = None
    ) -> None:
        super().__init__(request)
        self.services = services
        self.found = found
        # The campaign that the request addresses, or that its game is a theater of.
        self.found_campaign = campaign
        self.line = Line("", "")
        # Whether it repeats a command of somebody who is not there, now that the command has been agreed to.
        self.granted = False
        # The side whose last order in this request ended its segment without a `done`.
        self.ended_unasked: str | None = None

    @property
    def campaign(self) -> OpenCampaign:
        if self.found_campaign:
            return self.found_campaign
        if isinstance(self.found, Refused) and self.found.kind != "illegal":
            raise self.found
        raise Refused("illegal", "There is no campaign here. ", Code("campaign help"), " says how to open one.")

    @property
    def war(self) -> War:
        return self.campaign.war

    @property
    def unsaved(self) -> bool:
        """Return whether an earlier command of this request has changed something."""
        game_changed = isinstance(self.found, Match) and self.found.unsaved
        return game_changed or bool(self.found_campaign and self.found_campaign.unsaved)

    @contextmanager
    def addressing_campaign(self) -> Iterator[None]:
        """Make the campaign itself the call's match, so that sides, proposals and posts are the campaign's."""
        found = self.found
        self.found = self.campaign.match
        try:
            yield
        finally:
            self.found = found

    async def run(self, handler: Callable[["Call", T], Awaitable[None] | None], argument: T) -> None:
        """A plain function runs in a thread, and may return something to await."""
        if pending := await asyncio.to_thread(handler, self, argument):
            await pending

    @property
    def match(self) -> Match:
        if isinstance(self.found, Refused):
            raise self.found
        return self.found

    @property
    def started(self) -> Match:
        match = self.match
        if not match.saved.state:
            status = Action.STATUS.button("Status", game=match.code)
            raise Refused("illegal", f"Game {match.code} has not started.", buttons=[status])
        return match

    def in_lobby(self) -> Match:
        if (match := self.match).saved.stage != "lobby":
            became = "was cancelled" if match.saved.stage == "cancelled" else "has started"
            raise Refused("illegal", f"It is too late for that: game {match.code} {became}.")
        return match

    def sides(self) -> list[str]:
        """Return the sides that the caller holds, or the one that `as` names."""
        held = self.match.saved.sides_of(self.request.user)
        if not self.line.side:
            return held
        side = find_side(self.match.sides, self.line.side)
        if side not in held:
            raise Refused("forbidden", f"You are not playing {side_title(side)} in {self.match.title}.")
        return [side]

    def player_sides(self) -> list[str]:
        """Return the caller's sides, and refuse anyone who has none."""
        if sides := self.sides():
            return sides
        if self.match.is_campaign:
            raise Refused("forbidden", f"You are not playing in {self.match.title}. ", Code("campaign join"), ".")
        text: tuple[Span, ...] = (f"You are not playing in {self.match.title}. You can watch it with ", Code("map"))
        raise Refused("forbidden", *text, " and ", Code("status"), ".")

    def own_side(self) -> str:
        """Return the caller's side, and ask which if they have several."""
        if len(sides := self.player_sides()) == 1:
            return sides[0]
        raise which_side({side: replace(self.line, game=self.match.code, serial=None) for side in sides})

    def viewer(self) -> str | None:
        """Return whose view the caller gets: of several sides, the first that is to move. None is the public's."""
        sides = self.sides()
        if self.match.saved.stage != "playing":
            return None
        return next(iter([side for side in self.match.details.waiting if side in sides] or sides), None)

    def view(self) -> View:
        return self.started.game.view(self.viewer())

    async def entries(self) -> list[Entry]:
        """Return all of the game's entries, secrets included."""
        async with self.services.database.reading() as db:
            return [*await history.entries(db, self.match.code), *self.match.entries]


def which_side(lines: Mapping[str, Line]) -> Refused:
    """Ask which side is meant, with a button that gives each side's line for it."""
    buttons = (replace(line, side=side).button(side_title(side)) for side, line in lines.items())
    question = f"For which side: {listed(map(side_title, lines))}? Begin with "
    return Refused("ambiguous", question, Code(f"as {next(iter(lines))}"), ", for example.", buttons=buttons)
