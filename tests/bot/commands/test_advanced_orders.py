"""The Advanced Game's orders as players give them: typed, by buttons and by plan."""

import pytest

from bot.adapters.table.table import Said
from bot.messages import LONGEST_BUTTON_COMMAND, MOST_BUTTONS, MOST_MENU_CHOICES
from engine.advanced.air.forces import planes
from engine.advanced.state import Nuclear
from engine.core.dice import Dice
from engine.core.state import Run
from engine.series.sequence import Phase
from tests.bot.room import set_up
from tests.positions import advanced

AIR = dict.fromkeys(("F-15E/1", "F-15E/2", "F-15E/3", "F-15E/4", "F-16/1", "F-15C/1", "F-15C/2", "B-52/1", "F-4/1"), "")
UNITS = {"SAG1": "oman-sea", "173": "2409", "AH-64/82": "2310", "8Najaf": "2410", "HQ-MoM": "2705"}
WAIT = Run("basic-movement", "non-allied")
MISSILES = (Run("missile-strikes", "allied"), Run("missile-impacts"))
AIR_STRIKES = (Run("air-strikes", "allied"), Run("weasel-missions"), Run("strike-missions", "allied"))
PHASE = (*MISSILES, *AIR_STRIKES)


@pytest.fixture(autouse=True)
def misses(monkeypatch):
    monkeypatch.setattr(Dice, "draw", lambda dice, stream, number, faces: faces - 1)


async def begin(room, *steps, released=False):
    game = advanced(at=None, air=AIR | {"F-22/1": "superiority"}, place=UNITS, control={"2310": "allied"})
    game.put(Nuclear(released=released))
    game.act(lambda: game.push(*steps, WAIT))
    await set_up(room, game, "tactical-surprise")


async def tap(room, *labels):
    """From the last answer on. Each must be within what both platforms can show."""
    answer = room.heard[-1]
    for label in labels:
        for message in answer.to("@ann"):
            assert len(message["buttons"]) <= MOST_BUTTONS + MOST_MENU_CHOICES
            assert all(
                len(b["label"]) <= 75 and len(b["command"]) <= LONGEST_BUTTON_COMMAND for b in message["buttons"]
            )
        assert any(button["label"].startswith(label) for button in answer.buttons("@ann")), answer.buttons("@ann")
        answer = await room.do("ann", answer.command(label, "@ann"))
    return answer


async def flown(room):
    return sorted(id for id, plane in planes(await room.game()).items() if plane.box == "flown")


async def test_a_strike_phase_by_buttons(room):
    await begin(room, *PHASE)
    await room.do("ann", "order")
    assert "cruise on iran-sams" in (await tap(room, "Cruise", "Iranian SAMs", "Cruise on Iranian SAMs")).text("@ann")
    await tap(room, "End missile strikes", "Airstrike", "Bandar Abbas airbase (2706)", "F-15E/1 (4-3-5, UAE)")
    struck = await tap(room, "Add to the air units", "F-15E/2", "+ Escort F-22/1", "Airstrike on Bandar Abbas airbase")
    assert "airstrike on 2706-airbase with F-15E/1 F-15E/2 escort F-22/1" in struck.text("@ann")
    await tap(room, "Airstrike", "Iranian AAA", "2 × F-15E", "Airstrike on")
    await tap(room, "Bombard", "8 Najaf", "Bombard 8 Najaf", "End")
    assert {"F-15E/1", "F-15E/2", "F-15E/3", "F-15E/4"} <= set(await flown(room))
    assert room.heard[-1]["waiting"] == ["bob"]


async def test_a_strike_phase_by_plan_and_then_again(room):
    await begin(room, WAIT, *PHASE, WAIT, Phase("Weather"), *PHASE)
    await room.refuse("illegal", "ann", "plan repeat")
    text = "plan cruise fordow; 2 F-15E on 2706 airbase; if sams <= 5: B-52 on natanz; done; submit"
    assert (await room.do("ann", text)).readers == {"@ann"}
    passed = await room.do("bob", "done")
    assert (passed["waiting"], await flown(room)) == (["bob"], ["F-15E/1", "F-15E/2"])
    assert "natanz" not in (passed.text("@bob") + passed.text("#table")).lower()
    await room.do("ann", "plan")
    assert "airstrike on 2706-airbase with 2 F-15E" in (await tap(room, "Repeat the last plan")).text()
    await tap(room, "Submit")
    await room.do("bob", "done")
    assert await flown(room) == ["F-15E/1", "F-15E/2", "F-15E/3", "F-15E/4"]


async def test_buttons_plan_the_commitment_and_a_strike(room):
    await begin(room)
    await room.do("ann", "plan")
    await tap(room, "Fighter commitment", "Commit…", "2 × F-15C", "Commit F-15C")
    await tap(room, "Special operations", "Raid", "Iranian SAMs", "+ By Israel", "Raid Iranian SAMs")
    text = (await tap(room, "Air strikes", "Airstrike", "Iranian SAMs", "F-16/1", "Airstrike on")).text()
    assert all(line in text for line in ("commit F-15C/1 F-15C/2", "raid iran-sams by is", "iran-sams with F-16/1"))
    assert "As things stand" not in text


async def test_a_strike_needs_no_verb_and_has_odds(room):
    await begin(room, *AIR_STRIKES)
    assert "%" in (await room.do("ann", "odds 2 f15e on sams")).text()
    assert "At most 2" in (await room.refuse("illegal", "ann", "4 F-15E on 2606 airbase, escort 1 F-22")).text()
    await room.refuse("forbidden", "bob", "F-4 on al dhafra")
    await room.do("ann", "2 F-15E on 2606 airbase; strike sams with f16; interdict 2208 with f15e; done")
    assert await flown(room) == ["F-15E/1", "F-15E/2", "F-15E/3", "F-16/1"]


async def test_autocomplete_offers_targets_and_air_units_in_orders_and_plans(room):
    await begin(room, *AIR_STRIKES)

    async def offered(text, user="ann"):
        return [button.command for button in await room.table.complete(Said(user=user, text=text))]

    assert "strike on natanz-nuclear" in await offered("strike nat")
    assert await offered("strike sams with 2 ") == ["strike sams with 2 F-15E"]
    assert "2 F-15E on iran-sams" in await offered("2 F-15E on sa")
    assert "plan raid iran-sams" in await offered("plan raid sam")
    assert await offered("strike nat", "bob") == []


@pytest.mark.rule("GSR 14.3.8")
async def test_a_nuclear_attack_says_what_is_at_stake_before_it_is_confirmed(room):
    await begin(room, Run("nuclear-strikes", "allied"), released=True)
    assert "on a city" in (await room.refuse("illegal", "ann", "nuke 2507 port")).text()
    await room.do("ann", "order")
    assert "gives the enemy 10 victory points" in (await tap(room, "Bandar Abbas airbase")).text()
    asked = await room.refuse("malformed", "ann", "nuke natanz")
    assert all(told in asked.text() for told in ("1 of your 10 Nuclear Weapons Points", "10 victory points"))
    await tap(room, "Nuke Natanz")
    assert (await room.game()).track("nuclear-weapons", "allied") == 9


async def test_air_units_are_any_teammates_on_a_side_that_is_split(room):
    await begin(room, *AIR_STRIKES)
    await room.do("cy", "seat join allied")
    await room.do("ann", "agree")
    await room.do("ann", "seat assign US to cy")
    await room.refuse("forbidden", "ann", "strike suza with AH-64/82")
    await room.do("ann", "hint; F-16 on sams")
    await room.do("cy", "plan 2 F-15E on natanz; done; submit")
    assert await flown(room) == ["F-15E/1", "F-15E/2", "F-16/1"]
