"""The strike and interdiction charts: their columns and their modifiers."""

import pytest

import scenarios
from engine.advanced.air.forces import planes
from engine.advanced.damage.collateral import collateral_modifiers
from engine.advanced.damage.state import Damage
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.missiles import missile_blow
from engine.advanced.strikes.table import Blow, aim, by_plane, by_unit
from engine.advanced.supply.lines import reach
from engine.advanced.targets import known, level
from engine.components.charts import SIXTHS
from engine.core.dice import net
from engine.core.errors import Illegal
from engine.series.ground.paths import route_via
from tests.engine.advanced.flying import IRAN, blows, strike_phase
from tests.positions import advanced
from tests.scenarios.packs.packing import unchecked

# A hex of each terrain, with no city.
FLAT, ROUGH, HIGHLAND, MOUNTAIN = "2409", "2308", "2305", "2306"


def sight(striker, target, standoff=False, side="allied", **setting):
    """The column and net modifier for an air unit, a unit or a kind of missile."""
    flies = "/" in striker and striker not in setting.get("place", {})
    game = advanced(at=None, **({"air": [striker]} if flies else {}) | setting).game
    if flies:
        blow = by_plane(planes(game)[striker], known(game, target), standoff)
    elif striker in game.units:
        blow = by_unit(game.units[striker], known(game, target))
    else:
        blow = missile_blow(game, Missile(side, striker, "", target, "US" if side == "allied" else "RU"))
    found = aim(game, blow)
    return found.column, net(found.modifiers)


@pytest.mark.rule("SR 23.4.1")
@pytest.mark.parametrize(
    ("row", "columns"),
    [
        ("air 1", "CBA-"),
        ("air 2", "DCBA"),
        ("air 3", "EDCB"),
        ("air 4", "FEDC"),
        ("air 5", "GFED"),
        ("air 6", "GGFF"),
        ("helicopter 1", "DCBA"),
        ("helicopter 2", "FEDC"),
        ("other HQ", "EDCB"),
        ("US HQ", "FEDC"),
        ("ballistic missile", "HHHD"),
        ("cruise missile", "IIIE"),
    ],
)
def test_the_column_is_by_the_striker_and_the_terrain(row, columns):
    for hex, column in zip((FLAT, ROUGH, HIGHLAND, MOUNTAIN), columns, strict=True):
        game = advanced(at=None, place={"8Najaf": hex}).game
        blow = Blow("allied", "it", row, known(game, "8Najaf"))
        if column == "-":
            with pytest.raises(Illegal):
                aim(game, blow)
        else:
            assert aim(game, blow).column == column


@pytest.mark.rule("SR 23.4.1")
@pytest.mark.parametrize(
    ("column", "results"),
    [
        ("A", "1111------"),
        ("B", "111111----"),
        ("C", "2211111---"),
        ("D", "22211111--"),
        ("E", "XX2211111-"),
        ("F", "XXX221111-"),
        ("G", "XXXX22111-"),
        ("H", "XXX22111--"),
        ("I", "XXXX22111-"),
    ],
)
def test_the_results_from_minus_two_to_seven(column, results):
    charts = advanced(at=None).charts
    assert "".join(charts.result("strike-results", column, total) or "-" for total in range(-2, 8)) == results


@pytest.mark.rule("SR 23.4.1")
@pytest.mark.parametrize(
    ("striker", "hex", "standoff", "setting", "expected"),
    [
        ("F-15E/4", FLAT, False, {}, ("G", 0)),
        ("F-15E/1", FLAT, False, {}, ("G", -2)),
        ("F-15E/4", "2507", False, {}, ("G", 1)),
        ("F-15E/4", FLAT, True, {}, ("G", 3)),
        ("F-15E/4", FLAT, False, {"weather": "overcast"}, ("G", 2)),
        # A storm halves its rating of 5 to 2.
        ("F-15E/4", FLAT, False, {"weather": "storm"}, ("D", 3)),
    ],
)
def test_the_modifiers_of_an_air_strike_on_a_leg_unit(striker, hex, standoff, setting, expected):
    assert sight(striker, "8Najaf", standoff, place={"8Najaf": hex}, **setting) == expected


@pytest.mark.rule("SR 23.4.1")
def test_standing_off_costs_nothing_against_armor_and_a_city_nothing_against_its_port():
    assert sight("F-15E/4", "1/92", True, place={"1/92": FLAT}) == ("G", 0)
    assert sight("F-15E/4", "2507-port") == ("G", 0)


@pytest.mark.rule("SR 23.4.1")
@pytest.mark.parametrize(
    ("striker", "overcast", "storm"),
    [("HQ-82", 0, 3), ("SAG1", 0, 3), ("AH-64/82", 0, 0), ("ballistic", 0, 0), ("cruise", 0, 0)],
)
def test_overcast_hinders_only_air_units_and_a_storm_no_missile(striker, overcast, storm):
    place = {"HQ-82": "2309", "SAG1": "2609", "AH-64/82": "uae", "HQ-MoM": FLAT}
    amounts = [sight(striker, "HQ-MoM", place=place, weather=weather)[1] for weather in ("overcast", "storm")]
    assert amounts == [overcast, storm]


@pytest.mark.rule("SR 23.4.1")
def test_whatever_is_in_an_overstacked_hex_is_easier_to_hit():
    place = dict.fromkeys(["8Najaf", "19Fajr", "44QBH"], "3918")
    assert [sight("F-15E/4", target, place=place)[1] for target in ("8Najaf", "3918-airfield")] == [-2, -2]


@pytest.mark.rule("SR 23.4.1")
def test_a_reduced_hq_a_ships_own_marker_and_a_cruise_missile_that_is_not_american_add_one():
    place = {"HQ-82": "2309", "SAG1": "2609", "8Najaf": FLAT}
    assert sight("HQ-82", "8Najaf", place=place, reduced=["HQ-82"]) == ("F", 1)
    assert sight("SAG1", "8Najaf", place=place, strikes={"SAG1": 1})[1] == 1
    assert sight("cruise", "udeid-airbase", side=IRAN) == ("I", 1)
    assert sight("ballistic", "udeid-airbase", side=IRAN) == ("H", 0)


@pytest.mark.rule("SR 23.4.3", "GSR 2.1", "GSR 14.2.1", "GSR 5.5.3.4", "SR 26.1.3")
@pytest.mark.parametrize(
    ("target", "air", "cruise", "ballistic", "amount"),
    [
        ("3918-airfield", "G", "I", "H", 0),
        ("2706-airbase", "G", "I", "H", 0),
        ("2507-port", "G", "D", "B", 0),
        ("Depot-IRI/1", "D", "D", "B", 0),
        ("2305-ssm", "D", "D", "B", 0),
        ("bushehr-nuclear", "D", "D", "B", 0),
        ("iran-missiles", "D", "D", "B", 2),
    ],
)
def test_hardened_targets(target, air, cruise, ballistic, amount):
    setting = {"missiles": {"2305": True}, "place": {"Depot-IRI/1": FLAT}}
    found = [sight(striker, target, **setting) for striker in ("F-15E/4", "cruise", "ballistic")]
    assert found == [(column, amount) for column in (air, cruise, ballistic)]


@pytest.mark.rule("SR 23.4.3")
def test_a_beachhead_is_hardened_and_adds_two():
    place = {"AH-1/1": "2706", "HQ-MoM": "2507"}
    found = [sight(id, "2608-beachhead", place=place, beachheads=["2608"]) for id in ("Su-24/1", "AH-1/1", "HQ-MoM")]
    assert found == [("C", 2), ("B", 2), ("A", 2)]


@pytest.mark.rule("SR 24.9", "SR 23.3")
@pytest.mark.parametrize(
    ("striker", "target", "expected"),
    [
        ("F-16/5", "iran-sams", ("B", 0)),
        ("F-15E/4", "iran-detection", ("D", 0)),
        ("F-15E/4", "iran-aaa", ("D", 3)),
        ("F-16CJ/1", "iran-sams", ("D", -2)),
        ("cruise", "iran-sams", ("B", 0)),
    ],
)
def test_the_tracks_have_a_row_of_their_own(striker, target, expected):
    assert sight(striker, target) == expected


@pytest.mark.rule("GSR 13.3.1")
@pytest.mark.parametrize(("at", "amount"), [("indian-ocean", 0), ("oman-sea", -2)])
def test_a_wild_weasel_from_the_indian_ocean_adds_two(at, amount):
    assert sight("EA-18G/1", "iran-sams", place={"CVN1": at}) == ("D", amount)


@pytest.mark.rule("SR 17.1.3")
@pytest.mark.parametrize(
    ("striker", "standoff", "expected"),
    [
        ("F-15E/4", True, ("D", 0)),
        ("F-15E/4", False, ("D", -1)),
        # Their pilots are -2, and naval air is -1.
        ("FA-18E/1", True, ("C", -3)),
        ("FA-18F/1", True, ("E", -3)),
        ("cruise", False, ("D", 1)),
        ("anti-ship", False, ("D", 1)),
    ],
)
def test_strikes_on_a_ship(striker, standoff, expected):
    assert sight(striker, "SAG-PRC", standoff, place={"CVN1": "oman-sea", "SAG-PRC": "oman-sea"}) == expected


@pytest.mark.rule("SR 17.1.3")
def test_the_modifiers_against_ships_come_on_top_of_the_others():
    place = {"CVN1": "oman-sea", "SAG-PRC": "oman-sea"}
    assert sight("anti-ship", "CVN1", side=IRAN, place=place) == ("D", 2)
    assert sight("anti-ship", "CVN1", side=IRAN, place=place, detected=["CVN1"]) == ("D", 1)
    assert sight("F-15E/4", "SAG-PRC", True, place=place, weather="overcast") == ("D", 2)


@pytest.mark.rule("SR 17.1.4", "GSR 5.5.6")
@pytest.mark.parametrize(
    ("at", "amount"), [("gulf-sea", -2), ("gulf-inshore", -2), ("2411", -2), ("oman-sea", 0), ("oman-inshore", 0)]
)
def test_the_persian_gulf_is_restricted_waters(at, amount):
    place = {"SAG1": at, "SAG-PRC": at}
    assert sight("F-15E/4", "SAG-PRC", True, place=place)[1] == amount
    assert sight("SAG1", "SAG-PRC", place=place)[1] == amount
    assert sight("cruise", "SAG-PRC", place=place)[1] == amount + 1


@pytest.mark.rule("SR 17.1.4", "GSR 5.5.2.3")
def test_patrol_boats_are_struck_as_an_area_detected_ship():
    boats = {"persian-gulf": 2, "gulf-of-oman": 2}
    assert [sight("F-15E/4", id, True, patrol_boats=boats) for id in ("gulf-boats", "oman-boats")] == [
        ("D", -2),
        ("D", 0),
    ]


@pytest.mark.rule("SR 18.2.3.1")
@pytest.mark.parametrize(
    ("hq", "at", "setting", "amount"),
    [
        ("HQ-7Gds", "2703", {}, 1),
        ("HQ-PRC", "2706", {}, 1),
        ("HQ-7Gds", "2702", {}, 0),
        ("HQ-MoM", "2706", {}, 0),
        ("HQ-82", "2705", {}, 0),
        ("HQ-7Gds", "2703", {"marks": {"HQ-7Gds": ["unsupplied"]}}, 0),
    ],
)
def test_an_american_russian_or_chinese_hq_defends_its_side_within_three_hexes(hq, at, setting, amount):
    amounts = [sight(by, "2706-airbase", place={hq: at}, **setting)[1] for by in ("cruise", "ballistic", "F-15E/4")]
    assert amounts == [amount, amount, 0]


@pytest.mark.rule("SR 18.2.3.1", "GSR 6.2.1")
@pytest.mark.parametrize(("target", "amount"), [("dhahran-airbase", 1), ("HQ-82", 1), ("kharj-airbase", 0)])
def test_in_a_box_an_hq_defends_itself_and_its_own_runway(target, amount):
    assert sight("ballistic", target, side=IRAN, place={"HQ-82": "saudi-arabia"}, boxes=["saudi-arabia"])[1] == amount


@pytest.mark.rule("GSR 6.4")
@pytest.mark.parametrize(("target", "thaad"), [("dhafra-airbase", 1), ("udeid-airbase", 0)])
def test_thaad_guards_the_uae_against_missiles_alone(target, thaad):
    amounts = [sight(by, target, side=IRAN)[1] for by in ("ballistic", "cruise", "Su-24/1")]
    assert amounts == [thaad, 1 + thaad, 0]


@pytest.mark.rule("SR 23.4.4")
@pytest.mark.parametrize(
    ("striker", "columns", "amount"),
    [
        ("F-15E/4", "CDEF", 0),
        ("B-1/1", "CDFG", -2),
        ("F-16/5", "BCDE", 0),
        ("AH-64/82", "ABDE", -1),
        ("HQ-82", "BCDE", 0),
    ],
)
def test_the_interdiction_chart_takes_no_account_of_the_weather(striker, columns, amount):
    place = {"AH-64/82": "uae", "HQ-82": "2309"}
    found = [
        sight(striker, f"{hex}-roads", place=place, weather="overcast") for hex in (FLAT, ROUGH, HIGHLAND, MOUNTAIN)
    ]
    assert found == [(column, amount) for column in columns]


@pytest.mark.rule("SR 23.4.4", "SR 23.4.1")
def test_there_is_no_interdiction_from_stand_off_range():
    game = strike_phase(9, 3, 9, air=["F-15E/4"])
    assert game.refuse("allied", "airstrike on 2805-roads with F-15E/4 standoff").rule == "SR 23.4.1"
    game.strike("allied", "airstrike on 2805-roads with F-15E/4")
    assert (blows(game), game.get(Damage).levels) == ([("C", 0, "1")], {"2805-roads": 1})


@pytest.mark.rule("SR 23.4.4")
@pytest.mark.parametrize("before", [1, 2])
def test_interdiction_adds_up_to_two(before):
    game = strike_phase(9, 3, 9, air=["F-15E/4"], strikes={"2805-roads": before})
    game.strike("allied", "airstrike on 2805-roads with F-15E/4")
    assert level(game.game, "2805-roads") == 2


def cost(unit, path, interdicted):
    """What a march along these hexes costs, in movement points."""
    game = advanced(place={unit: path[0]}, side=IRAN, strikes={f"{hex}-roads": n for hex, n in interdicted.items()})
    return route_via(game.game, game.units[unit], "basic", path[1:]).cost / SIXTHS


@pytest.mark.rule("SR 23.4.4")
@pytest.mark.parametrize("marker", [1, 2])
def test_an_interdicted_hex_costs_its_marker_once_and_has_no_road(marker):
    """The hexes are flat, at 1 each, and a road through them costs a half."""
    road = ("3717", "3617", "3517")
    assert cost("1/92", road, {}) == 1
    assert cost("1/92", road, {road[0]: marker}) == 1 + marker
    assert cost("1/92", road, {road[1]: marker}) == 1.5 + marker
    assert cost("1/92", road, {road[2]: marker}) == 1.5 + marker


@pytest.mark.rule("SR 23.4.4", "SR 19.2")
@pytest.mark.parametrize("marker", [1, 2])
def test_a_supply_line_pays_to_leave_an_interdicted_hex_that_it_starts_in(marker):
    def points_needed(start, **setting):
        game = advanced(at=None, **setting).game
        return next(points for points in range(12) if start in reach(game, IRAN, "3917", points))

    cut = {"strikes": {"3717-roads": marker}}
    assert points_needed("3717", **cut) == points_needed("3717") + marker
    assert points_needed("3917", strikes={"3917-roads": marker}) == 0


@pytest.mark.rule("SR 23.4.3", "SR 27.7.4", "SS4 4.1.7")
@pytest.mark.parametrize(
    ("target", "files"),
    [
        ("2706-airbase", {"hexes.csv": "id,air\n2706,Hardened airbase"}),
        ("bushehr-airbase", {"installations.csv": "id,kind\nbushehr-airbase,hardened-airbase"}),
    ],
)
def test_a_pack_can_harden_an_airbase(target, files):
    def against(components):
        game = advanced(at=None, air=["B-2/1"], options=["ss4-4.1.7"], components=components).game
        site = known(game, target)
        found = aim(game, by_plane(planes(game)["B-2/1"], site))
        return site.kind, found.column, found.bonus, net(collateral_modifiers(game, site, nuclear=False))

    assert against(scenarios.load()) == ("airbase", "G", 0, 0)
    assert against(unchecked(files)) == ("airbase", "D", 1, 1)
