"""GMT's example of an amphibious assault, moved from Wonsan to three flat beaches around Jask.

Iran's counters stand in with the example's values: three infantry divisions defend, and a Royal Marine unit is the
Korean marine division. The example gives no dice, so these are rolls that bring its results on the chart.
"""

import pytest

from engine.series.beachheads import beachheads
from engine.series.decisions import Foothold
from engine.series.events import BattleFought
from tests.engine.series.naval.coast import OPEN_SEAS, US, at_sea, attack, face, ids_at, with_values
from tests.engine.situations import amounts, stack

NORTH = "1/7 2/7 3/7 1/4 3-LAR HQ-MEF"
SOUTH = "1/1 2/1 3/1 2/4 1-LAR 1ArmBn"
KOREANS = "40/3Cdo"
DEFENDERS = {"19Fajr": "3717", "8Najaf": "3817", "14IH": "4118"}
FLEET = "AMPH1 AMPH2 AMPH-UK CVN1 CVN2"
SEGMENTS = ("initiative-movement", "initiative-combat", "exploitation-movement", "exploitation-combat")
UNHARMED = 9


def wonsan():
    divisions = ((id, face(8, 6, 4, 5, 2), face(4, 3, 4, 4, 1)) for id in DEFENDERS)
    place = {
        **stack("oman-sea", FLEET),
        **stack("AMPH1", f"{NORTH} AH-1Z/1"),
        **stack("AMPH2", f"{SOUTH} AH-1Z/2"),
        KOREANS: "AMPH-UK",
        **DEFENDERS,
    }
    return at_sea(
        place,
        scenario="persian-incursion",
        components=with_values((KOREANS, face(7, 8, 4, 7, 3), None), *divisions),
        at=SEGMENTS,
        tracks={**OPEN_SEAS["tracks"], ("air-points", US): 12},
        air_holder=US,
        air_level="supremacy",
    )


@pytest.mark.rule("SR 8.5.8")
def test_the_amphs_cannot_simply_go_straight_to_the_beach():
    game = wonsan()
    game.play(US, "sail AMPH1 to 3718")
    assert game.refuse(US, f"assault 3717 with {NORTH}").rule == "SR 8.5.8"


@pytest.mark.rule("SR 8.5.8", "SR 8.5.8.1", "SR 8.5.8.2", "SR 2.4.4", "SR 9.5.3", "SR 9.5.5", "SR 9.6.1")
def test_the_printed_example():
    game = wonsan()
    assert game.audit() == []

    # Initiative movement: everything enters the Inshore Box.
    game.play(US, f"sail {FLEET} to oman-inshore", "done", "done")

    # Exploitation movement: each AMPH goes to its own beach, and the carriers to where they can support.
    game.play(US, "sail AMPH1 to 3718", "sail AMPH2 to 3818", "sail AMPH-UK to 4119")
    game.play(US, "sail CVN1 to 4018", "sail CVN2 to 3919")
    game.play(US, f"assault 3717 with {NORTH}", f"assault 3817 with {SOUTH}", f"assault 4118 with {KOREANS}", "done")
    assert not game.at("3717")[1:]

    # Exploitation combat: support is at its limit each time, with shifts of -2 and -1 against +2 for Efficiency.
    attack(game, f"attack 3717 with {NORTH} air 4 support AMPH1 AH-1Z/1", UNHARMED, UNHARMED, 5)
    assert game.decisions == (Foothold(US, "3717"),)
    game.play(US, "beachhead")
    attack(game, f"attack 3817 with {SOUTH} lead 1/1 air 4 support AMPH2 AH-1Z/2", UNHARMED, UNHARMED, 9)
    game.play(US, "done")
    attack(game, f"attack 4118 with {KOREANS} air 4 support AMPH-UK CVN1", UNHARMED, 5)
    game.play(US, "done")
    battles = game.events(BattleFought)
    assert [(battle.odds.attack, battle.odds.defense) for battle in battles] == [(5, 6), (7, 6), (4, 6)]
    assert [amounts(battle.odds.shifts) for battle in battles] == [[-2, -1, 2]] * 3
    support = [sum(each.amount for each in b.odds.modifiers if each.label != "remainder") for b in battles]
    assert support == [-6, -6, -6]
    assert [str(battle.result) for battle in battles] == ["-/1R", "1/1R", "-/1R"]

    # One battalion is lost, each division loses a step and retreats, and one beachhead is placed.
    assert ids_at(game, "eliminated") == ["1/1"]
    assert all(game.units[id].reduced and game.where(id) != beach for id, beach in DEFENDERS.items())
    assert ids_at(game, "3717") == [*NORTH.split(), "BH1"]
    assert ids_at(game, "3817") == SOUTH.split()[1:]
    assert ids_at(game, "4118") == [KOREANS]
    assert list(beachheads(game)) == ["3717"]
    assert (game.where("AH-1Z/1"), game.where("AH-1Z/2")) == ("AMPH1", "AMPH2")
