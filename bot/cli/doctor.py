"""The `doctor` command checks the settings, the storage and each platform."""

import asyncio
import time
from argparse import Namespace

from bot.adapters.discord import checkup as discord
from bot.adapters.slack import checkup as slack
from bot.cli.arguments import Failure
from bot.findings import Finding
from bot.settings import BadSettings, Settings
from bot.upkeep import checkup as storage

_SECONDS = 15.0


def doctor(_: Namespace) -> None:
    try:
        found = asyncio.run(examine(Settings.read()))
    except BadSettings as error:
        found = [Finding("problem", str(error))]
    for finding in found:
        print(f"{finding.level.upper():8} {finding.text}")
    if problems := sum(finding.level == "problem" for finding in found):
        raise Failure(f"{problems} {'problem' if problems == 1 else 'problems'} found.")


async def examine(settings: Settings) -> list[Finding]:
    found = list(settings.findings())
    found += await asyncio.to_thread(storage.examine, settings.nextwar_db, settings.backups, time.time())
    if not settings.has_tokens:
        advice = "To serve, set DISCORD_TOKEN, or SLACK_BOT_TOKEN and SLACK_APP_TOKEN: see .env.example."
        found.append(Finding("warning", f"No token is set, so only the terminal table works. {advice}"))
    if settings.discord:
        found += await discord.examine(settings.discord, _SECONDS)
    try:
        found += await slack.examine(settings.slack(), _SECONDS)
    except BadSettings as error:
        found.append(Finding("problem", str(error)))
    return found
