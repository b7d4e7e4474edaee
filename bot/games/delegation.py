"""Plans and doctrine answer for whoever the game waits for, until it needs a person."""

import logging
from collections.abc import Collection

from bot.games.match import Match
from bot.storage.games import Delegation
from engine.advanced.air.forces import planes
from engine.advanced.air.orders import Relocating
from engine.campaign.iran.liaison import Liaison
from engine.players.doctrine import Doctrine, load_doctrine
from engine.players.plans import Plan, forget, load_plan, remember, save_plan
from engine.players.proxy import answer_for
from engine.series.undo import went_unseen

log = logging.getLogger(__name__)

# Enough for the longest scenario with both sides passing. Past it the player is asked, so nothing can run for ever.
MOST_ANSWERS = 600


def delegation(match: Match, side: str) -> Delegation:
    return match.details.delegations.setdefault(side, Delegation())


def doctrine_of(match: Match, side: str) -> Doctrine:
    saved = delegation(match, side).doctrine
    return load_doctrine(saved) if saved else Doctrine()


def plan_of(match: Match, side: str) -> Plan:
    saved = delegation(match, side).plan
    return load_plan(saved) if saved else Plan()


def past_plans(match: Match, side: str) -> Plan:
    saved = delegation(match, side).past
    return load_plan(saved) if saved else Plan()


def delegate(match: Match, *, present: Collection[str] = (), absent: Collection[str] = ()) -> int:
    """Call it after anything that moves the game on. It never raises, and returns how many orders it gave.

    `present` has the sides of whoever is reading the answer: asking them keeps nobody waiting. The `absent`
    sides have missed a deadline, so everything is answered for them until another is needed.
    """
    late = absent
    last_turn = match.details.turn + 1
    given = 0
    while given < MOST_ANSWERS and match.saved.stage == "playing":
        # Against a side that passes everything, one missed deadline would otherwise play out the whole game.
        late = late if match.details.turn <= last_turn else ()
        match.held = match.held or (not late and _has_departures(match))
        owing = () if match.held else match.saved.people_owe
        if not any(_answer(match, side, side in present, side in late) for side in owing):
            break
        given += 1
    if given:
        match.asked.update(match.details.waiting)
    return given


def _has_departures(match: Match) -> bool:
    """Return whether the game has come to its rebasing, with a transfer waiting or a bomber to give back."""
    if match.campaign is None or match.released == match.details.turn:
        return False
    game = match.game
    if not any(isinstance(decision, Relocating) for decision in game.decisions):
        return False
    lent = any(force.lent and force.id in planes(game) for force in game.get(Liaison).sent.values())
    return lent or any(proposal.granted for proposal in match.campaign.details.proposals.open)


def go_on(match: Match, present: Collection[str]) -> None:
    """Let doctrine answer again, now that the campaign has made its transfers."""
    match.held = False
    match.released = match.details.turn
    delegate(match, present=present)


def reconsider(match: Match, side: str, present: Collection[str]) -> int:
    """Let a doctrine or plan that has just changed answer the decision that is already open."""
    delegation(match, side).referred = -1
    match.changed = True
    return delegate(match, present=present) if side in match.details.waiting else 0


def recall_plans(match: Match) -> None:
    """Restore each plan that stopped at the position which an undo has taken back."""
    for side, kept in match.details.delegations.items():
        if kept.unplayed:
            kept.plan = kept.unplayed
            kept.unplayed = ""
            kept.past = save_plan(forget(past_plans(match, side), plan_of(match, side)))
            match.note(side, ["That was taken back, so your plan stands as you submitted it."])


def _answer(match: Match, side: str, present: bool, absent: bool) -> bool:
    """Return whether an order was given."""
    kept = delegation(match, side)
    if kept.referred == match.serial(side) and not absent:
        return False
    kept.referred = match.serial(side)
    try:
        view = match.game.view(side)
        doctrine = doctrine_of(match, side)
        plan = plan_of(match, side)
        proxy = answer_for(view, doctrine, plan, match.hint_source(side), present=present, absent=absent)
        decisions = match.game.decisions
        seen = False
        if proxy.order:
            # A plan that its owner watches is as good as typed, and can be taken back like any other order.
            report = match.play(side, proxy.order, "" if present and proxy.by == "plan" else proxy.by, proxy.notes)
            seen = not went_unseen(match.game, report, decisions)
        else:
            match.note(side, proxy.notes)
        if proxy.plan != plan:
            kept.past = save_plan(remember(past_plans(match, side), plan, proxy.plan))
            kept.unplayed = "" if seen else kept.unplayed or kept.plan
            kept.plan = save_plan(proxy.plan)
    except Exception:
        log.exception("Could not answer for %s in game %s", side, match.code)
        match.note(side, ["I could not follow your plan or doctrine here, through a fault of my own, so I am asking."])
        return False
    return proxy.order is not None
