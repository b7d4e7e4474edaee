"""GSR 16.1: which wings get the F-35Cs, and how their counters are drawn."""

import pytest

from engine.advanced.air.events import PilotsDrawn
from engine.advanced.air.forces import based_at
from engine.core.errors import Malformed
from tests.positions import advanced

FLEET = dict.fromkeys(("CVN1", "CVN2", "CVN3", "CVN4"), "oman-sea")


def arrived(*options, place=FLEET, **setting):
    return advanced(place=place, options=options, at="air-arrivals", turn=12, **setting)


def wing(game, ship):
    """The last letter of each type, but for the Wild Weasel."""
    return "".join(sorted(plane.counter.type[-1] for plane in based_at(game.game, ship) if not plane.has("weasel")))


@pytest.mark.rule("GSR 16.1.1", "GSR 16.1.2")
@pytest.mark.parametrize(
    ("options", "wings"),
    [
        (["16.1.1=2fe"], ["CEF", "CFF", "EFF", "EFF"]),
        (["16.1.1=2xexf"], ["EFF", "CFF", "EFF", "CEF"]),
        (["16.1.1=1xf", "16.1.2=xe"], ["EFF", "CEF", "CFF", "EFF"]),
    ],
)
def test_the_player_chooses_the_wings_and_the_hornets(options, wings):
    game = arrived(*options)
    assert [wing(game, ship) for ship in FLEET] == wings


@pytest.mark.rule("GSR 16.1.1")
@pytest.mark.parametrize("value", ["1ef", "2xe", "1xxxxe", "4eeee"])
def test_the_number_that_is_paid_for_is_the_number_of_wings(value):
    with pytest.raises(Malformed):
        arrived(f"16.1.1={value}")


@pytest.mark.rule("GSR 16.1.3")
@pytest.mark.parametrize(("letter", "aboard"), [("e", "EM"), ("f", "FM")])
def test_either_replaced_hornet_may_join_the_french_carrier(letter, aboard):
    game = arrived("16.1.1=2ef", f"16.1.3={letter}", place={**FLEET, "CVN-FR": "oman-sea"})
    assert wing(game, "CVN-FR") == aboard


@pytest.mark.rule("SR 15.2.4", "SR 30.1", "GSR 16.1.1", "GSR 18.2.1.1")
def test_the_lots_are_among_all_three_f_35cs_and_all_four_hornets():
    game = arrived("16.1.1", place={"CVN1": "oman-sea", "CVN2": "oman-sea"})
    lots = {id: lot for each in game.events(PilotsDrawn) for id, lot in zip(each.aircraft, each.lots, strict=True)}
    assert (lots["F-35C-USN/1"].faces, lots["FA-18E/2"].faces) == (3, 4)
