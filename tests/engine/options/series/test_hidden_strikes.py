"""SR 29.2.1: strikes whose air units are a secret."""

from random import Random

import pytest

from bot.text import narrate, prompt, status, unit_list
from bot.text.summary import summarized
from engine.advanced.air.mission_events import DefenseRolled, MissionFlown
from engine.advanced.air.orders import Scramble
from engine.advanced.strikes.orders import AirStrikes
from engine.core.events import Sealed, Unsealed
from engine.options.air.common import AirChecked
from engine.options.series.hidden_strikes import StrikeCounted
from engine.players.advice import hints
from engine.series.sequence import Phase
from tests.engine.advanced.flying import IRAN, blows, strike_phase
from tests.positions import advanced

pytestmark = pytest.mark.rule("SR 29.2.1")
ON = ["sr-29.2.1"]
AIR = dict.fromkeys(["F-15E/1", "F-15E/2", "F-16/1", "F-16/2", "F-16CJ/1"], "")
AIR |= dict.fromkeys(["F-15C/1", "F-14/1", "F-14/2"], "superiority")
MISSES = (9,) * 20


def as_iran_sees_it(game):
    view = game.view(IRAN)
    heard = (each.event for each in game.notices if each.audience is None or IRAN in each.audience)
    events = [event for event in heard if not isinstance(event, Sealed)]
    return narrate(view.components, events), prompt(view), status(view), unit_list(view, "air"), hints(view, Random(1))


def declared(order, *rolls):
    game = strike_phase(*rolls, *MISSES, air=AIR, options=ON)
    game.play("allied", f"airstrike on 2706-airbase with {order}")
    return game


def test_a_declaration_shows_only_its_target():
    games = [declared(order) for order in ("F-15E/1", "F-16/1 F-16/2 escort F-15C/1 screen F-16CJ/1")]
    assert as_iran_sees_it(games[0]) == as_iran_sees_it(games[1])
    assert games[0].refuse("allied", "airstrike on 2507-port with F-15E/1").rule == "SR 23.1"


def test_one_that_is_seen_early_shows_its_size_until_interceptors_are_sent():
    games = [declared(order, 0) for order in ("F-15E/1 F-15E/2", "F-16/1 escort F-15C/1")]
    for game in games:
        game.play("allied", "done")
        assert isinstance(game.decisions[0], Scramble)
        assert (game.last(StrikeCounted).count, game.last(StrikeCounted).weasel) == (2, False)
    assert as_iran_sees_it(games[0]) == as_iran_sees_it(games[1])
    games[0].play(IRAN, "intercept with F-14/1 F-14/2")
    assert games[0].last(MissionFlown).package.flyers == ("F-15E/1", "F-15E/2")


def test_a_wild_weasel_is_owned_up_to():
    game = declared("F-15E/1 screen F-16CJ/1", 0)
    game.play("allied", "done")
    assert game.last(StrikeCounted).weasel


def test_any_other_is_shown_after_its_detection_roll_and_flies_as_usual():
    game = declared("F-15E/1")
    assert not game.events(MissionFlown)
    game.play("allied", "done")
    assert (game.events(StrikeCounted), len(blows(game)), game.plane("F-15E/1").box) == ([], 1, "flown")


def test_a_hidden_escort_cannot_intercept_and_every_seal_is_opened():
    game = advanced(at=None, air=AIR | {"Su-24/1": ""}, options=ON).rolls(0, *MISSES)
    game.act(lambda: game.push(Phase("First strike")))
    game.skip_until(lambda now: AirStrikes(IRAN) in now.decisions)
    game.strike(IRAN, "airstrike on dhafra-airbase with Su-24/1 escort F-14/1")
    game.strike("allied", "airstrike on 2706-airbase with F-15E/1")
    assert game.refuse(IRAN, "intercept with F-14/1").rule == "SR 24.4"
    game.skip_until(lambda now: not now.decisions)
    assert [each.value for each in game.events(Unsealed)] == ["Su-24/1 F-14/1", "F-15E/1"]


@pytest.mark.rule("SS4 4.2", "SS4 4.5.4")
def test_neither_a_maintenance_roll_nor_a_waiting_screen_gives_a_mission_away():
    games = []
    for screen, striker in (("F-15E/1", "F-16/1"), ("F-15E/2", "F-16/2")):
        game = strike_phase(0, *MISSES, air=AIR, options=[*ON, "ss4-4.2", "ss4-4.5.4"])
        game.strike("allied", f"screen with {screen}", f"airstrike on 2706-airbase with {striker}")
        assert isinstance(game.decisions[0], Scramble)
        games.append(game)
    assert as_iran_sees_it(games[0]) == as_iran_sees_it(games[1])
    games[0].play(IRAN, "done")
    assert [each.what for each in games[0].events(AirChecked)] == ["Maintenance of F-16/1"]


def test_the_summary_of_a_detection_roll_names_the_target_alone():
    game = declared("F-15E/1", 0)
    rolled = [event for event in game.play("allied", "done") if isinstance(event, DefenseRolled)]
    (line,) = summarized(game.components, rolled)
    assert "Allied strike on Bandar Abbas airbase (2706): seen early" in str(line)
