"""`verify` checks a finished game's export."""

from argparse import Namespace

from bot.cli.arguments import Failure
from bot.record.limits import BadExport
from bot.record.verify import read, verify

_MOST_FAULTS = 20


def verify_file(arguments: Namespace) -> None:
    try:
        verdict = verify(read(arguments.file), arguments.commitment)
    except BadExport as problem:
        raise Failure(f"Cannot verify {arguments.file}: {problem}.") from None
    if verdict.faults:
        for fault in verdict.faults[:_MOST_FAULTS]:
            print(_harmless(fault))
        raise Failure(f"{arguments.file} has been altered, or is not that game's record.")
    print(_harmless(f"Game {verdict.game} is intact. Rolls checked: {verdict.rolls}. Sealed choices: {verdict.seals}."))
    print(f"Commitment: {verdict.commitment}")
    for when, running in verdict.hashes:
        print(f"Running hash at {when}: {running}")
    if arguments.commitment is None:
        print("That only shows that the file agrees with itself. Give --commitment the hash that the channel saw.")


def _harmless(text: str) -> str:
    """The file may come from the opponent, so none of its control characters reach the terminal."""
    return "".join(char if char.isprintable() else "?" for char in text[:300])
