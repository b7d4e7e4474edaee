"""Hypothesis makes corrections, most of them absurd, between the orders of a random game."""

from random import Random
from string import Formatter

from hypothesis import given
from hypothesis import strategies as st

import scenarios
from engine import new_game, resume
from engine.advanced.air.forces import planes
from engine.advanced.targets import candidates
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.orders import Draft
from engine.core.saving import load_state, save_state
from engine.notation import write
from engine.players.simple import random_order
from engine.umpire import correct

_FORMS = (
    *["move {unit} to {place}"] * 4,
    *["allow {order}"] * 8,
    "move {unit} aboard {other}",
    "add {counter} at {place}",
    "flip {unit}",
    "remove {unit}",
    "remove {unit} then add {unit} at {place}",
    "ready {unit}",
    "ready all",
    "set {track} {owner} {:0|1|9|2b}",
    "weather {:clear|overcast|storm}",
    "season {:dry|wet}",
    "initiative {holder}",
    "air {side} supremacy",
    "control {place} {holder}",
    "mines {place} {:none|1|2 2}",
    "beachhead {place} {:on|off}",
    "clearing {place} 4",
    "missile {place} {:detect|remove}",
    "open {place}",
    "draw d6 for {side}",
    "{:roll|skip}",
)
_ADVANCED_FORMS = (
    "move {plane} to {:flown|superiority|aborted|uae|home|CVN1}",
    "{:flip|remove|ready} {plane}",
    "add {aircraft}",
    "damage {target} {:0|1|2|x}",
    "targeted {target} 1",
    "mark {unit} {:unsupplied|isolated|detected}",
    "nuclear {place}",
)
_WORDS = ("dry", "storm", "real", "foggy")
_ADVANCED_WORDS = ("depot", "msu", "uae", "iran", "home", "standoff", "us")


def _among(*groups):
    """Choose from each group about as often as from another, however long they are."""
    return st.one_of([st.sampled_from(list(group)) for group in groups if group])


def _units(game, side=None):
    return _among([id for id, unit in game.units.items() if side in (None, unit.side)], game.components.counters)


def _aircraft(game, side=None):
    return _among([id for id, plane in planes(game).items() if side in (None, plane.side)], game.components.aircraft)


def _places(game):
    occupied = [unit.at for unit in game.units.values()]
    near = [other for place in occupied for other in game.board.neighbours(place)]
    return _among(near, occupied, game.board.boxes, game.board.hexes)


def _targets(game):
    return _among(game.units, *([target.id for target in candidates(game, side)] for side in game.scenario.sides))


@st.composite
def _wild_orders(draw, game):
    decision = game.decisions[0]
    kind = draw(st.sampled_from(list(game.rules.answers[type(decision)])))
    words = {
        "unit": _units(game, decision.side),
        "place": _places(game),
        "number": st.sampled_from((0, 1, 2, 7, 50)),
        "word": _among(_WORDS, _ADVANCED_WORDS if game.scenario.advanced else ()),
        "aircraft": _aircraft(game, decision.side),
        "target": st.deferred(lambda: _targets(game)),
        "flag": st.just(True),
    }
    draft = Draft(kind)
    for slot in kind.grammar:
        for word in draw(
            st.lists(words[slot.kind], min_size=0 if slot.optional else 1, max_size=2 if slot.many else 1)
        ):
            draft = draft.plus(slot, word)
    return write(draft.order())


@st.composite
def corrections(draw, game):
    """Fill in a form. A named field has one value throughout it, and a nameless one lists its own choices."""
    sides = game.scenario.sides
    fields = {
        "unit": _units(game),
        "other": _units(game),
        "counter": _among(game.components.counters),
        "plane": _aircraft(game),
        "aircraft": _among(game.components.aircraft),
        "place": _places(game),
        "target": st.deferred(lambda: _targets(game)),
        "order": _wild_orders(game),
        "track": _among(game.components.tracks),
        "side": _among(sides),
        "holder": _among(sides, ["contested"]),
        "owner": _among(sides, ["iri", "us", "persian-gulf"]),
    }
    form = draw(st.sampled_from(_FORMS + _ADVANCED_FORMS if game.scenario.advanced else _FORMS))
    values = {}
    text = ""
    for literal, name, choices, _ in Formatter().parse(form):
        if name and name not in values:
            values[name] = draw(fields[name])
        text += literal + (draw(st.sampled_from(choices.split("|"))) if choices else values.get(name, ""))
    return text


def _play_at_random(game, rng):
    game.play(game.waiting[0], random_order(game.view(game.waiting[0]), rng))


def _assert_sound(game):
    assert [fault for fault in game.audit() if "overstacked" not in fault] == []


def meddle(scenario, seed, turns, start=None):
    """Correct positions from a random game and play on from them. Return the corrections that were not refused."""
    game, _ = new_game(scenarios.load(), scenario, (), Dice(str(seed)))
    game = resume(game.components, start.state, start.ledger, game.dice) if start else game
    rng = Random(seed)
    positions = []
    while not game.outcome and game.turn <= turns:
        positions.append((game.state, game.ledger))
        _play_at_random(game, rng)
    made = []

    @given(st.integers(0, len(positions) - 1), st.data())
    def play_goes_on(position, data):
        meddled = resume(game.components, *positions[position], game.dice)
        rng = Random(position)
        for step in range(1, 25):
            if meddled.outcome:
                break
            if step % 3 == 0:
                _play_at_random(meddled, rng)
            else:
                text = data.draw(corrections(meddled))
                before = meddled.state
                try:
                    correct(meddled, text)
                    made.append(text)
                except Refusal:
                    assert meddled.state == before
            _assert_sound(meddled)
        assert load_state(save_state(meddled.state)) == meddled.state

    play_goes_on()
    return made
