"""A campaign's seats and secrets are guarded as a game's are."""

import re

import pytest

from tests.bot.room import day

BOSS = {"manager": True, "channel": "korea"}


@pytest.fixture
async def korea(war):
    await war.do("eve", "help", now=day(0))
    return await war.open("korea")


async def members(war):
    return sorted(each.name for each in (await war.opened()).members)


async def test_a_companions_player_has_three_days_to_keep_a_seat_that_a_manager_opens(korea):
    opened = await korea.do("mo", "campaign dismiss korea-a", **BOSS)
    await korea.do("mo", opened.command("Take over", "#korea"), **BOSS)
    assert await members(korea) == ["korea-a", "korea-n"]
    await korea.do("mo", opened.command("Take over", "#korea"), now=day(3), **BOSS)
    assert await members(korea) == ["korea-n", "mo"]


@pytest.mark.parametrize("sign_of_life", ["seat keep", "campaign keep", "roll"])
async def test_they_keep_it_by_saying_so_or_by_playing(korea, sign_of_life):
    await korea.do("mo", "manage replace korea-a", **BOSS)
    await korea.do("korea-a", sign_of_life)
    await korea.do("mo", "campaign join allied", now=day(4), **BOSS)
    assert await members(korea) == ["korea-a", "korea-n"]


async def test_a_manager_who_plays_can_open_an_enemys_seat_after_a_week_of_waiting(korea):
    await korea.do("korea-n", "ready")
    await korea.refuse("forbidden", "korea-n", "campaign dismiss korea-a", **BOSS)
    await korea.do("korea-n", "campaign dismiss korea-a", now=day(7), **BOSS)
    await korea.refuse("forbidden", "korea-n", "campaign join allied")
    await korea.do("eve", "campaign join allied", channel="korea")
    assert await members(korea) == ["eve", "korea-n"]


@pytest.mark.parametrize("way_out", ["leave", "forget me confirm"])
@pytest.mark.parametrize("command", ["campaign dismiss korea-a", "campaign close confirm", "campaign join allied"])
async def test_a_player_who_has_left_is_no_stranger(korea, way_out, command):
    await korea.do("korea-n", way_out)
    await korea.refuse("forbidden", "korea-n", command, **BOSS)


async def test_the_last_player_cannot_take_the_side_that_another_has_left(korea):
    await korea.do("korea-a", "forget me confirm")
    await korea.refuse("forbidden", "korea-n", "campaign join allied")


@pytest.mark.parametrize("command", ["campaign dismiss korea-a", "campaign close confirm"])
async def test_moving_a_theater_to_a_friends_channel_gives_the_friend_no_power(korea, command, monkeypatch):
    code = re.search(r"link \w+-\w+-\w+", (await korea.do("korea-n", "campaign link korea")).text())[0]
    await korea.do("pal", code, channel="den")
    monkeypatch.setattr("bot.storage.servers.whole_server", lambda channel: channel)
    await korea.refuse("forbidden", "pal", command, channel="den", manager=True)


async def test_a_request_goes_to_whoever_holds_the_post_now(war):
    await war.open("korea", "poland")
    await war.do("eve", "campaign join korea allied", channel="korea")
    left = await war.do("korea-a", "leave")
    await war.do("poland-a", left.command("Approve", "@poland-a"), channel=None)
    assert "eve" in await members(war)


async def test_another_theaters_player_has_a_stake_in_iran(war):
    await war.open("iran", "korea")
    await war.advance("iran")
    here = {"channel": "iran", "manager": True}
    for command in ("manage replace iran-a", "manage close confirm"):
        await war.refuse("forbidden", "korea-n", f"game {war.code} {command}", **here)
    await war.refuse("illegal", "korea-n", f"game {war.code} umpire volunteer", **here)


async def test_a_vacant_seat_in_iran_needs_the_word_of_that_side_elsewhere(war):
    await war.open("iran", "korea")
    await war.advance("iran")
    gone = await war.do("iran-a", "forget me confirm")
    await war.do("eve", "seat", channel="iran")
    refusal = await war.refuse("forbidden", "eve", gone.command("Take over", "#iran"), channel="iran")
    assert "campaign join iran allied" in refusal.text()
    asked = await war.do("eve", "campaign join iran allied", channel="iran")
    assert "eve" not in await members(war)
    await war.do("korea-a", asked.command("Approve", "@korea-a"), channel=None)
    assert await members(war) == ["eve", "iran-n", "korea-a", "korea-n"]


@pytest.fixture
async def before_iran(war):
    """The campaign has begun, and its game of Iran has not."""
    await war.do("eve", "help", now=day(0))
    return await war.open("iran", "korea")


@pytest.mark.parametrize("command", ["manage close confirm", "manage replace iran-a"])
async def test_a_manager_who_plays_has_no_free_hand_while_iran_is_in_its_lobby(before_iran, command):
    await before_iran.refuse("forbidden", "iran-n", command, manager=True)


async def test_a_seat_that_is_left_in_irans_lobby_needs_the_word_of_that_side_elsewhere(before_iran):
    await before_iran.do("iran-a", "seat leave")
    await before_iran.refuse("forbidden", "eve", "seat join allied", channel="iran")
    asked = await before_iran.do("eve", "campaign join iran allied", channel="iran")
    assert "eve" not in await members(before_iran)
    await before_iran.do("korea-a", asked.command("Approve", "@korea-a"), channel=None)
    assert "eve" in await members(before_iran)


@pytest.mark.parametrize("command", ["umpire end non-allied", "draw confirm", "seat computer allied"])
async def test_iran_is_not_decided_while_a_side_has_players_only_elsewhere(before_iran, command):
    await before_iran.advance("iran")
    await before_iran.do("iran-a", "forget me confirm")
    await before_iran.do("iran-n", "seat")
    await before_iran.refuse("forbidden", "iran-n", command)


async def test_a_manager_who_plays_can_close_a_companion_after_a_week_of_waiting(korea):
    await korea.do("korea-n", "ready")
    assert (await korea.do("korea-n", "manage close confirm", now=day(7), **BOSS))["over"]


async def test_a_victory_does_not_wait_for_a_side_that_nobody_plays(korea):
    await korea.do("korea-a", "forget me confirm")
    assert (await korea.do("korea-n", "victory non-allied confirm"))["over"]


async def test_a_request_to_close_does_not_come_back_for_the_next_player(korea):
    await korea.do("korea-n", "campaign close confirm")
    assert "Lapsed" in (await korea.do("korea-a", "leave")).text("#korea")
    await korea.do("eve", "campaign join allied", channel="korea")
    await korea.refuse("illegal", "eve", "refuse", channel="korea")
