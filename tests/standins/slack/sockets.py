"""Socket Mode: the sockets down which envelopes arrive."""

from aiohttp import web

from tests.standins.posts import Json
from tests.standins.world import ACK_SECONDS, World, serial


class Sockets:
    def __init__(self, world: World) -> None:
        self._world = world
        self._sockets: dict[str, web.WebSocketResponse] = {}
        self._spent: set[str] = set()
        self._acknowledged: set[str] = set()

    async def serve(self, request: web.Request) -> web.StreamResponse:
        """A URL works once, whether or not its handshake succeeds."""
        spent = request.match_info["ticket"] in self._spent
        self._spent.add(request.match_info["ticket"])
        if spent or self._world.fault("handshake"):
            return web.Response(status=401 if spent else 408)
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        self._sockets[request.match_info["app"]] = socket
        await socket.send_json({"type": "hello"})
        self._world.notify()
        async for frame in socket:
            ack = frame.json()
            if ack.get("payload"):
                self._world.violations.append("an acknowledgement with a payload can show the channel what was typed")
            self._acknowledged.add(ack["envelope_id"])
            self._world.notify()
        return socket

    async def deliver(self, app: str, kind: str, payload: Json) -> None:
        assert app in self._sockets and not self._sockets[app].closed, "The bot is not connected"
        envelope = str(serial())
        await self._sockets[app].send_json({"type": kind, "envelope_id": envelope, "payload": payload})
        await self._world.until(lambda: envelope in self._acknowledged, ACK_SECONDS, "The bot did not acknowledge")

    async def dismiss(self, app: str) -> None:
        if app in self._sockets and not self._sockets[app].closed:
            await self._sockets[app].send_json({"type": "disconnect", "reason": "refresh_requested"})

    async def drop(self, app: str) -> None:
        old = self._sockets[app]
        old._req.transport.abort()
        await self._world.until(lambda: self._sockets[app] is not old, 30, "The bot did not reconnect")

    async def reconnect(self, app: str, seconds: float) -> None:
        old = self._sockets[app]
        await self.dismiss(app)
        await self._world.until(lambda: self._sockets[app] is not old, seconds, "The bot did not reconnect")
