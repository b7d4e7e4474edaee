"""What Slack's users do, as Socket Mode envelopes."""

import re
from contextlib import AbstractContextManager
from typing import Any

from aiohttp import web

from bot.adapters.slack import SlackAdapter
from bot.connections import Adapter
from bot.messages import Channel, Commands, User
from tests.standins.chat import StandIn
from tests.standins.files import Hosted
from tests.standins.loopback import slack_at
from tests.standins.posts import Json, Post, Posts
from tests.standins.slack.api import Api, Response, team_of
from tests.standins.slack.reading import controls
from tests.standins.slack.sockets import Sockets
from tests.standins.world import serial

_SPECIAL = re.compile(r"<[@#!][^<>]+>|<https?:[^<>]+>|[&<>]")
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;"}


def _encoded(text: str) -> str:
    """A test can write a mention or a link in Slack's own form, and it passes as one."""
    return _SPECIAL.sub(lambda found: _ENTITIES.get(found[0], found[0]), text)


class SlackStandIn(StandIn):
    """`share_seconds` is how long an upload takes to appear. The user "founder" created every channel."""

    platform = "slack"

    def __init__(self, workspaces: int = 1, *, one_app: bool = False, share_seconds: float = 0) -> None:
        super().__init__()
        self._apps = {f"T{n}": f"xapp-stand-in-{1 if one_app else n}" for n in range(1, workspaces + 1)}
        bots = {f"xoxb-stand-in-{team}": team for team in self._apps}
        self.tokens = [(token, self._apps[team]) for token, team in bots.items()]
        self.api = Api(self._world, bots, set(self._apps.values()), share_seconds)
        self._sockets = Sockets(self._world)
        self._last: tuple[str, str, str, Json] = ("", "", "", {})

    def user(self, name: str) -> User:
        return User(self.platform, team_of(name), f"U{self._world.number('user', name)}")

    def address(self, channel: str = "table") -> Channel:
        return Channel(self.platform, team_of(channel), f"C{self._world.number('channel', channel)}")

    async def type(self, user: str, text: str, channel: str | None = "table") -> Posts:
        payload = {
            "command": "/nw",
            "text": _encoded(text),
            "team_id": team_of(user),
            "user_id": self.user(user).id,
            "user_name": user,
            "channel_id": self._conversation(user, channel),
        }
        return await self._ask("slash_commands", Response(user, channel, click=False), payload)

    async def paste(self, user: str, text: str, channel: str | None = "table") -> Posts:
        command, _, words = text.partition(" ")
        assert command == "/nw", f"Slack would post {text!r} as a message"
        return await self.type(user, words, channel)

    async def redeliver(self) -> None:
        await self._deliver(*self._last)

    async def reconnect(self, seconds: float = 10) -> None:
        for app in self.api.apps:
            await self._sockets.reconnect(app, seconds)

    async def drop(self) -> None:
        for app in self.api.apps:
            await self._sockets.drop(app)

    async def revoke(self) -> None:
        self._world.revoked = True
        for app in self.api.apps:
            await self._sockets.dismiss(app)

    async def uninstall(self, workspace: int) -> None:
        """Revoke the app token of one workspace."""
        app = self._apps[f"T{workspace}"]
        self.api.apps.remove(app)
        await self._sockets.dismiss(app)

    async def event(self, user: str, **fields: Any) -> None:
        """A message event in the user's direct messages: an edit, say, or the echo of the bot's own post."""
        event_id, inbox = f"Ev{serial()}", self._conversation(user, None)
        event = {"type": "message", "channel_type": "im", "channel": inbox, "user": self.user(user).id, **fields}
        payload = {"type": "event_callback", "team_id": team_of(user), "event_id": event_id, "event": event}
        await self._deliver(event_id, user, "events_api", payload)

    async def _write(self, user: str, text: str, *files: Hosted) -> None:
        shared = [{"name": file.name, "size": file.size, "url_private_download": file.url} for file in files]
        await self.event(user, text=_encoded(text), **({"subtype": "file_share", "files": shared} if files else {}))

    async def _press(self, user: str, post: Post, index: int) -> Posts:
        return await self._click(user, post, controls(post.raw, "button")[index])

    async def _pick(self, user: str, post: Post, index: int) -> Posts:
        (menu,) = controls(post.raw, "static_select")
        action = {"type": menu["type"], "action_id": menu["action_id"], "selected_option": menu["options"][index]}
        return await self._click(user, post, action)

    async def _click(self, user: str, post: Post, action: Json) -> Posts:
        payload = {
            "type": "block_actions",
            "team": {"id": team_of(user)},
            "user": {"id": self.user(user).id, "username": user, "team_id": team_of(user)},
            "channel": {"id": self._conversation(user, post.channel)},
            "actions": [{**action, "block_id": "block"}],
        }
        return await self._ask("interactive", Response(user, post.channel, click=True), payload)

    def _conversation(self, user: str, channel: str | None) -> str:
        return f"D{self._world.number('inbox', user)}" if channel is None else self.address(channel).id

    async def _ask(self, kind: str, response: Response, payload: Json) -> Posts:
        trigger = str(serial())
        self.api.responses[trigger] = response
        self.last_answer = response.answer
        url = f"http://127.0.0.1:{self._world.port}/respond/{trigger}"
        await self._deliver(trigger, response.user, kind, {**payload, "trigger_id": trigger, "response_url": url})
        return Posts(response.answer)

    async def _deliver(self, request_id: str, user: str, kind: str, payload: Json) -> None:
        self._last = request_id, user, kind, payload
        await self._sockets.deliver(self._apps[team_of(user)], kind, payload)
        await self._answered(request_id)

    def _adapter(self, commands: Commands, **options: Any) -> Adapter:
        return SlackAdapter(options.pop("tokens", self.tokens), commands, **options)

    def _routes(self) -> list[web.RouteDef]:
        return [*self.api.routes(), web.get("/socket/{app}/{ticket}", self._sockets.serve)]

    def _redirection(self, port: int) -> AbstractContextManager[None]:
        return slack_at(port, self._world.second_port)
