"""How results add up on each kind of target, and what markers do."""

import pytest

from engine.advanced.damage.hits import set_level
from engine.advanced.damage.state import NO_SUPPLY, Damage
from engine.advanced.detection import targeting
from engine.advanced.events import OperationRolled
from engine.advanced.headquarters import uses_left
from engine.advanced.hq_bridges import HqBridges
from engine.advanced.strikes.table import Blow, aim
from engine.advanced.targets import known, level
from engine.components.charts import SIXTHS
from engine.core.dice import net
from engine.core.errors import Ambiguous
from engine.notation import find_target
from engine.series.beachheads import beachhead_efficiency
from engine.series.events import BattleFought
from engine.series.ground.costs import allowance, bridged
from engine.series.ground.efficiency import efficiency
from engine.series.naval.ports import landing_limit
from engine.series.territory import needs_clearing, worth_of_place
from tests.engine.advanced.hits import hit
from tests.engine.advanced.test_hq_bridges import built
from tests.positions import advanced

IRAN = "non-allied"


@pytest.mark.rule("SR 27.0", "SR 27.1", "SR 27.3.3")
@pytest.mark.parametrize(
    ("results", "marker", "reduced"),
    [("1", 1, False), ("11", 2, False), ("12", 0, True), ("21", 0, True), ("22", 0, True), ("1X", 0, True)],
)
def test_a_third_level_or_an_x_costs_a_step_and_takes_the_marker_off(results, marker, reduced):
    game = hit(advanced(place={"173": "2409"}, at=None), "173", *results)
    assert (level(game.game, "173"), game.units["173"].reduced) == (marker, reduced)


@pytest.mark.rule("SR 27.0")
def test_a_reduced_unit_that_loses_a_step_is_eliminated():
    assert not hit(advanced(place={"173": "2409"}, reduced=["173"], at=None), "173", "X").units["173"].in_play


@pytest.mark.rule("SR 27.1.1", "SR 27.3.3")
@pytest.mark.parametrize("id", ["Depot-IRI/1", "MSU-IRI/1"])
@pytest.mark.parametrize(
    ("results", "left"), [("11", True), ("12", True), ("21", True), ("2111", True), ("22", False), ("X", False)]
)
def test_only_an_x_or_a_2_on_strike_2_removes_a_supply_unit(id, results, left):
    game = hit(advanced(place={id: "2507"}, at=None), id, *results)
    assert (game.units[id].in_play, level(game.game, id)) == (left, 2 if left else 0)


@pytest.mark.rule("SR 27.2")
@pytest.mark.parametrize(("results", "marker"), [("1", 1), ("11", 2), ("12", 3), ("21", 3), ("22", 3), ("X", 3)])
def test_markers_add_up_on_an_installation(results, marker):
    assert level(hit(advanced(at=None), "3918-port", *results).game, "3918-port") == marker


@pytest.mark.rule("SR 27.2")
def test_a_wreck_scores_once_until_it_is_fully_repaired():
    game = hit(advanced(at=None), "6018-port", "X")
    points = game.track("turn-points", "allied")
    assert points > 0
    assert hit(game, "6018-port", "X").track("turn-points", "allied") == points
    for marker, total in ((2, points), (0, 2 * points)):
        game.act(lambda: set_level(game.game, "6018-port", marker, "repair"))  # noqa: B023
        assert hit(game, "6018-port", "X").track("turn-points", "allied") == total


@pytest.mark.rule("SR 27.2")
def test_a_wreck_needs_no_clearing_and_is_worth_nothing():
    game = advanced(at=None)
    before = worth_of_place(game.game, "2706")
    assert needs_clearing(game.game, "2706")
    hit(game, "2706-airbase", "X")
    assert not needs_clearing(game.game, "2706")
    assert worth_of_place(game.game, "2706") == before - game.track("turn-points", "allied")


@pytest.mark.rule("SR 27.3.1", "SR 27.3.2")
@pytest.mark.parametrize("marker", [1, 2])
def test_each_level_takes_one_off_every_rating(marker):
    """The 173rd is 3-4-4."""
    game = advanced(place={"173": "2409"}, strikes={"173": marker}, at=None)
    unit = game.units["173"]
    assert allowance(game.game, unit) == (4 - marker) * SIXTHS
    assert efficiency(game.game, unit) == unit.face.efficiency - marker


@pytest.mark.rule("SR 27.3", "SR 27.3.2")
def test_strength_falls_to_no_less_than_one():
    place = {"173": "2409", "1/7": "2409", "44QBH": "2410"}
    game = advanced(place=place, strikes={"173": 1, "1/7": 2}, at="basic-combat")
    game.play("allied", "attack 2410 with 173 1/7")
    game.skip_until(lambda _: game.events(BattleFought))
    assert game.last(BattleFought).odds.attack == 2 + 1


@pytest.mark.rule("SR 27.3")
def test_the_marker_comes_off_before_a_move_is_halved():
    game = advanced(place={"173": "2409"}, strikes={"173": 1}, marks={"173": ["half-move"]}, at=None)
    assert allowance(game.game, game.units["173"]) == 2 * SIXTHS


@pytest.mark.rule("SR 27.3.1", "SR 27.3.2")
@pytest.mark.parametrize("marker", [1, 2])
@pytest.mark.parametrize("segment", ["elite", "exploitation"])
def test_a_marked_unit_neither_reacts_nor_exploits(marker, segment):
    place = {"1/82": "2409", "2/82": "2310"}
    game = advanced(place=place, strikes={"1/82": marker}, at=f"{segment}-movement")
    # Strike 2 also takes it below the Efficiency that an elite reaction needs.
    assert game.refuse("allied", "move 1/82 to 2410").rule in (f"SR 27.3.{marker}", "SR 8.5")
    game.play("allied", "move 2/82 to 2409")


@pytest.mark.rule("SR 27.3.1", "SR 27.3.2", "SR 27.3.3")
@pytest.mark.parametrize("result", "12X")
def test_an_hq_loses_a_use_with_each_result(result):
    game = hit(advanced(place={"HQ-82": "2409"}, at=None), "HQ-82", result)
    assert uses_left(game.game, game.units["HQ-82"]) == 1


@pytest.mark.rule("SR 27.3.1", "SR 27.3.2")
@pytest.mark.parametrize("marker", [1, 2])
def test_a_marked_msu_moves_only_in_the_basic_phase_and_at_half_speed(marker):
    setting = {"place": {"MSU-IRI/1": "2507", "44QBH": "2507"}, "strikes": {"MSU-IRI/1": marker}, "side": IRAN}
    for segment in ("initiative", "reaction"):
        refusal = advanced(at=f"{segment}-movement", **setting).refuse(IRAN, "move MSU-IRI/1 to 2606")
        assert refusal.rule == f"SR 27.3.{marker}"
    game = advanced(**setting)
    msu = game.units["MSU-IRI/1"]
    assert allowance(game.game, msu) == msu.face.movement * SIXTHS // 2
    game.play(IRAN, "move MSU-IRI/1 to 2606")


@pytest.mark.rule("SR 27.3.2")
@pytest.mark.parametrize("order", ["drop 173 on 2409", "fly 173 to 2409", "ship 173 to oman"])
def test_strike_2_bars_a_drop_helicopters_and_sea_transport(order):
    setting = {"place": {"173": "uae", "1/82": "uae"}, "boxes": ("uae", "oman")}
    assert advanced(strikes={"173": 2}, **setting).refuse("allied", order).rule == "SR 27.3.2"
    advanced(strikes={"173": 1}, **setting).play("allied", order)


@pytest.mark.rule("SR 27.3.2")
def test_an_hq_at_strike_2_moves_one_hex():
    game = advanced(place={"HQ-82": "2409"}, strikes={"HQ-82": 2})
    assert game.refuse("allied", "move HQ-82 to 2210").rule == "SR 27.3.2"
    assert game.refuse("allied", "move HQ-82 to 2310 via 2410").rule == "SR 27.3.2"
    game.play("allied", "move HQ-82 to 2310")


@pytest.mark.rule("SR 27.5")
def test_a_helicopter_loses_steps_and_never_has_a_marker():
    game = hit(advanced(place={"AH-64/82": "uae"}, at=None), "AH-64/82", "1")
    assert (game.units["AH-64/82"].reduced, level(game.game, "AH-64/82")) == (True, 0)


@pytest.mark.rule("SR 27.7.1")
@pytest.mark.parametrize(
    ("start", "order"),
    [
        ("uae", "drop 173 on 2310"),
        ("uae", "fly 173 to 2310"),
        ("2310", "fly 173 to 2409"),
        ("uae", "airlift 173 to 2310"),
    ],
)
def test_no_troops_fly_from_or_to_a_runway_at_strike_2(start, order):
    setting = {"place": {"173": start, "1/82": "uae"}, "control": {"2310": "allied"}}
    advanced(strikes={"2310-airfield": 2}, **setting).refuse("allied", order)
    advanced(strikes={"2310-airfield": 1}, **setting).play("allied", order)


@pytest.mark.rule("SR 27.7.2")
@pytest.mark.parametrize(("marker", "capacity"), [(0, 2), (1, 1), (2, 0), (3, 0)])
def test_each_level_takes_a_point_off_a_port(marker, capacity):
    game = advanced(strikes={"3918-port": marker}, at=None)
    assert landing_limit(game.game, IRAN, "3918", "port").most == capacity


@pytest.mark.rule("SR 27.7.3")
@pytest.mark.parametrize(
    ("results", "capacity", "supplied"),
    [("1", 1, True), ("2", 0, True), ("11", 0, True), ("12", 0, True), ("21", 0, True), ("22", 0, False),
     ("X", 0, False), ("2X", 0, False), ("XXX", 0, False)],
)  # fmt: skip
def test_a_beachhead_is_turned_over_and_never_destroyed(results, capacity, supplied):
    game = hit(advanced(beachheads=["2608"], at=None), "2608-beachhead", *results)
    assert landing_limit(game.game, "allied", "2608", "beachhead").most == capacity
    assert (NO_SUPPLY not in game.units["BH1"].marks) == supplied
    assert supplied or beachhead_efficiency(game.game, game.units["BH1"]) == 0


@pytest.mark.rule("SR 27.7.3")
def test_a_beachhead_turns_back_in_the_reorganization_phase():
    game = hit(advanced(beachheads=["2608"], at=None), "2608-beachhead", "X")
    game.run("lift-markers")
    assert (game.units["BH1"].marks, level(game.game, "2608-beachhead")) == ((), 1)


@pytest.mark.rule("SR 27.10.1")
def test_a_bridge_adds_up_hits_from_either_end_and_works_until_it_is_destroyed():
    game = hit(advanced(season="wet", at=None), "2107-bridge", "2", by="allied")
    assert (level(game.game, "2207-bridge"), bridged(game.game, "2107", "2207")) == (2, True)
    hit(game, "2207-bridge", "1", by="allied")
    assert (level(game.game, "2107-bridge"), bridged(game.game, "2107", "2207")) == (3, False)


@pytest.mark.rule("SR 27.10.1")
def test_each_bridge_of_a_hex_is_a_target_of_its_own():
    game = advanced(season="wet", at=None)
    with pytest.raises(Ambiguous):
        find_target(game.view("allied"), "1809-bridge")
    hit(game, find_target(game.view("allied"), "bridge at 1809 to 1710"), "X", by="allied")
    assert (bridged(game.game, "1809", "1710"), bridged(game.game, "1809", "1910")) == (False, True)


@pytest.mark.rule("SR 27.10.1.2")
def test_a_strike_on_a_bridge_adds_two_in_the_hex_that_is_named():
    game = advanced(season="wet", at=None).game
    for hex in ("2107", "2207"):
        target = known(game, f"{hex}-bridge")
        assert (target.place, target.terrain) == (hex, game.board.hexes[hex].terrain)
        assert net(aim(game, Blow("allied", "F-15E/1", "air 5", target)).modifiers) == 2


@pytest.mark.rule("SR 27.10.1.1")
def test_a_raid_on_a_bridge_takes_one_off():
    game = advanced(season="wet", at="special-operations")
    game.rolls(0, 0).play("allied", "raid 2107-bridge", "done")
    assert net(game.last(OperationRolled).roll.modifiers) == -1
    assert level(game.game, "2207-bridge") > 0


@pytest.mark.rule("SR 27.10.1", "SR 18.2.5")
def test_an_hqs_bridge_takes_markers_and_is_lost_for_good_and_for_no_points():
    game = hit(built(), "0307-0407-bridge", "2", by="allied")
    assert (level(game.game, "0407-0307-bridge"), bridged(game.game, "0307", "0407")) == (2, True)
    hit(game, "0407-0307-bridge", "1", by="allied")
    assert (game.get(HqBridges).lost, bridged(game.game, "0307", "0407")) == (("HQ-MoM",), False)
    assert (game.get(Damage).levels, game.track("victory-points", "allied")) == ({}, 0)


@pytest.mark.rule("SR 27.10.1", "SR 20.2.3", "SR 23.2")
def test_a_bridge_is_one_target_from_either_end():
    game = advanced(air=["F-15E/1", "F-15E/2"], at="special-operations", season="wet")
    game.play("allied", "mark 2107-bridge")
    assert "one targeting mission" in game.refuse("allied", "mark 2207-2107-bridge").reason
    game.rolls(0, 0).play("allied", "done")
    assert targeting(game.game, "allied", "2207-2107-bridge") == targeting(game.game, "allied", "2107-bridge") > 0
    game.run("air-strikes")
    game.play("allied", "airstrike on 2107-bridge with F-15E/1")
    assert game.refuse("allied", "airstrike on 2207-2107-bridge with F-15E/2").rule == "SR 23.2"


@pytest.mark.rule("SR 27.10.2.1")
def test_a_bridges_marker_falls_each_turn_and_a_repaired_one_has_none():
    game = advanced(place={"HQ-SoS": "2207"}, season="wet", at=None, tracks={("supply-points", "IRI"): 1})
    hit(game, "2107-bridge", "2", by="allied").run("lift-markers")
    assert level(game.game, "2107-bridge") == 1
    hit(game, "2107-bridge", "2", by="allied").run("basic-movement", side=IRAN)
    game.rolls(0).play(IRAN, "mend 2107 to 2207", "done")
    assert (bridged(game.game, "2107", "2207"), level(game.game, "2107-bridge")) == (True, 0)
