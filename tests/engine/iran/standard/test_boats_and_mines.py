"""What the patrol boats do in the Reinforcement and Replacement Phase. A track at 2 is in its 1B box."""

import pytest

from engine.iran.strait import strait_hexes
from engine.series.events import VoyageRolled
from engine.series.state import Seas


def boats(game):
    return game.track("patrol-boats", "persian-gulf"), game.track("patrol-boats", "gulf-of-oman")


@pytest.fixture
def phase(position):
    def set_up(gulf=2, oman=2, **more):
        tracks = {"persian-gulf": gulf, "gulf-of-oman": oman}
        return position("persian-incursion", at="replacements", side="non-allied", patrol_boats=tracks, **more)

    return set_up


@pytest.mark.rule("GSR 5.5.2.4")
@pytest.mark.parametrize(("order", "after"), [("2 to oman-boats", (0, 4)), ("1 to gulf-boats", (3, 1))])
def test_boats_transfer_freely_while_iran_holds_both_inshore_boxes(phase, order, after):
    game = phase()
    game.play("non-allied", f"transfer {order}")
    assert (boats(game), game.events(VoyageRolled)) == (after, [])


@pytest.mark.rule("GSR 5.5.2.4")
@pytest.mark.parametrize(("die", "after"), [(5, (1, 2)), (6, (2, 1)), (9, (2, 1))])
def test_the_example_of_a_contested_transfer(phase, die, after):
    game = phase(oman=1, turn=2, sea={"oman-inshore": "contested"}).rolls(die)
    game.play("non-allied", "transfer 1 to oman-boats")
    assert boats(game) == after


@pytest.mark.rule("GSR 5.5.2.4")
def test_only_an_abort_ends_the_turns_transfers(phase):
    game = phase(4, 0, sea={"oman-inshore": "contested"}).rolls(0, 9)
    game.play("non-allied", "transfer 1 to oman-boats", "transfer 1 to oman-boats")
    assert (boats(game), len(game.events(VoyageRolled))) == ((3, 1), 2)
    assert game.refuse("non-allied", "transfer 1 to oman-boats").rule == "GSR 5.5.2.4"


@pytest.mark.rule("GSR 5.5.2.4")
def test_allied_control_of_the_box_that_they_leave_contests_it_too(phase):
    game = phase(sea={"gulf-inshore": "allied"}).rolls(9)
    game.play("non-allied", "transfer 1 to oman-boats")
    assert boats(game) == (2, 2)


@pytest.mark.rule("GSR 5.5.2.4")
@pytest.mark.parametrize(("gulf", "oman", "boxes"), [(1, 0, 2), (3, 3, 2), (2, 2, 0), (2, 4, 1)])
def test_a_transfer_stays_within_both_tracks(phase, gulf, oman, boxes):
    assert phase(gulf, oman).refuse("non-allied", f"transfer {boxes} to oman-boats").rule == "GSR 5.5.2.4"


@pytest.mark.rule("GSR 5.5.2.4")
def test_no_transfer_in_a_storm(phase):
    assert "storm" in str(phase(weather="storm").refuse("non-allied", "transfer 1 to oman-boats"))


@pytest.mark.rule("GSR 5.5.2.6")
@pytest.mark.parametrize(("place", "after"), [("2507", (1, 2)), ("2609", (1, 2)), ("3918", (2, 1)), ("3919", (2, 1))])
def test_a_mine_costs_a_box_of_that_gulf_s_track(phase, place, after):
    game = phase()
    game.play("non-allied", f"mine {place}")
    assert (game.get(Seas).mines, boats(game)) == ({place: (1,)}, after)


@pytest.mark.rule("GSR 5.5.2.6")
def test_a_marker_is_thickened_as_far_as_density_two(phase):
    game = phase(gulf=4)
    game.play("non-allied", "mine 2609", "mine 2609")
    assert game.get(Seas).mines == {"2609": (2,)}
    assert game.refuse("non-allied", "mine 2609").rule == "SR 7.5.1"


@pytest.mark.rule("GSR 5.5.2.6")
@pytest.mark.parametrize("order", ["3919", "3919 with gulf-boats", "indian-ocean", "gulf-sea", "lavan"])
def test_boats_mine_only_their_own_waters(phase, order):
    assert phase(oman=0).refuse("non-allied", f"mine {order}").rule == "GSR 5.5.2.6"


@pytest.mark.rule("GSR 5.5.2.6")
@pytest.mark.parametrize(("before", "after"), [((), (1,)), ((1,), (1, 1)), ((1, 1), (2, 1)), ((2, 1), (2, 2))])
@pytest.mark.parametrize(("track", "left"), [("gulf-boats", (1, 2)), ("oman-boats", (2, 1))])
def test_either_track_mines_the_strait_once_a_turn(phase, before, after, track, left):
    game = phase(mines={"strait": before})
    game.play("non-allied", f"mine strait with {track}")
    assert (game.get(Seas).mines, boats(game)) == ({"strait": after}, left)
    assert game.refuse("non-allied", "mine strait").rule == "GSR 5.5.2.6"


@pytest.mark.rule("GSR 5.5.5")
def test_the_allies_lay_no_mines(position):
    tracks = {("replacements", "US"): 2}
    game = position("persian-incursion", at="replacements", place={"173": "uae"}, reduced=["173"], tracks=tracks)
    assert game.refuse("allied", "mine 3919").rule == "GSR 5.5.5"
    assert game.refuse("allied", "transfer 1 to oman-boats").rule == "GSR 5.5.2.4"


@pytest.mark.rule("GSR 5.5.5.3")
def test_air_supremacy_closes_the_strait_alone_to_minelayers(phase):
    game = phase(air_holder="allied", air_level="supremacy")
    assert game.refuse("non-allied", "mine strait").rule == "GSR 5.5.5.3"
    game.play("non-allied", "mine 2609")
    assert game.get(Seas).mines == {"2609": (1,)}


@pytest.mark.rule("GSR 5.5.5.3")
def test_a_ship_within_ten_hexes_stops_the_mining_of_the_strait(phase):
    game = phase(place={"SAG1": "1814"})
    assert min(game.board.distance("1814", hex) for hex in strait_hexes(game.view())) == 10
    assert game.refuse("non-allied", "mine strait").rule == "GSR 5.5.5.3"


@pytest.mark.rule("GSR 5.5.5.3")
@pytest.mark.parametrize("ship", ["1714", "gulf-inshore"])
def test_a_ship_further_off_and_mere_superiority_do_not(phase, ship):
    game = phase(place={"SAG1": ship}, air_holder="allied", air_level="superiority")
    game.play("non-allied", "mine strait")
    assert game.get(Seas).mines == {"strait": (1,)}
