"""Slack's Web API, upload URLs and response URLs."""

import asyncio
import json
import math
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from bot.messages import File
from tests.standins.posts import Json, Post
from tests.standins.slack.limits import RESPONSE_SECONDS, RESPONSE_USES, check_message
from tests.standins.slack.reading import read
from tests.standins.world import Fault, Violation, World, realm_of, require, serial


def team_of(name: str) -> str:
    """The workspace of a user or channel: "bob@2" is in T2."""
    return f"T{realm_of(name)}"


@dataclass(slots=True)
class Response:
    """What a response URL is for."""

    user: str
    channel: str | None
    click: bool
    began: float = field(default_factory=time.monotonic)
    uses: int = 0
    answer: list[Post] = field(default_factory=list)


@dataclass(slots=True)
class _Upload:
    name: str
    size: int
    data: bytes | None = None
    shared: bool = False


class _Refusal(Exception):
    def __init__(self, code: str, status: int = 200, retry_after: float | None = None) -> None:
        self.code = code
        self.status = status
        self.headers = {} if retry_after is None else {"Retry-After": str(math.ceil(retry_after))}


class Api:
    def __init__(self, world: World, bots: dict[str, str], apps: set[str], share_seconds: float) -> None:
        """`bots` gives the workspace of each bot token."""
        self.responses: dict[str, Response] = {}
        self.apps = apps
        manifest = (Path(__file__).parents[3] / "docs" / "slack-manifest.yaml").read_text()
        self.scopes = re.findall(r"- (\S+)", manifest.partition("scopes:")[2].partition("settings:")[0])
        self._world = world
        self._bots = bots
        self._share_seconds = share_seconds
        self._uploads: dict[str, _Upload] = {}
        self._methods: dict[str, Callable[[str, Json], Json]] = {
            "auth.test": self._identify,
            "users.info": self._describe_user,
            "conversations.info": self._describe_channel,
            "conversations.history": self._list_messages,
            "conversations.members": self._list_members,
            "conversations.open": self._open_inbox,
            "chat.postMessage": self._post,
            "files.getUploadURLExternal": self._begin_upload,
            "files.completeUploadExternal": self._complete_upload,
            "files.info": self._describe_file,
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            web.route("*", "/api/{method}", self._call),
            web.post("/upload/{file}", self._receive),
            web.post("/respond/{request}", self._respond),
        ]

    async def _call(self, request: web.Request) -> web.Response:
        body = await request.json() if request.content_type == "application/json" else await request.post()
        arguments = {**request.query, **body}
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        try:
            answer = self._run(request.match_info["method"], token, arguments)
            return web.json_response({"ok": True, **answer}, headers={"x-oauth-scopes": ",".join(self.scopes)})
        except _Refusal as refusal:
            failure = {"ok": False, "error": refusal.code}
            return web.json_response(failure, status=refusal.status, headers=refusal.headers)
        except Violation as violation:
            self._world.violations.append(str(violation))
            return web.json_response({"ok": False, "error": "invalid_arguments"})

    def _run(self, method: str, token: str, arguments: Json) -> Json:
        if self._world.revoked or (token not in self._bots and token not in self.apps):
            raise _Refusal("invalid_auth")
        if (method == "apps.connections.open") != (token in self.apps):
            raise _Refusal("not_allowed_token_type")
        if token in self.apps:
            return {"url": f"ws://127.0.0.1:{self._world.port}/socket/{token}/{serial()}"}
        if int(self._bots[token][1:]) in self._world.left:
            raise _Refusal("account_inactive")
        require(method in self._methods, f"the stand-in has no method {method}")
        return self._methods[method](self._bots[token], arguments)

    def _identify(self, team: str, arguments: Json) -> Json:
        return {"team_id": team, "bot_id": f"B{team}", "user_id": f"U{self._world.number('user', 'nextwar')}"}

    def _user(self, team: str, user_id: str) -> str:
        kind, name = self._world.named(user_id[1:])
        if kind != "user" or team_of(name) != team:
            raise _Refusal("user_not_found")
        return name

    def _describe_user(self, team: str, arguments: Json) -> Json:
        name = self._user(team, arguments["user"])
        return {"user": {"name": name, "profile": {"display_name": name}, "is_admin": name in self._world.managers}}

    def _open_inbox(self, team: str, arguments: Json) -> Json:
        return {"channel": {"id": f"D{self._world.number('inbox', self._user(team, arguments['users']))}"}}

    def _visible(self, team: str, conversation: str) -> str:
        """Return the channel's name. A private one is hidden from a bot that is not in it."""
        kind, name = self._world.named(conversation[1:])
        hidden = name in self._world.deleted or (name in self._world.readers and name in self._world.barred)
        if kind != "channel" or team_of(name) != team or hidden:
            raise _Refusal("channel_not_found")
        return name

    def _describe_channel(self, team: str, arguments: Json) -> Json:
        name = self._visible(team, arguments["channel"])
        about = {"is_member": name not in self._world.barred, "is_private": name in self._world.readers}
        return {"channel": {**about, "creator": f"U{self._world.number('user', 'founder')}"}}

    def _list_members(self, team: str, arguments: Json) -> Json:
        if fault := self._world.fault("members"):
            raise _failure(fault, "missing_scope")
        names = sorted(self._world.readers.get(self._visible(team, arguments["channel"]), ()))
        start = int(arguments.get("cursor") or 0)
        end = start + int(arguments.get("limit", 100))
        members = [f"U{self._world.number('user', name)}" for name in names[start:end]]
        return {"members": members, "response_metadata": {"next_cursor": str(end) if end < len(names) else ""}}

    def _list_messages(self, team: str, arguments: Json) -> Json:
        if fault := self._world.fault("history"):
            raise _failure(fault, "access_denied")
        kind, name = self._world.named(arguments["channel"][1:])
        if kind != "inbox":
            raise _Refusal("missing_scope")
        newest_first = self._world.inboxes[name][::-1][: int(arguments.get("limit", 100))]
        return {"messages": [{"bot_id": f"B{team}", **post.raw} for post in newest_first]}

    def _destination(self, team: str, conversation: str) -> tuple[str | None, str | None]:
        """The channel and the reader of a post."""
        kind, name = self._world.named(conversation[1:])
        if kind not in ("channel", "inbox") or team_of(name) != team or name in self._world.deleted:
            raise _Refusal("channel_not_found")
        if kind == "channel" and name in self._world.archived:
            raise _Refusal("is_archived")
        if kind == "channel" and name in self._world.barred:
            raise _Refusal("not_in_channel")
        if kind == "inbox" and name in self._world.blocked:
            raise _Refusal("messages_tab_disabled")
        return (name, None) if kind == "channel" else (None, name)

    def _post(self, team: str, arguments: Json) -> Json:
        check_message(arguments)
        channel, reader = self._destination(team, arguments["channel"])
        fault = self._world.fault("post")
        if fault is None or fault.how == "lost reply":
            self._world.show(read(self._world, channel, reader, arguments))
        if fault:
            raise _failure(fault, "restricted_action")
        return {"channel": arguments["channel"], "ts": f"{serial()}.000000"}

    def _begin_upload(self, team: str, arguments: Json) -> Json:
        require(0 < int(arguments["length"]) <= 10**9, "a file must have between 1 byte and 1 GB")
        if fault := self._world.fault("upload"):
            raise _failure(fault, "file_uploads_disabled")
        file = f"F{serial()}"
        self._uploads[file] = _Upload(arguments["filename"], int(arguments["length"]))
        return {"file_id": file, "upload_url": f"http://127.0.0.1:{self._world.port}/upload/{file}"}

    async def _receive(self, request: web.Request) -> web.Response:
        self._uploads[request.match_info["file"]].data = await request.read()
        return web.Response(text="OK")

    def _complete_upload(self, team: str, arguments: Json) -> Json:
        listed = json.loads(arguments["files"])
        require(len(listed) <= 10, "a post may have 10 files")
        channel, reader = self._destination(team, arguments["channel_id"])
        uploads = [self._uploads[file["id"]] for file in listed]
        require(all(len(one.data or b"") == one.size for one in uploads), "a file must have the length announced")
        files = tuple(File(one.name, one.data or b"", file["title"]) for one, file in zip(uploads, listed, strict=True))

        def share() -> None:
            for upload in uploads:
                upload.shared = True
            self._world.show(Post(channel, reader, files=files))

        if self._share_seconds:
            asyncio.get_running_loop().call_later(self._share_seconds, share)
        else:
            share()
        return {"files": [{"id": file["id"]} for file in listed]}

    def _describe_file(self, team: str, arguments: Json) -> Json:
        return {"file": {"shares": {"public": {}} if self._uploads[arguments["file"]].shared else {}}}

    async def _respond(self, request: web.Request) -> web.Response:
        body, response = await request.json(), self.responses[request.match_info["request"]]
        if fault := self._world.fault("answer"):
            refusal = _failure(fault, "expired_url")
            status = 404 if refusal.status == 200 else refusal.status
            return web.Response(text=refusal.code, status=status, headers=refusal.headers)
        response.uses += 1
        try:
            require(response.uses <= RESPONSE_USES, "a response URL can be used five times")
            require(time.monotonic() - response.began < RESPONSE_SECONDS, "a response URL lasts 30 minutes")
            require(not body.get("replace_original", response.click), "the answer would replace what was clicked")
            check_message(body)
        except Violation as violation:
            self._world.violations.append(str(violation))
            return web.Response(text="invalid_payload", status=400)
        public = body.get("response_type") == "in_channel" and response.channel is not None
        self._world.show(read(self._world, response.channel, None if public else response.user, body), response.answer)
        return web.Response(text="ok")


def _failure(fault: Fault, refusal: str) -> _Refusal:
    if fault.how == "rate limit":
        return _Refusal("ratelimited", 429, fault.seconds)
    if fault.how in ("refusal", "expiry"):
        return _Refusal(str(fault.code or refusal))
    return _Refusal("service_unavailable", 503)
