"""What Supply Points buy with the replacements, and deliberate damage."""

from dataclasses import replace

import pytest

from engine.advanced.targets import level
from engine.core.state import ELIMINATED
from engine.series.events import Scored
from engine.series.state import Coalition
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"


def replacing(side=IRAN, **setting):
    return advanced(at="replacements", side=side, **setting)


def points(game, nation):
    return game.track("supply-points", nation)


def test_tracks_cost_one_or_two_a_level_and_at_most_four_a_turn():
    game = replacing(tracks={("sams", IRAN): 5, ("aaa", IRAN): 1, ("detection", IRAN): 5}, strikes={"2706-airbase": 3})
    game.play(IRAN, "repair iran-aaa")
    assert "full value" in str(game.refuse(IRAN, "repair iran-aaa"))
    game.play(IRAN, "repair iran-sams")
    assert (game.track("aaa", IRAN), game.track("sams", IRAN), points(game, "IRI")) == (2, 6, 37)
    assert "At most 4" in str(game.refuse(IRAN, "repair iran-detection"))


@pytest.mark.rule("GSR 2.7")
def test_two_points_bring_a_destroyed_airbase_to_strike_2_but_never_petroleum():
    game = replacing(strikes={"2706-airbase": 3, "6017-airbase": 1, "2407-petroleum": 3, "2507-port": 3})
    assert game.refuse(IRAN, "repair 2407-petroleum").rule == "GSR 2.7"
    assert game.refuse(IRAN, "repair 6017-airbase").rule == "SR 27.9"
    game.play(IRAN, "repair 2706-airbase")
    assert (level(game, "2706-airbase"), points(game, "IRI")) == (2, 38)


@pytest.mark.rule("GSR 8.6")
def test_the_booklets_j_11_comes_back_reduced_at_home_for_nothing_and_waits_a_turn():
    game = replacing(air={"J-11/1": "eliminated iran"}, intervention={"PRC": 2}, tracks={("supply-points", "PRC"): 8})
    game.play(IRAN, "refit J-11/1")
    plane = game.plane("J-11/1")
    assert (plane.base, plane.box, plane.reduced, points(game, "PRC")) == ("home", "flown", True, 8)
    assert game.refuse(IRAN, "station J-11/1 at iran").rule == "GSR 8.6"
    assert game.refuse(IRAN, "refit J-11/1").rule == "GSR 8.6"
    game = replacing(air={"J-11/1": "home"}, reduced=["J-11/1"], intervention={"PRC": 2})
    game.play(IRAN, "refit J-11/1")
    assert not game.plane("J-11/1").reduced


@pytest.mark.rule("GSR 8.6", "GSR 11.2")
@pytest.mark.parametrize(
    ("id", "base", "left"),
    [("F-16/1", "uae", 24), ("F-15E/1", "diego-garcia", 26), ("Typhoon-UK/1", "diego-garcia", 24)],
)
def test_an_allied_air_step_costs_two_us_points_unless_it_is_american_and_at_home(id, base, left):
    game = replacing(ALLIED, air={id: base}, reduced=[id], intervention={"UK": 2})
    game.play(ALLIED, f"refit {id}")
    assert (game.plane(id).reduced, points(game, "US")) == (False, left)


@pytest.mark.rule("GSR 8.6")
def test_only_the_listed_types_are_replaced_and_only_three_nations_rebuild():
    worn = ["F-22/1", "B-52/1", "F-16-UAE/1", "F-16/1"]
    air = dict.fromkeys(worn, "") | {"Typhoon-UK/1": "eliminated", "F-16CJ/1": "eliminated"}
    game = replacing(ALLIED, air=air, reduced=worn)
    for id in air.keys() - {"F-16/1"}:
        assert game.refuse(ALLIED, f"refit {id}").rule == "GSR 8.6"
    game = replacing(air=["MiG-29/1"], reduced=["MiG-29/1"], strikes={"2706-airbase": 3})
    assert game.refuse(IRAN, "refit MiG-29/1").rule == "GSR 8.6"


@pytest.mark.rule("GSR 8.6")
def test_the_us_replaces_apaches_and_airmobile_points_but_not_cobras():
    place = {"AH-64/82": "uae", "AH-1Z/1": ELIMINATED, "AH-64/101": ELIMINATED}
    game = replacing(ALLIED, place=place, reduced=["AH-64/82"], tracks={("airmobile-points", "US"): 4})
    game.refuse(ALLIED, "rebuild AH-1Z/1 at uae")
    game.play(ALLIED, "restore AH-64/82", "repair allied-airmobile")
    assert (game.units["AH-64/82"].reduced, game.track("airmobile-points", "US"), points(game, "US")) == (False, 5, 22)
    assert game.refuse(ALLIED, "repair allied-airmobile").rule == "GSR 8.6"


@pytest.mark.rule("GSR 8.6", "GSR 17.3.2.6")
def test_airmobile_points_that_a_late_comer_has_yet_to_get_cannot_be_bought():
    tracks = {("airmobile-points", "RU"): 2, ("supply-points", "RU"): 8}
    game = replacing(turn=6, intervention={"RU": 4}, tracks=tracks)
    game.put(replace(game.get(Coalition), since={"RU:3": 6, "RU:4": 6}))
    assert game.refuse(IRAN, "repair iran-airmobile").rule == "GSR 8.6"


@pytest.mark.rule("GSR 8.8", "SR 11.0")
def test_a_holding_box_serves_as_an_urban_hex_for_rebuilding():
    game = replacing(ALLIED, place={"3/25": ELIMINATED, "HQ-82": ELIMINATED}, tracks={("replacements", "US"): 2})
    assert game.refuse(ALLIED, "rebuild HQ-82 at qatar").rule == "SR 11.2"
    game.play(ALLIED, "rebuild 3/25 at uae", "rebuild HQ-82 at diego-garcia")
    assert (game.where("3/25"), game.where("HQ-82")) == ("uae", "diego-garcia")
    assert (game.track("replacements", "US"), points(game, "US")) == (0, 24)


@pytest.mark.rule("GSR 8.8.1", "GSR 11.2.1")
def test_russia_rebuilds_at_home_for_no_supply_points_and_pays_its_own_in_iran():
    place = {"HQ-7Gds": ELIMINATED, "Mi-28": ELIMINATED, "HQ-76Gds": "2706"}
    tracks = {("supply-points", "RU"): 12, ("replacements", "RU"): 1}
    setting = {"intervention": {"RU": 4}, "tracks": tracks, "air": {"Su-27/1": "iran"}}
    game = replacing(place=place, reduced=["HQ-76Gds", "Su-27/1"], **setting)
    game.play(IRAN, "rebuild HQ-7Gds at omz3", "rebuild Mi-28 at omz2")
    assert (game.where("HQ-7Gds"), game.where("Mi-28"), points(game, "RU")) == ("omz3", "omz2", 12)
    game.play(IRAN, "restore HQ-76Gds", "refit Su-27/1")
    assert (points(game, "RU"), points(game, "IRI")) == (9, 40)


@pytest.mark.rule("GSR 11.2.1")
def test_china_may_give_iran_its_supply_points():
    game = replacing(intervention={"PRC": 1}, tracks={("supply-points", "PRC"): 8})
    game.refuse(IRAN, "donate 9")
    game.play(IRAN, "donate 5")
    assert (points(game, "PRC"), points(game, "IRI")) == (3, 45)


@pytest.mark.parametrize(
    ("enemy", "die", "marker"),
    [("uae", 2, 3), ("uae", 3, 2), ("uae", 5, 2), ("uae", 7, 1), ("uae", 8, 0), ("3917", 1, 2)],
)
def test_deliberate_damage_scores_for_nobody(enemy, die, marker):
    game = replacing(place={"14IS": "3918", "173": enemy}).rolls(die)
    assert game.refuse(IRAN, "demolish 6218-port").rule == "SR 27.2.1"
    game.play(IRAN, "demolish 3918-port")
    assert (level(game, "3918-port"), game.events(Scored)) == (marker, [])
    assert game.refuse(IRAN, "demolish 3918-port").rule == "SR 27.2.1"


@pytest.mark.rule("GSR 2.7")
def test_an_enemy_on_the_island_is_adjacent_to_its_facility():
    game = replacing(place={"25Cdo": "lavan", "1/7": "lavan"}).rolls(4)
    game.play(IRAN, "demolish lavan-petroleum")
    assert level(game, "lavan-petroleum") == 1
