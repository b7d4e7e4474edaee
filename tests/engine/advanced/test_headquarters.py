"""HQs: subordination, support and strikes."""

import pytest

import scenarios
from engine.advanced.strikes.events import StrikeRolled
from engine.series.events import BattleFought
from tests.positions import advanced

ALLIED, IRAN = "allied", "non-allied"


def fight(unit, hq, at="5217", **setting):
    """The unit stands in 5117, and its enemy in 5017."""
    components = scenarios.load()
    side = components.nations[components.counters[hq].nation].side
    enemy = "14IS" if side == ALLIED else "2REP"
    return advanced(place={unit: "5117", hq: at, enemy: "5017"}, at="basic-combat", side=side, **setting), side


@pytest.mark.rule("GSR 9.2", "GSR 7.3")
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


@pytest.mark.rule("GSR 9.1", "GSR 9.2")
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


def test_an_hq_must_be_in_range_and_in_supply():
    order = "attack 5017 with 173 support HQ-82"
    assert fight("173", "HQ-82", at="5617")[0].refuse(ALLIED, order).rule == "SR 18.2"
    assert fight("173", "HQ-82", marks={"HQ-82": ["unsupplied"]})[0].refuse(ALLIED, order).rule == "SR 19.0"
    game, _ = fight("173", "HQ-82", at="5517")
    game.play(ALLIED, order)
    assert game.last(BattleFought).odds.attack == 3 + 5


def test_an_hq_supports_a_defense():
    game = advanced(place={"173": "5117", "1/82": "5117", "14IS": "5017", "HQ-MoM": "4817"}, at="basic-combat")
    game.play(ALLIED, "attack 5017 with 173 1/82")
    game.play(IRAN, "defend support HQ-MoM")
    assert game.last(BattleFought).odds.defense == 2 + 3


def test_strikes_and_support_together_come_to_two_a_turn():
    game = advanced(place={"173": "5117", "HQ-82": "5217", "14IS": "5017"}, at=["air-strikes", "basic-combat"])
    game.rolls(7, 7).play(ALLIED, "bombard 14IS with HQ-82", "bombard 14IS with HQ-82")
    assert [strike.column for strike in game.events(StrikeRolled)] == ["F", "F"]
    assert game.refuse(ALLIED, "attack 5017 with 173 support HQ-82").rule == "SR 18.2"


@pytest.mark.rule("GSR 3.4")
def test_a_meu_hq_stays_on_the_map_and_at_work_beside_the_mef_hq():
    place = {"HQ-MEF": "5217", "HQ-11MEU": "5217", "1/7": "5117", "14IS": "5017", "Depot-US/1": "5318"}
    game = advanced(place=place, at=["isolation", "recover", "lift-markers", "basic-combat"])
    game.play(ALLIED, "attack 5017 with 1/7 support HQ-11MEU")
    assert game.last(BattleFought).odds.attack == 1 + 4
