"""The three rounds: who fires when, the chart and its modifiers, two against one, and breaking off."""

import pytest

import scenarios
from engine.advanced.air.combat import column_for
from engine.advanced.air.orders import Aiming, BreakingOff
from engine.core.errors import Refusal
from engine.forecasts.forecast import forecast
from engine.notation import parse
from engine.umpire import correct
from tests.engine.advanced.air.dogfights import IRAN, MISSES, aloft, duel, engaged, fight_on, fired, shots
from tests.engine.players.delegation import doctrine_order
from tests.positions import advanced

# The card's rows from -2 to 10, and its columns from +4 to -4.
CARD = """
X X X X X X DA DA A
X X X X X DA DA A ?
X X X X DA DA A ? -
X X X DA DA A ? ? -
X X DA DA A A ? - -
X DA DA A A ? - - -
DA DA A A ? ? - - -
DA A A ? ? - - - -
A A ? ? - - - - -
A ? ? - - - - - -
? ? - - - - - - -
? - - - - - - - -
- - - - - - - - -
"""


@pytest.mark.rule("SR 22.6.5")
@pytest.mark.parametrize(("chart", "either"), [("ranged-combat", "Ad"), ("dogfight", "D")])
def test_the_chart_is_the_cards(chart, either):
    charts = scenarios.load().charts
    for roll, row in enumerate(CARD.strip().splitlines(), -2):
        printed = [{"?": either, "-": ""}.get(cell, cell) for cell in row.split()]
        assert [charts.result(chart, column_for(difference), roll) for difference in range(4, -5, -1)] == printed


@pytest.mark.rule("SR 22.6.3", "SR 15.2.3", "SR 15.2.8", "SR 15.2.8.1", "SR 15.2.4")
def test_a_fight_runs_long_range_stand_off_and_dogfight():
    game = duel("F-15C/1", "MiG-29/1", *MISSES)
    assert shots(game) == [
        ("F-15C/1", "long range", "up 1", 0, ""),
        ("MiG-29/1", "stand-off", "down 1", 1, ""),
        ("F-15C/1", "stand-off", "up 1", 0, ""),
        ("F-15C/1", "dogfight", "up 1", -1, ""),
        ("MiG-29/1", "dogfight", "down 1", 0, ""),
    ]
    assert game.plane("F-15C/1").box == game.plane("MiG-29/1").box == "superiority"


@pytest.mark.rule("SR 22.6.5", "SR 22.6.6")
def test_those_without_missiles_begin_with_the_dogfight_and_cannot_break_off():
    game = engaged("F-15E/1", "F-5/1", *MISSES)
    assert ([round for _, round, *_ in shots(game)], game.decisions) == (["dogfight", "dogfight"], ())


@pytest.mark.rule("SR 15.2.7")
def test_stealth_is_not_fired_on_before_the_dogfight():
    game = duel("F-22/1", "F-14/1", *MISSES)
    assert [round for firer, round, *_ in shots(game) if firer == "F-14/1"] == ["dogfight"]


@pytest.mark.rule("SR 22.6.5", "SR 27.6", "SR 22.4", "SR 12.1")
@pytest.mark.parametrize(
    ("roll", "box", "reduced", "points"),
    [(0, "eliminated", False, 1), (2, "aborted", True, 0), (4, "aborted", False, 0)],
)
def test_destroyed_damaged_and_aborted(roll, box, reduced, points):
    game = duel("F-15C/1", "MiG-29/1", roll)
    assert (game.plane("MiG-29/1").box, game.plane("MiG-29/1").reduced) == (box, reduced)
    assert (len(shots(game)), game.track("turn-points", "allied")) == (1, points)


@pytest.mark.rule("SR 27.6")
@pytest.mark.parametrize(("enemy", "reduced", "roll"), [("J-10/1", [], 2), ("MiG-29/1", ["MiG-29/1"], 3)])
def test_a_step_is_the_end_of_a_reduced_or_one_step_air_unit(enemy, reduced, roll):
    game = duel("F-15C/1", enemy, roll, reduced=reduced)
    assert (shots(game)[0][-1], game.plane(enemy).box) == ("DA", "eliminated")


@pytest.mark.rule("SR 22.6.3")
def test_missiles_are_fired_together_whatever_the_ratings():
    game = duel("F-16/1", "MiG-29/1", 0, 0, reduced=["F-16/1"])
    # 4 against 2 with older missiles is 1 on +2; 2 against 4 is 0 on -2.
    assert [result for *_, result in shots(game)] == ["X", "A"]
    assert (game.plane("MiG-29/1").box, game.plane("F-16/1").box) == ("aborted", "eliminated")


@pytest.mark.rule("SR 22.6.3")
def test_an_advantage_at_long_range_fires_first_at_stand_off():
    game = duel("F-15C/1", "MiG-29/1", 5, 3)
    assert [(firer, result) for firer, *_, result in shots(game)] == [("F-15C/1", "Ad"), ("F-15C/1", "A")]


@pytest.mark.rule("SR 22.6.3")
def test_in_a_dogfight_the_higher_rating_fires_first_and_its_hit_counts_at_once():
    game = duel("F-15E/1", "F-5/1", 8, 9)
    # The F-15E is 4 with -2 for its pilots. The F-5 answers on its reduced side, 1 against 4.
    assert shots(game) == [("F-15E/1", "dogfight", "up 2", -2, "D"), ("F-5/1", "dogfight", "down 3", 1, "")]


@pytest.mark.rule("SR 22.6.3")
def test_equal_ratings_fire_together_in_a_dogfight():
    game = duel("F-16/5", "MiG-29/1", 9, 9, 0, 0)
    assert [result for _, round, *_, result in shots(game) if round == "dogfight"] == ["DA", "DA"]


@pytest.mark.rule("SR 22.6.3")
def test_an_advantage_at_stand_off_beats_a_higher_rating():
    game = duel("F-16/1", "F-4/1", 2, 9, *MISSES)
    assert shots(game)[0] == ("F-4/1", "stand-off", "down 1", 1, "Ad")
    assert fired(game, "dogfight") == [("F-4/1", "F-16/1"), ("F-16/1", "F-4/1")]


@pytest.mark.rule("SR 22.6.3")
def test_an_advantage_lasts_for_one_round():
    game = duel("F-15C/1", "F-14/1", 2, 9, *MISSES)
    assert shots(game)[0] == ("F-14/1", "long range", "down 1", 1, "Ad")
    assert fired(game, "dogfight")[0] == ("F-15C/1", "F-14/1")


@pytest.mark.rule("SR 22.6.5")
def test_two_advantages_cancel():
    game = duel("F-16/1", "F-4/1", 2, 5, *MISSES)
    assert [result for *_, result in shots(game)[:2]] == ["Ad", "Ad"]
    assert fired(game, "dogfight")[0] == ("F-16/1", "F-4/1")


@pytest.mark.rule("SR 22.6.5")
@pytest.mark.parametrize(
    ("firer", "enemy", "amounts"),
    [
        ("F-14/2", "F-16/5", [1, 1, 0]),
        ("MiG-31/1", "F-16/5", [0, 0, 0]),
        ("J-11/1", "F-16/5", [0, 0]),
        ("Typhoon-SA/1", "F-4/1", [1, 0]),
        ("F-35A-AU/1", "F-4/1", [0, 0, -1]),
        ("Rafale-FR/1", "F-4/1", [0, -2]),
    ],
)
def test_missiles_are_worse_but_for_nato_australia_russia_and_china(firer, enemy, amounts):
    game = duel(firer, enemy, *MISSES)
    assert [amount for id, _, _, amount, _ in shots(game) if id == firer] == amounts


@pytest.mark.rule("SR 22.6.5", "SR 15.2.4")
@pytest.mark.parametrize(
    ("setting", "amounts"),
    [
        ({}, [0, 0, -1]),
        ({"weather": "overcast"}, [0, 0, 0]),
        ({"weather": "storm"}, [3, 3, 2]),
        ({"reduced": ["F-15C/1"]}, [0, 0, 0]),
    ],
)
def test_weather_and_pilot_skill(setting, amounts):
    game = duel("F-15C/1", "F-4/1", *MISSES, **setting)
    assert [amount for firer, _, _, amount, _ in shots(game) if firer == "F-15C/1"] == amounts


@pytest.mark.rule("SR 22.2.1.3")
def test_a_fighter_reduced_to_nothing_fires_in_that_round_and_then_goes_home():
    game = duel("F-15E/4", "Su-22/1", 7, 9)
    assert [(firer, result) for firer, *_, result in shots(game)] == [("F-15E/4", "D"), ("Su-22/1", "")]
    assert game.plane("Su-22/1").box == "flown"


def two_on_one(first, second, single, *rolls):
    game = advanced(air=aloft(first, second, single), at="air-combat", rolls=rolls)
    game.play(IRAN, f"pair {single} with {first}")
    game.play("allied", f"pair {second} with {single}")
    return game


@pytest.mark.rule("SR 22.6.4", "SR 22.6.4.1")
def test_the_single_unit_chooses_one_target_in_each_round():
    game = two_on_one("F-16/1", "F-16/2", "F-4/1", *MISSES)
    assert game.decisions == (Aiming(IRAN),)
    game.play(IRAN, "aim F-4/1 at F-16/2")
    fight_on(game).play(IRAN, "aim F-4/1 at F-16/1")
    assert [shot for round in ("stand-off", "dogfight") for shot in fired(game, round) if shot[0] == "F-4/1"] == [
        ("F-4/1", "F-16/2"),
        ("F-4/1", "F-16/1"),
    ]


@pytest.mark.rule("SR 22.6.4.1")
def test_the_pairs_missiles_are_fired_together_and_add_up():
    game = two_on_one("F-16/1", "F-16/2", "F-4/1", 9, 2, 2)
    game.play(IRAN, "auto")
    assert [(column, result) for _, _, column, _, result in shots(game)[1:]] == [("up 1", "DA"), ("up 1", "DA")]
    assert game.plane("F-4/1").box == "eliminated"


@pytest.mark.rule("SR 22.6.4.1")
def test_in_a_dogfight_the_pair_fires_by_its_ratings():
    game = two_on_one("F-15E/4", "A-10/5", "F-5/1", 6, 9, 9)
    game.play(IRAN, "aim F-5/1 at A-10/5")
    # The F-5 is reduced to 1 before the A-10 fires, so that the two then fire together.
    assert [(firer, column) for firer, _, column, *_ in shots(game)] == [
        ("F-15E/4", "up 2"),
        ("F-5/1", "even"),
        ("A-10/5", "even"),
    ]


@pytest.mark.rule("SR 22.6.4.1")
def test_an_advantage_is_over_one_of_the_pair():
    game = two_on_one("F-16/1", "F-16/2", "F-4/1", 2, *MISSES)
    game.play(IRAN, "aim F-4/1 at F-16/1")
    fight_on(game).play(IRAN, "auto")
    assert [firer for firer, _ in fired(game, "dogfight")] == ["F-16/2", "F-4/1", "F-16/1"]


@pytest.mark.rule("SR 22.6.6")
@pytest.mark.parametrize(
    ("tracks", "initiative", "order"),
    [
        ({}, "allied", ["allied", IRAN]),
        ({("awacs", IRAN): 0, ("awacs", "allied"): 1}, IRAN, [IRAN, "allied"]),
        ({("awacs", IRAN): 0}, "allied", [IRAN, "allied"]),
    ],
)
def test_the_side_without_awacs_says_first_whether_it_breaks_off(tracks, initiative, order):
    game = engaged("F-15C/1", "F-4/1", *MISSES, tracks=tracks, initiative=initiative)
    for side in order * 2:
        assert game.decisions == (BreakingOff(side),)
        game.play(side, "done")
    assert game.decisions == ()


@pytest.mark.rule("SR 22.6.6")
def test_one_that_breaks_off_is_aborted_and_its_opponent_stays():
    game = engaged("F-15C/1", "F-4/1", *MISSES)
    assert game.refuse("allied", "disengage F-4/1").rule == "SR 22.6.6"
    assert game.refuse("allied", "disengage mission").rule == "SR 22.6.6"
    game.play("allied", "done")
    game.play(IRAN, "disengage F-4/1")
    assert (game.plane("F-4/1").box, game.plane("F-15C/1").box) == ("aborted", "superiority")
    assert (len(shots(game)), game.decisions) == (1, ())


def test_the_odds_of_an_engagement_follow_the_order_of_fire():
    game = advanced(air=aloft("F-15E/4", "F-15E/3", "F-7/1", "F-5/1"), at="air-combat")
    view = game.view(IRAN)
    *_, eagle, tiger = forecast(view, parse(view, "pair F-5/1 with F-15E/4"))
    # On +2 the F-15E destroys on 0 and 1, and ends the fight on 0 to 5. It is hit only if it rolls 6 or more.
    assert float(tiger.chances["destroyed"]) == 0.2
    # The F-5 then needs 2 or less on -2, or on 6 and 7, being reduced and +1 for its pilot, a 0 on -3.
    assert float(eagle.chances["unharmed"]) == pytest.approx(1 - 0.2 * 0.3 - 0.2 * 0.1)


@pytest.mark.parametrize(
    ("standing", "allied", "order"),
    [
        ("", "F-22/1", "disengage F-4/1"),
        ("", "F-15C/1", "done"),
        ("break off when outrated by 2", "F-15C/1", "disengage F-4/1"),
        ("never break off", "F-22/1", "done"),
    ],
)
def test_doctrine_breaks_off_when_it_is_well_outrated(standing, allied, order):
    game = engaged(allied, "F-4/1", *MISSES)
    game.play("allied", "done")
    assert doctrine_order(game, IRAN, standing) == order


def test_the_umpire_sets_a_pilot_but_leaves_a_fight_whole():
    game = engaged("F-15C/1", "F-4/1", *MISSES)
    with pytest.raises(Refusal, match="in the middle"):
        correct(game.game, "remove F-4/1")
    correct(game.game, "pilot F-4/1 -2")
    assert shots(fight_on(game))[-1] == ("F-4/1", "dogfight", "down 2", -2, "")
