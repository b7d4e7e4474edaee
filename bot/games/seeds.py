"""A new game's secrets and its code."""

import hashlib
import secrets
from itertools import count

from bot.storage import Transaction, games

# No vowels, so that a code spells nothing, and nothing that looks like another character.
_LETTERS = "BCDFGHJKMNPQRSTVWXZ23456789"
_CODE_LENGTH = 4


def secret(fixed: str | None, purpose: str) -> str:
    """Return 256 bits in hex, which are random unless `--seed` has fixed them."""
    if fixed is None:
        return secrets.token_hex(32)
    return hashlib.sha256(f"{purpose}:{fixed}".encode(errors="replace")).hexdigest()


def letters(drawn: str, length: int) -> str:
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in bytes.fromhex(drawn)[:length])


async def free_code(db: Transaction, fixed: str | None, besides: str = "") -> str:
    attempts = count()
    while True:
        code = letters(secret(fixed, f"code {next(attempts)}"), _CODE_LENGTH)
        if code != besides and not await games.exists(db, code):
            return code
