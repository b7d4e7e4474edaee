"""A slash command or a click is answered in private.

A response URL takes five messages and no files. Whatever it cannot carry goes by direct message, never to the channel.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace

from slack_sdk.webhook.async_client import AsyncWebhookClient

from bot.adapters.fallback import described, with_note
from bot.adapters.slack.blocks import parts_of, payload
from bot.adapters.slack.errors import call, failure
from bot.adapters.slack.workspace import Workspace
from bot.messages import DirectMessagesBlocked, Message, TryLater, Undeliverable

log = logging.getLogger(__name__)

_USES = 5


@dataclass(frozen=True, slots=True)
class PrivateAnswer:
    workspace: Workspace
    request_id: str
    user: str
    conversation: str
    response_url: str

    async def give(self, messages: Sequence[Message]) -> None:
        messages = [await self._without_files(message, index) for index, message in enumerate(messages)]
        parts = _parts(messages)
        if len(parts) > _USES:
            parts = _parts(_joined(messages))
        if len(parts) > _USES:
            parts = await self._overflow(parts)
        for index, part in enumerate(parts):
            try:
                await self._respond(part)
            except (Undeliverable, TryLater) as error:
                log.warning("The response URL failed, so the answer goes by direct message. %s", error)
                await self._write(parts[index:], "rest")
                return

    async def _without_files(self, message: Message, index: int) -> Message:
        if not message.files:
            return message
        try:
            shared = await self.workspace.hand_over(self.user, message.files, f"answer/{self.request_id}/{index}")
        except DirectMessagesBlocked as blocked:
            return with_note(described(message), f"Slack shows files privately only in a direct message. {blocked}")
        except (Undeliverable, TryLater) as error:
            log.warning("Sending alt text in place of files. %s", error)
            shared = False
        if not shared:
            return described(message)
        names = ", ".join(file.name for file in message.files)
        message = replace(message, files=())
        return message if await self._is_direct() else with_note(message, f"I sent you {names} by direct message.")

    async def _overflow(self, parts: list[Message]) -> list[Message]:
        """Send a long answer whole by direct message, and return what to say in its place."""
        try:
            await self._write(parts, "whole")
        except (Undeliverable, TryLater) as error:
            fix = f" {error}" if isinstance(error, DirectMessagesBlocked) else ""
            note = f"The rest is too long to show here, and I could not send it by direct message.{fix}"
            return [*parts[: _USES - 1], replace(parts[-1], text=(note,))]
        return [] if await self._is_direct() else [Message(("The answer is long, so I sent it by direct message.",))]

    async def _write(self, parts: Sequence[Message], name: str) -> None:
        for index, part in enumerate(parts):
            await self.workspace.write(self.user, part, f"answer/{self.request_id}/{name}/{index}")

    async def _is_direct(self) -> bool:
        return self.conversation == await self.workspace.conversation_with(self.user)

    async def _respond(self, part: Message) -> None:
        # Left to its default, the answer to a click would replace the message that was clicked, for all to see.
        body = {**payload(part), "response_type": "ephemeral", "replace_original": False}

        async def request() -> None:
            response = await AsyncWebhookClient(self.response_url, retry_handlers=[]).send_dict(body)
            if response.status_code != 200:
                raise failure(response.status_code, response.body.strip()[:80], response.headers)

        await call(request)


def _parts(messages: Sequence[Message]) -> list[Message]:
    return [part for message in messages for part in parts_of(message)]


def _joined(messages: Sequence[Message]) -> list[Message]:
    """Run each message that has no controls into the next."""
    joined: list[Message] = []
    for message in messages:
        if joined and not joined[-1].buttons and not joined[-1].menu:
            message = replace(message, text=(*joined.pop().text, "\n\n", *message.text))
        joined.append(message)
    return joined
