"""What goes wrong at Discord or Slack."""

import asyncio
import re

import pytest

from bot import connections
from bot.adapters.slack import connection
from bot.app import Bot
from bot.connections import CannotConnect
from tests.bot.faults.hosting import Host, eventually
from tests.standins import DiscordStandIn, SlackStandIn

HOUR = 3600
# The post that follows Non-Allied's set-up.
HANDED_OVER = "Waiting for @ann"


@pytest.mark.parametrize(("step", "how"), [("post", "rate limit"), ("post", "outage"), ("connection", "outage")])
async def test_a_passing_failure_delays_one_channel_and_loses_nothing(tmp_path, chat, caplog, step, how):
    async with Host(tmp_path, chat) as host:
        chat.fail(step, how, seconds=120)
        await chat.type("ann", "new qeshm; join allied")
        await host.wait()
        await host.begin("other", "cat", "dan")
        assert "begins" in chat.channel("other").text
        assert not chat.channel()
        assert "has to wait" in caplog.text
        assert "1 undelivered" in host.doctor()
        await host.wait(120)
        assert ["ann plays" in post.text for post in chat.channel()] == [False, True]
        assert "undelivered" not in host.doctor()


async def test_play_goes_on_after_the_socket_breaks(tmp_path, chat, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.3)
    async with Host(tmp_path, chat) as host:
        await host.begin()
        await chat.drop()
        await chat.type("bob", "auto")
        await chat.until(lambda: HANDED_OVER in chat.channel().text)


async def test_a_command_that_is_redelivered_after_a_restart_applies_once(tmp_path, chat):
    async with Host(tmp_path, chat) as host:
        await host.begin()
        await chat.write("bob", "place 44QBH at 2410; undo")
        before = await host.sql("SELECT * FROM entries")
    async with Host(tmp_path, chat) as host:
        await chat.redeliver()
        assert await host.sql("SELECT * FROM entries") == before
        await chat.write("bob", "place 44QBH at 2410; undo")
        assert await host.sql("SELECT * FROM entries") != before


async def test_an_answer_that_has_expired_comes_by_direct_message(tmp_path, chat):
    async with Host(tmp_path, chat) as host:
        chat.fail("answer", "expiry")
        assert not await chat.type("ann", "new qeshm")
        await host.wait()
    assert "You opened game" in chat.inbox("ann").text
    assert "You opened" not in chat.channel().text


@pytest.mark.parametrize(("fault", "fix"), [("barred", "invite it"), ("archived", "reopen it|unarchive it")])
async def test_a_closed_channel_is_reported_once_and_gets_its_posts_when_reopened(tmp_path, chat, caplog, fault, fix):
    async with Host(tmp_path, chat) as host:
        code = await host.begin()
        getattr(chat, fault).add("table")
        await chat.type("bob", "auto", None)
        for _ in range(3):
            await host.wait(HOUR)
        for told in (chat.inbox("ann").text, chat.inbox("bob").text, caplog.text, host.doctor()):
            assert len(re.findall(fix, told)) == 1
            assert code in told
        assert HANDED_OVER not in chat.channel().text
        getattr(chat, fault).clear()
        await host.wait(HOUR)
        assert chat.channel().text.count(HANDED_OVER) == 1


async def test_a_game_moves_from_a_deleted_channel_with_the_posts_that_it_missed(tmp_path, chat):
    async with Host(tmp_path, chat) as host:
        await host.begin()
        chat.deleted.add("table")
        await chat.type("bob", "auto", None)
        await host.wait()
        link = re.search(r"link \w+-\w+-\w+", (await chat.press("ann", chat.inbox("ann"), "Move the game")).text)[0]
        assert "now in this channel" in (await chat.type("ann", link, "annex")).text
        await host.wait(HOUR)
        missed, _, introduction = chat.channel("annex").text.partition("has moved it")
        assert HANDED_OVER in missed
        assert introduction
        assert not await host.sql("SELECT * FROM outbox")


async def test_a_server_that_removes_the_bot_stops_no_other_and_misses_nothing(tmp_path, chat, caplog):
    async with Host(tmp_path, chat) as host:
        code = await host.begin("table@2", "cat@2", "dan@2")
        chat.fail("post", "outage", times=2)
        await chat.type("dan@2", "auto", "table@2")
        await host.wait()
        chat.left.add(2)
        await host.wait(HOUR)
        await host.begin()
        assert "begins" in chat.channel().text
        for told in (caplog.text, host.doctor()):
            assert re.search(rf"{code}.*(invite it again|account_inactive)", told)
        assert "Waiting for @cat" not in chat.channel("table@2").text
        chat.left.clear()
        await host.wait(60 * 24 * HOUR)
        assert "Waiting for @cat" in chat.channel("table@2").text


async def test_a_player_who_blocks_direct_messages_is_told_how_to_play_on(tmp_path, chat):
    chat.blocked.add("bob")
    async with Host(tmp_path, chat) as host:
        await host.begin()
        assert "won't let me send you direct messages" in chat.channel()[-1].text
        assert (await chat.press("bob", chat.channel(), "Show my prompt")).buttons
        await chat.type("bob", "auto")
        await chat.until(lambda: HANDED_OVER in chat.channel().text)


async def test_posts_outlast_an_expired_token(tmp_path, chat):
    with pytest.raises(CannotConnect, match="TOKEN"):
        async with Host(tmp_path, chat) as host:
            chat.fail("post", "outage")
            await chat.type("ann", "new qeshm")
            await host.wait()
            await chat.revoke()
            await asyncio.wait([host.serving], timeout=20)
    chat.renew()
    async with Host(tmp_path, chat) as host:
        await host.wait(HOUR)
    assert "Qeshm If You Can" in chat.channel().text


@pytest.mark.usefixtures("sketches")
@pytest.mark.parametrize("refusing", ["discord", "slack"])
async def test_a_platform_that_refuses_at_the_start_keeps_no_other_down(tmp_path, caplog, monkeypatch, refusing):
    monkeypatch.setattr(connections, "RECONNECT_SECONDS", 0.2)
    async with DiscordStandIn() as discord, SlackStandIn() as slack:
        good, bad = (slack, discord) if refusing == "discord" else (discord, slack)
        await bad.revoke()
        async with Host(tmp_path, good, bad) as host:
            await host.begin()
            await eventually(lambda: f"refused {refusing.upper()}_" in caplog.text)
            bad.renew()
            await host.connected(bad)
            assert "You opened" in (await bad.type("cat", "new qeshm")).text


async def test_with_no_platform_at_all_serving_ends_with_every_cause():
    async with DiscordStandIn() as discord, SlackStandIn() as slack:
        await asyncio.gather(discord.revoke(), slack.revoke())
        bot = await Bot.open(None)
        with pytest.raises(CannotConnect, match=r"(?=.*DISCORD_TOKEN)(?=.*SLACK_BOT_TOKEN)"):
            await bot.serve([discord.adapter(bot.referee), slack.adapter(bot.referee)])
        await bot.close()


@pytest.mark.usefixtures("sketches")
@pytest.mark.parametrize("one_app", [False, True])
async def test_nor_does_a_workspace(tmp_path, caplog, monkeypatch, one_app):
    monkeypatch.setattr(connections, "RECONNECT_SECONDS", 0.1)
    async with SlackStandIn(workspaces=2, one_app=one_app) as chat:
        chat.left.add(1)
        async with Host(tmp_path, chat) as host:
            await host.begin("table@2", "cat@2", "dan@2")
            assert "token 1 of SLACK_BOT_TOKEN" in caplog.text
            chat.left.clear()
            await eventually(lambda: "every Slack workspace" in caplog.text)
            await host.begin()
            assert "begins" in chat.channel().text
