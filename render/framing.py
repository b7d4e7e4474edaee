"""Choose which parts of the map to show, and how large."""

from collections.abc import Collection, Mapping, Sequence

from engine.components.board import Board
from render.grid import Frame, bounds, centre, columns
from render.page import WIDTH

# Pixels to a hex radius. There are few scales, so that their tiles are drawn once and used often.
CLOSE = 96
_OVERVIEW = (66, 56, 48, 40, 32, 26, 22)
_LEGIBLE = (CLOSE, 66, 56, 48, 40)

# How far apart, in radii, the hexes of a close crop can be: seven columns and six rows.
_ACROSS = 9.1
_DOWN = 8.7
_TALLEST = 1500


def overview(board: Board, hexes: Collection[str]) -> list[Frame]:
    """Return one frame or, where that would be a thin strip, its western part and then its eastern."""
    if radius := _largest(_OVERVIEW[:-2], [hexes]):
        return [_frame(board, hexes, radius, 800)]
    ordered = sorted(hexes)
    splits = ([ordered[:n], ordered[n:]] for n in range(1, len(ordered)) if ordered[n - 1][:2] != ordered[n][:2])
    parts = max(splits, key=_merit, default=[list(hexes)])
    radius = _largest(_OVERVIEW[2:], parts) or _OVERVIEW[-1]
    return [_frame(board, part, radius, 460) for part in parts]


def _merit(parts: Sequence[Collection[str]]) -> tuple[int, float]:
    """Rank a split by the largest scale, and then by the least height."""
    return _largest(_OVERVIEW[2:], parts), -sum(_span(part)[1] for part in parts)


def crops(board: Board, interest: Mapping[str, int], most: int, least: int = 760) -> list[Frame]:
    """Return close frames that are at `least` so many pixels tall, the one with the most interest first."""
    left = {hex: weight for hex, weight in sorted(interest.items()) if hex in board.hexes}
    frames: list[Frame] = []
    while left and len(frames) < most:
        frames.append(_frame(board, _richest(left), CLOSE, least))
        left = {hex: weight for hex, weight in left.items() if not frames[-1].holds(hex)}
    return frames


def legible(board: Board, hexes: Collection[str], most: int) -> list[Frame]:
    """Frame every one of these hexes, from west to east, at a scale where their numbers can be read."""
    if radius := _largest(_LEGIBLE[:-1], [hexes]):
        return [_frame(board, hexes, radius, 700)]
    for radius in (*_LEGIBLE[2:], *_OVERVIEW[4:]):
        bands: list[list[str]] = []
        for hex in sorted(hexes):
            if not bands or not _fits(centre(hex)[0] - centre(bands[-1][0])[0], radius):
                bands.append([])
            bands[-1].append(hex)
        if len(bands) <= min(most, 2 if radius > 48 else most):
            break
    return [_frame(board, band, radius, 760) for band in bands]


def _span(hexes: Collection[str]) -> tuple[float, float]:
    left, top, right, bottom = bounds(hexes)
    return right - left, bottom - top


def _fits(across: float, radius: int) -> bool:
    return (across + 2.1) * radius <= WIDTH


def _largest(radii: Sequence[int], parts: Sequence[Collection[str]]) -> int:
    """Return the first radius at which the parts fit, or zero."""
    spans = [_span(part) for part in parts]
    across, down = max(span[0] for span in spans), sum(span[1] + 3 for span in spans)
    return next((radius for radius in radii if _fits(across, radius) and down * radius <= _TALLEST), 0)


def _richest(interest: Mapping[str, int]) -> list[str]:
    spots = {hex: centre(hex) for hex in interest}
    windows = []
    for left in sorted({x for x, _ in spots.values()}):
        band = [(y, hex) for hex, (x, y) in spots.items() if left <= x <= left + _ACROSS]
        windows += [[hex for y, hex in band if top <= y <= top + _DOWN] for top in sorted({y for y, _ in band})]
    return max(windows, key=lambda window: sum(interest[hex] for hex in window))


def _frame(board: Board, hexes: Collection[str], radius: int, least: int) -> Frame:
    """Centre a frame on these hexes, but push it back from the map's edges."""
    left, top, right, bottom = (edge * radius for edge in bounds(hexes))
    west, north, east, south = (edge * radius for edge in _extent(board, left / radius, right / radius))
    height = round(min(max(least, bottom - top + max(3.4 * radius, 150)), south - north))
    x = max(west, min((left + right - WIDTH) / 2, east - WIDTH))
    y = max(north, min((top + bottom - height) / 2, south - height))
    return Frame(radius, round(x), round(y), WIDTH, height)


def _extent(board: Board, left: float, right: float) -> tuple[float, float, float, float]:
    """Return the map's edges in and near these columns, with room for what is written beyond them."""
    ends = [hex for _, _, ids in columns(board, CLOSE) for hex in (ids[0], ids[-1])]
    west, _, east, _ = bounds(ends)
    _, north, _, south = bounds(hex for hex in ends if left - 5 <= centre(hex)[0] <= right + 5)
    return west - 1.3, north - 1.9, east + 1.3, south + 1.1
