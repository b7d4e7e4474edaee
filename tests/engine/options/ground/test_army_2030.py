"""The US Army of 2030."""

import pytest

import scenarios
from engine.advanced.supply.lines import coverage, in_supply, reach
from engine.advanced.supply.state import Supplies
from engine.iran.transport import air_transport
from engine.series.reinforcements import coming
from tests.engine.options.ground.aids import IRAN, US, amounts, front, next_segment, odds, phase
from tests.positions import advanced

ARMY = ["ss4-4.25"]
CAMPAIGNS = ["strategic-surprise", "tactical-surprise", "extended-buildup"]


def turns(scenario):
    return {arrival.unit: arrival.turn for arrival in scenarios.load().scenarios[scenario].arrivals}


@pytest.mark.rule("SS4 4.25", "SS4 4.25.1", "SS4 4.25.1.1", "SS4 4.25.3")
@pytest.mark.parametrize(("option", "corps"), [("ss4-4.25", "HQ-XVIII"), ("ss4-4.25=iii", "HQ-III")])
def test_one_corps_hq_and_the_new_units_come_with_the_second_division(option, corps):
    new, old = (set(coming(advanced(options=on, turn=3, at=None).game, US)) for on in ([option], []))
    assert "HQ-101" in old
    assert new - old == {corps, "MPF/101", "Cav/101", "Arty/101"}


@pytest.mark.rule("SS4 4.25.3", "SS4 4.25.4")
@pytest.mark.parametrize("scenario", [*CAMPAIGNS, "persian-incursion"])
def test_the_schedules(scenario):
    due = turns(scenario)
    assert due["1/11"] == due["2/11"] == max(due[f"{n}/25"] for n in range(1, 5)) + 2
    for division in ("82", "101", "25", "10", "11") if scenario in CAMPAIGNS else ():
        assert {due[f"{kind}/{division}"] for kind in ("MPF", "Cav", "Arty")} == {due[f"HQ-{division}"]}


def corps(options=ARMY):
    hqs = dict.fromkeys(("HQ-82", "HQ-101", "HQ-25", "HQ-10"), "uae")
    return advanced(place=hqs | {"HQ-XVIII": "2507"}, options=options, at=None)


@pytest.mark.rule("SS4 4.25.1.2", "SS4 4.25.1.3")
def test_the_corps_gives_4_at_16_hexes_to_its_three_divisions():
    game = corps()
    order = f"attack {front(game, 16, '44QBH', '1/10')} with 1/10 support HQ-XVIII"
    game.run("basic-combat")
    assert game.refuse(US, order).rule == "GSR 9.2"
    game.run("replacements")
    assert game.refuse(US, "subordinate HQ-82 HQ-101 HQ-25 HQ-10").rule == "SS4 4.25.1.2"
    game.play(US, "subordinate HQ-82 1/10", "done")
    assert odds(game, US, order)[-1].odds.attack == 3 + 4


@pytest.mark.rule("SS4 4.25.1.3")
def test_us_hqs_have_no_double_range():
    game = corps([*ARMY, "ss4-4.12"])
    front(game, 16, "44QBH")
    front(game, 17, "8Najaf")
    game.run("hq-strikes")
    assert "within 16" in str(game.refuse(US, "bombard 8Najaf with HQ-XVIII"))
    assert game.play(US, "bombard 44QBH with HQ-XVIII")


@pytest.mark.rule("SS4 4.25.2")
@pytest.mark.parametrize(("options", "modular", "formations"), [(ARMY, [1], []), ([], [], [2])])
def test_three_divisions_attack_at_plus_one(options, modular, formations):
    place = {"1/82": "2309", "1/101": "2309", "1/10": "2309", "44QBH": "2409"}
    game = advanced(place=place, options=options, at="basic-combat", control={"2309": "allied"})
    modifiers = odds(game, US, "attack 2409 with 1/82 1/101 1/10")[-1].modifiers
    assert (amounts(modifiers), [m.amount for m in modifiers if "formations" in m.label]) == (modular, formations)


@pytest.mark.rule("SS4 4.25.2")
def test_a_us_unit_draws_supply_through_any_hq():
    games = [advanced(place={"Depot-US/1": "3918"}, options=on, at=None) for on in (ARMY, [])]
    fed = coverage(games[0].game, US)
    hq, hex = next((hq, hex) for hq in sorted(fed) for hex in sorted(reach(games[0].game, US, hq, 4) - fed))
    for game in games:
        game.add("HQ-MEF", hq)
        game.add("1/10", hex)
    assert [in_supply(game.game, game.units["1/10"]) for game in games] == [True, False]


@pytest.mark.rule("SS4 4.25.3")
def test_artillery_supports_beside_an_hq_and_does_not_attack():
    place = {"1/82": "2309", "Arty/82": "2309", "HQ-82": "2209", "44QBH": "2409"}
    game = advanced(place=place, options=ARMY, at="basic-combat", control={"2309": "allied"})
    found = odds(game, US, "attack 2409 with 1/82 support HQ-82 Arty/82")[-1].odds
    assert found.attack == game.units["1/82"].face.attack + game.units["HQ-82"].face.support
    assert [shift.amount for shift in found.shifts if shift.rule == "SR 9.5.6"] == [1]
    assert game.refuse(US, "attack 2409 with 1/82 Arty/82").rule == "SR 9.1"


def flown(game):
    limit = air_transport(game.game, US)
    return limit.most - limit.left(game.game)


def jumped(**more):
    tracks = {(track, IRAN): 0 for track in ("detection", "sams", "aaa")}
    game = advanced(place={"Arty/82": "uae"}, options=ARMY, sea={"gulf-inshore": IRAN}, tracks=tracks, **more)
    game.rolls(9, 9, 0).play(US, "drop Arty/82 on 2409")
    next_segment(game)
    return game


@pytest.mark.rule("SS4 4.25.4.1")
def test_it_flips_freely_at_home_and_jumps_only_on_its_leg_side():
    game = advanced(place={"Arty/82": "uae"}, options=ARMY)
    game.play(US, "flip Arty/82")
    assert [unit.counter.mobility for unit in game.units.values()] == ["motorized"]
    assert game.refuse(US, "drop Arty/82M on 2409").rule == "SR 8.5.3"


@pytest.mark.rule("SS4 4.25.4.1")
def test_after_a_jump_its_trucks_come_with_a_supply_phase():
    game = jumped()
    assert game.refuse(US, "flip Arty/82").rule == "SS4 4.25.4.1"
    game.play(US, "done")
    game.add("Depot-US/1", "2409")
    phase(game, "First supply")
    game.skip_until(lambda game: not game.decisions).run("basic-movement")
    game.play(US, "flip Arty/82")
    assert (game.where("Arty/82M"), flown(game)) == ("2409", 0)


@pytest.mark.rule("SS4 4.25.4.1")
def test_or_by_air_transport_on_airborne_supply():
    game = jumped(control={"2310": US}, air_holder=US, air_level="superiority")
    assert game.refuse(US, "flip Arty/82").rule == "SS4 4.25.4.1"
    game.put(Supplies({"US": "2310"}))
    game.rolls(9, 9).play(US, "flip Arty/82")
    assert (game.where("Arty/82M"), flown(game)) == ("2409", 1)
