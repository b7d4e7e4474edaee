from random import Random

import pytest

import scenarios
from engine import new_game
from engine.advanced.air.orders import Picking
from engine.advanced.doctrine import EXAMPLES
from engine.advanced.naval.orders import Gauntlet
from engine.advanced.nuclear.orders import NuclearStrikes
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.players.doctrine import Doctrine, Referral, Ruling, amend, consult, describe
from engine.series.naval.voyages import Voyage
from tests.engine.players.delegation import doctrine_order, verdict
from tests.positions import advanced, position

IRAN = "non-allied"


def asked(decision, **setting):
    game = advanced(at=None, **setting)
    game.act(lambda: game.game.ask(decision))
    return game


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("", "intercept with MiG-29/1"),
        ("stubborn", "intercept with MiG-29/1 F-7/1"),
        ("always intercept", "intercept with MiG-29/1 F-7/1"),
        ("intercept always; intercept with 1", "intercept with MiG-29/1"),
        ("never intercept", "done"),
        ("intercept never; intercept always at 2706", "intercept with MiG-29/1 F-7/1"),
        ("intercept never; intercept always at 2310", "done"),
    ],
)
def test_interception(text, order):
    """The MiG-29 is rated 4, like the two F-16s, and the F-7 is rated 2."""
    air = {"F-16/1": "", "F-16/2": "", "MiG-29/1": "superiority", "F-7/1": "superiority"}
    game = advanced(air=air, at="air-strikes").rolls(0)
    game.play("allied", "airstrike on 2706-airbase with F-16/1 F-16/2")
    assert doctrine_order(game, IRAN, text) == order
    assert isinstance(verdict(game, IRAN, "ask me about interception at 2706"), Referral)


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("", "commit F-22/1 F-15C/1"),
        ("commit all fighters", "commit F-22/1 F-15C/1 F-15E/1"),
        ("commit one fighter", "commit F-22/1"),
        ("commit no fighters", "done"),
    ],
)
def test_commitment(text, order):
    game = advanced(air=["F-15E/1", "F-15C/1", "F-22/1", "MiG-29/1"], at="commit-fighters")
    assert doctrine_order(game, "allied", text) == order


@pytest.mark.parametrize(("text", "enemy"), [("", "MiG-29/1"), ("pair against the weakest", "F-7/1")])
def test_pairings(text, enemy):
    air = dict.fromkeys(["F-22/1", "F-15C/1", "MiG-29/1", "F-7/1"], "superiority")
    game = advanced(air=air, tracks={("awacs", "allied"): 3, ("awacs", IRAN): 0}, at="air-combat")
    assert doctrine_order(game, "allied", text) == f"pair F-22/1 with {enemy}"


@pytest.mark.parametrize(
    ("text", "loser"),
    [("", "F-7/1"), ("protect f-7s", "F-14/1"), ("sacrifice Su-24/1", "Su-24/1"), ("protect F-7; lose F-7/1", "F-7/1")],
)
def test_air_losses(text, loser):
    ids = ("F-14/1", "F-7/1", "Su-24/1")
    assert (
        doctrine_order(asked(Picking(IRAN, ids, 1, "damage", "a test", "SR 23.0"), air=ids), IRAN, text)
        == f"pick {loser}"
    )


@pytest.mark.parametrize(
    ("text", "order"), [("", "listen 1509-ssm"), ("listen for hqs", "listen HQ-MoM"), ("no listening", "done")]
)
def test_listening(text, order):
    game = advanced(place={"HQ-MoM": "2606"}, missiles={"1509": True}, at="electronic-detection")
    game.set_track("detection-attempts", "allied", 1)
    assert doctrine_order(game, "allied", text) == order


@pytest.mark.parametrize(
    ("text", "order"),
    [("", "resupply 1/7"), ("resupply hqs", "done"), ("no resupply", "done"), ("keep 5 supply points", "done")],
)
def test_emergency_supply(text, order):
    game = advanced(place={"1/7": "3517", "44QBH": "3516"}, tracks={("supply-points", "US"): 5}, at="supply")
    assert doctrine_order(game, "allied", text) == order


@pytest.mark.parametrize(("text", "order"), [("", "done"), ("resupply all", "resupply 1/7")])
def test_emergency_supply_goes_far_from_the_enemy_only_if_asked_for(text, order):
    game = advanced(place={"1/7": "3517"}, tracks={("supply-points", "US"): 5}, at="supply")
    assert doctrine_order(game, "allied", text) == order


@pytest.mark.parametrize(
    ("text", "repair", "refit"),
    [
        ("", "repair allied-detection", "refit F-16/1"),
        ("repair sams first", "repair allied-sams", "refit F-16/1"),
        ("no refits", "repair allied-detection", "done"),
        ("no repairs", "done", "refit F-16/1"),
        ("no refits and no repairs", "done", "done"),
        ("keep 25 supply", "done", "done"),
    ],
)
def test_repairs(text, repair, refit):
    setting = {"air": ["F-16/1"], "reduced": ["F-16/1"], "tracks": {("sams", "allied"): 5, ("detection", "allied"): 5}}
    assert doctrine_order(advanced(at="repairs", **setting), "allied", text) == repair
    assert doctrine_order(advanced(at="replacements", **setting), "allied", text) == refit


@pytest.mark.parametrize(
    ("text", "order"),
    [
        ("", "defend lead 8Najaf air 1 support HQ-SoS"),
        ("no hq support", "defend lead 8Najaf air 1"),
        ("no support; use hq support; keep 1 air unit", "defend lead 8Najaf support HQ-SoS"),
    ],
)
def test_defense(text, order):
    place = {"1/82": "2409", "2/82": "2409", "8Najaf": "2309", "HQ-SoS": "2209"}
    game = advanced(place=place, air=["F-4/1"], at="basic-combat")
    game.play("allied", "attack 2309 with 1/82 2/82")
    assert doctrine_order(game, IRAN, text) == order


def test_a_ship_sails_on_when_told_to_but_never_to_be_sunk():
    decision = Gauntlet("allied", Voyage("allied", ("SAG1",), "sail", "gulf-sea", (), ()), 1)
    game = asked(decision, place={"SAG1": "oman-sea"})
    assert (doctrine_order(game, "allied"), doctrine_order(game, "allied", "sail on")) == ("done", "continue")
    game = asked(decision, place={"SAG1": "oman-sea"}, strikes={"SAG1": 2})
    assert "would be lost" in verdict(game, "allied", "sail on").why


@pytest.mark.parametrize(
    ("step", "name"),
    [
        ("special-operations", "special forces"),
        ("missile-strikes", "missile strikes"),
        ("air-strikes", "air strikes"),
    ],
)
def test_a_chance_to_attack_is_given_up_only_when_the_player_says_so(step, name):
    game = advanced(place={"SAG1": "2211"}, air=["F-15E/1"], at=step)
    assert game.waiting == ("allied",)
    for preset in ("default", "stubborn", "thrifty", "pass movement"):
        assert verdict(game, "allied", preset) is None
    assert doctrine_order(game, "allied", f"pass {name}") == doctrine_order(game, "allied", "pass all") == "done"
    assert not isinstance(verdict(game, "allied", f"pass all; ask me about {name}"), Ruling)


def test_special_forces_and_missiles_go_where_they_are_told():
    game = advanced(missiles={"1509": True}, at="special-operations")
    assert doctrine_order(game, "allied", "special forces recon") == "recon 1509-ssm"
    assert doctrine_order(game, "allied", "pass all; special forces raid").startswith("raid ")
    game = advanced(at="missile-strikes", side=IRAN)
    assert doctrine_order(game, IRAN, "launch missiles at airbases").endswith("-airbase")
    assert doctrine_order(game, IRAN, "launch at ships") == "done"


def test_only_a_player_makes_a_nuclear_attack():
    game = asked(NuclearStrikes("allied"), place={"173": "2409", "8Najaf": "2410"})
    assert verdict(game, "allied") is None
    assert (
        doctrine_order(game, "allied", "answer everything") == doctrine_order(game, "allied", "pass nuclear") == "done"
    )
    assert doctrine_order(game, "allied", absent=True) == "done"
    for text in ("nuke 2410", "use nuclear weapons", "launch nukes at bases"):
        with pytest.raises(Refusal, match="only you"):
            verdict(game, "allied", text)


OTHERS = (
    "never intercept at 2706", "intercept when even or better with 2", "intercept with 1", "commit all", "commit auto",
    "commit none", "pair auto", "no listening", "sof mark", "no special forces", "turn back", "resupply all",
    "no resupply", "refit first", "no repairs", "no refits", "never repair ports", "use hq support at 2309",
    "protect F-22", "ask me about air losses", "answer air strikes",
)  # fmt: skip


def test_each_instruction_is_shown_in_words_that_give_it_again():
    view = advanced().view("allied")
    for text in (*EXAMPLES, *OTHERS):
        doctrine = amend(view, Doctrine(), text)
        (words,) = describe(view, doctrine)[1]
        assert amend(view, Doctrine(), words) == doctrine
        assert amend(view, doctrine, f"forget {words}") == Doctrine()


def test_the_standard_game_refuses_instructions_that_it_could_not_follow():
    view = position().view("allied")
    for text in (*EXAMPLES, "answer pairings"):
        with pytest.raises(Refusal):
            amend(view, Doctrine(), text)


def test_the_default_says_what_it_will_spend():
    habits = " ".join(describe(advanced().view(IRAN), Doctrine())[0])
    assert all(words in habits for words in ("one air unit", "Supply Point", "intercepts", "never uses nuclear"))
    assert "Air Points" not in habits


def test_two_doctrines_that_pass_never_loop_or_deadlock():
    game, _ = new_game(scenarios.load(), "opportunity-in-distraction", ("gsr-16.11",), Dice("passing"))
    text = "pass all; answer everything"
    doctrines = {side: amend(game.view(side), Doctrine(), text) for side in game.scenario.sides}
    for _ in range(400):
        if game.turn > 4:
            break
        view = game.view(game.waiting[0])
        game.play(view.side, consult(view, doctrines[view.side], Random(0)).order)
    assert game.turn == 5
