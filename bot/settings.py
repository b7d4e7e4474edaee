"""The host's settings come from the environment or from `.env`."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import dotenv_values
from pydantic import BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.findings import Finding
from bot.paths import tilde_warning, typed_path
from bot.upkeep.backups import Schedule

_PREFIX = "NEXTWAR_"
_FILE = Path(".env")
# Windows Notepad can begin the file with a byte order mark.
_ENCODING = "utf-8-sig"
_READ_BY_TESTS = ("NEXTWAR_FUZZ",)

TypedPath = Annotated[Path, BeforeValidator(typed_path)]


class BadSettings(Exception):
    """The text names the setting and the fix, never a token."""


@dataclass(frozen=True, slots=True)
class UnknownSetting:
    """This `NEXTWAR_` name means nothing. It is `misspelt` if it was plainly meant for the nearest real one."""

    name: str
    source: str
    nearest: str
    misspelt: bool

    def __str__(self) -> str:
        return f"{self.name}, in {self.source}, is not a setting. The nearest one is {self.nearest}."


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_file=_FILE, env_file_encoding=_ENCODING, env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    slack_bot_token: SecretStr = SecretStr("")
    slack_app_token: SecretStr = SecretStr("")
    nextwar_db: TypedPath = Path("nextwar.db")
    nextwar_log: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"

    nextwar_backup_dir: TypedPath | None = None
    nextwar_backup_hours: Annotated[float, Field(ge=0, le=8760)] = 24
    nextwar_backup_keep: Annotated[int, Field(ge=1)] = 7

    @classmethod
    def read(cls) -> Self:
        try:
            return cls()
        except ValidationError as error:
            problem = error.errors()[0]
            raise BadSettings(f"{str(problem['loc'][0]).upper()} is not usable. {problem['msg']}.") from None
        except (OSError, UnicodeError):
            raise BadSettings("Cannot read .env. It has to be a UTF-8 text file.") from None

    def findings(self) -> Iterator[Finding]:
        """Report what the host has set that does not do what they meant."""
        for unknown in unknown_settings():
            yield Finding("problem" if unknown.misspelt else "warning", str(unknown))
        for name, path in (("NEXTWAR_DB", self.nextwar_db), ("NEXTWAR_BACKUP_DIR", self.nextwar_backup_dir)):
            if path and (warning := tilde_warning(name, path)):
                yield Finding("warning", warning)
        if Path(".env.txt").exists() and not _FILE.exists():
            yield Finding("warning", "Nothing reads .env.txt. Rename it to .env.")

    @property
    def discord(self) -> str:
        return self.discord_token.get_secret_value().strip()

    @property
    def has_tokens(self) -> bool:
        return bool(self.discord or _listed(self.slack_bot_token) or _listed(self.slack_app_token))

    @property
    def tokens(self) -> list[str]:
        return [self.discord, *_listed(self.slack_bot_token), *_listed(self.slack_app_token)]

    @property
    def backups(self) -> Schedule:
        folder = self.nextwar_backup_dir or self.nextwar_db.parent / "backups"
        return Schedule(self.nextwar_db, folder, self.nextwar_backup_hours, self.nextwar_backup_keep)

    def slack(self) -> list[tuple[str, str]]:
        """Return a bot token and an app token for each workspace. One app token may serve them all."""
        bots, apps = _listed(self.slack_bot_token), _listed(self.slack_app_token)
        if len(apps) == 1 and bots:
            apps *= len(bots)
        if len(bots) != len(apps):
            raise BadSettings(
                f"SLACK_BOT_TOKEN holds {len(bots)} and SLACK_APP_TOKEN {len(apps)} tokens. Slack needs both: a bot"
                " token for each workspace, and either one app token or one for each."
            )
        return list(zip(bots, apps, strict=True))


def unknown_settings() -> Iterator[UnknownSetting]:
    fields = (name.upper() for name in Settings.model_fields)
    real = [name.removeprefix(_PREFIX) for name in fields if name.startswith(_PREFIX)]
    in_file = dotenv_values(_FILE, encoding=_ENCODING) if _FILE.is_file() else {}
    for source, names in (("the environment", os.environ), (str(_FILE), in_file)):
        for name in sorted(names):
            ending = name.upper().removeprefix(_PREFIX)
            if not name.upper().startswith(_PREFIX) or ending in real or name in _READ_BY_TESTS:
                continue
            meant = ["DB"] if ending.startswith(("DB", "DATABASE")) else get_close_matches(ending, real, 1, 0.7)
            (nearest,) = meant or get_close_matches(ending, real, 1, 0)
            yield UnknownSetting(name, source, _PREFIX + nearest, misspelt=bool(meant))


def _listed(tokens: SecretStr) -> list[str]:
    return [token.strip() for token in tokens.get_secret_value().split(",") if token.strip()]
