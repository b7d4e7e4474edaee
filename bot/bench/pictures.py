"""The pictures that a channel gets at the end of a phase are timed."""

import time
from dataclasses import replace
from io import BytesIO
from itertools import count
from pathlib import Path
from statistics import median

from PIL import Image

from bot.bench.figures import Figure, Sizes
from bot.bench.rig import ADVANCED, STANDARD, Rig, open_rig
from bot.messages import File, Message
from bot.storage.letters import Letter, Scene

_drawings = count()


async def measure(sizes: Sizes, directory: Path) -> list[Figure]:
    drawing: list[float] = []
    saving: list[float] = []
    largest = 0
    for scenario, turns in ((STANDARD, sizes.turns), (ADVANCED, min(sizes.turns - 1, 1))):
        async with open_rig(directory / f"{scenario}.db") as rig:
            await rig.begin(scenario)
            while (move := await rig.hint()) and move.turn <= turns:
                await rig.say(move.user, move.text)
                if scene := await rig.deliver():
                    began = time.perf_counter()
                    if not (files := await draw(rig, scene)):
                        raise RuntimeError("A phase's pictures could not be drawn.")
                    drawing.append(time.perf_counter() - began)
                    saving.append(sum(map(_plain_save, files)))
                    largest = max(largest, *(len(file.data) for file in files))
    return [
        Figure("pictures", "A phase's pictures, median", 1000 * median(drawing), "ms", most=100),
        Figure("plain", "Drawing them against saving them as RGB PNG", sum(drawing) / sum(saving), "times", most=1),
        Figure("picture-size", "The largest picture", largest / 1000, "KB", most=500),
    ]


async def draw(rig: Rig, scene: Scene) -> tuple[File, ...]:
    """Draw a scene afresh, for somebody who has asked for no other. Return nothing if the bot is too busy."""
    number = next(_drawings)
    # Without a caption, no picture reads what is lit.
    unseen = replace(scene, lit=(str(number),))
    return (await rig.picture_maker.add_to(Letter(Message(()), unseen), number)).files


def _plain_save(file: File) -> float:
    image = Image.open(BytesIO(file.data)).convert("RGB")
    began = time.perf_counter()
    image.save(BytesIO(), "PNG")
    return time.perf_counter() - began
