import re

import pytest

from scenarios.explanations import library
from scenarios.explanations.former_numbers import SUBJECTS


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("5.5.3", ["GSR 5.5.3", "A printed rule", "Ruling: Iran starts with 20"]),
        ("SR 8.2.1", ["Zones of control", "Stacking points that make a zone of control: 2"]),
        ("2.6", ["GSR 2.6 Qeshm", "also SR 2.6"]),
        ("8.2.1", ["GSR 8.2.1", "also SR 8.2.1"]),
        ("SR 19.0", ["SR 19.0 Supply"]),
        ("BR 2.1", ["now an SR rule", "rule ground movement"]),
        ("br-9.9", ["now an SR rule", "rule stacking"]),
        ("gsr-16.8", ["Chemical weapons", "5 victory points"]),
        ("ZOCs", ["ZOC stands for zone of control", "SR 8.2.1"]),
        ("retreat across river", ["SR 9.8.1", "river with no bridge"]),
        ("GSR 5.2", ["GSR 5.2.1", "GSR 5.2.2"]),
        ("173", ["173 Abn", "Printed", "attack: 3", "Model-estimated", "reduced attack: 2"]),
        ("44 QBH", ["Model-estimated", "Efficiency: 4"]),
        ("2310", ["Derived", "terrain: rough", "road toward 2209"]),
        ("F-15E", ["F-15E/1", "F-15E/2", "Transcribed", "air combat", "pilot skill"]),
        ("f14", ["F-14/1", "Model-estimated"]),
        ("A-10/1", ["support: 4", "pilot skill: -2", "range: medium"]),
        ("HQ-82", ["82 Abn HQ", "Transcribed", "type: parachute HQ;", "support: 5; range: 5"]),
        ("al dhafra", ["Al Dhafra airbase", "Model-estimated", "box: UAE"]),
        ("bushehr", ["Bushehr airbase", "Bushehr nuclear facility"]),
        ("MSUs", ["MSU stands for mobile supply unit", "SR 19."]),
        ("17.9", ["Taiwan", "Ruling: The scenario of this name is Tactical Surprise"]),
        ("suza", ["Suza (2410)"]),
    ],
)
async def test_it_answers_without_a_game(room, question, expected):
    text = (await room.do("ann", f"rule {question}")).text("@ann")
    assert [words for words in expected if words not in text] == []


@pytest.mark.parametrize("number", SUBJECTS)
async def test_the_search_for_a_former_number_finds_a_rule(room, number):
    (button,) = (await room.do("ann", f"rule BR {number}")).buttons()
    assert re.search(r"SR \d", (await room.do("ann", button["command"])).text())


async def test_every_button_leads_to_an_answer_and_every_rule_has_one(room):
    seen, waiting = set(), ["rule", *(f"rule {number}" for number in library().rules)]
    while waiting:
        if (command := waiting.pop()) not in seen:
            seen.add(command)
            answer = await room.do("ann", command)
            assert "{" not in answer.text()
            waiting += (button["command"] for button in answer.buttons())
    assert "rule topic abbreviations" in seen
    assert sum(command.startswith("rule topic ") for command in seen) == len(library().areas)


@pytest.mark.parametrize("question", ["8.5.66", "9999", "xyzzy", "@qqq ```", "1" * 150])
async def test_what_it_does_not_know_it_says(room, question):
    answer = await room.say("ann", f"rule {question}")
    assert answer["error"] == "malformed"
    assert answer.readers == {"@ann"}


async def test_a_games_pack_shows_in_that_game_alone(room, tmp_path, unrehearsed):
    pack = tmp_path / "constants.csv"
    pack.write_text("name,value\nstacking,5\n")
    await room.do("ann", "new qeshm; join allied")
    await room.do("ann", "pack", files=[str(pack)])
    if buttons := [b for b in room.heard[-1].buttons("@ann") if "game" in b["label"].lower()]:
        await room.do("ann", buttons[0]["command"])
    here = (await room.do("ann", "rule stacking")).text()
    assert "A hex holds 5 stacking points" in here
    assert "From a pack" in here
    assert "A hex holds 4 stacking points" in (await room.do("ann", "rule stacking", channel="other")).text()
