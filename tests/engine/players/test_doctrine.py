from dataclasses import replace
from random import Random

import pytest

import scenarios
from engine import new_game
from engine.core.choices import completion
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.orders import Draft
from engine.core.state import Decision
from engine.core.tagged import kinds
from engine.notation import write
from engine.players.advice import ADVISERS
from engine.players.doctrine import EXAMPLES, PRESETS, Doctrine, Referral, Ruling, amend, consult, describe
from engine.players.doctrine.consulting import TOPICS
from engine.players.simple import passive_order, random_order
from engine.series.decisions import Combat, Losses, Movement, Withdrawal
from engine.series.orders import Beachhead, Move
from engine.series.state import Fighting
from engine.simulation import play_out

IRAN = "non-allied"
STANDARD = ("qeshm", "any-old-port", "persian-incursion")


def verdict(game, side, text="", **how):
    view = game.view(side)
    return consult(view, amend(view, Doctrine(), text), Random(0), **how)


def given(game, side, text="", **how):
    return write(verdict(game, side, text, **how).order)


@pytest.fixture
def attacked(position):
    """Suza is an objective. Iran has 3 Air Points there, and 6 are attacking 6."""
    place = {"173": "2409", "1/82": "2409", "2/82": "2409", "44QBH": "2410", "8Najaf": "2410", "1/23": "2608"}
    game = position(place=place, at="basic-combat", tracks={("air-points", IRAN): 3})
    game.play("allied", "attack 2410 with 173 1/82 2/82")
    return game


@pytest.mark.parametrize(
    ("text", "lead", "air"),
    [
        ("", None, 2),
        ("yield suza", None, 0),
        ("hold 2410; spend 1 Air Point there", None, 1),
        ("Hold Suza, spend 1 air point there and lead with 44QBH", "44QBH", 1),
        ("keep two air points", None, 1),
        ("yield everywhere; hold 2410 at all costs", None, 2),
        ("yield everywhere; never retreat", None, 2),
        ("spend 0 air; spend 2 air at 2410", None, 2),
        ("lead 8Najaf at 2410", "8Najaf", 2),
        ("yield 2309; lead 1/23; ask me when 2608 is attacked", None, 2),
        ("ask me when odds are 2:1 or worse", None, 2),
    ],
)
def test_a_defense_follows_the_most_particular_instruction(attacked, text, lead, air):
    order = verdict(attacked, IRAN, text).order
    assert (order.air, lead or order.lead) == (air, order.lead)


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("lead 1/23 at 2410", "1/23 Cdo is not among the defenders"),
        ("keep 2 air; spend 2 air at 2410", "only 1 can be spent"),
        ("ask me when Suza is attacked", "ask me about defense at 2410"),
        ("ask me when 44QBH is attacked", "ask me about defense for 44QBH"),
        ("ask me when odds are 1:1 or worse", "1:1 or worse"),
    ],
)
def test_it_stops_and_says_why_unless_the_deadline_has_passed(attacked, text, why):
    stopped = verdict(attacked, IRAN, text)
    assert isinstance(stopped, Referral)
    assert why in stopped.why
    attacked.play(IRAN, given(attacked, IRAN, text, absent=True))


def test_it_leaves_alone_a_player_who_is_there_or_has_turned_it_off(attacked):
    assert verdict(attacked, IRAN, present=True) is None
    assert verdict(attacked, IRAN, "off") is None
    assert isinstance(verdict(attacked, IRAN, "off; answer defense", present=True), Ruling)


def test_it_stands_where_it_may_unless_told_to_give_ground(attacked):
    attacked.put(replace(attacked.get(Fighting), retreating=("44QBH", "8Najaf")))
    attacked.act(lambda: attacked.ask(Withdrawal(IRAN, "2410", may_stand=True)))
    verbs = [given(attacked, IRAN, text).split()[0] for text in ("", "yield 2410", "thrifty", "thrifty; hold 2410")]
    assert verbs == ["stand", "retreat", "retreat", "stand"]


def test_losses_fall_as_they_were_ranked(attacked):
    attacked.act(lambda: attacked.ask(Losses(IRAN, ("44QBH", "8Najaf"), 1)))
    losers = [given(attacked, IRAN, text) for text in ("", "protect 44QBH", "sacrifice 8Najaf")]
    assert losers == ["lose 44QBH", "lose 8Najaf", "lose 8Najaf"]


def test_a_sortie_goes_against_troops_unless_told_otherwise(position):
    place = {"AMPH1": "gulf-inshore", "1/7": "AMPH1", "SAG1": "gulf-inshore"}
    game = position(place=place, at="submarine-sortie", side=IRAN)
    sorties = [given(game, IRAN, text) for text in ("", "sortie against SAG1", "no submarines", "no boats")]
    assert sorties == ["sortie against AMPH1", "sortie against SAG1", "done", "sortie against AMPH1"]


def test_missiles_are_fired_at_troops_unless_told_otherwise(position):
    place, points = {"AMPH1": "oman-sea", "1/7": "AMPH1"}, {("missile-points", IRAN): 2}
    game = position("persian-incursion", place=place, missiles={"2007": True, "3914": True}, tracks=points)
    game.play("allied", "sail AMPH1 to oman-inshore")
    assert [given(game, IRAN, text) for text in ("", "no missiles")] == ["fire 3914", "done"]


def test_replacements_go_first_where_they_were_told_or_stop(position):
    place = {"8Najaf": "2608", "44QBH": "2208", "2IS": "2410", "173": "2409", "1/82": "2409", "2/82": "2409"}
    nation = scenarios.load().nations[scenarios.load().counters["44QBH"].nation].pool
    reduced = ("8Najaf", "44QBH", "2IS")
    game = position(place=place, reduced=reduced, at="replacements", side=IRAN, tracks={("replacements", nation): 4})
    assert given(game, IRAN, "restore 44QBH first") == "restore 44QBH"
    assert given(game, IRAN, "no replacements") == "done"
    assert "enemy zone of control" in verdict(game, IRAN, "restore 2IS first").why


@pytest.mark.rule("SR 8.5.8.1")
def test_passing_never_picks_an_attack_for_the_player(position):
    place = {"AMPH1": "gulf-inshore", "1/7": "AMPH1", "2/7": "AMPH1", "44QBH": "2608"}
    steps = ("basic-movement", "basic-combat")
    game = position(place=place, patrol_boats={"persian-gulf": 0}, at=steps, tracks={("air-points", "allied"): 2})
    game.play("allied", "sail AMPH1 to 2609", "assault 2608 with 1/7 2/7")
    game.skip_until(lambda game: isinstance(game.decisions[0], Combat))
    assert "committed to attacking" in verdict(game, "allied", "pass all").why


@pytest.mark.rule("SR 8.5.8.2")
def test_it_places_the_beachhead(position):
    place = {"AMPH1": "gulf-inshore", "1/7": "AMPH1"}
    game = position(place=place, patrol_boats={"persian-gulf": 0}, at=("basic-movement", "basic-combat"))
    game.play("allied", "sail AMPH1 to 2609", "assault 2608 with 1/7")
    assert verdict(game, "allied").order == Beachhead()


def test_it_draws_lots_only_when_told_to_and_then_from_the_source_it_is_given(opening):
    game = opening("any-old-port").skip_until(lambda game: game.decisions[0].tag == "target")
    assert verdict(game, "allied") is None
    assert "would have to guess" in verdict(game, "allied", "answer everything").why
    view = game.view("allied")
    told = amend(view, Doctrine(), "answer target")
    assert {consult(view, told, Random(seed)).order.port for seed in range(12)} == {"3918", "6218"}


def test_each_instruction_is_written_as_it_can_be_typed(attacked):
    view = attacked.view(IRAN)
    doctrine = amend(view, Doctrine(), ";".join(example for example in EXAMPLES if not example.startswith("forget")))
    assert len(doctrine.instructions) == len(EXAMPLES) - 1
    assert amend(view, Doctrine(), ";".join(describe(view, doctrine)[1])) == doctrine


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("hold Suzza", "Suza"),
        ("lead 173", "not your unit"),
        ("spend 9 air", "At most 2"),
        ("hold there", "Name the place"),
        ("ask me about retreets", "retreats"),
        ("forget 3", "no instruction 3"),
        ("pass judgement", "can pass"),
    ],
)
def test_a_bad_instruction_says_what_is_wrong(attacked, text, says):
    with pytest.raises(Refusal, match=f"(?i){says}"):
        amend(attacked.view(IRAN), Doctrine(), text)


def test_every_kind_of_decision_has_an_answer():
    assert set(kinds(Decision)) <= {*TOPICS, *ADVISERS}


@pytest.mark.parametrize("scenario", STANDARD)
def test_two_doctrines_that_pass_never_loop_or_deadlock(scenario):
    """From wherever random play has led, with any preset, they finish the game."""
    rng = Random(scenario)
    game, _ = new_game(scenarios.load(), scenario, (), Dice(scenario))
    for _ in range(40):
        view = game.view(game.waiting[0])
        idle = view.decision.stage == "elite" and not completion(view, Draft(Move))
        if isinstance(view.decision, Movement | Combat) and not idle:
            assert all(consult(view, Doctrine(preset), rng) is None for preset in PRESETS)
        game.play(view.side, (random_order if game.turn else passive_order)(view, rng))
    text, doctrines = "pass all; answer everything; answer detection", {}
    for side in game.scenario.sides:
        doctrines[side] = amend(game.view(side), Doctrine(rng.choice(list(PRESETS))), text)
    for _ in range(60 * game.scenario.turns):
        view = game.view(game.waiting[0])
        ruling = consult(view, doctrines[view.side], rng)
        assert isinstance(ruling, Ruling), ruling
        game.play(view.side, ruling.order)
        if game.outcome:
            break
    assert game.outcome


@pytest.mark.parametrize("scenario", STANDARD)
def test_the_default_keeps_a_turn_to_six_hand_offs(scenario):
    game = play_out(scenarios.load(), scenario, (), "1", ["random"] * 2, turns=4, doctrine="default")
    assert 0 < game.handoffs <= 6 * game.turns


@pytest.mark.rule("GSR 8.1")
def test_reinforcements_and_replacements_cost_no_hand_off_of_their_own(opening):
    """Iran's follow its last segment, and the Allies', who see Iran's first, lead into their next."""
    game = opening("persian-incursion").skip_until(lambda game: game.turn == 1)
    asked = []
    while game.turn < 4:
        view = game.view(game.waiting[0])
        if consult(view, Doctrine(), Random(0), present=bool(asked) and asked[-1][0] == view.side) is None:
            asked.append((view.side, view.decision.tag))
        game.play(view.side, write(passive_order(view)))
    arrivals = [index for index, (_, tag) in enumerate(asked[:-1]) if tag in ("placement", "replacements")]
    assert arrivals
    assert all(asked[index][0] in (asked[index - 1][0], asked[index + 1][0]) for index in arrivals)
