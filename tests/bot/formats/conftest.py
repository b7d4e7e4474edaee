import json
import sqlite3
import zlib
from contextlib import closing
from functools import cache

import pytest

import engine
import scenarios
from bot.storage.carrying import bundles
from bot.storage.carrying.playing import Converter
from engine.core.dice import Dice
from engine.core.saving import load_state
from engine.core.state import Ledger
from tests.bot.formats.saved import saved_game, unpack


@pytest.fixture(scope="session")
def old_database(tmp_path_factory):
    """Return a function that gives the path of a saved database, which must only be read."""

    @cache
    def path(database):
        return unpack(f"{database}.db.xz", tmp_path_factory.mktemp(database) / "games.db")

    return path


@pytest.fixture(scope="session")
def carried(old_database):
    def carried(database, channel, change=lambda state: None, earlier=None):
        """Return the state as it was saved, and the game that it becomes.

        `change` alters the saved state. `earlier` alters a copy, which the converter is shown first.
        """
        with closing(sqlite3.connect(old_database(database))) as connection:
            sql = "SELECT state, files FROM games JOIN bundles ON bundle = digest WHERE code = ?"
            text, packed = connection.execute(sql, (saved_game(database, channel)["code"],)).fetchone()
        saved = json.loads(text)
        bundle = bundles.under_way(packed).bundle
        convert = Converter(json.loads(zlib.decompress(packed)), bundle, saved["state"]["scenario"])
        if earlier:
            before = json.loads(text)
            earlier(before["state"])
            convert(json.dumps(before))
        change(saved["state"])
        state = load_state(convert(json.dumps(saved)))
        return saved["state"], engine.resume(scenarios.load(bundle), state, Ledger(), Dice("carried"))

    return carried
