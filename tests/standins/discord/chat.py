"""What Discord's users do, as gateway events."""

from contextlib import AbstractContextManager
from typing import Any

from aiohttp import web
from discord import Permissions

from bot.adapters.discord import DiscordAdapter
from bot.connections import Adapter
from bot.messages import Channel, Commands, User
from tests.standins.chat import StandIn
from tests.standins.discord.api import APPLICATION, CHAT_INPUT, ENTRY_POINT, Api, Interaction
from tests.standins.discord.gateway import DIRECT_MESSAGES, TOKEN, Gateway
from tests.standins.discord.limits import BUTTON, FILE_BYTES, SELECT
from tests.standins.discord.pasting import pasted_options
from tests.standins.discord.reading import controls
from tests.standins.discord.server import MEMBER, Servers, person, server_id
from tests.standins.files import Hosted
from tests.standins.loopback import discord_at
from tests.standins.posts import Json, Post, Posts
from tests.standins.world import ACK_SECONDS, realm_of, serial

_COMMAND, _CLICK, _AUTOCOMPLETE = 2, 3, 4
_ONLOOKER = Permissions(view_channel=True)
_MANAGER = MEMBER | Permissions(manage_channels=True)


def _attachment(file: Hosted) -> Json:
    return {"id": str(serial()), "filename": file.name, "size": file.size, "url": file.url, "proxy_url": file.url}


class DiscordStandIn(StandIn):
    """The user "founder" has Manage Channels in each channel, but from no role."""

    platform = "discord"
    token = TOKEN

    def __init__(self) -> None:
        super().__init__()
        self._servers = Servers(self._world)
        self.roles = self._servers.roles
        self.strangers = self._servers.strangers
        self.unjoined = self._servers.unjoined
        self.app_permissions: dict[str, Permissions] = {}
        self.api = Api(self._world, self._servers)
        self._gateway = Gateway(self._world, self._servers)
        self._picked: dict[tuple[str, str], str] = {}
        self._last: tuple[str, Json] = ("", {})

    @property
    def commands(self) -> list[Json]:
        return [command for command in self.api.commands if command["type"] == CHAT_INPUT]

    def enable_activities(self) -> None:
        """Give the application the Entry Point command that comes with that switch in the Developer Portal."""
        self.api.commands.append({"id": str(serial()), "name": "launch", "type": ENTRY_POINT, "handler": 2})

    def user(self, name: str) -> User:
        return User(self.platform, "", str(self._world.number("user", name)))

    def address(self, channel: str = "table") -> Channel:
        return Channel(self.platform, server_id(realm_of(channel)), str(self._world.number("channel", channel)))

    async def type(self, user: str, text: str, channel: str | None = "table") -> Posts:
        return await self.slash(user, "order", {self._subcommand("order")["options"][0]["name"]: text}, channel)

    async def paste(self, user: str, text: str, channel: str | None = "table") -> Posts:
        command, name, words = [*text.split(" ", 2), "", ""][:3]
        assert command == "/nw", f"Discord would post {text!r} as a message"
        return await self.slash(user, name, pasted_options(self._subcommand(name), words), channel)

    async def slash(self, user: str, name: str, options: Json | None = None, channel: str | None = "table") -> Posts:
        """`/nw NAME` with its options filled in."""
        options = options or {}
        required = {option["name"] for option in self._subcommand(name)["options"] if option.get("required")}
        assert required <= options.keys(), f"Discord would not send /nw {name} without {required}"
        return Posts((await self._interact(_COMMAND, user, channel, self._invocation(name, options))).answer)

    async def suggest(self, user: str, name: str, options: Json, channel: str | None = "table") -> list[Json]:
        """The `name` and `value` of each suggestion, while the last of `options` is being typed. It is trimmed."""
        data = self._invocation(name, options)
        focused = data["options"][0]["options"][-1]
        focused.update(focused=True, value=str(focused["value"]).strip())
        return (await self._interact(_AUTOCOMPLETE, user, channel, data)).suggestions

    async def redeliver(self) -> None:
        await self._deliver(*self._last)

    async def reconnect(self) -> None:
        await self._gateway.reconnect()

    async def drop(self) -> None:
        await self._gateway.drop()

    async def revoke(self) -> None:
        self._world.revoked = True
        await self._gateway.expel()

    async def _write(self, user: str, text: str, *files: Hosted) -> None:
        assert self._gateway.intents & DIRECT_MESSAGES, "The bot has not asked for direct messages"
        inbox, author = self._channel(user, None)["id"], person(self._world, user)
        message = {"id": str(serial()), "type": 0, "channel_id": inbox, "author": author, "content": text}
        await self._deliver("MESSAGE_CREATE", message | {"attachments": list(map(_attachment, files))})

    async def _press(self, user: str, post: Post, index: int) -> Posts:
        data = {"component_type": BUTTON, "custom_id": controls(post.raw, BUTTON)[index]["custom_id"]}
        return Posts((await self._interact(_CLICK, user, post.channel, data, message=post.raw)).answer)

    async def _pick(self, user: str, post: Post, index: int) -> Posts:
        (menu,) = controls(post.raw, SELECT)
        value, shown = menu["options"][index]["value"], (user, post.raw["id"])
        # The user's client goes on showing a pick until the message is updated, and sends only a change.
        if self._picked.get(shown) == value:
            return Posts()
        self._picked[shown] = value
        data = {"component_type": SELECT, "custom_id": menu["custom_id"], "values": [value]}
        interaction = await self._interact(_CLICK, user, post.channel, data, message=post.raw)
        if interaction.updated:
            self._picked.pop(shown, None)
        return Posts(interaction.answer)

    def _subcommand(self, name: str) -> Json:
        found = [option for command in self.commands for option in command["options"] if option["name"] == name]
        assert found, f"The bot has not registered /nw {name}"
        return found[0]

    def _invocation(self, name: str, options: Json) -> Json:
        types = {option["name"]: option["type"] for option in self._subcommand(name)["options"]}
        files = {option: _attachment(value) for option, value in options.items() if isinstance(value, Hosted)}
        options = options | {option: file["id"] for option, file in files.items()}
        filled = [{"name": option, "type": types[option], "value": value} for option, value in options.items()]
        resolved = {"resolved": {"attachments": {file["id"]: file for file in files.values()}}} if files else {}
        subcommand = {"name": name, "type": 1, "options": filled}
        return {"id": self.commands[0]["id"], "name": "nw", "type": 1, "options": [subcommand], **resolved}

    def _channel(self, user: str, name: str | None) -> Json:
        if name is None:
            return {"id": str(self._world.number("inbox", user)), "type": 1, "recipients": [person(self._world, user)]}
        return self._servers.channel(name)

    def _whereabouts(self, user: str, channel: str | None) -> Json:
        if channel is None:
            return {"user": person(self._world, user)}
        own = _MANAGER if user in self.managers or user == "founder" else MEMBER
        bot = self.app_permissions.get(channel, _ONLOOKER if channel in self.barred else MEMBER)
        member = self._servers.member(user) | {"permissions": str(own.value)}
        return {"guild_id": self.address(channel).realm, "member": member, "app_permissions": str(bot.value)}

    async def _interact(self, kind: int, user: str, channel: str | None, data: Json, **more: Json) -> Interaction:
        request_id, place = str(serial()), self._channel(user, channel)
        token = f"token-{request_id}"
        interaction = self.api.interactions[token] = Interaction(user, channel, place["id"])
        self.last_answer = interaction.answer
        event = {
            "id": request_id,
            "application_id": APPLICATION,
            "type": kind,
            "token": token,
            "version": 1,
            "attachment_size_limit": FILE_BYTES,
            "data": data,
            "channel": place,
            **self._whereabouts(user, channel),
            **more,
        }
        self._last = "INTERACTION_CREATE", event
        await self._gateway.dispatch(*self._last)
        await self._world.until(lambda: interaction.acknowledged, ACK_SECONDS, "The bot did not acknowledge")
        await self._answered(request_id)
        return interaction

    async def _deliver(self, event: str, data: Json) -> None:
        self._last = event, data
        await self._gateway.dispatch(event, data)
        await self._gateway.caught_up()
        await self._answered(data["id"])

    def _adapter(self, commands: Commands, **options: Any) -> Adapter:
        return DiscordAdapter(options.pop("token", self.token), commands, **options)

    def _routes(self) -> list[web.RouteDef]:
        return [*self.api.routes(), web.get("/gateway", self._gateway.serve)]

    def _redirection(self, port: int) -> AbstractContextManager[None]:
        return discord_at(port)
