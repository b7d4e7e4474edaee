"""Persian Incursion, against its entry in the booklet."""

from collections import Counter
from functools import cache

import pytest

from engine.core.events import TrackChanged
from engine.core.state import Tracks
from engine.iran.state import Missiles
from engine.series.events import InitiativeSet, Placed
from engine.series.state import Coalition, Seas
from tests import positions

pytestmark = pytest.mark.rule("GSR 17.1.3")

COMMONWEALTH, FRANCE, RUSSIA, CHINA, ARMOR = "gsr-16.13.1", "gsr-16.13.2", "gsr-16.13.3", "gsr-16.13.4", "gsr-16.14"
# Between them these have every option, and each that brings units is also left out of one.
GAMES = [
    (),
    (COMMONWEALTH, RUSSIA, "gsr-16.13.3.1", ARMOR, "gsr-16.8"),
    (FRANCE, CHINA, "gsr-16.17", "gsr-16.18"),
]

FIXED = "1/1IH 2/1IH 3/1IH 1/2 2/2 3/2 1/88 2/88 3/88 1/HSS 2/HSS 3/HSS 3AH"
ANYWHERE = "AH-1/1 AH-1/2 AH-1/3 1/23 2/23 25Cdo 35Cdo"
WEST = "33aM 2IS 14IS 19Fajr 1/92 2/92 72Ind 8Najaf 44QBH"
OFF_MAP = {
    (1, "omz1"): "3/92 37Ind 7Valiasr 15IHM",
    (1, "omz2"): "18aG 14IH",
    (1, "omz3"): "71Ind 45Cdo",
    (1, "omz4"): "110SF 38Zol 1/58 2/58 3/58",
    (1, "omz5"): "38Ind",
    (2, "omz1"): "48FI 3HM",
    (2, "omz4"): "2SoZ 1SaS 1/30 2/30 1/77",
    (3, "omz1"): "1HH 57AF",
}
US = {
    0: "173 1/82 2/82 3/82 AH-64/82 CVN1 CVN2 SAG1 AMPH1 1/7 2/7 3/7 1/4 3-LAR AH-1Z/1",
    2: "1/101 AMPH2 1/3 2/3 3/3 2/4 AH-1Z/2",
    3: "2/101 3/101 AH-64/101 CVN3 AMPH3 1/1 2/1 3/1 3/4 1-LAR",
    5: "3/25 4/25 AH-64/25",
    6: "1/25 2/25 CVN4",
    7: "AMPH4 1/5 2/5 3/5 4-LAR AH-1Z/3",
    8: "1/10",
    9: "2/10 3/10 AH-64/10",
}
OPTIONAL = {
    FRANCE: {0: "2RPIMa 2REP", 2: "1RCP 3RPIMa", 4: "8RPIMa 13Demi", 5: "CVN-FR"},
    COMMONWEALTH: {
        0: "2Gurka 2RAR",
        2: "1/1AUS Tiger",
        3: "16UK AH-64/16UK",
        6: "40/3Cdo 42/3Cdo 45/3Cdo CV-UK AMPH-UK SAG-UK",
        8: "3/1AUS 7/1AUS",
        10: "9AU",
    },
    RUSSIA: {
        0: "11Gds 56Gds Mi-28",
        2: "83Gds",
        4: "108/7Gds 247/7Gds",
        5: "104/76Gds 234/76Gds",
        7: "217/98Gds 331/98Gds",
        8: "51/106Gds 137/106Gds",
    },
    CHINA: {0: "127/Abn 128/Abn Zhi-10", 2: "130/Abn 131/Abn", 4: "133/Abn 134/Abn"},
    ARMOR: {2: "1ArmBn"},
}


def each_turn(first, last=16, points=1):
    return dict.fromkeys(range(first, last + 1), points)


GAINS = {
    "": {
        ("replacements", "US"): {**each_turn(3, 6), **each_turn(7, points=2)},
        ("replacements", "IRI"): each_turn(2, points=3),
        ("air-transport", "allied"): {3: 1, 10: 1},
        ("sea-transport", "allied"): {6: 2, 8: 2, 9: 1},
        ("airmobile-points", "US"): {5: 1},
    },
    COMMONWEALTH: {("replacements", "UK"): each_turn(5)},
    FRANCE: {("replacements", "FR"): each_turn(5)},
    RUSSIA: {("replacements", "RU"): each_turn(2), ("airmobile-points", "RU"): {4: 2}},
    CHINA: {("replacements", "PRC"): each_turn(2), ("airmobile-points", "PRC"): {4: 2}},
}


@cache
def idle_war(options):
    return positions.opening("persian-incursion", options).skip_until(lambda game: game.outcome)


def until(game, tag, side):
    return game.skip_until(lambda game: (game.decisions[0].tag, game.decisions[0].side) == (tag, side))


@pytest.fixture
def game(opening):
    return opening("persian-incursion")


@pytest.mark.parametrize("options", GAMES)
def test_who_comes_when(schedule, options):
    expected = {0: set(f"{FIXED} {ANYWHERE} {WEST}".split())}
    optional = (row for option in options for row in OPTIONAL.get(option, {}).items())
    for turn, ids in (*((turn, ids) for (turn, _), ids in OFF_MAP.items()), *US.items(), *optional):
        expected.setdefault(turn, set()).update(ids.split())
    assert (schedule(idle_war(options)), idle_war(options).turn) == (expected, 16)


@pytest.mark.parametrize("options", GAMES)
def test_the_points_that_the_schedule_brings(options):
    gains = {}
    for notice in idle_war(options).notices:
        if isinstance(event := notice.event, TrackChanged) and event.rule == "GSR 17.1.3":
            gains.setdefault((event.track, event.owner), {})[notice.turn] = event.change
    assert gains == {key: turns for option in ("", *options) for key, turns in GAINS.get(option, {}).items()}


def test_where_reinforcements_come():
    came = {id: event.at for event in idle_war(()).events(Placed) for id in event.units}
    expected = {
        **{id: zone for (_, zone), ids in OFF_MAP.items() for id in ids.split()},
        **dict.fromkeys(("AMPH2", "AMPH3", "AMPH4", "CVN3", "CVN4"), "indian-ocean"),
        **dict.fromkeys(("1/7", "2/7", "3/7", "1/4", "3-LAR", "AH-1Z/1"), "AMPH1"),
        **dict.fromkeys(("1/3", "2/3", "3/3", "2/4", "AH-1Z/2"), "AMPH2"),
        **dict.fromkeys(("1/1", "2/1", "3/1", "3/4", "1-LAR"), "AMPH3"),
        **dict.fromkeys(("1/5", "2/5", "3/5", "4-LAR", "AH-1Z/3"), "AMPH4"),
    }
    assert {id: came[id] for id in expected} == expected


def test_allocations(game):
    assert game.get(Tracks).values == {
        "airmobile-points": {"US": 4, "IRI": 4},
        "asw": {"allied": 1},
        "air-transport": {"allied": 2},
        "submarine-threat": {"non-allied": 4},
        "patrol-boats": {"persian-gulf": 2, "gulf-of-oman": 2},
        "missile-points": {"non-allied": 20},
    }
    until(game, "staging", "allied")
    assert game.get(Seas).mines == {"strait": (1, 1)}
    assert Counter(site.real for site in game.get(Missiles).sites.values()) == {True: 10, False: 10}


def test_the_allies_choose_any_two_gulf_boxes_and_get_no_army_with_them(game):
    until(game, "staging", "allied").play("allied", "base qatar")
    assert "open already" in str(game.refuse("allied", "base qatar"))
    game.play("allied", "base oman", "place 173 at qatar", "place 1/82 at oman")
    assert {"qatar", "oman", "uae", "saudi-arabia"} & set(game.get(Coalition).boxes) == {"qatar", "oman"}
    game.play("allied", "auto")
    assert {unit.counter.nation for unit in game.forces("allied")} == {"US"}


@pytest.mark.parametrize("option", [RUSSIA, CHINA])
def test_russia_or_china_brings_twelve_air_points(opening, option):
    assert opening("persian-incursion", (option,)).track("extra-air-points", "non-allied") == 12


def test_the_allies_have_the_first_initiative():
    assert [event.side for event in idle_war(()).events(InitiativeSet)][:2] == ["allied", ""]


@pytest.mark.parametrize(
    ("units", "legal", "illegal"),
    [
        ("1/1IH 2/1IH 3/1IH", "2507 2606", "2407 2706"),
        ("1/88 2/88", "3918 6218", "6018 3917"),
        ("1/23 2/23 25Cdo", "6017 2608 lavan", "omz1 uae 2609"),
        ("35Cdo", "0107 siri", "omz4"),
        ("AH-1/1 AH-1/2 AH-1/3", "2706 6017", "2310 siri"),
        ("33aM 2IS 14IS", "2606 2608 siri", "2705 3918"),
        ("19Fajr 44QBH", "2605 2209 lavan", "2706"),
        ("8Najaf", "0109", "2707"),
        ("1/92 2/92 72Ind", "2208 2606", "2209 siri 2706"),
    ],
)
def test_where_iran_may_set_up(game, units, legal, illegal):
    until(game, "placement", "non-allied")
    for place in illegal.split():
        assert game.refuse("non-allied", f"place {units} at {place}").rule == "GSR 17.1.3"
    for place in legal.split():
        game.play("non-allied", f"place {units} at {place}")
        assert {game.where(id) for id in units.split()} == {place}


def test_the_eastern_marines_have_no_choice(game):
    until(game, "placement", "non-allied")
    fixed = {"3918": {"1/2", "2/2", "3/2"}, "6018": {"1/HSS", "2/HSS", "3/HSS"}, "6218": {"3AH"}}
    assert {hex: {unit.id for unit in game.at(hex)} for hex in fixed} == fixed


def test_the_fleet_sets_up_outside_the_persian_gulf(game):
    until(game, "placement", "allied")
    for box in ("gulf-sea", "oman-inshore"):
        assert game.refuse("allied", f"place CVN1 at {box}").rule == "GSR 17.1.3"
    game.play("allied", "place CVN1 at indian-ocean", "place SAG1 at oman-sea", "auto")
    assert (game.where("CVN1"), game.where("SAG1"), game.where("173")) == ("indian-ocean", "oman-sea", "uae")


def test_every_ally_s_marines_may_set_up_afloat(opening):
    game = until(opening("persian-incursion", (COMMONWEALTH, FRANCE)), "placement", "allied")
    game.play("allied", "place 2Gurka 2RPIMa at AMPH1", "auto")
    assert {"2Gurka", "2RPIMa", "3-LAR"} <= {unit.id for unit in game.at("AMPH1")}


def test_before_the_game_the_garrisons_march_or_take_air_transport(game):
    until(game, "movement", "non-allied")
    assert (game.turn, game.decisions[0].kind) == (0, "pregame")
    for order in ("move 1/92 to 2308", "airlift 8Najaf to 2706", "ship 1/2 to 6218"):
        assert game.refuse("non-allied", order).rule == "GSR 17.1.3"
    game.play("non-allied", "move 1/88 to 3517", "airlift 1/2 to 2310")
    assert (game.where("1/88"), game.where("1/2")) == ("3517", "2310")


def test_the_chosen_weather_holds_before_the_game(game):
    """A storm doubles the cost of the primary road, so 4 points go four hexes."""
    game.play("non-allied", "weather wet storm")
    until(game, "movement", "non-allied")
    assert game.refuse("non-allied", "move 1/2 to 3517").rule == "SR 8.5.1"
    assert game.refuse("non-allied", "airlift 1/2 to 2310").rule == "SR 4.1.3"


def test_a_helicopter_that_rebases_before_the_game_is_fresh_for_the_first_turn(game):
    until(game, "movement", "non-allied").play("non-allied", "fly AH-1/1 to 3918", "done")
    assert (game.turn, game.where("AH-1/1"), game.units["AH-1/1"].marks) == (1, "3918", ())


@pytest.mark.rule("GSR 17.5.5", "GSR 17.5.6", "GSR 17.5.7", "GSR 17.5.8")
@pytest.mark.parametrize(
    ("options", "nations", "force"),
    [
        (GAMES[1], ["RU"], {"airborne brigade": 11, "helicopter": 1}),
        (GAMES[2], ["PRC"], {"airborne brigade": 4, "parachute mechanized brigade": 2, "helicopter": 1}),
        (
            GAMES[1],
            ["UK", "AU"],
            {
                "infantry brigade": 1,
                "mechanized brigade": 3,
                "airborne brigade": 1,
                "marine commando battalion": 3,
                "marine amphibious commando battalion": 2,
                "helicopter": 2,
                **dict.fromkeys(("cv", "sag", "convertible amph"), 1),
            },
        ),
        (
            GAMES[2],
            ["FR"],
            {
                "airborne battalion": 2,
                "marine amphibious airborne battalion": 2,
                "marine infantry battalion": 1,
                "motorized battalion": 1,
                "cvn": 1,
            },
        ),
    ],
)
def test_an_intervening_power_brings_its_whole_order_of_battle(options, nations, force):
    counters = (unit.counter for unit in idle_war(options).units.values() if unit.counter.nation in nations)
    assert Counter(" ".join((*c.traits, c.kind, c.size)).strip() for c in counters) == force
