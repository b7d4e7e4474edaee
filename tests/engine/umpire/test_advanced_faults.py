"""A fault in any step or decision of the Advanced Game, from a small position that meets them all."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest

from bot.storage.entries import rolls_in
from engine import resume
from engine.advanced.air.gauntlet import ComeHome
from engine.advanced.naval.salvoes import BOATS, Salvo, SalvoHits
from engine.advanced.state import Nuclear
from engine.core.dice import PUBLIC, Dice
from engine.core.saving import load_state, save_state
from engine.core.state import Ledger, Run, State
from engine.core.tagged import dump
from engine.players.simple import random_order
from engine.series.sequence import SetUp, Turn
from tests.engine.advanced.air.dogfights import seen_early, strike
from tests.engine.advanced.air.test_naval_air_defense import at_sea
from tests.engine.umpire.breaking import finish, kinds_of_step
from tests.engine.umpire.skirmish import PLACE, TRACKS, skirmish
from tests.positions import advanced, opening

SCENARIO = "tactical-surprise"
PLACE |= {"SAG-PRC": "oman-sea", "Arty/25": "2309"}
TRACKS |= {("detection", "allied"): 10, ("detection", "non-allied"): 10}


@cache
def meetings(seed):
    """By each kind of step, the state, ledger, order and dice that first lead to it. Seed 0 is the set-up.

    On the way, every state has to survive being saved, and every roll has to be in a public event.
    """
    start, dice, rng = skirmish() if seed else opening(SCENARIO), Dice(str(seed)), Random(seed)
    found = {} if seed else {"intervention": (State(SCENARIO, agenda=(SetUp(),)), Ledger(), None, dice)}
    return played_on(start, dice, rng) | found


def played_on(start, dice, rng):
    game, turn = resume(start.components, start.state, start.ledger, dice), start.turn
    found = {}
    while game.turn == turn:
        decision, state, ledger = game.decisions[0], game.state, game.ledger
        assert load_state(save_state(state)) == state
        order = random_order(game.view(decision.side), rng)
        report = game.play(decision.side, order)
        shown = rolls_in([dump(notice.event) for notice in report.notices if notice.audience is None])
        made = range(ledger.draws.get(PUBLIC, 0) + 1, game.ledger.draws.get(PUBLIC, 0) + 1)
        assert sorted(roll["number"] for roll in shown) == list(made)
        for title in (f"decision:{decision.tag}", *report.trace):
            found.setdefault(title, (state, ledger, order, dice))
    return found


@cache
def transports_caught(seed):
    """Random games hardly ever have a fighter gain the advantage over transports, so this one begins beside them."""
    drop = strike("173", task="paradrop", target="", place="3005")
    start = seen_early(drop, hunters=["F-4/1"], place={"173": "uae"})
    start.game.rewind(replace(start.state, agenda=(Turn(), ComeHome(1), *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


@cache
def heavy_hits(seed):
    """Random games seldom close with the coast, sink a carrier or wreck a port with a ship in it. This one does."""
    place = {"CVN1": "gulf-sea", "CVN2": "oman-sea", "AMPH1": "gulf-inshore", "1/7": "AMPH1", "2/7": "AMPH1"}
    place |= {"SAG1": "2411", "44QBH": "2410", "SAG-PRC": "3918", "AH-64/82": "uae"}
    air = {"FA-18E/1": "ready", "FA-18E/2": "flown"}
    start = advanced(place=place, air=air, detected=["SAG1", "AMPH1"], intervention={"PRC": 2}, side="non-allied")
    results = {"CVN1": 3, "AMPH1": 1, "dhafra-airbase": 2, "3918-port": 3}
    hits = (SalvoHits(Salvo("non-allied", BOATS, target, 2), amount) for target, amount in results.items())
    steps = (Turn(), *map(Run, ("surface-combat", "naval-bombardment", "collateral-damage")), *hits)
    start.game.rewind(replace(start.state, agenda=(*steps, *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


@cache
def picked_missions(seed):
    """Random players seldom ask to pick their special forces' rolls. This game begins with that asked."""
    start = advanced(at="special-operations")
    start.play("allied", "stepwise", "raid iran-sams", "raid iran-detection")
    start.game.rewind(replace(start.state, agenda=(Turn(), *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


@cache
def cleared_airbase(seed):
    """Random games seldom win a Clearing Operation. This one begins just before one."""
    start = advanced(place={"173": "2706", "1/82": "2706"})
    steps = (Turn(), *map(Run, ("hex-control", "deliberate-damage", "clearing")))
    start.game.rewind(replace(start.state, agenda=(*steps, *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


@cache
def ship_under_two_radars(seed):
    """Random games seldom strike a ship in a sea hex whose side has a better radar on land. This one does."""
    start = at_sea("SAG1", {"SAG1": "2812"}, tracks={("detection", "allied"): 9})
    start.game.rewind(replace(start.state, agenda=(Turn(), *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


@cache
def host_withdraws(seed):
    """Random games seldom have a nuclear attack drive a Gulf Ally out of the war with guests in its box."""
    start = advanced(at=None, place={"173": "uae"}, boxes=("uae", "oman"))
    start.put(Nuclear(detonated=True))
    start.rolls(9, 0).run("withdrawal-check", "withdrawals")
    start.game.rewind(replace(start.state, agenda=(Turn(), *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


@cache
def sealed_commitment(seed):
    """Without an option, only a game that was carried over from release 0.1 has commitments to open."""
    start = advanced(place={"173": "2409"})
    start.game.rewind(replace(start.state, agenda=(Turn(), Run("open-commitments"), *start.state.agenda)))
    return played_on(start, Dice(str(seed)), Random(seed))


STAGED = {
    "decision:eviction": host_withdraws,
    "open-commitments": sealed_commitment,
    "decision:batteries": ship_under_two_radars,
    "decision:next-mission": picked_missions,
    "take-control": cleared_airbase,
}
AFTER_HEAVY_HITS = (
    *("decision:boats-reply", "decision:displaced", "decision:naval-bombardment", "decision:wing-choice"),
    *("put-to-sea", "rehouse", "set-wing-aside", "troop-losses"),
)


@pytest.mark.parametrize("title", kinds_of_step(advanced=True))
def test_players_get_past_a_fault_in_any_advanced_step(title):
    games = transports_caught if title in ("evade", "decision:evasion") else meetings
    if title in AFTER_HEAVY_HITS:
        games = heavy_hits
    games = STAGED.get(title, games)
    meeting = next((met[title] for met in map(games, (1, 2, 0, *range(3, 40))) if title in met), None)
    assert meeting, "no game comes to this step"
    turn = meeting[0].turn
    game, corrections = finish(
        title, *meeting, until=lambda game: game.turn > turn or game.phase == "Pre-game movement"
    )
    assert corrections
    assert game.audit() == []
