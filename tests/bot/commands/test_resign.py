import asyncio
import json
from pathlib import Path

from bot.record.verify import verify


async def test_resigning_asks_first_and_leaves_a_record_that_verifies(game):
    asked = await game.do("ann", "resign")
    assert (asked["over"], asked.readers) == (False, {"@ann"})
    ended = await game.do("ann", asked.command("Yes"))
    assert (ended["over"], ended["winner"], ended["waiting"]) == (True, "non-allied", [])
    assert "the Allied side resigned" in ended.text("@bob")
    (path,) = (await game.do("bob", "export")).files("@bob")
    assert verify(json.loads(await asyncio.to_thread(Path(path).read_text)), game.commitment).faults == ()
    await game.refuse("illegal", "bob", "resign confirm")
    await game.do("ann", "new qeshm")


async def test_a_team_resigns_only_when_a_teammate_agrees(team):
    assert not (await team.do("ann", "resign confirm"))["over"]
    await team.refuse("illegal", "bob", "agree")
    assert (await team.do("cat", "agree"))["winner"] == "non-allied"


async def test_a_draw_needs_the_other_side(team):
    await team.refuse("forbidden", "dan", "draw")
    await team.do("ann", "draw")
    await team.refuse("illegal", "cat", "draw")
    drawn = await team.do("bob", "draw")
    assert (drawn["over"], drawn["winner"]) == (True, None)


async def test_an_offer_of_a_draw_lapses_with_its_turn(game):
    offer = await game.do("ann", "draw")
    await game.play_until(lambda answer: answer["turn"] == 1)
    await game.refuse("stale", "bob", offer.command("Agree"))
    await game.refuse("illegal", "bob", "draw accept")
