"""Strike phases, special operations and the commitment, drafted in advance."""

import pytest

from engine.core.errors import Refusal
from engine.notation import write
from engine.players.plans import Plan, extend, follow, listing, load_plan, remember, repeat, save_plan, sketch, submit
from engine.series.state import Spent
from tests.positions import advanced

AIR = ["F-15E/1", "F-15E/2", "F-15E/3", "F-15E/4", "F-22/1", "F-22/2", "F-16/1", "F-16CJ/1", "F-14/1"]
PHASE = ("missile-strikes", "air-strikes")
# With no air defense, only the strikes are rolled for.
OPEN_SKIES = {(track, "non-allied"): 0 for track in ("detection", "sams", "aaa")}


def board(at=PHASE, **setting):
    return advanced(at=at, air=AIR, place={"SAG1": "oman-sea"}, **setting)


def drafted(game, text):
    return extend(game.view("allied"), Plan(), text)


def rows(game, plan):
    return [part for row in listing(game.view("allied"), plan) for part in row if part]


def played(game, plan):
    """The orders that it gives, its last advice, and what is remembered of it."""
    plan, given, past = submit(game.view("allied"), plan), [], Plan()
    while True:
        advice = follow(game.view("allied"), load_plan(save_plan(plan)))
        past, plan = remember(past, plan, advice.plan), advice.plan
        if not advice.order:
            return given, advice, past
        given.append(write(advice.order))
        game.play("allied", given[-1])


def test_a_turn_in_the_air_is_one_plan_written_before_its_time():
    game = board("basic-movement")
    plan = drafted(game, "commit 2 F-22; raid sams; cruise radar; 2 f15e on natanz, escort 1 F-22; done")
    assert rows(game, plan) == [
        *("fighter commitment (next)", "commit 2 F-22"),
        *("special operations (next)", "raid iran-sams", "done"),
        *("missile strikes (next)", "cruise on iran-detection", "done"),
        *("air strikes (next)", "airstrike on natanz-nuclear with 2 F-15E escort 1 F-22", "done"),
    ]
    assert (sketch(game.view("allied"), plan).doubts, sketch(game.view("allied"), plan).targets) == ({}, ["omz3"])


def test_the_heading_strikes_stands_for_the_whole_phase():
    game = board()
    assert played(game, drafted(game, "strikes: done"))[0] == ["done", "done"]


def test_a_plan_says_when_it_uses_the_same_air_units_twice():
    game = board()
    doubts = sketch(game.view("allied"), drafted(game, "2 F-15E on natanz; F-15E on sams; 2 F-15E on fordow")).doubts
    assert list(doubts) == [3]
    assert "on a mission" in doubts[3]


@pytest.mark.rule("SS4 4.22", "GSR 14.2")
def test_a_plan_says_when_a_chemical_warhead_has_used_the_last_missile():
    setting = {"options": ["ss4-4.22"], "tracks": {("ballistic-missiles", "non-allied"): 1}, "turn": 0}
    view = advanced(at="missile-strikes", side="non-allied", **setting).view("non-allied")
    plan = extend(view, Plan(), "contaminate on dhafra-airbase ballistic; ballistic on minhad-airbase")
    doubts = sketch(view, plan).doubts
    assert list(doubts) == [2]
    assert "no Ballistic Missile Points" in doubts[2]


def test_a_plan_says_when_a_target_would_take_a_second_air_strike():
    game = board()
    doubts = sketch(game.view("allied"), drafted(game, "F-15E on natanz; weasel on sams; F-16 on natanz")).doubts
    assert list(doubts) == [3]
    assert "one air strike" in doubts[3]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("if sams <= 5", True),
        ("if sams<5", False),
        ("if sams are 5 or less", True),
        ("if iranian sams is at least 6", False),
        ("unless sams above 4", False),
        ("if allied sams ≥ 6", True),
        ("if 2706 airbase is not destroyed", True),
        ("if Bandar Abbas airbase isn’t damaged", False),
        ("if natanz is destroyed", True),
        ("if not destroyed", True),
        ("unless it is intact", False),
    ],
)
def test_conditions_on_targets_and_tracks(condition, holds):
    game = board(tracks={("sams", "non-allied"): 5}, strikes={"2706-airbase": 1, "natanz-nuclear": 3})
    for text in (f"{condition}: 2 F-15E on fordow", f"2 F-15E on fordow {condition}"):
        (line,) = (plan := drafted(game, text)).lines
        assert line.condition.holds(game.view("allied")) == holds
        assert drafted(game, rows(game, plan)[-1]) == plan


def test_an_air_strike_on_what_the_missiles_destroyed_is_left_out():
    game = board(tracks=OPEN_SKIES, strikes={"2507-port": 2}).rolls(*[0] * 9)
    given, advice, _ = played(game, drafted(game, "cruise 2507 port; F-15E on 2507 port until destroyed; done"))
    assert (given, advice.stopped) == (["cruise on 2507-port", "done", "done"], False)


def test_until_declares_what_the_rules_allow_and_goes_on_to_the_next_line():
    game = board("air-strikes", tracks=OPEN_SKIES).rolls(*[9] * 30)
    given, _, _ = played(game, drafted(game, "2 F-15E on fordow until destroyed; F-16 on natanz"))
    assert [order.partition(" with ")[2] for order in given] == ["F-15E/1 F-15E/2", "F-16/1"]


def test_a_repeated_plan_picks_its_counters_afresh():
    game = board(tracks=OPEN_SKIES).rolls(*[9] * 30)
    _, _, past = played(game, drafted(game, "cruise fordow; F-15E/1 F-15E/2 on natanz; done"))
    game.put(Spent())
    game.run(*PHASE)
    given, _, _ = played(game, repeat(game.view("allied"), past, Plan()))
    assert given == ["cruise on fordow-nuclear", "done", "airstrike on natanz-nuclear with F-15E/3 F-15E/4", "done"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("commit all until sams <= 5", "'until' goes with a strike"),
        ("nuke natanz confirm until destroyed", "'until' goes with a strike"),
        ("convert 2", "no use for"),
        ("nuke natanz", "your confirmation"),
        ("if natanz <= 2: F-16 on natanz", "can't compare"),
        ("stop if destroyed", "Say what the condition is about"),
        ("if sams <= 5: F-16 on natanz until destroyed", "one condition"),
        ("F-16 on natanz if natanz is purple", "A target can be"),
    ],
)
def test_refusals(text, said):
    with pytest.raises(Refusal, match=said):
        drafted(board(), text)


def test_a_plan_spends_a_ships_one_launch_of_the_phase_as_play_does():
    game = board(tracks=OPEN_SKIES).rolls(*[9] * 30)
    order = "cruise on natanz-nuclear with SAG1"
    doubts = sketch(game.view("allied"), drafted(game, f"{order}; {order}")).doubts
    game.play("allied", order)
    assert doubts == {2: str(game.refuse("allied", order))}
