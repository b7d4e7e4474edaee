"""A game with Air Points (SR 29.1), as its players meet it."""

import pytest

pytestmark = pytest.mark.rule("SR 29.1")


async def begin(room):
    await room.do("ann", "new tactical-surprise sr-29.1")
    for user, line in (("ann", "join allied"), ("bob", "join non-allied"), ("ann", "start")):
        await room.do(user, line)


async def test_nothing_offers_air_units(room):
    await begin(room)
    assert "no air units" in (await room.do("ann", "units air")).text()
    assert "no air display" in (await room.refuse("illegal", "ann", "map air")).text()
    assert "no air units" in (await room.refuse("illegal", "ann", "umpire add F-16/3")).text()
    assert "intercept" not in (await room.do("ann", "doctrine")).text()


async def test_a_campaign_refuses_it(room):
    await room.do("ann", "campaign new iran korea")
    await room.do("ann", "campaign join iran allied")
    assert "can't be played in a campaign" in (await room.refuse("illegal", "ann", "option sr-29.1")).text()
