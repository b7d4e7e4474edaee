"""Bootless: Toes (SS4 7.3)."""

import pytest

from engine.advanced.air.forces import planes
from engine.advanced.air.mission_events import DefenseRolled
from engine.advanced.events import OperationRolled
from engine.core.events import PhaseBegan
from engine.iran.missiles.placement import gulf_of
from engine.iran.state import Missiles
from engine.options.submarines.pool import Submarines
from engine.series.events import Scored
from engine.series.state import Coalition, Conditions
from engine.variants.bootless import HeadquartersPosted
from tests.positions import advanced, next_turn, opening

pytestmark = pytest.mark.rule("SS4 7.3")


def begun(*options, order="done", **setting):
    game = opening("bootless", options, **setting)
    game.play("allied", order)
    return game.skip_until(lambda game: game.turn == 1)


def test_only_allied_air_naval_and_special_forces_meet_irans_markers_and_hqs():
    game = begun()
    assert all(unit.counter.ship for unit in game.forces("allied"))
    assert [unit.counter.kind for unit in game.forces("non-allied")] == ["hq"] * 5
    assert {plane.side for plane in planes(game).values()} == {"allied"}
    assert (game.track("sof", "US"), game.track("sof", "IRI"), game.track("patrol-boats", "persian-gulf")) == (4, 0, 0)
    assert game.get(Conditions).initiative == "allied"


def test_every_gulf_ally_intervenes_for_nothing():
    game = begun(order="intervene cw 2 fr 2")
    assert {"uae", "qatar", "saudi-arabia", "oman"} <= set(game.get(Coalition).boxes)
    assert {"F-15E-SA/1", "Typhoon-UK/1", "Rafale-FR/1"} <= planes(game).keys()
    assert game.events(Scored) == []


@pytest.mark.parametrize(("option", "carriers"), [((), 2), (("ss4-7.3=extended-buildup",), 3)])
def test_it_is_laid_over_the_chosen_set_up(option, carriers):
    assert sum(unit.counter.kind == "cvn" for unit in begun(*option).forces("allied")) == carriers


def test_each_area_has_five_real_markers_and_five_dummies_that_the_player_cannot_tell_apart():
    game = begun()
    sites = game.get(Missiles).sites
    for gulf in ("persian-gulf", "gulf-of-oman"):
        assert sorted(s.real for hex, s in sites.items() if gulf_of(game, hex) == gulf) == [False] * 5 + [True] * 5
    assert {site.real for site in game.view("allied").get(Missiles).sites.values()} == {None}


def test_an_hq_goes_on_a_road_near_each_marker_that_rolls_a_0_until_there_are_five():
    # The season and the weather, then the markers in turn. A lot follows each 0.
    game = opening("bootless", rolls=[0, 0, 5, 0, 0, 1, 9, 0, 0, *[0] * 6])
    posts, markers = game.events(HeadquartersPosted), list(game.get(Missiles).sites)
    assert [post.marker for post in posts] == [markers[index] for index in (1, 4, 5, 6, 7)]
    assert all(post.at in game.board.roads and game.board.distance(post.at, post.marker) <= 2 for post in posts)


def test_a_turn_has_only_the_listed_phases_and_iran_repairs_nothing():
    game = next_turn(advanced("bootless", missiles={"2105": True}, tracks={("sams", "non-allied"): 3}, turn=0, at=None))
    game.skip_until(lambda game: game.turn == 2)
    assert [event.phase for event in game.events(PhaseBegan)][:8] == [
        *("Weather", "Electronic detection", "First special operations", "First strike", "Reorganization"),
        *("Reinforcement and replacement", "Victory determination", "Weather"),
    ]
    assert game.track("sams", "non-allied") == 3


def test_irans_air_defense_fires_with_nobody_to_ask():
    game = advanced("bootless", missiles={"2105": True}, detected=["2105"], air=["F-15E/1"], at="air-strikes")
    game.rolls(0, 9, 9, 9).play("allied", "airstrike on 2105-ssm with F-15E/1 close")
    assert [event.stage for event in game.events(DefenseRolled)] == ["detection", "sam", "aaa"]
    assert "non-allied" not in game.waiting


def test_a_raid_on_a_marker_meets_a_battalion():
    game = advanced("bootless", missiles={"2105": True}, detected=["2105"], at="special-operations")
    game.play("allied", "raid 2105-ssm", "done")
    assert [(m.label, m.amount) for m in game.last(OperationRolled).roll.modifiers] == [("garrison under a brigade", 1)]


@pytest.mark.rule("SS4 7.3.6")
def test_the_israelis_fly_from_a_box_of_their_own():
    israelis = [plane for plane in planes(begun("ss4-7.3.6")).values() if plane.counter.nation == "IS"]
    assert sorted(plane.counter.type for plane in israelis) == ["EA-18G", "F-35A", "F-35A", "Typhoon", "Typhoon"]
    assert {plane.base for plane in israelis} == {"israel"}
    assert not any(plane.counter.nation == "IS" for plane in planes(begun()).values())


@pytest.mark.parametrize(
    ("turn", "setting", "level"),
    [
        (5, {}, "Biggest, Most Beautiful Victory"),
        (6, {}, "Great Victory"),
        (7, {}, "Great Victory"),
        (9, {}, "OK Victory"),
        (11, {}, "Meh Victory"),
        (13, {}, "Pathetic Victory"),
        (15, {}, "You call that Victory?"),
        (5, {"intervention": {"UK": 4}}, "Great Victory"),
        (5, {"intervention": {"UK": 1, "FR": 1}, "options": ["ss4-7.3.6"]}, "Meh Victory"),
        (11, {"strikes": {"natanz-nuclear": 3, "fordow-nuclear": 3, "bushehr-nuclear": 2}}, "Great Victory"),
        (5, {"strikes": {"natanz-nuclear": 3}}, "Biggest, Most Beautiful Victory"),
        (15, {"intervention": {"FR": 1}}, "You call that Victory?"),
    ],
)
def test_the_victory_schedule_and_its_shifts(turn, setting, level):
    game = advanced("bootless", missiles={"2105": False}, turn=turn, at="victory", **setting)
    assert game.outcome.winner == "allied"
    assert f"'{level}'" in game.outcome.reason


@pytest.mark.parametrize(("turn", "winner"), [(14, None), (15, "non-allied")])
def test_iran_wins_if_a_real_marker_outlasts_turn_15(turn, winner):
    game = advanced("bootless", missiles={"2105": True}, turn=turn, at="victory")
    assert (game.outcome and game.outcome.winner) == winner


@pytest.mark.rule("GSR 8.3")
def test_ships_set_up_where_the_player_chooses_and_later_ones_arrive_in_the_indian_ocean():
    game = opening("bootless")
    game.play("allied", "done")
    assert game.decisions[0].tag == "placement"
    game.skip_until(lambda game: game.turn == 1)
    first = {unit.id: unit.at for unit in game.forces("allied")}
    assert set(first.values()) == {"oman-sea"}
    game.skip_until(lambda game: len(game.forces("allied")) > len(first) and game.phase == "Electronic detection")
    assert {unit.at for unit in game.forces("allied") if unit.id not in first} == {"indian-ocean"}


def test_options_give_no_victory_points():
    assert begun("gsr-16.6", "ss4-4.1.7").events(Scored) == []


@pytest.mark.rule("SR 29.1")
def test_air_points_are_rolled_for_before_the_strikes():
    game = begun("sr-29.1").skip_until(lambda game: game.phase == "First strike")
    assert (game.track("air-points", "allied") > 0, planes(game)) == (True, {})


@pytest.mark.rule("SS1 1.0")
def test_only_the_player_has_submarine_markers():
    game = begun("ss1-1.0")
    assert {marker.side for marker in game.get(Submarines).markers} == {"allied"}
