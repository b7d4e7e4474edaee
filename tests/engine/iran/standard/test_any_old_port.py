"""Any Old Port in a Storm, against its entry in the booklet."""

import pytest

from engine.core.dice import seal_digest
from engine.core.events import Sealed, TrackChanged, Unsealed
from engine.iran.events import TargetChosen
from engine.iran.victory import target
from engine.series.events import AirPointsSet, AirSuperioritySet, InitiativeSet, SeaControlRolled
from engine.series.state import Conditions, Seas

pytestmark = pytest.mark.rule("GSR 17.1.2")

IRAN = {
    0: "1/2 2/2 3/2 1/88 2/88 3/88 1/HSS 2/HSS 3/HSS 3AH",
    1: "1/58 2/58 3/58 41Sar",
    2: "45Cdo 38Ind 3/30 2/77 3/77",
}
US = {
    0: "173 1/82 2/82 3/82 AH-64/82 CVN1 CVN2 SAG1 AMPH1 1/7 2/7 3/7 1/4 3-LAR AH-1Z/1",
    2: "1/101 CVN3 AMPH2 1/3 2/3 3/3 2/4 AH-1Z/2",
    3: "2/101 3/101 AH-64/101 CVN4 AMPH3 1/1 2/1 3/1 3/4 1-LAR",
}


def owing(tag):
    return lambda game: game.decisions[0].tag == tag


@pytest.fixture
def game(opening):
    return opening("any-old-port")


@pytest.mark.parametrize("options", [(), ("gsr-16.17",), ("gsr-16.14", "gsr-16.17")])
def test_who_comes_when(opening, schedule, options):
    game = opening("any-old-port", options).skip_until(lambda game: game.outcome)
    expected = {turn: set(f"{IRAN.get(turn, '')} {US.get(turn, '')}".split()) for turn in range(4)}
    expected[2] |= {"1ArmBn"} if "gsr-16.14" in options else set()
    assert (schedule(game), game.turn) == (expected, 4)
    assert {game.where(id) for id in f"{IRAN[1]} {IRAN[2]}".split()} == {"omz4"}
    assert {game.where(id) for id in ("CVN3", "CVN4", "AMPH2", "AMPH3")} == {"indian-ocean"}


def test_iran_sets_up_first_and_chooses_only_for_its_armor(game):
    assert (game.waiting, game.decisions[0].units) == (("non-allied",), ("1/88", "2/88", "3/88"))
    fixed = {"3918": {"1/2", "2/2", "3/2"}, "6018": {"1/HSS", "2/HSS", "3/HSS"}, "6218": {"3AH"}}
    assert {hex: {unit.id for unit in game.at(hex)} for hex in fixed} == fixed
    assert game.refuse("non-allied", "place 1/88 at 6018").rule == "GSR 17.1.2"
    game.play("non-allied", "place 1/88 2/88 at 3918", "place 3/88 at 6218", "done")
    assert game.decisions[0].tag == "mine-laying"


@pytest.mark.rule("SR 7.5.1")
@pytest.mark.parametrize("hex", ["3919", "3918", "5020"], ids=["off a port", "a port", "the open sea"])
def test_the_mine_goes_in_the_gulf_of_oman(game, hex):
    game.play("non-allied", "auto")
    for place in ("strait", "gulf-inshore", "oman-inshore", "3214", "4103"):
        assert game.refuse("non-allied", f"mine {place}").rule == "GSR 17.1.2"
    game.play("non-allied", f"mine {hex}")
    assert game.get(Seas).mines == {hex: (1,)}


@pytest.mark.parametrize("box", ["oman", "uae", "qatar", "saudi-arabia"])
def test_the_allies_set_up_in_the_box_of_their_choice(game, box):
    game.skip_until(owing("staging")).play("allied", f"base {box}")
    game.skip_until(lambda game: game.turn == 1)
    expected = {
        box: "173 1/82 2/82 3/82 AH-64/82",
        "oman-sea": "CVN1 CVN2 SAG1 AMPH1",
        "AMPH1": "1/7 2/7 3/7 1/4 3-LAR AH-1Z/1",
    }
    assert {unit.id: unit.at for unit in game.forces("allied")} == {
        id: place for place, ids in expected.items() for id in ids.split()
    }
    assert game.get(Seas).control["oman-sea"] == game.get(Seas).control["oman-inshore"] == "allied"
    assert "oman-sea" not in {event.box for event in game.events(SeaControlRolled)}


def test_allocations(game):
    opening = {
        ("airmobile-points", "IRI"): 4,
        ("airmobile-points", "US"): 4,
        ("submarine-threat", "non-allied"): 2,
        ("asw", "allied"): 2,
        ("patrol-boats", "persian-gulf"): 2,
        ("patrol-boats", "gulf-of-oman"): 2,
        ("air-transport", "allied"): 2,
        ("missile-points", "non-allied"): 0,
    }
    assert {key: game.track(*key) for key in opening} == opening
    game.skip_until(lambda game: game.outcome)
    gains = [
        (n.turn, n.event.track, n.event.owner, n.event.change) for n in game.notices if type(n.event) is TrackChanged
    ]
    assert sorted(gains) == sorted(
        [
            *((turn, "strike-points", "allied", 7) for turn in (1, 2, 3, 4)),
            (2, "replacements", "IRI", 3),
            (3, "replacements", "IRI", 3),
            (3, "replacements", "US", 1),
            (3, "air-transport", "allied", 2),
            # Turns 2 and 3 each bring two ships (SR 7.4.3).
            *((turn, "asw", "allied", 1) for turn in (2, 2, 3, 3)),
        ]
    )


def test_air_points_and_initiative(game):
    game.skip_until(lambda game: game.outcome)
    air = {side: [e.points for e in game.events(AirPointsSet) if e.side == side] for side in game.scenario.sides}
    assert air == {"non-allied": [4, 3, 2, 1], "allied": [8, 10, 12, 14]}
    assert game.events(AirSuperioritySet) == [AirSuperioritySet("allied", "superiority")] * 4
    assert [event.side for event in game.events(InitiativeSet)] == ["allied", "allied", "", ""]


@pytest.mark.parametrize(("allied", "iran", "holder"), [(1, 0, "allied"), (2, 3, "non-allied"), (2, 2, "")])
def test_the_third_turn_s_best_score_has_the_last_initiative(position, allied, iran, holder):
    tracks = {("turn-points", "allied"): allied, ("turn-points", "non-allied"): iran}
    assert position("any-old-port", at="initiative", turn=4, tracks=tracks).get(Conditions).initiative == holder


@pytest.mark.parametrize(
    ("turn", "die", "weather"), [(1, 9, "clear"), (2, 4, "clear"), (3, 5, "overcast"), (4, 9, "overcast")]
)
def test_it_is_the_wet_season_and_never_stormy(position, turn, die, weather):
    assert position("any-old-port", at="weather", turn=turn, rolls=[die]).get(Conditions).weather == weather


def test_air_points_lost_come_back(position):
    game = position("any-old-port", place={"173": "uae"}, turn=1).rolls(0)
    game.play("allied", "drop 173 on 3917")
    assert game.units["173"].reduced
    assert game.track("lost-air-points", "allied") == 0


def test_only_helicopters_go_west_of_the_play_area(position):
    game = position("any-old-port", place={"45Cdo": "3308", "AH-1/1": "3918"}, side="non-allied")
    assert game.refuse("non-allied", "move 45Cdo to 3207").rule == "GSR 17.1.2"
    game.play("non-allied", "fly AH-1/1 to 2706")
    assert game.where("AH-1/1") == "2706"


def test_the_target_is_sealed_and_opened_at_the_end(game):
    game.skip_until(owing("target"))
    assert game.refuse("allied", "target 2507").rule == "GSR 17.1.2"
    game.play("allied", "target 6218")
    assert [notice.audience for notice in game.notices if type(notice.event) is TargetChosen] == [("allied",)]
    assert [target(game.view(side)) for side in ("allied", "non-allied", None)] == ["6218", "", ""]
    opened = game.skip_until(lambda game: game.outcome).last(Unsealed)
    assert (opened.value, seal_digest(opened.salt, "6218")) == ("6218", game.last(Sealed).digest)


@pytest.mark.parametrize(
    ("chosen", "held", "winner"),
    [
        ("3918", "3918", "allied"),
        ("6218", "6218", "allied"),
        ("3918", "6218", "non-allied"),
        ("6218", "3918", "non-allied"),
    ],
)
def test_only_the_chosen_port_wins(position, chosen, held, winner):
    game = position("any-old-port", at=("choose-target", "victory"), turn=4, control={held: "allied"})
    game.play("allied", f"target {chosen}")
    assert game.outcome.winner == winner


def test_standing_in_the_port_is_not_holding_it(position):
    game = position("any-old-port", at=("choose-target", "victory"), turn=4, place={"173": "3918"})
    game.play("allied", "target 3918")
    assert game.outcome.winner == "non-allied"
