"""Automatic victory only with the initiative."""

import pytest

from engine.series import events


@pytest.mark.rule("SR 12.2.1")
@pytest.mark.parametrize(
    ("options", "initiative", "rolls"),
    [([], "", True), (["sr-12.2.1"], "allied", True), (["sr-12.2.1"], "", False), (["sr-12.2.1"], "non-allied", False)],
)
def test_only_the_side_with_the_initiative_rolls(position, options, initiative, rolls):
    lead = {("victory-points", "allied"): 200}
    game = position("persian-incursion", options=options, tracks=lead, initiative=initiative, rolls=[0], at="victory")
    assert bool(game.events(events.Tested)) == bool(game.outcome) == rolls
