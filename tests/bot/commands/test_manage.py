import pytest

from tests.bot.room import day


@pytest.mark.parametrize(
    "command", ["manage", "manage starters managers", "manage replace bob", "manage close confirm"]
)
async def test_a_player_has_no_managers_power(game, command):
    await game.refuse("forbidden", "ann", command)


async def test_managers_choose_who_starts_games(room):
    await room.do("mo", "manage starters add @ann", manager=True)
    await room.refuse("forbidden", "bob", "new qeshm")
    await room.do("ann", "new qeshm")
    await room.do("bob", "join allied")
    await room.do("mo", "manage starters remove @ann; new qeshm", manager=True, channel="second")
    await room.refuse("forbidden", "ann", "new qeshm", channel="third")
    await room.do("mo", "manage starters everyone", manager=True)
    await room.do("bob", "new qeshm", channel="third")


async def test_a_manager_lists_and_closes_a_game_from_another_channel(game):
    office = {"manager": True, "channel": "office"}
    listing = await game.do("mo", "manage games", **office)
    assert "ann (Allied), bob (Non-Allied)" in listing.text()
    asked = await game.do("mo", listing.command(f"{game.code}: close"), **office)
    assert not asked["over"]
    closed = await game.do("mo", asked.command("Yes"), **office)
    assert (closed["over"], closed["winner"]) == (True, None)
    assert "Seed: " in closed.text("#table")
    assert game.code not in (await game.do("mo", "manage games", **office)).text()


async def test_a_manager_replaces_a_vanished_player_and_sees_no_secret(room):
    game = room
    await game.begin(now=day(0))
    opened = await game.do("mo", "manage replace bob with @eve", manager=True)
    assert opened.command("I am still playing", "@bob")
    assert (await game.do("mo", "map", manager=True)).to("@mo")[0]["alt"][0].startswith("public")
    assert (await game.do("eve", opened.command("Take over"), now=day(3)))["waiting"] == ["eve"]


async def test_a_manager_who_plays_has_to_wait_for_a_week_of_silence(room):
    await room.begin(now="2027-03-01T12:00")
    await room.do("ann", "status", now="2027-03-08T11:00")
    for command in ("manage replace bob", "manage close confirm"):
        await room.refuse("forbidden", "ann", command, manager=True)
    assert (await room.do("ann", "manage close confirm", manager=True, now="2027-03-08T12:00"))["over"]
