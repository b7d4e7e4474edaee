"""Users and servers are held to their limits."""

import asyncio

from bot import throttle
from bot.commands import new
from bot.messages import Reply, Request, User
from bot.throttle import Throttled


async def test_one_user_gets_120_requests_a_minute_and_nobody_else_waits():
    class Anything:
        async def handle(self, request):
            return Reply(())

    now = [0.0]
    commands = Throttled(Anything(), lambda: now[0])

    async def error(name):
        return (await commands.handle(Request("", User("discord", "", name), name, None, "status"))).error

    assert [await error("ann") for _ in range(121)] == [None] * 120 + ["limit"]
    assert await error("bob") is None
    now[0] += 0.5
    assert [await error("ann"), await error("ann")] == [None, "limit"]


async def test_past_so_many_requests_in_hand_the_next_is_refused_until_they_are_done(monkeypatch):
    monkeypatch.setattr(throttle, "MOST_IN_HAND", 2)
    free, handled = asyncio.Event(), []

    class Slow:
        async def handle(self, request):
            handled.append(request.name)
            await free.wait()
            if request.name == "ann":
                raise RuntimeError
            return Reply(())

    commands = Throttled(Slow(), lambda: 0.0)
    ann, bob, cy = (Request("", User("discord", "", name), name, None, "done") for name in ("ann", "bob", "cy"))
    waiting = asyncio.gather(commands.handle(ann), commands.handle(bob), return_exceptions=True)
    await asyncio.sleep(0)
    assert (await commands.handle(cy)).error == "limit"
    assert await commands.complete(cy) == ()
    assert handled == ["ann", "bob"]
    free.set()
    await waiting
    assert [reply.error for reply in await asyncio.gather(commands.handle(bob), commands.handle(cy))] == [None, None]


async def test_a_server_has_room_for_so_many_games(room, monkeypatch):
    monkeypatch.setattr(new, "MOST_GAMES_A_SERVER", 1)
    await room.do("ann", "new qeshm")
    await room.do("ann", "help", channel="second")
    assert "1 unfinished games" in (await room.refuse("limit", "ann", "new qeshm", channel="second")).text()
    await room.do("ann", "cancel")
    await room.do("ann", "new qeshm", channel="second")
