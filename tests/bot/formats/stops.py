"""Ways to alter a state of release 0.1, and to play on from the game that it becomes."""

from engine.core.choices import check
from engine.core.orders import Done
from engine.core.ruleset import allowed
from engine.notation import parse
from engine.series.orders import Auto


def corner(state, tag):
    """Return a saved corner, which is added if the state has none."""
    if not any(each["tag"] == tag for each in state["corners"]):
        state["corners"].append({"tag": tag})
    return next(each for each in state["corners"] if each["tag"] == tag)


def piece(state, id):
    return next(each for each in state["pieces"] if each["id"] == id)


def run(name, side=""):
    return {"tag": "run", "name": name, "side": side}


def waiting(tag, side, **fields):
    return {"tag": "waiting", "decisions": [{"tag": tag, "side": side, **fields}]}


def set_rest_of_phase(state, *steps):
    """Give the phase these steps, next first, in place of what it had left."""
    state["agenda"][state["agenda"].index(run("end-phase")) + 1 :] = reversed(steps)


def owed(game):
    return [(decision.side, decision.tag) for decision in game.decisions]


def give(game, side, text):
    """Give an order, and return the events that follow."""
    report = game.play(side, parse(game.view(side), text))
    assert game.audit() == []
    return [notice.event for notice in report.notices]


def pass_while(game, condition):
    """Decline each decision, or else answer it with `auto`, and return the events and the steps that ran."""
    events = []
    trace = []
    while condition():
        side = game.decisions[0].side
        view = game.view(side)
        report = game.play(side, next(order for order in (Done(), Auto()) if allowed(check, view, order)))
        events += (notice.event for notice in report.notices)
        trace += report.trace
    assert game.audit() == []
    return events, trace


def tagged(events, tag):
    return [event for event in events if event.tag == tag]
