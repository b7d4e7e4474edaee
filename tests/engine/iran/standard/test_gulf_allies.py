"""Winning the Gulf Allies over, and fighting beside them."""

import pytest

from engine.iran.state import Diplomacy
from engine.series import events
from engine.series.events import BattleFought
from engine.series.ground.efficiency import efficiency
from engine.series.state import Coalition

RUSSIA, CHINA, COMMONWEALTH = "RU", "PRC", "UK"
# For airbases and for intervention: with neither Russia nor China in the war, then with one of them.
TABLE = {
    "oman": ((-2, 0), (0, 0)),
    "saudi-arabia": ((-3, 1), (-1, 3)),
    "qatar": ((-2, 2), (-2, 2)),
    "uae": ((0, 0), (3, 3)),
}


@pytest.fixture
def talks(position):
    def set_up(*nations):
        steps = ("gulf-allies", "arrivals")
        game = position("tactical-surprise", at=steps, turn=0, boxes=(), intervention=dict.fromkeys(nations, 2))
        game.set_track("victory-points", "non-allied", 0)
        return game

    return set_up


def both_modifiers(game, box):
    """Three points make a roll of 0 succeed in every column."""
    game.rolls(0, 0).play("allied", f"pressure {box} vp 3", f"pressure {box} vp 3")
    return tuple(test.roll.total + 3 for test in game.events(events.Tested))


@pytest.mark.rule("GSR 17.4.1")
@pytest.mark.parametrize("box", TABLE)
@pytest.mark.parametrize("options", [(), (RUSSIA,), (CHINA,)])
def test_the_tables(talks, box, options):
    assert both_modifiers(talks(*options), box) == TABLE[box][bool(options)]


@pytest.mark.rule("GSR 17.4.1", "GSR 16.13.1")
@pytest.mark.parametrize(("box", "modifiers"), [("oman", (-4, -2)), ("qatar", (-2, 2))])
def test_the_commonwealth_sways_oman(talks, box, modifiers):
    assert both_modifiers(talks(COMMONWEALTH), box) == modifiers


@pytest.mark.rule("GSR 17.4.1")
def test_the_saudi_example(talks):
    game = talks().rolls(9, 5)
    assert "6 victory points already make it certain" in str(game.refuse("allied", "pressure saudi vp 7"))
    game.play("allied", "pressure saudi vp 6")
    assert (game.get(Diplomacy).basing, game.track("victory-points", "non-allied")) == (("saudi-arabia",), 6)
    game.play("allied", "pressure saudi vp 5")
    assert (game.last(events.Tested).roll.total, game.get(Coalition).nations) == (1, ())
    assert (game.track("victory-points", "non-allied"), game.track("turn-points", "non-allied")) == (11, 0)
    assert game.refuse("allied", "pressure saudi vp 9").rule == "GSR 17.4.1"


@pytest.mark.rule("GSR 17.4.1")
def test_refusing_the_airbases_rules_out_intervention(talks):
    game = talks().rolls(1)
    game.play("allied", "pressure uae")
    assert game.refuse("allied", "pressure uae vp 9").rule == "GSR 17.4.1"


@pytest.mark.rule("GSR 17.4.1.1")
def test_airbase_rights_open_no_box_to_ground_units(talks):
    game = talks().rolls(0)
    game.play("allied", "pressure uae", "done")
    assert "can't be placed" in str(game.refuse("allied", "place CVN1 at uae"))
    game.play("allied", "auto")
    assert (game.where("173"), "1UAE" in game.units) == ("diego-garcia", False)
    game.run("basic-movement")
    assert game.refuse("allied", "airlift 173 to uae").rule == "GSR 6.2.1"


@pytest.mark.rule("GSR 17.4.1.2", "GSR 17.5.1", "GSR 17.5.2", "GSR 17.5.3")
@pytest.mark.parametrize(
    ("box", "army"),
    [
        ("saudi-arabia", [("airborne", "brigade")]),
        ("qatar", [("armor", "brigade"), *[("mechanized", "battalion")] * 4]),
        ("uae", [("infantry", "brigade")] * 2),
        ("oman", []),
    ],
)
def test_intervention_brings_the_box_and_the_army(talks, box, army):
    game = talks()
    both_modifiers(game, box)
    game.play("allied", "done", f"place 173 at {box}", "auto")
    hosts = [unit for unit in game.forces("allied") if unit.counter.nation != "US"]
    assert sorted((unit.counter.kind, unit.counter.size) for unit in hosts) == army
    assert {game.where("173"), *(unit.at for unit in hosts)} == {box}


@pytest.mark.rule("GSR 5.1")
@pytest.mark.parametrize(
    ("where", "printed", "less"),
    [
        ("2705", {"173": 7, "1SA": 5}, 1),
        ("siri", {"1UAE": 5, "1QA": 5}, 1),
        ("2705", {"25Cdo": 5, "11Gds": 6}, 1),
        ("2705", {"173": 7, "16UK": 7, "2RAR": 7, "2REP": 7}, 0),
        ("2705", {"25Cdo": 5, "2IS": 5, "1/2": 5}, 0),
        ("siri", {"173": 7, "25Cdo": 5}, 0),
        ("uae", {"173": 7, "1UAE": 5}, 0),
    ],
)
def test_a_mixed_stack_is_less_efficient(position, where, printed, less):
    game = position("persian-incursion", place=dict.fromkeys(printed, where), at=None)
    assert {id: efficiency(game.game, game.units[id]) + less for id in printed} == printed


@pytest.mark.rule("GSR 5.1")
def test_a_mixed_stack_costs_a_column(position):
    game = position("persian-incursion", place={"173": "2806", "1SA": "2806", "14IS": "2906"}, at="basic-combat")
    game.play("allied", "attack 2906 with 173")
    assert [shift.amount for shift in game.last(BattleFought).odds.shifts] == [6 - 4]


@pytest.mark.rule("GSR 7.1")
@pytest.mark.parametrize(
    ("first", "second", "modifier"),
    [("1/82", "1UAE", 3), ("1QA", "1UAE", 2), ("1/82", "2REP", 1), ("1/1AUS", "2REP", 1), ("1UAE", "2UAE", 0)],
)
def test_gulf_allies_attack_badly_with_others(position, first, second, modifier):
    """Besides the 1 for a second formation."""
    game = position("persian-incursion", place={first: "2806", second: "2905", "1/2": "2906"}, at="basic-combat")
    game.rolls(0).play("allied", f"attack 2906 with {first} {second}")
    found = game.last(BattleFought).roll.modifiers
    assert sum(each.amount for each in found if each.label != "remainder") == modifier
