"""A position, orders and a result: the terms that rule tests are written in.

game = position("qeshm", place={"173": "2409", "44QBH": "2410"}, at="basic-combat")
game.rolls(4)
game.play("allied", "attack 2410 with 173")
assert game.last(BattleFought).odds.ratio == "1:1"
"""

import os
from dataclasses import dataclass, field, replace
from functools import cache
from typing import get_args

import pytest

import scenarios
from engine import new_game, resume
from engine.advanced.air.bases import natural_base
from engine.advanced.air.forces import add_plane, planes
from engine.advanced.air.state import AirBox, AirForces, Squadron
from engine.advanced.damage.state import Damage
from engine.advanced.state import DETECTED, STRIKE_MARKS, Intentions
from engine.components.vocabulary import Mark, Track
from engine.core.dice import PUBLIC, Dice
from engine.core.errors import Refusal
from engine.core.saving import load_state, save_state
from engine.core.state import Run
from engine.iran.gulf_allies import intervene, open_box
from engine.iran.state import Diplomacy, Missiles, Site
from engine.notation import parse
from engine.players.simple import passive_order
from engine.series.ground.zones import FirstMovement
from engine.series.naval.control import set_sea_control
from engine.series.sequence import Turn
from engine.series.state import Conditions, Seas, Territory
from engine.series.territory import settle_clearing_markers

# NEXTWAR_FUZZ also gives the tests that play whole or random games their full length.
THOROUGH = "NEXTWAR_FUZZ" in os.environ
# The steps that roll what these declare.
RESOLUTION = {
    "missile-strikes": ("missile-impacts",),
    "air-strikes": ("weasel-missions", "strike-missions", "track-losses"),
}


@dataclass(frozen=True)
class LoadedDice(Dice):
    """Public rolls come from `queue` while it lasts."""

    queue: list = field(default_factory=list)

    def draw(self, stream, number, faces):
        return self.queue.pop(0) if stream == PUBLIC and self.queue else super().draw(stream, number, faces)


def declared(kind, name):
    """Return the track or mark of that name, so that a misspelled one fails the test."""
    assert name in kind.declared, f"No {kind.__name__} is declared as {name!r}"
    return kind.stored(name)


class Table:
    """A game, and what it has said. Anything else is asked of the game itself."""

    def __init__(self, game, notices=()):
        self.game, self.notices = game, list(notices)

    def __getattr__(self, name):
        return getattr(self.game, name)

    def track(self, name, owner):
        return self.game.track(declared(Track, name), owner)

    def rolls(self, *values):
        """The next public rolls."""
        self.game.dice.queue[:] = values
        return self

    def play(self, side, *orders):
        """Returns the events that followed. The state must survive being saved."""
        start = len(self.notices)
        for order in orders:
            self.notices += self.game.play(side, parse(self.game.view(side), order)).notices
        assert load_state(save_state(self.game.state)) == self.game.state
        return [notice.event for notice in self.notices[start:]]

    def strike(self, side, *orders):
        """Declare strikes, and end the side's declarations, so that they are rolled."""
        start = len(self.notices)
        asked = self.game.view(side).decision
        self.play(side, *orders)
        if self.game.view(side).decision is asked:
            self.play(side, "done")
        return [notice.event for notice in self.notices[start:]]

    def refuse(self, side, order):
        before = self.game.state
        with pytest.raises(Refusal) as refused:
            self.play(side, order)
        assert self.game.state == before
        return refused.value

    def run(self, *steps, side="allied"):
        """Named steps of the sequence, ahead of whatever is waiting. Declaring strikes brings their rolls too."""
        steps = [each for step in steps for each in (step, *RESOLUTION.get(step, ()))]
        report = self.game.act(lambda: self.game.push(*(Run(step, side) for step in steps)))
        self.notices += report.notices
        return [notice.event for notice in report.notices]

    def skip_until(self, reached):
        """Both sides decline everything until `reached(game)`."""
        while not reached(self.game):
            side = self.game.waiting[0]
            self.notices += self.game.play(side, passive_order(self.game.view(side))).notices
        return self

    def events(self, kind):
        return [notice.event for notice in self.notices if isinstance(notice.event, kind)]

    def last(self, kind):
        return self.events(kind)[-1]

    def where(self, id):
        return self.game.units[id].at

    def plane(self, id):
        return planes(self.game)[id]


def opening(scenario="qeshm", options=(), seed="test", rolls=(), components=None):
    """A real game, at its first decision."""
    game, report = new_game(components or scenarios.load(), scenario, options, LoadedDice(seed, queue=list(rolls)))
    return Table(game, report.notices)


@cache
def _opened(scenario, options, components):
    """Setting up costs more than most tests do, and a state never changes."""
    table = opening(scenario, options, components=components)
    game = table.game
    if game.scenario.advanced:
        # Past the secret choice of Intervention Levels, which leaves nothing else behind when none is chosen.
        game.rewind(replace(game.state, agenda=()))
        game.put(Intentions())
    return game.state, game.ledger


def position(
    scenario="qeshm",
    *,
    place=None,
    reduced=(),
    at="basic-movement",
    side="allied",
    turn=1,
    options=(),
    patrol_boats=None,
    tracks=None,
    sea=None,
    mines=None,
    control=None,
    beachheads=(),
    missiles=None,
    boxes=("uae",),
    rolls=(),
    components=None,
    air=None,
    strikes=None,
    detected=(),
    marks=None,
    intervention=None,
    basing=None,
    first_movement=False,
    **conditions,
):
    """Only the units in `place` are in the game, and the steps named by `at` (one, several or None) come next.

    The scenario's opening tracks and sea control stand; there are no Air Points and no mines unless given.
    `tracks` is {(track, owner): value}. `patrol_boats` counts boxes above 0, so 1B is 2. `missiles` is {hex: real}.
    `conditions` are fields of Conditions: the weather is clear and the air contested unless they say otherwise.
    The game's first movement segment is past, unless this is the `first_movement`.
    When the steps have run out the agenda is empty, so `game.decisions == ()`.

    For the Advanced Game (see `advanced`): `air` is a list of ids, ready at their natural bases, or {id: where},
    where being a box, a base, "box base" or "". An air unit may be `reduced` too. `strikes` is {target: 1, 2 or 3}.
    `detected` are units and the hexes of Naval SSMs; `marks` is {unit: [marks]}. `intervention` is {"UK": 2}.
    The Gulf Allies in `boxes` have intervened, and those in `basing` have only opened their airbases.
    """
    components = components or scenarios.load()
    table = Table(resume(components, *_opened(scenario, tuple(options), components), LoadedDice("test")))
    game = table.game
    game.rewind(replace(game.state, turn=turn, phase="Test", agenda=(), pieces=()))
    for id, where in (place or {}).items():
        game.add(id, where, id in reduced)
    for box in boxes:
        open_box(game, box)
    for zone, value in (patrol_boats or {}).items():
        game.set_track("patrol-boats", zone, value)
    for (track, owner), value in (tracks or {}).items():
        game.set_track(declared(Track, track), owner, value)
    for box, holder in (sea or {}).items():
        set_sea_control(game, box, holder)
    game.put(replace(game.get(Seas), mines=dict(mines or {})))
    game.put(Territory(control=dict(control or {})))
    for number, hex in enumerate(beachheads, 1):
        game.add(f"BH{number}", hex)
    game.put(FirstMovement(over=not first_movement))
    game.put(replace(game.get(Conditions), **conditions))
    if missiles:
        sites = {hex: Site(real, detected=hex in detected) for hex, real in sorted(missiles.items())}
        game.put(Missiles(sites, real_left=sum(missiles.values())))
    if game.scenario.advanced:
        _join(game, boxes, basing or (), intervention or {})
        _base_aircraft(game, air or {}, reduced)
        _mark(game, strikes or {}, detected, marks or {})
    settle_clearing_markers(game)
    table.notices.clear()
    table.rolls(*rolls).run(*((at,) if isinstance(at, str) else at or ()), side=side)
    return table


def advanced(scenario="tactical-surprise", **setting):
    """A position in the Advanced Game: advanced(air=["F-15E/1"], at="air-strikes")."""
    return position(scenario, **setting)


def _join(game, boxes, basing, levels):
    game.put(Diplomacy(basing=tuple(dict.fromkeys((*boxes, *basing)))))
    intervene(game, *(game.board.boxes[box].nation for box in boxes))
    for nation, level in levels.items():
        game.set_track("intervention", nation, level)
        intervene(game, *(other.id for other in game.components.nations.values() if other.pool == nation))


def _base_aircraft(game, air, reduced):
    game.put(AirForces())
    for id in air:
        words = air[id].split() if isinstance(air, dict) else []
        box = next((word for word in words if word in get_args(AirBox)), "ready")
        base = next((word for word in words if word != box), "") or natural_base(game, game.components.aircraft[id])
        add_plane(game, id, Squadron(base, box, id in reduced))


def _mark(game, strikes, detected, marks):
    game.put(Damage(levels={id: level for id, level in strikes.items() if id not in game.units}))
    for id in game.units.keys() & strikes.keys():
        game.mark([id], STRIKE_MARKS[strikes[id] - 1])
    game.mark([id for id in detected if id in game.units], DETECTED)
    for id, names in marks.items():
        game.mark([id], *(declared(Mark, name) for name in names))


def next_turn(table):
    """Goes on from a position into the real sequence of play."""
    table.notices += table.game.act(lambda: table.game.push(Turn())).notices
    return table
