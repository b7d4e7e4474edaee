"""`bench` prints the speed figures beside their targets, or runs the kills."""

import asyncio
import json
from argparse import Namespace
from dataclasses import asdict

from bot.bench import speed
from bot.bench.figures import Figure, Sizes
from bot.cli.arguments import SPEED_PARTS, Failure


def bench(arguments: Namespace) -> None:
    if "kills" not in arguments.parts:
        _speed(arguments)
    elif len(arguments.parts) > 1 or arguments.json:
        raise Failure("Run 'bench kills' with no other part, and without --json.")
    else:
        _kills(arguments)


def _speed(arguments: Namespace) -> None:
    """A missed target is a finding, so it is no failure."""
    sizes = Sizes(arguments.turns, arguments.stored, arguments.games, arguments.rate, arguments.seconds)
    hardware = speed.hardware()
    found = []
    if not arguments.json:
        print(hardware, flush=True)
    for part in dict.fromkeys(arguments.parts or SPEED_PARTS):
        try:
            figures = speed.run(part, sizes)
        except (RuntimeError, OSError) as error:
            raise Failure(f"Could not measure {part}: {error}") from error
        found += [{"part": part, **asdict(figure), "met": figure.met} for figure in figures]
        if not arguments.json:
            print(f"\n{part}", *map(_line, figures), sep="\n", flush=True)
    if arguments.json:
        print(json.dumps({"hardware": hardware, "sizes": asdict(sizes), "figures": found}))


def _line(figure: Figure) -> str:
    value = f"{figure.value:,.{2 if abs(figure.value) < 10 else 0}f} {figure.unit}"
    target = f"at most {figure.most:,}" if figure.least is None else f"at least {figure.least:,}"
    return f"  {figure.title:<48} {value:>15}   {target:<15} {'met' if figure.met else 'MISSED'}"


def _kills(arguments: Namespace) -> None:
    # It imports the whole bot, which would count toward the memory of a process started from this one.
    from bot.bench import kills as killing

    def progress(tally: killing.Tally) -> None:
        print(f"Game {tally.games}: {tally.kills} of {arguments.kills} kills", flush=True)

    tally = asyncio.run(killing.run(arguments.kills, arguments.seed, progress))
    print(f"Kills: {tally.kills}, of which {tally.unanswered} cut a command off")
    print(f"Commands: {tally.commands}")
    print(f"Posts: {tally.posts}, of which {tally.repeats} came again with the same key")
    if tally.faults:
        raise Failure("\n".join(tally.faults))
    print("No order was lost or applied twice, and every post arrived in order.")
