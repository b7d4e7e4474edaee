"""Restoring and rebuilding units, air units and Airmobile Points."""

from dataclasses import replace

import pytest

from engine.advanced.headquarters import uses_left
from engine.advanced.state import Nuclear
from engine.core.state import ELIMINATED
from engine.series.air.helicopters import missions_left
from engine.series.state import BY_AIR, Coalition
from tests.engine.advanced.supply.coast import ALLIED, CHABAHAR, IRAN, enter_phase, points, supply_phase
from tests.positions import advanced

POINTS = {("replacements", nation): 9 for nation in ("US", "IRI", "RU")}


def replacing(side=IRAN, tracks=None, **setting):
    return advanced(at="replacements", side=side, season="dry", tracks=POINTS | (tracks or {}), **setting)


@pytest.mark.rule("SR 27.9.3")
@pytest.mark.parametrize(
    ("order", "id", "replacements", "supplies"),
    [("restore", "HQ-82", 0, 1), ("rebuild", "HQ-82", 1, 2), ("restore", "1/101", 2, 1), ("rebuild", "1/101", 3, 1)],
)
def test_the_charts_prices_in_supply_points(order, id, replacements, supplies):
    game = replacing(ALLIED, place={id: "uae" if order == "restore" else ELIMINATED}, reduced=[id])
    game.play(ALLIED, f"{order} {id}{' at uae' if order == 'rebuild' else ''}")
    assert (9 - game.track("replacements", "US"), 26 - points(game)) == (replacements, supplies)


@pytest.mark.rule("SR 27.9.3.1", "SR 19.5", "SR 19.7.2")
@pytest.mark.parametrize(("mark", "rule"), [("unsupplied", "SR 27.9.3.1"), ("isolated", "SR 19.7.2")])
@pytest.mark.parametrize("id", ["14IS", "HQ-MoM"])
def test_a_unit_that_is_cut_off_takes_no_replacements(id, mark, rule):
    game = replacing(place={id: "3207"}, reduced=[id], marks={id: [mark]})
    assert game.refuse(IRAN, f"restore {id}").rule == rule


@pytest.mark.rule("SR 27.9.3.1", "SR 19.5")
def test_emergency_supply_bars_replacements_after_its_markers_have_gone():
    place = {"HQ-82": "4217", "3/25": "4118", "173": "6218"}
    game = supply_phase(place, reduced=place, tracks=POINTS, **CHABAHAR).rolls(0)
    game.play(ALLIED, "resupply HQ-82")
    game.run("end-emergency-supply", "replacements")
    for id in ("HQ-82", "3/25"):
        assert "emergency supply" in str(game.refuse(ALLIED, f"restore {id}"))
    game.play(ALLIED, "restore 173")
    assert not game.units["173"].reduced


@pytest.mark.rule("SR 27.9.3.2")
def test_a_unit_is_rebuilt_within_two_of_its_formations_hq_in_supply_and_outside_enemy_zones():
    """Minab supplies the road as far as 3617, and the HQ there carries that on."""
    place = {"14IS": ELIMINATED, "HQ-MoM": "3617", "HQ-SoS": "3207", "1/25": "3917"}
    game = replacing(place=place)
    for hex in ("3207", "omz1", "3817"):
        assert game.refuse(IRAN, f"rebuild 14IS at {hex}").rule == "SR 27.9.3.2"
    game.play(IRAN, "rebuild 14IS at 3717")
    assert (game.where("14IS"), game.units["14IS"].reduced) == ("3717", True)


@pytest.mark.rule("SR 27.9.3.2")
def test_without_its_own_hq_a_unit_is_rebuilt_by_any_that_it_answers_to():
    place = {"3/25": ELIMINATED, "HQ-82": "5717"}
    assert replacing(ALLIED, place=place | {"HQ-25": "6218"}, **CHABAHAR).refuse(ALLIED, "rebuild 3/25 at 5617")
    game = replacing(ALLIED, place=place, **CHABAHAR)
    assert game.refuse(ALLIED, "rebuild 3/25 at 6218").rule == "SR 27.9.3.2"
    game.play(ALLIED, "rebuild 3/25 at 5617")
    assert game.where("3/25") == "5617"


@pytest.mark.rule("SR 27.9.3.2", "GSR 8.8")
@pytest.mark.parametrize("where", ["6218", "5618", "uae"])
@pytest.mark.parametrize("hq", [{}, {"HQ-25": "3717"}])
def test_with_no_hq_that_has_supply_a_unit_is_rebuilt_in_a_city_a_beachhead_or_a_box(where, hq):
    setting = CHABAHAR | {"sea": {"oman-inshore": ALLIED}, "beachheads": ["5618"]}
    game = replacing(ALLIED, place={"3/25": ELIMINATED} | hq, **setting)
    for hex in ("6017", "qatar"):
        assert game.refuse(ALLIED, f"rebuild 3/25 at {hex}").rule == "SR 27.9.3.2"
    game.play(ALLIED, f"rebuild 3/25 at {where}")
    assert game.where("3/25") == where


@pytest.mark.rule("SR 27.9.3.2")
def test_an_hq_returns_whole_within_four_of_one_of_its_units_or_else_in_a_city():
    game = replacing(place={"HQ-MoM": ELIMINATED, "14IS": "3917", "HQ-SoS": ELIMINATED})
    for hex in ("3207", "3717"):
        assert game.refuse(IRAN, f"rebuild HQ-MoM at {hex}").rule == "SR 27.9.3.2"
    game.play(IRAN, "rebuild HQ-MoM at 3617", "rebuild HQ-SoS at 3207")
    assert [unit.reduced for unit in game.pick(["HQ-MoM", "HQ-SoS"])] == [False, False]


@pytest.mark.rule("GSR 8.8.1", "GSR 11.2.1")
def test_russia_rebuilds_at_home_for_no_supply_points_and_pays_its_own_in_iran():
    place = {"HQ-7Gds": ELIMINATED, "Mi-28": ELIMINATED, "11Gds": ELIMINATED, "HQ-76Gds": "2706"}
    setting = {"intervention": {"RU": 4}, "tracks": {("supply-points", "RU"): 12}, "air": {"Su-27/1": "iran"}}
    game = replacing(place=place, reduced=["HQ-76Gds", "Su-27/1"], **setting)
    game.play(IRAN, "raise HQ-7Gds", "raise Mi-28", "raise 11Gds")
    assert (points(game, "RU"), game.track("replacements", "RU"), game.audit()) == (12, 9 - 1 - 4, [])
    game.play(IRAN, "restore HQ-76Gds", "refit Su-27/1")
    assert (points(game, "RU"), points(game, "IRI")) == (9, 40)


@pytest.mark.rule("GSR 8.8.1")
def test_a_unit_waits_at_home_until_it_spends_a_segment_getting_to_any_zone():
    game = replacing(place={"11Gds": ELIMINATED, "14IS": "2507", "2IS": ELIMINATED}, intervention={"RU": 4})
    assert game.refuse(IRAN, "raise 2IS").rule == "GSR 8.8.1"
    game.play(IRAN, "raise 11Gds")
    game.run("basic-movement", "basic-movement", "basic-movement", side=IRAN)
    game.play(IRAN, "done")
    assert game.refuse(IRAN, "place 11Gds at 2706").rule == game.refuse(IRAN, "place 14IS at omz3").rule == "GSR 8.8.1"
    game.play(IRAN, "place 11Gds at omz3")
    assert game.refuse(IRAN, "move 11Gds to 2301").rule == "SR 8.5.1"
    game.play(IRAN, "done", "move 11Gds to 2301")
    assert (game.where("11Gds"), game.units["11Gds"].reduced) == ("2301", True)


@pytest.mark.rule("GSR 8.8", "GSR 8.8.1")
def test_a_russian_brigade_that_is_rebuilt_in_an_off_map_zone_moves_at_once():
    game = replacing(place={"11Gds": ELIMINATED, "14IS": "2507"}, intervention={"RU": 4})
    game.play(IRAN, "rebuild 11Gds at omz3")
    game.run("basic-movement", side=IRAN)
    game.play(IRAN, "move 11Gds to 2301")
    assert game.where("11Gds") == "2301"


@pytest.mark.rule("GSR 14.3.9.5")
def test_a_withdrawing_nation_buys_nothing():
    place = {"11Gds": "omz1", "14IS": "omz1"}
    game = replacing(place=place, reduced=place, intervention={"RU": 4}, tracks={("supply-points", "RU"): 8})
    game.put(Nuclear(withdrawing=("RU",)))
    for order in ("restore 11Gds", "donate 2", "repair iran-airmobile"):
        assert game.refuse(IRAN, order).rule == "GSR 14.3.9.5"


@pytest.mark.rule("GSR 8.6", "SR 27.9.3.3")
def test_the_booklets_j_11_comes_back_reduced_at_home_for_nothing_and_waits_a_turn():
    game = replacing(air={"J-11/1": "eliminated iran"}, intervention={"PRC": 2}, tracks={("supply-points", "PRC"): 8})
    game.play(IRAN, "refit J-11/1")
    plane = game.plane("J-11/1")
    assert (plane.base, plane.box, plane.reduced, points(game, "PRC")) == ("home", "flown", True, 8)
    assert game.refuse(IRAN, "refit J-11/1").rule == "SR 27.9.3.3"
    game = replacing(air={"J-11/1": "home"}, reduced=["J-11/1"], intervention={"PRC": 2})
    game.play(IRAN, "refit J-11/1")
    assert not game.plane("J-11/1").reduced


@pytest.mark.rule("GSR 8.6", "GSR 11.2", "SR 27.9.3.3")
@pytest.mark.parametrize(
    ("id", "base", "left"),
    [("F-16/1", "uae", 24), ("F-15E/1", "diego-garcia", 26), ("Typhoon-UK/1", "diego-garcia", 24)],
)
def test_an_allied_air_step_costs_two_unless_it_is_american_and_at_home_and_goes_to_the_flown_box(id, base, left):
    game = replacing(ALLIED, air={id: base}, reduced=[id], intervention={"UK": 2})
    game.play(ALLIED, f"refit {id}")
    assert (game.plane(id).reduced, game.plane(id).box, points(game)) == (False, "flown", left)


@pytest.mark.rule("GSR 8.6", "SR 27.9.3.3")
@pytest.mark.parametrize("id", ["F-16/1", "Typhoon-UK/1"])
def test_a_lost_air_unit_is_rebuilt_near_the_war_for_two_points(id):
    game = replacing(ALLIED, air={id: "eliminated"}, intervention={"UK": 2})
    assert game.refuse(ALLIED, f"refit {id} at qatar").rule == "GSR 8.4"
    game.play(ALLIED, f"refit {id} at uae")
    assert (game.plane(id).base, game.plane(id).reduced, points(game)) == ("uae", True, 24)


@pytest.mark.rule("SR 27.9.3.3")
def test_the_unit_that_is_rebuilt_is_drawn_by_lot_from_its_type():
    lost = dict.fromkeys(("F-16/1", "F-16/5", "F-15E/1"), "eliminated")
    game = replacing(ALLIED, air=lost).rolls(1)
    game.play(ALLIED, "refit F-16/1")
    assert [game.plane(id).box for id in lost] == ["eliminated", "flown", "eliminated"]


@pytest.mark.rule("GSR 8.6")
def test_only_the_listed_types_are_replaced():
    worn = ["F-22/1", "B-52/1", "F-16-UAE/1", "F-16/1"]
    air = dict.fromkeys(worn, "") | {"F-16CJ/1": "eliminated"}
    game = replacing(ALLIED, air=air, reduced=worn)
    for id in air.keys() - {"F-16/1"}:
        assert game.refuse(ALLIED, f"refit {id}").rule == "GSR 8.6"
    game = replacing(air=["MiG-29/1"], reduced=["MiG-29/1"])
    assert game.refuse(IRAN, "refit MiG-29/1").rule == "GSR 8.6"


@pytest.mark.rule("GSR 8.6", "SR 27.9.3.3")
def test_the_us_replaces_apaches_which_lose_a_mission_but_not_cobras():
    place = {"AH-64/82": "uae", "AH-1Z/1": ELIMINATED, "AH-64/101": ELIMINATED}
    game = replacing(ALLIED, place=place, reduced=["AH-64/82"], **CHABAHAR)
    game.refuse(ALLIED, "rebuild AH-1Z/1 at uae")
    assert game.refuse(ALLIED, "rebuild AH-64/101 at 6218").rule == "SR 27.9.3.3"
    game.play(ALLIED, "restore AH-64/82", "rebuild AH-64/101 at 6017")
    apaches = game.pick(["AH-64/82", "AH-64/101"])
    assert [(unit.reduced, missions_left(game.game, unit)) for unit in apaches] == [(False, 1), (True, 1)]
    assert points(game) == 22


@pytest.mark.rule("GSR 8.6", "SR 27.9.3.3")
def test_airmobile_points_are_bought_back_to_the_scenarios_number_but_not_irans():
    game = replacing(ALLIED, air=["F-16/1"], reduced=["F-16/1"], tracks={("airmobile-points", "US"): 4})
    game.play(ALLIED, "repair allied-airmobile")
    assert (game.track("airmobile-points", "US"), points(game)) == (5, 24)
    assert game.refuse(ALLIED, "repair allied-airmobile").rule == "GSR 8.6"
    assert replacing(tracks={("airmobile-points", "IRI"): 1}).refuse(IRAN, "repair iran-airmobile").rule == "GSR 8.6"


@pytest.mark.rule("GSR 8.6", "GSR 17.3.2.6")
def test_airmobile_points_that_a_late_comer_has_yet_to_get_cannot_be_bought():
    tracks = {("airmobile-points", "RU"): 2, ("supply-points", "RU"): 8}
    game = replacing(turn=6, intervention={"RU": 4}, tracks=tracks)
    game.put(replace(game.get(Coalition), since={"RU:3": 6, "RU:4": 6}))
    assert game.refuse(IRAN, "repair iran-airmobile").rule == "GSR 8.6"


@pytest.mark.rule("SR 27.9.3.4")
def test_two_reduced_air_units_of_a_type_make_one_whole_one_for_nothing():
    worn = ["F-4/1", "F-4/3", "MiG-29/1"]
    game = replacing(air=[*worn, "F-4/2"], reduced=worn)
    for order in ("consolidate MiG-29/1 into F-4/1", "consolidate F-4/2 into F-4/1"):
        assert game.refuse(IRAN, order).rule == "SR 27.9.3.4"
    game.play(IRAN, "consolidate F-4/3 into F-4/1")
    assert (game.plane("F-4/1").steps, game.plane("F-4/1").box, game.plane("F-4/3").steps) == (2, "flown", 0)
    assert (points(game, "IRI"), game.track("victory-points", ALLIED)) == (40, 0)


@pytest.mark.rule("SR 27.9.3.4", "SR 27.9.3.3")
def test_consolidation_needs_one_base_and_does_not_hurry_a_rebuilt_unit():
    air = {"F-16/1": "uae", "F-16/2": "diego-garcia", "F-16/3": "eliminated"}
    game = replacing(ALLIED, air=air, reduced=air)
    assert game.refuse(ALLIED, "consolidate F-16/2 into F-16/1").rule == "SR 27.9.3.4"
    game.play(ALLIED, "refit F-16/3")
    assert game.refuse(ALLIED, "consolidate F-16/2 into F-16/3").rule == "SR 27.9.3.3"


@pytest.mark.rule("GSR 11.2.1")
def test_china_may_give_iran_its_supply_points():
    game = replacing(intervention={"PRC": 1}, tracks={("supply-points", "PRC"): 8})
    game.refuse(IRAN, "donate 9")
    game.play(IRAN, "donate 5")
    assert (points(game, "PRC"), points(game, "IRI")) == (3, 45)


@pytest.mark.rule("SR 27.9.3.2")
def test_an_hq_that_gets_a_step_has_one_use_next_turn():
    game = replacing(place={"HQ-MoM": "3207", "HQ-SoS": ELIMINATED}, reduced=["HQ-MoM"])
    game.play(IRAN, "restore HQ-MoM", "rebuild HQ-SoS at 2507")
    assert [uses_left(game.game, hq) for hq in game.pick(["HQ-MoM", "HQ-SoS"])] == [1, 1]


@pytest.mark.rule("SR 27.9.3.1", "SR 19.2.1")
def test_a_flight_does_not_turn_emergency_supply_into_the_usual_kind():
    game = supply_phase({"173": "4217", "3/25": "uae"}, reduced=["173", "3/25"], tracks=POINTS).rolls(0)
    game.play(ALLIED, "resupply 173")
    game.mark(["173"], BY_AIR)
    enter_phase(game, "Second supply").run("end-emergency-supply", "replacements")
    assert "emergency supply" in str(game.refuse(ALLIED, "restore 173"))


@pytest.mark.rule("SR 27.9.3.4")
def test_an_air_unit_is_not_consolidated_with_itself():
    game = replacing(air=["F-4/1", "F-4/2"], reduced=["F-4/1", "F-4/2"])
    assert "twice" in str(game.refuse(IRAN, "consolidate F-4/1 into F-4/1"))
