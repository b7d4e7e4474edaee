import sqlite3
from contextlib import closing
from pathlib import Path

from bot.adapters.slack.checkup import SCOPES
from bot.cli import main
from bot.cli.doctor import examine
from bot.settings import Settings
from tests.bot.room import Room
from tests.standins import DiscordStandIn, SlackStandIn


async def said(tmp_path, level="problem", **settings):
    found = await examine(Settings(_env_file=None, nextwar_db=tmp_path / "games.db", **settings))
    return "\n".join(finding.text for finding in found if finding.level == level)


async def test_discords_token_permissions_and_endpoint(tmp_path):
    async with DiscordStandIn() as chat:
        assert await said(tmp_path, discord_token=chat.token) == ""
        refusal = await said(tmp_path, discord_token="mistyped")
        assert "Reset Token" in refusal
        assert "mistyped" not in refusal
        chat.api.permissions &= ~(1 << 15)
        chat.api.endpoint = "https://example.invalid"
        problems = await said(tmp_path, discord_token=chat.token)
        assert "'The Club' the bot lacks Attach Files." in problems
        assert "Interactions Endpoint URL" in problems


async def test_slacks_tokens_and_scopes(tmp_path):
    async with SlackStandIn() as chat:
        ((bot, app),) = chat.tokens
        assert sorted(chat.api.scopes) == sorted(SCOPES)
        assert await said(tmp_path, slack_bot_token=bot, slack_app_token=app) == ""
        swapped = await said(tmp_path, slack_bot_token=app, slack_app_token=bot)
        assert "refused SLACK_BOT_TOKEN" in swapped
        assert "refused SLACK_APP_TOKEN" in swapped
        assert "Slack needs both" in await said(tmp_path, slack_bot_token=bot)
        chat.api.scopes.remove("files:write")
        assert "lacks the scopes files:write." in await said(tmp_path, slack_bot_token=bot, slack_app_token=app)


async def test_a_damaged_game_and_undelivered_posts_while_the_bot_runs(tmp_path, sketches):
    async with Room(tmp_path, on_disk=True) as room:
        await room.begin()
        assert await said(tmp_path) == ""
        assert "no recent backup" in await said(tmp_path, "warning")
        with closing(sqlite3.connect(room.path)) as connection, connection:
            connection.execute("UPDATE games SET state = '[]'")
            connection.execute(
                "INSERT INTO outbox (key, game, purpose, platform, realm, address, direct, letter, status, created,"
                " failure) SELECT '', code, 'post', 'discord', '', '', 0, '', 'dead', 0, 'Give it View Channel'"
                " FROM games"
            )
        assert f"nextwar restore BACKUP --game {room.code}" in await said(tmp_path)
        assert "1 undelivered on Discord. Give it View Channel." in await said(tmp_path, "warning")


def test_it_exits_1_on_a_problem_and_creates_nothing(tmp_path, home, capsys):
    assert main(["doctor"]) == 0
    assert "No token is set" in capsys.readouterr().out
    assert list(tmp_path.rglob("*")) == [home]
    Path("nextwar.db").write_text("not a database at all")
    assert main(["doctor"]) == 1
    assert "not a nextwar database" in capsys.readouterr().out
