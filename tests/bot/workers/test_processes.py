"""Jobs in real worker processes."""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys

import pytest

from bot.adapters.table.table import Said
from bot.app import Bot
from bot.workers import JobFailed, OverBudget, runners
from bot.workers.child import Budget
from bot.workers.jobs import describe
from bot.workers.runners import ProcessRunner
from engine.core.saving import load_state
from tests.bot.workers import jobs


@pytest.fixture
async def runner():
    runner = ProcessRunner(Budget(seconds=0.5, megabytes=150, niceness=0), [jobs.__name__, "engine"])
    yield runner
    await runner.close()


async def run(runner, function, *arguments):
    return pickle.loads((await runner.run(describe(function, arguments)))[0])


async def test_it_outlasts_a_failure_and_a_stop_signal_and_is_replaced_after_a_kill(runner):
    first = await run(runner, jobs.pid)
    assert first != os.getpid()
    failure = await run(runner, load_state, '{"hidden at": "2410"')
    assert isinstance(failure, JobFailed)
    assert "load_state" in str(failure) and "hidden at" not in str(failure)
    os.kill(first, signal.SIGTERM)
    assert await run(runner, jobs.pid) == first
    os.kill(first, signal.SIGKILL)
    second = await run(runner, jobs.pid)
    assert second == runner.pid != first
    await runner.close()
    with pytest.raises(ProcessLookupError):
        os.kill(second, 0)


async def test_a_job_is_stopped_at_its_budget_of_time(runner):
    stopped = await run(runner, jobs.spin)
    assert isinstance(stopped, OverBudget) and stopped.kind == "limit" and "more time" in stopped.reason
    assert await run(runner, jobs.pid) == runner.pid


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces it")
async def test_a_job_is_stopped_at_its_budget_of_memory_and_is_not_blamed_for_earlier_ones(runner):
    assert [await run(runner, jobs.allocate, 70), await run(runner, jobs.allocate, 70)] == [1, 1]
    stopped = await run(runner, jobs.allocate, 200)
    assert isinstance(stopped, OverBudget) and "more memory" in stopped.reason


async def test_a_process_is_replaced_if_a_thread_is_left_running_or_it_hangs(runner, monkeypatch):
    assert await run(runner, jobs.leave_a_thread) != await run(runner, jobs.pid)
    monkeypatch.setattr(runners, "LONGEST_WAIT", 0.01)
    assert "hung" in str(await run(runner, jobs.sleep))
    assert runner.pid is None


async def test_where_no_process_can_be_started_a_thread_does_the_job(runner, monkeypatch, caplog):
    async def forbidden(*_, **__):
        raise PermissionError("No more processes")

    monkeypatch.setattr(asyncio, "create_subprocess_exec", forbidden)
    assert [await run(runner, jobs.pid), await run(runner, jobs.pid)] == [os.getpid()] * 2
    (warning,) = (record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING)
    assert "No more processes" in warning


def test_it_ends_when_the_bot_is_killed():
    """Both hold the pipe of standard error, so it closes only when neither is left."""
    script = (
        "import asyncio, os\n"
        "from bot.workers import jobs, pool, runners\n"
        "async def main():\n"
        "    runner = runners.ProcessRunner(pool.QUICK)\n"
        "    await runner.run(jobs.describe(os.getpid, ()))\n"
        "    print(runner.pid != os.getpid(), flush=True)\n"
        "    os.kill(os.getpid(), 9)\n"
        "asyncio.run(main())"
    )
    ended = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=60, check=False)
    assert (ended.returncode, ended.stdout) == (-signal.SIGKILL, "True\n")


async def test_every_kind_of_job_has_the_same_answer_in_a_process_as_in_a_thread(tmp_path, no_faults):
    (good := tmp_path / "units.csv").write_text("id,attack\n173,9\n")
    (bad := tmp_path / "scenarios.csv").write_text("id,turns\nqeshm,41\n")
    export = tmp_path / "game.json"
    script = [
        *(("pack", (bad,)), ("pack apply", (good,)), ("pack units", ())),
        *(("new qeshm; join allied; seat computer non-allied; start", ()), ("map 2410; replay; status", ())),
        *(("resign confirm; export", ()), ("review", (export,))),
    ]

    async def answers(apart):
        bot, replies = await Bot.open(None, "test", lambda: 0.0, apart=apart), []
        try:
            for text, files in script:
                replies.append(await bot.referee.handle(Said("ann", text, files=files).request()))
                await bot.referee.computer.catch_up()
                if text.endswith("export"):
                    export.write_bytes(replies[-1].messages[-1].files[0].data)
        finally:
            await bot.close()
        return replies

    in_threads = await answers(apart=False)
    assert [reply.error for reply in in_threads] == ["limit", *[None] * 6]
    assert await answers(apart=True) == in_threads
