"""A platform's file host, where the files that users attach are fetched from."""

from dataclasses import dataclass

from aiohttp import web

from tests.standins.world import World, serial


@dataclass(frozen=True, slots=True)
class Hosted:
    """A file as the platform describes it to the bot."""

    name: str
    size: int
    url: str


class FileHost:
    """`fetched` has the name of each file that was asked for, and the authorization that came with the request."""

    def __init__(self, world: World) -> None:
        self.fetched: list[tuple[str, str]] = []
        self._world = world
        self._files: dict[str, tuple[str, bytes | Hosted]] = {}

    def add(self, name: str, content: bytes | Hosted, *, second_host: bool = False) -> Hosted:
        """Given another file, it redirects there. The `second_host` stands for files-origin.slack.com."""
        id = str(serial())
        self._files[id] = name, content
        size = content.size if isinstance(content, Hosted) else len(content)
        port = self._world.second_port if second_host else self._world.port
        return Hosted(name, size, f"http://127.0.0.1:{port}/files/{id}")

    def route(self) -> web.RouteDef:
        return web.get("/files/{id}", self._serve)

    async def _serve(self, request: web.Request) -> web.Response:
        name, content = self._files[request.match_info["id"]]
        self.fetched.append((name, request.headers.get("Authorization", "")))
        if isinstance(content, Hosted):
            return web.Response(status=302, headers={"Location": content.url})
        return web.Response(body=content)
