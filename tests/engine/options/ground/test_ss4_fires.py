"""Fires, the task force, Russian pilots, unmanned boats, persistent chemicals and random events."""

from dataclasses import replace

import pytest

import scenarios
from engine.advanced.air.defenses import fire
from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.air.package import Package
from engine.advanced.damage.events import CollateralRolled
from engine.advanced.damage.state import Damage
from engine.advanced.detection import listening_modifiers
from engine.advanced.headquarters import uses_left
from engine.advanced.state import Nuclear
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.strikes.table import aim, by_plane
from engine.advanced.targets import known, level
from engine.core.dice import net
from engine.core.state import Run
from engine.options.ground.drone_boats import DroneBoats
from engine.options.ground.persistent_chemicals import Contamination
from engine.options.ground.random_events import EventRolled
from engine.series.decisions import Placement
from engine.series.reinforcements import coming
from engine.series.sequence import STEPS
from tests.engine.options.ground.aids import IRAN, US, amounts, front, odds, phase
from tests.positions import advanced, opening


def fight(game, target, unit):
    game.play(US, f"attack {target} with {unit} support HQ-82")
    game.skip_until(lambda game: game.decisions[0].tag == "combat")


@pytest.mark.rule("SS4 4.12.1", "SS4 4.12.2", "SS4 4.12.3")
def test_the_example_of_an_hq_that_fires_four_times():
    game = advanced(place={"HQ-82": "2507", "Depot-US/1": "2507"}, options=["ss4-4.12"], at=None, initiative=US)
    front(game, 10, "8Najaf")
    near = {7: front(game, 7, "14IH", "1/82"), 3: front(game, 3, "41Sar", "2/82"), 8: front(game, 8, "5Nasr", "3/82")}
    far = front(game, 9, "19Fajr", "173")
    game.add("HQ-25", game.where("2/82"))
    game.run("hq-strikes")
    game.skip_until(lambda game: game.waiting == (US,))
    game.rolls(9).play(US, "bombard 8Najaf with HQ-82")
    assert game.last(StrikeRolled).column == game.charts.columns["strike-columns"]["air 5"]["flat"] == "G"
    assert "detected" in game.units["HQ-82"].marks
    assert game.refuse(US, "bombard 41Sar with HQ-82").rule == "SR 18.2.6"
    game.play(US, "done")
    game.run("initiative-combat")
    fight(game, near[7], "1/82")
    assert game.refuse(US, f"attack {near[3]} with 2/82 support HQ-82").rule == "SR 18.2.6"
    game.play(US, "done")
    phase(game, "Second supply")
    game.skip_until(lambda game: not game.decisions).run("basic-combat")
    fight(game, near[8], "3/82")
    assert "within 5" in str(game.refuse(US, f"attack {far} with 173 support HQ-82"))
    fight(game, near[3], "2/82")


@pytest.mark.rule("SS4 4.12.1")
@pytest.mark.parametrize(("marks", "left"), [([], 2), (["strike-1"], 1), (["unsupplied"], 0), (["isolated"], 0)])
def test_what_an_hq_gets_back(marks, left):
    game = advanced(place={"HQ-82": "2507"}, options=["ss4-4.12"], marks={"HQ-82": [*marks, "used-2"]}, at=None)
    game.run("reload")
    assert uses_left(game.game, game.units["HQ-82"]) == left


@pytest.mark.rule("SS4 4.12.2")
def test_only_with_the_option_can_an_hq_strike_an_airbase():
    games = [advanced(place={"HQ-82": "2507"}, options=on, at="hq-strikes") for on in (["ss4-4.12"], [])]
    assert "column" in odds(games[0], US, "bombard 2706-airbase with HQ-82")[0].title
    assert games[1].refuse(US, "bombard 2706-airbase with HQ-82").rule == "SR 18.2.2"


@pytest.mark.rule("SS4 4.12.2")
def test_collateral_damage_waits_for_the_hqs():
    game = advanced(place={"HQ-82": "2507"}, options=["ss4-4.12"], at=None)
    phase(game, "First strike")
    game.skip_until(lambda game: game.decisions[0].tag == "hq-strikes")
    game.rolls(1).play(US, "bombard 2706-airbase with HQ-82")
    game.skip_until(lambda game: not game.decisions)
    assert game.last(CollateralRolled).target == "2706-airbase"


def task_force(at="2507", **more):
    return advanced(place={"MDTF1": at} | more.pop("place", {}), options=["ss4-4.12.4"], at="missile-strikes", **more)


@pytest.mark.rule("SS4 4.12.4")
def test_the_task_force_sets_up_and_costs_20():
    games = [opening("tactical-surprise", on) for on in (["ss4-4.12.4"], [])]
    assert games[0].track("victory-points", IRAN) - games[1].track("victory-points", IRAN) == 20
    assert ["MDTF1" in coming(game.game, US) for game in games] == [True, False]


@pytest.mark.rule("SS4 4.12.4.1")
@pytest.mark.parametrize(("at", "place", "drm"), [("2507", "5010", -1), ("uae", "uae", -1), ("uae", "2507", 0)])
def test_electronic_warfare_covers_the_location(at, place, drm):
    game = task_force(at, place={"HQ-82": place})
    package = Package(IRAN, "strike", place, ("missile",), target="HQ-82")
    rolls = [fire(game.game, package, stage).modifiers for stage in ("detection", "sam")]
    assert [sum(amounts(each)) for each in (*rolls, listening_modifiers(game.game, US, place))] == [drm] * 3
    assert amounts(listening_modifiers(game.game, IRAN, place)) == []


@pytest.mark.rule("SS4 4.12.4.2")
@pytest.mark.parametrize(("order", "column"), [("2706-airbase", "H"), ("2706-airbase cruise", "I"), ("SAG-PRC", "D")])
def test_one_free_missile_a_phase(order, column):
    game = task_force(place={"SAG-PRC": "gulf-sea"}, detected=["SAG-PRC"])
    stock = game.track("ballistic-missiles", US), game.track("cruise-missiles", "US")
    assert any(f"column {column}" in each.title for each in odds(game, US, f"salvo on {order}"))
    game.rolls(9, 9, 9, 9).play(US, f"salvo on {order}")
    assert game.refuse(US, "salvo on 2706-airbase").rule == "SS4 4.12.4.2"
    game.play(US, "done")
    assert game.last(StrikeRolled).column == column
    assert (game.track("ballistic-missiles", US), game.track("cruise-missiles", "US")) == stock


@pytest.mark.rule("SS4 4.12.4.2")
def test_it_needs_supply_and_range():
    assert "supply" in str(task_force(marks={"MDTF1": ["unsupplied"]}).refuse(US, "salvo on 2706-airbase"))
    assert "within 24" in str(task_force().refuse(US, "salvo on 6218-port"))


@pytest.mark.rule("SS4 4.12.4.2")
def test_its_missile_is_one_of_its_uses_as_an_hq():
    game = task_force()
    game.play(US, "salvo on 2706-airbase")
    assert uses_left(game.game, game.units["MDTF1"]) == 1
    assert task_force(marks={"MDTF1": ["isolated"]}).refuse(US, "salvo on 2706-airbase").rule == "SR 19.7.2"


@pytest.mark.rule("SS4 4.12.4.2")
@pytest.mark.parametrize(
    ("at", "seas"),
    [
        ("2305", {"gulf-sea", "oman-inshore"}),
        ("uae", {"gulf-sea"}),
        ("lavan", {"gulf-sea"}),
        ("diego-garcia", {"indian-ocean"}),
    ],
)
def test_its_naval_ssm_reaches_the_seas_that_are_next_to_its_location(at, seas):
    for sea in ("gulf-sea", "oman-inshore", "indian-ocean"):
        game = task_force(at, place={"SAG-PRC": sea}, detected=["SAG-PRC"])
        if sea in seas:
            assert game.play(US, "salvo on SAG-PRC")[0].weapon == "anti-ship"
        else:
            assert game.refuse(US, "salvo on SAG-PRC").rule == "SS4 4.12.4.2"


@pytest.mark.rule("SS4 4.12.4.2")
def test_it_fires_a_cruise_missile_at_what_a_ballistic_one_cannot_strike():
    assert task_force().play(US, "salvo on iran-sams")[0].weapon == "cruise"


@pytest.mark.rule("SS4 4.12.4")
@pytest.mark.parametrize(
    ("company", "alone"),
    [({}, True), ({"air": {"F-16/1": "uae"}}, False), ({"place": {"173": "uae"}}, False)],
)
def test_it_sets_up_only_with_other_us_units(company, alone):
    air = {"B-1/1": "diego-garcia", "F-16/2": "qatar", **company.get("air", {})}
    place = {"MDTF1": "uae", **company.get("place", {})}
    setting = {"options": ["ss4-4.12.4"], "boxes": ["uae", "qatar"], "turn": 0}
    game = advanced(place=place, air=air, at="deploy-task-force", **setting)
    assert [step.name for step in STEPS(game.game, "Set-up", [Run("stationing", US)])][1] == "deploy-task-force"
    assert game.decisions == ((Placement(US, ("MDTF1",)),) if alone else ())
    if alone:
        assert game.refuse(US, "place MDTF1 at uae").rule == "SS4 4.12.4"
        game.play(US, "place MDTF1 at qatar")
        assert game.where("MDTF1") == "qatar"


@pytest.mark.rule("SS4 4.12.4.3")
def test_it_is_found_and_struck_as_an_hq():
    game = advanced(place={"MDTF1": "2507"}, options=["ss4-4.12.4"], at="electronic-detection")
    game.rolls(0).play(IRAN, "listen MDTF1")
    game.run("missile-strikes", side=IRAN)
    game.rolls(0).strike(IRAN, "ballistic on MDTF1")
    assert game.units["MDTF1"].reduced or level(game.game, "MDTF1")


@pytest.mark.rule("SS4 4.14.4")
def test_russian_pilots_are_one_better_but_never_past_minus_two():
    game = advanced(options=["ss4-4.14.4"], air=["F-4/1"], at=None)
    plane, target = game.plane("F-4/1"), known(game.game, "dhafra-airbase")

    def skill(nation, pilot):
        flown = replace(plane, counter=replace(plane.counter, nation=nation, pilot=pilot))
        return net(aim(game.game, by_plane(flown, target, False)).modifiers)

    assert [skill("RU", pilot) for pilot in (1, -1, -2)] == [0, -2, -2]
    assert (skill("IRI", 1), game.track("victory-points", US)) == (1, 5)


def off_the_port(**more):
    setting = {"place": {"SAG1": "2609"}, "detected": ["SAG1"], "at": "drone-boats"} | more
    return advanced(options=["ss4-4.17"], side=IRAN, **setting)


@pytest.mark.rule("SS4 4.17")
def test_unmanned_boats_strike_as_naval_2_through_the_guns():
    game = off_the_port()
    assert odds(game, IRAN, "usv on SAG1")
    game.rolls(9, 5).play(IRAN, "usv on SAG1")
    assert (game.last(DefenseRolled).stage, game.last(StrikeRolled).column) == ("aaa", "D")
    assert (game.track("usv-threat", IRAN), game.track("usv-threat", US), game.decisions) == (3, 4, ())


@pytest.mark.rule("SS4 4.17")
@pytest.mark.parametrize(
    "bar",
    [
        {"weather": "storm"},
        {"detected": []},
        {"place": {"SAG1": "gulf-inshore"}},
        {"tracks": {("usv-threat", IRAN): 0}},
        {"strikes": {f"{port}-port": 3 for port in scenarios.load().board.ports}},
    ],
)
def test_nobody_is_asked_when_they_cannot_attack(bar):
    assert off_the_port().decisions == (DroneBoats(IRAN),)
    assert off_the_port(**bar).decisions == ()


def before_the_game(**more):
    setting = {"turn": 0, "air": {"F-15E/1": "uae", "F-15E/2": "uae"}} | more
    return advanced(options=["ss4-4.22"], at="missile-strikes", side=IRAN, **setting)


@pytest.mark.rule("SS4 4.22")
def test_any_hit_ruins_an_airbase_and_aborts_an_air_unit():
    game = before_the_game()
    assert odds(game, IRAN, "contaminate on dhafra-airbase")
    game.rolls(3, 3).strike(IRAN, "contaminate on dhafra-airbase", "ballistic on minhad-airbase")
    assert [each.result for each in game.events(StrikeRolled)] == ["1", "1"]
    game.play(US, "pick F-15E/2")
    assert (game.get(Damage).ruined, game.get(Contamination).places) == (("dhafra-airbase",), ("uae",))
    assert (game.plane("F-15E/2").box, game.get(Nuclear).released) == ("aborted", False)
    assert level(game.game, "minhad-airbase") == 1
    game.run("collateral-damage")
    assert game.events(CollateralRolled)[0].column == "airbase X"


@pytest.mark.rule("SS4 4.22")
def test_four_at_most_and_only_before_the_game():
    game = before_the_game()
    game.rolls(9, 9, 9, 9).play(IRAN, *["contaminate on dhafra-airbase"] * 4)
    for late in (game, before_the_game(turn=1)):
        assert late.refuse(IRAN, "contaminate on dhafra-airbase").rule == "SS4 4.22"
    game.play(IRAN, "done")
    assert game.get(Contamination).places == ()


@pytest.mark.rule("SS4 4.22")
def test_a_runway_that_another_missile_destroys_is_ruined_all_the_same():
    game = before_the_game(air={}, basing=["qatar"])
    game.rolls(0, 4).strike(IRAN, "ballistic on udeid-airbase", "contaminate on udeid-airbase")
    assert game.get(Damage).ruined == ("udeid-airbase",)


@pytest.mark.rule("SS4 4.22")
def test_a_city_costs_three_more_points_and_frees_nuclear_weapons():
    game = before_the_game()
    game.add("HQ-82", next(id for id, hex in game.board.hexes.items() if hex.size == "city"))
    game.mark(["HQ-82"], "detected")
    game.rolls(0).strike(IRAN, "contaminate on HQ-82")
    assert (game.track("victory-points", US), game.get(Nuclear).released) == (10 + 3, True)
    assert (level(game.game, "HQ-82"), game.units["HQ-82"].reduced) == (0, False)


@pytest.mark.rule("SS4 4.24")
@pytest.mark.parametrize(("options", "supply"), [(["ss4-4.24"], (7, 13)), ([], (10, 10))])
def test_each_side_rolls_for_an_event(options, supply):
    game = advanced(options=options, tracks={("supply-points", "US"): 10, ("supply-points", "IRI"): 10}, at=None)
    game.rolls(0, 9)
    phase(game, "Initiative")
    assert (game.track("supply-points", "US"), game.track("supply-points", "IRI")) == supply
    assert len(game.events(EventRolled)) == 2 * len(options)
