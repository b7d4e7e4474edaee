from itertools import pairwise

import pytest

from bot.messages import Code
from bot.text import narrate, prompt, status, unit_list
from engine.advanced.damage.events import Damaged
from engine.core.choices import CAUTIONS, check
from engine.notation import parse
from tests.positions import advanced

STRIKERS = {"F-15E/1": "", "F-15E/2": "", "F-22/1": "superiority", "F-14/1": "superiority"}


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


def told(game, events, brief=True):
    return plain(narrate(game.components, events, brief))


def test_a_mission_is_one_line_and_the_full_story_has_every_roll():
    game = advanced(air=STRIKERS, at="air-strikes").rolls(9, 9, 9, 5, 9)
    events = game.strike("allied", "airstrike on 2507-port with F-15E/1 F-15E/2 escort F-22/1 close")
    assert told(game, events).splitlines() == [
        "Air defense: 2 F-15E unseen.",
        "Allied strike on Bandar Abbas port (2507) by 2 F-15E: 1 of 2 hit; now Strike 2.",
    ]
    assert "Roll" not in told(game, events)
    full = told(game, events, brief=False)
    rolls = [event.roll.number for event in events if getattr(event, "roll", None)]
    assert len(rolls) >= 4
    assert all(f"Roll #{number}:" in full for number in rolls)


def test_each_missile_has_a_line_of_its_own():
    game = advanced(at="missile-strikes", side="non-allied").rolls(9, 9)
    events = game.strike("non-allied", *["ballistic on dhafra-airbase"] * 2)
    assert told(game, events).splitlines() == ["Non-Allied ballistic missile at Al Dhafra airbase: a miss."] * 2


def test_the_air_battle_is_a_tally():
    game = advanced(air={"F-22/1": "superiority", "F-7/1": "superiority"}, at="air-combat", rolls=[0] * 6)
    game.skip_until(lambda game: not game.decisions)
    lines = told(game, [notice.event for notice in game.notices]).splitlines()
    assert lines[0] == "Air battle, long range, 1 fight. Allied: unharmed. Non-Allied: F-7/1 eliminated."
    assert not any("Roll" in line for line in lines)


def test_electronic_detection_is_one_line():
    game = advanced(missiles={"2105": True, "2106": False, "2108": True}, at="electronic-detection").rolls(0, 0, 9)
    assert told(game, game.play("allied", "listen 2105-ssm 2106-ssm 2108-ssm")) == (
        "Electronic detection, 3 attempts: real Naval SSM at 2105; dummy Naval SSM at 2106; "
        "a real one can be struck only once it is also detected."
    )


def test_markers_fall_in_one_line():
    falls = [Damaged(id, "", level, "", "SR 27.0") for id, level in (("173", 0), ("2507-port", 1), ("1/82", 0))]
    assert told(advanced(at=None), falls) == (
        "Strike markers fall: gone from 173 Abn and 1/82 Abn; Strike 1 now on Bandar Abbas port (2507)."
    )


def test_a_raid_is_one_line_with_the_fate_of_the_raiders():
    game = advanced(at="special-operations").rolls(9, 0)
    events = game.play("allied", "raid iran-sams by us", "done")
    assert told(game, events) == "US special forces raid on Iranian SAMs: it fails; they get away."


@pytest.mark.parametrize("side", ["allied", "non-allied"])
@pytest.mark.parametrize(
    "step", ["intervention", "commit-fighters", "special-operations", "missile-strikes", "air-strikes", "supply"]
)
def test_the_example_in_a_prompt_would_work(step, side):
    place = {"SAG1": "oman-sea", "173": "2805", "8Najaf": "2507"}
    game = advanced(place=place, air=["F-15E/1", "F-22/1", "F-4/1", "F-14/1"], at=step, side=side)
    if not game.view(side).decision:
        game.play(game.waiting[0], "done")
    view = game.view(side)
    spans = prompt(view)
    (example,) = (b.text for a, b in pairwise(spans) if str(a).endswith("For example: "))
    check(view, parse(view, example))


def test_a_battle_is_told_and_prompted_with_air_units():
    place = {"173": "2310", "HQ-82": "2310", "44QBH": "2410"}
    game = advanced(place=place, air=["A-10/1", "F-4/1"], at="basic-combat")
    assert Code("cas A-10/1") in prompt(game.view("allied"))
    story = told(game, game.play("allied", "attack 2410 with 173 air 1 support HQ-82"))
    assert "173 Abn; A-10/1 overhead; 82 Abn HQ in support" in story
    defense = prompt(game.view("non-allied"))
    assert Code("cas F-4/1") in defense
    assert "Air Point" not in story + plain(defense)


def test_units_and_status_show_air_units_markers_and_damage():
    view = advanced(
        place={"173": "2310", "HQ-82": "2310"},
        air={"F-16/1": "uae", "F-22/1": "flown uae", "F-16/2": "diego-garcia", "F-4/1": "eliminated"},
        strikes={"173": 1, "2706-airbase": 2},
        marks={"173": ["unsupplied", "isolated"]},
        detected=["HQ-82"],
    ).view("allied")
    air = plain(unit_list(view, "air"))
    assert "UAE:\n  Ready: F-16/1 (4-3-3)\n  Flown: F-22/1 (6-3-3)" in air
    assert "unable to fly: F-16/2" in air
    assert "Eliminated: F-4/1" in air
    assert "F-16/1" in plain(unit_list(view, "uae"))
    assert "F-16/2" not in plain(unit_list(view, "uae"))
    assert "Based at UAE, and in the Flown Box" in plain(unit_list(view, "F-22/1"))
    units = plain(unit_list(view))
    assert "isolated, Strike 1, out of supply" in units
    assert "(2 left this turn), 2 steps, detected" in units
    assert "Bandar Abbas airbase (2706): Strike 2" in units
    assert "iran-sams" in plain(unit_list(view, "targets"))
    assert "Allied: 2 ready, 1 flown. Detection" in plain(status(view))
    assert "Out of supply: 173.\nIsolated: 173." in plain(status(view))


def test_the_supply_warning_names_those_who_leave_their_source(position):
    view = advanced(place={"173": "uae", "1/82": "uae"}).view("allied")
    assert CAUTIONS(view, parse(view, "drop 173 on 2805"))[0].text.startswith("That leaves 173 Abn out of supply.")
    assert CAUTIONS(view, parse(view, "airlift 173 to diego-garcia")) == ()
    standard = position(place={"173": "uae"}).view("allied")
    assert CAUTIONS(standard, parse(standard, "drop 173 on 2409")) == ()
