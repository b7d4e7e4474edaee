"""Raids, supply, ships and the end of the turn in an Advanced game of release 0.1: none twice, and none missed."""

import pytest

from engine.advanced.air.state import AirForces
from engine.advanced.damage.state import Damage
from engine.advanced.headquarters import uses_left
from engine.advanced.naval.reserve import LostHarbors
from engine.advanced.state import SpecialForces
from engine.advanced.supply.depots import MARINES_LANDED
from engine.advanced.supply.state import Supplies
from engine.core.errors import Illegal
from engine.series import limits
from engine.series.ground.bridges import Bridges
from engine.series.naval.retreat import Refits
from tests.bot.formats.saved import named_steps
from tests.bot.formats.stops import corner, give, owed, pass_while, piece, run, set_rest_of_phase, tagged, waiting

RAID = {"side": "allied", "nation": "US", "errand": "raid", "target": "2507-port"}
REORGANIZATION = (
    "recover-aircraft", "rebase-aircraft", "recover", "clearing", "deliberate-damage", "hex-control", "recover-guns",
    "repair-ships", "lift-markers", "repairs", "check-runways",
)  # fmt: skip


def declare(*operations):
    return lambda state: corner(state, "special-forces").update(declared=list(operations))


def test_mid_raid_a_declared_mission_is_rolled_once_and_the_other_side_goes_once(carried):
    _, game = carried("advanced", "special-operations-1", declare(RAID))
    assert owed(game) == [("allied", "special-operations")]
    events, trace = pass_while(game, lambda: game.phase == "Second special operations")
    assert len(tagged(events, "operation-rolled")) == 1
    assert (trace.count("special-operations"), trace.count("second-special-operations")) == (1, 0)


def test_mid_raid_a_side_that_has_rolled_is_not_asked_again(carried):
    _, game = carried("advanced", "special-operations-2")
    assert owed(game) == [("non-allied", "special-operations")]
    assert named_steps(game) == ["roll-operations", "collateral-damage", "end-phase"]


def test_markers_on_one_mission_share_its_roll_under_that_option(carried):
    def raid_together(state):
        declare(RAID, RAID, {**RAID, "target": "2706-airbase"})(state)
        state["options"] = ["ss4-4.15"]

    _, game = carried("advanced", "special-operations-1", raid_together)
    assert [each.joins for each in game.get(SpecialForces).declared] == [0, 1, 0]


def test_mid_supply_the_check_is_not_made_again_and_a_roll_stays_made(carried):
    def cut_off(state):
        piece(state, "44QBH")["marks"] = ["unsupplied"]
        corner(state, "spent")["phase"]["resupplied 44QBH"] = 1

    _, game = carried("advanced", "logistics-1", cut_off)
    assert [(decision.tag, decision.second) for decision in game.decisions] == [("logistics", True)] * 2
    with pytest.raises(Illegal, match=r"already|has had"):
        give(game, "non-allied", "resupply 44QBH")
    _, trace = pass_while(game, lambda: game.phase == "Second supply")
    assert "supply" not in trace
    assert "unsupplied" in game.units["44QBH"].marks


def test_air_troops_get_an_airhead_at_the_nearest_runway_that_they_hold(carried):
    def take_two_runways(state):
        piece(state, "1/82")["at"] = "2409"
        corner(state, "territory")["control"] = {"2310": "allied", "6017": "allied"}
        state["pieces"] = [each for each in state["pieces"] if each["id"] == "1/82" or not each["at"].isdigit()]

    _, game = carried("advanced", "logistics-1", take_two_runways)
    assert game.get(Supplies).airheads == {"US": "2310"}


def test_a_depot_and_a_unit_in_a_box_are_not_out_of_supply(carried):
    def mark(state):
        piece(state, "Depot-IRI/1")["marks"] = ["unsupplied"]
        piece(state, "1/82").update(at="diego-garcia", marks=["isolated", "unsupplied"])

    _, game = carried("advanced", "logistics-1", mark)
    assert (game.units["Depot-IRI/1"].marks, game.units["1/82"].marks) == ((), ())


def test_mid_surface_combat_a_ship_that_has_fired_does_not_fire_again(carried):
    _, game = carried(
        "advanced", "surface-action-2", lambda state: corner(state, "spent")["phase"].update({"engaged SAG1": 1})
    )
    with pytest.raises(Illegal, match="already made its one strike"):
        give(game, "allied", "engage oman-boats with SAG1")


def test_mid_surface_combat_what_is_declared_is_rolled_and_the_phase_has_no_more(carried):
    _, game = carried("advanced", "surface-action-2")
    assert named_steps(game) == ["fire-salvoes", "ship-retreats", "clear-mines allied", "end-phase"]
    events = give(game, "allied", "engage oman-boats with SAG1")
    later, trace = pass_while(game, lambda: game.phase == "Air and naval")
    assert len(tagged(events + later, "strike-rolled")) == 1
    assert "surface-combat" not in trace


def test_boats_that_have_made_their_sortie_make_no_second(carried):
    def sortie(state):
        corner(state, "spent")["turn"] = {f"sortie {zone}": 1 for zone in ("persian-gulf", "gulf-of-oman")}

    _, game = carried("advanced", "boat-sortie-1", sortie)
    with pytest.raises(Illegal, match=r"already|once"):
        give(game, "non-allied", "sortie SAG1")


def test_a_sunk_carrier_is_due_back_with_the_air_units_that_it_had(carried):
    def a_turn_earlier(state):
        state["turn"] -= 1

    def afloat(state):
        piece(state, "CVN1")["at"] = "oman-sea"
        corner(state, "air-forces")["units"]["FA-18F/1"]["box"] = "ready"

    _, game = carried("advanced", "movement-6", earlier=a_turn_earlier)
    assert (game.turn, game.get(Refits).due["CVN1"]) == (3, 6)
    _, game = carried("advanced", "movement-6", earlier=afloat)
    wing = game.get(AirForces).units
    assert (game.get(Refits).due["CVN1"], wing["FA-18F/1"].box, wing["FA-18E/1"].box) == (7, "flown", "eliminated")


def test_each_bridge_of_a_hex_has_its_marker_and_a_destroyed_one_is_blown(carried):
    levels = {"1009-bridge": 1, "0909-bridge": 2, "0107-bridge": 3}
    _, game = carried("advanced", "air-strikes-1", lambda state: corner(state, "damage").update(levels=levels))
    assert game.get(Damage).levels == {"0909-1009-bridge": 2, "1008-1009-bridge": 1}
    assert game.get(Bridges).blown == (("0107", "0206"),)


def use_an_hq(state):
    corner(state, "spent")["turn"]["hq HQ-MoM"] = 1


def test_an_hqs_use_stays_spent_until_the_reorganization_phase(carried):
    for channel, left in (("logistics-1", 1), ("replacements-1", 2)):
        _, game = carried("advanced", channel, use_an_hq)
        assert uses_left(game, game.units["HQ-MoM"]) == left, channel


def test_from_clearing_every_step_of_the_reorganization_phase_is_played_once(carried):
    _, game = carried("advanced", "attachment-3")
    assert named_steps(game)[:2] == ["clearing", "sof-after-clearing"]
    assert sorted(step for step in named_steps(game) if step in REORGANIZATION) == sorted(REORGANIZATION)


def test_from_grounding_no_air_unit_recovers_or_is_grounded_again(carried):
    def at_the_runways(state):
        picking = waiting("picking", "non-allied", aircraft=["F-4/1"], count=1, fate="ground", why="", rule="GSR 13.7")
        set_rest_of_phase(state, picking, run("lift-markers"))

    _, game = carried("advanced", "attachment-3", at_the_runways)
    assert [step for step in REORGANIZATION if step not in named_steps(game)] == [
        "recover-aircraft",
        "recover",
        "clearing",
        "check-runways",
    ]


def test_at_replacements_a_side_is_asked_about_repairs_once_and_nothing_mends_twice(carried):
    def damage(state):
        corner(state, "damage")["levels"] = {"dhafra-airbase": 2, "minhad-airbase": 3}

    _, game = carried("advanced", "replacements-1", damage)
    asked = []

    def in_the_phase():
        asked.extend(owed(game) if game.phase == "Reinforcement and replacement" else ())
        return game.phase == "Reinforcement and replacement"

    pass_while(game, in_the_phase)
    assert asked == [("allied", "replacements"), ("allied", "air-rebasing"), ("allied", "repairs")]
    assert game.get(Damage).levels["dhafra-airbase"] == 2


def test_just_after_the_reorganization_phase_both_sides_are_asked_about_repairs(carried):
    def end_the_phase(state):
        del state["agenda"][state["agenda"].index(run("end-phase")) :]

    _, game = carried("advanced", "attachment-3", end_the_phase)
    assert sorted(each.side for each in game.pending if each.tag == "repairs") == ["allied", "non-allied"]


def test_a_mission_that_was_waiting_its_turn_is_rolled_once(carried):
    def between_rolls(state):
        operate = {"tag": "operate", "operation": RAID}
        set_rest_of_phase(state, waiting("sea-denial", "non-allied"), operate, run("collateral-damage"))

    _, game = carried("advanced", "special-operations-2", between_rolls)
    events, trace = pass_while(game, lambda: game.phase == "Second special operations")
    assert len(tagged(events, "operation-rolled")) == 1
    assert trace.index("operate") < trace.index("withdraw-operations")


def test_a_destroyed_port_of_iran_has_already_counted_against_the_boat_reserve(carried):
    levels = {"2507-port": 3, "diego-garcia-port": 3, "2706-airbase": 3}
    _, game = carried("advanced", "air-strikes-1", lambda state: corner(state, "damage").update(levels=levels))
    assert game.get(LostHarbors).ports == ("2507-port",)


def test_marines_who_have_landed_in_this_combat_segment_may_still_have_their_msu(carried):
    def land(state):
        state["pieces"] = [each for each in state["pieces"] if each["id"] != "1/7"]
        state["pieces"].append({"id": "1/7", "at": "2409", "marks": ["by-assault", "fought"]})

    for channel, landings in (("combat-1", 1), ("logistics-1", 0)):
        assert limits.used(carried("advanced", channel, land)[1], MARINES_LANDED) == landings, channel
