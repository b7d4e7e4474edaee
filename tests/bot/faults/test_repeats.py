"""A post arrives, and the bot does not hear that it did."""

import time
from dataclasses import replace

import pytest

from bot.messages import Button, Message, TryLater
from tests.bot.adapters.fake import MAP, FakeCommands
from tests.bot.faults.hosting import Host
from tests.standins import DiscordStandIn

HOUR = 3600
LONG = Message(("first " * 300 + "\n" + "second " * 280,), (Button("Done", "done"),), files=(MAP,))


def let_minutes_pass(chat):
    if chat.platform == "discord":
        chat.api.nonces.clear()


@pytest.fixture
async def discord(sketches):
    async with DiscordStandIn() as chat:
        yield chat


async def test_discord_repeats_no_post_after_a_long_stop(tmp_path, discord):
    async with Host(tmp_path, discord) as host:
        discord.fail("post", "lost reply")
        await discord.type("ann", "new qeshm; join allied")
        await host.wait()
    let_minutes_pass(discord)
    async with Host(tmp_path, discord) as host:
        await host.wait(HOUR)
    assert ["ann plays" in post.text for post in discord.channel()] == [False, True]


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("arrived", [1, 2])
async def test_no_part_of_a_direct_message_is_repeated(chat, restart, arrived):
    adapter, message = await chat.connect(FakeCommands()), replace(LONG, written=time.time() - 1)
    chat.fail("post", "lost reply", after=arrived - 1)
    with pytest.raises(TryLater):
        await adapter.send(chat.user("ann"), message, "7")
    let_minutes_pass(chat)
    if restart:
        await adapter.close()
        adapter = await chat.connect(FakeCommands())
    await adapter.send(chat.user("ann"), message, "7")
    assert (chat.inbox("ann").text.split(), chat.inbox("ann").files) == (LONG.text[0].split(), (MAP,))


async def test_the_same_words_written_again_are_not_taken_for_a_repeat(chat):
    adapter = await chat.connect(FakeCommands())
    reminder = Message(("Your move",), written=time.time() - 1)
    await adapter.send(chat.user("ann"), reminder, "1")
    chat.fail("post", "outage")
    with pytest.raises(TryLater):
        await adapter.send(chat.user("ann"), reminder, "2")
    await adapter.send(chat.user("ann"), reminder, "2")
    await adapter.close()
    reminder = replace(reminder, written=time.time())
    adapter = await chat.connect(FakeCommands())
    await adapter.send(chat.user("ann"), reminder, "3")
    assert [post.text for post in chat.inbox("ann")] == ["Your move"] * 3


@pytest.mark.parametrize("how", ["outage", "refusal"])
async def test_a_look_that_fails_holds_nothing_up(chat, how):
    adapter = await chat.connect(FakeCommands())
    chat.fail("history", how)
    await adapter.send(chat.user("ann"), Message(("Your move",), written=0), "1")
    assert chat.inbox("ann").text == "Your move"


async def test_without_read_message_history_the_post_goes_again(discord):
    discord.api.reads_history = False
    adapter, message = await discord.connect(FakeCommands()), Message(("Turn 1",), written=0)
    discord.fail("post", "lost reply")
    with pytest.raises(TryLater):
        await adapter.send(discord.address(), message, "1")
    let_minutes_pass(discord)
    await adapter.send(discord.address(), message, "1")
    assert len(discord.channel()) == 2
