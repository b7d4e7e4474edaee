"""How the computer keeps the petroleum as Iran, where victory points decide."""

from random import Random

import pytest

from engine.notation import write
from engine.players import computer_order
from engine.series.ground.stacking import points
from tests.positions import advanced, opening, position

IRAN = "non-allied"
SUPREMACY = {"air_holder": "allied", "air_level": "supremacy"}


def follow(table):
    """Iran's orders, until the decision that it owes is over."""
    game, given = table.game, []
    decision = game.view(IRAN).decision
    while game.view(IRAN).decision == decision:
        given.append(computer_order(game.view(IRAN), Random(0)))
        game.play(IRAN, given[-1])
    return [write(order) for order in given]


def campaign(**setting):
    return position("persian-incursion", side=IRAN, **setting)


@pytest.mark.rule("GSR 6.1.1.1")
def test_it_sets_up_in_strength_where_it_could_not_march_later():
    table = opening("persian-incursion").skip_until(lambda game: game.decisions[0].tag == "placement")
    follow(table)
    assert [points(table.at(place)) for place in ("lavan", "siri", "2210", "2309")] == [3, 3, 3, 3]


def test_a_guard_stays_and_a_free_unit_mans_an_empty_facility():
    # The storm closes the ferry, and so leaves only the mainland's facilities in reach.
    table = campaign(place={"19Fajr": "2407", "1/92": "2507"}, weather="storm")
    follow(table)
    assert (table.where("19Fajr"), table.where("1/92")) == ("2407", "2406")


@pytest.mark.rule("GSR 2.6.1")
def test_armor_takes_the_ferry_while_there_is_petroleum_beyond_it():
    guards = {"19Fajr": "2407", "8Najaf": "2406", "14IH": "2705", "7Valiasr": "3517"}
    table = campaign(place={**guards, "1/92": "2208"}, tracks={("airmobile-points", "IRI"): 0})
    follow(table)
    assert table.where("1/92") in ("2309", "2210")


def test_it_marches_up_to_a_weak_landing_on_a_facility_and_takes_it_back():
    place = {"1/7": "3517", "1/88": "3917", "2/88": "3917", "3/88": "3917"}
    guards = {"19Fajr": "2407", "8Najaf": "2406", "14IH": "2705"}
    table = campaign(place=place | guards, at=("basic-movement", "basic-combat"), control={"3517": "allied"})
    follow(table)
    assert write(computer_order(table.view(IRAN), Random(0))).startswith("attack 3517")


def test_a_guard_is_not_thrown_at_a_strong_stack():
    table = campaign(place={"8Najaf": "2309", "173": "2409", "1/82": "2409"}, at="basic-combat")
    assert follow(table) == ["done"]


@pytest.mark.parametrize(("air", "rebuilt"), [({}, True), (SUPREMACY, False)])
def test_no_hq_is_rebuilt_for_the_enemys_bombers(air, rebuilt):
    tracks = {("replacements", "IRI"): 1}
    table = advanced(place={"HQ-88": "eliminated"}, tracks=tracks, at="replacements", side=IRAN, turn=4, **air)
    follow(table)
    assert table.units["HQ-88"].in_play is rebuilt


@pytest.mark.parametrize(("control", "fired"), [({}, "done"), ({"2309": "allied"}, "ballistic on 2309-petroleum")])
def test_its_last_ballistic_missiles_are_kept_for_petroleum_that_is_lost(control, fired):
    table = advanced(
        place={"173": "2309"},
        detected=["173"],
        control=control,
        tracks={("ballistic-missiles", IRAN): 5},
        at="missile-strikes",
        side=IRAN,
    )
    assert write(computer_order(table.view(IRAN), Random(0))) == fired
