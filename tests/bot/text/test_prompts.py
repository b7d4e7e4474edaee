from random import Random

import pytest

from bot.messages import Code
from bot.text import asked, choice_label, narrate, order_help, order_label, prompt, status, unit_list
from bot.text.phrases import stopped
from bot.text.reasons import reason
from bot.text.registry import QUESTIONS
from engine.core.choices import next_choices
from engine.core.errors import Malformed
from engine.core.orders import Done, Draft, Order
from engine.core.state import Decision
from engine.core.tagged import kinds
from engine.series.orders import Advance, Attack, Auto, Defend, Move
from engine.simulation import PLAYERS
from tests.positions import position

BEACH = {"173": "2310", "1/82": "2310", "44QBH": "2410"}
AIR = {("air-points", "allied"): 3, ("air-points", "non-allied"): 1}


def plain(spans):
    return "".join(getattr(span, "text", span) for span in spans)


def test_every_kind_of_decision_has_a_prompt():
    assert set(kinds(Decision)) == set(QUESTIONS)


def test_set_up_says_who_waits_and_where_they_go(opening):
    game = opening("qeshm")
    game.play("non-allied", "place 44QBH at laft")
    text = plain(prompt(game.view("non-allied")))
    assert "To place at 2507 or 2606: 1/1IH, 2/1IH and 3/1IH." in text
    assert "To place anywhere on Qeshm island: 1/23, 2/23 and 8Najaf." in text
    assert plain(prompt(game.view("allied"))) == "Waiting for the non-Allied side (set up forces)."


def test_movement_shows_what_is_left_of_each_limit_and_only_open_verbs(position):
    game = position(place={"173": "uae", "1/82": "uae"}, rolls=(9, 0))
    game.play("allied", "drop 173 on 2409")
    spans = prompt(game.view("allied"))
    assert "Paradrop (US): 3 of 4 this segment" in plain(spans)
    verbs = {span.text.split()[0] for span in spans if isinstance(span, Code)}
    assert {"drop", "done"} <= verbs
    assert not {"attack", "sail", "assault"} & verbs


def test_a_battle_is_prompted_from_attack_to_advance(position):
    game = position(place={**BEACH, "8Najaf": "2410"}, at="basic-combat", tracks=AIR)
    assert "Suza (2410), held by 44QBH (2-2-4) and 8Najaf (4-4-4)" in plain(prompt(game.view("allied")))
    game.play("allied", "attack 2410 with 173 1/82 air 3")
    defense = plain(prompt(game.view("non-allied")))
    assert "6 against 6" in defense
    assert "air -3" in defense
    assert "You have 1 Air Point left" in defense
    game.rolls(9, 0).play("non-allied", "defend")
    retreat = game.skip_until(lambda game: game.decisions[0].tag == "withdrawal").view("non-allied")
    assert asked(retreat, retreat.decision) == "retreat from Suza (2410)"
    assert "8Najaf: to 2408* or 2509*." in plain(prompt(retreat))
    view = game.skip_until(lambda game: game.decisions[0].tag == "pursuit").view("allied")
    assert asked(view, view.decision) == "advance into Suza (2410)"
    assert [order_label(view, order) for order in (Advance(), Done())] == ["Advance all", "Send only 173"]


def test_the_advance_button_names_who_goes_when_not_all_fit(position):
    attackers = {"173": "2409", "1/82": "2409", "2/82": "2409", "3/82": "2310", "1/101": "2310"}
    game = position(place={**attackers, "44QBH": "2410"}, reduced=["44QBH"], at="basic-combat", rolls=[0])
    game.play("allied", f"attack 2410 with {' '.join(attackers)}")
    view = game.skip_until(lambda game: game.decisions[0].tag == "pursuit").view("allied")
    game.play("allied", "advance")
    gone = [view.name(id) for id in attackers if game.where(id) == "2410"]
    assert len(gone) == 4
    assert order_label(view, Advance()) == f"Advance {', '.join(gone)}"


def test_replacements_show_their_prices(position):
    game = position(
        place={"8Najaf": "2507", "44QBH": "eliminated"},
        reduced=["8Najaf"],
        at="replacements",
        side="non-allied",
        tracks={("replacements", "IRI"): 3},
    )
    text = plain(prompt(game.view("non-allied")))
    assert "Iran 3. Unspent points are saved." in text
    assert "\nTo restore: 8Najaf for 1.\nTo rebuild: 44QBH for 1." in text


def test_a_unit_that_cannot_be_restored_is_given_no_price(position):
    place = {"8Najaf": "2410", "44QBH": "4103", "1/82": "2409", "2/82": "2409"}
    points = {("replacements", "IRI"): 3}
    game = position(place=place, reduced=["8Najaf", "44QBH"], at="replacements", side="non-allied", tracks=points)
    text = plain(prompt(game.view("non-allied")))
    assert "To restore: 44QBH for 1." in text
    assert "not to be restored now: 8Najaf." in text


@pytest.mark.parametrize(
    ("scenario", "turn", "holder", "taker"),
    [
        ("persian-incursion", 1, "allied", "a side that alone reaches 12"),
        ("persian-incursion", 2, "", "the side that scores more"),
        ("persian-incursion", 16, "allied", None),
        ("qeshm", 2, "allied", None),
        ("qeshm", 3, "", "the side that scores more"),
    ],
)
def test_status_shows_the_turns_points_while_they_decide_the_initiative(position, scenario, turn, holder, taker):
    game = position(scenario, turn=turn, initiative=holder, tracks={("turn-points", "allied"): 5}, at=None)
    text = plain(status(game.view("allied")))
    assert ("Scored this turn: Allied 5, non-Allied 0." in text) == bool(taker)
    assert not taker or f"The next initiative goes to {taker}" in text


def test_labels(position, opening):
    view = position(place=BEACH).view("allied")
    assert order_label(view, Done()) == "End segment"
    assert order_label(opening().view("non-allied"), Auto()) == "Default set-up"
    assert order_label(view, Move(("173",), "2209")) == "Move 173 Abn to Laft (2209)"
    assert len(order_label(view, Move(tuple(view.components.counters), "2209"))) <= 75
    assert "173 Abn 3-4-4" in [choice_label(view, choice) for choice in next_choices(view, Draft(Move))]
    draft = Draft(Move, (("units", "173"),))
    assert "Laft (2209)" in [choice_label(view, choice) for choice in next_choices(view, draft)]


def test_help_shows_the_grammar_and_an_example():
    assert Code(
        "attack PLACE with UNIT… [lead UNIT] [air N] [support UNIT…] [escort N] [chemical] [cas AIRCRAFT…]"
        " [screen AIRCRAFT…] [escorted AIRCRAFT…] [later]"
    ) in order_help(Attack)
    assert all(kind.summary in plain(order_help(kind)) for kind in kinds(Order))


def test_status_lists_the_objectives_and_who_holds_each(position):
    game = position(control={"2209": "allied"}, mines={"strait": (2, 1)}, patrol_boats={"persian-gulf": 2})
    text = plain(status(game.view()))
    assert "Qeshm If You Can, turn 1 of 4" in text
    assert "Objectives in Allied hands: Laft (2209)." in text
    assert "Suza (2410)" in text.splitlines()[-1]
    assert "Persian Gulf: at sea Allied, inshore Allied; patrol boats 1B." in text
    assert "Mines: Strait of Hormuz (2+1)." in text


@pytest.mark.rule("SR 8.4")
def test_status_shows_what_has_been_entered_but_not_yet_taken(position):
    game = position(place={"173": "2409", "1/82": "2409"})
    game.play("allied", "move 173 to 2410")
    text = plain(status(game.view()))
    assert "Entered, and Allied at the end of the turn unless an enemy enters first: Suza (2410)." in text
    assert "Objectives in Allied hands: none." in text


@pytest.mark.rule("SR 8.4.1.2")
def test_the_prompt_for_a_clearing_gives_the_marker_and_each_efficiency(position):
    game = position(place={"1/82": "3207", "3/25": "3207"}, at="clearing", rolls=[3])
    text = plain(prompt(game.view("allied")))
    assert "The marker is a 6." in text
    assert "7 for 1/82 and 7 for 3/25" in text


def test_only_iran_sees_which_missiles_are_real(position):
    games = [position("persian-incursion", missiles={"2105": real, "2106": not real}) for real in (True, False)]
    for side in ("allied", None):
        assert status(games[0].view(side)) == status(games[1].view(side))
    assert "Hidden, real: 2105" in plain(status(games[0].view("non-allied")))


def test_only_the_allies_see_their_target(opening):
    game = opening("any-old-port").skip_until(lambda game: game.decisions[0].tag == "target")
    game.play("allied", "target jask")
    assert "secret target is Jask (3918)" in plain(status(game.view("allied")))
    assert "target is" not in plain(status(game.view("non-allied"))) + plain(status(game.view()))


def test_units_are_listed_by_place_unit_or_side(position):
    place = {**BEACH, "AMPH1": "2609", "1/7": "AMPH1", "8Najaf": "2606", "2/82": "eliminated"}
    view = position(place=place, reduced=["1/82"]).view("allied")
    assert plain(unit_list(view, "qeshm airfield")).splitlines()[:4] == [
        "Allied units",
        "Qeshm airfield (2310):",
        "  173 3-4-4 E7 airborne, 2 steps",
        "  1/82 2-2-4 E6 airborne, reduced",
    ]
    assert "aboard: 1/7" in plain(unit_list(view, "2609"))
    assert "8Najaf" in plain(unit_list(view, "Bandar Abbas"))
    assert "Aboard AMPH1, 2609" in plain(unit_list(view, "1/7"))
    assert "end of turn 2" in plain(unit_list(view, "1/101"))
    assert "173" not in plain(unit_list(view, "Non-Allied"))
    assert "Eliminated: 2/82" in plain(unit_list(view))
    assert plain(unit_list(view, "laft")) == "There are no units at Laft (2209)."
    with pytest.raises(Malformed, match="Did you mean allied"):
        unit_list(view, "alied")


@pytest.mark.parametrize("scenario", ["qeshm", "any-old-port", "persian-incursion"])
def test_a_random_game_can_be_told_and_prompted_throughout(opening, scenario):
    game, rng = opening(scenario).game, Random(scenario)
    for _ in range(100):
        if game.outcome:
            break
        view = game.view(game.waiting[0])
        order = PLAYERS["random"](view, rng)
        events = [notice.event for notice in game.play(view.side, order).notices]
        story = plain(narrate(view.components, events))
        assert all(f"Roll #{event.roll.number}:" in story for event in events if getattr(event, "roll", None))
        for text in (story, plain(prompt(view)), plain(status(view)), plain(unit_list(view))):
            assert not any(slip in text for slip in ("None", "{", "()", " .", ".."))
        assert 0 < len(order_label(view, order)) <= 75
        assert asked(game.view(), view.decision) == asked(view, view.decision)


def test_a_question_takes_no_full_stop():
    assert [stopped(text) for text in ("advance into Jask?", "set up", "roll, etc.")] == [
        "advance into Jask?",
        "set up.",
        "roll, etc.",
    ]


def test_the_reason_for_a_defense_says_whether_it_has_support():
    view = position(place=BEACH).view("non-allied")
    assert "no support" in reason(view, Defend(lead="44QBH"))
    assert "commits" in reason(view, Defend(air=1))
