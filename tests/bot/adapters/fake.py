"""A command layer that knows no game."""

import asyncio
from collections.abc import Sequence

from bot.messages import Button, File, Message, Parameter, Reply, Request, Signature

MAP = File("map.png", b"\x89PNG pretend", "Qeshm, with the 173rd at 2310")

SIGNATURES = (
    Signature("status", "Where the game stands"),
    Signature("join", "Take a side", (Parameter("side", "Which"), Parameter("phrase", "For dice", required=False))),
    Signature("log", "What happened", (Parameter("turn", "Which turn", required=False, number=True),)),
    Signature(
        "attack",
        "Attack a hex. " * 10,
        (
            Parameter("hex", "The target"),
            Parameter("with", "The attackers", keyword="with"),
            Parameter("air", "Air Points", keyword="air", required=False, number=True),
        ),
    ),
    Signature("order", "Any command", (Parameter("text", "The command"),), frozenset({"done"})),
)


class FakeCommands:
    """Echoes each request, unless `replies` has something else for its text. It waits while `gate` is clear."""

    def __init__(self) -> None:
        self.requests: list[Request] = []
        self.replies: dict[str, Sequence[Message]] = {}
        self.completions: dict[str, Sequence[Button]] = {}
        self.reached = asyncio.Event()
        self.gate = asyncio.Event()
        self.gate.set()

    @property
    def heard(self) -> list[str]:
        return [request.text for request in self.requests]

    def signatures(self) -> Sequence[Signature]:
        return SIGNATURES

    async def handle(self, request: Request) -> Reply:
        self.requests.append(request)
        self.reached.set()
        await self.gate.wait()
        return Reply(tuple(self.replies.get(request.text, [Message((f"Heard {request.text}",))])))

    async def complete(self, request: Request) -> Sequence[Button]:
        await self.gate.wait()
        return self.completions[request.text]
