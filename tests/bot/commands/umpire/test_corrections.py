import json
import re

import pytest

from bot.record.verify import verify
from tests.bot.exports import exported
from tests.bot.room import ruled
from tests.standins import DiscordStandIn, SlackStandIn


@pytest.fixture
async def playing(room):
    await room.begin()
    await room.do("bob", "place 44QBH at 2209")
    return room


async def test_a_correction_waits_for_the_other_side_and_is_logged_in_public(playing):
    room = playing
    asked = await room.do("ann", "Umpire  MOVE 44qbh to 2310.")
    assert "Move 44 QBH from Laft (2209) to" in asked.text("#table")
    assert (await room.game()).units["44QBH"].at == "2209"
    for user in ("ann", "eve"):
        await room.refuse("forbidden", user, asked.command("Agree"))
    agreed = await room.do("bob", asked.command("Agree"))
    assert (await room.game()).units["44QBH"].at == "2310"
    assert "Umpire's ruling: Move 44 QBH" in agreed.text("#table")
    assert "Umpire's ruling: Move 44 QBH" in (await room.do("eve", "log")).text()
    await room.refuse("stale", "bob", asked.command("Agree"))
    await room.refuse("illegal", "bob", "undo")


async def test_a_refused_correction_changes_nothing(playing):
    before = (await playing.game()).state
    await playing.do("ann", "umpire remove 44QBH")
    await playing.do("bob", "refuse")
    assert (await playing.game()).state == before


async def test_several_corrections_can_wait_at_once(playing):
    await playing.do("ann", "umpire set vp allied 7; umpire set weather storm")
    await playing.refuse("ambiguous", "bob", "agree")
    await playing.do("bob", "agree 3; agree 1")
    assert (await playing.game()).track("victory-points", "allied") == 7
    assert "storm" in (await playing.do("eve", "log")).text()


async def test_a_correction_lapses_when_it_would_do_something_else(playing):
    await playing.do("ann", "umpire skip")
    await playing.do("bob", "auto")
    before = (await playing.game()).state
    assert "Nothing was done" in (await playing.do("bob", "agree")).text("#table")
    assert (await playing.game()).state == before


@pytest.mark.parametrize(
    ("user", "text", "error", "said"),
    [
        ("eve", "remove 44QBH", "forbidden", "Only the players"),
        ("eve", "rollback turn 0", "forbidden", "Only the players"),
        ("eve", "name dan", "forbidden", "not playing"),
        ("ann", "flop 44QBH", "malformed", "flip"),
        ("ann", "move 44QBH", "malformed", "move 173 to 2310"),
        ("ann", "name bob", "illegal", "not neutral"),
        ("ann", "volunteer", "illegal", "not neutral"),
        ("ann", "dismiss", "illegal", "no neutral umpire"),
        ("ann", "rollback turn 3", "illegal", "has not begun"),
        ("ann", "rollback teatime", "malformed", "No phase"),
        ("ann", "skip wether", "malformed", "weather"),
    ],
)
async def test_bad_requests_are_explained(playing, user, text, error, said):
    assert said in (await playing.refuse(error, user, f"umpire {text}")).text()


@pytest.mark.parametrize(
    ("user", "text", "agreeing"), [("ann", "name @carol", "bob"), ("carol", "volunteer", "ann bob")]
)
async def test_a_neutral_umpire_rules_at_once_until_any_player_objects(playing, user, text, agreeing):
    room = playing
    await room.do(user, f"umpire {text}")
    for player in agreeing.split():
        await room.refuse("forbidden", "carol", "umpire remove 44QBH")
        await room.do(player, "agree")
    ruling = await room.do("carol", f"game {room.code} umpire remove 44QBH", channel=None)
    assert "carol, the neutral umpire" in ruling.text("#table")
    assert not (await room.game()).units["44QBH"].in_play
    assert (await exported(room, "carol"))["view"] == "public"
    await room.do("bob", "umpire dismiss")
    await room.refuse("forbidden", "carol", "umpire add 44QBH at 2209")


async def test_an_umpire_who_takes_a_seat_needs_agreement_like_anyone(playing):
    await ruled(playing, "name carol")
    await playing.do("carol", "seat join allied")
    for player in ("ann", "bob"):
        await playing.say(player, "agree")
    assert (await playing.do("carol", "umpire remove 44QBH")).command("Agree")
    assert (await playing.game()).units["44QBH"].in_play


async def test_someone_playing_alone_needs_nobody(room):
    await room.do("ann", "new qeshm; join allied; join non-allied; start")
    assert "Done: Set the weather to storm" in (await room.do("ann", "umpire weather storm")).text("@ann")


async def test_a_refused_order_can_be_allowed(playing):
    room = playing
    await room.do("bob", "undo")
    await room.refuse("illegal", "bob", "place 44QBH at 2105")
    await room.do("bob", "umpire allow place 44QBH at 2105")
    await room.do("ann", "agree")
    assert (await room.game()).units["44QBH"].at == "2105"


@pytest.mark.parametrize("text", ["draw d1000", "roll d1000 in secret", "secret roll d1000", "draw d1000 for allied"])
async def test_a_secret_draw_reaches_one_side_and_is_opened_at_the_end(playing, text):
    room = playing
    drawn = await ruled(room, text)
    value = re.search(r"Your secret draw, from 0 to 999: (\d+)", drawn.text("@ann"))[1]
    assert "sealed a secret draw" in drawn.text("#table")
    assert "Your secret draw" not in drawn.text("#table") + drawn.text("@bob") + (await room.do("bob", "log")).text()
    assert '"drawn"' not in json.dumps(await exported(room, "bob"))
    assert "#1" in (await ruled(room, "roll")).text("#table")
    ended = await ruled(room, "end draw")
    assert f"Allied), unsealed: {value}." in ended.text("#table")
    verdict = verify(await exported(room, "eve"), room.commitment)
    assert (verdict.faults, verdict.rolls, verdict.seals) == ((), 1, 1)


async def test_every_form_is_listed_with_or_without_a_game(room):
    listing = (await room.do("eve", "umpire")).text()
    for verb in (
        "move",
        "add",
        "flip",
        "remove",
        "set",
        "control",
        "roll",
        "draw",
        "allow",
        "skip",
        "rollback",
        "name",
    ):
        assert f"umpire {verb}" in listing
    assert "neutral umpire" in (await room.do("eve", "help umpire")).text()
    await room.begin()
    offered = await room.do("ann", "umpire skip wea", complete=True)
    assert [button["command"] for button in offered.buttons()] == ["umpire skip weather"]


@pytest.mark.parametrize("platform", [DiscordStandIn, SlackStandIn])
async def test_an_umpire_is_named_by_a_mention(room, platform):
    async with platform() as chat:
        room.table.bot.outbox.add(await chat.connect(room.table.bot.referee))
        for user, text in (
            ("ann", "new qeshm; join allied"),
            ("bob", "join non-allied; start"),
            ("ann", f"umpire name <@{chat.user('carol').id}>"),
            ("bob", "agree"),
            ("carol", "umpire weather storm"),
        ):
            await chat.type(user, f"order {text}")
        await room.table.bot.outbox.drain()
        assert "Set the weather to storm" in chat.channel().text
