"""Sea control at the start, patrol boats, submarines and the Strait's mines."""

from itertools import groupby

import pytest

from engine.iran.decisions import BoatSortie, SubmarineSortie
from engine.series import events
from engine.series.events import SeaControlRolled, VoyageRolled
from engine.series.naval.control import sea_control
from engine.series.naval.mines import mines
from tests.engine.series.naval.waters import DISPUTED, levels
from tests.engine.situations import IRAN, amounts, moving, stack

BOXES = ("oman-sea", "gulf-sea", "oman-inshore", "gulf-inshore")
OURS = dict.fromkeys(BOXES, "allied")
MINED = {"strait": (1, 1)}
# Boxes above 0, and what the marker is then worth.
TRACK = [(1, 1), (2, 1), (3, 2), (4, 2)]


def boats(roll):
    return [modifier.amount for modifier in roll.modifiers if modifier.rule == "GSR 5.5.2.1"]


def after_combat(position, place, **more):
    return position(place=place, at="basic-combat", **more)


@pytest.mark.rule("GSR 5.5.1", "GSR 6.2.7")
def test_who_holds_the_seas_at_the_start(opening):
    game = opening("persian-incursion")
    assert [sea_control(game, box) for box in (*BOXES, "indian-ocean")] == ["contested", IRAN, IRAN, IRAN, "allied"]


@pytest.mark.rule("GSR 5.5.1", "GSR 6.2.7")
def test_the_allies_keep_an_at_sea_box_but_not_an_inshore_box(position):
    game = position(place={"SAG-PRC": "gulf-inshore"}, at="sea-control", sea=OURS, rolls=[0])
    assert [sea_control(game, box) for box in (*BOXES, "indian-ocean")] == [
        "allied",
        "allied",
        "allied",
        IRAN,
        "allied",
    ]


@pytest.mark.rule("GSR 5.5.2", "GSR 5.5.2.1")
@pytest.mark.parametrize(("boxes", "worth"), TRACK)
def test_patrol_boats_dispute_only_their_own_inshore_box(position, boxes, worth):
    sea = DISPUTED | {"oman-sea": IRAN, "gulf-sea": IRAN}
    game = position(at="sea-control", sea=sea, patrol_boats={"persian-gulf": boxes})
    assert [boats(event.roll) for event in game.events(SeaControlRolled)] == [[], [-worth], [], []]


@pytest.mark.rule("GSR 5.5.2.1")
@pytest.mark.parametrize(
    ("place", "order", "places"),
    [
        ({"SAG1": "gulf-sea"}, "sail SAG1 to gulf-inshore", 1),
        ({"SAG1": "gulf-inshore"}, "sail SAG1 to 2411", 1),
        ({"SAG1": "2412"}, "sail SAG1 to 2411", 1),
        ({"173": "uae"}, "ship 173 to 2507", 2),
    ],
)
@pytest.mark.parametrize(("boxes", "rolled"), [(0, []), (1, [[1]]), (3, [[2]])])
def test_patrol_boats_contest_movement_into_friendly_inshore_waters(place, order, places, boxes, rolled):
    game = moving(place, sea=OURS, control={"2507": "allied"}, patrol_boats={"persian-gulf": boxes}, rolls=[0, 0])
    game.play("allied", order)
    assert [boats(event.roll) for event in game.events(VoyageRolled)] == rolled * places


@pytest.mark.rule("GSR 5.5.2.1")
def test_patrol_boats_leave_the_open_sea_and_the_other_gulf_alone():
    game = moving(stack("oman-sea", "SAG1 CVN1"), sea=OURS)
    game.play("allied", "sail SAG1 to gulf-sea", "sail CVN1 to oman-inshore")
    assert game.events(VoyageRolled) == []


@pytest.mark.rule("GSR 5.5.2.1")
def test_patrol_boats_bar_a_landing_in_their_gulf():
    place = {"AMPH1": "gulf-inshore", "1/7": "AMPH1", "AMPH2": "oman-inshore", "2/7": "AMPH2"}
    game = moving(place, patrol_boats={"persian-gulf": 1}, rolls=[0])
    game.play("allied", "sail AMPH1 to 2609", "sail AMPH2 to 3919")
    assert game.refuse("allied", "assault 2608 with 1/7").rule == "GSR 5.5.2.1"
    game.play("allied", "assault 3918 with 2/7")
    assert game.last(events.AssaultDeclared).target == "3918"


@pytest.mark.rule("GSR 5.5.2.2", "GSR 5.5.2.2.1")
@pytest.mark.parametrize(("roll", "ends"), [(5, "diego-garcia"), (6, "2411")])
def test_a_sortie_sends_a_ship_home_with_its_cargo_on_five_or_less(position, roll, ends):
    game = after_combat(position, {"AMPH1": "2411", "1/7": "AMPH1"}, rolls=[roll])
    assert game.decisions == (BoatSortie(IRAN),)
    game.play(IRAN, "sortie against AMPH1")
    assert (game.where("AMPH1"), game.where("1/7")) == (ends, "AMPH1")


@pytest.mark.rule("GSR 5.5.2.2")
def test_a_sortie_reaches_only_its_own_inshore_waters(position):
    place = {"SAG1": "gulf-inshore", "CVN1": "gulf-sea", "CVN2": "oman-inshore"}
    game = after_combat(position, place, side=IRAN)
    assert game.refuse(IRAN, "sortie against CVN1").rule == "GSR 5.5.2.2"
    assert game.refuse(IRAN, "sortie against CVN2").rule == "GSR 5.5.2.2"
    assert after_combat(position, place, patrol_boats={"persian-gulf": 0}).decisions == ()


@pytest.mark.rule("GSR 5.5.2.2.1")
def test_each_track_sorties_once_after_each_combat_segment(position):
    place = {"SAG1": "gulf-inshore", "CVN2": "oman-inshore"}
    game = after_combat(position, place, patrol_boats={"gulf-of-oman": 1}, rolls=[9, 9])
    game.play(IRAN, "sortie against SAG1")
    assert game.refuse(IRAN, "sortie against SAG1").rule == "GSR 5.5.2.2"
    game.play(IRAN, "sortie against CVN2")
    game.run("basic-combat")
    assert game.decisions == (BoatSortie(IRAN),)


@pytest.mark.rule("GSR 5.5.2.2.1", "SR 7.4.3")
def test_a_ship_that_the_boats_send_home_has_not_retreated_and_may_sail_at_once(position):
    game = after_combat(position, {"SAG1": "gulf-inshore"}, rolls=[0])
    game.play(IRAN, "sortie against SAG1")
    game.run("basic-movement")
    game.play("allied", "sail SAG1 to indian-ocean")
    assert (game.where("SAG1"), game.track("asw", "allied")) == ("indian-ocean", 2)


@pytest.mark.rule("GSR 5.5.4")
def test_the_submarines_are_offered_a_sortie_as_each_combat_phase_ends_until_they_make_one(position):
    game = position(place=stack("gulf-sea", "SAG1 CVN1"), at="submarine-sortie", side=IRAN, rolls=[9])
    phases = groupby(game.scenario.sequence, key=lambda row: row.phase)
    ending = [phase for phase, rows in phases if list(rows)[-1].step == "submarine-sortie"]
    assert ending == ["Initiative movement and combat", "Basic movement and combat"]
    game.play(IRAN, "done")
    game.run("submarine-sortie", side=IRAN)
    game.play(IRAN, "sortie against SAG1")
    game.run("submarine-sortie", side=IRAN)
    assert game.decisions == ()


@pytest.mark.rule("GSR 5.5.4", "GSR 5.5.4.1")
@pytest.mark.parametrize("at", ["gulf-sea", "gulf-inshore", "2411", "oman-inshore", "3820"])
@pytest.mark.parametrize("roll", [5, 6])
def test_a_submarine_sortie_costs_a_level_and_hits_on_five_or_less(position, at, roll):
    game = position(place={"SAG1": at, "CVN1": at}, at="submarine-sortie", side=IRAN, rolls=[roll])
    game.play(IRAN, "sortie against SAG1")
    assert game.where("SAG1") == ("diego-garcia" if roll == 5 else at)
    assert (game.track("submarine-threat", IRAN), game.decisions) == (1, ())


@pytest.mark.rule("GSR 5.5.4")
def test_submarines_need_a_threat_level_and_a_ship_in_reach(position):
    place = {"SAG1": "gulf-sea", "CVN1": "oman-sea", "CVN2": "indian-ocean", "173": "2409"}
    game = position(place=place, at="submarine-sortie", side=IRAN)
    assert game.decisions == (SubmarineSortie(IRAN),)
    assert {game.refuse(IRAN, f"sortie against {id}").rule for id in ("CVN1", "CVN2", "173")} == {"GSR 5.5.4"}
    none_left = {("submarine-threat", IRAN): 0}
    assert position(place=place, at="submarine-sortie", side=IRAN, tracks=none_left).decisions == ()
    assert position(place={"CVN1": "oman-sea"}, at="submarine-sortie", side=IRAN).decisions == ()


@pytest.mark.rule("GSR 5.5.4.1")
def test_a_damaged_ship_sails_again_next_turn():
    game = moving({"SAG1": "gulf-sea"}, at="submarine-sortie", side=IRAN, rolls=[0])
    game.play(IRAN, "sortie against SAG1")
    game.run("basic-movement")
    assert game.refuse("allied", "sail SAG1 to indian-ocean").rule == "GSR 5.5.4.1"
    game.play("allied", "done")
    game.run("recover", "basic-movement")
    game.play("allied", "sail SAG1 to indian-ocean")
    assert game.where("SAG1") == "indian-ocean"


@pytest.mark.rule("GSR 5.5.5.1")
@pytest.mark.parametrize(
    ("place", "order"),
    [
        ({"AMPH1": "oman-sea"}, "sail AMPH1 to gulf-sea"),
        ({"AMPH1": "gulf-sea"}, "sail AMPH1 to oman-sea"),
        ({"173": "diego-garcia"}, "ship 173 to uae"),
    ],
)
@pytest.mark.parametrize(("markers", "rolled"), [({}, []), (MINED, [[-1, 2]]), ({"strait": (2, 1)}, [[-1, 3]])])
def test_the_straits_markers_are_added_together_against_any_passage(place, order, markers, rolled):
    # The -1 is for the friendly Inshore Box.
    game = moving(place, sea=OURS, mines=markers, tracks=levels())
    game.play("allied", order)
    assert [amounts(event.roll.modifiers) for event in game.events(VoyageRolled)] == rolled


@pytest.mark.rule("GSR 5.5.5.1")
def test_the_straits_mines_contest_the_chinese_sags_passage_too(position):
    sea = dict.fromkeys(BOXES, IRAN)
    game = position(place={"SAG-PRC": "gulf-sea"}, side=IRAN, sea=sea, mines=MINED, rolls=[9])
    game.play(IRAN, "sail SAG-PRC to oman-sea")
    mined = [each.amount for each in game.last(VoyageRolled).roll.modifiers if each.rule == "GSR 5.5.5.1"]
    assert (mined, game.where("SAG-PRC")) == ([2], "gulf-sea")


@pytest.mark.rule("GSR 5.5.5.1")
def test_ships_in_both_inshore_boxes_cover_a_passage():
    game = moving(
        {"AMPH1": "oman-sea", "SAG1": "oman-inshore", "CVN1": "gulf-inshore"}, sea=OURS, mines=MINED, tracks=levels()
    )
    game.play("allied", "sail AMPH1 to gulf-sea")
    assert amounts(game.last(VoyageRolled).roll.modifiers) == [-1, -1, -1, 2]


@pytest.mark.rule("GSR 5.5.5.2")
@pytest.mark.parametrize(
    ("sea", "ship", "rolls", "left"),
    [
        ({"oman-sea": "allied", "oman-inshore": "contested"}, "oman-sea", [], (1, 1)),
        ({"oman-inshore": "allied"}, "indian-ocean", [3], (1,)),
        ({"gulf-inshore": "allied"}, "2411", [4], (1, 1)),
        ({"oman-inshore": "allied"}, "oman-sea", [5, 6], (1,)),
        ({"gulf-inshore": "allied"}, "2812", [5, 5], ()),
    ],
)
def test_clearing_the_strait_needs_an_inshore_box_and_a_ship_beside_it_helps(position, sea, ship, rolls, left):
    game = position(place={"SAG1": ship}, sea=DISPUTED | sea, mines=MINED, at="clear-mines", turn=2, rolls=rolls)
    assert (len(game.events(events.Tested)), mines(game, "strait")) == (len(rolls), left)
