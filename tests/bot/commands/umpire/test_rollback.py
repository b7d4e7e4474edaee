import re

from bot.record.verify import verify
from tests.bot.exports import exported
from tests.bot.room import ruled


def rolls(text):
    return [int(number) for number in re.findall(r"[Rr]oll #(\d+)", text)]


async def test_a_rollback_restores_the_position_and_repeats_no_roll(room):
    await room.begin()
    await room.play_until(lambda answer: answer["turn"] == 2)
    last = (await room.game()).ledger.draws["public"]
    user, old_button = await room.hint()
    asked = await room.do("ann", "umpire roll back to turn 1")
    assert f"Everyone has seen rolls #1-#{last}" in asked.text("#table")
    assert (await room.game()).turn == 2
    done = await room.do("bob", "agree")
    assert done["turn"] == 1
    assert "Rolled back to the start of turn 1, Weather" in done.text("#table")
    assert (await room.game()).track("victory-points", "allied") == 0
    assert (await room.say(user, old_button))["error"] == "stale"
    assert {turn for (turn,) in await room.rows("SELECT turn FROM phases")} <= {0, 1}
    for turn in (1, 2):
        assert "Rolled back" in (await room.do("eve", f"log {turn}")).text()
    await room.do("ann", "strike gulf-boats with 6")
    since = room.heard[room.heard.index(done) :]
    assert min(rolls("".join(answer.text("#table") for answer in since))) == last + 1
    await ruled(room, "end draw")
    assert verify(await exported(room, "eve"), room.commitment).faults == ()


async def test_every_phase_that_is_offered_can_be_reached(room):
    await room.begin()
    await room.reach("strikes")
    await ruled(room, "name carol")
    offered = (await room.do("carol", "umpire rollback")).buttons()
    assert [button["label"] for button in offered[-2:]] == ["Turn 1: Weather", "Set-up"]
    for button in offered:
        warned = await room.do("carol", button["command"])
        assert (warned.readers, "Warning" in warned.text()) == ({"@carol"}, True)
        done = await room.do("carol", warned.command("Yes"))
        assert f"{button['label'].split(': ')[-1]}.\nWhat was played" in done.text("#table")
        await room.refuse("stale", "carol", warned.command("Yes"))
    assert (done["turn"], done["waiting"]) == (0, ["bob"])


async def test_nobody_can_try_their_luck_before_agreeing(room):
    await room.begin()
    await room.reach("strikes")
    await room.do("bob", "umpire rollback set-up")
    await room.do("ann", "strike gulf-boats with 6")
    answer = await room.do("ann", "agree")
    assert (answer["turn"], "Nothing was done" in answer.text("#table")) == (1, True)


async def test_a_submitted_plan_becomes_a_draft(room):
    await room.begin()
    await room.reach("strikes")
    await room.do("bob", "plan move 44QBH to 2309")
    await room.do("bob", "plan submit")
    done = await ruled(room, "rollback turn 1")
    assert "your plan is a draft again" in done.text("@bob")
    assert "plan" not in done.text("#table")
    assert "44QBH" in (await room.do("bob", "plan")).text()


async def test_the_warning_tells_what_was_revealed_and_no_more(room):
    await room.begin("persian-incursion")
    await room.reach("movement")
    sites = (await room.game()).corners["missiles"].sites
    found, *hidden = (hex for hex, site in sites.items() if site.real and not site.revealed)
    await ruled(room, f"missile {found} detect")
    warning = (await room.do("ann", "umpire rollback setup")).text("#table")
    assert found in warning.partition("can't be unseen")[2]
    assert "the real Naval SSMs" in warning
    assert hidden
    assert not [hex for hex in hidden if hex in warning]
    await room.do("bob", "agree")
    assert "rolled back and unsealed" in (await ruled(room, "end draw")).text("#table")
    assert verify(await exported(room, "eve")).faults == ()
