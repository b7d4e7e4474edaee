import asyncio
import copy
import hashlib
import json
import re

import pytest

import render
from bot.cli import main
from tests.bot.conftest import sketch
from tests.bot.exports import events, exported, forged
from tests.bot.room import Room


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A whole game with a sealed choice in it."""

    async def play():
        async with Room(tmp_path_factory.mktemp("record")) as room:
            await room.begin("any-old-port")
            await room.play_until(lambda answer: answer["turn"] == 1)
            room.midway = {user: await exported(room, user) for user in ("ann", "bob", "eve")}
            room.last = await room.play_until(lambda answer: answer["over"])
            room.record = await exported(room, "eve")
            room.phases = await room.rows("SELECT number FROM phases")
            room.afterwards = [await room.say("ann", text) for text in ("done", "new qeshm", f"game {room.code} log 1")]
            return room

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(render, "report", sketch)
        patch.setattr(render, "replay", lambda views: sketch(views[-1])[0])
        return asyncio.run(play())


def verify(tmp_path, record, *flags):
    (tmp_path / "game.json").write_text(json.dumps(record))
    return main(["verify", str(tmp_path / "game.json"), *flags])


def test_a_running_game_exports_only_what_the_caller_may_see(played):
    audiences = {user: {entry["audience"] for entry in record["events"]} for user, record in played.midway.items()}
    assert audiences == {"ann": {"public", "allied"}, "bob": {"public", "non-allied"}, "eve": {"public"}}
    assert played.record["seed"] not in json.dumps(played.midway)
    for audience in ("public", "allied"):
        numbers = [entry["number"] for entry in played.midway["ann"]["events"] if entry["audience"] == audience]
        assert numbers == list(range(1, len(numbers) + 1))


def test_the_end_publishes_the_seed_and_frees_the_channel(played):
    finale = played.last.text("#table")
    assert hashlib.sha256(re.search(r"Seed: (\w+)", finale)[1].encode()).hexdigest() == played.commitment
    assert "a *phrase*" in finale
    assert played.last.readers == {"#table", "@ann", "@bob"}
    assert (played.last["waiting"], played.last["winner"]) == ([], events(played.record, "game-ended")[0]["winner"])
    assert [answer["error"] for answer in played.afterwards] == ["illegal", None, None]


def test_every_phase_is_kept_and_every_post_that_ends_one_has_a_map(played):
    assert len(played.phases) == len(events(played.record, "phase-ended"))
    maps = [alt for answer in played.heard for message in answer.to("#table") for alt in message["alt"]]
    assert 2 * played.record["turn"] < len(maps) < len(played.phases)
    assert all(alt.startswith("public") for alt in maps)


def test_a_real_export_passes_with_the_hashes_that_the_channel_saw(played, tmp_path, capsys):
    assert verify(tmp_path, played.record, "--commitment", played.commitment.upper()) == 0
    posted = re.findall(r"Running hash at .*", "\n".join(answer.text("#table") for answer in played.heard))
    assert len(posted) == played.record["turn"] + 1
    assert re.findall(r"Running hash at .*", capsys.readouterr().out) == posted


def change_a_roll(record):
    roll = events(record, "sea-control-rolled")[0]["roll"]
    roll["value"] = (roll["value"] + 1) % 10


def drop_a_roll(record):
    events(record, "sea-control-rolled")[0]["roll"] = None


def reuse_a_roll(record):
    first, second, *_ = events(record, "sea-control-rolled")
    second["roll"] = first["roll"]


@pytest.mark.parametrize(
    ("alter", "says"),
    [
        (change_a_roll, "but the seed gives"),
        (drop_a_roll, "missing"),
        (reuse_a_roll, "more than once"),
        (lambda record: events(record, "sea-control-rolled")[0]["roll"].update(faces=0), "damaged"),
        (lambda record: events(record, "unsealed")[0].update(value="0101"), "not what was sealed"),
        (lambda record: events(record, "target-chosen")[0].update(port="0101"), "target is recorded as 0101"),
        (lambda record: events(record, "unsealed")[0].update(tag="lost"), "nothing opens"),
        (lambda record: record.update(seed="another"), "does not match the commitment"),
        (lambda record: record.update(phrases=[]), "but the seed gives"),
    ],
)
def test_a_forgery_fails(played, tmp_path, capsys, alter, says):
    record = copy.deepcopy(played.record)
    alter(record)
    assert verify(tmp_path, forged(record)) == 1
    assert says in capsys.readouterr().out


@pytest.mark.parametrize(("tag", "says"), [("target-chosen", "checksum"), ("placed", "running hash")])
def test_any_other_change_fails(played, tmp_path, capsys, tag, says):
    record = copy.deepcopy(played.record)
    events(record, tag)[0]["port"] = "0101"
    assert verify(tmp_path, record) == 1
    assert says in capsys.readouterr().out


def test_another_games_commitment_fails(played, tmp_path, capsys):
    assert verify(tmp_path, played.record, "--commitment", "0" * 64) == 1
    assert "that you gave" in capsys.readouterr().out


def test_bad_files_are_explained(played, tmp_path, capsys):
    for content, says in (
        (None, "cannot be read"),
        (b"\x89PNG\xff", "not JSON"),
        (b"[" * 100_000, "not JSON"),
        (b"[1]", "not a nextwar export"),
        (json.dumps(played.midway["ann"]).encode(), "not over"),
        (json.dumps({**played.record, "format": 99}).encode(), "later nextwar"),
        (json.dumps({**played.record, "events": [3]}).encode(), "'events.0' is damaged"),
    ):
        if content:
            (tmp_path / "file").write_bytes(content)
        assert main(["verify", str(tmp_path / "file")]) == 1
        assert says in capsys.readouterr().err
