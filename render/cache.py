"""Drawings are cached by their arguments, which hold all that they show, so nothing passes between sides."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial, wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import ref

from cachetools import LRUCache, cached
from PIL import Image

from engine.components.board import Board

P = ParamSpec("P")
T = TypeVar("T")

# An entry takes this many bytes besides its pixels: its key, Pillow's objects, a table of rows and perhaps a palette.
_OVERHEAD = 1600


def _bytes(drawing: Any) -> int:
    if isinstance(drawing, Image.Image):
        return _OVERHEAD + drawing.width * drawing.height * (1 if drawing.mode in ("L", "P") else 4)
    # A cutout is two images: its pixels and their mask.
    return int(2 * (_OVERHEAD + drawing.width * drawing.height))


# They are apart so that a tour of the map does not push out the counters, nor a burst of new drawing what is finished.
TILES: LRUCache[Hashable, Any] = LRUCache(18_000_000, _bytes)
PIECES: LRUCache[Hashable, Any] = LRUCache(17_000_000, _bytes)
DRAFTS: LRUCache[Hashable, Any] = LRUCache(5_000_000, _bytes)
_LOCK = Lock()


def cached_in(cache: LRUCache[Hashable, Any]) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Cache a function's drawings among those of others. Callers must not draw on the result."""

    def decorate(draw: Callable[P, T]) -> Callable[P, T]:
        return cached(cache, lambda *arguments, **named: (draw, arguments, *named.items()), _LOCK)(draw)

    return decorate


def tiles(draw: Callable[Concatenate[Board, P], T]) -> Callable[Concatenate[Board, P], T]:
    """Cache drawings of a board without keeping it in memory. All boards share one allowance of bytes."""
    return cached(TILES, lambda board, *arguments: (draw, ref(board), arguments), _LOCK)(draw)


class Sprite:
    """A sprite is a small RGBA picture. Pictures use its cutouts, so its own pixels are dropped and redrawn at need."""

    __slots__ = ("_draw", "height", "width")

    def __init__(self, draw: Callable[[], Image.Image]) -> None:
        self._draw = draw
        self.width, self.height = self.image().size

    @cached_in(DRAFTS)
    def image(self) -> Image.Image:
        return self._draw()


def sprite(draw: Callable[P, Image.Image]) -> Callable[P, Sprite]:
    """Make a function that draws an RGBA picture return the same Sprite for the same arguments."""
    return wraps(draw)(partial(_sprite, draw))


@lru_cache(maxsize=4096)
def _sprite(draw: Callable[..., Image.Image], /, *arguments: Any, **named: Any) -> Sprite:
    return Sprite(partial(draw, *arguments, **named))
