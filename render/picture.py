"""A finished picture, ready to upload."""

from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

from render.canvas import coloured


@dataclass(frozen=True, slots=True)
class Picture:
    """`name` is a file name, and `alt` says in words what is where."""

    name: str
    data: bytes = field(repr=False)
    alt: str


def png(image: Image.Image) -> bytes:
    """Of a canvas. Compressing is most of a picture's cost, and trying harder saves little."""
    file = BytesIO()
    coloured(image).save(file, "PNG", compress_level=1)
    return file.getvalue()
