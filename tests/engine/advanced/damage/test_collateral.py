"""Collateral damage, and helicopters that lose their base."""

import pytest

from engine.advanced.damage.events import CollateralRolled
from engine.advanced.damage.hits import set_level
from engine.advanced.damage.orders import Displaced
from engine.core.dice import net
from engine.core.errors import Illegal
from engine.series.air.helicopters import require_in_range
from tests.engine.advanced.hits import hit
from tests.positions import advanced

IRAN = "non-allied"
BASE = "2706-airbase"
FLYERS = ["F-4/1", "F-14/1", "MiG-29/1"]


def rolled(game):
    return [(each.target, each.column, each.result) for each in game.events(CollateralRolled)]


def collateral(game, *rolls):
    game.rolls(*rolls).run("collateral-damage")
    return game


@pytest.mark.rule("SR 27.7.4", "SR 27.7.4.2")
@pytest.mark.parametrize(
    ("before", "results", "column"),
    [(0, "1", "1"), (0, "11", "2"), (0, "2", "2"), (0, "12", "X"), (0, "X", "X"), (1, "1", "1"), (1, "2", "2")],
)
def test_one_roll_in_the_column_of_this_phases_results(before, results, column):
    game = hit(advanced(strikes={BASE: before}, at=None), BASE, *results)
    assert rolled(game) == []
    assert rolled(collateral(game, 9)) == [(BASE, f"airbase {column}", "")]
    assert net(game.last(CollateralRolled).roll.modifiers) == 0


@pytest.mark.rule("SR 27.2", "SR 27.7.4.2")
def test_strikes_on_a_wreck_add_nothing():
    game = hit(advanced(strikes={BASE: 1}, at=None), BASE, "2", "2")
    assert rolled(collateral(game, 9)) == [(BASE, "airbase 2", "")]


@pytest.mark.rule("SR 27.7.4.1")
def test_a_raid_is_rolled_for_at_once():
    game = advanced(at="special-operations")
    game.rolls(*[0] * 2, *[9] * 4).play("allied", "raid 2310-airfield", "raid 3918-port", "done")
    kinds = [type(notice.event).__name__ for notice in game.notices]
    assert kinds.index("CollateralRolled") < len(kinds) - 1 - kinds[::-1].index("OperationRolled")


@pytest.mark.rule("SR 27.7.4.3")
def test_no_roll_at_a_runway_that_already_had_strike_2():
    assert rolled(collateral(hit(advanced(strikes={BASE: 2}, at=None), BASE, "1"))) == []


@pytest.mark.rule("SR 27.9.1")
def test_no_roll_at_a_runway_under_repair():
    game = collateral(hit(advanced(at=None), BASE, "X"), 9)
    game.act(lambda: set_level(game.game, BASE, 1, "repair"))
    assert len(rolled(collateral(hit(game, BASE, "1")))) == 1


@pytest.mark.rule("SR 27.7.4.4")
def test_each_side_picks_a_step_and_no_air_unit_loses_two():
    """The card's example: a 0 against a destroyed airbase costs two steps and an Airmobile Point."""
    game = collateral(hit(advanced(air=FLYERS, at=None), BASE, "X"), 0)
    assert game.track("airmobile-points", "IRI") == 3
    game.play("allied", "pick F-14/1")
    game.refuse(IRAN, "pick F-14/1")
    game.play(IRAN, "pick F-4/1")
    assert [game.plane(id).steps for id in FLYERS] == [1, 1, 2]


@pytest.mark.rule("SR 27.7.4.4")
def test_only_air_units_of_that_basing_box_are_hit():
    game = advanced(air={"F-16/1": "uae superiority", "F-16/2": "diego-garcia"}, at=None)
    collateral(hit(game, "dhafra-airbase", "1"), 2)
    assert [game.plane(id).reduced for id in ("F-16/1", "F-16/2")] == [True, False]


@pytest.mark.rule("GSR 13.6.2")
@pytest.mark.parametrize(("runway", "left"), [("dhafra-airbase", 4), ("diego-garcia-airbase", 5)])
def test_us_airmobile_points_are_lost_only_at_a_gulf_ally_that_has_intervened(runway, left):
    game = collateral(hit(advanced(at=None), runway, "1"), 0)
    assert game.track("airmobile-points", "US") == left


@pytest.mark.rule("SR 27.7.1")
def test_a_captured_runway_costs_its_first_owner_nothing():
    game = collateral(hit(advanced(air=FLYERS, control={"2706": "allied"}, at=None), BASE, "X"), 0)
    assert (rolled(game), game.decisions) == ([], ())


@pytest.mark.rule("SR 27.5", "SR 27.7.4.5")
def test_each_helicopter_rolls_for_itself():
    place = dict.fromkeys(["AH-64/82", "AH-64/101", "AH-64/25"], "2706")
    game = collateral(hit(advanced(place=place, control={"2706": "allied"}, at=None), BASE, "2"), 0, 2, 3)
    assert [game.units[id].steps for id in place] == [0, 1, 2]


@pytest.mark.rule("SR 27.7.1", "SR 27.7.4.5")
def test_from_a_wreck_a_helicopter_goes_to_the_nearest_base_or_the_nearest_runway():
    game = collateral(hit(advanced(place={"AH-1/1": "2706"}, at=None), BASE, "X"), 9, 9)
    assert game.decisions == (Displaced(IRAN, "AH-1/1", "2706", destroyed=True),)
    assert game.refuse(IRAN, "done").rule == "SR 27.7.1"
    assert game.refuse(IRAN, "fly AH-1/1 to 2310").rule == "SR 27.7.4.5"
    before = game.state
    for base in ("2606", "2507"):
        game.rewind(before)
        game.play(IRAN, f"fly AH-1/1 to {base}")
        assert (game.where("AH-1/1"), "flown-twice" in game.units["AH-1/1"].marks) == (base, True)


@pytest.mark.rule("SR 27.7.1")
def test_a_helicopter_with_no_base_to_go_to_is_eliminated():
    game = advanced(place={"AH-64/82": "2706"}, control={"2706": "allied"}, boxes=(), at=None)
    assert not collateral(hit(game, BASE, "X"), 9).units["AH-64/82"].in_play


@pytest.mark.rule("SR 27.7.1")
def test_at_strike_2_a_helicopter_flies_no_mission_even_from_a_city_but_may_rebase():
    game = collateral(hit(advanced(place={"AH-1/1": "2507"}, at=None), "2507-airfield", "2"), 9, 9)
    before = game.state
    game.play(IRAN, "done")
    with pytest.raises(Illegal):
        require_in_range(game.game, game.units["AH-1/1"], "2409")
    game.rewind(before)
    game.play(IRAN, "fly AH-1/1 to 2310")
    assert game.where("AH-1/1") == "2310"


@pytest.mark.rule("SR 27.7.4.5", "GSR 6.2.1")
def test_a_helicopter_in_a_box_rolls_once_and_takes_another_runway_there():
    game = hit(advanced(place={"AH-64/82": "uae"}, at=None), "dhafra-airbase", "X")
    collateral(hit(game, "minhad-airbase", "1"), 9, 9, 9)
    assert [target for target, _, _ in rolled(game)].count("AH-64/82") == 1
    assert (game.where("AH-64/82"), "flown-twice" in game.units["AH-64/82"].marks) == ("uae", True)


@pytest.mark.rule("SR 27.7.4.5", "GSR 6.2.1")
@pytest.mark.parametrize(("runway", "rolls"), [("dhafra-airbase", 0), ("minhad-airbase", 1)])
def test_a_helicopter_in_a_box_rolls_only_for_the_runway_that_it_chose(runway, rolls):
    game = advanced(place={"AH-64/82": "uae"})
    game.play("allied", "post AH-64/82 at minhad-airbase")
    collateral(hit(game, runway, "1"), 9, 9)
    assert [target for target, _, _ in rolled(game)].count("AH-64/82") == rolls
