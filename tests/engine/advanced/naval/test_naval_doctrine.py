"""What doctrine does with ships, and about places that are about to be lost."""

from engine.players.doctrine import Ruling
from tests.engine.advanced.hits import hit
from tests.engine.advanced.naval.test_surface_combat import DUEL, at_sea
from tests.engine.players.delegation import doctrine_order, verdict
from tests.positions import advanced

IRAN = "non-allied"


def test_a_warship_fires_unless_its_owner_passes_or_wants_to_be_asked():
    game = at_sea(DUEL, seen=DUEL)
    assert doctrine_order(game, "allied", "default") == "engage SAG-PRC with SAG1"
    assert doctrine_order(game, "allied", "pass surface action") == "done"
    assert doctrine_order(game, "allied", "pass all") == "done"
    assert not isinstance(verdict(game, "allied", "ask me about surface action"), Ruling)


def test_a_hidden_carrier_does_not_stir_up_the_patrol_boats():
    assert doctrine_order(at_sea({"CVN1": "2211"}, boats=4), "allied", "default") == "done"


def test_a_ship_bombards_what_is_in_range():
    game = advanced(place={"SAG1": "2411", "44QBH": "2410"}, detected=["44QBH"], at="naval-bombardment")
    assert doctrine_order(game, "allied", "default").startswith("bombard ")


def test_only_a_ship_that_one_more_hit_would_sink_falls_back():
    def after(result):
        game = hit(at_sea({"SAG1": "oman-sea"}, at=None), "SAG1", result)
        game.run("ship-retreats")
        return doctrine_order(game, "allied", "default")

    assert (after("1"), after("2")) == ("done", "sail SAG1 to diego-garcia")


def test_only_what_is_about_to_be_lost_is_wrecked_and_only_with_leave():
    assert doctrine_order(advanced(place={"173": "2606"}, at="deliberate-damage"), IRAN, "default") == "done"
    cleared = advanced(place={"173": "2706", "1/82": "2706"}, at=("clearing", "deliberate-damage"), rolls=[0, 9])
    assert verdict(cleared, IRAN, "default") is None
    assert doctrine_order(cleared, IRAN, "default", absent=True) == "done"
    assert doctrine_order(cleared, IRAN, "answer everything") == "done"
    assert doctrine_order(cleared, IRAN, "pass demolition") == "done"
    assert doctrine_order(cleared, IRAN, "answer demolition") == "demolish 2706-airbase"


def test_a_player_who_is_there_is_asked_to_bombard():
    game = advanced(place={"SAG1": "2411", "44QBH": "2410"}, detected=["44QBH"], at="naval-bombardment")
    assert verdict(game, "allied", "default", present=True) is None


def test_mining_is_waited_for_only_if_a_marker_should_get_through():
    def mining(defenses, place):
        tracks = {("detection", "allied"): defenses, ("sams", "allied"): defenses}
        return advanced(place=place, tracks=tracks, at="aerial-mining", side=IRAN)

    assert verdict(mining(0, {}), IRAN, "default") is None
    assert doctrine_order(mining(10, {"HQ-82": "2409", "173": "2410", "SAG1": "2411"}), IRAN, "default") == "done"
