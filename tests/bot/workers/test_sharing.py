"""Turns, shares of time, and what is remembered."""

import asyncio
import threading

import pytest

from bot import throttle
from bot.adapters.table.table import Said
from bot.messages import Attachment, Reply, Request, User
from bot.throttle import Throttled
from bot.workers import Busy, JobFailed, Rejected, Shares, Workers, pool
from bot.workers.shares import SHARE

DONE, OPEN = [], threading.Event()


def job(name):
    assert OPEN.wait(60)
    DONE.append(name)
    if name == "bad":
        raise Rejected("malformed", "It is bad.")
    assert name != "bug"
    return name


@pytest.fixture
async def workers():
    DONE.clear()
    OPEN.clear()
    workers = Workers()
    yield workers
    OPEN.set()
    await workers.close()


class Time:
    def __init__(self):
        self.now = self.used = 0.0
        self.shares = Shares(3, lambda: self.now, lambda: self.used)


async def test_users_take_turns_and_one_with_too_much_waiting_is_refused_alone(workers):
    eves = [asyncio.ensure_future(workers.slow("eve", job, f"eve {n}")) for n in range(pool.MOST_EACH)]
    others = [asyncio.ensure_future(workers.slow(name, job, name)) for name in ("ann", "bob")]
    await asyncio.sleep(0)
    with pytest.raises(Busy):
        await workers.slow("eve", job, "one more")
    OPEN.set()
    await asyncio.gather(*eves, *others)
    assert DONE[:4] == ["eve 0", "ann", "bob", "eve 1"]
    assert await workers.slow("eve", job, "one more") == "one more"


async def test_a_rejection_is_remembered_and_a_failure_is_not(workers):
    OPEN.set()
    for name, error in [("bad", Rejected), ("bug", JobFailed)] * 2:
        with pytest.raises(error):
            await workers.slow("eve", job, name)
    assert DONE == ["bad", "bug", "bug"]


async def test_a_job_goes_on_for_others_when_its_first_caller_gives_up(workers):
    first, second = (asyncio.ensure_future(workers.slow(name, job, "same")) for name in ("ann", "bob"))
    await asyncio.sleep(0)
    first.cancel()
    OPEN.set()
    assert (await second, DONE) == ("same", ["same"])


async def test_past_their_share_of_the_quick_worker_a_user_gets_the_slow_one(workers):
    workers._quick_shares = Time().shares
    workers._quick_shares.charge("eve", 4)
    eves = asyncio.ensure_future(workers.quick("eve", job, "eve"))
    await asyncio.sleep(0)
    assert await workers.quick("ann", len, "ann") == 3
    assert not DONE
    OPEN.set()
    assert await eves == "eve"


def test_time_is_split_between_those_who_are_working_and_is_earned_back():
    time = Time()
    with time.shares.metering("eve"):
        time.used += 4
        with time.shares.metering("ann"):
            time.used += 2
            with time.shares.waiting():
                time.used += 5
    time.used += 100
    assert (time.shares.overdraft("eve"), time.shares.overdraft("ann")) == (pytest.approx(4 + 1 + 5 - 3), 0)
    time.now += 7 / SHARE + 1
    assert time.shares.rest("eve") == 0


class Held:
    def __init__(self):
        self.begun, self.free = [], asyncio.Event()

    async def handle(self, request):
        self.begun.append(request.name)
        await self.free.wait()
        return Reply(())

    complete = handle


def request(name, *sizes):
    files = tuple(Attachment("game.json", size, None) for size in sizes)
    return Request("", User("discord", "", name), name, None, "status", files=files)


async def test_a_user_has_one_request_running_and_only_so_many_waiting():
    commands = Throttled(held := Held(), lambda: 0.0)
    names = [*["eve"] * (throttle.MOST_IN_HAND_EACH + 1), "ann"]
    asking = asyncio.gather(*(commands.handle(request(name)) for name in names))
    typing = asyncio.gather(*(commands.complete(request("cy")) for _ in range(50)))
    await asyncio.sleep(0)
    assert held.begun == ["eve", "ann", "cy"]
    held.free.set()
    assert [reply.error for reply in await asking] == [*[None] * throttle.MOST_IN_HAND_EACH, "limit", None]
    await typing
    assert held.begun.count("cy") == 3


async def test_only_so_many_bytes_of_attachments_are_in_hand():
    commands = Throttled(held := Held(), lambda: 0.0)
    sizes = {"ann": 8 * 2**20, "bob": 8 * 2**20, "cy": 8 * 2**20, "di": 300_000}
    asking = asyncio.gather(*(commands.handle(request(*each)) for each in sizes.items()))
    await asyncio.sleep(0)
    held.free.set()
    assert [reply.error for reply in await asking] == [None, None, "limit", None]
    assert (await commands.handle(request("cy", sizes["cy"]))).error is None


async def test_a_user_far_past_their_share_is_refused_until_they_have_earned_it_back():
    time, held = Time(), Held()
    held.free.set()
    commands = Throttled(held, lambda: time.now, time.shares)
    time.shares.charge(request("eve").user, 3 + 60 * SHARE)
    assert [(await commands.handle(request(name))).error for name in ("eve", "ann")] == ["limit", None]
    time.now += 61
    assert (await commands.handle(request("eve"))).error is None


async def test_a_batch_stops_when_its_sender_is_past_their_share(room):
    await room.begin()
    room.table.bot.workers.shares = shares = Time().shares
    shares.charge(Said("ann", "").request().user, 10)
    assert "The first of your 3 commands ran" in (await room.refuse("limit", "ann", "log; log; log")).text()
    await room.do("bob", "log; log; log")
