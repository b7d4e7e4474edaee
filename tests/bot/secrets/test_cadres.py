"""Twin games whose cadres have drawn different strengths look the same to everyone else."""

import re

import pytest

from engine.core.game import Game
from engine.insurgency.state import Cadres, CadreTurned
from engine.notation import write
from engine.players.simple import passive_order
from tests.bot.twins import Twins, received, undrawn

pytestmark = pytest.mark.usefixtures("no_faults")

USERS = {"coin": "ann", "insurgent": "bob"}
TRIES = ("units DAC1", "units 0308", "odds attack 0308 with 1/10", "odds recon DAC1", "odds raid DAC1", "expose DAC1")


@pytest.mark.rule("SS4 6.4", "SS4 6.6")
@pytest.mark.parametrize("manual", [False, True], ids=["house rules", "by hand"])
async def test_the_strength_of_a_face_down_cadre_shows_in_nothing(tmp_path, monkeypatch, manual):
    async with Twins(tmp_path, "bob", "cadres") as twins:
        with undrawn():
            answers = []
            for room, draw in zip(twins.rooms, (lambda *_: 0, lambda game, side, faces: faces - 1), strict=True):
                await twins.enter_async_context(room)
                opened = await room.do("ann", "new persian-recursion; join coin")
                room.code = re.search(r"Game (\w+):", opened.text())[1]
                await room.do("bob", "join insurgent")
                if manual:
                    await room.do("bob", (await room.do("ann", "option add ss4-6.0")).command("Agree"))
                started = await room.do("ann", "start")
                assert ("Manual operations" if manual else "House rules") in started.text("#table")
                await room.do("ann", "auto")
                with monkeypatch.context() as patch:
                    patch.setattr(Game, "draw_secretly", draw)
                    answers.append(received([await room.do("bob", "auto")], "bob"))
            assert answers[0] == answers[1] != []
            assert [(await room.game()).get(Cadres).strengths["DAC1"] for room in twins.rooms] == [1, 3]
            while (game := await twins.rooms[0].game()).decisions[0].tag != "manhunt":
                side = game.waiting[0]
                order = passive_order(game.view(side))
                assert not any(isinstance(each.event, CadreTurned) for each in game.play(side, order).notices)
                assert (await twins.say(USERS[side], write(order)))["ok"]
            await twins.pry(TRIES, ["recon ", "attack "], ["map"])
            own, other = [(await twins.say(user, "status")).text(f"@{user}") for user in ("bob", "ann")]
        if not manual:
            await twins.say("ann", "map 0308")
    assert "DAC1 at 0308 (1)" in own
    assert "DAC1 at 0308," in other
