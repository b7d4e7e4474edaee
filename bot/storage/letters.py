"""A letter is a message before it is sent. It holds what to draw, never a picture."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, Literal

from pydantic import TypeAdapter

from bot.messages import Bold, Button, Channel, Code, File, Mention, Menu, Message, Span, User
from bot.storage.database import pack, unpack

# What becomes of a direct message that is refused: a prompt can be asked for again, but news has to be kept.
# A `briefing` is both. A `run` is a post that waits for more to be added to it. A `notice` tells of a failure.
# A `secret` is for a side's own channel, and goes only while no opponent can read that.
Purpose = Literal["post", "run", "prompt", "briefing", "news", "notice", "secret"]


@dataclass(frozen=True, slots=True)
class Scene:
    """A scene is a saved state as `side` sees it (None is the public): a report of `events`, or a look at `where`.

    With a `caption` it shows the `lit` places instead; with `arrows` or `targets`, a plan; and with `replay`, every
    phase of the game that has that code. With the code of a `campaign`, the state is that campaign's.
    """

    bundle: str
    state: str
    side: str | None
    events: tuple[dict[str, Any], ...] = ()
    where: str | None = None
    caption: str = ""
    lit: tuple[str, ...] = ()
    arrows: tuple[tuple[tuple[str, ...], str], ...] = ()
    targets: tuple[str, ...] = ()
    replay: str = ""
    campaign: str = ""

    @property
    def costly(self) -> bool:
        """Say whether it may take seconds to draw."""
        return bool(self.replay)


@dataclass(frozen=True, slots=True)
class Letter:
    """A private reply may have a `file`, which is made once the game is saved and unlocked."""

    message: Message
    scene: Scene | None = None
    file: Callable[[], Awaitable[File]] | None = None


@dataclass(frozen=True, slots=True)
class Addressed:
    to: Channel | User
    letter: Letter
    purpose: Purpose = "post"


@dataclass(frozen=True, slots=True)
class _SavedSpan:
    """Bold and Code have the same shape, so JSON has to say which it is."""

    style: Literal["plain", "bold", "code"]
    text: str


@dataclass(frozen=True, slots=True)
class _SavedLetter:
    text: tuple[_SavedSpan | Mention, ...]
    buttons: tuple[Button, ...]
    menu: Menu | None
    scene: Scene | None


_LETTER = TypeAdapter(_SavedLetter)


def pack_letter(letter: Letter) -> bytes:
    message = letter.message
    if message.files or letter.file:
        raise ValueError("the outbox stores no files: give the letter a scene")
    saved = _SavedLetter(tuple(map(_saved, message.text)), message.buttons, message.menu, letter.scene)
    return pack(_LETTER.dump_json(saved).decode())


def unpack_letter(blob: bytes) -> Letter:
    saved = _LETTER.validate_json(unpack(blob))
    return Letter(Message(tuple(map(_restored, saved.text)), saved.buttons, saved.menu), saved.scene)


def _saved(span: Span) -> _SavedSpan | Mention:
    match span:
        case str():
            return _SavedSpan("plain", span)
        case Bold(text):
            return _SavedSpan("bold", text)
        case Code(text):
            return _SavedSpan("code", text)
    return span


def _restored(span: _SavedSpan | Mention) -> Span:
    if isinstance(span, Mention):
        return span
    return Bold(span.text) if span.style == "bold" else Code(span.text) if span.style == "code" else span.text
