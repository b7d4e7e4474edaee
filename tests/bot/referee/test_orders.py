import asyncio
import re
import time

import pytest

from bot.messages import LONGEST_BUTTON_COMMAND
from bot.notify import controls
from engine.core.choices import completion, legal_orders
from engine.core.orders import Draft
from engine.notation import write
from engine.series.orders import Place, Sail
from tests.bot.room import Room


async def placements(room, count=1):
    """Legal orders for the non-Allied set-up, each for another unit."""
    view = (await room.game()).view("non-allied")
    drafts = (Draft(Place, (("units", unit),)) for unit in view.decision.units[:count])
    return [write(completion(view, draft)) for draft in drafts]


@pytest.mark.parametrize(
    ("error", "user", "text", "says"),
    [
        ("malformed", "bob", "plcae 44QBH at 2209", "Did you mean place?"),
        ("malformed", "bob", "stauts", "Did you mean status?"),
        ("malformed", "bob", "place 44QBH", "still needs"),
        ("malformed", "bob", "at soon auto", "at 12 done"),
        ("malformed", "bob", "game ZZZZZ auto", "no game"),
        ("malformed", "bob", "map atlantis", "atlantis"),
        ("malformed", "bob", "log 9", "no turn"),
        ("malformed", "bob", "\x1b[2J\ud800 💥", "not a command"),
        ("illegal", "bob", "attack 2209 with 44QBH", "can't attack now"),
        ("illegal", "bob", "place 44QBH at 0101", "44 QBH"),
        ("illegal", "bob", "undo", "nothing to take back"),
        ("forbidden", "ann", "auto", "Waiting for @bob"),
        ("forbidden", "ann", "hint", "not your turn"),
        ("forbidden", "ann", "as non-allied map", "not playing"),
        ("forbidden", "eve", "auto", "not playing"),
        ("forbidden", "eve", "at 99 undo", "not playing"),
        ("stale", "bob", "at 0 auto", "passed"),
        ("stale", "bob", "recall 0123456789ab", "passed"),
        ("limit", "bob", "hint;" * 11, "up to 10"),
        ("limit", "bob", "done;" * 61, "up to 60"),
    ],
)
async def test_bad_input_gets_a_private_answer_and_changes_nothing(room, error, user, text, says):
    await room.begin()
    answer = await room.refuse(error, user, text)
    assert says in answer.text()
    assert answer["waiting"] == ["bob"]


async def test_a_huge_message_is_refused_at_once(room):
    await room.begin()
    began = time.process_time()
    answer = await room.refuse("limit", "bob", "auto; " + "place 44QBH " * 9000)
    assert time.process_time() - began < 0.5
    assert len(answer.text()) < 200


async def test_input_is_forgiving(room):
    await room.begin()
    assert (await room.do("bob", f"/nw  GAME {room.code.lower()}, As Non–Allied  at 1  Àuto."))["waiting"] == ["ann"]


async def test_hints_and_looking_change_nothing(room):
    await room.begin()
    before = await room.contents()
    hints = [(await room.do("bob", "hint"))["messages"] for _ in range(2)]
    for text in ("status", "map", "map display", "units", "log", "export", "help", "help move", "order", "option", ""):
        assert (await room.do("bob", text)).readers == {"@bob"}
    assert hints[0] == hints[1]
    assert await room.contents() == before


async def test_the_example_in_status_works(room):
    await room.begin()
    status = (await room.do("bob", "status")).text()
    assert "Waiting for @bob" in status
    await room.do("bob", re.search(r"This would work: `(.+)`", status)[1])


async def test_a_redelivered_request_applies_once(room):
    await room.begin()
    (order,) = await placements(room)
    answers = await asyncio.gather(*(room.do("bob", order, id="same") for _ in range(3)))
    assert sum("already" in answer.text() for answer in answers) == 2
    assert len(await room.rows("SELECT 1 FROM entries WHERE event LIKE '%order-given%'")) == 1


async def test_a_button_pressed_twice_applies_once(room):
    button = (await room.begin()).command("Default", "@bob")
    answers = await asyncio.gather(room.say("bob", button), room.say("bob", button, channel=None))
    assert sorted(str(answer["error"]) for answer in answers) == ["None", "stale"]
    await room.refuse("forbidden", "ann", button)


async def test_a_batch_stops_at_the_first_refusal_and_says_what_ran(room):
    await room.begin()
    first, second, third = await placements(room, 3)
    answer = await room.say("bob", f"{first}\n{second}; place nonsense; {third}")
    assert answer["error"] == "malformed"
    assert "The first 2 of your 4 commands ran" in answer.text("@bob")
    assert [order in answer.text("@bob") for order in (first, second, third)] == [True, True, False]
    assert len(await room.rows("SELECT 1 FROM undo")) == 2


async def test_a_done_after_its_segment_has_ended_is_absorbed(room):
    await room.do("ann", "new qeshm; join allied; join non-allied; start")
    answer = await room.do("ann", "auto; done")
    assert "not needed" in answer.text("@ann")
    assert await room.rows("SELECT count(*) FROM entries WHERE event LIKE '%order-given%'") == [(1,)]


async def test_a_done_in_a_segment_that_is_still_open_ends_it(room):
    await room.begin()
    await room.reach("movement", "allied")
    game = await room.game()
    segment, voyage = game.decisions, Sail(("CVN1",), "oman-inshore")
    answer = await room.do("ann", f"{write(voyage)}; done")
    assert "Accepted: `done`" in answer.text("@ann")
    assert (await room.game()).decisions != segment


async def test_undo_restores_the_position_as_far_as_the_hand_off(room):
    await room.begin()
    state = (await room.game()).state
    for order in await placements(room, 2):
        stale = (await room.do("bob", order)).command("Default")
    await room.refuse("illegal", "ann", "undo")
    assert "took back" in (await room.do("bob", "undo; undo")).text("#table")
    assert (await room.game()).state == state
    assert "44 QBH" not in (await room.do("ann", "log")).text()
    await room.refuse("stale", "bob", stale)
    await room.do("bob", "auto")
    await room.refuse("illegal", "bob", "undo")


async def test_undo_stops_at_a_roll(room):
    await room.begin()
    await room.reach("strikes")
    view = (await room.game()).view("allied")
    strike = next(order for order in legal_orders(view) if order.tag == "strike")
    assert "#" in (await room.do("ann", write(strike))).text("#table")
    await room.refuse("illegal", "ann", "undo")


@pytest.mark.parametrize("longest", [LONGEST_BUTTON_COMMAND, 40], ids=["in the button", "in the database"])
async def test_an_order_can_be_built_by_buttons_across_a_restart(tmp_path, sketches, no_faults, monkeypatch, longest):
    monkeypatch.setattr(controls, "LONGEST_BUTTON_COMMAND", longest)
    async with Room(tmp_path, on_disk=True) as room:
        answer = await room.do("bob", (await room.begin()).command("Place", "@bob"), channel=None)
        await room.restart()
        while "Accepted" not in answer.text():
            pressed = answer.buttons("@bob")[0]["command"]
            assert ("recall" in pressed) == (longest == 40)
            answer = await room.do("bob", pressed, channel=None)
        assert "Accepted: `place" in answer.text("@bob")
        assert answer.to("#table")
        await room.refuse("stale", "bob", pressed)
        assert await room.rows("SELECT 1 FROM drafts WHERE serial = 1") == []


async def test_long_lists_of_choices_come_in_pages_that_miss_nothing(room, monkeypatch):
    await room.begin()
    view = (await room.game()).view("non-allied")
    begun = Draft(Place, (("units", "44QBH"),))
    legal = {write(order) for order in legal_orders(view, begun.plus(Place.grammar[1], "2209"))}
    monkeypatch.setattr(controls, "MOST_MENU_CHOICES", 3)
    commands, offered = ["draft place 44QBH"], []
    for command in commands:
        for button in (await room.do("bob", command)).buttons():
            commands += [button["command"]] * (button["label"] == "More choices")
            offered += re.findall(r"\d (place 44QBH at \d+)$", button["command"])
    completions = (await room.do("bob", "place 44QBH at ", complete=True)).buttons()
    assert len(commands) > 1
    # The first page has those nearest the objectives, which come again in their place.
    assert len(offered[3:]) == len(set(offered))
    assert legal | {button["command"] for button in completions} <= set(offered)


async def test_a_direct_message_asks_which_game(room):
    await room.begin()
    await room.do("bob", "status", channel=None)
    await room.begin(channel="other")
    asked = await room.refuse("ambiguous", "bob", "auto", channel=None)
    button = asked.command(room.code)
    assert (await room.do("bob", button, channel=None)).readers == {"#other", "@bob", "@ann"}
    await room.refuse("stale", "bob", button, channel=None)
    await room.do("bob", "calc combat odds=5:1 terrain=urban", channel=None)


async def test_autocomplete_keeps_what_was_typed(room):
    async def ways(user, text):
        return [button["command"] for button in (await room.do(user, text, complete=True)).buttons()]

    assert await ways("ann", "new qe") == ["new qeshm"]
    await room.begin()
    assert await ways("bob", "sta") == ["start", "status"]
    assert await ways("bob", "status; as iran plac") == ["status; as iran place"]
    assert await ways("bob", "at 1 PLACE 44q") == ["at 1 PLACE 44QBH"]
    assert "map 2209" in await ways("eve", "map laf")
    assert await ways("eve", "place ") == await ways("bob", "x" * 100_000) == []
