"""Discord's gateway: the socket down which events arrive."""

from aiohttp import WSMsgType, web

from tests.standins.discord.server import BOT, Servers
from tests.standins.posts import Json
from tests.standins.world import ACK_SECONDS, World, require

TOKEN = "stand-in.discord.token"
DIRECT_MESSAGES = 1 << 12

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _RECONNECT, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 7, 10, 11
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
_AUTHENTICATION_FAILED = 4004


class Gateway:
    def __init__(self, world: World, servers: Servers) -> None:
        self.intents = 0
        self._world = world
        self._servers = servers
        self._socket: web.WebSocketResponse | None = None
        self._sequence = 0
        self._pings = 0
        self._pongs: set[int] = set()

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(autoping=False, compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._hear(socket, frame.json())
            elif frame.type is WSMsgType.PONG:
                self._pongs.add(int(frame.data))
            self._world.notify()
        return socket

    async def _hear(self, socket: web.WebSocketResponse, frame: Json) -> None:
        if frame["op"] == _HEARTBEAT:
            await socket.send_json({"op": _HEARTBEAT_ACK})
        elif frame["d"]["token"] != TOKEN or self._world.revoked:
            await socket.close(code=_AUTHENTICATION_FAILED)
        elif frame["op"] == _RESUME:
            self._socket = socket
            await self.dispatch("RESUMED", {})
        else:
            require(frame["op"] == _IDENTIFY, f"unexpected opcode {frame['op']}")
            self.intents = frame["d"]["intents"]
            require(not self.intents & _PRIVILEGED_INTENTS, "the application has no privileged intent")
            self._socket = socket
            url = f"ws://127.0.0.1:{self._world.port}/gateway"
            await self.dispatch("READY", {"user": BOT, "guilds": [], "session_id": "1", "resume_gateway_url": url})
            if 1 not in self._world.left:
                await self.dispatch("GUILD_CREATE", self._servers.server(1))

    def _connection(self) -> web.WebSocketResponse:
        assert self._socket is not None and not self._socket.closed, "The bot is not connected"
        return self._socket

    async def dispatch(self, event: str, data: Json) -> None:
        self._sequence += 1
        await self._connection().send_json({"op": _DISPATCH, "t": event, "s": self._sequence, "d": data})

    async def caught_up(self) -> None:
        """Events are not acknowledged, but the client answers a ping only after reading all that came before."""
        ping = self._pings = self._pings + 1
        await self._connection().ping(str(ping).encode())
        await self._world.until(lambda: ping in self._pongs, ACK_SECONDS, "The bot did not read the gateway")

    async def reconnect(self) -> None:
        old = self._connection()
        await old.send_json({"op": _RECONNECT})
        await self._world.until(lambda: self._socket is not old, 10, "The bot did not resume")

    async def drop(self) -> None:
        old = self._connection()
        old._req.transport.abort()
        await self._world.until(lambda: self._socket is not old, 10, "The bot did not resume")

    async def expel(self) -> None:
        if self._socket is not None:
            await self._socket.close(code=_AUTHENTICATION_FAILED)
