"""Through the real discord.py and slack-bolt clients, against the stand-ins."""

import asyncio
import json
import re

import pytest

from bot import timer
from bot.record.verify import verify
from tests.bot.hosts import serving
from tests.standins import DiscordStandIn, SlackStandIn

pytestmark = pytest.mark.usefixtures("sketches", "no_faults")


async def begin(chat, bot):
    await chat.type("ann", "new qeshm; join allied")
    await chat.type("bob", "join non-allied; start")
    await bot.outbox.drain()


async def test_a_discord_player_faces_a_slack_player(tmp_path):
    async with DiscordStandIn() as discord, SlackStandIn() as slack:
        async with serving(tmp_path, discord, slack) as bot:
            link = re.search(r"link \w+-\w+-\w+", (await discord.type("ann", "new qeshm; join allied; link")).text)[0]
        async with serving(tmp_path, discord, slack) as bot:
            await slack.type("bob", link)
            await bot.outbox.drain()
            await slack.press("bob", slack.channel(), "Join as Non-Allied")
            await bot.outbox.drain()
            await discord.press("ann", discord.channel(), "Start")
            await bot.outbox.drain()
            while "Seed: " not in slack.channel().text:
                user = re.findall(r"Waiting for @?(\w+)", slack.channel().text)[-1]
                chat = discord if user == "ann" else slack
                assert "Accepted" in (await chat.press(user, await chat.type(user, "hint"), 0)).text
                await bot.outbox.drain()
            await slack.type("bob", "export")
    assert (set(discord.channel().pings), set(slack.channel().pings)) == ({"ann"}, {"bob"})
    hashes = [re.findall(r"[0-9a-f]{64}", chat.channel().text) for chat in (discord, slack)]
    assert list(dict.fromkeys(hashes[0])) == list(dict.fromkeys(hashes[1]))
    for chat, user, side in ((discord, "ann", "allied"), (slack, "bob", "non-allied")):
        assert "Running hash at turn 4" in chat.channel().text
        assert {file.alt.split()[0] for file in chat.channel().files} == {"public"}
        assert {file.alt.split()[0] for file in chat.inbox(user).files if file.name.endswith(".png")} == {side}
    assert verify(json.loads(slack.private("bob").files[-1].data), hashes[1][0]).faults == ()


async def test_two_teammates_pressing_one_button_at_once_apply_it_once(tmp_path, chat):
    async with serving(tmp_path, chat) as bot:
        await begin(chat, bot)
        await chat.type("cat", "seat join allied")
        await chat.type("ann", "agree")
        code = re.search(r"Game (\w+):", chat.channel().text)[1]
        chat.readers["den"] = {"ann", "cat"}
        await chat.press("ann", await chat.type("ann", f"game {code} seat channel", "den"), "Send our secrets here")
        await chat.type("bob", "auto")
        await bot.outbox.drain()
        answers = await asyncio.gather(*(chat.press(user, chat.channel("den"), "UAE") for user in ("ann", "cat")))
        assert sorted("Accepted" in answer.text for answer in answers) == [False, True]
        # A second `done` would be legal, and would end the movement segment that follows the strikes.
        prompts = {user: await chat.type(user, "order") for user in ("ann", "cat")}
        answers = await asyncio.gather(*(chat.press(user, posts, "End strikes") for user, posts in prompts.items()))
        assert sorted("has passed" in answer.text for answer in answers) == [False, True]
        assert "Initiative movement" in (await chat.type("cat", "order")).text
        await bot.outbox.drain()
    assert chat.channel().text.count("stage from the UAE") == 1


@pytest.mark.parametrize(("readers", "why"), [(None, "open to everyone"), ({"ann", "bob"}, "bob, who plays")])
async def test_a_channel_that_everyone_or_an_opponent_can_read_gets_no_secrets(tmp_path, chat, readers, why):
    chat.readers.update({"den": readers} if readers else {})
    async with serving(tmp_path, chat) as bot:
        await begin(chat, bot)
        code = re.search(r"Game (\w+):", chat.channel().text)[1]
        assert why in (await chat.type("ann", f"game {code} seat channel confirm", "den")).text
        await chat.type("bob", "auto")
        await bot.outbox.drain()
    assert not chat.channel("den")


async def test_secrets_go_by_direct_message_while_an_opponent_can_read_the_sides_channel(tmp_path, chat):
    chat.readers["den"] = {"ann"}
    async with serving(tmp_path, chat) as bot:
        await begin(chat, bot)
        code = re.search(r"Game (\w+):", chat.channel().text)[1]
        await chat.type("ann", f"game {code} seat channel confirm", "den")
        await bot.outbox.drain()
        before = chat.channel("den").text
        chat.readers["den"].add("bob")
        await chat.type("bob", "auto")
        await bot.outbox.drain()
    assert chat.channel("den").text == before
    assert "bob, who plays Non-Allied, can read it" in chat.inbox("ann").text
    assert chat.inbox("ann").files[-1].alt.startswith("allied")


async def test_someone_who_has_only_read_a_sides_channel_needs_its_word_to_join_the_other(tmp_path, chat):
    chat.readers["den"] = {"ann", "eve"}
    async with serving(tmp_path, chat) as bot:
        await begin(chat, bot)
        code = re.search(r"Game (\w+):", chat.channel().text)[1]
        await chat.type("ann", f"game {code} seat channel confirm", "den")
        await chat.type("eve", "seat join non-allied")
        assert "still needs ann" in (await chat.type("bob", "agree")).text
        assert "not neutral" in (await chat.type("eve", "umpire volunteer")).text


async def test_serving_reminds_and_keeps_deadlines_across_a_restart(tmp_path, chat, monkeypatch):
    monkeypatch.setattr(timer, "TICK_SECONDS", 0.01)
    monkeypatch.setattr(timer, "_LONGEST_SILENCE", 10**6)
    now = [1.8e9]
    async with serving(tmp_path, chat, clock=lambda: now[0]) as bot:
        await begin(chat, bot)
        await chat.type("bob", "remind every 2h; deadline 1 day")
        await chat.type("ann", "agree")
    now[0] += 2 * 3600
    async with serving(tmp_path, chat, clock=lambda: now[0]):
        await chat.until(lambda: "Reminder:" in chat.inbox("bob").text)
        now[0] += 22 * 3600
        await chat.until(lambda: "ann" in chat.channel().pings[-1:] and "deadline has passed" in chat.channel().text)
    assert chat.inbox("bob").text.count("Reminder:") == 1


async def test_a_managers_powers_reach_as_far_as_the_platform_says(tmp_path, chat):
    chat.managers.add("mo")
    now = [1.8e9]
    async with serving(tmp_path, chat, clock=lambda: now[0]) as bot:
        await begin(chat, bot)
        code = re.search(r"Game (\w+):", chat.channel().text)[1]
        assert "for a manager" in (await chat.type("ann", "manage games")).text
        assert "in this channel: none" in (await chat.type("founder", "manage games", "office")).text
        assert "not playing" in (await chat.type("founder", f"game {code} manage close confirm", "office")).text
        await chat.type("mo", f"manage starters add <@{chat.user('eve').id}>", "office")
        assert "Only managers" in (await chat.type("fay", "new qeshm", "second")).text
        assert "You opened" in (await chat.type("eve", "new qeshm", "second")).text
        await chat.type("mo", f"game {code} manage replace bob with <@{chat.user('eve').id}>", "office")
        await bot.outbox.drain()
        now[0] += 3 * 86400
        assert "You now play Non-Allied" in (await chat.press("eve", chat.channel(), "Take over from bob")).text


async def test_the_computer_plays_in_the_background_and_prompts_its_opponent(tmp_path, chat):
    async with serving(tmp_path, chat):
        assert "Tutorial." in (await chat.type("ann", "new tutorial")).text
        await chat.until(lambda: "Waiting for" in chat.channel().text)
        prompt = await chat.type("ann", "order")
        assert "Lesson 1: Winning" in prompt.text
        assert "Accepted" in (await chat.press("ann", prompt, 0)).text
