import scenarios
from bot.messages import Bold
from bot.text import modifier_list, narrate
from bot.text.narration import HEADINGS
from bot.text.registry import SENTENCES
from engine.components.charts import CombatResult
from engine.core.dice import Modifier, Roll
from engine.core.events import Event, GameEnded, PhaseBegan, PhaseEnded
from engine.core.tagged import kinds
from engine.series.events import (
    BattleFought,
    Moved,
    Odds,
    Placed,
    Scored,
    SegmentBegan,
    StepLost,
    TurnBegan,
    WeatherSet,
)


def told(*events):
    return "".join(getattr(span, "text", span) for span in narrate(scenarios.load(), events))


def test_every_kind_of_event_has_a_sentence():
    registered = set(kinds(Event))
    assert registered - {*SENTENCES, *HEADINGS} == set()


def test_a_battle_shows_its_odds_modifiers_roll_and_losses():
    modifiers = (Modifier(-2, "air", "SR 6.2.1"), Modifier(-1, "remainder", "SR 9.2"), Modifier(1, "town", "SR 9.2"))
    odds = Odds(9, 4, "flat", "2:1", (), (Modifier(1, "efficiency", "SR 9.2"),), 10, modifiers)
    battle = BattleFought("allied", "2410", ("2310",), odds, Roll(41, 4, modifiers), CombatResult(1, 2, True))
    losses = StepLost("173", "2310", False), StepLost("44QBH", "2410", False), StepLost("44QBH", "2410", True)
    assert told(battle, *losses).splitlines() == [
        "Attack on Suza (2410): 9 against 4 in flat terrain, 2:1",
        "  Shift +1: efficiency (SR 9.2).",
        "  Modifier -2: air -2 (SR 6.2.1); remainder -1, town +1 (SR 9.2).",
        "  Roll #41: 4 - 2 = 2 -> 1/2R on column 10: attacker loses 1 step, defender loses 2 steps and retreats.",
        "  173 Abn reduced; 44 QBH eliminated.",
    ]


def test_empty_phases_and_segments_print_nothing():
    quiet = [TurnBegan(2), PhaseBegan("Basic movement and combat"), SegmentBegan("allied", "movement", "basic")]
    assert narrate(scenarios.load(), [*quiet, PhaseEnded("Basic movement and combat")]) == []


def test_only_the_heading_with_something_under_it_is_printed():
    events = [
        SegmentBegan("allied", "combat", "initiative"),
        SegmentBegan("non-allied", "movement", "elite"),
        Moved("non-allied", ("1/23",), ("2209", "2309", "2409"), "march"),
    ]
    assert narrate(scenarios.load(), events) == [
        Bold("Non-Allied elite reaction movement"),
        "\n1/23 Cdo moved from Laft (2209) to 2409 via 2309.",
    ]


def test_a_line_that_names_its_phase_needs_no_heading():
    roll = Roll(3, 5, (Modifier(1, "wet season", "GSR 4.0"),))
    assert told(TurnBegan(2), PhaseBegan("Weather"), WeatherSet("overcast", "wet", roll)).splitlines() == [
        "Turn 2",
        "Weather: overcast (wet season).",
        "  Modifier +1: wet season (GSR 4.0).",
        "  Roll #3: 5 + 1 = 6 -> overcast.",
    ]


def test_placements_in_one_place_share_a_line():
    events = [Placed("allied", (unit,), at) for unit, at in (("173", "uae"), ("1/7", "AMPH1"), ("1/82", "uae"))]
    assert told(*events) == "173 Abn and 1/82 Abn placed in UAE.\n1/7 placed aboard AMPH1."


def test_a_unit_that_is_placed_again_is_told_in_order():
    events = [Placed("allied", (unit,), at) for unit, at in (("173", "uae"), ("1/82", "oman"), ("1/82", "uae"))]
    assert told(*events).splitlines()[-1] == "1/82 Abn placed in UAE."


def test_points_under_one_rule_are_added_up():
    events = Scored("allied", 1, 4, "Laft", "SR 12.1"), Scored("allied", 2, 6, "Suza", "SR 12.1")
    assert told(*events) == "Allied +3 VPs, now 6: Laft, Suza (SR 12.1)."


def test_the_end_names_the_winner_or_a_draw():
    assert (
        told(GameEnded("allied", "Qeshm has fallen", "GSR 17.1.1")) == "Allied victory: Qeshm has fallen (GSR 17.1.1)."
    )
    assert told(GameEnded(None, "neither leads", "GSR 17.1.3")).startswith("A draw")


def test_each_rule_is_cited_once():
    modifiers = Modifier(1, "town", "SR 9.2"), Modifier(-2, "air", "SR 6.2.1"), Modifier(-1, "remainder", "SR 9.2")
    assert modifier_list(modifiers) == "town +1, remainder -1 (SR 9.2); air -2 (SR 6.2.1)"
