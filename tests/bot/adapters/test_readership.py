import pytest

from bot.messages import Readership, TryLater, Undeliverable, User
from tests.standins import DiscordStandIn, SlackStandIn

PEOPLE = ("ann", "bob", "cy", "owner")


async def who_reads(chat, adapter, channel, people=PEOPLE):
    found = await adapter.readership(chat.address(channel), [chat.user(name) for name in people])
    return found.everyone, {name for name in people if chat.user(name) in found.readers}


async def test_everyone_reads_an_ordinary_channel_but_nobody_from_another_platform(chat, adapter):
    namesake = User("table", chat.user("ann").realm, chat.user("ann").id)
    found = await adapter.readership(chat.address(), [chat.user("ann"), namesake])
    assert found == Readership(True, frozenset({chat.user("ann")}))


async def test_a_private_channel_is_asked_about_afresh_each_time(chat, adapter):
    chat.readers["bunker"] = {"ann"}
    assert await who_reads(chat, adapter, "bunker", ["ann", "bob"]) == (False, {"ann"})
    chat.readers["bunker"] = {"bob"}
    assert await who_reads(chat, adapter, "bunker", ["ann", "bob"]) == (False, {"bob"})
    del chat.readers["bunker"]
    assert await who_reads(chat, adapter, "bunker", ["ann", "bob"]) == (True, {"ann", "bob"})


@pytest.mark.parametrize("how", ["barred", "deleted"])
async def test_a_channel_that_is_hidden_from_the_bot_has_no_answer(chat, adapter, how):
    chat.readers["bunker"] = {"ann"}
    getattr(chat, how).add("bunker")
    with pytest.raises(Undeliverable, match="won't tell me who can read that channel"):
        await who_reads(chat, adapter, "bunker")


async def test_an_outage_is_not_taken_for_an_answer(chat, adapter):
    chat.readers["bunker"] = {"ann"}
    chat.fail("members", "outage")
    with pytest.raises(TryLater):
        await who_reads(chat, adapter, "bunker", ["ann"])


async def test_discord_counts_roles_administrators_and_the_owner(commands):
    async with DiscordStandIn() as chat:
        adapter = await chat.connect(commands)
        chat.readers["bunker"] = {"managers"}
        assert await who_reads(chat, adapter, "bunker") == (False, {"owner"})
        chat.managers.add("ann")
        chat.roles["administrators"].add("bob")
        chat.roles["moderators"].add("cy")
        assert await who_reads(chat, adapter, "bunker") == (False, {"ann", "bob", "owner"})
        chat.strangers.add("ann")
        assert await who_reads(chat, adapter, "table") == (True, {"bob", "cy", "owner"})


async def test_a_public_thread_is_read_by_the_readers_of_its_parent(commands):
    async with DiscordStandIn() as chat:
        adapter = await chat.connect(commands)
        chat.readers["bunker"] = {"ann"}
        assert await who_reads(chat, adapter, "table/side") == (True, set(PEOPLE))
        assert await who_reads(chat, adapter, "bunker/side") == (False, {"ann", "owner"})


async def test_a_private_thread_is_read_by_its_members_and_by_those_who_manage_threads(commands):
    async with DiscordStandIn() as chat:
        adapter = await chat.connect(commands)
        chat.readers["table/side"] = {"ann"}
        chat.roles["moderators"].add("cy")
        assert await who_reads(chat, adapter, "table/side") == (False, {"ann", "cy", "owner"})
        chat.readers["table"] = {"bob"}
        assert await who_reads(chat, adapter, "table/side") == (False, {"owner"})


async def test_slack_reads_every_page_of_members(commands):
    async with SlackStandIn() as chat:
        adapter = await chat.connect(commands)
        chat.readers["bunker"] = {"ann", "zed", *(f"member{number}" for number in range(450))}
        assert await who_reads(chat, adapter, "bunker", ["ann", "bob", "zed"]) == (False, {"ann", "zed"})


async def test_someone_from_another_workspace_reads_only_as_a_member(commands):
    async with SlackStandIn(workspaces=2) as chat:
        adapter = await chat.connect(commands)
        chat.readers["shared"] = {"bob@2"}
        assert await who_reads(chat, adapter, "table", ["ann", "bob@2"]) == (True, {"ann"})
        assert await who_reads(chat, adapter, "shared", ["ann", "bob@2"]) == (False, {"bob@2"})
