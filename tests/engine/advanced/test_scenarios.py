"""Intervention, the orders of battle, and the four scenarios' set-ups."""

from collections import Counter
from functools import cache
from itertools import filterfalse

import pytest

import scenarios
from engine.advanced.air.forces import planes
from engine.advanced.intervention import go_all_in
from engine.advanced.strikes.orders import MissileStrikes
from engine.core.errors import Illegal
from engine.core.events import Unsealed
from engine.core.state import ELIMINATED
from engine.iran.playing_on import set_last_turn
from engine.series.decisions import Movement
from engine.series.ground.efficiency import efficiency
from engine.series.naval.retreat import Refits
from engine.series.state import Coalition, Seas
from tests.engine.advanced.flying import optional, spare
from tests.positions import advanced, opening, position

ALLIED, IRAN = "allied", "non-allied"
SCENARIOS = ("strategic-surprise", "tactical-surprise", "extended-buildup")


def chosen(allies="done", iran="done", scenario="tactical-surprise", **setting):
    game = opening(scenario, **setting)
    game.play(ALLIED, allies)
    game.play(IRAN, iran)
    return game


@cache
def set_up(scenario, allies="done", iran="done"):
    """Up to the pre-game movement, with no Gulf Ally. Nobody may play on from it."""
    game = chosen(allies, iran, scenario)
    return game.skip_until(lambda game: isinstance(game.decisions[0], Movement))


def types(game, *nations, box=None):
    flight = (plane for plane in planes(game).values() if plane.counter.nation in nations and not plane.counter.carrier)
    return Counter(plane.counter.type for plane in flight if box in (None, plane.box))


def ids(game, *nations):
    return {id for id, unit in game.units.items() if unit.counter.nation in nations}


@pytest.mark.rule("GSR 17.2", "GSR 17.2.1", "GSR 17.2.1.1")
def test_levels_are_chosen_in_secret_and_opened_together_before_the_gulf_allies():
    game = opening("tactical-surprise")
    assert game.refuse(ALLIED, "intervene ru 1").rule == "GSR 17.2.1.1"
    game.play(ALLIED, "intervene cw 2")
    assert (game.view(IRAN).track("intervention", "UK"), game.events(Unsealed)) == (0, [])
    assert game.refuse(IRAN, "intervene ru 1 prc 1").rule == "GSR 17.2.1.2"
    game.play(IRAN, "intervene prc 1")
    assert [seal.value for seal in game.events(Unsealed)] == ["CW 2", "PRC 1"]
    assert [decision.tag for decision in game.decisions] == ["gulf-allies"]


@pytest.mark.rule("GSR 17.2.1.2")
@pytest.mark.parametrize(
    ("level", "commonwealth", "france", "russia", "china"),
    [(1, 7, 5, 9, 9), (2, 35, 19, 34, 47), (3, 48, 29, 40, 56), (4, 57, 31, 68, 60)],
)
def test_each_level_pays_the_other_side(level, commonwealth, france, russia, china):
    for allies, iran, prices in (("cw", "ru", (commonwealth, russia)), ("fr", "prc", (france, china))):
        game = chosen(f"intervene {allies} {level}", f"intervene {iran} {level}")
        assert (game.track("victory-points", IRAN), game.track("victory-points", ALLIED)) == prices
        assert game.track("turn-points", IRAN) == game.track("turn-points", ALLIED) == 0


def arriving(turn, **levels):
    """The foreign counters that a turn of Tactical Surprise brings; turn 0 is the set-up."""
    game = advanced(turn=turn, intervention=levels, at=None, boxes=())
    for side in (IRAN, ALLIED):
        game.run("air-arrivals", "arrivals", side=side)
    foreign = ("UK", "AU", "FR", "RU", "PRC")
    return ids(game, *foreign) | {id for id, plane in planes(game).items() if plane.counter.nation in foreign}


@pytest.mark.rule("GSR 17.3.2", "GSR 17.3.2.1", "GSR 17.3.2.3", "GSR 17.3.2.4", "GSR 17.3.2.5")
def test_each_level_adds_to_those_below_for_its_own_nation():
    assert arriving(0) == arriving(0, UK=1, FR=1, PRC=1) == set()
    air = {"EA-18G-AU/1", "F-35A-AU/1", "F-35B-UK/1", "Typhoon-UK/1", "Rafale-FR/1"}
    assert arriving(0, UK=2, FR=2) == air
    assert arriving(0, UK=3, FR=2) == air | {"2Gurka", "2RAR"}
    second, third, fourth = (arriving(0, PRC=level) for level in (2, 3, 4))
    assert "SAG-PRC" in second
    assert (third - second, fourth - third) == ({"127/Abn", "128/Abn", "Zhi-10"}, {"HQ-PRC"})


@pytest.mark.rule("GSR 17.3.2.2", "GSR 8.5", "GSR 11.2.1", "GSR 17.4.3")
def test_level_1_brings_supplies_missiles_and_intelligence_and_a_gulf_ally_none():
    def turn_1(**setting):
        game = advanced(at=["allocations", "electronic-detection"], **setting)
        tracks = [("supply-points", nation) for nation in ("US", "IRI", "RU")]
        tracks += [("ballistic-missiles", IRAN), ("detection-attempts", IRAN), ("detection-attempts", ALLIED)]
        return [game.track(*track) for track in tracks]

    alone = turn_1(boxes=())
    assert turn_1(boxes=("uae", "qatar", "oman", "saudi-arabia")) == alone
    helped = turn_1(boxes=(), intervention={"UK": 1, "FR": 1, "RU": 1})
    assert [more - less for more, less in zip(helped, alone, strict=True)] == [2, 0, 1, 2, 1, 0]


@pytest.mark.rule("GSR 17.3.2.6")
def test_a_level_reached_in_play_starts_its_own_schedule_and_comes_in_as_reinforcements():
    game = advanced(turn=6, intervention={"RU": 2}, at=None)
    go_all_in(game.game, "RU", "a test", "GSR 14.3.9")
    game.run("allocations", "arrivals", side=IRAN)
    assert (ids(game, "RU"), game.track("airmobile-points", "RU")) == ({"11Gds", "56Gds", "Mi-28"}, 2)
    assert game.refuse(IRAN, "place 11Gds at 5117").rule == "GSR 8.2"
    game.play(IRAN, "place 11Gds at omz3", "auto")
    game.game.turn = 7
    game.run("arrivals", side=IRAN)
    assert ids(game, "RU") == {"11Gds", "56Gds", "Mi-28", "83Gds"}


@pytest.mark.rule("GSR 17.4.2")
@pytest.mark.parametrize(
    ("step", "orders", "joins"),
    [
        ("missile-strikes", ["ballistic on udeid-airbase", "done"], True),
        ("air-strikes", ["airstrike on udeid-airbase with Su-24/1"], True),
        ("special-operations", ["raid udeid-airbase", "done"], False),
    ],
)
def test_a_host_that_is_struck_joins_the_war_this_turn_for_nothing(step, orders, joins):
    game = advanced(turn=4, at=step, side=IRAN, boxes=(), basing=["qatar"], air=["Su-24/1"]).rolls(*[9] * 4)
    game.strike(IRAN, *orders)
    game.rolls().run("allocations", "air-arrivals", "arrivals")
    game.skip_until(lambda game: not game.decisions)
    assert ids(game, "QA") == ({"1QA", "2QA", "3QA", "4QA", "1ArmQA"} if joins else set())
    assert types(game, "QA") == ({"Mirage": 1, "Rafale": 1, "Typhoon": 1} if joins else {})
    assert (game.track("sof", "QA"), game.track("victory-points", IRAN)) == (joins, 0)


@pytest.mark.rule("GSR 17.5.4")
def test_oman_brings_one_f_16_that_cannot_strike():
    game = advanced(turn=0, boxes=("oman",), at=["air-arrivals", "air-strikes"])
    assert (types(game, "OM"), game.plane("F-16-OM/1").base) == ({"F-16": 1}, "oman")
    assert "no strike rating" in str(game.refuse(ALLIED, "airstrike on 2706-airbase with F-16-OM/1"))


@pytest.mark.rule("GSR 18.2.1")
def test_the_us_air_order_of_battle():
    skills = {}
    for counter in scenarios.load().aircraft.values():
        if counter.nation == "US" and not optional(counter):
            skills.setdefault(counter.type, []).append(counter.pilot)
    assert {type: len(skills.pop(type)) for type in ("B-1", "B-2", "B-52", "F-22")} == {
        "B-1": 2,
        "B-2": 2,
        "B-52": 3,
        "F-22": 2,
    }
    assert {type: sorted(pilots) for type, pilots in skills.items()} == {
        "A-10": [-2, -1, -1, -1, 0, 0],
        "F-15C": [-1, -1, 0, 0],
        "F-15E": [-2, -2, -1, 0],
        "F-16": [-2, -2, -1, -1, 0, 0],
        "F-16CJ": [-2, -2, -1, -1],
        "F-35A": [-2, -1],
        "EA-18G": [-2, -2, -1, 0],
        "F/A-18F": [-2, -2, -2, -1, -1, -1, 0, 0],
        "F/A-18E": [-2, -2, -1, -1],
        "F/A-18": [-2, -2, -1],
        "F-35B": [-2],
        "F-35C": [-2, -1],
    }


@pytest.mark.rule("GSR 17.5.1", "GSR 17.5.2", "GSR 17.5.3", "GSR 17.5.5", "GSR 17.5.6", "GSR 17.5.7", "GSR 17.5.8")
@pytest.mark.parametrize("id", [*SCENARIOS, "opportunity-in-distraction"])
def test_every_counter_and_special_forces_marker_arrives_before_the_end(id):
    components = scenarios.load()
    scenario = components.scenarios[id]
    due = {arrival.unit for arrival in (*scenario.arrivals, *scenario.air_arrivals) if arrival.turn < scenario.turns}
    due |= {id for id, counter in components.aircraft.items() if counter.carrier in due}
    counters = (*filterfalse(spare, components.counters.values()), *components.aircraft.values())
    variants = components.scenarios["oil-must-flow"].arrivals + components.scenarios["bootless"].air_arrivals
    due |= {arrival.unit for arrival in variants if arrival.needs in ("RU", "PRC", "ss4-7.3.6")}
    missing = {counter.id for counter in counters if counter.id not in due and not optional(counter)}
    assert {components.counters[id].kind for id in missing} == {"depot", "msu", "beachhead"}
    markers = Counter()
    for given in scenario.allocations:
        if given.track == "sof" and given.needs:
            markers[given.owner] += given.amount * len(given.turns)
    assert markers == {"SA": 1, "QA": 1, "UAE": 1, "RU": 4, "PRC": 4, "UK": 3, "FR": 2}


# Strategic Surprise, Tactical Surprise and Extended Buildup, with Russia in.
ALLOCATIONS = {
    ("nuclear-weapons", ALLIED): (10, 10, 10),
    ("supply-points", "US"): (18, 26, 32),
    ("sof", "US"): (2, 4, 6),
    ("sof", "IS"): (2, 2, 2),
    ("sof", "UK"): (0, 1, 1),
    ("sof", "FR"): (0, 1, 1),
    ("cruise-missiles", "US"): (4, 16, 28),
    ("ballistic-missiles", ALLIED): (0, 2, 4),
    ("airmobile-points", "US"): (0, 5, 5),
    ("detection", ALLIED): (6, 7, 7),
    ("sams", ALLIED): (6, 6, 7),
    ("aaa", ALLIED): (1, 1, 2),
    ("asw", ALLIED): (0, 1, 3),
    ("air-transport", ALLIED): (0, 2, 3),
    ("supply-points", "IRI"): (30, 40, 50),
    ("airmobile-points", "IRI"): (4, 4, 4),
    ("sof", "IRI"): (5, 5, 5),
    ("ballistic-missiles", IRAN): (35, 35, 35),
    ("missile-points", IRAN): (20, 20, 20),
    ("detection", IRAN): (6, 6, 6),
    ("sams", IRAN): (7, 8, 8),
    ("aaa", IRAN): (2, 2, 2),
    ("awacs", IRAN): (2, 2, 2),
    ("submarine-threat", IRAN): (4, 4, 4),
    ("patrol-boats", "persian-gulf"): (2, 3, 4),
    ("patrol-boats", "gulf-of-oman"): (2, 3, 4),
    ("boat-reserve", IRAN): (4, 3, 2),
    ("supply-points", "RU"): (8, 12, 16),
    ("sof", "RU"): (1, 2, 3),
    ("cruise-missiles", "RU"): (4, 6, 8),
    ("airmobile-points", "RU"): (2, 2, 2),
}
EVERYONE = ("intervene cw 4 fr 4", "intervene ru 4")
COAST = "HQ-MoM HQ-IRIN 1/1IH 2/1IH 3/1IH 1/2 2/2 3/2 HQ-88 1/88 2/88 3/88 1/HSS 2/HSS 3/HSS 3AH Depot-IRI/1"
FIRST_IRANIANS = set(f"{COAST} 14IS 33aM 2IS 19Fajr AH-1/1 AH-1/2 AH-1/3 HQ-23 1/23 2/23".split())
FIRST_AMERICANS = "173 HQ-82 1/82 2/82 3/82 AH-64/82 CVN1 CVN2 SAG1 AMPH1 HQ-11MEU 1/7 2/7 3/7 1/4 3-LAR AH-1Z/1"
BOMBERS = {"B-1": 2, "B-2": 2, "B-52": 3}
RUSSIANS = {"Su-27": 2, "Su-34": 1, "Su-35": 1, "Tu-22": 2, "Tu-95": 2, "Tu-160": 1}


@pytest.mark.rule("GSR 17.6", "GSR 17.7", "GSR 17.8")
@pytest.mark.parametrize("index", range(3))
def test_the_printed_allocations(index):
    game = set_up(SCENARIOS[index], *EVERYONE)
    assert {track: game.track(*track) for track in ALLOCATIONS} == {t: each[index] for t, each in ALLOCATIONS.items()}
    assert game.get(Seas).mines["strait"] == ((1,), (1, 1), (1, 1))[index]
    assert sum(types(game, "IRI", box="ready").values()) == 13


@pytest.mark.rule("GSR 17.6")
def test_strategic_surprise():
    game = set_up("strategic-surprise", *EVERYONE)
    assert (ids(game, "US", "UK", "AU", "FR"), ids(game, "IRI")) == ({"CVN1"}, FIRST_IRANIANS)
    assert [types(game, "US", "UK", "AU", "FR", box=box) for box in ("ready", "flown", "recovery")] == [
        {"B-1": 1, "B-2": 1, "B-52": 1},
        {"B-1": 1, "B-52": 1},
        {"B-2": 1, "B-52": 1},
    ]
    assert [game.where(id) for id in ("14IS", "19Fajr", "AH-1/1", "HQ-23")] == ["omz1", "omz2", "omz2", "omz3"]
    assert (ids(game, "RU"), types(game, "RU")) == ({"11Gds", "Mi-28"}, Counter(RUSSIANS) - Counter(["Su-27", "Su-35"]))


@pytest.mark.rule("GSR 17.6")
@pytest.mark.parametrize(("die", "box"), [(2, "gulf-sea"), (3, "oman-sea")])
def test_the_lone_carriers_station_is_rolled(die, box):
    game = advanced("strategic-surprise", turn=0, at=["carrier-roll", "air-arrivals"], rolls=[die])
    assert (game.where("CVN1"), game.plane("EA-18G/1").base) == (box, "CVN1")


@pytest.mark.rule("GSR 17.7")
def test_tactical_surprise():
    game = set_up("tactical-surprise", *EVERYONE)
    more = "25Cdo 35Cdo HQ-92 1/92 2/92 72Ind 8Najaf 44QBH Depot-IRI/2"
    assert (ids(game, "US"), ids(game, "IRI")) == (set(FIRST_AMERICANS.split()), {*FIRST_IRANIANS, *more.split()})
    fighters = {
        "A-10": 1,
        "F-15C": 2,
        "F-15E": 2,
        "F-16": 2,
        "F-16CJ": 1,
        "F-22": 1,
        "F-35A": 2,
        "F/A-18": 1,
        "F-35C": 1,
    }
    assert types(game, "US") == fighters | BOMBERS
    assert (types(game, "US", box="flown"), types(game, "US", box="recovery")) == ({"B-1": 1, "B-52": 1}, {"B-52": 1})
    assert ids(game, "UK", "AU", "FR", "RU") == {"2Gurka", "2RAR", "2RPIMa", "2REP", "11Gds", "56Gds", "Mi-28"}
    assert types(game, "RU") == RUSSIANS


@pytest.mark.rule("GSR 17.8")
def test_extended_buildup():
    game = set_up("extended-buildup", *EVERYONE)
    more = "HQ-101 1/101 2/101 3/101 AH-64/101 CVN3 AMPH2 HQ-13MEU 1/3 2/3 3/3 2/4 AH-1Z/2"
    more += " AMPH3 HQ-MEF 1/1 2/1 3/1 3/4 1-LAR"
    assert ids(game, "US") == {*FIRST_AMERICANS.split(), *more.split()}
    counters = {id: counter for id, counter in game.components.counters.items() if not spare(counter)}
    iranians = {id for id, counter in counters.items() if counter.nation == "IRI" and counter.size != "supply"}
    assert {"HQ-SE", "HQ-SW"} <= iranians
    absent = "3/30 HQ-NE HQ-77 2/77 3/77 41Sar HQ-SoA 21IR 5Nasr 3AR 2JA 40SZ"
    assert iranians - ids(game, "IRI") == set(absent.split())
    fighters = {
        "A-10": 5,
        "F-15C": 3,
        "F-15E": 3,
        "F-16": 6,
        "F-16CJ": 3,
        "F-22": 2,
        "F-35A": 2,
        "F/A-18": 1,
        "F-35C": 1,
    }
    assert types(game, "US", box="ready") == fighters | BOMBERS
    british = "CV-UK SAG-UK AMPH-UK HQ-3Cdo 40/3Cdo 42/3Cdo 45/3Cdo 2Gurka 16UK AH-64/16UK 2RAR 1/1AUS Tiger"
    assert ids(game, "UK", "AU", "FR") == {*british.split(), "2RPIMa", "2REP", "1RCP", "3RPIMa"}
    assert types(game, "UK", "AU", "FR") == {"EA-18G": 1, "F-35A": 1, "F-35B": 2, "Typhoon": 2, "Rafale": 2}
    assert (ids(game, "RU"), types(game, "RU")) == ({"11Gds", "56Gds", "83Gds", "Mi-28"}, RUSSIANS)


@pytest.mark.rule("GSR 17.6", "GSR 17.7", "GSR 17.8")
def test_before_the_game_iran_moves_without_parachutes_and_fires_five_missiles():
    game = advanced(turn=0, place={"1/23": "2706"}, at=["pregame-movement", "missile-strikes"], side=IRAN)
    assert game.refuse(IRAN, "drop 1/23 on 2806").rule == "GSR 17.7"
    game.play(IRAN, "move 1/23 to 2805")
    game.skip_until(lambda game: game.decisions == (MissileStrikes(IRAN),))
    game.rolls(*[9] * 5).play(IRAN, *["ballistic on dhafra-airbase"] * 5)
    assert (game.where("1/23"), game.track("ballistic-missiles", IRAN), game.decisions) == ("2805", 30, ())


@pytest.mark.rule("GSR 17.9")
@pytest.mark.parametrize(("id", "options"), [("opportunity-in-distraction", []), ("extended-buildup", ["gsr-17.9"])])
def test_distraction_needs_china_at_level_2_at_its_usual_price(id, options):
    game = opening(id, options)
    for order in ("done", "intervene prc 1", "intervene ru 2"):
        assert game.refuse(IRAN, order).rule == "GSR 17.9"
    game.play(IRAN, "intervene prc 2")
    game.play(ALLIED, "done")
    assert game.track("victory-points", ALLIED) == 47


@pytest.mark.rule("GSR 17.9")
def test_ships_go_to_taiwan_on_an_even_roll_and_no_third_carrier_comes():
    # CVN2, SAG1, CVN1, then the three AMPHs. CVN3 gets no roll.
    dice = [1, 0, 3, 8, 5, 7]
    game = advanced("extended-buildup", options=["gsr-17.9"], turn=0, at=["diversions", "arrivals"], rolls=dice)
    assert set(game.get(Coalition).diverted) == {"SAG1", "CVN3", "AMPH1"}
    game.play(ALLIED, "auto")
    assert {id for id, unit in game.units.items() if unit.counter.ship} == {"CVN1", "CVN2", "AMPH2", "AMPH3"}
    assert (game.where("1/7"), game.where("1/3")) == ("uae", "AMPH2")


@pytest.mark.rule("GSR 17.9")
def test_ready_bombers_go_to_taiwan_for_the_turn_on_an_even_roll():
    air = {"F-15E/1": "diego-garcia", "B-1/1": "", "B-2/1": "flown", "B-52/1": ""}
    game = advanced("opportunity-in-distraction", air=air, at="divert-bombers", rolls=[4, 5])
    assert [game.plane(id).box for id in air] == ["ready", "recovery", "flown", "ready"]


@pytest.mark.rule("GSR 16.13.3.1")
def test_russian_efficiency_is_an_option_wherever_russia_can_intervene():
    game = advanced(options=["gsr-16.13.3.1"], place={"11Gds": "2706"}, intervention={"RU": 3}, at=None)
    assert (game.options, efficiency(game, game.units["11Gds"])) == (("gsr-16.13.3.1=reduced",), 5)
    with pytest.raises(Illegal):
        opening("opportunity-in-distraction", ["gsr-16.13.3.1"])


@pytest.mark.rule("GSR 17.7")
def test_the_game_ends_after_turn_16_unless_the_data_gives_more():
    bundle = dict(scenarios.release())
    bundle["scenarios.csv"] = bundle["scenarios.csv"].replace("GSR 17.7,16,", "GSR 17.7,20,")
    for components, over in ((None, True), (scenarios.load(bundle), False)):
        assert bool(advanced(turn=16, at="victory", components=components).outcome) == over


@pytest.mark.rule("GSR 17.1.3", "GSR 17.6", "GSR 17.7", "GSR 17.8")
@pytest.mark.parametrize("id", ["persian-incursion", *SCENARIOS])
def test_by_agreement_play_goes_on_after_turn_16_and_points_keep_coming(id):
    game = position(id, turn=16, at=None, tracks={("victory-points", IRAN): 200})
    set_last_turn(game.game, 17)
    game.run("victory")
    assert not game.outcome
    game.game.turn = 17
    game.run("allocations", "victory")
    assert game.track("replacements", "IRI") >= 3
    assert (game.outcome.winner, game.outcome.reason[:12]) == (IRAN, "overwhelming")


@pytest.mark.rule("GSR 17.6", "GSR 17.7", "GSR 17.8", "GSR 4.1")
def test_an_opening_storm_drives_the_fleet_off_before_iran_moves_or_fires():
    game = chosen().skip_until(lambda game: game.decisions[0].tag == "weather")
    assert game.where("CVN1") == "oman-sea"
    game.play(IRAN, "weather wet storm")
    game.skip_until(lambda game: isinstance(game.decisions[0], Movement))
    assert (game.turn, game.where("CVN1"), game.plane("F-7/1").box) == (0, "indian-ocean", "flown")
    assert not game.get(Seas).mines


@pytest.mark.rule("GSR 17.3.2.4", "GSR 17.3.2.5")
@pytest.mark.parametrize("id", SCENARIOS)
def test_chinas_mechanized_brigades_wait_for_level_4(id):
    components = scenarios.load()
    brigades = {
        each.unit: (each.needs, components.counters[each.unit].mobility == "mechanized")
        for each in components.scenarios[id].arrivals
        if each.unit.endswith("/Abn")
    }
    on_foot = dict.fromkeys(("127/Abn", "128/Abn", "130/Abn", "131/Abn"), ("PRC:3", False))
    assert brigades == on_foot | dict.fromkeys(("133/Abn", "134/Abn"), ("PRC:4", True))


@pytest.mark.rule("GSR 17.3.2.4", "GSR 17.6")
def test_chinas_hq_comes_at_level_3_where_no_set_up_says_otherwise():
    game = advanced("strategic-surprise", turn=2, intervention={"PRC": 3}, at="arrivals", side=IRAN)
    assert ids(game, "PRC") == {"HQ-PRC"}


@pytest.mark.rule("GSR 17.3.2.3")
def test_the_british_amph_may_be_set_up_as_a_sag():
    game = advanced("extended-buildup", turn=0, intervention={"UK": 3}, at="arrivals")
    assert game.refuse(ALLIED, "repurpose AMPH-UK").rule == "GSR 17.3.2.3"
    game.play(ALLIED, "place AMPH-UK at oman-sea", "repurpose AMPH-UK")
    game.refuse(ALLIED, "place 40/3Cdo at AMPH-UK")
    game.play(ALLIED, "auto")
    assert (game.units["AMPH-UK"].counter.kind, game.at("AMPH-UK")) == ("sag", ())


@pytest.mark.rule("GSR 17.9")
@pytest.mark.parametrize(("afloat", "die", "where"), [(2, 1, ELIMINATED), (1, 2, ELIMINATED), (1, 1, "indian-ocean")])
def test_a_carrier_that_is_due_back_is_diverted_like_any_other(afloat, die, where):
    place = {"CVN1": ELIMINATED, **dict.fromkeys(("CVN2", "CVN3")[:afloat], "oman-sea")}
    game = advanced("opportunity-in-distraction", turn=12, place=place, at=None)
    game.put(Refits({"CVN1": 12}))
    game.rolls(die).run("allocations")
    assert game.where("CVN1") == where


@pytest.mark.rule("GSR 3.5", "GSR 16.7")
@pytest.mark.parametrize(("box", "options"), [("superiority", []), ("ready", ["gsr-16.7"])])
def test_omans_f_16_is_never_an_escort(box, options):
    air = {"F-15E/1": "", "F-15E/2": "", "F-16-OM/1": box, "F-16/1": box}
    game = advanced(air=air, boxes=("oman",), options=options, at="air-strikes")
    assert game.refuse(ALLIED, "airstrike on 2706-airbase with F-15E/1 escort F-16-OM/1").rule == "GSR 3.5"
    game.play(ALLIED, "airstrike on 2706-airbase with F-15E/1 escort F-16/1")
    assert game.plane("F-16/1").box == "mission"
