"""What users see, in the same shape on every platform."""

from dataclasses import dataclass, field
from typing import Any

from bot.messages import File

Json = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Post:
    """`channel` is None in direct messages. `reader` is the one user who can see it, or None if everyone can."""

    channel: str | None
    reader: str | None
    text: str = ""
    pings: tuple[str, ...] = ()
    buttons: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    files: tuple[File, ...] = field(default=(), repr=False)
    codes: tuple[str, ...] = field(default=(), repr=False, compare=False)
    raw: Json = field(default_factory=dict, repr=False, compare=False)


class Posts(tuple[Post, ...]):
    """Several posts, read as one. The buttons and choices are those of the newest post that has any."""

    __slots__ = ()

    def since(self, count: int) -> "Posts":
        return Posts(self[count:])

    @property
    def text(self) -> str:
        return "\n".join(post.text for post in self if post.text)

    @property
    def pings(self) -> tuple[str, ...]:
        return tuple(name for post in self for name in post.pings)

    @property
    def codes(self) -> tuple[str, ...]:
        return tuple(code for post in self for code in post.codes)

    @property
    def files(self) -> tuple[File, ...]:
        return tuple(file for post in self for file in post.files)

    @property
    def buttons(self) -> tuple[str, ...]:
        return next((post.buttons for post in reversed(self) if post.buttons), ())

    @property
    def choices(self) -> tuple[str, ...]:
        return next((post.choices for post in reversed(self) if post.choices), ())
