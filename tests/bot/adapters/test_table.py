import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

from bot.adapters.table import jsonl, prompt
from bot.adapters.table.console import Console

ROOT = Path(__file__).parents[3]
FIELDS = ["ok", "error", "waiting", "turn", "over", "winner", "messages"]


def nextwar(folder, *arguments):
    environment = {name: value for name, value in os.environ.items() if not name.endswith("_TOKEN")}
    return subprocess.Popen(
        [sys.executable, "-m", "bot.cli", *arguments],
        cwd=folder,
        env={**environment, "PYTHONPATH": str(ROOT)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        encoding="utf-8",
    )


def ask(table, line):
    print(line, file=table.stdin, flush=True)
    return json.loads(table.stdout.readline())


def test_a_game_goes_on_after_the_process_is_killed(tmp_path):
    flags = ("table", "--jsonl", "--db", "games.db", "--out", "maps", "--seed", "x")
    with nextwar(tmp_path, *flags) as table:
        for line in ("ann: /nw new qeshm", "\nann#table: join allied", "bob: join non-allied", "ann: start"):
            answer = ask(table, line)
        prompt = answer["messages"][-1]
        assert (list(answer), list(prompt)) == (FIELDS, ["to", "text", "files", "alt", "buttons"])
        assert (
            [(tmp_path / path).read_bytes()[:4] for path in prompt["files"]] == [b"\x89PNG"] * len(prompt["alt"]) != []
        )
        placed = ask(table, "bob: place 44QBH at 2209")
        table.kill()
    with nextwar(tmp_path, *flags) as table:
        undo = next(button for button in placed["messages"][-1]["buttons"] if button["label"] == "Undo")
        assert ask(table, json.dumps({"user": "bob", "channel": None, "text": undo["command"]}))["ok"]
        assert table.communicate("\n \n")[0] == ""
    assert table.returncode == 0


def test_with_no_tokens_a_newcomer_is_led_into_a_game(tmp_path):
    with nextwar(tmp_path) as table:
        shown = table.communicate("1\n99\nquit\nhelp\n")[0]
    assert "[1] Play the first scenario" in shown
    assert "[1] Default set-up" in shown
    assert shown.endswith("There is no button 99.\n")


@pytest.mark.parametrize(
    "line",
    [
        "no user here",
        "{broken",
        "[1, 2]",
        "[" * 100_000,
        '{"text": "help"}',
        '{"user": "ann", "text": 5}',
        '{"user": "ann", "text": "help", "now": "tomorrow"}',
        '{"user": "ann", "text": "help", "files": ["no/such/file"]}',
    ],
    ids=lambda line: line[:50],
)
async def test_an_unreadable_line_still_gets_its_answer(room, line):
    answer = json.loads(await jsonl.answer(room.table, line))
    assert (list(answer), answer["error"], len(answer["messages"])) == (FIELDS, "malformed", 1)


async def test_now_moves_the_clock(room):
    await room.do("ann", "new qeshm", now="2030-01-01T01:00:00+01:00")
    assert await room.rows("SELECT updated FROM games") == [(1893456000,)]


async def test_a_name_cannot_put_files_outside_the_folder(room):
    await room.begin(channel="../..")
    paths = [*(await room.do("../../eve", "map", channel="../..")).files("@../../eve")]
    paths += (await room.do("ann", "share", channel="../..")).files("#../..")
    assert [Path(path).parents[1] for path in paths] == [room.folder / "out"] * 2
    assert not any(".." in Path(path).parts for path in paths)


async def test_a_person_acts_for_whoever_is_to_move_and_gets_completions(room):
    await room.begin()
    console = Console(room.table, 80)
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("1\nquit\n")
        await prompt.converse(console, "")
    assert console.user == "ann"
    assert (await room.do("eve", "status"))["waiting"] == ["ann"]
    ways = prompt._Completer(console).get_completions_async(Document("bob: help mo"), CompleteEvent())
    assert ("move", -2) in [(way.text, way.start_position) async for way in ways]
