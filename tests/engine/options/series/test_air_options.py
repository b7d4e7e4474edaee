"""SR 29.2.2, 29.3 and 29.4: hidden air superiority, replacing any air unit, and jettisoning."""

import pytest

from engine.advanced.air.fights.state import pairs
from engine.advanced.air.orders import Commitment, Pairing
from engine.advanced.air.state import AirForces
from engine.core.events import Unsealed
from engine.core.view import known_state
from engine.options.series.hidden_assignment import Redirecting
from engine.options.series.jettisoning import Jettisoning
from engine.umpire import correct
from tests.engine.advanced.air.dogfights import IRAN, MISSES, fight_on, fired, left_of, seen_early, shots, strike
from tests.positions import advanced

AIR = ["F-22/1", "F-16/1", "F-16/2", "F-16/3", "F-16/4", "F-14/1", "F-4/1", "F-4/2"]


def hidden(**setting):
    return advanced(air=AIR, at=("commit-fighters", "air-combat"), options=["sr-29.2.2"], rolls=MISSES * 2, **setting)


@pytest.mark.rule("SR 29.2.2")
def test_the_choices_are_secret_and_the_fighters_meet_in_their_order():
    game = hidden()
    assert game.decisions == (Commitment("allied"), Commitment(IRAN))
    game.play("allied", "commit F-16/1 F-22/1")
    assert game.plane("F-22/1").box == "ready"
    game.play(IRAN, "commit F-14/1 F-4/1")
    assert pairs(game) == (("F-16/1", "F-14/1"), ("F-22/1", "F-4/1"))
    assert [each.value for each in game.events(Unsealed)] == ["F-16/1 F-22/1", "F-14/1 F-4/1"]


@pytest.mark.rule("SR 29.2.2")
def test_the_enemy_sees_no_difference_between_two_choices():
    def seen(order):
        game = hidden()
        game.play("allied", order)
        state = known_state(game.view(IRAN))
        return [corner for corner in state.corners if corner.tag != "seals"], state.agenda

    assert seen("commit F-16/1 F-22/1") == seen("field F-22/1") == seen("done")


@pytest.mark.rule("SR 29.2.2")
def test_a_side_may_see_each_pair_before_it_chooses_its_next():
    game = hidden()
    game.play("allied", "field F-16/1")
    game.play(IRAN, "commit F-14/1 F-4/1")
    assert (pairs(game), game.decisions) == ((("F-16/1", "F-14/1"),), (Commitment("allied"),))
    assert (game.view("allied").get(AirForces).committed, game.events(Unsealed)) == ({}, [])
    game.play("allied", "field F-22/1")
    assert pairs(game)[1] == ("F-22/1", "F-4/1")


@pytest.mark.rule("SR 29.2.2")
def test_further_fighters_may_join_any_engagement_two_against_one():
    game = hidden()
    game.play("allied", "commit F-16/1 F-16/2 F-16/3 F-16/4")
    game.play(IRAN, "commit F-14/1 F-4/1")
    assert game.decisions == (Pairing("allied", optional=True),)
    game.play("allied", "pair F-16/3 with F-4/1")
    assert game.refuse("allied", "pair F-16/4 with F-4/1").rule == "SR 22.6.4"


@pytest.mark.rule("SR 29.2.2")
def test_the_awacs_side_makes_as_many_changes_as_its_level():
    game = hidden()
    game.play("allied", "commit F-16/1 F-22/1")
    game.play(IRAN, "commit F-4/1 F-14/1")
    assert game.decisions == (Redirecting(IRAN, 2),)
    assert game.refuse(IRAN, "swap F-4/1 with F-22/1").rule == "SR 29.2.2"
    game.play(IRAN, "swap F-16/1 with F-22/1", "avoid F-4/1")
    assert (game.plane("F-4/1").box, game.plane("F-22/1").box) == ("flown", "superiority")
    assert fired(game, "long range") == [("F-14/1", "F-16/1")]


@pytest.mark.rule("SR 29.2.2")
def test_without_awacs_nothing_is_changed():
    game = hidden(tracks={("awacs", IRAN): 0})
    game.play("allied", "commit F-22/1")
    game.play(IRAN, "commit F-4/1")
    assert fired(game, "long range") == [("F-22/1", "F-4/1")]


@pytest.mark.rule("SR 29.3")
@pytest.mark.parametrize(("id", "side", "nation"), [("F-14/1", IRAN, "IRI"), ("F-22/1", "allied", "US")])
def test_any_air_unit_can_be_replaced(id, side, nation):
    air = {id: "", "F-16/1": ""}
    setting = {"air": air, "reduced": list(air), "side": side, "tracks": {("supply-points", nation): 5}}
    if side == "allied":
        assert advanced(at="replacements", **setting).refuse(side, f"refit {id}").rule == "GSR 8.6"
    game = advanced(at="replacements", options=["sr-29.3"], **setting)
    game.play(side, f"refit {id}")
    assert (game.plane(id).reduced, game.track("supply-points", nation)) == (False, 3)


@pytest.mark.rule("SR 29.4")
def test_an_engaged_striker_may_jettison_before_any_round_and_then_neither_suffers_nor_strikes():
    game = seen_early(strike("F-16/5", "F-16/6"), hunters=["F-4/1"], options=["sr-29.4"])
    game.play(IRAN, "intercept with F-4/1", "pair F-4/1 with F-16/5")
    assert game.decisions == (Jettisoning("allied"),)
    assert game.refuse("allied", "jettison F-16/6").rule == "SR 29.4"
    game.play("allied", "done")
    fight_on(game).play("allied", "jettison F-16/5")
    fight_on(game)
    assert [amount for firer, _, _, amount, _ in shots(game) if firer == "F-16/5"] == [2, 0]
    assert (left_of(game), game.plane("F-16/5").box) == (("F-16/6",), "flown")


def test_a_hidden_choice_that_is_skipped_is_not_asked_again():
    game = hidden()
    game.play("allied", "commit F-22/1")
    correct(game.game, "skip")
    assert (game.decisions, game.plane("F-22/1").box) == ((), "superiority")
