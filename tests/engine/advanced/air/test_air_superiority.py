"""Commitment, pairing, air combat, the level and AWACS."""

import pytest

from engine.advanced.air.events import ShotFired
from engine.advanced.air.orders import Commitment, Pairing
from engine.advanced.air.state import AirForces
from engine.core.dice import net
from engine.series.state import Conditions
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

ALLIES = ("F-16/1", "F-16/2", "F-16/3", "F-16/4", "F-16/5", "F-16/6")
IRANIANS = ("F-4/1", "F-4/2", "F-4/3", "MiG-29/1", "MiG-29/2")


def aloft(*ids):
    return dict.fromkeys(ids, "superiority")


def duel(allied, iranian, *rolls, **setting):
    game = advanced(air=aloft(allied, iranian), at="air-combat", rolls=rolls, **setting)
    if game.decisions:
        game.play(IRAN, f"pair {iranian} with {allied}")
    return game


def shots(game):
    return [(s.firer, s.round, s.column, net(s.roll.modifiers), s.result) for s in game.events(ShotFired)]


def test_fighters_are_committed_in_secret_and_opened_together():
    game = advanced(air=["F-22/1", "F-16/1", "B-52/1", "F-14/1"], at="commit-fighters")
    assert game.refuse("allied", "commit B-52/1").rule == "SR 22.6"
    game.play("allied", "commit F-22/1")
    assert game.decisions == (Commitment(IRAN),)
    assert game.view(IRAN).get(AirForces).committed == {}
    assert game.plane("F-22/1").box == "ready"
    game.play(IRAN, "commit F-14/1")
    assert [game.plane(id).box for id in ("F-22/1", "F-14/1", "F-16/1")] == ["superiority", "superiority", "ready"]


def test_aircraft_that_are_not_all_weather_stay_down_in_a_storm():
    game = advanced(air=["F-7/1", "F-14/1"], at="commit-fighters", weather="storm")
    assert game.refuse(IRAN, "commit F-7/1").rule == "SR 4.1.3"


def test_the_awacs_advantage_makes_that_many_pairings_and_then_the_sides_alternate():
    game, choosers = advanced(air=aloft(*ALLIES, *IRANIANS), at="air-combat"), []
    for _ in range(4):
        (decision,) = game.decisions
        assert isinstance(decision, Pairing)
        choosers.append(decision.side)
        game.play(decision.side, "auto")
    assert choosers == [IRAN, IRAN, "allied", IRAN]


@pytest.mark.parametrize(
    ("allied", "iranian", "holder", "level"),
    [
        (0, 0, "", "contested"),
        (4, 3, "", "contested"),
        (3, 2, "allied", "advantage"),
        (5, 2, "allied", "advantage"),
        (3, 1, "allied", "superiority"),
        (4, 1, "allied", "superiority"),
        (5, 1, "allied", "supremacy"),
        (1, 0, "allied", "supremacy"),
        (2, 3, IRAN, "advantage"),
    ],
)
def test_the_ratio_of_the_survivors_gives_the_level(allied, iranian, holder, level):
    air = aloft(*ALLIES[:allied], *IRANIANS[:iranian]) | {"F-14/1": "aborted"}
    conditions = advanced(air=air, at="air-level").get(Conditions)
    assert (conditions.air_holder, conditions.air_level) == (holder, level)


@pytest.mark.rule("GSR 13.9")
@pytest.mark.parametrize(
    ("fighter", "before", "intervention", "after"),
    [
        ("F-16/1", (0, 2), {}, (0, 1)),
        ("F-16/1", (0, 0), {}, (1, 0)),
        ("F-16/1", (4, 0), {}, (4, 0)),
        ("F-4/1", (0, 1), {}, (0, 2)),
        ("F-4/1", (0, 2), {}, (0, 2)),
        ("F-4/1", (0, 2), {"RU": 1}, (0, 2)),
        ("F-4/1", (0, 2), {"PRC": 2}, (0, 3)),
    ],
)
def test_awacs_moves_a_step_toward_the_side_with_a_level(fighter, before, intervention, after):
    tracks = {("awacs", "allied"): before[0], ("awacs", IRAN): before[1]}
    game = advanced(air=aloft(fighter), at="air-level", tracks=tracks, intervention=intervention)
    assert (game.track("awacs", "allied"), game.track("awacs", IRAN)) == after


def test_a_fight_runs_long_range_stand_off_and_dogfight():
    game = duel("F-15C/1", "MiG-29/1", *[9] * 5)
    assert shots(game) == [
        ("F-15C/1", "long range", "up 1", 0, ""),
        ("MiG-29/1", "stand-off", "down 1", 1, ""),
        ("F-15C/1", "stand-off", "up 1", 0, ""),
        ("MiG-29/1", "dogfight", "down 1", 0, ""),
        ("F-15C/1", "dogfight", "up 1", -1, ""),
    ]
    assert game.plane("F-15C/1").box == game.plane("MiG-29/1").box == "superiority"


def test_stealth_is_not_fired_on_before_the_dogfight():
    game = duel("F-22/1", "F-14/1", *[9] * 4)
    assert [round for firer, round, *_ in shots(game) if firer == "F-14/1"] == ["dogfight"]


@pytest.mark.rule("SR 12.1")
@pytest.mark.parametrize(
    ("roll", "box", "reduced", "points"),
    [(0, "eliminated", False, 1), (2, "aborted", True, 0), (4, "aborted", False, 0)],
)
def test_destroyed_damaged_and_aborted(roll, box, reduced, points):
    game = duel("F-15C/1", "MiG-29/1", roll)
    assert (game.plane("MiG-29/1").box, game.plane("MiG-29/1").reduced) == (box, reduced)
    assert (len(shots(game)), game.track("turn-points", "allied")) == (1, points)


def test_the_advantaged_fires_first_and_may_not_be_answered():
    game = duel("F-15C/1", "MiG-29/1", 5, 3)
    assert [(firer, result) for firer, *_, result in shots(game)] == [("F-15C/1", "Ad"), ("F-15C/1", "A")]


@pytest.mark.rule("SR 12.1")
def test_otherwise_both_fire_at_once():
    game = duel("F-16/1", "MiG-29/1", 0, 0, reduced=["F-16/1"])
    # 4 against 2 with older missiles is 1 on +2; 2 against 4 is 0 on -2.
    assert [result for *_, result in shots(game)] == ["X", "A"]
    assert (game.plane("MiG-29/1").box, game.track("turn-points", IRAN)) == ("aborted", 5)


@pytest.mark.parametrize(
    ("setting", "standoff", "dogfight"),
    [({}, 0, -2), ({"weather": "overcast"}, 0, -1), ({"weather": "storm"}, 3, 1), ({"reduced": ["F-16/1"]}, 0, -1)],
)
def test_weather_and_pilot_skill(setting, standoff, dogfight):
    game = duel("F-16/1", "F-4/1", *[9] * 4, **setting)
    assert [amount for firer, _, _, amount, _ in shots(game) if firer == "F-16/1"] == [standoff, dogfight]
