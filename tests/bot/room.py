"""A table that tests talk to in JSON lines, as a script would."""

import json
import re
from datetime import UTC, datetime, timedelta

from bot.adapters.table import jsonl
from bot.adapters.table.table import Table
from bot.referee.finding import open_match
from engine.core.saving import save_ledger, save_state


def day(days):
    """Return the table's `now` for that many days after a Monday's noon."""
    return (datetime(2027, 3, 1, 12, tzinfo=UTC) + timedelta(days=days)).isoformat()


class Answer(dict):
    def to(self, reader):
        return [message for message in self["messages"] if message["to"] == reader]

    def text(self, reader=None):
        return "\n".join(message["text"] for message in (self.to(reader) if reader else self["messages"]))

    def buttons(self, reader=None):
        messages = self.to(reader) if reader else self["messages"]
        return [button for message in messages for button in message["buttons"]]

    def command(self, label, reader=None):
        return next(button["command"] for button in self.buttons(reader) if button["label"].startswith(label))

    def files(self, reader):
        return [path for message in self.to(reader) for path in message["files"]]

    @property
    def readers(self):
        return {message["to"] for message in self["messages"]}


class Room:
    def __init__(self, folder, seed="test", on_disk=False):
        self.folder, self.seed = folder, seed
        self.path = folder / "games.db" if on_disk else None
        self.heard = []

    async def __aenter__(self):
        self.table = await Table.open(self.path, self.folder / "out", self.seed)
        return self

    async def __aexit__(self, *_):
        await self.table.close()

    async def restart(self):
        await self.table.close()
        await self.__aenter__()

    async def say(self, user, text, **fields):
        answer = Answer(json.loads(await jsonl.answer(self.table, json.dumps({"user": user, "text": text, **fields}))))
        self.heard.append(answer)
        return answer

    async def do(self, user, text, **fields):
        answer = await self.say(user, text, **fields)
        assert answer["ok"], answer.text()
        return answer

    async def refuse(self, error, user, text, **fields):
        """The caller alone is told, and the database is as it was."""
        before = await self.contents()
        answer = await self.say(user, text, **fields)
        assert (answer["error"], answer.readers) == (error, {f"@{user}"}), answer.text()
        assert await self.contents() == before
        return answer

    async def begin(self, scenario="qeshm", **fields):
        opened = await self.do("ann", f"new {scenario}", **fields)
        self.code = re.search(r"Game (\w+):", opened.text())[1]
        self.commitment = re.search(r"[0-9a-f]{64}", opened.text())[0]
        await self.do("ann", "join allied", **fields)
        await self.do("bob", "join non-allied a *phrase*", **fields)
        return await self.do("ann", "start", **fields)

    async def hint(self):
        """Who is to move, and the command on their hint's first button."""
        user = self.heard[-1]["waiting"][0]
        return user, (await self.do(user, "hint")).buttons()[0]["command"]

    async def play_until(self, done):
        while not done(self.heard[-1]):
            await self.do(*await self.hint())
        return self.heard[-1]

    async def reach(self, decision, side=None):
        """Play by hints until a side owes that kind of decision."""
        while not any(d.tag == decision and side in (None, d.side) for d in (await self.game()).decisions):
            await self.do(*await self.hint())

    async def game(self):
        return (await open_match(self.table.bot.referee._services, self.code)).game

    async def rows(self, sql, *values):
        async with self.table.bot.database.reading() as db:
            return await db.rows(sql, *values)

    async def contents(self):
        tables = ("games", "seats", "channels", "entries", "phases", "undo", "outbox", "requests")
        return {table: await self.rows(f"SELECT * FROM {table}") for table in tables}


async def ruled(room, text):
    await room.do("ann", f"umpire {text}")
    return await room.do("bob", "agree")


async def set_up(room, game, scenario="qeshm"):
    """Begin a game, and put it in that position."""
    await room.begin(scenario)
    async with room.table.bot.database.writing() as db:
        await db.run(
            "UPDATE games SET state = ?, details = json_set(details, '$.waiting', json_array(?), '$.turn', ?)",
            *(save_state(game.state), game.waiting[0], game.turn),
        )
    game = await room.game()
    game.renumber(game.scenario.sides)
    async with room.table.bot.database.writing() as db:
        await db.run("UPDATE games SET ledger = ?", save_ledger(game.ledger))
