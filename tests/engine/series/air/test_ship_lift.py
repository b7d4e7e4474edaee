"""An AMPH's own airlift. On Qeshm, 2409 and 2311 are open ground."""

import pytest

from engine.core.choices import next_choices
from engine.notation import parse_draft
from engine.series.air.airmobile_points import airmobile_limit
from engine.series.air.flights import flight_length
from engine.series.events import AirDefenseFired
from tests.engine.series.naval.coast import US, afloat, at_sea

UNHARMED = [9] * 4
TWICE = ("basic-movement", "basic-movement")


def open_ground(game, start, length):
    """Return a flat, empty hex that is a flight of that length away."""
    hexes = (hex for hex in game.board.hexes.values() if hex.terrain == "flat" and not hex.name)
    return next(hex.id for hex in hexes if flight_length(game.game, start, hex.id) == length)


@pytest.mark.rule("SR 8.5.5", "SR 2.4.1")
def test_it_lifts_one_stacking_point_once_a_segment_even_after_sailing():
    game = afloat(at=TWICE, rolls=UNHARMED)
    game.play(US, "sail AMPH1 to 2411")
    assert game.refuse(US, "fly 1/7 2/7 3/7 to 2409").rule == "SR 8.5.5"
    game.play(US, "fly 1/7 2/7 to 2409")
    assert "already flown" in game.refuse(US, "fly 3/7 to 2409").reason
    game.play(US, "done", "fly 3/7 to 2409")
    assert [unit.id for unit in game.at("2409")] == ["1/7", "2/7", "3/7"]


@pytest.mark.rule("SR 8.5.5", "SR 8.5.4.1")
def test_two_battalions_that_begin_stacked_share_its_point_and_may_land_apart():
    game = afloat({"2/4": "2310"}, ship="2411", rolls=UNHARMED * 2)
    game.play(US, "fly 1/7 to 2409")
    assert "already flown" in game.refuse(US, "fly 2/4 to AMPH1").reason
    assert "would make 1.5" in game.refuse(US, "fly 2/7 3/7 to 2311").reason
    game.play(US, "fly 2/7 to 2311")
    assert (game.where("1/7"), game.where("2/7")) == ("2409", "2311")
    assert "already flown" in game.refuse(US, "fly 3/7 to 2311").reason


@pytest.mark.rule("SR 8.5.5")
def test_it_cannot_fly_half_its_load_before_sailing_and_half_after():
    game = afloat(rolls=UNHARMED * 2)
    game.play(US, "fly 1/7 to 2409", "sail AMPH1 to 2411")
    assert "already flown" in game.refuse(US, "fly 2/7 to 2409").reason


@pytest.mark.rule("SR 8.5.5")
def test_airmobile_points_fly_nobody_to_or_from_an_amph():
    points = {("airmobile-points", "US"): 4}
    game = afloat({"2/4": "2310", "173": "2310"}, ship="2411", control={"2310": US}, tracks=points, rolls=UNHARMED)
    assert "only marines" in game.refuse(US, "fly 173 to AMPH1").reason
    game.play(US, "fly 2/4 to AMPH1")
    assert game.where("2/4") == "AMPH1"
    assert game.refuse(US, "fly 1/7 to 2409").rule == "SR 8.5.5"


@pytest.mark.rule("SR 8.5.5")
def test_it_carries_only_marines_who_can_go_by_helicopter():
    assert afloat({"3-LAR": "AMPH1"}, ship="2411").refuse(US, "fly 3-LAR to 2409").rule == "SR 8.5.4"


@pytest.mark.rule("SR 8.5.5")
def test_another_amph_can_lend_its_helicopters():
    game = afloat({"AMPH2": "2412"}, ship="2411", rolls=UNHARMED * 2)
    game.play(US, "fly 1/7 2/7 to 2409", "fly 3/7 1/4 to 2409")
    assert len(game.at("2409")) == 4


@pytest.mark.rule("SR 8.5.5", "GSR 6.2.3.7")
@pytest.mark.parametrize("start", ["2411", "gulf-inshore"])
def test_it_flies_twenty_four_hexes_from_the_ship(start):
    game = afloat(ship=start, rolls=UNHARMED)
    assert "have 24" in game.refuse(US, f"fly 1/7 to {open_ground(game, start, 25)}").reason
    game.play(US, f"fly 1/7 to {(near := open_ground(game, start, 24))}")
    assert game.where("1/7") == near


@pytest.mark.rule("GSR 6.2.3.7")
def test_from_the_persian_gulf_inshore_box_any_sea_hex_is_seven_away():
    assert flight_length(at_sea().game, "gulf-inshore", "2411") == 7


@pytest.mark.rule("SR 8.5.5")
def test_for_marines_ashore_the_range_is_counted_from_the_ship_to_them_and_on():
    """The ship is two hexes from them, which leaves 22."""
    game = at_sea({"AMPH1": "2411", "1/7": "2409"}, rolls=UNHARMED)
    assert "have 22" in game.refuse(US, f"fly 1/7 to {open_ground(game, '2409', 23)}").reason
    game.play(US, f"fly 1/7 to {(near := open_ground(game, '2409', 22))}")
    assert game.where("1/7") == near


@pytest.mark.rule("SR 8.5.5")
def test_it_reaches_an_island_from_the_inshore_box_but_nothing_from_the_open_sea():
    game = afloat(scenario="persian-incursion", rolls=UNHARMED)
    game.play(US, "fly 1/7 to siri")
    assert game.where("1/7") == "siri"
    assert "too far out" in afloat(ship="gulf-sea").refuse(US, "fly 1/7 to 2409").reason


@pytest.mark.rule("SR 8.5.5")
def test_air_defense_that_hits_the_troops_destroys_no_airmobile_point():
    points = {("airmobile-points", "US"): 4}
    outflown = {"air_holder": "non-allied", "air_level": "supremacy"}
    game = afloat(ship="2411", at=TWICE, tracks=points, rolls=[0], **outflown)
    game.play(US, "fly 1/7 to 2409")
    assert (game.where("1/7"), game.track("airmobile-points", "US")) == ("eliminated", 4)
    game.rolls(*UNHARMED).play(US, "done", "fly 2/7 to 2409")
    assert game.last(AirDefenseFired).roll.value == 9


@pytest.mark.rule("SR 8.5.5", "SR 8.5.4.1")
def test_marines_ashore_may_take_airmobile_points_and_leave_the_ship_its_lift():
    game = afloat({"2/4": "2310"}, ship="2411", control={"2310": US}, rolls=UNHARMED * 2)
    assert game.refuse(US, "fly 1/7 to 2409 points").rule == "SR 8.5.5"
    game.play(US, "fly 2/4 to 2409 points", "fly 1/7 2/7 to 2409")
    assert airmobile_limit(game, "US").left(game) == 3


@pytest.mark.rule("SR 8.5.5")
def test_the_player_chooses_which_ship_lifts():
    game = afloat({"2/4": "2310", "AMPH2": "2211", "SAG1": "2412"}, ship="2411", rolls=UNHARMED * 2)
    view = game.view(US)
    assert [choice.word for choice in next_choices(view, parse_draft(view, "fly 2/4 to 2409"))] == [
        "AMPH1",
        "AMPH2",
        True,
    ]
    assert "only an AMPH" in game.refuse(US, "fly 2/4 to 2409 by SAG1").reason
    assert "not both" in game.refuse(US, "fly 2/4 to 2409 by AMPH2 points").reason
    game.play(US, "fly 2/4 to 2409 by AMPH2")
    assert "already flown" in game.refuse(US, "fly 1/7 to 2409 by AMPH2").reason
    game.play(US, "fly 1/7 2/7 to 2409 by AMPH1")
    assert game.where("2/7") == "2409"


@pytest.mark.rule("SR 6.5.1.2")
def test_a_helicopter_takes_no_lift():
    assert "flies by itself" in afloat({"AH-1Z/1": "AMPH1"}).refuse(US, "fly AH-1Z/1 to uae by AMPH1").reason
