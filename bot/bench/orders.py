"""An order is timed early and late in an Advanced game, and among few stored games and many."""

from pathlib import Path
from statistics import mean

from bot.bench.figures import Figure, Sizes, p95
from bot.bench.rig import ADVANCED, Rig, open_rig, store_games, store_more_games
from bot.storage import files

_EARLY = 2
_MIDDLE = 10
_FEW = 100


async def measure(sizes: Sizes, directory: Path) -> list[Figure]:
    early = min(_EARLY, sizes.turns)
    middle = min(_MIDDLE, sizes.turns)
    few = min(_FEW, sizes.stored)
    async with open_rig(directory / "few.db") as rig:
        await store_games(rig, few)
        before = await _bytes(rig)
        await rig.begin(ADVANCED)
        times: dict[int, list[float]] = {}
        crowded = 1.0
        for turn in sorted({early, middle, sizes.turns}):
            await rig.skip_to(turn)
            if turn != middle:
                times[turn] = await _play(rig, turn)
                continue
            files.copy(rig.path, copy := directory / "many.db")
            store_more_games(copy, few, sizes.stored)
            async with open_rig(copy) as other:
                times[turn], crowded = await _play_on_both(rig, other, turn)
        size = await _bytes(rig) - before
    late = mean(times[sizes.turns]) / mean(times[early])
    return [
        Figure("order", f"An order in Advanced turn {middle}, 95% within", 1000 * p95(times[middle]), "ms", most=30),
        Figure("stored", f"An order with {sizes.stored:,} games stored against {few}", crowded, "times", most=1.3),
        Figure("late", f"An order in turn {sizes.turns} against turn {early}", late, "times", most=1.5),
        Figure("database", f"Database for a {sizes.turns}-turn game", size / 1e6, "MB", most=10),
    ]


async def _play(rig: Rig, turn: int) -> list[float]:
    times = []
    while (move := await rig.hint()) and move.turn == turn:
        times.append(await rig.say(move.user, move.text))
        await rig.deliver()
    return _some(times, turn)


async def _play_on_both(few: Rig, many: Rig, turn: int) -> tuple[list[float], float]:
    """Return the times, and the cost on `many` against `few`. They take turns to go first, which warms caches."""
    times: list[float] = []
    totals = {few: 0.0, many: 0.0}
    while (move := await few.hint()) and move.turn == turn:
        first, second = (few, many) if len(times) % 2 else (many, few)
        times.append(await first.say(move.user, move.text))
        totals[first] += times[-1]
        totals[second] += await second.say(move.user, move.text)
        for rig in totals:
            await rig.deliver()
    return _some(times, turn), totals[many] / totals[few]


def _some(times: list[float], turn: int) -> list[float]:
    if not times:
        raise RuntimeError(f"The game ended before turn {turn}. Give a lower --turns.")
    return times


async def _bytes(rig: Rig) -> int:
    """Count the free pages too, which the file keeps."""
    async with rig.database.reading() as db:
        ((size,),) = await db.rows("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return int(size)
