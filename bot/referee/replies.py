"""The private reply to a request: its pictures and files, or an apology for a failure."""

import logging
import secrets
import sqlite3
from dataclasses import replace

from bot.delivery import PictureMaker
from bot.lines import Action
from bot.messages import Code, Message, Reply
from bot.referee.call import Call
from bot.workers import Rejected
from engine.core.game import failed_step

log = logging.getLogger(__name__)

# No more files are made for a reply that holds this much. A file that is repeated is held once.
MOST_FILE_BYTES = 8 * 2**20
_DISK_FULL = (
    "My disk is full, so I could not save that, and nothing has changed. Your game is safe. Ask whoever runs the bot"
    " to make room, then try again."
)


def failure_reply(error: Exception, code: str | None) -> Reply:
    """Log the exception that is being handled, and apologise for it."""
    if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_FULL:
        log.error("The disk is full, so commands are refused. Make room: the bot needs no restart.")
        return Reply((Message((_DISK_FULL,)),), "internal")
    reference = f"{secrets.randbelow(10**8):08}"
    log.exception("Reference %s: a request about game %s failed", reference, code)
    apology = (
        "Something went wrong on my side, and nothing has changed. Try again, or try another order. If it"
        f" keeps happening, give whoever runs the bot the reference number {reference}."
    )
    return Reply((_with_way_past(apology, error, code),), "internal")


def _with_way_past(apology: str, error: Exception, code: str | None) -> Message:
    """Add a way past the failure. Of the error it tells only the step, whose name is no secret."""
    if code is None:
        return Message((apology,))
    if step := failed_step(error):
        advice = f"\nThe step '{step}' failed. To get past it, have ", Code(f"umpire skip {step}")
        button = Action.UMPIRE.button("Ask to skip that step", "skip", step, game=code)
        return Message((apology, *advice, " agreed, then give your command again."), (button,))
    text = (apology, "\nIf no order works, ", Code("umpire skip"), " asks to pass over the decision.")
    return Message(text, (Action.UMPIRE.button("Umpire", game=code),))


async def finish_reply(picture_maker: PictureMaker, call: Call) -> Reply:
    """Make the reply's pictures and files, which is slow and needs no lock."""
    messages = []
    error = call.refusal.kind if call.refusal else None
    sizes: dict[int, int] = {}
    for letter in call.letters:
        if (letter.scene or letter.file) and sum(sizes.values()) > MOST_FILE_BYTES:
            messages.append(Message(("That is as much as I attach to one answer, so ask for this file alone.",)))
            error = error or "limit"
            continue
        message = await picture_maker.add_to(letter, call.request.user)
        try:
            message = replace(message, files=(await letter.file(),)) if letter.file else message
        except Rejected as rejection:
            message = Message((rejection.reason,))
            error = rejection.kind
        except Exception:
            log.exception("Could not make a file")
            message = Message(("Something went wrong on my side, so I could not make that file.",))
            error = "internal"
        messages.append(message)
        sizes |= {id(file.data): len(file.data) for file in message.files}
    return Reply(tuple(messages), error)
