import pytest


@pytest.mark.rule("GSR 17.1.3")
async def test_playing_on_takes_both_sides_and_can_be_taken_back(room):
    await room.begin("persian-incursion")
    await room.refuse("forbidden", "dan", "extend")
    await room.refuse("malformed", "ann", "extend for ever")
    for turn in (15, 16, 41):
        await room.refuse("illegal", "ann", f"extend {turn}")
    await room.do("ann", "extend to turn 20")
    assert (await room.game()).last_turn == 16
    assert "now ends after turn 20" in (await room.do("bob", "agree")).text("#table")
    assert "turn 1 of 20" in (await room.do("ann", "status")).text("@ann")
    await room.do("bob", "extend 17")
    await room.do("ann", "agree")
    assert (await room.game()).last_turn == 17


async def test_a_short_scenario_has_no_playing_on(game):
    assert "ends after turn 4" in (await game.refuse("illegal", "ann", "extend")).text("@ann")
