from dataclasses import replace

import pytest

from engine.advanced.events import OperationRolled
from engine.advanced.headquarters import subordinate
from engine.advanced.state import UNSUPPLIED
from engine.core.state import ELIMINATED
from engine.forecasts import forecast
from engine.insurgency.orders import Agitate, Alteration
from engine.insurgency.state import Cadres, CadresDrawn, Garrison, OperationsChosen, shown
from engine.series.decisions import Movement
from engine.series.events import BattleFought
from engine.series.sequence import Phase
from engine.series.state import Territory
from engine.series.territory import controller
from tests.positions import opening, position

US, IRAN = "persian-recursion", "down-with-the-ayatollah"
MANUAL = ("ss4-6.0",)


def at(step, side, place, scenario=US, strengths=None, **setting):
    game = position(scenario, place=place, at=None, boxes=(), **setting)
    game.put(Cadres(strengths or {id: 2 for id in place if id.startswith("DAC")}))
    game.put(Garrison())
    game.rolls(*setting.get("rolls", ())).run(*step.split(), side=side)
    return game


def points(game, side):
    return game.track("victory-points", side)


def set_up(scenario, roll):
    game = opening(scenario)
    game.play("coin", "auto")
    game.rolls(roll).play("insurgent", "auto")
    return game


@pytest.mark.rule("SS4 6.4", "SS4 1.2")
def test_persian_recursion_opens_as_printed():
    game = set_up(US, 7)
    printed = {"HQ-101": "6218", "3/101": "3918", "2/10": "0605", "3-LAR": "1512", "8RPIMa": "2608", "9AU": "1806"}
    assert {id: game.where(id) for id in printed} == printed
    assert sum(unit.counter.nation in ("SA", "QA", "UAE") for unit in game.forces("coin")) == 2
    # The errata keep both Israeli markers in play.
    assert [game.track("sof", nation) for nation in ("US", "FR", "UK", "IS")] == [6, 2, 2, 2]
    assert (game.track("supply-points", "US"), game.track("insurgency-points", "insurgent")) == (10, 10)
    cadres = game.forces("insurgent")
    assert [sum(unit.counter.branch == kind for unit in cadres) for kind in ("DAC", "PAC")] == [14, 4]
    assert sum(unit.at < "2800" for unit in cadres) == 9
    assert game.decisions == (Alteration("coin", 4),)
    assert game.last(OperationsChosen).manual is False
    game.play("coin", "done")
    game.play("insurgent", "weather dry clear")
    game.play("coin", "done")
    assert (game.turn, game.waiting) == (1, ("insurgent",))


@pytest.mark.rule("SS4 6.5", "SS4 1.2")
def test_down_with_the_ayatollah_opens_as_printed():
    game = set_up(IRAN, 7)
    printed = {"3/1IH": "2606", "HQ-SW": "0306", "2SoZ": "0910", "2/88": "4617", "HQ-SE": "6218", "2/77": "3812"}
    assert {id: game.where(id) for id in printed} == printed
    assert game.track("supply-points", "IRI") == 20
    assert game.decisions == (Alteration("coin", 4),)


@pytest.mark.rule("SS4 6.4")
def test_cadres_set_up_apart_and_unseen_and_a_free_set_up_is_not_altered():
    game = opening(US)
    game.play("coin", "place 1/101 at 5816", "auto")
    assert "zone of control" in str(game.refuse("insurgent", "place DAC1 at 3307"))
    assert "Enemy units" in str(game.refuse("insurgent", "place DAC1 at 3207"))
    game.play("insurgent", *(f"place DAC{n} at {n + 10}01" for n in range(1, 10)))
    assert "one to a hex" in str(game.refuse("insurgent", "place PAC1 at 1101"))
    assert "Half of the cadres" in str(game.refuse("insurgent", "place PAC1 at 2701"))
    assert game.view("insurgent").get(Cadres).strengths == {}
    game.play("insurgent", "place PAC1 at 2801", "auto", "weather wet storm")
    assert len(game.view("insurgent").get(Cadres).strengths) == 14
    assert game.view("coin").get(Cadres) == game.view().get(Cadres) == Cadres()
    assert [n.audience for n in game.notices if isinstance(n.event, CadresDrawn)] == [("insurgent",)]
    assert game.turn == 1


@pytest.mark.rule("SS4 6.4", "SS4 6.1.1")
def test_a_breakdown_is_one_alteration_and_moving_in_on_a_cadre_starts_a_clearing():
    game = set_up(US, 2)
    town = game.where("PAC2")
    game.play("coin", "breakdown 173", f"place Bn1 at {town}")
    assert game.get(Territory).clearing[town].side == "coin"
    assert (controller(game, town), game.board.distance(town, game.where("PAC2"))) == ("insurgent", 1)
    assert "no more" in str(game.refuse("coin", "place 1/101 at 5816"))
    assert game.audit() == []


@pytest.mark.rule("SS4 6.1.1")
@pytest.mark.parametrize(
    ("scenario", "unit", "battalions"),
    [(IRAN, "1/92", 1), (IRAN, "1/77", 2), (IRAN, "19Fajr", 3), (US, "1UAE", 2), (US, "1ArmQA", 2)],
)
def test_units_break_down_as_listed_and_regroup(scenario, unit, battalions):
    game = at("basic-movement", "coin", {unit: "3207"}, scenario)
    game.play("coin", f"breakdown {unit}")
    assert [each.counter.size for each in game.at("3207")] == ["battalion"] * battalions
    first = game.at("3207")[0].id
    assert "not on the list" in str(game.refuse("coin", f"breakdown {first}"))
    game.play("coin", f"regroup {first}")
    assert list(game.units) == [unit]
    assert "already moved" in str(game.refuse("coin", f"move {unit} to 3208"))


@pytest.mark.rule("SS4 6.1.1")
def test_battalions_keep_their_hq_and_regroup_only_together():
    game = at("basic-movement", "coin", {"19Fajr": "3207", "14IH": "3209"}, IRAN, reduced=["14IH"])
    assert "full strength" in str(game.refuse("coin", "breakdown 14IH"))
    game.play("coin", "breakdown 19Fajr", "move IBn1 to 3208")
    counters = game.components.counters
    assert [subordinate(game, counters["IBn1"], counters[hq]) for hq in ("HQ-MoM", "HQ-SoS")] == [True, False]
    assert "all in one hex" in str(game.refuse("coin", "regroup IBn2"))


@pytest.mark.rule("SS4 6.4")
def test_one_dac_rallies_in_each_zone_for_a_point_and_infiltrates_only_a_town_on_that_edge():
    game = at("operations", "insurgent", {"DAC9": "omz4"})
    game.play("insurgent", "rally dac at omz4", "rally dac at omz5")
    assert game.track("insurgency-points", "insurgent") == 8
    assert "One DAC a turn" in str(game.refuse("insurgent", "rally dac at omz4"))
    assert "Kotij (4909)" in str(game.refuse("insurgent", "infiltrate DAC9 to 5211"))
    game.play("insurgent", "infiltrate DAC9 to 4909")
    game.run("hex-control")
    assert controller(game, "4909") == "insurgent"


@pytest.mark.rule("SS4 6.5")
def test_the_revolt_has_no_off_map_zones():
    game = at("operations", "insurgent", {"DAC1": "4909"}, IRAN)
    assert "play area" in str(game.refuse("insurgent", "rally dac at omz4"))
    game = at("basic-movement", "insurgent", {"DAC1": "4909"}, IRAN)
    assert "play area" in str(game.refuse("insurgent", "move DAC1 to omz4"))


@pytest.mark.rule("SS4 6.4")
def test_only_cadres_leave_the_map_and_nobody_uses_the_display():
    game = at("basic-movement", "coin", {"173": "4909", "CVN1": "3820"})
    assert "not open" in str(game.refuse("coin", "move 173 to omz4"))
    assert "not in play" in str(game.refuse("coin", "sail CVN1 to oman-sea"))
    game = at("basic-movement", "insurgent", {"DAC1": "4909"})
    game.play("insurgent", "move DAC1 to omz4")
    assert game.where("DAC1") == "omz4"


@pytest.mark.rule("SS4 6.4")
def test_two_pacs_come_in_a_turn():
    game = at("operations", "insurgent", {"DAC1": "0308", "DAC2": "0503", "DAC3": "0508"})
    game.play("insurgent", "rally pac at 0308", "rally pac at 0503")
    assert "At most 2 PACs" in str(game.refuse("insurgent", "rally pac at 0508"))
    assert "has a PAC" in str(game.refuse("insurgent", "rally dac at 0508"))


@pytest.mark.rule("SS4 6.6")
def test_agitation_scores_or_exposes_and_infiltration_hides_again():
    game = at("operations", "insurgent", {"PAC1": "3207", "PAC2": "3504", "PAC3": "0308"})
    assert forecast(game.view("insurgent"), Agitate("PAC1"))[0].results.count("4 VP") == 6
    game.rolls(5, 6).play("insurgent", "agitate PAC1", "agitate PAC2")
    assert (points(game, "insurgent"), shown(game.units["PAC1"]), shown(game.units["PAC2"])) == (4, None, 1)
    assert "one operation" in str(game.refuse("insurgent", "infiltrate PAC2 to 3503"))
    game = at("operations", "insurgent", {"PAC2": "3504"})
    game.mark(["PAC2"], "active-1")
    game.play("insurgent", "infiltrate PAC2 to 3503")
    assert shown(game.units["PAC2"]) is None


@pytest.mark.rule("SS4 6.6")
def test_a_cadre_is_attacked_once_found_and_fights_with_its_active_side():
    place = {"1/101": "3208", "DAC1": "3209", "DAC2": "3308"}
    game = at("search basic-combat", "coin", place, strengths={"DAC1": 3, "DAC2": 1}, rolls=(3, 4))
    assert (shown(game.units["DAC1"]), shown(game.units["DAC2"])) == (3, None)
    assert "has been found" in str(game.refuse("coin", "attack 3308 with 1/101"))
    game.play("coin", "attack 3209 with 1/101")
    assert (game.last(BattleFought).odds.attack, game.last(BattleFought).odds.defense) == (3, 3)


@pytest.mark.rule("SS4 6.6")
def test_the_insurgent_is_asked_to_attack_whatever_its_strength():
    for strength in (1, 3):
        game = at("basic-combat", "insurgent", {"1/25": "3208", "DAC1": "3209"}, strengths={"DAC1": strength})
        assert game.waiting == ("insurgent",)


@pytest.mark.rule("SS4 6.6")
def test_special_forces_find_a_cadre_and_raid_one_that_is_active():
    game = at("operations", "coin", {"DAC1": "3209", "PAC1": "3308"})
    game.mark(["PAC1"], "active-1")
    assert "detected first" in str(game.refuse("coin", "raid DAC1"))
    game.rolls(0, 0, 0, 0).play("coin", "recon DAC1", "raid PAC1", "done")
    assert game.units["DAC1"].marks == ("active-2",)
    assert game.units["PAC1"].marks != ("active-1",)


@pytest.mark.rule("SS4 6.6", "SR 20.1.2", "SR 20.2.1")
@pytest.mark.parametrize(("recon", "errands"), [(0, ["recon", "raid"]), (9, ["recon"])])
def test_one_raid_can_wait_on_a_recon_though_the_cadre_is_in_the_open(recon, errands):
    game = at("operations", "coin", {"DAC1": "3209", "1/101": "3208", "DAC2": "0308"})
    game.play("coin", "recon DAC1", "raid DAC1")
    assert game.refuse("coin", "raid DAC1").rule == "SR 20.2.1"
    game.rolls(recon, 0, 9, 0).play("coin", "done")
    assert [event.operation.errand for event in game.events(OperationRolled)] == errands


@pytest.mark.rule("SS4 6.4", "SS4 6.6")
@pytest.mark.parametrize(("options", "alone"), [((), None), (MANUAL, 2)])
def test_a_cadre_that_nobody_watches_lies_low_again_in_reorganization(options, alone):
    game = at("recover", "", {"DAC1": "3209", "1/101": "3208", "DAC2": "0308"}, options=options)
    game.mark(["DAC1", "DAC2"], "active-2")
    game.act(lambda: game.push(Phase("Reorganization")))
    assert [shown(unit) for unit in game.pick(["DAC1", "DAC2"])] == [2, alone]


@pytest.mark.rule("SS4 6.4", "SS4 6.5")
def test_a_town_that_the_insurgent_controls_has_to_be_cleared():
    game = at("basic-movement", "coin", {"173": "3505"}, control={"3504": "insurgent"})
    assert not (game.board.hexes["3504"].city_or_urban or game.board.hexes["3504"].installations)
    game.play("coin", "move 173 to 3504")
    assert (game.get(Territory).clearing["3504"].side, controller(game, "3504")) == ("coin", "insurgent")
    game.rolls(0, 9).run("clearing", "hex-control")
    assert controller(game, "3504") == "coin"


@pytest.mark.rule("SS4 6.4", "SS4 6.5")
@pytest.mark.parametrize(("scenario", "unit", "cut_off"), [(US, "1/25", False), (IRAN, "1/30", True)])
def test_only_the_occupier_draws_supply_from_a_runway(scenario, unit, cut_off):
    game = at("supply", "", {unit: "3918", "DAC1": "4101"}, scenario)
    assert [UNSUPPLIED in game.units[id].marks for id in (unit, "DAC1")] == [cut_off, False]


@pytest.mark.rule("SS4 6.4", "SS4 6.5")
@pytest.mark.parametrize(("scenario", "air"), [(US, 7 + 8 + 2), (IRAN, 4)])
def test_air_points_stay_on_the_first_column(scenario, air):
    assert at("coin-air-points", "", {}, scenario, turn=9, rolls=(4,)).track("air-points", "coin") == air


@pytest.mark.rule("SS4 6.4")
def test_packets_cost_their_price_and_arrive_by_runway_or_port():
    game = at("packets arrivals", "coin", {})
    game.play("coin", "reinforce australians", "reinforce qatar-mech", "reinforce qatar mech", "reinforce cw-sof")
    assert (points(game, "insurgent"), game.track("sof", "UK")) == (6 + 2 + 2 + 2, 3)
    assert "not on offer" in str(game.refuse("coin", "reinforce australians"))
    game.play("coin", "done", "place 1/1AUS at 2706", "place 3/1AUS 7/1AUS at 1512")
    assert "can't be placed" in str(game.refuse("coin", "place 1QA at 2706"))
    game.play("coin", "auto")
    assert len(game.forces("coin")) == 7


@pytest.mark.rule("SS4 6.5")
def test_the_government_buys_russian_air_support_and_troops_that_arrive_in_cities():
    game = at("packets arrivals coin-air-points", "coin", {}, IRAN)
    assert "not on offer" in str(game.refuse("coin", "reinforce iran-sof"))
    game.play("coin", "reinforce ru-air", "reinforce 58th", "done")
    assert "can't be placed" in str(game.refuse("coin", "place 1/58 at 2706"))
    game.rolls(4).play("coin", "place 1/58 at 3207", "auto")
    assert (points(game, "insurgent"), len(game.forces("coin")), game.track("air-points", "coin")) == (17, 4, 16)


@pytest.mark.rule("SS4 6.4")
def test_replacements_are_unlimited_and_cost_a_point_for_each_two_or_part():
    units = {"3/25": "2507", "1/10": "1003", "2/10": "3207", "3/10": "6218"}
    game = at("replacement-points replacements", "coin", units, reduced=list(units))
    owed = []
    for id in list(units)[:3]:
        game.play("coin", f"restore {id}")
        owed.append(points(game, "insurgent"))
    assert (owed, game.track("replacements", "US")) == ([1, 1, 2], game.components.tracks["replacements"].most)


@pytest.mark.rule("SS4 6.6")
def test_losses_score_once_and_the_map_scores_each_turn():
    towns = dict.fromkeys(("0308", "0503", "0508", "3207"), "insurgent")
    place = {"PAC1": ELIMINATED, "173": ELIMINATED}
    game = at("count-losses count-losses hearts-and-minds", "", place, control=towns)
    assert (points(game, "coin"), points(game, "insurgent"), list(game.units)) == (2 + 4, 2 + 2, ["173"])


@pytest.mark.rule("SS4 6.4", "SS4 6.5")
@pytest.mark.parametrize(
    ("scenario", "leader", "lead", "winner"),
    [
        (US, "coin", 18, None),
        (US, "coin", 19, "coin"),
        (IRAN, "insurgent", 15, None),
        (IRAN, "insurgent", 16, "insurgent"),
    ],
)
def test_a_small_lead_is_a_draw(scenario, leader, lead, winner):
    game = at("victory", "", {}, scenario, turn=12, tracks={("victory-points", leader): lead})
    assert game.outcome.winner == winner


@pytest.mark.rule("SS4 6.0")
def test_by_hand_the_players_keep_count_and_only_the_insurgent_turns_cadres():
    game = at("operations basic-movement", "insurgent", {"DAC1": "3209", "DAC2": "0308"}, options=MANUAL)
    assert "Only the insurgent" in str(game.refuse("coin", "expose DAC1"))
    game.play("coin", "tally 4 victory", "done")
    game.play("insurgent", "expose DAC1", "disband DAC2", "rally pac at 5816", "tally 3 spent", "rally dac at omz1")
    assert (shown(game.units["DAC1"]), points(game, "coin"), game.track("insurgency-points", "insurgent")) == (2, 4, 6)
    game.play("insurgent", "conceal DAC1", "done")
    assert game.decisions == (Movement("insurgent", "basic"),)
    assert game.view("coin").units["DAC1"] == replace(game.units["DAC1"], marks=())
    assert opening(IRAN, MANUAL).last(OperationsChosen).manual
