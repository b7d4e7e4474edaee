"""`nextwar serve` in a process of its own. Its clients are pointed at a stand-in before any is made."""

import multiprocessing
import os
import sys
import time
from functools import partial

import scenarios
from bot.app import Bot
from bot.cli import main
from bot.games.match import Match
from tests.standins.loopback import discord_at, slack_at

# Importing and loading take seconds, so one process does both, and each bot is forked from it.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload([__name__])
scenarios.load()


def serve(folder, platform, port, seed, settings, slow):
    """If `slow`, it says when its first order begins, and lingers over it."""
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(settings)
    os.dup2(os.open("log", os.O_WRONLY | os.O_APPEND), 2)
    Bot.open = partial(Bot.open, seed=seed)
    play = Match.play

    def linger(*arguments, **options):
        print("Order in hand", file=sys.stderr, flush=True)
        Match.play = play
        time.sleep(0.3)
        return play(*arguments, **options)

    if slow:
        Match.play = linger
    with {"discord": discord_at, "slack": slack_at}[platform](port):
        sys.exit(main(["serve"]))
