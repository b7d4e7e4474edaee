from dataclasses import replace

import pytest

import render
from engine.advanced import events
from engine.advanced.air.events import AircraftMoved
from engine.advanced.air.mission_events import MissionFlown
from engine.advanced.air.package import Package
from engine.advanced.air.state import AirForces
from engine.advanced.damage.state import Damage
from engine.advanced.state import Nuclear, Operation
from engine.advanced.strikes.events import StrikeRolled
from engine.advanced.supply.lines import in_supply, supplied_hexes
from engine.core.dice import Roll
from engine.core.events import PhaseEnded, TrackChanged
from engine.iran.state import Missiles, Site
from render import fingerprint
from render.badges import WORDS, badge
from tests.positions import advanced

PLACES = {"173": "2409", "HQ-82": "2410", "MSU-US/1": "2310", "Depot-IRI/1": "2308", "SAG1": "oman-sea"}
AIR = {"F-15C/1": "uae", "F-15C/2": "uae", "F-15E/1": "flown uae", "F-4/1": "aborted", "F-14/1": "eliminated"}


def seen(*corners, side=None, **setting):
    table = advanced(**{"place": PLACES, "air": AIR, "at": None, **setting})
    for corner in corners:
        table.put(corner)
    return table.view(side)


def strike(place, result):
    return StrikeRolled("allied", "F-15E/1", f"{place}-roads", place, "5", Roll(1, 3), result)


def names(pictures):
    return [picture.name.split("-", 1)[1].removesuffix(".png") for picture in pictures]


def test_no_two_badges_look_alike():
    assert len({badge(kind, 38).image().convert("LA").tobytes() for kind in WORDS}) == len(WORDS)


@pytest.mark.parametrize(
    ("change", "where", "words"),
    [
        ({"strikes": {"173": 2}}, "2409", "173 (Strike 2)"),
        ({"detected": ["HQ-82"]}, "2409", "HQ-82 (detected)"),
        ({"marks": {"173": ["unsupplied", "isolated"]}}, "2409", "173 (isolated, out of supply)"),
        (Damage(targeted={"Depot-IRI/1": 2}), "2409", "Depot-IRI/1 (targeted -2)"),
        ({"strikes": {"2310-airfield": 3}}, "2409", "airfield (destroyed)"),
        ({"strikes": {"2408-roads": 1}}, "2409", "interdiction (Strike 1)"),
        ({"strikes": {"2107-2207-bridge": 2}}, "2207", "bridge (Strike 2)"),
        (Nuclear(markers=("2408",)), "2409", "nuclear attack"),
        (Missiles({"2407": Site(False, revealed=True)}), "2409", "dummy SSM (revealed)"),
        ({"detected": ["SAG1"]}, "display", "SAG1 (point detected)"),
        ({"marks": {"SAG1": ["area-detected"]}}, "display", "SAG1 (area detected)"),
        ({"strikes": {"natanz-nuclear": 1}}, "display", "Natanz nuclear facility (Strike 1)"),
        ({"strikes": {"lavan-petroleum": 3}}, "display", "Lavan petroleum facility (destroyed)"),
        (Damage(targeted={"iran-sams": 1}), "air", "targeted"),
        ({"reduced": ["F-15E/1"]}, "air", "Flown F-15E/1 (reduced)"),
    ],
)
def test_each_marker_is_drawn_told_and_counts_as_a_change(change, where, words):
    plain, marked = seen(), seen(**change) if isinstance(change, dict) else seen(change)
    (before,), (after,) = render.look(plain, where), render.look(marked, where)
    assert (words in before.alt, words in after.alt) == (False, True)
    assert before.data != after.data
    assert fingerprint(plain) != fingerprint(marked)


@pytest.mark.rule("SS4 3.6.1")
def test_the_saudi_thaad_lies_in_its_holding_box():
    (plain,), (marked,) = (render.look(seen(options=options), "display") for options in ([], ["ss4-3.6.1"]))
    assert ("THAAD" in plain.alt, "Saudi Arabia: Allied THAAD" in marked.alt) == (False, True)
    assert plain.data != marked.data


def test_the_air_display_has_each_box():
    (picture,) = render.look(seen(tracks={("sams", "non-allied"): 4, ("sams", "allied"): 6}), "air")
    for words in ("UAE: Ready F-15C/1,2; Flown F-15E/1", "Iran: Aborted F-4/1", "Losses: non-Allied F-14/1"):
        assert words in picture.alt
    assert "SAMs: Allied 6, non-Allied 4" in picture.alt


@pytest.mark.parametrize("side", ["allied", "non-allied", None])
def test_a_sealed_commitment_shows_to_its_own_side_alone(side):
    forces = seen().get(AirForces)
    views = [seen(replace(forces, committed={"allied": ids}), side=side) for ids in ((), ("F-15C/1",))]
    none, one = (render.look(view, "air") for view in views)
    assert (none == one) == (side != "allied")
    assert ("Your sealed choice F-15C/1" in one[0].alt) == (side == "allied")
    assert fingerprint(views[0]) == fingerprint(views[1])


def test_strikes_far_apart_are_each_cropped_to():
    raid = events.OperationRolled(Operation("allied", "US", "raid", "6218-port"), "6218", "", Roll(1, 3), "1")
    flown = MissionFlown(Package("allied", "strike", "2706", ("F-15E/1",), target="2706-roads"))
    spent = TrackChanged("cruise-missiles", "US", -1, 3, "", "")
    news = [flown, strike("2706", "1"), strike("2706", ""), strike("1003", ""), raid, spent, PhaseEnded("First strike")]
    pictures = render.report(seen(), news)
    assert names(pictures) == ["overview", "close-1", "display", "air"]
    for words in ("(2706): hit", "(1003): missed", "(6218): raided"):
        assert pictures[1].alt.count(words) == 1
    assert all(len(picture.data) < 500_000 for picture in pictures)


@pytest.mark.parametrize(
    ("phase", "moved", "posted"),
    [("Air and naval", True, "air"), ("Air and naval", False, "overview"), ("Reorganization", True, "overview")],
)
def test_the_channel_gets_only_the_pictures_with_news(phase, moved, posted):
    news = [AircraftMoved("allied", ("F-15C/1",), "superiority", "", "")] if moved else []
    assert names(render.report(seen(), [*news, PhaseEnded(phase)])) == [posted]


def test_the_supply_map_marks_sources_and_who_is_cut_off():
    place = {"173": "3815", "1/7": "3917", "2/7": "3701"}
    (picture, *_) = render.look(seen(side="allied", place=place | {"Depot-US/1": "3816"}), "supply")
    assert "Cut off: 2/7 at 3701." in picture.alt
    assert "Allied supply" in picture.alt


@pytest.mark.parametrize("weather", ["clear", "storm"])
def test_the_shading_agrees_with_the_rules(weather):
    view = seen(place={"2/92": "2308", "HQ-92": "2006"}, weather=weather)
    everyone, some = supplied_hexes(view, "non-allied")
    land = [id for id, hex in view.board.hexes.items() if hex.land]
    assert everyone | some == {hex for hex in land if in_supply(view, replace(view.units["2/92"], at=hex))}
    assert some or weather == "storm"
