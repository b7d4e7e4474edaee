"""Each slash command, click and typed direct message becomes a Request."""

import asyncio
import re
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

from bot.adapters.answering import Answering
from bot.adapters.slack.blocks import PLATFORM, Json, clicked_command, with_slash_commands
from bot.adapters.slack.private import PrivateAnswer
from bot.adapters.slack.workspace import Workspace
from bot.adapters.typed import typed_command
from bot.messages import Attachment, Channel, Commands, Mention, Message, Request, User

_REFERENCE = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")
# Every other subtype is an edit, a deletion, a bot or a notice.
_TYPED = (None, "file_share", "thread_broadcast")


def decode(text: str) -> str:
    """Return the text as the user typed it, except that a mention of a user stays `<@ID>`."""
    return _REFERENCE.sub(_as_typed, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _as_typed(reference: re.Match[str]) -> str:
    target, label = reference.groups()
    if target.startswith("@"):
        return f"<{target}>"
    if target.startswith("#"):
        return f"#{label}" if label else target
    if target.startswith("!"):
        return label or f"@{target[1:]}"
    return label or target


@dataclass(frozen=True, slots=True)
class _Heard:
    id: str
    user: str
    name: str
    conversation: str
    text: str
    response_url: str | None
    files: tuple[Attachment, ...] = ()


class Incoming:
    """Each method returns at once, so that Slack gets its acknowledgement, and answers in the background."""

    def __init__(self, commands: Commands) -> None:
        self.answering = Answering()
        self._commands = commands
        self._signatures = commands.signatures()
        self._queues: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def command(self, workspace: Workspace, body: Json) -> None:
        text = typed_command("/nw " + decode(body.get("text", "")), self._signatures)
        name = body.get("user_name", "")
        self._begin(
            workspace, _Heard(body["trigger_id"], body["user_id"], name, body["channel_id"], text, body["response_url"])
        )

    def click(self, workspace: Workspace, body: Json) -> None:
        user = body["user"]
        text = clicked_command(body["actions"][0])
        name = user.get("username", "")
        conversation = body["channel"]["id"]
        self._begin(workspace, _Heard(body["trigger_id"], user["id"], name, conversation, text, body["response_url"]))

    def message(self, workspace: Workspace, body: Json) -> None:
        event = body["event"]
        if event.get("channel_type") != "im" or event.get("bot_id") or event.get("subtype") not in _TYPED:
            return
        text = typed_command(decode(event.get("text", "")), self._signatures)
        files = tuple(map(workspace.file, event.get("files", ())))
        if text or files:
            self._begin(workspace, _Heard(body["event_id"], event["user"], "", event["channel"], text, None, files))

    def _begin(self, workspace: Workspace, heard: _Heard) -> None:
        self.answering.begin(heard.id, lambda: self._answer(workspace, heard))

    async def _answer(self, workspace: Workspace, heard: _Heard) -> None:
        # A slow look-up must not let a user's second order overtake the first.
        async with self._queues.setdefault(heard.user, asyncio.Lock()):
            messages = await self._run(workspace, heard)
        if heard.response_url:
            await PrivateAnswer(workspace, heard.id, heard.user, heard.conversation, heard.response_url).give(messages)
            return
        for index, message in enumerate(messages):
            await workspace.post(heard.conversation, message, f"answer/{heard.id}/{index}", retried=False)

    async def _run(self, workspace: Workspace, heard: _Heard) -> tuple[Message, ...]:
        realm = workspace.identity.team
        person = await workspace.directory.person(heard.user)
        channel = None
        manager = False
        if not heard.conversation.startswith("D"):
            room = await workspace.directory.room(heard.conversation)
            # A slash command works even where the bot cannot post, and a game played there would lose its record.
            if not room.joined:
                return (_invite_me(Mention(User(PLATFORM, realm, workspace.identity.bot_user), "me", ping=True)),)
            channel = Channel(PLATFORM, realm, heard.conversation)
            manager = room.creator == heard.user or bool(person and person.admin)
        name = person.name if person else heard.name or heard.user
        request = Request(heard.id, User(PLATFORM, realm, heard.user), name, channel, heard.text, manager, heard.files)
        # Anyone in a workspace can create a channel.
        request = replace(request, channel_only=manager and not (person and person.admin))
        reply = await self._commands.handle(request)
        return tuple(with_slash_commands(message, self._signatures) for message in reply.messages)


def _invite_me(bot: Mention) -> Message:
    return Message(("I'm not in this channel, so I haven't run that. Type /invite ", bot, " here, then try again."))
