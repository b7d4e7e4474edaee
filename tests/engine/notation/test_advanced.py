"""Air units by type and count, and targets by name."""

from random import Random

import pytest

from engine.advanced.targets import candidates
from engine.core.choices import check, next_choices
from engine.core.errors import Ambiguous, Illegal, Malformed
from engine.notation import complete, outline, parse, parse_draft, write
from engine.simulation import PLAYERS
from tests.positions import advanced

READY = "F-15E/1 F-15E/2 F-15E/3 F-15E/4 F-15C/1 F-15C/2 F-16CJ/1 B-52/1 A-10/1 A-10/2 FA-18F/1 FA-18F/2 Su-24/1 F-4/1"
AIR = dict.fromkeys(READY.split(), "") | {"F-22/1": "superiority", "F-22/2": "", "F-14/1": "superiority"}
UNITS = {"CVN1": "oman-sea", "SAG1": "oman-sea", "173": "2409", "AH-64/82": "2310", "8Najaf": "2410", "HQ-MoM": "2507"}


def board(at="air-strikes", side="allied", air=None, **setting):
    sites = {"2105": True, "1707": True}
    setting |= {"place": UNITS, "missiles": sites, "detected": ["2105"], "control": {"2310": "allied"}}
    return advanced(at=at, side=side, air=AIR | (air or {}), **setting)


def meant(game, text):
    view = game.view(game.waiting[0])
    check(view, order := parse(view, text))
    return write(order)


@pytest.mark.parametrize(
    ("typed", "order"),
    [
        ("2 F-15E on 2606 airbase, escort 1 F-22", "2706-airbase with F-15E/1 F-15E/2 escort F-22/1"),
        ("2 F-15E on natanz screen weasel mixed", "natanz-nuclear with F-15E/1 F-15E/2 screen F-16CJ/1 mixed"),
        ("strike Bandar Abbas airbase with f15e", "2706-airbase with F-15E/1"),
        ("bomb sams with 2 x F/A-18F from CVN1", "iran-sams with FA-18F/1 FA-18F/2"),
        ("Two F-15Es against the Iranian SAMs", "iran-sams with F-15E/1 F-15E/2"),
        ("2xf18f natanz stand off", "natanz-nuclear with FA-18F/1 FA-18F/2 standoff"),
        ("f-15 x2 at 2105", "2105-ssm with F-15E/1 F-15E/2"),
        ("weasel and a B-52 on airport at Jask escorted by raptor", "3918-airfield with F-16CJ/1 B-52/1 escort F-22/1"),
        ("strike suza with F-15E/1 + 1 F-15E", "8Najaf with F-15E/1 F-15E/2"),
        (
            "strike gulf boats with all F-15E escort F-22",
            "gulf-boats with F-15E/1 F-15E/2 escort F-22/1",
        ),
        ("interdict 2208 with up to 4 A-10", "2208-roads with A-10/1 A-10/2"),
    ],
)
def test_a_strike_as_people_type_it(typed, order):
    assert meant(board(), typed) == f"airstrike on {order}"


@pytest.mark.parametrize(
    ("at", "side", "typed", "order"),
    [
        ("air-strikes", "allied", "strike 8 Najaf with AH-64/82", "bombard 8Najaf with AH-64/82"),
        ("air-strikes", "allied", "bombard AH-64/82 on suza", "bombard 8Najaf with AH-64/82"),
        ("aerial-mining", "non-allied", "mine strait", "airmine strait"),
        ("aerial-mining", "non-allied", "mine strait with F-14", "airmine strait escort F-14/1"),
        ("missile-strikes", "non-allied", "scud al dhafra", "ballistic on dhafra-airbase"),
        ("missile-strikes", "allied", "cruise radar with a B-52", "cruise on iran-detection by B-52/1"),
        ("commit-fighters", "allied", "commit 1 F-22 2 F-15C", "commit F-22/2 F-15C/1 F-15C/2"),
        ("commit-fighters", "allied", "all fighters", "commit F-22/2 F-15C/1 F-15C/2"),
        ("air-combat", "allied", "pair f22 vs tomcat", "pair F-22/1 with F-14/1"),
        ("electronic-detection", "allied", "detect 1707", "listen 1707-ssm"),
        ("special-operations", "allied", "detect ssm at 1707", "recon 1707-ssm"),
        ("special-operations", "allied", "raid SAM track by Mossad", "raid iran-sams by is"),
        ("stationing", "allied", "station 2 A-10 from UAE to Diego Garcia", "station A-10/1 A-10/2 at diego-garcia"),
        ("basic-combat", "allied", "attack suza with 173 support 2 A-10", "attack 2410 with 173 cas A-10/1 A-10/2"),
    ],
)
def test_the_other_orders_as_people_type_them(at, side, typed, order):
    view = board(at, side).view(side)
    if view.decision:
        check(view, parse(view, typed))
    assert write(parse(view, typed)) == order


def test_commit_all_leaves_out_those_that_cannot_start_a_fight():
    game = advanced(at="commit-fighters", air=["F-22/1", "F-16/1", "B-52/1", "F-16CJ/1", "F-14/1"])
    assert write(parse(game.view("allied"), "commit all")) == "commit F-22/1 F-16/1"


def test_the_counters_picked_are_ready_and_the_strongest():
    game = board(air={"F-15E/1": "flown"}, reduced=["F-15E/2"])
    assert meant(game, "2 F-15E on sams") == "airstrike on iran-sams with F-15E/3 F-15E/4"


@pytest.mark.rule("GSR 13.4")
def test_the_counters_picked_can_fly_together():
    game = advanced(at="air-strikes", air=["F-15E/1", "F-15E-SA/1", "F-15E-SA/2"], boxes=["saudi-arabia"])
    assert meant(game, "2 F-15E on sams") == "airstrike on iran-sams with F-15E-SA/1 F-15E-SA/2"
    assert meant(game, "saudi f15e on sams") == "airstrike on iran-sams with F-15E-SA/1"


@pytest.mark.parametrize(
    ("typed", "error", "said"),
    [
        ("3 F-15E on 2606 airbase, escort 1 F-22", Illegal, "At most 2 air units strike in one mission"),
        ("5 F-15E on sams", Illegal, "You have only 4 F-15E in play"),
        ("B-2 on sams", Illegal, "You have no B-2 in play"),
        ("2 A-10 on sams", Illegal, "A-10/2 is in the Flown Box"),
        ("F-15E on 1707", Illegal, "must be detected first"),
        ("F-15E on bushehr", Ambiguous, "Bushehr airbase or Bushehr nuclear facility"),
        ("F-15E on 3918", Ambiguous, "Jask airfield (3918) or Jask port (3918)"),
        ("F-15E on 2208", Malformed, "interdict 2208"),
        ("F-15E on 2705 airbase", Malformed, "Did you mean Bandar Abbas airbase (2706)?"),
        ("F-15E on natnaz", Malformed, "Did you mean Natanz nuclear facility?"),
        ("bombard 173 with AH-64/82", Illegal, "That is your own"),
        ("F-15E on 9999", Malformed, "no hex 9999"),
        ("strike sams with 2 F-51E", Malformed, "Did you mean F-15E"),
        ("strike sams with 2", Malformed, "no air unit"),
        ("strike sams with F-15E escrot F-22", Malformed, "Did you mean escort"),
    ],
)
def test_refusals_say_what_is_wrong(typed, error, said):
    refusal = board(air={"A-10/2": "flown"}).refuse("allied", typed)
    assert isinstance(refusal, error)
    assert said in str(refusal)


@pytest.mark.parametrize("side", ["allied", "non-allied"])
def test_every_target_answers_to_its_id_and_to_the_name_that_it_is_shown_by(side):
    view = board(side=side, beachheads=["2409"]).view(side)
    for target in candidates(view, side):
        assert [parse(view, f"ballistic on {name}").target for name in (target.id, target.name)] == [target.id] * 2


def test_an_outline_leaves_the_counters_open():
    view, typed = board().view("allied"), "f15e/2 and 2 hornets on sams, escort f22"
    assert outline(view, typed) == "airstrike on iran-sams with F-15E/2 2 Hornet escort 1 F-22"
    assert outline(view, typed, by_type=True) == "airstrike on iran-sams with 1 F-15E 2 Hornet escort 1 F-22"


def test_completion_offers_targets_and_air_units():
    view = board().view("allied")
    assert [text for _, text in complete(view, "stri")] == ["airstrike"]
    assert complete(view, "strike nata") == [("on Natanz nuclear facility", "strike on natanz-nuclear")]
    assert complete(view, "strike sams with f15") == [("with F-15E/1", "strike sams with F-15E/1")]
    assert complete(view, "strike sams with 2 f15") == [("2 F-15E", "strike sams with 2 F-15E")]
    assert "2 F-15E on iran-sams" in [text for _, text in complete(view, "2 F-15E on sa")]


def test_a_random_players_orders_and_drafts_survive_writing(opening):
    game, rng = opening("tactical-surprise").game, Random(1)
    for _ in range(90):
        view = game.view(game.waiting[0])
        order = PLAYERS["random"](view, rng)
        assert parse(view, write(order)) == order
        draft = next(next_choices(view, None, rng.shuffle)).draft
        assert parse_draft(view, write(draft)) == draft
        game.play(view.side, order)
