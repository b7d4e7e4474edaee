"""What only Slack has: response URLs, slow uploads, entities and workspaces."""

import asyncio

import pytest

from bot.connections import CannotConnect
from bot.messages import Button, Channel, Message, NotConnected
from tests.bot.adapters.fake import MAP
from tests.standins import SlackStandIn

HELLO = Message(("Turn 1",))
PAGES = [Message((f"Page {number}",), (Button(f"Go {number}", "done"),)) for number in range(7)]


@pytest.fixture
async def chat():
    async with SlackStandIn() as chat:
        yield chat


async def test_the_acknowledgement_does_not_wait_for_the_answer(chat, commands, adapter, monkeypatch):
    monkeypatch.setattr("tests.standins.slack.sockets.ACK_SECONDS", 0.5)
    commands.gate.clear()
    asyncio.get_running_loop().call_later(0.6, commands.gate.set)
    assert (await chat.type("ann", "map")).text == "Heard map"


async def test_slacks_own_markup_is_undone(chat, commands, adapter):
    await chat.type("ann", "seat <@W123|bob> <@U456> <#C1|front> <!here> <http://a.example|a.example>")
    assert commands.heard == ["seat <@W123> <@U456> #front @here a.example"]


async def test_an_example_copied_from_discord_works(chat, commands, adapter):
    await chat.type("ann", "order done")
    await chat.type("ann", "")
    assert commands.heard == ["done", ""]


async def test_edits_and_the_bots_own_messages_are_not_commands(chat, commands, adapter):
    await chat.event("ann", text="done", subtype="message_changed")
    await chat.event("nextwar", text="done", bot_id="BT1")
    await chat.event("ann", text="done", channel_type="channel")
    assert not commands.requests


async def test_whoever_created_the_channel_manages_it(chat, commands, adapter):
    await chat.type("founder", "umpire")
    assert commands.requests[0].manager


async def test_short_messages_share_the_five_responses(chat, commands, adapter):
    commands.replies["log"] = [Message(page.text) for page in PAGES]
    answer = await chat.type("ann", "log")
    assert answer.text == "\n\n".join(f"Page {number}" for number in range(7))
    assert not chat.inbox("ann")


async def test_what_five_responses_cannot_carry_goes_by_direct_message(chat, commands, adapter):
    commands.replies["log"] = PAGES
    answer = await chat.type("ann", "log")
    assert "by direct message" in answer.text
    assert [post.text for post in chat.inbox("ann")] == [f"Page {number}" for number in range(7)]


async def test_without_direct_messages_a_long_answer_is_cut_and_says_so(chat, commands, adapter):
    commands.replies["log"] = PAGES
    chat.blocked.add("ann")
    answer = await chat.type("ann", "log")
    assert len(answer) == 5
    assert "Messages Tab" in answer[-1].text
    assert answer.buttons == ("Go 6",)


async def test_a_private_file_never_falls_back_to_the_channel(chat, commands, adapter):
    commands.replies["map"] = [Message(("Your map",), files=(MAP,))]
    chat.blocked.add("ann")
    answer = await chat.type("ann", "map")
    assert MAP.alt in answer.text and "Messages Tab" in answer.text
    assert not chat.channel()


async def test_an_expired_response_url_gives_way_to_a_direct_message(chat, adapter):
    chat.fail("answer", "refusal")
    await chat.type("ann", "status")
    assert chat.inbox("ann").text == "Heard status"


async def test_a_rate_limited_response_is_repeated(chat, adapter):
    chat.fail("answer", "rate limit")
    assert (await chat.type("ann", "status")).text == "Heard status"


async def test_no_post_overtakes_a_slow_upload(commands):
    async with SlackStandIn(share_seconds=0.1) as chat:
        adapter = await chat.connect(commands)
        await adapter.send(chat.address(), Message(("The map",), files=(MAP,)), "1")
        await adapter.send(chat.address(), HELLO, "2")
    assert [post.text or post.files for post in chat.channel()] == [(MAP,), "The map", "Turn 1"]


async def test_an_upload_that_never_appears_is_described(commands):
    async with SlackStandIn(share_seconds=3600) as chat:
        adapter = await chat.connect(commands, share_seconds=0.05)
        await adapter.send(chat.address(), Message(("The map",), files=(MAP,)), "1")
    assert MAP.alt in chat.channel().text


@pytest.mark.parametrize("one_app", [False, True])
async def test_workspaces_keep_to_themselves(commands, one_app):
    async with SlackStandIn(workspaces=2, one_app=one_app) as chat:
        adapter = await chat.connect(commands)
        await chat.type("ann", "one")
        await chat.type("bob@2", "two", channel="table@2")
        assert [request.channel for request in commands.requests] == [chat.address(), chat.address("table@2")]
        await adapter.send(chat.address("table@2"), HELLO, "1")
        await adapter.send(chat.user("bob@2"), HELLO, "2")
        assert chat.channel("table@2").text == chat.inbox("bob@2").text == "Turn 1"
        with pytest.raises(NotConnected, match="workspace T3"):
            await adapter.send(Channel("slack", "T3", "C1"), HELLO, "3")


async def test_losing_one_workspace_leaves_the_other(commands, caplog):
    async with SlackStandIn(workspaces=2) as chat, asyncio.timeout(10):
        await chat.connect(commands)
        await chat.uninstall(2)
        while "token 2 of SLACK_APP_TOKEN" not in caplog.text:
            await chat.type("ann", "status")
        assert (await chat.type("ann", "done")).text == "Heard done"


async def test_wrong_tokens_are_told_apart(chat, commands):
    ((bot, app),) = chat.tokens
    for tokens, cause in [
        ([], "no Slack workspace"),
        ([(app, bot)], r"SLACK_BOT_TOKEN \(not_allowed_token_type\)"),
        ([(bot, "xapp-old")], r"SLACK_APP_TOKEN \(invalid_auth\)"),
    ]:
        with pytest.raises(CannotConnect, match=cause):
            await chat.connect(commands, tokens=tokens)


async def test_a_bad_token_among_good_ones_is_logged(chat, commands, caplog):
    ((bot, app),) = chat.tokens
    await chat.connect(commands, tokens=[("", app), (bot, app), (bot, app)])
    assert (await chat.type("ann", "status")).text == "Heard status"
    assert "token 1 of SLACK_BOT_TOKEN" in caplog.text
    assert "two tokens for workspace T1" in caplog.text


async def test_bolts_own_settings_change_nothing(chat, commands, monkeypatch):
    for name in ("SLACK_BOT_TOKEN", "SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"):
        monkeypatch.setenv(name, "one,two")
    await chat.connect(commands)
    assert (await chat.type("ann", "status")).text == "Heard status"


async def test_handshakes_that_keep_failing_end_the_start(chat, commands, monkeypatch):
    monkeypatch.setattr("bot.adapters.slack.connection.PING_SECONDS", 0.02)
    chat.fail("handshake", "outage", times=1000)
    with pytest.raises(CannotConnect, match="did not answer"):
        await chat.connect(commands, connect_seconds=0.2)
