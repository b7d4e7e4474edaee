"""Sea transport."""

import pytest

from tests.engine.situations import moving, stack

BOXES = ("oman-sea", "gulf-sea", "oman-inshore", "gulf-inshore")
OURS = dict.fromkeys(BOXES, "allied")
NO_BOATS = {"persian-gulf": 0}


def sailing(place, sea=OURS, **more):
    return moving(place, sea=sea, patrol_boats=NO_BOATS, **more)


@pytest.mark.rule("BR 4.5", "GSR 6.2.5")
def test_sea_transport_lands_three_points_a_segment_at_a_port_or_beachhead():
    game = sailing(stack("uae", "173 1/82 3-LAR 1/7"), beachheads=["2410"], control={"2606": "allied"})
    assert game.refuse("allied", "ship 173 to 2408").rule == "BR 4.5"
    assert game.refuse("allied", "ship 173 to 2507").rule == "BR 4.5"
    game.play("allied", "ship 173 1/82 3-LAR to 2410")
    assert game.refuse("allied", "ship 1/7 to 2410").rule == "BR 4.5"
    game.play("allied", "ship 1/7 to 2606")
    assert (game.where("3-LAR"), game.where("1/7")) == ("2410", "2606")


@pytest.mark.rule("BR 4.5", "BR 4.3")
def test_sea_transport_rolls_through_contested_waters_and_lands_nothing_in_hostile_ones():
    contested = sailing({"173": "uae"}, sea={**OURS, "gulf-inshore": "contested"}, beachheads=["2410"], rolls=[9])
    contested.play("allied", "ship 173 to 2410")
    assert (contested.where("173"), contested.units["173"].reduced) == ("uae", True)
    assert sailing({"173": "uae"}, sea={}, beachheads=["2410"]).refuse("allied", "ship 173 to 2410").rule == "BR 4.3"
