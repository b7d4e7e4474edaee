"""`help`: the list of commands and orders, and what each does."""

from collections.abc import Iterator

from bot import text
from bot.examples import with_examples
from bot.games.match import Match
from bot.lines import Action
from bot.messages import MOST_BUTTONS, Bold, Button, Code, Parameter, Span, paragraphs
from bot.referee.call import Call
from bot.referee.names import scenario_buttons
from bot.referee.register import Command
from bot.referee.syntax import first_word
from engine import options
from engine.core.orders import Order
from engine.core.ruleset import Rules
from engine.core.tagged import kinds
from engine.games import ruleset
from engine.notation import order_kind

_INTRODUCTION = (
    "I referee Next War: Iran by post. Open a game in a channel, join a side and start. When it is your turn I write"
    " to you, with buttons for every order. If you are lost, ask for the status or a hint."
)
_PREFIXES = (
    "Join several commands with ; or new lines. Begin with 'game CODE' or 'as SIDE' where you have more than one."
)
_ADVANCED_AIDS = (
    "'units air' lists the air units, 'units targets' what you can strike and 'units damage' what is damaged."
    " Missions are posted as summaries; 'log' has every roll."
)
_BASIC = ruleset().orders()
_BOTH = ruleset(advanced=True).orders()
_ADVANCED = [kind for kind in _BOTH if kind not in _BASIC]
_OPTIONAL = [kind for kind in Rules(*options.contributions(options.OPTIONS)).orders() if kind not in _BOTH]
_STANDARD = [kind for kind in kinds(Order) if kind not in (*_ADVANCED, *_OPTIONAL)]


def _in_use(call: Call) -> list[type[Order]]:
    advanced = isinstance(call.found, Match) and call.found.scenario.advanced
    return [*_STANDARD, *(_ADVANCED if advanced else ()), *_of_its_options(call)]


def _of_its_options(call: Call) -> list[type[Order]]:
    chosen = call.found.details.options if isinstance(call.found, Match) else ()
    added = {kind for rules in options.contributions(chosen) for kind in rules.orders()}
    return [kind for kind in _OPTIONAL if kind in added]


async def help(call: Call, typed: str) -> None:
    word, _ = first_word(typed)
    if command := call.services.commands.game.get(word):
        about = f"{command.summary or 'Buttons use this'}. {command.details}"
        call.say(*paragraphs([Code(command.usage)], [*with_examples(about)]))
    elif kind := order_kind(word):
        call.say(*paragraphs(text.order_help(kind)))
    elif word in ("orders", "advanced"):
        shown = [*_STANDARD, *_of_its_options(call)] if word == "orders" else _ADVANCED
        examples: list[list[Span]] = [[Code(kind.example), f": {kind.summary}"] for kind in shown]
        title = "Orders" if word == "orders" else "The Advanced Game's further orders"
        other = (
            Action.HELP.button("Advanced orders", "advanced")
            if word == "orders"
            else Action.HELP.button("Other orders", "orders")
        )
        aids = with_examples(_ADVANCED_AIDS) if word == "advanced" else ()
        call.say(*paragraphs([Bold(title)], *examples, [*aids]), buttons=[other])
    elif word:
        raise call.services.commands.unknown(word)
    else:
        commands: list[list[Span]] = [
            [Code(each.usage), f": {each.summary}"] for each in call.services.commands.listed()
        ]
        orders: list[Span] = [Bold("Orders: "), ", ".join(kind.tag for kind in _in_use(call)), ". ", Code("help move")]
        if isinstance(call.found, Match) and call.found.saved.active:
            buttons: tuple[Button, ...] = (Action.STATUS.button("Status", game=call.found.code),)
        else:
            buttons = scenario_buttons(await call.services.editions.current()) if call.request.channel else ()
        call.say(
            *paragraphs(
                [_INTRODUCTION],
                *commands,
                [*orders, " explains one, and ", Code("help advanced"), " the Advanced Game's."],
                [_PREFIXES],
            ),
            buttons=(*buttons[: MOST_BUTTONS - 1], Action.HELP.button("All orders", "orders")),
        )


def _suggest_topic(call: Call, words: list[str]) -> Iterator[tuple[str, str]]:
    if not words:
        yield from ((command.summary, command.name) for command in call.services.commands.listed())
        yield from ((kind.summary, kind.tag) for kind in _in_use(call))
        yield "The Advanced Game's orders", "advanced"


COMMANDS = (
    Command(
        "help",
        "help [COMMAND]",
        "List the commands, or explain one",
        help,
        (Parameter("command", "A command or an order", required=False),),
        synonyms=("?", "commands"),
        suggest=_suggest_topic,
        rank=280,
    ),
)
