"""HQs: subordination, support, and their uses."""

import pytest

import scenarios
from engine.advanced.damage.hits import harm
from engine.advanced.headquarters import subordinate, uses_left
from engine.advanced.supply.lines import reach
from engine.advanced.targets import known
from engine.core.dice import net
from engine.series.events import BattleFought
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"


def fight(unit, hq, at="5217", **setting):
    """The unit stands in 5117, and its enemy in 5017."""
    components = scenarios.load()
    side = components.nations[components.counters[hq].nation].side
    enemy = "14IS" if side == ALLIED else "2REP"
    return advanced(place={unit: "5117", hq: at, enemy: "5017"}, at="basic-combat", side=side, **setting), side


@pytest.mark.rule("SR 18.1", "SR 15.2.10", "SR 30.3", "GSR 9.2", "GSR 7.3")
@pytest.mark.parametrize(
    ("unit", "hq", "strength"),
    [
        ("173", "HQ-101", 3 + 5),
        ("1/82", "HQ-25", 3 + 5),
        ("1/7", "HQ-13MEU", 1 + 4),
        ("1/1AUS", "HQ-MEF", 3 + 5),
        ("2REP", "HQ-3Cdo", 1 + 4),
        ("2REP", "HQ-82", 1 + 5),
        ("14IS", "HQ-MoM", 2 + 3),
        ("1/30", "HQ-NE", 2 + 3),
        ("25Cdo", "HQ-88", 2 + 3),
        ("72Ind", "HQ-92", 8 + 3),
        ("11Gds", "HQ-7Gds", 2 + 5),
    ],
)
def test_an_hq_adds_its_support_to_a_subordinate(unit, hq, strength):
    game, side = fight(unit, hq)
    game.play(side, f"attack 5017 with {unit} support {hq}")
    assert game.last(BattleFought).odds.attack == strength


@pytest.mark.rule("SR 18.1", "SR 30.3", "GSR 9.1", "GSR 9.2")
@pytest.mark.parametrize(
    ("unit", "hq"),
    [
        ("173", "HQ-MEF"),
        ("1/7", "HQ-82"),
        ("173", "HQ-1AUS"),
        ("1UAE", "HQ-82"),
        ("14IS", "HQ-Quds"),
        ("25Cdo", "HQ-MoM"),
        ("1/2", "HQ-88"),
        ("1/88", "HQ-NE"),
        ("72Ind", "HQ-88"),
        ("11Gds", "HQ-23"),
        ("108/7Gds", "HQ-76Gds"),
    ],
)
def test_no_hq_is_supreme_or_commands_another_service(unit, hq):
    game, side = fight(unit, hq)
    assert game.refuse(side, f"attack 5017 with {unit} support {hq}").rule == "GSR 9.2"


@pytest.mark.rule("SR 18.1", "SR 30.4")
@pytest.mark.parametrize(
    ("unit", "hq", "answers"),
    [
        ("Depot-IRI/1", "HQ-MoM", True),
        ("Depot-IRI/1", "HQ-7Gds", False),
        ("HQ-77", "HQ-NE", True),
        ("HQ-NE", "HQ-77", False),
        ("HQ-11MEU", "HQ-MEF", True),
        ("HQ-82", "HQ-82", False),
    ],
)
def test_whom_depots_and_hqs_answer_to(unit, hq, answers):
    game = advanced(at=None)
    assert subordinate(game.game, game.components.counters[unit], game.components.counters[hq]) == answers


@pytest.mark.rule("SR 15.2.5")
def test_an_hqs_range_is_also_its_support():
    special = ("HQ-III", "HQ-XVIII", "MDTF1")
    hqs = [c for c in scenarios.load().counters.values() if c.kind == "hq" and c.id not in special]
    assert hqs
    assert [c.id for c in hqs if c.full.range != c.full.support] == []


@pytest.mark.rule("SR 18.2.1")
def test_an_hq_must_be_in_range_and_in_supply():
    order = "attack 5017 with 173 support HQ-82"
    assert fight("173", "HQ-82", at="5617")[0].refuse(ALLIED, order).rule == "SR 18.2.1"
    assert fight("173", "HQ-82", marks={"HQ-82": ["unsupplied"]})[0].refuse(ALLIED, order).rule == "SR 18.2.1"
    game, _ = fight("173", "HQ-82", at="5517")
    game.play(ALLIED, order)
    assert game.last(BattleFought).odds.attack == 3 + 5


@pytest.mark.rule("SR 18.2.1")
def test_support_is_added_after_halving():
    game, _ = fight("173", "HQ-82", marks={"173": ["unsupplied"]})
    game.play(ALLIED, "attack 5017 with 173 support HQ-82")
    assert game.last(BattleFought).odds.attack == 2 + 5


@pytest.mark.rule("SR 18.2.1")
def test_the_example_of_five_to_one_that_becomes_nine_to_five():
    place = dict.fromkeys(("127/Abn", "128/Abn", "130/Abn"), "5117") | {
        "HQ-PRC": "5217",
        "1/7": "5017",
        "HQ-11MEU": "4817",
    }
    game = advanced(place=place, strikes={"128/Abn": 1}, at="basic-combat", side=IRAN)
    game.play(IRAN, "attack 5017 with 127/Abn 128/Abn 130/Abn support HQ-PRC")
    game.play(ALLIED, "defend support HQ-11MEU")
    odds = game.last(BattleFought).odds
    assert (odds.attack, odds.defense, odds.ratio) == (9, 5, "1.5:1")


@pytest.mark.rule("SR 18.2.1")
def test_two_hqs_for_an_attack_and_one_for_a_defense():
    hqs = dict.fromkeys(("HQ-82", "HQ-25", "HQ-10"), "5217") | {"HQ-77": "4817", "HQ-NE": "4817"}
    game = advanced(place={"173": "5117", "1/77": "5017"} | hqs, at="basic-combat")
    assert game.refuse(ALLIED, "attack 5017 with 173 support HQ-82 HQ-25 HQ-10").rule == "SR 18.2.1"
    game.play(ALLIED, "attack 5017 with 173 support HQ-82 HQ-25")
    assert game.refuse(IRAN, "defend support HQ-77 HQ-NE").rule == "SR 18.2.1"
    game.play(IRAN, "defend support HQ-NE")
    odds = game.last(BattleFought).odds
    assert (odds.attack, odds.defense) == (3 + 5 + 5, game.components.counters["1/77"].full.defense + 3)


def two_fronts(gun, first="1/25", second="2/25", **setting):
    place = {first: "5117", second: "5116", gun: "5217", "14IS": "5118", "19Fajr": "5015"}
    game = advanced(place=place, at="basic-combat", **setting)
    game.play(ALLIED, f"attack 5118 with {first} support {gun}")
    return game.skip_until(lambda game: game.decisions[0].tag == "combat")


@pytest.mark.rule("SR 18.2.6")
def test_once_a_segment_and_twice_a_turn():
    game = two_fronts("HQ-25")
    assert "already supported" in str(game.refuse(ALLIED, "attack 5015 with 2/25 support HQ-25"))
    game.play(ALLIED, "done")
    game.run("basic-combat")
    game.play(ALLIED, "attack 5015 with 2/25 support HQ-25")
    assert uses_left(game, game.units["HQ-25"]) == 0


@pytest.mark.rule("SR 18.2.6")
def test_an_hq_with_no_use_left_gives_no_support():
    game, _ = fight("173", "HQ-82", marks={"HQ-82": ["used-2"]})
    assert game.refuse(ALLIED, "attack 5017 with 173 support HQ-82").rule == "SR 18.2.6"


@pytest.mark.rule("SR 18.6")
def test_artillery_shifts_two_combats_in_a_segment_for_its_two_uses():
    game = two_fronts("Arty/25", options=["ss4-4.25"])
    game.play(ALLIED, "attack 5015 with 2/25 support Arty/25")
    shifts = [[each for each in fought.odds.shifts if each.label == "Arty/25"] for fought in game.events(BattleFought)]
    assert [net(tuple(each)) for each in shifts] == [1, 1]
    assert uses_left(game, game.units["Arty/25"]) == 0


@pytest.mark.rule("SR 18.2.6")
def test_an_hq_under_a_clearing_marker_gives_support():
    game = advanced(place={"HQ-82": "2706", "1/82": "2706", "173": "2806", "14IS": "2906"}, at="basic-combat")
    game.play(ALLIED, "attack 2906 with 173 support HQ-82")
    assert game.last(BattleFought).odds.attack == 3 + 5


@pytest.mark.rule("SR 18.2.6")
def test_an_hq_aboard_gives_full_support_to_a_combat_ashore():
    game = advanced(place={"AMPH1": "2609", "HQ-MEF": "AMPH1", "1/7": "2509", "1/2": "2608"}, at="basic-combat")
    game.play(ALLIED, "attack 2608 with 1/7 support HQ-MEF")
    assert game.last(BattleFought).odds.attack == 1 + 5


def landing(place, **setting):
    """AMPH1 has sailed in from the Inshore Box with 1/7, which is about to assault 2608."""
    afloat = {"AMPH1": "gulf-inshore", "1/7": "AMPH1"}
    sea = {"gulf-sea": ALLIED, "gulf-inshore": ALLIED}
    steps = ["basic-movement", "basic-combat"]
    game = advanced(place=afloat | place, sea=sea, patrol_boats={"persian-gulf": 0}, at=steps, **setting)
    game.game.change("AMPH1", at="2609")
    return game


@pytest.mark.rule("SR 18.2.6")
def test_an_hq_aboard_gives_a_landing_half_rounded_down():
    game = landing({"HQ-MEF": "AMPH1", "1/2": "2608"})
    game.play(ALLIED, "assault 2608 with 1/7", "done", "attack 2608 with 1/7 support HQ-MEF")
    assert game.last(BattleFought).odds.attack == 1 + 2


@pytest.mark.rule("SR 18.2", "SR 18.6", "SR 19.5", "SR 19.7.2")
@pytest.mark.parametrize("id", ["HQ-82", "Arty/25"])
@pytest.mark.parametrize(
    ("marks", "left"),
    [
        (["used-2"], 2),
        (["used-2", "strike-1"], 1),
        (["strike-2"], 0),
        (["used-1", "unsupplied"], 1),
        (["unsupplied"], 2),
        (["used-2", "unsupplied", "strike-1"], 0),
        (["isolated"], 0),
    ],
)
def test_the_uses_that_reorganization_gives_back(id, marks, left):
    game = advanced(place={id: "5217"}, marks={id: marks}, at="recover-guns")
    game.game.unmark(id, "isolated")
    assert uses_left(game, game.units[id]) == left


@pytest.mark.rule("SR 18.2")
def test_uses_come_back_before_the_strike_markers_fall():
    steps = [row.step for row in advanced(at=None).scenario.sequence]
    assert steps.index("hex-control") < steps.index("recover-guns") < steps.index("lift-markers")


@pytest.mark.rule("SR 27.9.3.2")
def test_an_hq_that_is_restored_has_one_use_in_the_next_turn():
    game = advanced(place={"HQ-MoM": "2507"}, reduced=["HQ-MoM"], at="replacements", side=IRAN)
    game.play(IRAN, "restore HQ-MoM")
    assert uses_left(game, game.units["HQ-MoM"]) == 1


@pytest.mark.rule("SR 18.5")
def test_an_hq_is_eliminated_with_its_last_step():
    game = advanced(place={"HQ-MoM": "2507"}, at=None)
    steps = []
    for _ in range(2):
        game.act(lambda: harm(game.game, ALLIED, known(game.game, "HQ-MoM"), 3, "", ""))
        steps.append(game.units["HQ-MoM"].steps)
    assert steps == [1, 0]


@pytest.mark.rule("SR 30.4")
def test_a_meu_hq_has_one_step_and_one_use():
    game = two_fronts("HQ-11MEU", "1/7", "2/7")
    assert (game.units["HQ-11MEU"].steps, uses_left(game, game.units["HQ-11MEU"])) == (1, 0)


@pytest.mark.rule("GSR 3.4")
def test_a_meu_hq_stays_on_the_map_and_at_work_beside_the_mef_hq():
    place = {"HQ-MEF": "5217", "HQ-11MEU": "5217", "1/7": "5117", "14IS": "5017", "Depot-US/1": "5318"}
    game = advanced(place=place, at=["isolation", "recover", "lift-markers", "basic-combat"])
    game.play(ALLIED, "attack 5017 with 1/7 support HQ-11MEU")
    assert game.last(BattleFought).odds.attack == 1 + 4


@pytest.mark.rule("SR 30.4")
def test_a_meu_hq_merges_near_the_mef_hq_and_comes_back_with_a_landing():
    game = landing({"HQ-MEF": "5217", "HQ-11MEU": "5117", "HQ-13MEU": "2906", "2/7": "2409", "1/2": "2309"})
    assert game.refuse(ALLIED, "merge HQ-13MEU").rule == "SR 30.4"
    game.play(ALLIED, "merge HQ-11MEU")
    assert "HQ-11MEU" not in game.units
    game.play(ALLIED, "assault 2608 with 1/7", "done")
    game.skip_until(lambda game: game.decisions[0].tag == "combat")
    assert game.refuse(ALLIED, "detach at 2409").rule == "SR 30.4"
    game.play(ALLIED, "detach at 2608")
    assert game.where("HQ-11MEU") == "2608"


@pytest.mark.rule("SR 30.4", "SR 19.2.3")
def test_a_meu_hq_has_a_line_to_the_mef_hq_in_the_next_hex_whatever_the_ground():
    game = advanced(place={"HQ-MEF": "2404", "HQ-11MEU": "2403"})
    assert "2403" not in reach(game.game, ALLIED, "2404", 4)
    game.play(ALLIED, "merge HQ-11MEU")
    assert "HQ-11MEU" not in game.units
