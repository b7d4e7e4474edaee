import json
import subprocess
import sys

import pytest

from bot.cli import main, simulate
from bot.settings import Settings


def test_the_listings_name_each_other(capsys):
    assert main(["scenarios", "--json"]) == 0
    scenarios = {each["id"]: each["name"] for each in json.loads(capsys.readouterr().out)}
    assert main(["options", "--json"]) == 0
    options = json.loads(capsys.readouterr().out)
    assert scenarios["qeshm"] == "Qeshm If You Can"
    assert options
    assert all(option["name"] and set(option["scenarios"]) <= set(scenarios) for option in options)
    assert main(["options"]) == main(["scenarios"]) == 0
    assert options[0]["name"] in capsys.readouterr().out


def test_simulate_prints_a_line_a_game_and_repeats_by_seed(capsys):
    games = []
    for flags in (["--games", "2", "--seed", "4"], ["--seed", "5"]):
        assert main(["simulate", "qeshm", "--turns", "1", "--players", "random,passive", "--json", *flags]) == 0
        games += [{**json.loads(line), "seconds": 0} for line in capsys.readouterr().out.splitlines()]
    assert games[0] != games[1] == games[2]
    assert set(games[0]) == {"seed", "winner", "turns", "orders", "handoffs", "combats", "seconds"}


def test_simulate_reports_what_occurred_and_what_never_did(capsys):
    command = ["simulate", "qeshm", "--turns", "1", "--players", "passive", "--coverage"]
    assert main([*command, "--games", "2", "--json"]) == 0
    counts = json.loads(capsys.readouterr().out.splitlines()[-1])["coverage"]
    assert (counts["steps"]["petroleum"], counts["decisions"]["staging"], counts["orders"]["attack"]) == (2, 2, 0)
    assert "target" not in counts["decisions"]
    assert "airstrike" not in counts["orders"]
    assert main(command) == 0
    never = [line for line in capsys.readouterr().out.splitlines() if line.startswith("Never: ")]
    assert "attack" in never[-1]


def test_simulate_fails_if_any_game_does(capsys, monkeypatch):
    monkeypatch.setattr(simulate, "play_out", lambda *_: 1 / 0)
    assert main(["simulate", "qeshm", "--seed", "7"]) == 1
    assert "--seed 7" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("simulate atlantis", "qeshm"),
        ("simulate qeshm --players random,oracle", "no player 'oracle'"),
        ("simulate qeshm --players random,random,random", "allied, non-allied"),
        ("simulate qeshm --option gsr-99", "gsr-99"),
        ("simulate qeshm --doctrine reckless", "no doctrine"),
        ("serve", "DISCORD_TOKEN"),
        ("table --db .", "a directory"),
    ],
)
def test_mistakes_are_explained(capsys, arguments, says):
    assert main(arguments.split()) == 1
    assert says in capsys.readouterr().err


def test_settings_come_from_the_environment_before_the_file(tmp_path, monkeypatch):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=\nSLACK_BOT_TOKEN=b1, b2\nSLACK_APP_TOKEN=old\nNEXTWAR_DB=\nOTHER=1")
    monkeypatch.setenv("SLACK_APP_TOKEN", "a1")
    settings = Settings.read()
    assert (settings.discord, settings.slack()) == ("", [("b1", "a1"), ("b2", "a1")])
    assert settings.nextwar_db.name == "nextwar.db"
    assert "b1" not in repr(settings)


def test_half_of_slacks_tokens_is_an_error_that_shows_neither(capsys, monkeypatch):
    monkeypatch.setenv("SLACK_BOT_TOKEN", "xoxb-private")
    assert main([]) == 1
    error = capsys.readouterr().err
    assert "SLACK_APP_TOKEN" in error
    assert "private" not in error


def test_the_table_starts_without_the_chat_libraries(request):
    probe = "import sys, bot.cli.hosting; print(*{'discord', 'slack_bolt', 'prompt_toolkit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], cwd=request.config.rootpath).strip() == b""


def test_the_upkeep_commands_run_in_a_process_of_their_own(request, tmp_path):
    """In the tests' process everything is imported already, which hides a cycle of imports."""
    command = [sys.executable, "-m", "bot.cli", "move", "K7QX", tmp_path / "moving.db", "--db", tmp_path / "none.db"]
    result = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
    assert result.stderr.startswith("nextwar: There is no database")
