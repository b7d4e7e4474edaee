"""Spending Naval SSM Points, and getting more."""

from random import Random

import pytest

from engine.core.state import Seal, Seals
from engine.iran.decisions import Interception, SeaDenial
from engine.iran.missiles.sites import change_site
from engine.iran.state import Missiles, Site
from engine.players.doctrine import Doctrine, consult
from engine.series.events import SeaControlRolled, VoyageRolled

SITES = {"2007": True, "2108": True, "2109": True, "2604": False, "3914": True, "4114": False}
FRIENDLY_SEAS = dict.fromkeys(("oman-sea", "oman-inshore", "gulf-sea", "gulf-inshore"), "allied")
NO_BOATS = {"persian-gulf": 0, "gulf-of-oman": 0}


def missile_modifier(roll):
    return sum(modifier.amount for modifier in roll.modifiers if modifier.rule.startswith("GSR 5.5.3"))


@pytest.fixture
def denying(position):
    def set_up(missiles=SITES, **more):
        return position(
            "persian-incursion", missiles=missiles, at=("sea-denial", "sea-control"), side="non-allied", **more
        )

    return set_up


@pytest.fixture
def sailing(position):
    def set_up(missiles=SITES, **more):
        place = {"AMPH1": "indian-ocean", "AMPH2": "indian-ocean", "AMPH3": "oman-sea", "1/25": "diego-garcia"}
        return position(
            "persian-incursion", missiles=missiles, place=place, sea=FRIENDLY_SEAS, patrol_boats=NO_BOATS, **more
        )

    return set_up


@pytest.mark.rule("GSR 5.5.3.3", "GSR 5.5.3.5")
def test_firing_costs_a_point_and_reveals_the_marker_without_detecting_it(denying):
    game = denying()
    game.play("non-allied", "fire 2109 at gulf-sea")
    assert game.track("missile-points", "non-allied") == 19
    seen = game.view("allied").get(Missiles).sites
    assert (seen["2109"], seen["2108"]) == (Site(True, revealed=True), Site(None))


@pytest.mark.rule("GSR 5.5.3.5.1")
def test_missiles_count_against_the_rolls_that_they_are_fired_at(denying):
    game = denying(sea={"gulf-inshore": "contested", "oman-sea": "non-allied", "oman-inshore": "contested"})
    game.play("non-allied", "fire 2109 at gulf-sea", "fire 2108 at gulf-sea", "fire 3914 at oman-inshore")
    assert game.refuse("non-allied", "fire 2007 at gulf-sea").rule == "GSR 5.5.3.5.1"
    game.play("non-allied", "done")
    rolled = {event.box: missile_modifier(event.roll) for event in game.events(SeaControlRolled)}
    assert rolled == {"gulf-sea": -2, "gulf-inshore": 0, "oman-sea": 0, "oman-inshore": -1}
    game.run("sea-control")
    assert not any(missile_modifier(event.roll) for event in game.events(SeaControlRolled)[4:])


@pytest.mark.rule("GSR 5.5.3.5")
@pytest.mark.parametrize("order", ["fire 2109 at oman-sea", "fire 3914 at gulf-inshore", "fire 3914 at indian-ocean"])
def test_a_marker_covers_its_own_gulf(denying, order):
    assert denying().refuse("non-allied", order).rule == "GSR 5.5.3.5.1"


@pytest.mark.rule("GSR 5.5.3.5")
def test_a_dummy_cannot_fire_nor_a_marker_twice_in_a_phase(denying):
    game = denying()
    game.play("non-allied", "fire 2109")
    for hex in ("2109", "2604", "2106"):
        assert game.refuse("non-allied", f"fire {hex}").rule == "GSR 5.5.3.5"


@pytest.mark.rule("GSR 5.5.3.5")
def test_a_damaged_marker_fires_the_last_point(denying):
    game = denying(tracks={("missile-points", "non-allied"): 1})
    change_site(game.game, "2109", revealed=True, detected=True, damaged=True)
    game.play("non-allied", "fire 2109")
    assert (game.track("missile-points", "non-allied"), game.decisions) == (0, ())


def test_iran_is_asked_even_when_only_it_knows_that_it_cannot_fire(denying, sailing):
    game = denying(missiles={"2109": True, "2604": False})
    game.play("non-allied", "fire 2109")
    assert game.decisions == (SeaDenial("non-allied"),)
    game = sailing(missiles={"2109": True, "4114": False})
    game.play("allied", "sail AMPH1 to oman-sea")
    assert isinstance(game.decisions[0], Interception)


def test_the_marker_that_doctrine_fires_says_nothing_of_the_others(sailing):
    real, fired = {"3611", "3914", "5417"}, set()
    game = sailing(missiles=dict.fromkeys(real, True))
    game.play("allied", "ship 1/25 to uae")
    for salt in range(20):
        game.put(Seals((Seal("non-allied", "the real Naval SSMs", "", "", str(salt)),)))
        fired.add(consult(game.view("non-allied"), Doctrine(), Random(0)).order.site)
    assert fired == real


@pytest.mark.rule("GSR 5.5.3.5.2")
def test_a_voyage_in_friendly_waters_needs_no_roll_unless_it_is_fired_on(sailing):
    game = sailing()
    game.play("allied", "sail AMPH1 to oman-sea")
    game.play("non-allied", "done")
    assert (game.where("AMPH1"), game.events(VoyageRolled)) == ("oman-sea", [])


@pytest.mark.rule("GSR 5.5.3.5.2")
@pytest.mark.parametrize(("die", "ends"), [(2, "oman-sea"), (3, "indian-ocean")])
def test_a_missile_makes_a_voyage_contested_and_adds_one(sailing, die, ends):
    """Control of the Inshore Box takes one off again, and a Threat of 4 against an ASW Level of 1 adds 3."""
    game = sailing().rolls(die)
    game.play("allied", "sail AMPH1 to oman-sea")
    assert game.refuse("non-allied", "fire 2109").rule == "GSR 5.5.3.5"
    game.play("non-allied", "fire 3914")
    assert (missile_modifier(game.last(VoyageRolled).roll), game.where("AMPH1")) == (1, ends)
    assert game.track("missile-points", "non-allied") == 19


@pytest.mark.rule("GSR 5.5.3.5.2")
def test_a_missile_counts_against_one_voyage(sailing):
    game = sailing().rolls(0)
    game.play("allied", "sail AMPH1 to oman-sea")
    game.play("non-allied", "fire 3914")
    game.play("allied", "sail AMPH2 to oman-sea")
    game.play("non-allied", "done")
    assert (len(game.events(VoyageRolled)), game.where("AMPH2")) == (1, "oman-sea")


@pytest.mark.rule("GSR 5.5.3.5", "GSR 5.5.3.5.2")
@pytest.mark.parametrize("hex", ["2109", "3914"])
@pytest.mark.parametrize("order", ["sail AMPH3 to gulf-sea", "ship 1/25 to uae"])
def test_both_sets_cover_ships_and_sea_transport_in_the_strait(sailing, order, hex):
    game = sailing()
    game.play("allied", order)
    game.play("non-allied", f"fire {hex}")
    assert missile_modifier(game.last(VoyageRolled).roll) == 1


@pytest.mark.rule("GSR 5.5.3.5")
def test_the_indian_ocean_is_out_of_range(sailing):
    game = sailing()
    game.play("allied", "sail AMPH1 to diego-garcia")
    assert (game.where("AMPH1"), game.waiting) == ("diego-garcia", ("allied",))


@pytest.mark.rule("GSR 5.5.3.6")
@pytest.mark.parametrize(
    ("points", "die", "after"), [(0, 0, 2), (0, 1, 1), (0, 4, 1), (0, 5, 0), (3, 0, 4), (4, 0, 4), (20, 0, 20)]
)
def test_reinforcement_with_four_real_markers(position, points, die, after):
    game = position(
        "persian-incursion",
        missiles=SITES,
        tracks={("missile-points", "non-allied"): points},
        at="missile-reinforcement",
        side="non-allied",
        rolls=[die],
    )
    assert game.track("missile-points", "non-allied") == after


@pytest.mark.rule("GSR 5.5.3.6")
def test_dummies_bring_no_missiles(position):
    tracks = {("missile-points", "non-allied"): 0}
    game = position("persian-incursion", missiles={"2604": False}, tracks=tracks, at=None).rolls(0)
    game.run("missile-reinforcement", side="non-allied")
    assert game.track("missile-points", "non-allied") == 0


@pytest.mark.rule("GSR 5.5.3.5.2")
@pytest.mark.parametrize(("mines", "rolled"), [({}, {"gulf-sea": 1}), ({"2411": (1,)}, {"2411": 1})])
def test_a_missile_joins_a_roll_that_is_due_and_otherwise_brings_one_on(sailing, mines, rolled):
    game = sailing(mines=mines).rolls(0)
    game.play("allied", "sail AMPH3 to 2411")
    game.play("non-allied", "fire 2109")
    assert {event.to: missile_modifier(event.roll) for event in game.events(VoyageRolled)} == rolled


@pytest.mark.rule("GSR 5.5.3.5", "GSR 5.5.3.5.2")
def test_a_ship_that_leaves_a_gulf_for_the_indian_ocean_can_be_fired_on(sailing):
    game = sailing()
    game.play("allied", "sail AMPH3 to indian-ocean")
    game.rolls(0).play("non-allied", "fire 3914")
    assert missile_modifier(game.last(VoyageRolled).roll) == 1
