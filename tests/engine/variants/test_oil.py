"""The Oil Must Flow! (SS4 7.1)."""

from dataclasses import replace
from random import Random

import pytest

from engine.advanced.air.defenses import defender, fire
from engine.advanced.air.events import Paired
from engine.advanced.air.forces import planes
from engine.advanced.air.package import Package
from engine.advanced.strikes.orders import Airstrike
from engine.advanced.supply.lines import in_supply
from engine.advanced.targets import known
from engine.core.errors import Refusal
from engine.core.state import ARRIVING, Allegiances
from engine.iran.state import Missiles
from engine.iran.transport import air_transport
from engine.players import hints
from engine.series.events import Placed, Scored
from engine.series.state import Conditions
from engine.series.territory import controller
from engine.variants.oil.bidding import Auction, Bidding, BidsRanked, Deal, HouseRulesApply
from engine.variants.oil.entry import Passage
from engine.variants.oil.rivalry import TurnOrderSet
from tests.engine.variants.oil import OIL, SIDES, bid, first_example, points, position, second_example, set_up
from tests.positions import advanced, opening

pytestmark = pytest.mark.rule("SS4 7.1")


@pytest.mark.rule("SS4 7.1.1")
def test_the_example_of_bidding_for_sides():
    game = first_example()
    assert game.get(Deal).sides == {"prc": "us", "us": "ru", "ru": "prc"}
    assert points(game) == (5, 5, 6)


@pytest.mark.rule("SS4 7.1.1")
def test_the_example_of_bidding_for_branches():
    game = second_example()
    assert [side for side, _ in game.last(BidsRanked).bids] == ["us", "prc", "ru"]
    assert game.get(Allegiances).branches == {"IRIGF": "us", "IRIN": "prc", "IRGC": "ru"}
    assert points(game) == (10, 11, 11)


@pytest.mark.rule("SS4 7.1.2")
def test_the_example_of_paying_for_allies_and_an_early_entry():
    game = second_example()
    game.rolls(9).play("us", "pressure saudi-arabia vp 9", "done")
    game.rolls(4, 3).play("us", "intervene cw 1 fr 1")
    assert game.decisions == (Passage("ru", 5), Passage("prc", 4))
    assert "before turn 2" in game.refuse("prc", "hasten 3").reason
    assert "1 to 2" in game.refuse("prc", "hasten 0").advice
    game.play("ru", "hasten 2")
    game.play("prc", "hasten 2")
    assert points(game) == (18, 25, 25)


def test_two_odd_prices_lose_no_point():
    game = second_example()
    game.rolls(9, 9).play("us", "pressure uae vp 3", "pressure oman vp 1")
    assert points(game) == (10, 13, 13)


@pytest.mark.rule("SS4 7.1.1")
def test_a_bid_is_even_and_a_choice_is_taken_once():
    game = opening(OIL)
    assert game.refuse("us", "bid 3").rule == "SS4 7.1.1"
    bid(game, us=4, ru=2, prc=0)
    assert game.refuse("us", "claim irgc").rule == "SS4 7.1.1"
    game.play("us", "claim prc")
    assert "Claim us or ru" in str(game.refuse("ru", "claim prc"))


@pytest.mark.rule("SS4 7.1.1")
def test_a_tie_is_bid_off_among_those_still_in_it_and_then_drawn_for():
    game = opening(OIL)
    bid(game, us=2, ru=2, prc=2)
    bid(game, us=4, ru=0, prc=4)
    assert game.decisions == (Bidding("us", "sides", 3), Bidding("prc", "sides", 3))
    bid(game.rolls(1), us=0, prc=0)
    assert [side for side, _ in game.last(BidsRanked).bids] == ["prc", "us", "ru"]


def test_a_claim_that_an_umpire_passes_over_gets_what_is_left():
    game = opening(OIL)
    bid(game, us=4, ru=2, prc=0)
    game.act(lambda: game.close(game.decisions[0]))
    game.play("ru", "claim us")
    game.play("prc", "claim ru")
    assert game.get(Deal).sides == {"ru": "us", "prc": "ru", "us": "prc"}


def test_a_sealed_bid_is_in_no_other_view():
    low, high = opening(OIL), opening(OIL)
    bid(low, ru=0)
    bid(high, ru=20)
    assert high.view("ru").get(Auction).sealed == {"ru": 20}
    assert all(low.view(side).get(Auction) == high.view(side).get(Auction) for side in ("us", "prc", None))


@pytest.mark.parametrize("barred", ["gsr-16.2", "gsr-16.8", "gsr-16.11", "gsr-16.12", "gsr-16.19"])
def test_some_options_are_barred(barred):
    with pytest.raises(Refusal):
        opening(OIL, [barred])


@pytest.mark.parametrize(
    ("option", "paid"),
    [("gsr-16.14", (0, 2, 2)), ("gsr-16.3", (12, 0, 0)), ("gsr-16.13.4.1", (3, 3, 0)), ("gsr-16.17", (0, 0, 0))],
)
def test_each_opponent_gets_half_the_cost_of_an_option_unless_it_is_free_or_the_us_keeps_it(option, paid):
    game = advanced(OIL, options=[option], turn=0, intervention={"PRC": 4}, at="intervention-allocations")
    assert points(game) == paid


def test_russia_then_china_then_the_us_set_up_with_their_own_defenses_and_stocks():
    game = set_up()
    assert game.events(HouseRulesApply)
    assert list(dict.fromkeys(event.side for event in game.events(Placed))) == ["ru", "prc", "us"]
    defenses = [[game.track(track, side) for track in ("detection", "sams", "aaa")] for side in (*SIDES, "non-allied")]
    assert defenses == [[6, 6, 2], [8, 8, 2], [8, 8, 2], [6, 6, 2]]
    assert [game.track("ballistic-missiles", "ru"), game.track("sof", "RU"), game.track("sof", "PRC")] == [8, 4, 4]
    assert air_transport(game, "ru").most == air_transport(game, "prc").most == 4
    assert (game.where("11Gds"), game.where("127/Abn"), planes(game)["J-10/1"].base) == ("omz3", "omz4", "omz4")
    assert game.audit() == []


def test_of_irans_forces_only_the_ground_units_come_each_for_the_side_that_claimed_its_branch():
    game = set_up()
    assert [game.units[id].side for id in ("1/92", "1/2", "8Najaf")] == ["us", "prc", "ru"]
    assert {"AH-1/1", "SAG-PRC", "F-14/1"}.isdisjoint({*game.units, *planes(game)})
    assert [game.track(track, "IRI") for track in ("sof", "supply-points", "airmobile-points")] == [0, 0, 0]
    assert not any(each.owner == "IRI" for each in game.scenario.allocations)
    assert controller(game, game.where("8Najaf")) == "ru"
    assert "not your unit" in game.refuse(game.waiting[0], "move 1/92 8Najaf 1/2 to 2207").reason


@pytest.mark.rule("SS4 7.1.2")
@pytest.mark.parametrize(("turn", "come"), [(1, set()), (2, {"11/83GA"}), (3, {"6/90GT"})])
def test_mechanized_units_come_on_the_turn_rolled(turn, come):
    game = set_up()
    game.game.rewind(replace(game.state, turn=turn, agenda=()))
    for side in ("ru", "prc"):
        game.run("arrivals", side=side)
    assert {"11/83GA", "6/90GT"} & game.units.keys() == come


@pytest.mark.rule("SS4 7.1.3")
def test_the_navys_holder_alone_knows_and_fires_the_missiles():
    game = set_up()
    known = {side: {site.real for site in game.view(side).get(Missiles).sites.values()} for side in SIDES}
    assert known == {"us": {None}, "ru": {None}, "prc": {True, False}}
    game.game.mark(["SAG1"], "detected")
    site = next(hex for hex, site in game.get(Missiles).sites.items() if site.real and hex > "3000")
    game.run("missile-strikes", side="ru")
    assert game.refuse("ru", f"fire {site} at SAG1").rule == "GSR 5.5.3"
    game.run("missile-strikes", side="prc")
    game.play("prc", f"fire {site} at SAG1")
    assert game.track("missile-points", "prc") == 19


@pytest.mark.rule("SS4 7.1.3")
def test_in_us_hands_the_boats_and_missiles_stand_down():
    game = set_up("irin", "irgc")
    assert (game.get(Missiles).sites, game.track("patrol-boats", "persian-gulf")) == ({}, 0)


@pytest.mark.rule("SS4 7.1.3", "GSR 5.5.2.5")
def test_the_reserve_of_boats_goes_with_the_navy():
    reserve = advanced(at=None).track("boat-reserve", "non-allied")
    assert [set_up().track("boat-reserve", side) for side in (*SIDES, "non-allied")] == [0, 0, reserve, 0]
    assert reserve


def test_the_us_has_the_asw_level_of_tactical_surprise():
    assert set_up().track("asw", "us") == advanced(at=None).track("asw", "allied") > 0


def test_a_russian_unit_may_set_up_at_home_and_come_in_with_its_sides_movement():
    game = second_example().skip_until(lambda game: game.decisions[0].tag == "placement")
    game.refuse("ru", "withhold 8Najaf")
    game.play("ru", "withhold 11Gds")
    game.skip_until(lambda game: game.phase.startswith("Pre-game") and game.waiting == ("ru",))
    assert game.where("11Gds") == ARRIVING
    game.play("ru", "place 11Gds at omz3")
    assert game.where("11Gds") == "omz3"


def test_china_may_keep_a_unit_at_home_though_it_has_nothing_else_to_choose():
    game = second_example().skip_until(lambda game: game.waiting == ("prc",) and game.decisions[0].tag == "placement")
    game.play("prc", "withhold 127/Abn", "done")
    assert (game.where("127/Abn"), game.audit()) == (ARRIVING, [])


@pytest.mark.rule("SS4 7.1.3")
def test_the_leader_goes_first():
    game = position(tracks={("victory-points", "us"): 3}, at="turn-order")
    assert game.last(TurnOrderSet).sides == ("us", "ru", "prc")


@pytest.mark.rule("SS4 7.1.3")
@pytest.mark.parametrize(
    ("side", "place", "target", "meets"),
    [
        ("us", "2406", "11Gds", "ru"),
        ("ru", "2407", "127/Abn", "prc"),
        ("prc", "omz3", "tehran-airbase", "ru"),
        ("ru", "", "us-sams", "us"),
        ("ru", "2408", "", "prc"),
        ("prc", "6017", "", "non-allied"),
        ("prc", "3917", "", ""),
    ],
)
def test_whose_air_defense_a_mission_meets(side, place, target, meets):
    game = position(place={"11Gds": "2406", "127/Abn": "2407"}, control={"3917": "prc"}, at=None)
    mission = Package(side, "strike", place, (), target=target)
    assert defender(game, mission) == meets
    assert bool(fire(game, mission, "detection")) == bool(meets)


@pytest.mark.rule("SS4 7.1.3")
def test_fighters_pair_with_either_rival_and_the_two_largest_forces_set_the_level():
    aloft = dict.fromkeys(("F-22/1", "Su-27/1", "J-11/1", "J-11/2"), "superiority")
    game = position(air=aloft, at="air-combat")
    assert "can't engage" in game.refuse("us", "pair F-22/1 with F-22/1").reason
    game.play("us", "pair F-22/1 with J-11/1")
    assert [{each.first, each.second} for each in game.events(Paired)] == [{"F-22/1", "J-11/1"}, {"Su-27/1", "J-11/2"}]
    game = position(air=aloft | dict.fromkeys(("J-10/1", "J-10/2"), "superiority"), at="air-level")
    assert game.get(Conditions).air_holder == "prc"


@pytest.mark.rule("SS4 7.1.3")
def test_iranians_need_no_supply_line_and_a_runway_is_one_for_russia():
    place = {"11Gds": "3918", "127/Abn": "3517", "1/88": "5010"}
    game = position(place=place, control={"3918": "ru"}, at=None)
    assert [in_supply(game, unit) for unit in game.pick(place)] == [True, False, True]


def test_russia_fights_china_and_gets_no_points_for_it():
    game = position(place={"6/90GT": "2506", "127/Abn": "2406"}, reduced=["127/Abn"], at="basic-combat", side="ru")
    game.rolls(0).play("ru", "attack 2406 with 6/90GT")
    game.skip_until(lambda game: not game.waiting)
    assert (game.where("127/Abn"), game.events(Scored)) == ("eliminated", [])


def test_on_an_island_one_rival_is_fought_at_a_time():
    game = position(place={"173": "siri", "11Gds": "siri", "127/Abn": "siri"}, at="basic-combat", side="us")
    game.rolls(0).play("us", "attack siri with 173")
    game.skip_until(lambda game: not game.waiting)
    assert not game.units["127/Abn"].reduced


HELD = {"2210": "us", "2309": "us", "2406": "ru", "2407": "ru", "lavan": "prc"}
STRUCK = {"2309-petroleum": 1, "2406-petroleum": 2, "2407-petroleum": 3}


@pytest.mark.parametrize(
    ("turn", "rolls", "scores", "winner"),
    [(5, [0], (2, 1, 1), None), (6, [3], (2, 1, 1), None), (6, [2], (14, 6, 8), "us"), (10, [9], (14, 6, 8), "us")],
)
def test_a_facility_pays_1_a_turn_and_by_its_state_on_the_last(turn, rolls, scores, winner):
    game = position(control=HELD, strikes=STRUCK, turn=turn, rolls=rolls, at="victory")
    assert (points(game), game.outcome and game.outcome.winner) == (scores, winner)


def test_a_tie_for_the_most_points_is_a_draw():
    game = position(control={"2210": "ru", "2309": "prc"}, turn=10, at="victory")
    assert game.outcome and game.outcome.winner is None


def test_hints_strike_only_what_a_rival_uses():
    game = position(air=["F-15E/1", "B-2/1"], basing=["uae"], at="air-strikes", side="us")
    targets = [order.target for order in hints(game.view("us"), Random(0)) if isinstance(order, Airstrike)]
    assert targets
    assert all(known(game, id).side in ("ru", "prc") or id.startswith("iran-") for id in targets)
    assert not any(id.endswith("nuclear") for id in targets)
