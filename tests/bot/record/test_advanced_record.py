"""An Advanced game's seals are opened as it goes, and its record still has to prove them."""

import asyncio
import copy
import json

import pytest

import render
import scenarios
from bot.record.loading import load_export
from bot.record.verify import verify
from tests.bot.conftest import sketch
from tests.bot.exports import events, exported, forged
from tests.bot.room import Room


async def agreed(room, text):
    asked = await room.do("ann", f"umpire {text}")
    await room.do("bob", "agree")
    return asked


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Rolled back over one seal that is closed and two that were opened, then ended after the air is committed."""

    async def play():
        async with Room(tmp_path_factory.mktemp("record")) as room:
            await room.begin("tactical-surprise sr-29.2.2")
            await room.do("ann", "intervene fr 1")
            await agreed(room, "rollback set-up")
            await room.do("ann", "intervene cw 1")
            await room.do("bob", "done")
            room.warning = await agreed(room, "rollback set-up")
            await room.do("ann", "intervene cw 2 fr 1")
            await room.do("bob", "intervene ru 1")
            while (await room.game()).decisions[0].tag != "commitment":
                await agreed(room, "skip")
            room.odds = await room.do("ann", "odds pair F-22/1 with F-14/1")
            room.nuke = await room.do("ann", "odds nuke bushehr-airbase")
            while (game := await room.game()).decisions[0].tag == "commitment":
                await room.do("ann" if game.waiting[0] == "allied" else "bob", "auto")
            await agreed(room, "end draw")
            room.record = await exported(room, "eve")
            return room

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(render, "report", sketch)
        patch.setattr(render, "replay", lambda views: sketch(views[-1])[0])
        return asyncio.run(play())


def test_the_export_is_intact(played):
    verdict = verify(played.record, played.commitment)
    assert (verdict.faults, verdict.rolls) == ((), played.record["rolls"])
    assert [each["value"] for each in events(played.record, "unsealed") if each["void"]] == ["FR 1"]


def test_a_rollback_warns_of_the_seals_that_were_opened(played):
    assert "can't be unseen" in played.warning.text("#table")
    assert "CW 1" in played.warning.text("#table")
    assert "FR 1" not in played.warning.text()


def committed(record):
    return next(each for each in events(record, "aircraft-moved") if each["why"] == "committed in secret")


@pytest.mark.parametrize(
    ("alter", "says"),
    [
        (lambda record: events(record, "unsealed")[2].update(value="CW 4"), "not what was sealed"),
        (lambda record: events(record, "unsealed")[-2].update(value="F-5/1"), "not what was sealed"),
        (lambda record: events(record, "intervention-set")[0].update(level=3), "recorded as CW 3"),
        (lambda record: committed(record)["aircraft"].append("B-2/1"), "not those that were sealed"),
        (lambda record: events(record, "choice-noted")[0].update(what="Your Intervention Levels: FR 4"), "note of"),
        (lambda record: events(record, "choice-noted")[-1].update(what="You commit no fighters"), "note of"),
    ],
)
def test_a_forgery_fails(played, alter, says):
    record = copy.deepcopy(played.record)
    alter(record)
    assert says in " ".join(verify(forged(record)).faults)


@pytest.mark.rule("SS4 4.5.3.2.1")
async def test_notes_of_counter_air_markers_are_checked_against_their_seal(room):
    await room.begin("tactical-surprise ss4-4.5.3.2")
    while (await room.game()).decisions[0].tag != "commitment":
        await agreed(room, "skip")
    for text in ("assign F-4/1", "undo", "assign F-14/1", "assign MiG-29/1", "assign F-14/2 F-5/1 to 1", "done"):
        await room.do("bob", text)
    await agreed(room, "end draw")
    record = await exported(room, "eve")
    assert verify(record, room.commitment).faults == ()
    note = next(each for each in events(record, "choice-noted") if each["what"].endswith("F-14/1, F-14/2 and F-5/1"))
    note["what"] = note["what"].replace("F-5/1", "F-4/1")
    (fault,) = verify(forged(record)).faults
    assert "non-allied side's note of the fighters in the counter-air markers" in fault


def test_it_loads_for_review(played):
    game = load_export(json.dumps(played.record).encode())
    assert (game.state.scenario, bool(game.past.phases), game.bundle) == (
        "tactical-surprise",
        True,
        scenarios.release(),
    )


def test_odds_are_given_for_air_combat_before_the_fighters_are_committed(played):
    assert "F-14/1, all told" in played.odds.text()


def test_the_odds_of_a_nuclear_attack_need_no_confirmation_and_tell_the_stakes(played):
    assert "95% full yield" in played.nuke.text()
    assert "can't be taken back" in played.nuke.text()
