from engine.series.events import Captured
from render.notes import Mark, of_events
from tests.positions import position


def test_a_place_that_changed_hands_twice_shows_who_took_it_last():
    takers = (("allied", "2310"), ("allied", "2410"), ("non-allied", "2310"))
    notes = of_events(position().view(), [Captured(side=side, place=place) for side, place in takers])
    assert notes.marks == [Mark("2410", "capture", "taken", "allied"), Mark("2310", "capture", "taken", "non-allied")]
