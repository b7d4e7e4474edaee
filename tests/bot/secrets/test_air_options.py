"""The air options in chat: the markers' secrets, and that all of it can be told, asked for and drawn."""

from random import Random

import pytest

import render
from bot.text import narrate, prompt
from bot.text.labels import choice_label
from engine.core.choices import next_choices
from engine.core.features import declared
from engine.core.option import Option
from engine.players.doctrine import PRESETS
from engine.players.simple import passive_order, random_order
from tests.bot.twins import Twins, undrawn
from tests.engine.options.air.patrols import AIR, AIR_PHASE, ON, assigned
from tests.positions import advanced

LOOKS = ("units air", "log events 1-999", "plan", "map air", "as non-allied log", "odds pair F-22/1 with F-14/1")


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


def owed(tag):
    return lambda game: game.decisions[0].tag == tag


@pytest.mark.usefixtures("no_faults")
@pytest.mark.rule("SS4 4.5.3.2.1")
async def test_what_is_in_a_marker_shows_in_nothing_until_it_is_opened(tmp_path, monkeypatch):
    monkeypatch.setitem(PRESETS, "default", PRESETS["off"])
    async with Twins(tmp_path, "bob", "patrols") as twins:
        with undrawn():
            for room in twins.rooms:
                await twins.enter_async_context(room)
                await room.begin(f"tactical-surprise {ON[0]}")
            await twins.play(owed("commitment"), passive_order)
            await twins.choose(
                ["assign F-14/1 F-14/2 MiG-29/1", "assign MiG-29/2", "done"],
                ["assign F-4/1", "undo", "assign F-7/1", "assign F-5/1", "assign F-14/1 to 1", "done"],
            )
            await twins.pry([*LOOKS, "assign F-14/1"], ["assign "], ["map"])
            for user, text in (("ann", "commit F-22/1"), ("ann", "patrol 1 at 2710"), ("bob", "patrol 1 at 2706")):
                assert (await twins.say(user, text))["ok"]
            assert (await twins.say("bob", "patrol 2 at omz1"))["ok"]
            await twins.pry([*LOOKS, "odds sweep 1 against 1", "sweep 1 against 1 with F-14/1"], ["sweep "], ["map"])
            opened = [(await room.do("ann", "done")).text("#table") for room in twins.rooms]
    assert ["DCA 2 at OMZ1 is opened: MiG-29/2" in text for text in opened] == [True, False]


def test_the_pictures_show_a_marker_to_all_and_its_fighters_to_its_owner():
    game = assigned(["F-22/1"], ["F-14/2"])
    game.play("non-allied", "patrol 1 at 2706")
    words = {side: render.look(game.view(side), "air")[0].alt for side in ("allied", "non-allied")}
    assert f"non-Allied DCA 1: {game.name('2706')}, secret" in words["allied"]
    assert f"non-Allied DCA 1: {game.name('2706')}; Secret F-14/2" in words["non-allied"]
    assert "non-Allied DCA 1" in render.look(game.view(), "2706")[0].alt


@pytest.mark.parametrize("numbers", [("4.5.1.1", "4.5.2"), ("4.5.1.2", "4.5.2"), ("4.5.3.1",), ("4.5.3.2",)])
def test_a_random_air_war_can_be_told_prompted_and_labelled(numbers):
    air = declared(Option, "engine.options.air")
    options = [each.id for each in air if not each.excludes or each.id.removeprefix("ss4-") in numbers]
    game = advanced(
        air=[*AIR, "F-15E/1", "F-16CJ/1", "Su-24/1"],
        place={"SAG1": "gulf-sea", "HQ-MoM": "2704"},
        tracks={("drones", "allied"): 4},
        at=("electronic-detection", *AIR_PHASE, "missile-strikes", "air-strikes"),
        options=options,
    ).game
    rng = Random(str(numbers))
    while game.waiting:
        view = game.view(game.waiting[0])
        events = [notice.event for notice in game.play(view.side, random_order(view, rng)).notices]
        labels = " ".join(choice_label(view, choice) for choice in next_choices(view))
        for text in (plain(narrate(view.components, events)), plain(prompt(view)), labels):
            assert not any(slip in text for slip in ("None", "{", "()", " .", "..")), text
    assert game.audit() == []
