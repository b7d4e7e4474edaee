from random import Random

import pytest

from engine.advanced.nuclear.orders import NuclearStrikes
from engine.advanced.orders import Raid, Recon
from engine.advanced.strikes.orders import Airstrike, Ballistic, Cruise
from engine.advanced.supply.lines import in_supply
from engine.advanced.supply.orders import Refit, Repair, Resupply
from engine.advanced.targets import known
from engine.core.choices import check
from engine.core.orders import Done
from engine.iran.orders import Fire
from engine.players import hints
from engine.series.orders import Attack, Sail
from tests.positions import advanced

IRAN = "non-allied"


def advised(game, side="allied"):
    return hints(game.view(side), Random(0))


def followed(game, side="allied"):
    """The first hints, until the decision is over. The other side declines whatever it is asked meanwhile."""
    decision, given = game.view(side).decision, []
    while decision in game.pending:
        assert len(given) < 60
        if side not in game.waiting:
            game.skip_until(lambda game: side in game.waiting or decision not in game.pending)
            continue
        orders = advised(game, side)
        for order in orders:
            check(game.view(side), order)
        given.append(orders[0])
        game.game.play(side, orders[0])
    return given


def test_wild_weasels_go_first_and_at_the_air_defenses():
    first, second, *_ = followed(advanced(air=["F-15E/1", "F-16CJ/1"], at="air-strikes"))
    assert first.aircraft == ("F-16CJ/1",)
    assert first.target in ("iran-sams", "iran-detection")
    assert second.aircraft == ("F-15E/1",)


def test_once_the_defenses_and_boats_are_down_a_detected_naval_ssm_is_struck_and_with_an_escort():
    air = {"F-15E/1": "", "F-15C/1": "superiority", "MiG-29/1": "superiority"}
    down = {("sams", IRAN): 0, ("detection", IRAN): 0, ("patrol-boats", "persian-gulf"): 0}
    game = advanced(air=air, missiles={"2105": True}, detected=["2105"], tracks=down, at="air-strikes")
    assert advised(game)[0] == Airstrike("2105-ssm", ("F-15E/1",), ("F-15C/1",))


def test_cruise_missiles_open_on_the_air_defenses():
    order = advised(advanced(place={"SAG1": "oman-sea"}, at="missile-strikes"))[0]
    assert order in (Cruise("iran-sams", "SAG1"), Cruise("iran-detection", "SAG1"))


def test_iran_fires_its_ballistic_missiles_at_an_airbase():
    game = advanced(at="missile-strikes", side=IRAN)
    order = advised(game, IRAN)[0]
    assert isinstance(order, Ballistic)
    assert (known(game.game, order.target).kind, known(game.game, order.target).place) == ("airbase", "uae")


def test_iran_fires_only_real_naval_ssms_and_at_the_troop_ship():
    place = {"SAG1": "gulf-sea", "AMPH1": "gulf-sea", "1/7": "AMPH1"}
    missiles = {"1509": True, "2007": False}
    game = advanced(place=place, detected=["SAG1", "AMPH1"], missiles=missiles, at="missile-strikes", side=IRAN)
    assert advised(game, IRAN)[0] == Fire("1509", "AMPH1")


def test_special_forces_look_for_hidden_missiles_and_raid_those_that_are_found():
    game = advanced(missiles={"1509": True, "2007": True}, detected=["2007"], at="special-operations")
    given = followed(game)
    assert Recon("1509-ssm") in given
    assert Raid("2007-ssm") in given


def test_a_nuclear_attack_is_never_advised():
    game = advanced(place={"173": "2409", "8Najaf": "2410"}, at=None)
    game.act(lambda: game.game.ask(NuclearStrikes("allied")))
    assert advised(game) == [Done()]


def test_an_attack_has_its_hq_and_air_units_in_support():
    place = {"1/82": "2409", "2/82": "2409", "HQ-82": "2409", "8Najaf": "2309"}
    order = advised(advanced(place=place, air=["A-10/1", "A-10/2"], at="basic-combat"))[0]
    assert isinstance(order, Attack)
    assert "HQ-82" in order.support
    assert "HQ-82" not in order.units
    assert order.air


def test_a_unit_that_is_cut_off_is_given_supply():
    game = advanced(place={"1/7": "3517"}, at="supply")
    assert not in_supply(game.game, game.units["1/7"])
    assert advised(game)[0] == Resupply(("1/7",))


def test_a_badly_damaged_ship_makes_for_diego_garcia_and_a_carrier_keeps_off_the_coast():
    game = advanced(place={"SAG1": "oman-sea", "CVN1": "oman-sea"}, strikes={"SAG1": 2})
    assert advised(game) == [Sail(("SAG1",), "diego-garcia"), Done()]


@pytest.mark.parametrize(("points", "mended"), [(20, {Refit(("F-16/1",)), Repair("allied-sams")}), (6, set())])
def test_repairs_leave_something_for_emergencies(points, mended):
    tracks = {("sams", "allied"): 5, ("supply-points", "US"): points}
    games = (advanced(air=["F-16/1"], reduced=["F-16/1"], tracks=tracks, at=at) for at in ("repairs", "replacements"))
    given = [order for game in games for order in followed(game)]
    assert set(given) - {Done()} == mended


def test_a_depot_is_built_where_it_feeds_those_out_of_supply():
    game = advanced(place={"1/2": "0406"}, side=IRAN, at="supply")
    assert not in_supply(game.game, game.units["1/2"])
    order = next(order for order in advised(game, IRAN) if getattr(order, "what", "") == "depot")
    game.game.play(IRAN, order)
    assert in_supply(game.game, game.units["1/2"])
