"""Corrections to the weather, control, Clearing markers and tracks."""

import re
from dataclasses import replace
from typing import Any, get_args

from engine.core.errors import Illegal, Malformed, listed
from engine.core.game import Game
from engine.core.state import Tracks
from engine.core.view import View
from engine.iran.state import BOAT_BOXES, PATROL_BOATS
from engine.notation import clean, find_place
from engine.notation.spelling import whole_number
from engine.series.clearing import ClearingLead, marker_values
from engine.series.naval.control import sea_control, set_sea_control
from engine.series.state import CONTESTED, AirLevel, ClearingMarker, Conditions, Season, Territory, Weather, side_name
from engine.series.territory import claim, claimant, controller, needs_clearing, set_control, settle_clearing_markers
from engine.umpire.correction import Correction, form, one_of, read_side


def _conditions(view: View, what: str, **changes: Any) -> Correction:
    return Correction(what, lambda game: game.put(replace(game.get(Conditions), **changes)), basis=str(view.turn))


@form(r"(?:set )?(weather|season) (?:to )?(\w+)", "set weather overcast", "or the season")
def weather(view: View, found: re.Match[str]) -> Correction:
    word = one_of(found[2], get_args(Weather if found[1] == "weather" else Season), f"a kind of {found[1]}")
    return _conditions(view, f"Set the {found[1]} to {word}", **{found[1]: word})


@form(r"(?:set )?initiative (?:to )?(\S+)", "set initiative allied", "or contested")
def initiative(view: View, found: re.Match[str]) -> Correction:
    side = read_side(view, found[1], CONTESTED)
    return _conditions(view, f"Set the initiative to {side_name(side)}", initiative="" if side == CONTESTED else side)


@form(r"(?:set )?air (?:to )?(?:contested|(\S+) ([a-z]+))", "set air allied supremacy", "or 'set air contested'")
def air(view: View, found: re.Match[str]) -> Correction:
    if not found[1]:
        return _conditions(view, "Set the air to contested", air_holder="", air_level="contested")
    side, level = read_side(view, found[1]), one_of(found[2], get_args(AirLevel)[1:], "a level")
    return _conditions(view, f"Set {side_name(side)} air {level}", air_holder=side, air_level=level)


@form(r"(?:set )?first player (?:to )?(\S+)", "first player allied", "who goes first in a contested turn")
def first_player(view: View, found: re.Match[str]) -> Correction:
    side = read_side(view, found[1])
    return _conditions(view, f"Set the last side to have had the initiative to {side_name(side)}", last_initiative=side)


def _require_no_lead_owed(view: View, place: str) -> None:
    if any(isinstance(each, ClearingLead) and each.target == place for each in view.pending):
        raise Illegal(f"{view.name(place)} is being cleared now", advice="Finish or skip that first.")


@form(r"(?:set )?entered (.+?) (?:by )?(\S+)", "entered 2410 allied", "who was last in a hex this turn")
def entered(view: View, found: re.Match[str]) -> Correction:
    place = find_place(view, found[1])
    if view.board.kind(place) != "land" or needs_clearing(view, place):
        raise Illegal(f"{view.name(place)} is not a hex that is taken by entering it", "SR 8.4")
    side = read_side(view, found[2])
    words = f"Set the last side to have entered {view.name(place)} to {side_name(side)}"
    return Correction(words, lambda game: claim(game, side, place), basis=claimant(view, place))


@form(r"(?:set )?control (?:of )?(.+?) (?:to )?(\S+)", "control 2309 allied", "of a hex, island or sea box")
def control(view: View, found: re.Match[str]) -> Correction:
    place = find_place(view, found[1])
    afloat = view.board.kind(place) in ("at-sea", "inshore") and bool(view.board.zone(place))
    if not afloat and view.board.kind(place) not in ("land", "island"):
        raise Illegal(f"{view.name(place)} does not change hands")
    side = read_side(view, found[2], *[CONTESTED] * afloat)
    _require_no_lead_owed(view, place)

    def change(game: Game) -> None:
        if afloat:
            set_sea_control(game, place, side)
        else:
            set_control(game, place, side)
            settle_clearing_markers(game)

    holder = sea_control(view, place) if afloat else controller(view, place)
    return Correction(f"Set control of {view.name(place)} to {side_name(side)}", change, basis=holder)


@form(r"(?:set )?clearing (?:at )?(.+?) (?:to )?(\d)", "clearing 2309 4", "the value of the Clearing marker there")
def clearing(view: View, found: re.Match[str]) -> Correction:
    place, value = find_place(view, found[1]), int(one_of(found[2], [*map(str, marker_values(view))], "a marker"))
    if place not in view.get(Territory).clearing:
        raise Illegal(f"There is no Clearing marker at {view.name(place)}")
    _require_no_lead_owed(view, place)

    def change(game: Game) -> None:
        markers = game.get(Territory).clearing
        game.put(replace(game.get(Territory), clearing={**markers, place: ClearingMarker(markers[place].side, value)}))

    return Correction(f"Set the Clearing marker at {view.name(place)} to {value}", change)


_BOATS = PATROL_BOATS
_SHORT = {"vp": "victory-points", "vps": "victory-points", "boats": _BOATS, "supply": "supply-points"}
_BY_NATION = ("airmobile-points", "replacements", "intervention", "supply-points", "sof", "cruise-missiles")


def _split(view: View, words: list[str]) -> tuple[str, str]:
    """Return the track that the words begin or end with, by its id or its name, and the other words."""
    tracks = view.components.tracks.values()
    names = _SHORT | {clean(name).replace(" ", "-"): each.id for each in tracks for name in (each.name, each.id)}
    for length in range(len(words), 0, -1):
        if id := names.get("-".join(words[:length])):
            return id, " ".join(words[length:]).removeprefix("of ").removeprefix("for ")
    for length in range(1, len(words)):
        if id := names.get("-".join(words[length:])):
            return id, " ".join(words[:length])
    return one_of(words[0], list(view.components.tracks), "a track"), " ".join(words[1:])


def _owner(view: View, track: str, words: str) -> str:
    nations = view.components.nations
    zones = list(dict.fromkeys(box.zone for box in view.board.boxes.values() if box.zone))
    kept_by = {_BOATS: zones, **{id: [*nations] for id in _BY_NATION}}
    owners = kept_by.get(track, list(view.scenario.sides))
    if words and track in kept_by:
        named = next((id for id, nation in nations.items() if clean(nation.name) == words), words)
        return one_of(named, owners, "one that has this track")
    if words:
        return read_side(view, words)
    if len(known := list(view.get(Tracks).values.get(track, ()))) != 1:
        raise Malformed(f"Say whose {track}", advice=f"Choose {listed(owners, most=20)}.")
    return known[0]


@form(r"set (.+?) (?:to )?([+-]?[0-9]+|[0-9][ab])", "set air-points allied 6", "any track", last=True)
def track(view: View, found: re.Match[str]) -> Correction:
    id, words = _split(view, found[1].split())
    kept, owner = view.components.tracks[id], _owner(view, id, words)
    if id == _BOATS:
        value = BOAT_BOXES.index(one_of(found[2], BOAT_BOXES, "a box of that track"))
    else:
        value = whole_number(found[2].lstrip("+-"))
        value = {"+": view.track(kept.id, owner) + value, "-": view.track(kept.id, owner) - value}.get(
            found[2][0], value
        )
        if not 0 <= value <= kept.most:
            raise Illegal(f"{kept.name} runs from 0 to {kept.most}")
    before, after = (BOAT_BOXES[number] if id == _BOATS else number for number in (view.track(kept.id, owner), value))
    return Correction(
        f"Set {kept.name} ({owner}) from {before} to {after}", lambda game: game.set_track(kept.id, owner, value)
    )
