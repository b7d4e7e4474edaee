"""The commands of one request, in turn, as far as the first that is refused."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.games.match import Match
from bot.lines import Action, Line
from bot.messages import Request, Span
from bot.referee.call import Call, Services
from bot.referee.campaign_words import as_campaign, campaign_command
from bot.referee.orders import as_meant, give
from bot.referee.syntax import first_word
from bot.refusals import Refused
from bot.workers import Rejected
from engine.core.errors import Refusal
from engine.notation import order_kind, quoted

MOST_COSTLY_COMMANDS = 10
# In seconds of work. A batch stops when its sender is this far past their share of time.
LARGEST_OVERDRAFT = 1.0
# In characters. It also stops when its answer is already longer than this.
LONGEST_ANSWER = 200_000


def needs_preparing(services: Services, request: Request, lines: list[Line]) -> bool:
    return any(_preparation(services, request, line) for line in lines)


async def prepare_batch(call: Call, lines: list[Line]) -> None:
    """Run each command's `prepare`, as far as the first that is refused. Running the batch meets that again."""
    with suppress(Refused, Refusal, Rejected):
        _require_few_costly(call, lines)
        for line in lines:
            call.line = line
            if prepare := _preparation(call.services, call.request, line):
                await prepare(call, line.rest)


def _preparation(services: Services, request: Request, line: Line) -> Callable[[Call, str], Awaitable[object]] | None:
    command = services.commands.game.get(line.word or ("pack" if request.files else ""))
    return command.prepare if command else None


def _require_few_costly(call: Call, lines: list[Line]) -> None:
    if sum(_is_costly(call, line) for line in lines) > MOST_COSTLY_COMMANDS:
        raise Refused("limit", f"Besides orders, send up to {MOST_COSTLY_COMMANDS} commands at once. I ran none.")


async def run_batch(call: Call, lines: list[Line]) -> None:
    """A refusal is left in `call.refusal`, since the commands before it stand."""
    _require_few_costly(call, lines)
    for index, line in enumerate(lines):
        call.line = line
        try:
            if index:
                _require_room(call)
            await _run(call, line)
        except (Refused, Refusal, Rejected) as error:
            refusal = error if isinstance(error, Refused) else Refused.of(error)
            text = (*_progress(lines, index), *refusal.text)
            call.refusal = Refused(refusal.kind, *text, buttons=refusal.buttons)
            return


def _require_room(call: Call) -> None:
    if call.services.workers.shares.overdraft(call.request.user) > LARGEST_OVERDRAFT:
        raise Refused("limit", "They have taken more than your share of my time. Send the rest in a minute.")
    spans = (span for letter in call.letters for span in letter.message.text)
    if sum(len(span) for span in spans if isinstance(span, str)) > LONGEST_ANSWER:
        raise Refused("limit", "That is as much as I say in one answer. Send the rest in another message.")


def _is_costly(call: Call, line: Line) -> bool:
    command = campaign_command(call, line) or call.services.commands.game.get(line.word)
    return command is not None and not command.routine


async def _run(call: Call, line: Line) -> None:
    line = as_campaign(call, line)
    playing = isinstance(call.found, Match) or line.game
    unspoken = "pack" if call.request.files else "status" if playing else "help"
    command = call.services.commands.game.get(line.word or unspoken)
    if command is None and not order_kind(first_word(as_meant(call, line.text))[0]):
        raise call.services.commands.unknown(line.word)
    if line.serial is not None:
        _require_open(call, line.serial)
    await (call.run(command.run, line.rest) if command else call.run(give, line.text))


def _require_open(call: Call, serial: int) -> None:
    sides = call.player_sides()
    match = call.match
    moving = [side for side in sides if side in match.details.waiting]
    # A side's number moves on with each of its orders, so one that is not to move can still have the present number.
    if match.saved.stage != "playing" or all(match.serial(side) != serial for side in moving or sides):
        raise Refused(
            "stale",
            "That was for a decision that has passed, so I did nothing with it.",
            buttons=[Action.STATUS.button("Show where things stand", game=match.code)],
        )


def _progress(lines: list[Line], refused: int) -> list[Span]:
    if len(lines) == 1:
        return []
    ran = {0: "None", 1: "The first"}.get(refused, f"The first {refused}")
    rest = len(lines) - refused - 1
    dropped = f", and did not try the {rest} after it" if rest > 1 else ", and did not try the last" if rest else ""
    return [f"{ran} of your {len(lines)} commands ran. I stopped at {quoted(lines[refused].text)}{dropped}:\n"]
