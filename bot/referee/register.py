"""Every word that can begin a command, each with one meaning. The modules of `bot.commands` declare theirs."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from bot.lines import Action
from bot.messages import Code, Parameter, Signature
from bot.refusals import Refused
from engine.core.orders import Order, Slot
from engine.core.tagged import kinds
from engine.notation import did_you_mean, order_kind, quoted

if TYPE_CHECKING:
    from bot.referee.call import Call

_MOST_SIGNATURES = 25
# These take whatever room the commands leave on Discord. The rest go through `order`.
_COMMONEST_ORDERS = ("done", "move", "attack", "place", "drop", "fly", "sail", "assault", "strike", "ship")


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
    # It is typed after `campaign`, which a companion theater's channel makes optional.
    of_campaign: bool = False
    # Its words that also begin an order or a game's command, because they do the same thing in another theater.
    counterparts: tuple[str, ...] = ()
    # The words that it tells apart after its name.
    subcommands: tuple[str, ...] = ()
    # `help` lists the lowest first, so that it begins with what a newcomer needs.
    rank: int = 1000
    # The heading that `campaign help` lists it under.
    topic: str = ""

    @property
    def words(self) -> tuple[str, ...]:
        return (self.name, *self.synonyms)


class Register:
    """It raises `ValueError` for a word with two meanings."""

    def __init__(self, commands: Iterable[Command]) -> None:
        self.game: dict[str, Command] = {}
        self.campaign: dict[str, Command] = {}
        orders: dict[str, type[Order]] = {}
        for kind in kinds(Order):
            for word in (kind.tag, *kind.synonyms):
                _require_free(word, orders)
                orders[word] = kind
        for command in sorted(commands, key=lambda command: (command.of_campaign, command.rank)):
            own = self.campaign if command.of_campaign else self.game
            for word in command.words:
                _require_free(word, own if word in command.counterparts else {*own, *self.game, *orders})
                own[word] = command
        self._words = frozenset({*self.game, *orders})

    def __contains__(self, word: object) -> bool:
        return word in self._words

    def require_known(self, actions: Iterable[str]) -> None:
        """Raise `ValueError` unless each is a command, or a command and one of its subcommands."""
        known = {*self.game, *(f"campaign {word}" for word in self.campaign)}
        known |= {f"{each.name} {word}" for each in self.game.values() for word in each.subcommands}
        if unknown := [action for action in actions if action not in known]:
            raise ValueError(f"'{unknown[0]}' is not a command")

    def listed(self) -> list[Command]:
        """Return each of a game's commands once, without those that only buttons use."""
        return [command for word, command in self.game.items() if word == command.name and command.summary]

    def unknown(self, word: str) -> Refused:
        known = [*(command.name for command in self.listed()), *(kind.tag for kind in kinds(Order))]
        problem = f"{quoted(word)} is not a command or an order. {did_you_mean(word, known)}".strip()
        return Refused("malformed", f"{problem} ", Code("help"), " lists them.", buttons=[Action.HELP.button("Help")])

    def signatures(self) -> list[Signature]:
        """Return Discord's subcommands."""
        commands = [
            Signature(each.name, each.summary, each.parameters, self._words if each.name == "order" else frozenset())
            for each in self.listed()
            if each.parameters is not None
        ]
        orders = [_signature(kind) for kind in map(order_kind, _COMMONEST_ORDERS) if kind]
        return [*commands, *orders][:_MOST_SIGNATURES]


def _require_free(word: str, taken: Iterable[str]) -> None:
    if word in taken:
        raise ValueError(f"'{word}' has two meanings")


def _signature(kind: type[Order]) -> Signature:
    return Signature(kind.tag, kind.summary, tuple(_parameter(slot) for slot in kind.grammar if slot.kind != "flag"))


def _parameter(slot: Slot) -> Parameter:
    name = slot.keyword or slot.name
    return Parameter(name, slot.description, slot.keyword, required=not slot.optional, number=slot.kind == "number")
