"""Through the real discord.py and slack-bolt clients, against the stand-ins."""

import re

from tests.bot.commands.campaign.playing import SUFFIXES, campaign_of, last_order
from tests.bot.hosts import serving
from tests.standins import DiscordStandIn, SlackStandIn

THEATERS = ("iran", "korea", "taiwan", "poland")


async def test_eight_players_fight_four_theaters_on_two_platforms_for_three_turns(tmp_path, outlines, no_faults):
    async with DiscordStandIn() as discord, SlackStandIn() as slack:
        chats = dict(zip(THEATERS, (discord, slack, discord, slack), strict=True))

        def chat(user):
            return chats[user.partition("-")[0]]

        async def say(user, text):
            answer = await chat(user).type(user, text, channel=user.partition("-")[0])
            await bot.outbox.drain()
            return answer.text

        async def press(user, label):
            await chat(user).press(user, chat(user).inbox(user), label)
            await bot.outbox.drain()

        async def end_turn(*theaters):
            for theater in theaters:
                await say(f"{theater}-a", "campaign ready")
                await press(f"{theater}-n", -1)

        async def iran_to(turn, decision="movement"):
            code = (await opened()).record.iran
            await say(*await last_order(bot.referee._services, code, turn, decision))

        async def opened():
            return await campaign_of(bot.referee._services, code)

        async with serving(tmp_path, discord, slack) as bot:
            code = re.search(r"campaign (\w+)", await say("iran-a", "campaign new iran extended korea taiwan poland"))[
                1
            ]
            for theater in THEATERS[1:]:
                await say(
                    f"{theater}-a", re.search(r"link \w+-\w+-\w+", await say("iran-a", f"campaign link {theater}"))[0]
                )
            for user, side in ((f"{at}-{suffix}", side) for at in THEATERS for side, suffix in SUFFIXES.items()):
                await say(user, f"join {side}")
            await say("poland-a", "start")
            for user, label in (("taiwan-n", "Summer"), ("iran-n", "Keep summer"), ("poland-n", "Trump: winter")):
                await press(user, label)
            await say("poland-n", "add 108/7Gds")
            await say("korea-a", "add 1 F-22")
            await say("iran-n", "campaign intervene RU 3")
            await press("poland-n", "Approve")
            await end_turn(*THEATERS)
            await iran_to(1)
            await say("poland-n", "transfer 108/7Gds to iran")
            await say("iran-a", "campaign transfer B-52/1 to korea")
            await say("korea-a", "transfer F-22 to iran")
            await end_turn("korea", "taiwan", "poland")
        async with serving(tmp_path, discord, slack) as bot:
            await press("iran-a", "Approve")
            await iran_to(1, "air-rebasing")
            await say("taiwan-n", "intervene PRC 2 in korea vp 8; send 5 PRC ballistic to korea")
            for turn in (2, 3):
                await iran_to(turn)
                await end_turn("korea", "taiwan", "poland")
            # This turn has a storm, in which the Allies, whose forces are afloat, have no move to be asked for.
            await iran_to(4, "air-strikes")
            end = await opened()
    fronts, game = end.war.fronts, end.iran.game
    assert ([front.turn for front in fronts.values()], fronts["poland"].score["allied"]) == ([4] * 4, 10)
    arrived = {id: (force.theater, force.due) for id, force in end.war.forces.items() if force.origin}
    assert arrived == {"108/7Gds": ("iran", None), "F-22/3": ("iran", None), "B-52/1": ("korea", None)}
    assert game.units["108/7Gds"].in_play
    assert "Arrived in Korea on turn 2: B-52/1 and 5 PRC Ballistic Missile Points" in slack.channel("korea").text
    for posts in (discord.channel("iran"), slack.channel("poland")):
        assert posts.text.count("From Poland to Iran, arriving on turn 3: 108/7Gds") == 1
    assert "Request" not in "".join(
        chats[at].channel(at).text + chats[at].private(f"{at}-a").text * (at != "iran") for at in THEATERS
    )
