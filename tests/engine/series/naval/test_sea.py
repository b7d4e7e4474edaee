"""Sea control, ships, sea transport and mines."""

import pytest

from engine.series import events
from engine.series.decisions import Losses
from engine.series.events import Moved, SeaControlRolled, StepLost, VoyageRolled
from engine.series.naval.control import sea_control
from engine.series.naval.mines import mines
from tests.engine.situations import IRAN, amounts, moving, stack
from tests.scenarios.packs.packing import unchecked

BOXES = ("oman-sea", "gulf-sea", "oman-inshore", "gulf-inshore")
OURS = dict.fromkeys(BOXES, "allied")
NO_BOATS = {"persian-gulf": 0}
NO_SUBMARINES = {("submarine-threat", IRAN): 0}


def sailing(place, sea=OURS, **more):
    return moving(place, sea=sea, patrol_boats=NO_BOATS, **more)


@pytest.mark.rule("BR 4.1", "BR 4.3", "GSR 6.2.7")
def test_ships_go_any_distance_through_friendly_boxes():
    game = sailing({"SAG1": "diego-garcia"})
    game.play("allied", "sail SAG1 to gulf-inshore")
    assert game.last(Moved).path == ("diego-garcia", "indian-ocean", "oman-sea", "gulf-sea", "gulf-inshore")
    assert game.events(VoyageRolled) == []


@pytest.mark.rule("BR 4.1")
@pytest.mark.parametrize(("box", "gulfs"), [("oman", 0), ("uae", 1), ("qatar", 1), ("saudi-arabia", 1)])
def test_only_omans_port_is_outside_the_strait(box, gulfs):
    game = sailing({"173": "diego-garcia"}, boxes=[box])
    game.play("allied", f"ship 173 to {box}")
    assert game.last(Moved).path.count("gulf-sea") == gulfs


@pytest.mark.rule("BR 4.2")
@pytest.mark.parametrize(("roll", "holder"), [(2, IRAN), (3, "contested"), (5, "contested"), (6, "allied")])
def test_the_sea_control_roll(position, roll, holder):
    game = position(at="sea-control", tracks=NO_SUBMARINES, patrol_boats=NO_BOATS, rolls=[roll] * 4)
    assert [(event.box, event.control) for event in game.events(SeaControlRolled)] == [(box, holder) for box in BOXES]


@pytest.mark.rule("BR 4.2")
def test_an_inshore_box_is_no_better_than_its_at_sea_box(position):
    game = position(at="sea-control", tracks=NO_SUBMARINES, rolls=[3, 0, 9, 9])
    assert [sea_control(game, box) for box in BOXES] == ["contested", IRAN, "contested", IRAN]


@pytest.mark.rule("BR 4.2")
def test_ships_count_for_both_boxes_of_their_gulf_and_islands_out_of_play_for_none(position):
    ships = {"CVN1": "oman-sea", "SAG1": "oman-inshore", "AMPH1": "2912", "CVN2": "indian-ocean"}
    game = position(place=ships, at="sea-control", patrol_boats=NO_BOATS, air_holder="allied", air_level="superiority")
    oman, gulf = [-2, 1, 1, 1, 2], [-2, 1]
    assert [amounts(event.roll.modifiers) for event in game.events(SeaControlRolled)] == [oman, gulf, oman, gulf]


@pytest.mark.rule("BR 4.2")
@pytest.mark.parametrize(("level", "roll", "threat"), [(0, 0, 2), (2, 2, 1), (2, 3, 2)])
def test_asw_wears_the_submarines_down_and_offsets_them(position, level, roll, threat):
    game = position(at=("hunt-submarines", "sea-control"), tracks={("asw", "allied"): level}, rolls=[roll])
    assert game.track("submarine-threat", IRAN) == threat
    assert sum(amounts(game.events(SeaControlRolled)[0].roll.modifiers)) == level - threat


@pytest.mark.rule("BR 4.3")
def test_ships_stop_in_a_box_that_is_not_friendly():
    game = sailing({"SAG1": "indian-ocean"}, sea={})
    assert game.refuse("allied", "sail SAG1 to gulf-sea").rule == "BR 4.3"


@pytest.mark.rule("BR 4.3")
@pytest.mark.parametrize(
    ("roll", "where", "lost"),
    [(5, "oman-sea", 0), (6, "indian-ocean", 0), (8, "indian-ocean", 0), (9, "indian-ocean", 1)],
)
def test_contested_sea_movement(roll, where, lost):
    game = sailing({"AMPH1": "indian-ocean", "1/7": "AMPH1"}, sea={"oman-inshore": "contested"}, rolls=[roll])
    game.play("allied", "sail AMPH1 to oman-sea")
    assert (game.where("AMPH1"), len(game.events(StepLost))) == (where, lost)
    assert "already moved" in game.refuse("allied", "sail AMPH1 to diego-garcia").reason


@pytest.mark.rule("BR 4.3")
def test_a_chosen_loss_says_why():
    game = sailing({"AMPH1": "indian-ocean", **stack("AMPH1", "1/7 2/7")}, sea={}, rolls=[9])
    game.play("allied", "sail AMPH1 to oman-sea")
    assert isinstance(game.decisions[0], Losses)
    game.play("allied", "lose 2/7")
    assert (game.last(StepLost).unit, game.last(StepLost).rule) == ("2/7", "BR 4.3")


@pytest.mark.rule("BR 4.3")
def test_a_stack_makes_one_roll_with_its_escorts():
    game = sailing(stack("oman-sea", "CVN1 SAG1 AMPH1"), sea={}, air_holder="allied", air_level="supremacy")
    game.play("allied", "sail CVN1 SAG1 AMPH1 to gulf-sea")
    assert [amounts(event.roll.modifiers) for event in game.events(VoyageRolled)] == [[-1, -1, -1, 1]]


@pytest.mark.rule("BR 4.3")
def test_a_pack_corrects_the_voyage_modifiers():
    data = unchecked({"constants.csv": "name,value\nvoyage-warship,2\nvoyage-inshore,3\nvoyage-supremacy,4"})
    air = {"air_holder": "allied", "air_level": "supremacy"}
    game = sailing({"SAG1": "oman-sea"}, sea={}, components=data, **air)
    game.play("allied", "sail SAG1 to gulf-sea")
    assert amounts(game.last(VoyageRolled).roll.modifiers) == [-4, -2, 3]


@pytest.mark.rule("BR 4.3")
@pytest.mark.parametrize(
    ("start", "inshore", "allowed"),
    [
        ("gulf-inshore", "allied", True),
        ("gulf-inshore", "contested", True),
        ("gulf-inshore", IRAN, False),
        ("gulf-sea", "allied", False),
        ("oman-inshore", "allied", False),
    ],
)
def test_sea_hexes_are_entered_from_an_inshore_box_that_the_enemy_does_not_hold(start, inshore, allowed):
    game = sailing({"SAG1": start}, sea={**OURS, "gulf-inshore": inshore})
    if allowed:
        game.play("allied", "sail SAG1 to 2411")
        assert game.where("SAG1") == "2411"
    else:
        assert game.refuse("allied", "sail SAG1 to 2411").rule == "BR 4.3"


@pytest.mark.rule("BR 4.3", "GSR 2.8")
def test_ships_enter_hexes_with_greyed_out_islands_but_no_other_land():
    game = sailing(stack("gulf-inshore", "SAG1 CVN1"))
    assert game.refuse("allied", "sail SAG1 to 2410").rule == "BR 4.3"
    assert game.refuse("allied", "sail SAG1 to uae").rule == "BR 4.3"
    game.play("allied", "sail SAG1 to 2709", "sail CVN1 to 2708")
    assert (game.where("SAG1"), game.where("CVN1")) == ("2709", "2708")
    assert moving({"173": "2608"}).refuse("allied", "move 173 to 2709").rule == "BR 2.1"


@pytest.mark.rule("BR 4.5", "GSR 6.2.5")
def test_sea_transport_lands_three_points_a_segment_at_a_port_or_beachhead():
    game = sailing(stack("uae", "173 1/82 3-LAR 1/7"), beachheads=["2410"], control={"2606": "allied"})
    assert game.refuse("allied", "ship 173 to 2408").rule == "BR 4.5"
    assert game.refuse("allied", "ship 173 to 2507").rule == "BR 4.5"
    game.play("allied", "ship 173 1/82 3-LAR to 2410")
    assert game.refuse("allied", "ship 1/7 to 2410").rule == "BR 4.5"
    game.play("allied", "ship 1/7 to 2606")
    assert (game.where("3-LAR"), game.where("1/7")) == ("2410", "2606")


@pytest.mark.rule("BR 4.5", "BR 4.3")
def test_sea_transport_rolls_through_contested_waters_and_lands_nothing_in_hostile_ones():
    contested = sailing({"173": "uae"}, sea={**OURS, "gulf-inshore": "contested"}, beachheads=["2410"], rolls=[9])
    contested.play("allied", "ship 173 to 2410")
    assert (contested.where("173"), contested.units["173"].reduced) == ("uae", True)
    assert sailing({"173": "uae"}, sea={}, beachheads=["2410"]).refuse("allied", "ship 173 to 2410").rule == "BR 4.3"


@pytest.mark.rule("BR 4.8")
def test_a_mine_contests_a_friendly_box_and_adds_its_density():
    game = sailing({"AMPH1": "gulf-sea"}, mines={"gulf-inshore": (2,)}, rolls=[5])
    game.play("allied", "sail AMPH1 to gulf-inshore")
    assert amounts(game.last(VoyageRolled).roll.modifiers) == [-1, 2]
    assert game.where("AMPH1") == "gulf-sea"


@pytest.mark.rule("BR 4.8")
@pytest.mark.parametrize(
    ("ships", "roll", "left"), [({}, 3, (1,)), ({}, 4, (2,)), ({"SAG1": "2411"}, 4, (1,)), ({"SAG1": "2411"}, 5, (2,))]
)
def test_clearing_lowers_a_marker_on_three_or_less(ships, roll, left):
    game = sailing(ships, mines={"2411": (2,)}, at="clear-mines", rolls=[roll])
    assert (mines(game, "2411"), len(game.events(events.Tested))) == (left, 1)
