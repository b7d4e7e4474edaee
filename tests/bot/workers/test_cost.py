"""One user's costly requests, and what they leave for everybody else. These count work; a timeout only ends a hang."""

import asyncio
import json
import threading
from collections import Counter

import pytest

import render
from bot.adapters.table.table import Said
from bot.referee import referee
from bot.storage.entries import fingerprint
from engine.core.dice import Dice
from scenarios import packs
from scenarios.checks import trial_games
from scenarios.packs.edits import SheetReader
from tests.bot import exports

EXPORT = json.loads(exports.EXPORT)
HANG = 20


class Gate:
    """Stands in for a costly function, counts its calls, and holds each until it is opened."""

    def __init__(self, result):
        self.result = result
        self.calls = []
        self.reached = threading.Event()
        self.opened = threading.Event()

    def __call__(self, *arguments):
        self.calls.append(arguments)
        self.reached.set()
        self.opened.wait(3 * HANG)
        return self.result


def ask(room, user, text, channel="table", files=()):
    request = Said(user, text, channel, files=tuple(files)).request()
    return asyncio.ensure_future(room.table.bot.referee.handle(request))


async def answered_meanwhile(gate, asking):
    assert await asyncio.to_thread(gate.reached.wait, HANG)
    try:
        done, _ = await asyncio.wait([answer := asking()], timeout=HANG)
    finally:
        gate.opened.set()
    await answer
    assert done, "it waited for the costly work"
    return answer.result()


@pytest.fixture
def long_scenarios(tmp_path):
    rows = (f"long-{n},Long {n},40,allied non-allied,campaign-setup,standard,persian-incursion" for n in range(13))
    path = tmp_path / "scenarios.csv"
    path.write_text("\n".join(("id,name,turns,sides,setup,sequence,like", *rows)))
    return path


async def test_a_small_zip_of_a_quarter_of_a_million_ids_is_refused_before_they_are_read(room, tmp_path, monkeypatch):
    rows = (f"s{n},1,{' '.join(map(str, range(120)))},2507" for n in range(2000))
    schedule = "\n".join(("scenario,turn,units,where", *rows)).encode()
    (path := tmp_path / "pack.zip").write_bytes(packs.zipped({"schedule.csv": schedule}))
    read, edits = [], SheetReader.edits
    monkeypatch.setattr(SheetReader, "edits", lambda reader: read.append(1) or edits(reader))
    assert path.stat().st_size < 10_000
    assert "at most 12,000 units" in (await room.refuse("limit", "eve", "pack", files=[str(path)])).text()
    assert not read


async def test_a_pack_is_tried_once_in_however_many_channels_it_is_shown(room, long_scenarios, monkeypatch):
    played = Counter()
    monkeypatch.setattr(trial_games, "_play", lambda _, scenario, options: played.update([(scenario.id, *options)]))
    await room.do("eve", "pack", files=[str(long_scenarios)])
    replies = await asyncio.gather(*(ask(room, "eve", "pack show", f"channel-{n}") for n in range(6)))
    assert [reply.error for reply in replies] == [None] * 6
    assert len({game[0] for game in played}) == 13
    assert set(played.values()) == {1}


async def test_a_game_goes_on_while_a_strangers_pack_is_tried_in_its_channel(room, long_scenarios, monkeypatch):
    await room.begin()
    monkeypatch.setattr(trial_games, "_play", gate := Gate(""))
    channels = ("table", *(f"channel-{n}" for n in range(5)))
    checking = [ask(room, "eve", "pack", channel, [long_scenarios]) for channel in channels]
    try:
        reply = await answered_meanwhile(gate, lambda: ask(room, "ann", "status; map"))
    finally:
        await asyncio.wait(checking)
    assert reply.error is None and reply.messages[-1].files
    assert [each.result().error for each in checking] == [None] * 6


@pytest.fixture
async def replays(room, monkeypatch):
    await room.begin(channel="theirs")
    await room.begin()
    monkeypatch.setattr(render, "replay", gate := Gate(render.Picture("replay.gif", b"GIF89a", "A replay")))
    asking = [ask(room, "eve", "; ".join(["replay"] * 10), "theirs") for _ in range(47)]
    # A channel's commands run in order, so by now all of those have asked for their first picture.
    await ask(room, "eve", "help", "theirs")
    yield gate, asking
    gate.opened.set()
    await asyncio.wait(asking)


async def test_470_replays_of_one_position_are_drawn_once(replays):
    gate, asking = replays
    gate.opened.set()
    replies = await asyncio.gather(*asking)
    assert sum(len(message.files) for reply in replies for message in reply.messages) == 470
    assert len(gate.calls) == 1


async def test_another_games_map_does_not_wait_for_replays(room, replays):
    reply = await answered_meanwhile(replays[0], lambda: ask(room, "ann", "map"))
    assert reply.messages[0].files


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({"phrases": ["x" * 100_000]}, "200 characters in a phrase"),
        ({"phrases": [""] * 20_000}, "8 phrases"),
        ({"seed": "x" * 100_000}, "200 characters in a seed"),
    ],
    ids=["long phrase", "many phrases", "long seed"],
)
async def test_an_export_past_the_limits_of_play_has_no_roll_checked(room, tmp_path, monkeypatch, changes, said):
    rolls = [{"number": number, "value": 0, "faces": 10} for number in range(1, 101)]
    events = [{"audience": "public", "number": 1, "turn": 0, "event": {"tag": "rolled", "rolls": rolls}}]
    record = {key: value for key, value in EXPORT.items() if key != "checksum"} | changes
    record |= {"events": events, "rolls": len(rolls)}
    (path := tmp_path / "game.json").write_text(json.dumps({**record, "checksum": fingerprint(record)}))
    drawn = []
    monkeypatch.setattr(Dice, "draw", lambda *_: drawn.append(1))
    assert said in (await room.refuse("limit", "eve", "review", files=[str(path)])).text()
    assert not drawn


async def test_the_computer_answers_another_game_before_one_users_forty(room, monkeypatch):
    for n in range(40):
        opening = "new qeshm; seat computer allied; seat computer non-allied; start"
        assert not (await ask(room, "eve", opening, f"channel-{n}")).error
    assert not (await ask(room, "ann", "new qeshm; join allied; seat computer non-allied; start")).error
    openers, served = [], threading.Event()

    def note(match, *_):
        openers.append(match.details.creator.id)
        if "ann" in openers:
            served.set()

    monkeypatch.setattr(referee, "play_a_run", note)
    room.table.bot.referee.computer.start()
    assert await asyncio.to_thread(served.wait, 3 * HANG)
    await room.table.bot.referee.computer.stop()
    assert openers.index("ann") <= 2
