"""Random play is timed with no storage, drawing or checking of invariants."""

import time
from pathlib import Path
from random import Random

import engine
import scenarios
from bot.bench.figures import Figure, Sizes
from bot.bench.rig import STANDARD
from engine.core.dice import Dice
from engine.players.simple import random_order

_LONGEST_SECONDS = 10


async def measure(sizes: Sizes, directory: Path) -> list[Figure]:
    components = scenarios.load()
    rng = Random(0)
    orders = 0
    began = time.process_time()
    while (spent := time.process_time() - began) < min(sizes.seconds, _LONGEST_SECONDS):
        game, _ = engine.new_game(components, STANDARD, (), Dice(str(orders)))
        while not game.outcome and game.turn <= sizes.turns:
            side = game.waiting[0]
            game.play(side, random_order(game.view(side), rng))
            orders += 1
    return [Figure("random", "Random Qeshm orders on one core", orders / spent, "a second", least=1000)]
