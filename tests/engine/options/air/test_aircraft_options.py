"""SS4 4.2 to 4.4, 4.6, 4.7, 4.11, 4.13 and 4.21: what air units can do, and which there are."""

from fractions import Fraction

import pytest

from engine.advanced.air.events import ShotFired
from engine.advanced.air.forces import planes
from engine.advanced.state import AREA_DETECTED, DETECTED, Nuclear
from engine.core.dice import net
from engine.core.state import Run
from engine.forecasts import forecast
from engine.notation import parse
from engine.options.air.common import AirChecked
from engine.series import limits
from engine.series.events import BattleFought
from engine.series.sequence import STEPS
from tests.engine.advanced.air.dogfights import engaged, fight_on
from tests.engine.advanced.flying import IRAN, UNSEEN, blows, strike_phase
from tests.positions import advanced, opening

EITHER = pytest.mark.parametrize("on", [True, False])
FRONT = {"173": "2310", "1/82": "2310", "44QBH": "2410"}


def chosen(number, on=True):
    return [f"ss4-{number}"] * on


def duel(own, enemy, *rolls, options=()):
    """With one fighter each there is no pairing to ask for. Iran has the AWACS advantage, so fires first."""
    return fight_on(engaged(own, enemy, *rolls, options=options))


def shots(game):
    return [(shot.firer, shot.round, shot.column, net(shot.roll.modifiers)) for shot in game.events(ShotFired)]


def support(game, id):
    return next(each.amount for each in game.last(BattleFought).odds.modifiers if id in each.label)


@pytest.mark.rule("SS4 4.2")
@pytest.mark.parametrize(("on", "rolls", "modifier"), [(True, (0,), 1), (True, (1,), 0), (False, (), 0)])
def test_a_fault_on_a_zero_spoils_a_strike(on, rolls, modifier):
    game = strike_phase(*rolls, *UNSEEN, 9, air=["F-16/5"], options=chosen("4.2", on))
    game.strike("allied", "airstrike on 2706-airbase with F-16/5")
    assert blows(game) == [("E", modifier, "")]


@pytest.mark.rule("SS4 4.2")
@pytest.mark.parametrize(("id", "left"), [("F-16/5", 2), ("FA-18E/1", 1)])
def test_a_fault_lowers_support_but_not_below_one(id, left):
    game = advanced(place={**FRONT, "CVN1": "gulf-sea"}, air=[id], at="basic-combat", options=chosen("4.2"))
    game.rolls(0, *UNSEEN, 5).play("allied", f"attack 2410 with 173 1/82 cas {id}")
    assert support(game, id) == -left


@pytest.mark.rule("SS4 4.2")
def test_a_fault_lasts_through_every_round_of_a_fight():
    game = duel("F-15C/3", "F-14/2", 5, 0, *[9] * 6, options=chosen("4.2"))
    assert [column for _, _, column, _ in shots(game)] == ["even"] * 6
    assert {column for _, _, column, _ in shots(duel("F-15C/3", "F-14/2", *[9] * 6))} == {"up 1", "down 1"}


@pytest.mark.rule("SS4 4.3")
def test_a_second_sortie_is_only_for_one_that_began_the_phase_flown():
    air = {"F-16/5": "flown", "F-16/6": "ready", "F-16/1": "ready"}
    game = strike_phase(*[9] * 6, at=("rearm", "air-strikes"), air=air, options=chosen("4.3"))
    game.strike("allied", "airstrike on 2706-airbase with F-16/5 F-16/6")
    assert [game.plane(id).box for id in ("F-16/5", "F-16/6")] == ["aborted", "flown"]
    game.run("air-strikes")
    assert game.refuse("allied", "airstrike on 2706-airbase with F-16/6").rule == "SR 22.1"
    assert strike_phase(air=air).refuse("allied", "airstrike on 2706-airbase with F-16/5").rule == "SR 22.1"


@pytest.mark.rule("SS4 4.3")
def test_a_second_sortie_from_diego_garcia_is_aborted_too():
    game = strike_phase(*[9] * 3, at=("rearm", "air-strikes"), air={"B-52/1": "flown"}, options=chosen("4.3"))
    game.strike("allied", "airstrike on 2706-airbase with B-52/1")
    assert game.plane("B-52/1").box == "aborted"


@pytest.mark.rule("SS4 4.2", "SR 22.6.3")
def test_a_fault_changes_who_fires_first_in_the_dogfight():
    game = duel("F-15E/4", "MiG-29/1", 5, 0, *[9] * 3, options=chosen("4.2"))
    assert [shot[0] for shot in shots(game) if shot[1] == "dogfight"] == ["MiG-29/1", "F-15E/4"]
    game = duel("F-15E/4", "MiG-29/1", 0, 5, *[9] * 3, options=chosen("4.2"))
    assert [shot[0] for shot in shots(game) if shot[1] == "dogfight"] == ["F-15E/4", "MiG-29/1"]


@pytest.mark.rule("SS4 4.3")
def test_a_second_sortie_gives_support():
    game = advanced(place=FRONT, air={"A-10/1": "flown"}, at=("rearm", "basic-combat"), options=chosen("4.3"))
    game.rolls(*UNSEEN, 5).play("allied", "attack 2410 with 173 1/82 air 1")
    assert (support(game, "A-10/1"), game.plane("A-10/1").box) == (-4, "aborted")
    steps = [Run("nuclear-strikes"), Run("nuclear-strikes"), Run("basic-combat"), Run("basic-combat")]
    assert [step.name for step in STEPS(game.game, "", steps)].count("rearm") == 3


@pytest.mark.rule("SS4 4.3")
def test_a_second_sortie_does_not_screen_a_move_by_air():
    setting = {"place": {"173": "uae"}, "air": {"F-16CJ/1": "flown"}, "options": chosen("4.3")}
    game = advanced(at="rearm", **setting)
    game.run(*(step.name for step in STEPS(game.game, "", [Run("basic-movement")])))
    assert "Flown Box" in str(game.refuse("allied", "drop 173 on 2310 screen F-16CJ/1"))


@pytest.mark.rule("SS4 4.2", "SR 29.2.1")
def test_maintenance_is_rolled_only_once_a_hidden_strike_is_shown():
    air = {"F-16/5": "", "F-14/1": "superiority"}
    game = strike_phase(0, 0, *[9] * 3, air=air, options=[*chosen("4.2"), "sr-29.2.1"])
    game.strike("allied", "airstrike on 2706-airbase with F-16/5")
    assert (game.waiting[0], game.events(AirChecked)) == (IRAN, [])
    game.play(IRAN, "done")
    assert [(each.what, each.result) for each in game.events(AirChecked)] == [
        ("Maintenance of F-16/5", "a fault: +1 to its strike")
    ]


@pytest.mark.rule("SS4 4.3")
@EITHER
def test_recovery_rolls_are_two_lower(on):
    game = advanced(air={"F-16/5": "aborted"}, at="recover-aircraft", rolls=[5], options=chosen("4.3", on))
    assert game.plane("F-16/5").box == ("ready" if on else "flown")


def listening(**setting):
    place = {"HQ-MoM": "2704", "SAG-PRC": "gulf-sea"}
    return advanced(place=place, at="electronic-detection", options=chosen("4.4.1"), **setting)


@pytest.mark.rule("SS4 4.4.1")
def test_the_sr72_gives_one_more_roll_at_a_target_already_tried():
    game = listening().rolls(9, 0)
    game.play("allied", "listen HQ-MoM")
    left = game.track("detection-attempts", "allied")
    game.play("allied", "overfly HQ-MoM")
    assert (DETECTED in game.units["HQ-MoM"].marks, game.track("detection-attempts", "allied")) == (True, left)
    advanced(place={"HQ-MoM": "2704"}, at="electronic-detection").refuse("allied", "overfly HQ-MoM")


@pytest.mark.rule("SS4 4.4.1")
@pytest.mark.parametrize(("die", "found"), [(8, True), (1, False)])
def test_its_second_flight_finds_on_even_and_is_lost_on_odd(die, found):
    game = listening().rolls(9, die)
    game.play("allied", "overfly HQ-MoM", "overfly HQ-MoM")
    assert (DETECTED in game.units["HQ-MoM"].marks) == found
    assert game.track("victory-points", IRAN) == 2
    limits.renew(game.game, "phase")
    game.run("electronic-detection")
    (game.play if found else game.refuse)("allied", "overfly SAG-PRC")


@pytest.mark.rule("SS4 4.4.1")
def test_what_it_finds_at_sea_is_never_lowered():
    game = listening(detected=["SAG-PRC"]).rolls(9)
    game.play("allied", "overfly SAG-PRC")
    assert DETECTED in game.units["SAG-PRC"].marks
    game = listening(weather="storm").rolls(9, 0)
    game.play("allied", "overfly HQ-MoM", "overfly SAG-PRC")
    game.rolls(9).run("naval-detection", "darkstar-sightings")
    assert {DETECTED, AREA_DETECTED} & {*game.units["SAG-PRC"].marks} == {DETECTED}


@pytest.mark.rule("SS4 4.4.3", "SS4 4.13.1", "SS4 4.13.2")
@pytest.mark.parametrize(
    ("number", "side", "id", "levels", "comes"),
    [
        ("4.4.3", "allied", "F-47/1", {}, True),
        ("4.13.1", IRAN, "H-20/1", {"PRC": 2}, True),
        ("4.13.2", IRAN, "J-36/1", {"PRC": 2}, True),
        ("4.13.2", IRAN, "J-36/1", {"PRC": 1}, False),
        ("4.13.1", IRAN, "J-36/1", {"PRC": 2}, False),
        ("4.13.1", "allied", "F-47/1", {}, False),
    ],
)
def test_a_new_aircraft_starts_ready_with_its_air_force(number, side, id, levels, comes):
    game = advanced(turn=0, at="air-arrivals", side=side, intervention=levels, options=chosen(number))
    assert [plane.box for plane in planes(game.game).values() if plane.id == id] == ["ready"] * comes
    if comes and side == IRAN:
        game.run("stationing", side=IRAN)
        assert (game.plane(id).base, game.refuse(IRAN, f"station {id} at iran").rule) == ("home", "SR 25.2")


@pytest.mark.rule("SS4 4.1.7", "SS4 4.1.9", "SS4 4.4.1", "SS4 4.4.3", "SS4 4.5.4", "SS4 4.6.1", "SS4 4.7")
@pytest.mark.parametrize(
    ("number", "allied", "iran"),
    [
        ("4.1.7", 0, 10),
        ("4.1.9", 0, 10),
        ("4.4.1", 0, 2),
        ("4.4.3", 0, 10),
        ("4.5.4", 5, 0),
        ("4.6", 0, 0),
        ("4.7", 0, 10),
        ("4.13.1", 10, 0),
        ("4.6.1", 0, 0),
    ],
)
def test_the_prices(number, allied, iran):
    game = opening("tactical-surprise", chosen(number))
    assert (game.track("victory-points", "allied"), game.track("victory-points", IRAN)) == (allied, iran)


@pytest.mark.rule("SS4 4.6", "SS4 4.6.1", "SS4 4.6.2")
@pytest.mark.parametrize(
    ("number", "id", "helped"),
    [
        ("4.6", "F-35A/1", True),
        ("4.6", "F-15C/1", False),
        ("4.6", "F-35B-UK/1", False),
        ("4.6.2", "F-35B-UK/1", True),
        ("4.6.2", "F-35A-AU/1", False),
        ("4.6.1", "J-36/1", True),
        ("4.6.1", "J-20/1", True),
        ("4.6.1", "J-31/1", True),
    ],
)
def test_wingmen_help_at_stand_off_and_in_a_dogfight(number, id, helped):
    pair = ("B-2/1", id) if id.startswith("J-") else (id, "Su-27/1")
    plain, aided = (
        {round: modifier for firer, round, _, modifier in shots(duel(*pair, *[19] * 6, options=options)) if firer == id}
        for options in ((), chosen(number))
    )
    assert "dogfight" in plain
    assert aided == {round: value - (helped and round != "long range") for round, value in plain.items()}


@pytest.mark.rule("SS4 4.6")
@pytest.mark.parametrize(
    ("on", "rolls", "reduced", "box"),
    [
        (True, (4, 2), False, "superiority"),
        (True, (4, 1), True, "superiority"),
        (True, (1, 2), False, "aborted"),
        (False, (4,), True, "superiority"),
    ],
)
def test_a_wingman_takes_a_hit_on_an_even_roll(on, rolls, reduced, box):
    # The F-35 misses twice at range. In the dogfight, column even, a 4 is a D and a 1 a DA.
    game = duel("F-35A/1", "MiG-29/1", 9, 9, *rolls, 9, options=chosen("4.6", on))
    assert (game.plane("F-35A/1").reduced, game.plane("F-35A/1").box) == (reduced, box)


@pytest.mark.rule("SS4 4.6", "SS4 4.21.1")
@EITHER
def test_no_advantage_is_gained_over_wingmen(on):
    # At stand-off the F-14 sees the F-35 and replies with an Ad. If that stands, it wins the dogfight unanswered.
    game = duel("F-35A/1", "F-14/2", 9, 9, 9, 0, 3, 1, 1, options=[*chosen("4.21"), *chosen("4.6", on)])
    assert next(shot.result for shot in game.events(ShotFired) if shot.firer == "F-14/2") == "Ad"
    dogfight = [shot.firer for shot in game.events(ShotFired) if shot.round == "dogfight"]
    assert dogfight == (["F-14/2", "F-35A/1"] if on else ["F-14/2"])


@pytest.mark.rule("SS4 4.6.2")
def test_nato_wingmen_cost_three_points_each():
    game = advanced(place={"CV-UK": "indian-ocean"}, turn=15, at="air-arrivals", options=chosen("4.6.2"))
    assert ("F-35B-UK/3" in planes(game.game), game.track("victory-points", IRAN)) == (True, 3)


@pytest.mark.rule("SS4 4.7", "SS4 4.2")
def test_us_air_support_makes_no_check_and_the_odds_allow_for_faults():
    game = advanced(place=FRONT, air=["A-10/1"], at="basic-combat", options=chosen("4.7"))
    game.rolls(*UNSEEN, 5).play("allied", "attack 2410 with 173 1/82 air 1")
    assert support(game, "A-10/1") == -4
    views = [
        advanced(place=FRONT, air=["A-10/1"], at="basic-combat", options=o).view("allied") for o in ((), chosen("4.2"))
    ]
    plain, faulty = (forecast(view, parse(view, "attack 2410 with 173 1/82 air 1"))[-1].chances for view in views)
    assert plain != faulty
    assert sum(faulty.values()) == Fraction(1)


@pytest.mark.rule("SS4 4.11")
def test_a_wing_goes_ashore_together_and_comes_back_when_its_carrier_is_repaired():
    air = {"FA-18F/1": "flown", "FA-18F/2": "flown"}
    setting = {
        "place": {"CVN1": "diego-garcia", "CVN2": "gulf-sea"},
        "air": {**air, "FA-18F/3": ""},
        "strikes": {"CVN1": 1},
    }
    advanced(at="rebase-aircraft", **setting).refuse("allied", "ashore CVN1 at uae")
    game = advanced(at="rebase-aircraft", options=chosen("4.11"), **setting)
    assert "not in port" in str(game.refuse("allied", "ashore CVN2 at uae"))
    game.refuse("allied", "station FA-18F/1 at uae")
    game.play("allied", "ashore CVN1 at uae")
    assert {(game.plane(id).base, game.plane(id).box, game.plane(id).naval) for id in air} == {("uae", "ready", False)}
    game.run("air-strikes")
    game.rolls(9, 9).strike("allied", "airstrike on 2706-airbase with FA-18F/1")
    limits.renew(game.game, "phase")
    game.run("rebase-aircraft")
    game.refuse("allied", "station FA-18F/1 at diego-garcia")
    game.play("allied", "done")
    assert game.plane("FA-18F/1").base == "uae"
    game.run("repair-ships", "rebase-aircraft")
    assert {(game.plane(id).base, game.plane(id).box) for id in air} == {("CVN1", "ready")}


@pytest.mark.rule("SS4 4.11")
def test_the_wing_of_a_sunk_carrier_flies_from_land_until_it_returns():
    game = advanced(
        place={"CVN1": "eliminated"}, air={"FA-18F/1": "flown"}, at="rebase-aircraft", options=chosen("4.11")
    )
    game.play("allied", "ashore CVN1 at uae")
    game.run("rebase-aircraft")
    assert (game.plane("FA-18F/1").base, game.plane("FA-18F/1").box) == ("uae", "ready")
    game.change("CVN1", at="indian-ocean")
    game.run("rebase-aircraft")
    assert game.plane("FA-18F/1").base == "CVN1"


@pytest.mark.rule("SS4 4.11", "SR 27.9.3.3")
@pytest.mark.parametrize("carrier", ["diego-garcia", "eliminated"])
def test_a_wing_ashore_is_restored_and_rebuilt_where_it_is(carrier):
    air = {"FA-18E/1": "uae", "FA-18F/1": "eliminated"}
    game = advanced(place={"CVN1": carrier}, air=air, reduced=["FA-18E/1"], at="replacements", options=chosen("4.11"))
    game.play("allied", "refit FA-18F/1 FA-18E/1")
    assert [(game.plane(id).base, game.plane(id).steps) for id in air] == [("uae", 2), ("uae", 1)]


@pytest.mark.rule("SS4 4.11", "GSR 14.3.9.7")
def test_a_wing_leaves_a_withdrawing_host_together_and_ready():
    air = {"FA-18E/1": "uae", "FA-18F/1": "uae"}
    game = advanced(place={"CVN1": "eliminated"}, air=air, basing=["qatar", "oman"], at=None, options=chosen("4.11"))
    game.put(Nuclear(withdrawing=("UAE",)))
    game.run("rebase-aircraft")
    game.refuse("allied", "station FA-18F/1 at diego-garcia")
    game.play("allied", "ashore CVN1 at oman")
    assert {(game.plane(id).base, game.plane(id).box) for id in air} == {("oman", "ready")}


@pytest.mark.rule("SS4 4.21.1")
@pytest.mark.parametrize(("on", "look", "replies"), [(True, 5, True), (True, 6, False), (False, 5, False)])
def test_a_stealth_fighter_that_fires_may_be_seen_and_fired_on(on, look, replies):
    # In the column for a rating of 4, a 4 detects and a 5 does not. Iran's AWACS advantage of 2 gives -1.
    game = duel("F-22/1", "F-14/2", 9, look, *[9] * 8, options=chosen("4.21", on))
    assert (("F-14/2", "long range") in [shot[:2] for shot in shots(game)]) == replies
