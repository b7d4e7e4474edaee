"""`extend`: agreeing to play on after a scenario's last turn."""

import re
from dataclasses import dataclass

from bot.games.roster import require_active
from bot.messages import Code
from bot.referee.call import Call
from bot.referee.consent import Terms, enacts, every_side, propose
from bot.referee.register import Command
from bot.refusals import Refused
from bot.storage.arrangements import Proposal
from engine.iran.playing_on import require_last_turn, set_last_turn


@dataclass(frozen=True)
class _Extension(Terms):
    kind = "extension"
    turn: int


async def extend(call: Call, text: str) -> None:
    call.player_sides()
    match = require_active(call.match)
    if match.is_campaign or match.campaign:
        raise Refused("illegal", "A campaign of several theaters sets the length of its games.")
    if not match.saved.state:
        raise Refused("illegal", f"Game {match.code} has not started.")
    view = match.game.view()
    words = re.fullmatch(r"(?:(?:to )?(?:turn )?([0-9]{1,4}))?", " ".join(text.casefold().split()))
    if not words:
        raise Refused("malformed", "Give the new last turn, as in ", Code(f"extend {view.last_turn + 2}"), ".")
    turn = int(words[1] or view.last_turn + 1)
    require_last_turn(view, turn)
    await propose(call, _Extension(turn), f"wants turn {turn} to be the last", every_side(call))


@enacts(_Extension)
def _extended(call: Call, proposal: Proposal) -> None:
    turn = _Extension.of(proposal).turn
    call.match.overrule(lambda game: game.act(lambda: set_last_turn(game, turn)))
    call.say(f"Game {call.match.code} now ends after turn {turn}.")


COMMANDS = (
    Command(
        "extend",
        "extend [TURN]",
        "Agree to play on after the last turn",
        extend,
        details="It names the new last turn, or adds one. Agree before the game ends. An earlier turn takes it back.",
        rank=425,
    ),
)
