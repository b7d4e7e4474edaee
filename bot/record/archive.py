"""What an export needs to be reviewed on any host: its data, and the state at the end of each phase."""

import base64
import io
import json
import lzma
from collections.abc import Iterable, Mapping

from pydantic import BaseModel

from bot.record.limits import LARGEST_ARCHIVE, MOST_PHASES, OversizedExport, require_at_most

__all__ = ["Archive", "pack_archive", "unpack_archive"]

_PRESET, _MOST_MEMORY = 1, 16 * 2**20


class Archive(BaseModel):
    """`phases` are saved states, by the number of the public entry that ended each."""

    data: dict[str, str]
    phases: dict[int, str]


def pack_archive(data: Mapping[str, str], phases: Iterable[tuple[int, str]]) -> str:
    """Compress the states together, since they differ little. Only one of them is in memory at a time."""
    packed = io.BytesIO()
    with io.TextIOWrapper(lzma.LZMAFile(packed, "w", preset=_PRESET), "ascii") as text:
        text.write(f'{{"data": {json.dumps(dict(data))}, "phases": {{')
        for index, (number, state) in enumerate(phases):
            text.write(f'{", " if index else ""}"{number}": {json.dumps(state)}')
        text.write("}}")
    return base64.b64encode(packed.getvalue()).decode()


def unpack_archive(packed: str) -> Archive:
    """Raises OversizedExport, or ValueError for one that is damaged."""
    archive = Archive.model_validate(json.loads(_text(packed)))
    require_at_most(len(archive.phases), MOST_PHASES, "phases")
    return archive


def _text(packed: str) -> str:
    reader = lzma.LZMADecompressor(lzma.FORMAT_XZ, _MOST_MEMORY)
    try:
        data = reader.decompress(base64.b64decode(packed), LARGEST_ARCHIVE + 1)
    except lzma.LZMAError as error:
        raise ValueError(str(error)) from None
    if len(data) > LARGEST_ARCHIVE:
        raise OversizedExport(f"its archive unpacks to more than {LARGEST_ARCHIVE // 2**20} MiB")
    if not reader.eof:
        raise ValueError("it is cut short")
    return data.decode("ascii")
