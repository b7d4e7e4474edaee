"""`calc`: looking something up in a chart."""

import asyncio

from bot import text
from bot.games.match import Match
from bot.messages import Parameter, paragraphs
from bot.referee.call import Call
from bot.referee.pack_data import components_for_new_game
from bot.referee.register import Command


async def calc(call: Call, words: str) -> None:
    found = call.found
    components = found.components if isinstance(found, Match) else await components_for_new_game(call)
    call.say(*paragraphs(await asyncio.to_thread(text.calc, components, words)))


COMMANDS = (
    Command(
        "calc",
        "calc combat odds=5:1 terrain=urban",
        "Look something up in a chart, with or without a game",
        calc,
        (Parameter("query", "The chart and its settings, such as: combat odds=5:1 terrain=urban"),),
        details="With roll=N it gives the result; without, the chance of each. 'calc' alone lists the charts.",
        routine=True,
        rank=270,
    ),
)
