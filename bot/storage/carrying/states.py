"""A state that release 0.1 saved, in the present words. That is enough to look at it, but not yet to play on."""

import json
from dataclasses import replace
from typing import Any

import engine
from bot.storage.carrying import damage, missions
from engine.advanced.damage.state import Damage
from engine.components import Components
from engine.core.dice import Dice
from engine.core.game import Game
from engine.core.saving import FORMAT, load_state
from engine.core.state import Ledger, State
from engine.series.beachheads import spare_beachheads
from engine.series.territory import enemies_at

Json = dict[str, Any]

_FIRST_FORMAT = 1
# The rules have nothing like these named steps.
GONE_STEPS = ("hunt-submarines", "count-dockyards", "lose-replacements", "clear-sites", "warhead-spent")


def is_old(text: str) -> bool:
    return bool(json.loads(text)["format"] == _FIRST_FORMAT)


def load_old_state(components: Components, text: str) -> State:
    """Raises ValueError, KeyError or TypeError if it is damaged."""
    return open_old_game(components, text).state


def open_old_game(components: Components, text: str) -> Game:
    """Return a game in that position, which has no dice."""
    saved: Json = json.loads(text)["state"]
    corners: dict[str, Json] = {corner["tag"]: corner for corner in saved["corners"]}
    beachheads = corners.get("territory", {}).pop("beachheads", {})
    if turn := corners.get("special-forces", {}).pop("mossad_returns", 0):
        corners["special-forces"]["israelis_return"] = [turn]
    saved["agenda"] = [step for step in saved["agenda"] if step["tag"] != "run" or step["name"] not in GONE_STEPS]
    saved["agenda"] = missions.restate(components, saved["agenda"], corners)
    state = load_state(json.dumps({"format": FORMAT, "state": saved}))
    game = engine.resume(components, state, Ledger(), Dice(""))
    _make_counters_of(game, beachheads)
    damage.name_bridges(game)
    return game


def _make_counters_of(game: Game, beachheads: dict[str, str]) -> None:
    """The counter mix limits beachheads now (SR 8.5.8.2), so those that an AMPH still serves come first."""

    def is_served(place: str) -> bool:
        ships = (unit for hex in game.board.neighbours(place) for unit in game.at(hex))
        return any(ship.counter.kind == "amph" and ship.side == beachheads[place] for ship in ships)

    for place in sorted(beachheads, key=is_served, reverse=True):
        side = beachheads[place]
        if (spare := spare_beachheads(game, side)) and not enemies_at(game, place, side):
            game.add(spare[0], place)
        elif (target := f"{place}-beachhead") in (marked := game.get(Damage)).levels | marked.targeted:
            levels = {id: level for id, level in marked.levels.items() if id != target}
            targeted = {id: level for id, level in marked.targeted.items() if id != target}
            game.put(replace(marked, levels=levels, targeted=targeted))
