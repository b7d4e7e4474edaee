"""Who may choose the data of a channel's next game, and how its players learn of it."""

import pytest

pytestmark = pytest.mark.usefixtures("unrehearsed")


@pytest.fixture
def pack(tmp_path):
    (tmp_path / "units.csv").write_text("id,attack\n173,9\n")
    return [str(tmp_path / "units.csv")]


async def test_only_someone_who_may_start_games_chooses(room, pack):
    await room.do("meg", "pack default", files=pack, manager=True)
    await room.do("meg", "manage starters managers", manager=True)
    await room.refuse("forbidden", "eve", "pack reset")
    await room.refuse("forbidden", "eve", "pack apply")
    assert "a pack with 1 change" in (await room.do("meg", "new qeshm", manager=True)).text("#table")


@pytest.mark.parametrize("opening", ["new qeshm", "campaign new iran korea"])
async def test_the_opening_post_says_who_set_the_default_aside(room, pack, opening):
    await room.do("meg", "pack default", files=pack, manager=True)
    await room.do("eve", "pack reset")
    post = (await room.do("ann", opening)).text("#table")
    assert "standard data, in place of this server's default pack. eve chose that" in post


async def test_a_choice_is_its_makers_for_a_week(room, pack):
    await room.do("ann", "pack apply", files=pack, now="2027-03-01T12:00:00Z")
    assert "ann has chosen" in (await room.refuse("forbidden", "eve", "pack reset")).text()
    await room.refuse("forbidden", "eve", "pack apply")
    await room.do("ann", "pack reset; pack apply")
    await room.do("eve", "pack reset", now="2027-03-08T12:00:01Z")
    await room.do("meg", "pack apply", files=pack, manager=True)
    assert "meg chose it" in (await room.do("bob", "new qeshm")).text("#table")
    await room.do("bob", "cancel")
    assert "chose" not in (await room.do("bob", "new qeshm")).text("#table")


async def test_whoever_has_their_data_deleted_is_not_named(room, pack):
    await room.do("ann", "pack apply", files=pack)
    await room.do("ann", "forget me confirm")
    assert "Somebody chose it" in (await room.do("bob", "new qeshm")).text("#table")
