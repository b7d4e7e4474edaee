"""The computer in a seat: taking it, standing in, keeping its secrets, and never making anyone wait."""

import asyncio
import threading

import pytest

from bot.adapters.table.table import Said
from bot.games import computer
from bot.referee.computer_queue import ComputerQueue
from bot.text.lessons import LESSONS, lessons_for
from bot.workers import Shares
from engine.core.orders import Done
from tests.bot.room import Room


@pytest.fixture
async def fallible_room(tmp_path, sketches):
    async with Room(tmp_path, on_disk=True) as room:
        yield room


async def against_the_computer(room, scenario="qeshm"):
    room.code = (await room.do("ann", f"new {scenario}")).text().split()[1].rstrip(":")
    joined = await room.do("ann", "join allied")
    await room.do("ann", joined.command("Computer as"))


async def test_it_takes_a_free_side_and_plays_until_a_person_is_needed(room):
    await against_the_computer(room)
    started = await room.do("ann", "start")
    assert started["waiting"] == ["ann"]
    assert started.readers == {"#table", "@ann"}
    assert "Non-Allied: Computer" in (await room.do("ann", "seat")).text()
    assert ", because " in (await room.do("ann", "hint")).text()


async def test_its_opponent_cannot_read_its_secrets_or_claim_a_draw(room):
    await against_the_computer(room)
    await room.do("ann", "start")
    for command in ("seat join non-allied", "seat take computer", "as non-allied status", "seat computer off"):
        await room.refuse("forbidden", "ann", command)
    await room.refuse("illegal", "ann", "draw")
    await room.refuse("forbidden", "eve", "seat computer allied")


async def test_a_newcomer_takes_over_from_it_if_the_opponent_agrees(room):
    await against_the_computer(room)
    await room.do("ann", "start")
    await room.do("bob", "seat take computer")
    assert "is now played by bob." in (await room.do("ann", "agree")).text()


async def test_it_gives_up_a_side_in_the_lobby(room):
    await against_the_computer(room)
    await room.do("ann", "seat computer off")
    await room.do("bob", "join non-allied")


async def test_it_stands_in_only_with_consent_and_until_the_side_is_taken_back(room):
    await room.begin()
    assert (await room.do("ann", "seat computer non-allied"))["waiting"] == ["bob"]
    assert (await room.do("bob", "agree"))["waiting"] == ["ann"]
    assert await room.rows("SELECT 1 FROM seats WHERE name = 'bob'")
    await room.do("bob", "seat computer off")
    assert not await room.rows("SELECT 1 FROM seats WHERE name = 'Computer'")


async def test_a_player_can_leave_a_side_to_it(room):
    await room.begin()
    await room.do("bob", "seat computer for 1 turn; leave")
    assert "Non-Allied: Computer." in (await room.do("ann", "seat")).text()


async def test_it_hands_back_after_a_turn_when_nobody_else_is_playing(room):
    await against_the_computer(room, "any-old-port")
    await room.do("ann", "start")
    answer = await room.do("ann", "seat computer")
    assert (answer["turn"], answer["waiting"]) == (2, ["ann"])
    assert "handed Allied back" in answer.text("#table")
    assert answer.buttons("@ann")


async def test_it_carries_on_after_a_restart(room):
    await against_the_computer(room)
    _, standing = await room.table.bot.referee.handle_and_report(Said("ann", "start").request())
    assert [seat.name for seat in standing.waiting] == ["Computer"]
    await room.restart()
    assert (await room.do("ann", "status"))["waiting"] == ["ann"]


async def test_commands_are_answered_while_it_thinks_and_an_overtaken_order_is_dropped(room, monkeypatch):
    thinking, release, choose = threading.Event(), threading.Event(), computer.computer_order

    def slowly(view, rng):
        thinking.set()
        assert release.wait(60)
        return choose(view, rng)

    monkeypatch.setattr(computer, "computer_order", slowly)
    monkeypatch.setattr(computer, "THINKING_SECONDS", 60)
    await room.begin()
    referee, before = room.table.bot.referee, (await room.game()).state
    referee.computer.start()
    assert not (await referee.handle(Said("bob", "seat computer").request())).error
    assert await asyncio.to_thread(thinking.wait, 60)
    assert not (await referee.handle(Said("bob", "seat computer off").request())).error
    release.set()
    while tasks := [task for task in asyncio.all_tasks() if task.get_name().startswith("nextwar-computer")]:
        await asyncio.wait(tasks)
    assert (await room.game()).state == before


async def test_a_fault_in_its_thinking_does_not_stop_the_game(fallible_room, monkeypatch):
    room = fallible_room
    monkeypatch.setattr(computer, "computer_order", lambda *_: 1 / 0)
    await against_the_computer(room)
    assert (await room.do("ann", "start"))["waiting"] == ["ann"]


async def test_when_its_thinking_overruns_it_gives_the_passive_order(room, monkeypatch, caplog):
    release, known = threading.Event(), []
    assert computer.THINKING_SECONDS < 2
    monkeypatch.setattr(computer, "THINKING_SECONDS", 0.001)
    monkeypatch.setattr(computer, "computer_order", lambda view, _: known.append(len(view.memory)) or release.wait(60))
    await against_the_computer(room)
    try:
        assert (await room.do("ann", "start"))["waiting"] == ["ann"]
    finally:
        release.set()
    assert "ran out of time" in caplog.text
    assert set(known) == {0}, "a thought that is left behind must share no memory with the game"


async def test_a_game_that_fails_is_tried_again_later_and_holds_up_no_other():
    played, now = [], [0.0]

    async def sponsor(code):
        return "ann"

    async def play(code, person):
        played.append(code)
        assert code != "BAD"

    thinker = ComputerQueue(play, sponsor, Shares(), lambda: now[0])
    for now[0] in (0.0, 30.0, 700.0):
        thinker.wake(["BAD", "GOOD"])
        await thinker.catch_up()
    assert played == ["BAD", "GOOD", "GOOD", "BAD", "GOOD"]


async def test_the_tutorial_is_played_by_its_first_buttons_a_lesson_at_a_time(room):
    answer, taught = await room.do("ann", "new tutorial"), []
    assert "Lesson 1: Winning" in (await room.do("ann", "order")).text()
    while not answer["over"]:
        prompt = answer.to("@ann")[-1]
        assert prompt["text"].count("Lesson ") <= 1
        taught += [lesson.title for lesson in LESSONS if f": {lesson.title}\n" in prompt["text"]]
        answer = await room.do("ann", prompt["buttons"][0]["command"])
        assert "Accepted" in answer.text("@ann")
    assert len(taught) == len(set(taught))
    assert {"Winning", "Strikes", "The sea", "Paradrops", "Segments", "Beachheads"} <= set(taught)


def test_the_lesson_on_control_comes_as_soon_as_there_is_a_port_to_clear(position):
    game = position("any-old-port", place={"173": "3917"}, at="basic-movement")
    assert "Control" not in [lesson.title for lesson in lessons_for(game.view("allied"), Done())]
    game.play("allied", "move 173 to 3918")
    assert lessons_for(game.view("allied"), Done())[0].title == "Control"


async def test_every_lesson_cites_a_rule_that_is_explained(room):
    for rule in {lesson.rule for lesson in LESSONS}:
        assert rule in (await room.do("ann", f"rule {rule}")).text()


def test_a_worker_with_no_room_to_think_says_so_and_does_not_pass(position, monkeypatch):
    def refused(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refused)
    with pytest.raises(MemoryError):
        computer._choose_in_time(position().view("allied"), None)
