"""How release 0.1's databases are carried over to the present rules, beyond what their manifests hold."""

import asyncio
import json
import sqlite3
import zlib
from contextlib import closing, contextmanager

import pytest

import scenarios
from bot.cli import main
from bot.storage.carrying import bundles
from bot.storage.entries import ORDER_GIVEN, TAKEN_BACK
from bot.text import narrate
from bot.upkeep import checkup
from engine.core.events import Event
from engine.core.tagged import load
from scenarios.packs import first_release
from tests.bot.formats.saved import DATABASES, SavedRoom, check_position, manifest, position, saved_game, unpack
from tests.bot.room import Room

pytestmark = pytest.mark.usefixtures("sketches", "no_faults", "unrehearsed")

NEWS = "now follows the published Series Rules"
NOT_EVENTS = (ORDER_GIVEN, TAKEN_BACK, "campaign-news")


@contextmanager
def altering(room):
    """Change the room's database while it is still as release 0.1 left it."""
    with closing(sqlite3.connect(room.path)) as connection, connection:
        yield connection


def keep_only(room, *channels):
    """Drop the other games, which a test would only wait for."""
    codes = json.dumps([saved_game(room.database, channel)["code"] for channel in channels])
    with altering(room) as connection:
        for table in ("channels", "seats", "entries", "phases", "undo", "drafts", "outbox", "alarms"):
            connection.execute(f"DELETE FROM {table} WHERE game NOT IN (SELECT value FROM json_each(?))", (codes,))
        connection.execute("DELETE FROM games WHERE code NOT IN (SELECT value FROM json_each(?))", (codes,))
    return room


def alter_state(room, channel, change):
    code = saved_game(room.database, channel)["code"]
    with altering(room) as connection:
        saved = json.loads(connection.execute("SELECT state FROM games WHERE code = ?", (code,)).fetchone()[0])
        change(saved["state"])
        connection.execute("UPDATE games SET state = ? WHERE code = ?", (json.dumps(saved), code))


def store_old_correction(connection):
    """Store release 0.1's data with a correction to a constant that has gone, and return its digest."""
    constants = first_release.data()["constants.csv"].replace("stacking-division,", "stacking-division,1")
    bundle = {**first_release.data(), "constants.csv": constants}
    digest = scenarios.digest(bundle)
    connection.execute("INSERT INTO bundles VALUES (?, ?)", (digest, zlib.compress(json.dumps(bundle).encode())))
    return digest


async def test_each_channel_of_an_unfinished_game_or_campaign_is_told_once(tmp_path):
    saved = manifest("arrangements")
    async with SavedRoom(tmp_path, "arrangements") as room:
        first = await room.do("eve", "help")
        await room.restart()
        assert (await room.do("eve", "help")).readers == {"@eve"}
    told = [message["to"] for message in first["messages"] if NEWS in message["text"] and message["to"][0] == "#"]
    channels = {game["channel"] for game in saved["games"] if game["stage"] in ("lobby", "playing")}
    assert sorted(told) == sorted(f"#{each}" for each in channels | set(saved["campaign"]["players"].values()))


async def test_a_finished_game_is_told_nothing(tmp_path):
    async with SavedRoom(tmp_path, "finished") as room:
        assert (await room.do("eve", "help")).readers == {"@eve"}


async def test_a_game_under_way_keeps_its_counters_and_a_lobby_takes_the_new(tmp_path):
    async with keep_only(SavedRoom(tmp_path, "arrangements"), "plans", "lobby") as room:
        room.visit("plans")
        components = (await room.game()).components
        assert (components.counters["173"].full.attack, components.charts) == (2, scenarios.load().charts)
        assert "New rules" in (await room.do("ann", "log")).text("@ann")
        room.visit("lobby")
        assert "has no changes from the standard data" in (await room.do("ann", "pack changes")).text()


async def test_a_games_lost_correction_is_named_in_its_channel(tmp_path):
    room = keep_only(SavedRoom(tmp_path, "arrangements"), "plans")
    with altering(room) as connection:
        connection.execute("UPDATE games SET bundle = ?", (store_old_correction(connection),))
    async with room:
        assert "constants.csv: stacking-division" in (await room.do("eve", "help")).text("#plans")


async def test_a_default_packs_lost_correction_is_named_when_a_game_is_opened(tmp_path):
    room = keep_only(SavedRoom(tmp_path, "arrangements"))
    with altering(room) as connection:
        connection.execute("UPDATE packs SET bundle = ? WHERE id = ''", (store_old_correction(connection),))
    async with room:
        assert "constants.csv: stacking-division" in (await room.do("ann", "pack changes")).text("@ann")
        assert "constants.csv: stacking-division" in (await room.do("ann", "new qeshm")).text("#table")


async def test_a_last_upload_is_read_as_the_releases(tmp_path):
    room = keep_only(SavedRoom(tmp_path, "arrangements"))
    with altering(room) as connection:
        connection.execute("DELETE FROM packs")
        connection.execute("DELETE FROM uploads WHERE rowid != (SELECT min(rowid) FROM uploads)")
        costs = b"terrain,leg\nurban,1/2\nmarsh,5"
        connection.execute("UPDATE uploads SET id = 'ann', name = 'movement-costs.csv', data = ?", (costs,))
    async with room:
        shown = (await room.do("ann", "pack show")).text()
    assert "makes 1 change:" in shown
    assert "marsh: leg" in shown


@pytest.mark.parametrize("damage", ["state = '{'", "details = '['", "state = replace(state, 'waiting', 'wailing')"])
async def test_one_damaged_game_stops_no_other(damage, tmp_path, caplog):
    room = keep_only(SavedRoom(tmp_path, "arrangements"), "plans", "team")
    code = saved_game("arrangements", "plans")["code"]
    with altering(room) as connection:
        connection.execute(f"UPDATE games SET {damage} WHERE code = ?", (code,))
        before = connection.execute("SELECT state FROM phases WHERE game = ?", (code,)).fetchall()
    async with room:
        saved = room.visit("team")
        check_position(await room.game(), saved)
        assert await room.rows("SELECT state FROM phases WHERE game = ?", code) == before
    assert f"Could not carry game {code}" in caplog.text
    caplog.clear()


async def test_a_damaged_earlier_position_does_not_cost_the_game(tmp_path, caplog):
    room = keep_only(SavedRoom(tmp_path, "arrangements"), "team")
    with altering(room) as connection:
        connection.execute("UPDATE phases SET state = x'00'")
    async with room:
        saved = room.visit("team")
        check_position(await room.game(), saved)
    caplog.clear()


async def test_a_decision_that_has_no_legal_answer_is_passed(tmp_path):
    room = keep_only(SavedRoom(tmp_path, "standard"), "movement-1")
    impossible = {"tag": "losses", "side": "non-allied", "units": [], "steps": 1}
    alter_state(room, "movement-1", lambda state: state["agenda"].append({"tag": "waiting", "decisions": [impossible]}))
    async with room:
        saved = room.visit("movement-1")
        check_position(await room.game(), saved)


async def test_beachheads_beyond_the_counter_mix_go(tmp_path):
    def land_three(state):
        state["corners"] = [corner for corner in state["corners"] if corner["tag"] != "territory"]
        state["corners"].append({"tag": "territory", "beachheads": dict.fromkeys(("0803", "0804", "0805"), "allied")})

    room = keep_only(SavedRoom(tmp_path, "standard"), "movement-1")
    alter_state(room, "movement-1", land_three)
    async with room:
        room.visit("movement-1")
        assert position(await room.game())["beachheads"] == {"0803": "allied", "0804": "allied"}


async def test_a_game_restored_from_a_backup_of_the_release_is_carried_over(tmp_path):
    backup = keep_only(SavedRoom(tmp_path, "arrangements"), "pack-owner").path
    saved = saved_game("arrangements", "pack-owner")
    (tmp_path / "host").mkdir()
    room = Room(tmp_path / "host", on_disk=True)
    command = ["restore", str(backup), "--game", saved["code"], "--db", str(room.path)]
    assert await asyncio.to_thread(main, command) == 0
    async with room:
        room.code = saved["code"]
        news = (await room.do("ann", "status", channel="pack-owner")).text("#pack-owner")
        game = await room.game()
    assert (news.count(NEWS), news.count("restored from a backup")) == (1, 1)
    check_position(game, saved)
    assert (game.components.constants["stacking"].value, game.components.counters["44QBH"].full.attack) == (5, 3)


async def test_a_game_can_be_rolled_back_to_each_of_its_old_phases_and_played_on(tmp_path):
    async with keep_only(SavedRoom(tmp_path, "standard"), "movement-13") as room:
        room.visit("movement-13")
        assert (await room.do("ann", "map turn 1")).files("@ann")
        assert (await room.do("ann", "replay")).files("@ann")
        for phase in ("turn 2 air and naval", "turn 1 reinforcement", "turn 1 basic", "turn 1 air and naval", "turn 0"):
            await room.do("ann", f"umpire rollback {phase}")
            await room.do("bob", "agree")
            await room.do(*await room.hint())
            assert (await room.game()).audit() == []


def test_doctor_finds_no_fault_in_a_database_that_has_yet_to_be_carried_over(tmp_path):
    with closing(sqlite3.connect(unpack("unsent.db.xz", tmp_path / "games.db"))) as connection:
        assert [finding for finding in checkup._contents(connection) if "can't be read" in str(finding)] == []


@pytest.mark.parametrize("database", DATABASES)
def test_every_event_of_every_old_log_can_still_be_told(database, old_database):
    with closing(sqlite3.connect(old_database(database))) as connection:
        for digest, packed in connection.execute("SELECT digest, files FROM bundles").fetchall():
            components = scenarios.load(bundles.under_way(packed).bundle)
            sql = "SELECT DISTINCT event FROM entries JOIN games ON game = code WHERE bundle = ? ORDER BY position"
            saved = (json.loads(text) for (text,) in connection.execute(sql, (digest,)))
            if events := [load(Event, event) for event in saved if event["tag"] not in NOT_EVENTS]:
                assert narrate(components, events)
                assert narrate(components, events, brief=True)


async def test_an_advanced_game_can_be_rolled_back_to_each_old_phase_of_a_turn_and_played_on(tmp_path):
    async with keep_only(SavedRoom(tmp_path, "advanced"), "boat-sortie-1") as room:
        room.visit("boat-sortie-1")
        assert (await room.do("ann", "map turn 1")).files("@ann")
        for phase in ("reinforcement", "reorganization", "second supply", "first strike", "air and naval"):
            await room.do("ann", f"umpire rollback turn 1 {phase}")
            await room.do("bob", "agree")
            for _ in range(3):
                await room.do(*await room.hint())
            assert (await room.game()).audit() == []
