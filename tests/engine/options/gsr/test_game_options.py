"""GSR 16's options for the Advanced Game, each against the same position without it."""

from random import Random

import pytest

from engine.advanced.air.forces import based_at, planes
from engine.advanced.air.support import support_value
from engine.advanced.damage.hits import destroy
from engine.advanced.state import Nuclear
from engine.advanced.targets import known
from engine.core.choices import next_choices
from engine.core.dice import net
from engine.core.orders import Draft
from engine.forecasts import forecast
from engine.notation import order_kind
from engine.players import hints
from engine.series.events import BattleFought, ClearingRolled
from engine.series.state import Force
from render.pictures import look
from tests.engine.advanced.flying import IRAN, UNSEEN, defenses, strike_phase
from tests.positions import advanced

FLEET = dict.fromkeys(("CVN1", "CVN2", "CVN3", "CVN4"), "oman-sea")


def wings(*options, place=FLEET, **setting):
    game = advanced(place=place, options=options, at="air-arrivals", turn=12, **setting)
    return game, {ship: {plane.id for plane in based_at(game.game, ship)} for ship in place}


def offered(game, verb, *words, side="allied"):
    return {choice.word for choice in next_choices(game.view(side), Draft(order_kind(verb), words))}


@pytest.mark.rule("GSR 16.1.1", "GSR 16.1.2", "GSR 16.1.3", "GSR 16.2", "GSR 16.3", "GSR 16.4", "GSR 16.5", "GSR 16.6")
@pytest.mark.rule("GSR 16.7", "GSR 16.9", "GSR 16.13.4.1", "GSR 16.16", "GSR 16.19", "GSR 16.20")
@pytest.mark.parametrize(
    ("words", "allied", "iran"),
    [
        ("16.1.1", 0, 5),
        ("16.1.1=3f 16.1.2 16.1.3", 0, 25),
        ("16.2 16.4 16.5 16.6", 0, 28),
        ("16.3 16.13.4.1 16.19 16.20", 33, 0),
        ("16.7 16.9 16.16", 0, 0),
    ],
)
def test_the_prices(words, allied, iran):
    game = advanced(options=words.split(), turn=0, intervention={"FR": 2, "PRC": 2}, at="intervention-allocations")
    assert (game.track("victory-points", "allied"), game.track("victory-points", IRAN)) == (allied, iran)


@pytest.mark.rule("GSR 16.1.1", "GSR 18.2.1.1")
def test_an_f_35c_takes_one_hornets_place_in_each_wing_paid_for():
    (_, usual), (game, changed) = wings(), wings("16.1.1=2")
    assert {ship: changed[ship] ^ usual[ship] for ship in FLEET} == {
        "CVN1": {"FA-18E/1", "F-35C-USN/1"},
        "CVN2": {"FA-18E/2", "F-35C-USN/2"},
        "CVN3": set(),
        "CVN4": set(),
    }
    assert not {"FA-18E/1", "F-35C-USN/3", "F-35C/3"} & planes(game.game).keys()


@pytest.mark.rule("GSR 16.1.2", "GSR 18.2.1.1")
def test_the_marines_make_it_four():
    game, changed = wings("16.1.1=3f", "16.1.2")
    assert [game.plane(id).pilot for id in ("F-35C-USN/1", "F-35C-USN/2", "F-35C-USN/3")] == [-2, -2, -1]
    assert changed["CVN1"] == {"EA-18G/1", "FA-18E/1", "FA-18F/1", "F-35C-USN/1"}
    assert changed["CVN4"] == {"EA-18G/4", "FA-18F/7", "FA-18F/8", "F-35C/3"}
    assert "F-35C/3" in wings("16.1.2")[1]["CVN1"]


@pytest.mark.rule("GSR 16.1.3")
def test_the_spare_hornet_comes_with_the_french_carrier_and_goes_ashore_without_it():
    both = {"CVN1": "oman-sea", "CVN-FR": "oman-sea"}
    assert wings("16.1.2", place=both)[1]["CVN-FR"] == {"Rafale-M/1"}
    assert "FA-18E/1" not in planes(wings("16.1.2", "16.1.3")[0].game)
    game, changed = wings("16.1.2", "16.1.3", place=both)
    assert changed["CVN-FR"] == {"Rafale-M/1", "FA-18E/1"}
    assert "gsr-16.1.1=1" not in game.options
    game.put(Nuclear(withdrawing=("FR",)))
    game.run("withdrawals")
    assert game.plane("FA-18E/1").base == "uae"


@pytest.mark.rule("GSR 16.2")
@pytest.mark.parametrize(("options", "support"), [((), -1), (("16.2",), -3)])
def test_a_gulf_allys_aircraft_support_us_troops_in_full(options, support):
    place = {"173": "2310", "1/82": "2310", "44QBH": "2410"}
    game = advanced(place=place, air=["Typhoon-UAE/1"], at="basic-combat", options=options).rolls(*UNSEEN, 5)
    game.play("allied", "attack 2410 with 173 1/82 air 1")
    game.skip_until(lambda _: game.events(BattleFought))
    assert [each.amount for each in game.last(BattleFought).odds.modifiers if "Typhoon" in each.label] == [support]
    assert support_value(game.game, Force(IRAN, ("44QBH",), "44QBH"), "RU", 3) == 1


@pytest.mark.rule("GSR 16.3")
@pytest.mark.parametrize(("options", "rating"), [((), 7), (("16.3",), 6)])
def test_us_units_fight_a_point_worse_and_clear_as_well_as_ever(options, rating):
    game = advanced(place={"173": "2310", "44QBH": "2410"}, at="basic-combat", options=options)
    game.play("allied", "attack 2410 with 173")
    game.skip_until(lambda _: game.events(BattleFought))
    assert any(shift.label.startswith(f"{rating} against ") for shift in game.last(BattleFought).odds.shifts)
    game = advanced(place={"173": "2310"}, missiles={"2310": True}, at="clearing", options=options, rolls=(0, 9))
    cleared = game.last(ClearingRolled)
    own = [each for each in cleared.roll.modifiers if "Efficiency" in each.label]
    assert net(own) == 7 - cleared.marker


@pytest.mark.rule("GSR 16.6")
def test_an_f_22_step_costs_three_supply_points():
    setting = {"air": ["F-22/1", "F-16/1"], "reduced": ["F-22/1", "F-16/1"], "at": "replacements"}
    assert advanced(**setting).refuse("allied", "refit F-22/1").rule == "GSR 8.6"
    game = advanced(**setting, options=["16.6"], tracks={("supply-points", "US"): 10})
    game.play("allied", "refit F-22/1 F-16/1")
    assert (game.plane("F-22/1").steps, game.track("supply-points", "US")) == (2, 10 - 3 - 2)


@pytest.mark.rule("GSR 16.7")
def test_a_ready_fighter_escorts():
    air, order = ["F-15E/1", "F-15C/1", "B-1/1"], "airstrike iran-sams with F-15E/1 escort F-15C/1"
    assert "Air Superiority Box" in str(strike_phase(air=air).refuse("allied", order))
    game = strike_phase(*UNSEEN, air=air, options=["16.7"])
    game.refuse("allied", "airstrike iran-sams with F-15E/1 escort F-15E/1")
    game.refuse("allied", "airstrike iran-sams with F-15E/1 escort B-1/1")
    game.strike("allied", order)
    assert game.plane("F-15C/1").box == "flown"


@pytest.mark.rule("GSR 16.7")
def test_an_air_unit_in_support_is_not_its_own_escort():
    place, order = {"173": "2310", "44QBH": "2410"}, "attack 2410 with 173 air 1 escort 1"
    advanced(place=place, air=["F-15E/1"], at="basic-combat", options=["16.7"]).refuse("allied", order)
    game = advanced(place=place, air=["F-15E/1", "F-15C/1"], at="basic-combat", options=["16.7"])
    game.play("allied", order)
    assert game.plane("F-15C/1").box != "ready"


@pytest.mark.rule("GSR 16.9")
def test_the_marines_f_35b_bases_on_an_amph_and_is_set_aside_with_it():
    setting = {"place": dict.fromkeys(("AMPH1", "CV-UK", "CVN1"), "oman-sea"), "air": ["F-35B/1", "F-35C/1"]}
    advanced(**setting, at="stationing").refuse("allied", "station F-35B/1 at AMPH1")
    game = advanced(**setting, at="stationing", options=["16.9"])
    assert offered(game, "station", ("aircraft", "F-35B/1")) >= {"amph1", "cv-uk"}
    game.refuse("allied", "station F-35C/1 at AMPH1")
    game.refuse("allied", "station F-35B/1 at CVN1")
    game.play("allied", "station F-35B/1 at CV-UK", "station F-35B/1 at AMPH1")
    assert game.plane("F-35B/1").base == "AMPH1"
    destroy(game.game, IRAN, known(game.game, "AMPH1"), "a test", "SR 17.0")
    assert (game.plane("F-35B/1").box, game.plane("F-35B/1").base) == ("flown", "AMPH1")


@pytest.mark.rule("GSR 16.13.4.1")
@pytest.mark.parametrize(
    ("options", "level", "come"), [((), 2, False), (("16.13.4.1",), 0, False), (("16.13.4.1",), 2, True)]
)
def test_the_j_20_and_j_31_need_china_and_the_option(options, level, come):
    game = advanced(at="air-arrivals", side=IRAN, turn=0, options=options, intervention={"PRC": level})
    found = [(each.base, each.box) for each in planes(game.game).values() if each.id in ("J-20/1", "J-31/1")]
    assert found == [("iran", "ready")] * 2 * come


@pytest.mark.rule("GSR 16.19")
def test_the_houthis_raid_only_saudi_arabia_and_oman_and_come_back():
    setting = {"at": "special-operations", "side": IRAN, "boxes": ("uae", "saudi-arabia"), "turn": 3}
    sites = {site.box: site.id for site in advanced().components.installations.values() if site.kind == "airbase"}
    raid = f"raid {sites['saudi-arabia']} by hou"
    advanced(**setting).refuse(IRAN, raid)
    game = advanced(**setting, options=["16.19"], place={"HQ-82": "saudi-arabia"})
    for order in (f"raid {sites['uae']} by hou", f"mark {sites['saudi-arabia']} by hou", "recon HQ-82 by hou"):
        assert game.refuse(IRAN, order).rule == "GSR 16.19"
    game.rolls(9, 9).play(IRAN, raid, "done")
    markers = []
    for game.game.turn in (3, 4, 5):
        game.run("allocations")
        markers.append(game.track("sof", "HOU"))
    assert markers == [0, 1, 1]


@pytest.mark.rule("GSR 16.20")
@pytest.mark.parametrize(("options", "level", "stealth"), [((), 2, 5), (("16.20",), 1, 5), (("16.20",), 2, 3)])
def test_low_frequency_radar_sees_stealth_at_plus_three(options, level, stealth):
    game = strike_phase(*[9] * 6, air=["B-2/1", "B-1/1"], options=options, intervention={"RU": level})
    game.strike("allied", "airstrike iran-sams with B-2/1", "airstrike iran-detection with B-1/1")
    hidden, plain = (modifier for stage, _, modifier, _ in defenses(game) if stage == "detection")
    assert hidden - plain == stealth


@pytest.mark.rule("GSR 16.5")
def test_hints_and_odds_know_the_ah_1z_as_a_weasel():
    tracks = {("detection", IRAN): 2, ("sams", IRAN): 3, ("aaa", IRAN): 0}
    view = strike_phase(place={"AH-1Z/1": "uae"}, options=["16.5"], tracks=tracks).view("allied")
    order = hints(view, Random(0))[0]
    assert order.unit == "AH-1Z/1"
    assert any(each.chances for each in forecast(view, order))


@pytest.mark.rule("GSR 16.9")
def test_the_air_display_shows_an_amph_as_a_base():
    game = advanced(place={"AMPH1": "oman-sea"}, air={"F-35B/1": "AMPH1"}, options=["16.9"])
    assert "AMPH1" in look(game.view("allied"), "air")[0].alt
