"""Iran's own rules for air units: the order of battle, basing and range."""

import pytest

import scenarios
from engine.advanced.air.forces import planes
from engine.advanced.damage.events import CollateralRolled
from engine.components.aircraft import Ratings
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, optional, strike_phase
from tests.positions import advanced


@pytest.mark.rule("GSR 18.2.1", "GSR 18.2.1.1")
@pytest.mark.parametrize(
    ("service", "type", "skills"),
    [
        ("USAF", "A-10", [-2, -1, -1, -1, 0, 0]),
        ("USAF", "B-1", [-2] * 2),
        ("USAF", "B-2", [-2] * 2),
        ("USAF", "B-52", [-2] * 3),
        ("USAF", "F-15C", [-1, -1, 0, 0]),
        ("USAF", "F-15E", [-2, -2, -1, 0]),
        ("USAF", "F-16", [-2, -2, -1, -1, 0, 0]),
        ("USAF", "F-16CJ", [-2, -2, -1, -1]),
        ("USAF", "F-22", [-2] * 2),
        ("USAF", "F-35A", [-2, -1]),
        ("USN", "EA-18G", [-2, -2, -1, 0]),
        ("USN", "F/A-18F", [-2, -2, -2, -1, -1, -1, 0, 0]),
        ("USN", "F/A-18E", [-2, -2, -1, -1]),
        ("USMC", "F/A-18", [-2, -2, -1]),
        ("USMC", "F-35B", [-2]),
        ("USMC", "F-35C", [-2, -1]),
    ],
)
def test_the_us_order_of_battle(service, type, skills):
    counters = (each for each in scenarios.load().aircraft.values() if not optional(each))
    assert sorted(each.pilot for each in counters if (each.service, each.type) == (service, type)) == skills


@pytest.mark.rule("GSR 8.4", "GSR 8.4.1", "GSR 8.4.2")
@pytest.mark.parametrize(("hosts", "base"), [(("uae",), "uae"), ((), "diego-garcia")])
def test_land_based_units_arrive_at_a_gulf_ally_if_there_is_one(hosts, base):
    game = advanced(at="air-arrivals", turn=0, boxes=(), basing=hosts)
    assert {(p.base, p.box) for p in planes(game.game).values() if p.counter.type in ("F-16", "F/A-18")} == {
        (base, "ready")
    }
    assert {p.base for p in planes(game.game).values() if p.counter.range == "unlimited"} == {"diego-garcia"}


@pytest.mark.rule("GSR 8.4.3", "GSR 8.4.4", "SR 30.1")
@pytest.mark.parametrize(
    ("carrier", "wing"),
    [("CVN3", ["EA-18G", "F/A-18E", "F/A-18F", "F/A-18F"]), ("CV-UK", ["F-35B"]), ("CVN-FR", ["Rafale-M"])],
)
def test_a_wing_comes_with_its_carrier(carrier, wing):
    game = advanced(place={carrier: "indian-ocean"}, at="air-arrivals", turn=16, intervention={"UK": 2, "FR": 2})
    assert sorted(p.counter.type for p in planes(game.game).values() if p.base == carrier) == wing


@pytest.mark.rule("GSR 13.6", "GSR 8.4.1", "GSR 8.4.2", "GSR 8.4.5")
@pytest.mark.parametrize(
    ("id", "allowed"),
    [
        ("F-16/1", {"uae", "qatar", "diego-garcia"}),
        ("FA-18/1", {"uae", "qatar", "diego-garcia"}),
        ("Rafale-FR/1", {"uae", "qatar", "diego-garcia"}),
        ("B-52/1", {"diego-garcia"}),
        ("FA-18E/1", {"CVN1"}),
        ("F-16-UAE/1", {"uae"}),
        ("F-4/1", {"iran"}),
        ("Su-27/1", {"iran", "home"}),
        ("J-10/1", {"iran", "home"}),
        ("Tu-95/1", {"home"}),
    ],
)
def test_where_each_may_base(id, allowed):
    side = IRAN if allowed & {"iran", "home"} else "allied"
    air = [id, "F-15C/1", "Su-27/2"]
    game = advanced(air=air, place={"CVN1": "gulf-sea"}, basing=["qatar"], at="stationing", side=side)
    for base in ("oman", "uae", "qatar", "diego-garcia", "iran", "home"):
        if base not in allowed:
            assert game.refuse(side, f"station {id} at {base}").rule == "GSR 13.6"
        elif game.plane(id).base != base:
            game.play(side, f"station {id} at {base}")
            assert game.plane(id).base == base
    assert game.plane(id).base in allowed


@pytest.mark.rule("GSR 13.3", "GSR 8.4.1", "SR 22.3")
def test_only_long_and_unlimited_range_fly_from_diego_garcia():
    game = strike_phase(*UNSEEN, 9, 9, air=dict.fromkeys(["F-16/1", "F-15E/1", "B-1/1"], "diego-garcia"))
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16/1").rule == "GSR 13.3"
    game.play("allied", "airstrike on 2706-airbase with F-15E/1 B-1/1 close")
    assert len(blows(game)) == 2


@pytest.mark.rule("GSR 13.3")
def test_nor_medium_range_from_russia():
    game = strike_phase(side=IRAN, air={"Su-25/1": "home", "Tu-22/1": "home"}, intervention={"RU": 2})
    assert game.refuse(IRAN, "airstrike on dhafra-airbase with Su-25/1").rule == "GSR 13.3"


@pytest.mark.rule("GSR 13.3.1")
@pytest.mark.parametrize(
    ("at", "ratings", "column", "weasel"),
    [("oman-sea", Ratings(3, 3, 3), "E", -2), ("indian-ocean", Ratings(2, 2, 2), "D", 0)],
)
def test_medium_range_is_halved_from_the_indian_ocean(at, ratings, column, weasel):
    air = ["FA-18F/1", "EA-18G/1", "F-35B-UK/3"]
    game = strike_phase(*[9] * 4, air=air, place={"CVN1": at, "CV-UK": at}, intervention={"UK": 2})
    assert (game.plane("FA-18F/1").ratings, game.plane("F-35B-UK/3").ratings) == (ratings, Ratings(4, 3, 3))
    game.strike("allied", "airstrike on iran-sams with EA-18G/1", "airstrike on 2706-airbase with FA-18F/1")
    assert [blow[:2] for blow in blows(game)] == [("D", weasel), (column, -2)]


@pytest.mark.rule("GSR 13.6.2")
@pytest.mark.parametrize(("setting", "left"), [({"boxes": ["qatar"]}, 4), ({"boxes": [], "basing": ["qatar"]}, 5)])
def test_us_airmobile_points_are_lost_only_in_a_gulf_ally_that_has_intervened(setting, left):
    steps = ("special-operations", "collateral-damage")
    game = strike_phase(0, 0, 0, side=IRAN, at=steps, air={"F-16/1": "qatar"}, **setting)
    game.play(IRAN, "raid udeid-airbase", "done")
    assert game.last(CollateralRolled).result == "Air AmPt"
    assert (game.track("airmobile-points", "US"), game.plane("F-16/1").reduced) == (left, True)


@pytest.mark.rule("GSR 6.2.1")
def test_a_helicopter_in_a_box_without_runways_only_rebases():
    place = {"AH-64/82": "uae", "173": "2309", "44QBH": "2409"}
    game = strike_phase(*UNSEEN, 9, place=place, strikes={"dhafra-airbase": 3, "minhad-airbase": 1})
    game.play("allied", "bombard 44QBH with AH-64/82")
    assert len(blows(game)) == 1
    strikes = {"dhafra-airbase": 3, "minhad-airbase": 2}
    game = strike_phase(place=place, strikes=strikes, air=["F-16/1"], control={"2309": "allied", "2310": "allied"})
    assert game.refuse("allied", "bombard 44QBH with AH-64/82").rule == "GSR 6.2.1"
    game.run("basic-combat")
    assert game.refuse("allied", "attack 2409 with 173 support AH-64/82").rule == "GSR 6.2.1"
    game.run("basic-movement")
    game.rolls(*UNSEEN).play("allied", "fly AH-64/82 to 2310")
    assert game.where("AH-64/82") == "2310"
