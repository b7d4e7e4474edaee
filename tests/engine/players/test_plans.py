import pytest

from engine.core.errors import Refusal
from engine.notation import write
from engine.players import plans
from engine.players.plans import Plan

SEGMENTS = ("basic-movement", "basic-combat")


@pytest.fixture
def game(position):
    return position(place={"173": "2309", "1/82": "2409", "2/82": "2409", "44QBH": "2410", "2IS": "2608"}, at=SEGMENTS)


def drafted(game, text):
    return plans.extend(game.view("allied"), Plan(), text)


def texts(game, plan):
    return [text for _, text in plans.listing(game.view("allied"), plan)]


def played(game, text):
    """The orders that it gave, and its last advice. Iran declines whatever it is asked."""
    plan, orders = plans.submit(game.view("allied"), drafted(game, text)), []
    while True:
        game.skip_until(lambda game: "non-allied" not in game.waiting)
        advice = plans.follow(game.view("allied"), plan)
        if advice.order is None:
            return orders, advice
        plan = advice.plan
        orders.append(write(advice.order))
        game.play("allied", orders[-1])


def test_a_draft_is_never_played(game):
    assert plans.follow(game.view("allied"), drafted(game, "done")).order is None


def test_it_goes_on_from_a_landing(position):
    game = position(place={"173": "uae", "1/82": "uae"}, control={"2310": "allied"}, at=SEGMENTS, rolls=[9, 0, 9])
    lines = ["drop 173 on 2409", "advance 173 to 2309", "airlift 1/82 to 2310", "move 1/82 to 2409"]
    assert plans.sketch(game.view("allied"), drafted(game, "; ".join(lines))).doubts == {}
    assert played(game, "; ".join(lines))[0] == lines


def test_it_runs_from_movement_through_combat_and_advance(game):
    orders, _ = played(game.rolls(0), "move 173 to 2310; attack 2410 with 173 1/82 2/82; advance")
    assert orders == ["move 173 to 2310", "done", "attack 2410 with 173 1/82 2/82", "advance"]
    assert game.where("173") == "2410"


def test_it_stops_at_an_illegal_order_and_keeps_the_rest(game):
    orders, advice = played(game, "move 173 to 2209; move 1/82 to 2410; move 2/82 to 2408")
    assert (orders, advice.stopped, advice.plan.submitted) == (["move 173 to 2209"], True, False)
    assert "stopped at “move 1/82 to 2410”" in advice.notes[0]
    assert texts(game, advice.plan) == ["move 1/82 to 2410", "move 2/82 to 2408"]


def test_it_stops_at_a_marked_result(position):
    game = position(
        place={"173": "2309", "1/82": "2409", "44QBH": "2410", "2IS": "2209"},
        at="basic-combat",
        control={"2309": "allied"},
    )
    orders, advice = played(game.rolls(9), "attack 2410 with 1/82; stop if 1/82 is hurt; attack 2209 with 173")
    assert (orders, advice.notes) == (["attack 2410 with 1/82"], ("Your plan stopped at “stop if 1/82 is hurt”.",))
    assert texts(game, advice.plan) == ["attack 2209 with 173"]


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("if 2410 is lost", True),
        ("if Suza is held", False),
        ("if 2410 falls", True),
        ("unless 2410 is empty", True),
        ("if 44QBH is eliminated", False),
        ("if 1/82 is at 2409", True),
        ("if the weather is storm", False),
    ],
)
def test_a_condition_decides_whether_its_order_is_given(game, condition, holds):
    orders, _ = played(game, f"{condition}: move 173 to 2209; move 2/82 to 2408")
    assert orders == ["move 173 to 2209"] * holds + ["move 2/82 to 2408"]


def test_lines_can_be_inserted_replaced_and_removed(game):
    view, plan = game.view("allied"), drafted(game, "move 173 to 2209; done")
    plan = plans.substitute(view, plans.insert(view, plan, 2, "move 1/82 to 2408"), 1, "move 173 to 2310")
    assert texts(game, plans.remove(plan, 3)) == ["move 173 to 2310", "move 1/82 to 2408"]


def test_the_sketch_has_arrows_targets_and_doubts(game):
    plan = drafted(game, "move 173 to 2310; move 173 to 2209; attack 2410 with 173")
    drawn = plans.sketch(game.view("allied"), plan)
    assert (drawn.arrows[0], drawn.targets, list(drawn.doubts)) == ((("2309", "2310"), "march"), ["2410"], [2])


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("if 2410 is purple: done", "can't test"),
        ("if: done", "no part called"),
        ("elite: attack 2410 with 173", "does not belong"),
        ("mvoe 173 to 2209", "did you mean move"),
        ("elite:", "Say what to do"),
        ("move 173 to Atlantis", "atlantis"),
    ],
)
def test_a_bad_line_says_what_is_wrong(game, text, says):
    with pytest.raises(Refusal, match=f"(?i){says}"):
        drafted(game, text)


FRONT = {
    "place": {"173": "2309", "1/82": "2409", "2/82": "2409", "44QBH": "2410", "2IS": "2209"},
    "control": {"2309": "allied"},
    "at": "basic-combat",
}
RUN_DOWN = {"place": {"44QBH": "2507", "8Najaf": "2706"}, "reduced": ["44QBH", "8Najaf"], "side": "non-allied"}
STRIKING = {"at": "strikes", "patrol_boats": {"persian-gulf": 4, "gulf-of-oman": 4}}
AT_THE_QUAY = {"place": dict.fromkeys(("173", "1/82", "2/82"), "uae"), "control": {"2507": "allied"}}


@pytest.mark.parametrize(
    ("setting", "first", "second"),
    [
        (
            FRONT | {"tracks": {("air-points", "allied"): 3}},
            "attack 2410 with 1/82 air 2",
            "attack 2209 with 173 air 2",
        ),
        (FRONT, "attack 2410 with 1/82", "attack 2410 with 2/82"),
        (
            STRIKING | {"scenario": "persian-incursion", "tracks": {("strike-points", "allied"): 7}},
            "strike gulf-boats with 4",
            "strike oman-boats with 4",
        ),
        (
            RUN_DOWN | {"at": "replacements", "tracks": {("replacements", "IRI"): 1}},
            "restore 44QBH",
            "restore 8Najaf",
        ),
        (AT_THE_QUAY | {"scenario": "persian-incursion"}, "ship 173 1/82 to 2507", "ship 2/82 to 2507"),
    ],
)
def test_a_line_cannot_count_on_what_an_earlier_one_spends(position, setting, first, second):
    game = position(**setting)
    view = game.view(setting.get("side", "allied"))
    assert plans.sketch(view, plans.extend(view, Plan(), second)).doubts == {}
    assert list(plans.sketch(view, plans.extend(view, Plan(), f"{first}; {second}")).doubts) == [2]
