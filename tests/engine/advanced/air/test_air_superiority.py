"""Placing fighters, choosing engagements, the level and AWACS."""

import pytest

from engine.advanced.air.orders import Aiming, Commitment, Pairing
from engine.advanced.air.state import AirForces
from engine.advanced.state import Nuclear
from engine.series.state import Conditions
from tests.engine.advanced.air.dogfights import IRAN, MISSES, aloft, fight_on, fired
from tests.positions import advanced

ALLIES = ("F-16/1", "F-16/2", "F-16/3", "F-16/4", "F-16/5", "F-16/6", "F-15C/1", "F-15C/2")
IRANIANS = ("F-4/1", "F-4/2", "F-4/3", "MiG-29/1", "MiG-29/2", "F-14/1", "F-14/2", "F-5/1")


def awacs(allied=0, iranian=0):
    return {("awacs", "allied"): allied, ("awacs", IRAN): iranian}


@pytest.mark.rule("SR 22.6.1")
@pytest.mark.parametrize(
    ("tracks", "initiative", "first", "last"),
    [(awacs(0, 2), "allied", "allied", IRAN), (awacs(1, 0), IRAN, IRAN, "allied"), (awacs(), "allied", IRAN, "allied")],
)
def test_fighters_are_placed_openly_and_the_side_with_awacs_last(tracks, initiative, first, last):
    own = {"allied": "F-22/1", IRAN: "F-14/1"}
    game = advanced(air=[*own.values(), "F-16/1"], at="commit-fighters", tracks=tracks, initiative=initiative)
    assert game.decisions == (Commitment(first),)
    game.play(first, f"commit {own[first]}")
    assert game.decisions == (Commitment(last),)
    assert game.view(last).get(AirForces).units[own[first]].box == "superiority"


@pytest.mark.rule("SR 15.2.3", "SR 22.2", "SR 22.1.3")
def test_only_a_ready_air_unit_that_can_fire_is_committed():
    air = {"F-22/1": "", "B-52/1": "", "A-10/1": "", "F-16/1": "flown"}
    game = advanced(air=air, reduced=["A-10/1"], at="commit-fighters")
    assert game.refuse("allied", "commit B-52/1").rule == "SR 15.2.3"
    assert game.refuse("allied", "commit A-10/1").rule == "SR 22.2"
    assert "Flown Box" in game.refuse("allied", "commit F-16/1").reason


@pytest.mark.rule("SR 22.6.2")
@pytest.mark.parametrize(
    ("tracks", "initiative", "choosers"),
    [
        (awacs(2, 0), IRAN, "AAIAAI"),
        (awacs(0, 3), "allied", "IIIAII"),
        (awacs(0, 1), "allied", "IAIAIA"),
        (awacs(), "allied", "AIAIAI"),
        (awacs(), IRAN, "IAIAIA"),
    ],
)
def test_the_awacs_side_chooses_that_many_engagements_to_the_others_one(tracks, initiative, choosers):
    game = advanced(air=aloft(*ALLIES, *IRANIANS), at="air-combat", tracks=tracks, initiative=initiative)
    for letter in choosers:
        side = "allied" if letter == "A" else IRAN
        assert game.decisions == (Pairing(side),)
        assert game.refuse(side, "done").rule == "SR 22.6.2"
        game.play(side, "auto")


@pytest.mark.rule("SR 22.6.2")
def test_the_printed_example_of_choosing_engagements():
    air = aloft("F-22/1", "F-35A/1", "F-16/1", "F-16/2", "MiG-29/1", "Su-35-RU/1", "F-4/1", "F-4/2")
    game = advanced(air=air, at="air-combat", tracks=awacs(2, 0))
    game.play("allied", "pair F-22/1 with MiG-29/1")
    assert game.refuse("allied", "pair F-35A/1 with MiG-29/1").rule == "SR 22.6.4"
    game.play("allied", "pair F-35A/1 with Su-35-RU/1")
    assert game.decisions == (Pairing(IRAN),)


@pytest.mark.rule("SR 22.6.2", "SR 22.6.7", "SR 22.5")
def test_spare_fighters_may_stay_out_and_survive():
    game = advanced(air=aloft("F-16/1", "F-16/2", "F-4/1"), at=("air-combat", "air-level"), rolls=MISSES)
    game.play(IRAN, "pair F-4/1 with F-16/1")
    assert game.decisions == (Pairing("allied", optional=True),)
    game.play("allied", "done")
    fight_on(game)
    assert fired(game, "dogfight") == [("F-16/1", "F-4/1"), ("F-4/1", "F-16/1")]
    assert {game.plane(id).box for id in ("F-16/1", "F-16/2", "F-4/1")} == {"superiority"}
    assert game.get(Conditions).air_level == "advantage"


@pytest.mark.rule("SR 22.6.2", "SR 22.6.4")
def test_no_more_than_two_engage_one():
    game = advanced(air=aloft(*ALLIES[:5], "F-4/1", "F-4/2"), at="air-combat", rolls=MISSES)
    game.play(IRAN, "pair F-4/1 with F-16/1", "pair F-4/2 with F-16/2")
    game.play("allied", "pair F-16/3 with F-4/1")
    assert game.refuse("allied", "pair F-16/4 with F-4/1").rule == "SR 22.6.4"
    game.play("allied", "pair F-16/4 with F-4/2")
    assert game.decisions == (Aiming(IRAN),)


@pytest.mark.rule("SR 22.6.4.2")
def test_a_winner_takes_on_nobody_else():
    game = advanced(air=aloft("F-15C/1", "F-16/1", "F-4/1", "F-4/2"), at="air-combat", rolls=(0, *MISSES))
    game.play(IRAN, "pair F-4/1 with F-15C/1")
    fight_on(game)
    assert game.plane("F-4/1").box == "eliminated"
    assert [firer for round in ("stand-off", "dogfight") for firer, _ in fired(game, round)].count("F-15C/1") == 0
    assert game.decisions == ()


@pytest.mark.rule("SR 22.6", "SR 22.5")
@pytest.mark.parametrize(
    ("allied", "iranian", "holder", "level"),
    [
        (0, 0, "", "contested"),
        (1, 0, "", "contested"),
        (2, 0, "allied", "advantage"),
        (4, 3, "", "contested"),
        (3, 2, "allied", "advantage"),
        (3, 1, "allied", "superiority"),
        (4, 0, "allied", "superiority"),
        (5, 1, "allied", "supremacy"),
        (2, 3, IRAN, "advantage"),
    ],
)
def test_the_ratio_of_the_survivors_gives_the_level_and_none_counts_as_one(allied, iranian, holder, level):
    air = aloft(*ALLIES[:allied], *IRANIANS[:iranian]) | {"F-7/1": "aborted"}
    conditions = advanced(air=air, at="air-level").get(Conditions)
    assert (conditions.air_holder, conditions.air_level) == (holder, level)


@pytest.mark.rule("SR 22.6.2", "GSR 13.9")
@pytest.mark.parametrize(
    ("flight", "before", "intervention", "after"),
    [
        (ALLIES[:2], (0, 1), {}, (0, 0)),
        (ALLIES[:3], (0, 2), {}, (0, 1)),
        (ALLIES[:5], (0, 2), {}, (0, 0)),
        (ALLIES[:5], (0, 1), {}, (1, 0)),
        (ALLIES[:5], (3, 0), {}, (4, 0)),
        (ALLIES[:1], (0, 2), {}, (0, 2)),
        (IRANIANS[:5], (0, 1), {}, (0, 2)),
        (IRANIANS[:2], (0, 2), {"RU": 1}, (0, 2)),
        (IRANIANS[:5], (0, 2), {"PRC": 2}, (0, 4)),
    ],
)
def test_awacs_moves_two_for_supremacy_and_otherwise_one(flight, before, intervention, after):
    game = advanced(air=aloft(*flight), at="air-level", tracks=awacs(*before), intervention=intervention)
    assert (game.track("awacs", "allied"), game.track("awacs", IRAN)) == after


@pytest.mark.rule("GSR 13.9")
def test_irans_awacs_falls_to_2_when_russia_withdraws():
    game = advanced(at=None, tracks=awacs(0, 4), intervention={"RU": 2}, boxes=())
    game.put(Nuclear(detonated=True))
    game.rolls(9).run("withdrawal-check")
    assert (game.get(Nuclear).withdrawing, game.track("awacs", IRAN)) == (("RU",), 2)
