"""Draw a picture's header, and the flow of rows under it. Sizes suit a phone, which shows it at about a third."""

from collections.abc import Iterable, Sequence

from PIL import Image

from engine.core.view import View
from engine.series.state import Conditions
from render.cache import Sprite
from render.canvas import blank, put
from render.colours import GOLD, NIGHT, PAPER, WHITE, Colour, mix
from render.lettering import shortened, text

WIDTH = 1080
PAD = 16

# Sprites that stay on one line, if they fit on one.
Group = Sequence[Sprite]


def moment(view: View) -> tuple[str, str, str]:
    """Return the turn, the phase and the weather, in words."""
    conditions = view.get(Conditions)
    turn = f"Turn {view.turn} of {view.last_turn}" if view.turn else "Before turn 1"
    return (
        turn,
        "Game over" if view.outcome else view.phase,
        f"{conditions.weather.title()}, {conditions.season} season",
    )


def header(view: View, title: str) -> Image.Image:
    image = blank(WIDTH, 108, NIGHT)
    quiet = mix(NIGHT, WHITE, 0.8)
    turn, phase, weather = moment(view)
    for top, size, words, ink, aside in (
        (8, 42, title, WHITE, text(turn, 42, GOLD)),
        (60, 32, phase, quiet, text(weather, 32, quiet)),
    ):
        put(image, aside, WIDTH - PAD - aside.width, top)
        put(image, text(shortened(words, size, WIDTH - 4 * PAD - aside.width), size, ink), PAD, top)
    return image


def stacked(panels: Iterable[Image.Image | None], ground: Colour = NIGHT, gap: int = 0) -> Image.Image:
    shown = [panel for panel in panels if panel]
    if len(shown) == 1 and shown[0].width == WIDTH:
        return shown[0]
    image = blank(WIDTH, sum(panel.height + gap for panel in shown) - gap, ground)
    top = 0
    for panel in shown:
        image.paste(panel, ((WIDTH - panel.width) // 2, top))
        top += panel.height + gap
    return image


def flow(groups: Sequence[Group], width: int = WIDTH, ground: Colour = PAPER, pad: int = PAD) -> Image.Image | None:
    """Set groups like words in a paragraph. One that is wider than a line wraps, indented past its first sprite."""
    lines: list[list[tuple[int, Sprite]]] = []
    x = right = width - pad
    for group in groups:
        if x + sum(sprite.width + 4 for sprite in group) - 4 > right:
            lines.append([])
            x = pad
        for sprite in group:
            if x + sprite.width > right and lines[-1]:
                lines.append([])
                x = min(pad + group[0].width + 4, right - sprite.width)
            lines[-1].append((x, sprite))
            x += sprite.width + 4
        x += 22
    if not lines:
        return None
    heights = [max(sprite.height for _, sprite in line) for line in lines]
    image = blank(width, sum(heights) + 8 * (len(lines) - 1) + 2 * pad, ground)
    top = pad
    for line, height in zip(lines, heights, strict=True):
        for left, sprite in line:
            put(image, sprite, left, top + (height - sprite.height) // 2)
        top += height + 8
    return image
