"""Every game that release 0.1 saved opens as its manifest describes it, and plays on."""

import io
import re
from contextlib import redirect_stdout

import pytest
import pytest_asyncio

from bot.cli import main
from tests.bot.formats.saved import (
    DATABASES,
    FOLDER,
    SavedRoom,
    check_position,
    manifest,
    public_events,
    read_json,
    roll_numbers,
    running_hash,
    unpack,
)
from tests.positions import THOROUGH

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.usefixtures("sketches", "no_faults")]

# Without NEXTWAR_FUZZ, only these and the short scenarios are played to the end.
SHORT_SCENARIOS = ("qeshm", "any-old-port")
LONG_GAMES = ("variants/operations-1",)
MOST_REQUESTS = 2000


def games(*stages):
    return [
        pytest.param(database, game["channel"], id=f"{database}/{game['channel']}")
        for database in DATABASES
        for game in manifest(database)["games"]
        if game["stage"] in stages
    ]


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def open_room(tmp_path_factory):
    """Each database is opened once, so a game must have only one test that changes it."""
    rooms = {}

    async def open_room(database):
        if database not in rooms:
            rooms[database] = await SavedRoom(tmp_path_factory.mktemp(database), database).__aenter__()
        return rooms[database]

    yield open_room
    for room in rooms.values():
        await room.__aexit__()


@pytest.mark.parametrize(("database", "channel"), games("playing"))
async def test_a_game_under_way_is_as_it_was_and_plays_on(database, channel, open_room):
    room = await open_room(database)
    saved = room.visit(channel)
    check_position(await room.game(), saved)
    assert (await room.game()).audit() == []
    await check_status(room, saved)
    await check_record(room, saved)
    await check_map_and_log(room, saved)
    await check_doctrine_and_plans(room, saved)
    await take_next_order(room, saved)
    if THOROUGH or saved["scenario"] in SHORT_SCENARIOS or f"{database}/{channel}" in LONG_GAMES:
        await play_to_the_end(room, saved)
        check_export(await room.export("ann"), saved)


@pytest.mark.parametrize(("database", "channel"), games("lobby"))
async def test_a_lobby_is_as_it_was(database, channel, open_room):
    room = await open_room(database)
    saved = room.visit(channel)
    assert saved["commitment"] in (await room.do("ann", "status")).text()
    await check_record(room, saved)


@pytest.mark.parametrize(("database", "channel"), games("over"))
async def test_a_finished_game_is_as_it_was_and_exports_again(database, channel, open_room):
    room = await open_room(database)
    saved = room.visit(channel)
    check_position(await room.game(), saved)
    await check_status(room, saved)
    await check_record(room, saved)
    await check_map_and_log(room, saved)
    assert (await room.do("ann", "map turn 1")).files("@ann")
    check_export(await room.export("ann"), saved)


@pytest.mark.parametrize(("database", "channel"), games("over"))
async def test_an_export_of_the_release_verifies_and_loads(database, channel, open_room, tmp_path):
    room = await open_room(database)
    saved = room.visit(channel)
    path = unpack(saved["export"], tmp_path / "game.json")
    check_export(path, saved)
    reader = f"reader-of-{channel}"
    loaded = await room.do(reader, "review", files=[path], channel=None)
    status = await room.do(reader, loaded.command("Status"), channel=None)
    assert (status["over"], status["turn"], status["winner"]) == (True, saved["turn"], saved["winner"])
    assert (await room.do(reader, loaded.command("Map"), channel=None)).files(f"@{reader}")


async def test_the_saved_games_stop_at_every_kind_of_decision_of_the_release():
    playing = [game for name in DATABASES for game in manifest(name)["games"] if game["stage"] == "playing"]
    owed = {kind for game in playing for _, kind, _ in game["position"]["owed"]}
    assert owed == set(read_json(FOLDER / "decisions.json"))


def people(saved):
    """Return one player for each side that has any."""
    return {seat["side"]: seat["user"] for seat in reversed(saved["seats"]) if not seat["computer"]}


async def check_status(room, saved):
    status = await room.do("ann", "status")
    assert (status["turn"], sorted(status["waiting"])) == (saved["turn"], saved["waiting"])
    assert (status["over"], status["winner"]) == (saved["stage"] == "over", saved["winner"])
    assert saved["code"] in status.text("@ann")


async def check_record(room, saved):
    """The log may have grown, as by a notice of new rules, but what the players have seen stands."""
    record = await room.record("ann")
    assert (record["game"], record["scenario"]) == (saved["code"], saved["scenario"])
    assert record["options"] == saved["options"]
    assert record["players"] == [{"side": seat["side"], "name": seat["name"]} for seat in saved["seats"]]
    assert running_hash(record, saved["log_lengths"].get("public", 0)) == saved["running_hash"]


async def check_map_and_log(room, saved):
    assert (await room.do("ann", "map")).files("@ann")
    for turn in range(saved["turn"] + 1) if THOROUGH else [saved["turn"]]:
        assert saved["code"] in (await room.do("ann", f"log {turn}")).text("@ann")


async def check_doctrine_and_plans(room, saved):
    for side, user in people(saved).items():
        doctrine = saved["doctrine"][side]
        shown = (await room.do(user, "doctrine")).text(f"@{user}")
        assert doctrine["preset"] in shown.splitlines()[0]
        assert re.findall(r"(?m)^\d+\. (.*)", shown) == doctrine["instructions"]

        plan = saved["plans"][side]
        shown = (await room.do(user, "plan")).text(f"@{user}")
        assert [order for order in plan["orders"] if order not in shown] == []
        if plan["orders"]:
            assert ("draft" in shown.splitlines()[0]) != plan["submitted"]


async def take_next_order(room, saved):
    user = saved["waiting"][0]
    hint = await room.do(user, "hint")
    button = hint.buttons(f"@{user}")[0]["command"]
    await room.do(user, button)
    assert (await room.say(user, button))["error"] == "stale"


async def play_to_the_end(room, saved):
    """Doctrine passes whatever it can, and hints answer the rest."""
    for user in people(saved).values():
        if not (await room.do(user, "status"))["over"]:
            await room.do(user, "doctrine thrifty; forget all; pass all; answer everything")
    for _ in range(MOST_REQUESTS):
        if room.heard[-1]["over"]:
            return
        await room.do(*await room.hint())
    pytest.fail(f"Still at turn {room.heard[-1]['turn']} after {MOST_REQUESTS} orders")


def check_export(path, saved):
    record = read_json(path)
    events = public_events(record)
    length = saved["log_lengths"]["public"]
    assert running_hash(record, length) == saved["running_hash"]
    rolled = saved["position"]["rolls"]
    assert sorted(roll_numbers(events[:length])) == list(range(1, rolled + 1))
    assert sorted(roll_numbers(events[length:])) == list(range(rolled + 1, record["rolls"] + 1))
    for audience, count in saved["log_lengths"].items():
        assert sum(entry["audience"] == audience for entry in record["events"]) >= count
    check_verifies(path, saved)


def check_verifies(path, saved):
    with redirect_stdout(io.StringIO()) as report:
        status = main(["verify", path, "--commitment", saved["commitment"]])
    assert status == 0, report.getvalue()
