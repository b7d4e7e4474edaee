import pytest

from engine.core.state import Piece, Tracks
from engine.iran.state import Missiles, Site
from engine.series.state import BY_AIR, FOUGHT, MOVED, ClearingMarker, Conditions, Seas, Spent, Territory
from render import fingerprint

PIECES = [Piece("173", "2409"), Piece("2/23", "2410")]


def test_the_initiative_does_not_count(position):
    assert fingerprint(position(PIECES, Conditions(initiative="allied"))) == fingerprint(position(PIECES))


def test_the_header_and_passing_marks_do_not_count(position):
    marked = [PIECES[1], Piece("173", "2409", marks=(FOUGHT, MOVED))]
    later = position(marked, Conditions(weather="overcast"), Spent(turn={"airlift": 1}), turn=2, phase="Weather")
    assert fingerprint(later) == fingerprint(position(PIECES))


@pytest.mark.parametrize(
    "piece", [Piece("173", "2509"), Piece("173", "2409", True), Piece("173", "2409", marks=(BY_AIR,))]
)
def test_a_change_to_a_unit_counts(position, piece):
    assert fingerprint(position([piece, PIECES[1]])) != fingerprint(position(PIECES))


def test_a_beachhead_counts(position):
    assert fingerprint(position([*PIECES, Piece("BH1", "2410")])) != fingerprint(position(PIECES))


@pytest.mark.parametrize(
    "corner",
    [
        Conditions(season="wet"),
        Territory(control={"2408": "allied"}),
        Territory(entered={"2408": "allied"}),
        Territory(clearing={"2210": ClearingMarker("allied")}),
        Seas(control={"gulf-sea": "allied"}),
        Seas(mines={"strait": (1,)}),
        Missiles({"1806": Site(None)}),
        Tracks({"patrol-boats": {"persian-gulf": 1}}),
        Tracks({"victory-points": {"allied": 3}}),
    ],
)
def test_a_change_to_a_marker_counts(position, corner):
    assert fingerprint(position(PIECES, corner)) != fingerprint(position(PIECES))
