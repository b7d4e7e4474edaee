import pytest

from engine.series.events import BattleFought
from engine.series.ground.chemicals import Chemicals, gassed
from engine.series.ground.costs import going
from engine.series.ground.efficiency import efficiency
from engine.series.sequence import Phase
from tests.positions import advanced

pytestmark = pytest.mark.rule("GSR 16.8")

OPTION = "gsr-16.8"


@pytest.fixture
def front(position):
    def set_up(defenders=("173",), points=2):
        place = {"19Fajr": "2806", "11Gds": "2905", **dict.fromkeys(defenders, "2906")}
        tracks = {("chemical-points", "non-allied"): points}
        return position(
            "persian-incursion", options=[OPTION], place=place, tracks=tracks, at="basic-combat", side="non-allied"
        )

    return set_up


@pytest.mark.parametrize(("dice", "points"), [((3, 7), 7), ((9, 2), 9), ((0, 0), 0)])
def test_the_stock_is_the_higher_of_two_dice(opening, dice, points):
    assert opening("persian-incursion", [OPTION], rolls=dice).track("chemical-points", "non-allied") == points


def test_without_the_option_there_is_none(position):
    game = position("persian-incursion", place={"19Fajr": "2806", "173": "2906"}, at="basic-combat", side="non-allied")
    assert game.refuse("non-allied", "attack 2906 with 19Fajr chemical").rule == "GSR 16.8"


@pytest.mark.rule("GSR 16.8")
@pytest.mark.parametrize(("defenders", "rating"), [(["173"], 4), (["16UK"], 4), (["173", "2REP"], 4)])
def test_a_marker_lowers_the_defenders_efficiency(front, defenders, rating):
    game = front(defenders)
    game.play("non-allied", "attack 2906 with 19Fajr chemical")
    game.skip_until(lambda _: game.events(BattleFought))
    assert sum(shift.amount for shift in game.last(BattleFought).odds.shifts) == 4 - rating


@pytest.mark.parametrize(("chemical", "left", "given"), [("chemical", 1, 5), ("", 2, 0)])
def test_each_use_gives_the_allies_five_points_that_buy_no_initiative(front, chemical, left, given):
    game = front().rolls(4)
    game.play("non-allied", f"attack 2906 with 19Fajr {chemical}")
    assert game.track("chemical-points", "non-allied") == left
    assert (game.track("victory-points", "allied"), game.track("turn-points", "allied")) == (given, 0)


def test_it_takes_a_point_and_an_iranian_unit(front):
    assert front(points=0).refuse("non-allied", "attack 2906 with 19Fajr chemical").rule == "GSR 16.8"
    assert front().refuse("non-allied", "attack 2906 with 11Gds chemical").rule == "GSR 16.8"


def gassing(hq="HQ-MoM", at="2805", **setting):
    place = {"19Fajr": "2806", "173": "2906", hq: at}
    tracks = {("chemical-points", "non-allied"): 5}
    return advanced(options=[OPTION], place=place, tracks=tracks, at="basic-combat", side="non-allied", **setting)


@pytest.mark.rule("SR 18.2.4")
def test_an_hq_places_the_marker_without_spending_a_use():
    game = gassing(marks={"HQ-MoM": ["used-2"]})
    game.play("non-allied", "attack 2906 with 19Fajr chemical")
    assert gassed(game.game, "2906")


@pytest.mark.rule("SR 18.2.4")
@pytest.mark.parametrize(
    "setting",
    [
        {"hq": "HQ-SoS"},
        {"at": "2507"},
        {"marks": {"HQ-MoM": ["unsupplied"]}},
        {"marks": {"HQ-MoM": ["isolated"]}},
    ],
)
def test_the_hq_is_in_range_supplied_and_over_an_attacker(setting):
    assert gassing(**setting).refuse("non-allied", "attack 2906 with 19Fajr chemical").rule == "SR 18.2.4"


@pytest.mark.rule("SR 18.2.4")
def test_the_markers_are_a_limit():
    game = gassing()
    game.put(Chemicals(("5017", "5117", "5217")))
    assert game.refuse("non-allied", "attack 2906 with 19Fajr chemical").rule == "SR 18.2.4"


@pytest.mark.rule("SR 18.2.4")
@pytest.mark.parametrize("scenario", ["persian-incursion", "tactical-surprise"])
def test_a_marker_hampers_anyone_until_reorganization(position, scenario):
    game = position(scenario, options=[OPTION], place={"19Fajr": "2906"}, at=None)

    def figures():
        unit = game.units["19Fajr"]
        strides = going(game.game, unit).strides
        return efficiency(game.game, unit), strides("2806")["2906"] / 6, strides("2906")["2806"] / 6

    game.put(Chemicals(("2906",)))
    assert figures() == (4 - 3, 2, 2)
    game.act(lambda: game.push(Phase("Reorganization")))
    game.skip_until(lambda game: not game.decisions)
    assert figures() == (4, 1, 1)
