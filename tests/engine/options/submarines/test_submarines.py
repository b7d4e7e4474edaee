"""Submarine markers in Iran's waters."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from random import Random

import pytest

from engine.advanced.damage.hits import harm, set_level
from engine.advanced.naval.events import ShipsSought
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.targets import known
from engine.core.dice import net
from engine.core.state import ARRIVING, ELIMINATED
from engine.forecasts import forecast, when_asked_for
from engine.notation import parse, write
from engine.options.submarines.orders import Torpedo
from engine.options.submarines.pool import (
    CUP,
    DUMMY,
    Boat,
    Marker,
    Submarines,
    SubmarinesPlaced,
    SurvivalChecked,
    markers,
    numbered,
)
from engine.players.advice import hints
from engine.players.doctrine import Doctrine, consult
from engine.players.doctrine.instructions import Instruction
from engine.series.events import SeaControlRolled, VoyageRolled
from engine.series.naval.mines import mines
from engine.series.sequence import Phase
from engine.umpire import correct
from tests.positions import LoadedDice, advanced, opening

US, IRAN = "allied", "non-allied"
ON, BOTH = ("ss1-1.0",), ("ss1-1.0", "ss1-2.0")
KILO, VIRGINIA = Boat("Kilo", 5), Boat("Virginia", 7, cruise=True)
OPEN = dict.fromkeys(("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore"), US)
NO_LEVELS = {("asw", US): 0, ("submarine-threat", IRAN): 0}


def kilo(at="oman-sea", number=1, boat=KILO, **state):
    return Marker(IRAN, number, "IRI", boat, at, **state)


def virginia(at="oman-sea", number=1, boat=VIRGINIA, **state):
    return Marker(US, number, "US", boat, at, **state)


def afloat(*subs, at=(), side=IRAN, options=ON, **setting):
    game = advanced(options=options, at=None, **{"tracks": NO_LEVELS, **setting})
    game.put(Submarines(subs))
    game.run(*([at] if isinstance(at, str) else at), side=side)
    return game


def by_rule(roll, rule):
    return net(tuple(each for each in roll.modifiers if each.rule == rule))


def asked(tag):
    return lambda game: game.decisions[0].tag == tag


def real(game, side):
    return [marker for marker in markers(game, side) if marker.at != CUP and not marker.dummy]


@pytest.mark.rule("SS1 1.1", "SS1 1.1.1", "SS1 1.1.2", "SS4 4.23")
def test_set_up():
    game = opening("tactical-surprise", ON).skip_until(asked("submarine-patrols"))
    order = []
    while game.decisions[0].tag == "submarine-patrols":
        (side,) = game.waiting
        drawn, *later = markers(game, side, ARRIVING)
        order.append(side)
        if later:
            assert game.refuse(side, f"dive sub {later[0].number} to gulf-sea").rule == "SS1 1.1.2"
        if side == US and not drawn.dummy and any(marker.at == "gulf-sea" for marker in real(game, US)):
            assert "one real US marker" in game.refuse(US, f"dive sub {drawn.number} to gulf-sea").reason
            game.play(US, f"dive sub {drawn.number} to oman-sea")
        else:
            game.play(side, f"dive submarine {drawn.number} in persian gulf")
    assert order == [US, IRAN] * 4
    assert sorted(marker.at for marker in real(game, US)) == ["gulf-sea", "oman-sea"]
    assert all(marker.boat is None for marker in markers(game.view(IRAN), US))
    assert len(real(game, IRAN)) == 2


@pytest.mark.rule("SS1 1.1.2")
def test_markers_that_are_left_are_spread_out():
    game = opening("tactical-surprise", ON).skip_until(asked("submarine-patrols"))
    game.play(US, "done")
    assert set(game.last(SubmarinesPlaced).places) == {"gulf-sea", "indian-ocean", "oman-sea"}
    assert len({marker.at for marker in real(game, US)}) == 2
    game.play(IRAN, "done")
    assert game.last(SubmarinesPlaced).places == ("gulf-sea", "gulf-sea", "oman-sea", "oman-sea")


@pytest.mark.rule("SS1 1.1.3")
@pytest.mark.parametrize(("initiative", "other"), [(US, IRAN), (IRAN, US)])
def test_the_sides_move_a_marker_each_and_the_one_without_the_initiative_begins(initiative, other):
    subs = (kilo(), kilo(number=2), virginia(), virginia(number=2))
    game = afloat(*subs, at="submarine-patrols", side="", initiative=initiative)
    for side, number in ((other, 1), (initiative, 1), (other, 2)):
        assert game.waiting == (side,)
        game.play(side, f"dive sub {number} to gulf-sea")
    assert [marker.at for marker in markers(game.view(initiative), other)] == ["gulf-sea"] * 2
    assert "has had its move" in game.refuse(initiative, "dive sub 1 to oman-sea").reason


@pytest.mark.parametrize(("options", "levels"), [((), (4, 1)), (ON, (0, 0)), (BOTH, (4, 1))])
def test_markers_replace_the_levels_unless_they_are_combined(options, levels):
    game = advanced(options=options, at=None)
    assert (game.track("submarine-threat", IRAN), game.track("asw", US)) == levels


@pytest.mark.rule("SS1 1.5", "SS1 1.5.1", "SS1 1.5.2", "SS1 1.5.3", "SS1 1.1.5")
@pytest.mark.parametrize(
    ("scenario", "start", "turn", "more"),
    [("strategic-surprise", 1, 5, 1), ("tactical-surprise", 2, 3, 1), ("extended-buildup", 3, 4, 2)],
)
def test_the_us_schedule(scenario, start, turn, more):
    game = advanced(scenario, options=ON, turn=0, at="submarine-patrols")
    game.play(US, "done")
    old = {marker.number for marker in real(game, US)}
    game.game.turn = turn
    game.run("allocations", "submarine-patrols")
    new = [marker.number for marker in real(game, US) if marker.number not in old]
    assert (len(old), len(new)) == (start, more)
    assert game.refuse(US, f"dive sub {new[0]} to oman-sea").rule == "SS1 1.1.5"
    game.play(US, "done")
    assert {numbered(game, US, number).at for number in new} == {"indian-ocean"}


@pytest.mark.rule("SS1 1.1.3", "SS1 1.4")
def test_a_marker_moves_one_box_and_a_dummy_to_any():
    subs = virginia("indian-ocean", revealed=True), virginia("indian-ocean", 2, DUMMY)
    game = afloat(*subs, at="submarine-patrols", side=US)
    assert game.refuse(US, "dive sub 1 to gulf-sea").rule == "SS1 1.1.3"
    game.play(US, "dive sub 1 to oman-sea")
    assert game.refuse(US, "dive sub 1 to gulf-sea").rule == "SS1 1.1.3"
    assert "You have 1 and 2" in game.refuse(US, "dive sub 7 to gulf-sea").advice
    game.play(US, "dive sub 2 to gulf-sea")
    assert markers(game) == [virginia(), virginia("gulf-sea", 2, DUMMY)]


@pytest.mark.rule("SS1 1.1.6")
@pytest.mark.parametrize("box", ["indian-ocean", "oman-inshore", "2410"])
def test_iran_keeps_to_the_gulfs(box):
    assert afloat(kilo(), at="submarine-patrols").refuse(IRAN, f"dive sub 1 to {box}").rule == "SS1 1.1.6"


@pytest.mark.rule("SS1 1.1.4")
def test_one_mine_a_turn_from_a_real_marker():
    game = afloat(kilo(), kilo("gulf-sea", 2, DUMMY), at="submarine-patrols", mines={"3919": (1,)})
    assert "no real marker" in game.refuse(IRAN, "minelay 2411").reason
    game.play(IRAN, "minelay 3919")
    assert mines(game, "3919") == (2,)
    assert "one mine a turn" in game.refuse(IRAN, "minelay 3918").reason


@pytest.mark.rule("SS1 1.1.4", "GSR 5.5.5.1")
@pytest.mark.parametrize(("order", "after"), [("minelay strait", (1, 1)), ("minelay strait thicken", (2,))])
@pytest.mark.parametrize("box", ["oman-sea", "gulf-sea"])
def test_a_marker_in_either_gulf_mines_the_strait(box, order, after):
    game = afloat(kilo(box), at="submarine-patrols", mines={"strait": (1,)})
    game.play(IRAN, order)
    assert mines(game, "strait") == after


@pytest.mark.rule("SS1 1.2.1", "SS1 1.3")
@pytest.mark.parametrize(("order", "modifier", "checks"), [("reveal sub 1", -2, 1), ("done", 0, 0)])
def test_a_revealed_marker_sways_both_of_its_gulfs_control_rolls(order, modifier, checks):
    sea = {"oman-sea": IRAN, "oman-inshore": "contested", "gulf-inshore": "contested"}
    game = afloat(kilo(), at=("submarine-reveals", "sea-control"), sea=sea)
    game.rolls(0, 0, 0, 0, 0).play(IRAN, order)
    swayed = {event.box: by_rule(event.roll, "SS1 1.2.1") for event in game.events(SeaControlRolled)}
    assert (swayed["oman-sea"], swayed["oman-inshore"], swayed["gulf-inshore"]) == (modifier, modifier, 0)
    assert [event.roll.modifiers for event in game.events(SurvivalChecked)] == [()] * checks
    assert markers(game.view(US))[0].boat == (KILO if checks else None)


@pytest.mark.rule("SS1 1.2.1")
def test_one_marker_a_roll():
    game = afloat(kilo(), kilo(number=2), kilo("gulf-sea", 3), at="submarine-reveals")
    game.play(IRAN, "reveal 1")
    assert "one marker" in game.refuse(IRAN, "reveal 2").reason


def sailing(*subs, **setting):
    game = afloat(*subs, place={"AMPH1": "indian-ocean"}, sea=OPEN, at="basic-movement", side=US, **setting)
    game.rolls(0, 0, 0).play(US, "sail AMPH1 to oman-sea")
    return game


@pytest.mark.rule("SS1 1.2.1", "SS1 1.3.1")
def test_a_marker_makes_a_voyage_contested_and_counts_only_if_it_is_revealed():
    assert sailing(kilo("gulf-sea")).events(VoyageRolled) == []
    hidden, shown = sailing(kilo()), sailing(kilo(revealed=True))
    hidden.play(IRAN, "done")
    shown.play(IRAN, "reveal sub 1")
    assert [by_rule(game.last(VoyageRolled).roll, "SS1 1.2.1") for game in (hidden, shown)] == [0, 2]
    assert net(shown.last(SurvivalChecked).roll.modifiers) == 1


@pytest.mark.rule("SS1 1.2.1", "SS1 1.3", "SS1 1.3.1")
@pytest.mark.parametrize(("second", "modifier"), [(1, 1), (2, 0)])
def test_each_roll_of_a_voyage_takes_a_marker_and_a_check_of_its_own(second, modifier):
    setting = {"place": {"AMPH1": "indian-ocean"}, "sea": OPEN, "at": "basic-movement", "side": US}
    game = afloat(kilo(), kilo(number=2), **setting)
    game.rolls(0, 0, 0, 0).play(US, "sail AMPH1 to oman-inshore")
    game.play(IRAN, "reveal sub 1")
    assert (len(game.events(VoyageRolled)), len(game.events(SurvivalChecked))) == (1, 1)
    game.play(IRAN, f"reveal sub {second}")
    assert [by_rule(event.roll, "SS1 1.2.1") for event in game.events(VoyageRolled)] == [2, 2]
    assert [net(event.roll.modifiers) for event in game.events(SurvivalChecked)] == [0, modifier]
    assert game.where("AMPH1") == "oman-inshore"


@pytest.mark.rule("SS1 1.2.1")
def test_the_moving_side_reveals_first():
    game = sailing(kilo(), virginia())
    game.play(US, "reveal sub 1")
    game.play(IRAN, "done")
    assert by_rule(game.last(VoyageRolled).roll, "SS1 1.2.1") == -2


@pytest.mark.rule("SS1 1.4")
def test_a_dummy_sways_a_voyage_only_by_the_option_and_is_then_gone():
    assert sailing(kilo(boat=DUMMY)).refuse(IRAN, "reveal sub 1").rule == "SS1 1.4"
    game = sailing(kilo(boat=DUMMY), options=("ss1-1.4",))
    game.play(IRAN, "reveal sub 1")
    assert by_rule(game.last(VoyageRolled).roll, "SS1 1.2.1") == 2
    assert (markers(game)[0].at, game.events(SurvivalChecked)) == (ELIMINATED, [])


def lurking(*subs, ships=("AMPH1",), box="oman-inshore", **setting):
    return afloat(*subs, place=dict.fromkeys(ships, box), detected=ships, at="submarine-attacks", **setting)


@pytest.mark.rule("SS1 1.2.2", "SS1 1.3")
def test_a_torpedo_strikes_at_half_the_survivability_once():
    game = lurking(kilo(), kilo("gulf-sea", 2), kilo(number=3, revealed=True))
    assert "not in the waters" in game.refuse(IRAN, "torpedo AMPH1 sub 2").reason
    assert "revealed" in game.refuse(IRAN, "torpedo AMPH1 with sub 3").reason
    game.rolls(9, 4).play(IRAN, "torpedo AMPH1")
    assert game.last(StrikeRolled).column == game.charts.columns["strike-columns"]["naval 2"]["ship"]
    assert game.last(SurvivalChecked).level == 0
    assert numbered(game, IRAN, 1).back.boat is None
    assert "one attack" in game.refuse(IRAN, "torpedo AMPH1 sub 1").reason


@pytest.mark.rule("SS1 1.2.2")
def test_a_marker_has_a_torpedo_for_each_round_of_surface_combat():
    game = afloat(kilo(), place={"CVN1": "oman-sea"}, detected=["CVN1"])
    for _ in range(2):
        game.run("surface-combat")
        game.rolls(9, 0).play(IRAN, "torpedo CVN1")
        game.skip_until(lambda game: not game.waiting)
    assert len(game.events(StrikeRolled)) == 2


@pytest.mark.rule("SS1 1.2.2")
def test_only_public_facts_skip_the_question():
    assert lurking(kilo(boat=DUMMY)).waiting == (IRAN,)
    assert lurking(kilo("gulf-sea")).waiting == ()
    assert afloat(kilo(), place={"AMPH1": "oman-sea"}, at="submarine-attacks").waiting == ()


@pytest.mark.rule("SS1 1.2.3", "SS1 1.3")
def test_a_cruise_missile_a_phase_for_no_point():
    subs = virginia(), virginia(number=2, boat=Boat("Seawolf", 8)), virginia("indian-ocean", 3)
    game = afloat(*subs, at="missile-strikes", side=US, tracks={("cruise-missiles", "US"): 2})
    assert "no cruise missiles" in game.refuse(US, "subcruise on iran-sams sub 2").reason
    assert game.refuse(US, "subcruise on iran-sams sub 3").rule == "GSR 14.1.1"
    game.rolls(0, 9, 9, 9).strike(US, "subcruise on iran-sams")
    assert game.last(StrikeRolled).target == "iran-sams"
    assert (game.track("cruise-missiles", "US"), len(game.events(SurvivalChecked))) == (2, 1)
    game.run("missile-strikes", side=US)
    assert game.refuse(US, "subcruise on iran-sams sub 1").rule == "SS1 1.2.3"


@pytest.mark.rule("SS1 1.2.4")
@pytest.mark.parametrize("boat", [KILO, DUMMY])
def test_a_picket_helps_detection_unseen_and_does_nothing_else(boat):
    steps = ("submarine-pickets", "naval-detection", "submarine-patrols")
    game = afloat(kilo(boat=boat), place={"SAG1": "oman-inshore"}, at=steps, turn=2)
    game.play(IRAN, "picket sub 1")
    assert by_rule(game.last(ShipsSought).roll, "SS1 1.2.4") == -1
    assert (markers(game.view(US))[0].boat, game.events(SurvivalChecked)) == (None, [])
    assert game.refuse(IRAN, "minelay 3918").rule == "SS1 1.1.4"


@pytest.mark.rule("SS1 1.2.4", "GSR 17.7")
def test_a_picket_helps_the_detection_before_the_game_and_is_free_in_the_first_turn():
    game = afloat(kilo(), place={"SAG1": "oman-sea"}, turn=0)
    game.act(lambda: game.push(Phase("Pre-game movement")))
    events = game.play(IRAN, "picket sub 1")
    assert [by_rule(event.roll, "SS1 1.2.4") for event in events if isinstance(event, ShipsSought)] == [-1]
    assert not markers(game)[0].picket


@pytest.mark.rule("SS1 1.2.4", "SR 17.1.2")
def test_a_picket_can_be_set_as_a_ship_sails_in():
    game = sailing(kilo())
    game.play(IRAN, "picket sub 1")
    game.skip_until(lambda table: not table.waiting)
    assert by_rule(game.last(ShipsSought).roll, "SS1 1.2.4") == -1


@pytest.mark.rule("SS1 1.3.1")
def test_every_modifier_of_the_survival_check():
    """A SAG 1, a CVN 2 and a marker 2. An AMPH is nothing, and so is air supremacy in this theater."""
    air = {"air_holder": US, "air_level": "supremacy"}
    game = lurking(kilo("gulf-sea"), virginia("gulf-sea"), ships=("AMPH1", "SAG1", "CVN1"), box="gulf-inshore", **air)
    assert forecast(game.view(IRAN), Torpedo("AMPH1"))[-1].chances["destroyed"] == Fraction(5, 10)
    game.rolls(9, 0).play(IRAN, "torpedo AMPH1")
    assert [each.amount for each in game.last(SurvivalChecked).roll.modifiers] == [1, 2, 2]


@pytest.mark.rule("SS1 1.3.2", "SS4 4.23", "SS1 2.1")
@pytest.mark.parametrize(
    ("die", "had", "strikes", "points"), [(3, 0, 0, 0), (4, 0, 1, 0), (8, 0, 2, 0), (9, 0, 0, 3), (4, 2, 0, 3)]
)
def test_what_a_check_does_to_iran(die, had, strikes, points):
    game = lurking(kilo(strikes=had), ships=("SAG1",), options=BOTH, tracks={("submarine-threat", IRAN): 4})
    game.rolls(9, die).play(IRAN, "torpedo SAG1")
    (marker,) = markers(game)
    assert (marker.strikes, marker.at == ELIMINATED, marker.due) == (strikes, bool(points), 0)
    assert (game.track("victory-points", US), game.track("submarine-threat", IRAN)) == (points, 4 - bool(points))


def hunted(die, **setting):
    sea = OPEN | {"oman-inshore": "contested"}
    game = afloat(
        virginia(boat=Boat("Sturgeon", 4)), at=("submarine-reveals", "sea-control"), side=US, sea=sea, **setting
    )
    game.rolls(0, die).play(US, "reveal sub 1")
    return game


@pytest.mark.rule("SS1 1.3.2", "SS1 1.3.2.1")
@pytest.mark.parametrize(("order", "at", "left"), [("homeport", "diego-garcia", [1, 0]), ("done", "oman-sea", [2, 2])])
def test_a_damaged_us_marker_is_mended_only_in_port(order, at, left):
    game = hunted(5)
    game.play(US, order)
    assert [(game.run("recover"), markers(game)[0].strikes)[1] for _ in left] == left
    assert markers(game)[0].at == at


@pytest.mark.rule("SS1 1.3.2", "SS1 2.1")
def test_a_sunken_us_marker_returns_in_three_turns_and_the_asw_level_with_it():
    game = hunted(8, options=BOTH, tracks={("asw", US): 1, ("submarine-markers", US): 0})
    seen = []
    for game.game.turn in (3, 4):
        game.run("submarine-patrols")
        game.skip_until(lambda game: not game.waiting)
        seen.append((markers(game)[0].at, game.track("asw", US)))
    assert seen == [(ELIMINATED, 0), ("indian-ocean", 1)]


@pytest.mark.rule("SS1 2.1")
def test_the_threat_recovers_from_nothing_with_a_ship_and_a_repaired_port():
    table = afloat(options=BOTH, turn=2)
    game = table.game
    game.act(lambda: harm(game, US, known(game, "3918-port"), 3, "a strike", "SS1 2.1"))
    seen = []
    for level in (2, 0):
        game.act(partial(set_level, game, "3918-port", level, "repair"))
        seen.append(table.track("submarine-threat", IRAN))
    table.run("allocations")
    game.add("SAG-PRC", "oman-sea")
    table.run("adjust-levels", "adjust-levels")
    assert [*seen, table.track("submarine-threat", IRAN)] == [0, 1, 2]


@pytest.mark.rule("SS1 1.0")
def test_markers_alone_leave_the_levels_out_of_the_game():
    game = afloat(at="allocations", turn=2)
    game.add("CVN1", "indian-ocean")
    game.run("adjust-levels")
    assert game.track("asw", US) == 0


@pytest.mark.rule("SS1 2.3")
@pytest.mark.parametrize(("asw", "against_the_allies"), [(1, 3), (6, -2)])
@pytest.mark.parametrize(("side", "ship", "sign"), [(US, "AMPH1", 1), (IRAN, "SAG-PRC", -1)])
def test_the_difference_of_the_levels_counts_once_in_either_sides_voyage(asw, against_the_allies, side, ship, sign):
    tracks = {("asw", US): asw, ("submarine-threat", IRAN): 4}
    setting = {"place": {ship: "oman-sea"}, "mines": {"strait": (1,)}, "tracks": tracks}
    game = afloat(options=BOTH, at="basic-movement", side=side, **setting)
    game.play(side, f"sail {ship} to gulf-sea")
    counted = (by_rule(game.last(VoyageRolled).roll, rule) for rule in ("SS1 2.3", "SR 7.4.1", "SR 7.4.2"))
    assert sum(counted) == sign * against_the_allies


@pytest.mark.rule("SS1 2.4")
@pytest.mark.parametrize(("die", "strikes"), [(4, 0), (5, 1)])
def test_every_marker_is_hunted_and_the_enemy_hears_only_of_those_found(monkeypatch, die, strikes):
    game = afloat(kilo(), kilo(number=2, boat=DUMMY), options=BOTH)
    monkeypatch.setattr(LoadedDice, "draw", lambda *_: die)
    game.run("hunt-markers")
    assert [marker.strikes for marker in markers(game)] == [strikes, 0]
    assert sum(notice.seen_by(US) for notice in game.notices) == strikes


def test_odds_can_be_had_out_of_turn():
    game = afloat(kilo(), place={"SAG1": "oman-sea"}, detected=["SAG1"], at="basic-movement", side=US)
    view = when_asked_for(game.view(IRAN), Torpedo)
    chances = forecast(view, parse(view, "torpedo SAG1"))[-1].chances
    assert {result: 10 * chance for result, chance in chances.items()} == {
        "evades": 4, "Strike 1": 1, "Strike 2": 4, "destroyed": 1,
    }  # fmt: skip


def test_doctrine_torpedoes_unless_it_is_told_not_to_or_the_risk_is_too_great():
    def ruling(game, *told):
        return write(consult(game.view(IRAN), Doctrine(instructions=told), Random(0)).order)

    assert ruling(lurking(kilo())) == "torpedo AMPH1 sub 1"
    assert ruling(lurking(kilo()), Instruction("sortie", word="submarines")) == "done"
    assert ruling(lurking(kilo(strikes=2), ships=("CVN1",))) == "done"


def test_a_hint_fires_a_free_missile_first():
    game = afloat(virginia(), at="missile-strikes", side=US)
    order = hints(game.view(US), Random(0))[0]
    assert (order.tag, forecast(game.view(US), order)[-1].chances["evades"]) == ("subcruise", Fraction(7, 10))


def test_the_umpire_corrects_a_marker_by_its_owners_number():
    game = afloat(kilo("gulf-sea"), kilo(number=2, boat=DUMMY))
    correct(game.game, "sub iran 1 to oman-sea then sub iran 1 strike 2 then sub iran 2 revealed")
    assert markers(game) == [kilo(strikes=2), replace(kilo(number=2, boat=DUMMY), revealed=True)]
