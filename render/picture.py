"""A finished picture, ready to upload."""

from dataclasses import dataclass, field
from struct import pack

from PIL import Image

from render import palette

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # It is installed only on the processors that it is built for.
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# Eight bits, a palette, and the standard compression and filters, without interlacing.
_FORMAT = bytes((8, 3, 0, 0, 0))


@dataclass(frozen=True, slots=True)
class Picture:
    """`name` is a file name, and `alt` says in words what is where."""

    name: str
    data: bytes = field(repr=False)
    alt: str


def png(image: Image.Image) -> bytes:
    """Of a canvas. Compressing is half of a picture's cost with Pillow's zlib, and ISA-L is four times as quick."""
    # Each row starts with a zero, for "no filter", which is what lies outside an image.
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    chunks = (
        b"IHDR" + pack(">II", *image.size) + _FORMAT,
        b"PLTE" + palette.rgb(),
        b"IDAT" + compress(rows, 1),
        b"IEND",
    )
    return _SIGNATURE + b"".join(pack(">I", len(it) - 4) + it + pack(">I", crc32(it)) for it in chunks)
