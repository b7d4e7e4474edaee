"""What a command has to work with: who asks, about which game and for which side, and the answer so far."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, replace

from bot.commands.campaign.sitting import Sitting
from bot.commands.match import Match
from bot.commands.names import find_side
from bot.commands.refusals import Refused
from bot.commands.syntax import Line
from bot.messages import Button, Channel, Code, Message, Parameter, Readership, Request, Span, User
from bot.record.entries import Entry
from bot.storage import Database, history
from bot.storage.editions import Editions
from bot.storage.letters import Letter
from bot.text import side_title
from bot.workers import Workers
from engine.core.errors import listed
from engine.core.view import View


@dataclass(frozen=True, slots=True)
class Command:
    """`run` takes the words after the name. A plain function runs in a thread, so it may think as long as it likes.

    With `parameters` (even none) it is a subcommand on Discord. `suggest` gives a label and a word for each way to go
    on. A `routine` command may be repeated freely in one request; the others are too costly for that.

    `prepare` runs before the game is locked, and changes nothing. It has the workers do the jobs that `run` will ask
    for, so that `run` finds them done and nobody waits for the lock meanwhile.
    """

    name: str
    usage: str
    summary: str
    run: Callable[["Call", str], Awaitable[None] | None]
    parameters: tuple[Parameter, ...] | None = None
    details: str = ""
    synonyms: tuple[str, ...] = ()
    suggest: Callable[["Call", list[str]], Iterable[tuple[str, str]]] | None = None
    routine: bool = False
    prepare: Callable[["Call", str], Awaitable[object]] | None = None


@dataclass(frozen=True, slots=True)
class Services:
    """`seed` is the text that fixes every game's dice, code and hints, or None for real randomness."""

    database: Database
    editions: Editions
    workers: Workers
    clock: Callable[[], float]
    seed: str | None
    commands: Mapping[str, Command]
    # It is called whenever the outbox has something new to send.
    posted: Callable[[], None]
    # It asks a channel's platform who can read it.
    readership: Callable[[Channel, Collection[User]], Awaitable[Readership]]
    # Whether the channel hears of a run of orders in one post.
    gathers: bool = True


class Call:
    """`found` is the game that the request addresses, or why there is none: not every command needs one."""

    def __init__(self, services: Services, request: Request, found: Match | Refused) -> None:
        self.services, self.request, self.found = services, request, found
        self.line = Line("", "")
        # The campaign that the request addresses, or that its game is a theater of.
        self.sitting: Sitting | None = None
        self.letters: list[Letter] = []
        self.refusal: Refused | None = None
        # Whether the answer should end with the caller's prompt.
        self.prompt_due = False
        # The side whose last order in this request ended its segment without a `done`.
        self.ended_unasked: str | None = None

    @property
    def match(self) -> Match:
        if isinstance(self.found, Refused):
            raise self.found
        return self.found

    @property
    def started(self) -> Match:
        match = self.match
        if not match.saved.state:
            status = Button("Status", f"game {match.code} status")
            raise Refused("illegal", f"Game {match.code} has not started.", buttons=[status])
        return match

    def sides(self) -> list[str]:
        """Those that the caller holds, or the one that `as` names."""
        held = self.match.saved.sides_of(self.request.user)
        if not self.line.side:
            return held
        side = find_side(self.match.scenario, self.line.side)
        if side not in held:
            raise Refused("forbidden", f"You are not playing {side_title(side)} in game {self.match.code}.")
        return [side]

    def player_sides(self) -> list[str]:
        """Likewise, for what only a player may do."""
        if sides := self.sides():
            return sides
        text: tuple[Span, ...] = (f"You are not playing in game {self.match.code}. You can watch it with ", Code("map"))
        raise Refused("forbidden", *text, " and ", Code("status"), ".")

    def viewer(self) -> str | None:
        """Whose view the caller gets: of several sides, the first that is to move. None is the public's."""
        sides = self.sides()
        if self.match.saved.stage != "playing":
            return None
        return next(iter([side for side in self.match.details.waiting if side in sides] or sides), None)

    def view(self) -> View:
        return self.started.game.view(self.viewer())

    def which_side(self, sides: list[str]) -> Refused:
        match, text = self.match, self.line.text
        buttons = (Button(side_title(s), f"game {match.code} as {s} at {match.serial(s)} {text}") for s in sides)
        question = f"For which side: {listed(map(side_title, sides))}? Begin with "
        return Refused("ambiguous", question, Code(f"as {sides[0]}"), ", for example.", buttons=buttons)

    async def entries(self) -> list[Entry]:
        """All of the game's, secrets included."""
        async with self.services.database.reading() as db:
            return [*await history.entries(db, self.match.code), *self.match.entries]

    def say(self, *text: Span, buttons: Iterable[Button] = ()) -> None:
        self.add(Letter(Message(text, tuple(buttons))))

    def add(self, letter: Letter) -> None:
        """Plain text runs on into the next message, so that an answer takes as few as it can."""
        if self.letters and self.letters[-1] == Letter(Message(text := self.letters[-1].message.text)):
            self.letters[-1] = replace(
                letter, message=replace(letter.message, text=(*text, "\n", *letter.message.text))
            )
        else:
            self.letters.append(letter)
