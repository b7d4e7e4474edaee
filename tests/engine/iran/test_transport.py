"""Transport limits, Holding Boxes, and helicopters' ways onto the map."""

import pytest

from engine.series.air.flights import flight_length
from engine.series.events import BattleFought, VoyageRolled
from tests.engine.situations import IRAN, fight, fighting, moving, stack

SAFE = [9] * 12
OURS = dict.fromkeys(("oman-sea", "gulf-sea", "oman-inshore", "gulf-inshore"), "allied")
INSHORE = dict.fromkeys(("oman-inshore", "gulf-inshore"), IRAN)
AIRBORNE = "173 1/82 2/82 3/82"


@pytest.mark.rule("GSR 5.2.1")
@pytest.mark.parametrize(("extra", "units"), [(0, AIRBORNE), (2, f"{AIRBORNE} 1/101 2/101")])
def test_allied_air_transport_is_four_points_a_segment_and_what_reinforcements_add(extra, units):
    game = moving(stack("diego-garcia", f"{units} 3/25"), tracks={("air-transport", "allied"): extra})
    game.play("allied", f"airlift {units} to uae")
    assert game.refuse("allied", "airlift 3/25 to uae").rule == "GSR 5.2.1"
    game.play("allied", "done")
    game.run("basic-movement")
    game.play("allied", "airlift 3/25 to uae")
    assert game.where("3/25") == "uae"


@pytest.mark.rule("GSR 5.2.1", "GSR 5.2.2")
@pytest.mark.parametrize(("verb", "to", "rule"), [("airlift", "2310", "GSR 5.2.1"), ("ship", "1512", "GSR 5.2.2")])
def test_iran_carries_two_points_a_segment(verb, to, rule):
    game = moving(stack("2507", "8Najaf 1/1IH"), side=IRAN, sea=INSHORE)
    game.play(IRAN, f"{verb} 8Najaf to {to}")
    assert game.where("8Najaf") == to
    assert game.refuse(IRAN, f"{verb} 1/1IH to {'2606' if verb == 'ship' else to}").rule == rule


@pytest.mark.rule("GSR 5.2.2", "GSR 6.2.5")
def test_allied_sea_transport_is_four_points_a_segment():
    game = moving(stack("diego-garcia", "1/25 2/25 1/7"), sea=OURS)
    game.play("allied", "ship 1/25 2/25 to uae")
    assert game.where("1/25") == "uae"
    assert game.refuse("allied", "ship 1/7 to uae").rule == "GSR 5.2.2"


@pytest.mark.rule("GSR 5.3")
@pytest.mark.parametrize(
    ("side", "start", "units", "excess"),
    [
        ("allied", "uae", AIRBORNE, "4/25"),
        ("allied", "uae", "2REP 1RCP", "3RPIMa"),
        (IRAN, "2706", "11Gds 56Gds 83Gds", "108/7Gds"),
        (IRAN, "2706", "127/Abn 128/Abn 130/Abn", "131/Abn"),
        (IRAN, "2706", "33aM", "1/23"),
    ],
)
def test_paradrop_limits(side, start, units, excess):
    game = moving(stack(start, f"{units} {excess}"), side=side, rolls=[5] * 8)
    game.play(side, f"drop {units} on 4103")
    assert len(game.at("4103")) == len(units.split())
    assert game.refuse(side, f"drop {excess} on 4104").rule == "GSR 5.3"


@pytest.mark.rule("GSR 5.4")
def test_us_points_lift_any_ally_and_irans_only_its_own():
    allies = moving(stack("uae", "16UK 1SA 173"), tracks={("airmobile-points", "US"): 2}, rolls=SAFE)
    allies.play("allied", "fly 16UK 1SA to 2409")
    assert "0 of 2 left" in allies.refuse("allied", "fly 173 to 2409").reason
    iran = moving(stack("2706", "11Gds 25Cdo"), side=IRAN)
    assert "(RU)" in iran.refuse(IRAN, "fly 11Gds to 2409").reason
    iran.play(IRAN, "fly 25Cdo to 2409")
    assert iran.where("25Cdo") == "2409"


@pytest.mark.rule("GSR 6.2.1")
def test_a_holding_box_is_only_for_its_side_and_has_no_stacking_limit():
    game = moving({**stack("uae", f"{AIRBORNE} 1/25 2/25"), "3/25": "diego-garcia"})
    assert game.refuse("allied", "airlift 3/25 to qatar").rule == "GSR 6.2.1"
    game.play("allied", "airlift 3/25 to uae", "done")
    assert len(game.at("uae")) == 7
    assert moving({"25Cdo": "2410"}, side=IRAN).refuse(IRAN, "fly 25Cdo to uae").rule == "GSR 6.2.1"


@pytest.mark.rule("GSR 6.2.3", "GSR 6.2.3.2", "GSR 6.2.3.3", "GSR 6.2.3.4", "GSR 6.2.3.5", "GSR 6.2.3.6", "GSR 6.2.3.7")
@pytest.mark.parametrize(
    ("box", "reached", "too_far"),
    [
        ("qatar", "1309", "1412"),  # 13, and 11 or 12 hexes from 0212.
        ("oman", "3814", "3813"),  # 19, and 5 or 6 from 3819.
        ("saudi-arabia", "2509", "2608"),  # 16, and 8 or 9 from 1914.
        ("uae", "4117", "4217"),  # 9, and 15 or 16 from 2614.
    ],
)
def test_airmobile_range_from_each_holding_box(box, reached, too_far):
    game = moving({"173": box}, boxes=[box], rolls=SAFE)
    assert "is 25 hexes" in game.refuse("allied", f"fly 173 to {too_far}").reason
    game.play("allied", f"fly 173 to {reached}")
    assert game.where("173") == reached
    assert flight_length(game, reached, box) == 24


@pytest.mark.rule("GSR 6.2.3.4")
def test_saudi_arabia_has_a_second_way_in():
    # 0607 is 7 hexes from 0614.
    game = fighting({"AH-64/82": "saudi-arabia", "173": "0606", "44QBH": "0607"}, boxes=["saudi-arabia"])
    assert "is 23 hexes" in game.refuse("allied", "attack 0607 with 173 support AH-64/82").reason


@pytest.mark.rule("GSR 6.2.3.6", "GSR 6.2.3.7")
@pytest.mark.parametrize(
    ("box", "reached", "too_far"),
    [
        ("oman-inshore", "3815", "3814"),  # 7, and 5 or 6 hexes from 3820.
        ("gulf-inshore", "2403", "2303"),  # 7 by the errata, and 5 or 6 from 2508.
    ],
)
def test_helicopter_range_from_an_inshore_box(box, reached, too_far):
    def place(target):
        beside = f"{target[:2]}{int(target[2:]) + 1:02}"
        return {"AMPH1": box, "AH-1Z/1": "AMPH1", "173": beside, "44QBH": target}

    refusal = fighting(place(too_far)).refuse("allied", f"attack {too_far} with 173 support AH-1Z/1")
    assert "is 13 hexes" in refusal.reason
    game = fight(place(reached), f"attack {reached} with 173 support AH-1Z/1", 9)
    assert "AH-1Z/1" in [modifier.label for modifier in game.last(BattleFought).odds.modifiers]


@pytest.mark.rule("GSR 6.2.3.9")
def test_helicopters_rebase_between_a_holding_box_and_any_friendly_airfield_or_city():
    place = {**stack("uae", "AH-64/82 AH-64/101"), "AH-64/25": "2310", "AH-64/10": "diego-garcia"}
    game = moving(place, control=dict.fromkeys(("2310", "3207", "6017"), "allied"), rolls=SAFE)
    assert game.refuse("allied", "fly AH-64/10 to uae").rule == "GSR 6.2.3.8"
    assert game.refuse("allied", "fly AH-64/82 to diego-garcia").rule == "GSR 6.2.3.8"
    game.play("allied", "fly AH-64/82 to 6017", "fly AH-64/101 to 3207", "fly AH-64/25 to uae")
    assert [game.where(id) for id in ("AH-64/82", "AH-64/101", "AH-64/25")] == ["6017", "3207", "uae"]


@pytest.mark.rule("GSR 6.2.5")
def test_iran_ships_freely_between_the_gulfs_while_it_holds_both_inshore_boxes():
    game = moving({"44QBH": "2507", "SAG1": "gulf-inshore"}, side=IRAN, sea=INSHORE, mines={"strait": (1,)})
    game.play(IRAN, "ship 44QBH to 3918")
    assert (game.where("44QBH"), game.events(VoyageRolled)) == ("3918", [])


@pytest.mark.rule("GSR 6.2.5")
@pytest.mark.parametrize(
    ("ships", "sea"), [({}, {"oman-inshore": "contested"}), ({"SAG1": "2411"}, {}), ({"SAG1": "3820"}, {})]
)
def test_what_stops_irans_shipping(ships, sea):
    game = moving({"44QBH": "2507", **ships}, side=IRAN, sea=INSHORE | sea)
    assert game.refuse(IRAN, "ship 44QBH to 3918").rule == "GSR 6.2.5"
