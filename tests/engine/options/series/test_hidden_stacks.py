"""Hidden stacks, as the engine keeps them. `tests/bot/secrets` plays twin games in chat."""

from random import Random

import pytest

from engine.core.choices import CAUTIONS
from engine.core.errors import Illegal
from engine.notation import parse
from engine.options.series.hidden_stacks import UnseenActed
from engine.players.doctrine import Doctrine, consult
from engine.series.covered import Covered, Pile
from engine.series.events import BattleFought, Moved
from engine.series.ground.zones import enemy_zones
from engine.umpire.correction import correct

pytestmark = pytest.mark.rule("SR 13.2")

US, IRAN = "allied", "non-allied"


@pytest.fixture
def fogged(position):
    return lambda **setting: position("persian-incursion", options=["sr-13.2"], **setting)


def seen(game, side):
    return [notice.event for notice in game.notices if notice.seen_by(side)]


def test_a_side_sees_its_own_stacks_and_the_top_of_the_others(fogged):
    game = fogged(place={"14IS": "2706", "1/92": "2706", "AH-1/1": "2706", "173": "2310", "1/82": "2310"}, at=None)
    assert set(game.view(US).units) == {"14IS", "AH-1/1", "173", "1/82"}
    assert set(game.view(IRAN).units) == {"14IS", "1/92", "AH-1/1", "173"}
    assert set(game.view().units) == {"14IS", "AH-1/1", "173"}
    assert game.view(US).get(Covered).piles == (Pile(IRAN, "2706", 1, True),)


def test_a_zone_of_control_counts_the_hidden_units(fogged):
    game = fogged(place={"14IS": "2706", "1/92": "2706"}, at=None)
    assert "2806" in enemy_zones(game.view(US), US) == enemy_zones(game.game, US)


def test_the_first_to_come_is_on_top_and_the_next_shows_when_it_leaves(fogged):
    place = {"14IS": "2706", "44QBH": "2706", "18aG": "2706", "1/92": "2805"}
    game = fogged(place=place, at="basic-movement", side=IRAN)
    game.play(IRAN, "move 18aG 44QBH to 2806", "move 1/92 to 2806")
    assert set(game.view(US).units) == {"14IS", "18aG"}
    assert [event.units for event in seen(game, US) if isinstance(event, Moved)] == [("18aG",)]
    assert [event.count for event in seen(game, US) if isinstance(event, UnseenActed)] == [1, 1]
    assert [event.units for event in seen(game, IRAN) if isinstance(event, Moved)] == [("18aG",), ("44QBH",), ("1/92",)]
    game.game.discard("18aG")
    assert set(game.view(US).units) == {"14IS", "44QBH"}


def test_an_attack_is_warned_of_what_it_cannot_count_and_then_meets_it_all(fogged):
    game = fogged(place={"173": "2806", "14IS": "2906", "19Fajr": "2906"}, at="basic-combat")
    view = game.view(US)
    assert [each.label for each in CAUTIONS(view, parse(view, "attack 2906 with 173"))] == ["Hidden units"]
    game.play(US, "attack 2906 with 173")
    assert "19Fajr" in game.view(US).units
    game.play(IRAN, "defend")
    assert game.last(BattleFought).odds.defense == 2 + 4


@pytest.mark.parametrize("under", ["1/23", "44QBH"], ids=["elite", "not elite"])
def test_a_segment_is_not_passed_over_for_what_is_hidden(fogged, under):
    reacting = {"at": "elite-movement", "side": IRAN, "tracks": {("submarine-threat", IRAN): 0}}
    game = fogged(place={"14IS": "2706", under: "2706"}, **reacting)
    assert game.waiting == (IRAN,)
    assert consult(game.view(IRAN), Doctrine(), Random(0)) is None
    assert fogged(place={"14IS": "2706"}, **reacting).waiting == ()


@pytest.mark.parametrize("text", ["move 1/92 to 2806", "add 1/92 at 2806"])
def test_the_umpire_cannot_name_a_hidden_unit(fogged, text):
    game = fogged(place={"14IS": "2706", "1/92": "2706"}, at="basic-movement", side=IRAN)
    with pytest.raises(Illegal, match="is hidden"):
        correct(game.game, text)


def test_everything_shows_when_the_game_is_over(fogged):
    game = fogged(place={"14IS": "2706", "1/92": "2706"}, turn=16, at="victory")
    assert set(game.view(US).units) == {"14IS", "1/92"}
