"""The Off Map Zones, the Gulf Allies' Holding Boxes and Diego Garcia."""

import pytest

NO_FIRE = 9
EVERY_BOX = ("uae", "qatar", "saudi-arabia", "oman")


@pytest.fixture
def iran(position):
    return lambda **more: position("persian-incursion", side="non-allied", **more)


@pytest.fixture
def allies(position):
    return lambda boxes=EVERY_BOX, **more: position("persian-incursion", boxes=boxes, **more)


@pytest.mark.rule("GSR 6.2")
def test_a_box_is_closed_to_the_other_side(iran, allies):
    assert iran(place={"25Cdo": "2706"}).refuse("non-allied", "airlift 25Cdo to uae").rule == "GSR 6.2.1"
    assert allies(place={"173": "uae"}).refuse("allied", "airlift 173 to omz1").rule == "GSR 6.2.1"


@pytest.mark.rule("GSR 6.2", "GSR 6.2.2.1")
@pytest.mark.parametrize(
    ("zone", "road"), [("omz1", "0109"), ("omz2", "1001"), ("omz3", "2301"), ("omz4", "3701"), ("omz5", "6318")]
)
def test_a_unit_enters_by_its_zone_s_road_for_its_whole_move(iran, zone, road):
    game = iran(place={"71Ind": zone, "25Cdo": "2706"})
    game.play("non-allied", f"move 71Ind to {road}")
    assert game.where("71Ind") == road
    assert "already moved" in str(game.refuse("non-allied", "move 71Ind to 2302"))


@pytest.mark.rule("GSR 6.2.2.1")
@pytest.mark.parametrize("to", ["2302", "2401", "3701", "omz2"])
def test_not_further_nor_off_the_road_nor_by_another_zone_s(iran, to):
    assert iran(place={"45Cdo": "omz3"}).refuse("non-allied", f"move 45Cdo to {to}").rule == "GSR 6.2.2.1"


@pytest.mark.rule("GSR 6.2.2.1")
def test_an_enemy_on_the_road_blocks_it(iran):
    game = iran(place={"45Cdo": "omz3", "173": "2301"})
    assert "Enemy units hold" in str(game.refuse("non-allied", "move 45Cdo to 2301"))


@pytest.mark.rule("GSR 6.2.2.1")
@pytest.mark.parametrize("order", ["airlift 1/23 to 2706", "drop 1/23 on 2705", "fly 1/23 to 2705"])
def test_units_leave_a_zone_by_air(iran, order):
    game = iran(place={"1/23": "omz3"}).rolls(0)
    game.play("non-allied", order)
    assert game.where("1/23") == order[-4:]


@pytest.mark.rule("GSR 6.2.2.1")
def test_units_shift_one_zone_with_the_reinforcements(iran):
    game = iran(place={"71Ind": "omz3", "25Cdo": "2301"}, at="replacements")
    for order in ("move 71Ind to omz5", "move 71Ind to 2301", "move 25Cdo to omz3"):
        assert game.refuse("non-allied", order).rule == "GSR 6.2.2.1"
    game.play("non-allied", "move 71Ind to omz4")
    assert game.where("71Ind") == "omz4"
    assert game.refuse("non-allied", "move 71Ind to omz5").rule == "GSR 6.2.2.1"


@pytest.mark.rule("GSR 6.2.3.1")
def test_helicopters_pay_seven_to_leave_a_zone(iran):
    """Of an AH-1's 12 that leaves 5, which is from 2701 to 2706."""
    place = {"AH-1/1": "omz3", "1/92": "2606", "2/92": "2606", "173": "2706", "1/82": "2507"}
    game = iran(place=place, at="basic-combat")
    assert "13 hexes" in str(game.refuse("non-allied", "attack 2507 with 1/92 support AH-1/1"))
    game.play("non-allied", "attack 2706 with 1/92 support AH-1/1")
    assert "flown" in game.units["AH-1/1"].marks


@pytest.mark.rule("GSR 6.2.3.1")
def test_and_seven_to_return(iran):
    """3717 is 14 hexes from the nearest edge of OMZ4, and 18 from that of OMZ3."""
    game = iran(place={"25Cdo": "3717"})
    assert "25 hexes" in str(game.refuse("non-allied", "fly 25Cdo to omz3"))
    game.play("non-allied", "fly 25Cdo to omz4")
    assert game.where("25Cdo") == "omz4"


@pytest.mark.rule("GSR 6.2.2.2")
@pytest.mark.parametrize("unit", ["1/25", "9AU", "13Demi"])
def test_western_units_drive_between_gulf_allies_for_their_whole_move(allies, unit):
    game = allies(place={unit: "qatar", "173": "uae"})
    game.play("allied", f"move {unit} to oman")
    assert game.where(unit) == "oman"
    assert "already moved" in str(game.refuse("allied", f"move {unit} to uae"))


@pytest.mark.rule("GSR 6.2.2.2")
@pytest.mark.parametrize(("start", "to"), [("uae", "diego-garcia"), ("diego-garcia", "uae"), ("uae", "2608")])
def test_there_is_no_other_march_from_a_box(allies, start, to):
    assert allies(place={"173": start}).refuse("allied", f"move 173 to {to}").rule == "GSR 6.2.2.2"


@pytest.mark.rule("GSR 6.3")
@pytest.mark.parametrize("verb", ["move", "airlift", "ship", "fly"])
def test_no_gulf_ally_enters_another_s_box(allies, verb):
    assert allies(place={"1SA": "saudi-arabia"}).refuse("allied", f"{verb} 1SA to qatar").rule == "GSR 6.3"


@pytest.mark.rule("GSR 6.3")
def test_a_gulf_ally_may_go_home(allies):
    game = allies(place={"1UAE": "2310"}, control={"2310": "allied"}).rolls(NO_FIRE)
    game.play("allied", "airlift 1UAE to uae")
    assert game.where("1UAE") == "uae"


@pytest.mark.rule("GSR 6.2.3.8")
def test_no_helicopter_flies_to_or_from_diego_garcia(allies):
    game = allies(place={"AH-64/82": "diego-garcia", "AH-64/101": "uae", "1/101": "diego-garcia"})
    for order in ("AH-64/82 to uae", "AH-64/101 to diego-garcia", "1/101 to uae", "1/101 to 3917"):
        assert game.refuse("allied", f"fly {order}").rule == "GSR 6.2.3.8"


@pytest.mark.rule("GSR 6.2.3.8", "GSR 6.2.7.1")
@pytest.mark.parametrize("order", ["ship AH-64/82 to oman", "airlift 173 to oman", "drop 173 on 3917"])
def test_other_ways_out_of_diego_garcia(allies, order):
    game = allies(place=dict.fromkeys(("AH-64/82", "173"), "diego-garcia"), sea={"oman-sea": "allied"})
    game.rolls(NO_FIRE, 0).play("allied", order)
    assert game.where(order.split()[1]) == order.split()[-1]


@pytest.mark.rule("GSR 6.2.7.1")
def test_without_a_gulf_ally_reinforcements_come_to_diego_garcia(allies):
    game = allies(boxes=(), turn=5, at="arrivals")
    assert {unit.id: unit.at for unit in game.forces("allied")} == dict.fromkeys(
        ("3/25", "4/25", "AH-64/25"), "diego-garcia"
    )


@pytest.mark.rule("GSR 6.2.7.1")
def test_with_one_they_still_may(allies):
    game = allies(boxes=("qatar",), turn=5, at="arrivals")
    game.play("allied", "place 3/25 at diego-garcia", "auto")
    assert (game.where("3/25"), game.where("4/25")) == ("diego-garcia", "qatar")


@pytest.mark.rule("GSR 6.2.7.1")
def test_diego_garcia_is_the_only_port_for_ships(allies):
    game = allies(place={"CVN1": "oman-sea"}, sea={"oman-sea": "allied"})
    assert game.refuse("allied", "sail CVN1 to oman").rule == "SR 8.5.6.3"
    game.play("allied", "sail CVN1 to diego-garcia")
    assert game.where("CVN1") == "diego-garcia"
