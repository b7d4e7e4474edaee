"""The driving API that both stand-ins share."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, AsyncExitStack
from typing import Any, Literal, Self

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.adapters.answering import task_name
from bot.connections import Adapter
from bot.messages import Channel, Commands, User
from tests.standins.files import FileHost, Hosted
from tests.standins.posts import Post, Posts
from tests.standins.world import Fault, How, Step, World

_PATIENCE_SECONDS = 30.0


class StandIn(ABC):
    platform: str

    def __init__(self) -> None:
        self._world = World()
        self._exits = AsyncExitStack()
        self.file_host = FileHost(self._world)
        self.managers = self._world.managers
        self.blocked = self._world.blocked
        self.barred = self._world.barred
        self.deleted, self.archived, self.left = self._world.deleted, self._world.archived, self._world.left
        self.readers = self._world.readers
        self.violations = self._world.violations
        # It grows as the parts of the answer arrive, for a bot in another process, which `type` cannot wait for.
        self.last_answer: list[Post] = []

    @property
    def port(self) -> int:
        return self._world.port

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=64 * 2**20, middlewares=[self._noting_surprises])
        app.add_routes([*self._routes(), self.file_host.route()])
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        self._exits.push_async_callback(runner.cleanup)
        for _ in range(2):
            await web.TCPSite(runner, "127.0.0.1", 0).start()
        self._world.port, self._world.second_port = (address[1] for address in runner.addresses)
        self._exits.enter_context(self._redirection(self._world.port))
        return self

    async def __aexit__(self, kind: type[BaseException] | None, *_: object) -> None:
        await self._exits.aclose()
        if self.violations and kind is None:
            raise AssertionError(f"The bot broke {self.platform}'s rules: {self.violations}")

    @web.middleware
    async def _noting_surprises(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """An adapter takes a 404 or a 500 in its stride, which would hide an unknown route or a malformed payload."""
        posting = request.method == "POST" and request.path.endswith(("/messages", "chat.postMessage"))
        if posting and self._world.fault("connection") and request.transport:
            request.transport.abort()
            return web.Response()
        try:
            return await handler(request)
        except ConnectionError:
            raise
        except Exception as error:
            self.violations.append(f"{request.method} {request.path}: {error!r}")
            raise

    def adapter(self, commands: Commands, **options: Any) -> Adapter:
        """Not yet started. It is closed before the stand-in is."""
        adapter = self._adapter(commands, **options)
        self._exits.push_async_callback(adapter.close)
        return adapter

    async def connect(self, commands: Commands, **options: Any) -> Adapter:
        adapter = self.adapter(commands, **options)
        await adapter.start()
        return adapter

    def channel(self, name: str = "table") -> Posts:
        return Posts(self._world.public[name])

    def inbox(self, user: str) -> Posts:
        return Posts(self._world.inboxes[user])

    def private(self, user: str) -> Posts:
        return Posts(self._world.private[user])

    async def until(self, condition: Callable[[], object], seconds: float = _PATIENCE_SECONDS) -> None:
        """Wait for something to arrive: the condition is tried again after each post."""
        await self._world.until(condition, seconds, "What the test awaited did not arrive")

    def fail(
        self, step: Step, how: How, *, times: int = 1, after: int = 0, seconds: float = 0, code: int | str | None = None
    ) -> None:
        """Let `after` requests of that kind pass, then fail `times`. `seconds` is the wait that a rate limit asks for.

        A "lost reply" is a post that arrives although the bot is told of an outage. An "expiry" is of the
        right to answer. A post whose "connection" fails is cut off unread. `code` is the platform's own for a
        "refusal".
        """
        self._world.faults[step].extend([None] * after + [Fault(how, seconds, code)] * times)

    def renew(self) -> None:
        self._world.revoked = False

    async def write(self, user: str, text: str, *files: Hosted) -> Posts:
        before = len(self._world.inboxes[user])
        await self._write(user, text, *files)
        return self.inbox(user).since(before)

    async def press(self, user: str, posts: Post | tuple[Post, ...], button: str | int) -> Posts:
        return await self._press(user, *_control(user, posts, "buttons", button))

    async def pick(self, user: str, posts: Post | tuple[Post, ...], choice: str | int) -> Posts:
        return await self._pick(user, *_control(user, posts, "choices", choice))

    async def _answered(self, request_id: str) -> None:
        """Neither platform marks the last part of an answer, so this waits for the adapter's own task."""
        name = task_name(request_id)
        if tasks := [task for task in asyncio.all_tasks() if task.get_name() == name]:
            _, unfinished = await asyncio.wait(tasks, timeout=_PATIENCE_SECONDS)
            assert not unfinished, f"The bot was still answering after {_PATIENCE_SECONDS:g} seconds"

    @abstractmethod
    def user(self, name: str) -> User: ...

    @abstractmethod
    def address(self, channel: str = "table") -> Channel: ...

    @abstractmethod
    async def type(self, user: str, text: str, channel: str | None = "table") -> Posts: ...

    @abstractmethod
    async def paste(self, user: str, text: str, channel: str | None = "table") -> Posts: ...

    @abstractmethod
    async def redeliver(self) -> None: ...

    @abstractmethod
    async def reconnect(self) -> None: ...

    @abstractmethod
    async def drop(self) -> None: ...

    @abstractmethod
    async def revoke(self) -> None: ...

    @abstractmethod
    async def _write(self, user: str, text: str, *files: Hosted) -> None: ...

    @abstractmethod
    async def _press(self, user: str, post: Post, index: int) -> Posts: ...

    @abstractmethod
    async def _pick(self, user: str, post: Post, index: int) -> Posts: ...

    @abstractmethod
    def _adapter(self, commands: Commands, **options: Any) -> Adapter: ...

    @abstractmethod
    def _routes(self) -> list[web.RouteDef]: ...

    @abstractmethod
    def _redirection(self, port: int) -> AbstractContextManager[None]: ...


def _control(
    user: str, posts: Post | tuple[Post, ...], kind: Literal["buttons", "choices"], wanted: str | int
) -> tuple[Post, int]:
    for post in [posts] if isinstance(posts, Post) else reversed(posts):
        labels: tuple[str, ...] = getattr(post, kind)
        if labels and (isinstance(wanted, int) or wanted in labels):
            assert post.reader in (None, user), f"{user} cannot see {post}"
            return post, wanted if isinstance(wanted, int) else labels.index(wanted)
    raise AssertionError(f"No {wanted!r} among the {kind} of {posts}")
