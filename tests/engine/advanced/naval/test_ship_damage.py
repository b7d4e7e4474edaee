"""Hits on ships and their cargo, retreats, repair and contested sea movement."""

import pytest

from engine.advanced.air.forces import ready
from engine.advanced.damage.events import CollateralRolled
from engine.advanced.naval.orders import Disengage
from engine.advanced.naval.retreat import havens
from engine.advanced.targets import level
from engine.series.ground.evacuation import evacuations
from engine.series.naval.retreat import NavalRetreat
from engine.series.territory import capture
from tests.engine.advanced.flying import IRAN
from tests.engine.advanced.hits import hit
from tests.positions import advanced

CHINA = {"PRC": 2}
BOXES = ("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore")
OURS = dict.fromkeys(BOXES, "allied")
LOADED = {"AMPH1": "gulf-inshore", "1/7": "AMPH1", "2/7": "AMPH1", "3/7": "AMPH1"}


def afloat(game, *ids):
    return [id for id in ids if game.units[id].in_play]


@pytest.mark.rule("SR 27.4")
@pytest.mark.parametrize(("results", "marker"), [("1", 1), ("11", 2), ("12", None), ("21", None), ("X", None)])
def test_markers_add_up_and_a_third_level_sinks_a_ship(results, marker):
    game = hit(advanced(place={"SAG1": "gulf-sea"}, at=None), "SAG1", *results)
    assert (level(game.game, "SAG1") if afloat(game, "SAG1") else None) == marker


@pytest.mark.rule("SR 27.4", "GSR 3.3")
def test_a_ship_sunk_on_turn_3_returns_on_turn_7_but_never_chinas():
    game = advanced(place={"SAG1": "gulf-sea", "SAG-PRC": "gulf-sea"}, intervention=CHINA, turn=3, at=None)
    hit(hit(game, "SAG1", "X"), "SAG-PRC", "X")
    for turn, back in ((6, []), (7, ["SAG1"])):
        game.game.turn = turn
        game.run("allocations")
        assert afloat(game, "SAG1", "SAG-PRC") == back
    assert game.where("SAG1") == "indian-ocean"


@pytest.mark.rule("SR 27.4")
@pytest.mark.parametrize(("result", "lost"), [("1", ["3/7"]), ("2", ["3/7", "1/7"])])
def test_each_level_costs_the_troops_a_step_of_their_owners_choice(result, lost):
    game = hit(advanced(place=LOADED, at=None), "AMPH1", result)
    game.play("allied", *(f"lose {id}" for id in lost))
    assert (set(LOADED) - set(afloat(game, *LOADED)), game.decisions) == (set(lost), ())


@pytest.mark.rule("SR 27.4")
def test_troops_go_down_with_the_ship():
    assert afloat(hit(advanced(place=LOADED, at=None), "AMPH1", "X"), *LOADED) == []


@pytest.mark.rule("SR 27.4", "SR 27.5")
@pytest.mark.parametrize(("result", "roll", "at"), [("1", 1, "eliminated"), ("1", 2, "AMPH1"), ("X", 4, "uae")])
def test_a_helicopter_aboard_rolls_and_leaves_a_ship_that_sinks(result, roll, at):
    game = advanced(place={"AMPH1": "gulf-inshore", "AH-1Z/1": "AMPH1"}, at=None).rolls(roll)
    hit(game, "AMPH1", result)
    assert [each.column for each in game.events(CollateralRolled)] == [f"helicopter {result}"]
    assert game.where("AH-1Z/1") == at


@pytest.mark.rule("SR 27.4", "SR 27.4.1")
def test_a_damaged_carriers_wing_is_unharmed_and_a_sunken_ones_is_set_aside():
    game = hit(advanced(place={"CVN1": "gulf-sea"}, air=["FA-18E/1"], at=None), "CVN1", "2")
    game.run("collateral-damage")
    assert (game.events(CollateralRolled), len(ready(game.game, "allied"))) == ([], 1)
    hit(game, "CVN1", "1").run("recover-aircraft")
    assert (game.plane("FA-18E/1").steps, ready(game.game, "allied")) == (2, [])
    game.game.turn += 4
    game.run("allocations", "air-arrivals", "recover-aircraft")
    assert "FA-18E/1" in [plane.id for plane in ready(game.game, "allied")]


@pytest.mark.rule("SR 27.4.1")
def test_with_another_wing_in_play_the_owner_picks_what_is_set_aside():
    place = {"CVN1": "gulf-sea", "CVN2": "oman-sea"}
    game = hit(
        advanced(place=place, air=["FA-18E/1", "FA-18E/2", "FA-18F/3"], reduced=["FA-18E/2"], at=None), "CVN1", "X"
    )
    assert game.refuse("allied", "exchange FA-18E/1 for FA-18F/3").rule == "SR 27.4.1"
    game.play("allied", "exchange FA-18E/1 for FA-18E/2")
    game.run("recover-aircraft")
    assert {plane.id for plane in ready(game.game, "allied")} == {"FA-18E/1", "FA-18F/3"}


@pytest.mark.rule("SR 27.4.1")
def test_a_ready_air_unit_can_be_kept_in_place_of_one_that_has_flown():
    place = {"CVN1": "gulf-sea", "CVN2": "oman-sea"}
    game = hit(advanced(place=place, air={"FA-18E/1": "ready", "FA-18E/2": "flown"}, at=None), "CVN1", "X")
    game.play("allied", "exchange FA-18E/1 for FA-18E/2")
    assert [plane.id for plane in ready(game.game, "allied")] == ["FA-18E/1"]


@pytest.mark.rule("SR 27.4")
@pytest.mark.parametrize(
    ("at", "sea", "places"),
    [
        ("2412", {}, ["gulf-inshore", "gulf-sea", "diego-garcia"]),
        ("gulf-inshore", {}, ["gulf-sea", "diego-garcia"]),
        ("2412", {"gulf-inshore": "contested", "gulf-sea": "contested"}, ["oman-sea", "diego-garcia"]),
        ("gulf-inshore", {"oman-sea": IRAN}, ["gulf-sea"]),
        # Sea hexes are always friendly, so the coast is a way round.
        ("2412", {"gulf-inshore": IRAN, "gulf-sea": IRAN}, ["oman-sea", "diego-garcia"]),
        ("gulf-inshore", {"gulf-sea": IRAN}, ["oman-sea", "diego-garcia"]),
        ("gulf-inshore", {"gulf-sea": IRAN, "oman-inshore": IRAN}, []),
    ],
)
def test_a_retreat_is_to_the_nearest_friendly_box_or_port_and_never_through_the_enemys_waters(at, sea, places):
    game = advanced(place={"SAG1": at}, sea=OURS | sea, at=None)
    assert havens(game.game, game.units["SAG1"]) == places


@pytest.mark.rule("SR 27.4")
def test_only_a_ship_that_was_just_hit_may_retreat_and_in_port_it_stays_for_the_turn():
    place = {"SAG1": "gulf-inshore", "CVN1": "gulf-inshore", "CVN2": "gulf-inshore"}
    game = hit(hit(advanced(place=place, strikes={"CVN2": 1}, sea=OURS, at=None), "SAG1", "1"), "CVN1", "1")
    game.run("ship-retreats")
    assert game.decisions == (Disengage("allied", ("SAG1", "CVN1")),)
    game.play("allied", "sail SAG1 to diego-garcia", "done")
    game.run("ship-retreats", "basic-movement")
    assert (game.where("CVN1"), game.refuse("allied", "sail SAG1 to indian-ocean").rule) == ("gulf-inshore", "SR 27.4")


@pytest.mark.rule("SR 17.3", "SR 27.4")
def test_retreats_end_the_surface_combat_step():
    game = advanced(place={"CVN1": "gulf-sea"}, detected=["CVN1"], sea=OURS, at="surface-combat")
    game.rolls(7).play(IRAN, "sortie against CVN1")
    game.rolls(9).play("allied", "sail CVN1 to oman-sea")
    assert (game.where("CVN1"), game.units["CVN1"].marks) == ("oman-sea", ("strike-1",))


@pytest.mark.rule("SR 27.4", "GSR 3.3", "GSR 6.2.7.1")
def test_ships_are_repaired_a_level_a_turn_and_only_at_diego_garcia():
    place = {"SAG1": "diego-garcia", "CVN1": "indian-ocean", "SAG-PRC": "2507"}
    game = advanced(
        place=place, strikes=dict.fromkeys(place, 2), intervention=CHINA, at=("repair-ships", "lift-markers")
    )
    assert [level(game.game, id) for id in place] == [1, 2, 2]


@pytest.mark.rule("GSR 6.2.7.1")
@pytest.mark.parametrize(("port", "levels"), [(1, [1, 0, 0]), (2, [2, 2, 1])])
def test_after_strike_2_the_port_mends_nothing_until_it_is_fully_repaired(port, levels):
    game = advanced(place={"SAG1": "diego-garcia"}, strikes={"SAG1": 2, "diego-garcia-port": port}, at=None)
    for expected in levels:
        game.run("repair-ships", "lift-markers")
        assert level(game.game, "SAG1") == expected


@pytest.mark.rule("SR 27.7.2")
def test_a_ship_in_a_destroyed_port_is_put_in_a_sea_hex_next_to_it():
    game = hit(advanced(place={"SAG-PRC": "3918"}, intervention=CHINA, at=None), "3918-port", "X")
    hexes = [hex for hex in game.board.neighbours("3918") if game.board.kind(hex) == "sea"]
    assert game.refuse(IRAN, "done").rule == game.refuse(IRAN, "sail SAG-PRC to oman-inshore").rule == "SR 27.7.2"
    game.play(IRAN, f"sail SAG-PRC to {hexes[-1]}")
    assert game.where("SAG-PRC") == hexes[-1]


@pytest.mark.rule("SR 27.7.2", "SR 9.8.2")
@pytest.mark.parametrize(("marker", "ships"), [(2, ["AMPH1"]), (3, [])])
def test_marines_do_not_retreat_to_their_ship_through_a_destroyed_port(marker, ships):
    place = {"1/7": "2507", "AMPH1": "2508"}
    game = advanced(place=place, control={"2507": "allied"}, strikes={"2507-port": marker}, at=None)
    assert [to for to in evacuations(game.game, game.units["1/7"]) if to in game.units] == ships


@pytest.mark.rule("SR 27.7.2", "SR 12.1.2", "SR 7.4.3")
def test_a_port_that_is_destroyed_and_then_captured_lowers_the_submarine_threat_once():
    game = advanced(at=None)
    before = game.track("submarine-threat", IRAN)
    hit(game, "3918-port", "X").act(lambda: capture(game.game, "allied", "3918"))
    assert game.track("submarine-threat", IRAN) == before - 1 > 0


@pytest.mark.rule("SR 17.4.1")
def test_when_its_box_is_lost_each_ship_retreats_or_stays_with_strike_1():
    place = {"AMPH1": "gulf-sea", "AMPH2": "gulf-sea"}
    sea = {"oman-sea": "allied", "oman-inshore": "allied", "gulf-sea": "contested", "gulf-inshore": IRAN}
    game = advanced(place=place, sea=sea, at="sea-control", rolls=[0])
    assert game.decisions == (NavalRetreat("allied", tuple(place), may_stay=True),)
    game.play("allied", "sail AMPH1 to oman-sea", "done")
    assert [(game.where(id), level(game.game, id)) for id in place] == [("oman-sea", 0), ("gulf-sea", 1)]


@pytest.mark.rule("SR 25.4")
@pytest.mark.parametrize(
    ("roll", "order", "at", "markers"),
    [
        (3, "continue on AMPH2", "gulf-sea", [0, 1]),
        (5, "continue", "gulf-sea", [1, 0]),
        (6, "continue", "gulf-sea", [2, 0]),
        (9, "done", "oman-sea", [0, 0]),
    ],
)
def test_ships_under_fire_turn_back_or_one_of_them_takes_the_hit(roll, order, at, markers):
    """A Submarine Threat of 4 against an ASW Level of 1 adds 3."""
    place = {"AMPH1": "oman-sea", "AMPH2": "oman-sea"}
    game = advanced(place=place, sea={"oman-sea": "allied", "gulf-inshore": "contested"})
    game.rolls(roll).play("allied", "sail AMPH1 AMPH2 to gulf-sea", order)
    assert [(game.where(id), level(game.game, id)) for id in place] == [(at, marker) for marker in markers]


@pytest.mark.rule("SR 25.4", "SR 27.4")
def test_sailing_on_costs_the_troops_aboard_a_step():
    game = advanced(place={"AMPH1": "oman-sea", "1/7": "AMPH1"}, sea={"gulf-inshore": "contested"})
    game.rolls(3).play("allied", "sail AMPH1 to gulf-sea", "continue")
    assert (game.where("AMPH1"), game.where("1/7")) == ("gulf-sea", "eliminated")


@pytest.mark.rule("SR 25.4")
@pytest.mark.parametrize("roll", [4, 9])
def test_sea_transport_always_turns_back_unharmed(roll):
    game = advanced(place={"173": "diego-garcia", "1/82": "diego-garcia"})
    game.rolls(roll).play("allied", "ship 173 to uae")
    assert (game.where("173"), game.units["173"].reduced, game.decisions[0].stage) == (
        "diego-garcia",
        False,
        "movement",
    )
