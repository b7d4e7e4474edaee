"""Why an order is refused. The text is for the player, and is made only from what they may see."""

from collections.abc import Iterable


class Refusal(Exception):
    def __init__(self, reason: str, rule: str = "", advice: str = "") -> None:
        """`reason` has no full stop, since the rule follows it, and alone may quote the player.

        `advice` is a sentence about what would work. It has what to type in single quotes, or after "For example:".
        """
        self.reason = reason
        self.rule = rule
        self.advice = advice

    @property
    def cause(self) -> str:
        """Return the reason and its rule as a sentence."""
        cited = f"{self.reason} ({self.rule})" if self.rule else self.reason
        return cited if cited.endswith("?") else f"{cited}."

    def __str__(self) -> str:
        return f"{self.cause} {self.advice}".strip()


class Malformed(Refusal):
    """The order cannot be read."""


class Ambiguous(Refusal):
    """The order can be read in more than one way."""


class Illegal(Refusal):
    """The rules forbid the order."""


class OutOfTurn(Refusal):
    """This side owes no decision."""


def listed(words: Iterable[str], joiner: str = "or", most: int = 8) -> str:
    """Join the words as `a, b or c`, cut short where there are many."""
    items = list(words)
    if len(items) > most:
        items = [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)
