"""Where reinforcements come in."""

import pytest

from engine.series import limits
from engine.series.decisions import Placement
from engine.series.naval.ports import landing_limit
from engine.series.reinforcements import entry_places
from tests.engine.situations import IRAN, stack
from tests.positions import advanced, position

OURS = dict.fromkeys(("oman-sea", "gulf-sea", "oman-inshore", "gulf-inshore"), "allied")
HELD = dict.fromkeys(("2310", "2606", "2706"), "allied")
AIRFIELDS = ("0107", "1003", "1007", "1412", "2507", "2706", "3918", "5911", "6017")


def arriving(turn=3, scenario="qeshm", **more):
    more = {"control": HELD, "air_holder": "allied", "air_level": "advantage", **more}
    return position(scenario, at="arrivals", turn=turn, **more)


def accepts(game, unit, place, side="allied"):
    game.play(side, f"place {unit} at {place}")
    return game.where(unit) == place


@pytest.mark.rule("GSR 8.1")
def test_reinforcements_go_where_the_schedule_says_and_all_must_be_placed():
    game = arriving(1, side=IRAN, control={})
    assert game.decisions == (Placement(IRAN, ("18aG", "14IH")),)
    for place in ("2310", "2606", "omz1"):
        assert game.refuse(IRAN, f"place 18aG at {place}").rule == "GSR 8.2"
    assert accepts(game, "18aG", "3918", IRAN)
    assert game.refuse(IRAN, "done").rule == "GSR 8.1"


@pytest.mark.rule("GSR 8.2")
def test_a_unit_whose_every_hex_is_occupied_takes_a_box_or_the_nearest_road():
    marines = ("1/7", "2/7", "3/7", "1/4", "2/4", "3/4", "1/1", "2/1", "3/1")
    game = arriving(1, side=IRAN, control={}, place=dict(zip(marines, AIRFIELDS, strict=True)))
    assert game.refuse(IRAN, "place 18aG at 3701").rule == "GSR 8.2"
    assert accepts(game, "18aG", "2301", IRAN)
    assert accepts(game, "14IH", "omz3", IRAN)


@pytest.mark.rule("GSR 8.2", "GSR 8.2.1.2")
def test_infantry_flies_in_to_an_airbase_if_one_is_open():
    game = arriving()
    for place in ("2310", "uae", "diego-garcia"):
        assert game.refuse("allied", f"place 2/101 at {place}").rule == "GSR 8.2"
    assert accepts(game, "2/101", "2706")


@pytest.mark.rule("GSR 8.2", "GSR 8.2.1.2")
@pytest.mark.parametrize(
    "obstacle",
    [{"place": {"8Najaf": "2805"}}, {"air_holder": "", "air_level": "contested"}, {"air_holder": IRAN}],
    ids=["a zone of control", "contested air", "enemy air"],
)
def test_what_keeps_infantry_from_an_airbase(obstacle):
    game = arriving(**obstacle)
    assert game.refuse("allied", "place 2/101 at 2706").rule == "GSR 8.2"
    assert all(accepts(game, "2/101", place) for place in ("uae", "diego-garcia"))


@pytest.mark.rule("GSR 8.2.1.3")
def test_helicopters_arrive_at_an_airfield_outside_zones_and_storms():
    assert accepts(arriving(), "AH-64/101", "2310")
    for obstacle in ({"place": {"8Najaf": "2409"}}, {"weather": "storm"}):
        game = arriving(**obstacle)
        assert game.refuse("allied", "place AH-64/101 at 2310").rule == "GSR 8.2"
        assert accepts(game, "AH-64/101", "uae")


@pytest.mark.rule("GSR 8.2.1.1")
def test_vehicles_arrive_at_a_port_within_its_capacity():
    game = arriving(6, "persian-incursion", sea=OURS)
    assert game.refuse("allied", "place 1/25 at 2706").rule == "GSR 8.2"
    assert game.refuse("allied", "place 1/25 2/25 at 2606").rule == "GSR 8.2.1.1"
    assert accepts(game, "1/25", "2606")


@pytest.mark.rule("GSR 8.2.1.1")
@pytest.mark.parametrize(
    ("place", "more"),
    [
        ("2606", {"sea": {**OURS, "gulf-inshore": "contested"}}),
        ("3918", {"sea": OURS, "control": {"3918": "allied"}, "place": {"8Najaf": "3917"}}),
        ("uae", {"sea": {**OURS, "oman-inshore": "contested"}, "control": {}}),
    ],
)
def test_what_keeps_vehicles_from_a_port(place, more):
    game = arriving(6, "persian-incursion", boxes=["uae", "oman"], **more)
    assert game.refuse("allied", f"place 1/25 at {place}").rule == "GSR 8.2"
    assert accepts(game, "1/25", "oman")
    assert accepts(game, "1/25", "diego-garcia")


@pytest.mark.rule("GSR 8.3", "GSR 6.2.7")
def test_ships_arrive_in_the_indian_ocean_and_marines_have_four_ways():
    game = arriving(sea=OURS, place=stack("gulf-sea", "AMPH1"))
    assert (game.where("CVN4"), game.where("AMPH3")) == ("indian-ocean", "indian-ocean")
    assert all(accepts(game, "1-LAR", place) for place in ("AMPH3", "diego-garcia", "uae", "2606"))
    assert game.refuse("allied", "place 1/1 at AMPH1").rule == "GSR 8.2"
    assert arriving(sea={**OURS, "oman-sea": "contested"}).refuse("allied", "place 1/1 at 2606").rule == "GSR 8.2"


@pytest.mark.rule("SR 8.3.1.9", "GSR 8.3")
def test_marines_arrive_at_a_port_within_its_capacity():
    game = arriving(sea=OURS)
    assert "room for 2" in game.refuse("allied", "place 1/1 2/1 3/1 1-LAR at 2606").reason
    game.play("allied", "place 1/1 2/1 1-LAR at 2606")
    assert "room for 2" in game.refuse("allied", "place 3/1 at 2606").reason


@pytest.mark.rule("SR 8.3.1.9", "GSR 17.1.1")
def test_vehicles_that_are_scheduled_for_an_airfield_do_not_need_the_port_beside_it():
    game = arriving(2, side=IRAN, control={})
    limits.spend(game.game, landing_limit(game.game, IRAN, "2507", "port"), 2)
    assert accepts(game, "37Ind", "2507", IRAN)


@pytest.mark.rule("GSR 8.2.1", "GSR 8.2.1.1")
def test_vehicles_take_a_box_only_when_no_port_has_room():
    game = arriving(6, "persian-incursion", sea=OURS, control={"2606": "allied"})
    assert game.refuse("allied", "place 2/25 at uae").rule == "GSR 8.2"
    game.play("allied", "place 2/25 at 2606", "place 1/25 at uae", "done")
    assert (game.where("2/25"), game.where("1/25")) == ("2606", "uae")


@pytest.mark.rule("GSR 8.2.1.1")
def test_a_port_that_is_given_up_has_to_take_the_unit_that_it_kept_out():
    options = ["gsr-16.13.1"]
    game = arriving(6, "persian-incursion", sea=OURS, control={"2606": "allied"}, options=options)
    game.play("allied", "place 40/3Cdo at 2606", "place 1/25 2/25 at uae", "place 40/3Cdo 42/3Cdo 45/3Cdo at AMPH-UK")
    assert "1/25 and 2/25" in game.refuse("allied", "done").reason
    game.play("allied", "auto")
    assert (game.where("1/25"), game.where("2/25")) == ("2606", "uae")


@pytest.mark.rule("GSR 8.2.1.2")
@pytest.mark.parametrize(("air", "places"), [("advantage", {"2507", "2706", "6017"}), ("contested", {"omz1", "omz5"})])
def test_chinas_mechanized_brigades_fly_in_like_infantry(air, places):
    more = {"control": {}, "air_holder": IRAN if air == "advantage" else "", "air_level": air}
    game = arriving(4, "persian-incursion", side=IRAN, options=["gsr-16.13.4"], **more)
    open_to_it = set(entry_places(game.view(IRAN), ("133/Abn", "134/Abn"), "133/Abn"))
    airbases = {hex for hex in places if hex.startswith("omz") or game.board.hexes[hex].air == "airbase"}
    assert open_to_it & {*places, "omz1", "2606"} == airbases


@pytest.mark.rule("GSR 8.3")
def test_marines_who_arrive_at_diego_garcia_leave_only_by_sea():
    game = advanced(turn=0, at=["arrivals", "basic-movement"], sea=OURS)
    game.play("allied", "place 1/7 173 at diego-garcia", "place 2/7 at uae", "auto")
    game.game.turn = 1
    assert game.refuse("allied", "airlift 1/7 to uae").rule == "GSR 8.3"
    game.play("allied", "airlift 173 to uae", "ship 1/7 to uae", "airlift 2/7 to diego-garcia")
    game.run("end-movement", "basic-movement")
    game.play("allied", "airlift 2/7 to uae")
    assert {game.where(id) for id in ("173", "1/7", "2/7")} == {"uae"}


@pytest.mark.rule("GSR 8.3", "GSR 17.8")
def test_at_set_up_any_marines_may_be_on_any_amph():
    game = advanced("extended-buildup", turn=0, at="arrivals", intervention={"UK": 3, "FR": 3})
    assert all(accepts(game, id, "AMPH-UK") for id in ("2Gurka", "3RPIMa", "1/7"))
    assert accepts(game, "AH-1Z/1", "AMPH3")
    for id in ("1RCP", "AH-64/82"):
        assert game.refuse("allied", f"place {id} at AMPH-UK").rule == "GSR 17.8"


@pytest.mark.rule("GSR 16.14")
@pytest.mark.parametrize(
    ("scenario", "turn"),
    [
        ("strategic-surprise", 4),
        ("tactical-surprise", 2),
        ("extended-buildup", 0),
    ],
)
def test_the_marines_tanks_come_with_the_third_regiment_on_its_amph(scenario, turn):
    game = arriving(turn, scenario, options=["gsr-16.14"], control={})
    game.play("allied", "auto")
    assert {game.where(id) for id in ("1/3", "2/3", "3/3", "1ArmBn")} == {"AMPH2"}
