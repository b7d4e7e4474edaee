"""No preview differs from its result."""

from collections import Counter
from random import Random

import pytest

import scenarios
from engine import new_game
from engine.core.dice import Dice
from engine.core.orders import Done
from engine.core.view import as_side
from engine.forecasts import forecast, unused, when_asked_for
from engine.iran.decisions import Interception
from engine.iran.events import Struck
from engine.iran.orders import Detect, Pressure, Sortie
from engine.notation import parse
from engine.players import hints
from engine.players.simple import random_order
from engine.series import events
from engine.series.decisions import Defense
from engine.series.ground.odds import clearing_forecast
from engine.series.orders import Attack, Move, Retreat, Stand

SUCCESSES = ("the defenders stay", "it is damaged", "found", "it agrees", "it holds together", "it slips through")
VOYAGES = {"arrives": "arrives", "aborts": "turns back", "aborts-with-loss": "turns back, and its cargo loses a step"}


def as_it_fell(view, event):
    """How the title of its preview begins, and the result in a preview's words."""
    match event:
        case events.AirDefenseFired(result=result):
            fate = "turned back" if result.points and not event.pressed_on else "gets through"
            return "Air defense against", f"{fate}, with a loss" if result.loss and not event.spared else fate
        case events.ParadropRolled():
            return f"{view.name(event.unit)} dropping", "loses a step" if event.step_lost else "lands whole"
        case events.VoyageRolled():
            return f"Contested sea movement to {view.name(event.to)}", VOYAGES[event.result]
        case events.BattleFought(result=result):
            attacker, defender = result.attacker - event.spared, result.defender - event.reprieved
            return "Attack on", f"{attacker or '-'}/{defender or '-'}{'R' * result.retreat}"
        case Struck():
            return "Strike on", ("no damage", "one hit", "two hits")[event.hits]
    return None


def compare(view, order, previews, happened):
    """Yields the tag of each roll that it has held against a preview."""
    thinned = False
    for event in happened:
        fell = as_it_fell(view, event)
        # The preview of a battle or a strike says that it is for when all the support gets through.
        if fell and not (thinned and isinstance(event, events.BattleFought | Struck)):
            title, result = fell
            foreseen = [
                each
                for each in previews
                if each.title.startswith(title)
                and (each.modifiers, each.odds) == (event.roll.modifiers, getattr(event, "odds", None))
            ]
            assert any(each.results[event.roll.value].endswith(result) for each in foreseen), (order, event, previews)
            yield event.tag
        thinned |= isinstance(event, events.AirDefenseFired) and bool(event.result.points)
    if isinstance(order, Stand | Retreat | Move | Sortie | Detect | Pressure):
        tests = [event for event in happened if isinstance(event, events.Tested)]
        checks = (each for each in previews if not each.title.startswith(("Clearing", "Air defense")))
        for preview, test in zip(checks, tests, strict=False):
            assert preview.modifiers == test.roll.modifiers
            assert (preview.results[test.roll.value] in SUCCESSES) == (test.roll.total <= test.most)
            yield order.tag


def compare_clearing(view, happened):
    for event in (event for event in happened if isinstance(event, events.ClearingRolled)):
        previews = clearing_forecast(as_side(view, event.side), event.place)
        (preview,) = (each for each in previews if each.title.endswith(f"marker of {event.marker}"))
        assert preview.modifiers == event.roll.modifiers
        assert (preview.results[event.roll.value] == "cleared") == event.cleared
        yield event.tag


def rolls_compared(scenario, seed, turns):
    game, _ = new_game(scenarios.load(), scenario, (), Dice(seed))
    rng = Random(seed)
    while not game.outcome and game.turn <= turns:
        view = game.view(game.waiting[0])
        player = random_order if rng.random() < 0.4 else lambda view, rng: hints(view, rng)[0]
        order = player(view, rng)
        previews = forecast(view, order)
        happened = [notice.event for notice in game.play(view.side, order).notices]
        # A preview supposes that the other side adds nothing.
        answer = game.decisions[0] if game.decisions else None
        if isinstance(answer, Interception) or (isinstance(answer, Defense) and rng.random() < 0.5):
            happened += (notice.event for notice in game.play(answer.side, Done()).notices)
        if isinstance(order, Done):
            yield from compare_clearing(view, happened)
        if not isinstance(view.decision, Defense) or not isinstance(order, Done):
            yield from compare(view, order, previews, happened)


def test_no_preview_differs_from_its_result():
    games = [("qeshm", "a", 4), ("qeshm", "e", 4), ("any-old-port", "c", 4), ("persian-incursion", "d", 2)]
    compared = Counter(tag for game in games for tag in rolls_compared(*game))
    named = {"battle-fought", "paradrop-rolled", "air-defense-fired", "struck", "voyage-rolled", "clearing-rolled"}
    assert named <= set(compared), compared


@pytest.mark.rule("SR 8.5.8.1")
def test_an_assault_on_a_held_beach_is_previewed_as_the_attack_that_it_commits_to(position):
    place = {"AMPH1": "gulf-inshore", "1/7": "AMPH1", "2/7": "AMPH1", "44QBH": "2608"}
    game = position(place=place, patrol_boats={"persian-gulf": 0}, at=("basic-movement", "basic-combat"))
    game.play("allied", "sail AMPH1 to 2609")
    view = game.view("allied")
    (preview,) = forecast(view, parse(view, "assault 2608 with 1/7 2/7"))
    game.play("allied", "assault 2608 with 1/7 2/7")
    game.skip_until(lambda _: game.events(events.BattleFought))
    assert preview.odds == game.last(events.BattleFought).odds
    assert "amphibious assault" in preview.odds.notes[0]


def test_an_attack_can_be_previewed_before_its_segment(position):
    game = position(place={"173": "2409", "44QBH": "2410"}, at=("basic-movement", "basic-combat"))
    early = forecast(when_asked_for(game.view("allied"), Attack), Attack("2410", ("173",)))
    game.play("allied", "done")
    assert early == forecast(game.view("allied"), Attack("2410", ("173",)))
    assert sum(early[0].chances.values()) == 1


def test_what_is_unused_names_idle_units_and_hexes_not_attacked(position):
    place = {"173": "2409", "1/82": "2309", "44QBH": "2410"}
    game = position(place=place, at=("basic-movement", "basic-combat"))
    game.play("allied", "move 1/82 to 2209")
    assert unused(game.view("allied")) == ["Units that have not moved: 173."]
    game.play("allied", "done")
    assert unused(game.view("allied")) == ["Hexes that you could attack: 2410."]
