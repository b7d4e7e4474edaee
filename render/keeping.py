"""Caches that are bounded in bytes. A key holds all that its picture shows, so nothing passes between sides."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial, wraps
from threading import Lock
from typing import Any, ParamSpec, cast

from PIL import Image

P = ParamSpec("P")

# What an entry takes besides its pixels: its key, Pillow's objects, a table of rows and perhaps a palette.
_OVERHEAD, _HANDLE = 1600, 900


@dataclass(slots=True)
class _Entry:
    value: Any
    size: int
    used: bool = False


class Store:
    """Drops the oldest entry that has not been used since it was last passed over. Reading takes no lock."""

    def __init__(self, most_bytes: int) -> None:
        self.most_bytes, self.bytes = most_bytes, 0
        self._entries: OrderedDict[Hashable, _Entry] = OrderedDict()
        self._lock = Lock()

    def get(self, key: Hashable) -> Any:
        if (entry := self._entries.get(key)) is None:
            return None
        entry.used = True
        return entry.value

    def add(self, key: Hashable, value: object, size: int) -> None:
        entry = _Entry(value, size)
        with self._lock:
            if old := self._entries.pop(key, None):
                self.bytes -= old.size
            while self._entries and self.bytes + entry.size > self.most_bytes:
                oldest, old = self._entries.popitem(last=False)
                if old.used:
                    old.used, self._entries[oldest] = False, old
                else:
                    self.bytes -= old.size
            self._entries[key] = entry
            self.bytes += entry.size

    def keep(self, draw: Callable[P, Image.Image]) -> Callable[P, Image.Image]:
        """Decorates a function whose picture depends only on its arguments. Callers must not draw on the result."""

        @wraps(draw)
        def recall(*arguments: P.args, **named: P.kwargs) -> Image.Image:
            key = (draw, arguments, *named.items())
            if (image := self.get(key)) is None:
                image = draw(*arguments, **named)
                self.add(key, image, weight(image))
            return cast("Image.Image", image)

        return recall


def weight(image: Image.Image) -> int:
    return _OVERHEAD + image.width * image.height * (1 if image.mode in ("L", "P") else 4)


# Apart, so that a tour of the map does not push out the counters, nor a burst of new drawing what is finished.
TILES = Store(18_000_000)
PIECES = Store(21_000_000)
DRAFTS = Store(5_000_000)


class Sprite:
    """A small RGBA picture. Pictures use its cutouts, so its own pixels are soon let go, and redrawn if needed."""

    __slots__ = ("_draw", "height", "width")

    def __init__(self, draw: Callable[[], Image.Image]) -> None:
        self._draw = draw
        self.width, self.height = self.image().size

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height

    def image(self) -> Image.Image:
        """Not to be drawn on."""
        if (image := DRAFTS.get(self)) is None:
            image = self._draw()
            DRAFTS.add(self, image, weight(image))
        return cast("Image.Image", image)


def sprite(draw: Callable[P, Image.Image]) -> Callable[P, Sprite]:
    """Decorates a function whose RGBA picture depends only on its arguments."""

    @wraps(draw)
    def recall(*arguments: P.args, **named: P.kwargs) -> Sprite:
        key = (draw, arguments, *named.items())
        found: Sprite | None = PIECES.get(key)
        if found is None:
            found = Sprite(partial(draw, *arguments, **named))
            PIECES.add(key, found, _HANDLE)
        return found

    return recall
