"""Turns a file that somebody has saved into text."""

from json import detect_encoding


def decode(data: bytes) -> str | None:
    """Return the text in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark, or None if it is none."""
    # Imported here, since most processes never decode a file.
    from bs4.dammit import UnicodeDammit

    # A guess by statistics misreads short tables, so the encodings are tried in order.
    return UnicodeDammit(data, [detect_encoding(data), "windows-1252"]).unicode_markup
