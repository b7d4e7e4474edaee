"""An export holds its data and the state at the end of each phase, so that any host can review it."""

import base64
import io
import json
import lzma
from collections.abc import Iterable, Iterator, Mapping

import ijson

from bot.record.limits import LARGEST_ARCHIVE, MOST_PHASES, OversizedExport, require_at_most

_PRESET = 1
_MOST_MEMORY = 16 * 2**20
_PIECE = 2**20
_MOST_FILES = 100


def pack_archive(data: Mapping[str, str], phases: Iterable[tuple[int, str]]) -> str:
    """Compress the states together, since they differ little. Only one of them is in memory at a time."""
    packed = io.BytesIO()
    with io.TextIOWrapper(lzma.LZMAFile(packed, "w", preset=_PRESET), "ascii") as text:
        text.write(f'{{"data": {json.dumps(dict(data))}, "phases": {{')
        for index, (number, state) in enumerate(phases):
            text.write(f'{", " if index else ""}"{number}": {json.dumps(state)}')
        text.write("}}")
    return base64.b64encode(packed.getvalue()).decode()


class Archive:
    """It is read a piece at a time. Any method may raise OversizedExport, or another error if it is damaged."""

    def __init__(self, packed: str) -> None:
        self._packed = base64.b64decode(packed)
        reader = lzma.LZMADecompressor(lzma.FORMAT_XZ, _MOST_MEMORY)
        size = len(reader.decompress(self._packed, _PIECE))
        while not (reader.eof or reader.needs_input) and size <= LARGEST_ARCHIVE:
            size += len(reader.decompress(b"", _PIECE))
        if size > LARGEST_ARCHIVE:
            raise OversizedExport(f"its archive unpacks to more than {LARGEST_ARCHIVE // 2**20} MiB")
        if not reader.eof or reader.unused_data:
            raise ValueError("it is cut short, or has more after its end")

    def data(self) -> dict[str, str]:
        return dict(self._texts("data"))

    def phases(self) -> Iterator[tuple[int, str]]:
        """Yield each saved state, with the number of the public entry that ended its phase."""
        return ((int(number), state) for number, state in self._texts("phases"))

    def _texts(self, part: str) -> Iterator[tuple[str, str]]:
        """Yield the members of "data" or of "phases", which come in that order and hold nothing but texts."""
        with lzma.open(io.BytesIO(self._packed)) as file:
            for count, (path, kind, value) in enumerate(ijson.parse(file)):
                # A member is two events, its key and its text.
                require_at_most(count // 2, MOST_PHASES + _MOST_FILES, "phases and files")
                if path.startswith(f"{part}."):
                    if kind != "string":
                        raise ValueError("it holds something other than text")
                    yield path.removeprefix(f"{part}."), value
                elif (path, kind) == (part, "end_map"):
                    return
        raise ValueError(f"it has no {part}")
