"""Discord's HTTP API."""

import json
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from aiohttp import web
from aiohttp.typedefs import Handler
from discord.utils import time_snowflake, utcnow

from bot.messages import File
from tests.standins.discord.gateway import TOKEN
from tests.standins.discord.limits import check_commands, check_message, check_suggestions
from tests.standins.discord.reading import read
from tests.standins.discord.server import BOT, Servers, person, realm_numbered, server_id
from tests.standins.posts import Json, Post
from tests.standins.world import ACK_SECONDS, Fault, Violation, World, realm_of, require, serial

APPLICATION = "900000000000000002"
EPHEMERAL = 64

_DEFERRED, _UPDATED, _SUGGESTIONS = 5, 7, 8
CHAT_INPUT, ENTRY_POINT = 1, 4
_TOKEN_SECONDS = 15 * 60


@dataclass(slots=True)
class Interaction:
    user: str
    channel: str | None
    channel_id: str
    began: float = field(default_factory=time.monotonic)
    acknowledged: bool = False
    private: bool = False
    thinking: bool = False
    updated: bool = False
    answer: list[Post] = field(default_factory=list)
    suggestions: list[Json] = field(default_factory=list)


class _Refusal(Exception):
    def __init__(self, status: int, code: int, text: str, retry_after: float | None = None) -> None:
        body: Json = {"code": code, "message": text}
        headers = {}
        if retry_after is not None:
            body["retry_after"] = retry_after
            # Without `Via`, discord.py takes a 429 for a ban by Cloudflare.
            headers = {"Via": "1.1 google", "Retry-After": str(retry_after)}
        self.response = _json(body, status, headers)


def _json(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py does not recognise the type if a charset follows it.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json", headers=headers)


class Api:
    def __init__(self, world: World, servers: Servers) -> None:
        self.commands: list[Json] = []
        self.interactions: dict[str, Interaction] = {}
        self.permissions = 274877942784
        self.endpoint: str | None = None
        self.public = False
        self.server_count = 1
        self.reads_history = True
        self.nonces: dict[str, Json] = {}
        self._world = world
        self._servers = servers
        self._history: defaultdict[str, list[Json]] = defaultdict(list)

    def routes(self) -> list[web.RouteDef]:
        webhook = f"/webhooks/{APPLICATION}/{{token}}"
        return [
            web.route(method, f"/api/v10{path}", self._guarded(handler))
            for method, path, handler in [
                ("GET", "/users/@me", self._me),
                ("GET", "/users/@me/guilds", self._list_servers),
                ("GET", "/guilds/{server}", self._describe_server),
                ("GET", "/guilds/{server}/members/{user}", self._describe_member),
                ("GET", "/channels/{channel}", self._describe_channel),
                ("GET", "/channels/{channel}/thread-members/{user}", self._describe_thread_member),
                ("GET", "/oauth2/applications/@me", self._application),
                ("PUT", f"/applications/{APPLICATION}/commands", self._register_all),
                ("POST", f"/applications/{APPLICATION}/commands", self._register_one),
                ("GET", "/channels/{channel}/messages", self._list_messages),
                ("POST", "/users/@me/channels", self._open_inbox),
                ("POST", "/channels/{channel}/messages", self._post),
                ("POST", "/interactions/{id}/{token}/callback", self._acknowledge),
                ("PATCH", f"{webhook}/messages/@original", self._answer),
                ("POST", webhook, self._answer),
            ]
        ]

    def _guarded(self, handler: Callable[[web.Request], Awaitable[object]]) -> Handler:
        async def guarded(request: web.Request) -> web.Response:
            signed = request.headers.get("Authorization") == f"Bot {TOKEN}" and not self._world.revoked
            try:
                if not signed and "token" not in request.match_info:
                    raise _Refusal(401, 0, "401: Unauthorized")
                return _json(await handler(request))
            except _Refusal as refusal:
                return refusal.response
            except Violation as violation:
                self._world.violations.append(str(violation))
                return _Refusal(400, 50035, f"Invalid Form Body: {violation}").response

        return guarded

    async def _me(self, request: web.Request) -> Json:
        return BOT

    async def _list_servers(self, request: web.Request) -> list[Json]:
        club = {"name": "The Club", "permissions": str(self.permissions)}
        return [{"id": server_id(realm + 1), **club} for realm in range(self.server_count)]

    async def _describe_server(self, request: web.Request) -> Json:
        realm = realm_numbered(request.match_info["server"])
        if realm in self._world.left:
            raise _Refusal(404, 10004, "Unknown Guild")
        return self._servers.server(realm)

    async def _describe_member(self, request: web.Request) -> Json:
        if fault := self._world.fault("members"):
            raise _failure(fault)
        kind, name = self._world.named(request.match_info["user"])
        if kind != "user" or name in self._servers.strangers:
            raise _Refusal(404, 10007, "Unknown Member")
        return self._servers.member(name)

    async def _describe_channel(self, request: web.Request) -> Json:
        return self._servers.channel(self._visible(request)[1])

    async def _describe_thread_member(self, request: web.Request) -> Json:
        thread, user = self._visible(request)[1], request.match_info["user"]
        if self._world.named(user)[1] not in self._world.readers.get(thread, ()):
            raise _Refusal(404, 10007, "Unknown Member")
        return {"user_id": user, "join_timestamp": "2025-01-01T00:00:00+00:00", "flags": 0}

    def _visible(self, request: web.Request) -> tuple[str, str]:
        """Return the kind and name of the request's channel, if the bot can see it."""
        kind, name = self._world.named(request.match_info["channel"])
        if kind not in ("channel", "inbox") or name in self._world.deleted:
            raise _Refusal(404, 10003, "Unknown Channel")
        closed = self._world.barred | self._servers.unjoined
        if kind == "channel" and (name in closed or realm_of(name) in self._world.left):
            raise _Refusal(403, 50001, "Missing Access")
        return kind, name

    async def _application(self, request: web.Request) -> Json:
        about = {"name": "nextwar", "description": "", "icon": None, "owner": BOT, "verify_key": ""}
        about["interactions_endpoint_url"] = self.endpoint
        return {"id": APPLICATION, "bot_public": self.public, "bot_require_code_grant": False, **about}

    async def _register_all(self, request: web.Request) -> list[Json]:
        commands = await request.json()
        if any(old["type"] == ENTRY_POINT for old in self.commands) and all(
            new["type"] != ENTRY_POINT for new in commands
        ):
            raise _Refusal(400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation.")
        self.commands = self._registered(commands)
        return self.commands

    async def _register_one(self, request: web.Request) -> Json:
        (command,) = self._registered([await request.json()])
        self.commands = [command, *(other for other in self.commands if other["name"] != command["name"])]
        self._world.notify()
        return command

    def _registered(self, commands: list[Json]) -> list[Json]:
        if fault := self._world.fault("registration"):
            raise _failure(fault)
        check_commands(commands)
        return [{**command, "id": str(serial()), "application_id": APPLICATION} for command in commands]

    async def _list_messages(self, request: web.Request) -> list[Json]:
        """Discord keeps no nonce with a message, and lists none to a bot that lacks Read Message History."""
        kind, _ = self._visible(request)
        if fault := self._world.fault("history"):
            raise _failure(fault)
        if kind == "channel" and not self.reads_history:
            return []
        newest_first = self._history[request.match_info["channel"]][::-1][: int(request.query["limit"])]
        return [{key: value for key, value in message.items() if key != "nonce"} for message in newest_first]

    async def _open_inbox(self, request: web.Request) -> Json:
        kind, name = self._world.named(str((await request.json())["recipient_id"]))
        if kind != "user":
            raise _Refusal(404, 10013, "Unknown User")
        return {"id": str(self._world.number("inbox", name)), "type": 1, "recipients": [person(self._world, name)]}

    async def _post(self, request: web.Request) -> Json:
        body, files = await _contents(request)
        kind, name = self._visible(request)
        if kind == "channel" and name in self._world.archived:
            raise _Refusal(400, 50083, "Thread is archived")
        if kind == "inbox" and name in self._world.blocked:
            raise _Refusal(403, 50007, "Cannot send messages to this user")
        fault = (self._world.fault("upload") if files else None) or self._world.fault("post")
        if fault and fault.how != "lost reply":
            raise _failure(fault)
        message = self.nonces.get(body.get("nonce", "")) if body.get("enforce_nonce") else None
        if message is None:
            message = self.nonces[body.get("nonce", "")] = _message(body, request.match_info["channel"], files)
            self._history[request.match_info["channel"]].append(message)
            channel, reader = (name, None) if kind == "channel" else (None, name)
            self._world.show(read(self._world, channel, reader, message, files))
        if fault:
            raise _failure(fault)
        return message

    async def _acknowledge(self, request: web.Request) -> Json:
        body = await request.json()
        interaction = self.interactions[request.match_info["token"]]
        if interaction.acknowledged:
            raise _Refusal(400, 40060, "Interaction has already been acknowledged")
        if time.monotonic() - interaction.began > ACK_SECONDS:
            raise _Refusal(404, 10062, "Unknown interaction")
        if body["type"] == _SUGGESTIONS:
            check_suggestions(body["data"]["choices"])
            interaction.suggestions = body["data"]["choices"]
        elif body["type"] == _UPDATED:
            require(body.get("data", {}).keys() <= {"tts", "allowed_mentions"}, "the update changes what was clicked")
            interaction.updated = True
        else:
            require(body["type"] == _DEFERRED, f"the stand-in has no response of type {body['type']}")
            interaction.private = bool(body.get("data", {}).get("flags", 0) & EPHEMERAL)
            interaction.thinking = True
        interaction.acknowledged = True
        self._world.notify()
        return {"interaction": {"id": request.match_info["id"]}}

    async def _answer(self, request: web.Request) -> Json:
        body, files = await _contents(request)
        interaction = self.interactions[request.match_info["token"]]
        require(interaction.acknowledged, "an interaction must be acknowledged before it is answered")
        require(time.monotonic() - interaction.began < _TOKEN_SECONDS, "an interaction lasts 15 minutes")
        require(interaction.thinking or request.method == "POST", "a second edit would erase the first")
        if fault := (self._world.fault("upload") if files else None) or self._world.fault("answer"):
            raise _failure(fault)
        # The first part is as private as the deferral was, whatever it asks for.
        private = interaction.private if interaction.thinking else body.get("flags", 0) & EPHEMERAL
        interaction.thinking = False
        message = _message({**body, "flags": EPHEMERAL if private else 0}, interaction.channel_id, files)
        reader = interaction.user if private or interaction.channel is None else None
        self._world.show(read(self._world, interaction.channel, reader, message, files), interaction.answer)
        return message


def _failure(fault: Fault) -> _Refusal:
    if fault.how == "rate limit":
        return _Refusal(429, 0, "You are being rate limited.", fault.seconds)
    if fault.how == "expiry":
        return _Refusal(401, 50027, "Invalid Webhook Token")
    if fault.how == "refusal" and fault.code:
        return _Refusal(403 if fault.code == 40333 else 400, int(fault.code), "Refused")
    if fault.how == "refusal":
        return _Refusal(403, 50013, "Missing Permissions")
    # The one server error that discord.py does not spend seconds retrying, except in an answer.
    return _Refusal(503, 0, "Service Unavailable")


def _message(body: Json, channel_id: str, files: tuple[File, ...]) -> Json:
    return {
        **body,
        "id": str(time_snowflake(utcnow()) + serial() % 2**22),
        "type": 0,
        "channel_id": channel_id,
        "author": BOT,
        "content": (body.get("content") or "").strip(),
        "components": body.get("components") or [],
        "attachments": [
            {"id": str(serial()), "filename": file.name, "size": len(file.data), "url": "", "proxy_url": ""}
            for file in files
        ],
    }


async def _contents(request: web.Request) -> tuple[Json, tuple[File, ...]]:
    files = []
    if request.content_type == "application/json":
        body = await request.json()
    else:
        parts = {part.name: (part.filename, bytes(await part.read())) async for part in await request.multipart()}
        body = json.loads(parts["payload_json"][1])
        for attachment in body["attachments"]:
            name, data = parts[f"files[{attachment['id']}]"]
            files.append(File(name, data, attachment.get("description", "")))
    check_message(body, files, request.content.total_bytes)
    return body, tuple(files)
