"""A whole game on a phone, through the real clients. Nothing is typed after the first `/nw help`."""

import pytest

from bot.app import Bot
from engine.core.dice import Dice
from tests.standins import DiscordStandIn, SlackStandIn

AIDS = ("Hint", "Undo", "Map", "Plan", "Doctrine", "Log", "Start over", "Change it")
ENDINGS = ("Default set-up", "End ", "Place the rest")


class Phones:
    def __init__(self, chat, bot):
        self.chat, self.bot = chat, bot

    async def tap(self, user, posts, begins):
        """The first button or choice whose label begins so."""
        for press, labels in ((self.chat.press, posts.buttons), (self.chat.pick, posts.choices)):
            if label := next((label for label in labels if label.startswith(begins)), None):
                answer = await press(user, posts, label)
                await self.bot.outbox.drain()
                return answer
        raise AssertionError(f"No '{begins}' among {posts.buttons} and {posts.choices}")

    async def build(self, user, *labels):
        answer = self.chat.private(user)
        for label in labels:
            answer = await self.tap(user, answer, label)
        return answer

    async def finish(self):
        """Each declines what it can, and otherwise takes the first thing offered."""
        for _ in range(150):
            if "Seed: " in self.chat.channel().text:
                return
            user = self.chat.channel().pings[-1]
            prompt = self.chat.private(user)
            offered = [label for label in prompt.buttons if label not in AIDS]
            await self.tap(user, prompt, next((label for label in offered if label.startswith(ENDINGS)), offered[0]))
        raise AssertionError("The game did not end")


@pytest.mark.parametrize("platform", [DiscordStandIn, SlackStandIn], ids=["discord", "slack"])
async def test_qeshm_by_buttons_and_selects_alone(platform, tmp_path, sketches, no_faults, monkeypatch):
    monkeypatch.setattr(Dice, "draw", lambda dice, stream, number, faces: faces // 2)
    async with platform() as chat:
        bot = await Bot.open(tmp_path / "games.db", "test")
        adapter = await chat.connect(bot.referee)
        bot.outbox.add(adapter)
        bot.outbox.start()
        phones = Phones(chat, bot)
        try:
            await phones.tap("ann", await chat.type("ann", "help"), "Qeshm")
            for user, label in (("ann", "Join as Allied"), ("bob", "Join as Non-Allied"), ("ann", "Start")):
                await phones.tap(user, chat.channel(), label)
            await phones.build("bob", "Default set-up")
            await phones.build("ann", "UAE", "With 6", "Odds", "Strike")

            posts, letters = len(chat.channel()), len(chat.inbox("bob"))
            places = await phones.build("ann", "Drop", "173")
            assert "drop 173" in chat.private("ann").files[-1].alt
            assert places.choices
            await phones.build("ann", "2409", "Drop 173")
            # A second brigade that can still attack keeps the segment open after the first battle.
            await phones.build("ann", "Drop", "1/82", "2311", "Drop 1/82")
            await phones.build("ann", "Sail", "All 4", "Persian Gulf At Sea", "Sail")
            await phones.build("ann", "End segment", "Suza", "173", "Odds", "Attack")
            assert (len(chat.channel()), len(chat.inbox("bob"))) == (posts, letters)

            while chat.channel().pings[-1] == "ann":
                await phones.build("ann", ("End segment", "Advance all"))
            run, briefing = chat.channel().since(posts), chat.inbox("bob").since(letters)
            await phones.build("bob", "Move", "2509", "Move")
            await phones.finish()
        finally:
            await adapter.close()
            await bot.close()
    assert all(told in run[0].text for told in ("173 Abn dropped", "Contested sea movement", "Attack on Suza"))
    assert "Your doctrine gave “defend" in briefing.text
    assert briefing.files
    assert "1/23 Cdo moved" in chat.channel().text
    assert "replay of" in chat.channel().files[-1].alt
