"""Starting, losing and closing a connection, alike on both platforms."""

import asyncio
import socket

import pytest

from bot.connections import CannotConnect
from bot.messages import Message, TryLater
from tests.standins import DiscordStandIn, SlackStandIn
from tests.standins.loopback import discord_at, slack_at

HELLO = Message(("Turn 1",))


async def test_both_platforms_run_in_one_process(commands):
    async with DiscordStandIn() as discord, SlackStandIn() as slack:
        await asyncio.gather(discord.connect(commands), slack.connect(commands))
        answers = await asyncio.gather(discord.type("ann", "one"), slack.type("ann", "two"))
    assert [answer.text for answer in answers] == ["Heard one", "Heard two"]
    assert {request.user.platform for request in commands.requests} == {"discord", "slack"}


async def test_a_refused_token_is_named_and_never_shown(chat, commands):
    await chat.revoke()
    with pytest.raises(CannotConnect, match=r"refused (DISCORD|SLACK_BOT)_TOKEN") as raised:
        await chat.connect(commands)
    assert "stand-in" not in str(raised.value)


@pytest.mark.parametrize(("listening", "cause"), [(False, "Could not connect"), (True, "did not answer")])
async def test_a_platform_that_is_not_there(chat, commands, listening, cause):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        port = silent.getsockname()[1]
        with discord_at(port), slack_at(port), pytest.raises(CannotConnect, match=cause):
            await chat.connect(commands, connect_seconds=0.1 if listening else 10)


async def test_a_token_revoked_later_ends_the_wait_and_keeps_the_mail(chat, adapter):
    await chat.revoke()
    with pytest.raises(CannotConnect, match="TOKEN"):
        await asyncio.wait_for(adapter.wait_closed(), 10)
    with pytest.raises(TryLater):
        await adapter.send(chat.address(), HELLO, "1")


async def test_commands_work_after_a_reconnection(chat, adapter):
    await chat.reconnect()
    assert (await chat.type("ann", "status")).text == "Heard status"


async def test_mail_waits_before_the_start_and_after_the_close(chat, commands):
    adapter = chat.adapter(commands)
    with pytest.raises(TryLater):
        await adapter.send(chat.address(), HELLO, "1")
    await adapter.start()
    await adapter.close()
    await adapter.close()
    await asyncio.wait_for(adapter.wait_closed(), 10)
    with pytest.raises(TryLater):
        await adapter.send(chat.address(), HELLO, "1")


async def test_closing_finishes_the_answer_under_way(chat, commands, adapter):
    commands.gate.clear()
    typing = asyncio.create_task(chat.type("ann", "done"))
    await asyncio.wait_for(commands.reached.wait(), 10)
    closing = asyncio.create_task(adapter.close())
    await asyncio.sleep(0.05)
    assert not closing.done()
    commands.gate.set()
    await closing
    assert (await typing).text == "Heard done"


async def test_closing_leaves_no_task_behind(chat, commands):
    before = asyncio.all_tasks()
    adapter = await chat.connect(commands)
    await chat.type("ann", "status")
    await adapter.close()
    left = asyncio.all_tasks() - before
    assert not left or not (await asyncio.wait(left, timeout=5))[1]
