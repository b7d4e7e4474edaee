from dataclasses import replace

import pytest

from bot.messages import CannotFetch
from tests.standins import DiscordStandIn, SlackStandIn

pytestmark = pytest.mark.usefixtures("adapter")


async def sent(chat, commands, file):
    await chat.write("ann", "", file)
    (attachment,) = commands.requests[-1].files
    return attachment


async def test_a_file_is_fetched_only_when_asked_for_and_only_slack_is_shown_a_token(chat, commands):
    attachment = await sent(chat, commands, chat.file_host.add("units.csv", b"id\n"))
    assert (attachment.name, attachment.size, chat.file_host.fetched) == ("units.csv", 3, [])
    assert await attachment.fetch() == b"id\n"
    token = f"Bearer {chat.tokens[0][0]}" if chat.platform == "slack" else ""
    assert chat.file_host.fetched == [("units.csv", token)]


async def test_a_file_on_another_host_is_not_fetched(chat, commands):
    async with (DiscordStandIn if chat.platform == "slack" else SlackStandIn)() as other:
        attachment = await sent(chat, commands, other.file_host.add("units.csv", b"id\n"))
        with pytest.raises(CannotFetch, match="another site"):
            await attachment.fetch()
        assert other.file_host.fetched == []


async def test_a_redirect_to_another_host_is_not_followed(chat, commands):
    async with (DiscordStandIn if chat.platform == "slack" else SlackStandIn)() as other:
        attachment = await sent(chat, commands, chat.file_host.add("link", other.file_host.add("units.csv", b"id\n")))
        with pytest.raises(CannotFetch, match="another site"):
            await attachment.fetch()
        assert other.file_host.fetched == []


async def test_redirects_come_to_an_end(chat, commands):
    file = chat.file_host.add("units.csv", b"id\n")
    for _ in range(4):
        file = chat.file_host.add("link", file)
    with pytest.raises(CannotFetch, match="too many"):
        await (await sent(chat, commands, file)).fetch()


async def test_a_download_stops_at_the_size_that_was_stated(chat, commands):
    attachment = await sent(chat, commands, replace(chat.file_host.add("units.csv", b"x" * 1000), size=10))
    with pytest.raises(CannotFetch, match="larger"):
        await attachment.fetch()
