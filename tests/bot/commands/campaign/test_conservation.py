"""Whatever is transferred, no counter is lost or doubled, and no pool is exceeded."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

import engine
import scenarios
from engine.advanced.air.forces import planes
from engine.advanced.air.orders import Relocating
from engine.campaign import boxes, counters, intervention, opening, roster, schedules, transfers, turns
from engine.campaign.iran import mirror
from engine.campaign.iran.liaison import Liaison, opening_corners
from engine.campaign.roster import counted, limits, pool_of
from engine.campaign.secrets import load_campaign, save_campaign
from engine.campaign.theaters import IRAN, POWERS, SIDES
from engine.campaign.war import War
from engine.core.dice import Dice
from engine.core.errors import Refusal
from engine.core.saving import load_state, save_state
from engine.players.simple import passive_order
from engine.series.decisions import Movement

THEATERS = (IRAN, "korea", "taiwan", "poland", "india-pakistan")
# From the booklet's tables.
POOLS = {"USAF-F-22A": 4, "USAF-B-2": 2, "USAF-B-1": 4, "USN-CVN": 6, "USN-SAG": 4, "RU-Tu-160": 1, "CW-F-35": 3}

WEIGHTS = {
    "transfer": 48,
    "redirect": 12,
    "hold": 3,
    "add": 9,
    "add type": 9,
    "lose": 3,
    "retain": 3,
    "turn": 6,
    "intervene": 1,
}


class Trial:
    def __init__(self, seed):
        self.rng, components, dice = Random(seed), scenarios.load(), Dice(str(seed))
        campaign = opening.new_campaign(dict.fromkeys(THEATERS, "extended-buildup"))
        self.war, self.done = War(campaign, components, dice), Counter()
        campaign.stage, campaign.season = "war", "summer"
        for theater, front in campaign.fronts.items():
            front.open, front.turn, front.levels = True, int(theater != IRAN), dict.fromkeys(POWERS, 4)
        corners = opening_corners(Liaison("dry", {"UK": 3, "RU": 2}))
        self.game, _ = engine.new_game(components, "extended-buildup", (), dice, corners=corners)
        self.exchange(read=True)

    def exchange(self, read=False):
        if read:
            mirror.read(self.war, self.game.view())
        while liaison := mirror.changes(self.war, self.game):
            self.game.act(lambda: mirror.write(self.war, self.game, liaison))
            mirror.read(self.war, self.game.view())

    def play_iran(self):
        while True:
            self.game.play(side := self.game.waiting[0], passive_order(self.game.view(side)))
            if isinstance(self.game.decisions[0], Movement | Relocating):
                break
        game = self.game
        self.game = engine.resume(game.components, load_state(save_state(game.state)), game.ledger, game.dice)
        self.war = War(load_campaign(save_campaign(self.war.campaign)), game.components, game.dice)
        self.exchange(read=True)

    def attempt(self):
        rng, war = self.rng, self.war.copy()
        theater, companion = rng.choice([IRAN, *THEATERS]), rng.choice(THEATERS[1:])
        known = counters.of_iran(war.components)
        # Only counters that Iran has the values of, since adding to its data is the bot's part.
        where = rng.choice([IRAN, IRAN, companion, ""])
        present = [each for each in war.forces.values() if each.theater == where and each.id in known]
        (name,) = rng.choices(list(WEIGHTS), list(WEIGHTS.values()))
        present = [each for each in present if (each.due is not None) == (name in ("redirect", "hold"))]
        forces = rng.sample(present, min(len(present), rng.choice((1, 1, 2)))) or [rng.choice(list(known.values()))]
        pooled = rng.choice([each for each in known.values() if pool_of(each) in POOLS and not each.aboard])
        later = war.fronts[companion].turn + rng.randrange(3)
        ways = {
            "transfer": lambda: transfers.transfer(war, forces, theater),
            "redirect": lambda: schedules.redirect(war, forces, theater),
            "hold": lambda: schedules.hold(war, forces),
            "add": lambda: roster.enrol(war, companion, forces, later),
            "add type": lambda: roster.enrol_type(war, companion, pooled, 1, later),
            "lose": lambda: roster.set_strength(war, companion, forces, False, True),
            "retain": lambda: boxes.retain(war, [war.forces.get(pooled.id, pooled)]),
            "turn": lambda: [turns.finish_turn(war, companion, side) for side in SIDES],
            "intervene": lambda: intervention.intervene(war, IRAN, rng.choice(("UK", "FR", "RU")), rng.randint(1, 4)),
        }
        if name == "retain" and pooled.id not in war.forces:
            return
        with suppress(Refusal):
            ways[name]()
            self.war = war
            self.done[name, IRAN in (theater, forces[0].theater)] += 1
            self.exchange()

    def real(self):
        """All but the lines of Iran's schedule that have yet to bring anything, and may be ignored."""
        return {id for id, force in self.war.forces.items() if not (force.theater == IRAN and force.scheduled)}

    def check(self):
        in_iran = {*self.game.units, *planes(self.game)} & counters.of_iran(self.war.components).keys()
        assert in_iran >= {id for id, each in self.war.forces.items() if each.theater == IRAN and each.due is None}
        assert {self.war.forces[id].theater for id in in_iran} <= {IRAN}
        taken = counted(self.war.forces.values())
        assert {pool: count for pool, count in taken.items() if count > POOLS.get(pool, 99)} == {}
        assert all(taken[pool] <= most for pool, most in limits(self.war.components).items())
        assert self.game.audit() == []


@pytest.mark.parametrize("seed", [1])
def test_counters_are_conserved_and_pools_are_never_exceeded(seed):
    trial = Trial(seed)
    while trial.game.turn < 4:
        before = trial.real()
        trial.play_iran()
        assert trial.real() >= before
        for _ in range(20):
            before = trial.real()
            trial.attempt()
            assert before <= trial.war.forces.keys()
        trial.check()
    assert all(trial.done[name, True] >= 3 for name in ("transfer", "redirect")), trial.done
