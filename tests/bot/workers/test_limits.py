"""What a file or an answer expands to is refused as a limit, by counting alone."""

import base64
import gc
import json
import lzma
from pathlib import Path

import pytest

import scenarios
from bot.record import limits
from bot.record.archive import pack_archive
from bot.record.verify import read
from bot.referee import batches, replies
from engine.components import Components
from scenarios.packs import applying
from tests.bot.exports import EXPORT, altered
from tests.scenarios.packs.packing import as_workbook

HEAD = "id,name,turns,sides,setup,sequence,like\n"
EVENT = {"audience": "allied", "number": 1, "turn": 0, "event": {}}


def scenario_rows(count, turns):
    rows = (f"s{n},S {n},{turns},allied non-allied,staged-setup,standard,qeshm" for n in range(count))
    return (HEAD + "\n".join(rows)).encode()


def bomb():
    return altered(archive=base64.b64encode(lzma.compress(bytes(33 * 2**20), preset=0)).decode())


def chained_scenarios():
    data = {**scenarios.release(), "scenarios.csv": scenario_rows(5000, 4).decode()}
    return altered(archive=pack_archive(data, ()), data=scenarios.digest(data))


def huge_state():
    return altered(state={**json.loads(EXPORT)["state"], "padding": "x" * limits.LARGEST_STATE})


@pytest.mark.parametrize(
    ("name", "make", "said"),
    [
        ("scenarios.csv", lambda: scenario_rows(14, 4), "more than 24 rows"),
        ("scenarios.csv", lambda: scenario_rows(1, 41), "from 1 to 40"),
        ("units.csv", lambda: b"id,name\n173," + b"x" * 501, "at most 500 characters"),
        ("units.xlsx", lambda: as_workbook(units=[["x" * 30_000] * 10] * 30), "at most 8 MB"),
        ("game.json", bomb, "more than 32 MiB"),
        ("game.json", chained_scenarios, "more than 24 rows"),
        ("game.json", huge_state, "bytes in a position"),
        ("game.json", lambda: b"[" + b"[]," * 10**6 + b"0]", "values"),
        ("game.json", lambda: altered(events=[EVENT] * (limits.MOST_KEPT_EVENTS + 1)), "40,000 events"),
        ("game.json", lambda: altered(rolls=10**9), "rolls"),
    ],
)
async def test_a_file_past_a_limit_is_refused_as_one(room, tmp_path, name, make, said):
    (tmp_path / name).write_bytes(make())
    assert said in (await room.refuse("limit", "eve", "pack", files=[str(tmp_path / name)])).text()


async def test_the_turns_of_all_trial_games_count_together(room, tmp_path, monkeypatch):
    monkeypatch.setattr(applying, "MOST_TRIAL_TURNS", 79)
    (path := tmp_path / "scenarios.csv").write_bytes(scenario_rows(2, 40))
    assert "more than 79 turns" in (await room.refuse("limit", "eve", "pack", files=[str(path)])).text()


async def test_one_answer_holds_only_so_much_text_and_so_many_files(room, monkeypatch):
    await room.begin()
    monkeypatch.setattr(replies, "MOST_FILE_BYTES", 1)
    assert len((await room.refuse("limit", "ann", "export; map; export")).files("@ann")) == 1
    monkeypatch.setattr(batches, "LONGEST_ANSWER", 1)
    assert "The first of your 2 commands ran" in (await room.refuse("limit", "ann", "units; units")).text()


async def test_an_export_is_of_the_moment_at_which_it_was_asked_for(room):
    await room.begin()
    answer = await room.do("ann", "export; resign confirm; export")
    before, after = (read(Path(path)) for path in answer.files("@ann") if path.endswith(".json"))
    assert (before["over"], "seed" in before, after["over"]) == (False, False, True)
    assert "unsealed" not in str(before["events"]) and len(before["events"]) < len(after["events"])


async def test_only_a_few_packs_stay_in_memory_however_many_are_played(room, tmp_path, unrehearsed):
    def loaded():
        gc.collect()
        return {each.digest for each in gc.get_objects() if type(each) is Components}

    before = loaded()
    for number in range(12):
        (path := tmp_path / "units.csv").write_text(f"id,attack\n173,{number + 3}\n")
        await room.do("eve", "pack apply", files=[str(path)], channel=f"room-{number}")
        await room.do("eve", "new qeshm; join allied; join non-allied; start; units suza", channel=f"room-{number}")
    assert len(loaded() - before) <= 8
