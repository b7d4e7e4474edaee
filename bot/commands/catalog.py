"""Every command by name, and the same as Discord's subcommands. A new module of commands is listed here."""

from bot.commands import (
    consent,
    doctrine,
    explaining,
    lobby,
    looking,
    looking_back,
    odds,
    options,
    packs,
    planning,
    playing,
    privacy,
    reference,
    reviewing,
    umpire,
)
from bot.commands.call import Command
from bot.commands.campaign import command as campaign
from bot.commands.pace import remind
from bot.commands.seats import linking, managing, seat
from bot.messages import Parameter, Signature
from engine.core.orders import Order, Slot
from engine.core.tagged import kinds
from engine.notation import order_kind

_MOST_SIGNATURES = 25
# These take whatever room the commands leave. The rest go through `order`.
_COMMONEST_ORDERS = ("done", "move", "attack", "place", "drop", "fly", "sail", "assault", "strike", "ship")

_ALL = (
    *lobby.COMMANDS,
    *options.COMMANDS,
    *looking.COMMANDS,
    *playing.COMMANDS,
    *odds.COMMANDS,
    *doctrine.COMMANDS,
    *planning.COMMANDS,
    *looking_back.COMMANDS,
    *seat.COMMANDS,
    *consent.COMMANDS,
    *remind.COMMANDS,
    *linking.COMMANDS,
    *managing.COMMANDS,
    *explaining.COMMANDS,
    *reference.COMMANDS,
    *packs.COMMANDS,
    *umpire.COMMANDS,
    *reviewing.COMMANDS,
    *campaign.COMMANDS,
    *privacy.COMMANDS,
)

COMMANDS: dict[str, Command] = {word: command for command in _ALL for word in (command.name, *command.synonyms)}


def signatures() -> list[Signature]:
    verbs = frozenset({*COMMANDS, *(word for kind in kinds(Order) for word in (kind.tag, *kind.synonyms))})
    commands = [
        Signature(each.name, each.summary, each.parameters, verbs if each.name == "order" else frozenset())
        for each in _ALL
        if each.parameters is not None
    ]
    orders = [_signature(kind) for kind in map(order_kind, _COMMONEST_ORDERS) if kind]
    return [*commands, *orders][:_MOST_SIGNATURES]


def _signature(kind: type[Order]) -> Signature:
    return Signature(kind.tag, kind.summary, tuple(_parameter(slot) for slot in kind.grammar if slot.kind != "flag"))


def _parameter(slot: Slot) -> Parameter:
    name = slot.keyword or slot.name
    return Parameter(name, slot.description, slot.keyword, required=not slot.optional, number=slot.kind == "number")
