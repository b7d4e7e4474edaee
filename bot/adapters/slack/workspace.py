"""Messages and files are posted in one Slack workspace."""

import asyncio
import hashlib
import logging
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from slack_sdk.web.async_client import AsyncWebClient

from bot.adapters import Recent
from bot.adapters.downloads import attachment
from bot.adapters.fallback import described
from bot.adapters.slack.blocks import Json, parts_of, payload
from bot.adapters.slack.directory import Directory, readership
from bot.adapters.slack.errors import NOT_A_MEMBER, BadToken, RateLimited, Refused, call
from bot.adapters.splitting import shorten
from bot.messages import Attachment, Channel, DirectMessagesBlocked, File, Message, Readership, TryLater, User

log = logging.getLogger(__name__)

# On Enterprise Grid, the first redirects to the second.
FILE_HOSTS = ("https://files.slack.com", "https://files-origin.slack.com")

_ALLOW_DIRECT_MESSAGES = (
    "Slack won't let me send you direct messages. Ask whoever installed me to turn on the Messages Tab under "
    "App Home in my app's settings, and a workspace admin to check that your account may use apps."
)
_BLOCKED = {"messages_tab_disabled", "cannot_dm_bot", "user_not_visible", "restricted_action", *NOT_A_MEMBER}
_NO_DESTINATION = {"is_archived", "messages_tab_disabled", "user_disabled", *NOT_A_MEMBER}
_TITLE = 250
_MOST_FILES = 10
_MOST_READ = 100
_FIRST_POLL_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Identity:
    """auth.test says this of a bot token."""

    team: str
    bot_id: str
    bot_user: str


class Workspace:
    def __init__(self, client: AsyncWebClient, identity: Identity, share_seconds: float) -> None:
        self.identity = identity
        self.directory = Directory(client)
        self._client = client
        self._share_seconds = share_seconds
        self._conversations: dict[str, str] = {}
        # Slack has no idempotency key, so in a channel only this keeps a retry from repeating what arrived.
        self._sent = Recent()
        self._failed_uploads = Recent()
        self._tried = Recent()
        self._began = time.time()

    def file(self, shared: Json) -> Attachment:
        """Describe a file that a user sent. Slack gives it only to the bot's token."""
        url = shared.get("url_private_download", "")
        headers = {"Authorization": f"Bearer {self._client.token}"}
        return attachment(shared.get("name") or "file", shared.get("size", 0), url, FILE_HOSTS, headers)

    async def readership(self, channel: Channel, users: Collection[User]) -> Readership:
        return await readership(self._client, channel, users)

    async def conversation_with(self, user: str) -> str:
        if user not in self._conversations:
            with _as_direct_message():
                opened = await call(lambda: self._client.conversations_open(users=user))
            self._conversations[user] = opened["channel"]["id"]
        return self._conversations[user]

    async def write(self, user: str, message: Message, key: str) -> None:
        conversation = await self.conversation_with(user)
        with _as_direct_message():
            await self.post(conversation, message, key)

    async def hand_over(self, user: str, files: Sequence[File], key: str) -> bool:
        """Upload to a user's direct messages. Return False if the files may not have arrived."""
        conversation = await self.conversation_with(user)
        with _as_direct_message():
            return await self._share(conversation, files, key, retried=False)

    async def post(self, conversation: str, message: Message, key: str, *, retried: bool = True) -> None:
        """The files go just above the last part. `retried` says that the caller tries again after `TryLater`."""
        key = f"{conversation}/{key}"
        message = described(message, [file for file in message.files if not file.data])
        shown = await self._marks_shown(conversation, message, key)
        try:
            for index, part in enumerate(parts_of(message)):
                # Files go before their text, so a part whose text has arrived needs them no more.
                if part.files and _mark(key, index, 0) not in shown:
                    shared = await self._share(conversation, part.files, key, retried=retried)
                    part = replace(part, files=()) if shared else described(part)
                for number, piece in enumerate(parts_of(replace(part, files=()))):
                    mark = _mark(key, index, number)
                    if mark not in self._sent and mark not in shown:
                        await call(partial(self._client.chat_postMessage, channel=conversation, **payload(piece, mark)))
                        self._sent.add(mark)
        except Refused:
            self.directory.forget_room(conversation)
            raise

    async def _marks_shown(self, conversation: str, message: Message, key: str) -> set[str]:
        """Return the marks of the latest messages, if this one may be among them. The bot may read no channel."""
        retry = not self._tried.add(key)
        if not conversation.startswith("D") or message.written is None:
            return set()
        if not retry and message.written >= self._began:
            return set()
        try:
            history = await call(partial(self._client.conversations_history, channel=conversation, limit=_MOST_READ))
        except (Refused, TryLater) as error:
            log.debug("Could not check for a repeat. %s", error)
            return set()
        return {block.get("block_id", "") for earlier in history["messages"] for block in earlier.get("blocks", ())}

    async def _share(self, conversation: str, files: Sequence[File], key: str, *, retried: bool) -> bool:
        shared = True
        for start in range(0, len(files), _MOST_FILES):
            step = (key, "files", start)
            if step in self._sent:
                continue
            try:
                last = await self._upload(conversation, files[start : start + _MOST_FILES])
            except (Refused, TryLater) as error:
                if isinstance(error, Refused) and error.code in _NO_DESTINATION:
                    raise
                # An upload gets a second chance from the outbox before the picture is given up.
                blameless = isinstance(error, RateLimited | BadToken)
                if retried and isinstance(error, TryLater) and (blameless or self._failed_uploads.add(step)):
                    raise
                log.warning("Sending alt text in place of files. %s", error)
                return False
            self._sent.add(step)
            shared = await self._has_appeared(last) and shared
        return shared

    async def _upload(self, conversation: str, files: Sequence[File]) -> str:
        """Share the files as one post, and return the id of the last."""
        # The title carries the description: with `alt_txt`, Slack is reported to accept a file and never share it.
        uploads = [
            {"file": file.data, "filename": file.name, "title": shorten(file.alt, _TITLE) or file.name}
            for file in files
        ]
        completed = await call(lambda: self._client.files_upload_v2(channel=conversation, file_uploads=uploads))
        return str(completed["files"][-1]["id"])

    async def _has_appeared(self, file: str) -> bool:
        """Slack shares a file some time after accepting it, and a later message would overtake it."""
        pause = _FIRST_POLL_SECONDS
        try:
            async with asyncio.timeout(self._share_seconds):
                while not (await call(lambda: self._client.files_info(file=file)))["file"].get("shares"):
                    await asyncio.sleep(pause)
                    pause *= 1.5
        except (Refused, TryLater, TimeoutError) as error:
            log.warning("Could not confirm that file %s was shared: %r", file, error)
            return False
        return True


def _mark(key: str, part: int, piece: int) -> str:
    return hashlib.sha256(f"{key}/{part}/{piece}".encode()).hexdigest()[:32]


@contextmanager
def _as_direct_message() -> Iterator[None]:
    try:
        yield
    except Refused as error:
        if error.code in _BLOCKED:
            raise DirectMessagesBlocked(_ALLOW_DIRECT_MESSAGES) from error
        raise
