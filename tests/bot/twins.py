"""Two games with the same seed and public orders, which differ only in a secret, are played side by side."""

import hashlib
import re
from contextlib import AsyncExitStack, contextmanager
from pathlib import Path
from random import Random

import pytest

import render
from engine.advanced.events import SiteRevealed
from engine.core.errors import Refusal
from engine.core.events import GameEnded
from engine.iran.events import MissileFired, SiteChanged
from engine.notation import write
from engine.players.simple import passive_order
from tests.bot.room import Room

USERS = {"allied": "ann", "non-allied": "bob"}
HASH = re.compile(r"[0-9a-f]{64}")
LOOKS = (
    *("status", "units", "log", "log 0", "export", "hint", "order", "option", "share status", "share units"),
    *("doctrine", "games", "seat", "rule 2604", "umpire", "umpire rollback"),
)
WEST = ("0611", "0711", "0811", "0911", "1011", "1509", "1710", "2007", "2109", "2604")
EAST = ("3611", "3713", "3812", "3914", "4114", "4214", "4615", "5417", "5816", "6216")
FIRST = {*WEST[:5], *EAST[:5]}
SWAPPED = {WEST[0], *WEST[6:], EAST[0], *EAST[6:]}


def everything_given(view, more=None):
    """Drawing is slow. This is all that a picture could be drawn from, so it can only show more than one would."""
    given = (view.side, view.serial, view.turn, view.phase, view.decisions, view.units, view.corners, more)
    return [render.Picture("map.png", hashlib.md5(HASH.sub("", repr(given)).encode()).hexdigest().encode(), "")]


@contextmanager
def undrawn():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(render, "report", everything_given)
        patch.setattr(render, "look", everything_given)
        patch.setattr(render, "highlight", lambda view, *more: everything_given(view, more))
        patch.setattr(render, "replay", lambda views: everything_given(views[-1])[0])
        yield


def contents(path):
    data = Path(path).read_bytes()
    return data if path.endswith(".png") else HASH.sub("HASH", data.decode())


def received(answers, keeper):
    """By everyone but the keeper of the secret."""
    return [
        {
            **message,
            "text": HASH.sub("HASH", message["text"]),
            "files": [(Path(path).name, contents(path)) for path in message["files"]],
        }
        for answer in answers
        for message in answer["messages"]
        if message["to"] != f"@{keeper}"
    ]


class Twins(AsyncExitStack):
    """Whatever is said to both games is compared at once."""

    def __init__(self, folder, keeper, seed):
        super().__init__()
        self.rooms = [Room(folder / name, seed) for name in "ab"]
        self.keeper, self.rng = keeper, Random(seed)
        self.rival = "bob" if keeper == "ann" else "ann"

    async def begin(self, scenario, secret):
        """The scenario may be followed by options, as for `new`."""
        with undrawn():
            for room in self.rooms:
                await self.enter_async_context(room)
                await room.begin(scenario)
            await self.play(lambda game: game.decisions[0].tag == secret, passive_order)

    async def say(self, user, text, **fields):
        a, b = [await room.say(user, text, **fields) for room in self.rooms]
        assert received([a], self.keeper) == received([b], self.keeper), text
        assert {**a, "messages": None} == {**b, "messages": None}, text
        return a

    async def choose(self, *secrets):
        """Each game's keeper gives its own orders."""
        pairs = zip(self.rooms, secrets, strict=True)
        a, b = [[await room.do(self.keeper, text) for text in orders] for room, orders in pairs]
        assert received(a, self.keeper) == received(b, self.keeper) != []
        first, second = [await room.game() for room in self.rooms]
        assert first.state != second.state

    async def both(self, *texts):
        """Each game's keeper gives one order of its own."""
        a, b = [await room.do(self.keeper, text) for room, text in zip(self.rooms, texts, strict=True)]
        assert received([a], self.keeper) == received([b], self.keeper), texts

    async def pry(self, attempts=(), begun=(), maps=()):
        for user in (self.rival, "eve"):
            for text in (*LOOKS, *attempts, *maps):
                await self.say(user, text)
            for text in ("", "map ", "units ", *begun):
                await self.say(user, text, complete=True)
        for text in ("share log", *(f"share {text}" for text in maps)):
            assert (await self.say(self.keeper, text))["ok"]

    async def play(self, until, player, secret_hexes=()):
        """An order after which a rule would reveal the difference is passed over; the last of the game ends this."""
        while not until(game := await self.rooms[0].game()):
            side = game.waiting[0]
            order = player(game.view(side), self.rng)
            try:
                events = [notice.event for notice in game.play(side, order).notices]
            except Refusal:
                continue
            if any(isinstance(event, GameEnded) for event in events):
                return USERS[side], write(order)
            shown = {e.hex for e in events if isinstance(e, SiteChanged | SiteRevealed)}
            shown |= {e.site for e in events if isinstance(e, MissileFired)}
            if shown.isdisjoint(secret_hexes):
                assert (await self.say(USERS[side], write(order)))["ok"]
        return None


def hide(marker, hexes):
    return f"hide {marker} {' '.join(sorted(hexes))}"


def at_once(real):
    return [hide("real", real), hide("dummy", {*WEST, *EAST} - real), "done"]


def owed(tag, side):
    return lambda game: (game.decisions[0].tag, game.decisions[0].side) == (tag, side)
