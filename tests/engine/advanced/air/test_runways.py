"""Air units that are grounded for struck, lost and closed runways."""

from collections import Counter
from dataclasses import replace

import pytest

import scenarios
from engine.advanced.air.forces import planes
from engine.advanced.air.state import AirForces
from engine.advanced.damage.hits import harm
from engine.advanced.damage.state import Damage
from engine.advanced.targets import installations, known
from engine.series.territory import capture
from engine.umpire import correct
from tests.engine.advanced.flying import IRAN
from tests.positions import advanced

IRANIANS = ["F-4/1", "F-4/2", "F-4/3", "MiG-29/1", "F-14/1"]
RUNWAYS = ["2706-airbase", "2310-airfield", "shiraz-airbase", "kerman-airfield", "tehran-airbase"]
ALL_RUNWAYS = [site.id for site in installations(scenarios.load()).values() if site.kind in ("airbase", "airfield")]


def picks(game):
    """Who picks how many, as the grounding step goes by."""
    found = []
    game.run("ground-aircraft")
    while game.decisions:
        (decision,) = game.decisions
        found.append((decision.side, decision.count))
        game.play(decision.side, "auto")
    return found


def destroy(game, *ids):
    for id in ids:
        game.act(lambda id=id: harm(game.game, "allied", known(game.game, id), 3, "a test", "SR 27.2"))


def repairing(game, *ids):
    game.put(replace(game.get(Damage), scored=ids))


@pytest.mark.rule("SR 22.6.1", "GSR 13.6.1", "SR 22.1")
@pytest.mark.parametrize(("struck", "grounded"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2)])
def test_the_owner_grounds_half_as_many_as_its_struck_runways_rounded_down_but_one_at_least(struck, grounded):
    strikes = {id: 1 + index % 2 for index, id in enumerate(RUNWAYS[:struck])}
    assert picks(advanced(air=IRANIANS, strikes=strikes, at=None)) == [(IRAN, grounded)]


@pytest.mark.rule("SR 22.6.1")
def test_the_enemy_then_picks_for_those_newly_destroyed_and_only_once():
    game = advanced(air=IRANIANS, strikes={"6017-airbase": 1}, at=None)
    destroy(game, *RUNWAYS[:4])
    assert picks(game) == [(IRAN, 1), ("allied", 2)]
    assert Counter(plane.box for plane in planes(game.game).values()) == {"flown": 3, "ready": 2}
    assert picks(game) == [(IRAN, 1)]


@pytest.mark.rule("SR 22.6.1", "SR 22.1.4", "SR 27.7.1")
def test_a_capture_costs_no_step_but_grounds_once_and_its_damage_no_longer_counts():
    game = advanced(air=IRANIANS, strikes={"2310-airfield": 2}, at=None)
    game.act(lambda: capture(game.game, "allied", "2310"))
    assert (any(game.plane(id).reduced for id in IRANIANS), game.track("airmobile-points", "IRI")) == (False, 4)
    assert picks(game) == [("allied", 1)]
    destroy(game, "2310-airfield")
    assert picks(game) == []


@pytest.mark.rule("SR 22.6.1", "SR 27.9.1")
def test_a_runway_under_repair_counts_neither_as_struck_nor_as_destroyed_again():
    game = advanced(air=IRANIANS, strikes={"2706-airbase": 2}, at=None)
    repairing(game, "2706-airbase")
    assert picks(game) == []
    destroy(game, "2706-airbase")
    assert picks(game) == []


@pytest.mark.rule("SR 27.9.1", "SR 27.7.1", "SR 12.1.2")
@pytest.mark.parametrize("marker", [1, 3], ids=["under repair", "destroyed"])
def test_capturing_a_runway_that_was_wrecked_in_an_earlier_turn_grounds_nobody(marker):
    game = advanced(air=IRANIANS, strikes={"2310-airfield": marker}, at=None)
    repairing(game, "2310-airfield")
    game.act(lambda: capture(game.game, "allied", "2310"))
    assert picks(game) == []


@pytest.mark.rule("SR 27.2.1", "SR 22.6.1")
def test_a_runway_that_is_wrecked_as_it_falls_still_counts_once():
    game = advanced(air=IRANIANS, at=None)
    destroy(game, "2310-airfield")
    game.act(lambda: capture(game.game, "allied", "2310"))
    assert picks(game) == [("allied", 1)]


@pytest.mark.rule("GSR 13.6.1", "SR 22.1")
def test_a_struck_airbase_grounds_only_its_own_basing_box():
    air = {"F-16/1": "uae", "F-16/2": "qatar"}
    game = advanced(air=air, basing=["qatar"], strikes={"udeid-airbase": 1}, at="ground-aircraft")
    assert [game.plane(id).box for id in air] == ["ready", "flown"]


@pytest.mark.rule("GSR 13.7")
def test_without_runways_half_are_grounded_and_one_under_repair_is_no_runway():
    game = advanced(air=IRANIANS, strikes=dict.fromkeys(ALL_RUNWAYS, 2) | {"kerman-airfield": 1}, at="check-runways")
    assert game.decisions == ()
    repairing(game, "kerman-airfield")
    game.run("check-runways")
    assert [(decision.side, decision.count) for decision in game.decisions] == [(IRAN, 3)]


@pytest.mark.rule("GSR 13.7")
def test_while_it_has_no_runways_a_box_neither_counts_them_nor_resets_its_count():
    game = advanced(air=IRANIANS, strikes=dict.fromkeys(ALL_RUNWAYS, 2), at=None)
    destroy(game, "2706-airbase")
    game.run("check-runways")
    game.play(IRAN, "auto")
    assert picks(game) == []
    game.put(Damage())
    game.run("check-runways")
    assert picks(game) == [("allied", 1)]


def test_the_umpire_counts_a_runway_as_lost():
    game = advanced(air=IRANIANS, at="basic-movement", place={"173": "2310"})
    for text, lost in (("runway lost 2706-airbase on", ("2706-airbase",)), ("runway lost 2706-airbase off", ())):
        correct(game.game, text)
        assert game.get(AirForces).runways_lost == lost
