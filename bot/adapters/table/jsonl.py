"""Each line is answered with one JSON object."""

import json
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictBool, ValidationError

from bot.adapters.table.table import DEFAULT_CHANNEL, Outcome, Said, Shown, Table
from bot.paths import typed_path
from bot.referee.syntax import printable

# A script may well number its users and requests.
_Name = Annotated[
    str,
    BeforeValidator(lambda name: printable(str(name)).strip() if type(name) in (str, int) else name),
    Field(min_length=1, max_length=200),
]


class _Line(BaseModel):
    user: _Name
    text: Annotated[str, BeforeValidator(lambda text: printable(text) if isinstance(text, str) else text)]
    channel: _Name | None = DEFAULT_CHANNEL
    files: list[Annotated[Path, AfterValidator(typed_path)]] | None = None
    id: _Name | None = None
    manager: StrictBool = False
    now: datetime | None = None
    complete: StrictBool = False

    def said(self) -> Said:
        channel = self.channel and (self.channel.removeprefix("#") or DEFAULT_CHANNEL)
        return Said(self.user, self.text, channel, self.id or "", self.manager, tuple(self.files or ()))


async def answer(table: Table, line: str) -> str:
    outcome = await (_answer_object(table, line) if line.lstrip()[:1] in ("{", "[") else _answer_text(table, line))
    standing = outcome.standing
    return json.dumps(
        {
            "ok": outcome.error is None,
            "error": outcome.error,
            "waiting": list(dict.fromkeys(seat.user.id for seat in standing.waiting)),
            "turn": standing.turn,
            "over": standing.over,
            "winner": standing.winner,
            "messages": [
                {
                    "to": shown.to,
                    "text": shown.plain,
                    "files": [path for path, _ in shown.files],
                    "alt": [alt for _, alt in shown.files],
                    "buttons": [{"label": button.label, "command": button.command} for button in shown.buttons],
                }
                for shown in outcome.messages
            ],
        }
    )


async def _answer_text(table: Table, line: str) -> Outcome:
    said = Said.read(line)
    if not said.user:
        return await _unreadable(table, said, "A line is 'USER: COMMAND', 'USER#CHANNEL: COMMAND' or a JSON object.")
    return await table.say(said)


async def _answer_object(table: Table, text: str) -> Outcome:
    try:
        line = _Line.model_validate(json.loads(text))
    except ValidationError as error:
        problem = error.errors()[0]
        field = f"'{problem['loc'][0]}'" if problem["loc"] else "The line"
        return await _unreadable(table, Said("", ""), f"{field} is not usable. {problem['msg']}.")
    except (ValueError, RecursionError):
        return await _unreadable(table, Said("", ""), "That line is not valid JSON.")
    said = line.said()
    if missing := _first_missing(line.files or []):
        return await _unreadable(table, said, f"There is no file {str(missing)[:200]} to attach.")
    if line.now:
        table.clock.fixed = line.now.replace(tzinfo=line.now.tzinfo or UTC).timestamp()
    if not line.complete:
        return await table.say(said)
    due = await table.due()
    ways = tuple(await table.complete(said))
    shown = Shown(f"@{said.user}", ("Ways to go on." if ways else "I have nothing to suggest.",), ways)
    return Outcome(None, await table.standing(said), (*due, shown))


def _first_missing(paths: list[Path]) -> Path | None:
    for path in paths:
        try:
            path.open("rb").close()
        except (OSError, ValueError):
            return path
    return None


async def _unreadable(table: Table, said: Said, why: str) -> Outcome:
    return Outcome("malformed", await table.standing(said), (Shown(f"@{said.user or '?'}", (why,)),))
