import os

import pytest

from tests.standins import loopback  # noqa: F401  (no chat client can reach a live service)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Work in an empty folder, with an empty home, and with no setting of the developer's within reach."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.startswith(("NEXTWAR_", "DISCORD_", "SLACK_", "DYNO"))]:
        monkeypatch.delenv(name)
    (tmp_path / "home").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def served(monkeypatch):
    """Give `serve` a token, and list the settings that it starts with. It connects to nothing."""
    started = []

    async def serve(settings):
        started.append(settings)

    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    monkeypatch.setattr("bot.cli.hosting.serve_until_stopped", serve)
    monkeypatch.setattr("bot.cli.hosting.start_logging", lambda *_: None)
    return started
