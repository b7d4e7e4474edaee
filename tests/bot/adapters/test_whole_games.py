"""Through the real discord.py and slack-bolt clients, against the stand-ins."""

import asyncio
import json
import os
import re
import signal

import pytest

from bot.app import Bot
from bot.cli.hosting import serve_until_stopped
from bot.record.verify import verify
from bot.settings import Settings
from tests.standins import DiscordStandIn, SlackStandIn


@pytest.mark.parametrize("platform", [DiscordStandIn, SlackStandIn], ids=["discord", "slack"])
async def test_qeshm_from_start_to_finish_with_a_restart(platform, tmp_path, sketches, no_faults):
    async def connect():
        bot = await Bot.open(tmp_path / "games.db", "whole game")
        adapter = await chat.connect(bot.referee)
        bot.outbox.add(adapter)
        bot.outbox.start()
        return bot, adapter

    async with platform() as chat:
        bot, adapter = await connect()
        try:
            for user, text in (("ann", "new qeshm"), ("ann", "join allied @everyone"), ("bob", "join non-allied")):
                await chat.type(user, text)
            await bot.outbox.drain()
            await chat.press("ann", chat.channel(), "Start")
            await bot.outbox.drain()
            await chat.press("bob", chat.inbox("bob"), "Default set-up")
            restarted = False
            while True:
                await bot.outbox.drain()
                if "Seed: " in chat.channel().text:
                    break
                user = chat.channel().pings[-1]
                hint = await chat.type(user, "hint")
                if not restarted and "Running hash at turn 2" in chat.channel().text:
                    await adapter.close()
                    await bot.close()
                    (bot, adapter), restarted = await connect(), True
                assert "Accepted" in (await chat.press(user, hint, 0)).text
            await chat.type("ann", "export")
        finally:
            await adapter.close()
            await bot.close()
    channel = chat.channel()
    assert restarted
    assert len(channel.pings) == channel.text.count("Waiting for")
    assert re.findall(r"Running hash at turn (\d)", channel.text) == ["1", "2", "3", "4"]
    assert len(channel.files) > 8
    commitment = re.search(r"[0-9a-f]{64}", channel.text)[0]
    assert verify(json.loads(chat.private("ann").files[-1].data), commitment).faults == ()


async def test_serve_runs_both_platforms_until_it_is_told_to_stop(tmp_path, caplog):
    async with DiscordStandIn() as discord, SlackStandIn() as slack:
        ((bot_token, app_token),) = slack.tokens
        tokens = {"discord_token": discord.token, "slack_bot_token": bot_token, "slack_app_token": app_token}
        caplog.set_level("INFO", "bot")
        serving = asyncio.create_task(
            serve_until_stopped(Settings(_env_file=None, nextwar_db=tmp_path / "db", **tokens))
        )
        async with asyncio.timeout(20):
            while "Connected to Slack" not in caplog.text:
                assert not (await asyncio.wait([serving], timeout=0.02))[0], serving.exception()
        for chat in (discord, slack):
            await chat.type("ann", "new qeshm")
            await chat.until(lambda chat=chat: "Qeshm If You Can" in chat.channel().text)
        os.kill(os.getpid(), signal.SIGTERM)
        await serving
    assert {path.name for path in tmp_path.iterdir()} == {"db", "db.lock", "db.progress", "backups"}
