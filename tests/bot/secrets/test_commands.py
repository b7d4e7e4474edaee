import json
import re
from pathlib import Path

from engine.core.choices import legal_orders
from engine.core.orders import Draft
from engine.core.saving import save_state
from engine.core.state import Waiting
from engine.iran.decisions import MissilePlacement
from engine.iran.orders import Hide
from engine.notation import write
from engine.series.decisions import Placement
from tests.bot.room import Room

LOOKS = ("status", "map", "units", "log", "export", "hint", "undo", "done", "share")


def received(room, *readers):
    """Everything that reached them, with the files' contents, and with hashes masked."""
    messages = [message for answer in room.heard for message in answer["messages"] if message["to"] in readers]
    for message in messages:
        message["files"] = [(Path(path).name, Path(path).read_text("latin-1")) for path in message["files"]]
    return re.sub(r"[0-9a-f]{64}", "HASH", json.dumps(messages, indent=1))


async def pry(room, user):
    for text in LOOKS:
        for who in (user, "eve"):
            await room.say(who, text)
    await room.say(user, "", complete=True)


async def hiding(room):
    view = (await room.game()).view("non-allied")
    return write(next(legal_orders(view, Draft(Hide, (("marker", "real"),)))))


async def test_the_target_shows_in_nothing_that_others_receive(tmp_path, sketches, no_faults):
    transcripts = []
    for index in range(2):
        async with Room(tmp_path / str(index)) as room:
            await room.begin("any-old-port")
            await room.reach("target")
            order = list(legal_orders((await room.game()).view("allied")))[index]
            assert order.port in (await room.do("ann", write(order))).text("@ann")
            await room.do("ann", "share; share log; share units")
            await pry(room, "bob")
            transcripts.append(received(room, "#table", "@bob", "@eve"))
    assert transcripts[0] == transcripts[1]


async def test_secret_orders_and_their_undoing_leave_no_trace(tmp_path, sketches, no_faults):
    transcripts = []
    for second_thoughts in range(2):
        async with Room(tmp_path / str(second_thoughts)) as room:
            await room.begin("persian-incursion")
            await room.reach("missile-placement")
            for _ in range(second_thoughts * 2):
                for text in (await hiding(room), "map", "undo"):
                    assert (await room.do("bob", text)).readers == {"@bob"}
            await room.do("bob", "auto")
            await pry(room, "ann")
            transcripts.append(received(room, "#table", "@ann", "@eve"))
    assert transcripts[0] == transcripts[1]


async def test_sides_that_decide_at_once_undo_without_touching_each_other(room):
    await room.begin("persian-incursion")
    await room.reach("placement", "allied")
    game = await room.game()
    placing = game.decisions[0]
    assert isinstance(placing, Placement)
    game.agenda[-1] = Waiting((placing, MissilePlacement("non-allied")))
    game.put(type(game.corners["missiles"])())
    async with room.table.bot.database.writing() as db:
        await db.run("UPDATE games SET state = ?", save_state(game.state))
    place = next(order for order in legal_orders((await room.game()).view("allied")) if order.tag == "place")
    undo = (await room.do("ann", write(place))).command("Undo")
    await room.do("bob", await hiding(room))
    before = await room.game()
    await room.do("ann", undo)
    after = await room.game()
    assert after.view("non-allied").corners["missiles"] == before.view("non-allied").corners["missiles"]
    assert after.view("non-allied").serial == before.view("non-allied").serial
    assert after.state.pieces == game.state.pieces
    await room.do("bob", "undo")
    assert (await room.game()).state == game.state


async def test_a_guessed_code_opens_nothing(room):
    await room.begin()
    for channel in (None, "elsewhere"):
        await room.refuse("forbidden", "eve", f"game {room.code} map", channel=channel)
    assert (await room.do("eve", f"game {room.code} map")).to("@eve")[0]["alt"][0].startswith("public")
    assert (await room.do("ann", f"game {room.code} map", channel="elsewhere")).readers == {"@ann"}
