"""Russia's airborne, light and motorized. Flights at home with no enemy near draw no fire."""

import pytest

from engine.core.choices import finished, next_choices
from engine.core.orders import Draft
from engine.series.air.airmobile import Trip, zone_costs
from engine.series.air.airmobile_points import airmobile_limit
from engine.series.decisions import Placement
from engine.series.events import AirDefenseFired
from engine.series.orders import Drop
from engine.umpire import correct
from tests.engine.situations import IRAN, amounts, moving, stack
from tests.positions import advanced

RING = dict(
    zip(("173", "1/82", "2/82", "3/82", "4/25", "1/101"), ("4102", "4202", "4203", "4104", "4003", "4002"), strict=True)
)


def russians(place, **more):
    tracks = {("airmobile-points", "RU"): 3}
    return moving(place, scenario="persian-incursion", options=["gsr-16.13.3"], side=IRAN, tracks=tracks, **more)


def mobility(game, id="11Gds"):
    return game.units[id].counter.mobility


def next_segment(game):
    game.run("end-movement", "basic-movement", side=IRAN)


@pytest.mark.rule("SR 2.8.5", "SR 2.8.5.3")
def test_one_counter_is_in_play_at_a_time_and_keeps_its_losses():
    game = russians({"11Gds": "2706"}, reduced=["11Gds"])
    game.play(IRAN, "switch 11Gds")
    assert (mobility(game), game.units["11Gds"].steps, len(game.at("2706"))) == ("motorized", 1, 1)
    game.rewind(game.state)
    game.play(IRAN, "move 11Gds to 2707")
    assert mobility(game) == "motorized"


@pytest.mark.rule("SR 2.8.5")
def test_no_other_unit_has_two_forms():
    game = russians({"33aM": "2706"})
    assert game.refuse(IRAN, "switch 33aM").rule == "SR 2.8.5"
    assert game.refuse(IRAN, "drop 33aM on 4103 as motorized").rule == "SR 2.8.5"


@pytest.mark.rule("SR 2.8.5.1")
@pytest.mark.parametrize(("words", "form", "left"), [("", "light", 2), ("as motorized", "motorized", 1)])
def test_the_motorized_form_takes_two_airmobile_points(words, form, left):
    game = russians({"11Gds": "2706"})
    game.play(IRAN, f"fly 11Gds to 4103 {words}")
    assert (mobility(game), airmobile_limit(game, "RU").left(game)) == (form, left)


@pytest.mark.rule("SR 2.8.5.2")
def test_a_motorized_drop_is_two_units_and_an_hq_in_the_whole_turn():
    game = russians(stack("2706", "11Gds 56Gds 83Gds HQ-7Gds HQ-76Gds"), rolls=[0] * 4)
    assert game.refuse(IRAN, "drop 11Gds 56Gds 83Gds on 4103 as motorized").rule == "SR 2.8.5.2"
    game.play(IRAN, "drop 11Gds 56Gds HQ-7Gds on 4103 as motorized")
    assert [mobility(game, id) for id in ("11Gds", "56Gds")] == ["motorized"] * 2
    next_segment(game)
    for order in ("drop 83Gds on 4104 as motorized", "drop 83Gds on 4104", "drop HQ-76Gds on 4104"):
        assert game.refuse(IRAN, order).rule == "SR 2.8.5.2"


@pytest.mark.rule("SR 2.8.5.2", "GSR 5.3")
def test_the_light_form_drops_three_points_a_segment_and_leaves_its_vehicles():
    game = russians(stack("2706", "11Gds 56Gds 83Gds 108/7Gds"), rolls=[0] * 3)
    game.play(IRAN, "switch 11Gds", "drop 11Gds 56Gds 83Gds on 4103 as light")
    assert mobility(game) == "light"
    assert game.refuse(IRAN, "drop 108/7Gds on 4103").rule == "GSR 5.3"


@pytest.mark.rule("SR 2.8.5.3")
def test_a_unit_switches_only_at_the_start_of_a_segment():
    game = russians(stack("2706", "11Gds 56Gds"))
    game.play(IRAN, "move 56Gds to 2707")
    assert game.refuse(IRAN, "switch 11Gds").rule == "SR 2.8.5.3"


@pytest.mark.rule("SR 2.8.5.3")
def test_without_a_supply_line_it_can_leave_its_vehicles_but_not_get_them():
    game = russians({"11Gds": "4103", **RING})
    assert "no supply line" in game.refuse(IRAN, "switch 11Gds").reason
    game.mark(["11Gds"], "second-form")
    game.play(IRAN, "switch 11Gds")
    assert mobility(game) == "light"


@pytest.mark.rule("SR 2.8.5.3")
@pytest.mark.parametrize("by", ["airmobile", "paradrop"])
@pytest.mark.parametrize(("roll", "form"), [(9, "motorized"), (2, "light")])
def test_its_vehicles_can_be_flown_in_through_the_air_defenses(by, roll, form):
    game = russians({"11Gds": "4103", **RING}, rolls=[roll])
    assert game.refuse(IRAN, "switch 11Gds by airlift").rule == "SR 8.5.2"
    game.play(IRAN, f"switch 11Gds by {by}")
    assert (mobility(game), game.where("11Gds")) == (form, "4103")
    assert airmobile_limit(game, "RU").left(game) == (1 if by == "airmobile" else 3)


@pytest.mark.rule("SR 2.8.5.3", "SR 6.2.2")
def test_a_delivery_may_be_escorted():
    game = russians({"11Gds": "4103", **RING}, rolls=[1])
    game.act(lambda: game.game.set_track("air-points", IRAN, 3))
    assert game.refuse(IRAN, "switch 11Gds by paradrop escort 3").rule == "SR 6.2.2"
    game.play(IRAN, "switch 11Gds by paradrop escort 2")
    assert (mobility(game), game.track("air-points", IRAN)) == ("motorized", 1)


@pytest.mark.rule("SR 6.2.2")
def test_a_switch_with_no_flight_has_nothing_to_escort():
    assert russians({"11Gds": "2706"}).refuse(IRAN, "switch 11Gds escort 1").rule == "SR 6.2.2"


@pytest.mark.rule("SR 2.8.5.3", "GSR 17.1.3")
@pytest.mark.parametrize("by", ["airmobile", "paradrop"])
def test_no_vehicles_come_by_helicopter_or_parachute_before_the_game(by):
    game = russians({"11Gds": "4103"}, at="pregame-movement")
    assert game.refuse(IRAN, f"switch 11Gds by {by}").rule == "GSR 17.1.3"


@pytest.mark.rule("SR 2.8.5.3", "SR 6.6.1")
@pytest.mark.parametrize(("gap", "modifiers"), [("", [-1]), ("173", [])])
def test_helicopters_that_bring_vehicles_into_a_ring_pass_over_the_enemy(gap, modifiers):
    game = russians({"11Gds": "4103", **{id: hex for id, hex in RING.items() if id != gap}}, rolls=[9])
    game.play(IRAN, "switch 11Gds by airmobile")
    assert amounts(game.last(AirDefenseFired).roll.modifiers) == modifiers


@pytest.mark.rule("SR 2.8.5.3")
def test_the_advanced_game_traces_its_own_line():
    game = advanced(place={"11Gds": "4103", "56Gds": "2706", **RING}, side=IRAN, intervention={"RU": 3})
    assert "no supply line" in game.refuse(IRAN, "switch 11Gds").reason
    game.play(IRAN, "switch 56Gds")
    assert mobility(game, "56Gds") == "motorized"


@pytest.mark.rule("SR 8.5.2.2")
def test_airborne_vehicles_go_by_air_transport_only_between_airbases():
    game = russians({"11Gds": "2706", "56Gds": "2507"})
    game.play(IRAN, "switch 11Gds", "switch 56Gds")
    assert game.refuse(IRAN, "airlift 11Gds to 3918").rule == "SR 8.5.2.2"
    assert game.refuse(IRAN, "airlift 56Gds to 6017").rule == "SR 8.5.2.2"
    game.play(IRAN, "airlift 11Gds to 6017")
    assert game.where("11Gds") == "6017"


@pytest.mark.rule("GSR 8.2.1.2")
def test_a_reinforcement_arrives_in_either_form():
    game = russians({"11Gds": "arriving"}, at=None)
    game.act(lambda: game.ask(Placement(IRAN, ("11Gds",))))
    game.play(IRAN, "switch 11Gds")
    assert mobility(game) == "motorized"


def test_an_umpire_sets_the_form_and_making_a_unit_ready_keeps_it():
    game = russians({"11Gds": "4103"})
    correct(game.game, "form 11Gds motorized")
    correct(game.game, "ready all")
    assert mobility(game) == "motorized"


@pytest.mark.rule("SR 8.5.2.2")
def test_a_mechanized_airborne_brigade_takes_its_stacking_value_of_air_transport():
    game = russians(stack("2706", "133/Abn 127/Abn"))
    game.play(IRAN, "airlift 133/Abn to 6017")
    assert game.refuse(IRAN, "airlift 127/Abn to 6017").rule == "GSR 5.2.1"


@pytest.mark.rule("SR 2.8.5.3", "SR 8.2.2")
def test_a_delivery_pays_nothing_for_a_zone_in_which_the_unit_stands():
    game = russians({"11Gds": "4103", "1/25": "4104"})
    unit = game.units["11Gds"]
    assert (zone_costs(game, Trip((unit,), "4101")), zone_costs(game, Trip((unit,), "4103"))) == (1, 0)


@pytest.mark.rule("SR 2.8.5")
def test_the_buttons_offer_a_drop_that_is_legal_only_in_the_other_form():
    game = russians(stack("2706", "11Gds 56Gds"), rolls=[0])
    game.play(IRAN, "drop 11Gds on 4103 as motorized")
    draft = Draft(Drop)
    for word in ("56Gds", "4103", "motorized"):
        (draft,) = (choice.draft for choice in next_choices(game.view(IRAN), draft) if choice.word == word)
    assert finished(game.view(IRAN), draft) == Drop(("56Gds",), "4103", form="motorized")
