"""Campaigns for tests. In each theater, the Allied commander is `THEATER-a` and the other `THEATER-n`."""

import re

from bot.games.delegation import delegation
from bot.messages import Request, User
from bot.referee.campaigns import open_campaign
from bot.referee.finding import open_match
from bot.storage import games
from engine.core.saving import save_ledger, save_state
from engine.notation import write
from engine.players.doctrine import Doctrine, save_doctrine
from engine.players.simple import passive_order
from tests.bot.room import Room

SUFFIXES = {"allied": "a", "non-allied": "n"}


async def campaign_of(services, code):
    opened = await open_campaign(services, code, Request("", User("", "", ""), "", None, ""))
    opened.read_iran()
    return opened


class Theaters(Room):
    """Each theater has a channel of its own name, where its players speak."""

    async def say(self, user, text, **fields):
        return await super().say(user, text, **{"channel": user.rpartition("-")[0] or "table", **fields})

    async def gather(self, *theaters, words=""):
        """Up to the start."""
        self.theaters, host = theaters, f"{theaters[0]}-a"
        opened = await self.do(host, f"campaign new {words or ' '.join(theaters)}")
        self.campaign = re.search(r"Campaign (\w+):", opened.text())[1]
        self.code = (await self.opened()).record.iran
        for theater in theaters[1:]:
            link = re.search(r"link \w+-\w+-\w+", (await self.do(host, f"campaign link {theater}")).text())[0]
            await self.do(f"{theater}-a", link)
        for theater in theaters:
            for side, suffix in SUFFIXES.items():
                await self.do(f"{theater}-{suffix}", f"campaign join {side}")

    async def choose(self, season="summer"):
        """Start, and have nobody trump."""
        await self.do(f"{self.theaters[0]}-a", "campaign start")
        while (opened := await self.opened()).war.campaign.stage == "season":
            await self.do(opened.holder(opened.war.campaign.choosers[0]).name, f"campaign season {season}")

    async def open(self, *theaters, season="summer", turn=1, words=""):
        """With the companions on that turn."""
        await self.gather(*theaters, words=words)
        await self.choose(season)
        for theater in theaters:
            await self.advance(theater, turn * (theater != "iran"))
        return self

    async def advance(self, theater, turns=1):
        for _ in range(turns):
            await self.do(f"{theater}-a", "campaign ready")
            answer = await self.do(f"{theater}-n", "campaign ready")
        return answer if turns else None

    async def opened(self):
        return await campaign_of(self.table.bot.referee._services, self.campaign)

    async def state(self):
        return (await self.opened()).war.campaign

    async def force(self, id):
        return (await self.state()).forces[id]

    async def where(self, id):
        force = await self.force(id)
        return force.theater, force.due

    async def granted(self, user, text):
        """Ask, and have the leader approve."""
        asked = await self.do(user, f"campaign {text}")
        for message in asked["messages"]:
            for button in message["buttons"]:
                if button["label"].startswith("Approve"):
                    return await self.do(message["to"].removeprefix("@"), button["command"], channel=None)
        return asked

    async def arrange(self, change):
        """Change Iran's position behind the bot's back."""
        services = self.table.bot.referee._services
        match = await open_match(services, self.code)
        change(match.game)
        match.saved.state = save_state(match.game.state)
        async with services.database.writing() as db:
            await games.save(db, match.saved, 0)

    async def idle(self, turn, decision="movement", side="allied"):
        await self.do(*await last_order(self.table.bot.referee._services, self.code, turn, decision, side))
        return await self.game()


async def last_order(services, code, turn, decision="movement", side="allied"):
    """In Iran, do nothing until one more order will give that side that decision in that turn.

    Those before it go straight to the saved game, which is far quicker than typing them.
    """
    match = await open_match(services, code)
    game = match.game
    while True:
        state, ledger, mover = game.state, game.ledger, game.waiting[0]
        game.play(mover, order := passive_order(game.view(mover)))
        assert game.turn <= turn
        if game.turn == turn and any((each.tag, each.side) == (decision, side) for each in game.decisions):
            break
    match.saved.state, match.saved.ledger = save_state(state), save_ledger(ledger)
    match.details.waiting = (mover,)
    for each in game.scenario.sides:
        delegation(match, each).doctrine = save_doctrine(Doctrine("off"))
    async with services.database.writing() as db:
        await games.save(db, match.saved, 0)
    return f"iran-{SUFFIXES[mover]}", write(order)
