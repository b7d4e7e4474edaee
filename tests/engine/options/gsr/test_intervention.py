"""What the intervening powers and the Marines' tanks bring into play."""

import pytest

from engine.core.state import ELIMINATED
from engine.options.gsr.russian_efficiency import EfficiencyRolled
from engine.series.events import BattleFought
from engine.series.ground.efficiency import efficiency

COMMONWEALTH, FRANCE, RUSSIA, CHINA = "gsr-16.13.1", "gsr-16.13.2", "gsr-16.13.3", "gsr-16.13.4"


@pytest.mark.rule("GSR 16.13", "GSR 16.13.1", "GSR 16.13.2", "GSR 16.13.3", "GSR 16.13.4")
@pytest.mark.parametrize(
    ("options", "allied", "iran"),
    [((), 0, 0), ([COMMONWEALTH], 8, 0), ([FRANCE], 2, 0), ([RUSSIA], 0, 12), ([COMMONWEALTH, FRANCE, CHINA], 10, 12)],
)
def test_more_air_points_every_turn(position, options, allied, iran):
    for turn, chart in ((1, (7, 4)), (7, (18, 0))):
        game = position("persian-incursion", at="air-points", options=options, turn=turn, rolls=[4, 4])
        points = game.track("air-points", "allied"), game.track("air-points", "non-allied")
        assert points == (chart[0] + allied, chart[1] + iran)


@pytest.mark.rule("GSR 16.13.3", "GSR 16.13.4")
@pytest.mark.parametrize(
    ("option", "units"), [(RUSSIA, ("11Gds", "56Gds", "83Gds")), (CHINA, ("127/Abn", "128/Abn", "130/Abn"))]
)
def test_two_airmobile_points_of_their_own(position, option, units):
    game = position("persian-incursion", options=[option], place=dict.fromkeys(units, "2706"), side="non-allied")
    game.play("non-allied", f"fly {units[0]} {units[1]} to 2608")
    assert game.refuse("non-allied", f"fly {units[2]} to 2608").rule == "SR 8.5.4.1"


@pytest.mark.rule("GSR 16.13.3", "GSR 16.13.4")
@pytest.mark.parametrize(("option", "unit"), [(RUSSIA, "11Gds"), (CHINA, "127/Abn")])
def test_they_set_up_anywhere_in_iran(opening, option, unit):
    game = opening("persian-incursion", [option])
    game.play("non-allied", "weather dry clear", f"place {unit} at 6218", f"place {unit} at siri")
    assert game.where(unit) == "siri"


@pytest.mark.rule("GSR 16.13.1")
def test_britain_and_australia_share_their_replacements(position):
    steps = ("allocations", "replacements")
    place = {"1/1AUS": "uae", "3/25": "uae"}
    game = position("persian-incursion", options=[COMMONWEALTH], turn=5, at=steps, place=place, reduced=place)
    game.play("allied", "restore 1/1AUS 3/25")
    assert not any(unit.reduced for unit in game.forces("allied"))


@pytest.mark.rule("GSR 8.7", "SR 11.0")
@pytest.mark.parametrize(
    ("option", "side", "unit", "at", "order"),
    [
        (RUSSIA, "non-allied", "11Gds", "2507", "restore 11Gds"),
        (CHINA, "non-allied", "127/Abn", "2507", "restore 127/Abn"),
        (FRANCE, "allied", "13Demi", ELIMINATED, "rebuild 13Demi at uae"),
    ],
)
def test_one_point_a_turn_is_saved_until_it_buys_something(position, option, side, unit, at, order):
    hurt = [] if at == ELIMINATED else [unit]
    steps = ("allocations", "allocations", "replacements")
    game = position("persian-incursion", options=[option], turn=5, at=steps, side=side, place={unit: at}, reduced=hurt)
    game.play(side, order)
    assert game.units[unit].in_play
    assert not game.units[unit].reduced


@pytest.mark.rule("GSR 16.13.3.1")
@pytest.mark.parametrize(
    ("options", "full"), [([RUSSIA], 6), (["gsr-16.13.3.1=reduced"], 5), (["gsr-16.13.3.1=rolled"], 6)]
)
def test_only_the_russians_front_side_is_lowered(position, options, full):
    place = {"11Gds": "2706", "56Gds": "2706", "1/23": "2705"}
    game = position("persian-incursion", options=options, place=place, reduced=["56Gds"], at=None)
    assert [efficiency(game.game, unit) for unit in game.pick(place)] == [full, 5, 6]


@pytest.mark.rule("GSR 16.13.3.1", "SS4 1.2")
@pytest.mark.parametrize(("die", "rating"), [(0, 1), (1, 1), (2, 1), (3, 2), (8, 4), (9, 5)])
@pytest.mark.parametrize(
    ("side", "order", "sign"), [("non-allied", "2906 with 11Gds", 1), ("allied", "2806 with 173", -1)]
)
def test_or_their_efficiency_is_half_a_roll_in_each_combat(position, die, rating, side, order, sign):
    place = {"11Gds": "2806", "173": "2906"}
    game = position("persian-incursion", options=["gsr-16.13.3.1=rolled"], place=place, at="basic-combat", side=side)
    game.rolls(die).play(side, f"attack {order}")
    assert [event.efficiency for event in game.events(EfficiencyRolled)] == [rating]
    assert [shift.amount for shift in game.last(BattleFought).odds.shifts] == [max(-3, min(4, sign * (rating - 7)))]


@pytest.mark.rule("GSR 16.14")
@pytest.mark.parametrize("scenario", ["qeshm", "any-old-port", "persian-incursion"])
def test_the_tank_battalion_sails_with_the_third_marines(position, scenario):
    assert "1ArmBn" not in position(scenario, at="arrivals", turn=2).units
    game = position(scenario, options=["gsr-16.14"], at="arrivals", turn=2)
    game.play("allied", "auto")
    assert game.where("1ArmBn") == game.where("1/3") == "AMPH2"
