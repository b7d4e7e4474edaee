"""Turns a file that somebody has saved into text."""

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


def decode(data: bytes) -> str | None:
    """Return the text in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, or None if it is none."""
    # A table is mostly signs and digits, which by default would count against its being text at all.
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False).best()
    return None if match is None else str(match)
