"""Paths that begin with `~`, names that are no setting, and the file that Notepad saves."""

import asyncio
from pathlib import Path

import pytest

from bot.cli import main
from bot.settings import Settings
from bot.storage import Database
from tests.bot.room import Room


def create(path):
    async def open_and_close():
        await (await Database.open(path)).close()

    asyncio.run(open_and_close())


def test_a_tilde_in_a_setting_is_the_home_folder(home, served):
    Path(".env").write_text("NEXTWAR_DB=~/x.db\nNEXTWAR_BACKUP_DIR=~/backups\n")
    assert main(["serve"]) == 0
    create(served[0].nextwar_db)
    served[0].backups.catch_up(0)
    assert not Path("~").exists()
    assert (home / "x.db").is_file()
    assert len(list((home / "backups").iterdir())) == 1


def test_a_tilde_in_an_argument_is_the_home_folder(home):
    create(home / "x.db")
    assert main(["backup", "~/copy.db", "--db=~/x.db"]) == 0
    assert main(["restore", "~/copy.db", "--db", "~/y.db"]) == 0
    assert main(["pack", "export", "~/pack"]) == 0
    assert {"copy.db", "y.db", "pack"} <= {path.name for path in home.iterdir()}
    assert not Path("~").exists()


async def test_a_tilde_in_an_attached_file_is_the_home_folder(home, room):
    (home / "game.json").write_text("[]")
    answer = await room.say("ann", "review", files=["~/game.json"])
    assert answer.text() == (await room.say("ann", "review", files=[str(home / "game.json")])).text()


def test_a_tilde_before_no_users_name_is_part_of_the_name(capsys):
    assert main(["backup", "copy.db", "--db=~no-such-user/x.db"]) == 1
    assert "There is no database at ~no-such-user/x.db" in capsys.readouterr().err


async def test_games_in_a_folder_named_tilde_are_found_until_they_are_moved(home, tmp_path, capsys, sketches):
    async with Room(tmp_path / "~", on_disk=True) as room:
        await room.begin()
    await asyncio.to_thread((tmp_path / ".env").write_text, "NEXTWAR_DB=~/games.db")
    for flags in ([], ["--db=~/games.db"]):
        assert main(["backup", "copy.db", *flags]) == 0
        said = capsys.readouterr()
        assert "Backed up 1 game" in said.out
        assert f"is still {room.path}" in said.err
    room.path.rename(home / "games.db")
    assert main(["backup", "copy.db"]) == 0
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("source", ["the environment", ".env"])
def test_a_misspelt_setting_is_named_with_the_real_one(source, served, monkeypatch, capsys):
    if source == ".env":
        Path(".env").write_text("NEXTWAR_BACKUPS_KEEP=31")
    else:
        monkeypatch.setenv("NEXTWAR_BACKUPS_KEEP", "31")
    naming = f"NEXTWAR_BACKUPS_KEEP, in {source}, is not a setting. The nearest one is NEXTWAR_BACKUP_KEEP."
    status = main(["serve"])
    assert naming in capsys.readouterr().err
    assert (status, served) == (1, [])

    create(Path("nextwar.db"))
    assert (main([]), len(served)) == (0, 1)
    assert capsys.readouterr().err.count(naming) == 1
    monkeypatch.delenv("DISCORD_TOKEN")
    assert main(["doctor"]) == 1
    assert f"PROBLEM  {naming}" in capsys.readouterr().out


def test_a_name_like_no_setting_stops_nothing_and_its_value_is_not_shown(served, monkeypatch, capsys):
    monkeypatch.setenv("NEXTWAR_SERVICE_HOST", "private")
    monkeypatch.setenv("NEXTWAR_FUZZ", "1")
    monkeypatch.setenv("nextwar_log", "error")
    assert main(["serve"]) == 0
    (line,) = (line for line in capsys.readouterr().err.splitlines() if "not a setting" in line)
    assert "NEXTWAR_SERVICE_HOST" in line
    assert "private" not in line


def test_the_file_may_come_from_notepad(capsys):
    text = "DISCORD_TOKEN=first\r\nNEXTWAR_DB=parties-d'été.db\r\nNEXTWAR_LOG=Debug\r\n"
    Path(".env").write_bytes(text.encode("utf-8-sig"))
    settings = Settings.read()
    assert (settings.discord, settings.nextwar_db.name, settings.nextwar_log) == ("first", "parties-d'été.db", "debug")
    Path(".env").write_bytes(text.encode("utf-16"))
    assert main(["serve"]) == 1
    assert "UTF-8" in capsys.readouterr().err
    Path(".env").rename(".env.txt")
    assert main(["serve"]) == 1
    assert "Rename it to .env" in capsys.readouterr().err


def test_the_template_has_every_setting_and_no_other(request):
    lines = (request.config.rootpath / ".env.example").read_text("utf-8").splitlines()
    names = {line.partition("=")[0] for line in lines if line and not line.startswith("#")}
    assert names == {name.upper() for name in Settings.model_fields}
