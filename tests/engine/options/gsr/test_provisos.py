"""Options that are paid for only once the Intervention Levels are known."""

import pytest

from engine.advanced.air.forces import planes
from engine.advanced.intervention import go_all_in
from engine.options.catalog import OptionLapsed
from engine.series.ground.efficiency import efficiency
from tests.positions import opening

ALLIED, IRAN = "allied", "non-allied"


def settled(options, allies="done", iran="done"):
    game = opening("tactical-surprise", options)
    game.play(ALLIED, allies)
    game.play(IRAN, iran)
    game.play(ALLIED, "done")
    return game


def score(game):
    return game.track("victory-points", ALLIED), game.track("victory-points", IRAN)


@pytest.mark.rule("GSR 17.2", "GSR 16.1.3", "GSR 16.13.3.1", "GSR 16.13.4.1", "GSR 16.20")
@pytest.mark.parametrize(
    ("options", "allies", "iran", "points", "lapses"),
    [
        (["gsr-16.1.1", "gsr-16.1.3"], "intervene fr 1", "done", (0, 5 + 5), True),
        (["gsr-16.1.1", "gsr-16.1.3"], "intervene fr 2", "done", (0, 19 + 5 + 5), False),
        (["gsr-16.13.4.1"], "done", "intervene ru 2", (34, 0), True),
        (["gsr-16.13.4.1"], "done", "intervene prc 2", (47 + 6, 0), False),
        (["gsr-16.20"], "done", "intervene prc 1", (9, 0), True),
        (["gsr-16.20"], "done", "intervene ru 2", (34 + 10, 0), False),
        (["gsr-16.13.3.1"], "done", "intervene ru 2", (34, 0), True),
        (["gsr-16.13.3.1"], "done", "intervene ru 3", (40, 10), False),
    ],
)
def test_an_option_is_paid_for_only_if_its_level_is_chosen(options, allies, iran, points, lapses):
    game = settled(options, allies, iran)
    assert (score(game), bool(game.events(OptionLapsed))) == (points, lapses)


@pytest.mark.rule("GSR 16.13.4.1", "GSR 17.3.2.6")
@pytest.mark.parametrize(("level", "flying"), [(1, set()), (2, {"J-20/1", "J-31/1"})])
def test_fighters_that_were_not_paid_for_do_not_come_with_a_later_level(level, flying):
    game = settled(["gsr-16.13.4.1"], iran=f"intervene prc {level}")
    game.run("air-arrivals", side=IRAN)
    game.game.turn = 3
    go_all_in(game.game, "PRC", "a test", "GSR 14.3.9")
    game.game.agenda.clear()
    game.run("air-arrivals", side=IRAN)
    assert planes(game).keys() & {"J-10/1", "J-20/1", "J-31/1"} == {"J-10/1", *flying}


@pytest.mark.rule("GSR 16.13.3.1")
@pytest.mark.parametrize(("level", "rating"), [(2, 6), (3, 5)])
def test_russian_efficiency_falls_only_if_it_was_paid_for(level, rating):
    game = settled(["gsr-16.13.3.1"], iran=f"intervene ru {level}")
    game.add("83Gds", "omz3")
    assert efficiency(game, game.units["83Gds"]) == rating
