"""Keeps a spreadsheet's hands off a cell, and undoes what people and spreadsheets put round one."""

import re
import unicodedata

from scenarios.packs.dates import MONTHS

_PLAIN_NUMBER = re.compile(r"0|-?[1-9]\d{0,8}|0\.5")
# Letters that a spreadsheet reads as part of a time or a number.
_NUMERIC_WORDS = {"a", "p", "am", "pm", "e", "t", *MONTHS}
_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‘’‚ʼ′´", "'"),
        **dict.fromkeys("“”„", '"'),
        **dict.fromkeys("‐‑‒–—―−", "-"),
        **dict.fromkeys("⁄∕", "/"),
        **dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\xad\x1a"),
    }
)


def shielded(cell: str) -> str:
    """An apostrophe makes it text in every spreadsheet, and unlike `="1/7"` it is no formula."""
    if not cell or _PLAIN_NUMBER.fullmatch(cell):
        return cell
    lower = cell.lower()
    numeric = any(map(str.isdigit, cell)) and _NUMERIC_WORDS.issuperset(re.findall(r"[^\W\d]+", lower))
    return f"'{cell}" if numeric or cell[0] in "=+-@'" or lower in ("true", "false") else cell


def bare(cell: str) -> str:
    """Return the cell without a shield, extra spaces or typographic substitutes."""
    if not cell.isascii() or "\x1a" in cell:
        cell = unicodedata.normalize("NFKC", cell.translate(_PLAIN)).translate(_PLAIN)
    cell = " ".join(cell.split())
    if cell.startswith('="') and cell.endswith('"'):
        cell = cell[2:-1]
    if cell.startswith("'"):
        cell = cell[1:-1] if cell.endswith("'") else cell[1:]
    # A column in scientific format. Spreadsheets always write the exponent's sign, which no name has.
    return f"{float(cell):.10g}" if re.fullmatch(r"-?\d(\.\d+)?[eE][+-]\d\d?", cell) else cell.strip()
