"""What passes between a front end and the command layer. Nothing here knows a rule or a platform's markup."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

ErrorKind = Literal["malformed", "ambiguous", "illegal", "forbidden", "stale", "limit", "internal"]

# A button's command has to fit Discord's custom_id of 100 characters, behind a short prefix.
LONGEST_BUTTON_COMMAND = 90
MOST_BUTTONS = 20
MOST_MENU_CHOICES = 25


@dataclass(frozen=True, slots=True)
class User:
    """This is a person on one platform. `realm` is the Slack workspace; it is empty where ids are global."""

    platform: str
    realm: str
    id: str


@dataclass(frozen=True, slots=True)
class Channel:
    """This is a channel or thread. `realm` is the Discord server or the Slack workspace."""

    platform: str
    realm: str
    id: str


@dataclass(frozen=True, slots=True)
class Mention:
    """It names a user. Only a mention with `ping` may notify them."""

    user: User
    name: str
    ping: bool = False


@dataclass(frozen=True, slots=True)
class Bold:
    text: str


@dataclass(frozen=True, slots=True)
class Code:
    """This is one line to type. An adapter puts `/nw` before a whole command, and shows anything else bare."""

    text: str


# A plain string is only ever text: each adapter escapes it.
Span = str | Mention | Bold | Code


@dataclass(frozen=True, slots=True)
class Button:
    """Pressing it sends `command` exactly as if the user had typed it."""

    label: str
    command: str


@dataclass(frozen=True, slots=True)
class Menu:
    """A menu holds more choices than suit a row of buttons."""

    prompt: str
    choices: tuple[Button, ...]


@dataclass(frozen=True, slots=True)
class File:
    name: str
    data: bytes
    alt: str


@dataclass(frozen=True, slots=True)
class Message:
    """Its text has any length: an adapter splits it to fit, and puts the files and controls on the last part."""

    text: tuple[Span, ...]
    buttons: tuple[Button, ...] = ()
    menu: Menu | None = None
    files: tuple[File, ...] = ()
    # When it entered the outbox. Nothing that a channel showed before then can be this message.
    written: float | None = field(default=None, compare=False)


@dataclass(frozen=True, slots=True)
class Attachment:
    """This file came with a request. Nothing is downloaded until `fetch`, which gives at most `size` bytes."""

    name: str
    size: int
    fetch: Callable[[], Awaitable[bytes]]


class CannotFetch(Exception):
    """An attachment did not come. The text is a clause that tells its sender why."""


@dataclass(frozen=True, slots=True)
class Request:
    """`id` is the platform's own, so that a redelivery applies once. No channel means a direct message."""

    id: str
    user: User
    name: str
    channel: Channel | None
    text: str
    manager: bool = False
    files: tuple[Attachment, ...] = ()
    # A manager of this channel who has no say over the rest of the server.
    channel_only: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    """A reply is private, and has at least one message. Everything else goes through the outbox."""

    messages: tuple[Message, ...]
    error: ErrorKind | None = None


@dataclass(frozen=True, slots=True)
class Parameter:
    """This is a typed option of a command. As text it is `keyword value` or the value alone. A `file` is attached."""

    name: str
    description: str
    keyword: str = ""
    required: bool = True
    number: bool = False
    file: bool = False


@dataclass(frozen=True, slots=True)
class Signature:
    """It shows a command to a platform with typed options. As text it is its name, then its parameters in order."""

    name: str
    description: str
    parameters: tuple[Parameter, ...] = ()
    # For `order`, every word that a command can begin with.
    verbs: frozenset[str] = frozenset()


class Commands(Protocol):
    """This is the command layer, as an adapter sees it."""

    def signatures(self) -> Sequence[Signature]:
        """Return at most 25. One is `order`, which takes any command as text."""

    async def handle(self, request: Request) -> Reply:
        """Answer the request without ever raising: a failure is a reply with an error."""

    async def complete(self, request: Request) -> Sequence[Button]:
        """Return at most 25 ways to go on. Each is the text as typed, with any unfinished last word completed."""


class Undeliverable(Exception):
    """The message is refused for its content, unless a subclass names another cause. The text says why."""


class Unreachable(Undeliverable):
    """The place is at fault, not the message: it is gone, or closed to the bot until somebody opens it."""


class DirectMessagesBlocked(Undeliverable):
    """The user takes no direct messages. The text tells them how to allow it on their platform."""


class TryLater(Exception):
    """A passing failure, or one of unknown cause. `seconds` is how long the platform asked us to wait, if it said."""

    def __init__(self, reason: str, seconds: float | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds


class NotConnected(TryLater):
    """The message is not at fault, and can go out once the bot is connected with a good token."""


@dataclass(frozen=True, slots=True)
class Readership:
    """It says whether any ordinary member can read a channel or freely join it, and which of some users can read it."""

    everyone: bool
    readers: frozenset[User]


class Courier(Protocol):
    """This is an adapter, as the outbox sees it."""

    platform: str

    async def send(self, to: Channel | User, message: Message, key: str) -> None:
        """Post to a channel, or write to a user. A retry has the same `key`, so that the platform can drop a repeat."""

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        """Ask the platform who can read the channel now. Raises `TryLater` or `Undeliverable` if it will not say."""


def fitting(buttons: Iterable[Button]) -> tuple[Button, ...]:
    """Return the buttons whose commands are short enough."""
    return tuple(button for button in buttons if len(button.command) <= LONGEST_BUTTON_COMMAND)


def trimmed(spans: Sequence[Span]) -> list[Span]:
    """Drop the blank lines at either end."""
    kept = list(spans)
    for end, strip in ((0, str.lstrip), (-1, str.rstrip)):
        while kept and isinstance(span := kept[end], str):
            if stripped := strip(span):
                kept[end] = stripped
                break
            del kept[end]
    return kept


def paragraphs(*parts: Sequence[Span]) -> tuple[Span, ...]:
    """Put each part on a line of its own, leaving out those that are empty."""
    return tuple(span for part in map(trimmed, parts) if part for span in ("\n", *part))[1:]
