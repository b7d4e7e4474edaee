"""Lavan and Siri."""

import pytest

from engine.series.beachheads import beachheads
from engine.series.events import BattleFought, ParadropRolled
from engine.series.state import Territory
from engine.series.territory import controller

NO_FIRE = 9


@pytest.fixture
def campaign(position):
    return lambda **more: position("persian-incursion", **more)


@pytest.mark.rule("GSR 6.1")
@pytest.mark.parametrize(
    ("start", "end"), [("uae", "siri"), ("siri", "uae"), ("2706", "lavan"), ("siri", "2707"), ("AMPH1", "lavan")]
)
def test_helicopters_reach_the_islands_by_one_arrow(campaign, start, end):
    game = campaign(place={"AMPH1": "gulf-inshore", "1/7": start}).rolls(NO_FIRE, NO_FIRE)
    game.play("allied", f"fly 1/7 to {end}")
    assert game.where("1/7") == end


@pytest.mark.rule("GSR 6.1")
@pytest.mark.parametrize(("start", "end"), [("2805", "siri"), ("lavan", "2805"), ("uae", "lavan"), ("siri", "lavan")])
def test_but_not_from_east_of_the_line_nor_by_two_arrows(campaign, start, end):
    game = campaign(place={"1/7": start, "173": "uae"}, boxes=("uae", "qatar"))
    assert "no route" in str(game.refuse("allied", f"fly 1/7 to {end}"))


@pytest.mark.rule("GSR 6.1.1")
def test_a_friendly_island_is_a_port(campaign):
    game = campaign(place={"1/25": "uae"}, control={"siri": "allied"}).rolls(0, 0)
    assert game.refuse("allied", "ship 1/25 to lavan").rule == "SR 8.5.7.1"
    game.play("allied", "ship 1/25 to siri")
    assert game.where("1/25") == "siri"


@pytest.mark.rule("GSR 6.1.1")
def test_iran_ships_to_and_from_its_islands(campaign):
    game = campaign(place={"1/92": "2507", "25Cdo": "siri"}, side="non-allied", sea={"oman-inshore": "allied"})
    game.play("non-allied", "ship 1/92 to lavan", "ship 25Cdo to 2507")
    assert (game.where("1/92"), game.where("25Cdo")) == ("lavan", "2507")


@pytest.mark.rule("GSR 6.1.1")
def test_an_island_is_assaulted_from_its_inshore_box(campaign):
    place = {"AMPH1": "gulf-inshore", "1/7": "AMPH1", "AMPH2": "gulf-sea", "1/1": "AMPH2"}
    game = campaign(place=place, sea={"gulf-inshore": "contested"}, at=("basic-movement", "basic-combat"))
    assert game.refuse("allied", "assault siri with 1/1").rule == "SR 8.5.8"
    game.play("allied", "assault siri with 1/7", "done")
    assert (game.where("1/7"), beachheads(game)) == ("siri", {})


@pytest.mark.rule("GSR 6.1.1")
def test_one_stacking_point_drops_on_an_island_in_a_segment(campaign):
    game = campaign(place=dict.fromkeys(("173", "1/82", "2/82"), "uae")).rolls(NO_FIRE, 0, NO_FIRE, 0)
    game.play("allied", "drop 173 on siri")
    assert game.refuse("allied", "drop 1/82 on siri").rule == "GSR 6.1.1"
    game.play("allied", "drop 1/82 on lavan")
    assert (game.where("173"), game.where("1/82")) == ("siri", "lavan")


@pytest.mark.rule("GSR 6.1.1.1")
def test_each_side_stacks_three_points(campaign):
    defenders = dict.fromkeys(("19Fajr", "25Cdo"), "siri")
    game = campaign(place={**defenders, "1/25": "siri", "173": "uae", "4/25": "uae"}).rolls(NO_FIRE)
    game.play("allied", "fly 173 to siri")
    assert game.where("173") == "siri"
    assert game.refuse("allied", "fly 4/25 to siri").rule == "GSR 6.1.1.1"


@pytest.mark.rule("GSR 6.1.1.1")
def test_any_unit_on_an_island_has_a_zone_of_control_there(campaign):
    game = campaign(place={"1/2": "siri", "173": "uae"}).rolls(NO_FIRE, 8)
    game.play("allied", "drop 173 on siri")
    assert (game.last(ParadropRolled).roll.total, game.units["173"].reduced) == (9, True)


@pytest.mark.rule("GSR 6.1.1.2")
def test_island_combat_is_in_flat_terrain_and_nobody_retreats(campaign):
    """1.5:1 in the flat is column 8, and Efficiency 7 against 5 makes it 10."""
    game = campaign(place={"173": "siri", "2IS": "siri"}, at="basic-combat").rolls(3)
    game.play("allied", "attack siri with 173")
    fought = game.last(BattleFought)
    assert (fought.odds.terrain, fought.odds.column, str(fought.result)) == ("flat", 10, "-/1R")
    assert (game.where("2IS"), game.units["2IS"].reduced, game.where("173")) == ("siri", True, "siri")


@pytest.mark.rule("GSR 6.1.1.2")
def test_ships_support_from_the_inshore_box(campaign):
    place = {"173": "siri", "25Cdo": "siri", "SAG1": "gulf-inshore", "CVN1": "gulf-sea"}
    game = campaign(place=place, at="basic-combat").rolls(5)
    assert game.refuse("allied", "attack siri with 173 support CVN1").rule == "GSR 6.1.1.2"
    game.play("allied", "attack siri with 173 support SAG1")
    assert game.last(BattleFought).roll.total == 5 - 3


@pytest.mark.rule("GSR 6.1.1", "GSR 6.1.1.2", "SS4 1.2")
def test_marines_who_assault_a_held_island_attack_at_half_strength_each_rounded_up(campaign):
    place = {"AMPH1": "gulf-inshore", **dict.fromkeys(("1/7", "2/7", "3/7"), "AMPH1"), "25Cdo": "siri"}
    game = campaign(place=place, sea={"gulf-inshore": "contested"}, at=("basic-movement", "basic-combat")).rolls(0)
    game.play("allied", "assault siri with 1/7 2/7 3/7")
    game.skip_until(lambda game: game.decisions[0].tag == "combat")
    game.play("allied", "attack siri with 1/7 2/7 3/7")
    assert game.last(BattleFought).odds.attack == 3


@pytest.mark.rule("GSR 6.1.1.4")
@pytest.mark.parametrize(("die", "holder"), [(0, "non-allied"), (1, "allied")])
def test_an_island_must_be_cleared(campaign, die, holder):
    """A marker of 3: Efficiency gives +4, and Iran and the flight -1 each."""
    game = campaign(place={"173": "uae", "1/82": "uae"}).rolls(NO_FIRE, NO_FIRE)
    game.play("allied", "fly 173 1/82 to siri")
    assert controller(game.game, "siri") == "non-allied"
    game.rolls(0, die).run("clearing")
    assert controller(game.game, "siri") == holder


@pytest.mark.rule("GSR 6.1.1.4")
def test_clearing_begins_only_when_the_last_defender_is_gone(campaign):
    game = campaign(place={"173": "uae", "1/2": "siri"}).rolls(NO_FIRE)
    game.play("allied", "fly 173 to siri")
    assert game.get(Territory).clearing == {}
    game.run("basic-combat")
    game.rolls(0).play("allied", "attack siri with 173")
    assert (game.where("1/2"), list(game.get(Territory).clearing)) == ("eliminated", ["siri"])


@pytest.mark.rule("GSR 6.1.1.4")
def test_an_enemy_landing_removes_the_clearing_marker(campaign):
    game = campaign(place={"173": "uae", "25Cdo": "2706"}).rolls(NO_FIRE, NO_FIRE)
    game.play("allied", "fly 173 to siri")
    assert list(game.get(Territory).clearing) == ["siri"]
    game.run("basic-movement", side="non-allied")
    game.play("non-allied", "fly 25Cdo to siri")
    assert (game.where("25Cdo"), game.get(Territory).clearing) == ("siri", {})
