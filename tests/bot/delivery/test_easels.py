"""Drawing in a second process."""

import asyncio
import logging
import multiprocessing
import os
import signal
import subprocess
import sys
from dataclasses import replace

import pytest

from bot.delivery import easels
from bot.delivery.easels import DrawingFailed, Easel, EaselApart
from bot.logs import Discreet
from bot.storage.editions import Editions
from bot.storage.letters import Scene
from tests.bot.room import Room


@pytest.fixture
async def begun(tmp_path):
    """The editions of a game that has begun, and a look at Suza."""
    async with Room(tmp_path) as room:
        await room.begin()
        ((bundle, state),) = await room.rows("SELECT bundle, state FROM games")
        yield Editions(room.table.bot.database), Scene(bundle, state, "allied", where="2410")


async def drawn_in_threads(editions, scene):
    easel = Easel(editions)
    try:
        return await easel.draw(scene, [])
    finally:
        easel.close()


async def test_it_draws_what_the_bot_would_and_outlasts_a_failure_a_stop_signal_and_a_kill(begun, caplog):
    editions, scene = begun
    expected, others = await drawn_in_threads(editions, scene), set(multiprocessing.active_children())
    easel = EaselApart(editions)
    try:
        assert await easel.draw(scene, []) == expected
        (first,) = set(multiprocessing.active_children()) - others

        damaged = replace(scene, state='{"hidden at": "2410"')
        with pytest.raises(DrawingFailed) as failure:
            await easel.draw(damaged, [])
        logged = Discreet().formatException((failure.type, failure.value, failure.tb))
        assert "load_state" in logged
        assert "hidden at" not in logged

        os.kill(first.pid, signal.SIGTERM)
        assert await easel.draw(scene, []) == expected
        assert set(multiprocessing.active_children()) - others == {first}

        first.kill()
        assert await asyncio.gather(easel.draw(scene, []), easel.draw(scene, [])) == [expected, expected]
        assert caplog.text.count("starting another") == 1
    finally:
        easel.close()
    assert set(multiprocessing.active_children()) <= others


async def test_a_process_that_overruns_its_limit_is_replaced(begun, caplog):
    easel = EaselApart(begun[0])
    try:
        easel._process.submit(exec, "import bot.delivery.easels as easels; easels.LONGEST_DRAWING = 0.001", {})
        assert await easel.draw(begun[1], []) == await drawn_in_threads(*begun)
    finally:
        easel.close()
    assert caplog.text.count("starting another") == 1


async def test_where_no_process_can_be_started_the_bot_draws(begun, monkeypatch, caplog):
    def forbidden(*_):
        raise PermissionError("No shared memory")

    monkeypatch.setattr(easels, "ProcessPoolExecutor", forbidden)
    easel = EaselApart(begun[0])
    try:
        assert await easel.draw(begun[1], []) == await drawn_in_threads(*begun)
    finally:
        easel.close()
    (warning,) = (record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING)
    assert "No shared memory" in warning


def test_it_ends_when_the_bot_is_killed():
    """Both hold the pipe, so it closes only when neither is left."""
    script = (
        "import os, bot.delivery.easels as easels\n"
        "process = easels._start()\n"
        "print(process.submit(os.getpid).result() != os.getpid(), flush=True)\n"
        "os.kill(os.getpid(), 9)"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=30, check=False)
    assert (ended.returncode, ended.stdout) == (-signal.SIGKILL, "True\n")
