import re

import pytest


async def code_from(room, command="link", **fields):
    answer = await room.do("ann", command, **fields)
    assert not answer.to("#table")
    return re.search(r"`(link \w+-\w+-\w+)`", answer.text("@ann"))[1]


@pytest.mark.parametrize("command", ["link", "link Slack"])
async def test_a_code_links_one_channel_once(game, command):
    link = await code_from(game, command)
    linked = await game.do("zed", link.lower().replace("-", " "), channel="far")
    assert game.commitment in linked.text("#far")
    await game.refuse("forbidden", "zed", link, channel="third")
    turn = await game.do("bob", "auto", channel="far")
    assert turn.text("#far") == turn.text("#table") != ""


async def test_a_code_dies_when_it_is_old_replaced_or_cancelled(game):
    replaced, cancelled = await code_from(game), await code_from(game)
    await game.refuse("forbidden", "zed", replaced, channel="far")
    await game.do("bob", "link cancel")
    await game.refuse("forbidden", "zed", cancelled, channel="far")
    old = await code_from(game, now="2027-03-01T12:00")
    assert (await game.say("zed", old, channel="far", now="2027-03-02T12:00"))["error"] == "forbidden"


async def test_five_wrong_codes_cost_an_hour(game):
    link = await code_from(game, now="2027-03-01T12:00")
    for _ in range(5):
        await game.refuse("forbidden", "zed", f"link {game.code}-AAAA-AAAA", channel="far")
    await game.refuse("limit", "zed", link, channel="far")
    await game.do("zed", link, channel="far", now="2027-03-01T13:01")


async def test_a_channel_with_a_game_is_not_linked_and_the_code_is_kept(game):
    link = await code_from(game)
    await game.do("zed", "new qeshm", channel="far")
    await game.refuse("illegal", "zed", link, channel="far")
    await game.do("zed", link, channel="third")


async def test_a_game_moves_and_keeps_its_last_channel(game):
    await game.do("ann", await code_from(game, "link move"), channel="far")
    assert (await game.do("bob", "auto", channel=None)).readers == {"#far", "@ann", "@bob"}
    await game.refuse("illegal", "ann", "unlink", channel="far")
    await game.do("zed", "new qeshm")


async def test_only_a_player_or_a_manager_unlinks(game):
    await game.do("zed", await code_from(game), channel="far")
    await game.refuse("forbidden", "zed", "unlink", channel="far")
    await game.do("zed", "unlink", channel="far", manager=True)
    assert not (await game.do("bob", "auto")).to("#far")
