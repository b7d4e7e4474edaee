"""A helicopter that has lost its beachhead can be left alone in a hex that Iran still controls."""

import pytest


@pytest.mark.rule("SR 11.2")
def test_no_unit_is_rebuilt_on_top_of_it(position):
    place = {"AH-64/82": "2507", "44QBH": "eliminated"}
    tracks = {("replacements", "IRI"): 2}
    game = position(place=place, tracks=tracks, at="replacements", side="non-allied")
    assert game.refuse("non-allied", "rebuild 44QBH at 2507").rule == "SR 11.2"


@pytest.mark.rule("GSR 8.2")
def test_reinforcements_are_not_placed_on_top_of_it(position):
    game = position(place={"AH-64/82": "2507"}, at="arrivals", side="non-allied")
    assert game.refuse("non-allied", "place 18aG at 2507").rule == "GSR 8.2"
    game.play("non-allied", "auto")
    assert game.audit() == []
