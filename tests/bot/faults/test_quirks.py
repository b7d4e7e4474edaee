"""What Discord and Slack are documented or reported to do, and the whole bot has to survive."""

import asyncio
import logging
import re

import pytest
from discord import Permissions

from bot import connections
from bot.adapters.discord import checkup
from bot.adapters.slack import connection
from tests.bot.faults.hosting import Host
from tests.standins import DiscordStandIn, SlackStandIn

HOUR, DAY = 3600, 86400
COMMITMENT = re.compile(r"[0-9a-f]{64}")


@pytest.fixture
async def discord(sketches):
    async with DiscordStandIn() as chat:
        yield chat


@pytest.fixture
async def slack(sketches):
    async with SlackStandIn() as chat:
        yield chat


@pytest.mark.parametrize("when", ["at the start", "later"])
async def test_a_failed_handshake_is_followed_by_a_new_socket_url(tmp_path, slack, monkeypatch, when):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.2)
    if when == "at the start":
        slack.fail("handshake", "outage", times=2)
    async with Host(tmp_path, slack):
        if when == "later":
            slack.fail("handshake", "outage", times=2)
            await slack.reconnect()
        assert "You opened" in (await slack.type("ann", "new qeshm")).text


async def test_the_bot_can_stop_while_handshakes_fail(tmp_path, slack, monkeypatch):
    monkeypatch.setattr(connection, "PING_SECONDS", 0.05)
    async with asyncio.timeout(10), Host(tmp_path, slack) as host:
        slack.fail("handshake", "outage", times=1000)
        with pytest.raises(AssertionError, match="did not reconnect"):
            await slack.reconnect(seconds=0.2)
    assert host.serving.done()


@pytest.mark.usefixtures("sketches")
@pytest.mark.parametrize(
    "code",
    [
        *(40004, 40333, 20016, 987654),
        *("message_limit_exceeded", "restricted_action_read_only_channel", "accesslimited", "org_login_required"),
        "a_code_of_next_year",
    ],
)
async def test_a_refusal_that_is_not_about_the_content_loses_no_post(tmp_path, code):
    async with (DiscordStandIn if isinstance(code, int) else SlackStandIn)() as chat, Host(tmp_path, chat) as host:
        chat.fail("post", "refusal", code=code, times=4)
        await chat.type("ann", "new qeshm; join allied")
        await host.wait()
        assert str(code) in host.doctor()
        for _ in range(4):
            await host.wait(10 * DAY)
        opening, joined = chat.channel()
        assert COMMITMENT.search(opening.text)
        assert "ann plays" in joined.text


@pytest.mark.usefixtures("sketches")
@pytest.mark.parametrize("code", [200000, 50035, "msg_too_long", "invalid_blocks"])
async def test_a_refusal_of_the_content_lets_the_next_post_go(tmp_path, code):
    async with (DiscordStandIn if isinstance(code, int) else SlackStandIn)() as chat, Host(tmp_path, chat) as host:
        chat.fail("post", "refusal", code=code, after=1)
        await chat.type("ann", "new qeshm; join allied")
        await host.wait()
        assert "could not be delivered" in chat.channel()[-1].text
        assert "ann plays" not in chat.channel().text


async def test_a_private_thread_has_to_let_the_bot_in_before_it_holds_a_game(tmp_path, discord):
    discord.readers["table/den"] = {"ann"}
    discord.unjoined.add("table/den")
    async with Host(tmp_path, discord) as host:
        assert "Mention me" in (await discord.type("ann", "new qeshm", "table/den")).text
        assert not await host.sql("SELECT * FROM games")
        discord.unjoined.clear()
        await discord.type("ann", "new qeshm", "table/den")
        await host.wait()
        assert COMMITMENT.search(discord.channel("table/den").text)


async def test_players_hear_how_to_let_the_bot_back_into_a_private_thread(tmp_path, discord):
    discord.readers["table/den"] = {"ann", "bob"}
    async with Host(tmp_path, discord) as host:
        await host.begin("table/den")
        discord.unjoined.add("table/den")
        await discord.type("bob", "auto", None)
        await host.wait()
        assert "mention it" in discord.inbox("ann").text


async def test_a_locked_thread_opens_no_game(tmp_path, discord):
    discord.archived.add("table/den")
    async with Host(tmp_path, discord):
        assert "unlock" in (await discord.type("ann", "new qeshm", "table/den")).text


async def test_an_entry_point_command_is_left_alone(tmp_path, discord):
    discord.enable_activities()
    for _ in range(2):
        async with Host(tmp_path, discord):
            assert (await discord.type("ann", "help")).buttons
    assert sorted(command["name"] for command in discord.api.commands) == ["launch", "nw"]


async def test_a_long_rate_limit_on_registering_leaves_the_old_command_working(tmp_path, discord, caplog):
    async with Host(tmp_path, discord) as host:
        await host.begin()
    discord.fail("registration", "rate limit", seconds=HOUR)
    async with Host(tmp_path, discord):
        await discord.type("bob", "auto")
        await discord.until(lambda: "Waiting for @ann" in discord.channel().text)
    assert re.search("register /nw.*rate limit.*3600 seconds", caplog.text)


async def test_registering_is_tried_again_until_it_works(tmp_path, discord, monkeypatch):
    monkeypatch.setattr(connections, "RECONNECT_SECONDS", 0.05)
    discord.fail("registration", "outage")
    discord.fail("registration", "refusal", code=40333)
    async with Host(tmp_path, discord):
        await discord.until(lambda: discord.commands)
        assert "You opened" in (await discord.type("ann", "new qeshm")).text


@pytest.mark.parametrize("typed", ["map ", "doctrine ", "help ", "as non-allied units ", "seat ", "place 44QBH at "])
async def test_autocomplete_goes_on_after_a_space_that_discord_trims(tmp_path, discord, typed):
    async with Host(tmp_path, discord) as host:
        await host.begin()
        offered = [choice["value"] for choice in await discord.suggest("bob", "order", {"text": typed})]
        assert sum(value.startswith(typed) for value in offered) > 1


async def test_a_pack_comes_from_the_host_that_enterprise_grid_redirects_to(tmp_path, slack):
    async with Host(tmp_path, slack) as host:
        await host.begin()
        stored = slack.file_host.add("units.csv", b"id,attack\n173,4\n", second_host=True)
        answer = await slack.write("ann", "", slack.file_host.add("units.csv", stored))
        assert slack.file_host.fetched == [("units.csv", f"Bearer {slack.tokens[0][0]}")] * 2
        assert "173" in answer.text


@pytest.mark.parametrize("granted", [Permissions.none(), Permissions(view_channel=True, send_messages=True)])
async def test_an_install_without_the_bot_scope_is_named(tmp_path, discord, caplog, granted):
    discord.left.add(2)
    discord.app_permissions["table@2"] = granted
    async with Host(tmp_path, discord) as host:
        assert "not a member of this server" in (await discord.type("ann", "new qeshm", "table@2")).text
        assert not await host.sql("SELECT * FROM games")
    assert "scope=bot+applications.commands" in caplog.text


async def test_no_permissions_at_all_are_not_taken_for_every_permission(tmp_path, discord):
    discord.app_permissions["table"] = Permissions.none()
    async with Host(tmp_path, discord) as host:
        assert "give me View Channel" in (await discord.type("ann", "new qeshm")).text
        assert not await host.sql("SELECT * FROM games")


async def test_the_same_choice_can_be_picked_twice(tmp_path, discord):
    async with Host(tmp_path, discord) as host:
        await host.begin()
        panel = await discord.type("bob", "draft place 44QBH at")
        posts = discord.channel()
        first = await discord.pick("bob", panel, 0)
        assert first and all(post.reader == "bob" for post in first)
        assert await discord.pick("bob", panel, 0)
        assert discord.channel() == posts


@pytest.mark.parametrize(("public", "servers", "level"), [(True, 1, "problem"), (True, 3, "warning"), (False, 3, None)])
async def test_a_public_bot_is_reported_with_the_fix_and_still_serves(
    tmp_path, discord, caplog, public, servers, level
):
    discord.api.public, discord.api.server_count = public, servers
    found = await checkup.examine(discord.token, 10)
    assert [each.level for each in found if "turn off Public Bot" in each.text] == ([level] if level else [])
    async with Host(tmp_path, discord) as host:
        await host.begin()
        await host.begin("table@2", "cat", "dan")
    warnings = [record.message for record in caplog.records if record.levelno == logging.WARNING]
    assert any("turn off Public Bot" in warning for warning in warnings) == public
    assert "begins" in discord.channel("table@2").text
