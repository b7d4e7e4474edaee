import pytest

from engine.advanced.air.forces import planes
from engine.advanced.air.mission_events import MissionFlown
from engine.advanced.damage.state import Damage
from engine.advanced.state import Nuclear
from engine.advanced.strikes.declared import Missile
from engine.advanced.strikes.events import Launched, StrikeRolled
from engine.advanced.strikes.missiles import launch
from engine.advanced.targets import level
from engine.core.errors import Refusal
from engine.umpire import correct, examples, read_correction
from tests.engine.umpire.fuzzing import meddle
from tests.engine.umpire.skirmish import skirmish
from tests.positions import advanced

PLACE = {"173": "2409", "44QBH": "2410", "HQ-82": "2409", "HQ-101": "uae", "SAG1": "gulf-sea", "CVN1": "oman-sea"}
AIR = {
    "F-16/1": "uae",
    "F-15E/1": "flown",
    "F-14/1": "superiority",
    "FA-18F/1": "",
    "B-1/1": "",
    "A-10/1": "eliminated",
}


def table(**setting):
    return advanced(**{"place": PLACE, "air": AIR, "at": "air-strikes", "strikes": {"173": 1}, **setting})


@pytest.mark.parametrize(
    ("text", "now", "expected"),
    [
        ("move f-16/1 to the Flown Box", lambda game: planes(game)["F-16/1"].box, "flown"),
        ("put F16/1 in air superiority", lambda game: planes(game)["F-16/1"].box, "superiority"),
        ("rebase F-16/1 to Diego Garcia", lambda game: planes(game)["F-16/1"].base, "diego-garcia"),
        ("move F-16/1 aboard CVN1", lambda game: planes(game)["F-16/1"].base, "CVN1"),
        ("add MiG-29/1", lambda game: planes(game)["MiG-29/1"].base, "iran"),
        ("add A-10/1 at qatar then flip A-10/1", lambda game: planes(game)["A-10/1"].steps, 1),
        ("remove F-14/1", lambda game: (planes(game)["F-14/1"].steps, game.track("victory-points", "allied")), (0, 0)),
        ("ready F-15E/1", lambda game: planes(game)["F-15E/1"].box, "ready"),
        ("ready all", lambda game: level(game, "173"), 1),
        ("flip 173", lambda game: game.units["173"].reduced, True),
        ("strike 173 2", lambda game: game.units["173"].marks, ("strike-2",)),
        ("damage 173 none", lambda game: game.units["173"].marks, ()),
        ("damage 2706 airbase destroyed", lambda game: game.get(Damage).levels, {"2706-airbase": 3}),
        ("damage 2706-airbase x then damage 2706-airbase 1", lambda game: level(game, "2706-airbase"), 1),
        ("interdiction 2409-roads 2", lambda game: level(game, "2409-roads"), 2),
        ("targeted 44QBH -2", lambda game: game.get(Damage).targeted, {"44QBH": 2}),
        ("mark 44QBH out of supply then mark 44QBH isolated", lambda game: len(game.units["44QBH"].marks), 2),
        ("mark SAG1 detected then unmark SAG1 detected", lambda game: game.units["SAG1"].marks, ()),
        ("mark SAG1 area detected", lambda game: game.units["SAG1"].marks, ("area-detected",)),
        ("nuclear 2706 then nuclear 2409 then nuclear 2706 off", lambda game: game.get(Nuclear).markers, ("2409",)),
        ("nuclear release", lambda game: game.get(Nuclear).released, True),
        ("set supply us 3", lambda game: game.track("supply-points", "US"), 3),
        ("set sof iri +1", lambda game: game.track("sof", "IRI"), 6),
        ("set cruise-missiles us 2", lambda game: game.track("cruise-missiles", "US"), 2),
        ("set sams iran 3", lambda game: game.track("sams", "non-allied"), 3),
        ("set nuclear weapons iran 1", lambda game: game.track("nuclear-weapons", "non-allied"), 1),
    ],
)
def test_a_correction_does_what_it_says(text, now, expected):
    game = table().game
    correct(game, text)
    assert (now(game), game.audit()) == (expected, [])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("flip F-16", "F-16/1, F-16/2"),
        ("flip B-1/1", "only one side"),
        ("flip A-10/1", "not in the game"),
        ("add F-16/1", "already in the game"),
        ("move F-16/1 to iran", "can't be based"),
        ("move F-14/1 to uae", "can't be based"),
        ("remove CVN1", "aboard"),
        ("damage 173 destroyed", "Only an installation"),
        ("damage iran-sams 1", "Use 'umpire set'"),
        ("damage 2706-airbase 7", "not a Strike marker"),
        ("mark SAG1 unsupplied", "can't have"),
        ("nuclear 2706 off", "no Nuclear Attack marker"),
        ("allow airstrike on 44QBH with A-10/1", "A-10/1"),
    ],
)
def test_one_that_makes_no_sense_is_refused(text, said):
    with pytest.raises(Refusal, match=said):
        read_correction(table().view(), text)


def test_every_advanced_example_can_be_read():
    game = table()
    launch(game.game, Missile("allied", "ballistic", "", "2706-airbase"))
    game.play("allied", "airstrike on 2706-airbase with B-1/1")
    view = game.view()
    assert all(read_correction(view, text).what for text in examples(True).keys() - examples(False).keys())


@pytest.mark.parametrize(
    ("order", "setting", "event"),
    [
        ("airstrike on 44QBH with F-15E/1", {}, MissionFlown),
        (
            "bombard 44QBH with HQ-82",
            {"at": "hq-strikes", "place": PLACE | {"HQ-25": "2409"}, "marks": {"HQ-82": ["used-2"]}},
            StrikeRolled,
        ),
        (
            "cruise on iran-sams with SAG1",
            {"at": "missile-strikes", "tracks": {("cruise-missiles", "US"): 0}},
            Launched,
        ),
    ],
)
def test_a_refused_order_can_be_allowed(order, setting, event):
    played = table(**setting)
    played.refuse("allied", order)
    assert any(isinstance(notice.event, event) for notice in correct(played.game, f"allow {order}").notices)


def test_a_secret_order_cannot_be_allowed():
    view = table(at="commit-fighters", air=["F-16/1"], options=["sr-29.2.2"]).view()
    with pytest.raises(Refusal, match="rests on a secret"):
        read_correction(view, "allow commit F-16/1")


def test_a_mission_in_the_air_cannot_be_taken_apart():
    played = table(rolls=[0])
    played.play("allied", "airstrike on 44QBH with F-16/1")
    for text in ("remove F-16/1", "remove 44QBH"):
        with pytest.raises(Refusal, match="in the middle"):
            read_correction(played.view(), text)


def test_absurd_corrections_are_made_or_refused_and_play_goes_on():
    assert len(meddle("tactical-surprise", seed=1, turns=2, start=skirmish())) > 10
