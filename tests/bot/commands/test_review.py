import json
from pathlib import Path

import pytest

from bot.record.verify import verify
from bot.storage.reviews import MOST_REVIEWS
from tests.bot.exports import EXPORT, altered
from tests.bot.room import Room
from tests.standins import DiscordStandIn, SlackStandIn


@pytest.fixture
def attached(tmp_path):
    def write(data=EXPORT, name="game.json"):
        (tmp_path / name).write_bytes(data)
        return [str(tmp_path / name)]

    return write


def read(answer, user):
    return Path(answer.files(f"@{user}")[0]).read_bytes()


async def test_another_host_shows_what_the_players_saw_with_their_data(room, attached, tmp_path):
    await room.do("ann", "pack apply", files=attached(b"id,attack\n173,9\n", "units.csv"))
    await room.begin()
    await room.play_until(lambda answer: answer["turn"] == 1)
    files = attached(read(await room.do("ann", "export"), "ann"))
    assert "was not over" in (await room.refuse("malformed", "eve", "review", files=files)).text()
    await room.do("ann", "draw")
    await room.do("bob", "agree")
    looks = ("status", "log 0", "log 1", "units", "map", "map setup", "replay", "rule 173")
    seen = [(await room.do("eve", f"game {room.code} {look}"))["messages"][0] for look in looks]
    async with Room(tmp_path / "elsewhere") as other:
        loaded = await other.do("eve", "", channel=None, files=attached(read(await room.do("ann", "export"), "ann")))
        assert (loaded.readers, room.commitment in loaded.text()) == ({"@eve"}, True)
        for look, original in zip(looks, seen, strict=True):
            (shown,) = (await other.do("eve", f"game {room.code} {look}"))["messages"]
            assert (shown["text"], shown["alt"]) == (original["text"], original["alt"])
        assert "attack: 9" in shown["text"]
        assert verify(json.loads(read(await other.do("eve", f"game {room.code} export"), "eve"))).faults == ()
        for user, text in (("ann", "status"), ("eve", "done"), ("eve", "share")):
            assert not (await other.say(user, f"game {room.code} {text}"))["ok"]


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (EXPORT[:5000], "cut short"),
        (b"[]", "not a nextwar export"),
        (EXPORT.replace(b'"name": "ann"', b'"name": "eve"'), "altered"),
        (altered(format=99), "upgrade"),
        (altered(state={"format": 1, "state": {"scenario": "chess"}}), "its state"),
        (altered(players=[{"side": "martian", "name": "zog"}]), "its state"),
        (altered(archive="AAAA"), "its archive"),
    ],
    ids=["cut", "other", "altered", "later", "state", "players", "archive"],
)
async def test_a_bad_file_is_explained_and_nothing_is_kept(room, attached, data, said):
    assert said in (await room.refuse("malformed", "eve", "review", files=attached(data))).text()


async def test_only_the_latest_are_kept_and_no_game_is_disturbed(room, attached):
    await room.begin()
    ways = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "utf-8", "utf-8")
    loaded = [await room.do("ann", "pack", files=attached(EXPORT.decode().encode(way))) for way in ways]
    assert len(await room.rows("SELECT code FROM games")) == MOST_REVIEWS + 1 == len(loaded)
    assert (await room.do("ann", loaded[1].command("Status")))["over"]
    assert (await room.do("ann", "status", channel=None))["waiting"] == ["bob"]


@pytest.mark.parametrize("platform", [DiscordStandIn, SlackStandIn])
async def test_an_export_sent_by_direct_message_is_loaded(room, platform):
    async with platform() as chat:
        room.table.bot.outbox.add(await chat.connect(room.table.bot.referee))
        loaded = await chat.write("eve", "", chat.file_host.add("nextwar-7GQ8.json", EXPORT))
        assert "loaded for review" in loaded.text
